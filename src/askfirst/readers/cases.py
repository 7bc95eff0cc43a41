"""Many cases for one Problem, each read as `read_facts` would, with a reader kept for each key."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Any

from askfirst.errors import InputError
from askfirst.problem import Bound, Problem, Value
from askfirst.readers.facts import UNKNOWN, FactReader, fact_named, fact_reader, read_facts

MAX_KEYS = 10_000
"""How many spellings of keys are remembered."""


class _NotPlain(Exception):
    """The case has something other than single values and lists of flat items."""


class CaseReader:
    """Single values and lists of flat items are read here, and any other case by `read_facts`."""

    def __init__(self, problem: Problem, today: date) -> None:
        self._problem = problem
        self._today = today
        self._readers: dict[object, tuple[str, FactReader]] = {}
        self._lists: dict[object, tuple[str, FactReader]] = {}

    def __call__(self, case: Mapping[str, object]) -> dict[str, Value | Bound]:
        if type(case) is dict:
            try:
                return self._plain(case)
            except (_NotPlain, InputError):
                pass  # `read_facts` words the error, so that it is the same everywhere.
        return read_facts(self._problem, case, today=self._today)

    def _plain(self, case: dict[str, Any]) -> dict[str, Value | Bound]:
        facts: dict[str, Value | Bound] = {}
        readers = self._readers
        for key, raw in case.items():
            if found := readers.get(key) or self._learn(key):
                name, read = found
                if name in facts:
                    raise _NotPlain
                if (value := read(raw)) is not UNKNOWN:
                    facts[name] = value
            else:
                self._list(*self._lists[key], raw, facts)
        return facts

    def _list(self, name: str, read: FactReader, raw: Any, facts: dict[str, Value | Bound]) -> None:
        if name in facts or (isinstance(raw, str) and raw.lstrip().startswith(("[", "{"))):
            raise _NotPlain
        items = raw if isinstance(raw, list | tuple) else ()
        if (length := read(len(raw) if items is raw else raw)) is not UNKNOWN:
            facts[name] = length
        for place, item in enumerate(items):
            if type(item) is not dict or not item:
                raise _NotPlain
            for field, given in item.items():
                key = (name, place, field)
                found = self._readers.get(key) or self._learn(f"{name}[{place}].{field}", key)
                if found is None or found[0] in facts:
                    raise _NotPlain
                if (value := found[1](given)) is not UNKNOWN:
                    facts[found[0]] = value

    def _learn(self, written: object, key: object = None) -> tuple[str, FactReader] | None:
        """The name and reader of a key; None for a list's, which is kept apart."""
        problem = self._problem
        if written in self._lists:
            return None
        name = fact_named(problem, written) if isinstance(written, str) else None
        if (
            name is None
            or name not in problem.variables
            or len(self._readers) + len(self._lists) > MAX_KEYS
        ):
            raise _NotPlain
        variable = problem.variables[name]
        if (key and variable.type == "any") or (
            problem.origin == "dmn" and self._in_structure(name)
        ):
            raise _NotPlain
        found = name, fact_reader(problem, name, today=self._today)
        if variable.type == "list":
            self._lists[written] = found
            return None
        self._readers[key or written] = found
        return found

    def _in_structure(self, name: str) -> bool:
        """Whether a DMN fact is, or is part of, a structure whose presence is itself a fact."""
        return any(
            other.startswith(f"{name}.") or name.startswith(f"{other}.")
            for other in self._problem.variables
        )
