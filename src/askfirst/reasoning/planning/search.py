"""A search for two samples that differ in one fact and in a goal.

Such a pair is a witness that the goal is open and that the fact is relevant to it. Finding none
shows nothing. Each search has its own seed, so its result depends on the terms alone.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from askfirst.problem import Value
from askfirst.problem.domains import any_value
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.simplify import connective, differs
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes, subject, support_of
from askfirst.reasoning.planning.prior import Prior, extremes
from askfirst.reasoning.planning.scenario import Scenario

ATTEMPTS = 6
"""How many searches, with the seeds from 0, are made for one variable and goal."""
MAX_WORK = 2500
"""How many terms one search may evaluate while it adjusts its samples."""
MAX_MOVED_SINGLY = 24
"""Where a term has more variables than this, they are first changed many at a time."""
STEP_WORK = 8
"""What each term that a Scenario forces is charged, in terms evaluated."""
RIVAL_WORK = 2_000
"""The same, for a search for hidden values that change a goal."""
PROOF_WORK = 5_000
"""The same, for a proof that there are none."""

SettlingTest: TypeAlias = Callable[[Mapping[str, Value], Value], bool]
"""Whether some more facts are proven to give the goal this value."""
Fill: TypeAlias = Callable[[Term], Value]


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


def drawing(prior: Prior, random: Random) -> Fill:
    """A `fill` that gives each variable any of its values."""
    return lambda variable: prior.sample(variable, random)


def satisfying(prior: Prior, condition: Term, attempts: int = ATTEMPTS) -> Sample | None:
    """A sample in which a condition is true, if one is found."""
    if (sample := Sample({}, ordinary))(condition) is True:
        return sample
    for seed in range(attempts if condition.support else 0):
        scenario = Scenario(prior, seed)
        fill = (ordinary, greatest)[seed] if seed < 2 else drawing(prior, scenario.random)
        if (sample := scenario.sample(fill, condition))(condition) is True:
            return sample
    return None


class Search:
    """Follows one way from a variable up to a goal, carrying a difference along it.

    It starts with two values of the variable. Wherever the next term up has the same value for
    both, it changes another variable until that term has two.
    """

    def __init__(self, prior: Prior, variable: Term, hidden: int, seed: int) -> None:
        self._prior = prior
        self._variable = variable
        self._hidden = hidden
        self._seed = seed
        self._scenario = Scenario(prior, seed)
        self.work = 0

    def witness(self, goal: Term, constraint: Term, prove: SettlingTest | None) -> Pair | None:
        """Consistent samples with two values of the goal, one of which no hidden fact changes."""
        scenario, variable = self._scenario, self._variable
        path, exposed = scenario.expose(goal, variable, self._hidden)
        self.work = STEP_WORK * (len(scenario.truths) + len(path))
        if scenario.is_proof and constraint is TRUE:
            values = scenario.values()
            yes, no = values | {variable: True}, values | {variable: False}
            return Pair(Sample(yes, ordinary), Sample(no, ordinary))
        if not exposed and self._seed < ATTEMPTS - 2:
            return None
        fill = drawing(self._prior, scenario.random) if self._seed % 2 else ordinary
        sample = scenario.sample(fill, constraint, variable.support)
        first, second = self._replies(path, constraint, sample)
        sample = sample.but(variable, first)
        sample(goal)
        pair = self._carried(Pair(sample, sample.but(variable, second)), path)
        self.work += sample.work[0]
        if pair is None or not all(each(constraint) is True for each in pair):
            return None
        if prove and self._hidden & (goal.support | constraint.support):
            return pair if any(self._settles(s, goal, constraint, prove) for s in pair) else None
        return pair

    def _replies(self, path: Sequence[Term], constraint: Term, sample: Sample) -> Sequence[Value]:
        """Two values of the variable that the test above it is likely to tell apart."""
        variable, scenario, prior = self._variable, self._scenario, self._prior
        if variable.value.type == "boolean" and not variable.value.nullable:
            return True, False
        if constraint.support & variable.support:
            scenario.meet((sample.leaving(variable.support, constraint), True))
        above = (term for term in reversed(path[:-1]) if term.shape.sort == "boolean")
        test = next(above, TRUE)
        if variable.shape.sort == "date":
            # A date has no ends to try, but the other values turn a comparison into a test of it.
            test = sample.leaving(variable.support, test)
        if subject(test) is variable:
            needs = ((test, True), (test, False))
            sides = [scenario.passing(variable, n) or prior.passing(variable, (n,)) for n in needs]
            if all(sides):
                return [*map(scenario.random.choice, sides)]
        values = [*(scenario.passing(variable) or extremes(variable.value))]
        if len(values) > 1 and self._seed < 2:
            return values[0], values[-1]
        values += (prior.sample(variable, scenario.random) for _ in range(4))
        first = scenario.random.choice(values)
        return first, scenario.random.choice([each for each in values if each != first] or values)

    def _settles(self, sample: Sample, goal: Term, constraint: Term, prove: SettlingTest) -> bool:
        """Whether a sample's other values fix the goal, whatever the hidden variables are."""
        hidden, value = self._hidden, sample(goal)
        rivals = (sample.refilled(hidden, fill) for fill in (ordinary, greatest))
        if any(Pair(sample, each).splits(goal) and each(constraint) is True for each in rivals):
            return False
        if not (rest := sample.leaving(hidden, goal)).support:
            return True
        self.work += RIVAL_WORK
        rival = connective("and", [sample.leaving(hidden, constraint), differs(rest, value)])
        if satisfying(self._prior, rival):
            return False
        self.work += PROOF_WORK
        told = (each for each in nodes([goal, constraint], ~hidden) if not each.args)
        return prove({each.value.name: sample(each) for each in told}, value)

    def _carried(self, pair: Pair, path: Sequence[Term]) -> Pair | None:
        """The pair, adjusted until the top of the path has two values."""
        while level := next((n for n, term in enumerate(path) if pair.splits(term)), None):
            for adjusted in self._adjustments(pair, path[level - 1]):
                if adjusted.splits(path[level - 1]):
                    pair = adjusted
                    break
                if pair.one.work[0] > MAX_WORK:
                    return None
            else:
                return None
        return None if level is None else pair

    def _adjustments(self, pair: Pair, term: Term) -> Iterator[Pair]:
        """The pair with a term's other variables changed: to an end, and then to in between."""
        movable = term.support & ~self._variable.support & ~self._hidden
        now = {**pair.other.variables(), **pair.one.variables()}
        variables = [each for each in now if each.support & movable]
        self._scenario.random.shuffle(variables)
        variables.sort(key=lambda each: each.shape.sort != "number")
        if len(variables) > MAX_MOVED_SINGLY:
            for fill in (greatest, ordinary):
                yield from _moved_together(pair, term, variables, fill)
        for variable in variables:
            for end in self._ends(variable):
                if end != now[variable]:
                    yield from _moved(pair, term, variable, end)

    def _ends(self, variable: Term) -> list[Value]:
        if variable.value.type == "boolean":
            return [True, False]
        draws = (self._prior.sample(variable, self._scenario.random) for _ in range(2))
        return extremes(variable.value) or list(draws)


