"""Cases from a CSV file or a workbook: one a row, under a header."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, takewhile
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import Problem
from askfirst.readers.facts import fact_named, nearest_fact
from askfirst.readers.literals import DecimalMark, NoFit, decimal_marks, read_number
from askfirst.readers.sheets import SUFFIXES, Cell, Row, Sheet, address, cell_text, open_sheets
from askfirst.readers.sheets.headings import (
    is_scale,
    is_total,
    scale_in,
    split_heading,
    stated_unit,
)
from askfirst.tools.batch.cases import Case, Entry, Table
from askfirst.tools.batch.columns import NUMERIC, FactColumn, plain_cell

MAX_ROWS_ABOVE_HEADER = 50
SAMPLE_ROWS = 500
"""How many rows are looked at to learn how a file writes its decimals."""

# The headers that each column goes by, the most telling first.
_TEXT = ("text", "problem", "word problem", "problem text", "question text", "question")
_KEY = ("key", "answer key", "expected", "expected answer", "correct answer", "answer")
_ID = ("id", "#", "no", "no.")


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where in a row each part of a case is."""

    header: Row
    id: int | None
    key: int | None
    text: int | None
    facts: dict[int, str]
    units: dict[int, str]
    """What the header adds to the name of a fact, as "Weight (lb)" does."""


def is_sheet(path: Path) -> bool:
    """Whether the file is a sheet, rather than JSON Lines."""
    if path.suffix.lower() in (".xls", ".xlsm", ".xlsb", ".ods", ".numbers"):
        raise InputError("save this sheet as .xlsx or .csv", str(path))
    return path.suffix.lower() in SUFFIXES


def read_sheets(
    path: Path, problem: Problem | None, only: str | None, note: Callable[[str], None]
) -> Generator[Entry, None, None]:
    """The rows of every visible sheet that has a header, or `only` of the one named."""
    with open_sheets(path) as sheets:
        chosen = [s for s in sheets if (s.name == only if only else not s.hidden)]
        if only and not chosen:
            names = ", ".join(sheet.name for sheet in sheets) or "none with a name"
            raise InputError(f"there is no sheet {only!r}; it has {names}", str(path))
        found = [(sheet, _find_columns(sheet, problem)) for sheet in chosen]
        usable = [(sheet, columns) for sheet, columns in found if columns]
        if not usable:
            if not any(row.cells for sheet in chosen for row in islice(sheet.rows(), SAMPLE_ROWS)):
                raise InputError("there is nothing in this file", str(path))
            wanted = "names a fact of the rules" if problem else 'is headed "text"'
            advice = "" if problem else "; for a sheet of cases, add --rules FILE"
            raise InputError(f"no column {wanted}{advice}", str(path))
        for sheet, columns in found:
            if columns is None:
                note(f'the sheet "{sheet.name}" has no header that is known, so it is left alone.')
            elif problem:
                _note_other_columns(columns, problem, note)
        for sheet, columns in usable:
            yield from _entries(sheet, columns, problem, note)


def _find_columns(sheet: Sheet, problem: Problem | None) -> _Columns | None:
    """The columns under the header: the first row that names the most of them."""
    best, most = None, 0
    with closing(sheet.rows()) as rows:
        for row in islice(rows, MAX_ROWS_ABOVE_HEADER):
            columns = _columns(row, problem)
            others = sum(index is not None for index in (columns.id, columns.key))
            named = len(columns.facts) + (columns.text is not None)
            if named and named + others > most:
                best, most = columns, named + others
    if best:
        _refuse_repeats(sheet, best)
    return best


