"""`askfirst serve`, `mcp` and `studio`, whose libraries are optional."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from askfirst.errors import InputError
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.cli.options import Config, rules_file
from askfirst.surfaces.flags import Group, argument, flag, setting
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.options import Deadlines
from askfirst.surfaces.settings import load_config

Rules = Annotated[
    Path | None,
    setting(
        "rules",
        "DIR",
        "A folder of rulebooks and tables to serve, in place of the shipped examples.",
    ),
]


def serve(
    *,
    rules: Rules = None,
    config: Config,
    settings: Annotated[ServerSettings, Group(ServerSettings)],
) -> None:
    """Serve the web page and the HTTP API."""
    with _needing_extras("serve"):
        from askfirst.surfaces.http.server import run

    run(config, settings, rules)


def mcp(
    *, rules: Rules = None, config: Config, deadlines: Annotated[Deadlines, Group(Deadlines)]
) -> None:
    """Serve an assistant over MCP, on standard input and output."""
    with _needing_extras("mcp"):
        from askfirst.surfaces.mcp.server import run

    run(config, rules, deadlines)


def studio(
    file: Annotated[Path, argument("FILE", "A rulebook, a decision table or a DMN model.")],
    config: Annotated[RuntimeConfig, Group(load_config, "ask", "today")],
    port: Annotated[int, flag("port", "N", "0 takes any free port.", min=0, max=65535)] = 0,
) -> None:
    """Serve a page that checks, draws and tries your rules each time that you save them."""
    if (path := rules_file(file)).is_dir():
        raise InputError("this is a folder; name one file in it", str(file))
    if not path.is_file():
        raise InputError("there is no such file", str(file))
    with _needing_extras("studio"):
        from askfirst.surfaces.studio.app import run

    run(path, config, port)


@contextmanager
def _needing_extras(command: str) -> Iterator[None]:
    """Turn a failed import of an optional library into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"`askfirst {command}` needs the optional server libraries ({error.name} is missing). "
            'Install them from the askfirst folder with: pip install ".[all]"'
        ) from error
