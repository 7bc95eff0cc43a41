"""Many cases for one Rulebook: a Decision for each, with no proof, assessment or question."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from askfirst.asking.delivery import Terminal
from askfirst.errors import InputError
from askfirst.investigation.case import Case
from askfirst.problem import Bound, Known, Undefined, Value
from askfirst.problem.display import to_json
from askfirst.problem.model import clock_facts
from askfirst.readers.facts import CaseReader
from askfirst.reasoning.decide import Outcome
from askfirst.reasoning.requirements import undefined_requirement

_PLAIN = frozenset({bool, int, str})


@dataclass(slots=True, repr=False)
class Decision:
    """How one case came out. It agrees with the Turn that `Engine.solve` gives."""

    terminal: Terminal
    exact: Mapping[str, Value]
    """The settled goals, with a Fraction for a number that is not whole and a date as one."""
    needs: tuple[str, ...] = ()
    """The facts that an open goal depends on, in declared order."""
    family: str | None = None
    """Why there is no answer, unless that is an `error`."""
    error: str | None = None
    """Why the facts could not be read: the InputError that `solve` would raise."""

    @property
    def values(self) -> dict[str, Any]:
        """The settled goals as JSON data, as in a Turn."""
        return {n: v if type(v) in _PLAIN else to_json(v) for n, v in self.exact.items()}

    def to_dict(self) -> dict[str, Any]:
        """The decision as JSON data."""
        return {
            "terminal": self.terminal.value,
            "values": self.values,
            "needs": list(self.needs),
            "family": self.family,
            "error": self.error,
        }

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in self.to_dict().items() if value)
        return f"Decision({', '.join(shown)})"


class CaseDecider:
    """Reads and decides cases on one date. With `asking`, the gate is open."""

    def __init__(self, case: Case, today: date, *, asking: bool) -> None:
        self.problem = problem = case.problem
        self.decider = case.decider
        self._reader = CaseReader(problem, today)
        self._today = clock_facts(problem, today)
        self._asking = asking

    def __call__(self, case: Mapping[str, object]) -> Decision:
        try:
            facts = self.read(case)
        except InputError as error:
            return Decision(Terminal.REFUSED, {}, error=str(error))
        return self.decision(facts, self.decider.decide(facts))

    def read(self, case: Mapping[str, object]) -> dict[str, Value | Bound]:
        """The case's facts and bounds, and today's date if the rules use it."""
        facts = self._reader(case)
        if self._today:
            if not self._today.keys().isdisjoint(facts):
                raise InputError("Today's date is fixed at the start, with `today`.")
            facts |= self._today
        return facts

    def decision(self, facts: Known, outcome: Outcome) -> Decision:
        """What an outcome comes to for the user."""
        settled, memo, needs, one_would_do, stop = outcome
        if memo is not None:
            return Decision(Terminal.ANSWERED, settled)
        if stop == "conflict":
            if undefined_requirement(self.problem, facts):
                return Decision(Terminal.REFUSED, {}, family="undefined_result")
            return Decision(Terminal.CONTRADICTION_DETECTED, {}, family="contradiction")
        if stop:
            return Decision(Terminal.REFUSED, {}, family="limit_reached")
        values = {name: each for name, each in settled.items() if not isinstance(each, Undefined)}
        if len(values) == len(self.problem.goals):
            return Decision(Terminal.ANSWERED, values)
        if not needs:
            family = "undefined_result" if len(values) < len(settled) else "underdetermined"
            return Decision(Terminal.REFUSED, values, family=family)
        if self._asking and one_would_do is None:
            one_would_do = self.decider.one_would_do(facts)
        terminal = Terminal.QUESTION_NEEDED if self._asking and one_would_do else Terminal.REFUSED
        return Decision(terminal, values, needs, "missing_fact")
