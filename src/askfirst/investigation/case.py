"""A Problem with its reasoner, and the look-ups that every turn makes in it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from askfirst.problem import TODAY, Bound, Definition, Goal, Problem, Value
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import show, show_quantity
from askfirst.problem.expressions import names
from askfirst.problem.values import identity
from askfirst.reasoning import Reasoner

if TYPE_CHECKING:
    from askfirst.reasoning.decide import Decider


class Case:
    """Shared by every investigation of one Problem, on any thread."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.is_story = problem.origin == "text"
        self.goals: Mapping[str, Goal] = {goal.name: goal for goal in problem.goals}
        self.reasoner = Reasoner(problem)

    def prepare(self) -> None:
        """Do now the work that grows with the rules, rather than in a user's first turn."""
        self.reasoner.prepare()
        _ = self.used_by

    @cached_property
    def decider(self) -> Decider:
        """The rules compiled for deciding many cases."""
        from askfirst.reasoning.decide import Decider

        return Decider(self.reasoner)

    @cached_property
    def used_by(self) -> Mapping[str, list[str]]:
        """For each name on which a goal rests, the definitions that refer to it directly."""
        users: dict[str, list[str]] = {name: [] for name in self.goals_using}
        for name, definition in reversed(list(self.problem.definitions.items())):
            if name in users:
                for used in names(definition.expr):
                    users.setdefault(used, []).insert(0, name)
        return users

    @cached_property
    def goals_using(self) -> Mapping[str, list[str]]:
        """For each name, the goals that refer to it directly."""
        goals: dict[str, list[str]] = {}
        for goal in self.problem.goals:
            for name in names(goal.expr):
                goals.setdefault(name, []).append(goal.name)
        return goals

    @cached_property
    def constraint_names(self) -> list[list[str]]:
        """The names in each constraint, in the constraints' order."""
        return [names(constraint.expr) for constraint in self.problem.constraints]

    @cached_property
    def only_names(self) -> frozenset[str]:
        """The facts that are asked for only so that other questions can use a name."""
        naming = {variable.named_by for variable in self.problem.variables.values()}
        return frozenset(name for name in naming if name and name not in self.used_by)

    def sole_rule(self, slot: str, live: frozenset[str]) -> str | None:
        """The label of the one open rule that uses the slot, if there is only one."""
        rules = [name for name in self.used_by.get(slot, ()) if name in live]
        return self.label(rules[0], {}) if len(rules) == 1 else None

    def label(self, name: str, facts: Mapping[str, Value]) -> str:
        """What the user knows a variable, definition or goal as. It never reads as a question."""
        if name == TODAY:
            return "today"
        variable = self.problem.variables.get(name)
        if variable is None:
            return self._derived(name).label.rstrip("?")
        return variable.label.rstrip("?").replace(
            "{name}", self.item_name(name, facts) or "this one"
        )

    def _derived(self, name: str) -> Definition | Goal:
        return self.problem.definitions.get(name) or self.goals[name]

    def item_name(self, name: str, facts: Mapping[str, Value]) -> str | None:
        """What the user called the list item that this variable is about."""
        given = facts.get(self.problem.variables[name].named_by or "")
        return given if isinstance(given, str) else None

    def shown(self, name: str, value: Value | Bound) -> str:
        """A variable's or definition's value, with its unit or by its label."""
        if isinstance(value, Bound):
            return show_bound(value, self.problem.variables[name].unit)
        variable = self.problem.variables.get(name)
        if variable is None:
            return show_quantity(value, self._derived(name).unit)
        labels = {identity(choice.value): choice.label for choice in variable.choices}
        if labels and isinstance(value, tuple):
            return show(tuple(labels.get(identity(item), item) for item in value))
        return labels.get(identity(value)) or show_quantity(value, variable.unit)

    def statement(self, name: str, value: Value | Bound, facts: Mapping[str, Value]) -> str:
        """A name and its value, as "Age: 70 years"."""
        return f"{capitalised(self.label(name, facts))}: {self.shown(name, value)}"


def capitalised(text: str) -> str:
    """The text with a first capital, and the rest left alone."""
    return text[:1].upper() + text[1:]


def listed(items: list[str], word: str = "and", *, most: int = 12) -> str:
    """Items joined as in a sentence, cut short if there are many."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
