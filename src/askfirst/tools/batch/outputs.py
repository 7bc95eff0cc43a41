"""The output file: Turns as JSON Lines, or the sheet again with the results beside each row."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TextIO

from askfirst.errors import InputError
from askfirst.readers.sheets import SUFFIXES, Cell, cell_text
from askfirst.readers.sheets.delimited import encoding_of
from askfirst.tools.batch.cases import Entry, Table
from askfirst.tools.batch.layout import Output, added_cells, widened
from askfirst.tools.batch.overwriting import replacing
from askfirst.tools.batch.results import Result

_FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[+-](?![\d\s.,/%$£€]*$))")


def holds_turns(path: Path) -> bool:
    """Whether a file of this name gets whole Turns, rather than columns."""
    return path.suffix.lower() not in SUFFIXES


@contextmanager
def open_output(
    path: Path, source: Path, headings: Sequence[str], *, force: bool
) -> Iterator[Output]:
    """The output for a file of this name, which takes its place only if the block succeeds."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".xlsm", ".ods"):
        raise InputError("--out must end in .xlsx, .csv, .tsv or .jsonl", str(path))
    with replacing(path, force=force) as draft:
        if suffix == ".xlsx":
            from askfirst.tools.batch.workbooks import open_workbook

            with open_workbook(draft, source, headings) as workbook:
                yield workbook
            return
        encoding = "utf-8-sig" if not holds_turns(path) and _needs_bom(source) else "utf-8"
        with draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
            if holds_turns(path):
                yield lambda _, result: result and file.write(f"{result.json}\n")
            else:
                yield _Delimited(file, headings, tabs=suffix == ".tsv").write


def _needs_bom(source: Path) -> bool:
    """Excel reads a CSV file as UTF-8 only if it starts with this mark.

    So the output has it if the input had, or was in another of Excel's encodings.
    """
    delimited = source.suffix.lower() in (".csv", ".tsv") and source.is_file()
    return delimited and encoding_of(source).lower() != "utf-8"


class _Delimited:
    def __init__(self, file: TextIO, headings: Sequence[str], *, tabs: bool) -> None:
        self._file = file
        self._headings = headings
        self._tabs = tabs
        self._table: Table | None = None

    def write(self, entry: Entry, result: Result | None) -> None:
        table = entry.table
        if self._table is None:
            self._table = table
            self._writer = csv.writer(self._file, delimiter="\t" if self._tabs else table.separator)
        elif table is not self._table:
            several = "several sheets do not fit in one CSV file; use --sheet, or write .xlsx"
            raise InputError(several, table.file)
        cells = widened(entry, added_cells(entry, result, self._headings))
        self._writer.writerow([_inert(cell, table) for cell in cells])


def _inert(cell: Cell, table: Table) -> str:
    """A cell as text that no spreadsheet will take for a formula."""
    if type(cell) is str and cell[:1].isalnum():
        return cell
    text = str(cell) if type(cell) is int else cell_text(cell)
    if type(cell) is Fraction and table.decimal_comma:
        return text.replace(".", ",")
    return f"'{text}" if _FORMULA.match(text) else text
