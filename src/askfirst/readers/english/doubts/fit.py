"""Doubts about whether the question, as it was put, is the one that the reading answers."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, first, words_of
from askfirst.readers.english.meaning.entities import same_party
from askfirst.readers.english.refusal import Span

_PLAIN_AIMS = frozenset(
    {"finish", "complete", "hold", "do", "get", "carry", "fit", "transport", "seat"}
)


def new_circumstance(reading: Reading) -> Span | None:
    """The question says how, or what for, in words that the story never uses."""
    known = reading.sheet.story.words
    for tag in reading.question.tags:
        if tag.slot in ("how", "other", "doing") and not tag.entity.is_person:
            if not tag.entity.words <= known | {"completely"}:
                return reading.question.span
        elif tag.slot == "aim" and not tag.entity.words <= known | _PLAIN_AIMS:
            return reading.question.span
    return None


def word_not_asked(reading: Reading) -> Span | None:
    """A word of the question picks out some of the story's things, and the reading lacks it."""
    if reading.question.thing.measure or "not" in reading.question.marks:
        return None
    start, end = reading.question.span
    telling = {trait for m in reading.mentions for trait in m.thing.traits} - reading.asked_words
    telling -= words_of(reading.question.partners)
    if not telling:
        return None
    return first(
        token
        for token in reading.tokens
        if start <= token.start < end
        and token.text in telling
        and token.word.verb != reading.question.relation
    )


def moment_unclear(reading: Reading) -> Span | None:
    """The question picks a moment, and the story has changes on either side of it."""
    question = reading.question
    events = [m for m in reading.told if m.role == "event"]
    present = question.role == "state" and question.tense != "future" and question.mood == "fact"
    if (present or "already" in question.marks) and (
        span := first(m for m in events if m.tense == "future")
    ):
        return span
    if not question.tagged("anchor") or any(
        m.tense == "future" or m.mood != "fact" for m in events
    ):
        return None
    return reading.about_question(len(events) > 1 or question.role != "state")


def one_for_all(reading: Reading) -> Span | None:
    """What several did together is taken for what one of them did."""
    who = reading.question.who
    if who is None or who.members or reading.question.per or reading.compared:
        return None
    parties = [m.who for m in reading.told if m.who is not None]
    groups = [party for party in parties if any(same_party(one, who) for one in party.members)]
    members = [one for group in groups for one in group.members]
    apart = any(same_party(one, party) for one in members for party in parties)
    return reading.about_question(groups and not apart)


def mere_echo(reading: Reading) -> Span | None:
    """The story's only number is its answer."""
    question = reading.question
    if (
        len(reading.told) != 1
        or len(reading.mentions) - len(reading.passed_over) > 1
        or not reading.sheet.determined
    ):
        return None
    only = reading.told[0]
    same = (only.thing.noun, only.per, only.given) == (question.thing.noun, question.per, "stated")
    dozens = "dozen" in reading.sheet.setting.text.lower()
    return reading.about_question(same and not dozens and not question.partners)


def ages_at_other_times(reading: Reading) -> Span | None:
    """A multiple or a sum of ages holds at one time only, and the story speaks of two."""
    question = reading.question
    if question.relation != "age":
        return None
    if any(m.role == "state" for m in reading.told):
        return question.span
    later = [m for m in reading.told if m.relation != "age" and m.span != question.span]
    shifted = later or question.tagged("anchor") or any(m.tags for m in reading.told)
    timely = any(
        "total" in m.marks or (m.comparison and m.comparison.factor != 1) for m in reading.told
    )
    return reading.about_question(shifted and timely)


def total_of_one(reading: Reading) -> Span | None:
    """A total is asked for, or amounts are compared, yet one number alone gives the answer."""
    question = reading.question
    if len(reading.told) != 1 or not reading.left_out or not reading.sheet.determined:
        return None
    return reading.about_question(
        "total" in question.marks or any(m.comparison for m in reading.left_out)
    )
