"""The definitions of determined, relevant and cheapest, applied by trying every case."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations, compress, product

from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import identity


def domain(variable):
    """Each value of a variable with few, and its chance."""
    if variable.type == "boolean":
        chances = [(True, variable.likelihood), (False, 1 - variable.likelihood)]
    else:
        values = [choice.value for choice in variable.choices] or range(
            variable.min, variable.max + 1
        )
        if variable.many:
            values = [
                tuple(compress(values, picks)) for picks in product((0, 1), repeat=len(values))
            ]
        chances = [(value, Fraction(1, len(values))) for value in values]
    if variable.nullable:
        return [
            *((value, chance * Fraction(9, 10)) for value, chance in chances),
            (None, Fraction(1, 10)),
        ]
    return chances


class Cases:
    """Every consistent world of a Problem."""

    def __init__(self, problem, constraints=None):
        self.problem = problem
        self.worlds = []
        constraints = problem.constraints if constraints is None else constraints
        for picks in product(*map(domain, problem.variables.values())):
            values = dict(zip(problem.variables, (value for value, _ in picks), strict=True))
            evaluation = Evaluation(values, problem.definitions)
            if all(evaluation(each.expr) is True for each in constraints):
                self.worlds.append((values, evaluation, math.prod(chance for _, chance in picks)))

    def given(self, facts):
        return [w for w in self.worlds if all(w[0][name] == value for name, value in facts.items())]

    def values(self, expr, facts):
        """The values that an expression can take, by identity."""
        return {identity(evaluation(expr)) for _, evaluation, _ in self.given(facts)}

    def settled(self, facts):
        found = {goal.name: self.values(goal.expr, facts) for goal in self.problem.goals}
        return {name: values.pop() for name, values in found.items() if len(values) == 1}

    def askable(self, facts, skipped=()):
        variables = self.problem.variables.values()
        return [
            v.name for v in variables if v.askable and v.name not in facts and v.name not in skipped
        ]

    def allowed(self, slot, facts):
        when = self.problem.variables[slot].when
        return when is None or self.values(when, facts) == {identity(True)}

    def relevant(self, facts, skipped=(), goals=None):
        """The facts that are, in some world, in a minimal set that determines a goal."""
        worlds, askable = self.given(facts), self.askable(facts, skipped)

        @cache
        def determining(goal, slots):
            values = {}
            for world, evaluation, _ in worlds:
                values.setdefault(tuple(world[s] for s in slots), set()).add(
                    identity(evaluation(goal.expr))
                )
            return {
                n
                for n, (w, _, _) in enumerate(worlds)
                if len(values[tuple(w[s] for s in slots)]) == 1
            }

        return {
            slot
            for goal in goals or self.problem.goals
            for size in range(1, len(askable) + 1)
            for slots in combinations(askable, size)
            for slot in slots
            if determining(goal, slots) - determining(goal, tuple(s for s in slots if s != slot))
        }

    def could_settle(self, facts, skipped=()):
        """Whether some run of questions that are allowed settles another goal."""
        before = len(self.settled(facts))
        for world, _, _ in self.given(facts):
            told = dict(facts)
            while slots := [s for s in self.askable(told, skipped) if self.allowed(s, told)]:
                told |= {slot: world[slot] for slot in slots}
            if len(self.settled(told)) > before:
                return True
        return False

    def expected_cost(self, choose):
        """The least expected cost of settling every goal, if each turn asks from `choose`."""

        @cache
        def cost(told):
            facts = dict(told)
            if len(self.settled(facts)) == len(self.problem.goals):
                return 0
            worlds = self.given(facts)
            return min(
                self.problem.variables[slot].cost * sum(chance for _, _, chance in worlds)
                + sum(
                    cost(told | {(slot, reply)})
                    for reply in {world[slot] for world, _, _ in worlds}
                )
                for slot in choose(facts)
            )

        return cost(frozenset())
