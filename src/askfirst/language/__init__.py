"""The language that is being spoken, and askfirst's own wording in it.

`speaking(tag)` sets the language for the current thread or task. `tr` then gives a message from
the gettext catalogs in `locales/`, which are read as they are written, so none can be stale.
English needs no catalog, and imports nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from askfirst.errors import InputError

ENGLISH = "en"
DOMAIN = "askfirst"
LOCALES = Path(__file__).parent / "locales"

_P = ParamSpec("_P")
_R = TypeVar("_R")
_TAG = r"([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|[0-9]{3}))?"
_current: ContextVar[str] = ContextVar("language", default=ENGLISH)

current: Callable[[], str] = _current.get
"""The tag of the language that is being spoken."""


class speaking:
    """Within `with speaking("es"):`, wording, numbers and dates are Spanish."""

    __slots__ = ("_language", "_token")

    def __init__(self, language: str) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _current.set(self._language)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


def in_english(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """For a reader that spells values in order to read them, whatever language is being spoken."""

    @wraps(function)
    def wrapped(*args: _P.args, **keywords: _P.kwargs) -> _R:
        with speaking(ENGLISH):
            return function(*args, **keywords)

    return wrapped


def is_english(language: str | None = None) -> bool:
    """Whether this language, or else the current one, is any kind of English."""
    language = language or _current.get()
    return language == ENGLISH or language.startswith("en-")


def language_tag(written: object) -> str:
    """A language as it is usually written, "es" or "fr-CA". InputError if there is no such."""
    if isinstance(written, str) and (found := re.fullmatch(_TAG, written.strip())):
        language, script, region = found.groups("")
        tag = "-".join(filter(None, (language.lower(), script.title(), region.upper())))
        if is_english(tag) or tag in shipped() or _is_a_locale(tag):
            return tag
    raise InputError(f"language={written!r:.80} must be a language code, such as es or fr-CA.")


def fallbacks(language: str) -> list[str]:
    """The tags whose wording serves this language, nearest first: "fr-CA", then "fr"."""
    parts = language.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


@lru_cache
def shipped(domain: str = DOMAIN) -> tuple[str, ...]:
    """The languages that askfirst's own wording comes in."""
    return (ENGLISH, *sorted(file.parent.name for file in LOCALES.glob(f"*/{domain}.po")))


def tr(message: str, /, **values: object) -> str:
    """The message in the current language, with each `{placeholder}` filled."""
    if (language := _current.get()) != ENGLISH:
        message = catalog(language).messages.get(message, (message,))[0]
    return message.format_map(values) if values else message


def tr_n(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, in the form that goes with the count, which fills `{n}`."""
    found = catalog(_current.get())
    forms = found.messages.get(one)
    message = forms[found.plural(n)] if forms else one if n == 1 else many
    return message.format(n=n, **values)


def with_name(text: str, name: str) -> str:
    """Text with `{name}` filled. A word before it loses its last vowel where French has it so."""
    if not is_english() and re.match("[aeiouàâäéèêëîïôöùûüæœ]", name, re.IGNORECASE):
        for word in words(current()).get("elision", {}).get("words", ()):
            text = re.sub(rf"(?i)\b({word[:-1]}){word[-1]} (?={{name}})", r"\1’", text)
    return text.replace("{name}", name)


def translatable(message: str) -> str:
    """Mark a message in a table, to be given to `tr` when it is used."""
    return message


def agreeing(message: str) -> str:
    """Mark a message for `tr_n` whose singular and plural are the same in English."""
    return message


class Catalog(NamedTuple):
    """The forms of each English message, and which of them a count takes."""

    messages: Mapping[str, tuple[str, ...]]
    plural: Callable[[int], int]


@lru_cache(maxsize=64)
def catalog(language: str, domain: str = DOMAIN) -> Catalog:
    """The translations in `locales/LANGUAGE/DOMAIN.po`; none, if there is no such file."""
    nearest = next((tag for tag in fallbacks(language) if tag in shipped(domain)), ENGLISH)
    if nearest == ENGLISH:
        return Catalog({}, lambda n: int(n != 1))
    if nearest != language:
        return catalog(nearest, domain)
    from gettext import c2py

    from babel.messages.pofile import read_po

    with (LOCALES / language / f"{domain}.po").open("rb") as file:
        entries = read_po(file, abort_invalid=True)
    messages = {}
    for entry in entries:
        ids, forms = _as_tuple(entry.id), _as_tuple(entry.string or "")
        if ids[0] and all(forms) and not entry.fuzzy:
            messages[ids[0]] = forms
    return Catalog(messages, c2py(entries.plural_expr))


def _as_tuple(forms: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms)


def _is_a_locale(tag: str) -> bool:
    from babel.localedata import exists

    return exists(fallbacks(tag)[-1])


@lru_cache(maxsize=64)
def words(language: str) -> Mapping[str, Mapping[str, list[str]]]:
    """The tables of `locales/LANGUAGE/words.toml`, if any, with each entry split at "|"."""
    import tomllib

    files = (LOCALES / tag / "words.toml" for tag in fallbacks(language))
    text = next((file.read_text("utf-8") for file in files if file.exists()), "")
    return {
        name: {key: entry.split("|") for key, entry in table.items()}
        for name, table in tomllib.loads(text).items()
    }
