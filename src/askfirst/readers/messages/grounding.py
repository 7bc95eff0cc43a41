"""What a model says that a field is, as a value that the ordinary reader finds in the message."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from askfirst.problem import Bound, Value
from askfirst.readers.literals import NoFit, find_numbers, tidy, units_named
from askfirst.readers.literals.dates import MONTHS
from askfirst.readers.messages.fields import Field, Run, telling_words
from askfirst.readers.messages.parts import Part
from askfirst.readers.replies import Bounded, Given, Offer, Reply, read_reply
from askfirst.readers.replies.measure import measure_of
from askfirst.readers.replies.periods import periods_in, spelt_out
from askfirst.readers.replies.subsets import may_give_the_whole
from askfirst.readers.replies.words import (
    DENIALS,
    NEGATIONS,
    PEOPLE,
    content_of,
    is_plural,
    stem,
    stems,
    word_set,
    words_of,
)

_SHIFTS_WHAT_FOLLOWS = word_set(
    """than extra another about around roughly approx approximately nearly almost over under
    or within max between before after least most half twice double circa early late mid"""
)
_SHIFTS_WHAT_PRECEDES = word_set(
    "per apiece more less fewer extra off or ish plus max min tops odd times and a an every"
)
_CHANGES = word_set("up down increased rose risen raised cut fell fallen dropped reduced changed")
_SPAN = re.compile(r"\bfrom .*\d.* (?:to|until|till) .*\d")
_ENDS = ("start", "begin", "leave", "arrive", "end", "finish", "return", "back")
_CATCH_ALL = re.compile(r"\b(?:else|other|another|none|neither|not sure)\b", re.IGNORECASE)
_PHRASAL = {
    "over": stems(word_set("turn hand carry roll left leave take send bring")),
    "up": stems(word_set("go put shot shoot crept creep jump add come move push")),
}
_TIMES = word_set("once twice times")
_SHARES = word_set("each per apiece between split half share")


class Found(NamedTuple):
    """A value, and where it starts in its part if it is written there."""

    value: Value | Bound
    start: int | None = None
    words: str = ""


def grounded(field: Field, part: Part, answer: str) -> Found | None:
    """The value that an answer points to, unless the part's other words could change it."""
    variable = field.prompt.variable
    if variable.type in ("integer", "number", "list", "date"):
        return _written(field, part, answer)
    if variable.type == "text":
        written = re.search(rf"(?<![^\s(]){re.escape(answer)}(?![^\s,)])", part.text, re.I)
        if (
            not answer
            or not written
            or NEGATIONS.intersection(words_of(part.text[: written.end()]))
        ):
            return None
        if set(content_of(words_of(answer))) <= field.cues(part) or "or" in part.words:
            return None  # "My dog" is no breed of dog.
        if re.search(r"\d.* [a-z]", written[0]):
            return None  # Nor is "2yo boxer".
        read = read_reply(field.prompt, written[0])
        start = len(part.text[: written.start()].split())
        return Found(read.value, start, written[0]) if isinstance(read, Given) else None
    if variable.type == "boolean" and field.is_echoed_by(answer, part):
        answer = "yes"
    # As a fact that was not asked for, so that "first" is no place in a list of choices.
    read = read_reply(replace(field.prompt, shown=None), answer.partition(" = ")[0])
    if not isinstance(read, Given) or read.value is None:
        return None
    if variable.type == "boolean":
        return Found(read.value) if read.value != part.is_denial else None
    if variable.type == "choice":
        picked = read.value if isinstance(read.value, tuple) else (read.value,)
        labels = [each.label for each in variable.choices if each.value in picked]
        denies = any(NEGATIONS.intersection(words_of(label)) for label in labels)
        if (
            len(labels) < len(picked)
            or (_is_denied(field, part) and not denies)
            or "or" in part.words
        ):
            return None
        favourite = field.favourite(part)
        is_named = favourite is not None and favourite[0] == read.value
        # Two choices share "rent", and no words say "something else".
        is_doubtful = field.names_a_choice(part) or _CATCH_ALL.search(" ".join(labels))
        if is_doubtful and not is_named and not variable.many:
            return None
    return Found(read.value)


def _is_denied(field: Field, part: Part) -> bool:
    """Whether a word such as "not" could bear on the choice. In "a van that won't go" none does."""
    favourite = field.favourite(part)
    ends = (at for at, word in enumerate(part.words) if word in ("that", "who", "which"))
    main = part.words[: next(ends, len(part.words))]
    if favourite and favourite[1] <= stems(main):
        return not DENIALS.isdisjoint(main)
    return part.is_denial


def values_in(field: Field, part: Part) -> int:
    """How many amounts or dates of the field's kind the part has."""
    return sum(_value(field, part, run) is not None for run in _widest(_runs(field, part)))


