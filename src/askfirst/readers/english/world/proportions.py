"""Rates that the text does not mark with "each": "a box holds 6", "3 pens cost $2"."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.kinds import PARTS
from askfirst.readers.english.world.matching import select
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.wording import things


def promote_typical(sheet: Sheet) -> None:
    """ "A box holds 6" is a rate if the story counts boxes, and otherwise about one box."""
    question = sheet.question
    for mention in (*sheet.story.mentions, question):
        if mention.per or "soft" in mention.marks or not (mention.typical or mention.partners):
            continue
        ones = [m for m in mention.partners if m.value == 1 and m.given == "stated"]
        generic = (
            mention.role != "event"
            or mention.relation in ("need", "take", "use", "charge")
            or mention.mood == "can"
            or mention.tense == "present"
            or mention is question
        )
        for unit in (*mention.typical, *(m.thing for m in ones)):
            if not (generic or unit.measure):
                continue
            others = [
                m
                for m in (*sheet.story.mentions, question)
                if m is not mention and m not in ones and "soft" not in m.marks
            ]
            counted = any(overlap(m.thing, unit) and not m.per and m.value != 1 for m in others)
            rated = any(overlap(per, unit) for m in others for per in m.per)
            counted |= (
                rated
                and mention.role == "state"
                and any(overlap(per, mention.thing) for m in others for per in m.per)
            )
            asked_per = (
                any(overlap(per, unit) for per in (*question.per, *question.typical))
                and mention is not question
            )
            if (
                not (
                    counted
                    or (rated and mention is question)
                    or (asked_per and rated)
                    or (
                        unit.measure == "time"
                        and mention is question
                        and any(m.per for m in others)
                    )
                )
                or (
                    unit.noun == mention.thing.noun
                    if unit.measure
                    else overlap(unit, mention.thing)
                )
                or "left" in mention.marks
            ):
                continue
            mention.per = (unit,)
            mention.tags = tuple(
                tag
                for tag in mention.tags
                if tag.entity.noun != unit.noun and unit.noun not in tag.entity.traits
            )
            if mention.who is not None and mention.who.noun == unit.noun:
                mention.who = None
            sheet.spent.update(m for m in ones if m.thing is unit)
            sheet.absorbed.update(m for m in ones if m.thing is unit)
            mention.partners = [m for m in mention.partners if m not in sheet.spent]
            break
    timed = any(m.thing.measure == "time" for m in sheet.story.mentions)
    if timed and not question.per and any(unit.measure == "time" for unit in question.typical):
        raise unplaced(question.span)


def pose_rate(sheet: Sheet) -> None:
    """Give a rate that is asked for a mention, or read "how many in each week" as "in 1 week"."""
    question = sheet.question
    _keep_habit(sheet)
    if not question.per or question.comparison is not None:
        return
    found = select(sheet, question)
    if found:
        sheet.question_rate = found[0] if len(found) == 1 and not found[0].sized else None
        return
    unit = question.per[0]
    rates = [m for m in sheet.current() if m.per]
    plain = [
        m for m in sheet.current() if not m.per and "soft" not in m.marks and m.role != "count"
    ]
    given = any(m.sized and overlap(m.thing, question.thing) for m in plain)
    ours = [m.per[-1] for m in rates if overlap(m.thing, question.thing)]
    reaches = any(overlap(per, unit) for m in rates for per in m.per)
    counted = any(overlap(m.thing, unit) for m in plain) and not any(
        overlap(m.thing, per) for m in rates for per in ours
    )
    shared = [m.per[0] for m in rates if overlap(m.thing, unit) and m.per[0] in ours]
    if reaches and not given and not counted and len(question.per) == 1:
        question.per = ()
        _suppose_one(sheet, unit)
        return
    if shared and not given:
        _suppose_one(sheet, shared[0])
    sheet.question_rate = sheet.add(question.variant(given="absent", partners=question.partners))


def _keep_habit(sheet: Sheet) -> None:
    """After "every day she reads... and writes...", a question about either is about a day."""
    question = sheet.question
    told = sheet.story.firm()
    if question.per or question.partners or question.tense != "present" or len(told) < 2:
        return
    if told[0].per and told[0].per[0].measure == "time" and all(m.per == told[0].per for m in told):
        if question.comparison is None and (not question.tags or "total" in question.marks):
            raise unplaced(question.span)
        question.per = told[0].per
        if question.comparison is not None:
            question.comparison.standard.per = told[0].per


def _suppose_one(sheet: Sheet, unit: Entity) -> None:
    question = sheet.question
    single = Mention(unit, "count", "with", "stated", question.span, value=Fraction(1))
    question.partners.append(sheet.add(single))
    question.marks |= {"for one"}


def link_proportions(sheet: Sheet) -> None:
    """ "3 pens cost $2" gives a rate when the question is about another number of pens."""
    question = sheet.question
    pairs = [
        (m, p)
        for m in sheet.story.mentions
        for p in m.partners
        if not m.per
        and not p.per
        and m is not p
        and "payment" not in m.marks
        and m.given in ("stated", "vague")
        and p not in sheet.spent
        and not overlap(m.thing, p.thing)
    ]
    for first, second in pairs:
        if first in sheet.spent or second in sheet.spent:
            continue
        asked, given = (first, second) if overlap(first.thing, question.thing) else (second, first)
        if question.per or not overlap(asked.thing, question.thing):
            if "generic" not in second.marks:
                continue
            asked, given = first, second
        others = [
            m
            for m in sheet.current()
            if m not in (first, second)
            and not m.per
            and "soft" not in m.marks
            and overlap(m.thing, given.thing)
        ]
        paired = any(m in pair for pair in pairs for m in others)
        generic = (
            first.mood == "can"
            or first.relation in ("cost", "take", "need")
            or "generic" in second.marks
        )
        generic |= (
            first.tense == "present" and "by in" in second.marks and question.relation == "take"
        )
        generic |= any("payment" in m.marks for m in (first, second)) and question.tense == "future"
        supposed = any(m in question.partners for m in others) or "steady" in question.marks
        if (
            not others
            or paired
            or not (generic or supposed or question.tense == "future" or question.mood != "fact")
        ):
            continue
        if (
            not any(m in question.partners for m in others)
            and not generic
            and "steady" not in question.marks
        ):
            continue
        if (
            supposed
            and "total" in question.marks
            and any("definite" in m.marks or "more" in m.marks for m in others)
        ):
            raise unplaced(question.span)
        workers = any(
            "by subject" in m.marks or m.predicate or m.thing.is_person for m in (first, second)
        )
        if workers and "time" in (first.thing.measure, second.thing.measure):
            raise unplaced(first.span)
        top, bottom = (
            (asked, given) if asked.thing.measure or "generic" in given.marks else (given, asked)
        )
        rate = first.variant(
            thing=top.thing,
            per=(bottom.thing,),
            given="derived",
            marks=frozenset({"mean"}),
            tags=(),
            who=None,
            typical=(),
        )
        if top.thing.measure == "money":
            rate.role, rate.relation = "attribute", "cost"
        elif rate.role != "event":
            rate.role, rate.relation = "event", "need"
        rate.effect = "neither"
        sheet.spent |= {first, second}
        sheet.add(rate)
        ref = sheet.ref(rate, f"{things(top.thing)} for each of the {things(bottom.thing)}")
        equation = op("eq", sheet.ref(top), op("mul", ref, sheet.ref(bottom)))
        if "generic" in second.marks:
            sheet.state(equation, first.span)
        else:
            sheet.assume("steady_rate", equation, first)


def add_usual_parts(sheet: Sheet) -> None:
    """Cows have four legs, unless the story says how many each has."""
    question = sheet.question
    usual = PARTS.get(question.thing.noun)
    if usual is None or any(overlap(m.thing, question.thing) for m in sheet.story.mentions):
        return
    for count in [
        m for m in sheet.story.mentions if "soft" not in m.marks or m.thing.noun in usual
    ]:
        if count.thing.noun not in usual or count.thing.traits:
            raise unplaced(count.span)
    for kind in dict.fromkeys(m.thing for m in sheet.story.mentions if m.thing.noun in usual):
        thing = replace(question.thing, traits=question.thing.traits)
        rate = sheet.add(Mention(thing, "state", "have", "derived", question.span, per=(kind,)))
        equation = op("eq", sheet.ref(rate), number(usual[kind.noun]))
        sheet.assume(
            "usual_parts", equation, rate, things=things(kind), parts=things(question.thing)
        )
