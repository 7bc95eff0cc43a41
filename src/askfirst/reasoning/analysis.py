"""The questions that can be asked about one set of facts, answered without the fast paths.

It uses replay, enumeration and Z3. Its subclasses for rules and for word problems try quicker means
first, and fall back on these methods.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Literal, NamedTuple, Self, TypeAlias

from askfirst.problem import Const, Expr, Goal, Number, Ref, Undefined, Value, op
from askfirst.problem.domains import is_bounded
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.enumeration import MAX_ENUMERATION, QUICK_ENUMERATION, Enumeration
from askfirst.reasoning.outcomes import Conflict, GaveUp, Proof, Prospect
from askfirst.reasoning.premises import Premises, Statement, sort_out
from askfirst.reasoning.proofs.minimal import minimal, minimal_facts
from askfirst.reasoning.proofs.steps import explain
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.smt.prover import Prover
from askfirst.reasoning.world import World

MAX_POSSIBLE = 12
"""A goal that can take more values than this is described by its bounds."""

Effect: TypeAlias = Literal["rules_in", "rules_out", "branch", "value"]
GoalStatus: TypeAlias = "Value | Open | GaveUp"
Bounds: TypeAlias = tuple[Number | date | None, Number | date | None]
UNVERIFIED = GaveUp("unverified")


class NextFact(NamedTuple):
    """A fact to ask for, and a goal that it is relevant to."""

    slot: str
    goal: Goal


class Analysis:
    """Made once for a set of facts. Each call of the Reasoner works on its own `for_call` copy."""

    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.problem = premises.problem
        self.facts = premises.facts
        self.skipped: frozenset[str] = frozenset()
        self.prover = Prover()
        self.replay = Replay(self.facts, self.problem.definitions)
        self._worlds: list[World | GaveUp | None] = []
        self._proving: dict[tuple[Expr, frozenset[str]], list[str]] = {}
        self._enumerations: dict[tuple[Expr, ...], Enumeration] = {}
        self._enumerated: float = 0

    def for_call(self, skipped: frozenset[str]) -> Self:
        """A copy with its own skipped facts and effort, which shares all that is worked out."""
        call = object.__new__(type(self))
        vars(call).update(vars(self), skipped=skipped, prover=Prover())
        return call

    def world(self) -> World | GaveUp | None:
        """Values under which the premises hold; None if there are none."""
        if not self._worlds:
            roots = [constraint.expr for constraint in self.premises.constraints]
            ask = partial(self.prover.world, self.premises)
            self._worlds.append(self._search(roots, ask, lambda _: True))
        return self._worlds[0]

    def other(self, expr: Expr, values: Sequence[Value]) -> World | GaveUp | None:
        """Values under which an expression has none of these, given consistent premises."""
        seen = set(map(identity, values))
        ask = partial(self.prover.other, self.premises, expr, values)
        return self._search([expr], ask, lambda case: identity(case(expr)) not in seen)

    def _search(
        self,
        roots: Sequence[Expr],
        ask_z3: Callable[[], World | GaveUp | None],
        wanted: Callable[[Evaluation], bool],
    ) -> World | GaveUp | None:
        """Tries every case if they are very few, or if they are few and Z3 gives up."""
        cases = self._cases(roots)
        if cases.work > QUICK_ENUMERATION:
            found = ask_z3()
            if not isinstance(found, GaveUp) or not self._afford(cases.work):
                return found
        return next((world for world, evaluation in cases if wanted(evaluation)), None)

    def _cases(self, roots: Sequence[Expr]) -> Enumeration:
        if (key := tuple(roots)) not in self._enumerations:
            linked = self.linked(roots)
            self._enumerations[key] = Enumeration(self.premises, self.replay, linked, roots)
        return self._enumerations[key]

    def _afford(self, work: float) -> bool:
        if self._enumerated + work > MAX_ENUMERATION:
            return False
        self._enumerated += work
        return True

    def consistent(self) -> bool | GaveUp:
        """Whether the premises can all hold."""
        world = self.world() if self.premises.constraints else World({}, {})
        return world if isinstance(world, GaveUp) else world is not None

    def status(self, goal: Goal) -> GoalStatus:
        """The checked value of a goal, if it has only one under consistent premises."""
        result = self.replay(goal.expr)
        if not isinstance(result, Open):
            return result
        world = self.world()
        if not isinstance(world, World):
            return UNVERIFIED if world is None else world
        value = Evaluation(world, self.problem.definitions)(goal.expr)
        other = self.other(goal.expr, [value])
        if other is None:
            return value
        return other if isinstance(other, GaveUp) else Open.DEFINED

    def checked(self, goal: Goal, value: Value) -> Value | GaveUp:
        """A value that a fast path found, once replay, enumeration or Z3 has found the same."""
        result = self.replay(goal.expr)
        if not isinstance(result, Open):
            return result if identity(result) == identity(value) else UNVERIFIED
        other = self.other(goal.expr, [value])
        if other is None:
            return value
        return other if isinstance(other, GaveUp) else UNVERIFIED

    def linked(self, roots: Iterable[Expr]) -> set[str]:
        """The unknown variables in these expressions, and those that constraints tie to them."""
        unknowns = self.replay.unknowns
        groups = (unknowns(constraint.expr) for constraint in self.premises.constraints)
        return tied((name for root in roots for name in unknowns(root)), groups)

    def askable(self, goal: Goal) -> list[str]:
        """The facts that might bear on a goal and might yet be asked for, cheapest first."""
        linked = self.linked([goal.expr])
        variables = [each for each in self.problem.variables.values() if each.name in linked]
        variables.sort(key=lambda variable: variable.cost)
        return [variable.name for variable in variables if self._reachable(variable.name)]

    def _reachable(self, slot: str) -> bool:
        """Whether a fact is unskipped, and its `when` might yet be known to hold."""
        waiting, seen = [slot], {slot}
        while waiting:
            variable = self.problem.variables[waiting.pop()]
            if not self._may_be_told(variable.name):
                continue
            if variable.when is None or self.allowed(variable.name):
                return True
            unseen = [name for name in self._keys(variable.when) if name not in seen]
            seen.update(unseen)
            waiting += unseen
        return False

    def _may_be_told(self, slot: str) -> bool:
        return self.problem.variables[slot].askable and slot not in self.skipped

    def _keys(self, when: Expr) -> list[str]:
        """The facts that a `when` waits on: its own or, failing those, any that can prove it."""
        own = self.replay.unknowns(when)
        if not self.premises.constraints or any(map(self._may_be_told, own)):
            return own
        if (key := (when, self.skipped)) not in self._proving:
            linked = set(filter(self._may_be_told, self.linked([when])))
            proves = linked and self.prover.provable(self.premises, when, linked)
            self._proving[key] = [n for n in self.problem.variables if proves and n in linked]
        return self._proving[key]

    def allowed(self, slot: str) -> bool:
        """Whether a fact's `when` is known to hold."""
        when = self.problem.variables[slot].when
        result = True if when is None else self.replay(when)
        if when is not None and isinstance(result, Open):
            return self.other(when, [True]) is None
        return result is True

    def relevant(self, goal: Goal, among: Sequence[str]) -> Iterable[str]:
        """Those of some facts that are relevant to an open goal, in the same order."""
        askable = set(self.askable(goal))
        if askable and (askable >= self.linked([goal.expr]) or self.determinable(goal, askable)):
            for slot in among:
                if slot in askable and self.is_relevant(goal, slot, askable):
                    yield slot

    def determinable(self, goal: Goal, askable: set[str]) -> bool:
        """Whether some replies to all these facts would determine an open goal."""
        return self.prover.determinable(self.premises, goal.expr, askable)

    def is_relevant(self, goal: Goal, slot: str, askable: set[str]) -> bool:
        """Whether a fact is in a minimal set of these that determines an open goal.

        Doubt counts as yes: it costs a question, where no would cost the answer.
        """
        found = self.prover.relevant(self.premises, goal.expr, slot, askable)
        if not isinstance(found, GaveUp):
            return found
        cases = self._cases([goal.expr])
        if not self._afford(cases.work + cases.count**2):
            return True
        return cases.is_relevant(goal.expr, slot, askable)

    def next_fact(self, goals: Sequence[Goal], last: str | None) -> NextFact | None:
        """The best fact to ask for after a question about `last`."""
        return self.choose(goals)

    def kept(self, slot: str, goals: Sequence[Goal]) -> NextFact | None:
        """This fact, if it may be asked for now and is relevant to one of these goals."""
        if slot in self.facts or slot in self.skipped or not self.allowed(slot):
            return None
        return next((NextFact(slot, g) for g in goals if slot in self.relevant(g, [slot])), None)

    def ceiling(self) -> int:
        """The most facts that can still be asked for, of those that have no value or bound."""
        askable = {name for name, variable in self.problem.variables.items() if variable.askable}
        return len(askable.difference(self.facts, self.skipped, self.premises.given_bounds))

    def choose(self, goals: Sequence[Goal], order: Sequence[str] = ()) -> NextFact | None:
        """A relevant fact that may be asked now or, failing that, one that unlocks such a fact."""
        locked: list[NextFact] = []
        for goal in goals:
            for slot in self.relevant(goal, [*dict.fromkeys([*order, *self.askable(goal)])]):
                if self.allowed(slot):
                    return NextFact(slot, goal)
                locked.append(NextFact(slot, goal))
        for slot, goal in locked:
            when = self.problem.variables[slot].when
            for key in self._keys(when) if when else ():
                if self._reachable(key) and self.allowed(key):
                    return NextFact(key, goal)
                if self._reachable(key) and NextFact(key, goal) not in locked:
                    locked.append(NextFact(key, goal))
        return None

    def effect(self, pick: NextFact) -> Effect:
        """What a reply could do for the goal."""
        return "branch" if self.problem.variables[pick.slot].choices else "value"

    def sufficient(self, goals: Sequence[Goal]) -> str | None:
        """The best fact that settles all these open goals, whatever the reply."""
        slots = (slot for slot in self.askable(goals[0]) if self.allowed(slot))
        return next((slot for slot in slots if self.settles(slot, goals)), None)

    def settles(self, slot: str, goals: Sequence[Goal]) -> bool:
        """Whether every consistent reply to one fact settles these goals."""
        return all(self.prover.pair(self.premises, goal.expr, {slot}) is None for goal in goals)

    def live(self) -> frozenset[str]:
        """The names that an open goal may still depend on."""
        roots = [goal.expr for goal in self.problem.goals]
        linked = self.linked(roots)
        constraints = (constraint.expr for constraint in self.premises.constraints)
        roots += (expr for expr in constraints if linked.intersection(self.replay.unknowns(expr)))
        for root in roots:
            for expr, parts in self.replay.open_nodes(root):
                linked.update(part.name for part in (expr, *parts) if isinstance(part, Ref))
        return frozenset(linked)

    def prospect(self, goal: Goal, effort: int) -> Prospect:
        """What is still possible for an open goal, and what would decide it."""
        needs = self.needs(goal, effort)
        self.prover = Prover(effort // 4)
        possible = self.possible(goal)
        if possible is None:
            self.prover = Prover(effort // 4)
            ends = self.bounds(goal)
            self.prover = Prover(effort // 4)
            attained = all(self.takes(goal, end) for end in ends if end is not None)
            return Prospect(needs, None, *ends, attained)
        if all(map(is_number, possible)):
            return Prospect(needs, tuple(sorted(filter(is_number, possible))))
        return Prospect(
            needs, tuple(sorted(possible, key=lambda value: (value is not True, repr(value))))
        )

    def needs(self, goal: Goal, effort: int) -> tuple[str, ...]:
        """The `needs` of an open goal's prospect."""
        self.prover = Prover(effort // 2)
        slots = [name for name in self.problem.variables if not self._may_not_exist(name)]
        return tuple(self.relevant(goal, slots))

    def _may_not_exist(self, slot: str) -> bool:
        """Whether a fact is about an item of a list whose length is unknown."""
        variables = self.problem.variables
        when = variables[slot].when
        return (
            any(variables[name].type == "list" for name in self.replay.unknowns(when))
            if when
            else False
        )

    def seen(self, goal: Goal) -> Sequence[Value]:
        """Some different values that an open goal is already known to take."""
        return ()

    def bounds(self, goal: Goal) -> Bounds:
        """A value that a goal cannot go below, and one that it cannot go above."""
        cases = self._cases([goal.expr])
        if cases.work <= MAX_ENUMERATION // 20 and self._afford(cases.work):
            values = [evaluation(goal.expr) for _, evaluation in cases]
            if numbers := list(filter(is_number, values)):
                return min(numbers), max(numbers)
        return self.bound(goal, least=True), self.bound(goal, least=False)

    def bound(self, goal: Goal, *, least: bool) -> Number | date | None:
        """One of the `bounds`: the furthest value seen, if none is beyond it, or else Z3's."""
        if numbers := list(filter(is_number, self.seen(goal))):
            end = min(numbers) if least else max(numbers)
            beyond = op("lt" if least else "gt", goal.expr, Const(end))
            if self.prover.world(self.premises, beyond) is None:
                return end
        return self.prover.bound(self.premises, goal.expr, least=least)

    def takes(self, goal: Goal, value: Number | date) -> bool:
        """Whether a world is found in which a goal has this value."""
        if value in self.seen(goal):
            return True
        ask = partial(self.prover.world, self.premises, op("eq", goal.expr, Const(value)))
        found = self._search([goal.expr], ask, lambda case: identity(case(goal.expr)) == value)
        return isinstance(found, World)

    def possible(self, goal: Goal) -> Sequence[Value] | None:
        """Every defined value that a goal can take, if they are few and can be found."""
        values: list[Value] = [Undefined(""), *self.seen(goal)]
        while len(values) <= MAX_POSSIBLE + 1:
            world = self.other(goal.expr, values)
            if not isinstance(world, World):
                return values[1:] if world is None else None
            values.append(Evaluation(world, self.problem.definitions)(goal.expr))
        return None

    def witness(self, condition: Expr) -> dict[str, Value] | GaveUp | None:
        """Values, for just the variables that matter, under which a condition holds."""
        world = self.prover.world(self.premises, condition)
        if not isinstance(world, World):
            return world
        mentioned = Replay({}, self.problem.definitions).unknowns(condition)
        kept = minimal_facts(
            {name: world[name] for name in mentioned},
            lambda held: Replay(held, self.problem.definitions)(condition) is True,
        )
        return {name: world[name] for name in self.problem.variables if name in kept}

    def impossible(self, premises: Premises) -> bool:
        """Whether some of the premises are proven not to hold together."""
        return self.prover.world(premises) is None

    def conflict(self) -> Conflict:
        """A minimal set of inconsistent premises, with as few of the user's own as will do."""
        order = ("bounds", "implied", "requirement", "stated", "facts", "convention")
        return Conflict(*sort_out(self.fewest(self.statements((), order), self.impossible)))

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        """Why settled goals have their values, resting on as little as will do."""
        order = ("facts", "stated", "implied", "bounds", "requirement", "convention")
        kept = self.fewest(
            self.statements([goal.expr for goal in values], order),
            lambda premises: self.entail(premises, values),
            self.needed(values),
        )
        premises, world = self.premises.only(kept), self.world()
        evaluation = Evaluation(world if isinstance(world, World) else {}, self.problem.definitions)
        varies = self.varying(premises)

        def derived(name: str) -> Value | Open:
            if not isinstance(world, World) or varies(name):
                return Open.DEFINED
            value = evaluation(Ref(name))
            return (
                value if self.prover.other(premises, Ref(name), [value]) is None else Open.DEFINED
            )

        return explain(self.replay, kept, values, derived)

    def needed(self, goals: Collection[Goal]) -> Collection[Statement]:
        """Some of the premises that settled goals cannot do without, if any are quickly found."""
        return ()

    def varying(self, premises: Premises) -> Callable[[str], bool]:
        """A quick test of a definition's name: True if these premises surely leave it open."""
        return lambda name: False

    def entail(self, premises: Premises, values: Mapping[Goal, Value]) -> bool:
        """Whether some of the premises are proven to give goals these values."""
        return all(self.prover.other(premises, g.expr, [v]) is None for g, v in values.items())

    def statements(self, roots: Sequence[Expr], order: Sequence[str]) -> list[Statement]:
        """The premises that these expressions or the constraints mention, by kind."""
        blind = Replay({}, self.problem.definitions)
        roots = [*roots, *(constraint.expr for constraint in self.premises.constraints)]
        mentioned = {name for root in roots for name in blind.unknowns(root)}
        variables = [each for each in self.problem.variables.values() if each.name in mentioned]
        kinds: dict[str, list[Statement]] = defaultdict(list)
        kinds["bounds"] += (each for each in variables if is_bounded(each))
        kinds["facts"] += (each.name for each in variables if each.name in self.facts)
        for constraint in self.premises.constraints:
            kinds[constraint.kind].append(constraint)
        return [statement for kind in order for statement in kinds[kind]]

    def fewest(
        self,
        statements: Sequence[Statement],
        enough: Callable[[Premises], bool],
        needed: Collection[Statement] = (),
    ) -> list[Statement]:
        """A minimal subset that is enough, given some that it must have; earlier are preferred."""
        sure = [each for each in statements if each in needed]
        kept = minimal(
            [each for each in statements if each not in needed],
            sure,
            lambda held, more: [*held, *more],
            lambda held: enough(self.premises.only(held)),
        )
        chosen = {*sure, *kept}
        return [each for each in statements if each in chosen]


def tied(names: Iterable[str], groups: Iterable[Sequence[str]]) -> set[str]:
    """Some names, and every name that is connected to them through the groups."""
    found = set(names)
    membership: dict[str, list[Sequence[str]]] = {}
    for group in groups:
        for name in group:
            membership.setdefault(name, []).append(group)
    waiting = list(found)
    while waiting:
        for group in membership.pop(waiting.pop(), ()):
            waiting += (name for name in group if name not in found)
            found.update(group)
    return found
