"""A reading that lacks facts, tried on numbers that stand in for them.

Equations with a gap cannot be seconded as they are. With a stand-in for each missing fact written
into the text, they give a value, which other readings of that text must reach too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from askfirst.problem import Number, Problem
from askfirst.problem.display import show, show_quantity
from askfirst.readers.english.model.building import Reading
from askfirst.readers.english.model.equations import Unusable
from askfirst.readers.english.model.passage import bounds
from askfirst.readers.english.model.slots import Slot, slots
from askfirst.readers.english.model.vague import lettered

Solver: TypeAlias = Callable[[Problem, Mapping[str, Number]], dict[str, Number] | None]
"""The variables that some facts determine, or None if the facts cannot hold."""

MAX_SLOTS = 3
_TRIED = (7, 13, 24, 36, 3, 60, 90, 120, 2, 360, 700, 1200, 6000, 60_000, 1_200_000)


@dataclass(frozen=True, slots=True)
class Trial:
    """The facts to ask for, the text with a stand-in for each, and the goals' values then."""

    slots: Sequence[Slot]
    text: str
    goals: Mapping[str, Number]


def trial(reading: Reading, solve: Solver) -> Trial:
    """Raises Unusable if no facts that can be asked for would settle the goals."""
    problem, goals = reading.bare(), reading.equations.goals
    needed = _needed(reading, problem, solve)
    found = [*_stand_ins(reading, problem, needed, solve)]
    if not found:
        raise Unusable("could not be made to work with any numbers")
    values = min(found, key=lambda each: max(v.denominator for v in each.values()))
    return Trial(needed, _filled(reading, needed, values), {name: values[name] for name in goals})


def _needed(reading: Reading, problem: Problem, solve: Solver) -> list[Slot]:
    """The fewest slots that settle the goals, preferring the earlier."""

    def settle(chosen: Sequence[Slot]) -> bool:
        facts = {slot.name: value for slot, value in zip(chosen, _TRIED, strict=False)}
        return (solve(problem, facts) or {}).keys() >= {*reading.equations.goals}

    known = solve(problem, {}) or {}
    kept: list[Slot] = []
    for slot in slots(reading.equations, reading.letters, reading.passage):
        if slot.name not in known and len(kept) < MAX_SLOTS:
            kept.append(slot)
            if settle(kept):
                return [s for s in kept if not settle([other for other in kept if other is not s])]
    raise Unusable("left the answer unknown, without saying in the text's words what is MISSING")


def _stand_ins(
    reading: Reading, problem: Problem, needed: Sequence[Slot], solve: Solver
) -> Iterator[dict[str, Number]]:
    """Values for everything, until they are all whole. The last slot may follow from a goal."""
    goals, names = reading.equations.goals, [slot.name for slot in needed]
    taken = {figure.value for figure in reading.passage.figures}
    for start, first in enumerate(_TRIED):
        for pinned in (names, [*names[:-1], goals[0]]):
            for numbers in (_TRIED[start::-1], (first, *_TRIED[start + 1 :])):
                values = solve(problem, dict(zip(pinned, numbers, strict=False))) or {}
                if not values.keys() >= {*names, *goals} or min(values.values()) <= 0:
                    continue
                if all(_suits(slot, values[slot.name], taken) for slot in needed):
                    yield values
                    if all(value.denominator == 1 for value in values.values()):
                        return


def _suits(slot: Slot, value: Number, taken: set[Number]) -> bool:
    least, most = (slot.vague.least, slot.vague.most) if slot.vague else (None, None)
    above = value > (Fraction(least.replace(",", "")) if least else 1)
    below = not most or value < Fraction(most.replace(",", ""))
    return above and below and value not in taken and 100 % value.denominator == 0


def _filled(reading: Reading, needed: Sequence[Slot], values: Mapping[str, Number]) -> str:
    passage = reading.passage
    numbers = {slot.vague.letter: show(values[slot.name]) for slot in needed if slot.vague}
    given = [
        f"{slot.label[0].upper()}{slot.label[1:]} is {show_quantity(values[slot.name], slot.unit)}"
        for slot in needed
        if not slot.vague
    ]
    asking = bounds(passage.around(*bounds(passage.questions[0])))[0]
    before = [each for each in passage.vague if each.start < asking]
    story = lettered(passage.text[:asking], before, numbers)
    rest = lettered(passage.text, passage.vague, numbers)[len(story) :]
    return "".join((story, *(f"{sentence}. " for sentence in given), rest))
