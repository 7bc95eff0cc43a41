"""What every part of the compiler needs: the expression in hand, its names, and type checks."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from askfirst.problem import Const, Expr, Op, Source, Undefined
from askfirst.problem.model import Conversion
from askfirst.readers.literals import is_date
from askfirst.readers.literals.units import conversion, rough_conversion
from askfirst.readers.rulebook import measures
from askfirst.readers.rulebook.declarations import Declaration, Rule, Section
from askfirst.readers.rulebook.document import Node, Scalar
from askfirst.readers.rulebook.faults import (
    AlreadyReported,
    Fault,
    PastLimit,
    Report,
    nearest,
    quoted,
)
from askfirst.readers.rulebook.fields import ORDERED, Kind
from askfirst.readers.rulebook.meanings import (
    Conditional,
    Meaning,
    Scope,
    Screen,
    Series,
    Term,
    describe,
    guarded,
)
from askfirst.readers.rulebook.measures import Measure
from askfirst.readers.rulebook.syntax import MAX_DEPTH, TOO_DEEP, Formula

MAX_PARTS = 300_000
"""Facts, choices and parts of expressions, once lists and tables are written out."""

STEPS_IN_A_PART = 100
"""How many characters copied, or choices compared, count as one part."""
_BORROWED = {
    "yes": "write `true`",
    "no": "write `false`",
    "null": "there is no null: a fact that is not given is asked for",
    "today": "write `today()`",
}


class Pending(Exception):
    """A declaration that has not been compiled yet is needed."""

    def __init__(self, section: Section, name: str) -> None:
        self.needed = (section, name)


@dataclass(frozen=True, slots=True)
class Macro:
    """A function of the author's."""

    rule: Rule
    parameters: tuple[str, ...]
    formula: Formula


@dataclass
class Shared:
    """What all of a rulebook's expressions share."""

    report: Report
    constants: dict[str, Meaning | None] = field(default_factory=dict)
    written: dict[str, tuple[Scalar, Node]] = field(default_factory=dict)
    """Each constant's name and value, as written."""
    origins: dict[Const, str] = field(default_factory=dict)
    """The constant that each of their single values belongs to."""
    dated: set[str] = field(default_factory=set)
    """The constants that change by date."""
    macros: dict[str, Macro | None] = field(default_factory=dict)
    screens: dict[str, Screen] = field(default_factory=dict)
    failed: set[Declaration | None] = field(default_factory=lambda: {None})
    absences: set[Expr] = field(default_factory=set)
    """The undefined values that stand for a fact or an item that does not apply."""
    conversions: tuple[Conversion, ...] = ()
    uses_today: bool = False
    parts: int = 0

    def spend(self, parts: int, where: Callable[[], Source]) -> None:
        """Count work towards the limit."""
        self.parts += parts
        if self.parts > MAX_PARTS:
            message = (
                f"with its lists and tables written out, the rulebook has over {MAX_PARTS:,} "
                "parts; lower a list's `max`, or avoid going through one list inside another"
            )
            raise PastLimit(message, where())

    def named(self, scope: Scope, name: str) -> Meaning | Conditional | None:
        """What a name stands for in a scope, or None if nothing does."""
        holder = scope.holder(name)
        if holder is None:
            if name in self.constants and self.constants[name] is None:
                raise AlreadyReported
            return self.constants.get(name)
        if holder.section.declared[name] in self.failed:
            raise AlreadyReported
        if name not in holder.meanings:
            raise Pending(holder.section, name)
        return holder.meanings[name]

    def names(self, scope: Scope | None) -> list[str]:
        """Every name that can be used in a scope."""
        if scope is None:
            return list(self.constants)
        return [*scope.section.declared, *self.names(scope.parent)]

    def only_if(
        self, applies: Expr, meaning: Term | Series, reason: str, at: Source
    ) -> Term | Series:
        """The meaning while it applies, and undefined otherwise."""
        absence = Const(Undefined(reason))
        self.absences.add(absence)
        return guarded(meaning, lambda value: Op("if", (applies, value, absence), at))

    def used(self, meaning: Meaning | Conditional, at: Callable[[], Source]) -> Meaning:
        """What a name gives at one place where it is used."""
        if not isinstance(meaning, Conditional):
            return meaning
        if isinstance(meaning.meaning, Series):
            self.spend(len(meaning.meaning.members), at)
        reason = f"“{meaning.label}” does not apply, and the rules give it no `otherwise`"
        return self.only_if(meaning.applies, meaning.meaning, reason, at())


