"""A search for two samples that differ in one fact and in a goal.

Such a pair is a witness that the goal is open and that the fact is relevant to it. Finding none
shows nothing. Each search has its own seed, so its result depends on the terms alone.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from random import Random
from typing import Any, NamedTuple, TypeAlias, cast

from askfirst.problem import Value
from askfirst.problem.domains import any_value, on_a_line
from askfirst.problem.shapes import position
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import TRUE, Term, subject, support_of
from askfirst.reasoning.planning.prior import Prior, extremes, outcome
from askfirst.reasoning.planning.scenario import Scenario, exposing

ATTEMPTS = 6
"""How many searches, with the seeds from 0, are made for one variable and goal."""
MAX_WORK = 2500
"""How many terms one search may evaluate while it adjusts its samples."""
MAX_TESTS = 12
"""How many of a variable's tests are heeded in choosing its two values."""
MAX_MOVED_SINGLY = 24
"""Where a term has more variables than this, they are first changed many at a time."""
MAX_PROBES = 4
"""How many hidden variables are tried one at a time, before a proof that none matters."""
STEP_WORK = 8
"""What each step of a Scenario is charged, in terms evaluated."""
PROOF_WORK = 5_000
"""The same, for a proof that no hidden variable matters."""

SettlingTest: TypeAlias = Callable[[Mapping[str, Value], Value], bool]
"""Whether some more facts are proven to give the goal this value."""


class Pair(NamedTuple):
    """Two samples that differ in one variable."""

    one: Sample
    other: Sample

    def but(self, variable: Term, value: Value) -> Pair:
        """The same pair with another variable changed in both."""
        return Pair(self.one.but(variable, value), self.other.but(variable, value))

    def splits(self, term: Term) -> bool:
        """Whether a term has two values here."""
        one, other = self.one(term), self.other(term)
        return one is not other and (type(one) is not type(other) or one != other)


def ordinary(variable: Term) -> Value:
    """An ordinary value: false, the first choice, or the number in its range nearest to 0."""
    return False if variable.value.type == "boolean" else any_value(variable.value)


def greatest(variable: Term) -> Value:
    """True, or the top of a number's range, or else an ordinary value."""
    if variable.value.type == "boolean":
        return True
    return (extremes(variable.value) or [ordinary(variable)])[-1]


def satisfying(circuit: Circuit, prior: Prior, condition: Term) -> Sample | None:
    """A sample in which a condition is true, if one is found."""
    if (sample := Sample({}, ordinary))(condition) is True:
        return sample
    for number in range(ATTEMPTS):
        random = Random(number)
        scenario = Scenario(circuit, prior, random)
        scenario.meet([(condition, True)])
        sample = Sample(scenario.values(), drawing(prior, random) if number else ordinary)
        if sample(condition) is True:
            return sample
    return None


def assorted_samples(prior: Prior) -> Iterator[Sample]:
    """A few random samples, then an ordinary one and the greatest; the same every time."""
    fills = (drawing(prior, Random(seed)) for seed in range(3))
    return (Sample({}, fill) for fill in chain(fills, (ordinary, greatest)))


def drawing(prior: Prior, random: Random) -> Callable[[Term], Value]:
    """A `fill` that gives each variable any of its values."""
    return lambda variable: prior.sample(variable, random)


