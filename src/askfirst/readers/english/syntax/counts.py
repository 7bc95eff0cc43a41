"""What a noun phrase says of how many: "at least 5", "twice as many", "3 feet longer"."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.refusal import unread
from askfirst.readers.english.syntax.stream import Stream
from askfirst.readers.english.syntax.tree import Count, Phrase
from askfirst.readers.english.words.measures import DEGREES, UNITS

SIZES = {"greater": 1, "larger": 1, "bigger": 1, "smaller": -1, "older": 1}
"""Comparatives that can stand for "more" or "less"."""

_BOUNDS = {"at-least": "ge", "at-most": "le"}
_OPEN_BOUNDS = {"more": "gt", "less": "lt", "fewer": "lt"}
_DIRECTIONS = {"more": 1, "fewer": -1, "less": -1}
_MULTIPLES = {"twice": 2, "double": 2, "triple": 3, "quadruple": 4}
_COUNTS: dict[str, Count] = {
    "some": "some",
    "how-many": "asked",
    "how-much": "asked",
    "what": "asked",
    "rest": "rest",
    "others": "rest",
    "remainder": "rest",
}
_ASKING_MARKS = {"how-much": "much", "what": "what"}
_PORTIONS = ("part", "portion")
_AMOUNTS = ("number", "amount")


def read_bound(stream: Stream, phrase: Phrase) -> None:
    """Read "a total of", "all but", "at least" or "more than" before a number."""
    text = stream.text()
    if text in ("total-of", "all-but"):
        phrase.marks.add(stream.take().text.removesuffix("-of"))
        text = stream.text()
    if text in _BOUNDS and stream.tag(1) == "#":
        phrase.bound = _BOUNDS[stream.take().text]
    elif text in _OPEN_BOUNDS and stream.text(1) == "than" and stream.text(2) == "#":
        compares = stream.at > 0 and stream.tag(-1) in "n#"
        if not compares:
            phrase.bound = _OPEN_BOUNDS[text]
            stream.at += 2


def read_count(stream: Stream, phrase: Phrase) -> None:
    """Read all that stands between the determiner and the noun, if it says how many."""
    if not (stream.tag() in "#qw" or stream.text(1) in _AMOUNTS or stream.text() in _PORTIONS):
        return
    if stream.token().word.closed == "ratio":
        _read_ratio(stream, phrase)
    elif stream.tag() == "#":
        read_number(stream, phrase)
    else:
        _read_quantifier(stream, phrase)
    if phrase.count == "number" and stream.accept("others"):
        phrase.marks.add("more")
    _read_comparative(stream, phrase)
    if phrase.count == "asked" and stream.accept("dozen", "dozens"):
        phrase.marks.add("dozens")
        stream.accept("of")
    if phrase.count and stream.text() == "total" and stream.tag() == "a":
        phrase.marks.add(stream.take().text)


def _read_ratio(stream: Stream, phrase: Phrase) -> None:
    """Read "2:3"."""
    token = stream.take()
    first, second = map(int, token.text.split(":"))
    if not (first and second):
        raise unread(token.span)
    phrase.factor, phrase.marks = Fraction(first, second), {"ratio"}


def _read_quantifier(stream: Stream, phrase: Phrase) -> None:
    """Read a count with no number: "twice", "some", "no", "how old", "an equal number"."""
    text = stream.text()
    if text in _MULTIPLES:
        phrase.factor = Fraction(_MULTIPLES[stream.take().text])
    elif text in _COUNTS:
        phrase.count = _COUNTS[stream.take().text]
        if text in _ASKING_MARKS:
            phrase.marks.add(_ASKING_MARKS[text])
    elif stream.accept("no", "none"):
        phrase.count, phrase.value = "number", Fraction(0)
    elif text == "how" and stream.text(1) in DEGREES:
        stream.take()
        phrase.count, phrase.degree = "asked", stream.take().text
    elif text in _PORTIONS and stream.tag(1) == "f" and phrase.determiner in (None, "a"):
        stream.take()
        phrase.count, phrase.determiner = "some", None
    elif text in ("equal", "same") and stream.text(1) in _AMOUNTS:
        stream.at += 2
        phrase.count = "same"


def read_number(stream: Stream, phrase: Phrase) -> None:
    """Read a number as a count or a factor. That of "a 5 gallon tank" is left for the noun."""
    if phrase.determiner == "a" and stream.tag(1) in "na" and stream.tag(2) in "na":
        return
    if phrase.determiner in ("the", "this", "that") and stream.at_pronoun_one():
        stream.take()
        return
    token = stream.take()
    assert token.value is not None
    if stream.accept("percent"):
        phrase.factor = token.value / 100
        phrase.marks.add("percent")
    elif stream.tag() == "q" and stream.accept("times"):
        phrase.factor = token.value
    elif token.text == "#/" or 0 < token.value.numerator < token.value.denominator:
        _read_fraction(stream, phrase, token.value, decimal=token.text != "#/")
    else:
        phrase.count, phrase.value = "number", token.value


def _read_fraction(stream: Stream, phrase: Phrase, value: Fraction, *, decimal: bool) -> None:
    """Tell the counts "half of a cup" and "1/2 cup" from the factor "half of the pens"."""
    article = 1 if stream.tag() == "f" else 0
    if stream.text(article) in ("a", "an"):
        stream.at += article + 1
    elif stream.tag() in "fqh" or not (decimal or stream.tag() in "na"):
        phrase.factor = value
        return
    phrase.count, phrase.value = "number", value


def _read_comparative(stream: Stream, phrase: Phrase) -> None:
    """Read "as many", "as tall", "more" or "additional"."""
    text = stream.text()
    if text == "as-many" or (text == "as" and stream.text(1) in DEGREES):
        if phrase.count is None:
            stream.take()
            phrase.degree = stream.take().text if text == "as" else None
            phrase.factor = phrase.factor or Fraction(1)
            phrase.marks.add("as")
    elif text in _DIRECTIONS:
        phrase.direction = _DIRECTIONS[stream.take().text]
    elif phrase.count and stream.accept("additional"):
        phrase.marks.add("more")


def count_quarters(phrase: Phrase) -> None:
    """Read "a quarter mile" as "1/4 mile", since it is not a kind of mile."""
    words = phrase.words
    if len(words) < 2 or words[-2].text != "quarter" or phrase.head not in UNITS:
        return
    uncounted = phrase.value is None and (phrase.quantified or phrase.plural)
    if uncounted or len(words) > 2:
        raise unread(phrase.span)
    quarters = Fraction(1) if phrase.value is None else phrase.value
    phrase.count, phrase.value, phrase.words = "number", quarters / 4, words[-1:]
    if phrase.determiner == "a":
        phrase.determiner = None


def read_degree(stream: Stream, phrase: Phrase) -> None:
    """Read what follows a measure: "5 feet tall", "3 pens more", "2 years older"."""
    if not phrase.quantified:
        return
    if stream.text() in _DIRECTIONS:
        ends_phrase = not phrase.direction and stream.tag(1) != "n"
        if ends_phrase or stream.text(1) in DEGREES:
            phrase.direction = _DIRECTIONS[stream.take().text]
    text = stream.text()
    if text in DEGREES and stream.tag() in "nar":
        phrase.degree = stream.take().text
        if DEGREES[text].comparative or phrase.direction:
            phrase.direction = DEGREES[text].direction * (phrase.direction or 1)
    elif text in SIZES:
        phrase.direction = SIZES[stream.take().text]
