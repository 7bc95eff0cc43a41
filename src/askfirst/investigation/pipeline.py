"""One turn, from what the user did to its record."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askfirst.asking.delivery import DeliveredQuestion, DeliveryOutcome, Terminal
from askfirst.asking.families import Registry
from askfirst.asking.limitation import ComprehensionAttempt
from askfirst.asking.pass_manager import run_pass
from askfirst.assessment import assess_trail
from askfirst.behaviour import select_behaviour
from askfirst.investigation import attempts, endings, notices
from askfirst.investigation.actions import action_of
from askfirst.investigation.case import Case
from askfirst.investigation.endings import Ending
from askfirst.investigation.graph import Graph, Situation
from askfirst.investigation.history import Fallback, History, Record
from askfirst.investigation.messages import goal_states
from askfirst.investigation.moves import Move
from askfirst.investigation.open_cases.turns import take_open_turn
from askfirst.investigation.place import place_after, progress
from askfirst.investigation.replying import Aside
from askfirst.investigation.state import State
from askfirst.investigation.steering import PLAIN, Course, begins_broadly, steer
from askfirst.investigation.turn import Turn
from askfirst.problem import Unreadable
from askfirst.readonly import readonly
from askfirst.reasoning import Conflict, Findings, GaveUp, Place

MAX_MISFITS = 6
"""Replies in a row that do not fit before the investigation concludes with what it has."""

_VERSION = "v0.2"


@readonly
class Setting:
    """What stays the same through an investigation."""

    case: Case
    graph: Graph
    registry: Registry
    key: Any = None
    one_shot: bool = False
    """No reply will come, so a question is worth asking only if any reply would settle the goal."""
    unreadable: Unreadable | None = None

    def in_language(self, language: object) -> Setting:
        """The setting for turns in another language."""
        case = self.case.in_language(language)
        return self if case is self.case else replace(self, case=case, graph=Graph(case))


@readonly
class Taken:
    """The history with a new turn, and the question that the turn delivered, for its sink."""

    history: History
    delivered: DeliveredQuestion | None = None


def take_turn(setting: Setting, past: History, move: Move) -> Taken:
    """Reason about the facts after the move; then ask, or end."""
    if move.aside:
        return _ask_again(past, move, move.aside)
    if move.nodes is not None:
        return Taken(*take_open_turn(setting.case.problem.title, setting.registry, past, move))
    if move.request.kind == "language":
        return _reworded(setting, past, move)
    return _reasoned(setting, past, move, past.state.after(move.change))


def _reworded(setting: Setting, past: History, move: Move) -> Taken:
    """The latest question or ending in the setting's language. Nothing else changes."""
    latest = past.records[-1].turn
    record = _reasoned(setting, past, move, past.state).history.records[-1]
    turn = replace(record.turn, assessment=latest.assessment, behaviour=latest.behaviour)
    return Taken(past.replaying(replace(record, turn=turn)))


def _reasoned(setting: Setting, past: History, move: Move, state: State) -> Taken:
    case, rewording = setting.case, move.request.kind == "language"
    if setting.unreadable:
        return _end(setting, past, move, state, endings.unreadable(setting.unreadable))
    focus = state.focus if rewording or move.outcome == "reply_rejected" else None
    place = place_after(past.state, move, state)
    found = case.reasoner.examine(state.known, state.skipped, goal=focus, place=place)
    if isinstance(found, GaveUp):
        return _end(setting, past, move, state, endings.gave_up(case, found))
    if isinstance(found, Conflict):
        return _end(setting, past, move, state, endings.in_conflict(case, state, found))
    if rewording and found.next_slot != state.waiting:
        found = replace(found, next_slot=state.waiting)
    if found.next_slot is None or state.misfits >= MAX_MISFITS:
        ending = endings.concluded(case, state, found.settled, setting.key)
        return _end(setting, past, move, state, ending)
    if setting.one_shot:
        slot = case.reasoner.sufficient_slot(state.known)
        if slot is None:
            ending = endings.concluded(case, state, found.settled, None)
            attempt = attempts.for_several(case, setting.registry, found, ending.needs)
            outcome = run_pass(attempt, setting.registry)
            return _end(setting, past, move, state, _unasked(ending, attempt), outcome)
        if slot != found.next_slot:
            found = Findings(found.settled, slot)
    return _ask(setting, past, move, state, found, focus, place)


