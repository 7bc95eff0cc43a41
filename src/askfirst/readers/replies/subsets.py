"""A question about some things or part of a sum, which a reply about the whole does not answer.

"I have 3 children" uses only the words of "How many of your children are under 5?".
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from askfirst.readers.literals import is_known_unit
from askfirst.readers.literals.periods import PERIODS
from askfirst.readers.replies.clauses import PRONOUNS, Clause, Phrase, phrases_of
from askfirst.readers.replies.frames import OF_A_PART
from askfirst.readers.replies.mentions import TURNING
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    AUXILIARIES,
    DETERMINERS,
    content_of,
    is_past,
    stem,
    stem_set,
    stems,
    word_set,
)

_HAVING = word_set("have has got there")
_OF_ALL = stem_set("be have got own keep employ")
_OF_A_PARTY = stem_set("live come attend travel stay")
"""Verbs that hold of all the "people" there are, but not of all your children."""
_ADDS_NO_TEST = word_set("including for of per")
_PLACES = word_set("in on at with inside")
_HABITS = stem_set(
    """work study drive travel walk run cycle fly exercise train volunteer sleep smoke drink eat use
    earn make get receive save sell teach"""
)
"""Verbs whose amount means something with no more said, as that of "pay" or "wait" does not."""
_WHEN_OR_WHERE = word_set("at in on from for during before after outside without over")
_OF_ANY_TIME = stems([*PERIODS, "average", "total", "all", "tax", "moment"]) - {"night"}
_PART_OF_A_SUM = re.compile(
    r"\bmuch of (?:your|the|their|his|her) (?P<whole>\w+) (?P<part>.+)"
    r"|\b(?P<income>income|earnings) from (?P<source>.+)"
)


def may_give_the_whole(topic: Topic, before: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether a reply may be of more than is asked about. `rest` starts at its number."""
    found = _PART_OF_A_SUM.search(" ".join(topic.clause))
    if not found:
        return _may_count_them_all(topic, before, rest) or _may_be_all_done(topic, before, rest)
    whole, part = found["whole"] or found["income"], found["part"] or found["source"]
    is_named = topic.covers(before, [stem(whole)])
    return is_named and stems([*before, *rest]).isdisjoint(content_of(part.split()))


def _may_count_them_all(topic: Topic, before: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether it says how many there are, and leaves out which of them are asked about."""
    if _HAVING.isdisjoint(before) or "many" not in topic.clause:
        return False
    clause = topic.roles
    if any(is_known_unit(word) for word in clause.asked[2:4] if word != "in"):
        return False
    refers_back = "there" in before or (_has_an_owner(topic, clause) and clause.verb in _HAVING)
    if refers_back and len(rest) == 1:
        return False
    return not topic.covers([*before, *rest], [*_tests(topic, clause)])


def _may_be_all_done(topic: Topic, before: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether it says how much is done in all: "I work 40 hours", and not how many at night."""
    clause = topic.roles
    verb = stem(clause.verb)
    if verb in OF_A_PART and before and content_of(before[-1:]) and before[-1] in clause.asked:
        return not topic.covers([*before, *rest], [verb])  # "Rent 900" is not what is owed.
    if verb not in _HABITS or not topic.covers(before, [verb]):
        return False
    kinds = content_of(clause.asked[2:-1]) if _is_a_unit(clause.asked[-1:]) else []
    kinds = [each for each in kinds if each not in stem_set("full whole complete")]
    places = [each.words for each in clause.phrases if each.preposition in _WHEN_OR_WHERE]
    tests = [content_of(w) for w in places if not (_OF_ANY_TIME & stems(w) or _is_a_unit(w))]
    said = [*before, *rest]
    return any(not any(topic.covers(said, [w]) for w in test) for test in (kinds, *tests) if test)


def _is_a_unit(words: Sequence[str]) -> bool:
    return len(words) == 1 and words != ("night",) and is_known_unit(words[0])


def _tests(topic: Topic, clause: Clause) -> Iterator[str]:
    """The stems that pick out the things to be counted."""
    counted, *phrases = phrases_of(clause.asked[2:]) or [Phrase("", ())]
    yield from (stem(word) for word in counted.words if is_past(word) or stem(word) in TURNING)
    if not clause.phrases and clause.verb == "be" and AUXILIARIES.isdisjoint(topic.clause):
        yield from content_of(counted.words[1:])  # "How many staff work weekends?"
    verb, is_a_party = stem(clause.verb), topic.has("people", "guests", "passengers")
    picks = verb not in _OF_ALL and not (verb in _OF_A_PARTY and is_a_party)
    if picks:
        yield verb
    if not _has_an_owner(topic, clause):
        yield from content_of(clause.subject)  # "How many children have asthma?"
    if not (picks and clause.subject):  # The verb of "I have sold 3" is enough.
        phrases += clause.phrases
    for phrase in phrases:
        if _is_a_test(phrase, clause):
            yield from content_of(phrase.words) or stems([phrase.preposition, *phrase.words])


def _has_an_owner(topic: Topic, clause: Clause) -> bool:
    is_named = not topic.person.isdisjoint(stems(clause.subject))
    opens = set(clause.subject[:1]) & (PRONOUNS | DETERMINERS - {"a", "an"} | {"there"})
    return is_named or bool(opens) or topic.has("do")


def _is_a_test(phrase: Phrase, clause: Clause) -> bool:
    """ "In school" and "under 5" are tests. "In your household" only says where to look."""
    preposition, words = phrase
    if not preposition:
        return not clause.subject and words[0] not in ("here", "there")
    is_a_whole = set(words[:1]) <= DETERMINERS - {"a", "an", "the"} | {"you", "this", "total"}
    is_a_whole |= words[:1] == ("the",) and len(words) == 2
    return preposition not in _ADDS_NO_TEST and not (preposition in _PLACES and is_a_whole)
