"""What a turn's open goals may still need, found with no reasoning.

It is for a question that was served, and is later read with the gate shut. Proving what each goal
needs would take far longer than the turn did, so every fact that may matter is listed.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace

from askfirst.investigation.turn import GoalState
from askfirst.problem import Expr, Problem, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import names


class Lacking:
    """Which facts of one Problem are tied to which goals."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._reach: dict[str, frozenset[str]] = {}
        self._ties: dict[str, list[str]] | None = None
        self._slots: list[tuple[str, Expr | None, frozenset[str]]] = []
        """Each askable fact, its `when`, and the lists that must have a length for it to exist."""
        variables = problem.variables
        lists = frozenset(name for name, each in variables.items() if each.type == "list")
        for name, each in variables.items():
            if each.askable:
                within = lists.intersection(names(each.when) if each.when and lists else ())
                self._slots.append((name, each.when, within))

    def unknown(
        self, facts: Mapping[str, Value], live: Container[str] | None = None
    ) -> tuple[str, ...]:
        """The askable facts with no value: those that are `live`, or else not ruled out."""
        if live is not None and self._problem.origin != "text":
            given = facts.keys()
            return tuple(
                slot
                for slot, _, lists in self._slots
                if slot in live and slot not in facts and (not lists or given >= lists)
            )
        holds, ruled_out = Evaluation(facts, self._problem.definitions), set()
        for when in {when for slot, when, _ in self._slots if when and slot not in facts}:
            with suppress(KeyError):
                if holds(when) is False:
                    ruled_out.add(when)
        return tuple(
            slot
            for slot, when, lists in self._slots
            if slot not in facts and when not in ruled_out and facts.keys() >= lists
        )

    def goals(
        self, goals: tuple[GoalState, ...], unknown: tuple[str, ...]
    ) -> tuple[GoalState, ...]:
        """The goals, each open one with those of the unknown facts that are tied to it."""
        return tuple(
            replace(goal, needs=tuple(filter(self._tied_to(goal.name).__contains__, unknown)))
            if goal.status == "open" and goal.needs is None
            else goal
            for goal in goals
        )

    def _tied_to(self, goal: str) -> frozenset[str]:
        if goal not in self._reach:
            ties = self._ties = self._ties or _ties(self._problem)
            waiting = names(*(each.expr for each in self._problem.goals if each.name == goal))
            found = set(waiting)
            for name in waiting:
                waiting += (new := [each for each in ties.get(name, ()) if each not in found])
                found.update(new)
            self._reach[goal] = frozenset(found)
        return self._reach[goal]


def _ties(problem: Problem) -> dict[str, list[str]]:
    """For each name, those that bear on it: by its rule, its `when`, or a constraint on both."""
    ties = {name: names(each.expr) for name, each in problem.definitions.items()}
    rules = dict(ties)
    for name, each in problem.variables.items():
        ties[name] = names(each.when) if each.when else []
    for index, constraint in enumerate(problem.constraints):
        ties[tie := f"constraint {index}"] = names(constraint.expr)
        waiting = list(ties[tie])
        seen = set(waiting)
        for name in waiting:
            waiting += (new := [each for each in rules.get(name, ()) if each not in seen])
            seen.update(new)
            if name in problem.variables:
                ties[name].append(tie)
    return ties
