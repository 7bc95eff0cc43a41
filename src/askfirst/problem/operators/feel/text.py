"""FEEL's functions of strings. Patterns run on RE2, so that none can take exponential time."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from askfirst.problem.operators.feel.signatures import MAX_SIZE, TOO_LONG, define, total
from askfirst.problem.operators.record import Operand
from askfirst.problem.values import Number, Undefined, Value

total("string length(string: string) -> number")(len)
total("upper case(string: string) -> string")(str.upper)
total("lower case(string: string) -> string")(str.lower)
total("trim(string: string) -> string")(str.strip)
total("is blank(string: string) -> boolean")(lambda text: not text.strip())
total("contains(string: string, match: string) -> boolean")(str.__contains__)
total("starts with(string: string, match: string) -> boolean")(str.startswith)
total("ends with(string: string, match: string) -> boolean")(str.endswith)


@total("substring(string: string, start position: number, length?: number) -> string")
def _substring(text: str, start: Number, length: Number = MAX_SIZE) -> Value:
    if not 1 <= abs(int(start)) <= max(len(text), 1) or length < 0:
        return None
    return text[int(start) - (start > 0) :][: int(length)]


@total("substring before(string: string, match: string) -> string")
def _before(text: str, match: str) -> Value:
    return text[: max(text.find(match), 0)]


@total("substring after(string: string, match: string) -> string")
def _after(text: str, match: str) -> Value:
    return text.partition(match)[2] if match else text


@total("string join(list: list, delimiter?: any) -> string")
def _join(items: tuple[Value, ...], delimiter: Value = None) -> Value:
    parts = [item for item in items if isinstance(item, str)]
    if len(parts) + items.count(None) < len(items) or not isinstance(delimiter, str | None):
        return None
    return (
        TOO_LONG if len(parts) * len(delimiter or "") > MAX_SIZE else (delimiter or "").join(parts)
    )


@lru_cache(maxsize=256)
def _compile(pattern: str, flags: str | None) -> Any:
    """The pattern compiled, or Undefined where FEEL allows more than RE2 does."""
    import re2

    if not isinstance(flags, str | None) or set(flags or "") - set("smix"):
        raise ValueError(flags)
    if flags and "x" in flags:
        pattern = re.sub(r"(\\.|\[[^][]*])|\s", r"\1", pattern)
    modes = (flags or "").replace("x", "")
    options = re2.Options()
    options.log_errors = False
    if re.search(r"\[[^][]*-\[", pattern):
        return Undefined(f"the pattern {pattern!r} subtracts one class of characters from another")
    try:
        return re2.compile(f"(?{modes}){pattern}" if modes else pattern, options)
    except re2.error:
        return Undefined(f"the pattern {pattern!r} is malformed, or looks ahead or back")


def _bad_pattern(_: Operand, pattern: Operand, flags: Operand = None) -> bool:
    if not isinstance(pattern, str) or not isinstance(flags, str | None):
        return True
    return bool(set(flags or "") - set("smix")) or isinstance(_compile(pattern, flags), Undefined)


@define("matches(input: string, pattern: string, flags?: any) -> boolean", fails=_bad_pattern)
def _matches(text: str, pattern: str, flags: str | None = None) -> Value:
    compiled = _compile(pattern, flags)
    return compiled if isinstance(compiled, Undefined) else compiled.search(text) is not None


@define(
    "replace(input: string, pattern: string, replacement: string, flags?: any) -> string",
    fails=lambda text, pattern, _, flags=None: _bad_pattern(text, pattern, flags),
)
def _replace(text: str, pattern: str, replacement: str, flags: str | None = None) -> Value:
    compiled = _compile(pattern, flags)
    if isinstance(compiled, Undefined):
        return compiled
    pieces, end, size = [], 0, 0
    for found in compiled.finditer(text):
        pieces += [text[end : found.start()], _fill(replacement, [found[0], *found.groups("")])]
        end, size = found.end(), size + len(pieces[-1])
        if size > MAX_SIZE:
            return TOO_LONG
    return "".join(pieces) + text[end:]


def _fill(replacement: str, groups: list[str]) -> str:
    """Put the groups in place of `$1` and the like."""
    return re.sub(
        r"\\([\\$])|\$([0-9])",
        lambda mark: mark[1] or "".join(groups[int(mark[2]) :][:1]),
        replacement,
    )


@define("split(string: string, delimiter: string) -> list", fails=_bad_pattern)
def _split(text: str, delimiter: str) -> Value:
    compiled = _compile(delimiter, None)
    if isinstance(compiled, Undefined):
        return compiled
    edges = [0, *(edge for found in compiled.finditer(text) for edge in found.span()), len(text)]
    return tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
