"""One text, read three ways: as equations, in short steps, and freely. None may dissent."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from askfirst.problem import Number, Problem, Unreadable
from askfirst.readers.english.model.building import Reading
from askfirst.readers.english.model.equations import Unusable, parse
from askfirst.readers.english.model.grounding import NOTHING, ground
from askfirst.readers.english.model.opinions import Opinion, opinion
from askfirst.readers.english.model.passage import Passage, stems
from askfirst.readers.english.model.slots import label
from askfirst.readers.english.model.trials import Solver, Trial, trial
from askfirst.readers.english.model.vague import lettered
from askfirst.readers.models import Prompt, prompt

Outcome: TypeAlias = Trial | Mapping[str, Number]
"""What equations come to: the values that they settle, or a trial of those that lack a fact."""

_STYLES = ("equations", "unknowns")
_LEGEND = re.compile(r"^([xyz]): *(.*)$", re.MULTILINE)
_DIFFER_ON_A_GAP = "The model's readings differ on whether a fact is missing."
_REWORD = "Try shorter sentences, with each fact and the question spelt out."


class Declined(Exception):
    """The readings do not settle what the text means. The message is for the user."""


class GapOverlooked(Declined):
    """The equations settle the answer, but another reading finds that a fact is missing."""


def read_with_model(
    text: str, complete: Callable[[Prompt], str], solve: Solver, *, strict: bool = False
) -> Problem | Unreadable:
    """A text that `is_for_a_model`, as a Problem. With `strict` the user must agree to it."""
    passage = Passage(text)
    if order := passage.instruction():
        reason = f"“{order.text}” is an instruction, and not part of a problem. Leave it out."
        return Unreadable(text, "unread_words", reason, (order,))
    try:
        reading, problem = _Panel(passage, complete, solve).read()
    except Unusable as fault:
        return Unreadable(text, "unread_words", f"The model's reading {fault}. {_REWORD}")
    except Declined as doubt:
        return Unreadable(text, "unread_words", f"{doubt} {_REWORD}")
    return reading.to_confirm(problem) if strict else problem


@dataclass(frozen=True, slots=True)
class _Panel:
    passage: Passage
    complete: Callable[[Prompt], str]
    solve: Solver

    def read(self) -> tuple[Reading, Problem]:
        """The other style of equations is tried if the first fails a check, or overlooks a gap."""
        first, second = _STYLES[::-1] if self.passage.suggests_two_kinds else _STYLES
        try:
            reading, outcome = self._worked_out(first)
        except Unusable:
            return self._seconded(*self._worked_out(second))
        try:
            return self._seconded(reading, outcome)
        except GapOverlooked:
            with suppress(Unusable):
                reading, outcome = self._worked_out(second)
            if not isinstance(outcome, Trial):
                raise
        return self._seconded(reading, outcome)

    def _seconded(self, reading: Reading, outcome: Outcome) -> tuple[Reading, Problem]:
        if isinstance(outcome, Trial):
            return reading, self._open(reading, outcome)
        return reading, self._settled(reading, outcome)

    @property
    def _lettered(self) -> str:
        return lettered(self.passage.text, self.passage.vague)

    def _worked_out(self, style: str) -> tuple[Reading, Outcome]:
        passage = self.passage
        reply = self.complete(prompt(style, self._lettered))
        equations, letters = parse(reply, [each.letter for each in passage.vague])
        reading = Reading(passage, equations, letters, ground(equations, passage))
        goals = equations.goals
        if len(goals) < len(passage.questions):
            raise Unusable("did not answer every question")
        if len(goals) > 1 and passage.asks_for_a_total:
            raise Unusable("gave the parts where their total was asked for")
        if len(goals) > 1 and not all(passage.stems.intersection(stems(label(g))) for g in goals):
            raise Unusable("did not name its answers in the text's words")
        if any(map(equations.is_given, goals)):
            raise Unusable("only copied a number from the text")
        values = self.solve(reading.bare(), {})
        if values is None:
            raise Unusable("had equations that contradict each other")
        return reading, values if values.keys() >= {*goals} else trial(reading, self.solve)

    def _opinions(self, reading: Reading, lettered_text: str, text: str) -> Iterator[Opinion]:
        """The other readings. Each is made only when it is wanted."""
        if reading.equations.totals():
            yield self._in_letters(text, both=len(reading.equations.goals) > 1)
        else:
            yield opinion(self.complete(prompt("steps", lettered_text)))
            yield opinion(self.complete(prompt("free", text)))

    def _in_letters(self, text: str, *, both: bool) -> Opinion:
        """A small model can set up two equations but seldom solve them, so they are solved here."""
        reply = self.complete(prompt("letters", text))
        legend = dict(_LEGEND.findall(reply))
        try:
            equations, _ = parse(_LEGEND.sub("", reply), ())
        except Unusable:
            return Opinion("none")
        values = self.solve(Reading(self.passage, equations, {}, {}).bare(), {}) or {}
        wanted = [*legend] if both else equations.goals
        if not values.keys() & legend.keys() >= {*wanted}:
            return Opinion("none")
        named = (f"{values[x]} {re.sub(r'[,;]| and ', ' ', legend[x])}" for x in wanted)
        return Opinion("value", ", ".join(named))

    def _settled(self, reading: Reading, values: Mapping[str, Number]) -> Problem:
        if name := self.passage.stranger():
            raise Declined(f"Nothing is said of {name}, whom the question is about.")
        if not values.keys() >= {*reading.letters.values()}:
            raise Unusable("cancelled out an amount that is not given")
        goals = {name: values[name] for name in reading.equations.goals}
        if not any(goals.values()) and not self.passage.has(NOTHING):
            raise Unusable("came to zero, as it would if a fact were missing")
        (goal, value), *others = goals.items()
        in_parts = reading.counts and any(each.denominator > 1 for each in goals.values())
        to_round = in_parts and not others and goal in reading.equations.defined()
        accepted = [goals]
        if to_round:
            accepted += [{goal: math.floor(value)}, {goal: math.ceil(value)}]
        negative = min(values.values()) < 0 and not reading.is_signed
        for each in self._opinions(reading, self._lettered, self.passage.text):
            if each.verdict == "impossible" and (negative or (in_parts and not to_round)):
                break
            if each.verdict == "missing":
                raise GapOverlooked(_DIFFER_ON_A_GAP)
            if not any(each.seconds(one, reading.equations.unit) for one in accepted):
                raise Declined("The model's readings do not agree on the answer.")
        else:
            if negative and min(goals.values()) >= 0:
                raise Unusable("had an amount below zero")
        return reading.with_rounding() if to_round else reading.problem(whole=in_parts)

    def _open(self, reading: Reading, tried: Trial) -> Problem:
        is_vague = all(slot.vague for slot in tried.slots) and not reading.equations.totals()
        is_marked = all(
            slot.vague or slot.name in reading.equations.missing for slot in tried.slots
        )
        if (reading.leaves_out_a_number and not is_vague) or not is_marked:
            lacking = opinion(self.complete(prompt("steps", self._lettered)))
            if lacking.verdict != "missing":
                raise Declined(_DIFFER_ON_A_GAP)
        for each in self._opinions(reading, tried.text, tried.text):
            if not each.seconds(tried.goals, reading.equations.unit):
                raise Declined("A fact is missing, and the model's readings differ on the rest.")
        return reading.problem(tried.slots, whole=reading.counts)
