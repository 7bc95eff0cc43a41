"""Whether `--out` may replace the file that it names.

An earlier output is known by what is in it, so it stays replaceable when it is moved or copied.
"""

from __future__ import annotations

import json
from contextlib import closing
from itertools import islice
from pathlib import Path

from askfirst.errors import InputError
from askfirst.readers.sheets import SUFFIXES, Sheet, cell_text, open_sheets

SAMPLE_ROWS = 1_000
MAX_TURN_BYTES = 50_000_000

VERDICTS = frozenset({
    "answered", "key right", "key right (rounded)", "key wrong",
    "fact missing", "impossible", "not checked",
})  # fmt: skip


def refuse_to_overwrite(path: Path, source: Path, rules: Path | None, *, force: bool) -> None:
    """InputError if writing here would lose the input, the rules or, unforced, any other file."""
    if not path.exists():
        return
    for kept, what in ((source, "the input"), (rules, "the rules")):
        if kept and kept.exists() and path.samefile(kept):
            raise InputError(f"--out would overwrite {what}; give it another name", str(path))
    if not force and path.is_file() and path.stat().st_size and not _is_earlier_output(path):
        raise InputError(
            "--out would overwrite a file that is not an earlier output of batch; "
            "give it another name, or add --force",
            str(path),
        )


def _is_earlier_output(path: Path) -> bool:
    try:
        if path.suffix.lower() in SUFFIXES:
            with open_sheets(path) as sheets:
                return any(map(_has_results, sheets))
        with path.open("rb") as file:
            lines = iter(lambda: file.readline(MAX_TURN_BYTES), b"")
            return all(_is_result(json.loads(line)) for line in islice(lines, SAMPLE_ROWS))
    except (InputError, OSError, ValueError, RecursionError):
        return False


def _is_result(line: object) -> bool:
    keys = list(line) if isinstance(line, dict) else []
    return keys[:2] == ["id", "line"] and (keys[2:] == ["error"] or "terminal" in keys)


def _has_results(sheet: Sheet) -> bool:
    """Whether a header ends with the result columns, and only verdicts stand under the last."""
    with closing(sheet.rows()) as rows:
        sample = islice(rows, SAMPLE_ROWS)
        for header in sample:
            names = [cell_text(cell).replace(" (askfirst)", "") for cell in header.cells[-2:]]
            if names == ["reason", "verdict"]:
                at = len(header.cells) - 1
                cases = [r.at(at) for r in sample if r.cells != header.cells[: len(r.cells)]]
                units = len(cases) > 1 and cases[0] is None  # A row of units has no verdict.
                return all(verdict in VERDICTS for verdict in cases[units:])
    return False
