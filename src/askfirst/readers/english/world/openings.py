"""What there was before the first event, when the story does not say."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import is_anyone
from askfirst.readers.english.meaning.mentions import START, Mention
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.changes import Change, place_tags
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.wording import things


def unstated_start(sheet: Sheet, query: Mention, changes: list[Change], itself: Mention) -> Expr:
    """The stock before the changes: nothing by convention, or else a fact that the story lacks."""
    first, direction = changes[0]
    start = _describe_start(query, changes)
    settled = itself.given == "stated" and all(event.sized for event, _ in changes)
    may_assume = direction > 0 and not settled and not sheet.setting.strict
    if may_assume and _opens_empty(sheet, query, changes):
        start.given = "derived"
        is_empty = op("eq", sheet.ref(start), number(0))
        sheet.assume("empty_start", is_empty, first, things=things(start.thing))
    else:
        sheet.add(start)
    return sheet.amount(start, query.thing)


def _describe_start(query: Mention, changes: list[Change]) -> Mention:
    """A mention of the stock as it was at first."""
    first = changes[0][0]
    alike = not query.thing.measure and all(event.thing == first.thing for event, _ in changes)
    return query.variant(
        thing=first.thing if alike else query.thing,
        who=None if is_anyone(query.who) and not is_anyone(first.who) else query.who,
        tags=place_tags(query),
        marks=frozenset({"start"}),
        tense="past",
        mood="fact",
        order=START,
        predicate="",
    )


def _opens_empty(sheet: Sheet, query: Mention, changes: list[Change]) -> bool:
    """Whether the story opens by making or getting the thing, with no hint of an earlier lot."""
    first = changes[0][0]
    losses = [event for event, direction in changes if direction < 0]
    if any(event.marked("part") for event in losses) and not first.marked("more"):
        return True
    if _is_asked_for(sheet, first) and 0 < len(losses) == len(changes) - 1:
        return True
    if query.thing.measure == "money" or query.role == "attribute":
        return False
    if first.marked("more", "already", "also", "later"):
        return False
    if first.effect == "make" or first.marked("loose", "opens"):
        return True
    compared = any(event.given == "compared" for event, _ in changes)
    if query.tagged("doing") or (compared and query.tagged("time")):
        return False
    if _compares_gains(sheet, first) or losses:
        return True
    return len(changes) > 1 and "new" not in first.thing.traits and not query.marked("now")


def _is_asked_for(sheet: Sheet, first: Mention) -> bool:
    """Whether the opening gain is itself the question, as in "she got some, spent 8 and has 6"."""
    question = sheet.question
    unsized = first.given in ("vague", "absent") and not first.marked("more", "also", "later")
    return unsized and question.role == "event" and includes(question.relation, first.relation)


def _compares_gains(sheet: Sheet, first: Mention) -> bool:
    """Whether the question compares, in a story that opens with this event and has no states."""
    told = sheet.story.mentions
    if sheet.question.comparison is None or any(m.role == "state" for m in told):
        return False
    return first.sentence == told[0].sentence
