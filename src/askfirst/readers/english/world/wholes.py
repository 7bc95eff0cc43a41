"""Wholes and their parts, and later states and the changes that lead to them."""

from __future__ import annotations

from askfirst.problem import Expr, Ref
from askfirst.readers.english.meaning.entities import akin, is_anyone
from askfirst.readers.english.meaning.mentions import END, Mention
from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.world.amounts import amount_of
from askfirst.readers.english.world.changes import changes_of, name_level
from askfirst.readers.english.world.holdings import (
    CLOSING,
    is_another_lot,
    is_stock,
    level,
    same_cell,
    states_of,
)
from askfirst.readers.english.world.matching import LOSSES, split
from askfirst.readers.english.world.nesting import is_inside
from askfirst.readers.english.world.parts import link_parts
from askfirst.readers.english.world.sheet import Sheet, total


def link_states(sheet: Sheet) -> None:
    """Tie each state to what came before it."""
    for state in sorted(filter(is_stock, sheet.mentions), key=lambda m: m.order):
        if _may_follow(state):
            _link_state(sheet, state)


def _may_follow(state: Mention) -> bool:
    """Whether it is a whole stock that earlier mentions could account for."""
    if state.marked("part") or (state.given == "derived" and not state.marked(*CLOSING)):
        return False
    return state.mood == "fact" or state.marked("purpose")


def _link_state(sheet: Sheet, state: Mention) -> None:
    """Say that a state follows from earlier changes, or that it repeats an earlier state."""
    amounts = (m for m in sheet.mentions if m.order < state.order and not m.per)
    earlier = [m for m in amounts if akin(m.thing, state.thing)]
    if not earlier:
        return
    states = [m for m in states_of(sheet, state, state) if m.order < state.order]
    if _has_changed(sheet, state, states, earlier):
        amount = level(sheet, state, state) if len(split(state)) == 1 else amount_of(sheet, state)
        if amount is not None:
            sheet.define(state, amount, "follow from what there was and what changed")
            state.marks |= {"closing"}
    elif twins := [m for m in states if _repeats(state, m)]:
        sheet.define(state, sheet.amount(twins[0], state.thing), "have not changed")
        if state.given == twins[0].given == "stated":
            sheet.absorbed.update((state, twins[0]))


def _has_changed(
    sheet: Sheet, state: Mention, states: list[Mention], earlier: list[Mention]
) -> bool:
    """Whether an event changes the stock between its first state and this one."""
    since = min((m.order for m in states), default=-END)
    if not any(m.role == "event" and m.order > since for m in earlier):
        return False
    if not states and _only_deeds_precede(state, earlier):
        return False
    return any(since < event.order < state.order for event, _ in changes_of(sheet, state, states))


def _only_deeds_precede(state: Mention, earlier: list[Mention]) -> bool:
    """Whether a state is first told after deeds that move nothing: "he painted 3. It has 9"."""
    if state.marked("left", "still", "later"):
        return False
    return all(m.role == "event" and m.effect == "neither" for m in earlier)


def _repeats(state: Mention, earlier: Mention) -> bool:
    """Whether two states, with no change between them, are plainly the same quantity."""
    if not same_cell(state, earlier) or is_another_lot(earlier, state):
        return False
    if state.relation != earlier.relation:
        return False
    if is_anyone(state.who) != is_anyone(earlier.who) and any(map(_is_pooled, (state, earlier))):
        return False
    if state.given == earlier.given == "stated":
        return not state.marked(*CLOSING, "total") and state.tags == earlier.tags
    return not (state.marked(*CLOSING) and state.sized and earlier.given == "absent")


def _is_pooled(state: Mention) -> bool:
    """Whether it is a total, or what "they" have."""
    return state.marked("total") or (state.who is not None and state.who.noun == "they")


def forbid_overdrafts(sheet: Sheet) -> None:
    """Nobody can part with more than they have, even if the question is about something else."""
    for state in sheet.story.mentions:
        if not is_stock(state) or state.given != "stated" or state.marked("part") or state.bound:
            continue
        losses = [m for m in sheet.story.mentions if _is_later_loss(m, state)]
        if not losses or sum(m.value or 0 for m in losses) <= (state.value or 0):
            continue
        query = state.variant(order=END)
        amount = _level_if_plain(sheet, query)
        if amount is not None and not isinstance(amount, Ref):
            name_level(sheet, query, amount, losses[-1])


def _is_later_loss(event: Mention, state: Mention) -> bool:
    """Whether a stated number of the state's things go after it."""
    if event.effect not in LOSSES or event.per or event.given != "stated":
        return False
    return event.order > state.order and event.thing == state.thing


def _level_if_plain(sheet: Sheet, query: Mention) -> Expr | None:
    """The stock's level, found without refusing and without passing anything over."""
    passed_over = set(sheet.passed_over)
    try:
        return level(sheet, query, query)
    except Refusal:
        return None
    finally:
        sheet.passed_over = passed_over


def link_totals(sheet: Sheet) -> None:
    """Say that each whole is the sum of its parts, where the parts leave nothing out."""
    if len(sheet.mentions) < 2:
        return
    for whole in list(sheet.mentions):
        if not _may_be_whole(sheet, whole):
            continue
        items = whole.who.members if whole.who is not None else ()
        if whole.relation == "cost" and items and not whole.per:
            prices = [amount_of(sheet, whole.variant(who=None, per=(item,))) for item in items]
            sheet.define(whole, total(prices), "is that of each together")
        elif _is_told_by_member(sheet, whole):
            sheet.define(whole, amount_of(sheet, whole), "are those of each together")
        else:
            link_parts(sheet, whole)


def _may_be_whole(sheet: Sheet, mention: Mention) -> bool:
    """Whether it is a quantity of the story's own that nothing accounts for yet."""
    if mention.role == "count" or mention.given == "unstated" or not mention.firm:
        return False
    return mention.span != sheet.question.span and not mention.marked("closing", "part")


def _is_told_by_member(sheet: Sheet, whole: Mention) -> bool:
    """Whether it is of "A and B", and the story also counts one of them alone."""
    if whole.given == "derived" or len(split(whole)) == 1:
        return False
    return any(not m.marked("part") and is_inside(m, whole) for m in sheet.mentions)
