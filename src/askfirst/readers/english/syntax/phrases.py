"""Noun phrases: who or what, and how many."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import Position, acts_as_verb, is_finite_verb, read_words
from askfirst.readers.english.syntax.tokens import sized_token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import SEQUENCE, TRANSPARENT
from askfirst.readers.english.words.measures import DEGREES, UNITS

MAX_NESTING = 8
"""How deep "of" may go: "half of the number of boxes of pens"."""

_BOUNDS = {"at-least": "ge", "at-most": "le"}
_OPEN_BOUNDS = {"more": "gt", "less": "lt", "fewer": "lt"}
_BOUND_OPENERS = frozenset(
    {"only", "just", "exactly", "total-of", "all-but", *_BOUNDS, *_OPEN_BOUNDS}
)
_DIRECTIONS = {"more": 1, "fewer": -1, "less": -1}
_SIZES = {"greater": 1, "larger": 1, "bigger": 1, "smaller": -1}
_NEVER_OPENING = frozenset({"end", "mark", "conjunction", "preposition", "auxiliary"})
_SAME_DETERMINER = {"an": "a", "every": "each"}
_NUMBERS = ("#", "#/")
_COUNTS: dict[str, Literal["some", "asked", "rest"]] = {
    "some": "some",
    "how-many": "asked",
    "how-much": "asked",
    "rest": "rest",
    "others": "rest",
    "remainder": "rest",
}
_COUNT_OPENERS = frozenset(
    {*_NUMBERS, *_COUNTS, *_DIRECTIONS, "twice", "no", "none", "how", "as", "as-many"}
    | {"part", "portion", "equal", "number", "amount"}
)


def read_phrase(cursor: Cursor, position: Position, depth: int = 0) -> Phrase | None:
    """Read one noun phrase, without "and"; if there is none, stay put."""
    if cursor.token.word.closed in _NEVER_OPENING:
        return None
    cursor.spend()
    began = cursor.at
    phrase = Phrase(cursor.token.start)
    if depth > MAX_NESTING:
        raise cursor.stuck()
    if cursor.token.word.closed == "ratio":
        first, second = map(int, cursor.token.text.split(":"))
        if not (first and second):
            raise cursor.stuck()
        phrase.factor, phrase.marks = Fraction(first, second), {"ratio"}
        cursor.take()
    elif _is_pronoun(cursor):
        pronoun = cursor.take()
        phrase.pronoun, phrase.end = pronoun.text, pronoun.end
        return phrase
    else:
        if cursor.text in _BOUND_OPENERS:
            _read_bound(cursor, phrase)
        _read_determiner(cursor, phrase)
        if "one" in phrase.marks:
            phrase.end = cursor.end
            _read_of(cursor, phrase, position, depth)
            return phrase
        if cursor.text in _COUNT_OPENERS:
            _read_count(cursor, phrase)
        if phrase.factor is not None and "as" not in phrase.marks and not phrase.direction:
            _read_whole(cursor, phrase, position, depth)
        else:
            phrase = _read_noun(cursor, phrase, position)
            if cursor.at > began:
                if cursor.text in ("and", ","):
                    _read_alternatives(cursor, phrase, position)
                _read_of(cursor, phrase, position, depth)
                _read_degree(cursor, phrase)
    empty = not (phrase.words or phrase.pronoun or phrase.quantified or phrase.of or phrase.members)
    if empty and phrase.determiner in (None, "the", "a", "every") and "more" not in phrase.marks:
        cursor.move_to(began)
        return None
    phrase.end = cursor.end
    return _without_wrapper(phrase)


def _without_wrapper(phrase: Phrase) -> Phrase:
    """ "A rate of 5 miles" is "5 miles", and "half of 8 pens" is "4 pens"."""
    inner = phrase.of
    if inner is None or inner.count != "number" or inner.determiner or inner.value is None:
        return phrase
    if (
        phrase.factor is not None
        and not phrase.direction
        and "as" not in phrase.marks
        and not inner.direction
    ):
        inner.value *= phrase.factor
    elif (
        phrase.head in TRANSPARENT
        and not phrase.quantified
        and not phrase.plural
        and phrase.determiner in ("a", "the")
    ):
        inner.marks |= {token.text for token in phrase.words} & {"total"}
    else:
        return phrase
    inner.start = phrase.start
    return inner


def _is_pronoun(cursor: Cursor) -> bool:
    if cursor.text != "her":
        return cursor.token.word.closed == "pronoun"
    following = cursor.following
    if following.text == "#":
        return cursor.tokens[cursor.at - 1].word.closed not in ("preposition", "conjunction")
    return following.word.closed is not None and (
        following.text != "left" or cursor.tokens[cursor.at - 1].text != "on"
    )


def _read_bound(cursor: Cursor, phrase: Phrase) -> None:
    if cursor.text in ("only", "just", "exactly") and cursor.following.text in (*_NUMBERS, "a"):
        cursor.take()
    if cursor.accept("total-of"):
        phrase.marks.add("total")
    if cursor.text in _BOUNDS and cursor.following.text in _NUMBERS:
        phrase.bound = _BOUNDS[cursor.take().text]
    elif cursor.text in _OPEN_BOUNDS and cursor.following.text == "than":
        if cursor.peek(2).text in _NUMBERS:
            phrase.bound = _OPEN_BOUNDS[cursor.take().text]
            cursor.take()
    elif cursor.accept("all-but"):
        phrase.marks.add("all-but")


def _read_determiner(cursor: Cursor, phrase: Phrase) -> None:
    if cursor.text in ("all", "both"):
        phrase.marks.add(cursor.take().text)
        phrase.determiner = "all"
        if cursor.text == "of" and cursor.following.word.closed != "pronoun":
            cursor.take()
    token = cursor.token
    if token.word.closed == "determiner":
        cursor.take()
        phrase.determiner = _SAME_DETERMINER.get(token.text, token.text)
        if phrase.determiner == "each" and cursor.text == "#" and cursor.token.value == 1:
            cursor.take()
            phrase.marks.add("one")
    elif token.word.closed == "possessive":
        phrase.possessor = Phrase(token.start, token.end, pronoun=cursor.take().text)
        phrase.determiner = "the"
    elif token.text == "another":
        cursor.take()
        phrase.marks.add("more")
        if cursor.text not in _NUMBERS:
            phrase.determiner = "a"
    elif token.text == "same":
        cursor.take()
        phrase.marks.add("same")
        phrase.determiner = "the"
    if phrase.determiner and cursor.text in SEQUENCE and cursor.following.text == "#":
        phrase.words.append(cursor.take())


def _read_count(cursor: Cursor, phrase: Phrase) -> None:
    token = cursor.token
    if token.text in _NUMBERS:
        if _stands_for_noun(cursor, phrase) or _is_size(cursor, phrase):
            return
        cursor.take()
        phrase.count, phrase.value = "number", token.value
        _read_factor(cursor, phrase, fraction=token.text == "#/")
    elif token.text == "twice":
        cursor.take()
        phrase.factor = Fraction(2)
    elif token.text in _COUNTS and (token.text != "remainder" or phrase.determiner):
        phrase.count = _COUNTS[cursor.take().text]
        if token.text == "how-much":
            phrase.marks.add("much")
    elif (
        token.text in ("part", "portion")
        and cursor.following.text == "of"
        and phrase.determiner in (None, "a")
    ):
        cursor.take()
        phrase.count, phrase.determiner = "some", None
    elif token.text in ("no", "none"):
        cursor.take()
        phrase.count, phrase.value = "number", Fraction(0)
    elif (
        token.text == "equal"
        and cursor.following.text in ("number", "numbers", "amount", "amounts")
    ) and cursor.accept("equal"):
        cursor.take()
        phrase.count = "same"
    elif "same" in phrase.marks and cursor.accept("number", "amount"):
        phrase.count = "same"
    elif token.text == "how" and cursor.following.text in DEGREES:
        cursor.take()
        phrase.count, phrase.degree = "asked", cursor.take().text
    if cursor.text == "as-many" or (cursor.text == "as" and cursor.following.text in DEGREES):
        if phrase.factor is None and phrase.count is not None:
            return
        if cursor.take().text == "as":
            phrase.degree = cursor.take().text
        phrase.factor = Fraction(1) if phrase.factor is None else phrase.factor
        phrase.marks.add("as")
    elif cursor.text in _DIRECTIONS and phrase.determiner == "a" and phrase.count is None:
        cursor.take()
    elif cursor.text in _DIRECTIONS:
        phrase.direction = _DIRECTIONS[cursor.take().text]
    elif phrase.count and cursor.accept("additional", "extra"):
        phrase.marks.add("more")
    if phrase.count == "asked" and cursor.accept("dozen", "dozens"):
        phrase.marks.add("dozens")
        cursor.accept("of")
    if phrase.count and cursor.text == "total" and cursor.following.word.closed is None:
        cursor.take()
        phrase.marks.add("total")


def _stands_for_noun(cursor: Cursor, phrase: Phrase) -> bool:
    """Read the "one" of "the other one"."""
    if phrase.determiner in ("the", "this", "that") and cursor.token.value == 1:
        return cursor.following.word.closed is not None and cursor.accept("#")
    return False


def _is_size(cursor: Cursor, phrase: Phrase) -> bool:
    """Whether the number is part of a modifier, as in "a 5 dollar bill"."""
    token, unit = cursor.token, cursor.following
    if phrase.determiner != "a" or unit.word.noun is None or cursor.peek(2).word.closed is not None:
        return False
    assert token.value is not None
    phrase.words.append(sized_token(token.value, unit.text, token.start, unit.end))
    cursor.skip(2)
    return True


def _read_factor(cursor: Cursor, phrase: Phrase, *, fraction: bool) -> None:
    """Tell "3 times as many" and "half of the pens" from "3 times" and "half a mile"."""
    assert phrase.value is not None
    following = cursor.following
    if cursor.text == "percent":
        cursor.take()
        phrase.value /= 100
        phrase.marks.add("percent")
    elif cursor.text == "times":
        multiplies = following.text in ("as", "as-many", "the", "that", "more", "what")
        multiplies |= following.name or following.word.closed == "possessive"
        if not (multiplies or following.text in DEGREES):
            return
        cursor.take()
    elif fraction or (phrase.value.denominator > 1 and 0 < phrase.value < 1):
        article = int(cursor.text == "of")
        if cursor.peek(article).text in ("a", "an"):
            cursor.skip(article + 1)
            return
        word = cursor.token.word
        acts = (
            fraction
            and word.mostly_verb
            and not word.plural
            and word.noun not in UNITS
            and following.word.noun is None
        )
        if word.closed is None and not cursor.token.name and not acts:
            return
        if not fraction and cursor.text not in ("of", "as", "as-many"):
            return
    else:
        return
    phrase.factor, phrase.value, phrase.count = phrase.value, None, None


def _read_whole(cursor: Cursor, phrase: Phrase, position: Position, depth: int) -> None:
    """Read what a fraction or a multiple is of."""
    if cursor.text in DEGREES or cursor.text in _SIZES:
        _read_degree(cursor, phrase)
    elif (
        cursor.accept("of")
        or cursor.token.name
        or cursor.token.word.closed in ("determiner", "possessive")
    ):
        phrase.of = read_phrase(cursor, position, depth + 1)
        if phrase.of is None:
            raise cursor.stuck()


def _read_noun(cursor: Cursor, phrase: Phrase, position: Position) -> Phrase:
    """Read the words, and start afresh after each possessive: "Tom's sister's pens"."""
    read_words(cursor, phrase, position)
    while phrase.words and cursor.text == "'s":
        if phrase.count is not None:
            cursor.take()
        else:
            phrase.end = cursor.end
            cursor.take()
            phrase = Phrase(phrase.start, determiner="the", possessor=phrase)
            _read_count(cursor, phrase)
        read_words(cursor, phrase, position)
    return phrase


def _read_alternatives(cursor: Cursor, phrase: Phrase, position: Position) -> None:
    """Read bare nouns that share a count or a determiner: "12 red and blue pens"."""
    if not phrase.words or (phrase.head in UNITS and phrase.count != "asked"):
        return
    began = cursor.at
    members = [Phrase(phrase.words[0].start, cursor.end, words=phrase.words)]
    closed = False
    while not closed and cursor.text in ("and", ","):
        cursor.accept(",")
        closed = cursor.accept("and")
        member = Phrase(cursor.token.start)
        if cursor.token.name == phrase.words[-1].name and not acts_as_verb(cursor):
            read_words(cursor, member, position)
            if phrase.count is not None and member.words and cursor.accept("'s"):
                read_words(cursor, member, position)
        member.end = cursor.end
        members.append(member)
    own_clause = position == "object" and is_finite_verb(cursor.token)
    if not closed or own_clause or cursor.text == "'s" or not all(m.words for m in members):
        cursor.move_to(began)
        return
    for member in members[:-1]:
        if len(member.words) < len(members[-1].words) and not (member.plural or member.named):
            member.words = member.words + members[-1].words[len(member.words) :]
    phrase.words, phrase.members = [], members


def read_group(cursor: Cursor, position: Position) -> Phrase | None:
    """Read a noun phrase, or a list of them: "Tom, Ann and their aunt"."""
    first = read_phrase(cursor, position)
    if first is None or cursor.text not in ("and", ","):
        return first
    if position == "object" and _is_counted(first):
        return first
    began, members, closed = cursor.at, [first], False
    while not closed and cursor.text in ("and", ","):
        cursor.accept(",")
        closed = cursor.accept("and")
        member = None if acts_as_verb(cursor) else read_phrase(cursor, position)
        if member is None or member.count == "asked" or _is_counted(member) != _is_counted(first):
            closed = False
            break
        members.append(member)
    last = members[-1]
    own_clause = position == "object" and (
        is_finite_verb(cursor.token)
        or (
            cursor.token.word.closed in ("adverb", "number")
            and cursor.following.word.closed != "end"
        )
        or last.pronoun in ("he", "she", "they", "we", "i")
    )
    if not closed or own_clause:
        cursor.move_to(began)
        return first
    return Phrase(first.start, cursor.end, members=members)


def _is_counted(phrase: Phrase) -> bool:
    return (
        phrase.quantified and (phrase.determiner != "the" or phrase.count == "rest")
    ) or phrase.determiner == "a"


def _read_of(cursor: Cursor, phrase: Phrase, position: Position, depth: int) -> None:
    if cursor.text != "of" and cursor.following.text != "of":
        return
    before = cursor.at
    if (
        phrase.words
        and phrase.quantified
        and cursor.text == "worth"
        and cursor.following.text == "of"
    ):
        cursor.take()
    if phrase.count and phrase.words and cursor.text == "more" and cursor.following.text == "of":
        phrase.direction = _DIRECTIONS[cursor.take().text]
    out_of = (
        phrase.count == "number"
        and not phrase.words
        and cursor.following.text == "of"
        and cursor.accept("out")
    )
    if cursor.accept("of"):
        phrase.of = read_phrase(cursor, position, depth + 1)
        if phrase.of is None:
            cursor.move_to(before)
        elif out_of:
            phrase.of.determiner = phrase.of.determiner or "the"


def _read_degree(cursor: Cursor, phrase: Phrase) -> None:
    """Read what follows a measure: "5 feet tall", "3 pens more", "2 years older"."""
    text = cursor.text
    if not (text in _DIRECTIONS or text in _SIZES or text in DEGREES) or not phrase.quantified:
        return
    if text in _DIRECTIONS and not phrase.direction:
        phrase.direction = _DIRECTIONS[cursor.take().text]
    elif text in _SIZES:
        phrase.direction = _SIZES[cursor.take().text]
    if cursor.text in DEGREES and (
        phrase.head in UNITS or not phrase.words or cursor.following.word.closed is not None
    ):
        phrase.degree = cursor.take().text
        degree = DEGREES[phrase.degree]
        if degree.comparative or phrase.direction:
            phrase.direction = degree.direction * (phrase.direction or 1)
