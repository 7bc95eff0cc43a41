"""What several mentions of one thing come to on balance: all that there is, less what has gone."""

from __future__ import annotations

from itertools import pairwise

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import END, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.changes import Change, walk
from askfirst.readers.english.world.effects import sign
from askfirst.readers.english.world.holdings import CLOSING, is_another_lot, same_cell
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.nesting import CHANGING, is_inside, may_be_inside, outermost
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.stocks import Stock, stock_of


def is_target(mention: Mention) -> bool:
    """Whether it says how much is needed or wanted."""
    if mention.relation == "need" or mention.mood in ("need", "want") or mention.marked("price"):
        return True
    return mention.marked("purpose") and mention.role == "state"


def shortfall(sheet: Sheet, targets: list[Mention], progress: list[Mention], unit: Entity) -> Expr:
    """What is wanted, less what has been got or done."""
    for gift in (m for m in progress if m.effect == "give" and not m.tagged("to")):
        if any(m.who != gift.who and m.effect not in LOSSES for m in progress):
            raise unplaced(gift.span)
    wanted = sheet.sum(outermost(targets), unit)
    return op("sub", wanted, tally(sheet, progress, unit, less_parts=False))


def tally(sheet: Sheet, pool: list[Mention], unit: Entity, *, less_parts: bool) -> Expr:
    """The balance. With `less_parts`, "3 are red" and "he painted 2" are taken away too."""
    if len(pool) == 1 and pool[0].given != "unstated":
        return sheet.amount(pool[0], unit)
    ordered = sorted(pool, key=lambda m: (not _is_opening_total(m, pool), m.order))
    for mention in ordered:
        if mention.given == "unstated":
            raise unplaced(mention.span)
    sources, others = _opening(_from_last_closing(sheet, ordered))
    query, stock = _what_is_left(sheet, sources, others, unit)
    changes: list[Change] = []
    for mention in others:
        direction = _direction(sheet, mention, sources, less_parts=less_parts)
        if direction is None:
            direction = sign(sheet, mention, stock, query)
        if direction:
            changes.append((mention, direction))
        elif mention.effect in CHANGING:
            raise unplaced(mention.span)
    return walk(sheet, query, sheet.sum(sources, unit), changes)


def _is_opening_total(mention: Mention, pool: list[Mention]) -> bool:
    """Whether it is a total that the rest come out of, wherever the story tells it."""
    if not mention.marked("total") or mention.marked(*CLOSING):
        return False
    return not any(m.effect in CHANGING and m.relation != mention.relation for m in pool)


def _from_last_closing(sheet: Sheet, pool: list[Mention]) -> list[Mention]:
    """Drop all that a later state such as "now he has 9" makes needless."""
    closings = [m for m in pool[1:] if _is_closing(m, pool)]
    if not closings:
        return pool
    last = closings[-1]
    earlier = [m for m in pool if m.order < last.order]
    if not earlier:
        raise unplaced(last.span)
    if last.given != "compared" and not all(map(_has_no_own_size, earlier)):
        sheet.leap("superseded", last)
    sheet.absorbed.update(earlier)
    return _from_last_closing(sheet, [m for m in pool if m not in earlier])


def _is_closing(state: Mention, pool: list[Mention]) -> bool:
    """Whether it is a state that takes the place of what was told before."""
    if state.role != "state" or state.marked("part"):
        return False
    if state.marked(*CLOSING):
        return True
    earlier = (m for m in pool if m.role == "state" and m.order < state.order)
    return any(same_cell(m, state) and not is_another_lot(m, state) for m in earlier)


def _has_no_own_size(mention: Mention) -> bool:
    """Whether it is like "he had some" or "3 more than Tom"."""
    return (mention.role == "state" and not mention.sized) or mention.given == "compared"


