"""A question put into the story's own terms."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.entities import group, overlap, same_party
from askfirst.readers.english.meaning.mentions import Comparison, Mention, Tag
from askfirst.readers.english.meaning.timeline import END, START
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.verbs import POSTURE
from askfirst.readers.english.world.amounts import absent
from askfirst.readers.english.world.matching import split
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.parties import is_anyone
from askfirst.readers.english.world.sheet import Sheet


def reword(sheet: Sheet) -> None:
    """Put a question into the story's terms: "what does it all cost" is what is paid."""
    question = sheet.question
    if question.marks & {"difference"} and question.comparison is None:
        parts = split(question)
        if len(parts) != 2:
            raise unsupported(question.span)
        question.thing, question.who, question.tags = parts[0].thing, parts[0].who, parts[0].tags
        question.comparison = Comparison(absent(parts[1]))
    if (
        question.marks & {"more", "fewer"}
        and question.comparison is None
        and question.mood == "fact"
    ):
        _supply_standard(sheet, question)
    _name_holders(sheet, question)
    prices = [m for m in sheet.story.mentions if "soft" not in m.marks]
    if (
        question.relation == "cost"
        and "total" in question.marks
        and is_anyone(question.who)
        and not question.partners
        and len(prices) > 1
        and all(
            m.relation == "cost" and m.per and m.who and not m.who.plural and not m.partners
            for m in prices
        )
    ):
        question.who = group(tuple(m.per[0] for m in prices))
    if question.relation == "cost" and [m.value for m in question.partners] == [1]:
        question.per = (question.partners[0].thing,)
        sheet.absorbed.update(question.partners)
        sheet.spent.update(question.partners)
        question.partners = []
    if question.relation == "cost" and question.per and question.partners:
        question.per = ()
    if question.relation == "cost" and not question.per and question.comparison is None:
        if (
            question.who is not None
            and question.who.members
            and not any(m.relation in ("buy", "purchase") for m in sheet.mentions)
        ):
            question.per, question.marks = (), question.marks | {"listed"}
        elif not any(
            m.relation == "cost" and not m.per and m.who is not None and not m.partners
            for m in sheet.story.mentions
        ):
            question.role, question.relation, question.effect = "event", "pay", "give"
            if (
                question.who is not None
                and not question.partners
                and question.who.noun not in ("they", "it")
            ):
                question.tags += (Tag("for", question.who, ""),)
            question.who = None
    if "change" in question.marks or question.relation == "change":
        _read_change(sheet, question)
    if question.relation == "take" and "total" in question.marks and question.partners:
        raise unsupported(question.span)
    if question.marks & {"of each", "verbless"}:
        raise unsupported(question.span)
    alike = [
        m
        for m in sheet.story.mentions
        if overlap(m.thing, question.thing) and "soft" not in m.marks
    ]
    visits = question.effect == "arrive" or question.relation in ("visit", "attend")
    for mention in alike if visits and all(m.tagged("time") for m in alike) else ():
        if (
            mention.role == "state"
            and not mention.marks & {"left", "now"}
            and not mention.tagged("doing")
        ):
            mention.role, mention.relation, mention.effect, mention.who = (
                "event",
                "come",
                "arrive",
                None,
            )
    if question.relation == "weight" and question.partners and question.comparison is None:
        question.role, question.relation, question.who, question.per = "state", "have", None, ()
    opens = (
        len(alike) > 1
        and alike[0].effect in ("neither", "arrive")
        and alike[0].role == "event"
        and alike[0].mood == "fact"
    )
    if (
        opens
        and question.role == "state"
        and question.marks & {"left", "still", "now"}
        and alike[1].effect == "depart"
    ):
        alike[0].effect = "arrive"
        alike[0].marks |= {"opens"}
    if question.relation == "keep" and all(m.relation != "keep" for m in alike):
        question.role, question.relation, question.effect, question.order = (
            "state",
            "have",
            "neither",
            END,
        )
    if (
        question.predicate
        and question.relation in POSTURE
        and all(m.role == "state" for m in alike)
    ):
        question.role, question.relation, question.effect = "state", "have", "neither"
        question.order = END


def _name_holders(sheet: Sheet, question: Mention) -> None:
    """When "they" earn what the story does not tell, each of those with a stock earns some."""
    alike = [
        m
        for m in sheet.story.mentions
        if overlap(m.thing, question.thing) and "soft" not in m.marks
    ]
    if question.role == "event" and question.who is not None and question.who.noun == "they":
        holders = tuple(dict.fromkeys(m.who for m in alike if m.who is not None and m.who.named))
        if len(holders) > 1 and all(m.role == "state" and m.who in holders for m in alike):
            question.who = group(holders)


def _supply_standard(sheet: Sheet, question: Mention) -> None:
    """ "How many more does Ben have?" compares him with the story's one other holder."""
    told = [m for m in sheet.story.mentions if "soft" not in m.marks]
    if len(told) != 2 or any(m.relation != question.relation or m.per for m in told):
        return
    others = [
        m
        for m in told
        if m.who
        and question.who
        and not is_anyone(question.who)
        and not same_party(m.who, question.who)
    ]
    others = others or [
        m for m in told if question.tags and not all(has_tag(m, tag) for tag in question.tags)
    ]
    if len(others) == 1:
        direction = 1 if "more" in question.marks else -1
        question.marks -= {"more", "fewer"}
        question.comparison = Comparison(
            absent(replace(question, who=others[0].who, tags=others[0].tags)), direction=direction
        )


def _read_change(sheet: Sheet, question: Mention) -> None:
    """Change is what is left of the money that somebody has, or hands over, to pay with."""
    money = [m for m in sheet.story.mentions if m.thing.measure == "money" and not m.per]
    tendered = [
        m
        for m in money
        if m.role == "state"
        or (
            m.relation in ("give", "hand", "pay")
            and not m.tagged("for")
            and "payment" not in m.marks
        )
    ]
    bought = any(
        m.relation in ("buy", "spend") or m.tagged("for")
        for m in sheet.story.mentions
        if m not in tendered
    )
    if (
        len(tendered) != 1
        or not bought
        or question.comparison is not None
        or (tendered[0].relation == "pay" and len(sheet.story.mentions) < 3)
    ):
        raise unsupported(question.span)
    purse = tendered[0]
    purse.role, purse.relation, purse.effect, purse.order, purse.tags = (
        "state",
        "have",
        "neither",
        START,
        (),
    )
    question.role, question.relation, question.effect, question.order, question.tags = (
        "state",
        "have",
        "neither",
        END,
        (),
    )
    question.who, question.mood, question.marks = purse.who, "fact", question.marks | {"left"}
