"""The tools, as a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

from mcp import types
from pydantic import Field, TypeAdapter, model_validator

from askfirst import RuntimeConfig
from askfirst.runtime.shapes import TurnDict, VerdictDict
from askfirst.surfaces.mcp import guidance, results
from askfirst.surfaces.service import bodies, replies
from askfirst.surfaces.service.calls import Service


class ListArguments(bodies.Body):
    """It needs nothing."""

    language: str | None = Field(None, description='The language of the wording, such as "es".')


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
    language: str | None = Field(None, description='The language of the wording, such as "es".')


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


@dataclass(frozen=True)
class Tool:
    """What a tool is for, takes, gives and does."""

    description: str
    arguments: type[bodies.Body]
    result: Any
    call: Callable[[Service, Any], Any]
    text: Callable[[Any], str]
    writes: Literal["once", "each time"] | None = None
    """Whether it adds to the store or the sinks, and whether the same call again adds more."""
    reads_words: bool = False
    """It may send the user's words to the operator's model server."""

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
                read_only_hint=self.writes is None,
                destructive_hint=False,
                idempotent_hint=self.writes != "each time",
                open_world_hint=self.reads_words and bool(config.model),
            ),
        )


def _open(service: Service, arguments: InterviewArguments) -> replies.Progress:
    return service.start(arguments) if arguments.id is None else service.progress(arguments.id)


def _complete(service: Service, call: CallArguments) -> replies.Progress:
    case = {"schema": call.tool_schema, "facts": call.arguments, "rules": call.rules}
    return service.start(bodies.CaseBody.model_validate(case | {"language": call.language}))


def _record(service: Service, arguments: RecordArguments) -> replies.Progress:
    return (service.latest if arguments.brief else service.record)(arguments.id)


TOOLS = {
    "solve": Tool(
        guidance.SOLVE,
        CaseArguments,
        TurnDict,
        Service.solve,
        results.turn_text,
        writes="each time",
        reads_words=True,
    ),
    "start_investigation": Tool(
        guidance.START_INVESTIGATION,
        CaseArguments,
        replies.Progress,
        Service.start,
        results.progress_text,
        writes="each time",
        reads_words=True,
    ),
    "reply": Tool(
        guidance.REPLY,
        ReplyArguments,
        replies.Progress,
        lambda service, arguments: service.reply(arguments.id, arguments),
        results.progress_text,
        writes="once",
        reads_words=True,
    ),
    "get_investigation": Tool(
        guidance.GET_INVESTIGATION,
        RecordArguments,
        replies.InvestigationRecord,
        _record,
        results.record_text,
    ),
    "alternatives": Tool(
        guidance.ALTERNATIVES,
        IdArguments,
        replies.Alternatives,
        lambda service, arguments: service.alternatives(arguments.id),
        results.alternatives_text,
    ),
    "interview": Tool(
        guidance.INTERVIEW,
        InterviewArguments,
        replies.Progress,
        _open,
        results.progress_text,
        writes="each time",
        reads_words=True,
    ),
    "complete_call": Tool(
        guidance.COMPLETE_CALL,
        CallArguments,
        replies.Progress,
        _complete,
        results.progress_text,
        writes="each time",
    ),
    "verify": Tool(
        guidance.VERIFY,
        VerifyArguments,
        VerdictDict,
        Service.verify,
        results.verdict_text,
        writes="each time",
    ),
    "open_case": Tool(
        guidance.OPEN_CASE,
        OpenArguments,
        replies.Progress,
        Service.open,
        results.progress_text,
        writes="each time",
    ),
    "note": Tool(
        guidance.NOTE,
        NoteArguments,
        replies.Progress,
        lambda service, arguments: service.note(arguments.id, arguments),
        results.progress_text,
        writes="each time",
    ),
    "assess": Tool(
        guidance.ASSESS,
        bodies.AssessBody,
        replies.Assessment,
        Service.assess,
        results.assessment_text,
    ),
    "advise": Tool(
        guidance.ADVISE, bodies.AdviseBody, replies.Advice, Service.advise, results.advice_text
    ),
    "list_rulebooks": Tool(
        guidance.LIST_RULEBOOKS,
        ListArguments,
        replies.RulebookList,
        lambda service, arguments: service.list_rulebooks(arguments.language),
        results.catalog_text,
    ),
    "describe_rulebook": Tool(
        guidance.DESCRIBE_RULEBOOK,
        NameArguments,
        replies.RulebookDescription,
        lambda service, arguments: service.describe_rulebook(arguments.name, arguments.language),
        results.rulebook_text,
    ),
    "check_rulebook": Tool(
        guidance.CHECK_RULEBOOK,
        bodies.CheckBody,
        replies.CheckReport,
        Service.check,
        results.findings_text,
    ),
    "diff_rulebooks": Tool(
        guidance.DIFF_RULEBOOKS,
        bodies.DiffBody,
        replies.DiffReport,
        Service.diff,
        results.differences_text,
    ),
}


def call_tool(service: Service, name: str, arguments: bodies.Body) -> Any:
    """A tool's result. It goes by name, so that the call can be sent to another process."""
    return TOOLS[name].call(service, arguments)
