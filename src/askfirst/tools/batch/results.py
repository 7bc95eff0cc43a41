"""How a case came out, boiled down to what a sheet shows."""

from __future__ import annotations

import json
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from askfirst.problem import Value
from askfirst.problem.display import show_quantity, to_json
from askfirst.problem.values import is_number
from askfirst.readers.sheets import Cell

SHEET_DIGITS = 15
"""A spreadsheet rounds a number with more digits than this, so such an answer is kept as text."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a case came out. `cells` go under the Solver's headings."""

    verdict: str
    message: str
    cells: tuple[Cell, ...]
    json: str | None
    answered: bool = False
    fault: str | None = None


def value_cell(value: Value) -> Cell:
    """A goal's value as a cell."""
    if is_number(value):
        in_sheet = Context(SHEET_DIGITS).divide(value.numerator, value.denominator)
        fits = Fraction(in_sheet) == value and abs(in_sheet.adjusted()) < SHEET_DIGITS
        return value if fits else show_quantity(value, None)
    data = to_json(value)
    if isinstance(data, bool):
        return "yes" if data else "no"
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
