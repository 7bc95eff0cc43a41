"""One clause to its mentions."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.meaning.copulas import unfold
from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.each import place_each
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.partners import (
    find_restated,
    join_parent,
    read_contents,
    read_inner_counts,
    read_partner,
    read_sizes,
)
from askfirst.readers.english.meaning.rewrites import (
    check_words,
    distribute_members,
    of_each_kind,
    read_need,
)
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.sizes import give_size
from askfirst.readers.english.meaning.unnumbered import read_unnumbered
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.verbs import BUYING, EFFECTS, SHARING

_CHANGES = frozenset({"make", "gain", "loss", "give", "put", "take", "arrive", "depart"})


def read_clause(scope: Scope, original: Clause) -> list[Mention]:
    """The mentions that the clause adds, questions included."""
    before = len(scope.story.mentions), len(scope.story.questions)
    scope.cast.asking = original.asks
    for adjunct in original.adjuncts:
        owner = adjunct.phrase.possessor
        if (
            owner is not None
            and owner.named
            and original.subject
            and owner.end <= original.subject.start
        ):
            scope.cast.owner(owner, None)
    if _compares_last(scope, original):
        return scope.story.mentions[-1:]
    for clause in distribute_members(unfold(original)):
        mention = _read(scope, clause)
        if mention is not None:
            scope.primary[original] = mention
        read_sizes(scope, clause)
        check_words(clause)
    return scope.story.mentions[before[0] :] + scope.story.questions[before[1] :]


def _compares_last(scope: Scope, clause: Clause) -> bool:
    """Read "that is 4 more than Ann has", which is about the quantity just given."""
    subject = clause.subject
    if subject is None or subject.determiner != "that" or subject.words or clause.verb != "be":
        return False
    told = scope.story.firm()
    if clause.standard is None or len(clause.objects) != 1 or not told or "not" in clause.marks:
        return False
    last, gap = told[-1], clause.objects[0]
    if last.given != "stated" or last.partners or gap.head not in (None, last.thing.noun):
        raise unplaced(clause.span)
    mention = last.variant(span=clause.span, whole=None, marks=last.marks - {"gapped"})
    give_size(mention, gap, clause, scope)
    scope.story.mentions.append(mention)
    return True


def _read(scope: Scope, clause: Clause) -> Mention | None:
    if clause.asks:
        clause = read_need(of_each_kind(clause))
    quantities = [phrase for phrase in clause.phrases() if _is_quantity(scope, phrase, clause)]
    if not quantities:
        return read_unnumbered(scope, clause)
    counted = _main_quantity(clause, quantities)
    others = [phrase for phrase in quantities if phrase is not counted]
    if clause.subject in others and clause.subject is not None:
        read_partner(scope, clause.subject, clause, None)
    mention = describe(scope, clause, counted)
    if (
        counted.determiner == "the"
        and (same := find_restated(scope, counted, mention.thing))
        and not others
        and not mention.per
    ):
        scope.counted[counted] = same
        return read_unnumbered(scope, clause)
    read_inner_counts(scope, clause, counted, mention)
    give_size(mention, counted, clause, scope)
    scope.counted[counted] = mention
    (scope.story.questions if mention.given == "asked" else scope.story.mentions).append(mention)
    for phrase in others:
        mention.partners.append(read_partner(scope, phrase, clause, mention))
    join_parent(scope, clause, mention)
    place_each(scope, clause, counted, mention)
    read_contents(scope, counted, mention)
    if any(unit.noun == mention.thing.noun for unit in mention.per):
        raise unplaced(clause.span)
    if (
        counted not in clause.objects
        and "payment" not in mention.marks
        and not clause.asks
        and EFFECTS.get(clause.verb) in ("give", "loss", "put")
    ):
        moved = [
            p
            for p in clause.objects[-1:]
            if not p.quantified and (p.words or p.pronoun == "them") and not p.named
        ]
        for phrase in (
            moved
            if clause.verb not in SHARING
            or not moved
            or (moved[0].determiner is None and not moved[0].pronoun)
            else ()
        ):
            unnumbered = describe(scope, clause, phrase)
            unnumbered.given, unnumbered.marks = "unstated", unnumbered.marks | {"soft"}
            scope.story.mentions.append(unnumbered)
    return mention


def _is_quantity(scope: Scope, phrase: Phrase, clause: Clause) -> bool:
    as_possible = (
        clause.standard is not None and clause.standard.mood == "can" and phrase.factor == 1
    )
    if phrase in scope.counted or (as_possible and clause.mood == "want"):
        return False
    if (
        phrase.determiner == "a"
        and phrase.count is None
        and phrase in clause.objects
        and not phrase.quantified
    ):
        priced = any(
            a.preposition in ("for", "at") and measure_of(a.phrase.head or "") == "money"
            for a in clause.adjuncts
        )
        if priced and clause.verb in BUYING | {"sell"}:
            phrase.count, phrase.value = "number", Fraction(1)
    if phrase in clause.objects and "all" in phrase.marks and not clause.asks:
        return phrase.quantified or (
            bool(scope.story.mentions)
            and EFFECTS.get(clause.verb) in ("give", "loss")
            and clause.mood == "fact"
            and clause.link != "to"
        )
    return phrase.quantified


def _main_quantity(clause: Clause, quantities: list[Phrase]) -> Phrase:
    asked = [
        phrase
        for phrase in quantities
        if phrase.count == "asked" or (phrase.members and phrase.members[0].count == "asked")
    ]
    if asked:
        return asked[0]
    objects = [phrase for phrase in quantities if phrase in clause.objects]
    if objects:
        return objects[-1]
    return quantities[0]
