"""What a description comes to, in terms of the story's other mentions."""

from __future__ import annotations

from askfirst.problem import Expr
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.holdings import holding, states_of
from askfirst.readers.english.world.matching import of_thing, select, split
from askfirst.readers.english.world.occasions import has_tag, of_circumstances
from askfirst.readers.english.world.parties import is_anyone, of_party
from askfirst.readers.english.world.sheet import Sheet, total


def matches(sheet: Sheet, query: Mention, itself: Mention | None = None) -> list[Mention]:
    """The mentions that a description with no "and" is about."""
    itself = itself or query
    if "part" in query.marks and query.whole is not None:
        return [
            m
            for m in sheet.current()
            if m is not itself
            and m.whole is query.whole
            and covers(query.thing, m.thing)
            and "not" not in m.marks
        ]
    if query.role == "state" and not query.per:
        return states_of(sheet, query, itself) or standing_in(sheet, query, itself)
    return select(sheet, query, [itself])


def amount_of(sheet: Sheet, query: Mention) -> Expr | None:
    """The description's size, or None if the story has nothing on it."""
    parts = _parts(sheet, query)
    if len(parts) > 1 and query.role == "event":
        lots = [set(select(sheet, part, [query])) for part in parts]
        if sum(map(len, lots)) > len(set().union(*lots)):
            raise unplaced(query.span)
    amounts = [_amount(sheet, part, query) for part in parts]
    if all(amount is None for amount in amounts):
        return None
    terms = [
        sheet.ref(sheet.add(absent(part))) if amount is None else amount
        for part, amount in zip(parts, amounts, strict=True)
    ]
    return total(
        [
            sheet.converted(term, part.thing, query.thing, query.span)
            if part.thing.measure
            else term
            for part, term in zip(parts, terms, strict=True)
        ]
    )


def absent(description: Mention) -> Mention:
    """A mention of something that the story needs and does not give."""
    marks = description.marks & {"start", "now", "left", "passive"}
    return description.variant(
        given="absent",
        marks=marks,
        whole=description.whole if "part" in description.marks else None,
    )


def _parts(sheet: Sheet, query: Mention) -> list[Mention]:
    """Split "A and B", unless the story itself only ever counts them together."""
    parts = split(query)
    if len(parts) > 1:
        for m in sheet.current():
            joint = (query.thing.members and m.thing.members) or (
                query.who
                and query.who.members
                and m.who
                and (m.who.members or m.who.noun == "they")
                and query.given == "asked"
            )
            if m is not query and joint and overlap(m.thing, query.thing) and "soft" not in m.marks:
                return [query]
        if (
            query.thing.members
            and query.role == "state"
            and any(
                m.role == "event"
                and m.effect != "neither"
                and all(covers(m.thing, one) for one in query.thing.members)
                for m in sheet.current()
            )
        ):
            return [query]
    return parts


def _amount(sheet: Sheet, query: Mention, itself: Mention) -> Expr | None:
    if "part" in query.marks and query.whole is not None:
        parts = matches(sheet, query, itself)
        return total([sheet.amount(m, query.thing) for m in parts]) if parts else None
    if query.role == "state" and not query.per:
        derived = standing_in(sheet, query, itself)
        level = (
            None
            if derived and all(m.role != "state" for m in derived)
            else holding(sheet, query, itself)
        )
        if level is not None:
            return level
        counts = standing_in(sheet, query, itself)
        return total([sheet.amount(m, query.thing) for m in counts]) if counts else None
    found = separate(select(sheet, query, [itself]))
    if any(m.given == "unstated" for m in found):
        raise unplaced(next(m.span for m in found if m.given == "unstated"))
    if (
        query.role == "attribute"
        and len(found) > 1
        and not (is_anyone(query.who) or (query.who and query.who.plural) or "total" in query.marks)
    ):
        raise unplaced(found[-1].span)
    if len(found) > 1 and any("quotient" in m.marks for m in found):
        raise unplaced(itself.span)
    spanned = any(m.thing.measure == "time" for m in itself.partners) and any(
        "lot" in m.marks for m in found
    )
    if spanned and not all("lot" in m.marks or m.given == "derived" for m in found):
        raise unplaced(itself.span)
    if query.per and len(found) > 1 and not _add_up(found):
        raise unplaced(found[-1].span)
    return total([sheet.amount(m, query.thing) for m in found]) if found else None


def standing_in(sheet: Sheet, query: Mention, itself: Mention) -> list[Mention]:
    """With no state to go by, "how many are there" is about what rates give or tasks call for."""
    pool = [m for m in sheet.current() if m is not itself and not m.per and "soft" not in m.marks]
    pool = of_thing(sheet, query.thing, pool)
    fits = all(
        "loose" in m.marks or m.role == "count" or (m.mood == "need" and m.effect == "neither")
        for m in pool
    )
    if not fits or len({m.relation for m in pool}) != 1 or "left" in query.marks:
        return []
    return of_circumstances(sheet, query, of_party(sheet, query, pool))


def _add_up(rates: list[Mention]) -> bool:
    """Rates add if they are for the same things, as a day's hours at each subject do."""
    return len({rate.per for rate in rates}) == 1


def within(part: Mention, whole: Mention) -> bool:
    """Whether the description of `whole` takes in `part`."""
    if not covers(whole.thing, part.thing):
        return False
    if (
        whole.who is not None
        and part.who is not None
        and not is_anyone(whole.who)
        and not all(any(same_party(a, b) for a in whole.who.each) for b in part.who.each)
    ):
        return False
    tags = [
        tag
        for tag in whole.tags
        if not ("total" in whole.marks and tag.entity.words <= {"day", "that", "week", "this"})
    ]
    return all(
        has_tag(part, tag) or (not part.tagged(tag.slot) and tag.slot not in ("to", "anchor"))
        for tag in tags
    )


def separate(found: list[Mention]) -> list[Mention]:
    """Drop each event that is counted within another, so that the rest can be added."""
    return [m for m in found if not any(_is_inside(m, other) for other in found if other is not m)]


def _is_inside(event: Mention, whole: Mention) -> bool:
    if event.whole is whole:
        return True
    if event.role == "attribute" or not within(event, whole):
        return False
    if "summary" in whole.marks:
        return "summary" not in event.marks
    if (
        "total" in whole.marks
        and "total" not in event.marks
        and (
            not within(whole, event) or (whole.order > event.order and "gapped" not in whole.marks)
        )
    ):
        return True
    narrower = not covers(event.thing, whole.thing) or (
        event.tagged("for", "place", "to") and not whole.tags
    )
    follows = (
        event.marks & {"more", "later", "also", "gapped", "lot"}
        or "loose" in whole.marks
        or event.tagged("time")
    )
    if (
        narrower
        and not follows
        and whole.order < event.order
        and event.who == whole.who
        and event.span != whole.span
        and whole.given != "absent"
    ):
        raise unplaced(event.span)
    return False
