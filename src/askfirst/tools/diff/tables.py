"""Two versions of a long table, compared only around the rows that were edited or moved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from askfirst.problem import Expr, Problem, Table
from askfirst.problem.expressions import walk
from askfirst.reasoning.circuit.terms import bits
from askfirst.reasoning.finding import Copy, Finder, Question
from askfirst.tools.check.regions import Regions

LONG = 20
"""A table with no more rows than this is compared whole."""


def with_old_tables(finder: Finder, old: Expr, new: Expr) -> Copy:
    """Puts each long table back as it was, if that is proven to make no difference.

    Where it does make one, the Finder keeps the case.
    """
    copy, before, after = Copy(finder.graph), _long_tables(old), _long_tables(new)
    edited = (
        [each for each in one if each not in two] for one, two in ((before, after), (after, before))
    )
    for one, other in zip(*edited, strict=False):
        tests = (finder.term(row.when) for row in (*one.rows, *other.rows))
        if (
            (one.policy, one.default) == (other.policy, other.default)
            and not any(test.shape.risky for test in tests)
            and all(finder.find(each) is None for each in _near_edits(finder, one, other))
        ):
            copy.swap(other, one)
    return copy


def _long_tables(root: Expr) -> list[Table]:
    return [each for each in walk(root) if isinstance(each, Table) and len(each.rows) > LONG]


def _near_edits(finder: Finder, old: Table, new: Table) -> Iterator[Question]:
    """For each row that is not in its old place: can the rows that overlap it differ there?"""
    rows, intern = (*old.rows, *new.rows), Copy(finder.graph)
    regions = Regions(replace(old, rows=rows), Problem("table", "", finder.variables, ()))
    # Rows that keep their order are found greedily; to miss one costs only a question.
    where = {(row.when, row.then): at for at, row in enumerate(old.rows)}
    moved, last = set(range(len(rows))), -1
    for place, row in enumerate(new.rows, len(old.rows)):
        if (at := where.get((row.when, row.then), -1)) > last:
            moved.difference_update((at, place))
            last = at
    for place in sorted(moved):
        near = [*bits(regions.rows_meeting(regions.boxes[place]))]
        one, other = (
            intern(
                replace(old, rows=tuple(rows[at] for at in near if (at < len(old.rows)) is side))
            )
            for side in (True, False)
        )
        yield Question(rows[place].when, ((one, other),))
