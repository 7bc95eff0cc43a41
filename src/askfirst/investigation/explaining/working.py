"""Arithmetic with its figures: the branches that were taken, and the limits that bit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import cast

from askfirst.investigation.case import listed
from askfirst.investigation.explaining.values import ProvenValues
from askfirst.language import tr
from askfirst.problem import Const, Expr, Number, Op, Record, Ref, Table, Undefined, intervals
from askfirst.problem.display import (
    has_decimal,
    money,
    rounded,
    show_quantity,
    show_rounded,
    unit_in_words,
)
from askfirst.problem.operators import Operator, find_operator, operator_named
from askfirst.problem.operators.calendar import days_off
from askfirst.problem.operators.record import Extreme
from askfirst.problem.phrases import (
    as_subject,
    contracted,
    in_a_sentence,
    in_brackets,
    in_quotes,
    is_limit,
    mid_sentence,
    with_figure,
)
from askfirst.problem.printing import written
from askfirst.problem.values import identity, is_number
from askfirst.problem.worded import spoken
from askfirst.reasoning.replay import Open

MAX_PARTS = 400
"""A step with more parts than this names the values that it came from, without the sum."""
MAX_FINER = 12
"""How many more decimal places are shown, at most, to tell two figures apart."""
LONGEST_FIGURE = 120
"""A list is cut short past this many characters, except in its own step."""
MAX_HOLIDAYS = 10
"""A count of business days names the holidays that it left out, if they are this few."""
_BUSINESS = ("calendar.add_business_days", "calendar.business_days_between")
_COMBINED = {"sum": "add", "min": "min", "max": "max"}


class Unwritable(Exception):
    """An expression cannot be put as a sum: it is too long, or takes a branch that is not known."""


class Working:
    """Writes the expressions of one step, and gathers what must be said beside them."""

    def __init__(self, values: ProvenValues, unit: str | None = None) -> None:
        """Money in `unit`, the step's own, is shown without its period."""
        self.values = values
        self.tests: list[tuple[Expr, bool]] = []
        """The conditions that chose each branch, and whether each held."""
        self.bitten: set[Op] = set()
        """Each cap or floor that bit, as an Op of the amount and then the limit."""
        self.spared: list[str] = []
        """The limits that made no difference."""
        self.unknown: list[Ref] = []
        """What is written with no value, and gets no step of its own."""
        self._short = unit
        self._parts = 0
        self._finer = 0

    def spend(self) -> None:
        """Count one part towards the limit."""
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise Unwritable

    def taken(self, expr: Expr) -> Expr:
        """The expression past each branch, row and check of type that is at its top."""
        values = self.values
        while True:
            if type(expr) is Table:
                expr = self._row(expr)
            elif type(expr) is not Op:
                return expr
            elif expr.name == "if":
                test, then, otherwise = expr.args
                if isinstance(held := values(test), Open | Undefined):
                    raise Unwritable
                guards = type(then) is Const and then.value is None  # As before a division.
                if not (expr.role or (self._is_asked_when(test, then) if held else guards)) and (
                    held is not None
                ):
                    self.tests.append((test, held is True))
                expr = then if held is True else otherwise
            elif self._passes_on(expr):
                expr = expr.args[0]
            else:
                return expr

    def _is_asked_when(self, test: Expr, then: Expr) -> bool:
        """Whether a test only says that a fact applies, which its having a value says too."""
        variable = self.values.case.problem.variables.get(then.name) if type(then) is Ref else None
        when = variable and variable.when
        return when is test or (isinstance(when, Op) and when.name == "and" and test in when.args)

    def _passes_on(self, expr: Op) -> bool:
        operator = find_operator(expr.name)
        if operator is None or operator.written or operator.said or operator.sort != "any":
            return False
        result, first = self.values(expr), self.values(expr.args[0]) if expr.args else Open.DEFINED
        if isinstance(result, Open) or isinstance(first, Open):
            return False
        return identity(result) == identity(first)

    def _row(self, table: Table) -> Expr:
        replay = self.values.replay
        rows = self.values.fired(table)
        if rows is None:
            raise Unwritable
        self.tests += ((row.when, True) for row in rows)
        if (table.policy not in ("unique", "any") or not rows) and not replay.index(table):
            before = (
                table.rows[: table.rows.index(rows[0])]
                if rows and table.policy == "first"
                else table.rows
            )
            self.tests += ((row.when, False) for row in before if self.values(row.when) is False)
        if not rows:
            return table.default
        if table.policy in ("first", "unique", "any"):
            return rows[0].then
        if table.policy in _COMBINED:
            results = tuple(row.then for row in rows)
            return Op(_COMBINED[table.policy], results) if len(rows) > 1 else results[0]
        if isinstance(result := self.values(table), Open):
            raise Unwritable
        return Const(result)

    def reduced(self, expr: Expr, unit: str | None) -> Expr:
        """The expression without what made no difference, and with a unit on its constants."""
        self.spend()
        try:
            expr = self.taken(expr)
        except Unwritable:
            return self._undecided(expr, unit)
        if type(expr) is Const:
            return replace(expr, unit=unit) if unit and not expr.unit else expr
        if type(expr) is not Op:
            return expr
        operator = find_operator(expr.name)
        if operator is None or not (operator.written or isinstance(operator.said, Extreme)):
            raise Unwritable
        if operator.in_unit:
            unit = self.values.unit(expr) or unit
        if isinstance(operator.said, Extreme):
            return self._extreme(expr, operator.said, unit)
        args = [
            self.reduced(arg, unit if at < operator.in_unit else None)
            for at, arg in enumerate(expr.args)
        ]
        if expr.name in ("add", "sub") and not expr.role:
            kept = expr.name == "sub"
            args = [a for at, a in enumerate(args) if at < kept or not _is_nought(a)] or args[:1]
            return self._like(expr, *args) if len(args) > 1 else args[0]
        if expr.name in _BUSINESS:
            self.tests += ((each, True) for each in self._holidays_passed(expr))
        result = self.values(expr)
        if is_number(result) and (
            (operator.in_unit == 1 and self.values(expr.args[0]) == result)
            or (result == 0 and _is_nought(args[0]))
        ):
            return args[0]
        return self._like(expr, *args)

    def _holidays_passed(self, expr: Op) -> list[Op]:
        """That each weekday which a count of business days left out is a holiday."""
        start, second, holidays = map(self.values, expr.args)
        end = second if isinstance(second, date) else self.values(expr)
        if not (isinstance(start, date) and isinstance(end, date) and isinstance(holidays, tuple)):
            return []
        days = map(date.fromordinal, days_off(holidays))
        passed = [day for day in days if min(start, end) < day <= max(start, end)]
        if not isinstance(second, date):  # Moving never counts the day that it starts from.
            passed = [day for day in passed if day != start]
        tests = [Op("in", (Const(day), expr.args[2]), role="holiday") for day in passed]
        return tests if len(tests) <= MAX_HOLIDAYS else []

    def _like(self, expr: Op, *args: Expr) -> Op:
        """The same operation over reduced arguments, whose value need not be worked out again."""
        reduced = Op(expr.name, args, role=expr.role)
        self.values.same[reduced] = expr
        return reduced

    def _undecided(self, expr: Expr, unit: str | None) -> Ref:
        """A stand-in for a number whose branch is not known, if its range is."""
        values, label = self.values, ""
        if isinstance(expr, Op) and expr.name == "if" and self._is_asked_when(*expr.args[:2]):
            label = values.label(cast(Ref, expr.args[1]).name)
        if not (label and isinstance(values(expr), Open)):
            values.gaps.append(expr)
        if values.span(expr) == (None, None) and not label:
            raise Unwritable
        return values.stand_in(expr, label, values.unit(expr) or unit)

    def _extreme(self, expr: Op, said: Extreme, unit: str | None) -> Expr:
        """Against one limit, whichever side prevailed; otherwise all that it is chosen from."""
        args = [self.reduced(arg, unit) for arg in expr.args]
        results = [self.values(arg) for arg in expr.args]
        limits = [type(arg) is Const for arg in args]
        if not any(limits):
            limits = [type(arg) is Ref and is_limit(self.values.label(arg.name)) for arg in args]
        if self.values(expr) == 0 and all(type(arg) is Const for arg in args):
            return next(filter(_is_nought, args), self._like(expr, *args))
        if sorted(limits) != [False, True]:
            return self._like(expr, *args) if len(args) > 1 else args[0]
        at = limits.index(True)
        if not all(map(is_number, results)):
            order = intervals.orders(*(self.values.span(expr.args[n]) for n in (not at, at)))
            is_idle = order <= {0, 1 if expr.name == "max" else -1}
            return args[not at] if is_idle else self._like(expr, *args)
        limit, amount = args[at], args[not at]
        if self.values(expr) == results[not at]:
            if results[at]:
                self.spared.append(tr(said.spares).format(self.text(limit)))
            return amount
        self.bitten.add(bite := self._like(expr, amount, limit))
        return bite

    @contextmanager
    def telling_apart(self, one: object, other: object, unit: str | None) -> Iterator[None]:
        """Show figures with enough places to keep two numbers in their order."""
        before = self._finer
        while is_number(one) and is_number(other) and self._finer < MAX_FINER:
            if not (100 % one.denominator or 100 % other.denominator):
                break
            a, b = (rounded(each, unit, finer=self._finer) for each in (one, other))
            # Either may be shown in full, as a constant or a given fact is.
            orders = {_order(a, b), _order(a, other), _order(one, b)}
            if orders == {_order(one, other)} or (one == other and not has_decimal(one)):
                break
            self._finer += 1
        yield
        self._finer = before

    def total(self, expr: Op, unit: str | None) -> str:
        """A reduced sum and what it comes to."""
        text, value = self.text(expr), self.values(expr)
        if isinstance(value, Open):
            return text
        return f"{text} = {show_rounded(value, unit, finer=self._finer)}"

    def text(self, expr: Expr, *, face: bool = False, inner: bool = False) -> str:
        """A reduced expression, with each figure followed by its label.

        `inner` puts brackets round a phrase, whose end would otherwise be unclear.
        """
        figured = self._figured(expr, face=face, inner=inner)
        text = written(figured, str, brackets="[]", deepest=MAX_PARTS, inner=inner)
        if text is None:
            raise Unwritable
        return contracted(text)

    def _figured(self, expr: Expr, *, face: bool, inner: bool = False) -> Expr:
        """The expression with each leaf a Ref whose name is its text.

        With `face`, a percentage is shown as the number that the rule multiplies by: 20, not 20%.
        """
        if not isinstance(expr, Op):
            return Ref(self._leaf(expr, face=face))
        operator = operator_named(expr.name)
        if isinstance(said := operator.said, Extreme):
            text = (
                self._bite(expr, said, face)
                if expr in self.bitten
                else self._among(expr, said, face)
            )
            return Ref(f"[{text}]" if inner else text)
        if expr.role == "slice" and is_number(size := self.values(expr)):
            high, low = (self.text(end, inner=True) for end in expr.args)
            shown = show_rounded(size, self.values.unit(expr), finer=self._finer)
            return Ref(
                tr("{size} [the slice from {low} to {high}]", size=shown, low=low, high=high)
            )
        if expr.name == "div" and (factors := self._percent_of(*expr.args)):
            parts = (self._figured(f, face=not self._is_percent(f), inner=True) for f in factors)
            return Op("mul", tuple(parts))
        before = self._finer
        self._refine(expr, operator)
        args = (
            self._figured(arg, face=face or not operator.in_unit, inner=True) for arg in expr.args
        )
        figured = Op(expr.name, tuple(args))
        self._finer = before
        return figured

    def _leaf(self, leaf: Expr, *, face: bool) -> str:
        label, figure = self.named(leaf)
        if figure is None:
            reach = self.reach(leaf, face=face)
            label = label or tr("an amount")
            return with_figure(label, reach, money=False) if reach else label
        if isinstance(leaf, Ref) and leaf.name in self.values.bounds:
            return with_figure(as_subject(label or ""), figure, money=False)
        if isinstance(self.values(leaf), str):
            figure = in_quotes(figure)
        figure = in_a_sentence(figure, self.values(leaf))
        unit = self.values.unit(leaf)
        if unit == self._short and (paid := money(unit)):
            figure = figure.removesuffix(unit_in_words(paid[1]) or "")
        if face and self._is_percent(leaf):
            figure = figure.replace("%", "").strip()
        return f"{figure} {in_brackets(label)}" if label else figure

    def reach(self, expr: Expr, *, end: int = 0, face: bool = False) -> str | None:
        """The range of a number that is not known: "at least £5". `end` -1 or 1 keeps one end."""
        unit = self.values.unit(expr)
        unit = None if face and self._is_percent(expr) else unit
        low, high = (
            None if each is None or end == other else show_rounded(each, unit, finer=self._finer)
            for each, other in zip(self.values.span(expr), (1, -1), strict=True)
        )
        if low and high:
            return tr("between {low} and {high}", low=low, high=high)
        return tr("at least {low}", low=low) if low else high and tr("at most {high}", high=high)

    def _is_percent(self, expr: Expr) -> bool:
        return (self.values.unit(expr) or "").startswith(("%", "percent"))

    def _percent_of(self, top: Expr, bottom: Expr) -> Sequence[Expr]:
        """The factors of a product that is divided by 100 for the one percentage among them."""
        if not isinstance(bottom, Const) or bottom.value != 100:
            return ()
        factors = [top]
        while isinstance(first := factors[0], Op) and first.name == "mul":
            factors[:1] = first.args
        return factors if sum(map(self._is_percent, factors)) == 1 else ()

    def _bite(self, expr: Op, said: Extreme, face: bool) -> str:
        amount, limit = expr.args
        with self.telling_apart(self.values(amount), self.values(limit), self.values.unit(expr)):
            return tr(said.bites).format(self.text(amount, face=face), self.text(limit, face=face))

    def _among(self, expr: Op, said: Extreme, face: bool) -> str:
        texts = list(dict.fromkeys(self.text(arg, face=face, inner=True) for arg in expr.args))
        phrase = said.of_dates if type(self.values(expr)) is date else said.of_numbers
        return tr(phrase).format(listed(texts, most=len(texts))) if len(texts) > 1 else texts[0]

    def _refine(self, expr: Op, operator: Operator) -> None:
        """Show more places where rounding a rounded figure would give another result."""
        first = self.values(expr.args[0]) if operator.in_unit == 1 else None
        if not is_number(first) or type(first) is int or type(expr.args[0]) is not Ref:
            return
        unit, rest = self.values.unit(expr.args[0]), [self.values(arg) for arg in expr.args[1:]]
        result = operator.apply(first, *rest)
        while self._finer < MAX_FINER and result not in (first, -first):
            if operator.apply(rounded(first, unit, finer=self._finer), *rest) == result:
                return
            self._finer += 1

    def named(self, leaf: Expr) -> tuple[str | None, str | None]:
        """The label and the figure of a constant or a name. Either may be lacking."""
        values = self.values
        if isinstance(leaf, Const):
            return _constants_label(leaf), show_quantity(leaf.value, leaf.unit)
        assert isinstance(leaf, Ref)
        name, value = leaf.name, values(leaf)
        values.mentioned.append(name)
        if name in values.bounds:
            return values.label(name), values.case.shown(name, values.bounds[name])
        if not (self.reach(leaf) if isinstance(value, Open) else values.label(name)):
            self.unknown.append(leaf)
        if isinstance(value, Open):
            return values.label(name), None
        if leaf in values.same:
            return values.label(name) or None, show_rounded(value, values.unit(leaf))
        figure = values.case.shown(name, value, finer=self._finer)
        if isinstance(value, tuple | Record) and len(figure) > LONGEST_FIGURE:
            figure = f"{figure[:LONGEST_FIGURE].rpartition(', ')[0]}, …"
        return values.label(name), figure


def _constants_label(leaf: Const) -> str | None:
    """What a constant is called; if it changes by date, with when and by what it came in."""
    label = leaf.label and mid_sentence(spoken(leaf.label))
    if not leaf.since:
        return label
    label = tr("{label} in force from {day}", label=label, day=show_quantity(leaf.since, None))
    return f"{label}, {spoken(leaf.citation)}" if leaf.citation else label


def _is_nought(expr: Expr) -> bool:
    return type(expr) is Const and type(expr.value) is int and not expr.value and not expr.label


def _order(one: Number, other: Number) -> int:
    return (one > other) - (one < other)
