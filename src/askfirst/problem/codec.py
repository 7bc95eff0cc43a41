"""A Problem as versioned JSON data, and back, with nothing lost.

Expressions are one flat list in which a node names its parts by position, so sharing survives
and depth costs no recursion. A field that has its default is left out; one added later must
therefore have a default, and renaming one needs a new FORMAT and a migration.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import fields
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from askfirst.errors import InputError
from askfirst.problem.bounds import Bound
from askfirst.problem.expressions import Const, Expr, Op, Ref, Row, Source, Table, walk
from askfirst.problem.model import (
    Choice,
    Constraint,
    Definition,
    Goal,
    Lesson,
    Problem,
    Variable,
    Wording,
)
from askfirst.problem.moments import Moment
from askfirst.problem.values import Closure, Months, Range, Record, Undefined, exact
from askfirst.problem.worded import Worded

FORMAT = 1

_LARGEST_PLAIN = 2**53
_PARTS: dict[str, Callable[..., Any]] = {
    part.__name__: part
    for part in (
        *(Problem, Variable, Definition, Constraint, Goal, Choice, Wording, Lesson, Source),
        *(Const, Ref, Op, Table, Row, Record, Months, Undefined, Bound, Moment, Range, Closure),
    )
}
_SCALARS: dict[str, Callable[[Any], Any]] = {
    "number": lambda text: exact(Fraction(text)),
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "zoned": lambda pair: datetime.fromisoformat(pair[0]).astimezone(ZoneInfo(pair[1])),
    "time": time.fromisoformat,
    "microseconds": lambda text: timedelta(microseconds=int(text)),
}


def dump_problem(problem: Problem) -> dict[str, Any]:
    """The Problem as JSON data."""
    positions: dict[Expr, int] = {}
    nodes = []
    for expr in walk(*_roots(problem)):
        nodes.append(dump_value(expr, positions))
        positions[expr] = len(positions)
    return {"format": FORMAT, "nodes": nodes, "problem": dump_value(problem, positions)}


def load_problem(data: dict[str, Any]) -> Problem:
    """The Problem that `dump_problem` was given."""
    if data["format"] > FORMAT:
        raise InputError(f"This was stored by a newer askfirst (problem format {data['format']}).")
    nodes: list[Expr] = []
    for node in data["nodes"]:
        nodes.append(load_value(node, nodes))
    problem: Problem = load_value(data["problem"], nodes)
    return problem


def dump_value(value: Any, positions: dict[Expr, int] | None = None) -> Any:
    """A value, or a part of a Problem, as JSON data: a scalar, a list, or `{tag: content}`."""
    if type(value) is Worded:
        return {"worded": dump_value((value.forms, value.figures, str(value)))}
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int | Fraction):
        plain = isinstance(value, int) and abs(value) < _LARGEST_PLAIN
        return value if plain else {"number": str(value)}
    if isinstance(value, tuple | list):
        return [dump_value(item, positions) for item in value]
    if isinstance(value, datetime) and isinstance(value.tzinfo, ZoneInfo):
        return {"zoned": [value.isoformat(), value.tzinfo.key]}
    if isinstance(value, date | time):
        return {type(value).__name__: value.isoformat()}
    if isinstance(value, timedelta):
        return {"microseconds": str(value // timedelta(microseconds=1))}
    if hasattr(value, "keys"):
        return {"mapping": [dump_value(pair, positions) for pair in value.items()]}
    if positions and isinstance(value, Expr) and value in positions:
        return {"node": positions[value]}
    return {
        type(value).__name__: {
            field.name: dump_value(item, positions)
            for field in fields(value)
            if (item := getattr(value, field.name)) is not field.default
        }
    }


def load_value(data: Any, nodes: list[Expr] | None = None) -> Any:
    """What `dump_value` was given."""
    if isinstance(data, list):
        return tuple(load_value(item, nodes) for item in data)
    if not isinstance(data, dict):
        return data
    ((tag, content),) = data.items()
    if tag == "node" and nodes:
        return nodes[content]
    if tag == "worded":
        return Worded(*load_value(content))
    if tag == "mapping":
        return dict(load_value(content, nodes))
    if tag in _SCALARS:
        return _SCALARS[tag](content)
    return _PARTS[tag](**{name: load_value(item, nodes) for name, item in content.items()})


def _roots(problem: Problem) -> Iterator[Expr]:
    yield from (v.when for v in problem.variables.values() if v.when is not None)
    yield from (definition.expr for definition in problem.definitions.values())
    yield from (constraint.expr for constraint in problem.constraints)
    yield from (goal.expr for goal in problem.goals)
