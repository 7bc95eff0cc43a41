"""`askfirst diff`: what an edit of some rules changed."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, Tone, say, say_json
from askfirst.surfaces.flags import Group, argument, flag
from askfirst.surfaces.settings import load_config

_ENDINGS: dict[bool | None, tuple[Tone, Status]] = {
    True: ("good", Status.OK),
    False: ("bad", Status.FINDINGS),
    None: ("warning", Status.NOT_ANSWERED),
}


def diff(
    old: Annotated[Path, argument("OLD", "A rulebook, table or DMN model.")],
    new: Annotated[Path, argument("NEW", "Another, in any of those formats.")],
    goal: options.Goals = None,
    common: Annotated[
        bool, flag("common", None, "Compare only the goals and cases that both have.")
    ] = False,
    cases: Annotated[
        Path | None, flag("cases", "FILE", "Say who gains and loses among these cases.")
    ] = None,
    cost: Annotated[
        list[str] | None, flag("cost", "GOAL", "A goal of which more is a loss, as a tax is.")
    ] = None,
    *,
    config: Annotated[RuntimeConfig, Group(load_config, "today")],
    as_json: options.Json = False,
) -> None:
    """Prove that two versions of some rules decide alike, or show where they do not.

    Exits with 0 if every case is proven alike, 1 if some case differs, and 3 if it cannot tell.
    """
    import askfirst

    if cost and cases is None:
        raise InputError("--cost goes with --cases")
    result = askfirst.diff(
        options.rules_file(old),
        options.rules_file(new),
        goal=goal or None,
        common=common,
        cases=cases,
        costs=cost or (),
        today=config.today,
    )
    tone, status = _ENDINGS[result.same]
    if as_json:
        say_json(result.to_dict())
    else:
        for part in (*result.differences, *result.undecided, *filter(None, [result.impact])):
            say(f"{part}\n", wrap=False)
        say(result.verdict, tone)
    raise typer.Exit(status)
