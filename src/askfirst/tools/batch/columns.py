"""One fact's column in a sheet of cases: its cells as the sheet shows them.

A cell alone may say less than the sheet does. Its unit may be in its format, its header or a row
of units, and the other cells show how numbers and dates are written.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from askfirst.problem import Bound, Problem
from askfirst.problem.bound_display import show_bound
from askfirst.readers.facts import REMEMBERED_TEXTS, FactReader, fact_reader
from askfirst.readers.literals import (
    EITHER_MARK,
    DecimalMark,
    NoFit,
    Unit,
    day_first,
    factor,
    in_declared_unit,
    is_date,
    parse_unit,
    units_named,
)
from askfirst.readers.sheets import Broken, Cell, Formatted, Row, Sheet, cell_text
from askfirst.readers.sheets.cells import since_midnight, without_midnight
from askfirst.readers.sheets.formats import has_lost_digits

NUMERIC = ("integer", "number", "list")

_NUMERIC_DATE = re.compile(r"\d\d?([/.-])\d\d?\1\d{4}\b")


def plain_cell(cell: Cell) -> Cell:
    """A cell as its text if its format says something. NoFit if it has no value."""
    if isinstance(cell, Broken):
        raise NoFit(cell.reason)
    return cell_text(cell).strip() if isinstance(cell, str | Formatted) else without_midnight(cell)


class FactColumn:
    """Turns cells into what would be given for the fact by name. NoFit says what a cell holds."""

    def __init__(
        self,
        problem: Problem,
        name: str,
        sheet: Sheet,
        index: int,
        sample: Sequence[Row],
        unit: str | None,
        mark: DecimalMark | None,
    ) -> None:
        self.name = name
        self._problem = problem
        self._sheet = sheet
        self._index = index
        self._mark = mark
        variable = problem.variables.get(name)
        self._type = variable.type if variable else "any"
        self._declared = variable.unit if variable else None
        self._timed = bool(variable and variable.shape == "datetime")
        cells = {row.at(index) for row in sample}
        # Rules that name no currency can be given sums in any one.
        signs = {cell.sign for cell in cells if isinstance(cell, Formatted)} - {"%"}
        self._any_money = not self._declared and len(signs) <= 1
        ignored = not unit or (self._any_money and _is_currency(unit))
        self._unit = None if ignored else _completed(unit or "", self._declared or "")
        self._rate = factor(self._unit, self._declared or "") if self._unit else 1
        """What turns its figures into the fact's unit, unless a reply's reader has to."""
        if self._rate != 1 and (problem.conversions or not self._declared):
            self._rate = None
        self._ticks = {cell_text(cell).strip().lower() for cell in cells} <= {"x", "", "no", "n"}
        self._as_written = self._type in NUMERIC and not self._unit and mark == "."
        self._figures = cache(self._reader_of_figures)
        self._remembered = lru_cache(REMEMBERED_TEXTS)(self._given)

    def __call__(self, cell: Cell) -> Cell:
        if type(cell) is not str:
            return self._given(cell)
        return cell.strip() if self._as_written and "E" not in cell else self._remembered(cell)

    def _given(self, cell: Cell) -> Cell:
        value = plain_cell(cell)
        if isinstance(value, str) and has_lost_digits(value):
            raise NoFit(f'"{value}", a long number that a spreadsheet has rounded')
        if self._type in NUMERIC:
            return self._number(cell)
        if self._type == "date":
            return self._date(value)
        if self._type == "boolean" and self._ticks and value in ("x", "X"):
            return True
        if self._type != "any":
            return cell_text(value)
        if isinstance(cell, Formatted) and (cell.sign == "%" or _is_currency(cell.sign)):
            return cell.value
        return cell if self._timed and isinstance(cell, datetime) else value

    def _number(self, cell: Cell) -> Cell:
        if isinstance(cell, time | timedelta):
            return self._duration(cell)
        if isinstance(cell, Formatted) and not isinstance(cell.value, date):
            bare = not cell.sign or (self._any_money and _is_currency(cell.sign))
            cell = cell.value if bare else cell
        value = plain_cell(cell)
        marked = isinstance(cell, str) and self._mark != "." and EITHER_MARK.search(cell)
        if marked and self._mark is None:
            raise NoFit(
                f'"{value}", where the mark could be for thousands or decimals; '
                "leave it out, or give a fourth decimal place"
            )
        if not (marked or self._unit):
            return value
        amount = self._figures("," if marked else None)(value)
        if isinstance(amount, Bound):
            return show_bound(amount, self._unit)
        if not isinstance(amount, int | Fraction):
            return value
        return amount * self._rate if self._rate else f"{cell_text(amount)} {self._unit}"

    def _reader_of_figures(self, decimal: DecimalMark | None) -> FactReader:
        """Reads a cell as if the fact were in its column's unit, in whatever way it is put."""
        variable = self._problem.variables[self.name]
        if self._rate != 1:
            variable = replace(variable, type="number", unit=self._unit, min=None, max=None)
        problem = replace(self._problem, variables={**self._problem.variables, self.name: variable})
        return fact_reader(problem, self.name, decimal=decimal)

    def _duration(self, cell: time | timedelta) -> Cell:
        seconds = Fraction(since_midnight(cell) // timedelta(milliseconds=1), 1000)
        per = [term for term in parse_unit(self._unit or "").terms if term[1] < 0]
        length = in_declared_unit(seconds, str(Unit((("seconds", 1), *per))), self._declared or "1")
        if length is None:
            raise NoFit(f"the time {cell}, but {self.name} has no unit of time, such as hours")
        return length

    def _date(self, value: Cell) -> Cell:
        if serial := self._sheet.day(value):
            return serial
        if isinstance(value, str) and _NUMERIC_DATE.match(value):
            day = self._in_its_order(value)
            if isinstance(day, Bound):
                return show_bound(day, None)
            return day if isinstance(day, date) else value
        if type(value) is date and value.month != value.day <= 12 and self._order[1]:
            raise NoFit(
                f"{value}, whose day and month the spreadsheet may have swapped, "
                "since the dates in this column that could not be swapped are left as text"
            )
        return value

    @cached_property
    def _order(self) -> tuple[bool | None, bool]:
        """Whether the column's dates are day first, and whether its real dates are suspect."""
        orders, real_days = set(), set()
        with closing(self._sheet.rows()) as rows:
            for row in rows:
                cell = row.at(self._index)
                if isinstance(cell, str) and is_date(cell.strip()):
                    orders.add(day_first([cell]))
                elif isinstance(cell, date):
                    real_days.add(cell.day)
        suspect = bool(orders) and None not in orders and max(real_days, default=0) <= 12
        orders.discard(None)
        return orders.pop() if len(orders) == 1 else None, suspect

    @cached_property
    def _in_its_order(self) -> FactReader:
        return fact_reader(self._problem, self.name, day_first=self._order[0])


def _completed(unit: str, declared: str) -> str:
    """A column's unit with what it leaves out of its fact's: "£" or "per year", of GBP/month."""
    own = parse_unit(unit).terms
    sides = {power > 0 for _, power in own}
    lacking = tuple(term for term in parse_unit(declared).terms if (term[1] > 0) not in sides)
    rest = str(Unit(lacking))
    return f"{rest} {unit}" if True not in sides and rest != "1" else unit + rest.removeprefix("1")


def _is_currency(unit: str) -> bool:
    return any(named.measure == "money" and named.size == 1 for named in units_named(unit))
