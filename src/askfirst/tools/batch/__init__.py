"""Many problems or cases, from a file to a file.

In: JSON Lines, CSV or XLSX. Out: a Report for each row, in order, and the output file, which
appears whole or not at all and is never the input. Rows stream through, so that memory does not
grow with their number, and a row that cannot be used is a Result like any other.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from askfirst.tools.batch.cases import Entry
from askfirst.tools.batch.lines import read_json_lines
from askfirst.tools.batch.outputs import holds_turns, open_output
from askfirst.tools.batch.overwriting import refuse_to_overwrite_inputs
from askfirst.tools.batch.pool import solve_in_order
from askfirst.tools.batch.results import Result
from askfirst.tools.batch.solver import Job, Solver
from askfirst.tools.batch.tabular import is_sheet, read_sheets

__all__ = ["Job", "Report", "run_batch"]


@dataclass(slots=True)
class Report:
    """One row's result, where the row is, and the share of the input that is done."""

    result: Result
    id: object
    place: str
    line: int
    share: float | None


def run_batch(
    job: Job,
    source: Path,
    out: Path | None,
    *,
    turns: bool,
    note: Callable[[str], None],
    sheet: str | None = None,
    jobs: int | None = None,
    force: bool = False,
) -> Generator[Report, None, None]:
    """Solve each row. With `turns`, each Result has its Turn as JSON; `note` takes remarks."""
    if out:
        refuse_to_overwrite_inputs(out, source, job.rules)
    # One date for the whole run, even if it passes midnight.
    job = replace(job, config=replace(job.config, today=job.config.today or date.today()))
    job = replace(job, turns=turns or (out is not None and holds_turns(out)))
    with ExitStack() as stack:
        solver = stack.enter_context(closing(Solver(job)))
        output = out and stack.enter_context(open_output(out, source, solver.headings, force=force))
        entries: Generator[Entry, None, None]
        if is_sheet(source):
            entries = read_sheets(source, solver.problem, sheet, note)
        else:
            entries = read_json_lines(source, solver.problem)
        stack.enter_context(closing(entries))
        for entry, result in stack.enter_context(closing(solve_in_order(entries, solver, jobs))):
            if output:
                output(entry, result)
            if entry.case and result:
                yield Report(
                    result, entry.case.id, entry.table.place, entry.row.number, entry.share
                )
