"""The search for a case: kept cases first, then Z3 on as little of the rules as will do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import islice
from typing import TypeAlias

from askfirst.problem import Constraint, Expr, Problem, Ref, Value, Variable
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import walk
from askfirst.reasoning.circuit.build import Builder
from askfirst.reasoning.circuit.terms import TRUE, Term, picked, support_of, variable
from askfirst.reasoning.finding.draws import Case, thresholds
from askfirst.reasoning.finding.graph import Copy, Graph, Question
from askfirst.reasoning.finding.loosening import can_be_freed, hard_support, named_rules, stand_in
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.plainness import plainest, within
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.smt.prover import Prover
from askfirst.reasoning.smt.solver import TOO_HARD
from askfirst.reasoning.world import World

MAX_EFFORT = 60_000_000
"""What all the questions of one Finder may spend, in Z3's resource units."""
QUICK_EFFORT = 400_000
FULL_EFFORT = 2_000_000
"""What one try may spend, and what the last try at a question may."""
VALUE_EFFORT, NODE_EFFORT = 3, 30
"""What it costs to evaluate a node, and to put one in a question that no kept case meets."""
MAX_DRAWN, MAX_KEPT_TERMS = 48, 1_000_000
"""How many random cases are kept; fewer of large rules, so that they hold about this many terms."""
LARGE = 500
"""A question that rests on this many nodes is first tried on those nearest to it."""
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
        self._drawn = max(4, min(MAX_DRAWN, MAX_KEPT_TERMS // (len(graph) + 1)))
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
        if (kept := self.kept(question)) is not None or self.effort <= 0:
            return TOO_HARD if kept is None else kept
        return self._keep(self.under(question, self.linked(*question.roots), quick=quick))

    def kept(self, question: Question) -> World | None:
        """One of the cases that were drawn or found before, if it meets the question."""
        for place, (case, value) in enumerate(self._kept):
            if self.effort <= 0:
                break
            before, is_met = len(value.known), question.is_met(value)
            self.effort -= VALUE_EFFORT * (len(value.known) - before + 1)
            if is_met:
                self._kept.insert(0, self._kept.pop(place))
                return World(case, self.variables)
        return None

    def fixing(self, question: Question, facts: Mapping[str, Value]) -> World | None:
        """A case with these facts, and with others that make the question easy, if one is found."""
        if self.effort <= 0:
            return None
        required = self.linked(*question.roots)
        hard = self._hard(walk(*question.roots, *required))
        for case, _ in self._kept[: 3 if hard else 1]:
            fixed = {**self._pins(hard, case), **facts}
            if fixed and isinstance(
                found := self._keep(self._ask(question, required, fixed)), World
            ):
                return found
        return None

    def under(self, question: Question, required: Sequence[Expr], *, quick: bool = False) -> Found:
        """As `find`, but under these requirements alone, and by Z3."""
        if self.effort <= 0:
            return TOO_HARD
        nodes = [*walk(*question.roots, *required)]
        whole = partial(self._whole, question, required, self._hard(nodes), quick)
        near = partial(self._near, question, required)
        # A proof seldom needs to know how the rules that a question names are worked out.
        first, second = (whole, near) if len(nodes) < LARGE else (near, whole)
        return second() if isinstance(found := first(), GaveUp) else found

    def _near(self, question: Question, required: Sequence[Expr]) -> Found:
        """A proof that there is no case, whatever values the rules that it names have."""
        named = named_rules(self.graph, question, required, self.term)
        return None if named and self._freeing(question, required, named) is None else TOO_HARD

    def _whole(
        self, question: Question, required: Sequence[Expr], hard: Mapping[Expr, int], quick: bool
    ) -> Found:
        """The answer, through easier questions if there are lists or parts that are not linear."""
        lists = [term.value for term in self.support(*question.roots) if term.value.type == "list"]
        if hard or lists:
            found = self._freeing(question, required, hard)
            if found is None or (not hard and isinstance(found, World)):
                return found
            # What the easier question's case gave to the facts that must be fixed is a good guess.
            guesses = self._fixings(lists, hard, found if isinstance(found, World) else {})
            for fixed in islice(guesses, 2 if quick else None):
                if isinstance(found := self._ask(question, required, fixed), World):
                    return found
            if quick:
                return TOO_HARD
        return self._ask(question, required, effort=QUICK_EFFORT if quick else FULL_EFFORT)

    def _hard(self, nodes: Iterable[Expr]) -> dict[Expr, int]:
        """The operations that are not linear, each with the variables that make it so."""
        found = {expr: hard_support(expr, self.term) for expr in nodes}
        self.effort -= NODE_EFFORT * len(found)
        return {expr: support for expr, support in found.items() if support}

    def _pins(self, hard: Mapping[Expr, int], case: Case) -> dict[str, Value]:
        terms = (term for support in hard.values() for term in picked(self._indexed, support))
        return {term.value.name: case[term.value.name] for term in terms}

    def _fixings(
        self, lists: Sequence[Variable], hard: Mapping[Expr, int], guess: Mapping[str, Value]
    ) -> Iterator[dict[str, Value]]:
        tried: list[dict[str, Value]] = [{}]
        for seed, length in enumerate(LENGTHS):
            fixed = self._pins(hard, self._case(seed, plain=0))
            fixed |= {each.name: within(each, length) for each in lists}
            if seed in (0, 3):
                fixed = {name: guess.get(name, value) for name, value in fixed.items()}
            if fixed not in tried:
                tried.append(fixed)
                yield fixed

    def _freeing(self, question: Question, required: Sequence[Expr], free: Iterable[Expr]) -> Found:
        """The answer if these nodes could have any value of their shapes. Only None is sure."""
        copy, variables = Copy(self.graph), dict(self.variables)
        for number, expr in enumerate(dict.fromkeys(free)):
            if can_be_freed(self.term(expr)):
                written, more = stand_in(f"#{number}", expr, self.term)
                copy.swap(expr, written)
                variables.update((each.name, each) for each in more)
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
            (case := self._case(self.effort)).update(values)
            value = Evaluation(case, {})
            if all(value(each) is True for each in self.requirements):
                self._kept.insert(0, (case, value))
                del self._kept[2 * self._drawn :]
                return World(case, self.variables)
        return TOO_HARD

    def _case(self, seed: int, *, plain: float = 1) -> Case:
        return Case(self.variables, seed, self._marks, self.today, plain)

    @cached_property
    def _base(self) -> Found:
        """A case that meets the requirements, with a value for each fact in them."""
        facts = (term.value for term in self.support(*self.requirements))
        plain = World({fact.name: plainest(fact, self.today) for fact in facts}, self.variables)
        if all(each is True for each in map(Evaluation(plain, {}), self.requirements)):
            return plain
        found = self.under(Question(), self.requirements)
        return World(plain | found, self.variables) if isinstance(found, World) else found

    @cached_property
    def _kept(self) -> list[tuple[Case, Evaluation]]:
        """Random cases, whose facts are drawn again where they break a requirement."""
        kept = []
        for case in map(self._case, range(self._drawn if isinstance(self._base, World) else 0)):
            for attempt in range(2 * REDRAWS):
                value = Evaluation(case, {})
                if not (broken := [each for each in self.requirements if value(each) is not True]):
                    kept.append((case, value))
                    break
                self.effort -= VALUE_EFFORT * len(value.known)
                for term in self.support(*broken):
                    case.pop(name := term.value.name, None)
                    if attempt >= REDRAWS and isinstance(self._base, World):
                        case[name] = self._base[name]
        return kept
