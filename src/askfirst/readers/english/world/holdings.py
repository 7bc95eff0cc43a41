"""How much somebody has at a moment: what they had, and what has come and gone since."""

from __future__ import annotations

from askfirst.problem import Expr, Ref, op
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.timeline import START
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.effects import sign
from askfirst.readers.english.world.matching import of_thing
from askfirst.readers.english.world.occasions import of_circumstances
from askfirst.readers.english.world.parties import is_anyone, of_party
from askfirst.readers.english.world.sheet import Sheet, number, total
from askfirst.readers.english.world.wording import label, things

Change = tuple[Mention, int]


def is_stock(mention: Mention) -> bool:
    """Whether the mention says how much there is, rather than how much there could be."""
    return (
        mention.role == "state"
        and not mention.per
        and (mention.mood == "fact" or "purpose" in mention.marks or mention.given == "asked")
        and "not" not in mention.marks
    )


def states_of(sheet: Sheet, stock: Mention, itself: Mention) -> list[Mention]:
    """The states that the description is about, at any time."""
    pool = [m for m in sheet.current() if m is not itself and is_stock(m)]
    pool = of_thing(sheet, stock.thing, pool)
    if not pool:
        return []
    timeless = stock
    if stock.tagged("time") and not _is_parallel(pool, sheet):
        timeless = stock.but(tags=tuple(tag for tag in stock.tags if tag.slot != "time"))
    found = of_party(sheet, stock, pool)
    if not found and stock.who is not None and stock.who.is_person and stock.given == "asked":
        theirs = [
            m
            for m in sheet.story.mentions
            if m.who is not None
            and same_party(m.who, stock.who)
            and m.effect in ("make", "gain", "take")
            and overlap(m.thing, stock.thing)
        ]
        if not theirs and all(
            m.who is not None and not m.who.is_person and m.who.owner in (None, stock.who.noun)
            for m in pool
        ):
            found = pool
    return of_circumstances(sheet, timeless, found)


def _is_parallel(states: list[Mention], sheet: Sheet) -> bool:
    """Whether states at different times are separate counts, like each day's visitors."""
    timed = [m for m in states if m.tagged("time")]
    return bool(timed) and not any(
        m.role == "event" and m.effect != "neither" and overlap(m.thing, timed[0].thing)
        for m in sheet.mentions
    )


def changes_of(sheet: Sheet, stock: Mention, states: list[Mention], until: float) -> list[Change]:
    """The events before a moment that change the stock, in order."""
    events = [m for m in sheet.current() if m.role == "event" and not m.per and (m.order < until)]
    if not events:
        return []
    mine = of_thing(sheet, stock.thing, events)
    changes = []
    for event in sorted(events, key=lambda m: m.order):
        if event not in mine and not overlap(event.thing, stock.thing):
            continue
        direction = 0 if "summary" in event.marks else sign(sheet, event, stock, states)
        if direction and (event not in mine or event.given == "unstated"):
            raise unplaced(event.span)
        if direction:
            changes.append((event, direction))
        elif event.effect == "unknown" or sheet.setting.taught("verb", event.relation):
            sheet.absorbed.add(event)
        elif event.effect != "neither" or not sheet.question.marks & {"left", "still"}:
            sheet.set_aside.add(event)
    return changes


def holding(sheet: Sheet, stock: Mention, itself: Mention) -> Expr | None:
    """What the stock comes to at its moment, from other mentions than `itself`."""
    states = states_of(sheet, stock, itself)
    if (
        not states
        and any(tag.slot in ("place", "doing") for tag in stock.tags)
        and states_of(sheet, stock.but(tags=()), itself)
        and not stock.who
    ):
        return None
    if any(doing.noun not in sheet.story.words for doing in stock.tagged("doing")):
        return None
    every = changes_of(
        sheet, stock, states, float("inf") if stock.order == START or states else stock.order
    )
    changes = [change for change in every if change[0].order < stock.order]
    later = [event.order for event, _ in every if event.order >= stock.order]
    bases = _bases(
        sheet,
        stock,
        [m for m in states if m.order < min(later, default=float("inf")) or m.order <= stock.order],
        every,
    )
    if bases:
        changes = _since(bases, changes)
        return _walk(sheet, stock, total([sheet.amount(m, stock.thing) for m in bases]), changes)
    if not changes:
        return None
    return _walk(
        sheet, stock, _start(sheet, stock, changes, told=itself.given == "stated"), changes
    )


