"""Writing a case down: as data that `facts=` takes, and as an entry of a rulebook's `examples`."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any

from askfirst.problem import CLOCK, TODAY, Problem, Value
from askfirst.problem.display import to_json
from askfirst.problem.items import is_past_the_end, items_in

LONGEST_MAPPING = 88

_ITEM = re.compile(r"\[\d+\]|#\d+(?=:)")
_BARE = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_]\w*")


def pattern_of(name: str) -> str:
    """A name less the numbers of its items and includes: `people.age` for `people[2].age`."""
    return _ITEM.sub("", name)


def as_data(value: Value) -> Any:
    """A value as JSON data that reads back exactly: a number that no float holds is text."""
    data = to_json(value)
    return str(value) if isinstance(value, Fraction) and Fraction(repr(data)) != value else data


def facts_data(problem: Problem, facts: Mapping[str, Value]) -> dict[str, Any]:
    """Exact values by slot as JSON data, with a list's items inside it if its length is given."""
    data: dict[str, Any] = {}
    for name in sorted(facts, key=lambda name: name.count("[")):
        if name in problem.variables and name not in CLOCK and not is_past_the_end(name, facts):
            is_empty = problem.variables[name].type == "list" and facts[name] == 0
            _put(data, name, [] if is_empty else as_data(facts[name]))
    order = {name: place for place, name in enumerate(problem.variables)}
    return dict(sorted(data.items(), key=lambda entry: order[entry[0]]))


def _put(data: dict[str, Any], name: str, value: object) -> None:
    item = next((each for each in items_in(name)[:1] if each.rest.startswith(".")), None)
    held = item and data.get(item.list)
    if type(held) is int and item and item.place < held <= 1000:
        held = data[item.list] = [{} for _ in range(held)]
    if item and isinstance(held, list) and item.place < len(held):
        _put(held[item.place], item.rest[1:], value)
    else:
        data[name] = value


def example_yaml(
    problem: Problem,
    facts: Mapping[str, Value],
    expect: Mapping[str, Value],
    today: date | None = None,
    name: str | None = None,
) -> str:
    """A case as one entry of `examples:`, indented by two. `facts` may hold `today()` too."""
    day = today or facts.get(TODAY)
    entry = {
        "name": name and flow(name),
        "today": day if TODAY in problem.variables else None,
        "facts": _wrapped(facts_data(problem, facts)),
        "expect": _wrapped(
            {g: "not applicable" if v is None else as_data(v) for g, v in expect.items()}
        ),
    }
    lines = (f"{key}: {text}\n".replace(": \n", ":\n", 1) for key, text in entry.items() if text)
    return "  - " + "    ".join(lines)


def _wrapped(data: Mapping[str, object]) -> str:
    """A mapping on one line if it is short, and otherwise with a line for each key."""
    if len(text := flow(data)) <= LONGEST_MAPPING:
        return text
    return "".join(f"\n      {flow(key)}: {flow(value)}" for key, value in data.items())


def flow(data: object) -> str:
    """JSON data as YAML on one line."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{flow(k)}: {flow(v)}" for k, v in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(flow, data)) + "]"
    if isinstance(data, str) and _BARE.fullmatch(data):
        return data
    return json.dumps(data, ensure_ascii=isinstance(data, str) and not data.isprintable())
