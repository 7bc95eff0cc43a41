"""A phrase's own words, and where they stop: "large red pens", "pens and pencils"."""

from __future__ import annotations

from askfirst.readers.english.syntax.counts import SIZES
from askfirst.readers.english.syntax.stream import Stream
from askfirst.readers.english.syntax.tokens import Token, sized_token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import DATES, NAMES, PERIODS, SEQUENCE, TITLES, Word
from askfirst.readers.english.words.measures import DEGREES, UNITS

_LABELS = "grade room level chapter class section team day round week game flight"
_LABELLED = frozenset(_LABELS.split())
"""Nouns that a number can follow as a name: "room 4"."""


def read_words(stream: Stream, phrase: Phrase, *, fresh: bool = False) -> None:
    """Read modifiers and a noun. With `fresh`, the first need not fit the words so far."""
    words = phrase.words
    fresh |= not words or words[-1].text in SEQUENCE
    while (token := _read_word(stream, phrase, fresh=fresh)) is not None:
        if token.text in ("ones", "one"):
            phrase.marks.add("ones")
            return
        words.append(token)
        fresh = False


def _read_word(stream: Stream, phrase: Phrase, *, fresh: bool) -> Token | None:
    """Read the next token, or the next two as one, if they belong to the phrase."""
    letter = stream.tag()
    if letter == "#":
        return _read_number_as_word(stream, phrase, fresh=fresh)
    if letter not in "na":
        return None
    if not (_can_open(stream, phrase) if fresh else _goes_on(stream, phrase)):
        return None
    token = stream.take()
    if token.text in ("square", "sq") and (unit := f"square {stream.token().word.noun}") in UNITS:
        return Token(unit, token.start, stream.take().end, Word(noun=unit, plural=True))
    return token


def _read_number_as_word(stream: Stream, phrase: Phrase, *, fresh: bool) -> Token | None:
    """Read a number that counts nothing: "room 4", "5 gallon tank", "the red one"."""
    token, unit = stream.token(), stream.token(1)
    if token.text != "#" or token.value is None:
        return None
    labels = phrase.words and phrase.words[-1].text in _LABELLED
    if labels and phrase.count is None and stream.tag(1) != "n":
        return Token(f"no{stream.take().value}", token.start, token.end, Word(), name=True)
    sizes = stream.tag(1) == "n" and (not unit.word.plural or unit.start < token.end)
    if fresh and sizes and stream.tag(2) in "na":
        stream.at += 2
        return sized_token(token.value, unit.text, token.start, unit.end)
    if phrase.words and phrase.words[-1].word.adjective and stream.at_pronoun_one():
        return Token("one", token.start, stream.take().end, Word())
    return None


def _can_open(stream: Stream, phrase: Phrase) -> bool:
    """A count's noun is not a time or a comparative: "sold 3 last week", "is 3 taller"."""
    if not phrase.quantified:
        return True
    text, last_word = stream.text(), stream.tag(1) not in "na"
    if text in DEGREES and (last_word or _time_follows(stream)):
        return False
    return not (_starts_time(stream) or (text in SIZES and last_word))


def _goes_on(stream: Stream, phrase: Phrase) -> bool:
    """Whether the next word belongs with the words so far."""
    token, last = stream.token(), phrase.words[-1]
    if (last.text in SEQUENCE and not token.name) or last.text in TITLES:
        return True
    if _is_per_period(phrase):
        return False
    if last.text in DATES:
        return token.text in PERIODS
    measured = token.text in DEGREES and (last.word.plural or last.word.noun in UNITS)
    if measured or _starts_time(stream):
        return False
    if token.name:
        return _name_goes_on(stream, phrase)
    if last.name:
        return not (last.text in NAMES and phrase.determiner is None and phrase.count is None)
    return not last.word.plural or _plural_goes_on(stream, phrase)


def _is_per_period(phrase: Phrase) -> bool:
    """Whether the phrase so far is like "a day" or "each week"."""
    if phrase.determiner not in ("a", "each") or len(phrase.words) != 1:
        return False
    return phrase.words[0].text in PERIODS and phrase.words[0].word.noun in UNITS


