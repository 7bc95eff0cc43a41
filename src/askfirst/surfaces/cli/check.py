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
        list[Path], typer.Argument(metavar="FILE", help="Rulebooks, tables or DMN models.")
    ],
    as_json: options.Json = False,
) -> None:
    """Find the faults in a file of rules, and run its examples.

    Exits with 1 if there is a finding.
    """
    from askfirst.runtime.check import check_file

    paths = [options.rules_file(file) for file in files]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise InputError("there is no such file", str(missing))
    results = [(file, check_file(path)) for file, path in zip(files, paths, strict=True)]
    if as_json:
        say_json([finding.to_dict() for _, findings in results for finding in findings])
    else:
        for file, findings in results:
            for finding in findings:
                say(f"{finding}\n", wrap=False)
            summary = counted(len(findings), "finding") if findings else "no findings"
            say(f"{file}: {summary}.", "bad" if findings else "good", wrap=False)
    raise typer.Exit(Status.FINDINGS if any(findings for _, findings in results) else Status.OK)
