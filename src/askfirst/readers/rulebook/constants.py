"""Constants: single values, lists and look-up tables."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Const
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields, measures
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import Section
from askfirst.readers.rulebook.document import Items, Node, Pairs
from askfirst.readers.rulebook.faults import Fault, quoted
from askfirst.readers.rulebook.meanings import TRUE, Lookup, Meaning, Member, Series, constant
from askfirst.readers.rulebook.measures import Measure
from askfirst.readers.rulebook.translations import own_text

CONSTANT_KEYS = ("value", "unit", "source", "label")


def read_constants(node: Node | None, top: Section, shared: Shared) -> None:
    """Give each constant its meaning."""
    for key, value in fields.pairs(node, "`constants`"):
        with shared.report.part():
            name = fields.name(key)
            if name in top.declared:
                message = f"{quoted(name)} is both a constant and a fact or rule; rename one"
                raise Fault("duplicate", message, key.source)
            shared.constants[name] = None
            shared.constants[name] = _meaning(name, value, None, label_for(name))


def _meaning(name: str, node: Node, measure: Measure | None, label: str) -> Meaning:
    if isinstance(node, Items):
        items = (_meaning(name, item, measure, label) for item in node.items)
        return Series(tuple(Member(TRUE, item) for item in items))
    if isinstance(node, Pairs):
        settings = {key.text: value for key, value in node.pairs}
        if "value" in settings and settings.keys() <= set(CONSTANT_KEYS):
            unit = fields.optional(settings.get("unit"), "`unit`", longest=fields.MAX_NAME)
            if (named := settings.get("label")) and own_text(named).strip():
                label = fields.wording(named, "`label`")
            return _meaning(name, settings["value"], measures.declared(unit) or measure, label)
        entries = ((key, _meaning(name, value, measure, label)) for key, value in node.pairs)
        return Lookup(name, tuple(entries))
    what = f"the constant {quoted(name)}"
    kind = fields.kind_of(fields.scalar(node, what))
    term = constant(fields.read_as(node, kind, what), kind, measure if kind == "number" else None)
    return replace(term, expr=Const(term.fixed, label, term.unit))
