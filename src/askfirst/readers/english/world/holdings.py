"""How much somebody has at a moment: what they had, and what has come and gone since."""

from __future__ import annotations

from math import inf

from askfirst.problem import Expr
from askfirst.readers.english.meaning.entities import (
    Entity,
    akin,
    covers,
    is_anyone,
    overlap,
    same_party,
)
from askfirst.readers.english.meaning.mentions import START, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.changes import Change, changes_of, walk
from askfirst.readers.english.world.matching import select
from askfirst.readers.english.world.nesting import CHANGING, outermost
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.openings import unstated_start
from askfirst.readers.english.world.sheet import Sheet

CLOSING = ("now", "left", "still", "later")
_SUMMING_UP = ("now", "left", "still", "total")


def is_stock(mention: Mention) -> bool:
    """Whether the mention says how much there is at some moment."""
    return mention.role in ("state", "attribute") and not mention.per and not mention.marked("not")


def states_of(sheet: Sheet, query: Mention, itself: Mention) -> list[Mention]:
    """The states that the description is about, at any time."""
    changing = (m for m in sheet.mentions if m.effect in CHANGING)
    if query.tagged("time") and any(akin(m.thing, query.thing) for m in changing):
        query = query.but(tags=tuple(tag for tag in query.tags if tag.slot != "time"))
    return select(sheet, query, [itself])


def level(sheet: Sheet, query: Mention, itself: Mention) -> Expr | None:
    """What the stock comes to at the query's moment, from other mentions than `itself`."""
    states = states_of(sheet, query, itself)
    untold_place = not states and query.tags and is_anyone(query.who)
    if untold_place and states_of(sheet, query.but(tags=()), itself):
        return None
    every = changes_of(sheet, query, states)
    bases = _bases(_known_by_then(sheet, query, itself, states, every), every, query)
    changes = [change for change in every if change[0].order < query.order]
    if not bases:
        if not changes:
            return None
        return walk(sheet, query, unstated_start(sheet, query, changes, itself), changes)
    if every and len({time for m in bases for time in m.tagged("time")}) > 1:
        raise unplaced(bases[-1].span)
    changes = _since(sheet, bases, changes)
    for event, direction in changes:
        if direction > 0 and is_anyone(query.who) and _is_by_newcomer(event, bases):
            sheet.leap("empty start", event)
    return walk(sheet, query, sheet.sum(bases, query.thing), changes)


def _known_by_then(
    sheet: Sheet, query: Mention, itself: Mention, states: list[Mention], changes: list[Change]
) -> list[Mention]:
    """The states that the query's moment can be counted from."""
    told = itself.given not in ("asked", "absent") or itself in sheet.mentions
    if not changes and itself.who is not None and itself.who.members:
        horizon = inf
    elif told:
        horizon = query.order
    else:
        horizon = min((m.order for m, _ in changes if m.order > query.order), default=inf)
    known = [m for m in states if m.order < horizon]
    if query.order == START and not told:
        return [m for m in known if not m.marked("now", "left")]
    return known


def _is_by_newcomer(event: Mention, bases: list[Mention]) -> bool:
    """Whether somebody gets some, and the story says only what other people had."""
    agent = event.who
    if event.effect != "gain" or agent is None or not agent.named:
        return False
    return all(m.who is not None and m.who.named and not same_party(m.who, agent) for m in bases)


def same_cell(one: Mention, other: Mention) -> bool:
    """Whether two states are of the same things in the same hands, whenever they hold."""
    if one.marked("part") != other.marked("part"):
        return False
    if not (covers(one.thing, other.thing) and covers(other.thing, one.thing)):
        return False
    if one.who is not None and other.who is not None and not _same_hands(one.who, other.who):
        return False
    return _has_lasting_tags(other, one) or _has_lasting_tags(one, other)


def _same_hands(one: Entity, other: Entity) -> bool:
    """Whether what one has can be what the other has, as with Ann and Ann's box."""
    if is_anyone(one) or is_anyone(other) or same_party(one, other):
        return True
    return _belongs_to(one, other) or _belongs_to(other, one)