def _is_an_end_of_a_span(field: Field, part: Part) -> bool:
    """Whether "from 3 May to 9 May" gives a start and an end, and not a range for one date."""
    is_an_end = field.prompt.variable.type == "date" and field.prompt.topic.has(*_ENDS)
    return is_an_end and bool(_SPAN.search(part.text)) and not field.is_waiting


def _written(field: Field, part: Part, answer: str) -> Found | None:
    """The widest run of words around the answer, so that "under" and "a week" are never dropped."""
    runs, pointed = _runs(field, part), _figure(read_reply(field.prompt, answer))
    inner = [run for run in runs if pointed is not None and _figure(run.reply) == pointed]
    around = [run for run in _widest(runs) if any(_is_within(each, run) for each in inner)]
    values = {_value(field, part, run): run for run in around}
    if len(values) != 1 or None in values:
        return None
    [(value, run)] = values.items()
    start = max(each.start for each in inner if _is_within(each, run))
    return Found(value, run.start, " ".join(part.text.split()[start : run.end]))


def _runs(field: Field, part: Part) -> list[Run]:
    is_an_end = _is_an_end_of_a_span(field, part)
    return [run for run in field.runs(part) if not (is_an_end and isinstance(run.reply, Bounded))]


def _widest(runs: list[Run]) -> list[Run]:
    return [run for run in runs if not any(o is not run and _is_within(run, o) for o in runs)]


def _is_within(inner: Run, outer: Run) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _figure(reply: Reply) -> Value | Bound:
    if isinstance(reply, Bounded):
        return reply.bound
    return reply.value if isinstance(reply, Given | Offer) else None


def _value(field: Field, part: Part, run: Run) -> Value | Bound:
    """What a run says, or None if it is in doubt or the words around it could change it."""
    pieces = part.text.split()
    before, own, after = (
        words_of(spelt_out(tidy(" ".join(words))))
        for words in (pieces[: run.start], pieces[run.start : run.end], pieces[run.end :])
    )
    reply, following = run.reply, "".join(after[:1])
    if isinstance(reply, Offer) or (isinstance(reply, Bounded) and reply.doubt):
        return None
    is_shifted = "".join(before[-1:]) in _SHIFTS_WHAT_FOLLOWS or (
        following in _SHIFTS_WHAT_PRECEDES and not _starts_a_list(after)
    )
    is_shifted |= isinstance(reply, Bounded) and _is_a_particle(part)
    if is_shifted or (NEGATIONS | _CHANGES).intersection(before):
        return None
    if field.prompt.variable.type == "date":
        return None if following[:1].isdigit() else _figure(reply)
    if not field.whole and _is_one_of_two(part, before, after):
        return None
    if _TIMES.intersection(own) and not field.cues(part).issuperset(telling_words(before)):
        return None  # "Failed my theory twice" does not count practical tests.
    if _SHARES.intersection([*before, *after]) or (units_named(following) and following != "in"):
        return None
    is_bare = own[-1][-1].isdigit() or len(own) == 1
    is_a_noun = is_plural(following) or following in PEOPLE or following in MONTHS
    if is_bare and is_a_noun and not field.counts(following):
        return None
    if _figure(reply) != 0 and may_give_the_whole(field.prompt.topic, before, [*own, *after]):
        return None
    with suppress(NoFit):
        return _in_its_unit(field, reply, own, [*before, ",", *after])
    return None


def _is_a_particle(part: Part) -> bool:
    """Whether a word belongs to its verb, and sets no limit: "turning over", "gone up to"."""
    return any(stem(verb) in _PHRASAL.get(word, ()) for verb, word in pairwise(part.words))


def _is_one_of_two(part: Part, before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    """Whether it is an end of a change: "from a four-bed house to a two-bed flat"."""
    has_two = len(find_numbers(part.text)) > 1
    is_first = "from" in before[-2:] and "to" in after
    return has_two and (is_first or ("to" in before[-2:] and "from" in before))


def _starts_a_list(after: tuple[str, ...]) -> bool:
    return after[0] == "and" and "".join(after[1:2]).isdigit()


def _in_its_unit(
    field: Field, reply: Reply, own: tuple[str, ...], rest: list[str]
) -> Value | Bound:
    """Someone who was not asked has not seen the unit, so they must have named it themselves."""
    measure, elsewhere = measure_of(field.prompt), [period for period, _ in periods_in(rest)]
    if _figure(reply) == 0:
        return 0
    if elsewhere:
        if len(elsewhere) > 1 or elsewhere[0].length != 1 or not measure.period:
            return None
        again = read_reply(field.prompt, f"{' '.join(own)} per {elsewhere[0].name}")
        return again.value if isinstance(again, Given) else None
    if field.is_waiting:
        return _figure(reply)
    kinds = {each.measure for each in units_named(measure.unit)} - {"money"}
    is_named = any(units_named(re.sub(r"^[\d.,]+", "", word)) for word in own)
    lacks_a_unit = kinds and not is_named and not field.prompt.topic.has("old", "age")
    return None if lacks_a_unit or (measure.period and not any(periods_in(own))) else _figure(reply)
