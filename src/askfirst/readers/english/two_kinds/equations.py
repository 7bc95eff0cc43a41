"""The Problem: the two counts add up to the one total, and their worths to the other."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from askfirst.problem import Constraint, Expr, Goal, Problem, Ref, Variable, Wording, op
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.two_kinds.clauses import Amount, Clause
from askfirst.readers.english.two_kinds.comparison import Comparison
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.totals import Totals
from askfirst.readers.english.two_kinds.units import ratio
from askfirst.readers.english.two_kinds.wording import (
    count_wording,
    item_noun,
    kind_label,
    worth_wording,
)
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.world.conventions import assumed, put_to_user
from askfirst.readers.english.world.sheet import name_for, number


class Reading(NamedTuple):
    """A story in which everything has found its role."""

    pair: Pair
    totals: Totals
    comparison: Comparison | None
    asked: dict[Kind, Clause]
    clauses: list[Clause]


def two_equations(reading: Reading, setting: Setting) -> Problem:
    """The Problem, in which a total that the story lacks is the first thing to ask."""
    pair, totals, comparison, asked, clauses = reading
    sheet = _Sheet(setting)
    item = item_noun(pair, totals, clauses)
    labels = {kind: kind_label(kind, pair, item, clauses, setting) for kind in pair.kinds}
    both = " and ".join(labels.values())
    lacking = _lacking_total(sheet, reading, item, plural(item) if item else both)
    sizes = {
        kind: sheet.variable(label, whole=pair.whole, least=_least(kind, clauses), unit=pair.holder)
        for kind, label in labels.items()
    }
    worths = [op("mul", sheet.each(k, labels[k], totals.unit), sizes[k]) for k in pair.kinds]
    for parts, total in ((sizes.values(), totals.count), (worths, totals.worth)):
        if total is not None:
            sheet.state(op("add", *parts), total)
        elif lacking is not None:
            sheet.imply(op("eq", op("add", *parts), lacking), f"the {both} make up the whole")
    if comparison:
        sheet.say(_compared(comparison, sizes), comparison.clause.span)
    units = {kind: plural(pair.holder) if pair.holder else labels[kind] for kind in asked}
    goals = tuple(
        Goal(sizes[k].name, sizes[k], labels[k], units[k], source=setting.source(clause.span))
        for k, clause in asked.items()
    )
    constraints = tuple(sheet.constraints)
    return Problem("text", setting.text, sheet.variables, goals, constraints=constraints)


def _lacking_total(sheet: _Sheet, reading: Reading, item: str, things: str) -> Ref | None:
    """A variable to ask for, if the story lacks the count of both kinds or their worth."""
    pair, totals = reading.pair, reading.totals
    terms = tuple(sheet.setting.source(_told_at(kind)).text for kind in pair.kinds)
    question = next(iter(reading.asked.values()))
    if totals.worth is None:
        worth = sheet.variable(f"{plural(totals.unit)} in all", whole=False, unit=totals.unit)
        wording = worth_wording(pair, totals.unit, item, things, terms)
        sheet.lack(worth, "missing_weighted_total", wording, question.span)
        return worth
    if totals.count is None and reading.comparison is None:
        count = sheet.variable(f"{things} in all", whole=pair.whole, unit=pair.holder)
        wording = count_wording(things, question, terms)
        sheet.lack(count, "missing_total_count", wording, question.span)
        return count
    return None


def _compared(comparison: Comparison, sizes: dict[Kind, Ref]) -> Expr:
    subject, standard, factor, offset, _ = comparison
    other: Expr = sizes[standard] if factor == 1 else op("mul", number(factor), sizes[standard])
    if offset:
        other = op("add" if offset > 0 else "sub", other, number(abs(offset)))
    return op("eq", sizes[subject], other)


def _told_at(kind: Kind) -> Span:
    if kind.name.phrase is not None:
        return kind.name.phrase.span
    return kind.rate.span if kind.rate else Span(0, 0)


def _least(kind: Kind, clauses: list[Clause]) -> int:
    """One if the story says that there are some of the kind."""
    phrases = (phrase for clause in clauses for phrase in clause.phrases)
    return int(any(phrase.determiner == "some" and kind.is_named_in(phrase) for phrase in phrases))


class _Sheet:
    """The variables and constraints so far."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.variables: dict[str, Variable] = {}
        self.constraints: list[Constraint] = []

    def variable(self, label: str, *, whole: bool, least: int = 0, unit: str = "") -> Ref:
        """A new unknown."""
        name = name_for(label)
        while name in self.variables:
            name += "_2"
        self.variables[name] = Variable(
            name,
            "integer" if whole else "number",
            label,
            min=least if whole else 0,
            unit=plural(unit) if unit in UNITS else None,
        )
        return Ref(name)

    def lack(self, ref: Ref, family: str, wording: Wording, span: Span) -> None:
        """Let the user be asked for a total."""
        source = self.setting.source(span)
        self.variables[ref.name] = replace(
            self.variables[ref.name], askable=True, family=family, wording=wording, source=source
        )

    def state(self, expr: Expr, amount: Amount) -> None:
        """Add that the user said it comes to this amount."""
        self.say(op("eq", expr, number(amount.value)), amount.clause.span)

    def say(self, fact: Expr, span: Span) -> None:
        """Add something that the user said."""
        text, source = self.setting.quote(span), self.setting.source(span)
        self.constraints.append(Constraint(fact, "stated", text, source))

    def imply(self, expr: Expr, text: str) -> None:
        """Add something that follows from what the words mean."""
        self.constraints.append(Constraint(expr, "implied", text))

    def each(self, kind: Kind, label: str, unit: str) -> Expr:
        """The worth of one item of a kind, in the given unit."""
        scale = ratio(kind.unit, unit) or Fraction(1)
        if kind.rate is None and kind.unit == "cent":
            return number(kind.worth * scale)
        called = f"{plural(kind.unit)} for each of the {label}"
        each = self.variable(called, whole=False, unit=kind.unit)
        if kind.rate is not None:
            self.state(each, kind.rate)
        else:
            self._assume_usual(op("eq", each, number(kind.worth)), kind, label)
        return each if scale == 1 else op("mul", each, number(scale))

    def _assume_usual(self, fact: Expr, kind: Kind, label: str) -> None:
        """Take it to have the usual legs or wheels or, with `strict`, ask if it does."""
        terms = {"things": label, "parts": plural(kind.unit)}
        if not self.setting.strict:
            self.constraints.append(assumed("usual_parts", terms, fact))
            return
        span = _told_at(kind)
        asked = Wording("usual_parts", terms, (self.setting.source(span).text,))
        switch, guarded = put_to_user(asked, fact, span.start)
        self.variables[switch.name] = switch
        self.constraints.append(guarded)
