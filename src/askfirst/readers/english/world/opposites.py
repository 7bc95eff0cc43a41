"""Questions about those that did not: a whole, less the part that did."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.words.kinds import complementary
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.amounts import separate
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.parties import is_anyone
from askfirst.readers.english.world.sheet import Sheet, total


def _activity(mention: Mention) -> frozenset[str]:
    return (
        frozenset({mention.relation} - {"have"})
        | {doing.noun for doing in mention.tagged("doing")}
        | mention.thing.traits
    )


def opposites_of(sheet: Sheet, question: Mention) -> list[Mention] | None:
    """The mentions of those that did, when the question is about those that did not."""
    if question.per or question.role == "attribute":
        return None
    pool = [
        m
        for m in sheet.current()
        if not m.per
        and overlap(m.thing, question.thing)
        and m.role != "count"
        and "soft" not in m.marks
    ]
    ours = _activity(question)
    denied = [
        m
        for m in pool
        if ("not" in m.marks) != ("not" in question.marks)
        and ours
        and (
            ours <= _activity(m) or (includes(question.relation, m.relation) and m.role == "event")
        )
        and m.mood == "fact"
    ]
    opposed = [m for m in pool if complementary(m.relation, question.relation)]
    parts = [m for m in sheet.story.mentions if m.whole is not None]
    for trait in question.thing.traits if parts else ():
        plain = {trait.removeprefix("un"), look_up(trait.removeprefix("un")).verb} - {trait}
        bare = replace(question.thing, traits=question.thing.traits - {trait})
        undone = [
            m
            for m in parts
            if overlap(m.thing, bare)
            and any(
                word in plain if trait.startswith("un") else complementary(trait, word)
                for word in _activity(m)
            )
        ]
        if (
            len(undone) != 1
            or "not" in undone[0].marks
            or any(trait in m.thing.traits for m in sheet.story.mentions)
        ):
            continue
        if undone:
            question.thing, question.marks = bare, question.marks | {"not"}
            question.role, question.relation, question.tags = (
                undone[0].role,
                undone[0].relation,
                undone[0].tags,
            )
            return undone
    if "not" in question.marks or (
        (denied or opposed)
        and not any(
            includes(question.relation, m.relation)
            and m not in denied
            and m.mood == "fact"
            and question.role == "event"
            for m in pool
        )
    ):
        return denied or opposed
    aims = [aim.noun for aim in question.tagged("aim")] + (
        [question.relation] if question.mood == "need" else []
    )
    if question.marks & {"left", "still"} or (question.mood == "need" and "more" in question.marks):
        done = [
            m
            for m in pool
            if m.role == "event"
            and m.mood == "fact"
            and (any(includes(aim, m.relation) or includes(m.relation, aim) for aim in aims))
        ]
        if done and all(m.effect not in GAINS | LOSSES for m in done):
            return done
        events = [m for m in pool if m.role == "event" and m.mood == "fact"]
        wholes = [m for m in pool if m not in events]
        if (
            events
            and wholes
            and all(m.effect == "neither" for m in events)
            and all(m.mood != "fact" or not (m.who and m.who.is_person) for m in wholes)
        ):
            return events
    return None


def remainder_of(sheet: Sheet, question: Mention, opposites: list[Mention]) -> Expr:
    """The whole, less those that are the opposite of what is asked."""
    if "part" in question.marks and opposites:
        said = {word for m in sheet.current() if m not in opposites for word in m.thing.traits}
        question.thing = replace(question.thing, traits=question.thing.traits & said)
    parts = [
        m
        for m in separate(opposites)
        if covers(question.thing, m.thing) or m.thing.noun == question.thing.noun
    ]
    pool = [
        m
        for m in sheet.current()
        if m not in opposites
        and not m.per
        and covers(question.thing, m.thing)
        and "soft" not in m.marks
    ]
    if (
        not parts
        or not pool
        or len(parts) < len(opposites)
        or any(m.whole is not None for m in pool)
    ):
        raise unsupported(question.span)
    if (len({m.who for m in parts}) > 1 and question.who is not None) or (
        question.who
        and parts[0].who
        and question.who.named
        and parts[0].who.named
        and not same_party(question.who, parts[0].who)
    ):
        raise unsupported(question.span)
    totals = [m for m in pool if "total" in m.marks or "summary" in m.marks]
    if len(totals) == 1:
        whole = sheet.amount(totals[0], question.thing)
    elif (
        (
            len({(m.role, m.relation, m.who) for m in pool}) == 1
            and all(m.marks & {"gapped", "lot"} for m in pool[1:])
        )
        or (
            is_anyone(question.who)
            and all(m.effect == "make" and m.relation == pool[0].relation for m in pool)
        )
        or (
            pool[0].role == "state"
            and all(m.effect in ("arrive", "put") or "more" in m.marks for m in pool[1:])
        )
    ):
        whole = total([sheet.amount(m, question.thing) for m in pool])
    else:
        raise unplaced(pool[-1].span)
    sheet.set_aside.update(
        m
        for m in sheet.current()
        if not overlap(m.thing, question.thing)
        and any(_activity(m) >= _activity(o) or m.span == o.span for o in (*opposites, *pool))
    )
    rest = question.variant(given="derived")
    sheet.settled.update((rest, *parts))
    sheet.define(
        rest,
        op("sub", whole, total([sheet.amount(m, question.thing) for m in parts])),
        "are the others",
    )
    return sheet.ref(rest)
