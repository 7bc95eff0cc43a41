"""A question about times of day as one about seconds, since Z3 is told nothing of times."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import partial

from askfirst.problem import Const, Expr, Number, Op, Ref, Undefined, Value, Variable, op
from askfirst.problem.expressions import children, walk
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.finding.graph import Graph, Question

_TICK = timedelta(microseconds=1)
_DAY, _EPOCH = Const(86_400), Const(date.min)
_LAST: dict[Value, time | datetime] = {"time": time.max, "datetime": datetime.max}


def _wholes(seconds: Expr, unit: int) -> Expr:
    return op("floor", op("div", seconds, Const(unit)))


def _between(unit: int, start: Expr, end: Expr) -> Expr:
    backwards = op("neg", _wholes(op("sub", start, end), unit))
    return op("if", op("lt", end, start), backwards, _wholes(op("sub", end, start), unit))


def _later(unit: int, start: Expr, count: Expr) -> Expr:
    step = op("mul", count, Const(unit))
    return op("if", op("eq", op("floor", step), step), op("add", start, step), Const(Undefined("")))


def _at(day: Expr, clock: Expr) -> Expr:
    return op("add", op("mul", op("calendar.days_between", _EPOCH, day), _DAY), clock)


_REWRITES: dict[tuple[str, ...], tuple[str, Callable[..., Expr]]] = {
    ("datetime", "", "time"): ("datetime", _at),
    ("time_of", "datetime"): ("time", lambda x: op("mod", x, _DAY)),
    ("date_of", "datetime"): ("", lambda x: op("calendar.add_days", _EPOCH, _wholes(x, 86_400))),
}
"""By operator and the kinds of its arguments: the kind of its result, and that in seconds."""
for _name, _unit, _cycle in (("hour", 3600, _DAY), ("minute", 60, Const(3600))):
    _REWRITES[f"add_{_name}s", "datetime", ""] = "datetime", partial(_later, _unit)
    for _kind in ("time", "datetime"):
        _REWRITES[f"{_name}s_between", _kind, _kind] = "", partial(_between, _unit)
        _REWRITES[_name, _kind] = "", lambda x, u=_unit, c=_cycle: _wholes(op("mod", x, c), u)


def _seconds(value: time | datetime) -> Number:
    moment = datetime.combine(date.min, value) if isinstance(value, time) else value
    return exact(Fraction((moment - datetime.min) // _TICK, 10**6))


class InSeconds:
    """The same question and requirements with numbers for times, if `is_exact`."""

    def __init__(
        self, question: Question, required: Sequence[Expr], variables: Mapping[str, Variable]
    ) -> None:
        self.variables = dict(variables)
        self._timed: dict[str, Value] = {}
        self._graph = Graph()
        self._done: dict[Expr, tuple[str | None, Expr]] = {}
        """Each node's kind ("time", "datetime", "" for any other, None for no value) and form."""
        self.is_exact = all(map(self._rewrite, walk(*question.roots, *required))) and all(
            self._done[one][0] == self._done[other][0] for one, other in question.apart
        )

    def __call__(self, expr: Expr) -> Expr:
        return self._done[expr][1]

    def restored(self, world: Mapping[str, Value]) -> dict[str, Value]:
        """A case with times again."""
        values = dict(world)
        for name, kind in self._timed.items():
            seconds = values.get(name)
            moment = datetime.min + int(seconds * 10**6 if is_number(seconds) else 0) * _TICK
            values[name] = moment.time() if kind == "time" else moment
        return values

    def _rewrite(self, expr: Expr) -> bool:
        kinds = [self._done[part][0] for part in children(expr)]
        parts = [*map(self, children(expr))]
        kind: str | None = ""
        written = self._graph.node(expr, parts)
        if isinstance(expr, Const):
            if isinstance(value := expr.value, time | datetime) and value.tzinfo is None:
                kind, written = type(value).__name__, Const(_seconds(value))
            elif value is None or isinstance(value, Undefined):
                kind = None
        elif isinstance(expr, Ref):
            if is_timed(fact := self.variables[expr.name]):
                kind = self._timed[fact.name] = str(fact.shape)
                last = _seconds(_LAST[fact.shape])
                self.variables[fact.name] = replace(fact, type="number", min=0, max=last)
        elif any(kinds):
            name, alike = expr.name if isinstance(expr, Op) else "", set(kinds) - {None}
            if name == "if" and not kinds[0] and len(alike := set(kinds[1:]) - {None}) == 1:
                kind = alike.pop()
            elif name in (*COMPARISONS, "min", "max") and len(alike) == 1:
                kind = "" if name in COMPARISONS else alike.pop()
            elif found := _REWRITES.get((name.removeprefix("calendar."), *map(str, kinds))):
                kind, written = found[0], found[1](*parts)
            else:
                return False
        self._done[expr] = kind, written
        return True


def is_timed(fact: Variable) -> bool:
    """Whether a fact is a time of day, with or without a date."""
    return fact.type == "any" and fact.shape in ("time", "datetime") and not fact.nullable
