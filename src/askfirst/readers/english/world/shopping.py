"""Questions about money: what things cost, and the change."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.meaning.entities import MONEY, Entity, akin, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import END, START, Mention, Tag
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.words.verbs import BUYING
from askfirst.readers.english.world.sheet import Sheet

_SPENDING = BUYING | {"pay", "spend"}
_TRADING = (BUYING | {"sell"}) - {"get"}
_HANDING_OVER = ("give", "hand", "pay")
_TAKINGS_AND_OUTLAYS = ("pay", "spend", "earn", "make", "cost")


def read_cost(sheet: Sheet) -> None:
    """A cost is the price of one, or what is paid for a lot."""
    question = sheet.question
    if question.relation != "cost":
        return
    counts = question.partners
    if [count.value for count in counts] == [1]:
        _ask_price_of_one(sheet, counts[0])
    item = question.per[0] if question.per else question.who
    priced = item is not None and _is_priced(sheet, item)
    bought = item is not None and _is_counted(sheet, item)
    if question.per and not (priced or bought) and _asks_what_was_paid(sheet):
        _as_payment(question)
        if question.comparison is not None:
            _as_payment(question.comparison.standard)
        return
    lump = question.marked("lump", "total") and (bought or not priced)
    if (question.per and not lump) or (question.comparison is not None and not counts):
        return
    question.recast("event", "pay")
    question.per, question.who = (), None
    if item is None:
        return
    _count_one_of_each(sheet, item.members)
    if not counts and not is_anyone(item) and (item.members or priced or bought):
        question.tags += (Tag("for", item, ""),)


def _ask_price_of_one(sheet: Sheet, one: Mention) -> None:
    """Read "what does 1 pen cost" as asking for the price of each."""
    question = sheet.question
    if not question.per:
        question.per, question.who = (one.thing,), None
    question.partners = ()
    sheet.absorbed.add(one)
    sheet.retire(one)


def _is_priced(sheet: Sheet, item: Entity) -> bool:
    """Whether the story speaks of what one of the item costs."""
    return any(m.relation == "cost" and m.per and overlap(m.per[0], item) for m in sheet.mentions)


def _is_counted(sheet: Sheet, item: Entity) -> bool:
    """Whether the story has several of the item."""
    several = (m for m in sheet.mentions if not m.per and m.value != 1 and m.firm)
    return any(overlap(m.thing, item) for m in several)


def _asks_what_was_paid(sheet: Sheet) -> bool:
    """Whether "what did the hat cost" follows a sum paid for the hat, and says no "each"."""
    question = sheet.question
    aims = (aim for m in sheet.mentions if not m.per for aim in m.tagged("for"))
    paid = any(overlap(aim, question.per[0]) for aim in aims)
    return paid and "each" not in sheet.setting.quote(question.span)


def _as_payment(cost: Mention) -> None:
    """Say "what the hat cost" as "what was paid for the hat"."""
    cost.recast("event", "pay")
    cost.tags += tuple(Tag("for", unit, f"for the {unit.text}") for unit in cost.per)
    cost.per, cost.who = (), None


def _count_one_of_each(sheet: Sheet, items: tuple[Entity, ...]) -> None:
    """The cost of "a pen and a book" is for one of each, where the story counts none."""
    counted = [m.thing for m in sheet.mentions if not m.per]
    for item in items:
        if not any(overlap(thing, item) for thing in counted):
            one = Mention(item, "count", "with", "stated", sheet.question.span)
            one.value, one.marks = Fraction(1), frozenset({"soft"})
            sheet.mentions.append(one)


def read_change(sheet: Sheet) -> None:
    """Change is what is left of the money that somebody has, or hands over, to pay with."""
    question = sheet.question
    if not _asks_for_change(question):
        return
    tendered = [m for m in sheet.mentions if _is_tendered(m)]
    if len(tendered) != 1 or question.comparison is not None:
        raise unsupported(question.span)
    purse = tendered[0]
    for mention, moment in ((purse, START), (question, END)):
        mention.recast("state", "have")
        mention.order, mention.mood, mention.who = moment, "fact", None
        mention.tags, mention.partners = (), ()
    question.marks |= {"left"}
    for mention in sheet.mentions:
        if not mention.per and mention.relation in _SPENDING:
            mention.mood, mention.who = "fact", None
    sheet.leap("change", question)


def _asks_for_change(question: Mention) -> bool:
    """Whether it is like "how much change" or "how much money does she get back"."""
    if question.marked("change") or question.relation == "change":
        return True
    return question.relation == "get_back" and question.thing.measure == "money"


def _is_tendered(mention: Mention) -> bool:
    """Whether it is money to pay with, and not the price of anything."""
    if mention.thing.measure != "money" or mention.per:
        return False
    if mention.role in ("state", "count"):
        return True
    return mention.relation in _HANDING_OVER and not (
        mention.tagged("for") or mention.marked("payment")
    )


def price_purchases(sheet: Sheet) -> None:
    """Where money is asked about, whatever is bought or sold has a price, told or not."""
    asked = sheet.question.thing
    reckons = asked.measure == "money" or _is_priced(sheet, asked)
    if not reckons or any(m.thing.noun in COINS for m in sheet.mentions):
        return
    sums = [m for m in sheet.mentions if m.thing.measure == "money" and m.firm]
    for goods in list(sheet.mentions):
        if not _is_traded(goods) or overlap(goods.thing, asked) or _has_price(sheet, goods, sums):
            continue
        unit = Entity(sheet.unit(MONEY), text=sheet.unit_text(MONEY), plural=True)
        price = Mention(unit, "attribute", "cost", "absent", goods.span, per=(goods.thing,))
        price.tense, price.order = goods.tense, goods.order
        sheet.add(price)


def _is_traded(mention: Mention) -> bool:
    """Whether it is some amount of goods that are bought or sold."""
    goods = mention.thing.measure != "money" and mention.given != "unstated"
    return goods and mention.relation in _TRADING


def _has_price(sheet: Sheet, goods: Mention, sums: list[Mention]) -> bool:
    """Whether any sum of money, told or asked for, can be for these goods."""
    thing = goods.thing
    if any(m.span == goods.span for m in sums):
        return True
    if any(overlap(unit, thing) for unit in sheet.question.per):
        return True
    contents = [m.thing for m in sheet.mentions if any(overlap(unit, thing) for unit in m.per)]
    containers = [unit for m in sheet.mentions if m.per and akin(m.thing, thing) for unit in m.per]
    forms = [thing, *contents, *containers]
    return any(_is_for_anything(money) or _is_for(money, forms) for money in sums)


def _is_for_anything(money: Mention) -> bool:
    """Whether it is like "he spent $9", which does not say what on."""
    return not money.per and not money.tagged("for") and money.relation in _TAKINGS_AND_OUTLAYS


def _is_for(money: Mention, goods: list[Entity]) -> bool:
    """Whether the sum names any of the goods, what they are of, or a portion of them."""
    named = [*money.per, *money.tagged("for"), *(m.thing for m in money.partners)]
    if money.comparison is not None:
        named += money.comparison.standard.per
    return any(
        overlap(one, item) or one.noun == item.stuff or item.noun == one.stuff
        for one in named
        for item in goods
    )
