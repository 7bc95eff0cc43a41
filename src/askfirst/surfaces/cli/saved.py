"""`askfirst list`, `export`, `alternatives` and `delete`: the investigations that are saved."""

from __future__ import annotations

import textwrap
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import columns, say, say_json
from askfirst.surfaces.cli.turns import alternative_lines

if TYPE_CHECKING:
    from askfirst import Engine

TITLE_WIDTH = 48

_STATES = {
    "ANSWERED": "answered",
    "QUESTION_NEEDED": "waiting",
    "CONTRADICTION_DETECTED": "conflict",
}


class Format(StrEnum):
    """What `export` can print."""

    JSON = "json"
    MERMAID = "mermaid"


def list_investigations(as_json: options.Json = False, data_dir: options.DataDir = None) -> None:
    """List the saved investigations."""
    with _engine(data_dir) as engine:
        saved = engine.investigations()
    if as_json:
        say_json(
            [
                {
                    "id": each.id,
                    "title": each.title,
                    "turns": each.turns,
                    "terminal": each.terminal,
                    "created_at": each.created_at.isoformat(),
                    "updated_at": each.updated_at.isoformat(),
                }
                for each in saved
            ]
        )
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
    investigation_id: Annotated[str, typer.Argument(metavar="ID", help="As `list` shows it.")],
    form: Annotated[
        Format, typer.Option("--format", help="The whole record, or its graph as a diagram.")
    ] = Format.JSON,
    ask: options.Ask = False,
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
) -> None:
    """Print an investigation as JSON, or its graph as Mermaid."""
    with _engine(data_dir, ask=ask) as engine:
        investigation = engine.resume(investigation_id)
        if form is Format.JSON or as_json:
            say_json(investigation.export(), indent=2)
        else:
            say(investigation.mermaid().rstrip(), wrap=False)


def alternatives(
    investigation_id: Annotated[str, typer.Argument(metavar="ID", help="As `list` shows it.")],
    as_json: options.Json = False,
    data_dir: options.DataDir = None,
) -> None:
    """Say what would change an investigation's outcome, nearest first."""
    with _engine(data_dir) as engine:
        investigation = engine.resume(investigation_id)
        if as_json:
            say_json([each.to_dict() for each in investigation.alternatives()])
        else:
            say("\n".join(alternative_lines(investigation)))


def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID", help="As `list` shows them.")],
    data_dir: options.DataDir = None,
) -> None:
    """Delete investigations, with every answer in them and the copies of their text."""
    with _engine(data_dir) as engine:
        for each in ids:
            engine.delete(each)
            say(f"Deleted {each}.")


def _engine(data_dir: Path | None, *, ask: bool = False) -> closing[Engine]:
    from askfirst import Engine
    from askfirst.surfaces.settings import load_config

    return closing(Engine(load_config(ask=ask, data_dir=data_dir)))
