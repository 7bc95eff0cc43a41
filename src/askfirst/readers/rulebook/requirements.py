"""`require`: what is true of every real case."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Constraint
from askfirst.problem.worded import combined
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.absence import Absence
from askfirst.readers.rulebook.anyone import agreements
from askfirst.readers.rulebook.assembly import Assembly
from askfirst.readers.rulebook.document import QUOTING, Node, Pairs
from askfirst.readers.rulebook.faults import Fault
from askfirst.readers.rulebook.meanings import any_of

REQUIREMENT_KEYS = ("value", "label", "source")


def read_requirements(node: Node | None, assembly: Assembly) -> tuple[Constraint, ...]:
    """The requirements that have no fault."""
    constraints = []
    assembly.shared.absences |= assembly.overflows
    absence = Absence(assembly.definitions, assembly.shared.absences)
    for entry in fields.one_or_more(node):
        with assembly.shared.report.part():
            if isinstance(entry, Pairs) and all(key.text != "value" for key, _ in entry.pairs):
                message = f"a requirement is an expression, or has one as its `value`; {QUOTING}"
                raise Fault("format", message, entry.source)
            settings = fields.settings(entry, "a requirement", REQUIREMENT_KEYS, "value")
            at = assembly.context(settings["value"], "a requirement", assembly.top)
            assembly.free_names(at)
            test = at.term(at.formula.tree, "boolean").expr
            text = fields.words(settings, "label") or " ".join(at.formula.written.text.split())
            if citation := fields.words(settings, "source"):
                text = combined("{} ({})".format, text, citation)
            # Were it held to be true where it has no value, it would force the `when` of its facts.
            test = any_of([absence.reached_by(test), test])
            constraints.append(Constraint(test, "requirement", text, settings["value"].source))
    for each in agreements(assembly.shared):
        constraints.append(replace(each, expr=any_of([absence.reached_by(each.expr), each.expr])))
    return tuple(constraints)
