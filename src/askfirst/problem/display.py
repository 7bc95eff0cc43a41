"""Values as people read them, and as JSON. Nothing is rounded without saying so."""

from __future__ import annotations

import re
import sys
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from askfirst.language import current, is_english, tr
from askfirst.problem.model import FieldUnits
from askfirst.problem.moments import Moment, moment_of
from askfirst.problem.values import (
    Closure,
    Months,
    Number,
    Range,
    Record,
    Undefined,
    Value,
    exact,
    is_number,
)

if TYPE_CHECKING:
    from askfirst.language.formats import Formats

MOST_PLACES = 20
_LARGEST_READABLE = 10**6
_CURRENCY_SIGNS = {
    **{sign: sign for sign in "$£€¥₹"},
    "dollars": "$",
    "dollar": "$",
    "USD": "$",
    "GBP": "£",
    "EUR": "€",
    "JPY": "¥",
    "INR": "₹",
}
_MONEY = re.compile(
    rf"({'|'.join(map(re.escape, _CURRENCY_SIGNS))}|euros?|kr|zł|R\$|[₩₽₺₪₱₫฿₦₴]|AED|AUD|BRL|CAD"
    r"|CHF|CNY|CZK|DKK|HKD|HUF|ILS|KES|MXN|NGN|NOK|NZD|PLN|RON|SEK|SGD|TRY|ZAR)"
    r"((?:/| per | an? ).+)?"
)
_PERIOD = re.compile(r".*\b(?:hour|day|night|week|fortnight|month|quarter|year|annum)s?")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SHORT = 10**4
"""A decimal of up to four places is short enough to give in full."""
_IRREGULAR_SINGULARS = {
    "children": "child",
    "feet": "foot",
    "geese": "goose",
    "men": "man",
    "mice": "mouse",
    "people": "person",
    "teeth": "tooth",
    "women": "woman",
}
_PLAIN_PLURAL = re.compile(r"[a-z]+(?:[^aeiousv]|[^ihsxzov]e|ge)s")


def show(value: Value) -> str:
    """A value in words or figures, exactly."""
    if value is None:
        return tr("no value")
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if is_number(value):
        return _figure(value) or str(value)
    if isinstance(value, tuple):
        return ", ".join(map(_nested, value)) or tr("none")
    if isinstance(value, Record):
        return ", ".join(f"{name} = {_nested(item)}" for name, item in value.items)
    if isinstance(value, Undefined):
        return tr("undefined")
    if isinstance(value, datetime | time) and not value.tzinfo:
        return str(value).removesuffix(":00")
    return str(to_json(value))


def show_quantity(value: Value, unit: str | None) -> str:
    """A value with its unit; one that has no exact decimal is given roughly, too or instead."""
    if type(value) is date:
        if local := local_formats():
            return local.date(value)
        return f"{value.day} {_MONTHS[value.month - 1]} {value.year:04}"
    if type(value) is datetime and not value.tzinfo and (local := local_formats()):
        return f"{local.date(value.date())}, {value.time().isoformat().removesuffix(':00')}"
    if not is_number(value):
        return show(value)
    if unit == "fraction":
        value, unit = exact(value * 100), "%"
    if has_decimal(value):
        return _with_unit(value, unit)
    if money(unit):
        near = show_rounded(value, unit)
        readable = value.denominator <= _LARGEST_READABLE
        return tr("{near} (exactly {value})", near=near, value=value) if readable else near
    if value.denominator > _LARGEST_READABLE and abs(Fraction(value)) * _LARGEST_READABLE > 1:
        return about(_with_unit(round(Fraction(value), 6), unit))
    rough = _figure(round(Fraction(value), 4 if -1 < value < 1 else 2))
    return f"{_with_unit(value, unit)} ({about(str(rough))})"


def show_rounded(
    value: Value, unit: str | None, field_units: FieldUnits = (), *, finer: int = 0
) -> str:
    """A result with its unit: money to the penny, a long decimal to two places, "about" if rounded.

    `finer` asks for that many more places. MOST_PLACES gives in full any decimal that ends.
    """

    def part(item: Value, unit: str | None) -> str:
        text = show_rounded(item, unit, field_units, finer=finer)
        return f"({text})" if isinstance(item, tuple | Record) else text

    if isinstance(value, tuple):
        return ", ".join(part(item, unit) for item in value) or tr("none")
    if isinstance(value, Record):
        units = dict(field_units)
        return ", ".join(f"{name} = {part(item, units.get(name))}" for name, item in value.items)
    if not is_number(value):
        return show_quantity(value, unit)
    near = rounded(value, unit, finer=finer if finer < MOST_PLACES or has_decimal(value) else 0)
    text = show_quantity(near, unit)
    return text if near is value or near == value else about(_to_two_places(text))


def about(figure: str) -> str:
    """A figure that has been rounded."""
    return tr("about {figure}", figure=figure)


def local_formats() -> Formats | None:
    """How the current language writes figures; None for English, which needs no Babel."""
    if is_english():
        return None
    from askfirst.language.formats import formats

    return formats(current())


def _to_two_places(text: str) -> str:
    local = local_formats()
    group, point = (local.group, local.decimal) if local else ",."
    pattern = rf"(\d(?:[{group}]?\d)*)(?:[{point}](\d+))?"
    return re.sub(pattern, lambda found: f"{found[1]}{point}{found[2] or '':0<2}", text, count=1)


