"""What a client gets back. The docstrings appear in OpenAPI and in the MCP tools' schemas."""

from typing import Any

from typing_extensions import TypedDict

from askfirst.runtime.shapes import TurnDict


class Progress(TypedDict):
    """An investigation's id and a turn. Whoever has the id can read and change it."""

    id: str
    turn_number: int
    turn: TurnDict


class Exchange(TypedDict):
    """What the user did, and the turn that came of it."""

    turn_number: int
    action: dict[str, Any]
    turn: TurnDict


class InvestigationRecord(Progress):
    """The latest turn, with all that led to it."""

    title: str
    origin: str
    answers: list[dict[str, Any]]
    transcript: list[Exchange]
    snapshots: list[dict[str, Any]]


class Advice(TypedDict):
    """How a conversation is going, and what to do next."""

    assessment: dict[str, Any]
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
    facts: list[dict[str, Any]]
    goals: list[dict[str, Any]]


class CheckFinding(TypedDict):
    """One fault in a rulebook. `excerpt` is its line, and is null unless asking is on."""

    code: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    excerpt: str | None


class CheckReport(TypedDict):
    """Everything found wrong with a rulebook; `ok` if there is nothing."""

    ok: bool
    findings: list[CheckFinding]
