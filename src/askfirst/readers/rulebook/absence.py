"""The condition under which an expression runs into a fact or item that does not apply."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from askfirst.problem import Definition, Expr, Op, Ref, Table, op
from askfirst.problem.expressions import children, walk
from askfirst.readers.rulebook.meanings import FALSE, TRUE, all_of, any_of


class Absence:
    """Finds it, where `absences` are the constants that stand for what does not apply."""

    def __init__(self, definitions: Mapping[str, Definition], absences: Collection[Expr]) -> None:
        self._definitions = definitions
        self._absences = absences
        self._found: dict[Expr, Expr] = {}

    def reached_by(self, test: Expr) -> Expr:
        """The condition for this expression."""
        if not self._absences:
            return FALSE
        for expr in walk(test, parts=self._parts):
            if expr not in self._found:
                self._found[expr] = self._condition(expr)
        return self._found[test]

    def _parts(self, expr: Expr) -> Sequence[Expr]:
        if expr in self._found:
            return ()
        if isinstance(expr, Ref) and expr.name in self._definitions:
            return [self._definitions[expr.name].expr]
        return children(expr)

    def _condition(self, expr: Expr) -> Expr:
        if isinstance(expr, Ref) and expr.name in self._definitions:
            return self._found[self._definitions[expr.name].expr]
        if isinstance(expr, Table):
            rest = self._found[expr.default]
            for row in reversed(expr.rows):
                then = self._found[row.then]
                picked = then if then is rest is FALSE else op("if", row.when, then, rest)
                rest = any_of([self._found[row.when], picked])
            return rest
        if not isinstance(expr, Op):
            return TRUE if expr in self._absences else FALSE
        inside = [self._found[arg] for arg in expr.args]
        if all(condition is FALSE for condition in inside):
            return FALSE
        if expr.name == "if":
            return any_of([inside[0], op("if", expr.args[0], *inside[1:])])
        if expr.name not in ("and", "or"):
            return any_of(inside)
        later: Expr = FALSE
        for operand, condition in zip(reversed(expr.args), reversed(inside), strict=True):
            goes_on = operand if expr.name == "and" else op("not", operand)
            later = any_of([condition, FALSE if later is FALSE else all_of([goes_on, later])])
        return later
