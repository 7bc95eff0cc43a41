"""The questions that the rest of the layer puts to Z3."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import wraps
from typing import Any, TypeVar, cast

from askfirst.problem import Const, Expr, Number, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import identity
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.smt.encoding import Encoding
from askfirst.reasoning.smt.probes import Probe, alike_under, enlarged, first_probes, probes_like
from askfirst.reasoning.smt.query import Query
from askfirst.reasoning.smt.script import TRUE, TooLarge, numeral
from askfirst.reasoning.smt.solver import MAX_CHECK_EFFORT, MAX_EFFORT, TOO_HARD, Solver
from askfirst.reasoning.smt.symbols import Kind, Symbol
from askfirst.reasoning.world import World

ALWAYS = Const(True)
MAX_PROBE_ROUNDS = 8

Question = TypeVar("Question", bound=Callable[..., Any])


def _within_limits(otherwise: GaveUp | bool | None) -> Callable[[Question], Question]:
    """Give `otherwise` when effort is spent, or the question is too large or too deep to put."""

    def guard(question: Question) -> Question:
        @wraps(question)
        def guarded(prover: Prover, /, *args: object, **kwargs: object) -> object:
            if prover.solver.effort > 0:
                with suppress(TooLarge, RecursionError):
                    return question(prover, *args, **kwargs)
            prover.solver.effort = 0
            return otherwise

        return cast(Question, guarded)

    return guard


class Prover:
    """Decides by the definitions, with no short cuts, within one call's effort."""

    def __init__(self, effort: int = MAX_EFFORT, each: int = MAX_CHECK_EFFORT) -> None:
        self.solver = Solver(effort, each)
        self._probes: dict[tuple[str, ...], list[Probe]] = {}
        """By the untold facts, so that each question starts from what the last one learnt."""

    @_within_limits(TOO_HARD)
    def world(
        self, premises: Premises, condition: Expr = ALWAYS, apart: Sequence[tuple[Expr, Expr]] = ()
    ) -> World | GaveUp | None:
        """A world in which the premises and the condition hold, and each pair has two values."""
        query = Query(premises, self.solver)
        script, encoded = query.script, query.world()
        differ = (script.no(query.symbols.same(encoded(a), encoded(b))) for a, b in apart)
        found = query.find(
            script.both(encoded(condition)[Kind.TRUE], *differ),
            lambda value: (
                value(condition) is True
                and all(identity(value(a)) != identity(value(b)) for a, b in apart)
            ),
        )
        return found[0] if isinstance(found, list) else found

    def other(
        self, premises: Premises, expr: Expr, values: Sequence[Value]
    ) -> World | GaveUp | None:
        """A world in which an expression has none of these values."""
        return self.world(premises, apart=[(expr, Const(value)) for value in values])

    @_within_limits(TOO_HARD)
    def pair(
        self, premises: Premises, expr: Expr, agree: Collection[str]
    ) -> list[World] | GaveUp | None:
        """Two worlds that agree on some variables, and differ in an expression."""
        query = Query(premises, self.solver)
        one = query.world()
        two = query.world(lambda name: one.variable(name) if name in agree else query.fresh(name))
        differ = query.script.no(query.symbols.same(one(expr), two(expr)))
        return query.find(differ, lambda a, b: identity(a(expr)) != identity(b(expr)))

    def relevant(
        self, premises: Premises, goal: Expr, slot: str, askable: set[str]
    ) -> bool | GaveUp:
        """Whether a slot is in some minimal set of askable facts that determines a goal."""
        unknowns = Replay(premises.facts, premises.problem.definitions).unknowns
        is_untied = all(len(unknowns(each.expr)) < 2 for each in premises.constraints)
        if is_untied and (probed := self._probed(premises, goal, askable, slot)) is not None:
            return probed
        pair = self.pair(premises, goal, askable - {slot})
        if isinstance(pair, GaveUp):
            return pair
        if pair is not None:
            for world in pair:
                value = Evaluation(world, premises.problem.definitions)(goal)
                told = premises.given({name: world[name] for name in askable})
                other = self.other(told, goal, [value])
                if other is None and identity(pair[0][slot]) != identity(pair[1][slot]):
                    return True
        elif is_untied:
            return False
        found = self._completes(premises, goal, slot, askable)
        return found if isinstance(found, GaveUp) else found is not None

    @_within_limits(TOO_HARD)
    def _completes(
        self, premises: Premises, goal: Expr, slot: str, askable: set[str]
    ) -> list[World] | GaveUp | None:
        """Two worlds that differ in the goal, where what they share and the slot fix the first."""
        query = Query(premises, self.solver)
        script, symbols = query.script, query.symbols
        one, two = query.world(), query.world()
        apart = [(one(goal), two(goal)), (one.variable(slot), two.variable(slot))]
        differ = script.all(script.no(symbols.same(*each)) for each in apart)
        told = {
            name: symbols.same(one.variable(name), two.variable(name))
            for name in one.variables
            if name in askable
        }
        fixed = _fixed(query, one, goal, {**told, slot: TRUE})
        return query.find(script.both(differ, fixed), lambda *_: True, quantified=True)

    def determinable(self, premises: Premises, goal: Expr, askable: set[str]) -> bool:
        """Whether some replies to all the askable facts would determine a goal. Doubt is yes."""
        probed = self._probed(premises, goal, askable)
        return self._fixable(premises, goal, askable, ALWAYS) if probed is None else probed

    def provable(self, premises: Premises, condition: Expr, askable: set[str]) -> bool:
        """Whether some replies to all these facts would prove a condition. Doubt is yes."""
        return self._fixable(premises, condition, askable, condition)

    @_within_limits(True)
    def _fixable(self, premises: Premises, goal: Expr, askable: set[str], holds: Expr) -> bool:
        """Whether the replies of some world in which a condition holds determine a goal."""
        query = Query(premises, self.solver)
        world = query.world()
        condition = world(holds)[Kind.TRUE]
        fixed = _fixed(query, world, goal, dict.fromkeys(askable, TRUE))
        claim = query.script.both(condition, fixed)
        return query.find(claim, lambda _: True, quantified=True) is not None

    @_within_limits(None)
    def _probed(
        self, premises: Premises, goal: Expr, askable: set[str], slot: str | None = None
    ) -> bool | None:
        """`determinable` or, for a slot, `relevant`, if a few probes of the untold facts tell."""
        definitions = premises.problem.definitions
        untold = [n for n in Replay(premises.facts, definitions).unknowns(goal) if n not in askable]
        if not untold or premises.problem.origin == "text":
            return None
        probes = self._probes.setdefault(tuple(untold), first_probes(premises, untold))
        for _ in range(MAX_PROBE_ROUNDS):
            found = alike_under(premises, self.solver, goal, askable, probes, slot)
            if not isinstance(found, list):
                return False if found is None else None
            replies = {name: found[0][name] for name in askable}
            values = [Evaluation(found[0], definitions)(goal)]
            other = self.other(premises.given(replies), goal, values)
            if not isinstance(other, World):
                return True if other is None else None
            if larger := enlarged(premises, replies):
                # What outdoes even these is what no reply can make up for.
                stronger = self.other(premises.given(replies | larger), goal, values)
                other = stronger if isinstance(stronger, World) else other
            probes += probes_like(premises, other, untold)
        return None

    @_within_limits(None)
    def bound(self, premises: Premises, expr: Expr, *, least: bool) -> Number | date | None:
        """The tightest bound on a number or a date, if there is one that can be proven."""
        query = Query(premises, self.solver)
        script, symbol = query.script, query.world()(expr)
        kinds = [kind for kind in (Kind.NUMBER, Kind.DATE) if kind in symbol.guards]
        if len(kinds) != 1:
            return None
        objective = script.unknown("Real")
        measured = script.both(symbol[kinds[0]], script.equal(objective, symbol.payload))
        point = self.solver.extreme(
            script.text(script.with_givens(measured)), objective, least=least
        )
        if point is None:
            return None
        beyond = script.both(
            measured, script.call("<" if least else ">", objective, numeral(point))
        )
        if query.find(beyond, lambda _: True) is not None:
            return None
        if kinds == [Kind.NUMBER]:
            return point
        return date.fromordinal(int(point)) if 1 < point < date.max.toordinal() else None


def _fixed(query: Query, world: Encoding, goal: Expr, told: Mapping[str, str]) -> str:
    """That every world which agrees with this one where `told` holds agrees on the goal too."""
    script, symbols = query.script, query.symbols
    value = world(goal)

    def unknown(name: str) -> Symbol:
        if told.get(name) == TRUE:
            return world.variable(name)
        free = query.fresh(name)
        return symbols.either(told[name], world.variable(name), free) if name in told else free

    script.open_for_all()
    rival, consistent = query.encoding(unknown)
    claim = script.close_for_all(script.implies(consistent, symbols.same(rival(goal), value)))
    # Quantifying over what an unencoded operator might give would claim more than is meant.
    known = {application.result for application in world.applications}
    return claim if all(each.result in known for each in rival.applications) else TRUE
