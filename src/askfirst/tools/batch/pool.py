"""Solving in order: in this process at first, and on every core once solving proves slow."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Generator, Iterator
from functools import cache
from itertools import chain, islice
from typing import TypeAlias, TypeVar

from askfirst.errors import InputError
from askfirst.tools.batch.cases import Case, Entry
from askfirst.tools.batch.results import Result
from askfirst.tools.batch.solver import Job, Solver
from askfirst.tools.processes import cores, serve_parent

_Work = TypeVar("_Work")
Solved: TypeAlias = tuple[Entry, Result | None]

SECONDS_ALONE = 1.0
"""How long to work before starting other processes, which takes about as long again."""
SECONDS_TO_SEND = 0.000_1
"""About what it costs to send a row to another process. Quicker rows are solved in this one."""
CHUNK_ROWS = 64
CHUNKS_AHEAD = 3
"""For each process. No more than this is read ahead of what has been written."""
MAX_READINGS = 8
"""How many texts a language model is given at once."""
MAX_JOBS = 61
"""The most processes that a pool can have on Windows."""


def solve_in_order(
    entries: Iterator[Entry], solver: Solver, jobs: int | None
) -> Generator[Solved, None, None]:
    """Each entry, with the result of its case if it has one."""
    if solver.job.config.model and not solver.job.rules:
        yield from _on_threads(entries, solver, jobs or MAX_READINGS)
        return
    jobs = min(jobs or cores(), MAX_JOBS)
    solving = 0.0
    for rows, entry in enumerate(entries):
        started = time.process_time()
        result = solver.solve(entry.case) if entry.case else None
        solving += time.process_time() - started
        yield entry, result
        if jobs > 1 and solving > SECONDS_ALONE + rows * SECONDS_TO_SEND:
            break
    ahead = list(islice(entries, CHUNK_ROWS))
    if len(ahead) < CHUNK_ROWS:
        yield from ((entry, solver.solve(entry.case) if entry.case else None) for entry in ahead)
    else:
        yield from _on_every_core(chain(ahead, entries), solver.job, jobs)


def _on_threads(entries: Iterator[Entry], solver: Solver, threads: int) -> Iterator[Solved]:
    """For texts that wait on a model. Unlike an executor, this pool does not hold up Ctrl-C."""
    from multiprocessing.pool import ThreadPool

    def solve(entry: Entry) -> Solved:
        return entry, solver.solve(entry.case) if entry.case else None

    with ThreadPool(threads) as pool:
        started = (pool.apply_async(solve, (entry,)) for entry in entries)
        yield from (each.get() for each in _ahead(started, threads * CHUNKS_AHEAD))


def _on_every_core(entries: Iterator[Entry], job: Job, jobs: int) -> Iterator[Solved]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Not forked: by now this process may have threads, and a solver with state of its own.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), serve_parent)
    chunks = iter(lambda: list(islice(entries, CHUNK_ROWS)), [])
    started = ((rows, pool.submit(_solve, job, [row.case for row in rows])) for rows in chunks)
    try:
        for rows, results in _ahead(started, jobs * CHUNKS_AHEAD):
            yield from zip(rows, results.result(), strict=True)
    except BrokenProcessPool:
        raise InputError("a worker process was stopped; if memory is short, try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _ahead(started: Iterator[_Work], most: int) -> Iterator[_Work]:
    """Each piece of work in order, with this many under way."""
    waiting = deque(islice(started, most))
    while waiting:
        yield waiting.popleft()
        waiting.extend(islice(started, 1))


_solver_for = cache(Solver)


def _solve(job: Job, cases: list[Case | None]) -> list[Result | None]:
    return [_solver_for(job).solve(case) if case else None for case in cases]
