"""Which rows of a long table the facts rule out, remembered by column and by value."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from askfirst.problem import Const, Expr, Number, Op, Ref, Row, Table, Undefined, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import exact, identity, is_number

LONG_TABLE = 48
"""A table with no more rows than this is read row by row."""
MAX_CELL_PARTS = 200
MAX_REMEMBERED = 4096
"""How many values, other than numbers, are remembered for each column."""

_TESTS = frozenset({"lt", "le", "gt", "ge", "eq", "in"})


@dataclass(frozen=True, slots=True, eq=False)
class _Cell:
    """A test that compares one name with constants, and the numbers among those."""

    expr: Expr
    ref: Ref
    cuts: set[Number]


class _Column:
    """The cells that test one name, and the rows that each is in."""

    def __init__(self, ref: Ref) -> None:
        self.ref = ref
        self.cells: dict[_Cell, int] = {}
        self._by_value: dict[Hashable, int] = {}
        self._by_stretch: tuple[list[Number], list[int]] | None = None

    def rows_failing(self, value: Value) -> int:
        if is_number(value):
            cuts, rows = self._by_stretch = self._by_stretch or self._stretches()
            return rows[bisect_left(cuts, value) + bisect_right(cuts, value)]
        key = identity(value)
        failing = self._by_value.get(key)
        if failing is None:
            failing = 0
            for cell, holders in self.cells.items():
                failing |= holders if self._fails(cell, value) else 0
            if len(self._by_value) < MAX_REMEMBERED:
                self._by_value[key] = failing
        return failing

    def _fails(self, cell: _Cell, value: Value) -> bool:
        return Evaluation({self.ref.name: value}, {})(cell.expr) is not True

    def _stretches(self) -> tuple[list[Number], list[int]]:
        """The cells' numbers, and the rows that fail below the first, at it, above it, and so on.

        A cell's result changes only at its own numbers, so it is evaluated only around those.
        """
        cuts = sorted({cut for cell in self.cells for cut in cell.cuts})
        edges = [min(cuts, default=0) - 1, *cuts, max(cuts, default=0) + 1]
        changes = [0] * (2 * len(cuts) + 1)
        for cell, holders in self.cells.items():
            probes: list[tuple[int, Number]] = [(0, edges[0])]
            for at in sorted(bisect_left(cuts, cut) for cut in cell.cuts):
                above = exact(Fraction(cuts[at] + edges[at + 2], 2))
                probes += ((2 * at + 1, cuts[at]), (2 * at + 2, above))
            failed = False
            for stretch, value in probes:
                if self._fails(cell, value) != failed:
                    changes[stretch] ^= holders
                    failed = not failed
        rows = changes[:1]
        for change in changes[1:]:
            rows.append(rows[-1] ^ change if change else rows[-1])
        return cuts, rows


class RowIndex:
    """Covers the rows that are conjunctions of such cells; none of those can be undefined."""

    def __init__(self, table: Table, defined: frozenset[str]) -> None:
        self._rows = table.rows
        columns: dict[str, _Column] = {}
        read = cache(_cell)
        for number, row in enumerate(table.rows):
            parts = (
                row.when.args if isinstance(row.when, Op) and row.when.name == "and" else [row.when]
            )
            cells = [cell for cell in map(read, parts) if cell and cell.ref.name not in defined]
            # One cell of each column is enough, and keeps a column's cells in different rows.
            by_name = {cell.ref.name: cell for cell in cells} if len(cells) == len(parts) else {}
            for name, cell in by_name.items():
                column = columns.get(name) or columns.setdefault(name, _Column(cell.ref))
                column.cells[cell] = column.cells.get(cell, 0) | 1 << number
        self._columns = sorted(columns.values(), key=lambda column: len(column.cells))
        self.refs = [column.ref for column in columns.values()]

    def candidates(self, facts: Mapping[str, Value]) -> Iterator[Row]:
        """In order, some rows that include every one that might fire."""
        left = (1 << len(self._rows)) - 1
        for column in self._columns:
            if column.ref.name in facts and left & left - 1:
                left &= ~column.rows_failing(facts[column.ref.name])
        while left:
            lowest = left & -left
            yield self._rows[lowest.bit_length() - 1]
            left ^= lowest


@lru_cache(maxsize=32)
def row_index(table: Table, defined: frozenset[str]) -> RowIndex:
    """The index of a long table, built on first use. The `defined` names are not variables."""
    return RowIndex(table, defined)


def _cell(expr: Expr) -> _Cell | None:
    refs: list[Ref] = []
    cuts: set[Number] = set()
    parts = [expr]
    for part in parts:
        if len(parts) > MAX_CELL_PARTS:
            return None
        match part:
            case Op("and" | "or" | "not", args):
                parts += args
            case Op(name, (Ref() as ref, Const(value))) if name in _TESTS and not isinstance(
                value, Undefined
            ):
                cuts.update(filter(is_number, value if isinstance(value, tuple) else (value,)))
                refs.append(ref)
            case Ref():
                refs.append(part)
            case _:
                return None
    return _Cell(expr, refs[0], cuts) if len({ref.name for ref in refs}) == 1 else None
