"""How likely each reply is, and so each of the cells into which tests cut a variable."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from functools import lru_cache
from itertools import compress, count, product
from random import Random
from typing import Any, NamedTuple

from askfirst.forgetting import personal
from askfirst.problem import Number, Value, Variable
from askfirst.problem.domains import (
    any_value,
    domain,
    is_numeric,
    listed,
    on_a_line,
    other_text,
    seconds,
    span,
    time_at,
    time_span,
)
from askfirst.problem.shapes import position
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.cells import cut
from askfirst.reasoning.circuit.simplify import apply
from askfirst.reasoning.circuit.terms import TRUE, Term, constant, tests_in

MAX_LISTED = 64
"""A variable with no more values than this can be tried at every one."""
RARE = 1e-9
"""The chance given to what has none, such as one point of a range, so that it is planned for."""
NULL_CHANCE = 0.1
FAR = 10**9
MAX_REMEMBERED = 1024


class Reply(NamedTuple):
    """One value that stands for all those that are treated alike, and their chance."""

    value: Value
    chance: float


class Prior:
    """Choices are equally likely, and a number is uniform over its range.

    Where a range is open, it is taken to reach as far again as the rules' thresholds do.
    """

    def __init__(self, roots: Iterable[Term]) -> None:
        self._tests = tests_in(roots)
        self._ranges: dict[Term, tuple[Number, Number]] = {}
        self.passing = personal(lru_cache(MAX_REMEMBERED)(self._passing))
        """Some values of a variable at which each of some tests of it is true or false as given."""

    def range(self, variable: Term) -> tuple[Number, Number]:
        """Where a number or a date is expected to lie."""
        if variable not in self._ranges:
            declared = variable.value
            low, high = (
                None if end is None else position(end) for end in (declared.min, declared.max)
            )
            kind = domain(declared)
            dated = kind.sort == "date"
            low = kind.limits[0] if low is None and not dated else low
            marks = _cuts(declared, _constants(self._tests.get(variable, ())))
            marks += [end for end in (low, high) if end is not None]
            marks = marks or [kind.origin or 100]
            reach = max(max(marks) - min(marks), 3650 if dated else max(max(marks), -min(marks), 1))
            low, high = (
                min(marks) - reach if low is None else low,
                max(marks) + reach if high is None else high,
            )
            least, most = span(declared)
            self._ranges[variable] = (
                low if least is None else max(low, least),
                high if most is None else min(high, most),
            )
        return self._ranges[variable]

    def cells(self, variable: Term, tests: Sequence[Term]) -> list[Reply]:
        """Values that between them meet every outcome of some tests, if `is_exact` holds."""
        declared: Variable = variable.value
        named = _constants(tests)
        if declared.many:
            cells = _subsets(
                declared, named, [test.args[1].value for test in tests if test.op == "eq"]
            )
        elif on_a_line(declared):
            cells = self._intervals(variable, _cuts(declared, named))
        elif declared.local:
            cells = _evenly(_times(declared, named))
        elif declared.type == "any":
            cells = _evenly(_anything(named))
        elif declared.type == "boolean":
            cells = [
                Reply(True, float(declared.likelihood)),
                Reply(False, float(1 - declared.likelihood)),
            ]
        else:
            cells = _options(declared, named, all(test.op in ("eq", "in") for test in tests))
        if declared.nullable:
            cells = [
                *(Reply(v, chance * (1 - NULL_CHANCE)) for v, chance in cells),
                Reply(None, NULL_CHANCE),
            ]
        return cells

    def _passing(self, variable: Term, needs: tuple[tuple[Term, bool], ...]) -> Sequence[Value]:
        return [
            cell.value
            for cell in self.cells(variable, [test for test, _ in needs])
            if all((outcome(test, cell.value) is TRUE) is truth for test, truth in needs)
        ]

    def every_value(self, variable: Term) -> list[Reply] | None:
        """A cell for each value, if there are few."""
        declared: Variable = variable.value
        values: Sequence[Value] = listed(declared)
        if declared.type == "boolean":
            return self.cells(variable, ())
        if declared.many:
            size = 2 ** len(values)
            values = (
                [cell.value for cell in _subsets(declared, values, ())]
                if size <= MAX_LISTED
                else ()
            )
        elif domain(declared).whole and not values:
            low, high = span(declared)
            if low is not None and high is not None and high - low < MAX_LISTED:
                values = [domain(declared).at(point) for point in range(int(low), int(high) + 1)]
        if not values or declared.open or len(values) > MAX_LISTED:
            return None
        cells = _evenly(values, 1 - NULL_CHANCE * declared.nullable)
        return [*cells, Reply(None, NULL_CHANCE)] if declared.nullable else cells

    def chance(self, test: Term, variable: Term) -> float:
        """How likely a variable is to pass one test."""
        return sum(
            chance for value, chance in self.cells(variable, [test]) if outcome(test, value) is TRUE
        )

    def sample(self, variable: Term, random: Random) -> Value:
        """Any value, with a leaning to the ends of a range."""
        declared: Variable = variable.value
        if declared.type == "boolean" and not declared.nullable:
            return random.random() < 0.5
        if declared.many:
            return tuple(value for value in listed(declared) if random.random() < 0.5)
        if not on_a_line(declared):
            return random.choice(
                listed(declared) or [cell.value for cell in self.cells(variable, ())]
            )
        if is_numeric(declared) and random.random() < 0.15:
            return random.choice(extremes(declared))
        low, high = self.range(variable)
        inside = math.ceil(low), math.floor(high)
        if inside[0] > inside[1]:
            return domain(declared).at(low)
        return domain(declared).at(
            random.choice(inside) if random.random() < 0.3 else random.randint(*inside)
        )

    def _intervals(self, variable: Term, cuts: list[Number]) -> list[Reply]:
        declared, whole = variable.value, domain(variable.value).whole
        low, high = span(declared)
        least, most = self.range(variable)
        ends = (
            min([least, *cuts]) - 1 if low is None else low,
            max([most, *cuts]) + 1 if high is None else high,
        )
        # Reversed below, so that what lies between the thresholds is tried before they are.
        pieces = sorted(cut(cuts, ends, whole=whole), key=lambda c: c.stop - c.start > whole)
        if whole:
            least, most = math.ceil(least), math.floor(most) + 1
        width = most - least or 1
        return [
            Reply(
                domain(declared).at(piece.middle),
                max(float((min(piece.stop, most) - max(piece.start, least)) / width), RARE),
            )
            for piece in reversed(pieces)
        ]


def is_exact(variable: Term, tests: Sequence[Term]) -> bool:
    """Whether `Prior.cells` leaves out no outcome of these tests."""
    declared: Variable = variable.value
    if declared.many:
        few = 2 ** len(_constants(tests)) <= MAX_LISTED
        return few and all(test.op == "in" and test.args[1] is variable for test in tests)
    if declared.type == "text" or declared.open:
        return all(test.op in ("eq", "in") for test in tests)
    return declared.type != "any"


def extremes(declared: Variable) -> list[Value]:
    """The ends of a number's range, or numbers far enough out to outweigh most others."""
    if not is_numeric(declared) or declared.choices:
        return []
    low, high = span(declared)
    return [
        min(high or 0, 0) - FAR if low is None else low,
        max(low or 0, 0) + FAR if high is None else high,
    ]


