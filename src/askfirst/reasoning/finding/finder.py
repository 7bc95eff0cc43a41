"""The search for a case: kept cases first, then Z3 on as little of the rules as will do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import TypeAlias

from askfirst.problem import TODAY, Constraint, Expr, Problem, Ref, Value, Variable
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import walk
from askfirst.reasoning.circuit.build import Builder
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import TRUE, Term, picked, support_of, variable
from askfirst.reasoning.finding.draws import Draw, plainest, thresholds, within
from askfirst.reasoning.finding.graph import Copy, Graph, Question
from askfirst.reasoning.finding.loosening import can_be_freed, hard_support, layers, stand_in
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.smt.prover import Prover
from askfirst.reasoning.smt.solver import TOO_HARD
from askfirst.reasoning.world import World

MAX_EFFORT = 60_000_000
"""What all the questions of one Finder may spend, in Z3's resource units."""
QUICK_EFFORT = 400_000
FULL_EFFORT = 2_000_000
"""What one try may spend, and what the last try at a question may."""
NODE_EFFORT = 10
"""What each node of a question is charged, once the kept cases have not met it."""
MAX_DRAWN, MAX_KEPT_TERMS = 48, 1_000_000
"""How many random cases are kept; fewer of large rules, so that they hold about this many terms."""
REDRAWS = 12
LENGTHS = (1, 1, 2, 2, 3, 0, 1000)
"""The lengths that every list is given, in turn, when facts are fixed."""

Found: TypeAlias = World | GaveUp | None


