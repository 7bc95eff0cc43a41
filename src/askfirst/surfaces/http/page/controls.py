"""The control that fits a fact: what it opens with, and what was entered in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from babel.numbers import get_decimal_symbol
from starlette.datastructures import FormData

from askfirst.problem import OTHER, Bound, Value
from askfirst.problem.display import has_decimal, money, show_quantity
from askfirst.problem.values import identity, is_number
from askfirst.runtime.fields import PERIODS, Field
from askfirst.surfaces.http.page.wording import gettext as _
from askfirst.surfaces.http.page.wording import locale

MOST_RADIOS = 12
"""A longer list of choices is a menu."""
DATE_PARTS = ("day", "month", "year")


class Slip(Exception):
    """What is wrong with an entry, and the id of the input to mend it in."""

    def __init__(self, message: str, at: str) -> None:
        super().__init__(message)
        self.message, self.at = message, at


@dataclass(frozen=True)
class Entry:
    """What was entered, for the field to read, and the id of the input that it came from."""

    value: object
    at: str
    period: str | None = None


class Control:
    """The inputs for one field. Choices are sent by their place, so any value can be one."""

    def __init__(self, field: Field) -> None:
        self.field, variable = field, field.variable
        self.options: list[tuple[Value, str]] = [(c.value, c.label) for c in variable.choices]
        if variable.type == "boolean":
            self.options = [(True, _("Yes")), (False, _("No"))]
        self.kind: Literal["radios", "menu", "checkboxes", "date", "number", "text"] = "text"
        if self.options:
            long = len(self.options) > MOST_RADIOS
            self.kind = "checkboxes" if variable.many else "menu" if long else "radios"
        elif variable.type in ("date", "number", "integer", "list"):
            self.kind = "date" if variable.type == "date" else "number"
        self.timed = variable.shape == "time"
        if variable.shape == "datetime" and field.origin == "rulebook":  # DMN's may have zones.
            self.kind, self.timed = "date", True
        self.has_other = variable.open and self.kind in ("radios", "menu", "checkboxes")
        if self.has_other:
            self.options = [option for option in self.options if option[0] != OTHER]
        self.bands = field.question.bands if field.question and not self.options else ()
        measured = variable.type in ("date", "number", "integer") and not self.options
        self.ranged = measured and not (field.needs_exact or variable.secret)
        self.exact_first = self.kind == "date" and not field.narrowing
        self.percent = variable.unit == "fraction"
        self.is_money = money(variable.unit) is not None
        sample = show_quantity(7, "%" if self.percent else field.unit)
        self.before, self.after = (part.strip() for part in sample.partition("7")[::2])

    @property
    def periods(self) -> dict[str, str]:
        """The periods to choose from, if it is money that comes every so often."""
        names = (_("a week"), _("every 2 weeks"), _("a month"), _("a quarter"), _("a year"))
        return dict(zip(PERIODS, names, strict=True)) if self.field.period else {}

    @property
    def keypad(self) -> str | None:
        """A phone's keypad has no minus sign, so it suits only what cannot be negative."""
        variable = self.field.variable
        if variable.type != "list" and not (is_number(variable.min) and variable.min >= 0):
            return None
        return "decimal" if variable.type == "number" else "numeric"

    def opening(self) -> FormData:
        """The inputs as they first appear: with the earlier answer, if there is one."""
        field, known = self.field, self.field.known
        filled: list[tuple[str, Any]] = []
        if not field.answered or field.variable.secret:
            return FormData([("how", "exact")] if self.exact_first else [])
        if isinstance(known, Bound):
            shown = field.shown(known)
            filled += [("how", shown)] if shown in self.bands else [("range", shown)]
            filled += [] if shown in self.bands else [("how", "range")]
        elif self.options:
            picks = known if self.kind == "checkboxes" and isinstance(known, tuple) else (known,)
            places = {identity(value): str(at) for at, (value, label) in enumerate(self.options)}
            filled += [("pick", places.get(identity(pick), "other")) for pick in picks]
            filled += [("other", field.shown(p)) for p in picks if identity(p) not in places]
            filled += [] if picks else [("pick", "none")]
        elif self.kind == "date" and isinstance(known, date):
            filled += [("how", "exact"), *((p, str(getattr(known, p))) for p in DATE_PARTS)]
            filled += [("value", _clock(known.time()))] if isinstance(known, datetime) else []
        elif isinstance(known, time) and not known.tzinfo:
            filled += [("value", _clock(known))]
        elif self.kind == "number" and is_number(known):
            filled += [("how", "exact"), ("value", self._figure(Fraction(known)))]
        else:
            filled += [("value", known if isinstance(known, str) else field.shown(known))]
        return FormData(filled)

    def is_unchanged(self, form: FormData) -> bool:
        """Whether an earlier answer is sent back as it opened, though it may have been rounded."""
        try:
            return self.field.answered and repr(self.entry(form)) == repr(
                self.entry(self.opening())
            )
        except Slip:
            return False

    def entry(self, form: FormData) -> Entry:
        """What the form holds. Slip if that is nothing, or no date."""

        def text(name: str) -> str:
            return str(form.get(name, "")).strip()

        if self.options:
            return self._picked(list(map(str, form.getlist("pick"))), text("other"))
        how = text("how")
        chosen = text("range_period" if how == "range" else "period")
        period = chosen if chosen in self.periods else self.field.period
        if how in self.bands:
            return Entry(how, "first")
        if self.bands and how not in ("exact", "range"):
            raise Slip(_("Select an answer"), "first")
        if self.ranged and how == "range":
            if not text("range"):
                raise Slip(_("Enter a range"), "range")
            return Entry(text("range"), "range", period)
        if self.kind == "date":
            day = _date(*map(text, DATE_PARTS))
            if self.timed and not text("value"):
                raise Slip(_("Enter a time"), "value")
            return Entry(f"{day} {text('value')}", "value") if self.timed else Entry(day, "day")
        if not (value := text("value")):
            wanted = _("Enter an amount") if self.is_money else _("Enter a number")
            raise Slip(wanted if self.kind == "number" else _("Enter an answer"), "value")
        return Entry(value + "%" * (self.percent and value[-1].isdigit()), "value", period)

    def _picked(self, picks: list[str], other: str) -> Entry:
        values = [value for at, (value, label) in enumerate(self.options) if str(at) in picks]
        if self.has_other and "other" in picks:
            if not other:
                raise Slip(_("Enter an answer"), "other")
            values.append(other)
        if self.kind != "checkboxes":
            if len(values) != 1:
                raise Slip(_("Select an answer"), "first")
            return Entry(values[0], "other" if "other" in picks else "first")
        if bool(values) == ("none" in picks):
            raise Slip(_("Select all that apply, or select “None of these”"), "first")
        return Entry(tuple(values), "other" if "other" in picks else "first")

    def _figure(self, number: Fraction) -> str:
        """With no separator of thousands, and to the penny if it has no end."""
        number *= 100 if self.percent else 1
        number = number if has_decimal(number) else round(number, 2)
        places = next(n for n in range(30) if (number * 10**n).denominator == 1)
        places = 2 if places == 1 and self.is_money else places
        digits = f"{Decimal(f'{number * 10**places}e-{places}'):f}"
        return digits.replace(".", get_decimal_symbol(locale()))


def _clock(moment: time) -> str:
    return moment.isoformat("auto" if moment.second else "minutes")


def _date(day: str, month: str, year: str) -> date:
    if not (day or month or year):
        raise Slip(_("Enter a date"), "day")
    if not (day.isdecimal() and len(day) <= 2):
        raise Slip(_("Enter the day as a number, such as 27"), "day")
    if not (number := int(month) if month.isdecimal() and len(month) <= 2 else _month(month)):
        raise Slip(_("Enter the month as a number, such as 3"), "month")
    if not (year.isdecimal() and len(year) == 4):
        raise Slip(_("The year must have 4 digits"), "year")
    try:
        return date(int(year), number, int(day))
    except ValueError:
        raise Slip(_("Enter a real date"), "month" if number > 12 else "day") from None


def _month(written: str) -> int | None:
    """The month that has this name, or short name, in the current language."""
    names: Iterable[tuple[int, str]] = (
        each
        for width in ("wide", "abbreviated")
        for each in locale().months["format"][width].items()
    )
    wanted = written.casefold().rstrip(".")
    return next((n for n, name in names if name.casefold().rstrip(".") == wanted), None)
