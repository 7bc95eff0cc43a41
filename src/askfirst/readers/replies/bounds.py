"""A limit or a range in place of a number or a date: "under £1,500 a month", "1000 to 1200".

The words that make it a bound are taken out, and what is left must read as an exact reply would.
Where two readings are possible the wider is taken, since it is true under both.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from askfirst.problem import Bound
from askfirst.problem.bounds import End
from askfirst.problem.domains import domain
from askfirst.problem.values import is_number
from askfirst.readers.literals import (
    NoFit,
    factor,
    find_numbers,
    quoted,
    read_date,
    read_number,
    units_named,
)
from askfirst.readers.replies.amounts import read_amount
from askfirst.readers.replies.dates import read_day
from askfirst.readers.replies.limits import limited, whole_period, widened
from askfirst.readers.replies.outcomes import Bounded, Doubt
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.words import cut

_DEGREE = r"(?:just|well|way|a (?:bit|little|lot)|slightly|much|far|definitely) "
_BY_HOW_MUCH = f"(?:{_DEGREE})?"
_BEFORE_A_NUMBER = {
    "le": r"at (?:the )?most|up to(?: and including)?|(?:a )?max(?:imum)?(?: of)?"
    r"|at or (?:below|under)|less than or equal to|<=|=<|≤",
    "ge": r"at (?:the )?least|(?:a )?minimum(?: of)?|^min|at or (?:above|over)"
    r"|(?:more|greater) than or equal to|>=|=>|≥",
    "lt": _BY_HOW_MUCH + r"(?:under|below|(?:less|fewer|lower|smaller|younger|shorter) than)|<",
    "gt": _BY_HOW_MUCH
    + r"(?:over|above|in excess of|(?:more|greater|higher|bigger|older|longer) than)|>",
}
_AFTER_A_NUMBER = {
    "le": r"(?:or|and) (?:less|fewer|under|below|lower|younger)|at (?:the )?most|max(?:imum)?|tops",
    "ge": r"(?:or|and) (?:more|over|above|higher|greater|older|up(?:wards)?)|at (?:the )?least"
    r"|minimum|plus|\+",
}
_BEFORE_A_DATE = {
    "le": r"(?:on|in) or before|by|up to(?: and including)?|<=|≤",
    "ge": r"(?:on|in) or after|>=|≥",
    "lt": _BY_HOW_MUCH + r"(?:before|earlier than|prior to)|<",
    "gt": _BY_HOW_MUCH + r"(?:after|later than)|>",
}
_AFTER_A_DATE = {
    "le": r"or (?:before|earlier)|at the latest",
    "ge": r"or (?:after|later)|at the earliest|onwards?",
}
_DENIED = {"lt": "ge", "gt": "le"}
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATION = re.compile(
    r"\b(?:(?:do|does|did)(?: not|n'?t)|not|never|no(?= $)) |n'?t(?<=\wn't)(?= )"
)
_JOINT = re.compile(r" (?:to|and|through) |,? (?:but|and) |, | ?(?:-|—|\.\.\.?) ?")
_RANGE_OPENS = re.compile(r"\b(?:(?:some|any)(?:where|time| time|thing) )?(?:between|from) ")
_WITHIN = re.compile(r"(?:with)?in the (last|past|next) (.*(?:day|week|fortnight|month|year)s?)$")
_DURING = re.compile(r"(?:(?:.* )?(?:in|during) )?(?:[a-z]+\.? )?(?:1[89]|2[01])\d\d$")
_SCALE = re.compile(r"(?<=[\d ])(?:k|m|bn|grand|hundred|thousand|million|billion)\b")
_PERIOD = re.compile(
    r"(?: ?/ ?| (?:a|an|per|each|every) )[a-z0-9 ]+$| [a-z]+ly$| p[./]?c?[wma]\.?$"
)
_STAGE = r"(?:(?:early|mid|late)[ -])?"
_TENS = ("twen", "thir", "for", "fif", "six", "seven", "eigh", "nine")
# A bare "60s" can be when a house was built.
_AGE_DECADE = re.compile(
    rf"\bin (?:my|his|her|their) {_STAGE}(?:([2-9])0'?s|({'|'.join(_TENS)})ties)$"
)
# "The 1900s" and "the 2000s" can be centuries.
_DECADE = re.compile(rf"(?:^|\b(?:some ?time )?in )(?:the )?{_STAGE}((?:1[89]|20)[1-9])0'?s$")
_FIGURE = re.compile(r"-? ?(?:[$£€¥₹]|[a-z]{3} ?(?=\d))? ?-?[\d.,/]*\d")


def read_bound(prompt: Prompt, said: str) -> Bounded | None:
    """The bound that tidy text gives, in the fact's unit; None if it does not look like one."""
    reader = _Dates(prompt) if prompt.variable.type == "date" else _Numbers(prompt)
    spelt_out = reader.without_decade(said)
    for readings in (reader.limits, reader.ranges):
        if len(found := set(readings(spelt_out))) == 1:
            bound = found.pop()
            is_converted = bound.low in reader.converted
            return Bounded(widened(prompt.variable, bound) if is_converted else bound, reader.doubt)
        if found:
            raise NoFit(f"{quoted(said)} could be read as more than one range.")
    if reader.fault and spelt_out == said:
        raise reader.fault
    return None


