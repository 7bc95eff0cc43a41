"""Facts given by name, all at once, as exact values of a Problem's variables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from weakref import WeakKeyDictionary

from askfirst.errors import InputError
from askfirst.problem import TODAY, Problem, Record, Value, Variable
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies import Given, without_value
from askfirst.readers.replies.data import checked_text, from_json
from askfirst.readers.replies.values import read_value

LISTED_NAMES = 12

_SPELLINGS: WeakKeyDictionary[Problem, dict[str, set[str]]] = WeakKeyDictionary()


def read_facts(problem: Problem, facts: Mapping[str, object]) -> dict[str, Value]:
    """The facts that are known, by variable. Text is read as a reply is; None is unknown."""
    if not isinstance(facts, Mapping):
        raise InputError(f"facts must map names to values, not be a {type(facts).__name__}")
    values: dict[str, Value] = {}
    for written, raw in facts.items():
        for name, value in _read(problem, str(written), raw):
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


def _read(problem: Problem, written: str, raw: object) -> Iterator[tuple[str, Value]]:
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
            yield from _structure(problem, name, raw)
        elif presence and (raw is None or isinstance(raw, Mapping | Record)):
            yield name, raw is not None
            yield from _structure(problem, name, raw)
        elif variable.type == "list" and isinstance(raw, list | tuple):
            yield name, read_value(variable, len(raw), None)
            if variable.max is None and len(raw) > (room := _room(problem, name)) > 0:
                raise NoFit(f"The rules allow for {room} at most, since the list has no `max`.")
            for place, item in enumerate(raw):
                yield from _structure(problem, f"{name}[{place}]", item)
        elif given := _single(problem, variable, raw):
            yield name, given.value
    except NoFit as fault:
        raise InputError(f"{name}: {fault}") from None


def _single(problem: Problem, variable: Variable, raw: object) -> Given | None:
    dmn = problem.origin == "dmn"
    if raw is None:
        return Given(None) if dmn or variable.nullable else None
    if isinstance(raw, str) and dmn and variable.open and not variable.many:
        return Given(checked_text(raw))  # In FEEL, "GOLD" is not "gold".
    if isinstance(raw, str) and variable.type in ("text", "any"):
        return Given(read_value(variable, raw, None)) if raw or dmn else None
    if isinstance(raw, str) and not raw.strip():
        return None
    if valueless := without_value(variable, raw):
        return valueless if isinstance(valueless, Given) else None
    return Given(read_value(variable, raw, None))


def _structure(problem: Problem, name: str, raw: object) -> Iterator[tuple[str, Value]]:
    """The fields of a structure, or of one item of a list."""
    if isinstance(raw, Record):
        raw = dict(raw.items)
    if isinstance(raw, Mapping):
        for field, value in raw.items():
            variable = problem.variables.get(f"{name}.{field}")
            if variable and variable.type == "any" and isinstance(value, str):
                yield variable.name, checked_text(value)  # A mapping's values keep their types.
            else:
                yield from _read(problem, f"{name}.{field}", value)
        return
    fields = [each for each in problem.variables if each.startswith(f"{name}.")]
    if raw is not None and raw != "" and (len(fields) != 1 or not name.endswith("]")):
        wanted = ", ".join(each.removeprefix(f"{name}.") for each in fields[:LISTED_NAMES])
        raise InputError(f"{name} must be a mapping of its own facts ({wanted})")
    for field in fields:
        yield from _read(problem, field, raw)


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
        if _can_be_given(problem, variable) and "[" not in name and name != TODAY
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
            for whole in (name, *_enclosing(name)):
                spellings.setdefault(_plain(whole), set()).add(whole)
        _SPELLINGS[problem] = spellings
    return spellings


def _enclosing(name: str) -> list[str]:
    return [name[: dot.start()] for dot in re.finditer(r"\.(?=\S)", name)]


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())
