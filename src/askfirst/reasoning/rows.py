"""A table indexed by column: for each value of a column, the rows that accept it, as bits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import accumulate, count
from typing import Any

from askfirst.forgetting import personal
from askfirst.problem import Const, Expr, Op, Ref, Row, Table, Undefined, Value
from askfirst.problem.domains import CALENDAR, DOMAINS, Domain, other_text
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.shapes import position
from askfirst.problem.values import identity
from askfirst.reasoning.cells import Ruler, cut

LONG_TABLE = 48
"""Replay reads a table with no more rows than this row by row."""
MAX_TEST_PARTS = 200
MAX_REMEMBERED = 4096
"""How many values each column remembers: no number or date, and no text that it does not name."""


@dataclass(frozen=True, slots=True, eq=False)
class _Test:
    """A condition that only compares one subject with constants, so is never undefined."""

    expr: Expr
    subjects: tuple[Expr, ...]
    """Each mention of the subject."""
    constants: tuple[Value, ...]
    orders: bool
    """Whether it asks more than which constant the subject equals."""

    def passes(self, value: Value) -> bool:
        evaluation = Evaluation({}, {})
        evaluation.known.update(dict.fromkeys(self.subjects, value))
        return evaluation(self.expr) is True


class Column:
    """The tests of one subject. A row that has none accepts every value."""

    def __init__(self, subject: Expr, everything: int) -> None:
        self.subject = subject
        self.tests: dict[_Test, int] = defaultdict(int)
        """The rows that each test is in. No row has two."""
        self.by_row: dict[int, _Test] = {}
        self._everything = everything
        self._remembered: dict[Hashable, int] = {}
        personal(self)

    def cache_clear(self) -> None:
        """Forget the values that it was given."""
        self._remembered.clear()

    def accepting(self, value: Any) -> int:
        """The rows that accept a value."""
        kind = type(value)
        if kind is int or kind is Fraction:
            ruler, rows = self._numbers
            return rows[ruler.locate(value)]
        if kind is date:
            ruler, rows = self._dates
            return rows[ruler.locate(value.toordinal())]
        found = self._remembered.get(key := value if kind is str else identity(value))
        if found is None:
            found = self._of_text(value) if kind is str else self._tried(value)
            is_private = kind is str and value not in self._texts[1]
            if not is_private and len(self._remembered) < MAX_REMEMBERED:
                self._remembered[key] = found
        return found

    @cached_property
    def tested(self) -> int:
        """The rows that have a test."""
        return sum(self.tests.values())

    def constants(self, row: int | None = None) -> Sequence[Value]:
        """What one row compares the subject with, or what they all do."""
        if row is None:
            return [value for test in self.tests for value in test.constants]
        return self.by_row[row].constants if row in self.by_row else ()

    def _tried(self, value: Value) -> int:
        failing = sum(rows for test, rows in self.tests.items() if not test.passes(value))
        return self._everything ^ failing

    def _of_text(self, text: str) -> int:
        """Only the tests that name a text, or put texts in order, can tell it from any other."""
        accepted, naming, ordering = self._texts
        for test in (*naming.get(text, ()), *ordering):
            rows = self.tests[test]
            accepted = accepted | rows if test.passes(text) else accepted & ~rows
        return accepted

    @cached_property
    def _texts(self) -> tuple[int, Mapping[str, list[_Test]], list[_Test]]:
        naming: dict[str, list[_Test]] = defaultdict(list)
        for test in self.tests:
            for text in (each for each in test.constants if isinstance(each, str)):
                naming[text].append(test)
        unnamed = next(text for text in map(other_text, count()) if text not in naming)
        return self._tried(unnamed), naming, [test for test in self.tests if test.orders]

    @cached_property
    def _numbers(self) -> tuple[Ruler, list[int]]:
        return self._by_cell(DOMAINS["number"])

    @cached_property
    def _dates(self) -> tuple[Ruler, list[int]]:
        return self._by_cell(DOMAINS["date"])

    def _by_cell(self, line: Domain) -> tuple[Ruler, list[int]]:
        """The rows that accept each cell. A test is tried only around its own constants."""
        marks = {test: _positions(test.constants, line) for test in self.tests}
        ruler = Ruler(mark for each in marks.values() for mark in each)
        changes = [self._everything] + [0] * (len(ruler) - 1)
        for test, rows in self.tests.items():
            own = sorted(set(marks[test]))
            starts = [0, *(ruler.locate(mark) + step for mark in own for step in (0, 1))]
            passed = True
            for start, cell in zip(starts, cut(own), strict=False):
                point = min(max(cell.point, CALENDAR[0]), CALENDAR[1]) if line.whole else cell.point
                if test.passes(line.at(point)) != passed:
                    changes[start] ^= rows
                    passed = not passed
        return ruler, list(accumulate(changes, _toggled))


def _toggled(rows: int, changed: int) -> int:
    """The same object where nothing changes, which halves the memory of a long table."""
    return rows ^ changed if changed else rows


def _positions(values: Sequence[Any], line: Domain) -> list[Any]:
    return [position(value) for value in values if line.holds(value)]


class RowIndex:
    """Covers the rows whose conditions are just tests of subjects that `is_subject` allows.

    A covered row fires exactly when every column accepts it. Every column accepts the other rows.
    """

    def __init__(self, table: Table, is_subject: Callable[[Expr], bool]) -> None:
        self._rows = table.rows
        self.everything = (1 << len(table.rows)) - 1
        self.uncovered = 0
        columns: dict[Hashable, Column] = {}
        read = cache(_test)
        for number, row in enumerate(table.rows):
            parts = _conjuncts(row.when)
            tests = [test for test in map(read, parts) if test and is_subject(test.subjects[0])]
            if len(tests) < len(parts):
                self.uncovered |= 1 << number
                continue
            by_subject: dict[Hashable, _Test] = {}
            for test in tests:
                key = _key(test.subjects[0])
                by_subject[key] = _both(by_subject[key], test) if key in by_subject else test
            for key, test in by_subject.items():
                if key not in columns:
                    columns[key] = Column(test.subjects[0], self.everything)
                columns[key].tests[test] |= 1 << number
                columns[key].by_row[number] = test
        self.columns = list(columns.values())
        self.refs = [each.subject for each in self.columns if isinstance(each.subject, Ref)]

    def candidates(self, facts: Mapping[str, Value]) -> Iterator[Row]:
        """In order, some rows that include every one that might fire."""
        left = self.everything
        for column in sorted(self.columns, key=lambda column: len(column.tests)):
            subject = column.subject
            if isinstance(subject, Ref) and subject.name in facts and left & left - 1:
                left &= column.accepting(facts[subject.name])
        while left:
            lowest = left & -left
            yield self._rows[lowest.bit_length() - 1]
            left ^= lowest


@lru_cache(maxsize=32)
def row_index(table: Table, defined: frozenset[str]) -> RowIndex:
    """The index of a table by its variables, built on first use. `defined` names are not those."""
    return RowIndex(table, lambda expr: isinstance(expr, Ref) and expr.name not in defined)


def _conjuncts(when: Expr) -> Sequence[Expr]:
    parts = when.args if isinstance(when, Op) and when.name == "and" else [when]
    return [part for part in parts if not (isinstance(part, Const) and part.value is True)]


def _key(subject: Expr) -> Hashable:
    return subject.name if isinstance(subject, Ref) else subject


def _both(one: _Test, other: _Test) -> _Test:
    return _Test(
        Op("and", (one.expr, other.expr)),
        one.subjects + other.subjects,
        one.constants + other.constants,
        one.orders or other.orders,
    )


def _test(expr: Expr) -> _Test | None:
    subjects: list[Expr] = []
    constants: list[Value] = []
    orders = False
    parts = [expr]
    for part in parts:
        if len(parts) > MAX_TEST_PARTS:
            return None
        match part:
            case Op("and" | "or" | "not", args):
                parts += args
            case Op(name, (subject, Const(value))) if name in COMPARISONS or name == "in":
                if isinstance(subject, Const) or isinstance(value, Undefined):
                    return None
                subjects.append(subject)
                constants += value if isinstance(value, tuple) else (value,)
                orders |= name not in ("eq", "in")
            case Ref():
                subjects.append(part)
            case _:
                return None
    if len(set(map(_key, subjects))) != 1:
        return None
    return _Test(expr, tuple(subjects), tuple(constants), orders)
