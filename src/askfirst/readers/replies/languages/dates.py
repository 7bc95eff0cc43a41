"""One date, with its month in words or in the locale's order; and a time of day."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import TypeAlias, cast

from askfirst.language import current, tr
from askfirst.readers.literals import NoFit, quoted, read_date, tidy
from askfirst.readers.literals.dates import MONTHS
from askfirst.readers.replies.languages.numbers import in_words
from askfirst.readers.replies.languages.vocabulary import after, plain, vocabulary
from askfirst.readers.replies.limits import whole_period
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.times import read_time

Span: TypeAlias = tuple[date, date]

_DAYS_AWAY = {"two_days_ago": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "in_two_days": 2}
_IN_FIGURES = re.compile(r"\d{4}( ?[-/.] ?)\d\d?\1\d\d?|\d\d?( ?[-/. ] ?)\d\d?\2\d{4}")
_CLOCK = re.compile(
    r"(?:(?P<day>.*?)(?: |(?<=\d)t))??(?P<hour>\d\d?)"
    r"(?: ?h ?(?P<minute>\d\d)?|(?P<rest>(?:[:.]\d\d){0,2}(?: ?[ap]\.? ?m\.?)?)(?: ?h)?)"
)
_MIXED_ORDER = ("US", "CA", "PR", "PA", "PH")
"""Where both orders of day and month are in use, whatever the language."""


def read_span(prompt: Prompt, said: str, typed: str) -> Span | None:
    """The first and the last day of a date, of a month with its year, or of a year."""
    if day := _read_day(prompt, said, typed):
        return day, day
    said = vocabulary().without("date", said)
    if re.fullmatch("[12][0-9]{3}", said):
        return whole_period(int(said), None)
    first = _with_month_named(f"1 {said}")
    return whole_period(*read_date(first).timetuple()[:2]) if first else None


def read_moment(prompt: Prompt, typed: str) -> time | datetime:
    """A time such as "14:30" or "9 h 30"; for a `datetime`, with a date before it."""
    words, dated = vocabulary(), prompt.variable.shape == "datetime"
    if found := _CLOCK.fullmatch(tidy(typed)):
        said = words.without("at", f"@ {plain(found['day'] or '')}".strip())[1:].strip(" ,")
        day = _read_day(prompt, said, typed) if dated else None
        if day or not (dated or said):
            clock = f"{found['hour']:0>2}:{found['minute'] or '00'}:00"
            if found["rest"] is not None:
                clock = found["hour"] + found["rest"].replace(". m", ".m")
            # French is written on the 24-hour clock, as ISO text is.
            is_plain = current().startswith("fr") or re.search(r"\dt\d|\d ?h$", tidy(typed))
            shown = None if is_plain else prompt.shown
            read = read_time(Prompt(replace(prompt.variable, shape="time"), shown), clock)
            return datetime.combine(day, cast(time, read)) if day else read
    raise NoFit(tr("{text} does not give a time that I can read.", text=quoted(typed)))


def _read_day(prompt: Prompt, said: str, typed: str) -> date | None:
    words = vocabulary()
    away = _DAYS_AWAY.get(words.meanings("says").get(said, ""))
    if away is not None and prompt.today:
        return prompt.today + timedelta(away)
    said = words.without("date", said)
    english = said if _IN_FIGURES.fullmatch(said) else _with_month_named(said)
    day_first = _day_first() if prompt.day_first is None else prompt.day_first
    try:
        return read_date(english, day_first=day_first) if english else None
    except NoFit as fault:
        raise fault.as_typed(english, typed) from None


def _with_month_named(said: str) -> str:
    """A day, a month's name and a year as English has them; or nothing."""
    words = vocabulary()
    said = next((f"1 {rest}" for rest in after(words.phrases("words", "first"), said)), said)
    fillers = (*words.phrases("words", "date"), ".", ",", "-", "/")
    parts = [part for part in said.split() if part not in fillers]
    if len(parts) < 3 or not re.fullmatch("[1-9][0-9]{3}", parts[-1]):
        return ""
    *day, name, year = parts
    names = words.formats.locale.months["format"]["wide"]
    months = [n for n, each in names.items() if len(name) > 2 and plain(each).startswith(name)]
    months = months or [n for n, each in enumerate(MONTHS, 1) if each == name]
    number = int(day[0]) if re.fullmatch("[0-9]{1,2}", " ".join(day)) else in_words(" ".join(day))
    return (
        f"{number} {MONTHS[months[0] - 1]} {year}"
        if len(months) == 1 and number in range(100)
        else ""
    )


def _day_first() -> bool | None:
    formats = vocabulary().formats
    leads = formats.locale.date_formats["short"].pattern.startswith("d")
    return (leads and not formats.language.endswith(_MIXED_ORDER)) or None
