"""What a client may send. The descriptions appear in OpenAPI and in the MCP tools' schemas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from askfirst.behaviour import Outcome

MAX_DIFF_CASES = 1_000


def _day(raw: object) -> object:
    try:
        return date.fromisoformat(raw) if isinstance(raw, str) else raw
    except ValueError:
        raise ValueError("give a date as YYYY-MM-DD") from None


Day = Annotated[date, BeforeValidator(_day)]
RulebookName = Annotated[str | None, Field(description="The name of a served rulebook.")]
Rules = Annotated[str | None, Field(description="A rulebook of your own, as YAML text.")]
Today = Annotated[Day | None, Field(description="The date that `today()` gives, as YYYY-MM-DD.")]
Language = Annotated[str | None, Field(description='The language of the wording, such as "es".')]
Facts = Annotated[
    dict[str, Any] | None,
    Field(
        description="What is known, by fact name. Leave out what is not known. A value may be "
        'text as a person would type it, such as "$1,250" or "2026-03-01".'
    ),
]


class Body(BaseModel):
    """A misspelt field is an error: ignoring it would answer a different question."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    def require_one_of(self, *names: str) -> None:
        """Insist that exactly one of these fields has a value."""
        if sum(getattr(self, name) is not None for name in names) != 1:
            raise ValueError(f"give exactly one of {', '.join(names[:-1])} or {names[-1]}")


class CaseBody(Body):
    """One of `text`, `rulebook`, `rules` or `schema`, with whatever facts are known."""

    text: str | None = Field(None, description="A word problem in English.")
    rulebook: RulebookName = None
    rules: Rules = None
    tool_schema: dict[str, Any] | None = Field(
        None,
        alias="schema",
        description="A tool's JSON Schema. `facts` are then its arguments so far, and `rules`, if "
        "given, a policy for the call.",
    )
    facts: Facts = None
    goal: str | list[str] | None = Field(
        None, description="The rules or facts to find, in place of the rulebook's own goal."
    )
    key: Any = Field(
        None, description="An expected answer to check. It never supplies a missing fact."
    )
    today: Today = None
    language: str | None = Field(
        None,
        description='The language of the wording and of replies, such as "es" or "fr-CA". By '
        "default it is the rulebook's own. A word problem stays English.",
    )

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self.require_source()
        return self

    def require_source(self) -> None:
        """Insist on one thing to decide."""
        if self.tool_schema is None:
            self.require_one_of("text", "rulebook", "rules")
        elif self.text is not None or self.rulebook is not None:
            raise ValueError("schema goes with `rules` or alone")
        if self.text is not None and self.goal is not None:
            raise ValueError("goal applies to a rulebook; a word problem states its own")


class ReplyBody(Body):
    """`turn_number` with one move, such as `value`, `skip`, or `slot` and `value`."""

    turn_number: int = Field(ge=1, lt=2**31, description="The turn being replied to.")
    value: Any = Field(
        None,
        description="The reply to the waiting question: text as typed, which may be a limit or a "
        "range, or a number, a boolean or a list of choices. With `slot`, that fact's new value.",
    )
    text: str | None = Field(
        None,
        description="The user's own words. If the operator named a model, they may give several "
        "facts, asked for or not.",
    )
    skip: bool | None = Field(None, description='True for "I don\'t know".')
    slot: str | None = Field(
        None,
        description="An earlier fact to change or, with a null `value`, a list's item to remove.",
    )
    facts: Facts = None
    back: bool | None = Field(None, description="True to undo the latest reply or removal.")
    language: str | None = Field(
        None, description="Another language to go on in. Every answer is kept."
    )

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        others = bool(self.skip) + bool(self.back) + (self.facts is not None)
        others += (self.language is not None) + (self.text is not None)
        # Null is a value in a DMN model. Beside another action it is only a field left unused.
        has_value = self.value is not None or (not others and "value" in self.model_fields_set)
        if has_value + others != 1 or (self.slot is not None and not has_value):
            raise ValueError(
                "give just one of value, text, skip, slot with value, facts, back or language"
            )
        return self


Nodes = list[dict[str, Any] | str] | None


