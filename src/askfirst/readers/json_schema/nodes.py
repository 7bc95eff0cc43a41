"""A JSON Schema as a graph of nodes, with each `$ref` followed and each keyword accounted for."""

from __future__ import annotations

import datetime
import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote
from uuid import UUID

import jsonschema_rs

from askfirst.errors import InputError
from askfirst.problem.display import to_json
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.json_schema.patterns import backtracking, linear_twin
from askfirst.readers.rulebook.faults import quoted, suggestion

MAX_CHARACTERS = 1_000_000
"""The size as JSON of a schema, and of the arguments."""
MAX_BRANCHING = 20
"""How deep `$ref`, `allOf`, `if` and their like may nest around one value."""
MAX_MATCHED = 10_000
"""The longest text that is matched against a pattern, and the longest pattern."""
MAX_SECONDS = 3
"""The processor time for reading a schema, and for working out what one turn needs."""

EXAMPLES = {
    "date-time": "2026-03-25T14:30:00Z",
    "time": "14:30:00Z",
    "duration": "PT1H30M",
    "uri": "https://example.com/page",
}
"""For the formats that a person cannot be expected to know."""

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)
_PATTERNS = jsonschema_rs.RegexOptions(size_limit=2**24)
_LOCAL = frozenset(
    [
        *("type", "enum", "const", "format", "pattern", "minLength", "maxLength", "multipleOf"),
        *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
        *("minItems", "maxItems", "uniqueItems", "maxProperties"),
    ]
)
"""Keywords about one value alone, which the library checks."""
_SINGLE = ("not", "if", "then", "else", "contains", "propertyNames", "additionalProperties")
_TYPED: dict[str, type] = {
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems", "required"), list),
    **dict.fromkeys(("properties", "patternProperties", "discriminator"), dict),
    **dict.fromkeys(("dependentRequired", "dependentSchemas", "dependencies"), dict),
    **dict.fromkeys(("minProperties", "minContains", "maxContains"), int),
    **dict.fromkeys(("title", "description", "format", "pattern", "$ref", "$schema"), str),
}
_NOTES = frozenset(
    [
        *("$schema", "$id", "$comment", "$defs", "definitions", "$anchor", "title", "description"),
        *("default", "examples", "example", "deprecated", "readOnly", "writeOnly", "nullable"),
        *("contentMediaType", "contentEncoding", "contentSchema", "enumNames", "enumDescriptions"),
        *("markdownDescription", "propertyOrdering", "errorMessage", "externalDocs", "xml"),
    ]
)
"""Keywords that say nothing of which values are valid. So does any that starts with `x-`."""
_KNOWN = frozenset([*_LOCAL, *_SINGLE, *_TYPED, *_NOTES, "items", "additionalItems"])
_LABELS = re.compile(
    r"password|binary|byte|base64(url)?|json(-string)?|text(area)?|markdown|html|enum|decimal"
    r"|((file|directory)-)?path|u?int\d*|float|double"
)
"""Formats that describe a text to a person, and that no validator checks."""
_ALIASES = re.compile(r"(?P<uuid>uuid\d|guid)|(?P<uri>url)")


@dataclass(eq=False)
class Node:
    """One schema. The graph has cycles only through properties and items."""

    own: Mapping[str, Any] = field(default_factory=dict)
    """Its keywords as they were written."""
    local: jsonschema_rs.Validator | None = None
    matches: Callable[[str], bool] | None = None
    """The test for a `pattern` that `local` cannot take."""
    all_of: list[Node] = field(default_factory=list)
    unions: list[tuple[str, list[Node]]] = field(default_factory=list)
    single: dict[str, Node] = field(default_factory=dict)
    """By keyword; `items` is for those after the `prefix`."""
    properties: dict[str, Node] = field(default_factory=dict)
    patterns: list[tuple[Node, Node]] = field(default_factory=list)
    prefix: list[Node] = field(default_factory=list)
    dependents: list[tuple[str, Node]] = field(default_factory=list)

    @property
    def conditional(self) -> list[Node]:
        """The schemas that apply to the same value in some cases."""
        branches = [self.single[key] for key in ("then", "else") if key in self.single]
        return [*branches, *(node for _, node in self.dependents)]

    @property
    def beside(self) -> list[Node]:
        """Every schema that is tried on the same value."""
        tests = [self.single[key] for key in ("if", "not") if key in self.single]
        branches = [node for _, nodes in self.unions for node in nodes]
        return [*self.all_of, *branches, *self.conditional, *tests]

    @property
    def joined(self) -> list[Node]:
        """Itself, and each schema that applies wherever it does."""
        return reachable([self], lambda node: node.all_of)

    def under(self, step: str | int) -> list[Node]:
        """Its own schemas for a property or an item."""
        if isinstance(step, int):
            found, rest = self.prefix[step : step + 1], "items"
        else:
            found = [self.properties[step]] if step in self.properties else []
            found += (node for name, node in self.patterns if not any(name.errors(step)))
            rest = "additionalProperties"
        return found or ([self.single[rest]] if rest in self.single else [])

    def errors(self, value: object) -> Iterator[tuple[str, str]]:
        """Each of its keywords about the value alone that the value breaks, and how."""
        if self.local is None:
            return
        tick()
        if isinstance(value, str) and len(value) > MAX_MATCHED and "pattern" in self.own:
            raise InputError(f"A text with a `pattern` may have {MAX_MATCHED:,} characters.")
        if self.matches and isinstance(value, str) and not self.matches(value):
            yield "pattern", f'it does not match "{self.own["pattern"]}"'
        for error in self.local.iter_errors(value):
            keyword = str(error.schema_path[-1]) if error.schema_path else "false"
            example = keyword == "format" and EXAMPLES.get(self.own["format"])
            message = f"{error.message}, such as {example}" if example else error.message
            yield keyword, "it is not allowed" if keyword == "false" else message


