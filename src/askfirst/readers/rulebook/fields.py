"""Nodes to values, according to what their place in the rulebook calls for."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from fractions import Fraction
from typing import Literal, TypeAlias

from askfirst.problem import Number
from askfirst.problem.values import MAX_DIGITS, exact
from askfirst.readers.rulebook.document import QUOTING, Items, Node, Pairs, Scalar
from askfirst.readers.rulebook.faults import Fault, quoted, suggestion
from askfirst.readers.rulebook.translations import in_each_language

MAX_WORDING = 2_000
"""Characters in a title, label, question, help text or outcome."""
MAX_NAME = 100
"""Characters in a name or a unit."""

Kind: TypeAlias = Literal["boolean", "number", "date", "text", "time", "datetime"]
Plain: TypeAlias = bool | Number | date | time | str
Settings: TypeAlias = dict[str, Node]
ORDERED: tuple[Kind, ...] = ("number", "date", "time", "datetime")

ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}")
_CLOCK = r"[0-9]{2}:[0-9]{2}(?::[0-9]{2})?"
_TIMES = {"time": _CLOCK, "datetime": rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}[ T]{_CLOCK}"}
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(
    rf"[-+]?(?!0[0-9])(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE](?P<exponent>[-+]?[0-9]+))?"
)
_FRACTION = re.compile(r"-?[0-9]{1,50}/[1-9][0-9]{0,49}")
_TRUTH = {"true": True, "false": False, "yes": True, "no": False}
_EXPECTED = {
    "boolean": "true or false",
    "number": "a number in plain figures, such as 1250.50",
    "date": "a date, such as 2026-04-06",
    "text": "text",
    "time": "a time, such as 09:30",
    "datetime": "a date and time, such as 2026-04-06 09:30",
}


def decimal(text: str) -> Number | None:
    """The exact number written, or None. ValueError if it is too long to be meant."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    if len(text) > MAX_DIGITS + 2 or abs(int(found["exponent"] or 0)) > MAX_DIGITS:
        raise ValueError(f"a number can have at most {MAX_DIGITS} digits")
    return exact(Fraction(text))


def iso(text: str, kind: Kind) -> date | time | None:
    """The date, time or both that are written, or None. ValueError if there is no such."""
    if kind != "date":
        read = time.fromisoformat if kind == "time" else datetime.fromisoformat
        return read(text) if re.fullmatch(_TIMES[kind], text) else None
    if not ISO_DATE.fullmatch(text):
        return None
    try:
        return date(*map(int, text.split("-")))
    except ValueError:
        raise ValueError(f"{text} is not on the calendar (year-month-day)") from None


def try_as(node: Scalar, kind: Kind) -> Plain | None:
    """The scalar as a value of this kind, or None if it is not one."""
    text = node.text.strip()
    try:
        if kind == "number":
            return exact(Fraction(text)) if _FRACTION.fullmatch(text) else decimal(text)
        if kind in ORDERED:
            return iso(text, kind)
    except ValueError as error:
        raise Fault("value", str(error), node.source) from None
    return _TRUTH.get(text.lower()) if kind == "boolean" else node.text


def read_as(node: Node, kind: Kind, what: str) -> Plain:
    """The node as a value of this kind."""
    value = try_as(scalar(node, what), kind)
    if value is None:
        raise Fault("value", f"{what} must be {_EXPECTED[kind]}", node.source)
    return value


def kind_of(node: Scalar) -> Kind:
    """What a scalar is when nothing else says: as in YAML 1.2, `yes` is text."""
    if node.style:
        return "text"
    if node.text.lower() in ("true", "false"):
        return "boolean"
    if _NUMBER.fullmatch(node.text):
        return "number"
    return "date" if ISO_DATE.fullmatch(node.text) else "text"


def is_null(node: Node | None) -> bool:
    """Whether this is YAML's null."""
    return isinstance(node, Scalar) and not node.style and node.text in ("", "~", "null")