def _ask(
    setting: Setting,
    past: History,
    move: Move,
    state: State,
    found: Findings,
    focus: str | None,
    place: Place,
) -> Taken:
    case, graph = setting.case, setting.graph
    live = case.reasoner.live(state.known)

    asking = state.asking(found.next_slot, focus)
    situation = Situation(asking, found.settled, live, ahead=found.ahead)
    snapshot, seen = graph.snapshot(situation, attempts.pattern(case, found))
    trail = past.trail.after(seen)
    assessment = assess_trail(trail, version=_VERSION)

    behaviour = select_behaviour(assessment, move.outcome).name
    can_narrow = behaviour in PLAIN and len(seen.active) > 1 and not setting.one_shot
    if can_narrow and begins_broadly(case, state, found):
        behaviour = "narrow"
    course = Course(behaviour, found, focus=focus, place=place)
    if move.request.kind != "language" and (not setting.one_shot or behaviour == "give_context"):
        course = steer(case, state, course, past, rejected=move.outcome == "reply_rejected")
    change = move.change
    if course.found is not found:
        change = replace(change, set_aside=change.set_aside + course.set_aside)
        state, found = past.state.after(change), course.found
        asking = state.asking(found.next_slot, course.focus)
        situation = Situation(asking, found.settled, live, ahead=found.ahead)
        snapshot, seen = graph.snapshot(situation, attempts.pattern(case, found))
        trail = past.trail.after(seen)

    attempt = attempts.for_one(case, setting.registry, state, found, live, course.style)
    outcome = run_pass(attempt, setting.registry)
    if outcome.delivered is None:
        ending = _unasked(endings.concluded(case, state, found.settled, None), attempt)
        return _end(setting, past, replace(move, change=change), state, ending, outcome)

    rendered, family = outcome.delivered.question, setting.registry[attempt.family]
    snapshot["selectedQuestion"].update(question=rendered.text, reason=rendered.why)
    narrows = rendered.slot.known and not move.complaint
    preface = rendered.preface if narrows else notices.once(rendered.preface, past)
    notice = "\n".join(filter(None, (move.complaint, course.notice, preface))) or None
    turn = Turn(
        outcome.terminal,
        f"{notice}\n{rendered.text}" if notice else rendered.text,
        course.behaviour,
        assessment,
        goals=goal_states(case, found.settled),
        question=attempts.question(rendered),
        family=attempt.family,
        proposal=outcome.standing.proposal if family.proposal_allowed else None,
        notice=notice,
        lacking=True,
        progress=None if setting.one_shot else progress(state, found),
        marks=endings.story_marks(case),
    )
    unknown = () if setting.one_shot else case.lacking.unknown(state.facts, live)
    fallback = Fallback(outcome.standing, attempt.reason, None, unknown)
    action = action_of(move.request, past.state.waiting)
    record = Record(action, change, turn, snapshot, fallback, course.focus, rendered.slot.proposed)
    history = History((*past.records, record), asking, trail)
    return Taken(history, outcome.delivered)


def _ask_again(past: History, move: Move, aside: Aside) -> Taken:
    """The waiting question after a few words, perhaps with other ranges to choose from."""
    latest = past.records[-1]
    assert latest.turn.question is not None
    question = replace(latest.turn.question, text=aside.text, confirms=aside.proposed is not None)
    latest = replace(latest, proposed=aside.proposed)
    message = f"{aside.notice}\n{question.text}"
    turn = replace(
        latest.turn,
        question=question,
        message=message,
        notice=aside.notice,
        behaviour=aside.behaviour,
    )
    action = action_of(move.request, past.state.waiting)
    return Taken(past.replaying(replace(latest, action=action, change=move.change, turn=turn)))


def _unasked(ending: Ending, attempt: ComprehensionAttempt) -> Ending:
    return replace(ending, family=attempt.family, message=f"{attempt.reason}\n{ending.message}")


def _end(
    setting: Setting,
    past: History,
    move: Move,
    state: State,
    ending: Ending,
    outcome: DeliveryOutcome | None = None,
) -> Taken:
    case = setting.case
    state = state.asking(None)
    live = case.reasoner.live(state.known) if ending.lacking else None
    if len(ending.settled) == len(case.goals):
        live = frozenset()
    situation = Situation(state, ending.settled, live, ending.proof, ending.conflict)
    snapshot, seen = setting.graph.snapshot(situation)
    trail = past.trail.after(seen)
    assessment = assess_trail(trail, version=_VERSION)
    if ending.family and outcome is None:
        title = case.problem.title
        attempt = ComprehensionAttempt(title, ending.family, ending.message, lessons=ending.lessons)
        outcome = run_pass(attempt, setting.registry)
    turn = Turn(
        outcome.terminal if outcome else Terminal.ANSWERED,
        f"{move.complaint}\n{ending.message}" if move.complaint else ending.message,
        select_behaviour(assessment, ending.outcome).name,
        assessment,
        answers=ending.answers,
        goals=ending.goals,
        family=ending.family,
        conflict=ending.conflict,
        reasons=ending.reasons,
        next_steps=ending.next_steps,
        explanation=ending.explanation,
        assumptions=ending.assumptions,
        proposal=outcome.standing.proposal if outcome else None,
        key=ending.key,
        lacking=ending.lacking,
        set_aside=ending.set_aside,
        marks=ending.marks,
        progress=None if setting.one_shot else progress(state),
    )
    record = Record(action_of(move.request, past.state.waiting), move.change, turn, snapshot)
    return Taken(History((*past.records, record), state, trail))
