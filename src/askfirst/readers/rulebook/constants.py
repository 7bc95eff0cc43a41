"""Constants: single values, lists and look-up tables."""

from __future__ import annotations

from askfirst.readers.rulebook import fields, measures
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import Section
from askfirst.readers.rulebook.document import Items, Node, Pairs
from askfirst.readers.rulebook.faults import Fault, quoted
from askfirst.readers.rulebook.meanings import TRUE, Lookup, Meaning, Member, Series, constant
from askfirst.readers.rulebook.measures import Measure

CONSTANT_KEYS = ("value", "unit", "source")


def read_constants(node: Node | None, top: Section, shared: Shared) -> None:
    """Give each constant its meaning."""
    for key, value in fields.pairs(node, "`constants`"):
        with shared.report.part():
            name = fields.name(key)
            if name in top.declared:
                message = f"{quoted(name)} is both a constant and a fact or rule; rename one"
                raise Fault("duplicate", message, key.source)
            shared.constants[name] = None
            shared.constants[name] = _meaning(name, value, None)


def _meaning(name: str, node: Node, measure: Measure | None) -> Meaning:
    if isinstance(node, Items):
        return Series(tuple(Member(TRUE, _meaning(name, item, measure)) for item in node.items))
    if isinstance(node, Pairs):
        settings = {key.text: value for key, value in node.pairs}
        if "value" in settings and settings.keys() <= {*CONSTANT_KEYS, "label"}:
            unit = fields.optional(settings.get("unit"), "`unit`", longest=fields.MAX_NAME)
            return _meaning(name, settings["value"], measures.declared(unit) or measure)
        entries = ((key, _meaning(name, value, measure)) for key, value in node.pairs)
        return Lookup(name, tuple(entries))
    what = f"the constant {quoted(name)}"
    kind = fields.kind_of(fields.scalar(node, what))
    return constant(fields.read_as(node, kind, what), kind, measure if kind == "number" else None)
