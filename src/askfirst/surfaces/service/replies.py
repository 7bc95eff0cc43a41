"""What a client gets back. The docstrings appear in OpenAPI and in the MCP tools' schemas."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from askfirst.runtime.shapes import AnswerDict, ControlDict, TurnDict


class Progress(TypedDict):
    """An investigation's id and a turn. Whoever has the id can read and change it."""

    id: str
    turn_number: int
    turn: TurnDict


class Action(TypedDict):
    """What the user did."""

    kind: Literal["start", "reply", "skip", "revise", "tell", "back", "language", "note"]
    slot: str | None
    value: Any
    facts: dict[str, Any] | None


class Fact(ControlDict):
    """A fact, by its label, and the values that it can take."""

    label: str


class GivenBound(TypedDict):
    """The ends between which a fact was said to lie; null where there is none."""

    min: Any
    max: Any
    min_included: bool
    max_included: bool


class GivenFact(Fact):
    """A fact that the user gave or skipped; a reply with its `slot` changes it.

    It no longer `counts` once other answers rule it out. A reply with its `item` as the slot, and
    a null value, removes that item from its list.
    """

    slot: str
    value: Any
    shown: str
    skipped: bool
    bound: GivenBound | None
    quote: str | None
    counts: bool
    item: str | None


class DeclaredFact(Fact):
    """A rulebook's fact. `ask` and `help` are null unless asking is on."""

    name: str
    askable: bool
    ask: str | None
    help: str | None


class DeclaredGoal(TypedDict):
    """Something that a rulebook decides."""

    name: str
    label: str
    unit: str | None


class Exchange(TypedDict):
    """What the user did, and the turn that came of it."""

    turn_number: int
    action: Action
    turn: TurnDict


class PastTurn(Exchange):
    """One turn, with its situation graph."""

    snapshot: dict[str, Any]


class Latest(Progress):
    """The latest turn, with the answers given so far."""

    title: str
    origin: str
    answers: list[GivenFact]


class InvestigationRecord(Latest):
    """The latest turn, with all that led to it."""

    transcript: list[Exchange]
    snapshots: list[dict[str, Any]]


class Alternative(TypedDict):
    """Other facts, as a reply's `facts` takes them, and the answers that they give."""

    facts: dict[str, Any]
    answers: list[AnswerDict]
    text: str


class Alternatives(TypedDict):
    """What would change the outcome as it is at this turn, nearest first."""

    id: str
    turn_number: int
    alternatives: list[Alternative]


class Dimension(TypedDict):
    """One judgement, with the signals and counts that support it."""

    value: str
    confidence: Literal["high", "medium", "low"]
    signals: list[str]
    evidence: dict[str, Any]


class Assessment(TypedDict):
    """How a conversation is going. The last four dimensions are in v0.2 only."""

    version: Literal["v0.1", "v0.2"]
    assessedAt: str
    confidence: Literal["high", "medium", "low"]
    phase: Dimension
    progress: Dimension
    conversationHealth: Dimension
    evidenceQuality: NotRequired[Dimension]
    understandingTrajectory: NotRequired[Dimension]
    uncertaintyTrend: NotRequired[Dimension]
    behaviourReadiness: NotRequired[Dimension]


class Advice(TypedDict):
    """An assessment, and what to do next."""

    assessment: Assessment
    behaviour: str
    reason: str


class RulebookEntry(TypedDict):
    """A served rulebook. If its file cannot be used, `error` says why."""

    name: str
    title: str
    error: str | None


class RulebookList(TypedDict):
    """The served rulebooks."""

    rulebooks: list[RulebookEntry]


class RulebookDescription(TypedDict):
    """A rulebook's facts and goals."""

    name: str
    title: str
    description: str | None
    disclaimer: str | None
    version: str | None
    languages: list[str]
    facts: list[DeclaredFact]
    goals: list[DeclaredGoal]


class CheckFinding(TypedDict):
    """One fault in a rulebook. `excerpt` is its line, and is null unless asking is on."""

    code: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    excerpt: str | None


class CheckReport(TypedDict):
    """Everything found wrong with a rulebook; `ok` if no more than advice, such as `unchecked`."""

    ok: bool
    findings: list[CheckFinding]
    new_examples: NotRequired[str]
    """With `coverage`: entries for `examples:`, which expect what the rules now give."""


class Place(TypedDict):
    """A line of a served file or, with no `file`, of the rules that were sent."""

    file: str | None
    line: int | None


class Cause(TypedDict):
    """A rule, fact or requirement that is not the same in both versions."""

    name: str
    old: Place | None
    new: Place | None


class Difference(TypedDict):
    """A case, and each version's result. With no `goal`, the result is how a fact is read."""

    goal: str | None
    facts: dict[str, Any]
    today: str | None
    old: Any
    old_status: str
    old_text: str
    new: Any
    new_status: str
    new_text: str
    rules: list[Cause]


class Doubt(TypedDict):
    """What could not be decided, and the rules to look at."""

    goal: str | None
    rules: list[Cause]


class DiffReport(TypedDict):
    """`same` is true only if that is proven, and null if it cannot tell."""

    same: bool | None
    differences: list[Difference]
    undecided: list[Doubt]
    same_goals: list[str]
    impact: dict[str, Any] | None
