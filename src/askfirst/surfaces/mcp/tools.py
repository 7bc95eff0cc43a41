"""The tools, as a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from inspect import signature
from typing import Any, Self, cast, get_type_hints

from mcp import types
from pydantic import Field, TypeAdapter, model_validator

from askfirst import RuntimeConfig
from askfirst.surfaces.mcp import guidance, results
from askfirst.surfaces.service import bodies, replies
from askfirst.surfaces.service.calls import Service


class ListArguments(bodies.Body):
    """It needs nothing."""

    language: bodies.Language = None


class NameArguments(ListArguments):
    """Which rulebook."""

    name: str = Field(description="A name from list_rulebooks.")


class IdArguments(bodies.Body):
    """Which investigation."""

    id: str = Field(description="The investigation's id.")


class Brief(bodies.Body):
    """The option of every tool that gives a turn."""

    brief: bool | None = Field(
        None, description="True to leave out the assessment, the explanation and what is empty."
    )


class CaseArguments(Brief, bodies.CaseBody):
    """What to decide, with whatever facts are known."""


class RecordArguments(Brief, IdArguments):
    """Which investigation."""


class ReplyArguments(Brief, bodies.ReplyBody, IdArguments):
    """`id` and `turn_number`, with one move."""


class CallArguments(Brief):
    """A tool's schema, and the arguments so far."""

    tool_schema: dict[str, Any] = Field(alias="schema", description="Its JSON Schema, as it is.")
    arguments: dict[str, Any] | None = Field(None, description="Only those that the user gave.")
    rules: str | None = Field(None, description="A policy for the call, as a rulebook's YAML.")
    language: bodies.Language = None


class VerifyArguments(Brief, bodies.VerifyBody):
    """A `claim`, with one of `rulebook` or `rules`, and whatever facts are known."""


class OpenArguments(Brief, bodies.OpenBody):
    """A `topic` that has no rules, with any first notes."""


class NoteArguments(Brief, bodies.NoteBody, IdArguments):
    """Notes for an open case."""


class InterviewArguments(CaseArguments):
    """What to decide, or the `id` alone of an investigation to carry on."""

    id: str | None = Field(None, description="An investigation to carry on.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.id is None:
            self.require_source()
        elif self.model_dump(exclude_none=True, exclude={"id", "brief"}):
            raise ValueError("id goes alone; to add facts to an investigation, use reply")
        return self


class Effect(Flag):
    """What a tool does besides giving its result."""

    NONE = 0
    WRITES = auto()
    """It adds to the store or the sinks."""
    REPEATS = auto()
    """The same call again adds more."""
    SENDS_WORDS = auto()
    """It may send the user's words to the operator's model server."""


@dataclass(frozen=True)
class Tool:
    """What a tool is for, takes and does. Its result's shape is that which `call` declares."""

    description: str
    arguments: type[bodies.Body]
    call: Callable[..., Any]
    effect: Effect = Effect.NONE

    @cached_property
    def result(self) -> Any:
        return get_type_hints(self.call)["return"]

    def inputs(self, body: bodies.Body) -> list[Any]:
        """What `call` takes after the service: the arguments whole, and some of them by name."""
        _, *names = signature(self.call).parameters
        return [body if name == "body" else getattr(body, name) for name in names]

    def listing(self, name: str, config: RuntimeConfig) -> types.Tool:
        """The tool as clients are told of it."""
        output = TypeAdapter(self.result).json_schema(mode="serialization")
        for shape in (output, *output.get("$defs", {}).values()):
            if shape.get("title") in results.ALWAYS:
                shape["required"] = results.ALWAYS[shape["title"]]
        return types.Tool(
            name=name,
            description=self.description,
            input_schema=self.arguments.model_json_schema(),
            output_schema=output,
            annotations=types.ToolAnnotations(
                read_only_hint=Effect.WRITES not in self.effect,
                destructive_hint=False,
                idempotent_hint=Effect.REPEATS not in self.effect,
                open_world_hint=Effect.SENDS_WORDS in self.effect and bool(config.model),
            ),
        )


def _open(service: Service, id: str | None, body: bodies.CaseBody) -> replies.Progress:
    return service.start_investigation(body) if id is None else service.progress(id)


def _complete(service: Service, body: CallArguments) -> replies.Progress:
    case: dict[str, Any] = {
        "schema": body.tool_schema,
        "facts": body.arguments,
        "rules": body.rules,
    }
    case["language"] = body.language
    return service.start_investigation(bodies.CaseBody.model_validate(case))


def _record(service: Service, id: str, brief: bool | None) -> replies.InvestigationRecord:
    read = service.get_latest if brief else service.get_investigation
    return cast(replies.InvestigationRecord, read(id))


_ADDS = Effect.WRITES | Effect.REPEATS
_READS_A_CASE = _ADDS | Effect.SENDS_WORDS
TOOLS = {
    "solve": Tool(guidance.SOLVE, CaseArguments, Service.solve, _READS_A_CASE),
    "start_investigation": Tool(
        guidance.START_INVESTIGATION, CaseArguments, Service.start_investigation, _READS_A_CASE
    ),
    "reply": Tool(
        guidance.REPLY, ReplyArguments, Service.reply, Effect.WRITES | Effect.SENDS_WORDS
    ),
    "get_investigation": Tool(guidance.GET_INVESTIGATION, RecordArguments, _record),
    "alternatives": Tool(guidance.ALTERNATIVES, IdArguments, Service.get_alternatives),
    "interview": Tool(guidance.INTERVIEW, InterviewArguments, _open, _READS_A_CASE),
    "complete_call": Tool(guidance.COMPLETE_CALL, CallArguments, _complete, _ADDS),
    "verify": Tool(guidance.VERIFY, VerifyArguments, Service.verify, _ADDS),
    "open_case": Tool(guidance.OPEN_CASE, OpenArguments, Service.open_case, _ADDS),
    "note": Tool(guidance.NOTE, NoteArguments, Service.note, _ADDS),
    "assess": Tool(guidance.ASSESS, bodies.AssessBody, Service.assess),
    "advise": Tool(guidance.ADVISE, bodies.AdviseBody, Service.advise),
    "list_rulebooks": Tool(guidance.LIST_RULEBOOKS, ListArguments, Service.list_rulebooks),
    "describe_rulebook": Tool(guidance.DESCRIBE_RULEBOOK, NameArguments, Service.describe_rulebook),
    "check_rulebook": Tool(guidance.CHECK_RULEBOOK, bodies.CheckBody, Service.check_rulebook),
    "diff_rulebooks": Tool(guidance.DIFF_RULEBOOKS, bodies.DiffBody, Service.diff_rulebooks),
}
