"""An author's wording by language, as in `ask: {en: …, es: …}`, and what is missing from it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from askfirst.errors import InputError
from askfirst.language import ENGLISH, current, fallbacks, language_tag, speaking
from askfirst.problem.worded import by_language
from askfirst.readers.rulebook.document import QUOTING, Node, Pairs, Scalar
from askfirst.readers.rulebook.faults import Fault, Report, quoted

MAX_LANGUAGES = 50

_WRITTEN: ContextVar[dict[Node, tuple[str, tuple[str, ...]]]] = ContextVar("written")
"""Each piece of wording in the rulebook that is being read, what it is, and its languages."""


def in_each_language(node: Node, what: str, read: Callable[[Node], str]) -> str:
    """What `read` makes of wording that is one text, or of each text in a mapping by language."""
    if not isinstance(node, Pairs) or not node.pairs:
        _expect(node, what)
        return read(node)
    texts = {_tag(key, what): value for key, value in node.pairs}
    if len(texts) < len(node.pairs) or len(texts) > MAX_LANGUAGES:
        message = f"{what} can have each language once, and {MAX_LANGUAGES} in all"
        raise Fault("duplicate", message, node.source)
    _WRITTEN.get({})[node] = what, tuple(texts)
    return by_language((tag, read(value)) for tag, value in texts.items())


def _expect(node: Node, what: str) -> None:
    """Note that what is written here is shown to people, and has no translation."""
    if isinstance(node, Scalar) and any(map(str.isalpha, node.text)):
        _WRITTEN.get({}).setdefault(node, (what, (current(),)))


def own_text(node: Node) -> str:
    """Wording as it is written, in the rulebook's own language or else in its first."""
    if isinstance(node, Pairs) and node.pairs:
        node = next((each for key, each in node.pairs if key.text == current()), node.pairs[0][1])
    return node.text if isinstance(node, Scalar) else ""


def is_by_language(node: Pairs, outcomes: Container[object]) -> bool:
    """Whether a mapping that could be by outcome has the rulebook's language among its keys."""
    return current() not in outcomes and any(key.text == current() for key, _ in node.pairs)


@contextmanager
def reading_in(root: Node) -> Iterator[None]:
    """Read a rulebook whose plain wording is in its `language`, or else in English."""
    pairs = root.pairs if isinstance(root, Pairs) else ()
    language = next((value for key, value in pairs if key.text == "language"), None)
    token = _WRITTEN.set({})
    try:
        with speaking(ENGLISH if language is None else _tag(language, None)):
            yield
    finally:
        _WRITTEN.reset(token)


def languages(report: Report) -> tuple[str, ...]:
    """The languages of the rulebook that has been read, with a note of each missing translation."""
    written = _WRITTEN.get()
    found = tuple(dict.fromkeys([current(), *(t for _, tags in written.values() for t in tags)]))
    for node, (what, tags) in written.items() if len(found) > 1 else ():
        given = {fallbacks(tag)[-1] for tag in tags}
        if missing := [tag for tag in found if fallbacks(tag)[-1] not in given]:
            message = f"{what} has no translation into {', '.join(missing)}"
            report.note("missing_translation", message, node.source)
    return found


def _tag(node: Node, what: str | None) -> str:
    written = node.text if isinstance(node, Scalar) else ""
    try:
        return language_tag(written)
    except InputError:
        message = "`language` must be a language code, such as es or fr-CA"
        if what:  # More than a word may be a question's wording, which the gate withholds.
            key = f"the key {quoted(written)}" if written.isidentifier() else "another key"
            message = (
                f"{what} must be a single value, or one for each language code, but YAML reads "
                f"it as a mapping with {key}; {QUOTING}"
            )
        raise Fault("format", message, node.source) from None
