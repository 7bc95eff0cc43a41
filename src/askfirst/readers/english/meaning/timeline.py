"""When each state holds, among the story's events."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import DATES, SEQUENCE
from askfirst.readers.english.words.verbs import includes

START, END = -1.0, 1e6
"""Before every event, and after every one."""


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
        return then[-1].order + 0.25
    if date.noun not in ("today", "tonight") or any(m.tense == "future" for m in story.mentions):
        raise unplaced(state.span)
    return END


def _moment(state: Mention, events: list[Mention], story: Story, *, asked: bool) -> float:
    for anchor in state.tagged("anchor"):
        named = [event for event in events if includes(anchor.noun, event.relation)]
        if "before" in anchor.traits:
            if not named and len(events) > 1 and anchor.noun not in ("start", "begin"):
                raise unplaced(state.span)
            state.marks |= {"start"}
            return named[0].order - 0.25 if named else START
        if "after" in anchor.traits:
            state.marks |= {"now"}
            if named:
                return named[-1].order + 0.25
            if asked and any("later" in event.marks for event in events):
                raise unplaced(state.span)
    dates = [time for time in state.tagged("time") if time.words & DATES or time.traits & SEQUENCE]
    if dates and state.given in ("asked", "absent") and events:
        return _dated(state, dates[0], story)
    if any("before" in time.traits for time in state.tagged("time")) and asked:
        state.marks |= {"earlier"}
    told = [
        m
        for m in story.mentions
        if m.role == "state"
        and m is not state
        and m.who == state.who
        and overlap(m.thing, state.thing)
    ]
    if "already" in state.marks and state.tense == "past" and not told and not asked:
        return START
    if state.given == "vague" and events and all(event.order > state.order for event in events):
        state.marks |= {"start"}
        return state.order
    if "start" in state.marks:
        return START
    if "earlier" in state.marks:
        if len(events) > 1 and not (len(told) == 1 and told[0].order > events[-1].order):
            raise unplaced(state.span)
        state.marks |= {"start"}
        return START
    if "purpose" in state.marks:
        return END + 1
    told_now = [
        m
        for m in story.mentions
        if m.role == "state" and overlap(m.thing, state.thing) and m.marks & {"now", "left"}
    ]
    if asked:
        looks_back = state.tense == "past" and not state.marks & {
            "now",
            "left",
            "later",
            "still",
            "total",
        }
        if looks_back and told_now and events:
            state.marks |= {"start"}
            return START
        coming = [event.order for event in events if event.tense == "future"]
        if coming and state.tense != "future":
            if "now" not in state.marks:
                raise unplaced(state.span)
            return min(coming) - 0.25
        return END
    prior = [event for event in events if event.order < state.order]
    if (
        "supposed" in state.marks
        and state.tense == "past"
        and prior
        and state.whole is None
        and not state.marks & {"now", "left", "later", "still", "total"}
    ):
        if told or not any(
            question.marks & {"left", "still", "now"} for question in story.questions
        ):
            raise unplaced(state.span)
        return START
    awaited = any(q.tense == "future" for q in story.questions) and all(
        e.tense != "future" for e in events
    )
    if (
        state.tense == "present"
        and state.marks & {"now", "left"}
        and not state.tagged("anchor")
        and not awaited
    ):
        done = [
            event.order for event in events if event.tense == "past" and event.order > state.order
        ]
        return max(done) + 0.25 if done else state.order
    if state.tense == "present":
        for event in events:
            dated = (
                "earlier" in event.marks
                or "ago" in event.marks
                or "already" in event.marks
                or any(t.noun == "yesterday" or "last" in t.traits for t in event.tagged("time"))
            )
            if dated and event.tense == "past" and event.order > state.order:
                raise unplaced(event.span)
    return state.order
