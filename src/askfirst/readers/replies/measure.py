"""An amount and its period, turned exactly into a fact's own unit."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from askfirst.forgetting import personal
from askfirst.language import is_english, tr
from askfirst.problem import Number
from askfirst.problem.display import unit_in_words
from askfirst.problem.values import exact, is_number
from askfirst.readers.literals import (
    EITHER_MARK,
    NoFit,
    Unit,
    in_declared_unit,
    is_known_unit,
    parse_unit,
    quoted,
    singular,
    units_named,
)
from askfirst.readers.literals.periods import PERIODS, USUAL_YEAR, are_alike, periods_per
from askfirst.readers.literals.units import PERCENT
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.periods import Period, periods_in
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.quantities import (
    COUNTED_IN,
    reserved_by,
    split_quantity,
    sum_of_parts,
)
from askfirst.readers.replies.words import are_synonyms

_MONEY = re.compile(
    r"[$£€¥₹]|\b(?:gbp|usd|eur|cad|aud|nzd|chf|jpy|inr|dollar|pound|euro|cent|pence)s?\b"
)
_WHOLE = re.compile(r"\b(?:total|in all|altogether|together|combined)\b")
_EACH = re.compile(r" ?\b(?:each|apiece)$")
_COUNTED = re.compile(
    r"\b(?:how many|number of) (.*?)(?: (?:do|does|did|is|are|was|were|has|have|had|will)\b|\?|$)"
)
_PART_TIME = re.compile(
    r"\b(?:work|shift|car(?:e|ing)\b|look|stud|leave\b|holiday|off\b|sick|train|volunt|driv|attend"
    r"|business|school|lesson|class|spen[dt]|absen|miss|bill|labo|job|overtime|use|sleep|slept)"
)
_ELAPSED = re.compile(
    r"\b(?:long|delay|late|old|age|ago|since|until|last|durat|wait|notice|before)"
)
_BARE_FRACTION = re.compile(r"(\d+) ?/ ?(\d+)|(?:\w+ )?(?:half|thirds?|quarters?|\w+ths?)")
_WHOLLY = ("all", "all of it", "everything", "the whole thing", "the whole lot", "the lot", "whole")
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_NIGHTS = {"week": 7, "fortnight": 14}
_JOINING = frozenset({"and", "or", "&", "plus"})


@dataclass(frozen=True, slots=True)
class Measure:
    """The unit that a fact is wanted in, with its period set apart."""

    prompt: Prompt
    unit: str
    """Empty if there is none."""
    period: Period | None
    context: str = ""
    """The label and the question, if they are English and so can be searched for cues."""

    @property
    def is_money(self) -> bool:
        """Whether the unit is a currency."""
        return any(each.measure == "money" for each in units_named(self.unit))

    def amount(self, said: str, period: Period | None) -> Number | None:
        """The fact's value if tidy text is one amount and nothing else, each `period` if given."""
        return self._rate(lambda: self._amount(said), period, said)

    def value(self, number: Number, unit: str, period: Period | None, said: str) -> Number:
        """The fact's value for an amount that `said` gives. An empty `unit` is the fact's own."""
        value = self._rate(lambda: self._converted(number, unit, said), period, said)
        if value is None:
            raise self._other_unit(said, unit)
        return value

    def _rate(
        self, read: Callable[[], Number | None], period: Period | None, said: str
    ) -> Number | None:
        try:
            number = read()
        except Doubt as doubt:
            assert is_number(doubt.value)
            raise Doubt(self._per_period(doubt.value, period, said), str(doubt)) from None
        return None if number is None else self._per_period(number, period, said)

    def _amount(self, said: str) -> Number | None:
        prompt, context = self.prompt, self.context
        if said in _TIMES:
            return _TIMES[said] if re.search(r"\b(?:times|often|occasions)\b", context) else None
        if said.startswith(("a ", "an ")) and "how many" in context and said.count(" ") == 1:
            noun = said.split()[1]
            if singular(noun) == noun and self._names_what_is_counted(noun):
                return 1
        if said in _WHOLLY:
            return self._share(1, said, said)
        if self.unit and (total := sum_of_parts(said, self.unit)) is not None:
            return total
        said = re.sub(r"(?<=\d) ?(?:\"|'')$", " inches", said)
        split = split_quantity(said, reserved_by(self.unit, context), prompt.decimal)
        if split is None:
            return None
        number, words = split
        if not self.period and re.search(r"\b(?:each|per|every|one)\b", context):
            words = _EACH.sub("", words)
        words = re.sub(r"(?<=[a-z]) old$", "", re.sub(r"^y[/.]?o$", "years", words))
        words = re.sub(r"^(?:full|whole|complete) (?=[a-z]+$)", "", words)
        value = self._converted(number, words, said)
        if value is not None:
            self._refuse_doubtful_point(said, words, value)
        return value

    def _bare(self, number: Number, said: str) -> Number | None:
        """A number without a unit, which is the fact's own unless it is a part of something."""
        part = _BARE_FRACTION.fullmatch(said) if number.denominator > 1 or "/" in said else None
        if part and (share := self._share(number, said, part[1])) is not None:
            return share
        if self.prompt.asked and re.fullmatch(r"(?:19|20)\d\d", said) and self._is_in_years:
            raise NoFit(
                tr("{said} looks like a year. Give the number of years.", said=quoted(said))
            )
        is_share = re.search(r"\b(?:share|proportion|portion|part)\b", self.context)
        if self.prompt.asked and is_share and 0 < number < 1 and parse_unit(self.unit) == PERCENT:
            raise NoFit(f"{quoted(said)} could be a fraction or a percentage. Write it with %.")
        if self.unit == "fraction" and not -1 <= number <= 1:
            message = tr("{said} could be a percentage or a multiple. Write it with %.")
            raise NoFit(message.format(said=quoted(said)))
        if part and not part[1] and (self.is_money or self.period or "how much" in self.context):
            raise NoFit(f"{quoted(said)} is a share of something, not the amount itself.")
        if part and part[1] and (self.unit or self.period):
            usual = number < 1 and int(part[2]) <= 16 and not (self.is_money or self.period)
            if int(part[2]) != number.denominator or (self.prompt.asked and not usual):
                raise NoFit(f"{quoted(said)} could be a fraction or two numbers.")
        return number

    def _share(self, number: Number, said: str, top: str | None) -> Number | None:
        """ "Half" as a percentage, if the fact is one."""
        if self._holds_fractions:
            return number
        if parse_unit(self.unit) != PERCENT:
            return None
        if top and top.isdecimal() and number >= 1:
            raise NoFit(f"{quoted(said)} could be a fraction or two numbers.")
        if top and top.isdecimal():
            raise Doubt(exact(number * 100), f"{quoted(said)} could be a share or a percentage.")
        return exact(number * 100)

    @property
    def _is_part_time(self) -> bool:
        return bool(self.period or _PART_TIME.search(self.context))

    @property
    def _is_in_years(self) -> bool:
        return bool(self.unit) and str(parse_unit(self.unit)) == "year"

    @property
    def _holds_fractions(self) -> bool:
        top = self.prompt.variable.max
        return self.unit == "fraction" or (not self.unit and is_number(top) and 0 < top <= 1)

    def _converted(self, number: Number, words: str, said: str) -> Number | None:
        if not words:
            return self._bare(number, said)
        if parse_unit(words) == PERCENT and self._holds_fractions:
            return exact(Fraction(number, 100))
        is_a_count = self.prompt.variable.type == "list" or "how many" in self.context
        currency = None if self.unit or is_a_count else _MONEY.match(words)
        if currency and not currency[0].startswith(("cent", "pence", "pound")):
            return self._in_no_declared_currency(number, words, currency[0], said)
        unit = self.unit
        times = [str(parse_unit(each)) for each in (words, unit)]
        if times[0] in PERIODS and times[1] in PERIODS:
            return self._duration(number, *times, said=said)
        is_a_stay = singular(unit) == "night" and self.context and not self._is_part_time
        if is_a_stay and times[0] in _NIGHTS and number.denominator == 1:
            return number * _NIGHTS[times[0]]
        if (value := in_declared_unit(number, words, unit)) is not None:
            return value
        if times == ["°F", "°C"]:
            return exact((number - 32) * Fraction(5, 9))
        if times == ["°C", "°F"]:
            return exact(number * Fraction(9, 5) + 32)
        if self._names_what_is_counted(words):
            return number
        if is_known_unit(words) and words not in ("in", "s", "t", "y", "d") and "/" not in times[0]:
            raise self._other_unit(said, times[0])
        return None

    def _duration(self, number: Number, given: str, wanted: str, *, said: str) -> Number:
        """Two days of delay are 48 hours, but two days of work are not."""
        fixed, part_time = in_declared_unit(number, given, wanted), self._is_part_time
        whole_days = self.context and {given, wanted} <= {"day", "week", "fortnight"}
        if fixed is not None and not part_time and (whole_days or _ELAPSED.search(self.context)):
            return fixed
        if (size := periods_per(given, wanted, self.prompt.conversions)) is not None:
            return exact(number * size)
        if fixed is not None and not part_time:
            raise Doubt(fixed, tr("{said} may not mean whole days of 24 hours.", said=quoted(said)))
        if fixed is not None:
            raise self._other_unit(
                said, given, f"{quoted(said)} does not say how many {wanted}s that is."
            )
        return self._in_a_usual_year(number, given, wanted, said)

    def _per_period(self, number: Number, given: Period | None, said: str) -> Number:
        wanted = self.period
        if given is None:
            return number
        if wanted is None and given == Period("year") and "interest rate" in self.context:
            return number
        if wanted is None:
            if re.search(rf"\b(?:last|past|this|next|the|that) {given.name}\b", self.context):
                reason = f"That is a rate, not one {given.name}'s."
                raise Doubt(exact(number / given.length), reason)
            money = _MONEY.search(said)
            unit = self.unit or (str(parse_unit(money[0])) if money else "GBP")
            said = f"{said} per {given.name}" if self.context else said
            raise self._other_unit(said, f"{unit}/{given.name}")
        number = exact(number * wanted.length / given.length)
        if (size := periods_per(wanted.name, given.name, self.prompt.conversions)) is not None:
            return exact(number * size)
        if {given.name, wanted.name} & {"second", "minute", "hour", "day"}:
            reason = (
                f"An amount per {given.name} does not settle the amount per {wanted.name}. "
                f"Give what it comes to in a whole {wanted.name}."
            )
            raise self._other_unit(said, given.name, reason)
        return self._in_a_usual_year(number, wanted.name, given.name, said)

    def _in_a_usual_year(self, number: Number, whole: str, part: str, said: str) -> Number:
        size = periods_per(whole, part, [*self.prompt.conversions, USUAL_YEAR])
        if size is None or (are_alike(whole, "day") or are_alike(part, "day")):
            raise self._other_unit(said, whole)
        reason = tr(
            "The rules do not say how weeks turn into months or years; this takes 52 a year."
        )
        raise Doubt(exact(round(number * size, 2)), reason)

    def _other_unit(self, said: str, written: str, reason: str = "") -> NoFit:
        """That the unit `written` does not convert. A closer `reason` is given only in English."""
        if reason and is_english():
            return NoFit(reason)
        if unit := unit_in_words(self.prompt.variable.unit) or self.unit.replace("fraction", "%"):
            message = tr("{said} cannot be converted exactly. Give it in {unit}.")
            return NoFit(message.format(said=quoted(said), unit=unit))
        if not is_english():
            message = tr("The rules do not say which unit they use, so {said} cannot be converted.")
            return NoFit(message.format(said=quoted(said)))
        if self.prompt.origin == "text":
            return NoFit(f"{quoted(said)} has a unit, and the problem gives this number none.")
        name = self.prompt.variable.name
        how = {
            "rulebook": f"declare the `unit` of `{name}`, as in `unit: {written}`",
            "table": f"put the unit in brackets in the column's header, as in “{name} ({written})”",
        }.get(self.prompt.origin, f"name the unit in brackets in the question for “{name}”")
        return NoFit(
            f"{quoted(said)} has a unit, but the rules do not say which unit they use. "
            f"Their author should {how}."
        )

    def _in_no_declared_currency(
        self, number: Number, words: str, currency: str, said: str
    ) -> Number | None:
        """A story has one currency. Rules that name none may mean another, or no money at all."""
        value = in_declared_unit(number, words, currency)
        if value is None or self.prompt.origin == "text":
            return value
        self._refuse_doubtful_point(said, words, value)
        raise Doubt(value, str(self._other_unit(said, str(parse_unit(currency)))))

    def _names_what_is_counted(self, words: str) -> bool:
        """Whether the words only repeat what is being counted, as in "5 red apples"."""
        variable, context = self.prompt.variable, self.context
        if self.unit and is_known_unit(words) and is_known_unit(self.unit):
            return False
        names = [self.unit.lower(), *_COUNTED.findall(context)]
        if variable.type != "number" and self.prompt.origin != "text":
            names.append(variable.label.lower())
        return any(_is_short_for(words.split(), name.split()) for name in names)

    def _refuse_doubtful_point(self, said: str, words: str, value: Number) -> None:
        """Nobody counts 12.000 people, and "5.11 feet" or "7.30 hours" may not be a decimal."""
        unit = str(parse_unit(words or self.unit))
        if found := re.search(r"\d\.(\d\d?)(?!\d)", said):
            doubtful = {"ft": range(1, 12), "stone": range(1, 14), "hour": (10, 15, 20, 30, 40, 45)}
            spoken = self.prompt.asked or words
            if spoken and int(found[1]) in doubtful.get(unit, ()) and found[1] != "5":
                raise Doubt(value, f"The point in {quoted(said)} may not be a decimal point.")
        found = EITHER_MARK.search(said)
        if not found or "." not in found[0] or self.prompt.decimal:
            return
        money = _MONEY.findall(f"{said} {self.unit.lower()}")
        euros = any(word.startswith(("eur", "€")) for word in money)
        if euros or (found[0].endswith("0") and (money or self.prompt.variable.type != "number")):
            raise NoFit(
                f"The point in {quoted(said)} could mark thousands or decimals. "
                f"Write {found[0].replace('.', '')} or {found[0]}0."
            )