def _belongs_to(thing: Entity, owner: Entity) -> bool:
    """Whether it is a possession of the owner's, and not a friend or a relative."""
    return thing.owner == owner.noun and not thing.is_person


def _has_lasting_tags(mention: Mention, other: Mention) -> bool:
    """Whether the mention is in all of the other's circumstances, apart from its time."""
    return all(has_tag(mention, tag) for tag in other.tags if tag.slot not in ("time", "anchor"))


def _changed_between(first: Mention, second: Mention, changes: list[Change]) -> bool:
    """Whether an event changes the first state's things before the second state."""
    between = (event for event, _ in changes if first.order < event.order < second.order)
    return any(overlap(event.thing, first.thing) for event in between)


def _bases(states: list[Mention], changes: list[Change], query: Mention) -> list[Mention]:
    """The states to count from: the earliest of each separate lot, and no part of another."""
    bases: list[Mention] = []
    for state in sorted(states, key=lambda m: m.order):
        earlier = [m for m in bases if same_cell(m, state) or _sums_up(state, m)]
        if not earlier:
            bases.append(state)
            continue
        first = earlier[0]
        besides = is_another_lot(first, state)
        if _changed_between(first, state, changes):
            continue
        if besides:
            bases.append(state)
        elif state.marked(*CLOSING) and state.sized and state.order <= query.order:
            bases = [m for m in bases if m not in earlier] + [state]
        elif _may_be_either_lot(first, state) and not any(
            _changed_between(m, state, changes) for m in earlier
        ):
            raise unplaced(state.span)
    return outermost(bases)


def _sums_up(state: Mention, earlier: Mention) -> bool:
    """Whether a closing state takes in an earlier one: "he had 3 red pens. Now he has 9 pens"."""
    if not state.marked(*CLOSING) or state.tagged("place"):
        return False
    return (is_anyone(state.who) or state.who == earlier.who) and covers(state.thing, earlier.thing)


def _may_be_either_lot(first: Mention, second: Mention) -> bool:
    """Whether two numbers may be of one lot or of two: "he has 9. He has 4 in a box"."""
    if second.marked("total", *CLOSING):
        return False
    return first.given == second.given == "stated" and len(first.tags) != len(second.tags)


def is_another_lot(first: Mention, second: Mention) -> bool:
    """Whether a second state of the same things is besides the first."""
    if first.marked("start") != second.marked("start") and second.marked("later"):
        return False
    if second.marked(*_SUMMING_UP):
        return second.marked("listed") and first.marked(*_SUMMING_UP)
    times = first.tagged("time"), second.tagged("time")
    if all(times) and times[0] != times[1]:
        if first.who is not None and first.who.is_person:
            raise unplaced(second.span)
        return True
    if second.marked("more", "also") or (
        second.marked("listed") and first.sentence == second.sentence
    ):
        return True
    from_rate = first.marked("loose") or second.marked("loose")
    return from_rate and "vague" not in (first.given, second.given)


def _since(sheet: Sheet, bases: list[Mention], changes: list[Change]) -> list[Change]:
    """The changes that the bases do not already include."""
    kept = []
    for event, direction in changes:
        touched = _touched_by(event, bases)
        later = [base for base in touched if event.order < base.order]
        if not later:
            kept.append((event, direction))
        elif len(later) < len(touched) or not all(base.marked(*CLOSING) for base in later):
            raise unplaced(event.span)
        else:
            sheet.leap("superseded", event)
            sheet.absorbed.add(event)
    return kept


def _touched_by(event: Mention, bases: list[Mention]) -> list[Mention]:
    """The states of the event's thing: its subject's own, if there are any."""
    alike = [base for base in bases if overlap(base.thing, event.thing)]
    own = [base for base in alike if base.who and event.who and same_party(base.who, event.who)]
    return own or alike
