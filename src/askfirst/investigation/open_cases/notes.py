"""Notes as a caller gives them, checked and put in one form."""

from __future__ import annotations

import reprlib
from datetime import date
from decimal import Decimal
from numbers import Number
from typing import Any, NotRequired, TypeAlias, TypedDict, cast

from askfirst.assessment.validation import NODE, check, expect
from askfirst.errors import InputError
from askfirst.investigation.actions import plain
from askfirst.language import tr

MAX_NODES = 1_000
"""The most observations and unknowns in one case, and the most entries in any list of a note."""
MAX_TEXT = 10_000
MAX_ID = 200

Node: TypeAlias = dict[str, Any]

_FIELDS = {**NODE, "quote": "a string"}
_STATUSES = {
    **dict.fromkeys(("known", "stated", "confirmed"), "known"),
    **dict.fromkeys(("provisional", "supposed", "assumed"), "provisional"),
    **{status: status for status in ("resolved", "contradicted")},
}


class Notes(TypedDict):
    """What one turn adds to a case. It is JSON data, and is kept in the transcript."""

    observations: list[Node]
    unknowns: list[Node]
    resolved: dict[str, Node]
    """For an unknown's id, the observation that says what was found."""
    contradicted: list[str]
    withdrawn: list[str]
    aside: NotRequired[bool]
    """The notes are no response to the waiting question."""


def read_notes(
    observations: Any = (),
    unknowns: Any = (),
    resolved: Any = None,
    contradicted: Any = (),
    withdrawn: Any = (),
) -> Notes:
    """The arguments of `Investigation.note`, or an InputError that names the one at fault."""
    expect(resolved or {}, "an object", "resolved")
    return Notes(
        observations=_nodes(observations, "observation"),
        unknowns=_nodes(unknowns, "unknown"),
        resolved={
            text_of(id, "resolved", MAX_ID): _finding(found, f"resolved[{reprlib.repr(id)}]")
            for id, found in (resolved or {}).items()
        },
        contradicted=_ids(contradicted, "contradicted"),
        withdrawn=_ids(withdrawn, "withdrawn"),
    )


def text_of(text: Any, path: str, limit: int = MAX_TEXT) -> str:
    """Text that says something, and is within its limit."""
    expect(text, "a string", path)
    if len(text) > limit:
        raise InputError(f"{path} has {len(text):,} characters; the limit is {limit:,}.")
    if not text.strip():
        raise InputError(f"{path} is empty.")
    if "\0" in text or text != text.encode(errors="replace").decode():
        raise InputError(f"{path} has a null character or half a surrogate pair.")
    return str(text).strip()


def as_text(value: object) -> object:
    """A yes or a no, a number or a date as text, and anything else as it is."""
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return str(plain(value)) if isinstance(value, Number | date) else value


def _listed(items: Any, path: str) -> list[tuple[Any, str]]:
    items = sorted(items, key=str) if isinstance(items, set | frozenset) else items or ()
    expect(items, "a list", path)
    if len(items) > MAX_NODES:
        raise InputError(f"{path} has {len(items):,} entries; the limit is {MAX_NODES:,}.")
    return [(item, f"{path}[{index}]") for index, item in enumerate(items)]


def _ids(ids: Any, path: str) -> list[str]:
    return [*dict.fromkeys(text_of(id, place, MAX_ID) for id, place in _listed(ids, path))]


def _nodes(given: Any, kind: str) -> list[Node]:
    return [_node(each, kind, place) for each, place in _listed(given, f"{kind}s")]


def _finding(found: Any, path: str) -> Node:
    node = _node(as_text(found), "observation", path)
    if "label" not in node:
        raise InputError(f"{path} needs a label that says what was found.")
    return node


def _node(given: Any, kind: str, path: str) -> Node:
    given = {"label": given} if isinstance(given, str) else given
    expect(given, "an object", path)
    node: Node = {}
    for key, value in given.items():
        if value is None or (key, value) == ("kind", kind):
            continue
        if key not in _FIELDS or key == "kind":
            fields = ", ".join(name for name in _FIELDS if name != "kind")
            raise InputError(f"{path} cannot have {reprlib.repr(key)}. It takes {fields}.")
        place = f"{path}.{key}"
        if isinstance(value, Decimal):
            value = cast(Any, float(value))
        check(value, _FIELDS[key], place)
        if isinstance(value, list | tuple):
            node[key] = _ids(value, place)
        elif key == "confidence":
            node[key] = _confidence(value, place)
        elif value.strip() or key in ("id", "label"):
            node[key] = text_of(value, place, MAX_ID if key == "id" else MAX_TEXT)
    if "description" in node and "label" not in node:
        node["label"] = node.pop("description")
    if status := node.get("status", "").lower():
        if kind == "unknown":
            node["status"] = "resolved" if status == "resolved" else "unknown"
        elif status in _STATUSES:
            node["status"] = _STATUSES[status]
        else:
            raise InputError(
                f"{path}.status must be known, provisional, resolved or contradicted, "
                f"not {reprlib.repr(status)}."
            )
    return node


def _confidence(value: str | float, path: str) -> str | float:
    if isinstance(value, str) and (word := value.strip().lower()) in ("high", "medium", "low"):
        return word
    if not isinstance(value, str) and 0 <= value <= 1:
        return float(value)
    raise InputError(f"{path} must be high, medium, low or a number from 0 to 1.")
