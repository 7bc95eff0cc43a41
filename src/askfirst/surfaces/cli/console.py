"""Writing to a terminal or a pipe. Colour and wrapping are for terminals only."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import textwrap
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal, TypeAlias

import typer

Tone: TypeAlias = Literal["plain", "strong", "faint", "good", "asking", "warning", "bad"]

WIDEST_LINE = 100

_TONES: dict[Tone, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "good": {"fg": "green", "bold": True},
    "asking": {"fg": "cyan", "bold": True},
    "warning": {"fg": "yellow"},
    "bad": {"fg": "red"},
}
# Control characters, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARGIN = re.compile(r" *(?:[-•] |#?\d+\.? +)?")


class Status(IntEnum):
    """Exit statuses."""

    OK = 0
    FINDINGS = 1
    BAD_INPUT = 2
    NOT_ANSWERED = 3
    FAULT = 70
    INTERRUPTED = 130


def harmless(text: str) -> str:
    """The text with each control character spelt out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def say(text: str = "", tone: Tone = "plain", *, err: bool = False, wrap: bool = True) -> None:
    """Print text as text. Lines that must keep their shape, or be copied, are not wrapped."""
    stream = sys.stderr if err else sys.stdout
    text = harmless(text)
    if stream.isatty():
        if wrap:
            text = "\n".join(map(_wrapped, text.split("\n")))
        if tone != "plain" and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            text = typer.style(text, **_TONES[tone])
    print(text, file=stream, flush=True)


def say_json(data: object, *, indent: int | None = None) -> None:
    """Print JSON, on one line unless indented."""
    print(json.dumps(data, indent=indent, default=datetime.isoformat), flush=True)


def complain(message: str) -> None:
    """Report an error."""
    say(f"error: {message}", "bad", err=True, wrap=False)


def columns(rows: list[tuple[str, ...]]) -> list[str]:
    """Rows as lines whose cells line up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def counted(number: int, thing: str) -> str:
    """As "1 row" or "1,200 rows"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _wrapped(line: str) -> str:
    width = max(20, min(shutil.get_terminal_size().columns - 1, WIDEST_LINE))
    margin = _MARGIN.match(line)
    hanging = " " * min(margin.end() if margin else 0, width // 2)
    return textwrap.fill(
        line, width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )
