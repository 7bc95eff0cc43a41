"""One fact's column in a sheet of cases: its cells as the sheet shows them.

A cell alone may say less than the sheet does. Its unit may be in its format, its header or a row
of units, and the other cells show how numbers and dates are written.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cached_property, lru_cache

from askfirst.errors import InputError
from askfirst.problem import Bound, Problem
from askfirst.problem.bound_display import show_bound
from askfirst.readers.facts import REMEMBERED_TEXTS, UNKNOWN, FactReader, fact_reader
from askfirst.readers.literals import (
    EITHER_MARK,
    DecimalMark,
    NoFit,
    day_first,
    factor,
    in_declared_unit,
    is_date,
    units_named,
)
from askfirst.readers.sheets import Broken, Cell, Formatted, Percentage, Row, Sheet, cell_text
from askfirst.readers.sheets.formats import has_lost_digits

NUMERIC = ("integer", "number", "list")

_NUMERIC_DATE = re.compile(r"\d\d?([/.-])\d\d?\1\d{4}\b")
_AMOUNT = re.compile(r"(?P<sign>[^\w\s]*)[ \d.,'-]*\d(?P<after> ?[$€£¥₹]?)")
_LIMITED = re.compile(
    r"(?P<before>(?:[-–<>=≤≥$€£¥₹ ]|[\d.,]++|(?:under|over|below|above|less|more|than"
    r"|not?|at|least|most|up|to|between|from|and|but)\b)*?)"
    r"(?P<last>(?<![\d.,$€£¥₹])[$€£¥₹]?\d[\d.,]*)(?P<after>\+| or (?:less|more)|)",
    re.IGNORECASE,
)
"""A limit or a range, whose last figure takes the column's unit for both ends."""
_FIGURES = re.compile(r"[\d\s.,-]+")


def plain_cell(cell: Cell) -> Cell:
    """A cell as its text if its format says something. NoFit if it has no value."""
    if isinstance(cell, Broken):
        raise NoFit(cell.reason)
    return cell_text(cell).strip() if isinstance(cell, str | Percentage | Formatted) else cell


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
        cells = {row.at(index) for row in sample}
        # Rules that name no currency can be given sums in any one.
        signs = {_FIGURES.sub("", cell.text) for cell in cells if isinstance(cell, Formatted)}
        self._any_money = not self._declared and len(signs) <= 1
        self._unit = None if unit and self._any_money and _is_currency(unit) else unit
        self._ticks = {cell_text(cell).strip().lower() for cell in cells} <= {"x", "", "no", "n"}
        self._as_written = self._type in NUMERIC and not self._unit and mark == "."
        self._remembered = lru_cache(REMEMBERED_TEXTS)(self._given)

    def __call__(self, cell: Cell) -> Cell:
        if type(cell) is not str:
            return self._given(cell)
        return cell.strip() if self._as_written else self._remembered(cell)

    def _given(self, cell: Cell) -> Cell:
        if self._type in NUMERIC:
            return self._number(cell)
        value = plain_cell(cell)
        if self._type == "date":
            return self._date(value)
        if isinstance(value, str) and has_lost_digits(value):
            raise NoFit(f'"{value}", a long number that a spreadsheet has rounded')
        if self._type == "boolean" and self._ticks and value in ("x", "X"):
            return True
        if self._type == "any":
            return cell.value if isinstance(cell, Percentage) else self._untyped(cell, value)
        return cell_text(value)

    def _untyped(self, cell: Cell, value: Cell) -> Cell:
        money = isinstance(cell, Formatted) and _is_currency(_FIGURES.sub("", cell.text))
        return cell.value if isinstance(cell, Formatted) and money else value

    def _number(self, cell: Cell) -> Cell:
        if isinstance(cell, time | timedelta):
            return self._duration(cell)
        if isinstance(cell, Formatted) and not isinstance(cell.value, date):
            sign = _FIGURES.sub("", cell.text)
            if not sign or (self._any_money and _is_currency(sign)):
                cell = cell.value
        value = plain_cell(cell)
        if self._unit and not isinstance(value, bool | date):
            value = self._with_unit(cell_text(value))
        if not isinstance(cell, str) or self._mark == "." or not EITHER_MARK.search(cell):
            return value
        if self._mark is None:
            raise NoFit(
                f'"{cell.strip()}", where the mark could be for thousands or decimals; '
                "leave it out, or give a fourth decimal place"
            )
        return _read(self._with_decimal_comma, value)

    def _with_unit(self, text: str) -> str:
        """A bare number with its column's unit, or a sum of money with its column's period."""
        amount = None if text[:1] in "<>≤≥" else _AMOUNT.fullmatch(text)
        if not amount and len(text) < 100 and (limited := _LIMITED.fullmatch(text)):
            last = self._with_unit(limited["last"]) if limited["last"] != text else text
            return f"{limited['before']}{last} {limited['after'].strip()}".strip()
        if not amount and self._is_bound(text):
            raise NoFit(
                f'"{text}", but its column is in {self._unit}; give its ends as bare figures'
            )
        if not amount or not self._unit:
            return text
        if not (amount["sign"].strip("+-.") or amount["after"]):
            return f"{text} {self._unit}"
        period = re.sub(r"^(?:[$€£¥₹]|[A-Z]{3}\b) ?", "", self._unit)
        own, stated = (
            amount["after"].strip() or amount["sign"].strip("+-."),
            self._unit.removesuffix(period),
        )
        if stated and factor(own, stated.strip()) != 1:
            raise NoFit(f'"{text}", but its column is in {self._unit}')
        return f"{text} {period}".strip()

    def _is_bound(self, text: str) -> bool:
        """Whether the text would be read as a bound in some unit other than its column's."""
        if factor(self._unit or "", self._declared or "") == 1:
            return False
        with suppress(InputError):
            return isinstance(fact_reader(self._problem, self.name)(text), Bound)
        return False

    def _duration(self, cell: time | timedelta) -> Cell:
        span = datetime.combine(date.min, cell) - datetime.min if isinstance(cell, time) else cell
        seconds = Fraction(span // timedelta(milliseconds=1), 1000)
        per = self._unit[self._unit.index("/") :] if self._unit and "/" in self._unit else ""
        length = in_declared_unit(seconds, f"seconds{per}", self._declared or "1")
        if length is None:
            raise NoFit(f"the time {cell}, but {self.name} has no unit of time, such as hours")
        return length

    def _date(self, value: Cell) -> Cell:
        if serial := self._sheet.day(value):
            return serial
        if isinstance(value, str) and _NUMERIC_DATE.match(value):
            return _read(self._in_its_order, value)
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

    @cached_property
    def _with_decimal_comma(self) -> FactReader:
        return fact_reader(self._problem, self.name, decimal=",")


def _read(reader: FactReader, cell: Cell) -> Cell:
    value = reader(cell)
    if isinstance(value, Bound):
        return show_bound(value, None)
    return value if value is not UNKNOWN and isinstance(value, int | Fraction | date) else cell


def _is_currency(unit: str) -> bool:
    return any(named.measure == "money" and named.size == 1 for named in units_named(unit))