def _columns(row: Row, problem: Problem | None) -> _Columns:
    titles = _titles(row)
    facts, units = {}, {}
    for index, title in titles.items():
        bare, unit = split_heading(title.strip())
        if problem and (name := fact_named(problem, title)):
            facts[index] = name
        elif problem and unit and (name := fact_named(problem, bare)):
            facts[index], units[index] = name, unit
    plain = {_plain(title): i for i, title in reversed(titles.items()) if i not in facts}
    # Beside a verdict, an answer is the result of an earlier run. Rules may well decide one too.
    keys = _KEY[:-1] if problem or "verdict" in plain else _KEY

    def first(names: Sequence[str]) -> int | None:
        return next((plain[name] for name in names if name in plain), None)

    return _Columns(row, first(_ID), first(keys), None if problem else first(_TEXT), facts, units)


def _titles(row: Row) -> dict[int, str]:
    return {at: cell_text(cell) for at, cell in enumerate(row.cells) if at not in row.copied}


def _plain(title: str) -> str:
    return " ".join(title.casefold().replace("_", " ").rstrip(": ").split())


def _refuse_repeats(sheet: Sheet, columns: _Columns) -> None:
    titles = _titles(columns.header).items()
    names = {index: columns.facts.get(index, _plain(title)) for index, title in titles}
    for index in (columns.text, columns.key, *columns.facts):
        if index is not None and list(names.values()).count(names[index]) > 1:
            repeat = f'two columns are both "{names[index]}"'
            raise InputError(repeat, sheet.file, columns.header.number)


def _note_other_columns(columns: _Columns, problem: Problem, note: Callable[[str], None]) -> None:
    others = []
    for index, cell in enumerate(columns.header.cells):
        if cell is not None and index not in (columns.id, columns.key, *columns.facts):
            near = nearest_fact(problem, cell_text(cell), likeness=0.75)
            slip = near and near not in columns.facts.values()
            others.append(f'"{cell_text(cell)}"' + (f' (did you mean "{near}"?)' if slip else ""))
    if others:
        note(f"not a fact of the rules, so not used: {', '.join(others)}.")


def _entries(
    sheet: Sheet, columns: _Columns, problem: Problem | None, note: Callable[[str], None]
) -> Iterator[Entry]:
    header = columns.header
    variables = problem.variables if problem else {}
    numeric = [
        index
        for index, name in columns.facts.items()
        if name in variables and variables[name].type in NUMERIC
    ]
    with closing(sheet.rows()) as rows:
        sample = list(islice(rows, SAMPLE_ROWS))
        for row in sample if numeric else ():
            if row.number < header.number and (scale := scale_in(" ".join(_titles(row).values()))):
                scaled = f'the numbers are "{scale}": write them out in full'
                raise InputError(scaled, sheet.file, row.number)
        mark = _decimal_mark(sample, [*numeric, columns.key], sheet.separator)
        table = Table(sheet.file, header, sheet.name, sheet.separator or ",", mark == ",")
        cases = [row for row in sample if _is_case(row, header)]
        under = _row_of_units(sheet, cases[0], numeric, columns) if cases else {}
        last_heading = cases.pop(0).number if under else header.number
        units = columns.units | under
        facts = {
            index: FactColumn(problem, name, sheet, index, cases, units.get(index), mark)
            for index, name in columns.facts.items()
            if problem
        }
        length = sheet.length()
        # Some programs end every row but the header with a separator.
        widest = max(header.written, min((row.written for row in cases), default=0))
        titles, tried = {*header.cells} - {None}, False
        for row in chain(sample, rows):
            case = None
            if row.number > last_heading and _is_case(row, header):
                if row.cells[0] in titles and len(titles.intersection(row.cells)) > 1:
                    another = "a header with other columns starts here: give it a sheet of its own"
                    raise InputError(another, sheet.file, row.number)
                if not tried and numeric and _is_labelled_total(row):
                    tried = True  # Only the first is tried, since the rows are read again for it.
                    if _adds_up(sheet, last_heading, row, numeric, mark):
                        note(f"row {row.number} is the total of those above it, so it is no case.")
                        yield Entry(table, row, None, None)
                        continue
                overflows = row.written > widest or 0 < header.written < len(row.cells)
                case = _case(row, columns, facts, overflows=overflows)
            yield Entry(table, row, case, min(row.number / length, 1) if length else None)