class _Numbers:
    """Reads the bounds of a number. Dates differ only in their words and their ends."""

    before, after = _BEFORE_A_NUMBER, _AFTER_A_NUMBER

    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self.doubt: str | None = None
        """Why an end that was read is only likely."""
        self.converted: set[End | None] = set()
        """The low ends that were given in another unit."""
        self.fault: NoFit | None = None
        """What was wrong with text that had the form of a bound."""

    def without_decade(self, said: str) -> str:
        """An age "in my thirties" as a range. Early, mid and late have no agreed ends."""
        found, unit = _AGE_DECADE.search(said), self._prompt.variable.unit
        is_an_age = re.search(r"\b(?:old|age)\b", self._prompt.context)
        if not found or not is_an_age or (unit and factor(unit, "year") != 1):
            return said
        start = 10 * (int(found[1]) if found[1] else _TENS.index(found[2]) + 2)
        end = start + 9 if domain(self._prompt.variable).whole else f"under {start + 10}"
        return f"{said[: found.start()]}{start} to {end}"

    def limits(self, said: str) -> Iterator[Bound]:
        """Each way to read the text as one limit."""
        for relation, rest in self._marked(said):
            try:
                yield self._limit(relation, rest)
            except NoFit as fault:
                self.fault = None if _JOINT.search(rest) else NoFit(str(fault)).as_typed(rest, said)

    def ranges(self, said: str) -> Iterator[Bound]:
        """Each way to read the text as two limits."""
        opens = _RANGE_OPENS.search(said)
        lead, said = (said[: opens.start()], said[opens.end() :]) if opens else ("", said)
        for joint in _JOINT.finditer(said := said.removesuffix(" inclusive")):
            left, right = said[: joint.start()], said[joint.end() :]
            is_between = bool(opens and "between" in opens[0])
            is_a_span = joint[0].strip() not in (",", "but", ", but") and (
                "and" not in joint[0] or is_between
            )
            if not left or not right or not self._may_join(left, joint[0], right):
                continue
            firsts = [*self._marked(lead + left)] or [("ge", lead + left)] * is_a_span
            seconds = [*self._marked(right)] or [("le", right)] * is_a_span
            for (one, first), (other, second) in zip(firsts[:1], seconds[:1], strict=False):
                with suppress(NoFit):
                    ends = self._alike(first, second)
                    bound = self._limit(one, ends[0]) & self._limit(other, ends[1])
                    if bound.is_empty and is_a_span:
                        self.fault = NoFit(f"Give the lower end of {quoted(said)} first.")
                    elif bound.opposite is None and not bound.is_empty:
                        yield bound

    def _marked(self, said: str) -> Iterator[tuple[str, str]]:
        """The relation that some words of the text name, and the text without them."""
        for relation, words in self.before.items():
            if found := re.search(rf"(?<![a-z<>=])(?:{words})(?![a-z=<>]) ?", said):
                lead, rest = said[: found.start()], said[found.end() :]
                plain, denials = _NEGATION.subn("", lead)
                if not self._starts_an_end(rest) or _ends_in_a_measure(lead):
                    break
                if not denials and found[0] + rest not in self._prompt.context:
                    yield relation, cut(said, *found.span())
                elif denials == 1 and relation in _DENIED and not re.match(_DEGREE, found[0]):
                    yield _DENIED[relation], cut(plain + rest, len(plain), len(plain))
                return
        for relation, words in self.after.items():
            found = re.search(rf",? ?(?<![a-z])(?:{words})(?![a-z])(?! ?(?:\d|[$£€¥₹]|than))", said)
            if found and found.start() and not _NEGATION.search(said):
                yield relation, cut(said, *found.span())

    def _starts_an_end(self, text: str) -> bool:
        numbers = find_numbers(text)
        return bool(
            _FIGURE.match(text)
            or (numbers and not numbers[0].start)
            or re.match(r"(?:an?|half|minus) ", text)
        )

    def _may_join(self, left: str, joint: str, right: str) -> bool:
        """A bare hyphen is also in "twenty-five", and in "5-10" for a height."""
        if joint != "-":
            return not left.endswith((" to", " and"))
        unit = self._prompt.variable.unit or ""
        is_small = left.isdecimal() and int(left) < 30 and right.isdecimal() and int(right) < 14
        has_parts = any(factor(unit, each) for each in ("inch", "lb")) if unit else False
        return (
            any(map(str.isdigit, left))
            and bool(_FIGURE.match(right))
            and not (is_small and has_parts)
        )

    def _alike(self, first: str, second: str) -> tuple[str, str]:
        """Two ends, each with the scale, unit and period that are said only once."""
        (lead, one, one_tail), (_, other, other_tail) = _parts(first), _parts(second)
        scale = _SCALE.search(other)
        if scale and not one_tail and not _SCALE.search(one):
            bare = (re.sub(r"[$£€¥₹]", "", each).strip() for each in (one, other[: scale.start()]))
            small, large = map(read_number, bare)
            if small is not None and large is not None and 0 < small < large:
                one = f"{one}{other[len(other[: scale.start()].rstrip()) :]}"
        tails = []
        for own, shared in ((one_tail, other_tail), (other_tail, one_tail)):
            period = None if _PERIOD.search(own) else _PERIOD.search(shared)
            tails.append(shared if not own else own + period[0] if period else own)
        if bool(one_tail and other_tail) and tails[0] != tails[1]:
            self._check_periods(one + tails[0], other + tails[1], *tails)
        head = second[: second.index(other)]
        return f"{lead}{one}{tails[0]}", f"{lead.removesuffix('minus ')}{head}{other}{tails[1]}"

    def _check_periods(self, first: str, second: str, one_tail: str, other_tail: str) -> None:
        """Ends in different units must both name a period or have only a unit after them."""
        for tail in (one_tail, other_tail):
            if not re.fullmatch(r" ?[a-z%'\"]*(?: ?\d+ ?[a-z\"]*)?", _PERIOD.sub("", tail)):
                raise NoFit(f"{quoted(first)} and {quoted(second)} may be in different units.")

    def _limit(self, relation: str, text: str) -> Bound:
        try:
            amount = read_amount(self._prompt, text)
        except Doubt as doubt:
            if not is_number(doubt.value):
                raise
            amount, self.doubt = doubt.value, str(doubt)
        numbers = [each.value for each in find_numbers(text)]
        if not numbers and not amount:
            raise NoFit(f"{quoted(text)} is not a number.")
        bound = limited(relation, amount, amount)
        if [*map(abs, numbers)] != [abs(amount)]:
            self.converted.add(bound.low)
        return bound


