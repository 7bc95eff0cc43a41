"""FEEL's functions of strings."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from askfirst.problem.operators.feel import patterns
from askfirst.problem.operators.feel.signatures import MAX_SIZE, TOO_LONG, define, total
from askfirst.problem.operators.record import Operand
from askfirst.problem.values import Number, Undefined, Value

_Dialect: TypeAlias = Callable[[str, str], Any]
_Use: TypeAlias = Callable[..., Value]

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


def _matches(compiled: Any, text: str) -> Value:
    return compiled.search(text) is not None


def _replace(compiled: Any, text: str, replacement: str) -> Value:
    pieces, end, size = [], 0, 0
    for found in compiled.finditer(text):
        pieces += [text[end : found.start()], _fill(replacement, [found[0], *found.groups("")])]
        end, size = found.end(), size + len(pieces[-1])
        if size > MAX_SIZE:
            return TOO_LONG
    return "".join(pieces) + text[end:]


def _fill(replacement: str, groups: list[str]) -> str:
    """Put the groups in place of `$1` and the like. Digits past the last group are only digits."""

    def filled(mark: re.Match[str]) -> str:
        digits = mark[2]
        while digits and len(digits) > 1 and int(digits) >= len(groups):
            digits = digits[:-1]
        return mark[1] or "".join(groups[int(digits) :][:1]) + mark[2][len(digits) :]

    return re.sub(r"\\([\\$])|\$([0-9]{1,3})", filled, replacement)


def _split(compiled: Any, text: str) -> Value:
    edges = [0, *(edge for found in compiled.finditer(text) for edge in found.span()), len(text)]
    return tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _with_pattern(dialect: _Dialect, use: _Use, text: str, pattern: str, *more: Any) -> Value:
    replacement, flags = (more[:1], more[1:]) if use is _replace else ((), more)
    modes = flags[0] if flags and flags[0] is not None else ""
    if not isinstance(modes, str) or set(modes) - set("smixq"):
        return None
    compiled = dialect(pattern, modes)
    if isinstance(compiled, Undefined):
        return compiled
    if "q" in modes:
        replacement = tuple(re.sub(r"[\\$]", r"\\\g<0>", each) for each in replacement)
    if dialect is patterns.xpath and use is not _matches:
        if compiled.search(""):
            return Undefined(f"the pattern {pattern!r} is not valid here: it matches empty text")
        if replacement and re.search(r"[\\$]", re.sub(r"\\[\\$]|\$[0-9]", "", replacement[0])):
            return Undefined(f"the replacement {replacement[0]!r} has a stray $ or backslash")
    try:
        return use(compiled, text, *replacement)
    except TimeoutError:
        return Undefined(f"the pattern {pattern!r} takes too long to match")


def _may_fail(function: _Use, _: Operand, *rest: Operand) -> bool:
    if not all(isinstance(each, str | None) for each in rest):
        return True
    known = [each or "" for each in rest]
    return isinstance(function("", *known), Undefined)


# A model calls these by their plain names, and its reader picks the dialect of their patterns.
_USES: dict[str, _Use] = {
    "matches(input: string, pattern: string, flags?: any) -> boolean": _matches,
    "replace(input: string, pattern: string, replacement: string, flags?: any) -> string": _replace,
    "split(string: string, delimiter: string) -> list": _split,
}
for _signature, _use in _USES.items():
    for _prefix, _dialect in (("", patterns.common), ("xpath ", patterns.xpath)):
        _function = partial(_with_pattern, _dialect, _use)
        _fails = partial(_may_fail, _function)
        define(_prefix + _signature, public=not _prefix, fails=_fails)(_function)
