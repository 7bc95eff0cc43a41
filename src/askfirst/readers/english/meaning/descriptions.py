"""What a clause says of a counted phrase: which thing, whose, where, when, and for each what."""

from __future__ import annotations

from askfirst.readers.english.meaning.circumstances import (
    Circumstances,
    is_each,
    is_one_of_several,
    read_circumstances,
)
from askfirst.readers.english.meaning.counted import counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.predicates import read_predicate
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Span, unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.lexicon import PERIODS, SEQUENCE

_GRAMMAR_ONLY = frozenset({"filler", "question", "attribute", "participle"})
_PHRASE_MARKS = frozenset({"total", "more", "much", "all-but", "average", "dozens"})
"""The marks of a phrase that its mention keeps."""
_LINKS = {"if": "supposed", "to": "purpose", "so-that": "purpose"}


def describe(scope: Scope, clause: Clause, counted: Phrase) -> tuple[Mention, Circumstances]:
    """What the clause says of the phrase, apart from its size and what it is a rate for."""
    who = _agent(scope, clause, counted)
    thing = counted_thing(scope, counted, clause)
    around = read_circumstances(scope, clause, who, counted)
    if around.unit is not None:
        if thing.measure != around.unit.measure:
            raise unplaced(clause.span)
        thing = around.unit.but(traits=thing.traits)
    role, relation, effect, activity = read_predicate(clause, counted, thing, scope.setting)
    tags = tuple(around.tags)
    if activity:
        tags += (Tag("doing", Entity(activity), ""),)
    mention = Mention(thing, role, relation, "vague", clause.span, who, effect, tags)
    mention.typical, mention.mood, mention.tense = tuple(around.typical), clause.mood, clause.tense
    _mark(scope, clause, counted, mention)
    _find_agent_in_tags(clause, mention)
    _find_owner(scope, counted, mention)
    if counted is not clause.subject:
        _generalise(scope, clause, mention)
    elif clause.verb == "be" and clause.objects:
        _read_description(scope, clause, mention)
    else:
        mention.predicate = scope.setting.quote(Span(counted.end, max(clause.end, counted.end)))
    return mention, around


def _agent(scope: Scope, clause: Clause, counted: Phrase) -> Entity | None:
    """Who has or does it, if the subject says."""
    subject = clause.subject
    if subject is None or subject is counted:
        return None
    if is_each(subject) or subject.pronoun in ("that", "everything"):
        return None
    if (count := scope.counted.get(subject)) is not None:
        return None if clause.asks and count.span == clause.span else count.thing
    if subject.pronoun == "it" and clause.verb == "take":
        return None
    who = scope.cast.subject(subject)
    if is_one_of_several(subject):
        return who.but(traits=who.traits | {"one"}, plural=False)
    return None if who.noun == "it" else who