class _Dates(_Numbers):
    before, after = _BEFORE_A_DATE, _AFTER_A_DATE

    def without_decade(self, said: str) -> str:
        return _DECADE.sub(r"between \g<1>0 and \g<1>9", said)

    def limits(self, said: str) -> Iterator[Bound]:
        today = self._prompt.today
        with suppress(NoFit):
            if _DURING.match(said):
                yield Bound(*self._days(said))
            elif today and (found := _WITHIN.search(said)):
                lead, span = said[: found.start()], found[2]
                span = span if " " in span else f"1 {span}"
                text = f"in {span}" if found[1] == "next" else f"{span} ago"
                day = self._days(lead + text)[0]
                yield Bound(min(today, day), max(today, day))
            elif said.endswith(" ago"):
                for relation, rest in _Numbers(self._prompt)._marked(said):
                    day = self._days(rest)[0]
                    bound = limited(_MIRRORED[relation], day, day)
                    yield bound & Bound(high=today)
        yield from super().limits(said)

    def _starts_an_end(self, text: str) -> bool:
        return bool(text)

    def _may_join(self, left: str, joint: str, right: str) -> bool:
        return joint != "-" or bool(re.fullmatch(r"\d{4}-\d{4}", left + joint + right))

    def _alike(self, first: str, second: str) -> tuple[str, str]:
        """ "1 March to 5 April 2024" gives its year once."""
        year = re.search(r" \d{4}$", second)
        has_none = year and re.fullmatch(r"(?:\d\d?(?:st|nd|rd|th)? )?[a-z]+(?: \d\d?)?", first)
        return (first + year[0] if year and has_none and first != "today" else first), second

    def _limit(self, relation: str, text: str) -> Bound:
        return limited(relation, *self._days(text))

    def _days(self, text: str) -> tuple[date, date]:
        """The first and last day of a day, a month or a year."""
        if found := re.search(r"(?<![\d/.-])(?<!\d )(?:\b([a-z]+)\.? )?(\d{4})$", text):
            for month, lead in ((found[1], text[: found.start()]), (None, text[: found.start(2)])):
                with suppress(NoFit):
                    first = read_date(f"1 {month or 'january'} {found[2]}")
                    lead = re.sub(r"(?:some ?time )?\b(?:in|during) $", "", lead)
                    if self._day(f"{lead}{first.isoformat()}") == first:
                        return whole_period(first.year, first.month if month else None)
        day = self._day(text)
        return day, day

    def _day(self, text: str) -> date:
        try:
            return read_day(self._prompt, text)
        except Doubt as doubt:
            # A limit may well be still to come, or be counted in whole months.
            is_plain = re.search(r"\d{4}|(?:month|year|yr)s?\b|today|tomorrow", text)
            if is_plain and isinstance(doubt.value, date):
                return doubt.value
            raise NoFit(str(doubt)) from None


def _ends_in_a_measure(lead: str) -> bool:
    """In "2 days after tomorrow" and "5 ft under 10", the first words say by how much."""
    found = re.search(r"(?:(\w+) |\d)([a-z]+) $", lead)
    is_counted = found and (found[1] in (None, "a", "an") or find_numbers(found[1]))
    return bool(found and is_counted and units_named(found[2]))


def _parts(text: str) -> tuple[str, str, str]:
    """What comes before the first number, the number with its signs, and what follows."""
    numbers = find_numbers(text)
    if not numbers:
        raise NoFit(f"{quoted(text)} is not a number.")
    start, end = numbers[0].start, numbers[0].end
    if figure := _FIGURE.match(text, start):
        end = max(end, figure.end())
    if scale := _SCALE.match(text, end):
        end = scale.end()
    if numbers[0].sign == "%":
        end = start + len(re.sub(r" ?(?:%|per ?cent)$", "", text[start:end]))
    return text[:start], text[start:end], text[end:]