def _epoch(state: Mention, changes: list[Change]) -> int:
    return sum(
        event.order < state.order and overlap(event.thing, state.thing) for event, _ in changes
    )


def _same_cell(one: Mention, other: Mention) -> bool:
    if one.thing != other.thing or one.tagged("doing") != other.tagged("doing"):
        return False
    if (
        one.who is not None
        and other.who is not None
        and not same_party(one.who, other.who)
        and not (is_anyone(one.who) or is_anyone(other.who))
    ):
        return False
    places = (
        one.tagged("place", "from", "for", "other"),
        other.tagged("place", "from", "for", "other"),
    )
    return not all(places) or any(
        all(any(same_party(a, b) for b in y) for a in x) for x, y in (places, places[::-1])
    )


def _bases(
    sheet: Sheet, stock: Mention, states: list[Mention], changes: list[Change]
) -> list[Mention]:
    """The states to count from: the earliest of each separate lot, and no part of another."""
    bases: list[Mention] = []
    for state in sorted(states, key=lambda m: m.order):
        twin = next((m for m in bases if _same_cell(m, state)), None)
        if twin is None or _is_another_lot(twin, state, changes):
            bases.append(state)
        elif _epoch(twin, changes) == _epoch(state, changes):
            if (
                not state.marks & {"now", "left", "still", "later", "total"}
                and state.given != "derived"
                and twin.given != "vague"
                and not state.sized
            ):
                continue
            if (
                state.marks & {"now", "left", "still", "later"}
                and twin.order < stock.order
                and stock.order != START
                and state.order <= stock.order
            ):
                bases[bases.index(twin)] = state
            elif (
                (twin.given == "derived" or state.given == "derived") and twin.sized and state.sized
            ):
                raise unplaced(state.span)
    return [
        m
        for m in bases
        if not any(_is_part(m, other, changes) for other in bases if other is not m)
    ]


def _is_another_lot(first: Mention, second: Mention, changes: list[Change]) -> bool:
    if second.marks & {"now", "left", "still", "total"} or _epoch(first, changes) != _epoch(
        second, changes
    ):
        return False
    times = first.tagged("time"), second.tagged("time")
    listed = bool(second.marks & {"gapped", "more", "also"}) and second.whole is None
    if all(times) and times[0] != times[1] and first.who is not None and first.who.is_person:
        raise unplaced(second.span)
    return (
        listed
        or (all(times) and times[0] != times[1])
        or ("lot" in first.marks and "lot" in second.marks)
    )


def _is_part(state: Mention, whole: Mention, changes: list[Change]) -> bool:
    """Whether one state is counted within another, so that they must not be added."""
    if state.whole is whole:
        return True
    if whole.whole is state or not covers(whole.thing, state.thing):
        return False
    if (
        whole.who is not None
        and state.who is not None
        and not is_anyone(whole.who)
        and not any(same_party(one, state.who) for one in whole.who.each)
    ):
        return False
    first, second = sorted((whole, state), key=lambda m: m.order)
    if _is_another_lot(first, second, changes) and "total" not in whole.marks:
        return False
    if any(
        not any(same_party(a, b) for b in state.tagged(slot))
        for slot in ("place", "doing", "time", "from", "for", "other")
        for a in whole.tagged(slot)
        if state.tagged(slot)
    ):
        return False
    several = (
        whole.who is not None
        and (whole.who.members or whole.who.noun == "they")
        and whole.who != state.who
    )
    if (
        "total" in whole.marks
        or whole.thing.noun != state.thing.noun
        or several
        or _epoch(whole, changes) < _epoch(state, changes)
    ):
        return "total" not in state.marks or "total" in whole.marks
    if (
        _epoch(whole, changes) > _epoch(state, changes)
        or "total" in state.marks
        or (covers(state.thing, whole.thing) and len(whole.tags) > len(state.tags))
    ):
        return False
    raise unplaced(state.span)


