"""Clauses with no number, which may still change a stock or bring in one of something."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.partners import add_contents, read_inner_counts
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.verbs import EFFECTS

_PERSONAL = frozenset({"he", "she", "him", "her", "i", "you", "me", "we", "us"})


def read_unnumbered(scope: Scope, clause: Clause) -> Mention | None:
    """A soft mention of what the clause has or moves, if that could be counted."""
    if clause.asks:
        raise unread(clause.span)
    for phrase in clause.phrases():
        speaks_of_number = phrase.head in ("number", "amount") and phrase is not clause.subject
        if speaks_of_number and (len(phrase.words) > 1 or scope.story.mentions):
            raise unplaced(clause.span)
    counted = (
        clause.subject if "passive" in clause.marks or not clause.objects else clause.objects[-1]
    )
    holders = [
        p for p in clause.phrases() if p.of and p.of.quantified and p.of not in scope.counted
    ]
    if holders:
        if counted is None or not (counted.words or counted.members):
            raise unplaced(holders[0].span)
        return _read_holder(scope, clause, counted)
    if counted is None or not _is_tracked(clause, counted) or not _is_countable(scope, counted):
        _meet(scope, clause)
        return None
    return _read_soft(scope, clause, counted)


def _read_holder(scope: Scope, clause: Clause, counted: Phrase) -> Mention:
    """Read "a box of 12 pens", or a clause with "each of the 4 boxes" in it."""
    mention = describe(scope, clause, counted)
    mention.marks |= {"soft"}
    if counted.determiner == "a":
        mention.given, mention.value = "stated", Fraction(1)
        scope.story.mentions.append(mention)
    contents = counted.of
    if contents is not None and contents.quantified and contents.determiner is None:
        rate = add_contents(scope, mention.thing, contents, mention, clause.span)
        rate.partners += [mention] if mention.value else []
    else:
        read_inner_counts(scope, clause, counted, mention)
    return mention


def _is_tracked(clause: Clause, counted: Phrase) -> bool:
    """Whether the clause has, moves or changes what the phrase names."""
    effect = EFFECTS.get(clause.verb, "unknown")
    if "not" in clause.marks:
        return False
    if counted is clause.subject and "passive" not in clause.marks:
        several = counted.plural and not counted.pronoun
        return effect in ("arrive", "depart") and (several or counted.determiner == "a")
    return (effect != "neither" and clause.verb != "be") or "there" in clause.marks


def _is_countable(scope: Scope, phrase: Phrase) -> bool:
    if phrase.pronoun is not None:
        return phrase.pronoun not in _PERSONAL and bool(scope.story.mentions)
    if not phrase.words:
        return bool(phrase.members)
    last = phrase.words[-1].word
    is_noun = "ones" in phrase.marks or not (last.noun is None or last.mostly_adjective)
    return is_noun and not phrase.named


def _read_soft(scope: Scope, clause: Clause, counted: Phrase) -> Mention | None:
    """ "A pen" is one, "pens" is some, and "the pens" is an amount that cannot be asked for."""
    again = counted in scope.counted and counted is not clause.subject
    mention = describe(scope, clause, replace(counted, count=None) if again else counted)
    mention.marks |= {"soft"}
    if clause.link in ("that", "doing") and counted is clause.subject:
        mention.marks |= {"described"}
    several = counted.plural or counted.head in ("collection", "supply")
    if counted.determiner == "a" and not several:
        mention.given, mention.value = "stated", Fraction(1)
        scope.counted[counted] = mention
    elif counted.determiner not in (None, "a") or counted.pronoun:
        if mention.role != "event":
            return None
        mention.given = "unstated"
    scope.story.mentions.append(mention)
    return mention


def _meet(scope: Scope, clause: Clause) -> None:
    """Note who a clause brings in, though it says nothing that counts."""
    who = None
    if clause.subject is not None and clause.subject.pronoun is None:
        who = scope.cast.subject(clause.subject)
    for phrase in clause.phrases():
        if (
            phrase.pronoun is None
            and phrase is not clause.subject
            and (phrase.named or phrase.possessor is None)
        ):
            scope.cast.party(phrase, who)
