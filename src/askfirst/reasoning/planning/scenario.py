"""A quick search for values that make terms true or false, guided by the terms' shape.

It follows `and`, `or`, `not` and rows down to yes/no facts and to tests of one fact. The rest, such
as a comparison of two amounts, is left to chance, so its caller checks the result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import attrgetter
from random import Random
from typing import TypeAlias, TypeVar

from askfirst.problem import Value
from askfirst.problem.shapes import BOOLEAN
from askfirst.reasoning.circuit.restriction import MAX_RECURSION, Restriction
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes, subject, support_of, tests_in
from askfirst.reasoning.planning.prior import Prior, extremes

MAX_SETBACKS = 200
"""How many terms may fail to be forced, before a scenario gives up."""
MAX_ROWS_AVOIDED = 24
"""How many of the rows before a wanted one are made not to fire; the rest are left to chance."""
MAX_TESTS = 32
"""How many tests of one variable are met; the rest are left to chance."""
MAX_SOLVED = 100
"""How many comparisons one sample may solve."""
MAX_TRIED = 8
"""How many variables are changed to solve one, and how many values are tried for each."""

Need: TypeAlias = tuple[Term, bool]

_Item = TypeVar("_Item")
_LOGICAL = ("and", "or", "not")
_FOLLOWED = (*_LOGICAL, "first")
_DEPTH = attrgetter("depth")


class Scenario:
    """Seed 0 takes the shallowest way to each need, and the others take ways at random."""

    def __init__(self, prior: Prior, seed: int) -> None:
        self._prior = prior
        self._seed = seed
        self.truths: dict[Term, bool] = {}
        """What has been forced, in order, so that it can be taken back."""
        self._tests: dict[Term, dict[Term, None]] = {}
        """For each variable, the tests of it that were ever tried."""
        self._left: dict[Term, None] = {}
        """The terms that were ever left to chance."""
        self._failed: set[tuple[Term, bool, int]] = set()
        self.is_proof = True
        """Whether the goal is sure to follow the variable that was exposed, with no evaluation."""

    @cached_property
    def random(self) -> Random:
        """Its source of chance, made late since most scenarios need none."""
        return Random(self._seed)

    def expose(self, goal: Term, variable: Term, hidden: int) -> tuple[list[Term], bool]:
        """A way down from a goal to a variable, and whether all beside it could be made neutral.

        It relies on the variable itself, or on a `hidden` one, only where nothing else will do.
        """
        path, exposed, bit = [goal], True, variable.support
        barred = bit | hidden
        while args := (term := path[-1]).args:
            ways = [way for way, arg in enumerate(args) if arg.support & bit]
            if self._seed:
                self.random.shuffle(ways)
            if term.op not in _LOGICAL:
                self.is_proof = False
            for way in ways:
                if self._force_all(_exposing(term, way), barred, 0):
                    break
            else:
                self.is_proof = False
                met = (w for w in ways if all(self.meet(n, barred) for n in _exposing(term, w)))
                exposed &= (way := next(met, -1)) >= 0
                way = ways[0] if way < 0 else way
            path.append(args[way])
        self.is_proof &= goal.shape is BOOLEAN and not self._left
        return path, exposed

    def meet(self, need: Need, avoided: int = 0) -> bool:
        """Try to make a term true or false, if possible without the `avoided` variables."""
        return self._force(*need, avoided, 0) or bool(avoided and self._force(*need, 0, 0))

    def passing(self, variable: Term, *more: Need) -> Sequence[Value] | None:
        """Values of a variable that meet what is needed of it, and `more`; None if nothing is."""
        needs = (*self._needs(variable), *more)
        return self._prior.passing(variable, needs) if needs else None

    def _needs(self, variable: Term) -> list[Need]:
        return [(t, self.truths[t]) for t in self._tests.get(variable, ()) if t in self.truths]

    def values(self) -> dict[Term, Value]:
        """A value for each variable of which something is needed."""
        values: dict[Term, Value] = {
            term: truth
            for term, truth in self.truths.items()
            if not (term.args or term in self._left)
        }
        for variable in self._tests:
            if passing := self.passing(variable):
                values[variable] = self.random.choice(passing)
        return values

    def sample(self, fill: Callable[[Term], Value], required: Term, kept: int = 0) -> Sample:
        """A sample of the scenario in which, with luck, a requirement holds too.

        A comparison in that which chance fails is then solved, without changing a `kept` variable.
        """
        earlier = set(self._left)
        self.meet((required, True), kept)
        sample, used = Sample(self.values(), fill), 0
        kept |= support_of(each for each in self.truths if not each.args)
        left = [each for each in self._left if each in self.truths and each not in earlier]
        for term in left[:MAX_SOLVED]:
            if (sample(term) is True) is not self.truths[term]:
                free = term.support & ~kept
                sample = self._solved(sample, term, free & ~used or free)
            used |= term.support
        return sample

    def _solved(self, sample: Sample, term: Term, free: int) -> Sample:
        """Give some free variables in turn a value after which folding leaves a term some hope."""
        variables = self._some([each for each in nodes([term], free) if not each.args])
        rest, truth = sample.leaving(support_of(variables), term), self.truths[term]
        for variable in variables:
            tests = tests_in([rest], variable.support).get(variable, ())
            values = self.passing(variable) or [c.value for c in self._prior.cells(variable, tests)]
            ends = () if self._needs(variable) else extremes(variable.value)
            for value in (sample(variable), *ends, *self._some(values)):
                after = Restriction({variable: value})(rest)
                if after.support or (after is TRUE) is truth:
                    rest, sample = after, sample.but(variable, value)
                    break
        return sample

    def _some(self, items: Sequence[_Item]) -> list[_Item]:
        return self.random.sample(items, min(len(items), MAX_TRIED))

    def _force_all(self, needs: Iterable[Need], barred: int, nesting: int) -> bool:
        truths = self.truths
        mark = len(truths)
        for term, truth in needs:
            if not self._force(term, truth, barred, nesting):
                while len(truths) > mark:
                    truths.popitem()
                return False
        return True

    def _force(self, term: Term, truth: bool, barred: int, nesting: int) -> bool:
        """Whether it was done, with no `barred` variable. If not, nothing has changed."""
        if term in self.truths:
            return self.truths[term] is truth
        op, support, failed = term.op, term.support, self._failed
        if support & barred == support:
            return not support and (term is TRUE) is truth
        if op == "var" and term.shape.sort == "boolean":
            done = True
        elif op in _FOLLOWED and nesting < MAX_RECURSION:
            if failed and ((term, truth, barred) in failed or len(failed) > MAX_SETBACKS):
                return False
            done = self._by_parts(term, truth, barred, nesting + 1)
        elif (
            (variable := subject(term)) is None
            or variable.shape.sort == "boolean"
            or len(self._needs(variable)) >= MAX_TESTS
        ):
            done, self._left[term] = True, None
        elif done := bool(self.passing(variable, (term, truth))):
            self._tests.setdefault(variable, {})[term] = None
        if done:
            self.truths[term] = truth
        else:
            failed.add((term, truth, barred))
        return done

    def _by_parts(self, term: Term, truth: bool, barred: int, nesting: int) -> bool:
        op, args = term.op, term.args
        if op == "not":
            return self._force(args[0], not truth, barred, nesting)
        if op == ("and" if truth else "or"):
            return self._force_all(zip(args, repeat(truth)), barred, nesting)
        if op == "first":
            self.is_proof = False
            ways = [*range(1, len(args), 2), len(args) - 1]
            ways = self.random.sample(ways, len(ways)) if self._seed else ways
            options = ([(args[way], truth), *_exposing(term, way)] for way in ways)
            return any(self._force_all(needs, barred, nesting) for needs in options)
        key = (lambda arg: arg.depth * self.random.random()) if self._seed else _DEPTH
        for arg in sorted(args, key=key):  # noqa: SIM110 - a generator would double the time.
            if self._force(arg, truth, barred, nesting):
                return True
        return False


def _exposing(term: Term, way: int) -> Iterable[Need]:
    """What must hold for one of a term's args to count."""
    op, args = term.op, term.args
    if op == "and" or op == "or":
        return zip(args[:way] + args[way + 1 :], repeat(op == "and"))
    if op != "first" and op != "table":
        return ()
    earlier = args[: min(way - way % 2, 2 * MAX_ROWS_AVOIDED) : 2]
    needs = [(test, False) for test in earlier if test.support]
    return [*needs, (args[way - 1], True)] if way % 2 else needs
