"""Cases from a CSV file or a workbook: one a row, under a header."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import Problem, Variable
from askfirst.readers.facts import fact_named, nearest_fact
from askfirst.readers.literals import EITHER_MARK, decimal_marks
from askfirst.readers.sheets import (
    SUFFIXES,
    Broken,
    Cell,
    Percentage,
    Row,
    Sheet,
    address,
    cell_text,
    open_sheets,
)
from askfirst.tools.batch.cases import Case, Entry, Table

MAX_ROWS_ABOVE_HEADER = 50
SAMPLE_ROWS = 500
"""How many rows are looked at to learn how a file writes its decimals."""

# The headers that each column goes by, the most telling first.
_TEXT = ("text", "problem", "word problem", "problem text", "question text", "question")
_KEY = ("key", "answer key", "expected", "expected answer", "correct answer", "answer")
_ID = ("id", "#", "no", "no.")
_NUMERIC = ("integer", "number", "list")


class _BadCell(Exception):
    """A cell that keeps its row from being solved."""


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where in a row each part of a case is."""

    header: Row
    id: int | None
    key: int | None
    text: int | None
    facts: dict[int, str]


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
            yield from _entries(sheet, columns, problem)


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
    titles = {i: cell_text(cell) for i, cell in enumerate(row.cells) if i not in row.copied}
    facts = {}
    if problem:
        facts = {i: name for i, title in titles.items() if (name := fact_named(problem, title))}
    plain = {_plain(title): i for i, title in reversed(titles.items()) if i not in facts}
    # Beside a verdict, an answer is the result of an earlier run. Rules may well decide one too.
    keys = _KEY[:-1] if problem or "verdict" in plain else _KEY

    def first(names: Sequence[str]) -> int | None:
        return next((plain[name] for name in names if name in plain), None)

    return _Columns(row, first(_ID), first(keys), None if problem else first(_TEXT), facts)


def _plain(title: str) -> str:
    return " ".join(title.casefold().replace("_", " ").rstrip(": ").split())


def _refuse_repeats(sheet: Sheet, columns: _Columns) -> None:
    titles = [_plain(cell_text(cell)) for cell in columns.header.cells]
    names = [columns.facts.get(index, title) for index, title in enumerate(titles)]
    for index in (columns.text, columns.key, *columns.facts):
        if index is not None and names.count(names[index]) > 1 and not columns.header.copied:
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


def _entries(sheet: Sheet, columns: _Columns, problem: Problem | None) -> Iterator[Entry]:
    variables = {
        index: problem.variables.get(name) for index, name in columns.facts.items() if problem
    }
    numeric = [index for index, each in variables.items() if each and each.type in _NUMERIC]
    with closing(sheet.rows()) as rows:
        sample = list(islice(rows, SAMPLE_ROWS))
        mark = _decimal_mark(sample, [*numeric, columns.key], sheet.separator)
        table = Table(sheet.file, columns.header, sheet.name, sheet.separator or ",", mark == ",")
        length, header = sheet.length(), columns.header
        # Some programs end every row but the header with a separator.
        widest = max(
            header.written, min((r.written for r in sample if _is_case(r, header)), default=0)
        )
        for row in chain(sample, rows):
            case = None
            if _is_case(row, header):
                overflows = row.written > widest or 0 < header.written < len(row.cells)
                case = _case(row, columns, variables, mark, overflows=overflows)
            yield Entry(table, row, case, min(row.number / length, 1) if length else None)


def _is_case(row: Row, header: Row) -> bool:
    return bool(row.cells) and row.number > header.number and row.cells != header.cells


def _decimal_mark(rows: list[Row], indexes: list[int | None], separator: str | None) -> str | None:
    """The file's decimal mark, or None if it shows both, or hints at a comma but shows neither."""
    cells = (_at(row, index) for row in rows for index in indexes)
    marks = decimal_marks(cell for cell in cells if isinstance(cell, str))
    if len(marks) == 1:
        return str(marks.pop())
    return None if marks or separator == ";" else "."


def _case(
    row: Row,
    columns: _Columns,
    variables: dict[int, Variable | None],
    mark: str | None,
    *,
    overflows: bool,
) -> Case:
    name = _at(row, columns.id)
    if not isinstance(name, int | None):
        name = cell_text(name).strip()
    keyed = columns.key is not None
    try:
        if overflows:
            raise _BadCell("the row has more cells than the header; is a value missing its quotes?")
        key = _key(row, columns.key)
        if columns.text is None:
            facts = {
                columns.facts[index]: _fact(row, index, variable, mark)
                for index, variable in variables.items()
                if _at(row, index) is not None
            }
            return Case(row.number, name, facts=facts, key=key, keyed=keyed)
        if (text := _value(row, columns.text)) is None:
            raise _BadCell(f"{address(columns.text, row.number)} has no word problem in it")
        return Case(row.number, name, cell_text(text), key=key, keyed=keyed)
    except _BadCell as fault:
        return Case(row.number, name, keyed=keyed, fault=str(fault))


def _at(row: Row, index: int | None) -> Cell:
    return row.cells[index] if index is not None and index < len(row.cells) else None


def _value(row: Row, index: int | None) -> Cell:
    cell = _at(row, index)
    if isinstance(cell, Broken):
        raise _BadCell(f"{address(index or 0, row.number)} holds {cell.reason}")
    return cell_text(cell).strip() if isinstance(cell, str | Percentage) else cell


def _key(row: Row, index: int | None) -> Cell:
    key = _value(row, index)
    return None if isinstance(key, str) and not any(map(str.isalnum, key)) else key


def _fact(row: Row, index: int, variable: Variable | None, mark: str | None) -> Cell:
    value = _value(row, index)
    if variable is None or variable.type in ("any", "date"):
        return value
    if variable.type not in _NUMERIC:
        return cell_text(value)
    if isinstance(value, str) and mark != "." and (found := EITHER_MARK.search(value)):
        if mark is None:
            raise _BadCell(
                f'{address(index, row.number)} holds "{value}", where the mark could be for '
                "thousands or decimals; leave it out, or give a fourth decimal place"
            )
        plain = found[0].replace(".", "") if "." in found[0] else f"{found[0]}0".replace(",", ".")
        return value.replace(found[0], plain)
    return value
