"""An inquiry into rules or tables: folding and planning first, and Z3 where they cannot say."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from askfirst.problem import Goal, Number, Undefined, Value
from askfirst.problem.shapes import BOOLEAN
from askfirst.problem.values import exact, identity
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.simplify import apply, connective
from askfirst.reasoning.circuit.terms import TRUE, Term, support_of
from askfirst.reasoning.counterexamples import Counterexamples
from askfirst.reasoning.grounds import grounded
from askfirst.reasoning.inquiry import MAX_POSSIBLE, Effect, Inquiry, Pick, Standing
from askfirst.reasoning.outcomes import GaveUp, Proof
from askfirst.reasoning.planning.exact import MAX_TWO_WAY, Plan
from askfirst.reasoning.planning.grid import Grid
from askfirst.reasoning.planning.influence import influences, ranking
from askfirst.reasoning.planning.remaining import Remaining, around, independent
from askfirst.reasoning.planning.witnesses import (
    ATTEMPTS,
    Attempt,
    Pair,
    nudged,
    random_samples,
    runs_away,
    satisfying,
)
from askfirst.reasoning.premises import Premises, Statement
from askfirst.reasoning.prepared import Prepared
from askfirst.reasoning.replay import Open
from askfirst.reasoning.world import World

MAX_CANDIDATES = 12
"""How many of the likeliest facts are tried, to show that a goal is open, before Z3 is asked."""
MAX_SEARCH_WORK = 300_000
"""How many terms one question to an inquiry may evaluate in its search for witnesses."""


Scope: TypeAlias = tuple[tuple[Goal, ...], frozenset[str]]
"""Some goals, and the facts that are skipped."""


class Planned(NamedTuple):
    """Goals that share facts, their exact plan, and the state that the facts have reached in it."""

    goals: tuple[Goal, ...]
    plan: Plan
    state: int


class Complete(Inquiry):
    """Every variable is known, so replay alone gives every value."""

    def __init__(self, premises: Premises, prepare: Callable[[], Prepared]) -> None:
        super().__init__(premises)
        self._prepare = prepare

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return grounded(self, self._prepare, values) or super().proof(values)


class Interview(Inquiry):
    """`prepared` holds what all facts share. What still holds of `earlier` is taken over."""

    def __init__(self, premises: Premises, prepared: Prepared, earlier: Inquiry | None) -> None:
        super().__init__(premises)
        self.prepared = prepared
        self.circuit = circuit = prepared.circuit
        self.now = circuit.given(self.facts)
        self._settled: dict[Goal, Value] = {}
        self._settled_before: Mapping[Goal, Value] = {}
        self._witnesses: dict[Goal, tuple[Term, Term, Pair]] = {}
        """For each open goal, its term and constraint, and the samples that showed it open."""
        self._influences: dict[Term, dict[Term, float]] = {}
        if isinstance(earlier, Interview) and earlier.prepared is prepared:
            self._take_over(earlier)
        self.terms = {goal: self.now(term) for goal, term in circuit.goals.items()}
        self._influences = {
            term: found for term in self.terms.values() if (found := self._influences.get(term))
        }
        self._constraint = connective("and", [*map(self.now, circuit.constraints)])
        self._open = tuple(goal for goal, term in self.terms.items() if term.support)
        self._remaining: dict[Scope, Remaining] = {}
        self._plans: dict[Scope, list[Planned] | None] = {}
        self._ranked: dict[Scope, list[Term]] = {}
        self._attempts: dict[tuple[Goal, Term, int, int], tuple[Pair | None, int]] = {}
        self._work = 0

    def _take_over(self, earlier: Interview) -> None:
        facts, before, variables = self.facts, earlier.facts, self.circuit.variables
        dropped = [
            name
            for name, value in before.items()
            if facts.get(name, self) is not value
            and (name not in facts or identity(facts[name]) != identity(value))
        ]
        changed = (*dropped, *(facts.keys() - before.keys()))
        self.now.reuse(earlier.now, support_of(variables[n] for n in changed if n in variables))
        self._influences = earlier._influences
        if not dropped:
            self._settled_before = earlier._settled
            self._witnesses = earlier._witnesses.copy()

    def remaining(self, *goals: Goal) -> Remaining:
        """Some goals, with the constraints and conditions that bear on them."""
        if (found := self._remaining.get(key := (goals, self.skipped))) is None:
            terms = [self.terms[goal] for goal in goals]
            found = self._remaining[key] = around(terms, self.circuit, self.now, self.skipped)
        return found

    def plans(self, goals: tuple[Goal, ...]) -> list[Planned] | None:
        """An exact plan for each group of goals that share facts, if all are affordable."""
        if (key := (goals, self.skipped)) not in self._plans:
            self._plans[key] = self._planned(goals)
        return self._plans[key]

    def _planned(self, goals: tuple[Goal, ...]) -> list[Planned] | None:
        whole = self.remaining(*goals)
        if (whole.support & ~whole.hidden).bit_count() > MAX_TWO_WAY:
            return None
        plans = []
        for members in independent([self.remaining(goal).support for goal in goals]):
            group = tuple(goals[index] for index in members)
            found = self.prepared.plan(group, self.skipped, self.facts, self.remaining(*group))
            if found is None:
                return None
            plans.append(Planned(group, *found))
        return plans

    def influence(self, goal: Goal) -> dict[Term, float]:
        """How likely each variable is to decide a goal."""
        if (term := self.terms[goal]) not in self._influences:
            self._influences[term] = influences(term, self.prepared.prior)
        return self._influences[term]

    def ranked(self, goals: Sequence[Goal]) -> list[Term]:
        """The variables of some goals, with the most influence for their cost first."""
        if (key := (tuple(goals), self.skipped)) not in self._ranked:
            self._ranked[key] = ranking([*map(self.influence, goals)], self.remaining(*goals))
        return self._ranked[key]

    def decided_by(
        self,
        variable: Term,
        goals: Sequence[Goal],
        *,
        heed_hidden: bool = True,
        attempts: int = ATTEMPTS,
    ) -> Goal | None:
        """The first of some goals for which a witness is found that a variable decides it."""
        goals = [goal for goal in goals if self.terms[goal].support & variable.support]
        for number in range(attempts):
            for goal in goals:
                if self._attempt(variable, goal, number, heed_hidden):
                    return goal
        return None

    def _attempt(self, variable: Term, goal: Goal, number: int, heed_hidden: bool) -> Pair | None:
        if self._work > MAX_SEARCH_WORK:
            return None
        (term,), constraint, _, _, hidden = self.remaining(goal)
        hidden *= heed_hidden
        if (key := (goal, variable, hidden, number)) not in self._attempts:
            attempt = Attempt(self.circuit, self.prepared.prior, variable, hidden, number)
            self._attempts[key] = attempt.witness(term, constraint), attempt.work
        pair, work = self._attempts[key]
        # Charged though it was remembered, so that no result depends on earlier calls.
        self._work += work
        if pair is not None and not self._shown_open(goal):
            self._witnesses[goal] = (term, constraint, pair)
        return pair

    def world(self) -> World | GaveUp | None:
        if not self._worlds and self.premises.constraints:
            values = {}
            if self._constraint is not TRUE and (sample := self._satisfying(self._constraint)):
                values = {each.value.name: value for each, value in sample.variables().items()}
            world = World({**self.facts, **values}, self.problem.variables)
            if self.premises.hold_in(world):
                self._worlds.append(world)
        return super().world()

    def _satisfying(self, condition: Term) -> Sample | None:
        return satisfying(self.circuit, self.prepared.prior, condition)

    def standing(self, goal: Goal) -> Standing:
        term = self.terms[goal]
        for known in (self._settled, self._settled_before):
            # More facts cannot unsettle a goal, short of a number too large to hold.
            if goal in known and (term.support or identity(term.value) == identity(known[goal])):
                return self._settled.setdefault(goal, known[goal])
        if term.support and self._is_open(goal):
            return Open.DEFINED
        found = super().standing(goal) if term.support else self.checked(goal, term.value)
        if not isinstance(found, Open | GaveUp):
            self._settled[goal] = found
        return found

    def _is_open(self, goal: Goal) -> bool:
        """Whether a goal is shown, without Z3, to have more than one value."""
        if self._shown_open(goal):
            return True
        for group, plan, state in self.plans(self._open) or ():
            if goal in group:
                return plan.is_open(state, group.index(goal))
        if self._witnesses_hold(goal):
            return True
        ranked = self.ranked(self._open if len(self._open) < 4 else [goal])
        candidates = [each for each in ranked if each.support & self.terms[goal].support]
        return any(
            self._attempt(variable, goal, number, False)
            for numbers in (range(2), range(2, ATTEMPTS))
            for variable in candidates[:MAX_CANDIDATES]
            for number in numbers
        )

    def _shown_open(self, goal: Goal) -> bool:
        """Whether a goal has a witness, and no fact has changed it or its constraint since."""
        term, constraint, _ = self._witnesses.get(goal, (None, None, None))
        return term is self.terms[goal] and constraint is self.remaining(goal).constraint

    def _witnesses_hold(self, goal: Goal) -> bool:
        """Whether samples from this turn or the last, or a few random ones, differ in a goal."""
        (term,), constraint, *_ = self.remaining(goal)
        kept = self._witnesses.copy()
        pairs = [*([kept.pop(goal)] if goal in kept else ()), *list(kept.values())[-2:]]
        # Copies, since other interviews may go on from the same earlier facts.
        copies = (sample.without(self.now.known) for _, _, pair in pairs for sample in pair)
        first = None
        for sample in chain(copies, random_samples(self.prepared.prior)):
            if sample(constraint) is True:
                first = first or sample
                if (pair := Pair(first, sample)).splits(term):
                    self._witnesses[goal] = (term, constraint, pair)
                    return True
        return False

    def allowed(self, slot: str) -> bool:
        gate = self.circuit.gates.get(self.circuit.variables[slot])
        gate = TRUE if gate is None else self.now(gate)
        if not gate.support:
            return gate is TRUE
        denial = connective("and", [self._constraint, apply("not", [gate])])
        return self._satisfying(denial) is None and super().allowed(slot)

    def choose(self, goals: Sequence[Goal], order: Sequence[str] = ()) -> Pick | None:
        self._work = 0
        if plans := self.plans(tuple(goals)):
            picks = [
                (best.support, best, each) for each in plans if (best := each.plan.best(each.state))
            ]
            if not picks:
                return None
            _, best, (group, plan, state) = min(picks)
            served = (g for n, g in enumerate(group) if best in plan.relevant(state, n))
            return Pick(best.value.name, next(served, group[0]))
        ranked, ready = self.ranked(goals), self.remaining(*goals).ready
        for variable in (each for each in ranked if each.support & ready):
            slot = variable.value.name
            likeliest = sorted(goals, key=lambda goal: -self.influence(goal).get(variable, 0))
            if goal := self.decided_by(variable, likeliest):
                return Pick(slot, goal)
            # Constraints can hide a relevant variable from the search for witnesses.
            for goal in likeliest:
                tied = variable.support & self.remaining(goal).constraint.support
                if tied and slot in self.relevant(goal, [slot]):
                    return Pick(slot, goal)
        return super().choose(goals, [variable.value.name for variable in ranked])

    def relevant(self, goal: Goal, among: Sequence[str]) -> Iterable[str]:
        if not (plans := self.plans((goal,))):
            return super().relevant(goal, among)
        _, plan, state = plans[0]
        found = {variable.value.name for variable in plan.relevant(state, 0)}
        return [slot for slot in among if slot in found]

    def determinable(self, goal: Goal, askable: set[str]) -> bool:
        hidden = self.remaining(goal).hidden
        candidates = (each for each in self.ranked([goal]) if not each.support & hidden)
        shown = any(self.decided_by(each, [goal]) for each in candidates)
        return shown or super().determinable(goal, askable)

    def is_relevant(self, goal: Goal, slot: str, askable: set[str]) -> bool:
        variable = self.circuit.variables[slot]
        remaining = self.remaining(goal)
        if not variable.support & remaining.support:
            return False
        shown = self.decided_by(variable, [goal], attempts=3 * ATTEMPTS) is not None
        return shown or super().is_relevant(goal, slot, askable)

    def sufficient(self, goals: Sequence[Goal]) -> str | None:
        """If one variable alone can change a goal, no other is sufficient."""
        deciding: set[Term] = set()
        self._work = 0
        for goal in goals:
            for variable in self.ranked([goal])[:MAX_CANDIDATES]:
                if len(deciding) < 2 and self.decided_by(variable, [goal], heed_hidden=False):
                    deciding.add(variable)
        if not deciding:
            return super().sufficient(goals)
        variable, *others = deciding
        slot: str = variable.value.name
        if others or not variable.value.askable or not self.allowed(slot):
            return None
        alone = all(self.terms[goal].support == variable.support for goal in goals)
        return slot if alone or self.settles(slot, goals) else None

    def effect(self, pick: Pick) -> Effect:
        """Follows one way down to the fact, and goes by the last guard on it."""
        term, bit = self.terms[pick.goal], self.circuit.variables[pick.slot].support
        decides = term.shape.sort == "boolean"
        effect: Effect = "rules_in" if decides else "value"
        negated = False
        while term.args and term.support & bit:
            way = next(index for index, arg in enumerate(term.args) if arg.support & bit)
            if term.op in ("first", "table") and way % 2 == 0 and way < len(term.args) - 1:
                return "branch"
            negated ^= term.op == "not"
            if decides and term.op in ("and", "or"):
                effect = "rules_in" if (term.op == "or") != negated else "rules_out"
            term = term.args[way]
        return effect

    def live(self) -> frozenset[str]:
        circuit, support = self.circuit, self.remaining(*self._open).support
        found = {variable.value.name for variable in circuit.within(support)}
        waiting = [name for goal in self._open for name in circuit.mentions[goal]]
        seen = set(waiting)
        for name in waiting:
            if name in self.facts:
                found.add(name)
            elif (
                name in circuit.definitions
                and self.now(circuit.definitions[name]).support & support
            ):
                found.add(name)
                waiting += (each for each in circuit.mentions[name] if each not in seen)
                seen.update(circuit.mentions[name])
        return frozenset(found)

    def possible(self, goal: Goal) -> Sequence[Value] | None:
        (term,), constraint, *_ = self.remaining(goal)
        grid = Grid.of([term, constraint], self.prepared.prior)
        if grid is None:
            both = term.shape[:2] == BOOLEAN[:2] and len(self.seen(goal)) == 2
            return (True, False) if both else super().possible(goal)
        valid = grid.holds(constraint)
        values = [each.value for each, cases in grid.column(term).items() if cases & valid]
        values = [value for value in values if not isinstance(value, Undefined)]
        return values if len(values) <= MAX_POSSIBLE else None

    def _samples(self, goal: Goal) -> list[Sample]:
        """The consistent samples that the searches about a goal have found."""
        attempts = self._attempts.copy().items()
        return [each for key, (pair, _) in attempts if key[0] is goal for each in pair or ()]

    def seen(self, goal: Goal) -> Sequence[Value]:
        term, samples = self.terms[goal], self._samples(goal)
        if term.shape.sort == "number":
            constraint = self.remaining(goal).constraint
            near = (each for sample in samples[:MAX_POSSIBLE] for each in nudged(sample, term))
            near = (each for each in near if each(constraint) is True)
            samples += islice(near, 2 * MAX_POSSIBLE)
        values = (sample(term) for sample in samples)
        return [*{identity(v): v for v in values if not isinstance(v, Undefined)}.values()]

    def bound(self, goal: Goal, *, least: bool) -> Number | date | None:
        term, constraint = self.terms[goal], self.remaining(goal).constraint
        if term.shape.sort != "number":
            return super().bound(goal, least=least)
        end = term.shape.low if least else term.shape.high
        if end is None and any(
            runs_away(each, term, constraint, least) for each in self._samples(goal)
        ):
            return None
        found = (
            None if end is not None and end in self.seen(goal) else super().bound(goal, least=least)
        )
        return exact(end) if found is None and end is not None else found

    def needed(self, goals: Collection[Goal]) -> Collection[Statement]:
        variables = self.problem.variables
        found = Counterexamples(self.prepared, self.facts, goals, consistent=True)
        ranges = found.needed_ranges(variables.keys() - self.facts.keys())
        facts = found.needed_facts(variables.keys() & self.facts.keys())
        return {*facts, *(variables[name] for name in ranges)}

    def varying(self, premises: Premises) -> Callable[[str], bool]:
        return Counterexamples(self.prepared, premises.facts, (), consistent=True).varies

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return grounded(self, lambda: self.prepared, values) or super().proof(values)
