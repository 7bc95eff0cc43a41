"""Purchases and sales, each of which moves money."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.world.amounts import absent
from askfirst.readers.english.world.sheet import Sheet


def price_purchases(sheet: Sheet) -> None:
    """When money matters, everything bought has a price, whether or not the story gives it."""
    question = sheet.question
    trades = [
        m
        for m in sheet.story.mentions
        if m.relation in ("buy", "purchase", "sell", "order")
        and not m.per
        and m.thing.measure != "money"
        and m.thing.noun not in COINS
        and m.given != "unstated"
    ]
    if question.thing.measure != "money":
        return
    _sell_what_is_gone(sheet, trades)
    _read_lot_costs(sheet, trades)
    payments = [
        m
        for m in sheet.story.mentions
        if m.role == "event"
        and m.thing.measure == "money"
        and not m.per
        and m.relation in ("pay", "spend", "earn", "make")
        and "payment" not in m.marks
        and not any(overlap(tag.entity, trade.thing) for tag in m.tags for trade in trades)
    ]
    unpriced = [trade for trade in trades if not _is_priced(sheet, trade)]
    if len(trades) > 1:
        for payment in payments:
            if (
                len(payments) == 1
                and not payment.tagged("for", "to")
                and payment.relation in ("pay", "spend")
            ):
                payment.marks |= {"total"}
    if payments and len(trades) == len(unpriced) and not (question.per and len(trades) > 1):
        return
    for trade in unpriced:
        if trade.mood != "fact" and trade.given != "stated":
            continue
        thing = next(
            (m.thing for m in sheet.story.mentions if m.thing.measure == "money"), question.thing
        )
        price = Mention(
            thing,
            "attribute",
            "cost",
            "absent",
            trade.span,
            per=(trade.thing,),
            tense=trade.tense,
            marks=frozenset({"priced"}),
        )
        if question.per and overlap(question.per[0], trade.thing):
            price.thing = question.thing
        sheet.add(price)


def _is_priced(sheet: Sheet, trade: Mention) -> bool:
    for m in sheet.current():
        if m.thing.measure == "money" and m.role != "state":
            goods = (*m.per, *m.tagged("for", "place"))
            if (
                trade in m.partners
                or m in trade.partners
                or any(overlap(one, trade.thing) or trade.thing.stuff == one.noun for one in goods)
            ):
                return True
    return False


def _read_lot_costs(sheet: Sheet, trades: list[Mention]) -> None:
    """ "The pens cost $4" is what was paid for the pens that were bought."""
    for cost in sheet.story.mentions:
        if (
            cost.relation != "cost"
            or cost.per
            or (sheet.question.role == "attribute" and not sheet.question.per)
        ):
            continue
        bought = [trade for trade in trades if cost.who is None or overlap(cost.who, trade.thing)]
        if bought and bought[0].relation != "sell":
            tags = (
                ()
                if cost.who is None
                else (Tag("for", bought[0].thing, f"for the {bought[0].thing.text}"),)
            )
            cost.recast("event", "pay", "give")
            cost.who, cost.tags, cost.order = bought[0].who, tags, bought[0].order
            cost.marks |= {"payment"} if tags else {"total"}


def _sell_what_is_gone(sheet: Sheet, trades: list[Mention]) -> None:
    """A seller who earns, and starts with 9 and ends with 4, sold the others."""
    states = [m for m in sheet.story.mentions if m.role == "state" and not m.per]
    if trades or sheet.question.relation != "earn" or len(states) != 2:
        return
    first, last = states
    if first.thing == last.thing and "left" in last.marks and "sale" in sheet.story.words:
        sale = absent(
            replace(
                first,
                role="event",
                relation="sell",
                effect="give",
                marks=frozenset(),
                order=last.order - 0.5,
            )
        )
        sale.given = "derived"
        trades.append(sheet.add(sale))
