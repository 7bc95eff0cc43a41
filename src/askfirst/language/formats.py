"""How a language writes numbers, money, units and dates, according to Babel.

Digits are never passed through Babel, which would round them: it gives the marks and the layout.
"""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date
from fractions import Fraction
from functools import lru_cache

from babel import Locale, dates, numbers, units
from babel.localedata import exists

from askfirst.language import fallbacks, speaking, tr_n

_PERIODS = ("second", "minute", "hour", "day", "night", "week", "month", "quarter", "year")
_BABEL_UNITS = {
    **{name: f"duration-{name}" for name in _PERIODS},
    **{name: f"length-{name}" for name in ("mile", "inch", "foot", "yard")},
    **{
        f"{size}{end}": f"length-{size}meter"
        for size in ("", "kilo", "centi")
        for end in ("metre", "meter")
    },
    "feet": "length-foot",
    "inche": "length-inch",
    "annum": "duration-year",
    "litre": "volume-liter",
    "liter": "volume-liter",
    "gallon": "volume-gallon",
    "gram": "mass-gram",
    "kilogram": "mass-kilogram",
    "ounce": "mass-ounce",
}
_PER = re.compile(r"/| per | an? ")


class Formats:
    """One language's ways of writing."""

    def __init__(self, language: str) -> None:
        names = (tag.replace("-", "_") for tag in fallbacks(language))
        self.language = language
        self.locale = Locale.parse(next(filter(exists, names)))
        self.decimal = numbers.get_decimal_symbol(self.locale)
        self.group = numbers.get_group_symbol(self.locale)
        self._marks = str.maketrans({".": self.decimal, ",": self.group})

    def figure(self, english: str) -> str:
        """A figure such as "1,500.25" with this language's marks."""
        return english.translate(self._marks)

    def percent(self, figure: str) -> str:
        """A figure as a percentage."""
        return numbers.format_percent(0.07, locale=self.locale).replace("7", figure)

    def money(self, figure: str, currency: str) -> str:
        """A figure with a currency, which is an ISO code or else is shown as it is."""
        layout = numbers.format_currency(7, currency, locale=self.locale, currency_digits=False)
        amount = re.sub(r"7(?:\D0+)?", figure.removeprefix("-"), layout)
        return "-" * figure.startswith("-") + amount

    def date(self, day: date) -> str:
        """A date with its month in words."""
        text = dates.format_date(day, "long", self.locale)
        return re.sub("^1 ", "1er ", text) if self.locale.language == "fr" else text

    def unit(self, unit: str, count: int | Fraction = 2) -> str:
        """A unit such as "hours/week", for this many. Words that are not known stay as written."""
        head, *below = _PER.split(unit)
        form = self.locale.plural_form(count if isinstance(count, int) else float(count))
        sample = next((n for n in (1, 2, 5) if self.locale.plural_form(n) == form), 2)
        return "/".join([self._named(head, sample), *(self._named(each, 1) for each in below)])

    @lru_cache(maxsize=1024)  # noqa: B019 (there is one instance for a language, and it is kept)
    def _named(self, word: str, count: int) -> str:
        if name := _BABEL_UNITS.get(word.removesuffix("s")):
            with suppress(units.UnknownUnitError):
                named = units.format_unit(count, name, locale=self.locale)
                return re.sub(rf"\s*{count}\s*", "", named)
        with speaking(self.language):
            counted = {
                "fortnight": tr_n("fortnight", "fortnights", count),
                "people": tr_n("person", "people", count),
                "children": tr_n("child", "children", count),
                "point": tr_n("point", "points", count),
                "time": tr_n("time", "times", count),
            }
        return counted.get(word.removesuffix("s"), word)


formats = lru_cache(maxsize=64)(Formats)
