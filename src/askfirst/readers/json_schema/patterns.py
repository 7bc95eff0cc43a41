"""Patterns that look around or refer back, as zod's and Pydantic's do, under a limit of time.

The validator's own engine takes linear time, and so has neither.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from askfirst.errors import InputError
from askfirst.readers.rulebook.faults import quoted

MAX_SECONDS = 1
MAX_SIZE = 2_000_000
"""A bound on the length of a pattern with its repeats written out, as compiling does."""

_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]|\$", re.DOTALL)
_ASCII = {r"\d": "0-9", r"\w": "A-Za-z0-9_"}
_OUTSIDE = {
    "$": r"\Z",
    **{name: f"[{members}]" for name, members in _ASCII.items()},
    **{name.upper(): f"[^{members}]" for name, members in _ASCII.items()},
}


def linear_twin(pattern: str) -> str:
    """The pattern with plain groups for whatever backtracks: to check its syntax by."""

    def plain(token: re.Match[str]) -> str:
        return "(?:" if token[0][0] == "(" else "x" if re.match(r"\\[1-9]", token[0]) else token[0]

    return _TOKEN.sub(plain, pattern)


def backtracking(pattern: str) -> Callable[[str], bool]:
    """A test of whether a text has a match, with JavaScript's `$`, `\\d` and `\\w`."""
    import regex

    def meant(token: re.Match[str]) -> str:
        if token[0][0] == "[":
            return re.sub(r"\\.", lambda each: _ASCII.get(each[0], each[0]), token[0])
        return _OUTSIDE.get(token[0], token[0])

    groups = [int(least or 1) + 1 for least in re.findall(r"\)(?:\{(\d{1,9})|\+)", pattern)]
    longest = max(map(int, re.findall(r"\{(\d+)", pattern)), default=0) + 1
    if math.prod(groups) * longest * len(pattern) > MAX_SIZE or re.search(r"\(\?[\w-]*x", pattern):
        raise ValueError("it has too many repeats, or the flag x, for a pattern that looks around")
    try:
        compiled = regex.compile(_TOKEN.sub(meant, pattern), cache_pattern=False)
    except regex.error as error:
        raise ValueError(str(error)) from None

    def matches(text: str) -> bool:
        try:
            return compiled.search(text, timeout=MAX_SECONDS) is not None
        except (TimeoutError, MemoryError):
            raise InputError(f"The pattern {quoted(pattern)} takes too much work.") from None

    return matches
