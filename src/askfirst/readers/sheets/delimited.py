"""CSV, with commas, semicolons, tabs or bars between its cells."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from askfirst.errors import InputError
from askfirst.readers.sheets.cells import Row, Sheet, trimmed, within_width

MAX_LINE_CHARACTERS = 1_000_000
SEPARATORS = "\t;,|"
SAMPLE_LINES = 50

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


def read_delimited(path: Path) -> Sheet:
    """The file's one sheet."""
    read = partial(_lines, path, encoding_of(path))
    with closing(read()) as lines:
        sample = list(islice(lines, SAMPLE_LINES))
    declared = _DECLARED.fullmatch(sample[0]) if sample else None
    if declared and declared[1] in SEPARATORS:
        separator, skip = declared[1], 1
    else:
        separator, skip = "\t" if path.suffix.lower() == ".tsv" else _separator(sample), 0
    rows = partial(_rows, path, read, separator, skip=skip)
    return Sheet(str(path), "", rows, partial(_length, path), separator)


def _length(path: Path) -> int:
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))


def encoding_of(path: Path) -> str:
    """Which of the encodings that Excel saves this is, by the first part that is not ASCII."""
    try:
        with path.open("rb") as file:
            blocks = iter(lambda: file.read(1 << 16) + file.readline(1 << 20), b"")
            sample = next((each for each in blocks if not each.isascii() or 0 in each), b"")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    if not sample:
        return "utf-8"
    import chardet

    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def _lines(path: Path, encoding: str) -> Generator[str, None, None]:
    """The lines of a file, each with its ending."""
    try:
        with path.open(encoding=encoding, newline="") as file:
            lines = iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), "")
            for number, line in enumerate(lines, 1):
                if len(line) > MAX_LINE_CHARACTERS:
                    limit = f"a line may have at most {MAX_LINE_CHARACTERS:,} characters"
                    raise InputError(limit, str(path), number)
                yield line
    except UnicodeError:
        mend = 'in Excel choose Save As, then "CSV UTF-8"; or use the .xlsx file itself'
        raise InputError(
            f"this is not text in UTF-8, UTF-16 or Windows-1252: {mend}", str(path)
        ) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None


def _separator(sample: list[str]) -> str:
    """The separator under which a row, the header, has the width that most rows below it have."""

    def regularity(separator: str) -> tuple[int, int]:
        widths: list[int] = []
        with suppress(csv.Error):
            widths.extend(len(row) for row in csv.reader(sample, delimiter=separator) if row)
        if not widths:
            return 0, 0
        # The header is split as its rows are; commas in the prose of one column split only rows.
        counts = Counter(width for width in widths if width > 1)
        first = next((width for width in widths if width > 1), 1)
        titled = widths[0] == 1 and counts[first] < len(widths) - widths.index(first)
        if titled and (len(counts) > 1 or 2 * counts[first] <= len(widths)):
            return 0, 0
        return max(((count, width) for width, count in counts.items()), default=(0, 0))

    best = max(SEPARATORS, key=regularity)
    return best if regularity(best) > (0, 0) else ","


def _rows(
    path: Path, read: Callable[[], Generator[str, None, None]], separator: str, *, skip: int
) -> Generator[Row, None, None]:
    with closing(read()) as lines:
        # A quote that is never closed swallows the line added here, and so gives itself away.
        reader = csv.reader(
            chain(islice(lines, skip, None), ["\n"]), delimiter=separator, skipinitialspace=True
        )
        number, previous = skip + 1, None
        try:
            for cells in reader:
                if previous:
                    yield previous
                previous = within_width(Row(number, trimmed(cells), written=len(cells)), path)
                number = skip + reader.line_num + 1
        except csv.Error as error:
            raise InputError(f"this is not valid CSV: {error}", str(path), number) from None
        if previous and previous.cells:
            raise InputError("a quotation mark is never closed", str(path), previous.number)