class NotesBody(Body):
    """What an open case learns. Use an id again to update its node."""

    observations: Nodes = Field(
        None,
        description="What is known: each `{id, label, quote, status, confidence, evidenceIds, "
        "dependsOn, affects}`, of which only `label` is required. `quote` is the user's own words. "
        'Give the status "provisional" to whatever is only supposed.',
        examples=[[{"id": "rise", "label": "Complaints doubled in March"}]],
    )
    unknowns: Nodes = Field(
        None,
        description="What is still to find out: each `{id, label, description, dependsOn, "
        "affects}`. The one that most else depends on is asked first.",
        examples=[[{"id": "kind", "label": "What are the complaints about?"}]],
    )
    resolved: dict[str, Any] | None = Field(
        None, description="By an unknown's id, what was found: text, or an observation."
    )
    contradicted: list[str] | None = Field(
        None, description="The ids of observations that something else contradicts."
    )
    withdrawn: list[str] | None = Field(None, description="The ids of nodes to remove.")

    def notes(self) -> dict[str, Any]:
        """The notes that were given, as `Investigation.note` takes them."""
        return {name: notes for name in NotesBody.model_fields if (notes := getattr(self, name))}


class OpenBody(NotesBody):
    """A `topic` that has no rules, with any first notes."""

    topic: str = Field(description='What to think through, such as "Why are complaints up?".')
    language: Language = None


class NoteBody(NotesBody):
    """Notes for an open case."""

    turn_number: int | None = Field(
        None, ge=1, lt=2**31, description="The latest turn. With it, the call is safe to retry."
    )
    aside: bool | None = Field(
        None, description="True if the user has not been asked the waiting question since then."
    )


class RulesBody(Body):
    """One of `rules` or `rulebook`."""

    rules: Rules = None
    rulebook: RulebookName = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self.require_one_of("rules", "rulebook")
        return self


class CheckBody(RulesBody):
    """One of `rules` or `rulebook`."""

    coverage: bool = Field(
        False, description="Also list the branches that no example reaches, and write examples."
    )


class DiffBody(Body):
    """Two versions of some rules, each as one of `rules` or `rulebook`."""

    old: RulesBody
    new: RulesBody
    goal: str | list[str] | None = Field(None, description="Compared in place of the goals.")
    common: bool = Field(False, description="Compare only the goals and cases that both have.")
    cases: list[dict[str, Any]] | None = Field(
        None, max_length=MAX_DIFF_CASES, description="Facts of cases, to say who gains and loses."
    )
    costs: list[str] = Field([], description="The goals of which more is a loss, as a tax is.")
    today: Day | None = Field(None, description="The date for `cases`, as YYYY-MM-DD.")


class VerifyBody(RulesBody):
    """A `claim`, with one of `rulebook` or `rules`, and whatever facts are known."""

    claim: str = Field(
        description="An expression over the rules' names that is true or false.",
        examples=["eligible and amount >= 200"],
    )
    facts: Facts = None
    today: Today = None
    language: Language = None


class SnapshotsBody(Body):
    """A conversation as situation graphs, one for each turn."""

    snapshot: dict[str, Any] = Field(
        description="The present turn. Only `situationGraph.nodes`, each with an `id` and a "
        "`kind`, is required.",
        examples=[{"situationGraph": {"nodes": [{"id": "cause", "kind": "unknown"}]}}],
    )
    history: list[dict[str, Any]] | None = Field(
        None, description="The earlier snapshots, oldest first."
    )


class AssessBody(SnapshotsBody):
    """Snapshots to assess."""

    version: Literal["v0.1", "v0.2"] | None = Field(
        None, description="By default v0.1; v0.2 adds four dimensions."
    )


class AdviseBody(SnapshotsBody):
    """Snapshots to choose the next behaviour from."""

    outcome: Outcome | None = Field(
        None,
        description='What has just happened. "fact_given": the user gave a usable reply. '
        '"reply_rejected": the reply did not fit. "skipped": the user does not know. "conflict": '
        'statements clash. "exhausted": nothing is left to ask. "goal_settled", or "answered": the '
        "whole case is solved, which is not that the user replied.",
    )


def describe_faults(faults: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's errors as one line. It never echoes the input, which may hold a question."""
    lines = []
    for fault in faults[:5]:
        place = ".".join(map(str, fault["loc"])).removeprefix("body.")
        reason = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            reason = "there is no such field"
        lines.append(f"{place}: {reason}" if place else reason)
    return "; ".join(lines)
