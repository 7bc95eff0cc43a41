"""Quantities that are a share of another: "half of them", "the rest", "all but 3"."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, akin, covers, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import START, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.holdings import level
from askfirst.readers.english.world.matching import LOSSES, is_held_by
from askfirst.readers.english.world.nesting import CHANGING, is_inside, may_be_inside
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.tallies import tally

_TAKING = LOSSES | {"take", "put"}
_HOLDING = ("make", "gain", "neither")
"""After an event with one of these effects, its subject has the things."""


def link_shares(sheet: Sheet) -> None:
    """Say what each share is a share of."""
    for mention in list(sheet.mentions):
        if not _is_share(mention):
            continue
        if mention.per or (mention.given == "share" and mention.marked("by by")):
            raise unplaced(mention.span)
        whole = _whole(sheet, mention)
        if whole is None:
            mention.given = "absent"
        else:
            size = _part_of(whole, mention)
            sheet.state(op("eq", sheet.ref(mention), size), mention.span)


def _is_share(mention: Mention) -> bool:
    """Whether its size depends on a whole."""
    if mention.given in ("share", "rest") or mention.marked("all-but"):
        return True
    return mention.given == "stated" and mention.marked("of rest")


def _part_of(whole: Expr, share: Mention) -> Expr:
    """What the share makes of its whole."""
    if share.value is None:
        return whole
    if share.marked("all-but"):
        return op("sub", whole, number(share.value))
    if share.given == "share" and share.value != 1:
        return op("mul", number(share.value), whole)
    return whole


def _whole(sheet: Sheet, share: Mention) -> Expr | None:
    """What it is a share of; None for "the rest" of a whole that the story never counts."""
    remains = share.given == "rest" or share.marked("of rest", "from rest")
    base = share.base or share.thing
    earlier = _owned(share, _earlier(sheet, share, base, remains=remains))
    if any(_is_fraction(m) for m in earlier) or _may_be_of_another(share, earlier):
        raise unplaced(share.span)
    if base.traits:
        if not remains and (part := _named_part(share, base, earlier)):
            return sheet.amount(part, share.thing)
        if earlier and not covers(base, earlier[0].thing):
            raise unplaced(share.span)
    if _lacks_start(share, earlier):
        return _unstated_whole(sheet, share, earlier, remains=remains)
    taken = [m for m in earlier[1:] if _is_taken(m, earlier)]
    if remains:
        return _what_remains(sheet, share, earlier, taken)
    if taken:
        return _whole_after_taking(sheet, share, earlier, taken)
    if len(earlier) > 1 and share.marked("of them") and not earlier[-1].marked("listed"):
        sheet.leap("share of all", share)
    return tally(sheet, earlier, share.thing, less_parts=False)


def _earlier(sheet: Sheet, share: Mention, base: Entity, *, remains: bool) -> list[Mention]:
    """The amounts of the base before the share and, for what remains, their parts of any kind."""
    before = (m for m in sheet.mentions if m.order < share.order and not m.per)
    amounts = [m for m in before if m.given != "absent" and (m.firm or m.effect in CHANGING)]
    if remains and not base.traits:
        base = next((m.thing for m in amounts if akin(m.thing, base)), base)
    return [
        m
        for m in amounts
        if overlap(m.base or m.thing, base)
        or (remains and akin(m.thing, base) and _is_within(m, amounts))
    ]


def _is_within(mention: Mention, others: list[Mention]) -> bool:
    """Whether it is, or may be, part of one of the others."""
    return any(is_inside(mention, other) or may_be_inside(mention, other) for other in others)


def _owned(share: Mention, earlier: list[Mention]) -> list[Mention]:
    """Those of the one whose share it is, if the story tells of several people's, in order."""
    held = (m for m in earlier if m.role == "state" or m.effect in _HOLDING)
    holders = {m.who for m in held if m.who is not None and not m.marked("part")}
    owner = next(iter(share.tagged("from")), share.who)
    if len(holders) < 2 or owner is None or is_anyone(owner):
        return sorted(earlier, key=lambda m: m.order)
    own = [m for m in earlier if is_held_by(m, owner)]
    exchanged = any(owner in m.tagged("to", "from") for m in earlier)
    of_others = share.marked("of them") and earlier[-1] not in own
    if not own or exchanged or of_others:
        raise unplaced(share.span)
    return sorted(own, key=lambda m: m.order)


