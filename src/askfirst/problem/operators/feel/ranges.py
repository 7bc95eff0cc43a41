"""Ranges as values: what is in one, and how points and ranges lie against each other."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

from askfirst.problem.moments import DAY, moment_of, native
from askfirst.problem.operators import CORE, Operand
from askfirst.problem.operators.feel import temporal
from askfirst.problem.operators.feel.signatures import (
    MAX_SIZE,
    OPERATORS,
    TOO_LONG,
    also_named,
    define,
    internal,
    kind_of,
    kinds_of,
    total,
)
from askfirst.problem.values import MAX_DIGITS, Range, Undefined, Value, exact, likeness

PROPERTIES: dict[str, Callable[[Any], Value]] = {
    "start": lambda span: None if span.form == "!=" else span.start,
    "end": lambda span: None if span.form == "!=" else span.end,
    "start included": lambda span: span.start_included,
    "end included": lambda span: span.end_included,
}

_TEXT = r'"(?:[^"\\]|\\.)*+"'
_END = rf"\s*(?:(-?(?:\d*\.)?\d+)|(@|)({_TEXT})|(date|time|date and time|duration)\(\s*({_TEXT})\s*\))\s*"  # noqa: E501
_CONVERSIONS = {
    "date": temporal.to_date,
    "time": temporal.to_time,
    "date and time": temporal.to_datetime,
    "duration": temporal.to_duration,
}


class _Incomparable(Exception):
    """Two values have no order. Its argument is the result: null, or Undefined."""


def _order(left: Value, right: Value) -> int:
    if {kind_of(left), kind_of(right)} & {"time", "datetime"}:
        left, right = OPERATORS["lead"].apply(left, right), 0
    below = left if isinstance(left, Undefined) else CORE["lt"].apply(left, right)
    if type(below) is not bool:
        raise _Incomparable(below)
    return -1 if below else int(CORE["gt"].apply(left, right) is True)


def _edges(value: Value) -> tuple[Any, Any]:
    """Keys in the order of where a point or a range starts and ends. An open end is just inside."""
    key = cmp_to_key(_order)
    if not isinstance(value, Range):
        return (0, key(value), 0), (0, key(value), 0)
    if value.form == "!=":
        raise _Incomparable(None)
    start = (-1,) if value.form[0] == "<" else (0, key(value.start), 1 - value.start_included)
    end = (1,) if value.form[0] == ">" else (0, key(value.end), value.end_included - 1)
    return start, end


def _related(holds: Callable[..., bool], first: Value, second: Value) -> Value:
    try:
        return holds(*_edges(first), *_edges(second))
    except _Incomparable as fault:
        result: Value = fault.args[0]
        return result


def _includes(start: Any, end: Any, other_start: Any, other_end: Any) -> bool:
    return bool(start <= other_start and other_end <= end)


def _may_be_timed(*sides: Operand) -> bool:
    return kinds_of(*sides).isdisjoint(("number", "date", "text", "string", "boolean"))


def _relation(name: str, forms: str, holds: Callable[..., bool], *, flipped: bool) -> None:
    """`forms` has a pair of letters for each way to call it: p for a point, and r for a range."""
    pairs = [pair[:: -1 if flipped else 1] for pair in forms.split()]
    names = {"pp": ("point1", "point2"), "pr": ("point", "range"), "rp": ("range", "point")}
    first, *others = [names.get(pair, ("range1", "range2")) for pair in pairs]

    @define(f"{name}({first[0]}: any, {first[1]}: any) -> boolean", fails=_may_be_timed)
    def _(*sides: Value) -> Value:
        if "".join("pr"[isinstance(side, Range)] for side in sides) not in pairs:
            return None
        return _related(holds, *sides[:: -1 if flipped else 1])

    for each in others:
        also_named(name, *each)


# Each test takes the start and the end of the first argument, and then those of the second.
for _name, _converse, _forms, _holds in (
    ("before", "after", "pp pr rp rr", lambda a, b, c, d: b < c),
    ("meets", "met by", "rr", lambda a, b, c, d: b == c),
    ("overlaps", None, "rr", lambda a, b, c, d: a <= d and c <= b),
    ("overlaps before", "overlaps after", "rr", lambda a, b, c, d: a < c <= b <= d),
    ("finishes", "finished by", "pr rr", lambda a, b, c, d: b == d and c <= a),
    ("includes", "during", "rp rr", _includes),
    ("starts", "started by", "pr rr", lambda a, b, c, d: a == c and b <= d),
    ("coincides", None, "pp rr", lambda a, b, c, d: a == c and b == d),
):
    _relation(_name, _forms, _holds, flipped=False)
    if _converse:
        _relation(_converse, _forms, _holds, flipped=True)


@internal("interval(form: string, start: any, end: any) -> range")
def _interval(form: str, start: Value, end: Value) -> Value:
    """A range, unless its ends are of different kinds or of one that has no order."""
    ends = [each for each in (start, end) if each is not None]
    ordered = not ends or form in ("=", "!=") or CORE["le"].apply(ends[0], ends[0])
    alike = len({kind_of(each).removesuffix("time") for each in ends}) <= 1
    return Range(form, start, end) if ordered and alike else None


@total("range(from: string) -> range")
def to_range(text: str) -> Value:
    """A range from its text, whose ends must be literals of one kind, in order."""
    found = re.fullmatch(rf"\s*([\[(\]]){_END}\.\.{_END}([\[)\]])\s*", text, re.ASCII)
    if not found:
        return None
    start, end = _end(*found.groups()[1:6]), _end(*found.groups()[6:11])
    form = ("[" if found[1] == "[" else "(") + ("]" if found[12] == "]" else ")")
    return Range(form, start, end) if CORE["le"].apply(start, end) else None


def _end(number: str, mark: str, text: str, function: str, argument: str) -> Value:
    if number:
        return exact(Fraction(number)) if len(number) <= MAX_DIGITS else None
    read = _CONVERSIONS.get(function) or (temporal.from_text if mark else str)
    return read(json.loads(text or argument, strict=False))


@define("within(item: any, test: any) -> boolean", public=False, fails=_may_be_timed)
def _within(item: Value, test: Value) -> Value:
    """Whether an item passes a unary test that turns out a range, a list or a single thing."""
    if isinstance(test, Range) and test.form in ("=", "!="):
        same = temporal.equal(item, test.start)
        return same is (test.form == "=") if type(same) is bool else same
    if isinstance(test, Range) and not isinstance(item, Range):
        return _related(_includes, test, item)
    if not isinstance(test, tuple):
        return temporal.equal(item, test)
    results = [_within(item, each) for each in test if isinstance(each, Range)]
    if True in results or _among(item, test):
        return True
    return next((each for each in results if isinstance(each, Undefined)), False)


@internal("among(item: any, candidates: any) -> boolean")
def _among(item: Value, candidates: Value) -> Value:
    """`within`, where there can be no range."""
    if isinstance(candidates, tuple):
        return likeness(item) in map(likeness, (candidates, *candidates))
    return CORE["eq"].apply(item, candidates)


@internal("sequence(first: any, last: any) -> list")
def _sequence(first: Any, last: Any) -> Any:
    """The whole numbers or the days from one to another, in either direction."""
    if kind_of(first) == kind_of(last) == "date":
        start = moment_of(first)
        days = _sequence(start.seconds // DAY, moment_of(last).seconds // DAY)
        if not isinstance(days, tuple):
            return days
        return tuple(native(replace(start, seconds=DAY * day)) for day in days)
    if type(first) is not int or type(last) is not int:
        return None
    step = 1 if first <= last else -1
    return TOO_LONG if abs(last - first) > MAX_SIZE else tuple(range(first, last + step, step))


@internal("members(domain: any) -> any")
def _members(domain: Value) -> Value:
    """What a loop runs over: the whole numbers or the days of a range; anything else as it is."""
    if not isinstance(domain, Range):
        return domain
    items = (
        _sequence(domain.start, domain.end) if CORE["le"].apply(domain.start, domain.end) else None
    )
    if not isinstance(items, tuple):
        return items
    return items[1 - domain.start_included : len(items) - 1 + domain.end_included]