def reachable(nodes: list[Node], onward: Callable[[Node], list[Node]]) -> list[Node]:
    """Some schemas and all that they lead to, nearest first."""
    tick()
    found = dict.fromkeys(nodes)
    for each in (waiting := list(found)):
        waiting += (other for other in onward(each) if other not in found)
        found.update(dict.fromkeys(onward(each)))
    return list(found)


@contextmanager
def limited() -> Iterator[None]:
    """Work on a schema, which `tick` stops if it takes too long."""
    token = _deadline.set(_deadline.get() or time.thread_time() + MAX_SECONDS)
    try:
        yield
    except RecursionError:
        raise InputError("The schema or the arguments are nested too deeply.") from None
    finally:
        _deadline.reset(token)


def tick() -> None:
    """Raise InputError if the time is up."""
    if (end := _deadline.get()) and time.thread_time() > end:
        raise InputError(f"The schema takes over {MAX_SECONDS} seconds to work through.")


def as_json(data: object, what: str) -> str:
    """Data as JSON text that can be stored."""
    try:
        text = json.dumps(data, ensure_ascii=False, allow_nan=False, default=_plain)
        text.encode()
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{what} is not JSON data: {error}") from None
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{what} may have at most {MAX_CHARACTERS:,} characters as JSON.")
    return text


def _plain(value: object) -> Any:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Fraction | Decimal):
        is_huge = isinstance(value, Decimal) and abs(value.adjusted()) > MAX_DIGITS
        return float(value) if is_huge else to_json(Fraction(value))
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Enum | UUID | PurePath):
        return value.value if isinstance(value, Enum) else str(value)
    raise TypeError(f"a value of type {type(value).__name__} cannot be used")


@lru_cache(maxsize=64)
@limited()
def read_nodes(text: str) -> Node:
    """The root of the schema in this JSON text."""
    return _Reader(json.loads(text)).root


class _Reader:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._nodes: dict[int, Node] = {}
        self._waiting: list[tuple[Node, str]] = []
        self._depths: dict[Node, int] = {}
        declared = str(document.get("$schema")) if isinstance(document, dict) else ""
        self._ref_stands_alone = "draft-0" in declared
        self.root = self._node(document, "#")
        for node, at in self._waiting:
            tick()
            self._fill(node, at)
        for node, at in self._waiting:
            self._depth(node, at, 0)

    def _node(self, schema: object, at: str) -> Node:
        if isinstance(schema, bool):
            return Node(local=None if schema else _validator("false"))
        if not isinstance(schema, dict):
            raise _fault(at, "a schema is an object, or true or false")
        if id(schema) not in self._nodes:
            self._nodes[id(schema)] = node = Node(schema)
            self._waiting.append((node, at))
        return self._nodes[id(schema)]

    def _fill(self, node: Node, at: str) -> None:
        if self._ref_stands_alone and "$ref" in node.own:
            node.own = {k: v for k, v in node.own.items() if k in _NOTES or k == "$ref"}
        own = node.own
        _check_keywords(own, at)
        _add_local(node, at)

        def several(key: str) -> list[Node]:
            return [self._node(s, f"{at}/{key}/{n}") for n, s in enumerate(own.get(key, ()))]

        def named(key: str) -> list[tuple[str, Node]]:
            lists = key in ("dependentRequired", "dependencies")
            return [
                (name, self._node({"required": s} if lists and type(s) is list else s, where))
                for name, s in own.get(key, {}).items()
                if (where := f"{at}/{key}/{name}")
            ]

        node.all_of = [self._target(own["$ref"], at)] if "$ref" in own else []
        node.all_of += several("allOf")
        node.unions = [(key, several(key)) for key in ("anyOf", "oneOf") if key in own]
        node.single = {key: self._node(own[key], f"{at}/{key}") for key in _SINGLE if key in own}
        if "if" not in own:
            node.single = {k: v for k, v in node.single.items() if k not in ("then", "else")}
        is_a_tuple = isinstance(own.get("items"), list)
        node.prefix = several("items" if is_a_tuple else "prefixItems")
        if (rest := "additionalItems" if is_a_tuple else "items") in own:
            node.single["items"] = self._node(own[rest], f"{at}/{rest}")
        node.properties = dict(named("properties"))
        for pattern, schema in named("patternProperties"):
            _add_local(name := Node({"pattern": pattern}), at)
            node.patterns.append((name, schema))
        for key in ("dependentRequired", "dependentSchemas", "dependencies"):
            node.dependents += named(key)

    def _target(self, reference: str, at: str) -> Node:
        if not re.match("#(/|$)", reference):
            message = "only a pointer into this schema, such as #/$defs/Name, is followed"
            raise _fault(at, f"`$ref` is {quoted(reference)}, but {message}")
        found = self._document
        for step in unquote(reference).split("/")[1:]:
            try:
                key = step.replace("~1", "/").replace("~0", "~")
                found = found[int(key) if isinstance(found, list) and key.isdecimal() else key]
            except (LookupError, TypeError, ValueError):
                raise _fault(at, f"`$ref` {quoted(reference)} leads to nothing") from None
        return self._node(found, reference)

    def _depth(self, node: Node, at: str, above: int) -> int:
        if above + self._depths.get(node, 0) > MAX_BRANCHING:
            message = f"leads back to itself, or is nested over {MAX_BRANCHING} deep"
            raise _fault(at, f"a `$ref`, `allOf`, `anyOf`, `oneOf`, `not` or `if` {message}")
        if node not in self._depths:
            below = (1 + self._depth(each, at, above + 1) for each in node.beside)
            self._depths[node] = max(below, default=0)
        return self._depths[node]


