"""Runs an investigation to its end by elicitation, on either generation of the protocol.

Before 2026-07-28 the server sends each form in the middle of the call. Since then the call returns
the form, and the client calls again with the answer and a bookmark that says where we were.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import BaseModel

from askfirst.surfaces.mcp.forms import form_for, reply_from
from askfirst.surfaces.service.bodies import ReplyBody
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.replies import Progress
from askfirst.surfaces.service.workers import Workers

MAX_ROUNDS = 10
"""How many forms one call may return: the SDKs' clients abandon a call that needs more."""


class _Bookmark(BaseModel):
    """It needs no seal, since a client that has the id may reply to any turn in any case."""

    id: str
    turn_number: int
    rounds: int


@dataclass(frozen=True)
class Pause:
    """Where the call left the investigation and, if that is not its end, how to go on."""

    progress: Progress
    next_step: str | None = None


class InterviewCall:
    """One call of the `interview` tool."""

    def __init__(self, workers: Workers, context: ServerRequestContext[Any]) -> None:
        self._workers = workers
        self._context = context

    async def run(self, progress: Progress, rounds: int = 0) -> Pause | types.InputRequiredResult:
        """Ask until nothing is left to ask, or the client must be heard from."""
        protocol = self._context.protocol_version
        while question := progress["turn"]["question"]:
            if question["secret"]:
                return Pause(progress, _keep_out_of_forms(progress))
            if not self._client_has_forms():
                return Pause(progress, _relay(progress, question["bands"]))
            form = form_for(progress["turn"], question, protocol)
            if protocol in MODERN_PROTOCOL_VERSIONS:
                return _hand_over(progress, form, rounds)
            try:
                filled = await self._context.session.elicit_form(
                    form.message, form.requested_schema, self._context.request_id
                )
            except MCPError:
                return Pause(progress, _relay(progress, question["bands"]))
            if filled.action == "cancel":
                return _cancelled(progress)
            progress = await self._reply(progress, filled)
        return Pause(progress)

    async def resume(
        self, state: str, responses: types.InputResponses | None
    ) -> Pause | types.InputRequiredResult:
        """Take the form that the client has come back with, and run on."""
        bookmark = _Bookmark.model_validate_json(state)
        progress = await self._workers.run(Service.progress, bookmark.id)
        filled = (responses or {}).get("answer")
        is_waiting = (
            progress["turn"]["question"] and progress["turn_number"] == bookmark.turn_number
        )
        if is_waiting and isinstance(filled, types.ElicitResult):
            if filled.action == "cancel":
                return _cancelled(progress)
            progress = await self._reply(progress, filled)
        return await self.run(progress, bookmark.rounds)

    async def _reply(self, progress: Progress, filled: types.ElicitResult) -> Progress:
        body = ReplyBody(
            turn_number=progress["turn_number"], **reply_from(filled, progress["turn"])
        )
        return await self._workers.run(Service.reply, progress["id"], body)

    def _client_has_forms(self) -> bool:
        capabilities = self._context.session.client_capabilities
        modes = capabilities.elicitation if capabilities else None
        # A client that names no mode is from before there were modes, and has forms.
        return modes is not None and (modes.form is not None or modes.url is None)


def _hand_over(
    progress: Progress, form: types.ElicitRequestFormParams, rounds: int
) -> Pause | types.InputRequiredResult:
    if rounds >= MAX_ROUNDS:
        return Pause(progress, f"There is more to ask. {_carry_on(progress)}")
    bookmark = _Bookmark(id=progress["id"], turn_number=progress["turn_number"], rounds=rounds + 1)
    return types.InputRequiredResult(
        input_requests={"answer": types.ElicitRequest(params=form)},
        request_state=bookmark.model_dump_json(),
    )


def _relay(progress: Progress, ranges: list[str]) -> str:
    bands = "; ".join(ranges)
    return (
        f"This client cannot show forms, so ask the user:\n\n{progress['turn']['message']}\n\n"
        f"{bands and f'A range will do: {bands}. '}"
        f'Then call reply with id "{progress["id"]}", turn_number {progress["turn_number"]} and '
        "their answer as value."
    )


def _keep_out_of_forms(progress: Progress) -> str:
    return (
        "The next fact is secret, so no form asks for it, and nor should you. The user can type it "
        f"at `askfirst chat --ask --resume {progress['id']}`; or call reply with skip to go on "
        f"without it. {_carry_on(progress)}"
    )


def _cancelled(progress: Progress) -> Pause:
    return Pause(progress, f"The user closed the form; nothing is lost. {_carry_on(progress)}")


def _carry_on(progress: Progress) -> str:
    return f'To carry on, call interview with only id "{progress["id"]}".'