def rounded(number: Number, unit: str | None, *, finer: int = 0) -> Number:
    """The number that `show_rounded` shows. A unit price, or one below 1, may pass the penny."""
    top, bottom, paid = abs(number.numerator), number.denominator, money(unit)
    if not 100 % bottom:
        return number
    if unit == "fraction":
        return exact(Fraction(rounded(exact(number * 100), None, finer=finer), 100))
    coins = paid and top >= bottom and (not paid[1] or _PERIOD.fullmatch(paid[1]))
    if not coins and not _SHORT % bottom:
        return number
    scale = 10 ** min(2 + finer, MOST_PLACES)
    while top * scale < bottom * (1 if paid else 100) and scale < 10**MOST_PLACES:
        scale *= 10
    size = (2 * top * scale + bottom) // (2 * bottom)
    return exact(Fraction(size if number.numerator > 0 else -size, scale))


def money(unit: str | None) -> tuple[str, str] | None:
    """A unit's currency and what follows it, as ("GBP", "/week"); None if it is not money."""
    found = _MONEY.fullmatch(unit or "")
    return (found[1], found[2] or "") if found else None


def has_decimal(number: Number) -> bool:
    """Whether a number can be written exactly as a decimal that is not too long."""
    return not 10**MOST_PLACES % number.denominator


def unit_shown(unit: str | None) -> str | None:
    """The unit as people see it. "fraction", a percentage held as 0.2, is for readers alone."""
    return None if unit == "fraction" else unit


def to_json(value: Value) -> Any:
    """A value as JSON data. A number that is not whole becomes the nearest float."""
    if isinstance(value, Fraction):
        return round(value) if value.denominator == 1 or _huge(value) else float(value)
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Record):
        return {name: to_json(item) for name, item in value.items}
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta | Months | Moment):
        return str(value if isinstance(value, Months) else moment_of(value))
    if isinstance(value, Range | Closure):
        from askfirst.problem.operators.feel.conversions import to_text  # Only DMN needs FEEL.

        return to_text(value)
    return None if isinstance(value, Undefined) else value


def _huge(number: Fraction) -> bool:
    return abs(number) > sys.float_info.max


def _nested(value: Value) -> str:
    return f"({show(value)})" if isinstance(value, tuple | Record) else show(value)


def _figure(number: Number) -> str | None:
    text, local = _decimal(number), local_formats()
    return local.figure(text) if text and local else text


def _decimal(number: Number, *, money: bool = False) -> str | None:
    """The number as an exact decimal, if it has a short one. Only money groups four digits."""
    if not has_decimal(number):
        return None
    whole, rest = divmod(abs(number.numerator), number.denominator)
    text = "-" * (number.numerator < 0) + (f"{whole:,}" if money or whole >= 10_000 else str(whole))
    if not rest:
        return text
    places = f"{rest * 10**MOST_PLACES // number.denominator:0{MOST_PLACES}}".rstrip("0")
    return f"{text}.{places:0<2}" if money else f"{text}.{places}"


def _with_unit(number: Number, unit: str | None) -> str:
    if not unit:
        return show(number)
    if local := local_formats():
        return _in_locale(number, unit, local)
    if unit in ("%", "percent"):
        return f"{show(number)}%"
    paid = money(unit)
    if paid and (amount := _decimal(number, money=True)):
        minus, amount = ("-", amount[1:]) if amount[0] == "-" else ("", amount)
        sign = _CURRENCY_SIGNS.get(paid[0])
        if sign or number != 1:
            return minus + (sign + amount + paid[1] if sign else f"{amount} {unit}")
    return f"{show(number)} {_singular(unit) if number == 1 else unit}".rstrip()


def _in_locale(number: Number, unit: str, local: Formats) -> str:
    if unit in ("%", "percent"):
        return local.percent(show(number))
    if (paid := money(unit)) and (amount := _decimal(number, money=True)):
        # With three places, 1,459 would look like thousands.
        amount += "0" * (amount[-4:-3] == ".")
        currency = paid[0] if paid[0].isupper() else _CURRENCY_SIGNS.get(paid[0], paid[0])
        return local.money(local.figure(amount), currency) + local.unit(paid[1])
    return f"{show(number)} {local.unit(unit, number)}"


def unit_in_words(unit: str | None) -> str | None:
    """The unit as a question names it."""
    shown, local = unit_shown(unit), local_formats()
    return local.unit(shown) if shown and local else shown


def _singular(unit: str) -> str:
    """The unit for exactly one, or nothing where its spelling alone does not tell."""
    head, joint, rest = re.split(r"( of | per |/|$)", unit, maxsplit=1)
    before, space, noun = head.rpartition(" ")
    if noun in _IRREGULAR_SINGULARS:
        noun = _IRREGULAR_SINGULARS[noun]
    elif _PLAIN_PLURAL.fullmatch(noun) or noun.endswith("ays"):
        noun = noun[:-1]
    elif noun.endswith(("xes", "ches", "shes", "sses")):
        noun = noun[:-2]
    elif noun.endswith("s") and len(noun) > 3:
        return ""
    return before + space + noun + joint + rest
