"""Reasoning about a tool call: the schema says what is needed, and a policy may need more.

The policy is an ordinary Problem whose facts include the arguments. Its requirements are proven
and never assumed, since they guard the call.
"""

from __future__ import annotations

import json
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from askfirst.language import current, tr
from askfirst.problem import (
    Const,
    Constraint,
    Goal,
    Known,
    Problem,
    Undefined,
    Value,
)
from askfirst.problem.bounds import split_known
from askfirst.problem.display import to_json
from askfirst.problem.expressions import names
from askfirst.problem.phrases import capitalised
from askfirst.readers.json_schema.checking import PENDING, Fault, Path
from askfirst.readers.json_schema.completion import ABSENT, Completion, complete, overlap, value_at
from askfirst.readers.json_schema.nodes import read_nodes
from askfirst.readers.json_schema.reading import ARGUMENTS, PRESENCE
from askfirst.readers.json_schema.slots import Slots, as_value
from askfirst.reasoning import Conflict, Findings, GaveUp, Place, Proof, Prospect, Reasoner
from askfirst.reasoning.outcomes import Banding, Step
from askfirst.reasoning.recent import Recent

LONGEST_SHOWN = 200
"""A longer text is cut short in a message; the answer has it whole."""

RECENT_CALLS = 32
"""How many sets of arguments keep what was worked out for them."""

_START = Place()


class _Stage(NamedTuple):
    """The call as far as the facts take it, and the policy as it then stands."""

    completion: Completion
    needed: list[str]
    facts: Known
    """Those of the policy, with the ones that were `filled` in."""
    filled: dict[str, Value]
    unaskable: frozenset[str]


def with_slots(problem: Problem) -> Problem:
    """The Problem with a variable for every path in its schema."""
    return replace(problem, variables=Slots(read_nodes(problem.schema or ""), problem.variables))