class Finder:
    """Answers Questions about the nodes of a graph, under some requirements."""

    def __init__(
        self,
        graph: Graph,
        variables: Iterable[Variable],
        requirements: Sequence[Expr],
        roots: Sequence[Expr],
        today: date,
    ) -> None:
        """Cases are drawn near the thresholds in `roots`, and near `today`."""
        self.graph = graph
        self.today = today
        self.effort = MAX_EFFORT
        self.variables: dict[str, Variable] = {}
        self._builder = Builder({})
        self._indexed: list[Term] = []
        for each in variables:
            self.declare(each)
        self.term = self._builder.term
        self.requirements = [each for each in requirements if self.term(each) is not TRUE]
        self._required = support_of(map(self.term, self.requirements))
        self._marks = thresholds(map(self.term, (*roots, *requirements)))
        self._answers: dict[Question, World | None] = {}

    def declare(self, declared: Variable) -> Expr:
        """Add a variable, and give its node."""
        if declared.name not in self.variables:
            self.variables[declared.name] = declared
            self._indexed.append(variable(declared, len(self._indexed)))
            self._builder.names[declared.name] = self._indexed[-1]
        return self.graph.node(Ref(declared.name), ())

    def support(self, *roots: Expr) -> list[Term]:
        """The variables that these may depend on, in declared order."""
        return picked(self._indexed, support_of(map(self.term, roots)))

    def linked(self, *roots: Expr) -> list[Expr]:
        """The requirements that share variables with these, directly or through each other."""
        support, count = support_of(map(self.term, roots)), -1
        found: list[Expr] = []
        while len(found) > count:
            count, found = (
                len(found),
                [e for e in self.requirements if self.term(e).support & support],
            )
            support |= support_of(map(self.term, found))
        return found

    def find(self, question: Question, *, quick: bool = False) -> Found:
        """A case that meets the requirements and the question. If `quick`, it gives up soon."""
        if question not in self._answers:
            found = self._find(question, quick)
            if isinstance(found, GaveUp):
                return found
            self._answers[question] = found
        return self._answers[question]

    def _find(self, question: Question, quick: bool) -> Found:
        holds = self.term(question.holds)
        if (not holds.support and holds is not TRUE) or any(a is b for a, b in question.apart):
            return None
        if not isinstance(self._base, World):
            return self._base
        if (kept := self.kept(question)) is not None:
            return kept
        return self._keep(self.under(question, self.linked(*question.roots), quick=quick))

    def kept(self, question: Question) -> World | None:
        """One of the cases that were drawn or found before, if it meets the question."""
        for place, sample in enumerate(self._samples):
            if question.is_met(lambda expr: sample(self.term(expr))):  # noqa: B023
                world = self._world(sample, *question.roots)
                if question.is_met(Evaluation(world, {})):
                    self._samples.insert(0, self._samples.pop(place))
                    return world
        return None

    def fixing(self, question: Question, facts: Mapping[str, Value]) -> World | None:
        """A case with these facts, and with others that make the question easy, if one is found."""
        required = self.linked(*question.roots)
        hard = self._hard([*question.roots, *required])
        for sample in self._samples[: 3 if hard else 1]:
            fixed = {**self._pins(hard, sample), **facts}
            if isinstance(found := self._keep(self._ask(question, required, fixed)), World):
                return found
        return None

    def under(self, question: Question, required: Sequence[Expr], *, quick: bool = False) -> Found:
        """As `find`, but under these requirements alone, and by Z3."""
        if self.effort <= 0:
            return TOO_HARD
        hard = self._hard([*question.roots, *required])
        edges = layers(self.graph, question, required, self.term)
        if (edge := next(edges, None)) and self._freeing(question, required, edge) is None:
            return None
        found = self._freeing(question, required, hard)
        if found is None or (not hard and isinstance(found, World)):
            return found
        # What the easier question's case gave to the facts that must be fixed is a good guess.
        guesses = self._fixings(question, hard, found if isinstance(found, World) else {})
        for fixed in islice(guesses, 2 if quick else None):
            if isinstance(found := self._ask(question, required, fixed), World):
                return found
        if quick:
            return TOO_HARD
        for edge in islice(edges, 3):
            if self._freeing(question, required, [*edge, *hard]) is None:
                return None
        return self._ask(question, required, effort=FULL_EFFORT)

    def _hard(self, roots: Sequence[Expr]) -> dict[Expr, int]:
        """The operations that are not linear, each with the variables that make it so."""
        found = {expr: hard_support(expr, self.term) for expr in walk(*roots)}
        self.effort -= NODE_EFFORT * len(found)
        return {expr: support for expr, support in found.items() if support}

    def _pins(self, hard: Mapping[Expr, int], sample: Sample) -> dict[str, Value]:
        terms = (term for support in hard.values() for term in picked(self._indexed, support))
        return {term.value.name: sample(term) for term in terms}

    def _fixings(
        self, question: Question, hard: Mapping[Expr, int], guess: Mapping[str, Value]
    ) -> Iterator[dict[str, Value]]:
        lists = [term.value for term in self.support(*question.roots) if term.value.type == "list"]
        tried: list[dict[str, Value]] = [{}]
        for seed, length in enumerate(LENGTHS):
            fixed = self._pins(hard, Sample({}, Draw(seed, self._marks, self.today, plain=0)))
            fixed |= {each.name: within(each, length) for each in lists}
            if seed in (0, 3):
                fixed = {name: guess.get(name, value) for name, value in fixed.items()}
            if fixed not in tried:
                tried.append(fixed)
                yield fixed

    def _freeing(self, question: Question, required: Sequence[Expr], free: Iterable[Expr]) -> Found:
        """The answer if these nodes could have any value of their shapes. Only None is sure."""
        copy, swaps = Copy(self.graph), {}
        variables = dict(self.variables)
        for number, expr in enumerate(free):
            if can_be_freed(self.term(expr)):
                written, more = stand_in(f"#{number}", self.term(expr).shape)
                swaps[expr] = copy(written)
                variables.update((each.name, each) for each in more)
        copy = Copy(self.graph, swaps=swaps)
        return self._ask(question.through(copy), [*map(copy, required)], variables=variables)

    def _ask(
        self,
        question: Question,
        required: Sequence[Expr],
        facts: Mapping[str, Value] | None = None,
        *,
        variables: Mapping[str, Variable] | None = None,
        effort: int = QUICK_EFFORT,
    ) -> Found:
        constraints = tuple(Constraint(each, "requirement", "") for each in required)
        problem = Problem("rulebook", "", variables or self.variables, (), {}, constraints)
        prover = Prover(effort := min(effort, self.effort))
        found = prover.world(Premises(problem, facts or {}, constraints), *question)
        self.effort -= effort - prover.solver.effort
        return found

    def _keep(self, found: Found) -> Found:
        """A case of Z3's, filled out so that it meets every requirement, and kept for others."""
        if not isinstance(found, World) or not isinstance(self._base, World):
            return found
        for values in ({**self._base, **found}, found):
            world = World(values, self.variables)
            evaluation = Evaluation(world, {})
            if all(evaluation(each) is True for each in self.requirements):
                known = {self._builder.names[name]: value for name, value in world.items()}
                self._samples.insert(0, Sample(known, Draw(self.effort, self._marks, self.today)))
                del self._samples[2 * MAX_DRAWN :]
                return world
        return TOO_HARD

    def sample(self, world: World) -> Sample:
        """A case in the form that is quick to evaluate and to change."""
        return Sample({}, lambda term: world[term.value.name])

    def _world(self, sample: Sample, *roots: Expr) -> World:
        return World(
            {term.value.name: sample(term) for term in self._mentioned(*roots)}, self.variables
        )

    def _mentioned(self, *roots: Expr) -> list[Term]:
        today = self._builder.names.get(TODAY)
        support = support_of(map(self.term, roots)) | self._required
        return picked(self._indexed, support | (today.support if today else 0))

    @cached_property
    def _base(self) -> Found:
        """A case that meets the requirements."""
        plain = Sample({}, lambda term: plainest(term.value, self.today))
        if all(plain(self.term(each)) is True for each in self.requirements):
            return self._world(plain)
        found = self.under(Question(), self.requirements)
        return (
            World({**self._world(plain), **found}, self.variables)
            if isinstance(found, World)
            else found
        )

    @cached_property
    def _samples(self) -> list[Sample]:
        if not isinstance(self._base, World):
            return []
        count = max(4, min(MAX_DRAWN, MAX_KEPT_TERMS // (len(self.graph) + 1)))
        drawn = (self._drawn(seed, self._base) for seed in range(count))
        return [sample for sample in drawn if sample]

    def _drawn(self, seed: int, base: World) -> Sample | None:
        """A random case, whose facts are drawn again where they break a requirement."""
        draw, terms = Draw(seed, self._marks, self.today), [*map(self.term, self.requirements)]
        sample = Sample({}, draw)
        for attempt in range(2 * REDRAWS):
            if not (broken := support_of(term for term in terms if sample(term) is not True)):
                return sample
            sample = sample.refilled(broken, draw if attempt < REDRAWS else self.sample(base))
        return None
