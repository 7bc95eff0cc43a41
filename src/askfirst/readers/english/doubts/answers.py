"""Doubts about the answer. A misreading often comes to a number that no author would pose."""

from __future__ import annotations

from askfirst.readers.english.doubts.arithmetic import Number, work_out
from askfirst.readers.english.doubts.reading import Reading
from askfirst.readers.english.refusal import Span


def odd_answer(reading: Reading) -> Span | None:
    """The answer is of a sort that right readings seldom come to."""
    answer = work_out(reading, {}) if reading.sheet.determined else None
    if answer is None:
        return None
    oddities = (_is_nothing, _is_awkward, _ignores_numbers, _exceeds_whole)
    return reading.about_question(any(odd(reading, answer) for odd in oddities))


def _is_nothing(reading: Reading, answer: Number) -> bool:
    """There are none more, or fewer, where "how many more" is asked; or a rate comes to none."""
    if reading.question.comparison is not None:
        return answer <= 0
    return answer == 0 and bool(reading.rates)


def _is_awkward(reading: Reading, answer: Number) -> bool:
    """It is part of a person, or whole numbers come to something finer than quarters or cents."""
    question = reading.question
    if answer.denominator == 1 or answer < 0 or "average" in question.marks:
        return False
    if question.thing.is_person and not question.per:
        return True
    if any(token.value is not None and token.value.denominator > 1 for token in reading.tokens):
        return False
    finest = 100 if question.thing.measure == "money" else 4
    return finest % answer.denominator > 0


def _ignores_numbers(reading: Reading, answer: Number) -> bool:
    """It is one of the given numbers, and would be whatever the others were."""
    used = ((name, m) for name, m in reading.sheet.named.items() if m in reading.sheet.used)
    given = {name: m.value for name, m in used if m.given == "stated" and m.value}
    if answer not in given.values():
        return False
    others = [name for name, value in given.items() if value not in (answer, 1)]
    if others:
        scaled: dict[str, Number] = {name: given[name] * by for by, name in enumerate(others, 2)}
        return work_out(reading, scaled) == answer
    return len(given) == 1 and bool(reading.compared) and reading.question.comparison is None


def _exceeds_whole(reading: Reading, answer: Number) -> bool:
    """With nothing gained or multiplied, a part comes to more than the total that is given."""
    question = reading.question
    if question.per or question.partners or question.marks & {"total", "start"}:
        return False
    others = (m.effect for m in reading.told if m.relation != question.relation)
    if reading.rates or reading.compared or not {*others} <= {"neither", "unknown"}:
        return False
    return any(
        m.thing.noun == question.thing.noun and m.value is not None and answer > m.value
        for m in reading.told
        if m.marks & {"total", "summary", "definite"} and m.role != "count" and m.given == "stated"
    )
