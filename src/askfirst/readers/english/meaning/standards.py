"""What a quantity is compared with. A standard gives only what differs: "than Tom"."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import read_circumstances
from askfirst.readers.english.meaning.copulas import names_quantity, unfold_name
from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.entities import Entity, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Story, Tag
from askfirst.readers.english.meaning.predicates import read_predicate
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS
from askfirst.readers.english.words.measures import DEGREES


def read_standard(standard: Clause, mention: Mention, clause: Clause, scope: Scope) -> Mention:
    """The other quantity of a comparison, as a variant of the first."""
    cast, story = scope.cast, scope.story
    phrase = standard.subject
    if phrase is not None and _points_back(phrase) and not standard.verb:
        mention.tags += tuple(
            read_circumstances(replace(standard, subject=None), mention.who, cast, story).tags
        )
        if phrase.of is not None and phrase.of.words:
            mention.thing = cast.kind(phrase.of)
        earlier = [m for m in story.mentions if m.role != "count" and "soft" not in m.marks]
        if not earlier or earlier[-1].per != mention.per:
            raise unread(phrase.span)
        return earlier[-1]
    if phrase is not None and names_quantity(phrase) and standard.verb in ("", "be"):
        return _named(phrase, standard, mention, scope)
    other = mention.variant(
        given="absent", whole=None, marks=mention.marks - {"more", "gapped", "total"}
    )
    if (
        standard.verb not in ("", "do", "be")
        and standard.verb != clause.verb
        and mention.role != "attribute"
    ):
        counted = Phrase(standard.start, standard.end)
        intransitive = standard.subject is None
        trial = (
            replace(standard, subject=counted)
            if intransitive
            else replace(standard, objects=[counted])
        )
        other.role, other.relation, other.effect, _ = read_predicate(trial, counted, cast.setting)
        other.tags = tuple(tag for tag in other.tags if tag.slot == "time")
        other.mood, other.predicate = standard.mood, ""
        other.marks -= {"left", "start", "now", "passive"}
    other.marks |= standard.marks & {"start", "now", "left", "earlier", "not"}
    if standard.marks & {"start", "earlier"}:
        other.marks -= {"now", "left"}
    if phrase is not None:
        _replace_party(other, phrase, standard, clause, scope)
    for counted in standard.objects:
        if (
            len(counted.words) == 1
            and counted.words[0].text in DEGREES
            and other.role == "attribute"
        ):
            other.relation, other.who = DEGREES[counted.words[0].text].attribute, mention.who
            continue
        if counted.quantified:
            raise unread(counted.span)
        other.thing = _replace_thing(other.thing, cast.kind(counted))
    around = read_circumstances(
        replace(standard, subject=None, objects=[], verb=standard.verb or clause.verb),
        other.who,
        cast,
        story,
    )
    if around.per or any(unit.measure for unit in around.typical):
        if mention.per or not around.per:
            raise unread(standard.span)
        mention.per = other.per = tuple(around.per)
    if any(adjunct.phrase.quantified for adjunct in standard.adjuncts):
        raise unread(standard.span)
    slots = {tag.slot for tag in around.tags}
    if phrase is not None and not standard.verb and not mention.tagged(*slots):
        mention.tags += tuple(around.tags)
    if mention.tagged("time") == [
        tag.entity for tag in (around.tags or other.tags) if tag.slot == "time"
    ]:
        other.marks |= {"same time"}
    if standard.marks & {"total", "now", "later"} and phrase is not None and not standard.verb:
        mention.marks |= standard.marks & {"now", "later"}
    if "time" in slots or "doing" in slots:
        other.predicate = ""
    other.tags = (*(tag for tag in other.tags if tag.slot not in slots), *around.tags)
    return other


def _points_back(phrase: Phrase) -> bool:
    return phrase.determiner in ("that", "this") and phrase.head in (None, "amount", "number")


def _named(phrase: Phrase, standard: Clause, mention: Mention, scope: Scope) -> Mention:
    """Of "than the number of pens" or "than Tom's age"."""
    if phrase.head in ("sum", "total", "average") or (phrase.of is not None and phrase.of.members):
        raise unread(phrase.span)
    value = Phrase(phrase.start, phrase.end, count="some")
    frame = replace(standard, subject=phrase, verb="be", tense=mention.tense, start=phrase.start)
    unfolded = unfold_name(phrase, frame, value)
    if unfolded.verb == mention.relation or mention.role == "attribute":
        value.marks.add("alike")
    counted = unfolded.objects[0] if unfolded.objects else unfolded.subject
    assert counted is not None
    other = describe(scope, unfolded, counted)
    other.given, other.order = "absent", mention.order
    if "nominal" in other.marks and other.role == "state":
        tags = other.tags or mention.tags
        return mention.variant(given="absent", thing=other.thing, tags=tags, whole=None)
    return other


def _replace_party(
    other: Mention, phrase: Phrase, standard: Clause, clause: Clause, scope: Scope
) -> None:
    """Decide which part of the first quantity's description the phrase takes the place of."""
    cast = scope.cast
    if phrase.quantified:
        raise unread(phrase.span)
    entity = cast.party(phrase, other.who if phrase.pronoun is None else None)
    if other.role == "attribute" and other.per:
        other.per, other.who = (cast.kind(phrase),), entity
    elif phrase.possessor is not None and overlap(cast.kind(phrase), other.thing):
        other.who = cast.owner(phrase.possessor, None)
        other.thing = other.thing if other.thing.measure else cast.kind(phrase)
    elif standard.verb and (phrase.pronoun or phrase.named or phrase.determiner):
        other.who = entity
    elif phrase.head in DATES or phrase.head in PERIODS:
        other.tags = (
            *(tag for tag in other.tags if tag.slot != "time"),
            Tag("time", entity, entity.text),
        )
    elif _is_thing(phrase, entity, other, scope.story):
        other.thing = _replace_thing(other.thing, cast.kind(phrase))
    elif (rival := _rival_tag(entity, other, scope.story)) is not None:
        text = f"{rival.text.split()[0]} {entity.text}"
        other.tags = tuple(
            Tag(tag.slot, entity, text) if tag is rival else tag for tag in other.tags
        )
    elif other.who is None or (
        other.tagged("to") and entity.is_person and not _is_subject(entity, scope.story)
    ):
        raise unread(phrase.span)
    else:
        other.who = entity
    if other.who is not None and other.who is entity:
        other.tags = tuple(tag for tag in other.tags if tag.entity.owner is None)
    other.predicate = other.predicate.partition(" than ")[0]


