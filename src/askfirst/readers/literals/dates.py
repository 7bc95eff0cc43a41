"""A date in the usual spellings. Nothing is filled in, and day and month are never guessed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from askfirst.language import tr
from askfirst.problem.display import show_quantity
from askfirst.readers.literals.finder import find_numbers
from askfirst.readers.literals.text import NoFit, quoted, tidy

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MIDNIGHT = re.compile(r"[t ](?:0?0:00(?::00(?:\.0+)?)?z?|12:00(?::00)? am)$")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:it was|it is|it's|on|the|of)\b")
_PART = re.compile(r"[0-9]+|[a-z]+|[^ ,./-]")
_NUMERIC_DATE = re.compile(r"(?<![\d/-])(?<!\d\.)(\d\d?)([/.-])(\d\d?)\2(\d{4})(?!\d)")
_LAYOUT = re.compile(
    r"(?:\d{4}([/.-])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d\d?(?:st|nd|rd|th|\.)?[ -](?P<month>[a-z]{3,9})\.?,?[ -]\d\d(?:\d\d)?"
    r"|(?P<first>[a-z]{3,9})\.? \d\d?(?:st|nd|rd|th)?,? \d{4})"
    r"(?:[ T]0?0:00(?::00(?:\.0+)?)?)?",
    re.IGNORECASE,
)


def is_date(text: str) -> bool:
    """Whether a text is laid out as a date, be it a real day or not."""
    found = _LAYOUT.fullmatch(text)
    month = found and (found["month"] or found["first"] or "jan")
    return bool(month and _position(month[:3].lower(), MONTHS))


def day_first(texts: Iterable[str]) -> bool | None:
    """Whether the dates in these texts put the day first; None if they show neither, or both."""
    dates = [found for text in texts for found in _NUMERIC_DATE.findall(text)]
    days, months = (any(int(each[at]) > 12 for each in dates) for at in (0, 2))
    return None if days == months else days


def read_date(text: str, *, day_first: bool | None = None) -> date:
    """The one date that the text can mean. `day_first` settles 03/04/2020."""
    parts = _PART.findall(_FILLER.sub(" ", _in_figures(_MIDNIGHT.sub("", tidy(text)))))
    weekday = weekday_named(parts[0]) if parts else None
    if weekday:
        del parts[0]
    dates = set()
    for year, month, day in _readings(parts, text, day_first):
        with suppress(ValueError):
            dates.add(date(int(year), int(month), int(day)))
    if not dates:
        raise NoFit(tr("{said} is not a day in the calendar.", said=quoted(text)))
    if len(dates) > 1:
        one, other = (show_quantity(day, None) for day in sorted(dates))
        message = tr(
            "{said} could be {one} or {other}. Write the month as a word, or use YYYY-MM-DD."
        )
        raise NoFit(message.format(said=quoted(text), one=one, other=other))
    found = dates.pop()
    if weekday and weekday != found.isoweekday():
        raise NoFit(f"{show_quantity(found, None)} is a {WEEKDAYS[found.weekday()].title()}.")
    return found


def _readings(parts: list[str], text: str, day_first: bool | None) -> list[tuple[str, str, str]]:
    """Each year, month and day that the parts could stand for."""
    if len(parts) == 1 and re.fullmatch("(19|20)[0-9]{6}", parts[0]):
        return [(parts[0][:4], parts[0][4:6], parts[0][6:])]
    months = [str(month) for part in parts if (month := _position(part, MONTHS))]
    numbers = [part for part in parts if part.isdecimal() and len(part) in (1, 2, 4)]
    if len(parts) != 3 or len(months) + len(numbers) != 3 or len(months) > 1:
        raise NoFit(f"{quoted(text)} is not a whole date, with its day, month and year.")
    years = [number for number in numbers if len(number) == 4]
    if len(years) != 1 or parts[1] == years[0]:
        raise NoFit(f"{quoted(text)} needs its year in four digits, first or last.")
    rest = [number for number in numbers if len(number) < 4]
    if months:
        return [(years[0], months[0], rest[0])]
    if parts[0] == years[0]:
        return [(years[0], rest[0], rest[1])]
    orders = {False: (years[0], rest[0], rest[1]), True: (years[0], rest[1], rest[0])}
    return [order for first, order in orders.items() if day_first in (first, None)]


def weekday_named(word: str) -> int | None:
    """The day of the week that a lower-case word names or abbreviates, from 1 for Monday."""
    return _position(word, WEEKDAYS)


def _in_figures(said: str) -> str:
    """The text with "the twenty first" as "the 21"."""
    if re.search("[a-z]{4}", said):
        for found in reversed(find_numbers(said)):
            if said[found.start].isalpha():
                said = f"{said[: found.start]}{found.value}{said[found.end :]}"
    return said


def _position(word: str, names: tuple[str, ...]) -> int | None:
    if len(word) < 3:
        return None
    return next((place for place, name in enumerate(names, 1) if name.startswith(word)), None)
