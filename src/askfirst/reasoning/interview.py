"""An inquiry into rules or tables: folding and planning first, and Z3 where they cannot say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from askfirst.problem import Goal, Undefined, Value
from askfirst.problem.values import exact
from askfirst.reasoning.circuit.simplify import apply, connective
from askfirst.reasoning.circuit.terms import TRUE, Term
from askfirst.reasoning.domains import World
from askfirst.reasoning.grounds import grounded
from askfirst.reasoning.inquiry import MAX_POSSIBLE, Bounds, Effect, Inquiry, Pick, Standing
from askfirst.reasoning.outcomes import GaveUp, Proof
from askfirst.reasoning.planning.evidence import Evidence
from askfirst.reasoning.planning.exact import Plan
from askfirst.reasoning.planning.grid import Grid
from askfirst.reasoning.planning.influence import influences, ranking
from askfirst.reasoning.planning.remaining import Remaining, around
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.prepared import Prepared
from askfirst.reasoning.replay import Open

MAX_CANDIDATES = 12
"""How many of the likeliest facts are tried, to show that a goal is open, before Z3 is asked."""


class Complete(Inquiry):
    """Every variable is known, so replay alone gives every value."""

    def __init__(
        self, premises: Premises, skipped: frozenset[str], prepare: Callable[[], Prepared]
    ) -> None:
        super().__init__(premises, skipped)
        self._prepare = prepare

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return grounded(self, self._prepare, values) or super().proof(values)


class Interview(Inquiry):
    """`prepared` holds what every call about the Problem shares."""

    def __init__(self, premises: Premises, skipped: frozenset[str], prepared: Prepared) -> None:
        super().__init__(premises, skipped)
        self.prepared = prepared
        self.circuit = prepared.circuit
        self.now = prepared.restricted(premises)
        self.terms = {goal: self.now(term) for goal, term in self.circuit.goals.items()}
        self._constraint = connective("and", [*map(self.now, self.circuit.constraints)])
        self._open = tuple(goal for goal, term in self.terms.items() if term.support)
        self._remaining: dict[tuple[Goal, ...], Remaining] = {}
        self._plans: dict[tuple[Goal, ...], tuple[Plan, int] | None] = {}
        self._influences: dict[Goal, dict[Term, float]] = {}
        self._ranked: dict[tuple[Goal, ...], list[Term]] = {}
        self._shown: dict[tuple[Goal, Term, int], bool] = {}
        self._evidence: Evidence | None = None

    @property
    def evidence(self) -> Evidence:
        """The search for examples, begun when first needed."""
        self._evidence = self._evidence or Evidence(self.circuit, self.prepared.prior)
        return self._evidence

    def remaining(self, *goals: Goal) -> Remaining:
        """Some goals, with the constraints and conditions that bear on them."""
        if goals not in self._remaining:
            terms = [self.terms[goal] for goal in goals]
            self._remaining[goals] = around(terms, self.circuit, self.now, self.skipped)
        return self._remaining[goals]

    def plan(self, goals: tuple[Goal, ...]) -> tuple[Plan, int] | None:
        """The exact plan for some goals and the present state in it, if it is affordable."""
        if goals not in self._plans:
            self._plans[goals] = self.prepared.plan(
                goals, self.skipped, self.facts, self.remaining(*goals)
            )
        return self._plans[goals]

    def influence(self, goal: Goal) -> dict[Term, float]:
        """How likely each variable is to decide a goal."""
        if goal not in self._influences:
            self._influences[goal] = influences(self.terms[goal], self.prepared.prior)
        return self._influences[goal]

    def ranked(self, goals: Sequence[Goal]) -> list[Term]:
        """The variables of some goals, with the most influence for their cost first."""
        if (key := tuple(goals)) not in self._ranked:
            self._ranked[key] = ranking([*map(self.influence, goals)], self.remaining(*goals))
        return self._ranked[key]

    def shown(self, variable: Term, goal: Goal, hidden: int) -> bool:
        """Whether an example was found in which a variable decides a goal."""
        key = (goal, variable, hidden)
        if key not in self._shown:
            term, constraint = self.terms[goal], self.remaining(goal).constraint
            matters = bool(term.support & variable.support)
            self._shown[key] = matters and self.evidence.matters(variable, term, constraint, hidden)
        return self._shown[key]

    def world(self) -> World | GaveUp | None:
        if not self._worlds and self.premises.constraints:
            example = {} if self._constraint is TRUE else self.evidence.example(self._constraint)
            values = {variable.value.name: value for variable, value in (example or {}).items()}
            world = World({**self.facts, **values}, self.problem.variables)
            if self.premises.hold_in(world):
                self._worlds.append(world)
        return super().world()

    def standing(self, goal: Goal) -> Standing:
        term = self.terms[goal]
        if not term.support:
            return self.checked(goal, term.value)
        if planned := self.plan(self._open):
            plan, state = planned
            is_open = plan.is_open(state, self._open.index(goal))
        else:
            candidates = self.ranked([goal])[:MAX_CANDIDATES]
            is_open = any(self.shown(variable, goal, 0) for variable in candidates)
        return Open.DEFINED if is_open else super().standing(goal)

    def allowed(self, slot: str) -> bool:
        gate = self.circuit.gates.get(self.circuit.variables[slot])
        gate = TRUE if gate is None else self.now(gate)
        if not gate.support:
            return gate is TRUE
        denial = connective("and", [self._constraint, apply("not", [gate])])
        return self.evidence.example(denial) is None and super().allowed(slot)

    def choose(self, goals: Sequence[Goal], order: Sequence[str] = ()) -> Pick | None:
        if planned := self.plan(tuple(goals)):
            plan, state = planned
            if (best := plan.best(state)) is None:
                return None
            served = (g for n, g in enumerate(goals) if best in plan.relevant(state, n))
            return Pick(best.value.name, next(served, goals[0]))
        ranked, ready = self.ranked(goals), self.remaining(*goals).ready
        for variable in (each for each in ranked if each.support & ready):
            for goal in sorted(goals, key=lambda goal: -self.influence(goal).get(variable, 0)):
                remaining, slot = self.remaining(goal), variable.value.name
                # Constraints can hide a relevant variable from the search for examples.
                if self.shown(variable, goal, remaining.hidden) or (
                    variable.support & remaining.constraint.support
                    and slot in self.relevant(goal, [slot])
                ):
                    return Pick(slot, goal)
        return super().choose(goals, [variable.value.name for variable in ranked])

    def relevant(self, goal: Goal, among: Sequence[str]) -> Iterable[str]:
        if (planned := self.plan((goal,))) is None:
            return super().relevant(goal, among)
        plan, state = planned
        found = {variable.value.name for variable in plan.relevant(state, 0)}
        return [slot for slot in among if slot in found]

    def determinable(self, goal: Goal, askable: set[str]) -> bool:
        hidden = self.remaining(goal).hidden
        candidates = (each for each in self.ranked([goal]) if not each.support & hidden)
        shown = any(self.shown(each, goal, hidden) for each in candidates)
        return shown or super().determinable(goal, askable)

    def is_relevant(self, goal: Goal, slot: str, askable: set[str]) -> bool:
        variable = self.circuit.variables[slot]
        remaining = self.remaining(goal)
        if not variable.support & remaining.support:
            return False
        shown = self.shown(variable, goal, remaining.hidden)
        return shown or super().is_relevant(goal, slot, askable)

    def sufficient(self, goals: Sequence[Goal]) -> str | None:
        """If one variable alone can change a goal, no other is sufficient."""
        deciding: set[Term] = set()
        for goal in goals:
            for variable in self.ranked([goal])[:MAX_CANDIDATES]:
                if len(deciding) < 2 and self.shown(variable, goal, 0):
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
            return super().possible(goal)
        valid = grid.holds(constraint)
        values = [each.value for each, cases in grid.column(term).items() if cases & valid]
        values = [value for value in values if not isinstance(value, Undefined)]
        return values if len(values) <= MAX_POSSIBLE else None

    def bounds(self, goal: Goal) -> Bounds:
        (least, greatest), shape = super().bounds(goal), self.terms[goal].shape
        if shape.sort != "number":
            return least, greatest
        low, high = (None if end is None else exact(end) for end in (shape.low, shape.high))
        return low if least is None else least, high if greatest is None else greatest

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return grounded(self, lambda: self.prepared, values) or super().proof(values)
