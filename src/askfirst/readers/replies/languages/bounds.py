"""A number or a date, or a limit or a range on it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from askfirst.language import tr
from askfirst.problem import Bound
from askfirst.problem.bounds import End
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.languages.amounts import Amount, Amounts
from askfirst.readers.replies.languages.dates import Span, read_span
from askfirst.readers.replies.languages.numbers import SCALES
from askfirst.readers.replies.languages.vocabulary import after, around, before, plain, vocabulary
from askfirst.readers.replies.limits import limited, widened
from askfirst.readers.replies.outcomes import Bounded, Given, Offer, Reply
from askfirst.readers.replies.prompt import Prompt

_LOWER = {"over": "gt", "at_least": "ge"}
_UPPER = {"under": "lt", "at_most": "le"}
_TRAILING = {"or_more": "ge", "or_less": "le"}
"""The keys in the table `bounds` of the words around an end, and the relation that each names."""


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
        return Bounded(
            widened(prompt.variable, found) if found.low in line.converted else found, doubt
        )
    return Offer(found, doubt, rough) if doubt else Given(found)


class _Line:
    def __init__(self, prompt: Prompt, typed: str) -> None:
        self._prompt, self._typed, self._words = prompt, typed, vocabulary()
        self._dated = prompt.variable.type == "date"
        self.amounts = Amounts(prompt, typed)
        self.converted: set[End] = set()
        """The ends that were given in another unit."""

    def readings(self, said: str) -> Iterator[End | Bound]:
        if end := self._end(said):
            if isinstance(end, Amount):
                yield self.amounts.value(end)
            else:
                yield end[0] if end[0] == end[1] else Bound(*end)
            return
        for relation, rest in (*self._marked(_LOWER | _UPPER, said), *self._trailed(said)):
            if end := self._end(rest):
                yield self._limit(relation, end)
        yield from (bound for bound in self._ranges(said) if not bound.is_empty)

    def _ranges(self, said: str) -> Iterator[Bound]:
        words = self._words
        for lower, rest in (("ge", said), *self._marked({"from": "ge"} | _LOWER, said)):
            joints = [*words.phrases("bounds", "to"), *["-"] * (not self._dated)]
            joints += words.phrases("words", "and") if rest != said else ()
            for low, end in around(joints, rest):
                for upper, high in (*self._marked(_UPPER, end), ("le", end)):
                    first, last = self._end(low), self._end(high)
                    if isinstance(first, Amount) and isinstance(last, Amount):
                        if 0 < first.number < 1000 and self._is_scaled(high):
                            continue  # In "de 2 a 3 mil", the thousands may be of both.
                        first, last = first.beside(last), last.beside(first)
                    if first and last:
                        yield self._limit(lower, first) & self._limit(upper, last)

    def _end(self, said: str) -> Amount | Span | None:
        return (
            read_span(self._prompt, said, self._typed) if self._dated else self.amounts.amount(said)
        )

    def _limit(self, relation: str, end: Amount | Span) -> Bound:
        if not isinstance(end, Amount):
            return limited(relation, *end)
        if (value := self.amounts.value(end)) != end.number:
            self.converted.add(value)
        return limited(relation, value, value)

    def _is_scaled(self, said: str) -> bool:
        scales = (word for scale in SCALES for word in self._words.phrases("numbers", scale))
        return any(word in said.split()[1:] for word in scales)

    def _marked(self, relations: dict[str, str], said: str) -> Iterator[tuple[str, str]]:
        """The relation that the first words of the text name, and the text without them."""
        for key, relation in relations.items():
            yield from (
                (relation, rest) for rest in after(self._words.phrases("bounds", key), said)
            )

    def _trailed(self, said: str) -> Iterator[tuple[str, str]]:
        """Likewise its last words or, as in "9 € o más al mes", those before its period."""
        for (key, relation), (rest, _) in product(_TRAILING.items(), self.amounts.periods_in(said)):
            for start in before(self._words.phrases("bounds", key), rest):
                yield relation, start + said[len(rest) :]
