"""How often an amount comes: "a week", "pcm", "twice a month"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from askfirst.readers.literals import read_number, units_named
from askfirst.readers.literals.unit_table import ADVERBS
from askfirst.readers.replies.words import cut

_NAMES = "second|sec|minute|min|hour|hr|day|week|wk|fortnight|month|mth|mo|quarter|year|yr|annum"
_COUNT = r"(?:\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve)"
_LETTERS = {
    "h": "hour",
    "d": "day",
    "w": "week",
    "cm": "month",
    "m": "month",
    "a": "year",
    "y": "year",
}
_SHORTHAND = re.compile(
    r"(?:(?:(?<![a-z])|(?<=\dk))p[./]?(c\.?m|[hdwma])\.?|/ ?([hdwmy]))(?![a-z\d²³])"
)
_PERIOD = re.compile(
    rf"(?:(?<![^ ])(?<!ty )(?P<times>once|twice|{_COUNT} (?:times|x)) )?"
    rf"(?:(?:(?:\b(?:per|each|every)|(?<= )(?<!half )(?<!of )an?) |/ ?)"
    rf"(?:(?P<count>other|second|{_COUNT}) )?(?:calendar )?"
    rf"(?P<name>{_NAMES})s?|\b(?:(?<![^ ])(?<!ty )(?P<many>{_COUNT})[ -](?=weekly|monthly))??"
    rf"(?<!bi )(?<!semi )(?P<adverb>{'|'.join(ADVERBS)}))\b"
)
_DAYS_A_WEEK = re.compile(rf"\b(?:a|per|each) day(?: ,)?(?: for)? ({_COUNT}) days\b")


class Period(NamedTuple):
    """So many of a unit of time: an amount "twice a month" comes every half month."""

    name: str
    length: Fraction = Fraction(1)


def spelt_out(said: str) -> str:
    """Tidy text with "pcm", "p/w" and "mph" in words."""
    said = re.sub(r"(?<![a-z])hpw\b", " hours per week", said)
    said = re.sub(r"(?<![a-z])mph\b", " miles per hour", said)
    said = re.sub(r"(?<![a-z])(?:kph|kmh)\b", " km per hour", said)

    def words(found: re.Match[str]) -> str:
        return f" per {_LETTERS[(found[1] or found[2]).replace('.', '')]} "

    return " ".join(_SHORTHAND.sub(words, said).split())


def periods_in(words: Sequence[str]) -> Iterator[tuple[Period, list[str]]]:
    """Each way to take one period out of the words, with the words that are left."""
    said = _DAYS_A_WEEK.sub(r"\1 times", " ".join(words))
    for found in _PERIOD.finditer(said):
        name = ADVERBS.get(found["adverb"]) or units_named(found["name"])[0].name
        count = _count(found["count"])
        # In "3 times a week" and "4 weekly", the number may be the amount itself.
        for group in ("times", "many"):
            if found[group]:
                times = _count(found[group].split()[0])
                whole = Period(name, count * times if group == "many" else count / times)
                yield whole, cut(said, *found.span()).split()
        start = max(found.start(), found.end("times"), found.end("many"))
        yield Period(name, count), cut(said, start, found.end()).split()


def _count(word: str | None) -> Fraction:
    named = {None: 1, "once": 1, "twice": 2, "other": 2, "second": 2}.get(word)
    return Fraction(named or read_number(word or "") or 1)
