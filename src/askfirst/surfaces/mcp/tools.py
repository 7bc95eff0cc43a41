"""The tools, as a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from mcp import types
from pydantic import Field, TypeAdapter, model_validator

from askfirst.runtime.shapes import TurnDict
from askfirst.surfaces.mcp import guidance
from askfirst.surfaces.service import bodies, replies
from askfirst.surfaces.service.calls import Service


class NoArguments(bodies.Body):
    """It takes nothing."""


class NameArguments(bodies.Body):
    """Which rulebook."""

    name: str = Field(description="A name from list_rulebooks.")


class IdArguments(bodies.Body):
    """Which investigation."""

    id: str = Field(description="The investigation's id.")


class ReplyArguments(bodies.ReplyBody, IdArguments):
    """`id` and `turn_number`, with one of: `value`; `skip`; `slot` and `value`; `facts`; `back`."""


class InterviewArguments(bodies.CaseBody):
    """One of `text`, `rulebook` or `rules` to begin, or `id` alone to carry on."""

    id: str | None = Field(None, description="An investigation to carry on.")

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        self.require_one_of("text", "rulebook", "rules", "id")
        if self.id is not None and len(self.model_dump(exclude_none=True)) > 1:
            raise ValueError("id goes alone; to add facts to an investigation, use reply")
        return self


@dataclass(frozen=True)
class Tool:
    """What a tool is for, takes, gives and does."""

    description: str
    arguments: type[bodies.Body]
    result: Any
    call: Callable[[Service, Any], Any]
    stores: bool = False

    def listing(self, name: str) -> types.Tool:
        """The tool as clients are told of it."""
        return types.Tool(
            name=name,
            description=self.description,
            input_schema=self.arguments.model_json_schema(),
            output_schema=TypeAdapter(self.result).json_schema(mode="serialization"),
            annotations=types.ToolAnnotations(
                read_only_hint=not self.stores, destructive_hint=False, open_world_hint=False
            ),
        )


def _open(service: Service, arguments: InterviewArguments) -> replies.Progress:
    return service.start(arguments) if arguments.id is None else service.progress(arguments.id)


TOOLS = {
    "solve": Tool(guidance.SOLVE, bodies.CaseBody, TurnDict, Service.solve),
    "start_investigation": Tool(
        guidance.START_INVESTIGATION, bodies.CaseBody, replies.Progress, Service.start, stores=True
    ),
    "reply": Tool(
        guidance.REPLY,
        ReplyArguments,
        replies.Progress,
        lambda service, arguments: service.reply(arguments.id, arguments),
        stores=True,
    ),
    "get_investigation": Tool(
        guidance.GET_INVESTIGATION,
        IdArguments,
        replies.InvestigationRecord,
        lambda service, arguments: service.record(arguments.id),
    ),
    "alternatives": Tool(
        guidance.ALTERNATIVES,
        IdArguments,
        replies.Alternatives,
        lambda service, arguments: service.alternatives(arguments.id),
    ),
    "interview": Tool(guidance.INTERVIEW, InterviewArguments, replies.Progress, _open, stores=True),
    "assess": Tool(guidance.ASSESS, bodies.AssessBody, replies.Assessment, Service.assess),
    "advise": Tool(guidance.ADVISE, bodies.AdviseBody, replies.Advice, Service.advise),
    "list_rulebooks": Tool(
        guidance.LIST_RULEBOOKS,
        NoArguments,
        replies.RulebookList,
        lambda service, _: service.list_rulebooks(),
    ),
    "describe_rulebook": Tool(
        guidance.DESCRIBE_RULEBOOK,
        NameArguments,
        replies.RulebookDescription,
        lambda service, arguments: service.describe_rulebook(arguments.name),
    ),
    "check_rulebook": Tool(
        guidance.CHECK_RULEBOOK, bodies.CheckBody, replies.CheckReport, Service.check
    ),
}
