"""A date in a reply: written out, counted from today, or in a sentence that echoes the question."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from askfirst.problem.operators.calendar import add_months
from askfirst.readers.literals import NoFit, factor, quoted, read_date, read_number
from askfirst.readers.literals.dates import WEEKDAYS, weekday_named
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.words import VALUE, words_of

_NAMED_DAYS = {
    r"today|tonight|this (?:morning|afternoon|evening)|(?:earlier|later) today|just now": 0,
    r"yesterday(?: morning| afternoon| evening)?|last night": -1,
    r"(?:the )?day before yesterday": -2,
    r"tomorrow(?: morning| afternoon| evening| night)?|tmrw": 1,
    r"(?:the )?day after tomorrow": 2,
}
_SPAN = r"(?P<count>.+?) (?P<unit>day|week|wk|fortnight|month|year|yr)s?"
_COUNTED = {
    rf"(?:exactly )?{_SPAN} (?:ago|back)(?: (?P<from>today|yesterday|tomorrow))?": -1,
    rf"in (?:exactly )?{_SPAN}(?: 's)?(?: time)?": 1,
    rf"{_SPAN} (?:from now|(?:from )?(?P<from>today|tomorrow))": 1,
}
_TIME_OF_DAY = re.compile(
    r",? (?:at|around|at about) \d\d?(?:(?:[:.]\d\d)? ?[ap]m|:\d\d)$"
    r"|(?<=[a-z]{3}day) (?:morning|afternoon|evening|night|lunchtime|at \d\d?)$"
)
_DAY_OF_MONTH = re.compile(r"(?:on )?(?:(?!the )([a-z]+) )?(?:the )?(\d\d?)(?:st|nd|rd|th)")
_WEEK_ON = re.compile(r"(?:a|one) week on ([a-z]+)")
_ANCHORS = {None: 0, "today": 0, "yesterday": -1, "tomorrow": 1}
_YEARS = {"last year": -1, "this year": 0, "next year": 1}
_LONGEST_LIFE = 110
_LONGEST_DATE = 9
_SOON = timedelta(days=90)
"""So near a day needs no year, if it comes with its weekday or is the day that someone wants."""


def read_day(prompt: Prompt, said: str) -> date:
    """The day that tidy text gives."""
    if "birthday" in said and not re.search(r"\d\d", said):
        raise NoFit(f"{quoted(said)} does not give the year.")
    day = _in_a_sentence(prompt, said)
    if prompt.asked and prompt.today and _leaning(prompt) < 0 and day > prompt.today:
        raise Doubt(day, f"{quoted(said)} is still to come.")
    return day


def _in_a_sentence(prompt: Prompt, said: str) -> date:
    said = _TIME_OF_DAY.sub("", said)
    try:
        return _day(prompt, said)
    except Doubt:
        raise
    except NoFit as fault:
        reason = fault
    words = words_of(said)
    for size in range(min(_LONGEST_DATE, len(words)), 0, -1):
        for start in range(len(words) - size + 1):
            around = [*words[:start], VALUE, *words[start + size :]]
            if unaccounted(prompt.topic, around):
                continue
            try:
                return _day(prompt, " ".join(words[start : start + size]))
            except Doubt:
                raise
            except NoFit as fault:
                reason = fault
    raise reason


def _day(prompt: Prompt, said: str) -> date:
    try:
        if prompt.today and (day := _from_today(prompt, prompt.today, said)):
            return day
    except (OverflowError, ValueError):
        raise NoFit(f"{quoted(said)} is not a day in the calendar.") from None
    try:
        return read_date(said, day_first=prompt.day_first)
    except NoFit:
        if prompt.today and (day := _without_a_full_year(prompt, prompt.today, said)):
            return day
        raise


def _from_today(prompt: Prompt, today: date, said: str) -> date | None:
    for pattern, days in _NAMED_DAYS.items():
        if re.fullmatch(pattern, said):
            return today + timedelta(days)
    for pattern, sign in _COUNTED.items():
        if found := re.fullmatch(pattern, said):
            return _counted(today, found, sign)
    for words, years in _YEARS.items():
        if said.endswith(f" {words}"):
            day = said.removesuffix(words).strip(" ,")
            return read_date(f"{day} {today.year + years}", day_first=prompt.day_first)
    if found := _DAY_OF_MONTH.fullmatch(said):
        return _day_of_month(prompt, today, found)
    if (found := _WEEK_ON.fullmatch(said)) and (weekday := weekday_named(found[1])):
        gap = (weekday - today.isoweekday()) % 7
        return today + timedelta(gap + 7) if _leaning(prompt) > 0 else None
    if said.endswith(" just gone") and (weekday := weekday_named(said.split()[-3])):
        gap = (today.isoweekday() - weekday) % 7
        return today - timedelta(gap) if gap and len(said.split()) == 3 else None
    which, _, name = said.removeprefix("on ").rpartition(" ")
    if (weekday := weekday_named(name)) and which in ("", "last", "next", "this", "this coming"):
        return _weekday(prompt, today, weekday, which)
    return None


def _day_of_month(prompt: Prompt, today: date, found: re.Match[str]) -> date | None:
    """ "Friday 22nd" is the one such day within a month of today. "The 22nd" is only likely."""
    leaning, weekday = _leaning(prompt), weekday_named(found[1] or "")
    if prompt.topic.has("born", "birth", "birthday") or (found[1] and not weekday):
        return None
    near = (today + timedelta(gap) for gap in range(-30, 31) if gap * leaning >= 0)
    days = [d for d in near if d.day == int(found[2]) and weekday in (None, d.isoweekday())]
    if len(days) == 1 and not weekday:
        raise Doubt(days[0], f"{quoted(found[0])} does not give its month.")
    return days[0] if len(days) == 1 else None


def _counted(today: date, found: re.Match[str], sign: int) -> date | None:
    count = 1 if found["count"] in ("a", "an") else read_number(found["count"])
    if not isinstance(count, int) or count < 0:
        return None
    anchor = found.groupdict().get("from")
    start = today + timedelta(_ANCHORS[anchor])
    if days := factor(found["unit"], "day"):
        return start + timedelta(int(sign * count * days))
    day = add_months(start, int(sign * count * (factor(found["unit"], "month") or 1)))
    if not isinstance(day, date):
        raise OverflowError
    if anchor or "exactly" in found[0]:
        return day
    raise Doubt(day, f"{quoted(found[0])} may not be exact to the day.")


def _weekday(prompt: Prompt, today: date, weekday: int, which: str) -> date:
    """ "Last Monday" is certain only if the latest Monday is also the one of last week."""
    leaning = {"last": -1, "next": 1, "this coming": 1}.get(which) or _leaning(prompt)
    name = f"{which} {WEEKDAYS[weekday - 1].title()}".strip()
    if not leaning:
        raise NoFit(f'"{name}" could be before today or after it. Give the date.')
    gap = (leaning * (weekday - today.isoweekday())) % 7
    day = today + timedelta(leaning * (gap or 7))
    same_week = day.isocalendar()[:2] == today.isocalendar()[:2]
    if same_week if which in ("last", "next") else not gap or (which == "this" and not same_week):
        raise Doubt(day, f'"{name}" could be either of two days.')
    return day


def _without_a_full_year(prompt: Prompt, today: date, said: str) -> date | None:
    """A date whose year has two digits, if only one reading suits the question; else a Doubt."""
    leaning, short = _leaning(prompt), re.fullmatch(r"(.*[ ./-])'?(\d\d)", said)
    is_birth = prompt.topic.has("born", "birth", "birthday")

    def suitable(texts: Iterable[str]) -> set[date]:
        days = set()
        for text in texts:
            with suppress(NoFit):
                days.add(read_date(text, day_first=prompt.day_first))
        span = _LONGEST_LIFE if is_birth else _LONGEST_LIFE // 2
        near = (day for day in days if abs(day.year - today.year) <= span)
        return {day for day in near if (day - today).days * leaning >= 0}

    likely = suitable(f"{short[1]}{century}{short[2]}" for century in (19, 20)) if short else set()
    # With hyphens, the year may as well come first.
    year_first = suitable([f"19{said}", f"20{said}"] if re.fullmatch(r"[\d-]+", said) else [])
    if len(likely) == 1 and year_first <= likely:
        return likely.pop()
    if leaning and not is_birth:
        likely = likely or suitable(f"{said} {today.year + years}" for years in (0, leaning))
    if likely:
        nearest = min(likely, key=lambda day: abs(day - today))
        is_dated = weekday_named(said.removeprefix("on ").partition(" ")[0].rstrip(","))
        is_soon = abs(nearest - today) <= _SOON and not is_birth and not re.search(r"\d\D+\d", said)
        if is_soon and (is_dated or (leaning > 0 and prompt.asked and prompt.topic.is_a_wish)):
            return nearest
        raise Doubt(nearest, f"{quoted(said)} does not give its year in four digits.")
    return None


def _leaning(prompt: Prompt) -> int:
    """-1 if the question is about the past, 1 if about the future, and otherwise 0."""
    topic = prompt.topic
    if topic.tense in ("past", "perfect") or topic.has("born", "birth"):
        return -1
    return 1 if topic.tense == "future" or topic.has("do", "want", "due") else 0