def _is_fraction(mention: Mention) -> bool:
    """Whether it is a number less than one, which may itself be a share."""
    return mention.given == "stated" and mention.value is not None and mention.value < 1


def _may_be_of_another(share: Mention, earlier: list[Mention]) -> bool:
    """Whether it is like "Bo has half the pens", after somebody else's pens."""
    if share.role != "state" or share.given != "share" or share.marked("of them"):
        return False
    who = share.who
    return who is not None and who.named and any(m.who not in (None, who) for m in earlier)


def _named_part(share: Mention, base: Entity, earlier: list[Mention]) -> Mention | None:
    """The earlier part that the share names: "half of the red ones" after "6 are red"."""
    alike = [m for m in earlier if covers(base, m.thing)]
    parts = [m for m in alike if m.marked("part") and not covers(base, m.base or m.thing)]
    if not parts:
        return None
    if len(parts) > 1 or parts[0] is not alike[-1]:
        raise unplaced(share.span)
    return parts[0]


def _lacks_start(share: Mention, earlier: list[Mention]) -> bool:
    """Whether the story opens with no whole: with nothing, a part, or just another loss."""
    if not earlier or earlier[0].marked("part"):
        return True
    return earlier[0].effect in LOSSES and share.effect in LOSSES


def _unstated_whole(sheet: Sheet, share: Mention, earlier: list[Mention], *, remains: bool) -> Expr:
    """A share of a stock whose start is not told, which a later amount may then give."""
    if share.effect not in LOSSES or (earlier and not remains):
        raise unplaced(share.span)
    stock = share.variant(tags=(), marks=frozenset(), predicate="", mood="fact")
    stock.recast("state", "have")
    stock.order = share.order - 0.1
    amount = level(sheet, stock, stock)
    if amount is not None:
        return amount
    return sheet.ref(sheet.add(stock.but(order=START, marks=frozenset({"start"}), tense="past")))


def _is_taken(mention: Mention, earlier: list[Mention]) -> bool:
    """Whether it comes out of the first amount, and does not add to it."""
    first = earlier[0]
    if mention.effect in _TAKING or mention.marked("part") or mention.mood != first.mood:
        return True
    other_deed = mention.role == "event" and mention.relation != first.relation
    return (other_deed and mention.effect not in CHANGING) or _is_within(mention, earlier)


def _what_remains(
    sheet: Sheet, share: Mention, earlier: list[Mention], taken: list[Mention]
) -> Expr | None:
    """The whole less what was taken; None if nothing was, and the rest has a name of its own."""
    if any(m.marked("more") and m.role == "state" for m in earlier):
        raise unplaced(share.span)
    if taken:
        return tally(sheet, earlier, share.thing, less_parts=True)
    if share.given == "rest" and share.marked("renamed"):
        return None
    raise unplaced(share.span)


def _whole_after_taking(
    sheet: Sheet, share: Mention, earlier: list[Mention], taken: list[Mention]
) -> Expr:
    """The first whole if the share is one of several, or what is left if it comes afterwards."""
    afterwards = share.marked("later") or share.value == 1
    if not afterwards and all(m.given == "share" and not m.marked("of rest") for m in taken):
        if _may_be_of_rest(share, taken):
            sheet.leap("share of the first whole", share)
        return tally(sheet, [m for m in earlier if m not in taken], share.thing, less_parts=False)
    if afterwards and all(m.effect in CHANGING for m in (share, *taken)):
        sheet.leap("share of what is left", share)
        return tally(sheet, earlier, share.thing, less_parts=False)
    raise unplaced(share.span)


def _may_be_of_rest(share: Mention, taken: list[Mention]) -> bool:
    """Whether the words also allow a share of what the earlier shares left."""
    if share.marked("listed"):
        return False
    reworded = share.marked("of them") and not all(m.marked("of them") for m in taken)
    return share.effect in CHANGING or reworded
