"""A question put into the story's own terms."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import group, same_party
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
    """Apply each rewording that fits the question."""
    question = sheet.question
    together = any("total" in m.marks for m in (question, *question.partners))
    at_once = question.relation == "take" and question.partners and together
    if at_once or question.marks & {"of each", "verbless"}:
        raise unsupported(question.span)
    if question.comparison is None and "difference" in question.marks:
        _split_difference(question)
    elif (
        question.comparison is None
        and question.marks & {"more", "fewer"}
        and question.mood == "fact"
    ):
        _supply_standard(sheet, question)
    if question.relation == "cost":
        _read_cost(sheet, question)
    if "change" in question.marks or question.relation == "change":
        _read_change(sheet, question)
    alike = sheet.story.firm(question.thing)
    for rewording in (_name_holders, _count_visits, _read_as_state, _open_stock):
        rewording(question, alike)


def _split_difference(question: Mention) -> None:
    """The difference between "cats and dogs" is between the cats and the dogs."""
    parts = split(question)
    if len(parts) != 2:
        raise unsupported(question.span)
    question.thing, question.who, question.tags = parts[0].thing, parts[0].who, parts[0].tags
    question.comparison = Comparison(absent(parts[1]))


def _read_cost(sheet: Sheet, question: Mention) -> None:
    """A cost is the price of one, the sum of some listed prices, or what is paid for a lot."""
    told, counts = sheet.story.firm(), question.partners
    if [count.value for count in counts] == [1]:
        question.per, question.partners = (counts[0].thing,), []
        sheet.absorbed.update(counts)
        sheet.spent.update(counts)
    elif counts:
        question.per = ()
    elif (
        "total" in question.marks
        and is_anyone(question.who)
        and len(told) > 1
        and all(map(_is_one_price, told))
    ):
        question.who = group(tuple(price.per[0] for price in told))
    if question.per or question.comparison is not None:
        return
    items = question.who
    if (
        items is not None
        and items.members
        and all(m.relation not in ("buy", "purchase") for m in sheet.mentions)
    ):
        question.marks |= {"listed"}
    elif not any(m.relation == "cost" and m.who and not (m.per or m.partners) for m in told):
        question.recast("event", "pay", "give")
        question.who = None
        if items is not None and not counts and items.noun not in ("they", "it"):
            question.tags += (Tag("for", items, ""),)


def _is_one_price(mention: Mention) -> bool:
    single = mention.who is not None and not mention.who.plural and not mention.partners
    return mention.relation == "cost" and bool(mention.per) and single


def _name_holders(question: Mention, alike: list[Mention]) -> None:
    """When "they" earn what the story does not tell, each of those with a stock earns some."""
    if question.role == "event" and question.who is not None and question.who.noun == "they":
        holders = tuple(dict.fromkeys(m.who for m in alike if m.who is not None and m.who.named))
        if len(holders) > 1 and all(m.role == "state" and m.who in holders for m in alike):
            question.who = group(holders)


def _count_visits(question: Mention, alike: list[Mention]) -> None:
    """If there were 40 visitors on Monday, then 40 came on Monday."""
    visits = question.effect == "arrive" or question.relation in ("visit", "attend")
    if not visits or not all(m.tagged("time") for m in alike):
        return
    for day in alike:
        if day.role == "state" and not day.marks & {"left", "now"} and not day.tagged("doing"):
            day.recast("event", "come", "arrive")
            day.who = None


def _read_as_state(question: Mention, alike: list[Mention]) -> None:
    """What somebody keeps, those who live somewhere, and what several weigh are all amounts."""
    kept = question.relation == "keep" and all(m.relation != "keep" for m in alike)
    present = question.predicate and question.relation in POSTURE
    if kept or (present and all(m.role == "state" for m in alike)):
        question.recast("state", "have")
        question.order = END
    elif question.relation == "weight" and question.partners and question.comparison is None:
        question.recast("state", "have")
        question.who, question.per = None, ()


def _open_stock(question: Mention, alike: list[Mention]) -> None:
    """If some of those that were seen or came then leave, the rest are what is left."""
    if len(alike) < 2 or question.role != "state" or not question.marks & {"left", "still", "now"}:
        return
    first, second = alike[:2]
    appear = (
        first.role == "event" and first.effect in ("neither", "arrive") and first.mood == "fact"
    )
    if appear and second.effect == "depart":
        first.effect = "arrive"
        first.marks |= {"opens"}


def _supply_standard(sheet: Sheet, question: Mention) -> None:
    """ "How many more does Ben have?" compares him with the story's one other holder."""
    told = sheet.story.firm()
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
            absent(question.but(who=others[0].who, tags=others[0].tags)), direction=direction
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
    for mention, moment in ((purse, START), (question, END)):
        mention.recast("state", "have")
        mention.order, mention.tags = moment, ()
    question.who, question.mood, question.marks = purse.who, "fact", question.marks | {"left"}