def _is_subject(entity: Entity, story: Story) -> bool:
    return any(m.who is not None and same_party(m.who, entity) for m in story.mentions)


def _is_thing(phrase: Phrase, entity: Entity, mention: Mention, story: Story) -> bool:
    if mention.role == "attribute" or phrase.pronoun or entity.named or _is_subject(entity, story):
        return False
    if mention.thing.measure and not mention.thing.stuff and mention.tags:
        return False
    if any(overlap(m.thing, entity) for m in story.mentions) or entity.noun == mention.thing.noun:
        return True
    return phrase.determiner is None or (mention.who is None and not mention.tags)


def _rival_tag(entity: Entity, mention: Mention, story: Story) -> Tag | None:
    """The tag that the entity is the counterpart of: "in the red box than the blue box"."""
    slots = {tag.slot for m in story.mentions for tag in m.tags if same_party(tag.entity, entity)}
    if _is_subject(entity, story) and mention.who is not None:
        return None
    for tag in mention.tags:
        if (
            tag.entity.noun == entity.noun
            or tag.slot in slots
            or (mention.who is None and tag.slot == "place")
        ):
            return tag
    return None


def _replace_thing(first: Entity, second: Entity) -> Entity:
    """After "cups of flour", "than sugar" is cups of sugar; after "red pens", "blue" is pens."""
    if second.noun == first.noun:
        return second
    if first.stuff not in (None, "piece") and second.stuff is None:
        text = f"{first.text.partition(' of ')[0]} of {second.text}"
        return replace(first, traits=second.words, stuff=second.noun, text=text)
    if first.traits and not second.plural and not second.traits and first.plural:
        return replace(first, traits=second.words, text=f"{second.text} {first.text.split()[-1]}")
    return second
