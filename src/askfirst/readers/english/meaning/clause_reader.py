"""One clause to its mentions."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import Circumstances
from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.each import place_rates
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.limits import check_within_limits
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.partners import (
    find_restated,
    read_contents,
    read_inner_counts,
    read_partner,
    read_sizes,
)
from askfirst.readers.english.meaning.quantities import find_quantities, main_quantity
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.sizes import give_size
from askfirst.readers.english.meaning.unfolding import unfold
from askfirst.readers.english.meaning.unnumbered import read_unnumbered
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.measures import measure_of

_SINGLY = frozenset({"each", "both"})


def read_clause(scope: Scope, original: Clause) -> None:
    """Add the clause's mentions, or its question, to the story."""
    for adjunct in original.adjuncts:
        owner = adjunct.phrase.possessor
        if owner is not None and owner.named and owner.end <= original.verb_end:
            scope.cast.owner(owner, None)
    if (last := _quantity_referred_to(scope, original)) is not None:
        _compare_again(scope, original, last)
        return
    for clause in _distribute(unfold(original)):
        mention = _read(scope, clause)
        if mention is not None:
            scope.primary[original] = mention
        read_sizes(scope, clause)


def _quantity_referred_to(scope: Scope, clause: Clause) -> Mention | None:
    """The quantity just given, if the clause is like "that is 4 more than Ann has"."""
    subject, standard = clause.subject, clause.standard
    if subject is None or standard is None or clause.verb != "be":
        return None
    last = next((m for m in reversed(scope.story.mentions) if m.firm), None)
    if last is None:
        return None
    points = subject.pronoun == "that" or (subject.determiner == "this" and not subject.words)
    means_event = subject.pronoun == "it" and standard.verb and last.role == "event"
    relative = clause.link == "that" and subject in scope.counted
    return last if points or means_event or relative else None


def _compare_again(scope: Scope, clause: Clause, last: Mention) -> None:
    """Give the last quantity a second mention, sized by the clause's comparison."""
    if not clause.objects or "not" in clause.marks:
        raise unplaced(clause.span)
    gap = clause.objects[0]
    if last.given != "stated" or last.partners or gap.head not in ("", last.thing.noun):
        raise unplaced(clause.span)
    mention = last.variant(span=clause.span, marks=(last.marks - {"listed"}) | {"restated"})
    give_size(scope, mention, gap, clause)
    scope.add(mention)


def _distribute(clause: Clause) -> list[Clause]:
    """One clause for each of "5 cats and 3 dogs", or of "Tom and Ann" if they "each" do it."""
    subject = clause.subject
    if subject is None or not subject.members or subject.count is not None:
        return [clause]
    priced = any(measure_of(a.phrase.head) == "money" for a in clause.adjuncts)
    singly = bool(clause.marks & _SINGLY) and not priced and not clause.asks
    if not (singly or subject.members[0].quantified):
        return [clause]
    several = any(member.plural or member.numbered for member in subject.members)
    if singly and several and "attribute" not in clause.marks:
        raise unplaced(clause.span)
    marks = clause.marks - _SINGLY if singly else clause.marks
    return [
        replace(
            clause,
            subject=member,
            marks=marks | ({"listed"} if at else set()),
            objects=[replace(phrase) for phrase in clause.objects] if at else clause.objects,
        )
        for at, member in enumerate(subject.members)
    ]


def _read(scope: Scope, clause: Clause) -> Mention | None:
    """Add the mentions of a clause with a single subject, and return the main one."""
    clause = _plainer(clause)
    quantities = find_quantities(scope, clause)
    if not quantities:
        return read_unnumbered(scope, clause)
    check_within_limits(clause, quantities, scope.story)
    counted = main_quantity(clause, quantities)
    others = [phrase for phrase in quantities if phrase is not counted]
    return _read_counted(scope, clause, counted, others)


def _read_counted(
    scope: Scope, clause: Clause, counted: Phrase, others: list[Phrase]
) -> Mention | None:
    """Read the main quantity, with the others as its partners."""
    if clause.subject is not None and clause.subject in others:
        read_partner(scope, clause.subject, clause)
    inner = read_inner_counts(scope, clause, counted)
    mention, around = describe(scope, clause, counted)
    same = find_restated(scope, counted, mention.thing) if mention.marked("definite") else None
    if same is not None and not around.per:
        if not (others or inner):
            scope.counted[counted] = same
            return read_unnumbered(scope, clause)
        mention.marks |= {"restated"}
    _claim_units(mention, around, counted, alone=not others)
    give_size(scope, mention, counted, clause)
    mention = _record(scope, counted, mention)
    partners = (*mention.partners, *inner, *(read_partner(scope, one, clause) for one in others))
    mention.partners = tuple(dict.fromkeys(partners))
    _join_parent(scope, clause, mention)
    _share_rate(scope, clause, counted, mention)
    place_rates(scope, clause, counted, mention, around)
    read_contents(scope, counted, mention)
    return mention


def _plainer(clause: Clause) -> Clause:
    """Read "how many eggs does he need to bake 2 pies" as eggs that are needed for the pies."""
    if not (clause.asks and clause.mood == "need" and len(clause.objects) == 2):
        return clause
    other, asked = sorted(clause.objects, key=lambda phrase: phrase.count == "asked")
    if not (other.numbered or other.determiner):
        return clause
    adjuncts = [*clause.adjuncts, Adjunct("for", other)]
    return replace(clause, verb="need", mood="fact", objects=[asked], adjuncts=adjuncts)


def _claim_units(mention: Mention, around: Circumstances, counted: Phrase, *, alone: bool) -> None:
    """Give the mention each "per day" that stands before it, and the rest if it has no rival."""
    mention.per += tuple(unit for unit, phrase in around.per if phrase.end <= counted.start)
    around.per = [(unit, phrase) for unit, phrase in around.per if phrase.end > counted.start]
    is_price = mention.per and mention.relation == "cost"
    if alone and not is_price:
        mention.per += tuple(unit for unit, _ in around.per)
        around.per = []


def _record(scope: Scope, counted: Phrase, mention: Mention) -> Mention:
    """Add the mention to the story, or return the earlier one that it only repeats."""
    if mention.given == "stated" and mention.marked("restated"):
        mention = find_restated(scope, counted, mention.thing) or mention
    else:
        scope.add(mention)
    scope.counted[counted] = mention
    return mention


def _join_parent(scope: Scope, clause: Clause, mention: Mention) -> None:
    """Pair the quantity of "to bake 3 pies" or "that cost $4" with the one that it hangs from."""
    holder = scope.counted.get(clause.subject) if clause.subject is not None else None
    if holder is not None and holder is not mention:
        if holder not in mention.partners:
            mention.partners += (holder,)
    elif clause.link in ("to", "doing") and clause.parent in scope.primary:
        main = scope.primary[clause.parent]
        if main.firm and not akin(main.thing, mention.thing) and not mention.per:
            main.partners += (mention,)
            mention.marks |= {"by to"}


def _share_rate(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """In "Ann reads 4 a day and Bo reads 7", Bo's are a day's too."""
    before = scope.latest
    if before is None or clause.asks or clause.link not in ("and", "while"):
        return
    if counted.words and not mention.thing.measure:
        return
    if mention.given != "stated" or clause.adjuncts or mention.per:
        return
    parallel = before.relation == mention.relation and before.who != mention.who
    if parallel and akin(before.thing, mention.thing):
        mention.per = tuple(unit for unit in before.per if unit.measure == "time")