@dataclass(frozen=True, slots=True)
class Context:
    """One place in one expression."""

    shared: Shared
    formula: Formula
    scope: Scope
    dispatch: Callable[[Context, ast.expr], Meaning]
    bound: Mapping[str, Meaning]
    """The names that enclosing `for` clauses give."""
    depth: int = 0

    def compile(self, node: ast.expr, bound: Mapping[str, Meaning] | None = None) -> Meaning:
        """What a part of the expression stands for."""
        if self.depth >= MAX_DEPTH:
            raise self.fault("limit", TOO_DEEP, node)
        self.spend(1, node)
        names = self.bound if bound is None else bound
        inner = Context(self.shared, self.formula, self.scope, self.dispatch, names, self.depth + 1)
        return self.dispatch(inner, node)

    def whole(self) -> Meaning:
        """What the whole expression stands for."""
        meaning = self.compile(self.formula.tree)
        if isinstance(self.formula.tree, ast.Tuple):
            message = "a stray comma: write 1500 rather than 1,500, and a list in [ ]"
            raise self.fault("syntax", message, self.formula.tree)
        return meaning

    def term(self, node: ast.expr, *kinds: Kind) -> Term:
        """A part that must be a single value, of one of these kinds if any are given."""
        return self.expect(self.compile(node), node, *kinds)

    def expect(self, meaning: Meaning, node: ast.expr, *kinds: Kind) -> Term:
        """Check that a part is a single value, of one of these kinds if any are given."""
        if isinstance(meaning, Term) and (not kinds or meaning.kind in kinds):
            return meaning
        kinds = kinds[:2] if kinds == ORDERED else kinds
        wanted = " or ".join(map(describe, kinds)) or "a single value"
        message = f"{self.quote(node)} is {describe(meaning)}, but {wanted} is needed here"
        raise self.fault("type", message + _way_to(meaning, kinds), node)

    def either(self, terms: Sequence[tuple[Term, ast.expr]], expr: Expr) -> Term:
        """An expression that gives one of these terms, which must agree in kind and unit."""
        kind = terms[0][0].kind
        for term, node in terms:
            if term.kind != kind:
                message = f"{self.quote(node)} gives {describe(term.kind)}"
                message += f", but what stands with it gives {describe(kind)}"
                raise self.fault("type", message, node)
        options = None
        if all(term.options for term, _ in terms):
            distinct = {id(term.options): term.options or () for term, _ in terms}
            self.spend(sum(map(len, distinct.values())) // STEPS_IN_A_PART, terms[0][1])
            options = tuple(dict.fromkeys(chain.from_iterable(distinct.values())))
        return Term(expr, kind, self.measure(terms), options)

    def measure(self, terms: Sequence[tuple[Term, ast.expr]]) -> Measure | None:
        """The one unit of terms that are added, compared or chosen between."""
        found, first = None, terms[0] if terms else None
        for term, node in terms:
            if found and first and term.measure:
                both = measures.common(found, term.measure)
                if both is None:
                    self.finished(term, node)
                    self.finished(*first)
                    message = f"{self.quote(node)} is in {term.measure.name}, but what it meets "
                    message += f"is in {found.name}{unit_hint(term.measure, found)}"
                    raise self.fault("unit", message, node)
                found = both
            elif term.measure:
                found, first = term.measure, (term, node)
        # Zero is the one bare number that is the same in every unit.
        bare = any(not term.measure and term.fixed_number != 0 for term, _ in terms)
        if found and first and found.pending and bare:
            self.finished(*first)
        return found

    def finished(self, term: Term, node: ast.expr) -> None:
        """Check that no conversion is still to be made in a term."""
        if term.measure and term.measure.pending:
            raise measures.unfinished(term.measure, self.quote(node), self.formula.source(node))

    def unknown(self, node: ast.Name) -> Fault:
        """The fault of a name that stands for nothing."""
        name, message = node.id, f"nothing is called {quoted(node.id)}"
        if name.lower() in _BORROWED:
            message += f"; {_BORROWED[name.lower()]}"
        elif name in self.shared.macros:
            message += f"; it is a function, so call it: {name}(...)"
        elif close := nearest(name, [*self.bound, *self.shared.names(self.scope)]):
            message += f"; did you mean {quoted(close)}?"
        elif self.formula.text_hint:
            message += self.formula.text_hint
        else:
            message += (
                "; declare it under `facts`, `rules` or `constants`, or quote it if it is text"
            )
        return self.fault("unknown_name", message, node)

    def spend(self, parts: int, node: ast.expr) -> None:
        """Count work towards the limit."""
        self.shared.spend(parts, lambda: self.formula.source(node))

    def fault(self, code: str, message: str, node: ast.expr) -> Fault:
        """A fault with its caret at this part."""
        return self.formula.fault(code, message, node)

    def quote(self, node: ast.expr) -> str:
        """This part as written, for a message."""
        return quoted(self.formula.text(node))


@dataclass(frozen=True, slots=True)
class Function:
    """How a function is written, how many arguments it takes, and what compiles it."""

    usage: str
    arity: range | tuple[int, ...]
    compile: Callable[[Context, str, ast.Call], Meaning]


def unit_hint(measure: Measure, target: Measure) -> str:
    """The end of a message about two units that disagree."""
    if measure.has_percent != target.has_percent:
        return "; a percentage is its face value, so divide it by 100"
    if conversion(measure.unit, target.unit) is not None:
        return f'; convert it with convert(x, "{target.name}")'
    if rough_conversion(measure.unit, target.unit) is not None:
        return (
            "; weeks and days do not convert exactly to months or years: multiply by your figure, "
            "or give it under `conversions` and use convert(x, unit)"
        )
    return "; multiply one by a rate that turns it into the other"


def _way_to(meaning: Meaning, kinds: Sequence[Kind]) -> str:
    if isinstance(meaning, Series):
        return "; use len(...), sum(...), any(...), all(...) or `in`"
    if isinstance(meaning, Scope):
        return f"; name one of its facts, as in `.{next(iter(meaning.section.declared), 'age')}`"
    if not isinstance(meaning, Term):
        return "; look a value up in it with [key]"
    if "boolean" in kinds:
        return "; compare it with a value, once for each side of an `and` or `or`"
    if meaning.kind == "boolean":
        return "; write `1 if test else 0`"
    if meaning.kind == "date":
        return "; use days_between, months_between, years_between, or add_days and its like"
    if (
        isinstance(meaning.fixed, str)
        and re.search(r"\w ?[*/+] ?\w", meaning.fixed)
        and not is_date(meaning.fixed)
    ):
        return "; a constant is a plain value, so a formula goes under `rules`"
    if isinstance(meaning.fixed, str) and re.fullmatch(r"\d\d:\d\d", meaning.fixed):
        return "; write time(...) around it"
    if isinstance(meaning.fixed, str) and meaning.fixed.endswith("%"):
        return '; write 20% as 0.2, or as 20 in a constant with `unit: "%"`'
    if isinstance(meaning.fixed, str) and any(map(str.isdigit, meaning.fixed)):
        return '; write a number in plain figures, and a date as date("2026-04-06")'
    return ""
