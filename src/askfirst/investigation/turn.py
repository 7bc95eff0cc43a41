"""The Turn: what every surface shows. Its attributes are its JSON, key for key."""

from __future__ import annotations

import marshal
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from askfirst.asking.delivery import Proposal, Terminal
from askfirst.assessment.report import copy_of_report
from askfirst.behaviour import BehaviourName
from askfirst.language import current
from askfirst.readers.keys import KeyVerdict

_Data = TypeVar("_Data")


def copied(data: _Data) -> _Data:
    """A deep copy of JSON data, many times faster than `copy.deepcopy`."""
    copy: _Data = marshal.loads(marshal.dumps(data, 2))  # type: ignore[arg-type]
    return copy


@dataclass(frozen=True)
class Answer:
    """A proven value. A number also has `exact`, such as "7/3"; `shown` is for people."""

    name: str
    label: str
    value: Any
    unit: str | None
    shown: str
    exact: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON data."""
        data = {**vars(self), "value": copied(self.value)}
        if self.exact is None:
            del data["exact"]
        return data


@dataclass(frozen=True)
class GoalState:
    """A goal that is determined, or open and, once the turn is finished, what it could be."""

    name: str
    label: str
    status: Literal["determined", "open"]
    value: Any = None
    exact: str | None = None
    needs: tuple[str, ...] | None = None
    possible: tuple[Any, ...] | None = None
    min: Any = None
    max: Any = None
    attained: bool | None = None
    """Whether it can be `min` and can be `max`; if not, they are only bounds."""
    unproven: bool = False
    """`needs` lists every fact that may matter, and no range was sought."""

    def to_dict(self) -> dict[str, Any]:
        """The goal as JSON data, with only the keys that apply to its status."""
        data: dict[str, Any] = {"name": self.name, "label": self.label, "status": self.status}
        if self.status == "determined":
            data["value"] = copied(self.value)
            if self.exact is not None:
                data["exact"] = self.exact
        elif self.needs is not None:
            data["needs"] = list(self.needs)
            if self.possible is None:
                data.update(min=self.min, max=self.max, attained=self.attained)
            else:
                data["possible"] = copied(list(self.possible))
            if self.unproven:
                data["unproven"] = True
        return data


@dataclass(frozen=True)
class Question:
    """The one question that is waiting. `labels` are what to show for `choices`."""

    slot: str
    text: str
    type: str
    unit: str | None
    choices: tuple[Any, ...] | None
    labels: tuple[str, ...] | None
    many: bool
    min: Any
    max: Any
    help: str | None
    why: str
    bands: tuple[str, ...] = ()
    """Replies, lowest first, that cover all that matters; none if the exact value can."""
    confirms: bool = False
    """Whether `text` ends by putting up a range, so that yes or no is also a reply."""
    section: str | None = None
    """The title of the fact's `section`, or of its list item."""
    secret: bool = False
    """Whether the reply should be hidden as it is typed, and kept out of forms and chats."""

    def to_dict(self) -> dict[str, Any]:
        """The question as JSON data."""
        data = {**vars(self), "bands": list(self.bands)}
        if self.choices is not None:
            data.update(choices=copied(list(self.choices)), labels=list(self.labels or ()))
        return data


@dataclass(frozen=True)
class Progress:
    """How many facts were asked for before this turn, and the most that can be in all."""

    asked: int
    at_most: int


@dataclass(frozen=True)
class Statement:
    """One side of a conflict; `slot` is None if `revise` cannot change it."""

    slot: str | None
    text: str


@dataclass(frozen=True)
class SetAside:
    """A fact that was not given, and that an open goal needs. `revise` takes it, or a band."""

    slot: str
    label: str
    bands: tuple[str, ...]


@dataclass(frozen=True)
class Mark:
    """A span of a word problem's text, in code points, and the part that it plays."""

    start: int
    end: int
    role: Literal["used", "goal", "conflict", "unread"]


@dataclass(frozen=True)
class Reading:
    """Who read a word problem. `model` is its name, or None for the grammar."""

    by: Literal["grammar", "model"]
    model: str | None = None


@dataclass(frozen=True)
class Turn:
    """An answer, a question, a contradiction, a proposal or a refusal."""

    terminal: Terminal
    message: str
    behaviour: BehaviourName
    assessment: dict[str, Any]
    answers: tuple[Answer, ...] = ()
    goals: tuple[GoalState, ...] = ()
    question: Question | None = None
    family: str | None = None
    conflict: tuple[Statement, ...] = ()
    explanation: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    proposal: Proposal | None = None
    notice: str | None = None
    """The part of `message` that comes before a question."""
    key: KeyVerdict | None = None
    lacking: bool = False
    """Whether a missing fact is what stands in the way of an answer."""
    marks: tuple[Mark, ...] = ()
    reading: Reading | None = None
    """None for rules."""
    set_aside: tuple[SetAside, ...] = ()
    """On a finished turn, the skipped facts that would let it go on."""
    reasons: tuple[str, ...] = ()
    """The few things that decided the settled goals."""
    next_steps: tuple[str, ...] = ()
    """What the author says to do after this answer."""
    progress: Progress | None = None
    """None for `solve`, and where a question is withheld."""
    narrative: dict[str, Any] | None = None
    """In an open case: what is `stated`, `supposed`, `contradicted` and `open`, and a `summary`."""
    language: str = field(default_factory=current)
    """The language that it is worded in, and that a reply to it is read in."""

    def __post_init__(self) -> None:
        asks = self.terminal is Terminal.QUESTION_NEEDED
        if asks != (self.question is not None) or not self.message:
            raise ValueError("a turn has a message, and a question exactly when it needs one")

    def __str__(self) -> str:
        return self.message

    @property
    def finished(self) -> bool:
        """Whether no question is waiting."""
        return self.question is None

    def to_dict(self) -> dict[str, Any]:
        """The turn as JSON data: the same on every surface, and the caller's to change."""
        return {
            "terminal": self.terminal.value,
            "message": self.message,
            "finished": self.finished,
            "answers": [*map(Answer.to_dict, self.answers)],
            "goals": [*map(GoalState.to_dict, self.goals)],
            "question": self.question and self.question.to_dict(),
            "family": self.family,
            "conflict": [*map(_flat, self.conflict)],
            "reasons": list(self.reasons),
            "next_steps": list(self.next_steps),
            "explanation": list(self.explanation),
            "assumptions": list(self.assumptions),
            "proposal": self.proposal and copied(self.proposal),
            "behaviour": self.behaviour,
            "assessment": copy_of_report(self.assessment),
            "notice": self.notice,
            "key": self.key,
            "lacking": self.lacking,
            "marks": [*map(_flat, self.marks)],
            "set_aside": [{**vars(each), "bands": list(each.bands)} for each in self.set_aside],
            "progress": self.progress and _flat(self.progress),
            "reading": self.reading and _flat(self.reading),
            "language": self.language,
            "narrative": self.narrative and copied(self.narrative),
        }


def _flat(part: Statement | Mark | Progress | Reading) -> dict[str, Any]:
    return vars(part).copy()
