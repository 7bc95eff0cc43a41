"""`askfirst batch`: a file of problems or cases."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfirst.errors import InputError, locate
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, counted, say
from askfirst.surfaces.flags import argument, flag

if TYPE_CHECKING:
    from askfirst.tools.batch import Report

REPORTED_BAD_ROWS = 100
REDRAW_SECONDS = 0.1


def batch(
    file: Annotated[
        Path,
        argument(
            "FILE", "JSON Lines, CSV or XLSX; - for JSON Lines on standard input.", allow_dash=True
        ),
    ],
    rules: options.Rules = None,
    out: Annotated[
        Path | None,
        flag(
            "out",
            "FILE",
            "A .csv or .xlsx gets the sheet with results added; a .jsonl, a Turn a line.",
        ),
    ] = None,
    force: Annotated[
        bool, flag("force", None, "Let --out replace any file, even an edited output.")
    ] = False,
    brief: Annotated[
        bool,
        flag("brief", None, "With --rules, JSON lines hold results and no proof: far quicker."),
    ] = False,
    goal: options.Goals = None,
    sheet: Annotated[str | None, flag("sheet", "NAME", "One sheet of a workbook.")] = None,
    jobs: Annotated[
        int | None, flag("jobs", "N", "Processes to use; by default, every core.", min=1)
    ] = None,
    as_json: options.Json = False,
    *,
    config: options.Config,
) -> None:
    """Solve a file of problems, or of cases for some rules.

    Each row has `text`, and may have `id` and `key`; with --rules it has one column for each fact.
    Exits with 1 if a row could not be read, and with 2 if the file could not.
    """
    from askfirst.tools.batch import Job, run_batch

    if goal and rules is None:
        raise InputError("--goal goes with --rules; a word problem asks its own question")
    if brief and rules is None:
        raise InputError("--brief goes with --rules")
    job = Job(config, rules and options.rules_file(rules), tuple(goal or ()), brief=brief)
    to_read = out is None and not as_json and sys.stdout.isatty()
    reports = run_batch(
        job,
        file,
        out,
        turns=out is None and not to_read,
        sheet=sheet,
        jobs=jobs,
        force=force,
        note=_note,
    )
    started = time.monotonic()
    try:
        with closing(reports):
            verdicts = _follow(reports, None if out else _show if to_read else _print_turn)
    except KeyboardInterrupt:
        say("\nStopped." + (f" {out} was not written." if out else ""), "warning", err=True)
        raise
    _summarise(verdicts, time.monotonic() - started, out)
    if verdicts["fact missing"] and not config.ask_serving_enabled:
        say("Add --ask to get the question for a missing fact.", "faint", err=True)
    raise typer.Exit(Status.FINDINGS if verdicts["bad"] else Status.OK)


def _follow(reports: Iterator[Report], show: Callable[[Report], None] | None) -> Counter[str]:
    """Show each row as it is done, and count the verdicts."""
    verdicts: Counter[str] = Counter()
    with _progress(show is None or not sys.stdout.isatty()) as advance:
        for report in reports:
            fault = report.result.fault
            verdicts["bad" if fault else report.result.verdict] += 1
            if fault and verdicts["bad"] <= REPORTED_BAD_ROWS:
                say(
                    locate(fault, report.place, report.line, None, None),
                    "bad",
                    err=True,
                    wrap=False,
                )
            if show:
                show(report)
            advance(report.share)
    return verdicts


def _print_turn(report: Report) -> None:
    print(report.result.json, flush=True)


def _note(text: str) -> None:
    say(f"note: {text}", "warning", err=True)


def _show(report: Report) -> None:
    result = report.result
    name = f"Line {report.line}" if report.id is None else report.id
    say(f"{name}: {result.verdict}", "good" if result.answered else "warning")
    say("\n".join(f"  {line}" for line in result.message.splitlines()))


def _summarise(verdicts: Counter[str], seconds: float, out: Path | None) -> None:
    parts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    summary = f"{counted(verdicts.total(), 'row')} in {seconds:.1f} s{parts and ': '}{parts}."
    if verdicts["bad"] > REPORTED_BAD_ROWS:
        summary += f" The first {REPORTED_BAD_ROWS} bad rows are above; all are in the output."
    say(summary + (f" Wrote {out}." if out else ""), "strong", err=True)


@contextmanager
def _progress(wanted: bool) -> Iterator[Callable[[float | None], None]]:
    """A function to call with the share that is done, after each row."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda share: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.fields[rows]:,} rows"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None, rows=0)
    rows, drawn = 0, 0.0

    def advance(share: float | None) -> None:
        nonlocal rows, drawn
        rows += 1
        if time.monotonic() - drawn > REDRAW_SECONDS:
            drawn = time.monotonic()
            bar.update(task, total=share and 1, completed=share, rows=rows)

    with bar:
        yield advance
