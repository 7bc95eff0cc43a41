"""A number or a date, or a limit or a range on it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from askfirst.language import tr
from askfirst.problem import Bound
from askfirst.problem.bounds import End
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.languages.amounts import Amount, Amounts
from askfirst.readers.replies.languages.dates import read_span
from askfirst.readers.replies.languages.numbers import SCALES
from askfirst.readers.replies.languages.vocabulary import after, around, before, plain, vocabulary
from askfirst.readers.replies.outcomes import Bounded, Given, Offer, Reply
from askfirst.readers.replies.prompt import Prompt

_Span: TypeAlias = tuple[End, End]
"""The least and the most that one end can mean: a year has many days."""
_LOWER = {"over": True, "at_least": False}
_UPPER = {"under": True, "at_most": False}
"""The words that go before each end, and whether they leave the end itself out."""


def read_on_a_line(prompt: Prompt, said: str, typed: str) -> Reply:
    """What plain text says of a number or a date. It must have exactly one reading."""
    words, line = vocabulary(), _Line(prompt, typed)
    if words.meanings("says").get(said) == "none" and line.amounts.can_be_none:
        return Given(0)
    said = next(after(words.phrases("words", "lead"), said), said)
    mine = next(after(words.phrases("words", "mine"), said), None)
    firm = mine or said
    if not (readings := set(line.readings(firm))):
        readings = set(line.readings(firm := words.without("rough", firm)))
    if len(readings) != 1:
        if prompt.variable.type == "date":
            message = tr("{said} is not a whole date, with its day, month and year.")
        else:
            message = tr("{said} could not be read as a number.")
        raise NoFit(message.format(said=quoted(typed)))
    found, doubt, rough = readings.pop(), line.amounts.doubt, firm != (mine or said)
    question = f". {plain(prompt.question)}".removesuffix(" ?")
    if mine and not any(before(words.phrases("words", "yours"), question)):
        doubt = tr("{said} may be about something else.", said=quoted(typed))
    if rough:
        doubt = tr("{said} is not an exact answer.", said=quoted(typed))
    if isinstance(found, Bound):
        return Bounded(found, doubt)
    return Offer(found, doubt, rough) if doubt else Given(found)


class _Line:
    def __init__(self, prompt: Prompt, typed: str) -> None:
        self._prompt, self._typed, self._words = prompt, typed, vocabulary()
        self._dated = prompt.variable.type == "date"
        self.amounts = Amounts(prompt, typed)

    def readings(self, said: str) -> Iterator[End | Bound]:
        if span := self._span(said):
            yield span[0] if span[0] == span[1] else Bound(*span)
            return
        # What is after 1990 is after its last day, and what is before it is before its first.
        for key, strict in _LOWER.items():
            yield from (Bound(s[strict], None, strict) for s in self._spans(self._after(key, said)))
        for key, strict in _UPPER.items():
            spans = self._spans(self._after(key, said))
            yield from (Bound(None, span[not strict], False, strict) for span in spans)
        yield from (Bound(span[0]) for span in self._spans(self._before("or_more", said)))
        yield from (Bound(None, span[1]) for span in self._spans(self._before("or_less", said)))
        yield from self._ranges(said)

    def _ranges(self, said: str) -> Iterator[Bound]:
        words = self._words
        starts = [(said, False), *((rest, False) for rest in self._after("from", said))]
        starts += [(rest, strict) for k, strict in _LOWER.items() for rest in self._after(k, said)]
        for rest, low_strict in starts:
            joints = [*words.phrases("bounds", "to"), *["-"] * (not self._dated)]
            joints += words.phrases("words", "and") if rest != said else ()
            for low, end in around(joints, rest):
                stops = [(r, strict) for k, strict in _UPPER.items() for r in self._after(k, end)]
                for high, high_strict in (*stops, (end, False)):
                    if ends := self._ends(low, high):
                        start, stop = ends[0][low_strict], ends[1][not high_strict]
                        if not (bound := Bound(start, stop, low_strict, high_strict)).is_empty:
                            yield bound

    def _ends(self, low: str, high: str) -> tuple[_Span, _Span] | None:
        """Both ends of a range, each with the other's unit and period if it has none."""
        if self._dated:
            one, other = self._span(low), self._span(high)
            return (one, other) if one and other else None
        first, last = self.amounts.amount(low), self.amounts.amount(high)
        if not (first and last) or (0 < first.number < 1000 and self._is_scaled(high)):
            return None  # In "de 2 a 3 mil", the thousands may be of both.
        start, stop = self._value(first, last), self._value(last, first)
        return (start, start), (stop, stop)

    def _value(self, amount: Amount, other: Amount) -> End:
        unit, period = amount.unit or other.unit, amount.period or other.period
        return self.amounts.value(Amount(amount.number, unit, period))

    def _is_scaled(self, said: str) -> bool:
        scales = (word for scale in SCALES for word in self._words.phrases("numbers", scale))
        return any(word in said.split()[1:] for word in scales)

    def _span(self, said: str) -> _Span | None:
        if self._dated:
            return read_span(self._prompt, said, self._typed)
        amount = self.amounts.amount(said)
        return None if amount is None else (value := self.amounts.value(amount), value)

    def _spans(self, texts: Iterator[str]) -> Iterator[_Span]:
        return filter(None, map(self._span, texts))

    def _after(self, key: str, said: str) -> Iterator[str]:
        return after(self._words.phrases("bounds", key), said)

    def _before(self, key: str, said: str) -> Iterator[str]:
        """The text without a phrase at its end or, as in "9 € o más al mes", before its period."""
        for rest, _ in self.amounts.periods_in(said):
            for start in before(self._words.phrases("bounds", key), rest):
                yield start + said[len(rest) :]
