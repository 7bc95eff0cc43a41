"""One turn about a word problem, some rules or a tool call: reason, then ask or end."""

from __future__ import annotations

from dataclasses import replace

from askfirst.asking.delivery import DeliveryOutcome
from askfirst.asking.limitation import ComprehensionAttempt
from askfirst.asking.pass_manager import run_pass
from askfirst.assessment import Digest
from askfirst.investigation import attempts, endings, notices
from askfirst.investigation.endings import Ending
from askfirst.investigation.graph import Situation, Snapshot
from askfirst.investigation.messages import goal_states
from askfirst.investigation.pipeline import Pipeline, Taken
from askfirst.investigation.state import State
from askfirst.investigation.steering import PLAIN, Course, begins_broadly, steer
from askfirst.investigation.turn import Progress
from askfirst.reasoning import Conflict, Findings, GaveUp, Place

MAX_MISFITS = 6
"""Replies in a row that do not fit before the investigation concludes with what it has."""


class Interview(Pipeline):
    """A turn whose next question is the reasoner's choice."""

    def take(self) -> Taken:
        """Reason about the facts after the move; then ask, or end."""
        setting, case, before = self.setting, self.case, self.past.state
        state = before if self.rewording else before.after(self.change)
        if setting.unreadable:
            return self._finish(state, endings.unreadable(setting.unreadable))
        focus = state.focus if self.rewording or self.move.outcome == "reply_rejected" else None
        place = self._place(state)
        found = case.reasoner.examine(state.known, state.skipped, goal=focus, place=place)
        if isinstance(found, GaveUp):
            return self._finish(state, endings.gave_up(case, found))
        if isinstance(found, Conflict):
            return self._finish(state, endings.in_conflict(case, state, found))
        if self.rewording:
            found = replace(found, next_slot=state.waiting)
        if found.next_slot is None or state.misfits >= MAX_MISFITS:
            return self._finish(state, endings.concluded(case, state, found.settled, setting.key))
        if setting.one_shot:
            slot = case.reasoner.sufficient_slot(state.known)
            if slot is None:
                ending = endings.concluded(case, state, found.settled, None)
                needs = [slot for goal in ending.goals for slot in goal.needs or ()]
                attempt = attempts.for_several(case, setting.registry, found, needs)
                return self._unasked(state, ending, attempt, run_pass(attempt, setting.registry))
            if slot != found.next_slot:
                found = Findings(found.settled, slot)
        return self._question(state, found, focus, place)

    def _place(self, state: State) -> Place:
        """The subject to go on with, and the question that stays if it still matters."""
        kind, change, before = self.move.request.kind, self.change, self.past.state
        waiting = before.waiting
        if self.rewording:
            return Place(waiting, waiting)
        if kind in ("tell", "revise") and waiting:
            revises = any(slot in before.dealt_with for slot in (*change.given, *change.withdrawn))
            return Place(waiting, waiting if revises or kind == "revise" else None)
        last = next((slot for slot in reversed(state.dealt_with) if slot in state.opened), None)
        if kind == "back":
            return Place(last, self.move.returns_to)
        return Place(last, waiting if self.move.outcome == "reply_rejected" else None)

    def _question(self, state: State, found: Findings, focus: str | None, place: Place) -> Taken:
        setting, case, past, move = self.setting, self.case, self.past, self.move
        live = case.reasoner.live(state.known)
        asking = state.asking(found.next_slot, focus)
        snapshot, seen = self._drawn(asking, found, live)
        course = Course(self.assess(snapshot, seen, move.outcome), found, focus=focus, place=place)
        if not self.rewording and (not setting.one_shot or course.behaviour == "give_context"):
            can_narrow = course.behaviour in PLAIN and len(seen.active) > 1 and not setting.one_shot
            if can_narrow and begins_broadly(case, state, found):
                course = replace(course, behaviour="narrow")
            course = steer(case, state, course, past, rejected=move.outcome == "reply_rejected")
        if course.found is not found:
            self.change = replace(move.change, set_aside=move.change.set_aside + course.set_aside)
            state, found = past.state.after(self.change), course.found
            asking = state.asking(found.next_slot, course.focus)
            self.show(*self._drawn(asking, found, live))

        attempt = attempts.for_one(case, setting.registry, state, found, live, course.style)
        delivery = run_pass(attempt, setting.registry)
        if delivery.delivered is None:
            ending = endings.concluded(case, state, found.settled, None)
            return self._unasked(state, ending, attempt, delivery)
        rendered = delivery.delivered.question
        narrows = rendered.slot.known and not move.complaint
        preface = rendered.preface if narrows else notices.once(rendered.preface, past)
        return self.ask(
            asking,
            course.behaviour,
            attempt,
            delivery,
            "\n".join(filter(None, (move.complaint, course.notice, preface))) or None,
            goals=goal_states(case, found.settled),
            progress=self._progress(state, found),
            marks=endings.story_marks(case),
        )

    def _drawn(
        self, state: State, found: Findings, live: frozenset[str]
    ) -> tuple[Snapshot, Digest]:
        situation = Situation(state, found.settled, live, ahead=found.ahead)
        return self.setting.graph.snapshot(situation, attempts.pattern(self.case, found))

    def _unasked(
        self, state: State, ending: Ending, attempt: ComprehensionAttempt, delivery: DeliveryOutcome
    ) -> Taken:
        """End with what is known, since no question could be worded."""
        message = f"{attempt.reason}\n{ending.message}"
        return self._finish(
            state, replace(ending, family=attempt.family, message=message), delivery
        )

    def _finish(
        self, state: State, ending: Ending, delivery: DeliveryOutcome | None = None
    ) -> Taken:
        case, state, complaint = self.case, state.asking(None), self.move.complaint
        live = case.reasoner.live(state.known) if ending.lacking else None
        if len(ending.settled) == len(case.goals):
            live = frozenset()
        situation = Situation(state, ending.settled, live, ending.proof, ending.conflict)
        behaviour = self.assess(*self.setting.graph.snapshot(situation), ending.outcome)
        if ending.family and delivery is None:
            attempt = ComprehensionAttempt(
                case.problem.title, ending.family, ending.message, lessons=ending.lessons
            )
            delivery = run_pass(attempt, self.setting.registry)
        return self.end(
            state,
            behaviour,
            delivery,
            f"{complaint}\n{ending.message}" if complaint else ending.message,
            progress=self._progress(state),
            **ending.details(),
        )

    def _progress(self, state: State, found: Findings | None = None) -> Progress | None:
        """Each fact counts once, however often its question is put or narrowed."""
        if self.setting.one_shot:
            return None
        asked = set(state.opened).intersection(state.dealt_with)
        if found is None:
            return Progress(len(asked), len(asked))
        before = len(asked - {found.next_slot})
        return Progress(before, max(len(asked.union(state.bounds)) + found.ahead, before + 1))
