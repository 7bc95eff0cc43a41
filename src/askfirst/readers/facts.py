"""Facts given by name, all at once, as exact values of, or bounds on, a Problem's variables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache, partial
from typing import Literal, TypeAlias
from weakref import WeakKeyDictionary

from askfirst.errors import InputError
from askfirst.language import tr
from askfirst.problem import CLOCK, Bound, Number, Problem, Record, Value, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import show_quantity
from askfirst.problem.values import MAX_DIGITS, exact, is_number
from askfirst.readers.labels import label_for
from askfirst.readers.lengths import Lengths
from askfirst.readers.literals import DecimalMark, NoFit, quoted
from askfirst.readers.replies import Bounded, Given, Misfit, Offer, Prompt, Unsure, read_reply
from askfirst.readers.replies.data import checked_text, from_json

LISTED_NAMES = 12
MAX_KEYS = 10_000
"""How many spellings of keys are remembered."""
REMEMBERED_TEXTS = 4_096


class Unknown(Enum):
    """No value was given. None cannot say so, since it is a DMN model's null."""

    UNKNOWN = "unknown"


UNKNOWN = Unknown.UNKNOWN
Read: TypeAlias = "Value | Bound | Literal[Unknown.UNKNOWN]"
Facts: TypeAlias = "dict[str, Value | Bound]"
FactReader: TypeAlias = Callable[[object], Read]
_Key: TypeAlias = tuple[str, FactReader | None, bool]
"""What a key of a case names, its reader unless it is only a structure, and whether it nests."""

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

    def read(raw: object) -> Read:
        if raw is None or type(raw) in (str, bool, int, float, date):
            return remembered(raw)
        return _given(prompt, raw)

    if variable.type not in ("integer", "number") or variable.unit == "fraction":
        return read
    low = variable.min if is_number(variable.min) else -(10**MAX_DIGITS) + 1
    high = variable.max if is_number(variable.max) else 10**MAX_DIGITS - 1
    decimals = variable.type == "number"
    plain = decimals and decimal != ","

    def read_number(raw: object) -> Read:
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
) -> Facts:
    """The facts that are known, by variable. Text is read as a reply is; None is unknown."""
    return CaseReader(problem, today, many=False)(facts)


