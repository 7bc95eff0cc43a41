"""Delivery: a question if one can be rendered, and in every case a standing disposition."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict

from askfirst.asking.limitation import LimitationAssessment
from askfirst.asking.render import EpistemicQuestion, Unrenderable, render_question


class Terminal(StrEnum):
    """How a turn ends."""

    ANSWERED = "ANSWERED"
    QUESTION_NEEDED = "QUESTION_NEEDED"
    CONTRADICTION_DETECTED = "CONTRADICTION_DETECTED"
    PROPOSAL_EMITTED = "PROPOSAL_EMITTED"
    REFUSED = "REFUSED"


class Proposal(TypedDict):
    """A note that the product could learn something from this input. It holds no question."""

    family: str
    text: str
    reason: str
    lessons: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class DeliveredQuestion:
    """A rendered question, ready for its sink and, if the gate is open, for the user."""

    question: EpistemicQuestion
    family: str

    def __post_init__(self) -> None:
        if not isinstance(self.question, EpistemicQuestion) or not self.question.text.strip():
            raise ValueError("a delivered question must have content")


@dataclass(frozen=True, slots=True)
class Standing:
    """What the user gets when no question is served."""

    terminal: Terminal
    proposal: Proposal | None = None


@dataclass(frozen=True, slots=True)
class DeliveryOutcome:
    """The result of a pass, before the gate. Its terminal cannot disagree with its content."""

    standing: Standing
    delivered: DeliveredQuestion | None = None
    unrenderable: Unrenderable | None = None

    @property
    def terminal(self) -> Terminal:
        """QUESTION_NEEDED exactly when a question was delivered."""
        return Terminal.QUESTION_NEEDED if self.delivered else self.standing.terminal


def deliver_ask(assessment: LimitationAssessment) -> DeliveryOutcome:
    """Render the question, once, or fall back to the standing disposition."""
    if assessment.resolution_action != "ask_question":
        raise ValueError(f"{assessment.family.name} is not resolved by asking")
    standing = standing_disposition(assessment)
    question = render_question(assessment)
    if isinstance(question, Unrenderable):
        return DeliveryOutcome(standing, unrenderable=question)
    return DeliveryOutcome(standing, DeliveredQuestion(question, assessment.family.name))


def standing_disposition(assessment: LimitationAssessment) -> Standing:
    """A contradiction, a proposal or a refusal."""
    family, attempt = assessment.family, assessment.attempt
    if family.resolution_action == "report_conflict":
        return Standing(Terminal.CONTRADICTION_DETECTED)
    if not family.falls_back_on_proposal:
        return Standing(Terminal.REFUSED)
    lessons = [{"kind": lesson.kind, "word": lesson.word} for lesson in attempt.lessons]
    proposal = Proposal(
        family=family.name, text=attempt.text, reason=attempt.reason, lessons=lessons
    )
    return Standing(Terminal.PROPOSAL_EMITTED, proposal)
