"""What a clause's adjuncts say: its tags, and what it is a rate for."""

from __future__ import annotations

from dataclasses import dataclass, field

from askfirst.readers.english.meaning.entities import OCCASION, PERSON, Entity
from askfirst.readers.english.meaning.mentions import Tag
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.tags import SLOTS, read_tag, thing_named
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SCHEDULES
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import SHARING

_HEDGES = frozenset({"about", "around", "over", "under", "above", "below", "near", "within"})
_FULLNESS = frozenset({"quarter", "half", "full", "empty"})


@dataclass(slots=True)
class Circumstances:
    """Everything in a clause but its subject, verb and quantities."""

    tags: list[Tag] = field(default_factory=list)
    per: list[tuple[Entity, Phrase]] = field(default_factory=list)
    typical: list[Entity] = field(default_factory=list)
    unit: Entity | None = None
    """Of a question: "in minutes"."""


def is_each(phrase: Phrase) -> bool:
    """Whether the phrase is like "each box". "Every 3 days" is not."""
    if phrase.pronoun in ("everyone", "everybody"):
        return True
    return phrase.determiner == "each" and phrase.count is None


def is_one_of_several(phrase: Phrase) -> bool:
    """Whether "one" picks a thing out and is no count: "in one box", "one of the boxes"."""
    one = phrase.count == "number" and phrase.value == 1
    return one and phrase.head not in UNITS and not phrase.direction


def read_circumstances(
    scope: Scope, clause: Clause, who: Entity | None, counted: Phrase | None
) -> Circumstances:
    """Sort the adjuncts, and any object that is not counted, by what they say."""
    found = Circumstances()
    if clause.subject is not None and is_each(clause.subject):
        found.per.append((each_of(scope, clause.subject, counted), clause.subject))
    for adjunct in _adjuncts(clause, counted):
        preposition, phrase = adjunct
        if _is_hedged(adjunct, clause):
            raise Refusal("I cannot take {} as an exact number.", phrase.span)
        asks_of_everyone = clause.asks and phrase.pronoun is not None and is_each(phrase)
        if phrase is counted or asks_of_everyone:
            continue
        if (preposition == "per" and phrase.count is None) or is_each(phrase):
            _add_unit(scope, clause, found, phrase, counted)
        elif phrase.quantified and not _picks_a_place(adjunct):
            continue
        elif preposition == "in" and _is_bare_unit(phrase):
            found.unit = scope.cast.kind(phrase)
        elif (preposition, phrase.determiner, phrase.head) == ("at", "a", "time"):
            found.per.append((OCCASION, phrase))
        else:
            _add_tag(scope, clause, found, adjunct, who)
    return found


def _is_hedged(adjunct: Adjunct, clause: Clause) -> bool:
    """Whether it is inexact, like "about 30". "Over 3 days" is exact."""
    preposition, phrase = adjunct
    if preposition not in _HEDGES or not phrase.quantified or phrase.determiner is not None:
        return False
    return preposition != "over" or not (clause.verb in SHARING or phrase.head in PERIODS)


def _picks_a_place(adjunct: Adjunct) -> bool:
    """Whether it is like "in one box" or "from one of the shelves"."""
    return is_one_of_several(adjunct.phrase) and SLOTS.get(adjunct.preposition) in ("place", "from")


def _is_bare_unit(phrase: Phrase) -> bool:
    """Whether it is like the "minutes" of "in minutes"."""
    return phrase.head in UNITS and phrase.determiner is None and phrase.plural


def _adjuncts(clause: Clause, counted: Phrase | None) -> list[Adjunct]:
    """The clause's own adjuncts, those of its relative clauses, and its other objects."""
    adjuncts = list(clause.adjuncts)
    for phrase in clause.phrases():
        relative = phrase.relative or (phrase.of.relative if phrase.of else None)
        if relative is None:
            continue
        if "not" in relative.marks or relative.stop or any(map(_has_amount, relative.phrases())):
            raise unplaced(relative.span)
        if (phrase is counted or phrase is clause.subject) and not is_each(phrase):
            adjuncts += [adjunct for adjunct in relative.adjuncts if adjunct not in adjuncts]
    if clause.verb == "be" and counted is clause.subject:
        return adjuncts
    for at, phrase in enumerate(clause.objects):
        if phrase is not counted:
            receives = len(clause.objects) == 2 and (at == 0 or phrase.pronoun or phrase.named)
            adjuncts.insert(0, Adjunct("to" if receives else "object", phrase))
    return adjuncts


