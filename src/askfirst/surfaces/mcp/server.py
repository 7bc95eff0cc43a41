"""Serves the tools on standard input and output."""

from __future__ import annotations

import asyncio
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server import Server
from mcp.server.context import ServerRequestContext
from mcp.server.stdio import stdio_server
from pydantic import ValidationError

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.surfaces.mcp import guidance
from askfirst.surfaces.mcp.interview import InterviewCall, Pause
from askfirst.surfaces.mcp.results import TEXTS, brief
from askfirst.surfaces.mcp.tools import TOOLS
from askfirst.surfaces.service.bodies import describe_faults
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.service.options import Deadlines
from askfirst.surfaces.service.processes import get_ready
from askfirst.surfaces.service.workers import Workers

Context = ServerRequestContext[Any]
Result = types.CallToolResult | types.InputRequiredResult


def run(config: RuntimeConfig, rules: Path | None, deadlines: Deadlines) -> None:
    """Serve one client until it closes standard input."""
    with Engine(config) as engine:
        service = Service(engine, RulebookCatalog(rules))
        get_ready(config)
        with closing(Workers(service, deadlines)) as workers:
            asyncio.run(_serve(create_server(service, workers)))


def create_server(service: Service, workers: Workers) -> Server[Any]:
    """The SDK's low-level server, whose tools can take the HTTP bodies just as they are."""
    config = service.engine.config
    listing = types.ListToolsResult(tools=[tool.listing(n, config) for n, tool in TOOLS.items()])

    async def list_tools(context: Context, params: object) -> types.ListToolsResult:
        return listing

    async def on_call(context: Context, params: types.CallToolRequestParams) -> Result:
        try:
            return await _call(workers, context, params)
        except ValidationError as error:
            return _error(describe_faults(error.errors()))
        except InputError as error:
            return _error(service.explain(error))

    return Server(
        "askfirst",
        version=version("askfirst"),
        instructions=guidance.INSTRUCTIONS + ("" if service.asking else guidance.GATE_OFF),
        on_list_tools=list_tools,
        on_call_tool=on_call,
    )


async def _serve(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _call(workers: Workers, context: Context, params: types.CallToolRequestParams) -> Result:
    tool = TOOLS.get(params.name)
    if tool is None:
        raise MCPError(types.INVALID_PARAMS, f"no such tool; there are: {', '.join(TOOLS)}")
    arguments = tool.arguments.model_validate(params.arguments or {})
    interview, next_step = InterviewCall(workers, context), None
    if params.name == "interview" and params.request_state is not None:
        reply = await interview.resume(params.request_state, params.input_responses)
    else:
        reply = await workers.run(tool.call, *tool.inputs(arguments))
        reply = await interview.run(reply) if params.name == "interview" else reply
    if isinstance(reply, types.InputRequiredResult):
        return reply
    data: Any = reply
    if isinstance(reply, Pause):
        data, next_step = reply.progress, reply.next_step
    blocks = filter(None, (TEXTS[tool.result.__name__](data), next_step))
    return types.CallToolResult(
        content=[types.TextContent(text=block) for block in blocks],
        structured_content=brief(data) if getattr(arguments, "brief", False) else data,
    )


def _error(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)