class CallReasoner(Reasoner):
    """Answers what a turn asks of a Reasoner, for a Problem that is `with_slots`."""

    def __init__(self, problem: Problem) -> None:
        assert isinstance(problem.variables, Slots)
        self.slots = slots = problem.variables
        implied = tuple(each for each in problem.constraints if each.kind != "requirement")
        self._tests = {names(c.expr)[0]: c for c in problem.constraints if c not in implied}
        tests = (Goal(name, each.expr, each.text) for name, each in self._tests.items())
        goals = (*tests, *problem.goals[1:])
        whens = (each.when for each in slots.values() if each.when)
        rules = (each.expr for each in problem.definitions.values())
        used = set(names(*(each.expr for each in goals), *rules, *whens))
        variables = {n: each for n, each in slots.items() if n in used or not slots.path(n)}
        policy = replace(
            problem, variables=variables, goals=goals, constraints=implied, schema=None
        )
        super().__init__(policy)
        self._policy = Reasoner(policy)
        self._stages: Recent[dict[Hashable, _Stage]] = Recent()
        self._stages.capacity = RECENT_CALLS

    def prepare(self) -> None:
        self._policy.prepare()

    def examine(
        self,
        facts: Known,
        skipped: frozenset[str] = frozenset(),
        *,
        goal: str | None = None,
        place: Place = _START,
    ) -> Findings | Conflict | GaveUp:
        stage = self._stage(facts, skipped)
        if stage.completion.faults:
            return self._conflict(stage.completion.faults[0], facts)
        own = place if place.keep in self.problem.variables else Place(place.last)
        found = self._policy.examine(stage.facts, skipped | stage.unaskable, place=own)
        if not isinstance(found, Findings):
            return found
        tests = {name: found.settled[name] for name in self._tests if name in found.settled}
        settled = {name: value for name, value in found.settled.items() if name not in tests}
        for name, value in tests.items():
            if value is False:
                proof = self._proof(stage, [name])
                clashing = (self._tests[name], *proof.constraints)
                return Conflict(proof.facts, clashing, proof.bounds, proof.given_bounds)
        if unproven := [name for name, value in tests.items() if value is not True]:
            why = tests[unproven[0]]
            why = why if isinstance(why, Undefined) else Undefined(self._tests[unproven[0]].text)
            return Findings({ARGUMENTS: why, **settled}, None)
        if not stage.needed and len(tests) == len(self._tests):
            settled[ARGUMENTS] = as_value(stage.completion.arguments)
        if skipped.intersection(stage.needed):
            return Findings(settled, None)
        choices = (place.keep, found.next_slot, *stage.needed)
        slot = next((each for each in choices if each in stage.needed), found.next_slot)
        ahead = found.ahead + self.slots.most_questions(stage.completion.arguments)
        serves = found.serves if slot not in stage.needed else None
        serves = ARGUMENTS if serves is None or serves in self._tests else serves
        return Findings(settled, slot, serves if slot else None, "value", ahead)

    def settled(self, facts: Known) -> dict[str, Value] | GaveUp | None:
        found = self.examine(facts)
        if isinstance(found, Findings):
            return dict(found.settled)
        return found if isinstance(found, GaveUp) else None

    def sufficient_slot(self, facts: Known) -> str | None:
        stage = self._stage(facts)
        for_policy = self._policy.sufficient_slot(stage.facts)
        if not stage.needed:
            return for_policy
        slot, *others = stage.needed
        is_whole = self.slots[slot].type != "list" and not self.slots.is_object(
            stage.completion.needed[0]
        )
        settled = self._policy.settled(stage.facts)
        decided = isinstance(settled, dict) and len(settled) == len(self.problem.goals)
        is_last = stage.completion.is_last and not others
        return slot if is_whole and is_last and (decided or for_policy == slot) else None

    def banding(self, facts: Known, slot: str, settled: Container[str] = ()) -> Banding:
        if self.slots.path(slot):
            return Banding(sets_amount=True)
        stage = self._stage(facts)
        return self._policy.banding(stage.facts, slot, settled)

    def is_yes_or_no(self, goal: Goal) -> bool:
        return False

    def live(self, facts: Known) -> frozenset[str]:
        stage = self._stage(facts)
        return self._policy.live(stage.facts).union(stage.needed)

    def proof(self, facts: Known, goals: Sequence[str]) -> Proof:
        stage, is_complete = self._stage(facts), ARGUMENTS in goals
        wanted = [*goals, *(self._tests if is_complete else ())]
        proof = self._proof(stage, wanted)
        paths = {slot: self.slots.path(slot) for slot in facts if is_complete}
        arguments = stage.completion.arguments
        given = (s for s, path in paths.items() if path and value_at(arguments, path) is not ABSENT)
        return replace(proof, facts=tuple(dict.fromkeys([*given, *proof.facts])))

    def prospects(self, facts: Known) -> Mapping[str, Prospect]:
        stage = self._stage(facts)
        found = dict(self._policy.prospects(stage.facts))
        tests = [found.pop(name) for name in self._tests if name in found]
        needs = dict.fromkeys([*stage.needed, *(slot for each in tests for slot in each.needs)])
        return {ARGUMENTS: Prospect(tuple(needs)), **found} if needs or tests else found

    def shown(self, value: Value, hidden: str, at: Path = ()) -> str:
        """Arguments as JSON for a person, with secrets hidden and long texts cut short."""

        def trimmed(data: Any, path: Path) -> Any:
            if path and self.slots.outline(path).is_secret:
                return hidden
            if isinstance(data, dict):
                return {name: trimmed(item, (*path, name)) for name, item in data.items()}
            if isinstance(data, list):
                return [trimmed(item, (*path, place)) for place, item in enumerate(data)]
            is_long = isinstance(data, str) and len(data) > LONGEST_SHOWN
            return f"{data[:LONGEST_SHOWN]}…" if is_long else data

        return json.dumps(trimmed(to_json(value), at), ensure_ascii=False)

    def needed(self, facts: Known) -> list[str]:
        """The arguments that the schema still calls for."""
        return self._stage(facts).needed

    def completion(self, facts: Known) -> Completion:
        """The arguments that these facts come to."""
        return self._stage(facts).completion

    def _stage(self, facts: Known, skipped: frozenset[str] = frozenset()) -> _Stage:
        stages, key = self._stages.of(facts, lambda _: {}), (skipped, current())
        if key not in stages:
            stages[key] = self._new_stage(facts, skipped)
        return stages[key]

    def _new_stage(self, facts: Known, skipped: frozenset[str]) -> _Stage:
        values = split_known(facts)[0]
        slots = self.slots
        completion = complete(
            slots.root, slots.data(values), {*filter(None, map(slots.path, skipped))}
        )
        own = {
            slot: value
            for slot, value in facts.items()
            if slot in self.problem.variables and value is not None
            if value_at(completion.arguments, slots.path(slot) or ()) not in (ABSENT, PENDING)
        }
        nulls = [path for s, v in values.items() if v is None and (path := slots.path(s))]
        paths = {slot: path for slot in self.problem.variables if (path := slots.path(slot))}
        unaskable = (s for s, path in paths.items() if any(overlap(path, each) for each in nulls))
        filled = dict(self._filled(completion, facts))
        needed = [*map(slots.name, sorted(completion.needed, key=slots.place))]
        return _Stage(completion, needed, filled | own, filled, frozenset(unaskable))

    def _filled(self, completion: Completion, facts: Known) -> Iterator[tuple[str, Value]]:
        """What the policy uses and the user did not say: defaults, and what is given or not."""
        for slot in self.problem.variables:
            if slot in facts or not (path := self.slots.path(slot.removesuffix(PRESENCE))):
                continue
            data = value_at(completion.arguments, path)
            if slot.endswith(PRESENCE):
                if not completion.needed or data not in (ABSENT, PENDING):
                    yield slot, data is not ABSENT and data is not None
            elif data is not ABSENT and data is not PENDING and data is not None:
                yield slot, next(self.slots.facts(path, data, []))[1]

    def _proof(self, stage: _Stage, goals: Sequence[str]) -> Proof:
        """The policy's proof, in which what was filled in is a step and not a given fact."""
        proof = self._policy.proof(stage.facts, goals) if self.problem.goals else Proof((), (), ())
        filled = [slot for slot in proof.facts if slot in stage.filled]
        paths, defaults = filter(None, map(self.slots.path, filled)), stage.completion.defaults
        used = (each for path in paths for each in defaults if overlap(each, path))
        return replace(
            proof,
            steps=(*(Step(slot, stage.filled[slot]) for slot in filled), *proof.steps),
            facts=tuple(slot for slot in proof.facts if slot not in stage.filled),
            constraints=tuple(
                self._by_default(path, defaults[path])
                for path in dict.fromkeys(defaults if ARGUMENTS in goals else used)
            ),
        )

    def _by_default(self, path: Path, value: Any) -> Constraint:
        label = capitalised(self.slots.label(path))
        shown = self.shown(as_value(value), "…", path)
        text = tr("{label} is {value}, the default.", label=label, value=shown)
        return Constraint(Const(True), "convention", text)

    def _conflict(self, fault: Fault, facts: Known) -> Conflict:
        about = [*fault.grounds, *([fault.at] if fault.at or not fault.grounds else [])]
        paths = {slot: path for slot in facts if (path := self.slots.path(slot))}
        slots = (s for s, path in paths.items() if any(overlap(path, each) for each in about))
        text = f"{self.slots.name(fault.at) or ARGUMENTS}: {fault.message}"
        return Conflict(tuple(slots), (Constraint(Const(False), "requirement", text),))
