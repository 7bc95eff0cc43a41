"""Constants: single values, lists and look-up tables, any of which may change by date."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest

from askfirst.problem import TODAY, Const, Expr, Ref, Undefined, op
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields, measures
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import Section
from askfirst.readers.rulebook.document import Items, Node, Pairs, Scalar
from askfirst.readers.rulebook.faults import Fault, quoted
from askfirst.readers.rulebook.meanings import (
    TRUE,
    Lookup,
    Meaning,
    Member,
    Series,
    Term,
    Varied,
    all_of,
    constant,
    describe,
)
from askfirst.readers.rulebook.measures import Measure

CONSTANT_KEYS = ("value", "from", "unit", "source", "label")


@dataclass(frozen=True, slots=True)
class _Reading:
    """A constant as it stands on one day, and what its entries take from those around them."""

    name: str
    label: str
    day: Expr
    dated: list[Node]
    origins: dict[Const, str]
    measure: Measure | None = None
    since: date | None = None
    citation: str | None = None


def read_constants(node: Node | None, top: Section, shared: Shared) -> None:
    """Give each constant its meaning."""
    for key, value in fields.pairs(node, "`constants`"):
        with shared.report.part():
            name = fields.name(key)
            if name in top.declared:
                message = f"{quoted(name)} is both a constant and a fact or rule; rename one"
                raise Fault("duplicate", message, key.source)
            shared.constants[name], shared.written[name] = None, (key, value)
            reading = _Reading(name, label_for(name), Ref(TODAY), [], shared.origins)
            shared.constants[name] = _meaning(value, reading)
            if reading.dated:
                shared.dated.add(name)
                shared.uses_today = True


def constant_on(name: str, day: Expr, shared: Shared) -> Meaning:
    """A dated constant as it stands on another day than today."""
    reading = _Reading(name, label_for(name), day, [], shared.origins)
    _, node = shared.written[name]
    meaning = _meaning(node, reading)
    shared.spend(len(reading.dated), lambda: node.source)
    return meaning


def _meaning(node: Node, at: _Reading) -> Meaning:
    if at.since:
        at.dated.append(node)
    if isinstance(node, Items):
        return Series(tuple(Member(TRUE, _meaning(item, at)) for item in node.items))
    if isinstance(node, Pairs):
        settings = {key.text: value for key, value in node.pairs}
        if _has_dates(settings.get("from")):
            fields.settings(node, "a constant that changes by date", CONSTANT_KEYS[1:])
            return _dated(settings["from"], _described(settings, at))
        if "value" in settings and settings.keys() <= set(CONSTANT_KEYS) - {"from"}:
            return _meaning(settings["value"], _described(settings, at))
        return Lookup(at.name, tuple((key, _meaning(value, at)) for key, value in node.pairs))
    what = f"the constant {quoted(at.name)}"
    kind = fields.kind_of(fields.scalar(node, what))
    if fields.is_null(node):
        message = f"{what} has a null; leave the entry out, or put the word in quotes"
        raise Fault("value", message, node.source)
    measure = at.measure if kind == "number" else None
    term = constant(fields.read_as(node, kind, what), kind, measure)
    citation = at.citation if at.since else None
    leaf = Const(term.fixed, at.label, term.unit, at.since, citation)
    at.origins[leaf] = at.name
    return replace(term, expr=leaf)


def _described(settings: fields.Settings, at: _Reading) -> _Reading:
    worded = {key: node for key, node in settings.items() if not _is_blank(node)}
    return replace(
        at,
        measure=measures.declared(fields.verbatim(settings, "unit")) or at.measure,
        label=fields.words(worded, "label") or at.label,
        citation=fields.words(worded, "source") or at.citation,
    )


def _is_blank(node: Node) -> bool:
    return isinstance(node, Items) or (isinstance(node, Scalar) and not node.text.strip())


def _has_dates(node: Node | None) -> bool:
    """Whether `from` starts dated values, and is not just a key of a table."""
    keys = node.pairs if isinstance(node, Pairs) else ()
    return any(fields.ISO_DATE.fullmatch(key.text) for key, _ in keys)


def _dated(node: Node, at: _Reading) -> Meaning:
    """Each value holds from its date until the next. A null one ends the value before it."""
    entries: dict[date, Node] = {}
    for key, value in fields.pairs(node, "`from`"):
        start = fields.read_as(key, "date", "each key of `from`")
        assert isinstance(start, date)
        if entries.setdefault(start, value) is not value:
            raise Fault("duplicate", "this date is given twice", key.source)
    starts = sorted(entries)
    cases: list[tuple[Expr, Meaning]] = []
    for start, end in zip_longest(starts, starts[1:]):
        if not fields.is_null(entries[start]):
            tests = [op(how, at.day, Const(d)) for how, d in (("ge", start), ("lt", end)) if d]
            cases.append((all_of(tests), _meaning(entries[start], replace(at, since=start))))
            _check_alike(cases[0][1], cases[-1][1], entries[start])
    if not cases:
        raise Fault("value", "`from` needs a date with a value", node.source)
    missing = Const(Undefined(f"“{at.label}” has no value in force on that date"))
    varied = Varied(tuple(reversed(cases)), missing, "dated", node.source)
    first = cases[0][1]
    if not isinstance(first, Term):
        return varied
    return Term(varied.expr(), first.kind, first.measure)


def _check_alike(first: Meaning, later: Meaning, node: Node) -> None:
    if describe(first) != describe(later):
        message = f"this is {describe(later)}, but the first value is {describe(first)}"
        raise Fault("type", message, node.source)
    if isinstance(first, Term) and isinstance(later, Term) and first.unit != later.unit:
        message = "the values differ in `unit`; give one for them all, beside `from`"
        raise Fault("unit", message, node.source)
