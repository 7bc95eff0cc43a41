"""The points at which a term of one number can change, if it is constant between them.

Over a stretch of the line, each part of the term is held as a slope and a margin, so that rounding
does not have to be followed step by step. A stretch is split only where a test is in doubt.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from askfirst.problem import Number, Value
from askfirst.problem.operators import COMPARISONS, operator_named
from askfirst.problem.shapes import Span
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.circuit.restriction import MAX_RECURSION
from askfirst.reasoning.circuit.simplify import rebuild
from askfirst.reasoning.circuit.terms import Term, constant

MAX_STRETCHES = 120
"""How many stretches are looked at before a term is taken to need the exact number."""
MAX_STEPS = 12
"""The same, for the steps that a rounded result may take."""

_HALF = Fraction(1, 2)
_MARGINS: dict[str, tuple[Number, Number]] = {
    "floor": (-1, 0),
    "ceil": (0, 1),
    "round": (-_HALF, _HALF),
}


class _Line(NamedTuple):
    """A number that is `slope * x` plus something from `low` to `high`."""

    slope: Number
    low: Number
    high: Number


_Form: TypeAlias = "_Line | Value"


class _Split(Exception):
    def __init__(self, at: Number | None) -> None:
        self.at = at
        """None if no split would help."""


def crossings(term: Term, span: Span) -> list[Number] | None:
    """Points that cut a span into stretches on each of which the term is constant."""
    if term.depth > MAX_RECURSION:
        return None
    waiting = [span]
    points: list[Number] = []
    for _ in range(MAX_STRETCHES):
        if not waiting:
            return points
        start, stop = waiting.pop()
        try:
            _Stretch(start, stop).constant(term)
        except _Split as split:
            if split.at is None:
                return None
            points.append(split.at)
            waiting += ((start, split.at), (split.at, stop))
    return None


class _Stretch:
    """Evaluation for every x strictly between two ends."""

    def __init__(self, start: Number | None, stop: Number | None) -> None:
        self._start, self._stop = start, stop
        self._forms: dict[Term, _Form] = {}
        self._step: Number | None = None
        """A point inside it at which some rounding jumps."""

    def constant(self, term: Term) -> Value:
        form = self._form(term)
        if isinstance(form, _Line):
            least, most = self._reach(form)
            is_few = most - least < MAX_STEPS * (form.high - form.low)
            raise _Split(self._step if is_few else None)
        return form

    def _form(self, term: Term) -> _Form:
        if not term.support:
            value: Value = term.value
            return value
        if term not in self._forms:
            form = self._evaluate(term)
            flat = isinstance(form, _Line) and not form.slope and form.low == form.high
            self._forms[term] = exact(form.low) if flat and isinstance(form, _Line) else form
        return self._forms[term]

    def _evaluate(self, term: Term) -> _Form:
        op, args = term.op, term.args
        if op == "var":
            return _Line(1, 0, 0)
        if op == "first" and not term.shape.risky:
            rows = zip(args[::2], args[1::2], strict=False)
            return self._form(next((b for a, b in rows if self.constant(a) is True), args[-1]))
        is_safe = op in ("and", "or") and not term.shape.risky
        if is_safe and any(self.constant(arg) is (op == "or") for arg in args):
            return op == "or"
        forms = [self._form(arg) for arg in args]
        values = [form for form in forms if not isinstance(form, _Line)]
        if len(values) == len(forms):
            value: Value = rebuild(term, [*map(constant, values)]).value
            return value
        lines = [_as_line(form) for form in forms]
        if op in COMPARISONS:
            return self._sign(_sum([1, -1], lines)) in COMPARISONS[op]
        if op in ("max", "min"):
            return self._extreme(lines, 1 if op == "max" else -1)
        if op == "abs":
            return self._extreme([lines[0], _sum([-1], lines)], 1)
        if op in _MARGINS and len(values) == len(forms) - 1 and isinstance(forms[0], _Line):
            return self._rounded(op, forms[0], values)
        linear = op not in ("first", "table", "and", "or") and operator_named(op).linear
        found = linear and linear(*(None if isinstance(f, _Line) else f for f in forms))
        if not found:
            raise _Split(None)
        moving = [form for form in forms if isinstance(form, _Line)]
        return _sum(list(found.weights), moving, found.constant)

    def _reach(self, line: _Line) -> tuple[Number | float, Number | float]:
        """Bounds on a line over the stretch. If it slopes, neither is reached."""
        if not line.slope:
            return line.low, line.high
        near, far = (self._start, self._stop) if line.slope > 0 else (self._stop, self._start)
        return (
            -math.inf if near is None else line.slope * near + line.low,
            math.inf if far is None else line.slope * far + line.high,
        )

    def _is_inside(self, point: Number) -> bool:
        start, stop = self._start, self._stop
        return (start is None or start < point) and (stop is None or point < stop)

    def _split_at_zero(self, line: _Line) -> None:
        for offset in (line.low, line.high) if line.slope else ():
            if self._is_inside(root := exact(Fraction(-offset, line.slope))):
                raise _Split(root)

    def _sign(self, line: _Line) -> int:
        least, most = self._reach(line)
        if least > 0 or (line.slope and least == 0):
            return 1
        if most < 0 or (line.slope and most == 0):
            return -1
        if least == most:
            return 0
        self._split_at_zero(line)
        raise _Split(self._step)

    def _extreme(self, lines: list[_Line], sign: int) -> _Line:
        best, *others = lines
        for other in others:
            gain = _sum([sign, -sign], [other, best])
            least, most = self._reach(gain)
            if least >= 0:
                best = other
            elif most > 0:
                self._split_at_zero(gain)
                assert not isinstance(most, float)
                best = _sum([1, sign], [best, _Line(0, 0, most)])
        return best

    def _rounded(self, op: str, line: _Line, places: list[Value]) -> _Form:
        digits = places[0] if places else 0
        if type(digits) is not int or abs(digits) > 9:
            raise _Split(None)
        size = Fraction(10) ** -digits
        shift = _HALF if op == "round" else 0
        least, most = self._reach(line)
        middle = _middle(least, most)
        below = (math.floor(middle / size - shift) + shift) * size
        jumps = [at for at in (below, below + size) if least < at < most]
        touches = not line.slope and {least, most} & {below, below + size}
        if not jumps and not touches:
            return operator_named(op).apply(exact(middle), *places)
        if self._step is None and jumps and line.slope and line.low == line.high:
            self._step = exact(Fraction(jumps[0] - line.low, line.slope))
        down, up = _MARGINS[op]
        return _Line(line.slope, line.low + down * size, line.high + up * size)


def _middle(least: Number | float, most: Number | float) -> Fraction:
    if isinstance(least, float):
        return Fraction(0 if isinstance(most, float) else most - 1)
    return Fraction(least + 1) if isinstance(most, float) else Fraction(least + most, 2)


def _as_line(form: _Form) -> _Line:
    if isinstance(form, _Line):
        return form
    if not is_number(form):
        raise _Split(None)
    return _Line(0, form, form)


def _sum(weights: list[Number], lines: list[_Line], offset: Number = 0) -> _Line:
    slope: Number = 0
    low = high = offset
    for weight, line in zip(weights, lines, strict=True):
        slope += weight * line.slope
        low += weight * (line.low if weight > 0 else line.high)
        high += weight * (line.high if weight > 0 else line.low)
    return _Line(slope, low, high)