def _check_keywords(own: Mapping[str, Any], at: str) -> None:
    for key, value in own.items():
        if key.startswith(("unevaluated", "$dynamic", "$recursive", "$vocab")):
            raise _fault(at, f"the keyword `{key}` is not supported")
        if key == "$id" and at != "#" and not str(value).startswith("#"):
            raise _fault(at, "the keyword `$id` is supported only at the top")
        if key not in _KNOWN and not key.startswith("x-"):
            hint = suggestion(key, _KNOWN) if len(key) < 30 else ""
            hint = hint if "did you mean" in hint else "; if it is only a note, start it with `x-`"
            raise _fault(at, f"the keyword `{key[:80]}` is not known{hint}")
        if key in _TYPED and type(value) is not _TYPED[key]:
            kind = {list: "a list", dict: "an object", int: "a whole number", str: "text"}
            raise _fault(at, f"`{key}` must be {kind[_TYPED[key]]}")
    if not all(isinstance(name, str) for name in own.get("required", ())):
        raise _fault(at, "`required` must be a list of names")


def _add_local(node: Node, at: str) -> None:
    own = node.own
    local = {key: value for key, value in own.items() if key in _LOCAL}
    for flag, limit in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(local.get(flag), bool) and local.pop(flag) and limit in local:
            local[flag] = local.pop(limit)  # As draft 4 and OpenAPI 3.0 write it.
    if name := local.pop("format", None):
        alias = _ALIASES.fullmatch(name)
        name = str(alias.lastgroup) if alias else name
        if _is_checked(name):
            local["format"] = name
        elif not (_LABELS.fullmatch(name) or _needs_no_format(own)):
            message = "cannot be checked; give a `pattern` beside it, or leave it out"
            raise _fault(at, f"the `format` {quoted(name)} {message}")
    tick()
    try:
        pattern = local.get("pattern", "")
        if len(pattern) > MAX_MATCHED:
            raise ValueError(f"a pattern may have {MAX_MATCHED:,} characters")
        if linear_twin(pattern) != pattern:
            _validator(json.dumps({"pattern": linear_twin(pattern)}))
            node.matches, local["pattern"] = backtracking(pattern), ""
        node.local = _validator(json.dumps(local)) if local else None
    except (ValueError, OverflowError) as error:
        keyword = next(iter(getattr(error, "instance_path", ())), "/".join(local))
        reason = str(error).partition("\n")[0][:200]
        if keyword == "type":
            reason = "the types are string, integer, number, boolean, array, object and null"
        raise _fault(at, f"`{keyword}` cannot be used: {reason}") from None


def _needs_no_format(own: Mapping[str, Any]) -> bool:
    """Whether it is a number, or a pattern says what the format means, as zod's do."""
    parts = (each for each in (own, *own.get("allOf", ())) if isinstance(each, dict))
    return own.get("type") in ("integer", "number") or any("pattern" in each for each in parts)


def _is_checked(format: str) -> bool:
    try:
        return bool(_validator(json.dumps({"format": format})))
    except ValueError:
        return False


@lru_cache(maxsize=256)
def _validator(local: str) -> jsonschema_rs.Validator:
    """It is given no `$ref`, so it has nothing to fetch."""
    return jsonschema_rs.Draft202012Validator(
        json.loads(local),
        validate_formats=True,
        ignore_unknown_formats=False,
        pattern_options=_PATTERNS,
        mask="it",
    )


def _fault(at: str, message: str) -> InputError:
    return InputError(f"In the schema at {at[:200]}: {message}")