@personal
@lru_cache(maxsize=256)
def measure_of(prompt: Prompt) -> Measure:
    """The fact's unit and period: as declared, or else as its label and question show them."""
    context = prompt.context
    unit, period = period_apart(prompt.variable.unit or _implied_unit(context))
    if not period and not _WHOLE.search(context):
        named = {each for each, _ in periods_in(context.replace("?", " ").split())}
        period = named.pop() if len(named) == 1 else None
    return Measure(prompt, unit, period, context)


def period_apart(declared: str) -> tuple[str, Period | None]:
    """A unit such as "GBP/month" as "GBP" and a month."""
    terms = parse_unit(declared).terms
    below = [name for name, power in terms if power == -1 and name in PERIODS]
    if len(below) != 1:
        return declared, None
    above = Unit(tuple(term for term in terms if term[0] != below[0]))
    return str(above) if above.terms else "", Period(below[0])


def _implied_unit(context: str) -> str:
    for found in COUNTED_IN.findall(context):
        if is_known_unit(named := "".join(found)):
            return named
    if re.search(r"%|\bper ?cent", context):
        return "%"
    if re.search(r"\bage\b|\bhow old\b", context):
        return "years"
    return money[0] if (money := _MONEY.search(context)) else ""


def _is_short_for(said: list[str], name: list[str]) -> bool:
    """As "boxes" is for "boxes of eggs", and "hens" is not for "hens and cows" or "hen houses"."""
    start, rest = name[: len(said)], name[len(said) :]
    if not said or len(start) < len(said) or not all(map(are_synonyms, start, said)):
        return False
    if not rest:
        return True
    if singular(start[-1]) != start[-1]:
        return rest[0] not in _JOINING
    return said == start and _JOINING.isdisjoint(rest)
