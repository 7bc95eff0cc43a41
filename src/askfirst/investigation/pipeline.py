"""The steps that every turn takes, whether it is of an interview, a tool call or an open case."""

from __future__ import annotations

from dataclasses import field, replace
from typing import Any, NamedTuple

from askfirst.asking.delivery import DeliveredQuestion, DeliveryOutcome, Terminal
from askfirst.asking.families import Registry
from askfirst.asking.limitation import ComprehensionAttempt
from askfirst.assessment import Digest, assess_trail
from askfirst.behaviour import BehaviourName, Outcome, select_behaviour
from askfirst.investigation import attempts
from askfirst.investigation.actions import action_of
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Graph, Snapshot
from askfirst.investigation.history import Fallback, History, Record
from askfirst.investigation.moves import Move
from askfirst.investigation.replying import Aside
from askfirst.investigation.state import State
from askfirst.investigation.turn import Turn
from askfirst.problem import Bound, Unreadable
from askfirst.readonly import readonly


@readonly
class Setting:
    """What stays the same through an investigation."""

    case: Case
    registry: Registry
    key: Any = None
    one_shot: bool = False
    """No reply will come, so a question is worth asking only if any reply would settle the goal."""
    unreadable: Unreadable | None = None
    graph: Graph = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "graph", Graph(self.case))

    def in_language(self, language: object) -> Setting:
        """The setting for turns in another language."""
        case = self.case.in_language(language)
        return self if case is self.case else replace(self, case=case)


class Taken(NamedTuple):
    """The history with a new turn, and the question that the turn delivered, for its sink."""

    history: History
    delivered: DeliveredQuestion | None = None


class Pipeline:
    """One turn in the making. A subclass draws its snapshot, calls `assess`, then asks or ends.

    The `details` that `ask` and `end` take are further fields of the Turn.
    """

    def __init__(self, setting: Setting, past: History, move: Move) -> None:
        self.setting, self.case, self.past, self.move = setting, setting.case, past, move
        self.rewording = move.request.kind == "language"
        """The latest turn is only put in another language, so it is not assessed again."""
        self.change = move.change

    def show(self, snapshot: Snapshot, seen: Digest) -> None:
        """Make this the turn's snapshot."""
        self._snapshot = snapshot
        self._trail = self.past.trail if self.rewording else self.past.trail.after(seen)

    def assess(self, snapshot: Snapshot, seen: Digest, outcome: Outcome | None) -> BehaviourName:
        """Show a snapshot, and choose the behaviour that its assessment calls for."""
        self.show(snapshot, seen)
        if self.rewording:
            latest = self.past.records[-1].turn
            self._assessment = latest.assessment
            return latest.behaviour
        self._assessment = assess_trail(self._trail, version="v0.2")
        return select_behaviour(self._assessment, outcome).name

    def ask(
        self,
        state: State,
        behaviour: BehaviourName,
        attempt: ComprehensionAttempt,
        delivery: DeliveryOutcome,
        notice: str | None,
        **details: Any,
    ) -> Taken:
        """Put the question that was delivered, word for word, after any notice."""
        assert delivery.delivered is not None
        rendered, family = delivery.delivered.question, self.setting.registry[attempt.family]
        self._snapshot["selectedQuestion"].update(question=rendered.text, reason=rendered.why)
        turn = Turn(
            Terminal.QUESTION_NEEDED,
            f"{notice}\n{rendered.text}" if notice else rendered.text,
            behaviour,
            self._assessment,
            question=attempts.question(rendered),
            family=attempt.family,
            proposal=delivery.standing.proposal if family.proposal_allowed else None,
            notice=notice,
            lacking=True,
            **details,
        )
        fallback = Fallback(delivery.standing, attempt.reason)
        history = self._with(turn, state, fallback, rendered.slot.proposed)
        return Taken(history, delivery.delivered)

    def end(
        self,
        state: State,
        behaviour: BehaviourName,
        delivery: DeliveryOutcome | None,
        message: str,
        **details: Any,
    ) -> Taken:
        """Finish with an answer or, if there was a pass, with its standing disposition."""
        terminal = delivery.terminal if delivery else Terminal.ANSWERED
        proposal = delivery.standing.proposal if delivery else None
        turn = Turn(terminal, message, behaviour, self._assessment, proposal=proposal, **details)
        return Taken(self._with(turn, state))

    def _with(
        self,
        turn: Turn,
        state: State,
        fallback: Fallback | None = None,
        proposed: Bound | None = None,
    ) -> History:
        action = action_of(self.move.request, self.past.state.waiting)
        record = Record(action, self.change, turn, self._snapshot, fallback, state.focus, proposed)
        return History((*self.past.records, record), state, self._trail)


def ask_again(past: History, move: Move, aside: Aside) -> Taken:
    """The waiting question after a few words, perhaps with other ranges to choose from."""
    latest = past.records[-1]
    assert latest.turn.question is not None
    question = replace(latest.turn.question, text=aside.text, confirms=aside.proposed is not None)
    turn = replace(
        latest.turn,
        question=question,
        message=f"{aside.notice}\n{question.text}",
        notice=aside.notice,
        behaviour=aside.behaviour,
    )
    action = action_of(move.request, past.state.waiting)
    record = replace(latest, action=action, change=move.change, turn=turn, proposed=aside.proposed)
    return Taken(past.replaying(record))