def _moved(pair: Pair, term: Term, variable: Term, end: Value) -> Iterator[Pair]:
    """The pair with a variable at an end and, if it is a number, at whole steps on the way."""
    start = pair.one(variable)
    yield (there := pair.but(variable, end))
    if is_number(start) and is_number(end) and Pair(pair.one, there.one).splits(term):
        sign, steps = 1 if end > start else -1, math.floor(max(end - start, start - end))
        yield from _closing_in(pair, term, steps, lambda n: pair.but(variable, start + sign * n))


def _moved_together(
    pair: Pair, term: Term, variables: Sequence[Term], fill: Fill
) -> Iterator[Pair]:
    """The pair with more or fewer variables refilled, and then the one that tips a term moved.

    This finds the threshold of a long sum, which no one of its parts can reach.
    """

    def moved(count: int) -> Pair:
        support = support_of(variables[:count])
        return Pair(pair.one.refilled(support, fill), pair.other.refilled(support, fill))

    if Pair(pair.one, moved(len(variables)).one).splits(term):
        count = yield from _closing_in(pair, term, len(variables), moved)
        yield from _moved(moved(count), term, variables[count], fill(variables[count]))


def _closing_in(
    pair: Pair, term: Term, far: int, moved: Callable[[int], Pair]
) -> Generator[Pair, None, int]:
    """The pair moved ever nearer to where a term changes; at last, the step before that."""
    near, before = 0, identity(pair.one(term))
    while far - near > 1:
        # Halving the logarithm first, since an open range is searched out to a far-off number.
        step = math.isqrt((near + 1) * far) if far > 64 * (near + 1) else (near + far) // 2
        yield (trial := moved(step))
        near, far = (step, far) if identity(trial.one(term)) == before else (near, step)
    return near