def _mark(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Give the mention its marks, some of which depend on its verb or on the clause before."""
    mention.marks = _written_marks(clause, counted)
    if clause.verb == "remain" or (clause.verb in ("leave", "stay") and mention.role == "state"):
        mention.marks = (mention.marks - {"passive"}) | {"left"}
    if counted is clause.subject and counted.of is None and _is_next_in_list(scope, mention):
        mention.marks = (mention.marks - {"part"}) | {"listed"}


def _written_marks(clause: Clause, counted: Phrase) -> frozenset[str]:
    """The marks that the clause and the phrase show by their own words."""
    marks = (clause.marks - _GRAMMAR_ONLY) | (counted.marks & _PHRASE_MARKS)
    marks |= {f"by {preposition}" for preposition, phrase in clause.adjuncts if phrase is counted}
    if clause.link in _LINKS:
        marks.add(_LINKS[clause.link])
    if counted is clause.subject:
        marks.add("subject")
    if _is_some_of_them(counted) or _is_bare_part(clause, counted, marks):
        marks.add("part")
    if "unnumbered" in counted.marks and counted.count == "some":
        marks.add("soft")
    if counted.determiner == "the" and counted.count == "number":
        marks.add("definite")
    return frozenset(marks)


def _is_some_of_them(counted: Phrase) -> bool:
    """Whether it is like "3 of the pens", and not like "3 slices of the cake"."""
    whole = counted.of
    of_one_thing = whole is not None and whole.words and not whole.plural
    return is_partitive(counted) and not (counted.words and of_one_thing)


def _is_bare_part(clause: Clause, counted: Phrase, marks: set[str]) -> bool:
    """Whether a subject with no noun picks out some: "3 flew away", but not "3 are left"."""
    if counted is not clause.subject or clause.asks:
        return False
    if counted.words or counted.members or counted.direction:
        return False
    return marks.isdisjoint(("left", "now", "more")) and clause.verb not in ("remain", "stay")


def _is_next_in_list(scope: Scope, mention: Mention) -> bool:
    """Whether "and 5 walked" goes on from "9 pupils rode", and is not about some of those."""
    before = scope.latest
    if before is None or not mention.marked("part"):
        return False
    if not before.marked("subject") or before.marked("part", "total"):
        return False
    if before.tagged("doing") and mention.tagged("doing"):
        return True
    if mention.relation == before.relation != "have":
        return True
    between = scope.setting.text[before.span.end : mention.span.start]
    harmless = all(m.role == "event" and m.effect == "neither" for m in (before, mention))
    return harmless and not any(stop in between for stop in ".?!")


def _find_agent_in_tags(clause: Clause, mention: Mention) -> None:
    """Find who acts in "eaten by a fox" and "it took Ann"."""
    for tag in mention.tags:
        spender = mention.relation == "take" and tag.slot in ("to", "for") and mention.who is None
        doer = "passive" in clause.marks and tag.text.startswith("by ")
        if doer or (spender and tag.entity.is_person):
            mention.who = tag.entity
            mention.tags = tuple(other for other in mention.tags if other is not tag)


def _find_owner(scope: Scope, counted: Phrase, mention: Mention) -> None:
    """Find who has "Bo's pens", or from whom they come."""
    named = counted.of if counted.of is not None and not counted.words else counted
    if named.possessor is not None and (named.plural or named.head == mention.thing.noun):
        owner = scope.cast.owner(named.possessor, mention.who)
        if mention.who is None and mention.role == "state":
            mention.who = owner
        elif owner != mention.who:
            mention.tags += (Tag("from", owner, ""),)


def _generalise(scope: Scope, clause: Clause, mention: Mention) -> None:
    """What is said of "a box" or of "boxes" may be said of each; a price always is."""
    subject, who = clause.subject, mention.who
    if subject is None or who is None or subject.members or subject.pronoun:
        return
    count = scope.counted.get(subject)
    if count is not None and count.value != 1:
        return
    kind = scope.cast.kind(subject)
    if mention.relation == "cost" and not (mention.marked("total") and subject.plural):
        mention.per = (kind,)
        mention.partners = () if count is None else (count,)
        _finish_price(scope, clause, subject, mention)
    elif _is_generic(subject, who) and not _is_one_counted(scope, clause, subject):
        acts = mention.role == "event" and mention.relation not in ("need", "take")
        if not (acts and subject.plural):
            mention.typical += (kind,)


def _finish_price(scope: Scope, clause: Clause, goods: Phrase, mention: Mention) -> None:
    """A price belongs to whoever owns the goods. That of "the pens" may be for all of them."""
    mention.tags = tuple(tag for tag in mention.tags if tag.slot != "to")
    if goods.plural and goods.determiner == "the" and "each" not in clause.marks:
        mention.marks |= {"lump"}
    owner = goods.possessor
    if owner is None or owner.head in PERIODS:
        mention.who = None
    else:
        mention.who = scope.cast.owner(owner, None)


def _is_generic(subject: Phrase, who: Entity) -> bool:
    """Whether a subject is like "a box" or "boxes", and not like "Tom" or "a second box"."""
    return subject.determiner in ("a", None) and not who.named and who.traits.isdisjoint(SEQUENCE)


def _is_one_counted(scope: Scope, clause: Clause, subject: Phrase) -> bool:
    """Whether "one box has 6" singles out one of the boxes that the story has counted."""
    if clause.verb != "have" or clause.asks or not is_one_of_several(subject):
        return False
    noun = scope.cast.kind(subject).noun
    counts = (m for m in scope.story.mentions if m.firm and not m.per)
    return any(m.value != 1 and m.thing.noun == noun for m in counts)


def _read_description(scope: Scope, clause: Clause, mention: Mention) -> None:
    """Read "3 are red" and "the rest are boys" as counts of red things and of boys."""
    described = clause.objects[0]
    indefinite = described.determiner in (None, "a") and not described.pronoun
    if not indefinite or described.numbered or not described.words:
        raise unread(clause.span)
    kind, thing = scope.cast.kind(described), mention.thing
    mention.marks, mention.base = mention.marks | {"part"}, thing
    if described.plural or described.determiner == "a":
        mention.marks |= {"renamed"}
        teaches = not akin(kind, thing) and _shows_kind(scope, clause)
        kinds = tuple(one.noun for one in thing.each) if teaches else ()
        mention.thing = kind.but(taught=(*kind.taught, *kinds), plural=True)
    else:
        words = frozenset(token.text for token in described.words)
        mention.thing = thing.but(traits=thing.traits | words, text=f"{kind.text} {thing.text}")


def _shows_kind(scope: Scope, clause: Clause) -> bool:
    """Whether "are boys" makes boys a kind of what was counted. "The rest" needs two counts."""
    if clause.subject is not None and clause.subject.count != "rest":
        return True
    return sum(m.firm for m in scope.story.mentions) > 1
