"""Placeholders in the author's wording, and the labels of list items."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from askfirst.language import is_english
from askfirst.problem import Choice, Const
from askfirst.problem.phrases import capitalised
from askfirst.problem.worded import combined, figure
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.context import STEPS_IN_A_PART, Shared
from askfirst.readers.rulebook.document import Node
from askfirst.readers.rulebook.faults import AlreadyReported, Fault, quoted
from askfirst.readers.rulebook.meanings import Scope, Term
from askfirst.readers.rulebook.translations import in_each_language, own_text

PLACEHOLDER = re.compile(r"\{\s*([^{}\s]+)\s*\}")


def fill(node: Node, what: str, shared: Shared, own: Callable[[str], str | None], hint: str) -> str:
    """The wording with each `{placeholder}` put through `own`, or else filled from a constant."""
    return in_each_language(node, what, lambda each: _filled(each, what, shared, own, hint))


def _filled(
    node: Node, what: str, shared: Shared, own: Callable[[str], str | None], hint: str
) -> str:
    def replacement(name: str) -> str:
        if (text := own(name)) is not None:
            return text
        if name in shared.constants and shared.constants[name] is None:
            raise AlreadyReported
        value = shared.constants.get(name)
        if isinstance(value, Term) and isinstance(value.expr, Const):
            shown = figure(name, value.expr.value, value.unit)
            shared.spend(len(shown) // STEPS_IN_A_PART, lambda: node.source)
            return shown
        message = f"{quoted(f'{{{name}}}')} cannot be filled in {what}, which can use {hint}"
        raise Fault("unknown_name", message, node.source)

    text = fields.one_text(node, what)
    shared.spend(len(text) // STEPS_IN_A_PART, lambda: node.source)
    pieces = PLACEHOLDER.split(text)
    pieces[1::2] = map(replacement, pieces[1::2])
    return combined(lambda *parts: "".join(parts), *pieces)


def for_scope(node: Node, key: str, scope: Scope, shared: Shared, *, named: bool) -> str:
    """A label, question or help text. In a list it always says which item it is about.

    `{name}` is left for the renderer if `named`; otherwise it is the item's number that tells.
    """
    own = placeholders(scope, named=named)

    def read(written: Node) -> str:
        text = _filled(written, f"`{key}`", shared, own.get, PLACES)
        if not scope.parent or key not in ("ask", "label"):
            return text
        # With `{n}` alone, pet 1 of one child would read like pet 1 of another.
        if mentions(written, own):
            about = scope.parent.title if scope.parent.parent else None
        else:
            about = scope.title
        if about is None:
            return text
        if key == "ask":
            return combined("{}: {}".format, combined(capitalised, about), text)
        return combined("{} ({})".format, text, about)

    return in_each_language(node, f"`{key}`", read)


def result_labels(node: Node | None, rule: Term) -> tuple[Choice, ...]:
    """A rule's `labels`: what is shown for each text that it can come to."""
    labels, texts = [], set(rule.options or ()) if node else None
    for key, label in fields.pairs(node, "`labels`"):
        if rule.kind != "text" or (texts and key.text not in texts):
            message = f"`labels` are for a rule's texts, and this one is never {quoted(key.text)}"
            raise Fault("unknown_choice", message, key.source)
        labels.append(Choice(key.text, fields.wording(label, "a result's label")))
    return tuple(labels)


def mentions(node: Node, names: Collection[str]) -> bool:
    """Whether wording has a placeholder for any of these names."""
    return any(name in names for name in PLACEHOLDER.findall(own_text(node)))


def placeholders(scope: Scope, *, named: bool) -> dict[str, str]:
    """What `{n}` and `{name}` stand for in an item's wording."""
    own = {"n": str(scope.number)} if scope.parent else {}
    if scope.section.name_by:
        own["name"] = "{name}" if named else scope.title
    return own


def default_label(label: str, scope: Scope, *, boolean: bool) -> str:
    """The label of something whose author gave none."""
    if not scope.parent:
        return label
    plain = not boolean and is_english() and type(scope.title) is str
    return combined(("{} of {}" if plain else "{} ({})").format, label, scope.title)


PLACES = "a constant, `{n}` in a list, and `{name}` in a list that has `name_by`"