def outcome(test: Term, value: Value) -> Term:
    """A test of one variable, at one value."""
    return apply(test.op, [constant(value) if arg.support else arg for arg in test.args])


def _constants(tests: Iterable[Term]) -> list[Value]:
    found: list[Value] = []
    for test in tests:
        left, right = test.args
        found += (
            right.value
            if test.op == "in" and left.support
            else [right.value if left.support else left.value]
        )
    return list({identity(value): value for value in found}.values())


def _cuts(declared: Variable, values: Iterable[Any]) -> list[Number]:
    return [position(value) for value in values if domain(declared).holds(value)]


def _evenly(values: Sequence[Value], total: float = 1) -> list[Reply]:
    return [Reply(value, total / len(values)) for value in values]


def _options(declared: Variable, named: Sequence[Value], by_name: bool) -> list[Reply]:
    """The cells of a choice or a text. Under tests `by_name`, one value stands for the unnamed."""
    values = list(listed(declared))
    keys = set(map(identity, named))
    unlisted: list[Value] = []
    if declared.open or not values:
        unlisted = [value for value in named if isinstance(value, str) and value not in values]
        unlisted.append(next(text for text in map(other_text, count()) if text not in keys))
    if not values:
        return _evenly(unlisted)
    cells: dict[object, Reply] = {}
    for value in values:
        key = type(value) if by_name and identity(value) not in keys else (identity(value),)
        first, chance = cells.get(key, (value, 0))
        cells[key] = Reply(first, chance + 1 / len(values))
    return [*cells.values(), *(Reply(value, RARE) for value in unlisted)]


def _subsets(declared: Variable, named: Sequence[Value], wholes: Sequence[Value]) -> list[Reply]:
    keys = set(map(identity, named))
    options = [value for value in listed(declared) if identity(value) in keys]
    options = options[: MAX_LISTED.bit_length() - 1]
    subsets = [tuple(compress(options, picks)) for picks in product((0, 1), repeat=len(options))]
    for whole in wholes:
        subsets.append(
            tuple(
                value for value in listed(declared) if isinstance(whole, tuple) and value in whole
            )
        )
    return _evenly(subsets)


def _times(declared: Variable, named: Sequence[Value]) -> list[Value]:
    """The named times, or else a plain one, and some on each side."""
    low, high = time_span(dated := declared.shape == "datetime")
    marks = [each for each in named or [any_value(declared)] if isinstance(each, time | datetime)]
    steps = (0, -60, 60) if named else (0, -39_600, 41_400, -400_000, 400_000)
    points = dict.fromkeys(seconds(mark) + step for mark in marks for step in steps)
    return [time_at(each, dated) for each in points if low <= each <= high] or [any_value(declared)]


def _anything(named: Sequence[Value]) -> list[Value]:
    """The named values, and something on each side of them."""
    values: list[Value] = [value for value in named if value is not None]
    for value in named:
        if is_number(value):
            values += (value - 1, value + 1)
        elif type(value) is date and date.min < value < date.max:
            values += (date.fromordinal(value.toordinal() + step) for step in (-1, 1))
        elif value is not None:
            values.append(not value if type(value) is bool else other_text(0))
    if values:
        return values
    return [True, False, 0, 1, other_text(0)]
