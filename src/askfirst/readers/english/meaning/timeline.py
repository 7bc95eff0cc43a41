"""When each state holds, among the story's events."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, same_party
from askfirst.readers.english.meaning.mentions import END, START, Mention, Story
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import DATES, SEQUENCE
from askfirst.readers.english.words.verbs import includes

_JUST = 0.25
"""Less than the distance between two events."""
_AFTERWARDS = ("now", "left", "later", "still", "total")
_CLOSING = ("now", "left", "still")
_SIDES = frozenset({"before", "after"})


def put_in_order(story: Story) -> None:
    """Move each state that the text tells out of turn. Events happen in the order told."""
    events = [m for m in story.mentions if m.role == "event" and m.effect != "neither"]
    for event in events:
        if event.marked("start"):
            event.order = START + 0.5
    for mention in (*story.mentions, *story.questions):
        sides = [mention]
        if mention.comparison is not None and mention.comparison.standard.given == "absent":
            mention.comparison.standard.order = mention.order
            sides.append(mention.comparison.standard)
        for state in sides:
            if state.role in ("state", "attribute") and not state.per:
                own = [event for event in events if _concerns(event, state.thing)]
                state.order = _moment(state, own or events, story, asked=mention.given == "asked")


def _concerns(event: Mention, thing: Entity) -> bool:
    """Whether the event counts such things, or is a rate for each of them."""
    return any(akin(one, thing) for one in (event.thing, *event.per))


def _moment(state: Mention, events: list[Mention], story: Story, *, asked: bool) -> float:
    """When the state holds. `events` are those that could change it."""
    if (anchored := _anchored(state, events, story, asked=asked)) is not None:
        return anchored
    times = state.tagged("time")
    dates = [time for time in times if time.words & DATES or time.traits & SEQUENCE]
    if dates and asked and events:
        return _dated(state, dates[0], story)
    can_look_back = asked or not events or events[0].order < state.order
    if can_look_back and any("before" in time.traits for time in times):
        state.marks |= {"earlier"}
    states = _fellow_states(state, story)
    had_already = state.marked("already") and state.tense == "past" and not asked
    if had_already and not any(m.who == state.who for m in states):
        return START
    if state.marked("start", "earlier"):
        if not state.marked("start") and len(events) > 1:
            story.leaps["before which event"] = state.span
        state.marks |= {"start"}
        return START
    if state.marked("purpose"):
        return END + 1
    return _asked(state, events, states) if asked else _told(state, events, states, story)


def _fellow_states(state: Mention, story: Story) -> list[Mention]:
    """The story's other states of the same sort of thing, whoever has it."""
    others = (m for m in story.mentions if m.role == state.role and m is not state and not m.per)
    return [m for m in others if akin(m.thing, state.thing)]


def _dated(state: Mention, date: Entity, story: Story) -> float:
    """The moment of "on Monday": just after the last thing that the story tells of it."""
    then = [m for m in story.mentions if akin(m.thing, state.thing) and _falls_on(m, date)]
    if then:
        return then[0].order - _JUST if "before" in date.traits else then[-1].order + _JUST
    if date.noun not in ("today", "tonight") or any(m.tense == "future" for m in story.mentions):
        raise unplaced(state.span)
    return END


def _falls_on(mention: Mention, date: Entity) -> bool:
    """Whether one of the mention's times names the date, "before" and "after" aside."""
    return any(time.words >= date.words - _SIDES for time in mention.tagged("time"))


def _anchored(state: Mention, events: list[Mention], story: Story, *, asked: bool) -> float | None:
    """The moment of "before he lost them" or "after she ate some"."""
    for anchor in state.tagged("anchor"):
        named = [event for event in events if includes(anchor.noun, event.relation)]
        if "before" in anchor.traits:
            if not named and len(events) > 1 and anchor.noun not in ("start", "begin"):
                story.leaps["before which event"] = state.span
            state.marks |= {"start"}
            return named[0].order - _JUST if named else START
        if "after" in anchor.traits:
            state.marks |= {"now"}
            if named and (asked or named[-1].order < state.order):
                return named[-1].order + _JUST if asked else state.order
            if asked and any(event.marked("later") for event in events):
                story.leaps["after which event"] = state.span
    return None


def _stops_short(state: Mention, states: list[Mention]) -> bool:
    """Whether it asks what there is, in "he has some. If he gets 6 more he will have 20"."""
    if state.tense == "future" or state.mood != "fact" or state.marked("left", "total", "later"):
        return False
    opening = any(m.given == "vague" and m.who == state.who for m in states)
    ahead = (m for m in states if m.tense == "future" or m.marked("purpose"))
    return opening and any(m.given == "stated" for m in ahead)


def _asked(state: Mention, events: list[Mention], states: list[Mention]) -> float:
    """A question is about the end, unless it looks back from there or stops short of a plan."""
    looks_back = state.tense == "past" and not state.marked(*_AFTERWARDS)
    if looks_back and events and any(_closes(other, state) for other in states):
        state.marks |= {"start"}
        return START
    if _stops_short(state, states):
        return START
    if state.marked("now") and any(m.tense == "future" for m in states):
        raise unplaced(state.span)
    coming = [event.order for event in events if event.tense == "future" and not event.per]
    if not coming or state.tense == "future" or state.marked("left"):
        return END
    if not state.marked("now"):
        raise unplaced(state.span)
    return min(coming) - _JUST


def _closes(other: Mention, state: Mention) -> bool:
    """Whether `other` tells what the same party has at the end."""
    if not other.marked(*_CLOSING):
        return False
    if other.who is None or state.who is None:
        return other.who is state.who
    return other.who == state.who or same_party(other.who, state.who)


def _told(state: Mention, events: list[Mention], states: list[Mention], story: Story) -> float:
    """A state holds where it is told, but "now" follows the past, and "if he had" may look back."""
    if _is_told_late(state, events, states):
        story.leaps["moment of a state"] = state.span
        return START if _opens_story(state, story.questions) else state.order
    if state.tense != "present":
        return state.order
    past = [event for event in events if event.tense == "past" and event.order > state.order]
    awaited = any(q.tense == "future" or q.marked("now", "left") for q in story.questions)
    if state.marked("now", "left") and not state.tagged("anchor") and not awaited:
        return max(event.order for event in past) + _JUST if past else state.order
    for event in past:
        backdated = _is_backdated(event) and akin(event.thing, state.thing)
        if backdated and state.who is not None and state.who.is_person:
            raise unplaced(event.span)
    return state.order


def _is_told_late(state: Mention, events: list[Mention], states: list[Mention]) -> bool:
    """Whether a party's only state, like "he had 9", comes after an event that it may precede."""
    if state.tense != "past" or state.given != "stated":
        return False
    if state.marked(*_AFTERWARDS, "part", "listed"):
        return False
    if any(m.who == state.who and m.given != "compared" and m.thing == state.thing for m in states):
        return False
    before = (e for e in events if e.order < state.order and akin(e.thing, state.thing))
    return any(event.who == state.who or state.marked("supposed") for event in before)


def _opens_story(state: Mention, questions: list[Mention]) -> bool:
    """Whether a state told late is the first: it is supposed, or the end is what is asked for."""
    if any(q.marked("start") and q.who == state.who for q in questions):
        return False
    return state.marked("supposed") or any(q.marked(*_CLOSING) for q in questions)


def _is_backdated(event: Mention) -> bool:
    """Whether it is said to be earlier than now: "yesterday", "last week", "2 days ago"."""
    dated = any(time.noun == "yesterday" or "last" in time.traits for time in event.tagged("time"))
    return dated or event.marked("earlier", "ago")
