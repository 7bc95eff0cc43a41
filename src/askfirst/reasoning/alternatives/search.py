"""Changes of one fact, with any never given that it then takes, or else of several facts."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from fractions import Fraction
from functools import partial
from typing import NamedTuple, cast

from askfirst.problem import CLOCK, TODAY, Bound, Goal, Number, Undefined, Value
from askfirst.problem.bounds import Known
from askfirst.problem.display import has_decimal
from askfirst.problem.domains import on_a_line
from askfirst.problem.shapes import position
from askfirst.problem.values import is_number
from askfirst.reasoning.alternatives.one_fact import OneFact
from askfirst.reasoning.alternatives.trial import OutOfEffort, Trials, Verdict
from askfirst.reasoning.plainness import plainer
from askfirst.reasoning.proofs.minimal import minimal_facts
from askfirst.reasoning.reasoner import Reasoner
from askfirst.reasoning.world import World

MAX_CHANGES = 10
MAX_COMPOUND = 3
"""How many changes are given that take more than one fact."""
MAX_SETS = 60
"""How many sets of facts are tried, smallest first, before one is grown until it is enough."""
MAX_PRUNED = 6
"""Up to this many added facts are each tried without, since a proof may keep one for its steps."""
A_DECADE = 3652


class Change(NamedTuple):
    """Other values for some facts, and the goals that are then settled."""

    changed: Mapping[str, Value]
    added: Mapping[str, Value]
    """Facts that were not given, and that the new result needs."""
    settled: Mapping[str, Value]


def nearest_changes(
    reasoner: Reasoner, known: Known, settled: Mapping[str, Value], goals: Sequence[Goal]
) -> list[Change]:
    """Changes that alter one of these goals, and leave all that are `settled` so."""
    return _Search(Trials(reasoner, known, settled, goals)).changes()


class _Search:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._reasoner = trials.reasoner
        self._known = trials.known
        self._variables = trials.problem.variables

    def changes(self) -> list[Change]:
        single: list[dict[str, Value]] = []
        idle: list[dict[str, Value]] = []
        reopening: list[dict[str, Value]] = []
        with suppress(OutOfEffort):
            names = self._needed(self._known)
            for name in sorted(names, key=lambda name: not on_a_line(self._variables[name])):
                if len(single) >= MAX_CHANGES and not on_a_line(self._variables[name]):
                    break
                fact = OneFact(self._trials, name)
                for value, verdict in fact.found():
                    (single if verdict is Verdict.ALTERED else reopening).append({name: value})
                    idle += [{name: value}] * fact.is_idle(value)
        single, reopening = (
            [c for c in each if c not in idle] or each for each in (single, reopening)
        )
        nearest = sorted(single, key=self._distance)[:MAX_CHANGES]
        found = [change for each in nearest if (change := self._proven(each, {}))]
        if found:
            amounts = [c for c in reopening if all(on_a_line(self._variables[n]) for n in c)]
            with suppress(OutOfEffort):
                found.extend(self._with_more(amounts))
            return sorted(found, key=lambda each: self._distance(each.changed))[:MAX_CHANGES]
        with suppress(OutOfEffort):
            found.extend(self._with_more(reopening))
            found.extend(self._compound({name for each in found for name in each.changed}))
        found.sort(key=lambda c: (len(c.changed), self._distance(c.changed), len(c.added)))
        return found[:MAX_COMPOUND]

    def _with_more(self, reopening: list[dict[str, Value]]) -> Iterator[Change]:
        """The nearest of some changes, with the facts that they then need to alter a goal."""
        for changed in sorted(reopening, key=self._distance)[:MAX_COMPOUND]:
            yield from self._completed(changed, ())

    def _needed(self, known: Known) -> list[str]:
        """The facts that a proof of the goals rests on. Any change must touch one of them."""
        proof = self._reasoner.proof(known, [goal.name for goal in self._trials.goals])
        return [name for name in (*proof.facts, *proof.given_bounds) if self._may_change(name)]

    def _may_change(self, name: str) -> bool:
        """Today, names and secrets are fixed, and no list is shortened: it matters who leaves."""
        is_list, is_secret = self._variables[name].type == "list", self._variables[name].secret
        has_items = is_list and any(each.startswith(f"{name}[") for each in self._variables)
        is_a_name = any(each.named_by == name for each in self._variables.values())
        return not (name in CLOCK or has_items or is_a_name or is_secret)

    def _proven(self, changed: Mapping[str, Value], added: Mapping[str, Value]) -> Change | None:
        settled = self._reasoner.settled({**self._known, **changed, **added})
        if not isinstance(settled, dict) or self._trials.verdict(settled) is not Verdict.ALTERED:
            return None
        guesses_a_secret = any(self._variables[name].secret for name in added)
        return None if guesses_a_secret else Change(changed, added, settled)

    def _compound(self, tried: Collection[str]) -> Iterator[Change]:
        """The smallest sets of facts, with none of those `tried`, whose change alters a goal."""
        sets: list[tuple[str, ...]] = [()]
        seen, found, size = {frozenset[str]()}, 0, len(self._known)
        for free in sets:
            if len(free) > size or found >= 2 * MAX_COMPOUND:
                return
            self._trials.count_solve()
            rest = {name: each for name, each in self._known.items() if name not in free}
            if self._trials.verdict(self._reasoner.settled(rest)) is Verdict.SAME:
                more = self._needed(rest)
            elif changes := self._completed({}, free):
                found, size = found + 1, len(free)
                yield from changes
                continue
            else:  # So far these facts can only leave a goal undefined.
                more = [name for name in rest if self._may_change(name)]
            is_last = free is sets[-1]
            for name in more:
                grown = frozenset((*free, name))
                if name not in tried and grown not in seen and (len(sets) < MAX_SETS or is_last):
                    seen.add(grown)
                    sets.append((*free, name))
                    is_last = False

    def _completed(self, changed: Mapping[str, Value], free: Sequence[str]) -> list[Change]:
        """A Change with these values, some for the `free` facts, and any others that it takes."""
        trials = self._trials
        fixed = {
            name: each for name, each in {**self._known, **changed}.items() if name not in free
        }
        for goal in trials.goals:
            trials.count_solve()
            world = self._reasoner.other(
                fixed, goal.expr, [trials.settled[goal.name], Undefined("")]
            )
            if isinstance(world, World) and (change := self._from_world(world, changed, free)):
                return [change]
        return []

    def _from_world(
        self, world: World, changed: Mapping[str, Value], free: Sequence[str]
    ) -> Change | None:
        known, trials = self._known, self._trials
        unknown = [
            name
            for name, variable in self._variables.items()
            if variable.askable and name not in changed and name not in free
            if name not in known or isinstance(known[name], Bound)
        ]
        moved = {name: world[name] for name in free}
        added = {name: world[name] for name in unknown}
        if trials.solve({**changed, **moved, **added}) is not Verdict.ALTERED:
            return None
        for name in free:  # Each goes back as far as it can.
            others = {**changed, **added, **{n: v for n, v in moved.items() if n != name}}
            if trials.solve(others) is Verdict.ALTERED:
                del moved[name]
            elif nearer := [
                value
                for value, verdict in OneFact(trials, name, others).found()
                if verdict is Verdict.ALTERED
            ]:
                moved[name] = min(nearer, key=partial(self._one_distance, name))
        changed = {**changed, **moved}
        if not changed:
            return None
        found = self._proven(changed, {}) or self._proven(changed, self._fewest(changed, added))
        values = [*changed.values(), *found.added.values()] if found else []
        return found if all(has_decimal(each) for each in values if is_number(each)) else None

    def _fewest(self, changed: Mapping[str, Value], added: dict[str, Value]) -> dict[str, Value]:
        """Those of the added facts that the result needs, each as plain as it can be."""
        known, trials = self._known, self._trials

        def needed(added: Mapping[str, Value]) -> dict[str, Value]:
            proof = self._reasoner.proof({**known, **changed, **added}, list(trials.settled))
            return {name: value for name, value in added.items() if name in proof.facts}

        def alters(facts: Mapping[str, Value]) -> bool:
            fits = all(value in known[n] for n, value in facts.items() if n in known)  # type: ignore[operator]
            return fits and trials.solve({**changed, **facts}) is Verdict.ALTERED

        today = cast(date, known.get(TODAY, date.today()))
        # The solver's dates may be in the year 1, where a requirement can fix one by another.
        shown = {name: day for name, day in added.items() if type(day) is date} | needed(added)
        plain = plainer(shown, self._variables, today, lambda some: alters(added | some))
        added = needed(added | plain)
        return minimal_facts(added, alters) if len(added) <= MAX_PRUNED else added

    def _distance(self, changed: Mapping[str, Value]) -> Number:
        """The changes added up: each as a share of the old value, and 1 for another option."""
        return sum(self._one_distance(name, value) for name, value in changed.items())

    def _one_distance(self, name: str, value: Value) -> Number:
        old, variable = self._known[name], self._variables[name]
        if variable.choices or not (is_number(value) or isinstance(value, date)):
            return 1
        ends = (old.low, old.high) if isinstance(old, Bound) else (old,)
        points = [position(end) for end in ends if is_number(end) or isinstance(end, date)]
        gap = min((abs(Fraction(position(value) - point)) for point in points), default=Fraction(1))
        if isinstance(value, date):
            return gap / A_DECADE
        alike = (v for n, v in self._known.items() if self._variables[n].unit == variable.unit)
        for scale in (points, list(filter(is_number, alike))):
            if any(scale):
                return gap / max(abs(Fraction(each)) for each in scale)
        return gap
