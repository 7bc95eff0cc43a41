"""How much there is of what a rate counts, to be divided by the rate or among its counts."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, covers, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.amounts import bring_in
from askfirst.readers.english.world.holdings import CLOSING
from askfirst.readers.english.world.matching import GAINS, LOSSES, has_unit, is_held_by, of_thing
from askfirst.readers.english.world.nesting import CHANGING, outermost
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.rate_terms import Units, is_subset, rests_among
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import is_target, shortfall, tally


def totals_of(sheet: Sheet, rate: Mention, per: Units) -> list[Mention]:
    """The mentions that say how much there is of what a rate counts."""
    question = sheet.question
    for partners in (question.partners, rate.partners):
        if own := [m for m in partners if not m.per and overlap(m.thing, rate.thing)]:
            return own
    pool = [m for m in sheet.mentions if _can_total(m, rate, per)]
    pool = of_thing(sheet, rate.thing, pool) or [m for m in pool if covers(m.thing, rate.thing)]
    pool = [m for m in pool if m.per and m.sized] or [m for m in pool if not m.per]
    who = question.who if is_anyone(rate.who) else rate.who
    if who is not None and not is_anyone(who) and not any(m.tagged("to", "from") for m in pool):
        hits = [m for m in pool if is_held_by(m, who)]
        pool = _narrowed(sheet, pool, hits, [m for m in pool if _is_peer_holding(m, who)])
    for tag in question.tags:
        placed = [m for m in pool if m.role == "event" and m.tagged(tag.slot)]
        if placed and tag.slot != "aim":
            pool = _narrowed(sheet, pool, [m for m in pool if has_tag(m, tag)], placed)
    return pool


def _can_total(mention: Mention, rate: Mention, per: Units) -> bool:
    """Whether the mention is free to be a total for the rate."""
    if mention is rate or rate in mention.sources:
        return False
    counted = mention.firm or (mention.effect in CHANGING and mention.given != "vague")
    return counted and all(has_unit(per, unit) for unit in mention.per)


def _is_peer_holding(mention: Mention, who: Entity) -> bool:
    """Whether it is had or got by somebody with a name, or of the same sort as `who`."""
    holder = mention.who
    if holder is None or not (holder.named or holder.noun == who.noun):
        return False
    return mention.role == "state" or mention.effect not in LOSSES


def _narrowed(
    sheet: Sheet, pool: list[Mention], hits: list[Mention], suspects: list[Mention]
) -> list[Mention]:
    """Leave out those of the suspects that are not hits, but have the verb of one."""
    verbs = {hit.relation for hit in hits}
    rivals = [m for m in suspects if m not in hits and m.relation in verbs]
    sheet.passed_over.update(rivals)
    return [m for m in pool if m not in rivals]


def dividend(sheet: Sheet, rate: Mention, pool: list[Mention]) -> Expr:
    """How much of the thing the rate accounts for."""
    if not pool:
        return sheet.ref(_missing_total(sheet, rate))
    if len({m.relation for m in pool if m.role == "attribute"}) > 1:
        raise unplaced(pool[-1].span)
    if rests := rests_among(pool):
        return sheet.amount(rests[-1], rate.thing)
    if len(pool) == 1:
        return tally(sheet, pool, rate.thing, less_parts=False)
    states = (m for m in pool if m.role == "state" and m.marked(*CLOSING))
    closing = [m for m in states if any(other.order < m.order for other in pool)]
    if closing and all(m.sized for m in pool):
        return sheet.amount(_change(sheet, rate, pool, closing[-1]), rate.thing)
    if _may_be_used_already(sheet.question, rate, pool) or _may_overlap(rate, pool):
        raise unplaced(rate.span)
    return _combined(sheet, rate, pool)


def _missing_total(sheet: Sheet, rate: Mention) -> Mention:
    """A total to ask for. For a price it is the money that there is to spend."""
    who = rate.who or sheet.question.who
    total = rate.variant(per=(), marks=frozenset({"total"}), tags=(), mood="fact", who=who)
    if rate.relation == "cost":
        total.recast("state", "have")
        total.marks = frozenset()
    return total


def _change(sheet: Sheet, rate: Mention, pool: list[Mention], closing: Mention) -> Mention:
    """Bring in the gain or the loss that leads to a closing amount: "had 20, and has 8 left"."""
    first = min(pool, key=lambda m: m.order)
    who = closing.who or first.who
    change = rate.variant(thing=first.thing, who=who, per=(), tags=(), marks=frozenset())
    change.mood = "fact"
    if rate.effect in GAINS or (rate.effect == "put" and not closing.marked("left")):
        change.recast("event", "get", "gain")
    else:
        change.recast("event", "use", "loss")
    change = bring_in(sheet, change)
    change.given = "derived"
    return change


def _may_be_used_already(question: Mention, rate: Mention, pool: list[Mention]) -> bool:
    """Whether what was used or spent could be the very amount that the question is about."""
    if question.tense != "past" or question.mood != "fact" or question.per:
        return False
    later = pool[1:]
    if any(m.relation == "use" and not m.tags and not m.sources for m in later):
        return True
    handed_out = rate.relation == "give" and rate.who is None
    return handed_out and any(m.relation == "spend" for m in later)


def _may_overlap(rate: Mention, pool: list[Mention]) -> bool:
    """Whether one of several amounts is a price, a payment or a total that may include others."""
    if rate.relation == "cost" and any(m.marked("price") for m in pool):
        return True
    payments = (m for m in pool if m.marked("payment") and m.relation == "pay")
    if rate.thing.measure == "money" and any(m.sentence == rate.sentence for m in payments):
        return True
    return any(m.marked("total") for m in pool) and any(m.marked("more") for m in pool)


def _combined(sheet: Sheet, rate: Mention, pool: list[Mention]) -> Expr:
    """What several amounts leave for the rate, or how much of them went on it."""
    unit = rate.thing
    products = [m for m in pool if m.marked("loose") and m.role == "event"]
    told = [m for m in pool if m not in products]
    if products and len(told) == 1 and _is_whole_of(told[0], products):
        return _less_products(sheet, rate, told[0], products)
    targets = [m for m in pool if is_target(m) or (m.relation == "pay" and m.effect == "neither")]
    if 0 < len(targets) < len(pool):
        return shortfall(sheet, targets, [m for m in pool if m not in targets], unit)
    spent = [m for m in pool if m.role == "event" and _is_at_rate(m, rate)]
    if 0 < len(spent) < len(pool) and not any(m.marked("total") for m in spent):
        return sheet.sum(outermost(spent), unit)
    if any(m.role == "state" and is_subset(m) and not m.marked("not") for m in pool):
        raise unplaced(rate.span)
    if _may_hold_of_done(sheet.question, rate, pool):
        sheet.leap("rate for the rest", rate)
    return tally(sheet, pool, unit, less_parts=True)


def _is_whole_of(event: Mention, products: list[Mention]) -> bool:
    """Whether it is a told event that goes the same way as those that other rates gave."""
    if event.role != "event":
        return False
    return all((m.effect in GAINS) == (event.effect in GAINS) for m in products)


def _less_products(sheet: Sheet, rate: Mention, whole: Mention, products: list[Mention]) -> Expr:
    """The part of a whole that other rates do not account for."""
    apart = whole.tagged("for", "doing", "from") or whole.marked("more", "also", "later")
    if apart or any(m.sources and m.sources[0].relation != rate.relation for m in products):
        raise unplaced(whole.span)
    return op("sub", sheet.amount(whole, rate.thing), sheet.sum(products, rate.thing))


def _is_at_rate(event: Mention, rate: Mention) -> bool:
    """Whether it is a gain by the rate's verb, or a payment for what the rate is the price of."""
    if rate.effect in GAINS and includes(rate.relation, event.relation):
        return True
    paid = rate.relation == "cost" and event.relation in ("pay", "spend")
    return paid and any(overlap(aim, rate.per[0]) for aim in event.tagged("for"))


def _may_hold_of_done(question: Mention, rate: Mention, pool: list[Mention]) -> bool:
    """Whether the rate could be about what has been done, as well as what is left to do."""
    if question.marked("more", "left") or question.tagged("aim"):
        return False
    mixed = len({m.relation for m in pool}) > 1
    return mixed and any(m.role == "event" and includes(rate.relation, m.relation) for m in pool)
