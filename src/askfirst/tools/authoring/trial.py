"""The case that an author is trying, carried from one version of the rules to the next."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from askfirst.investigation.moves import Move, Request
from askfirst.investigation.pipeline import Setting
from askfirst.investigation.state import Change, State
from askfirst.language import speaking
from askfirst.problem import CLOCK, OTHER, Bound, Known, Problem, Ref, Value, Variable
from askfirst.problem.items import items_in
from askfirst.problem.model import clock_facts
from askfirst.problem.patterns import misfit
from askfirst.problem.values import identity
from askfirst.readers.replies import Given, Prompt, read_reply
from askfirst.reasoning.replay import Open, Replay
from askfirst.runtime.engine import Engine
from askfirst.runtime.rulebook import Rulebook

_NUMBERS = {"integer", "number"}


class Answer(NamedTuple):
    """What was said of a fact, and how that fact was declared at the time."""

    variable: Variable
    value: Value | Bound = None
    skipped: bool = False


class Trial:
    """An interview that begins with earlier answers. They are values, and are not read again."""

    def __init__(
        self,
        engine: Engine,
        rules: Rulebook,
        today: date,
        answers: Mapping[str, Answer],
        language: str | None = None,
    ) -> None:
        self.rules, self.today = rules, today
        self.case = rules._case
        problem = self.case.problem
        self._unfit: dict[str, tuple[Answer, str]] = {}
        for slot, answer in answers.items():
            if reason := _why_unfit(answer, problem.variables.get(slot), problem):
                self._unfit[slot] = answer, reason
        for slot in answers.keys() - self._unfit.keys():
            if not self._unfit.keys().isdisjoint(problem.variables[slot].anyone_of):
                self._unfit[slot] = answers[slot], "it was said of another list"
        kept = {slot: each for slot, each in answers.items() if slot not in self._unfit}
        given = {slot: each.value for slot, each in kept.items() if not each.skipped}
        change = Change(
            given | clock_facts(problem, today), tuple(s for s in kept if s not in given)
        )
        case = self.case.in_language(language)
        setting = Setting(case, engine._runner.registry)
        move = Move(Request("start"), change, None)
        self.investigation = engine._held(engine._runner.begin(setting, today, move)[0])

    @property
    def state(self) -> State:
        """What has been said by now."""
        return self.investigation._checkpoint.history.state

    @property
    def unfit(self) -> dict[str, str]:
        """Why each earlier answer that is still held is of no use to these rules."""
        said = self.state.dealt_with
        return {slot: reason for slot, (_, reason) in self._unfit.items() if slot not in said}

    def answers(self) -> dict[str, Answer]:
        """All that the next version should be given, since it may suit those that are unfit now."""
        state, variables = self.state, self.case.problem.variables
        known = state.known
        held = {slot: self._unfit[slot][0] for slot in self.unfit}
        return held | {
            slot: Answer(variables[slot], known.get(slot), slot not in known)
            for slot in state.dealt_with
        }

    def settled(self) -> dict[str, Value] | None:
        """The goals that the answers settle; None if they clash, or if that is too hard to tell."""
        found = self.case.reasoner.settled(self.state.known)
        return found if isinstance(found, dict) else None

    def values(self) -> dict[str, str]:
        """Each fact, rule and goal as it is shown, or "" if it has no value in this case.

        What belongs to a list's item is left out, unless the list is known to have that item.
        """
        case, state, settled = self.case, self.state, self.settled()
        rules, values = case.problem.definitions, self.counted()
        values.update((name, state.facts[name]) for name in CLOCK if name in state.facts)
        if settled is not None:
            replay = Replay(state.facts, rules)
            values.update((n, v) for n in rules if not isinstance(v := replay(Ref(n)), Open))
            values.update(settled)

        def is_there(name: str) -> bool:
            items = ((state.facts.get(item.list), item.place) for item in items_in(name))
            return all(isinstance(length, int) and place < length for length, place in items)

        with speaking(case.language):
            return {
                name: case.shown(name, values[name]) if name in values else ""
                for name in filter(is_there, (*case.problem.variables, *rules, *case.goals))
            }

    def counted(self) -> dict[str, Value | Bound]:
        """The answers, less those that were skipped and those that others have ruled out."""
        known, answers = self.state.known, self.investigation.answers
        return {a["slot"]: known[a["slot"]] for a in answers if a["counts"] and not a["skipped"]}


def answers_in(problem: Problem, facts: Known) -> dict[str, Answer]:
    """An example's facts, to begin a Trial with."""
    return {s: Answer(problem.variables[s], v) for s, v in facts.items() if s not in CLOCK}


def _why_unfit(answer: Answer, new: Variable | None, problem: Problem) -> str | None:
    old, value = answer.variable, answer.value
    if new is None:
        return "there is no such fact now"
    if answer.skipped:
        return None
    same_type = old.type == new.type or {old.type, new.type} == _NUMBERS
    if not same_type or (old.many, old.shape, old.local) != (new.many, new.shape, new.local):
        return "its type has changed"
    if old.unit != new.unit:
        return "its unit has changed"
    if isinstance(value, Bound):
        fits = not value.within(new).is_empty
    elif value is None:
        fits = new.nullable or old.nullable == new.nullable
    elif new.choices:
        before, now = ([identity(each.value) for each in v.choices] for v in (old, new))
        picks = value if new.many and isinstance(value, tuple) else (value,)
        picked = [identity(each) for each in picks]
        is_listed = picked == [each for each in now if each in picked]
        # "Something else" meant none of the choices that there were.
        fits = before == now or (OTHER not in picks and (is_listed or (new.open and not new.many)))
    elif isinstance(value, str):
        fits = not (old.choices and value == OTHER) and not misfit(new, value)
    else:
        read = read_reply(Prompt(new, None, None, problem), value)
        fits = new.type == "any" or (isinstance(read, Given) and read.value == value)
    return None if fits else "the fact no longer allows that answer"