def _starts_time(stream: Stream) -> bool:
    """Whether "Monday" or "last week" comes next."""
    text = stream.text()
    return text in DATES or (text in SEQUENCE and _time_follows(stream))


def _time_follows(stream: Stream) -> bool:
    """Whether the word after the next is like "week" or "Monday"."""
    return stream.text(1) in PERIODS or stream.text(1) in DATES


def _plural_goes_on(stream: Stream, phrase: Phrase) -> bool:
    """Whether a plural is a modifier: "sports cards", "the games store owner"."""
    word = stream.token().word
    if word.plural and phrase.words[-1].word.noun not in UNITS:
        return True
    return stream.tag(1) == "n" and word.noun is not None and not phrase.quantified


def _name_goes_on(stream: Stream, phrase: Phrase) -> bool:
    """Tell "Green Bay" and "her brother Todd" from "At the fair Tom won"."""
    name, last = stream.token(), phrase.words[-1]
    subject = _may_be_first_subject(stream)
    if last.name:
        return not (subject and name.text in NAMES)
    if last.word.plural or (subject and (last.word.noun or last.text in SEQUENCE)):
        return False
    personal = len(name.text) > 1 and name.text in NAMES
    if not (personal and last.word.noun):
        return True
    return phrase.quantified or phrase.possessor is not None or last.capital


def _may_be_first_subject(stream: Stream) -> bool:
    """Whether the next word stands between an opening phrase with no comma and a verb."""
    in_opening = stream.tags[0] in "iu" and set("vx,").isdisjoint(stream.tags[: stream.at])
    return in_opening and stream.tag(1) in "vxr"


def read_alternatives(stream: Stream, phrase: Phrase) -> None:
    """Read bare nouns that share a count or a determiner: "12 red and blue pens"."""
    if stream.tag() not in "c," or not phrase.words or phrase.words[-1].name:
        return
    if phrase.head in UNITS and phrase.count != "asked":
        return
    began = stream.at
    members, closed = _read_members(stream, phrase)
    if not members or _ends_in_subject(stream, began):
        stream.at = began
    elif closed:
        _share_last_noun(members)
        phrase.words, phrase.members = [], members
    elif _are_modifiers(members):
        phrase.words = [token for member in members for token in member.words]
    else:
        stream.at = began


def _read_members(stream: Stream, phrase: Phrase) -> tuple[list[Phrase], bool]:
    """The members of a list of bare nouns, if it is one, and whether "and" closed it."""
    members = [Phrase(phrase.words[0].start, stream.end, words=phrase.words)]
    closed = False
    while not closed and stream.tag() in "c,":
        comma = stream.accept(",")
        closed = stream.accept("and")
        member = Phrase(stream.token().start)
        if (comma or closed) and stream.tag() in "na" and not stream.token().name:
            read_words(stream, member)
        if not member.words or (member.words[0].text in DATES and phrase.head not in DATES):
            return [], False
        member.end = stream.end
        members.append(member)
    return members, closed


def _ends_in_subject(stream: Stream, began: int) -> bool:
    """Whether the last member opens something new: "has 3 pens and pencils cost $2"."""
    clause_so_far = stream.tags[:began].rpartition("w")[2].rpartition("u")[2]
    has_verb = "v" in clause_so_far or "x" in clause_so_far
    return stream.tag() == "s" or (has_verb and stream.tag() in "vx")


def _are_modifiers(members: list[Phrase]) -> bool:
    """Whether the commas only part adjectives: "big, red apples"."""
    *earlier, last = members
    adjectives = all(not member.plural and member.words[-1].word.adjective for member in earlier)
    return adjectives and len(last.words) > 1


def _share_last_noun(members: list[Phrase]) -> None:
    """Read "red and blue pens" as "red pens and blue pens"."""
    *earlier, last = members
    for member in earlier:
        if len(member.words) < len(last.words) and not member.plural:
            member.words = member.words + last.words[len(member.words) :]
