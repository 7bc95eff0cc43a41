"""`askfirst check`: lint files of rules."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, counted, say, say_json


def check(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Rulebooks, tables or DMN models, or folders of them."),
    ],
    as_json: options.Json = False,
) -> None:
    """Find the faults in a file of rules, and run its examples.

    Exits with 1 if there is a finding.
    """
    from askfirst.tools.check import check_file

    named = [each for file in files for each in _files_at(file)]
    results = [(file, check_file(options.rules_file(file))) for file in named]
    if as_json:
        say_json([finding.to_dict() for _, findings in results for finding in findings])
    else:
        for file, findings in results:
            for finding in findings:
                say(f"{finding}\n", wrap=False)
            summary = counted(len(findings), "finding") if findings else "no findings"
            say(f"{file}: {summary}.", "bad" if findings else "good", wrap=False)
    raise typer.Exit(Status.FINDINGS if any(findings for _, findings in results) else Status.OK)


def _files_at(place: Path) -> list[Path]:
    from askfirst.surfaces.folders import rule_files

    if not place.is_dir():
        if not options.rules_file(place).is_file():
            raise InputError("there is no such file", str(place))
        return [place]
    if not (found := rule_files(place)):
        raise InputError("this folder has no rulebook, table or DMN model in it", str(place))
    return found
