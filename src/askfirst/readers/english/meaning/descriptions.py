"""What a clause says of a counted phrase: which thing, whose, where, when, and for each what."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import is_each, read_circumstances
from askfirst.readers.english.meaning.counted import completed, counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import Entity, covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.predicates import Predicate, read_predicate
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Span, unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import CONTAINERS, CROWDS, SHARED_KIN, is_a

_GRAMMAR_ONLY = frozenset({"filler", "question", "inverted", "attribute", "participle", "worth"})


def describe(scope: Scope, clause: Clause, counted: Phrase) -> Mention:
    """What the clause says of the phrase, apart from its size."""
    who = _agent(scope, clause, counted)
    predicate = read_predicate(clause, counted, scope.setting)
    thing = counted_thing(counted, clause, scope.cast, scope.story)
    around = read_circumstances(clause, who, scope.cast, scope.story)
    if around.unit is not None:
        if not covers(thing, around.unit):
            raise unplaced(clause.span)
        thing = replace(around.unit, traits=thing.traits)
    if predicate.activity is not None:
        around.tags.append(Tag("doing", Entity(predicate.activity), ""))
    mention = Mention(
        thing=scope.aliases.get(thing.noun, thing),
        role=predicate.role,
        relation=predicate.relation,
        effect=predicate.effect,
        given="vague",
        span=clause.span,
        who=who,
        tags=tuple(around.tags),
        per=tuple(scope.aliases.get(unit.noun, unit) for unit in around.per),
        typical=tuple(around.typical),
        marks=_marks(clause, counted, predicate),
        mood=clause.mood,
        tense=clause.tense,
    )
    if mention.role == "state" and mention.per and thing.noun in SHARED_KIN:
        raise unplaced(clause.span)
    traded = clause.verb in ("buy", "sell", "purchase") and clause.objects
    if traded and thing.measure == "money" and counted not in clause.objects:
        mention.recast("event", *(("earn", "gain") if clause.verb == "sell" else ("pay", "give")))
        mention.marks |= {"payment"}
    _find_owner(scope, clause, counted, mention)
    if counted is not clause.subject:
        _generalise(scope, clause, mention)
    elif clause.verb == "be" and clause.objects:
        _read_description(scope, clause, mention)
    else:
        mention.predicate = scope.setting.quote(Span(counted.end, max(clause.end, counted.end)))
    if _goes_on(scope, counted, mention):
        mention.thing = completed(mention.thing, scope.story)
    _join_crowd(scope, mention)
    if mention.role == "state" and mention.who is None and not mention.per:
        _find_holder(scope, mention, thing)
    return mention


def _agent(scope: Scope, clause: Clause, counted: Phrase) -> Entity | None:
    subject = clause.subject
    if subject is None or subject is counted or is_each(subject):
        return None
    who = scope.counted[subject].thing if subject in scope.counted else scope.cast.subject(subject)
    empty = who.noun == "it" or (subject.pronoun == "it" and clause.verb in ("take", "cost"))
    return None if empty else who


def _marks(clause: Clause, counted: Phrase, predicate: Predicate) -> frozenset[str]:
    marks = clause.marks - _GRAMMAR_ONLY | counted.marks & {"total", "more", "much"}
    for preposition, phrase in clause.adjuncts:
        if phrase is counted:
            marks.add(f"by {preposition}")
    if clause.verb == "remain" or (clause.verb == "leave" and predicate.role == "state"):
        marks = marks - {"passive"} | {"left"}
    if clause.link == "if":
        marks.add("supposed")
    elif clause.link in ("to", "so-that"):
        marks.add("purpose")
    return frozenset(marks)


def _find_owner(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Find who acts in "eaten by a fox" and "it took Ann", and who owns "Bo's pens"."""
    for tag in mention.tags:
        spender = mention.relation == "take" and tag.slot == "to" and tag.entity.is_person
        if (spender and mention.who is None) or (
            "passive" in clause.marks and tag.text.startswith("by ")
        ):
            mention.who = tag.entity
            mention.tags = tuple(other for other in mention.tags if other is not tag)
    possessor = counted.of.possessor if counted.of and not counted.words else counted.possessor
    if possessor is not None:
        owner = scope.cast.owner(possessor, mention.who)
        if mention.who is None and mention.role == "state":
            mention.who = owner
        elif owner != mention.who:
            mention.tags += (Tag("from", owner, ""),)