class CaseReader:
    """Reads a case's facts, lists and structures. For `many`, each key keeps its reader."""

    def __init__(self, problem: Problem, today: date | None, *, many: bool = True) -> None:
        self._problem, self._today, self._many = problem, today, many
        self._keys: defaultdict[str, dict[object, _Key]] = defaultdict(dict)
        self._rooms: dict[str, int] = {}
        self._lengths = Lengths(problem.variables)
        self._presences = {
            whole
            for name in (problem.variables if problem.origin == "dmn" else ())
            for whole in _enclosing(name)
            if whole in problem.variables and problem.variables[whole].type == "boolean"
        }
        """The yes-or-no facts that stand for "is there such a structure at all?"."""

    def __call__(self, case: Mapping[str, object]) -> Facts:
        if type(case) is not dict and not isinstance(case, Mapping):
            raise InputError(f"facts must map names to values, not be a {type(case).__name__}")
        facts: Facts = {}
        self._fill(facts, "", case)
        self._lengths.check(facts)
        if self._presences:
            given = [name for name, value in facts.items() if value is not None]
            for whole in (whole for name in given for whole in _enclosing(name)):
                if whole in self._presences:
                    facts.setdefault(whole, True)
        return facts

    def _fill(self, facts: Facts, prefix: str, given: Mapping[str, object]) -> None:
        keys = self._keys[prefix]
        for written, raw in given.items():
            name, read, nests = keys.get(written) or self._learn(prefix, written)
            try:
                value = self._unnested(facts, name, read, raw) if nests or not read else read(raw)
            except NoFit as fault:
                raise InputError(f"{name}: {fault}") from None
            if value is not UNKNOWN:
                if name in facts and facts[name] != value:
                    raise InputError(f"{name} is given twice, with different values")
                facts[name] = value

    def _learn(self, prefix: str, written: object) -> _Key:
        problem, path = self._problem, f"{prefix}{written}"
        if (name := fact_named(problem, path)) is None:
            raise InputError(_unknown(problem, path))
        variable, read = problem.variables.get(name), None
        if "[" in name:
            self._lengths.watch(name)
        if variable and self._many:
            read = fact_reader(problem, name, today=self._today)
        elif variable:
            read = partial(_given, Prompt(variable, None, self._today, problem))
        if read and prefix and name == path and problem.variables[name].type == "any":
            read = partial(_keeping_its_type, read)
        key = name, read, not variable or variable.type == "list" or name in self._presences
        if self._many and type(written) is str and len(self._keys[prefix]) < MAX_KEYS:
            self._keys[prefix][written] = key
        return key

    def _unnested(self, facts: Facts, name: str, read: FactReader | None, raw: object) -> Read:
        """Take the facts inside a list or a structure, and give its own value, if it has one."""
        if isinstance(raw, str) and raw.lstrip().startswith(("[", "{")):
            raw = from_json(raw)
        is_presence = name in self._presences
        if not read or (is_presence and (raw is None or isinstance(raw, Mapping | Record))):
            if read:
                facts.setdefault(name, raw is not None)
            self._structure(facts, name, raw)
            return raw is not None if read else UNKNOWN
        if is_presence or not isinstance(raw, (list, tuple)):
            return read(raw)
        if (length := read(len(raw))) is not UNKNOWN:
            facts.setdefault(name, length)
        if self._problem.variables[name].max is None and len(raw) > (room := self._room(name)) > 0:
            raise NoFit(f"The rules allow for {room} at most, since the list has no `max`.")
        for place, item in enumerate(raw):
            self._structure(facts, f"{name}[{place}]", item)
        return length

    def _structure(self, facts: Facts, name: str, raw: object) -> None:
        """The fields of a structure, or of one item of a list."""
        raw = dict(raw.items) if type(raw) is Record else raw
        if type(raw) is dict or isinstance(raw, Mapping):
            self._fill(facts, f"{name}.", raw)
            return
        fields = [each for each in self._problem.variables if each.startswith(f"{name}.")]
        if raw is not None and raw != "" and (len(fields) != 1 or not name.endswith("]")):
            wanted = ", ".join(each.removeprefix(f"{name}.") for each in fields[:LISTED_NAMES])
            raise InputError(f"{name} must be a mapping of its own facts ({wanted})")
        self._fill(facts, "", dict.fromkeys(fields, raw))

    def _room(self, name: str) -> int:
        """How many items of a list have facts of their own."""
        if name not in self._rooms:
            inside = (each for each in self._problem.variables if each.startswith(f"{name}["))
            self._rooms[name] = len({each.removeprefix(name).partition("]")[0] for each in inside})
        return self._rooms[name]


def _keeping_its_type(read: FactReader, raw: object) -> Read:
    """In a mapping, text for a fact of no declared type is text, whatever it spells."""
    return checked_text(raw) if isinstance(raw, str) else read(raw)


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


def _given(prompt: Prompt, raw: object) -> Read:
    """Nobody is there to confirm an offer or to be helped, so each of those is an error."""
    variable = prompt.variable
    match read_reply(prompt, raw):
        case Given(value) | Bounded(value, None):
            return value
        case Unsure():
            return UNKNOWN
        case Offer(_, reason, rough=True):
            fault = f"{reason} " + tr("Give the exact value, or a range that it is surely in.")
        case Offer(likely, doubt) | Bounded(likely, doubt):
            unit = variable.unit
            shown = (
                show_bound(likely, unit)
                if isinstance(likely, Bound)
                else show_quantity(likely, unit)
            )
            fault = f"{doubt} " + tr("If you mean {value}, give that.", value=shown)
        case Misfit(reason):
            fault = reason
        case _:
            fault = tr("{said} is a question, not a value.", said=quoted(str(raw)))
            fault = f"{fault} {variable.help or ''}".strip()
    raise InputError(f"{variable.name}: {fault}")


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
            if variable.ask and variable.source and variable.source.text.endswith(variable.ask):
                spellings.setdefault(_plain(variable.ask), set()).add(name)  # A table's heading.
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
