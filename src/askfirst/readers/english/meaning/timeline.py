"""When each state holds, among the story's events."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import DATES, SEQUENCE
from askfirst.readers.english.words.verbs import includes

START, END = -1.0, 1e6
"""Before every event, and after every one."""
_JUST = 0.25
"""Less than the distance between two events."""
_AFTERWARDS = frozenset({"now", "left", "later", "still", "total"})


def put_in_order(story: Story) -> None:
    """Move each state that the text tells out of turn. Events happen in the order told."""
    events = [m for m in story.mentions if m.role == "event" and m.effect != "neither"]
    for event in events:
        if "start" in event.marks:
            event.order = START + 0.5
    for mention in (*story.mentions, *story.questions):
        compared = mention.comparison.standard if mention.comparison else None
        fresh = compared is not None and compared.given == "absent"
        if compared is not None and fresh:
            compared.order = mention.order
        for state in (mention, compared) if compared is not None and fresh else (mention,):
            if state.role in ("state", "attribute") and not state.per:
                mine = [event for event in events if overlap(event.thing, state.thing)]
                state.order = _moment(state, mine, story, asked=mention.given == "asked")


def _dated(state: Mention, date: Entity, story: Story) -> float:
    """The moment of "on Monday": just after the last thing that the story tells of it."""
    then = [m for m in story.mentions if date in m.tagged("time") and overlap(m.thing, state.thing)]
    if then:
        return then[-1].order + _JUST
    if date.noun not in ("today", "tonight") or any(m.tense == "future" for m in story.mentions):
        raise unplaced(state.span)
    return END


def _moment(state: Mention, events: list[Mention], story: Story, *, asked: bool) -> float:
    """When the state holds. `events` are those that could change it."""
    anchored = _anchored(state, events, asked=asked)
    if anchored is not None:
        return anchored
    times = state.tagged("time")
    dates = [time for time in times if time.words & DATES or time.traits & SEQUENCE]
    if dates and state.given in ("asked", "absent") and events:
        return _dated(state, dates[0], story)
    if asked and any("before" in time.traits for time in times):
        state.marks |= {"earlier"}
    states = [m for m in story.mentions if m.role == "state" and overlap(m.thing, state.thing)]
    others = [m for m in states if m is not state and m.who == state.who]
    if "already" in state.marks and state.tense == "past" and not others and not asked:
        return START
    if state.given == "vague" and events and all(event.order > state.order for event in events):
        state.marks |= {"start"}
        return state.order
    if state.marks & {"start", "earlier"}:
        closed = len(others) == 1 and bool(events) and others[0].order > events[-1].order
        if "start" not in state.marks and len(events) > 1 and not closed:
            raise unplaced(state.span)
        state.marks |= {"start"}
        return START
    if "purpose" in state.marks:
        return END + 1
    return _asked(state, events, states) if asked else _told(state, events, others, story)


def _anchored(state: Mention, events: list[Mention], *, asked: bool) -> float | None:
    """The moment of "before he lost them" or "after she ate some"."""
    for anchor in state.tagged("anchor"):
        named = [event for event in events if includes(anchor.noun, event.relation)]
        if "before" in anchor.traits:
            if not named and len(events) > 1 and anchor.noun not in ("start", "begin"):
                raise unplaced(state.span)
            state.marks |= {"start"}
            return named[0].order - _JUST if named else START
        if "after" in anchor.traits:
            state.marks |= {"now"}
            if named:
                return named[-1].order + _JUST
            if asked and any("later" in event.marks for event in events):
                raise unplaced(state.span)
    return None


def _asked(state: Mention, events: list[Mention], states: list[Mention]) -> float:
    """A question is about the end, unless it looks back from there or stops short of a plan."""
    looks_back = state.tense == "past" and not state.marks & _AFTERWARDS
    if looks_back and events and any(m.marks & {"now", "left"} for m in states):
        state.marks |= {"start"}
        return START
    coming = [event.order for event in events if event.tense == "future"]
    if not coming or state.tense == "future":
        return END
    if "now" not in state.marks:
        raise unplaced(state.span)
    return min(coming) - _JUST


def _told(state: Mention, events: list[Mention], others: list[Mention], story: Story) -> float:
    """A state holds where it is told, but "now" follows the past, and "if he had" may look back."""
    supposed = "supposed" in state.marks and state.whole is None and not state.marks & _AFTERWARDS
    if supposed and state.tense == "past" and any(event.order < state.order for event in events):
        if others or not any(q.marks & {"left", "still", "now"} for q in story.questions):
            raise unplaced(state.span)
        return START
    if state.tense != "present":
        return state.order
    past = [event for event in events if event.tense == "past" and event.order > state.order]
    awaited = any(q.tense == "future" for q in story.questions)
    awaited &= all(event.tense != "future" for event in events)
    if state.marks & {"now", "left"} and not state.tagged("anchor") and not awaited:
        return max(event.order for event in past) + _JUST if past else state.order
    for event in past:
        dated = any(
            time.noun == "yesterday" or "last" in time.traits for time in event.tagged("time")
        )
        if dated or event.marks & {"earlier", "ago", "already"}:
            raise unplaced(event.span)
    return state.order
