"""Facts given by name, all at once, as exact values of, or bounds on, a Problem's variables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias
from weakref import WeakKeyDictionary

from askfirst.errors import InputError
from askfirst.language import tr
from askfirst.problem import CLOCK, Bound, Number, Problem, Record, Value, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import show_quantity
from askfirst.problem.values import MAX_DIGITS, exact, is_number
from askfirst.readers.labels import label_for
from askfirst.readers.literals import DecimalMark, NoFit, quoted
from askfirst.readers.replies import Bounded, Given, Misfit, Offer, Prompt, Unsure, read_reply
from askfirst.readers.replies.data import checked_text, from_json

LISTED_NAMES = 12
REMEMBERED_TEXTS = 4_096


class Unknown(Enum):
    """No value was given. None cannot say so, since it is a DMN model's null."""

    UNKNOWN = "unknown"


UNKNOWN = Unknown.UNKNOWN
FactReader: TypeAlias = Callable[[object], "Value | Bound | Literal[Unknown.UNKNOWN]"]

_SPELLINGS: WeakKeyDictionary[Problem, dict[str, set[str]]] = WeakKeyDictionary()
_PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,18}\.[0-9]{1,2}")


def fact_reader(
    problem: Problem,
    name: str,
    *,
    today: date | None = None,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> FactReader:
    """A function from one variable's given values or cells to exact values, quick to call often.

    It gives UNKNOWN for a blank or "n/a", and raises InputError for what it cannot read. For a
    list it reads the length alone; `read_facts` also takes the items.
    """
    prompt = Prompt(problem.variables[name], None, today, problem, decimal, day_first)
    variable = prompt.variable
    remembered = lru_cache(REMEMBERED_TEXTS, typed=True)(lambda raw: _given(prompt, raw))

    def read(raw: object) -> Value | Bound | Literal[Unknown.UNKNOWN]:
        if raw is None or type(raw) in (str, bool, int, float, date):
            return remembered(raw)
        return _given(prompt, raw)

    if variable.type not in ("integer", "number") or variable.unit == "fraction":
        return read
    low = variable.min if is_number(variable.min) else -(10**MAX_DIGITS) + 1
    high = variable.max if is_number(variable.max) else 10**MAX_DIGITS - 1
    decimals = variable.type == "number"
    plain = decimals and decimal != ","

    def read_number(raw: object) -> Value | Bound | Literal[Unknown.UNKNOWN]:
        if type(raw) is int:
            number: Number = raw
        elif type(raw) is str and raw.isdecimal() and len(raw) < 19:
            number = int(raw)
        elif type(raw) is str and plain and _PLAIN_DECIMAL.fullmatch(raw):
            whole, _, places = raw.partition(".")
            number = exact(Fraction(int(whole + places), 10 ** len(places)))
        elif type(raw) is float and decimals and 1e-9 < abs(raw) < 1e15:
            number = exact(Fraction(*Decimal(repr(raw)).as_integer_ratio()))
        else:
            return read(raw)
        return number if low <= number <= high else read(raw)

    return read_number


def read_facts(
    problem: Problem, facts: Mapping[str, object], *, today: date | None = None
) -> dict[str, Value | Bound]:
    """The facts that are known, by variable. Text is read as a reply is; None is unknown."""
    if not isinstance(facts, Mapping):
        raise InputError(f"facts must map names to values, not be a {type(facts).__name__}")
    values: dict[str, Value | Bound] = {}
    for written, raw in facts.items():
        for name, value in _read(problem, str(written), raw, today):
            if values.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice, with different values")
    if problem.origin == "dmn":
        for name in [name for name, value in values.items() if value is not None]:
            for whole in _enclosing(name):
                if _is_presence(problem, whole):
                    values.setdefault(whole, True)
    return values


def fact_named(problem: Problem, written: str) -> str | None:
    """The fact or structure with this name or label, whatever its case and spacing."""
    variable = problem.variables.get(written)
    if variable and _can_be_given(problem, variable):
        return written
    names = _spellings(problem).get(_plain(written), set())
    if written in names:
        return written
    by_name = {name for name in names if _plain(name) == _plain(written)} or names
    return next(iter(by_name)) if len(by_name) == 1 else None


def nearest_fact(problem: Problem, written: str, *, likeness: float = 0.6) -> str | None:
    """The fact whose name this is most likely a slip for."""
    from difflib import get_close_matches

    spellings = _spellings(problem)
    close = get_close_matches(_plain(written)[:100], spellings, n=1, cutoff=likeness)
    return min(spellings[close[0]]) if close else None


def _read(
    problem: Problem, written: str, raw: object, today: date | None
) -> Iterator[tuple[str, Value | Bound]]:
    name = fact_named(problem, written)
    if name is None:
        raise InputError(_unknown(problem, written))
    variable = problem.variables.get(name)
    try:
        presence = _is_presence(problem, name)
        nested = variable is None or variable.type == "list" or presence
        if nested and isinstance(raw, str) and raw.lstrip().startswith(("[", "{")):
            raw = from_json(raw)
        if variable is None:
            yield from _structure(problem, name, raw, today)
        elif presence and (raw is None or isinstance(raw, Mapping | Record)):
            yield name, raw is not None
            yield from _structure(problem, name, raw, today)
        elif variable.type == "list" and isinstance(raw, list | tuple):
            yield from _read(problem, name, len(raw), today)
            if variable.max is None and len(raw) > (room := _room(problem, name)) > 0:
                raise NoFit(f"The rules allow for {room} at most, since the list has no `max`.")
            for place, item in enumerate(raw):
                yield from _structure(problem, f"{name}[{place}]", item, today)
        elif (value := _given(Prompt(variable, None, today, problem), raw)) is not UNKNOWN:
            yield name, value
    except NoFit as fault:
        raise InputError(f"{name}: {fault}") from None


def _given(prompt: Prompt, raw: object) -> Value | Bound | Literal[Unknown.UNKNOWN]:
    """Nobody is there to confirm an offer or to be helped, so each of those is an error."""
    variable = prompt.variable
    match read_reply(prompt, raw):
        case Given(value):
            return value
        case Bounded(bound, None):
            return bound
        case Bounded(bound, reason):
            fault = f"{reason} " + tr(
                "If you mean {value}, give that.", value=show_bound(bound, variable.unit)
            )
        case Offer(_, reason, rough=True):
            fault = f"{reason} " + tr("Give the exact value, or a range that it is surely in.")
        case Unsure():
            return UNKNOWN
        case Offer(value, reason):
            fault = f"{reason} " + tr(
                "If you mean {value}, give that.", value=show_quantity(value, variable.unit)
            )
        case Misfit(reason):
            fault = reason
        case _:
            fault = tr("{said} is a question, not a value.", said=quoted(str(raw)))
            fault = f"{fault} {variable.help or ''}".strip()
    raise InputError(f"{variable.name}: {fault}")


def _structure(
    problem: Problem, name: str, raw: object, today: date | None
) -> Iterator[tuple[str, Value | Bound]]:
    """The fields of a structure, or of one item of a list."""
    if isinstance(raw, Record):
        raw = dict(raw.items)
    if isinstance(raw, Mapping):
        for field, value in raw.items():
            variable = problem.variables.get(f"{name}.{field}")
            if variable and variable.type == "any" and isinstance(value, str):
                yield variable.name, checked_text(value)  # A mapping's values keep their types.
            else:
                yield from _read(problem, f"{name}.{field}", value, today)
        return
    fields = [each for each in problem.variables if each.startswith(f"{name}.")]
    if raw is not None and raw != "" and (len(fields) != 1 or not name.endswith("]")):
        wanted = ", ".join(each.removeprefix(f"{name}.") for each in fields[:LISTED_NAMES])
        raise InputError(f"{name} must be a mapping of its own facts ({wanted})")
    for field in fields:
        yield from _read(problem, field, raw, today)


def _room(problem: Problem, name: str) -> int:
    """How many items of a list have facts of their own."""
    places = (each.removeprefix(name) for each in problem.variables if each.startswith(f"{name}["))
    return len({place.partition("]")[0] for place in places})


def _unknown(problem: Problem, written: str) -> str:
    if written in problem.definitions:
        return f"{quoted(written)} is worked out by the rules, so it cannot be given as a fact"
    if near := nearest_fact(problem, written):
        return f'there is no fact {quoted(written)}; did you mean "{near}"?'
    names = [
        name
        for name, variable in problem.variables.items()
        if _can_be_given(problem, variable) and "[" not in name and name not in CLOCK
    ]
    more = ", …" if len(names) > LISTED_NAMES else ""
    known = f"; the facts are {', '.join(names[:LISTED_NAMES])}{more}" if names else ""
    return f"there is no fact {quoted(written)}{known}"


def _is_presence(problem: Problem, name: str) -> bool:
    """Whether this is the yes or no that stands for "is there such a structure at all?"."""
    variable = problem.variables.get(name)
    if problem.origin != "dmn" or variable is None or variable.type != "boolean":
        return False
    return any(other.startswith(f"{name}.") for other in problem.variables)


def _can_be_given(problem: Problem, variable: Variable) -> bool:
    return variable.askable or problem.origin != "text"


def _spellings(problem: Problem) -> dict[str, set[str]]:
    """The names that each plain spelling could stand for, structures included."""
    if (spellings := _SPELLINGS.get(problem)) is None:
        spellings = {}
        for name, variable in problem.variables.items():
            if not _can_be_given(problem, variable):
                continue
            spellings.setdefault(_plain(variable.label), set()).add(name)
            if problem.origin == "table" and variable.ask:  # It may be the column's heading.
                spellings.setdefault(_plain(variable.ask), set()).add(name)
            for whole in (name, *_enclosing(name)):
                spellings.setdefault(_plain(whole), set()).add(whole)
                own = _plain(label_for(whole.rpartition(".")[2]))
                if problem.origin == "dmn" and _plain(variable.label).startswith(f"{own} "):
                    spellings.setdefault(own, set()).add(whole)  # It is an imported structure.
        _SPELLINGS[problem] = spellings
    return spellings


def _enclosing(name: str) -> list[str]:
    return [name[: dot.start()] for dot in re.finditer(r"\.(?=\S)", name)]


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