class Search:
    """Follows one way from a variable up to a goal, carrying a difference along it.

    It starts with two values of the variable. Wherever the next term up has the same value for
    both, it changes another variable until that term has two.
    """

    def __init__(
        self, circuit: Circuit, prior: Prior, variable: Term, hidden: int, seed: int
    ) -> None:
        self._circuit = circuit
        self._prior = prior
        self._variable = variable
        self._hidden = hidden
        self._seed = seed
        self._random = Random(seed)
        self.work = 0

    def witness(self, goal: Term, constraint: Term, prove: SettlingTest | None) -> Pair | None:
        """Consistent samples with two values of the goal, one of which no hidden fact changes."""
        path, needs = exposing(goal, self._variable, self._random)
        scenario = Scenario(
            self._circuit, self._prior, self._random, self._variable.support, self._hidden
        )
        scenario.strict, scenario.arithmetic = self._seed in (2, 3), self._seed > 2
        exposed = scenario.meet(needs)
        scenario.hidden, scenario.arithmetic = 0, True
        scenario.meet([(constraint, True)])
        self.work = STEP_WORK * scenario.steps
        if not exposed and self._seed < ATTEMPTS - 2:
            return None
        fill = drawing(self._prior, self._random) if self._seed % 2 else ordinary
        sample = Sample(scenario.values(), fill)
        first, second = self._replies(path, constraint, sample)
        sample = sample.but(self._variable, first)
        sample(goal)
        pair = self._carried(Pair(sample, sample.but(self._variable, second)), path)
        self.work += sample.work[0]
        if pair is None or not all(each(constraint) is True for each in pair):
            return None
        if (
            self._hidden
            and prove
            and not any(self._settles(each, goal, constraint, prove) for each in pair)
        ):
            return None
        return pair

    def _settles(self, sample: Sample, goal: Term, constraint: Term, prove: SettlingTest) -> bool:
        """Whether a sample's other values fix the goal, whatever the hidden variables are."""
        hidden = self._circuit.within(self._hidden & goal.support)[:MAX_PROBES]
        draw = drawing(self._prior, self._random)
        probes = chain(
            (sample.refilled(self._hidden, fill) for fill in (ordinary, greatest, draw, draw)),
            (sample.but(each, end) for each in hidden for end in self._ends(each)),
        )
        if any(Pair(sample, each).splits(goal) and each(constraint) is True for each in probes):
            return False
        told = self._circuit.within((goal.support | constraint.support) & ~self._hidden)
        values = {each: sample(each) for each in told}
        if not Restriction(values)(goal).support:
            return True
        self.work += PROOF_WORK
        return prove({each.value.name: value for each, value in values.items()}, sample(goal))

    def _replies(
        self, path: Sequence[Term], constraint: Term, sample: Sample
    ) -> tuple[Value, Value]:
        """Two values of the variable that the term above it is likely to tell apart."""
        variable, random, prior = self._variable, self._random, self._prior
        declared = variable.value
        if declared.type == "boolean" and not declared.nullable:
            return True, False
        test = path[-2] if len(path) > 1 and subject(path[-2]) is variable else None
        if test is None and variable.shape.sort == "date":
            # A date has no ends to try, but the other values turn a comparison into a test of it.
            above = (term for term in path[::-1] if term.shape.sort == "boolean")
            test = next(iter(_tests(variable, self._alone(next(above, TRUE), sample))), None)
        constraint = self._alone(constraint, sample)
        limits = _tests(variable, constraint)[:MAX_TESTS]
        if test is None and (ends := extremes(declared)) and not limits:
            # The two ends first; then, with later seeds, one or both from anywhere.
            values = [*ends, *(prior.sample(variable, random) for _ in range(self._seed // 2))]
            return values[-2], values[-1]
        others = _tests(variable, path[0]) if self._seed else []
        tests = [*limits, *random.sample(others, min(len(others), MAX_TESTS))]
        values = [cell.value for cell in prior.cells(variable, [*tests, test] if test else tests)]
        if on_a_line(declared) and not declared.nullable:
            values.sort(key=cast(Any, position))
        if len(values) > 2 and constraint.support == variable.support:
            values = [
                v for v in values if Sample({variable: v}, ordinary)(constraint) is True
            ] or values
        if test is not None:
            outcomes = pairwise((value, outcome(test, value) is TRUE) for value in values)
            if steps := [(a, b) for (a, passes), (b, too) in outcomes if passes is not too]:
                return random.choice(steps)
        values += (prior.sample(variable, random) for _ in range(2))
        return random.choice(values), random.choice(values)

    def _alone(self, term: Term, sample: Sample) -> Term:
        """A term with the sample's values for its other variables; TRUE if it lacks this one."""
        if not term.support & self._variable.support:
            return TRUE
        others = self._circuit.within(term.support & ~self._variable.support)
        return Restriction({each: sample(each) for each in others})(term)

    def _carried(self, pair: Pair, path: Sequence[Term]) -> Pair | None:
        """The pair, adjusted until the top of the path has two values."""
        while True:
            level = next((n for n, term in enumerate(path) if pair.splits(term)), None)
            if not level:
                return None if level is None else pair
            for adjusted in self._adjustments(pair, path[level - 1]):
                if adjusted.splits(path[level - 1]):
                    pair = adjusted
                    break
                if pair.one.work[0] > MAX_WORK:
                    return None
            else:
                return None

    def _adjustments(self, pair: Pair, term: Term) -> Iterator[Pair]:
        """The pair with a term's other variables changed: to an end, and then to in between."""
        movable = term.support & ~self._variable.support & ~self._hidden
        now = {**pair.other.variables(), **pair.one.variables()}
        variables = [each for each in now if each.support & movable]
        self._random.shuffle(variables)
        variables.sort(key=lambda each: each.shape.sort != "number")
        before = identity(pair.one(term))
        if len(variables) > MAX_MOVED_SINGLY:
            for fill in (greatest, ordinary):
                yield from _moved_together(pair, term, variables, fill)
        for variable in variables:
            value = now[variable]
            for end in self._ends(variable):
                if end != value:
                    moved = pair.but(variable, end)
                    yield moved
                    if is_number(end) and is_number(value) and identity(moved.one(term)) != before:
                        yield from _bisection(pair, term, variable, value, end)

    def _ends(self, variable: Term) -> list[Value]:
        if variable.value.type == "boolean":
            return [True, False]
        draws = (self._prior.sample(variable, self._random) for _ in range(2))
        return extremes(variable.value) or list(draws)


def _moved_together(
    pair: Pair, term: Term, variables: Sequence[Term], fill: Callable[[Term], Value]
) -> Iterator[Pair]:
    """The pair with more or fewer variables refilled, closing in on where a term changes.

    This finds the threshold of a long sum, which no one of its parts can reach.
    """
    before = identity(pair.one(term))

    def moved(count: int) -> Pair:
        support = support_of(variables[:count])
        return Pair(pair.one.refilled(support, fill), pair.other.refilled(support, fill))

    near, far = 0, len(variables)
    if identity(moved(far).one(term)) == before:
        return
    while far - near > 1:
        middle = (near + far) // 2
        yield (trial := moved(middle))
        near, far = (middle, far) if identity(trial.one(term)) == before else (near, middle)
    trial, last = moved(near), variables[near]
    if is_number(start := trial.one(last)) and is_number(stop := fill(last)):
        yield from _bisection(trial, term, last, start, stop)


def _bisection(pair: Pair, term: Term, variable: Term, start: Any, stop: Any) -> Iterator[Pair]:
    """The pair at whole values of a variable ever nearer to where the term changes."""
    before = identity(pair.one(term))
    near, far = 0, math.floor(abs(stop - start))
    while far - near > 1:
        # Halving the logarithm first, since an open range is searched out to a far-off number.
        step = math.isqrt((near + 1) * far) if far > 8 * (near + 1) else (near + far) // 2
        moved = pair.but(variable, start + step if stop > start else start - step)
        yield moved
        near, far = (step, far) if identity(moved.one(term)) == before else (near, step)


def _tests(variable: Term, root: Term) -> list[Term]:
    """The terms under `root` that test a variable against a constant."""
    found = [root] if root.support & variable.support else []
    seen = set(found)
    for term in found:
        for arg in term.args:
            if arg.support & variable.support and arg not in seen:
                seen.add(arg)
                found.append(arg)
    return [term for term in found if subject(term) is variable]
