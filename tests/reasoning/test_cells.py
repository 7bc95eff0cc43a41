"""Cells and the row index, against plain Python that tries every point and every row."""

import operator
from datetime import date, timedelta
from fractions import Fraction
from random import Random

import pytest

from askfirst.problem import Const, Op, Ref, Row, Table
from askfirst.reasoning.cells import Ruler, cut
from askfirst.reasoning.rows import RowIndex

HALVES = [n // 2 if n % 2 == 0 else Fraction(n, 2) for n in range(-8, 9)]
QUARTERS = [n // 4 if n % 4 == 0 else Fraction(n, 4) for n in range(-24, 25)]
COLUMNS = {
    "price": (HALVES, QUARTERS),
    "day": (
        [date.min, date.max, *(date(2020, 1, 1) + timedelta(n) for n in (0, 1, 5))],
        [date.min, date.max, *(date(2020, 1, 1) + timedelta(n) for n in range(-1, 7))],
    ),
    "word": (["b", "d", "f"], list("abcdefg")),
}


def sides(point, thresholds):
    return tuple((point > mark) - (point < mark) for mark in thresholds)


@pytest.mark.parametrize("seed", range(40))
def test_cells_stand_for_every_point_of_a_span_and_for_no_other(seed):
    random = Random(seed)
    thresholds, whole = random.sample(HALVES, random.randint(0, 5)), random.random() < 0.5
    low, high = random.choice((None, -3, 0)), random.choice((None, 0, 2))
    points = [
        point
        for point in QUARTERS
        if (low is None or point >= low)
        and (high is None or point <= high)
        and (type(point) is int or not whole)
    ]
    cells = cut(thresholds, (low, high), whole=whole)
    assert {cell.point for cell in cells} <= set(points)
    assert {sides(c.point, thresholds) for c in cells} == {sides(p, thresholds) for p in points}
    assert all(sides(c.point, thresholds) == sides(c.middle, thresholds) for c in cells)
    cells, ruler = cut(thresholds), Ruler(thresholds)
    for point in QUARTERS:
        assert sides(cells[ruler.locate(point)].point, thresholds) == sides(point, thresholds)


def condition(random, name, depth=1):
    """An expression, and the same test in plain Python."""
    constants = COLUMNS[name][0]
    kind = random.choice(["lt", "le", "gt", "ge", "eq", "in", *["and", "or", "not"] * depth])
    if kind == "in":
        listed = tuple(random.sample(constants, 2))
        return Op("in", (Ref(name), Const(listed))), lambda case: case[name] in listed
    if kind not in ("and", "or", "not"):
        limit, compare = random.choice(constants), getattr(operator, kind)
        return Op(kind, (Ref(name), Const(limit))), lambda case: compare(case[name], limit)
    (one, first), (other, second) = (condition(random, name, 0) for _ in range(2))
    if kind == "not":
        return Op("not", (one,)), lambda case: not first(case)
    join = all if kind == "and" else any
    return Op(kind, (one, other)), lambda case: join((first(case), second(case)))


@pytest.mark.parametrize("seed", range(15))
def test_the_index_gives_exactly_the_rows_that_fire(seed):
    random = Random(seed)
    tests = [
        [condition(random, name) for name in random.choices(list(COLUMNS), k=random.randint(1, 3))]
        for _ in range(60)
    ]
    rows = [Row(Op("and", tuple(expr for expr, _ in row)), Const(1), "") for row in tests]
    index = RowIndex(Table(tuple(rows), "collect", Const(None)), lambda _: True)
    assert not index.uncovered
    for _ in range(100):
        case = {name: random.choice(values) for name, (_, values) in COLUMNS.items()}
        firing = [n for n, row in enumerate(tests) if all(passes(case) for _, passes in row)]
        left = index.everything
        for column in index.columns:
            left &= column.accepting(case[column.subject.name])
        assert left == sum(1 << n for n in firing)
        assert {rows[n] for n in firing} <= set(index.candidates(case))
