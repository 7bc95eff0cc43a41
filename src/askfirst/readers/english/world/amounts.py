"""What a description comes to, in terms of the story's other mentions."""

from __future__ import annotations

from askfirst.problem import Expr
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import END, START, Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.world.changes import place_tags
from askfirst.readers.english.world.holdings import CLOSING, is_stock, level
from askfirst.readers.english.world.matching import LOSSES, select, split
from askfirst.readers.english.world.nesting import CHANGING, outermost
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.stand_ins import standing_in

_DESCRIBING_MARKS = frozenset({"start", "now", "left", "passive", "more", "not", "subject", "part"})
_NOW = frozenset({"now"})


def amount_of(sheet: Sheet, query: Mention, itself: Mention | None = None) -> Expr:
    """The description's size. What the story has nothing on is brought in as absent."""
    itself = itself or query
    parts = _parts(sheet, query, itself)
    if len(parts) > 1 and query.role == "event":
        lots = [set(select(sheet, part, [itself])) for part in parts]
        if sum(map(len, lots)) > len(set().union(*lots)):
            raise unplaced(query.span)
    terms = []
    for part in parts:
        amount = _known_amount(sheet, part, itself)
        term = sheet.ref(bring_in(sheet, part)) if amount is None else amount
        if part.thing.measure:
            term = sheet.converted(term, part.thing, query.thing, query.span)
        terms.append(term)
    return total(terms)


def _parts(sheet: Sheet, query: Mention, itself: Mention) -> list[Mention]:
    """Split "A and B", unless the story itself only ever counts them together."""
    firm = (m for m in sheet.mentions if m is not itself and m.firm)
    alike = [m for m in firm if overlap(m.thing, query.thing)]
    if _is_about_everyone(query) and _leaves_somebody_out(sheet, alike):
        raise unsupported(query.span)
    if any(_joins_things(query, m) or _joins_people(query, m) for m in alike):
        return [query]
    return split(query)


def _is_about_everyone(query: Mention) -> bool:
    """Whether it is about "they", or is a bare total."""
    if query.who is None:
        return query.marked("total") and not query.tags
    return query.who.noun == "they"


def _leaves_somebody_out(sheet: Sheet, alike: list[Mention]) -> bool:
    """Whether the story names "Ann, Tom and Sue" and gives amounts for only some of them."""
    cast = next((one.members for one in sheet.story.things if one.members and one.is_person), ())
    holders = [m.who for m in alike if m.who is not None]
    if not holders or len(holders) < len(alike):
        return False
    if not all(any(same_party(who, one) for one in cast) for who in holders):
        return False
    return not all(any(same_party(one, who) for who in holders) for one in cast)


def _joins_things(query: Mention, mention: Mention) -> bool:
    """Whether the mention counts the query's "apples and pears" as one lot."""
    if not query.thing.members:
        return False
    if mention.thing.members:
        return True
    if query.given != "asked" or (mention.marked("total") and mention.effect not in CHANGING):
        return False
    return all(covers(mention.thing, one) for one in query.thing.members)


def _joins_people(query: Mention, mention: Mention) -> bool:
    """Whether the mention counts what the question's "Ann and Tom" have as one lot."""
    if query.given != "asked" or query.who is None or not query.who.members:
        return False
    who = mention.who
    return who is not None and (bool(who.members) or who.noun == "they")


def _known_amount(sheet: Sheet, query: Mention, itself: Mention) -> Expr | None:
    """The size of a description with no "and", or None if the story has nothing on it."""
    if is_stock(query):
        return _known_stock(sheet, query, itself)
    found = outermost(select(sheet, query, [itself]))
    if not found:
        return None
    _check_addable(query, found)
    return sheet.sum(found, query.thing)


def _known_stock(sheet: Sheet, query: Mention, itself: Mention) -> Expr | None:
    """The size of a state or an attribute."""
    if standing := standing_in(sheet, query, itself):
        return sheet.sum(standing, query.thing)
    if query.role == "attribute":
        found = select(sheet, query, [itself])
        together = query.marked("total") or (query.who is not None and query.who.plural)
        if not together and len({m.who for m in found}) > 1:
            raise unplaced(found[-1].span)
    return level(sheet, query, itself)


def _check_addable(query: Mention, found: list[Mention]) -> None:
    """Refuse unless the sum of the mentions is plainly what is described."""
    several = len(found) > 1
    picks_one = query.given == "asked" and query.marked("start", "earlier", "later", "first")
    if several and (picks_one or any(m.marked("quotient") for m in found)):
        raise unplaced(query.span)
    for mention in found[1:]:
        if _may_be_running_total(mention, found[0]):
            raise unplaced(mention.span)
    for mention in found:
        if mention.given == "unstated" or (mention.lot is not None and mention.per):
            raise unplaced(mention.span)
    if several and query.per:
        mixed = len({m.per for m in found}) > 1
        if mixed or query.marked("average") or any(m.partners for m in found):
            raise unplaced(found[-1].span)


def _may_be_running_total(mention: Mention, first: Mention) -> bool:
    """Whether it may take in the first: "He has read 3. Now he has read 9"."""
    if not (mention.marked("perfect") and first.marked("perfect")) or mention.marked(
        "more", "also"
    ):
        return False
    return mention.who == first.who and mention.sentence != first.sentence


def bring_in(sheet: Sheet, description: Mention) -> Mention:
    """A mention of something that the story needs and does not give, at its place in time."""
    mention = description.variant(marks=description.marks & _DESCRIBING_MARKS)
    alike = [m for m in sheet.mentions if not m.per and overlap(m.thing, mention.thing)]
    states = sorted(filter(is_stock, alike), key=lambda m: m.order)
    events = [m for m in alike if m.effect in CHANGING]
    if mention.role == "event" and not mention.per and mention.effect != "neither":
        _place_event(sheet, mention, states, events)
    elif is_stock(mention) and mention.order == START and events:
        closed = any(m.order > events[0].order for m in states)
        if not closed:
            sheet.add(mention.variant(order=END, marks=_NOW, tags=place_tags(mention)))
    return sheet.add(mention)


def _place_event(
    sheet: Sheet, event: Mention, states: list[Mention], events: list[Mention]
) -> None:
    """Put an untold event just before the state that it leads to, which may be untold too."""
    if outcomes := [m for m in states if _is_outcome(m, [*states, *events])]:
        last = outcomes[-1]
        if not last.marked(*CLOSING):
            if last.role == "attribute" and event.relation == "fall":
                raise unsupported(event.span)
            last.marks |= _NOW
        supplies = event.effect == "make" and events and all(m.effect in LOSSES for m in events)
        event.order = START + 0.5 if supplies and len(states) == 1 else last.order - 0.1
    elif len(states) == 1 and states[0].given == "stated" and event.effect != "unknown":
        event.order = END - 1
        sheet.add(states[0].variant(order=END, marks=_NOW))


def _is_outcome(state: Mention, told: list[Mention]) -> bool:
    """Whether a state is one that changes have led to."""
    if state.marked(*CLOSING, "purpose", "total"):
        return True
    return any(
        m.order < state.order and m.who == state.who and m.thing == state.thing for m in told
    )
