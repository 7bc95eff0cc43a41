"""The shape of a snapshot that another program wrote.

Unknown keys, kinds and statuses are accepted, and an optional field that is null is absent.
"""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any, TypeAlias

from askfirst.errors import InputError

MAX_NODES = 100_000
"""The most nodes in one snapshot, and the most ids in any one list."""

Shape: TypeAlias = "str | list[Shape] | dict[str, Shape]"
"""The name of a JSON type, a list of one shape, or an object's fields."""

_TEXT, _NUMBER, _FLAG, _RATING = "a string", "a number", "true or false", "a string or a number"
NODE: dict[str, Shape] = {
    "id": _TEXT,
    "kind": _TEXT,
    "label": _TEXT,
    "description": _TEXT,
    "status": _TEXT,
    "confidence": _RATING,
    "evidenceIds": [_TEXT],
    "dependsOn": [_TEXT],
    "affects": [_TEXT],
}
_SNAPSHOT: Shape = {
    "situationGraph": {"nodes": [NODE], "resolvedNodeIds": [_TEXT], "activeUnknownNodeId": _TEXT},
    "selectedQuestion": {"nodeId": _TEXT, "question": _TEXT, "reason": _TEXT},
    "diagnostics": {"reasoningPattern": _TEXT, "nodeCount": _NUMBER, "edgeCount": _NUMBER},
    "facilitatorView": {
        "_meta": {
            "isTerminal": _FLAG,
            "hasUnresolvedUnknowns": _FLAG,
            "totalObservations": _NUMBER,
            "unresolvedUnknownsCount": _NUMBER,
        }
    },
    "narrative": {"summary": _TEXT},
}
_REQUIRED = frozenset({"situationGraph", "nodes", "id", "kind"})

_JSON_TYPES: tuple[tuple[type | tuple[type, ...], str], ...] = (
    (str, _TEXT),
    (bool, _FLAG),
    ((int, float), _NUMBER),
    ((list, tuple), "a list"),
    (Mapping, "an object"),
    (type(None), "null"),
)


def validate(snapshot: Any, name: str) -> None:
    """Raise an InputError that names the first field with a wrong type or a repeated id."""
    check(snapshot, _SNAPSHOT, name)
    first_use: dict[str, int] = {}
    for index, node in enumerate(snapshot["situationGraph"]["nodes"]):
        first = first_use.setdefault(node["id"], index)
        if first != index:
            raise InputError(
                f"{name}.situationGraph.nodes[{index}].id repeats the id "
                f"{reprlib.repr(node['id'])} of nodes[{first}]."
            )


def expect(value: object, wanted: str, path: str) -> None:
    """Raise an InputError unless `value` is of the JSON type so named."""
    found = next((name for types, name in _JSON_TYPES if isinstance(value, types)), None)
    if found != wanted and not (wanted == _RATING and found in (_TEXT, _NUMBER)):
        raise InputError(f"{path} must be {wanted}, not {found or type(value).__name__}.")


def check(value: Any, shape: Shape, path: str) -> None:
    """Raise an InputError unless `value` has the shape."""
    if isinstance(shape, str):
        expect(value, shape, path)
    elif isinstance(shape, list):
        expect(value, "a list", path)
        if len(value) > MAX_NODES:
            raise InputError(f"{path} has {len(value):,} entries; the limit is {MAX_NODES:,}.")
        for index, item in enumerate(value):
            check(item, shape[0], f"{path}[{index}]")
    else:
        expect(value, "an object", path)
        for key, field in shape.items():
            if value.get(key) is not None:
                check(value[key], field, f"{path}.{key}")
            elif key in _REQUIRED:
                raise InputError(f"{path}.{key} is required.")