def _has_amount(phrase: Phrase) -> bool:
    """Whether it has a number, a fraction, or a word such as "full"."""
    return phrase.numbered or any(token.text in _FULLNESS for token in phrase.words)


def _add_unit(
    scope: Scope, clause: Clause, found: Circumstances, phrase: Phrase, counted: Phrase | None
) -> None:
    """Note what a "per" or an "each" makes the clause a rate for."""
    bare = not (phrase.words or phrase.of or phrase.pronoun)
    if bare and clause.link == "with" and clause.subject:
        unit = scope.cast.kind(clause.subject)
    else:
        unit = each_of(scope, phrase, counted)
    if found.per and _is_nested(unit, found.per[0][0]):
        if found.per[0][1] is clause.subject:
            raise unplaced(phrase.span)
    elif all(unit.noun != other.noun for other, _ in found.per):
        found.per.append((unit, phrase))


def _is_nested(unit: Entity, first: Entity) -> bool:
    """Whether one unit may be inside the other: "in each box on each shelf"."""
    measured = unit.measure or unit.noun in PERIODS or first.measure
    return not measured and unit.noun != first.noun


def each_of(scope: Scope, phrase: Phrase, counted: Phrase | None) -> Entity:
    """What "each box", "each of them" or a bare "each" is one of."""
    inner = phrase.of if not phrase.words and phrase.of is not None else phrase
    if phrase.pronoun is not None:
        return PERSON
    if [token.text for token in inner.words] == ["second"]:
        return Entity("second", text="second")
    if inner.head == "time":
        return OCCASION
    if inner.head in SCHEDULES or inner.head in DATES or inner.members:
        raise unplaced(phrase.span)
    if inner.words:
        return scope.cast.kind(inner)
    return _each_of_earlier(scope, phrase, counted.head if counted is not None else "")


def _each_of_earlier(scope: Scope, phrase: Phrase, own_noun: str) -> Entity:
    """Which of the things counted so far an "each" with no noun is one of."""
    mentions = scope.story.mentions
    several = (m.thing for m in mentions if not m.per and m.firm and m.value != 1)
    told = [thing for thing in several if not thing.measure and thing.noun != own_noun]
    if not told:
        return PERSON
    if not own_noun and len(told) == 2:
        people = [thing for thing in told if thing.is_person]
        if len(people) == 1:
            return people[0]
    if len({thing.noun for thing in told}) == 1:
        return told[-1].but(traits=frozenset.intersection(*(thing.traits for thing in told)))
    if units := [m.per[0] for m in mentions if m.per and m.per[0].is_person]:
        return units[-1]
    raise unplaced(phrase.span)


def _add_tag(
    scope: Scope, clause: Clause, found: Circumstances, adjunct: Adjunct, who: Entity | None
) -> None:
    """Note the adjunct's tag, and any rate that it hints at: "in a box", "on top of each box"."""
    phrase = adjunct.phrase
    named = thing_named(phrase)
    if named is not None and _is_typical(named):
        found.typical.append(scope.cast.kind(named))
    if phrase.of is not None and is_each(phrase.of) and not found.per:
        found.per.append((each_of(scope, phrase.of, None), phrase.of))
    if (tag := read_tag(scope, clause, adjunct, who)) is not None:
        found.tags.append(tag)


def _is_typical(phrase: Phrase) -> bool:
    """Whether it may stand for any of its kind, as "a box" may and "one more box" may not."""
    return (phrase.determiner == "a" or phrase.value == 1) and "more" not in phrase.marks