def _is_case(row: Row, header: Row) -> bool:
    return bool(row.cells) and row.number > header.number and row.cells != header.cells


def _is_labelled_total(row: Row) -> bool:
    label = next((cell for cell in row.cells if cell is not None), None)
    return isinstance(label, str) and is_total(label)


def _adds_up(
    sheet: Sheet, heading: int, total: Row, numeric: list[int], mark: DecimalMark | None
) -> bool:
    """Whether each number in a row is the sum of those between it and the heading, to a cent."""

    def number(row: Row, index: int) -> Fraction:
        with suppress(NoFit):
            return Fraction(read_number(cell_text(row.at(index)).strip("$€£ "), decimal=mark) or 0)
        return Fraction()

    sums = {index: Fraction() for index in numeric if number(total, index)}
    with closing(sheet.rows()) as rows:
        for row in takewhile(lambda row: row.number < total.number, rows):
            for index in sums if row.number > heading else ():
                sums[index] += number(row, index)
    return bool(sums) and all(100 * abs(sums[index] - number(total, index)) < 1 for index in sums)


def _row_of_units(sheet: Sheet, row: Row, numeric: list[int], columns: _Columns) -> dict[int, str]:
    """The unit of each column, if the row under the header has units and no values."""
    texts = {index: cell_text(row.at(index)).strip() for index in columns.facts}
    if any(
        re.search(r"\d", text) and not is_scale(text) and not stated_unit(text)
        for text in texts.values()
    ):
        return {}
    for index in numeric:
        if is_scale(texts[index]):
            scaled = f'the numbers under {address(index, row.number)} are in "{texts[index]}"'
            raise InputError(f"{scaled}: write them out in full", sheet.file, row.number)
    return {index: unit for index in numeric if (unit := stated_unit(texts[index]))}


def _decimal_mark(
    rows: list[Row], indexes: list[int | None], separator: str | None
) -> DecimalMark | None:
    """The file's decimal mark, or None if it shows both, or hints at a comma but shows neither."""
    cells = (row.at(index) for row in rows for index in indexes)
    marks = decimal_marks(cell for cell in cells if isinstance(cell, str))
    if len(marks) == 1:
        return marks.pop()
    return None if marks or separator == ";" else "."


def _case(row: Row, columns: _Columns, facts: dict[int, FactColumn], *, overflows: bool) -> Case:
    name = row.at(columns.id)
    if not isinstance(name, int | None):
        name = cell_text(name).strip()
    keyed = columns.key is not None
    try:
        if overflows:
            raise InputError(
                "the row has more cells than the header; is a value missing its quotes?"
            )
        key = _read(row, columns.key, plain_cell)
        if isinstance(key, str) and not any(map(str.isalnum, key)):
            key = None
        if columns.text is None:
            given = {
                column.name: _read(row, index, column)
                for index, column in facts.items()
                if row.at(index) is not None
            }
            return Case(row.number, name, facts=given, key=key, keyed=keyed)
        if (text := _read(row, columns.text, plain_cell)) is None:
            raise InputError(f"{address(columns.text, row.number)} has no word problem in it")
        return Case(row.number, name, cell_text(text), key=key, keyed=keyed)
    except InputError as fault:
        return Case(row.number, name, keyed=keyed, fault=str(fault))


def _read(row: Row, index: int | None, read: Callable[[Cell], Cell]) -> Cell:
    if index is None or (cell := row.at(index)) is None:
        return None
    if row.looks and row.look(index).struck:
        raise InputError(f"{address(index, row.number)} is struck out, so the row is left alone")
    try:
        return read(cell)
    except NoFit as fault:
        raise InputError(f"{address(index, row.number)} holds {fault}") from None
