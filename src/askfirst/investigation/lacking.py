"""What a turn's open goals may still need, found with no reasoning.

It is for a question that was served, and is later read with the gate shut. Proving what each goal
needs takes ten to a hundred times as long as the read, so every fact that may matter is listed,
and the goal says that its list is unproven.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from askfirst.problem import Expr, Problem, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import names


class Lacking:
    """Which facts of one Problem are tied to which goals."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        variables = problem.variables
        lists = frozenset(name for name, each in variables.items() if each.type == "list")
        self._slots: list[tuple[str, Expr | None, frozenset[str]]] = [
            (name, each.when, lists.intersection(names(each.when) if each.when and lists else ()))
            for name, each in variables.items()
            if each.askable
        ]
        """Each askable fact, its `when`, and the lists that must have a length for it to exist."""

    def unknown(self, facts: Mapping[str, Value], live: Container[str] | None = None) -> list[str]:
        """The askable facts with no value: those that are `live`, or else not ruled out."""
        given = facts.keys()
        slots = {s: when for s, when, lists in self._slots if s not in given and given >= lists}
        if live is not None:
            return [slot for slot in slots if slot in live]
        holds, ruled_out = Evaluation(facts, self._problem.definitions), set()
        for when in filter(None, set(slots.values())):
            with suppress(KeyError):
                if holds(when) is False:
                    ruled_out.add(when)
        return [slot for slot, when in slots.items() if when not in ruled_out]

    @cached_property
    def tied_to(self) -> Mapping[str, Container[str]]:
        """For each goal, the names that bear on it: by a rule, a `when` or a constraint."""
        problem = self._problem
        rules = {name: names(each.expr) for name, each in problem.definitions.items()}
        ties = {n: names(each.when) if each.when else [] for n, each in problem.variables.items()}
        for index, constraint in enumerate(problem.constraints):
            ties[tie := f"constraint {index}"] = names(constraint.expr)
            for name in problem.variables.keys() & reachable(ties[tie], rules):
                ties[name].append(tie)
        ties = rules | ties
        return {goal.name: set(reachable(names(goal.expr), ties)) for goal in problem.goals}


def reachable(roots: Iterable[str], links: Mapping[str, Iterable[str]]) -> list[str]:
    """The roots and all that their links lead to, each once, nearest first."""
    found = list(seen := dict.fromkeys(roots))
    for name in found:
        for linked in links.get(name, ()):
            if linked not in seen:
                seen[linked] = None
                found.append(linked)
    return found
