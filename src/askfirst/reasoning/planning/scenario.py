"""A quick search for values that make some terms true or false. Its caller checks the result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from askfirst.problem import Value
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes, subject
from askfirst.reasoning.planning.influence import chance, note_chances
from askfirst.reasoning.planning.prior import Prior, outcome

MAX_SETBACKS = 40
"""How many of its choices one scenario may take back."""
MAX_NESTING = 50
MAX_ROWS_AVOIDED = 24
"""How many of the rows before a wanted one are made not to fire; the rest are left to chance."""

Need: TypeAlias = tuple[Term, bool]


class _Choice(NamedTuple):
    value: Value
    passes: tuple[Need, ...] | None
    """The tests that it was picked for; None if it may not change."""


class Scenario:
    """Leaves the variables in `free` without values, and avoids relying on the `hidden`."""

    def __init__(
        self, circuit: Circuit, prior: Prior, random: Random, free: int = 0, hidden: int = 0
    ) -> None:
        self._circuit = circuit
        self._prior = prior
        self._random = random
        self._free = free
        self.hidden = hidden
        self.strict = False
        """Whether to fail, rather than rely on the value of a hidden variable."""
        self.arithmetic = True
        """Whether it tries to meet comparisons of several variables, or leaves them to chance."""
        self._truths: dict[Term, bool] = {}
        self._picks: dict[Term, _Choice] = {}
        self._setbacks = 0
        self.steps = 0

    def values(self) -> dict[Term, Value]:
        """The variables that were given values."""
        values: dict[Term, Value] = {
            t: truth
            for t, truth in self._truths.items()
            if t.op == "var" and t.value.type == "boolean"
        }
        return values | {variable: pick.value for variable, pick in self._picks.items()}

    def meet(self, needs: list[Need], nesting: int = 0) -> bool:
        """Try to make each term true or false as needed: first what is forced, then what is not."""
        truths = self._truths
        choices: list[Need] = []
        while needs:
            term, truth = needs.pop()
            op = term.op
            self.steps += 1
            if term in truths or not term.support:
                if truths.get(term, term is TRUE) is not truth:
                    return False
                continue
            if term.support == self._free:
                continue
            truths[term] = truth
            if op == "not":
                needs.append((term.args[0], not truth))
            elif op == ("and" if truth else "or"):
                needs += [(arg, truth) for arg in term.args]
            elif self.strict and not term.support & ~self.hidden:
                return False
            elif op in ("and", "or", "first"):
                choices.append((term, truth))
            elif term.args and subject(term) is None:
                choices += [(term, truth)] * self.arithmetic
            elif term.args and not self._pass(term, truth):
                return False
        return nesting > MAX_NESTING or all(self._choose(*need, nesting + 1) for need in choices)

    def _choose(self, term: Term, truth: bool, nesting: int) -> bool:
        mark, picks = len(self._truths), self._picks
        for option in self._options(term, truth):
            if self.meet(option, nesting):
                return True
            self._setbacks += 1
            if self._setbacks > MAX_SETBACKS:
                break
            while len(self._truths) > mark:
                self._truths.popitem()
            self._picks = picks
        return False

    def _options(self, term: Term, truth: bool) -> Iterator[list[Need]]:
        args = term.args
        if term.op in ("and", "or"):
            for arg in sorted(args, key=lambda arg: self._promise(arg, truth), reverse=True):
                yield [(arg, truth)]
        elif term.op == "first":
            ways = [*range(1, len(args), 2), len(args) - 1]
            for way in sorted(ways, key=lambda way: self._promise(args[way], truth), reverse=True):
                yield [*_reaching(term, way), (args[way], truth)]
        else:
            for _ in range(3):
                yield self._narrowed(term, truth)

    def _promise(self, term: Term, truth: bool) -> float:
        if term in self._truths:
            return 2 if self._truths[term] is truth else -1
        if term.chance is None:
            note_chances(nodes([term]), self._prior)
        likely = (chance(term) if truth else 1 - chance(term)) * self._random.random() / term.depth
        return likely / 1000 if term.support & (self._free | self.hidden) else likely

    def _narrowed(self, term: Term, truth: bool) -> list[Need]:
        """Fix all but one of a term's variables, which may leave a simple test of the last."""
        variables = self._circuit.within(term.support & ~self._free & ~self.hidden)
        known = self.values()
        pinned = {variable for variable, pick in self._picks.items() if pick.passes is None}
        loose = [each for each in variables if each not in pinned and each not in self._truths]
        loose = [
            each for each in loose if each.value.askable and each.shape.sort in ("number", "date")
        ] or loose
        last = self._random.choice(loose) if loose and len(variables) > 1 else None
        fixed = {
            variable: known[variable]
            if variable in known
            else self._prior.sample(variable, self._random)
            for variable in variables
            if variable is not last
        }
        self._picks = self._picks | {
            variable: _Choice(value, None) for variable, value in fixed.items()
        }
        self._truths |= {
            variable: value for variable, value in fixed.items() if type(value) is bool
        }
        rest = Restriction(fixed)(term)
        return [] if rest is term else [(rest, truth)]

    def _pass(self, test: Term, truth: bool) -> bool:
        """Pick a value that meets a test, and those that its variable already had to."""
        variable = test.args[0] if test.args[0].support else test.args[1]
        pick = self._picks.get(variable)
        passes = (
            None
            if pick and pick.passes is None
            else (*((pick and pick.passes) or ()), (test, truth))
        )
        values: Sequence[Value] = [pick.value] if pick else []
        if passes and not (pick and (outcome(test, pick.value) is TRUE) is truth):
            values = self._prior.passing(variable, passes)
        elif pick and (outcome(test, pick.value) is TRUE) is not truth:
            return False
        if values:
            self._picks = self._picks | {variable: _Choice(self._random.choice(values), passes)}
        return bool(values)


def exposing(goal: Term, variable: Term, random: Random) -> tuple[list[Term], list[Need]]:
    """One way down from a goal to a variable, and what must hold for the goal to follow it."""
    path, needs = [goal], []
    while args := path[-1].args:
        term = path[-1]
        ways = [index for index, arg in enumerate(args) if arg.support & variable.support]
        way = ways[int(len(ways) * random.random() ** 2)]
        if term.op in ("and", "or"):
            needs += [(arg, term.op == "and") for arg in args[:way] + args[way + 1 :]]
        elif term.op in ("first", "table"):
            needs += _reaching(term, way)
        path.append(args[way])
    return path, needs


def _reaching(table: Term, way: int) -> list[Need]:
    """What must hold for one of a table's args to count."""
    earlier = table.args[: min(way - way % 2, 2 * MAX_ROWS_AVOIDED) : 2]
    needs = [(test, False) for test in earlier if test.support]
    return [*needs, (table.args[way - 1], True)] if way % 2 else needs
