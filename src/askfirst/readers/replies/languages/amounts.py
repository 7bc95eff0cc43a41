"""One amount, with any unit and period, as a value in the fact's own unit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from babel.numbers import get_currency_name

from askfirst.language import tr
from askfirst.problem import Number
from askfirst.problem.display import money, show_quantity, unit_in_words
from askfirst.problem.values import is_number
from askfirst.readers.literals import NoFit, is_known_unit, parse_unit, quoted
from askfirst.readers.literals.periods import PERIODS
from askfirst.readers.replies.languages.numbers import read_signed
from askfirst.readers.replies.languages.vocabulary import after, around, before, plain, vocabulary
from askfirst.readers.replies.measure import Measure, period_apart
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.periods import Period
from askfirst.readers.replies.prompt import Prompt

OWN = "own"
"""Stands for the fact's own unit or period."""

_CLOCK_MINUTES = re.compile(r"\d[.,](?:10|15|20|30|40|45)(?!\d)")
_FALSE_FRIENDS = re.compile(r"\b(?:cents?|dimes?|mi|mo|in|p[ac]?|st|ton|[acdfsty])\b(?<!° [cf])")
"""English units that are other words elsewhere: "douze cents" is 1200."""


class Amount(NamedTuple):
    """A number as it was said, with its unit and period by their English names."""

    number: Number
    unit: str | None = None
    period: str | None = None

    def beside(self, other: Amount) -> Amount:
        """One end of a range, with the other's unit and period if it has none."""
        return Amount(self.number, self.unit or other.unit, self.period or other.period)


def names_unit(question: str, unit: str) -> bool:
    """Whether a question has a word for each part of a unit, as it is shown: "horas/semana"."""
    words = vocabulary()
    ages = dict.fromkeys(words.phrases("words", "age"), "year")
    same = words.meanings("units") | words.meanings("periods") | ages
    said = {same.get(word, word) for word in plain(question).split()}
    return all(same.get(part, part) in said for part in map(plain, unit.split("/")))


def _is_a_unit(name: str) -> bool:
    return is_known_unit(name) and not _FALSE_FRIENDS.search(name)


class Amounts:
    """Reads amounts for one fact. `doubt` is set once a value needs to be confirmed."""

    def __init__(self, prompt: Prompt, typed: str) -> None:
        self.doubt: str | None = None
        self._prompt, self._typed, self._words = prompt, typed, vocabulary()
        self._declared = declared = prompt.variable.unit or ""
        english = re.sub(r"[^\W\d]+", lambda word: self._in_english(word[0]), declared)
        self._measure = Measure(prompt, *period_apart(english))
        self._question = plain(f"{prompt.variable.label} . {prompt.question}")

    @property
    def can_be_none(self) -> bool:
        """Whether "none" is 0, as it is of money or children, and is not of an age or a score."""
        variable = self._prompt.variable
        counts = bool(self._counted()) and not is_known_unit(self._declared)
        is_amount = (
            variable.type == "list" or money(variable.unit) or self._measure.period or counts
        )
        return bool(is_amount) and not variable.nullable

    def periods_in(self, said: str) -> Iterator[tuple[str, str | None]]:
        """The text with and without the period that it ends in, and that period."""
        yield from ((rest, OWN) for rest in before(self._own_period, said))
        for adverb, period in self._words.meanings("periods").items():
            yield from ((rest, period) for rest in before([adverb], said))
        for rest, name in around(self._words.phrases("words", "per"), said):
            if (period := str(parse_unit(self._in_english(name)))) in PERIODS:
                yield rest, period
        yield said, None

    def amount(self, said: str) -> Amount | None:
        """The amount that plain text is, if it is nothing else."""
        for rest, period in self.periods_in(said):
            for figure, unit in self._units_in(rest):
                is_money = money(self._declared) is not None or unit in ("EUR", "dollar", "GBP")
                coarse = is_money or self._prompt.variable.type != "number"
                if (number := read_signed(figure, self._prompt.decimal, coarse=coarse)) is not None:
                    self._check(figure, unit)
                    return Amount(number, unit, period)
        return None

    def value(self, amount: Amount) -> Number:
        """The amount in the fact's own unit and period."""
        unit, period = (each if each and each != OWN else "" for each in amount[1:])
        try:
            every = Period(period) if period else None
            return self._measure.value(amount.number, unit, every, self._typed)
        except Doubt as doubt:
            assert is_number(doubt.value)
            self.doubt = str(doubt)
            return doubt.value

    def _units_in(self, said: str) -> Iterator[tuple[str, str | None]]:
        """Each way to read the text as a number and a unit. A currency may come first."""
        yield said, None
        own, words = self._own_names, said.split()
        for at in range(1, len(words)):
            start, end = " ".join(words[:at]), " ".join(words[at:])
            end = next(after(self._words.phrases("words", "of"), end), end)
            if end in own or _is_a_unit(name := self._in_english(end)):
                yield start, OWN if end in own else str(parse_unit(name))
            sign, start = ("- ", start[2:]) if start.startswith("- ") else ("", start)
            if (start in own and money(self._declared)) or money(start.upper()):
                yield sign + " ".join(words[at:]), OWN if start in own else str(parse_unit(start))

    @cached_property
    def _own_names(self) -> set[str]:
        """What the fact's unit, less its period, is called when it is shown or spoken."""
        if self._declared == "fraction":
            return set()
        shown = (show_quantity(n, self._declared).partition("/")[0] for n in (1, 2, 5))
        names = {
            re.sub(r"(?<![^\W\d])[125]|(?<=[A-Z]{3})[125]", "", each, count=1) for each in shown
        }
        names.add(self._declared.partition("/")[0])
        if (paid := money(self._declared)) and paid[0].isalpha() and paid[0].isupper():
            locale = self._words.formats.locale
            spelt = [get_currency_name(paid[0], count, locale) for count in (1, 2)]
            names.update(spelt, (name.split()[0] for name in spelt))
        if not is_known_unit(self._declared) and (noun := self._counted()):
            names.update((noun, noun.removesuffix("s"), noun.removesuffix("es")))
        return set(map(plain, names)) - {""}

    @cached_property
    def _own_period(self) -> list[str]:
        """The fact's period as it is shown, if it has one: "/ mes"."""
        _, slash, below = (unit_in_words(self._declared) or "").partition("/")
        return [plain(slash + below)] if slash else []

    def _counted(self) -> str | None:
        """The word after "how many" in the question."""
        found = around(self._words.phrases("words", "how_many"), self._question)
        return next((rest.split()[0] for _, rest in found), None)

    def _in_english(self, name: str) -> str:
        if plain(name) in self._words.phrases("words", "per"):
            return "per"
        return self._words.meanings("units").get(plain(name), name)

    def _check(self, figure: str, unit: str | None) -> None:
        name, said = (
            str(parse_unit(self._measure.unit)) if unit in (None, OWN) else unit,
            quoted(self._typed),
        )
        if name == "year" and self._prompt.asked and re.fullmatch(r"(?:19|20)\d\d", figure):
            raise NoFit(tr("{said} looks like a year. Give the number of years.", said=said))
        if name == "hour" and self._prompt.asked and _CLOCK_MINUTES.search(figure):
            self.doubt = tr("{said} could be a decimal, or hours and minutes.", said=said)
