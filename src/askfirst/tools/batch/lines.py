"""Cases from JSON Lines: one object a line."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from askfirst.errors import InputError
from askfirst.problem import Problem
from askfirst.readers.sheets import Row
from askfirst.tools.batch.cases import Case, Entry, Table

MAX_LINE_BYTES = 1_000_000

_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*(?:\{|$)")


def read_json_lines(path: Path, problem: Problem | None) -> Generator[Entry, None, None]:
    """An entry for each line that is not blank. The path "-" is standard input."""
    piped = str(path) == "-"
    names = ("id", "facts" if problem else "text", "key")
    table = Table("standard input" if piped else str(path), Row(0, names))
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if piped else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
        size = 0 if piped else path.stat().st_size
        yield Entry(table, table.header)
        for number, line in enumerate(_lines(file), 1):
            if number == 1 and _ARRAY.match(line):
                raise InputError("this is a JSON array; put one object on each line", table.file)
            if line.strip(b" \t\r\n\xef\xbb\xbf"):
                case = _case(number, line, problem)
                given = (case.id, case.facts or case.text, case.key)
                row = Row(number, tuple(map(_as_cell, given)))
                yield Entry(table, row, case, file.tell() / size if size else None)


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    """Each line, of which no more than one byte past the limit is kept."""
    while line := file.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MAX_LINE_BYTES + 1)
        yield line


def _case(number: int, line: bytes, problem: Problem | None) -> Case:
    if len(line) > MAX_LINE_BYTES:
        return Case(number, fault=f"a line may have at most {MAX_LINE_BYTES:,} bytes")
    try:
        data = json.loads(line.decode("utf-8-sig"), parse_float=Decimal, parse_constant=Decimal)
    except json.JSONDecodeError as error:
        return Case(number, fault=f"not valid JSON: {error.msg}, at column {error.pos + 1}")
    except UnicodeDecodeError:
        return Case(number, fault="not UTF-8 text; save the file as UTF-8")
    except (ValueError, ArithmeticError, RecursionError):
        return Case(number, fault="this JSON nests too deeply, or has too long a number")
    if not isinstance(data, dict):
        return Case(number, fault="each line must be one JSON object")
    facts = problem.variables if problem else {}
    name = data.get("id") if "id" in facts else data.pop("id", None)
    if isinstance(name, Decimal):
        name = str(name)
    key = None if "key" in facts else data.pop("key", None)
    key = None if key == "" else key
    if problem:
        given = data["facts"] if data.keys() == {"facts"} and "facts" not in facts else data
        return Case(number, name, facts=given, key=key, keyed=key is not None)
    if not isinstance(data.get("text"), str):
        return Case(number, name, fault='there is no "text" with a word problem in it')
    return Case(number, name, data["text"], key=key, keyed=key is not None)


def _as_cell(value: Any) -> str | None:
    if isinstance(value, dict | list):
        return json.dumps(value, default=str, ensure_ascii=False)
    return None if value is None else str(value)
