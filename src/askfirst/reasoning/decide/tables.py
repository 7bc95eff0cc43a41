"""A table inside compiled rules: the rows that each column accepts, ANDed together."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from askfirst.problem import Expr, Table, Value
from askfirst.problem.evaluate import combine
from askfirst.reasoning.decide.functions import Function, Memo, UnknownColumn, defined
from askfirst.reasoning.rows import Column, RowIndex

MAX_COLUMNS = 64
"""Past this many subjects, rows hardly share any, and it is quicker to try them in turn."""


class CompiledTable:
    """`parts` are the expressions that it needs functions for, and `link` takes those."""

    def __init__(self, table: Table) -> None:
        self._table = table
        index = RowIndex(table, lambda _: True)
        self._index = (
            index if len(index.columns) <= MAX_COLUMNS else RowIndex(table, lambda _: False)
        )
        uncovered = self._index.uncovered
        self._whens = {at: row.when for at, row in enumerate(table.rows) if uncovered >> at & 1}
        self.columns = self._index.columns
        self.results = [*(row.then for row in table.rows), table.default]
        self.parts = [*(c.subject for c in self.columns), *self._whens.values(), *self.results]

    def link(self, function: Callable[[Expr], Function], risky: Callable[[Expr], bool]) -> Function:
        """The function that gives the table's value."""
        table, rows, everything = self._table, self._table.rows, self._index.everything
        columns = [(function(each.subject), each.accepting, each) for each in self.columns]
        whens = {at: function(when) for at, when in self._whens.items()}
        *thens, default = map(function, self.results)
        first = table.policy == "first"

        def evaluate(facts: Mapping[str, Value], memo: Memo) -> Any:
            left = everything
            unknown: tuple[Column, ...] = ()
            for subject, accepting, column in columns:
                try:
                    value = subject(facts, memo)
                except KeyError:
                    if risky(column.subject):
                        raise
                    unknown += (column,)
                else:
                    left &= accepting(value)
            fired = []
            while left:
                lowest = left & -left
                at = lowest.bit_length() - 1
                if unknown and any(column.tested & lowest for column in unknown):
                    raise UnknownColumn([c for column in unknown for c in column.constants(at)])
                if at not in whens or whens[at](facts, memo) is True:
                    if first:
                        memo[table] = (rows[at],)
                        return thens[at](facts, memo)
                    fired.append(at)
                left ^= lowest
            memo[table] = hits = tuple([rows[at] for at in fired])
            outputs = [thens[at](facts, memo) for at in fired]
            return defined(combine(table, hits, outputs)) if fired else default(facts, memo)

        return evaluate
