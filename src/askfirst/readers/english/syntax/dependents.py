"""Clauses that hang from another: infinitives, participles and descriptions of a noun."""

from __future__ import annotations

from askfirst.readers.english.syntax.adjuncts import TIME_CLAUSES
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.descriptions import EACH_WITH, open_description
from askfirst.readers.english.syntax.relatives import WITH_SUBJECT, read_relative
from askfirst.readers.english.syntax.tokens import Token, word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb

_DESCRIBING = frozenset({"contain", "hold", "cost", "weigh", "measure", "total", "have"})
"""Their participles are about the noun before them, and not about the subject."""
_TAKE_PLAIN_VERB = ("help", "see", "watch", "let")


def open_dependent(cursor: Cursor, clause: Clause) -> Clause | None:
    """Read an infinitive, a participle or a relative clause up to its verb, if one starts here."""
    if not _may_start(cursor):
        return None
    noun = _noun_before(cursor, clause)
    dependent = Clause(cursor.start, parent=clause, subject=noun, tense=clause.tense, link="that")
    if noun is not None and open_description(cursor, clause, dependent):
        return dependent
    if noun is not None and cursor.sees(WITH_SUBJECT) and _takes_relative(clause, noun):
        read_relative(cursor, noun)
        clause.end = cursor.end
        return open_dependent(cursor, clause)
    if not _open_nonfinite(cursor, clause, dependent):
        return None
    read_verb(cursor, dependent)
    dependent.tense = clause.tense
    return dependent


def _may_start(cursor: Cursor) -> bool:
    """A quick test that rules out most places."""
    letter = cursor.letter
    if letter in "rN":
        return cursor.peek() == "g" or cursor.sees(EACH_WITH) or cursor.sees(WITH_SUBJECT)
    return letter not in "QTh!u"


def _noun_before(cursor: Cursor, clause: Clause) -> Phrase | None:
    """The phrase that was just read, unless it is asked for."""
    end = cursor.end
    for phrase in phrases_with_standard(clause):
        if phrase.end == end and phrase.count != "asked":
            return phrase
    return None


def phrases_with_standard(clause: Clause) -> list[Phrase]:
    """The clause's phrases, and those that follow its "than"."""
    return [*clause.phrases(), *(clause.standard.phrases() if clause.standard else ())]


def _takes_relative(clause: Clause, noun: Phrase) -> bool:
    """Tell "sold the pens he made" from "after selling the pens he left"."""
    common = bool(noun.words) and not noun.named
    return common and bool(clause.verb) and clause.link not in TIME_CLAUSES


def _open_nonfinite(cursor: Cursor, clause: Clause, dependent: Clause) -> bool:
    """Settle the link and subject of "to buy", "by selling", "holding" or "packed"."""
    letter, token = cursor.letter, cursor.token()
    if token is None:
        return False
    dependent.link = "to" if letter == "t" else "doing"
    if letter == "t" or cursor.starts_with("ig", "fg"):
        cursor.word()
        dependent.subject = clause.subject
        return True
    if letter == "g":
        describes = token.word.verb in _DESCRIBING or token.text == "having"
        if dependent.subject is None or not (describes or "there" in clause.marks):
            dependent.subject = clause.subject
        return True
    return letter == "v" and _open_after_noun(token, clause, dependent)


def _open_after_noun(verb: Token, clause: Clause, dependent: Clause) -> bool:
    """Tell "helped Ann bake" from "has pens packed in boxes"."""
    if dependent.subject is None or not clause.verb:
        return False
    if clause.verb in _TAKE_PLAIN_VERB and "base" in verb.word.forms:
        dependent.subject = clause.subject
        return True
    if verb.word.verb not in _DESCRIBING:
        dependent.marks.add("passive")
    return "past" in verb.word.forms


def stands_alone(dependent: Clause) -> bool:
    """Whether a dependent clause tells something of its own, like "to buy 3 hats"."""
    if "not" in dependent.marks or any(phrase.numbered for phrase in dependent.objects):
        return True
    if dependent.link not in ("that", "with"):
        return False
    own = (phrase for phrase in dependent.phrases() if phrase is not dependent.subject)
    return dependent.standard is None or any(phrase.numbered for phrase in own)


def absorb(clause: Clause, dependent: Clause) -> None:
    """Make adjuncts of a dependent clause that only says more of the occasion: "to buy a hat"."""
    verb = word_token(dependent.verb.partition("_")[0], dependent.start, dependent.verb_end)
    activity = Phrase(dependent.start, dependent.verb_end, words=[verb], marks={"verb"})
    for phrase in dependent.objects:
        if phrase.determiner == "each" or activity.of is not None:
            clause.adjuncts.append(Adjunct("", phrase))
        else:
            activity.of, activity.end = phrase, phrase.end
    clause.adjuncts.append(Adjunct("aim" if dependent.link == "to" else "doing", activity))
    clause.adjuncts += dependent.adjuncts
    clause.marks |= dependent.marks - {"passive", "ongoing"}
    clause.standard = clause.standard or dependent.standard
    clause.stop = clause.stop or dependent.stop
    clause.end = dependent.end
