"""Clauses with no number, which may still change a stock or bring in one of something."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.partners import add_contents, read_inner_counts
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Refusal, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.verbs import EFFECTS

_PLACES = ("in", "at", "on", "from")
_THING_PRONOUNS = ("them", "it", "they", "everything")


def read_unnumbered(scope: Scope, clause: Clause) -> Mention | None:
    """A soft mention of what the clause has or moves, if that could be counted."""
    if clause.asks:
        raise unread(clause.span)
    has_object = clause.objects and "passive" not in clause.marks
    counted = clause.objects[-1] if has_object else clause.subject
    if any(_has_inner_count(scope, phrase) for phrase in clause.phrases()):
        if counted is None or clause.stop is not None or "not" in clause.marks:
            raise unread(clause.span)
        return _read_holder(scope, clause, counted)
    if counted is not None and _is_tracked(clause, counted) and _is_countable(scope, counted):
        try:
            return _read_soft(scope, clause, counted)
        except Refusal:
            if scope.story.mentions:
                raise
    _meet(scope, clause)
    return None


def _has_inner_count(scope: Scope, phrase: Phrase) -> bool:
    """Whether it is like "a box of 12 pens", and has not been read yet."""
    return phrase.of is not None and phrase.numbered and phrase not in scope.counted


def _read_holder(scope: Scope, clause: Clause, counted: Phrase) -> Mention | None:
    """Read "a box of 12 pens", or a clause with "in boxes of 12" or "each of the 4 boxes" in it."""
    if counted.pronoun is None and counted not in scope.counted and counted.plural:
        scope.story.things.append(scope.cast.kind(counted))
    if counted.determiner == "the" and sum(a.preposition in _PLACES for a in clause.adjuncts) > 1:
        raise unread(clause.span)
    read_inner_counts(scope, clause, counted)
    contents = counted.of
    if contents is None or not contents.quantified or contents in scope.counted:
        _meet(scope, clause)
        return None
    mention = _read_soft(scope, clause, counted)
    rate = add_contents(scope, scope.cast.kind(counted), contents, clause.span)
    rate.partners = (mention,) if mention is not None and mention.value else ()
    return mention


def _is_tracked(clause: Clause, counted: Phrase) -> bool:
    """Whether the clause has, moves or does something with what the phrase names."""
    if "not" in clause.marks or (clause.verb == "be" and "there" not in clause.marks):
        return False
    if counted is clause.subject and "passive" not in clause.marks:
        moves = EFFECTS.get(clause.verb) in ("arrive", "depart")
        return moves and counted.pronoun is None and (counted.plural or counted.determiner == "a")
    return True


def _is_countable(scope: Scope, phrase: Phrase) -> bool:
    """Whether the phrase names things, and not a person or a quality."""
    if phrase.pronoun is not None:
        return phrase.pronoun in _THING_PRONOUNS and bool(scope.story.mentions)
    if not phrase.words:
        return bool(phrase.members) or "more" in phrase.marks
    last = phrase.words[-1].word
    is_noun = last.noun is not None and not last.mostly_adjective
    return not phrase.named and (is_noun or "ones" in phrase.marks)


def _read_soft(scope: Scope, clause: Clause, counted: Phrase) -> Mention | None:
    """Read "a pen" as one, "pens" as some, and "the pens" as an amount that cannot be asked for."""
    if counted.members and counted.determiner is None and counted in clause.objects:
        members = (one for one in counted.members if one.words)
        made = [_read_soft(scope, replace(clause, objects=[one]), one) for one in members]
        return made[-1] if made else None
    if counted in scope.counted and counted is clause.subject:
        return None
    described = replace(counted, count=None) if counted in scope.counted else counted
    mention, around = describe(scope, clause, described)
    mention.marks |= {"soft"}
    mention.per += tuple(unit for unit, _ in around.per)
    several = counted.plural or counted.head in ("collection", "supply")
    if counted.determiner == "a" and not several:
        mention.given, mention.value = "stated", Fraction(1)
        mention.thing = mention.thing.but(traits=mention.thing.traits - {"other"})
        scope.counted[counted] = mention
    elif counted.determiner not in (None, "a") or counted.pronoun:
        if mention.role != "event":
            return None
        mention.given = "unstated"
    return scope.add(mention)


def _meet(scope: Scope, clause: Clause) -> None:
    """Note who a clause brings in, though it says nothing that counts."""
    who = None
    if clause.subject is not None and clause.subject.pronoun is None:
        who = scope.cast.subject(clause.subject)
    for phrase in clause.phrases():
        if phrase.pronoun is not None or phrase is clause.subject:
            continue
        if phrase.named or phrase.possessor is None:
            scope.cast.party(phrase, who)
