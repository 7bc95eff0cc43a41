"""Values that a person could give, in place of those that a solver or chance gave."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from askfirst.problem import OTHER, TODAY, Months, Number, Record, Value, Variable
from askfirst.problem.domains import (
    any_value,
    domain,
    listed,
    on_a_line,
    seconds,
    span,
    time_at,
    time_span,
)
from askfirst.problem.patterns import compiled, misfit
from askfirst.problem.shapes import position
from askfirst.problem.values import identity

ROUNDS = 3
MAX_PLACES = 8
MAX_OPTIONS = 8
_LIFELIKE = [years * 1461 // 4 for years in (1, 10, 30, 70, 100)]
"""The days from today at which a far-off date is tried."""
_MOMENT = datetime(2020, 3, 1, 9, 30)
FEEL_SAMPLES: dict[Value, Sequence[Value]] = {
    "boolean": (False, True),
    "date": (_MOMENT.date(), date(1999, 12, 31)),
    "datetime": (_MOMENT, datetime(1999, 12, 31, 23)),
    "time": (_MOMENT.time(), time(23)),
    "days": (timedelta(hours=5), timedelta(days=40)),
    "months": (Months(1), Months(14)),
}
"""Some values of each FEEL type whose constants do not suggest any."""


def plainer(
    values: Mapping[str, Value],
    variables: Mapping[str, Variable],
    today: date,
    will_do: Callable[[dict[str, Value]], bool],
    *,
    thorough: bool = False,
) -> dict[str, Value]:
    """The values, each in turn made as plain as `will_do` allows. The last it allows are given.

    Unless `thorough`, few are tried: no number is made smaller in steps, and no option is changed.
    """
    best = dict(values)
    # Dates that are tied to each other can only come near today together.
    dates = (name for name in best if variables[name].type == "date" and on_a_line(variables[name]))
    days = {name: day.toordinal() for name in dates if type(day := best[name]) is date}
    anchors = [days[TODAY]] if TODAY in days else sorted(set(days.values()))
    for shift in dict.fromkeys(today.toordinal() - day for day in anchors[:1] + anchors[-1:]):
        moved = best | {name: within(variables[name], day + shift) for name, day in days.items()}
        if not shift or will_do(moved):
            best = moved
            break
    for _ in range(ROUNDS if thorough else 1):
        before = best
        for name, value in before.items():
            for other in _simpler(variables[name], value, today, thorough):
                if identity(other) == identity(value):
                    break
                if will_do(trial := best | {name: other}):
                    best = trial
                    break
        if best is before:
            break
    return best


def plainest(variable: Variable, today: date) -> Value:
    """No, the first choice, noon, or the value in its range that is nearest to 0 or to today."""
    if variable.type == "date" and not variable.choices:
        return within(variable, today.toordinal())
    if variable.local:
        return datetime.combine(today, time(12)) if variable.shape == "datetime" else time(12)
    if variable.shape is not None and not variable.choices:
        return _plainest_of(variable.shape)
    if variable.type == "text" and not variable.choices and misfit(variable, OTHER):
        return next(texts(variable), OTHER)
    return False if variable.type == "boolean" else any_value(variable)


def _plainest_of(shape: Value) -> Value:
    if isinstance(shape, Record):
        return Record(tuple((name, _plainest_of(part)) for name, part in shape.items))
    if isinstance(shape, tuple):
        return ()
    return FEEL_SAMPLES.get(shape, (0 if shape == "number" else OTHER,))[0]


def texts(fact: Variable) -> Iterator[str]:
    """Some texts that fit a text fact's pattern and length, at the edges of both."""
    if fact.type != "text" or fact.shape is not None:
        return
    edges = (fact.min_length or 1, fact.max_length or 60)
    guesses = [letter * size for size in (*edges, *range(1, 13)) for letter in "a0A"]
    if fact.pattern:
        for size in (*edges, 12):
            with suppress(Exception):  # RE2 has no range for some patterns, and says so by raising.
                ends = compiled(fact.pattern.removeprefix("^")).possiblematchrange(size)
                guesses += (end.decode() for end in ends)
    yield from (
        t for t in dict.fromkeys(guesses) if t.isprintable() and t.strip() and not misfit(fact, t)
    )


def within(variable: Variable, point: Number) -> Value:
    """The value of a number or a date that is nearest to a position."""
    (low, high), kind = span(variable), domain(variable)
    point = math.floor(point) if kind.whole else point
    point = point if low is None else max(point, low)
    return kind.at(point if high is None else min(point, high))


def _simpler(variable: Variable, value: Value, today: date, thorough: bool) -> Iterator[Value]:
    """Values for a variable, the plainest first. Those from `value` on are no plainer than it."""
    options, plain = listed(variable), plainest(variable, today)
    if thorough or not options:
        yield plain
    if variable.many:
        picks = value if thorough and isinstance(value, tuple) else ()
        yield from (picks[:at] + picks[at + 1 :] for at in range(len(picks)))
    elif options:
        yield from [OTHER] * (variable.open and value not in options)
        yield from options[1:MAX_OPTIONS] if thorough and value in options else ()
    elif variable.local and isinstance(value, time | datetime):
        low, high = time_span(dated := isinstance(value, datetime))
        near = _rounded(seconds(value), (3600, 60, 1))
        yield from (time_at(each, dated) for each in near if low <= each <= high)
    elif on_a_line(variable) and domain(variable).holds(value):
        origin = position(plain) if variable.type == "date" else 0  # type: ignore[arg-type]
        offset = position(value) - origin  # type: ignore[arg-type]
        near = _rounder(offset) if thorough else _rounded(offset, (1, Fraction(1, 100)))
        if variable.type == "date" and not thorough:
            near = (
                days if offset > 0 else -days for days in _LIFELIKE if days < max(offset, -offset)
            )
        yield from dict.fromkeys(within(variable, origin + each) for each in near)


def _rounder(number: Number) -> Iterator[Number]:
    """Small round numbers, then those on each side of this one, to ever more figures."""
    sign, size = (1 if number > 0 else -1), abs(Fraction(number))
    digits = len(str(math.floor(size)))
    steps = [step * 10**power for power in range(min(digits, 7)) for step in (1, 2, 5)]
    steps = [*range(1, 21)] if size <= 20 else steps
    yield from (sign * step for step in steps if step <= size)
    powers = range(digits - 1, max(digits - 12, -MAX_PLACES), -1)
    yield from (sign * each for each in _rounded(size, [Fraction(10) ** n for n in powers]))


def _rounded(number: Number, units: Sequence[Number]) -> Iterator[Number]:
    """A number rounded down and then up, to each unit in turn."""
    return (
        end(Fraction(number) / unit) * unit for unit in units for end in (math.floor, math.ceil)
    )
