"""The words that tell one kind from the other, found where their two worths are told alike."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Amount
from askfirst.readers.english.two_kinds.phrases import Phrase
from askfirst.readers.english.words.kinds import is_a


class Name(NamedTuple):
    """A kind's own words and their phrase. A kind that is known by its worth has neither."""

    words: frozenset[str] = frozenset()
    phrase: Phrase | None = None


def names_of(first: Amount, second: Amount) -> tuple[Name, Name] | None:
    """The names of the kinds that have these worths, unless the words leave them in doubt."""
    if second.sized:
        return _contrast([first.phrase], [second.phrase]) or (Name(), Name())
    if "respectively" in second.clause.cues:
        listed = [(phrase, phrase.partner) for phrase in first.clause.phrases + second.after]
        found = [_contrast([left], [right]) for left, right in listed if right]
        return found[0] if len(found) == 1 else None
    if any(phrase.partner for rate in (first, second) for phrase in rate.clause.phrases):
        return None
    after = _contrast(first.after, second.after)
    before = _contrast(_subject(first), _subject(second))
    if after and before:
        return _merged(before[0], after[0]), _merged(before[1], after[1])
    if after or before:
        return after or before
    if is_bare(second) or all(words.PARTITIVES & rate.clause.cues for rate in (first, second)):
        return Name(), Name()
    crossed = _contrast(first.clause.phrases, second.clause.phrases)
    people = crossed and all(is_a(word, "person") for name in crossed for word in name.words)
    return crossed if people else None


def is_bare(rate: Amount) -> bool:
    """Whether its clause only carries on the one before: "for $4 and $6 each"."""
    return not rate.clause.verbs and not rate.before and rate.clause.link in ("and", "or")


def _merged(first: Name, second: Name) -> Name:
    return Name(first.words | second.words, first.phrase)


def _subject(rate: Amount) -> list[Phrase]:
    """The phrases that stand nearest before the amount with no verb between them."""
    phrases = [phrase for phrase in rate.before if naming_words(phrase)]
    return [phrase for phrase in phrases if phrase.stretch == phrases[-1].stretch]


def naming_words(phrase: Phrase) -> set[str]:
    """The words of a phrase that could be part of a kind's name."""
    if phrase.number and not phrase.size:
        return set()
    return {word for word in phrase.words if word[0] != "#"} - words.FRAMES - words.SORTS


def _contrast(first: list[Phrase], second: list[Phrase]) -> tuple[Name, Name] | None:
    one, other = _own(first, second), _own(second, first)
    if one is None or other is None:
        return None
    return _without_item(one, other), _without_item(other, one)


def _own(phrases: list[Phrase], others: list[Phrase]) -> Name | None:
    """The phrase that has words which the others lack, and is placed like theirs if several do."""
    theirs = {word for phrase in others for word in phrase.words}
    found = [Name(frozenset(own), p) for p in phrases if (own := naming_words(p) - theirs)]
    found = [name for name in found if not name.words <= words.ADMISSIONS] or found
    slots = {phrase.preposition for phrase in others if naming_words(phrase)}
    alike = [name for name in found if name.phrase and name.phrase.preposition in slots]
    indefinite = [name for name in alike if name.phrase and name.phrase.determiner != "the"]
    return next(iter(indefinite or alike or found), None)


def _without_item(name: Name, other: Name) -> Name:
    """Leave out a noun that the other only omits, as in "small cups for $2 and large for $3"."""
    if name.phrase is None or other.phrase is None or len(name.words) < 2:
        return name
    omitted = len(other.phrase.words) == 1 and not (other.phrase.plural or other.phrase.determiner)
    head, theirs = name.phrase.head, other.phrase.head
    if omitted or head in words.ADMISSIONS or theirs.endswith(head) or is_a(theirs, head):
        return Name(name.words - {head}, name.phrase)
    return name
