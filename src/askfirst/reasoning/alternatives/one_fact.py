"""The values of one fact that are nearest to its own and alter a goal, the other facts being fixed.

A number or a date moves in steps. Stretches of its line over which interval arithmetic shows no
change are passed over, and the rest are halved, so the nearest value is found even where the goal
goes back and forth. Where that resists, the search strides outwards and bisects.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from fractions import Fraction

from askfirst.problem import Bound, Const, Number, Op, Ref, Undefined, Value, Variable
from askfirst.problem.bounds import Known, split_known
from askfirst.problem.display import has_decimal
from askfirst.problem.domains import DOMAINS, Domain, listed, seconds, span, time_at, time_span
from askfirst.problem.operators import COMPARISONS, Operand
from askfirst.problem.shapes import Shape, position
from askfirst.problem.values import OTHER, exact, identity, is_number
from askfirst.reasoning.alternatives.trial import Trials, Verdict
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.spans import Spans

FEW_STEPS = 40
"""A line with no more steps than this may have each of them solved."""
MAX_STRETCHES = 600
"""How many stretches of a line are looked at in one direction, before the search strides."""
FURTHEST = 10**15
"""How many steps a fact with no limit may move."""
MAX_PLACES = 8
MAX_OPTIONS = 60
_NO_CHANGE = (Verdict.SAME, Verdict.INVALID)


class OneFact:
    """Tries other values for one fact."""

    def __init__(self, trials: Trials, name: str, others: Known | None = None) -> None:
        """`others` are changes to other facts, which hold throughout."""
        self._trials = trials
        self._name = name
        self._others = others or {}
        self._variable = variable = trials.problem.variables[name]
        self._old = old = trials.known[name]
        facts, bounds = split_known({**trials.known, **self._others})
        facts.pop(name, None)
        bounds.pop(name, None)
        problem = trials.problem
        self._goals = [goal for goal in problem.goals if goal.name in trials.settled]
        roots = [*(goal.expr for goal in self._goals), *(each.expr for each in problem.constraints)]
        replay = Replay(facts, problem.definitions)
        self._spans = Spans(replay, roots, problem.variables, bounds)
        trials.spend(len(replay.known))
        self._line = _line_of(variable, old)
        self._step = self._finest_step()
        self._doubts = 0

    def found(self) -> Iterator[tuple[Value, Verdict]]:
        """Each option, or the nearest value each way, that alters a goal or opens one again."""
        if self._line is None:
            options = self._times() if self._variable.local else self._options()
            verdicts = ((value, self._verdict(value)) for value in options)
            yield from (each for each in verdicts if each[1] in (Verdict.ALTERED, Verdict.REOPENED))
            return
        for way in (-1, 1):
            yield from self._along(way)

    def is_idle(self, value: Value) -> bool:
        """Whether a change tells little: a penny on a moving amount, or a sum taken below zero."""
        old = self._old
        if not (is_number(old) and is_number(value)) or self._line is None:
            return False
        if value < 0 <= old and self._variable.min is None:
            return not any(is_number(each) and each <= 0 for each in self._constants(own=True))
        if self._line.whole or abs(Fraction(value - old)) > self._step:
            return False
        results = []
        for each in (value, exact(2 * value - old)):
            spans = self._spans.given({self._name: each})
            results.append([spans(goal.expr) for goal in self._trials.goals])
        return results[0] != results[1]

    def _times(self) -> Iterator[Value]:
        """A time each way that makes a change, in whole minutes."""
        assert isinstance(self._old, time | datetime)
        now, dated = Fraction(seconds(self._old), 60), isinstance(self._old, datetime)
        for way, end in zip((-1, 1), time_span(dated), strict=True):

            def at(minutes: int, way: int = way) -> Value:
                return time_at(60 * way * minutes, dated)

            first, last = math.floor(way * now) + 1, way * end // 60
            found = (
                _stride(first, last, lambda n: self._verdict(at(n)) not in _NO_CHANGE)
                if first <= last
                else None
            )
            yield from () if found is None else [at(found)]

    def _options(self) -> list[Value]:
        variable, old = self._variable, self._old
        assert not isinstance(old, Bound)
        options = list(listed(variable))
        if variable.many:
            picked = old if isinstance(old, tuple) else ()
            extra = tuple(each for each in picked if each not in options)
            return [
                (*(each for each in options if (each in picked) != (each == toggled)), *extra)
                for toggled in options[:MAX_OPTIONS]
            ]
        if not options:
            options = [each for each in self._constants() if isinstance(each, str | bool)]
            options += [OTHER] if isinstance(old, str) else [not old] * isinstance(old, bool)
        distinct = {identity(each): each for each in options if identity(each) != identity(old)}
        return list(distinct.values())[:MAX_OPTIONS]

    def _constants(self, *, own: bool = False) -> Iterator[Value]:
        """What the open comparisons compare with; if `own`, only those of this very fact."""
        for node, parts in self._spans.nodes.items():
            if own and not any(isinstance(p, Ref) and p.name == self._name for p in parts):
                continue
            if isinstance(node, Op) and (node.name in COMPARISONS or node.name == "in"):
                for value in (arg.value for arg in node.args if isinstance(arg, Const)):
                    yield from value if isinstance(value, tuple) else (value,)

    def _finest_step(self) -> Number:
        """1 for a count or a day; else a hundredth, or as fine as the value and the limits are."""
        if self._line is None or self._line.whole:
            return 1
        variable, scale = self._variable, 10**4 if self._variable.unit == "fraction" else 100
        for each in (self._old, variable.min, variable.max, *self._constants()):
            while is_number(each) and has_decimal(each) and scale % each.denominator:
                if scale >= 10**MAX_PLACES:
                    break
                scale *= 10
        return Fraction(1, scale)

    def _along(self, way: int) -> Iterator[tuple[Value, Verdict]]:
        """Steps are counted in the direction of `way`, so that a greater one is further."""
        assert self._line is not None
        old, (low, high) = (
            self._old,
            span(self._variable) if self._variable.type != "any" else self._line.limits,
        )
        edge, strict, limit = old, False, high if way > 0 else low
        if isinstance(old, Bound):
            edge, strict = (old.high, old.high_strict) if way > 0 else (old.low, old.low_strict)
        if not (is_number(edge) or isinstance(edge, date)):
            return
        start = way * Fraction(position(edge)) / self._step
        first = math.ceil(start) if strict else math.floor(start) + 1
        last = first + FURTHEST if limit is None else math.floor(way * Fraction(limit) / self._step)
        wanted = {Verdict.ALTERED, Verdict.REOPENED}
        while first <= last and (found := self._nearest(way, first, last, wanted)) is not None:
            verdict = self._verdict(value := self._at(way * found))
            yield value, verdict
            if verdict is not Verdict.REOPENED:
                return
            first, wanted = found + 1, {Verdict.ALTERED}

    def _at(self, steps: int) -> Value:
        assert self._line is not None
        return self._line.at(exact(steps * self._step))

    def _nearest(self, way: int, first: int, last: int, wanted: set[Verdict]) -> int | None:
        def is_wanted(steps: int) -> bool:
            return self._verdict(self._at(way * steps)) in wanted

        stretches, doubts = [(first, last)], self._doubts
        for _ in range(MAX_STRETCHES):
            if not stretches:
                return None
            start, stop = stretches.pop()
            if start == stop:
                if is_wanted(start):
                    return start
                if self._doubts - doubts > (FEW_STEPS if last - first <= FEW_STEPS else 2):
                    break
            elif self._by_spans(self._shape(way * start, way * stop)) not in _NO_CHANGE:
                middle = _split(first, start, stop)
                stretches += [(middle + 1, stop), (start, middle)]
        return _stride(stretches[-1][0], last, is_wanted) if stretches else None

    def _shape(self, one: int, other: int) -> Shape:
        assert self._line is not None
        low, high = sorted(exact(each * self._step) for each in (one, other))
        return Shape(self._line.sort, False, False, low, high, self._line.whole)

    def _verdict(self, value: Value) -> Verdict:
        if (verdict := self._by_spans(value)) is not None:
            return verdict
        self._doubts += 1
        return self._trials.solve({**self._others, self._name: value})

    def _by_spans(self, operand: Operand) -> Verdict | None:
        """The verdict on a value, or on all the values of a Shape, if intervals give one."""
        trials = self._trials
        trials.spend(len(self._spans.nodes) + 1)
        spans = self._spans.given({self._name: operand})
        required = [spans(constraint.expr) for constraint in trials.problem.constraints]
        results = {goal.name: spans(goal.expr) for goal in self._goals}
        if any(each is not True and not isinstance(each, Shape) for each in required):
            return Verdict.INVALID
        if any(isinstance(each, Undefined) for each in results.values()):
            return Verdict.INVALID
        values = {name: each for name, each in results.items() if not isinstance(each, Shape)}
        verdict = trials.verdict(values)
        sure = verdict is Verdict.SAME or (
            len(values) == len(results) and Shape not in map(type, required)
        )
        return verdict if sure else None


def _line_of(variable: Variable, old: Value | Bound) -> Domain | None:
    """The Domain whose line a fact moves on; a fact of any type keeps to that of its value."""
    if variable.choices or old is None:
        return None
    if variable.type == "any":
        return (
            DOMAINS["date"] if type(old) is date else DOMAINS["number"] if is_number(old) else None
        )
    return DOMAINS[variable.type] if DOMAINS[variable.type].ordered else None


def _split(origin: int, start: int, stop: int) -> int:
    """Where to cut a stretch: in the middle, or far nearer its start if it runs a long way out."""
    near = start + 8 * (start - origin) + 4096
    return min(near, (start + stop) // 2)


def _stride(first: int, last: int, is_wanted: Callable[[int], bool]) -> int | None:
    """A wanted step that follows one which is not, found by ever longer strides and bisection."""
    before, width = first - 1, 1
    while not is_wanted(found := min(before + width, last)):
        if found == last:
            return None
        before, width = found, 8 * width
    while found - before > 1:
        middle = (before + found) // 2
        before, found = (before, middle) if is_wanted(middle) else (middle, found)
    return found
