"""The JSON of a Turn as types, from which the servers make their schemas."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from askfirst.behaviour import BehaviourName
from askfirst.problem.model import FactType
from askfirst.readers.keys import KeyVerdict


class AnswerDict(TypedDict):
    """A proven value. A number also has `exact`, such as "7/3"; a date is ISO text."""

    name: str
    label: str
    value: Any
    unit: str | None
    shown: str
    exact: NotRequired[str]


class GoalDict(TypedDict):
    """A goal. Once the turn is finished, an open one has `needs`, and `possible` or a range.

    If it is `unproven`, `needs` lists every fact that may matter, and no range was sought.
    """

    name: str
    label: str
    status: Literal["determined", "open"]
    value: NotRequired[Any]
    exact: NotRequired[str]
    needs: NotRequired[list[str]]
    possible: NotRequired[list[Any]]
    min: NotRequired[Any]
    max: NotRequired[Any]
    attained: NotRequired[bool | None]
    unproven: NotRequired[bool]


class ControlDict(TypedDict):
    """What values a fact can take. `labels` are what to show for `choices`."""

    type: FactType
    unit: str | None
    choices: list[Any] | None
    labels: list[str] | None
    many: bool
    min: Any
    max: Any


class QuestionDict(ControlDict):
    """The question that is waiting. For the type `list`, the reply is how many there are.

    `bands`, if there are any, are replies that say all that matters without the exact value. If
    it `confirms` a range, yes and no are replies too.
    """

    slot: str
    text: str
    help: str | None
    why: str
    bands: list[str]
    confirms: bool
    section: str | None
    secret: bool


class ProgressDict(TypedDict):
    """How many facts were asked for before this turn, and the most that can be in all."""

    asked: int
    at_most: int


class StatementDict(TypedDict):
    """A statement in a conflict; `slot` is null if it cannot be revised."""

    slot: str | None
    text: str


class SetAsideDict(TypedDict):
    """A skipped fact that an open goal needs. A reply with its `slot` gives it, or a band."""

    slot: str
    label: str
    bands: list[str]


class ProposalDict(TypedDict):
    """What askfirst could learn from this input."""

    family: str
    text: str
    reason: str
    lessons: list[dict[str, str]]


class MarkDict(TypedDict):
    """A span of a word problem's text, in code points."""

    start: int
    end: int
    role: Literal["used", "goal", "conflict", "unread"]


class ReadingDict(TypedDict):
    """Who read a word problem: the grammar, or the language model that is named."""

    by: Literal["grammar", "model"]
    model: str | None


class NarrativeDict(TypedDict):
    """Where an open case stands. What was stated is kept apart from what is only supposed."""

    stated: list[str]
    supposed: list[str]
    contradicted: list[str]
    open: list[str]
    summary: str


class TurnDict(TypedDict):
    """An answer, a question, a contradiction, a proposal or a refusal."""

    terminal: Literal[
        "ANSWERED", "QUESTION_NEEDED", "CONTRADICTION_DETECTED", "PROPOSAL_EMITTED", "REFUSED"
    ]
    message: str
    finished: bool
    answers: list[AnswerDict]
    goals: list[GoalDict]
    question: QuestionDict | None
    family: str | None
    conflict: list[StatementDict]
    reasons: list[str]
    next_steps: list[str]
    explanation: list[str]
    assumptions: list[str]
    proposal: ProposalDict | None
    behaviour: BehaviourName
    assessment: dict[str, Any]
    notice: str | None
    key: KeyVerdict | None
    lacking: bool
    marks: list[MarkDict]
    set_aside: list[SetAsideDict]
    progress: ProgressDict | None
    reading: ReadingDict | None
    language: str
    narrative: NarrativeDict | None


class VerdictDict(TypedDict):
    """What the rules and the facts make of a claim.

    An open one has facts that would make it true, facts that would not and, with asking on, the
    question to ask.
    """

    status: Literal["proven", "refuted", "open", "conflict"]
    claim: str
    message: str
    reasons: list[str]
    assumptions: list[str]
    explanation: list[str]
    true_if: dict[str, Any] | None
    false_if: dict[str, Any] | None
    question: QuestionDict | None
    needs: list[str]
    conflict: list[StatementDict]
