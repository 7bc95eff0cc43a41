"""`require`: what is true of every real case."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Constraint, Expr, Op, Ref, op
from askfirst.problem.expressions import walk
from askfirst.problem.worded import combined
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.anyone import agreements
from askfirst.readers.rulebook.assembly import Assembly
from askfirst.readers.rulebook.document import QUOTING, Node, Pairs
from askfirst.readers.rulebook.faults import Fault
from askfirst.readers.rulebook.meanings import FALSE, TRUE, all_of, any_of

REQUIREMENT_KEYS = ("value", "label", "source")


def read_requirements(node: Node | None, assembly: Assembly) -> tuple[Constraint, ...]:
    """The requirements that have no fault."""
    constraints = []
    absence = Absence(assembly)
    for entry in fields.one_or_more(node):
        with assembly.shared.report.part():
            settings = _settings(entry)
            at = assembly.context(settings["value"], "a requirement", assembly.top)
            assembly.free_names(at)
            test = at.term(at.formula.tree, "boolean").expr
            label = fields.optional(settings.get("label"), "`label`")
            text = label or " ".join(at.formula.written.text.split())
            if citation := fields.optional(settings.get("source"), "`source`"):
                text = combined("{} ({})".format, text, citation)
            # Were it held to be true where it has no value, it would force the `when` of its facts.
            test = any_of([absence.reached_by(test), test])
            constraints.append(Constraint(test, "requirement", text, settings["value"].source))
    for each in agreements(assembly.shared):
        constraints.append(replace(each, expr=any_of([absence.reached_by(each.expr), each.expr])))
    return tuple(constraints)


def _settings(entry: Node) -> dict[str, Node]:
    if not isinstance(entry, Pairs):
        return {"value": entry}
    if all(key.text != "value" for key, _ in entry.pairs):
        message = f"a requirement is an expression, or has one as its `value`; {QUOTING}"
        raise Fault("format", message, entry.source)
    return fields.settings(entry, "a requirement", REQUIREMENT_KEYS)


class Absence:
    """The condition under which an expression runs into a fact or item that does not apply."""

    def __init__(self, assembly: Assembly) -> None:
        self._bodies = {name: rule.expr for name, rule in assembly.definitions.items()}
        self._absences = assembly.shared.absences
        self._found: dict[Expr, Expr] = {}

    def reached_by(self, test: Expr) -> Expr:
        """The condition for this expression."""
        if not self._absences:
            return FALSE
        rules = () if self._found else self._bodies.values()
        for expr in walk(*rules, test):
            if expr not in self._found:
                self._found[expr] = self._condition(expr)
        return self._found[test]

    def _condition(self, expr: Expr) -> Expr:
        if isinstance(expr, Ref) and expr.name in self._bodies:
            return self._found[self._bodies[expr.name]]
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