def _since(bases: list[Mention], changes: list[Change]) -> list[Change]:
    """The changes that the bases do not already include."""
    kept = []
    for change in changes:
        event = change[0]
        touched = [base for base in bases if overlap(base.thing, event.thing)]
        before = [base for base in touched if event.order < base.order]
        if not before:
            kept.append(change)
        elif len(before) < len(touched):
            raise unplaced(event.span)
    return kept


def _start(sheet: Sheet, stock: Mention, changes: list[Change], *, told: bool) -> Expr:
    """What there was before the first event, which the story does not say."""
    first, direction = changes[0]
    if first.given == "absent" and len(changes) == 1 and first.span == sheet.question.span:
        raise unplaced(first.span)
    who = stock.who if not is_anyone(stock.who) or is_anyone(first.who) else None
    thing = (
        first.thing
        if all(event.thing == first.thing for event, _ in changes) and not stock.thing.measure
        else stock.thing
    )
    key = (thing, who, tuple(stock.tagged("place")))
    if key not in sheet.starts:
        tags = tuple(tag for tag in stock.tags if tag.slot == "place")
        start = stock.variant(
            thing=thing,
            who=who,
            given="absent",
            marks=frozenset({"start"}),
            tense="past",
            mood="fact",
            order=START,
            tags=tags,
            whole=None,
            predicate="",
        )
        sheet.starts[key] = start
        settled = told and all(event.sized for event, _ in changes)
        if (
            direction > 0
            and not settled
            and _opens_empty(sheet, stock, changes)
            and not sheet.setting.strict
        ):
            start.given = "derived"
            sheet.assume(
                "empty_start", op("eq", sheet.ref(start), number(0)), first, things=things(thing)
            )
    return sheet.amount(sheet.starts[key], stock.thing)


def _opens_empty(sheet: Sheet, stock: Mention, changes: list[Change]) -> bool:
    """Whether the story opens by making or getting the thing, with no hint of an earlier lot."""
    first = changes[0][0]
    if stock.thing.measure == "money" or first.marks & {"more", "already", "also", "later"}:
        return False
    if (
        first.effect == "make"
        or "opens" in first.marks
        or (first.effect in ("take", "put") and (first.typical or any(d < 0 for _, d in changes)))
    ):
        return True
    if any("new" in event.thing.traits for event, _ in changes[:1]):
        return False
    drawn_on = any(direction < 0 for _, direction in changes)
    return first.effect in ("gain", "give") and (
        drawn_on or "loose" in first.marks or (len(changes) > 1 and "now" not in stock.marks)
    )


def _walk(sheet: Sheet, stock: Mention, level: Expr, changes: list[Change]) -> Expr:
    """Apply the changes. The level gets a name at each low point, since it is never negative."""
    for at, (event, direction) in enumerate(changes):
        amount = sheet.amount(event, stock.thing)
        if event in sheet.drawn:
            taken = event.variant(given="derived", thing=stock.thing)
            sheet.assume(
                "one_stock",
                op("eq", sheet.ref(taken, f"{things(stock.thing)} taken"), amount),
                event,
                things=things(stock.thing),
            )
            amount = sheet.ref(taken)
        level = op("add" if direction > 0 else "sub", level, amount)
        if direction < 0 and at + 1 < len(changes) and changes[at + 1][1] > 0:
            level = named_level(sheet, stock, level, event)
    return level


def named_level(sheet: Sheet, stock: Mention, level: Expr, event: Mention) -> Ref:
    """A variable for what is left after an event."""
    tags = tuple(tag for tag in stock.tags if tag.slot == "place")
    low = stock.variant(
        given="derived", marks=frozenset({"left"}), tense=event.tense, tags=tags, mood="fact"
    )
    ref = sheet.ref(low, f"{label(low)} at that point")
    sheet.define(low, level, "are what remains of those before")
    return ref
