"""The condition under which an expression runs into a fact or item that does not apply."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from askfirst.problem import Const, Definition, Expr, Ref, Table, op
from askfirst.problem.expressions import walk
from askfirst.problem.model import inside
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
        found, definitions = self._found, self._definitions
        for expr in walk(test, parts=lambda e: () if e in found else inside(definitions, e)):
            if expr not in found:
                found[expr] = self._condition(expr)
        return found[test]

    def _condition(self, expr: Expr) -> Expr:
        if isinstance(expr, Const):
            return TRUE if expr in self._absences else FALSE
        if isinstance(expr, Table):
            rest = self._found[expr.default]
            for row in reversed(expr.rows):
                then = self._found[row.then]
                picked = then if then is rest is FALSE else op("if", row.when, then, rest)
                rest = any_of([self._found[row.when], picked])
            return rest
        parts = [self._found[part] for part in inside(self._definitions, expr)]
        anywhere = any_of(parts)
        if anywhere is FALSE or isinstance(expr, Ref) or expr.name not in ("if", "and", "or"):
            return anywhere
        if expr.name == "if":
            return any_of([parts[0], op("if", expr.args[0], *parts[1:])])
        later: Expr = FALSE
        for operand, condition in zip(reversed(expr.args), reversed(parts), strict=True):
            goes_on = operand if expr.name == "and" else op("not", operand)
            later = any_of([condition, FALSE if later is FALSE else all_of([goes_on, later])])
        return later
