"""Wholes and their parts, and later states and the changes that lead to them."""

from __future__ import annotations

from askfirst.problem import Ref, op
from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.timeline import END
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.words.kinds import complementary
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.amounts import amount_of, separate, within
from askfirst.readers.english.world.holdings import (
    changes_of,
    holding,
    is_stock,
    named_level,
    states_of,
)
from askfirst.readers.english.world.matching import same_rate, split
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import label, things


def link_states(sheet: Sheet) -> None:
    """Tie each state to what came before it."""
    for state in sorted(filter(is_stock, sheet.current()), key=lambda m: m.order):
        if state.whole is not None or (state.given == "derived" and "implied" not in state.marks):
            continue
        earlier = [m for m in states_of(sheet, state, state) if m.order < state.order]
        changes = changes_of(sheet, state, earlier, state.order)
        if earlier:
            changes = [
                change for change in changes if change[0].order > min(m.order for m in earlier)
            ]
        if changes or "implied" in state.marks:
            level = (
                holding(sheet, state, state) if len(split(state)) == 1 else amount_of(sheet, state)
            )
            if level is not None:
                sheet.define(state, level, "follow from what there was and what changed")
                sheet.settled.add(state)
        elif len(earlier) == 1 and _repeats(sheet, state, earlier[0]):
            sheet.define(state, sheet.amount(earlier[0], state.thing), "have not changed")
            if state.given == earlier[0].given == "stated":
                sheet.absorbed.update((state, earlier[0]))


def _repeats(sheet: Sheet, state: Mention, earlier: Mention) -> bool:
    """Whether two states, with no change between them, are plainly the same quantity."""
    if (state.thing, state.who, state.tags) != (earlier.thing, earlier.who, earlier.tags):
        return False
    if state.marks & {"gapped", "more", "also", "lot"}:
        return False
    return not (
        state.given == earlier.given == "stated" and state.marks & {"now", "left", "still", "later"}
    )


def forbid_overdrafts(sheet: Sheet) -> None:
    """Nobody can part with more than they have, even if the question is about something else."""
    for state in sheet.story.mentions:
        if not is_stock(state) or state.given != "stated" or state.whole is not None or state.bound:
            continue
        losses = [
            m
            for m in sheet.story.mentions
            if m.effect in ("loss", "give", "depart")
            and m.thing == state.thing
            and not m.per
            and m.given == "stated"
            and m.value
            and m.order > state.order
        ]
        if not losses or sum(m.value or 0 for m in losses) <= (state.value or 0):
            continue
        stock = state.but(order=END, given="absent")
        aside = set(sheet.set_aside)
        try:
            level = holding(sheet, stock, stock)
        except Refusal:
            level = None
        sheet.set_aside = aside
        if level is not None and not isinstance(level, Ref):
            named_level(sheet, stock, level, losses[-1])


def link_totals(sheet: Sheet) -> None:
    """Say that each whole is the sum of its parts, where the parts leave nothing out."""
    for whole in list(sheet.current()):
        if whole.role == "count" or whole.given in ("asked", "unstated") or "soft" in whole.marks:
            continue
        if (
            whole in sheet.settled
            and whole.role == "state"
            and not any(m.whole is whole for m in sheet.mentions)
        ):
            continue
        if (
            len(split(whole)) > 1
            and whole.given != "derived"
            and not any(m.whole is whole for m in sheet.mentions)
        ):
            _link_members(sheet, whole)
            continue
        parts = _parts_of(sheet, whole)
        if parts:
            _link_parts(sheet, whole, parts)
    for mention in sheet.mentions:
        if mention.given == "rest" and mention not in sheet.settled:
            raise unplaced(mention.span)


def _link_members(sheet: Sheet, whole: Mention) -> None:
    amount = amount_of(sheet, whole)
    if amount is not None:
        whole.marks |= {"summary"}
        sheet.define(whole, amount, "are those of each together")


def _parts_of(sheet: Sheet, whole: Mention) -> list[Mention]:
    parts = [
        m
        for m in sheet.current()
        if m.whole is whole
        and (
            m.role == "state"
            or m.effect in ("neither", "unknown")
            or (m.given == "rest" and m not in sheet.settled)
            or any(
                o.whole is whole and o.given == "rest" and o not in sheet.settled
                for o in sheet.mentions
            )
        )
    ]
    for other in sheet.current():
        if (
            other is whole
            or other.role != whole.role
            or other in parts
            or not same_rate(whole, other)
        ):
            continue
        if (
            other.whole is not None
            or "summary" in other.marks
            or ("soft" in other.marks and other.given != "vague")
        ):
            continue
        alike = (
            includes(whole.relation, other.relation)
            or includes(other.relation, whole.relation)
            or "loose" in other.marks
        )
        if (
            alike
            and within(other, whole)
            and _is_narrower(other, whole)
            and not _changed_between(sheet, whole, other)
        ):
            parts.append(other)
    return parts


