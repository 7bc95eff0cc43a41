"""The analysis of rules and tables: folding, plans and witnesses first, and then Z3."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias, cast

from askfirst.problem import Goal, Number, Undefined, Value
from askfirst.problem.shapes import BOOLEAN
from askfirst.problem.values import exact, identity
from askfirst.reasoning.analysis import MAX_POSSIBLE, Analysis, Effect, GoalStatus, NextFact
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.simplify import apply, connective, differs
from askfirst.reasoning.circuit.terms import TRUE, Term
from askfirst.reasoning.compiled_rules import CompiledRules
from askfirst.reasoning.outcomes import Banding, GaveUp, Proof
from askfirst.reasoning.planning.agenda import Options
from askfirst.reasoning.planning.exact import MAX_TWO_WAY, Plan
from askfirst.reasoning.planning.grid import Grid
from askfirst.reasoning.planning.influence import influences, ranking
from askfirst.reasoning.planning.remaining import Remaining, independent, remaining_for
from askfirst.reasoning.planning.search import ATTEMPTS, satisfying
from askfirst.reasoning.planning.witnesses import MAX_OPENNESS_WORK, Witnesses
from askfirst.reasoning.premises import Facts, Premises, Statement
from askfirst.reasoning.proofs.counterexamples import Counterexamples
from askfirst.reasoning.proofs.fewest_facts import proof_from_facts
from askfirst.reasoning.recent import fingerprint
from askfirst.reasoning.replay import Open
from askfirst.reasoning.world import World

if TYPE_CHECKING:
    from askfirst.reasoning.planning.lookahead import Lookahead

MAX_CANDIDATES = 12
"""How many of the likeliest facts are tried, to show that a goal is open, before Z3 is asked."""

Scope: TypeAlias = tuple[tuple[Goal, ...], frozenset[str]]
"""Some goals, and the facts that are skipped."""


class Planned(NamedTuple):
    """Goals that share facts, their exact plan, and the state that the facts have reached in it."""

    goals: tuple[Goal, ...]
    plan: Plan
    state: int


class CompleteAnalysis(Analysis):
    """Every variable is known, so replay alone gives every value."""

    def __init__(self, premises: Premises, prepare: Callable[[], CompiledRules]) -> None:
        super().__init__(premises)
        self._compile = prepare

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return proof_from_facts(self, self._compile, values) or super().proof(values)


class RuleAnalysis(Analysis):
    """`rules` is shared by all facts. What still holds of `earlier` is taken over."""

    def __init__(self, premises: Premises, rules: CompiledRules, earlier: Analysis | None) -> None:
        super().__init__(premises)
        self.rules = rules
        self.circuit = circuit = rules.circuit
        same_rules = isinstance(earlier, RuleAnalysis) and earlier.rules is rules
        before = cast(RuleAnalysis, earlier) if same_rules else None
        self.now, only_added = self._restriction(before)
        extended = before if only_added else None
        self._settled: dict[Goal, Value] = {}
        self._settled_before: Mapping[Goal, Value] = extended._settled if extended else {}
        kept = extended._witnesses if extended else None
        self._witnesses: Witnesses = Witnesses(rules.prior, kept)
        self.terms: dict[Goal, Term] = {}
        self._influences: dict[Term, dict[Term, float]] = {}
        self._open: tuple[Goal, ...] = ()
        for goal, whole in circuit.goals.items():
            term = self.terms[goal] = self.now(whole)
            if term.support:
                self._open += (goal,)
                if before and term in before._influences:
                    self._influences[term] = before._influences[term]
        self._constraint = connective("and", [*map(self.now, circuit.constraints)])
        self.bandings: dict[Hashable, Banding] = {}
        self._remaining: dict[Scope, Remaining] = {}
        self._plans: dict[Scope, list[Planned] | None] = {}
        self._followed: dict[Scope, Plan] = extended._followed.copy() if extended else {}
        """The plans made for these facts or for fewer, which go on serving as facts are added."""
        self._lookaheads: dict[Scope, Lookahead | None] = {}
        self._unplanned: set[frozenset[str]] = set()
        self._ranked: dict[Scope, list[Term]] = {}

    def _restriction(self, earlier: RuleAnalysis | None) -> tuple[Restriction, bool]:
        """The facts, with the folded terms that no change touches; and if facts were only added."""
        if earlier is None:
            return self.circuit.given(self.facts), False
        facts, before = self.facts, earlier.facts
        dropped = [
            name
            for name, value in before.items()
            if name not in facts
            or (facts[name] is not value and fingerprint(facts[name]) != fingerprint(value))
        ]
        changed = (*dropped, *(facts.keys() - before.keys()))
        now = self.circuit.given({name: facts[name] for name in changed if name in facts})
        now.reuse(earlier.now, self.circuit.support(changed))
        return now, not dropped

    def for_call(self, skipped: frozenset[str]) -> Self:
        call = super().for_call(skipped)
        call._witnesses = self._witnesses.with_new_budget()
        return call

    def remaining(self, *goals: Goal) -> Remaining:
        """Some goals, with the constraints and conditions that bear on them."""
        if (found := self._remaining.get(key := (goals, self.skipped))) is None:
            terms = [self.terms[goal] for goal in goals]
            found = self._remaining[key] = remaining_for(
                terms, self.circuit, self.now, self.skipped
            )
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
        plans, groups = [], [goals]
        if len(goals) != 1:
            indexes = independent([self.remaining(goal).support for goal in goals])
            groups = [tuple(map(goals.__getitem__, members)) for members in indexes]
        for group in groups:
            plan = self._followed.get(key := (group, self.skipped))
            if plan is None or (state := plan.after(self.facts)) is None:
                if (plan := Plan.of(self.remaining(*group), self.rules.prior)) is None:
                    return None
                self._followed[key], state = plan, plan.start
            plans.append(Planned(group, plan, state))
        return plans

    def lookahead(self, goals: tuple[Goal, ...]) -> Lookahead | None:
        """A planner over the cases that the requirements allow, if they can be listed."""
        if not (part := self.remaining(*goals)).tied:
            return None
        from askfirst.reasoning.planning.lookahead import Lookahead

        if (key := (goals, self.skipped)) not in self._lookaheads:
            self._lookaheads[key] = Lookahead.of(part, self.rules.prior)
        return self._lookaheads[key]

    def influence(self, goal: Goal) -> dict[Term, float]:
        """How likely each variable is to decide a goal."""
        term = self.remaining(goal).goals[0] if self.circuit.constraints else self.terms[goal]
        if term not in self._influences:
            self._influences[term] = influences(term, self.rules.prior)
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
        goals = [goal for goal in goals if variable in self.influence(goal)]
        for seed in range(attempts):
            for goal in goals:
                prove = partial(self._would_settle, goal) if heed_hidden else None
                if self._witnesses.search(variable, goal, self.remaining(goal), seed, prove):
                    return goal
        return None

    def _would_settle(self, goal: Goal, more: Facts, value: Value) -> bool:
        return Analysis.entail(self, self.premises.given(more), {goal: value})

    def world(self) -> World | GaveUp | None:
        if not self._worlds and self.premises.constraints:
            values = {}
            if self._constraint is not TRUE and (
                sample := satisfying(self.rules.prior, self._constraint)
            ):
                values = {each.value.name: value for each, value in sample.variables().items()}
            world = World({**self.facts, **values}, self.rules.problem.variables)
            if self.premises.hold_in(world):
                self._worlds.append(world)
        return super().world()

    def status(self, goal: Goal) -> GoalStatus:
        term = self.terms[goal]
        for known in (self._settled, self._settled_before):
            # More facts cannot unsettle a goal, short of a number too large to hold.
            if goal in known and (term.support or identity(term.value) == identity(known[goal])):
                return self._settled.setdefault(goal, known[goal])
        if term.support and self._is_open(goal):
            return Open.DEFINED
        found = super().status(goal) if term.support else self.checked(goal, term.value)
        if not isinstance(found, Open | GaveUp):
            self._settled[goal] = found
        return found

    def _is_open(self, goal: Goal) -> bool:
        """Whether a goal is shown, without Z3, to have more than one value."""
        witnesses, part = self._witnesses, self.remaining(goal)
        if witnesses.is_current(goal, part):
            return True
        if self.skipped not in self._unplanned:
            for group, plan, state in self.plans(self._open) or ():
                if goal in group:
                    return plan.is_open(state, group.index(goal))
            if lookahead := self.lookahead(self._open):
                return lookahead.is_open(self._open.index(goal))
            self._unplanned.add(self.skipped)  # Looking again for each goal is quadratic.
        # With few goals, the same order as `next_fact` lets one search serve both.
        goals = self._open if len(self._open) < 4 else [goal]
        witnesses = witnesses.with_new_budget(MAX_OPENNESS_WORK)
        likeliest = self.ranked(goals) if len(self._open) == 1 else ()
        if likeliest and witnesses.search(likeliest[0], goal, part):
            return True
        if witnesses.renew(goal, part, self.now.known):
            return True
        ranked, support = self.ranked(goals), part.goals[0].support
        candidates = [*islice((each for each in ranked if each.support & support), MAX_CANDIDATES)]
        return any(
            witnesses.search(variable, goal, part, seed)
            for seeds in (range(2), range(2, ATTEMPTS))
            for variable in candidates
            for seed in seeds
        )

    def allowed(self, slot: str) -> bool:
        when = self.circuit.whens.get(self.circuit.variables[slot])
        when = TRUE if when is None else self.now(when)
        if not when.support:
            return when is TRUE
        denial = connective("and", [self._constraint, apply("not", [when])])
        return satisfying(self.rules.prior, denial) is None and super().allowed(slot)

    def next_fact(self, goals: Sequence[Goal], last: str | None) -> NextFact | None:
        if plans := self.plans(tuple(goals)):
            return self._by_plan(plans, goals, last)
        self._witnesses = self._witnesses.with_new_budget()
        if lookahead := self.lookahead(tuple(goals)):
            for variable in self._in_order(lookahead.ranked, last):
                if (number := lookahead.decided_by(variable)) is not None:
                    return NextFact(variable.value.name, goals[number])
                if pick := self.kept(variable.value.name, goals):
                    return pick
            if lookahead.is_hopeless:
                return None
        ranked, ready = self.ranked(goals), self.remaining(*goals).ready
        for variable in self._in_order((each for each in ranked if each.support & ready), last):
            slot = variable.value.name
            likeliest = sorted(goals, key=lambda goal: -self.influence(goal).get(variable, 0))
            if goal := self.decided_by(variable, likeliest):
                return NextFact(slot, goal)
            # Constraints can hide a relevant variable from the search for witnesses.
            for goal in likeliest:
                tied = variable.support & self.remaining(goal).constraint.support
                if tied and slot in self.relevant(goal, [slot]):
                    return NextFact(slot, goal)
        return self.choose(goals, [variable.value.name for variable in ranked])

    def _by_plan(
        self, plans: Sequence[Planned], goals: Sequence[Goal], last: str | None
    ) -> NextFact | None:
        """The fact of least expected cost, unless the author's subjects call for another."""
        picks = [
            (best.support, best, each) for each in plans if (best := each.plan.best(each.state))
        ]
        if not picks:
            return None
        _, best, planned = min(picks)

        def served(variable: Term) -> Goal | None:
            for group, plan, state in plans:
                for number, goal in enumerate(group):
                    if plan.relevant(state, number) & variable.support:
                        return goal
            return planned.goals[0] if variable is best else None

        pick = best
        if (part := self.remaining(*goals)).support & self.rules.agenda.authored:
            others = (each for each in self.ranked(goals) if each.support & part.ready)
            pick = next(self._in_order([best, *filter(served, others)], last))
        return NextFact(pick.value.name, served(pick) or planned.goals[0])

    def _in_order(self, ranked: Iterable[Term], last: str | None) -> Iterator[Term]:
        agenda, whole = self.rules.agenda, self.remaining(*self._open)
        if not agenda.applies(whole):
            return iter(ranked)
        # What has been given as a bound holds nobody on its subject, and is asked for again last.
        ranked, bounded = [*ranked], self.circuit.support(self.premises.given_bounds)
        whole = whole._replace(hidden=whole.hidden | bounded)
        options = Options([v for v in ranked if not v.support & bounded], whole, self.now.known)
        order = agenda.order(options, self.circuit.variables.get(last or ""))
        return chain(order, (each for each in ranked if each.support & bounded))

    def ceiling(self) -> int:
        whole = self.remaining(*self._open)
        told = self.now.known | self.circuit.support([*self.skipped, *self.premises.given_bounds])
        return self.rules.ceiling.of(whole.support, told | whole.hidden | self.circuit.unaskable)

    def relevant(self, goal: Goal, among: Sequence[str]) -> Iterable[str]:
        if not (plans := self.plans((goal,))):
            return super().relevant(goal, among)
        _, plan, state = plans[0]
        found = set(self.circuit.names(plan.relevant(state, 0)))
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
        """A fact that can change a goal by itself must be the one, so two such rule out any."""
        deciding: set[Term] = set()
        self._witnesses = self._witnesses.with_new_budget()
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

    def effect(self, pick: NextFact) -> Effect:
        """Decided by the last `and`, `or` or test on the first path from the goal to the fact."""
        term, bit = self.terms[pick.goal], self.circuit.variables[pick.slot].support
        decides = term.shape.sort == "boolean"
        effect: Effect = "rules_in" if decides else "value"
        negated = False
        while term.args and term.support & bit:
            way = 0
            while not term.args[way].support & bit:
                way += 1
            if term.op in ("first", "table") and way % 2 == 0 and way < len(term.args) - 1:
                return "branch"
            negated ^= term.op == "not"
            if decides and term.op in ("and", "or"):
                effect = "rules_in" if (term.op == "or") != negated else "rules_out"
            term = term.args[way]
        return effect

    def live(self) -> frozenset[str]:
        circuit, support = self.circuit, self.remaining(*self._open).support
        mentioned, rules, seen = 0, [], set()
        waiting = [circuit.mentions[goal] for goal in self._open]
        for variables, definitions in waiting:
            mentioned |= variables
            for name in definitions:
                if name not in seen and self.now(circuit.definitions[name]).support & support:
                    rules.append(name)
                    waiting.append(circuit.mentions[name])
                seen.add(name)
        return frozenset(rules + circuit.names(support | mentioned & self.now.known))

    def possible(self, goal: Goal) -> Sequence[Value] | None:
        (term,), constraint, *_ = self.remaining(goal)
        grid = Grid.of([term, constraint], self.rules.prior)
        if grid is None:
            both = term.shape[:2] == BOOLEAN[:2] and len(self.seen(goal)) == 2
            return (True, False) if both else super().possible(goal)
        valid = grid.holds(constraint)
        values = [each.value for each, cases in grid.column(term).items() if cases & valid]
        values = [value for value in values if not isinstance(value, Undefined)]
        return values if len(values) <= MAX_POSSIBLE else None

    def seen(self, goal: Goal) -> Sequence[Value]:
        return self._witnesses.values(goal, self.remaining(goal))

    def bound(self, goal: Goal, *, least: bool) -> Number | date | None:
        """The end of the goal's interval if a sample reaches it, or if no tighter one is found."""
        shape = self.terms[goal].shape
        if shape.sort != "number":
            return super().bound(goal, least=least)
        end = shape.low if least else shape.high
        if end is None:
            endless = self._witnesses.is_unbounded(goal, self.remaining(goal), below=least)
            return None if endless else super().bound(goal, least=least)
        found = None if end in self.seen(goal) else super().bound(goal, least=least)
        return exact(end) if found is None else found

    def entail(self, premises: Premises, values: Mapping[Goal, Value]) -> bool:
        """Z3's word, unless a sample is found in which the premises hold and a goal differs."""
        circuit, kept = self.circuit, set(premises.constraints)
        given = circuit.given(premises.facts)
        pairs = zip(self.problem.constraints, circuit.constraints, strict=True)
        required = [given(term) for constraint, term in pairs if constraint in kept]
        changes = [differs(given(circuit.goals[goal]), value) for goal, value in values.items()]
        rival = connective("and", [connective("or", changes), *required])
        return not satisfying(self.rules.prior, rival, 2) and super().entail(premises, values)

    def needed(self, goals: Collection[Goal]) -> Collection[Statement]:
        variables = self.problem.variables
        found = Counterexamples(self.rules, self.facts, goals, consistent=True)
        ranges = found.needed_ranges(variables.keys() - self.facts.keys())
        facts = found.needed_facts(variables.keys() & self.facts.keys())
        return {*facts, *(variables[name] for name in ranges)}

    def varying(self, premises: Premises) -> Callable[[str], bool]:
        return Counterexamples(self.rules, premises.facts, (), consistent=True).varies

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return proof_from_facts(self, lambda: self.rules, values) or super().proof(values)
