"""`askfirst.diff`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from askfirst.errors import InputError
from askfirst.runtime.engine import day_of
from askfirst.runtime.rulebook import Goals, Rulebook, load_for_deciding
from askfirst.tools.diff.comparing import compare
from askfirst.tools.diff.results import Comparison

Rules: TypeAlias = Rulebook | str | PathLike[str]


def diff(
    old: Rules,
    new: Rules,
    *,
    goal: Goals = None,
    common: bool = False,
    cases: str | PathLike[str] | Iterable[Mapping[str, object]] | None = None,
    costs: Collection[str] = (),
    today: date | str | None = None,
) -> Comparison:
    """Prove that two versions of some rules decide every case alike, or find cases that differ.

    Each is a Rulebook or a file. With `common`, goals and cases that only one has are left out.
    `cases`, a file or dicts of facts, are decided by both on `today`; the proof is for every day.
    """
    day, books = day_of(today), (_loaded(old, goal), _loaded(new, goal))
    found = None
    if cases is not None:
        from askfirst.tools.diff.impact import impact

        if isinstance(cases, str | PathLike) and str(cases) == "-":
            raise InputError("the cases are read twice, so they must be in a file")
        given = Path(cases) if isinstance(cases, str | PathLike) else list(cases)
        found = impact(*books, given, day, [costs] if isinstance(costs, str) else costs)
    result = compare(books[0]._book, books[1]._book, day, common=common)
    result.impact = found
    return result


def _loaded(rules: Rules, goal: Goals) -> Rulebook:
    if isinstance(rules, Rulebook):
        if rules._book.problem.schema is not None:
            raise InputError("diff compares rules, and not a tool's schema")
        return rules if goal is None else rules.with_goal(goal)
    if not isinstance(rules, str | PathLike):
        raise InputError(f"rules must be a Rulebook or a file, not a {type(rules).__name__}")
    return load_for_deciding(Path(rules), goal)
