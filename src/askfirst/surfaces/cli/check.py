"""`askfirst check`: lint files of rules."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfirst.errors import InputError, locate
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, counted, say, say_json
from askfirst.surfaces.flags import argument, flag

if TYPE_CHECKING:
    from askfirst.readers.book import Finding
    from askfirst.tools.check import Report

_HEADING = """\
# Each of these expects what the rules give now, right or wrong. Review them before you keep them.
examples:
"""


def check(
    files: Annotated[
        list[Path], argument("FILE", "Rulebooks, tables or DMN models, or folders of them.")
    ],
    coverage: Annotated[
        bool, flag("coverage", None, "List the branches that no example reaches.")
    ] = False,
    write_examples: Annotated[
        Path | None,
        flag(
            "write-examples",
            "NEW",
            "Write examples that reach those branches to a new file, for you to review.",
        ),
    ] = None,
    strict: Annotated[
        bool, flag("strict", None, "Fail on what is undecided or listed as unreached too.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Find the faults in a file of rules, and run its examples.

    Exits with 1 if there is a fault. What it cannot decide is named, and fails only with --strict.
    """
    from askfirst.tools.check import fails, inspect_file

    named = [each for file in files for each in _files_at(file)]
    if write_examples and len(named) > 1:
        raise InputError("--write-examples takes one rulebook")
    everything = []
    for file in named:
        report = inspect_file(options.rules_file(file))
        findings = report.findings + (report.uncovered if coverage else [])
        everything += findings
        if not as_json:
            _show(file, report, findings, coverage=coverage)
        if write_examples:
            _write(report, write_examples)
    if as_json:
        say_json([finding.to_dict() for finding in everything])
    failed = everything if strict else any(map(fails, everything))
    raise typer.Exit(Status.FINDINGS if failed else Status.OK)


def _show(file: Path, report: Report, findings: list[Finding], *, coverage: bool) -> None:
    from askfirst.tools.check import fails

    for finding in findings:
        say(f"{finding}\n", wrap=False)
    faults = sum(map(fails, findings))
    summary = counted(faults, "finding") if faults else "no findings"
    if undecided := sum(finding.code == "unchecked" for finding in findings):
        summary += f", {undecided} undecided"
    say(f"{file}: {summary}.", "bad" if faults else "warning" if undecided else "good", wrap=False)
    if (coverage or report.examples) and report.coverage and (missed := report.uncovered):
        reached = len(report.coverage.reached)
        advice = "--write-examples NEW writes more" if coverage else "--coverage lists the rest"
        say(f"Its examples reach {reached} of {reached + len(missed)} branches; {advice}.", "faint")


def _write(report: Report, out: Path) -> None:
    if report.coverage is None:
        raise InputError("--write-examples needs a YAML rulebook that loads")
    if entries := report.coverage.new_examples:
        try:
            with out.open("x", encoding="utf-8") as stream:
                stream.write(_HEADING + "".join(entries))
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", str(out)) from None
        say(f"Wrote {counted(len(entries), 'example')} to {out}.", "strong", err=True)
    elif not report.coverage.beyond:
        say("The examples reach every branch, so none was written.", "strong", err=True)
    for at, event in report.coverage.beyond:
        message = f"found no case with a result where {event}"
        say(locate(message, at.file, at.line, at.column, None), "warning", err=True, wrap=False)


def _files_at(place: Path) -> list[Path]:
    from askfirst.surfaces.folders import rulebook_files

    if not place.is_dir():
        if not options.rules_file(place).is_file():
            raise InputError("there is no such file", str(place))
        return [place]
    if not (found := rulebook_files(place)):
        raise InputError("this folder has no rulebook, table or DMN model in it", str(place))
    return found