def _is_narrower(part: Mention, whole: Mention) -> bool:
    if "total" in part.marks and "total" not in whole.marks:
        return False
    if "total" in whole.marks or "summary" in whole.marks:
        return "total" not in part.marks or not within(whole, part)
    if whole.role == "attribute":
        return False
    several = (
        whole.who is not None
        and whole.who.noun == "they"
        and part.who is not None
        and part.who.noun != "they"
    )
    return (
        several
        or (whole.thing.noun != part.thing.noun and not whole.thing.measure)
        or (
            whole.role == "state"
            and whole.order < part.order
            and not within(whole, part)
            and "gapped" not in part.marks
        )
        or (part.given == "absent" and whole.order < part.order and not within(whole, part))
    )


def _changed_between(sheet: Sheet, one: Mention, other: Mention) -> bool:
    if one.role != "state":
        return False
    low, high = sorted((one.order, other.order))
    return any(
        m.role == "event"
        and m.effect != "neither"
        and low < m.order < high
        and overlap(m.thing, other.thing)
        for m in sheet.current()
    )


def _link_parts(sheet: Sheet, whole: Mention, parts: list[Mention]) -> None:
    parts = _without_repeats(sheet, separate(parts) if whole.role == "event" else parts)
    unknown = [m for m in parts if m.given != "stated" or m.bound]
    if not unknown and whole.given == "stated" and not _complementary(parts):
        for part in parts:
            if (
                part.whole is whole
                and part.value is not None
                and whole.value is not None
                and part.value > whole.value
                and part.thing.noun == whole.thing.noun
            ):
                sheet.imply(
                    op("le", sheet.ref(part), sheet.ref(whole)),
                    f"the {label(part)} are among the {label(whole)}",
                )
        return
    if len(parts) < 2:
        if (
            parts[0].given == "derived"
            and "total" in whole.marks
            and parts[0].thing == whole.thing
            and whole.given != "stated"
        ):
            sheet.define(whole, sheet.amount(parts[0], whole.thing), "are just those")
            whole.marks |= {"summary"}
        return
    equation = op("eq", sheet.ref(whole), total([sheet.amount(m, whole.thing) for m in parts]))
    for rest in (m for m in parts if m.given == "rest"):
        between = [
            m
            for m in sheet.story.mentions
            if whole.span.start < m.span.start < rest.span.start
            and m.sized
            and "soft" not in m.marks
        ]
        if any(m not in parts and m.role == rest.role and not m.per for m in between):
            raise unplaced(rest.span)
    if any(m.given == "rest" for m in parts) or _complementary(parts):
        sheet.imply(equation, f"the {label(whole)} are the sum of their parts")
    elif _all_told(sheet, whole, parts):
        named = " and ".join(f"the {label(m)}" for m in parts)
        sheet.assume("no_others", equation, whole, things=label(whole), parts=named)
    else:
        return
    whole.marks |= {"summary"}
    sheet.settled.update(m for m in parts if m.given == "rest" or "not" in m.marks)


def _without_repeats(sheet: Sheet, parts: list[Mention]) -> list[Mention]:
    """ "Some are red" and, later, "5 are red" are one part."""
    kept: list[Mention] = []
    for part in parts:
        same = [
            m
            for m in kept
            if m.given in ("vague", "rest")
            and (m.thing, m.tags, m.relation) == (part.thing, part.tags, part.relation)
        ]
        if same and part.given == "stated" and part.thing.traits:
            sheet.define(same[0], sheet.ref(part), "are the same ones")
            sheet.spent.add(part)
        else:
            kept.append(part)
    return kept


def _complementary(parts: list[Mention]) -> bool:
    if len(parts) != 2:
        return False
    first, second = parts
    if ("not" in first.marks) != ("not" in second.marks):
        return True
    if complementary(first.relation, second.relation):
        return True
    return any(complementary(a, b) for a in first.thing.words for b in second.thing.words)


def _all_told(sheet: Sheet, whole: Mention, parts: list[Mention]) -> bool:
    """Whether the story itself, and not just the question, names every part."""
    if any("not" in m.marks for m in parts):
        return False
    told = sheet.story.words
    for part in parts:
        if part.span == sheet.question.span:
            words = part.thing.words - whole.thing.words
            words |= {
                word for tag in part.tags if tag not in whole.tags for word in tag.entity.words
            }
            words |= part.who.words if part.who is not None and part.who != whole.who else set()
            if "other" in words:
                return True
            if not words or not words <= told:
                return False
    vague = [m for m in parts if m.given == "vague"]
    listed = any(
        all(any(one.words <= part.thing.words for one in group.members) for part in parts)
        for group in sheet.story.lists
    )
    compared = any(m.given == "compared" or m in sheet.twins.values() for m in parts)
    return (
        "total" in whole.marks
        or "summary" in whole.marks
        or listed
        or compared
        or len(vague) > 1
        or whole.thing.noun != parts[0].thing.noun
        or (whole.who is not None and whole.who.noun == "they")
        or (things(whole.thing) and whole.role == "event" and not vague) is True
    )
