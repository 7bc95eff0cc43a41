"""Each argument as a fact: its name, its Variable, and the way between facts and JSON.

A slot is a path, such as `passengers[0].name`. A list's own slot holds its length, and an object's
whether there is one. Slots are made when they are wanted, so a schema may be recursive.
"""

from __future__ import annotations

import json
import keyword
import math
import re
from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction
from functools import lru_cache
from itertools import islice, repeat
from typing import Any

from askfirst.errors import InputError
from askfirst.forgetting import personal
from askfirst.problem import Choice, Number, Record, Value, Variable
from askfirst.problem.display import to_json
from askfirst.problem.model import FactType
from askfirst.problem.values import exact
from askfirst.readers.json_schema.checking import PENDING, Path
from askfirst.readers.json_schema.completion import ABSENT, MAX_DEPTH, MAX_VALUES, value_at
from askfirst.readers.json_schema.nodes import EXAMPLES, Node, limited, tick
from askfirst.readers.json_schema.outlines import Outline, outline
from askfirst.readers.labels import label_for
from askfirst.readers.literals import singular

_PLAIN = r'[^.\[\]"?()\s][^.\[\]"?()]*'
_STEP = re.compile(rf'(?:^|\.)({_PLAIN})|\[(0|[1-9][0-9]{{0,3}})\]|\[("(?:[^"\\]|\\.)*")\]')
_TYPES: dict[frozenset[str], FactType] = {
    frozenset(["boolean"]): "boolean",
    frozenset(["integer"]): "integer",
    frozenset(["integer", "number"]): "number",
    frozenset(["string"]): "text",
    frozenset(["array"]): "list",
}


