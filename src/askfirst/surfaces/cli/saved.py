"""`askfirst list`, `export`, `alternatives` and `delete`: the investigations that are saved."""

from __future__ import annotations

import textwrap
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import askfirst
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import columns, say, say_json
from askfirst.surfaces.cli.turns import alternative_lines
from askfirst.surfaces.flags import Group, argument, flag
from askfirst.surfaces.settings import load_config

TITLE_WIDTH = 48

_STATES = {
    "ANSWERED": "answered",
    "QUESTION_NEEDED": "waiting",
    "CONTRADICTION_DETECTED": "conflict",
}

Id = Annotated[str, argument("ID", "As `list` shows it.")]


class Format(StrEnum):
    """What `export` can print."""

    JSON = "json"
    MERMAID = "mermaid"


def list_investigations(*, as_json: options.Json = False, config: options.StoreConfig) -> None:
    """List the saved investigations."""
    with askfirst.Engine(config) as engine:
        saved = engine.investigations()
    if as_json:
        say_json([*map(asdict, saved)])
        return
    if not saved:
        say("Nothing is saved yet. `askfirst chat` starts an investigation.")
        return
    rows: list[tuple[str, ...]] = [("Id", "Updated", "Turns", "State", "About")]
    for each in saved:
        updated = f"{each.updated_at.astimezone():%Y-%m-%d %H:%M}"
        title = textwrap.shorten(each.title, TITLE_WIDTH, placeholder="…")
        rows.append(
            (each.id, updated, str(each.turns), _STATES.get(each.terminal, "stopped"), title)
        )
    heading, *lines = columns(rows)
    say(heading, "faint", wrap=False)
    say("\n".join(lines), wrap=False)


def export(
    investigation_id: Id,
    form: Annotated[
        Format, flag("format", None, "The whole record, or its graph as a diagram.")
    ] = Format.JSON,
    as_json: options.Json = False,
    *,
    config: Annotated[RuntimeConfig, Group(load_config, "ask", "data_dir")],
) -> None:
    """Print an investigation as JSON, or its graph as Mermaid."""
    with askfirst.Engine(config) as engine:
        investigation = engine.resume(investigation_id)
        if form is Format.JSON or as_json:
            say_json(investigation.export(), indent=2)
        else:
            say(investigation.mermaid().rstrip(), wrap=False)


def alternatives(
    investigation_id: Id, *, as_json: options.Json = False, config: options.StoreConfig
) -> None:
    """Say what would change an investigation's outcome, nearest first."""
    with askfirst.Engine(config) as engine:
        investigation = engine.resume(investigation_id)
        if as_json:
            say_json([each.to_dict() for each in investigation.alternatives()])
        else:
            say("\n".join(alternative_lines(investigation)))


def delete(
    ids: Annotated[list[str], argument("ID", "As `list` shows them.")],
    config: options.StoreConfig,
) -> None:
    """Delete investigations, with every answer in them and the copies of their text."""
    with askfirst.Engine(config) as engine:
        for each in ids:
            engine.delete(each)
            say(f"Deleted {each}.")