def _opening(pool: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    """The lots that are told alike at the start, and the mentions that come after."""
    first = pool[0]
    sources = [first]
    for before, mention in pairwise(pool):
        if before not in sources and _continues_parts(mention, before, first):
            mention.marks |= {"part"}
        if _is_like(mention, first) and not _may_be_among(mention, sources):
            sources.append(mention)
    return outermost(sources), [m for m in pool if m not in sources]


def _continues_parts(mention: Mention, before: Mention, whole: Mention) -> bool:
    """Whether it is listed after something that may be a part of the whole."""
    if not mention.marked("listed") or before.relation != mention.relation:
        return False
    return may_be_inside(before.but(marks=frozenset()), whole)


def _is_like(mention: Mention, first: Mention) -> bool:
    """Whether it is another lot of the sort that the first is."""
    if mention.marked("part", "not") or is_target(mention) != is_target(first):
        return False
    if mention.role == first.role != "event" or {first.role, mention.role} == {"state", "count"}:
        return True
    if first.effect in LOSSES and mention.effect in LOSSES:
        return True
    return includes(first.relation, mention.relation) or includes(mention.relation, first.relation)


def _may_be_among(mention: Mention, sources: list[Mention]) -> bool:
    """Whether it is, or could be, counted within one of the sources."""
    return any(is_inside(mention, m) or may_be_inside(mention, m) for m in sources)


def _what_is_left(
    sheet: Sheet, sources: list[Mention], others: list[Mention], unit: Entity
) -> tuple[Mention, Stock]:
    """A description of the balance, and the stock that the other mentions change."""
    first = sources[0]
    handed_over = first.effect == "give" and others and first.who != others[0].who
    receivers = first.tagged("to") if handed_over else []
    stocked_later = any(m.effect in GAINS or m.role == "state" for m in others)
    if first.effect in LOSSES and not receivers and stocked_later:
        raise unplaced(others[0].span)
    who = receivers[0] if receivers else _sole_holder(sources, others)
    left = frozenset({"left"})
    query = first.variant(thing=unit, who=who, role="state", order=END, marks=left, tags=())
    stock = stock_of(sheet, query, [] if receivers else sources)
    dwindles = any(m.effect not in GAINS and not m.marked("more") for m in others)
    return query, stock._replace(dwindles=dwindles)


def _sole_holder(sources: list[Mention], others: list[Mention]) -> Entity | None:
    """Whose the things are, unless several people have or get some."""
    gains = (m for m in others if m.effect in ("make", "gain") and not m.marked("part"))
    return sources[0].who if len({m.who for m in (*sources, *gains)}) == 1 else None


def _direction(
    sheet: Sheet, mention: Mention, sources: list[Mention], *, less_parts: bool
) -> int | None:
    """-1 for a part or a deed that is taken away, 0 for one that is not, and None for a change."""
    first = sources[0]
    if _is_unclear(sheet, mention, first, less_parts=less_parts):
        raise unplaced(mention.span)
    same_deed = any(includes(m.relation, mention.relation) for m in sources if m.role == "event")
    if is_target(first) and not is_target(mention):
        if not less_parts or (mention.effect in LOSSES and not same_deed):
            raise unplaced(mention.span)
        return -1
    inside = _may_be_among(mention, sources)
    only_a_part = inside and (same_deed or mention.effect in ("put", "arrive"))
    if mention.effect in CHANGING and not only_a_part and not mention.marked("not"):
        return None
    if not (inside or mention.marked("part")):
        return _deed_direction(sheet, mention, first, less_parts=less_parts)
    if not less_parts:
        return 0
    if same_deed and not mention.marked("part", "payment") and not is_inside(mention, first):
        raise unplaced(mention.span)
    return -1


def _is_unclear(sheet: Sheet, mention: Mention, first: Mention, *, less_parts: bool) -> bool:
    """Whether it has no plain place in the balance: a denied part, a game won, or a wish."""
    denied_part = mention.marked("not") and mention.marked("part")
    if denied_part and mention.effect != "neither" and not less_parts:
        return True
    result = mention.relation in ("win", "lose") and mention.effect == "neither"
    if result and any(m.relation == "play" for m in sheet.mentions):
        return True
    return is_target(mention) and not is_target(first) and not mention.marked("loose")


def _deed_direction(sheet: Sheet, deed: Mention, first: Mention, *, less_parts: bool) -> int | None:
    """-1 if a deed that is no part of the sources uses them up, and None if it is a change."""
    stocked = first.role == "state" or first.effect in GAINS
    is_event = deed.role == "event"
    if is_event and deed.marked("more") and not is_anyone(deed.who):
        return None
    if stocked and deed.effect == "unknown":
        return None
    if not (is_event and less_parts and stocked and overlap(deed.thing, first.thing)):
        raise unplaced(deed.span)
    sheet.leap("uses up", deed)
    return -1