class Slots(Mapping[str, Variable]):
    """A Problem's own variables and, by name, one for any other path that the schema allows."""

    def __init__(self, root: Node, listed: Mapping[str, Variable]) -> None:
        self.root = root
        with limited():
            self._top = outline([root])
        self._listed = listed
        self.path = personal(lru_cache(2 * MAX_VALUES)(self._path))
        self._made = personal(lru_cache(2 * MAX_VALUES)(self._variable))

    def __getitem__(self, slot: str) -> Variable:
        if slot in self._listed:
            return self._listed[slot]
        if not isinstance(slot, str) or (path := self.path(slot)) is None:
            raise KeyError(slot)
        return self._made(path)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    @limited()
    def outline(self, path: Path) -> Outline:
        """What the schema says of the value at a path."""
        found = self._top
        for step in path:
            found = found.under(step)
        return found

    @limited()
    def name(self, path: Path) -> str:
        """A path as a slot. A property that is oddly spelt, or is not declared, is in quotes."""
        name, at = "", self._top
        for step in path:
            if isinstance(step, str) and step in at.names and re.fullmatch(_PLAIN, step):
                name += f".{step}" if name else step
            else:
                name += f"[{json.dumps(step, ensure_ascii=False)}]"
            at = at.under(step)
        return name

    def _path(self, slot: str) -> Path | None:
        """The path that a slot names, if it is an argument's."""
        try:
            steps = islice(_STEP.findall(slot[:2000]), MAX_DEPTH)
            path = tuple(plain or json.loads(place or quoted) for plain, place, quoted in steps)
        except ValueError:
            return None
        return path if path and isinstance(path[0], str) and self.name(path) == slot else None

    @limited()
    def _variable(self, path: Path) -> Variable:
        wanted, label = self.outline(path), self.label(path)
        kind = _TYPES.get(wanted.types - {"null"}, "any")
        items = wanted.under(0) if kind == "list" and wanted.choices is None else None
        many = items is not None and not wanted.said("prefixItems") and bool(_choices(items))
        choices = _choices(items if items and many else wanted)
        low = high = None
        if choices and kind != "boolean":
            kind = "choice"
        elif wanted.choices is not None and kind != "boolean":
            kind = "any"
        elif kind == "list":
            low, high = wanted.said("minItems", max) or 0, wanted.said("maxItems", min)
            low, high = int(low), int(min(MAX_VALUES if high is None else high, MAX_VALUES))
            is_plural = singular(noun := label.partition(" of ")[0].split()[-1]) != noun
            label = f"number of {label}" if is_plural else f"number of items in {label}"
        elif kind in ("integer", "number"):
            low, high = _limits(wanted, whole=kind == "integer")
            is_a_count = kind == "integer" and " " not in label and singular(label) != label
            label = f"number of {label}" if is_a_count else label
        elif kind == "text" and wanted.said("format") == "date":
            kind = "date"
        elif self.is_object(path):
            kind, label = "boolean", f"there is {'an' if label[0] in 'aeio' else 'a'} {label}"
        example = EXAMPLES.get(wanted.said("format")) if kind == "text" else None
        notes = (wanted.said("description"), example and f"({example})")
        return Variable(
            self.name(path),
            kind,
            label,
            min=low,
            max=high,
            choices=choices if kind == "choice" else (),
            many=many,
            nullable="null" in wanted.types and kind != "any",
            askable=True,
            help=" ".join(filter(None, notes)).strip()[:2000] or None,
            secret=any(self.outline(path[: n + 1]).is_secret for n in range(len(path))),
        )

    def place(self, path: Path) -> list[int]:
        """A key that sorts paths into the order in which the schema names them."""
        return [
            step if isinstance(step, int) else self.outline(path[:n]).names.get(step, 0)
            for n, step in enumerate(path)
        ]

    def is_object(self, path: Path) -> bool:
        """Whether the value, unless it is null, is an object whose properties are asked for."""
        wanted = self.outline(path)
        return wanted.types - {"null"} == {"object"} and bool(wanted.names) and not wanted.choices

    def label(self, path: Path) -> str:
        """What to call the value at a path."""
        *before, last = path
        if isinstance(last, int):
            whole, of, owner = self.label(tuple(before)).partition(" of ")
            words, space, noun = whole.rpartition(" ")
            item = f"item {last + 1} of {whole}" if singular(noun) == noun else None
            return (item or f"{words}{space}{singular(noun)} {last + 1}") + of + owner
        wanted, label = self.outline(path), label_for(re.sub(r"[\W_]+", " ", last).strip())
        site = wanted.parts[0].own if wanted.parts else {}
        title = " ".join(site.get("title", "").replace("{name}", "name").split())[:200]
        if re.sub(r"[\W_]", "", title).casefold() not in ("", label.replace(" ", "").casefold()):
            label = title
        elif keyword.iskeyword(label) or label in ("to", "by", "at", "on", ""):
            label = "value of " * ("array" not in wanted.types) + f"“{last[:200]}”"
        return f"{label} of {self.label(tuple(before))}" if before else label

    def facts(self, path: Path, data: Any, replaced: list[Path]) -> Iterator[tuple[str, Value]]:
        """Some JSON data as the facts that hold it. The paths that it fills whole are noted."""
        tick()
        if (variable := self.get(self.name(path))) is None:
            raise InputError(f"The name {self.name(path)[:80]}… is too long.")
        if isinstance(data, dict) and self.is_object(path):
            is_implied = isinstance(path[-1], int) and not variable.nullable
            if not is_implied and all(item is None for item in data.values()):
                yield variable.name, True
            for name, item in data.items():
                yield from self.facts((*path, name), item, replaced)
            return
        is_length = variable.type == "list" and type(data) is int
        replaced += [path] * (data is not True and not is_length)
        if isinstance(data, list) and variable.type == "list":
            yield variable.name, len(data)
            for place, item in enumerate(data):
                yield from self.facts((*path, place), item, replaced)
        elif variable.type == "date" and isinstance(data, str) and (day := _day(data)):
            yield variable.name, day
        else:
            yield variable.name, as_value(data)

    def data(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments that facts hold. An item past the end of its list is left out."""
        top: dict[str, Any] = {}
        paths = {path: slot for slot in facts if (path := self.path(slot))}
        for path in sorted(paths, key=len):
            value, holder = facts[paths[path]], top
            is_length = self[paths[path]].type == "list" and type(value) is int
            if type(value) is bool and self.is_object(path):
                value = Record(()) if value else None
            for place, step in enumerate(path):
                there = value_at(holder, (step,))
                if not isinstance(holder, list if isinstance(step, int) else dict) or (
                    isinstance(step, int) and there is ABSENT
                ):
                    break
                inner: Any = holder
                if place == len(path) - 1:
                    inner[step] = [PENDING] * value if is_length else to_json(value)
                elif there is ABSENT or there is PENDING:
                    inner[step] = {} if isinstance(path[place + 1], str) else PENDING
                holder = inner[step]
        return top

    @limited()
    def most_questions(self, data: dict[str, Any]) -> int:
        """How many facts might yet be asked for, up to MAX_VALUES."""
        return sum(islice(_questions(self._top, data, 0), MAX_VALUES))


def as_value(data: Any) -> Value:
    """JSON data with exact numbers, tuples and Records."""
    if isinstance(data, dict):
        return Record(tuple((name, as_value(item)) for name, item in data.items()))
    if isinstance(data, list):
        return tuple(map(as_value, data))
    if isinstance(data, float):
        return exact(Fraction(repr(data)))
    value: Value = data
    return value


def _questions(wanted: Outline, data: Any, depth: int) -> Iterator[int]:
    tick()
    unknown = data is ABSENT or data is PENDING
    if unknown and depth > MAX_DEPTH // 2:
        yield from repeat(1)
    yield from [1] * unknown
    kinds = wanted.types - {"null"}
    if isinstance(data, dict) or (unknown and "object" in kinds):
        present = data if isinstance(data, dict) else ()
        for name in dict.fromkeys([*wanted.may_need, *present]):
            yield from _questions(wanted.under(name), value_at(data, (name,)), depth + 1)
    elif isinstance(data, list) or (unknown and kinds == {"array"} and not wanted.under(0).choices):
        most = wanted.said("maxItems", min)
        room = MAX_VALUES if most is None else int(min(most, MAX_VALUES))
        for place, item in enumerate([ABSENT] * room if unknown else data):
            yield from _questions(wanted.under(place), item, depth + 1)


def _choices(wanted: Outline) -> tuple[Choice, ...]:
    listed = [(v, title) for v, title in (wanted.choices or {}).values() if v is not None]
    if any(isinstance(value, dict | list) for value, _ in listed):
        return ()
    titled = len({title for _, title in listed if title}) == len(listed)
    return tuple(
        Choice(
            as_value(v),
            str(title) if titled else (v if isinstance(v, str) and v.strip() else json.dumps(v)),
        )
        for v, title in listed
    )


def _limits(wanted: Outline, *, whole: bool) -> tuple[Any, Any]:
    ends: list[Number | None] = []
    for sign, closed, strict, best in (
        (1, "minimum", "exclusiveMinimum", max),
        (-1, "maximum", "exclusiveMaximum", min),
    ):
        found = []
        for key in (closed, strict):
            if (end := wanted.said(key, best)) is not None:
                end = sign * Fraction(repr(end))
                if whole:
                    end = math.floor(end) + 1 if key == strict else math.ceil(end)
                found.append(exact(end))
        # zod bounds every whole number by the largest that JavaScript holds, which tells nothing.
        ends.append(sign * max(found) if found and max(found) > 1 - 2**53 else None)
    return ends[0], ends[1]


def _day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if day.isoformat() == text else None