def _generalise(scope: Scope, clause: Clause, mention: Mention) -> None:
    """What is said of "a box" or of "boxes" may be said of each; a price always is."""
    subject = clause.subject
    if subject is None or mention.who is None or subject.pronoun or subject.members:
        return
    if subject.named and mention.relation != "cost":
        return
    kind = scope.cast.kind(subject)
    count = scope.counted.get(subject)
    if count is not None and "soft" not in count.marks and count.value != 1:
        return
    bare_plural = subject.determiner is None and subject.plural
    if "total" in mention.marks and "each" not in clause.marks:
        return
    if mention.relation == "cost" and not mention.per:
        if (bare_plural or not subject.plural) and not kind.members and not mention.who.is_person:
            mention.per = (replace(kind, owner=None),)
    elif subject.determiner in ("a", None) and not subject.named:
        acts = mention.role == "event" and mention.relation != "need"
        mention.typical += () if bare_plural and acts else (replace(kind, owner=None),)


def _read_description(scope: Scope, clause: Clause, mention: Mention) -> None:
    """Read "3 are red" and "the rest are boys" as counts of red things and of boys."""
    described = clause.objects[0]
    if described.quantified and "worth" in clause.marks:
        return
    if (
        described.pronoun
        or described.quantified
        or described.determiner == "the"
        or not (described.words or described.members)
    ):
        raise unread(clause.span)
    kind = scope.cast.kind(described)
    mention.tags = tuple(tag for tag in mention.tags if tag.entity.words != kind.words)
    mention.marks |= {"part"}
    if described.plural or described.determiner == "a":
        mention.marks |= {"renamed"}
        mention.thing = kind
    elif kind.members:
        raise unread(clause.span)
    else:
        text = f"{kind.text} {mention.thing.text}"
        mention.thing = replace(mention.thing, traits=mention.thing.traits | kind.words, text=text)


def _goes_on(scope: Scope, counted: Phrase, mention: Mention) -> bool:
    """Whether it speaks again of things already told of, and so may leave out their modifiers."""
    thing, earlier = mention.thing, scope.story.mentions
    if mention.marks & {"left", "now", "still", "more", "start", "much"} or counted.direction:
        return True
    if mention.effect in ("loss", "give", "take", "depart") or is_partitive(counted):
        return True
    if not thing.traits and (thing.measure or thing.noun in CONTAINERS) and len(earlier) == 1:
        return True
    if (
        not thing.traits
        and thing.noun not in CONTAINERS
        and any(m.thing.noun == thing.noun and m.thing.stuff for m in earlier)
    ):
        return True
    times = mention.tagged("time")
    if not times:
        return False
    alike = (m for m in earlier if m.relation == mention.relation and m.who == mention.who)
    return any(m.tagged("time") not in ([], times) for m in alike)


def _join_crowd(scope: Scope, mention: Mention) -> None:
    """The "players" who join or leave are of the story's one crowd, though it is of "friends"."""
    noun = mention.thing.noun
    if mention.effect not in ("arrive", "depart") or noun not in CROWDS:
        return
    crowds = list({m.thing for m in scope.story.mentions if is_a(m.thing.noun, "person")})
    if len(crowds) == 1 and crowds[0].noun in CROWDS and crowds[0].noun != noun:
        mention.thing = scope.aliases[noun] = crowds[0]


def _find_holder(scope: Scope, mention: Mention, thing: Entity) -> None:
    """A "there are" is about the holder that its place names, or else the story's only one."""
    states = [m for m in scope.story.mentions if m.role == "state"]
    places = mention.tagged("place")
    for place in places:
        holders = [m.who for m in states if m.who is not None and same_party(m.who, place)]
        holders += [one for one in scope.cast.subjects if one.noun == place.owner]
        if holders:
            mention.who = holders[0]
            return
    stocks = [m for m in states if not m.per and overlap(m.thing, thing)]
    if not places and len({(m.who, *m.tagged("place")) for m in stocks}) == 1:
        mention.who = stocks[-1].who
        mention.tags += tuple(tag for tag in stocks[-1].tags if tag.slot == "place")
