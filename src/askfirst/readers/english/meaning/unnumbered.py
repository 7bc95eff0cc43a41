"""Clauses with no number, which may still change a stock or bring in one of something."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.partners import add_contents, read_inner_counts
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced, unread
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.verbs import EFFECTS


def read_unnumbered(scope: Scope, clause: Clause) -> Mention | None:
    """A clause with no number may still change a stock, or bring in one of something."""
    subject, passive = clause.subject, "passive" in clause.marks
    if clause.asks:
        raise unread(clause.span)
    for phrase in clause.phrases():
        if (
            phrase.head in ("number", "amount")
            and phrase is not subject
            and (len(phrase.words) > 1 or scope.story.mentions)
        ):
            raise unplaced(clause.span)
    counted = subject if passive or not clause.objects else clause.objects[-1]
    effect = EFFECTS.get(clause.verb, "unknown")
    inner = [
        p
        for p in clause.phrases()
        if p.of is not None and p.of.quantified and p.of not in scope.counted
    ]
    if counted is not None and inner and (counted.words or counted.members):
        mention = describe(scope, clause, counted)
        mention.marks |= {"soft"}
        if counted.determiner == "a":
            mention.given, mention.value = "stated", Fraction(1)
            scope.story.mentions.append(mention)
        if counted in inner and counted.of is not None and counted.of.determiner is None:
            add_contents(scope, mention.thing, counted.of, mention, clause.span).partners.extend(
                [mention] if mention.value else []
            )
        else:
            read_inner_counts(scope, clause, counted, mention)
        return mention
    if inner:
        raise unplaced(inner[0].span)
    moves = counted is subject and not passive
    tracked = counted is not None and (
        effect in ("arrive", "depart")
        if moves
        else (effect not in ("neither",) and clause.verb != "be") or "there" in clause.marks
    )
    if (
        not tracked
        or counted is None
        or "not" in clause.marks
        or (counted.named and not moves)
        or counted.pronoun in ("he", "she", "him", "her", "i", "you", "me", "we", "us")
        or not (counted.words or counted.members or (counted.pronoun and scope.story.mentions))
    ):
        _meet(scope, clause)
        return None
    if (
        counted.named
        or (
            counted.words
            and (counted.words[-1].word.noun is None or counted.words[-1].word.mostly_adjective)
            and "ones" not in counted.marks
        )
        or (moves and (counted.pronoun or not counted.plural) and counted.determiner != "a")
    ):
        _meet(scope, clause)
        return None
    if counted in scope.counted:
        mention = describe(
            scope, clause, replace(counted, count=None) if counted is not subject else counted
        )
    else:
        mention = describe(scope, clause, counted)
    mention.marks |= (
        {"soft", "described"}
        if clause.link in ("that", "doing") and counted is subject
        else {"soft"}
    )
    if counted.determiner == "a" and not (
        counted.plural or counted.head in ("collection", "supply")
    ):
        mention.given, mention.value = "stated", Fraction(1)
        scope.counted[counted] = mention
    elif counted.determiner in (None, "a") and not counted.pronoun:
        mention.given = "vague"
    elif mention.role == "event":
        mention.given = "unstated"
    else:
        return None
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