def flag(settings: Settings, key: str) -> bool:
    """True or false; false if left out."""
    return key in settings and read_as(settings[key], "boolean", f"`{key}`") is True


def scalar(node: Node, what: str) -> Scalar:
    """A single value that is not empty."""
    if not isinstance(node, Scalar):
        found = "a mapping" if isinstance(node, Pairs) else "a list"
        message = f"{what} must be a single value, but YAML reads it as {found}; {QUOTING}"
        raise Fault("format", message, node.source)
    if node.is_empty:
        split = "; inside { } a comma ends a value, so write 1000, not 1,000" * node.in_braces
        raise Fault("format", f"{what} has no value{split}", node.source)
    return node


def wording(node: Node, what: str, *, longest: int = MAX_WORDING) -> str:
    """Words that are shown to the user, perhaps by language: see `problem.worded`."""
    return in_each_language(node, what, lambda each: one_text(each, what, longest))


def one_text(node: Node, what: str, longest: int = MAX_WORDING) -> str:
    """Words in one language."""
    text = scalar(node, what).text.strip()
    if not 0 < len(text) <= longest:
        raise Fault("value", f"{what} must have from 1 to {longest:,} characters", node.source)
    return text


def words(settings: Settings, key: str, *, longest: int = MAX_WORDING) -> str | None:
    """Wording that the author may leave out."""
    node = settings.get(key)
    if key == "source" and isinstance(node, Scalar):  # A citation needs no translation.
        return verbatim(settings, key)
    return None if node is None else wording(node, f"`{key}`", longest=longest)


def verbatim(settings: Settings, key: str) -> str | None:
    """Text that the author may leave out, and that is the same in every language."""
    longest = MAX_NAME if key == "unit" else MAX_WORDING
    return one_text(settings[key], f"`{key}`", longest) if key in settings else None


def name(node: Scalar) -> str:
    """A name that expressions can use."""
    text = node.text
    if keyword.iskeyword(text) or text in ("true", "false"):
        message = f"{quoted(text)} is a reserved word in expressions; choose another name"
        raise Fault("name", message, node.source)
    if not text.isidentifier() or unicodedata.normalize("NFKC", text) != text:
        message = "a name has only letters, digits and `_`, and starts with a letter: `net_income`"
        raise Fault("name", message, node.source)
    if len(text) > MAX_NAME:
        raise Fault("name", f"a name can have at most {MAX_NAME} characters", node.source)
    return text


def pairs(node: Node | None, what: str) -> Sequence[tuple[Scalar, Node]]:
    """The entries of a mapping that may be left out or empty."""
    if node is None or (isinstance(node, Scalar) and node.is_empty):
        return ()
    if not isinstance(node, Pairs):
        message = f"{what} must be a mapping of `name: value` lines, with a space after each colon"
        raise Fault("format", message, node.source)
    return node.pairs


def one_or_more(node: Node | None) -> Sequence[Node]:
    """The entries of a list, for which a single entry may stand."""
    if node is None or (isinstance(node, Scalar) and node.is_empty):
        return ()
    return node.items if isinstance(node, Items) else (node,)


def settings(node: Node, what: str, allowed: Collection[str], alone: str | None = None) -> Settings:
    """A mapping whose keys are all among those allowed. The value of `alone` may stand for it."""
    if alone and not isinstance(node, Pairs):
        return {alone: node}
    found = pairs(node, what)
    for key, value in found:
        if key.text in allowed:
            continue
        if key.in_braces and isinstance(value, Scalar) and value.is_empty:
            message = (
                "inside { } a comma ends a value and a colon needs a space after it, so YAML reads "
                f"this as a key of its own; {QUOTING}"
            )
            raise Fault("yaml", message, key.source)
        shown = f" {quoted(key.text)}" if key.text.isidentifier() else " like this"
        message = f"{what} has no key{shown}{suggestion(key.text, allowed)}"
        raise Fault("unknown_key", message, key.source)
    return {key.text: value for key, value in found}
