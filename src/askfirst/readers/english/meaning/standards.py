"""What a quantity is compared with. A standard gives only what differs: "than Tom"."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import read_circumstances
from askfirst.readers.english.meaning.copulas import names_quantity, unfold_name
from askfirst.readers.english.meaning.descriptions import describe
from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Comparison, Mention, Story, Tag
from askfirst.readers.english.meaning.predicates import read_predicate
from askfirst.readers.english.meaning.rivals import read_rival, replace_thing, settle_rival
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced, unread
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.measures import DEGREES

_MOMENTS = frozenset({"start", "now", "left", "earlier"})


def read_standard(scope: Scope, standard: Clause, mention: Mention, clause: Clause) -> Comparison:
    """The other quantity of a comparison, as a variant of the first."""
    phrase = standard.subject
    if standard.stop or any(part.numbered for part in standard.phrases()):
        raise unread(standard.span)
    if phrase is not None and not standard.verb and _points_back(phrase):
        around = read_circumstances(scope, replace(standard, subject=None), mention.who, None)
        mention.tags += tuple(around.tags)
        return Comparison(previous(scope, mention, only=False))
    if phrase is not None and names_quantity(phrase) and standard.verb in ("", "be"):
        return Comparison(_named(scope, phrase, standard, mention))
    other = mention.variant(marks=mention.marks - {"more", "listed", "total", "part"}, predicate="")
    _replace_predicate(scope, other, standard, clause.verb)
    adjuncts = [*standard.adjuncts, *_replace_objects(scope, other, standard)]
    rival = read_rival(scope, phrase, standard, other) if phrase is not None else None
    verb = standard.verb or clause.verb
    rest = replace(standard, subject=None, objects=[], adjuncts=adjuncts, verb=verb)
    shared = phrase is not None and not standard.verb
    _replace_circumstances(scope, rest, mention, other, shared=shared)
    return Comparison(other, rival=rival)


def previous(scope: Scope, mention: Mention, *, only: bool) -> Mention:
    """What "twice as many" is twice of, or "that" stands for, when the text does not say."""
    earlier = [m for m in scope.story.mentions if m.role != "count" and m.firm]
    alike = [
        m for m in earlier if m.relation == mention.relation and len(m.per) == len(mention.per)
    ]
    found = [m for m in alike if akin(m.thing, mention.thing)] or alike
    if not found:
        raise unplaced(mention.span)
    latest = found[-1]
    if len(found) > 1 and (only or latest is not earlier[-1] or latest.marked("listed")):
        raise unplaced(mention.span)
    return latest


def settle_rivals(story: Story) -> None:
    """Decide which part of each first quantity's description its rival takes the place of."""
    told = [*story.mentions, *story.questions]
    for mention in told:
        comparison = mention.comparison
        if comparison is not None and comparison.rival is not None:
            others = [m for m in told if m is not mention]
            settle_rival(comparison.standard, comparison.rival, others)


def _points_back(phrase: Phrase) -> bool:
    """Whether it is like "that" or "this amount"."""
    if phrase.pronoun == "that":
        return True
    return phrase.determiner in ("that", "this") and phrase.head in ("", "amount", "number")


def _named(scope: Scope, phrase: Phrase, standard: Clause, mention: Mention) -> Mention:
    """The standard of "than the number of pens" or "than Tom's age"."""
    if phrase.head in ("average", "mean"):
        raise unread(phrase.span)
    value = Phrase(phrase.start, phrase.end, count="some")
    frame = replace(standard, subject=phrase, verb="be", tense=mention.tense, start=phrase.start)
    unfolded = unfold_name(phrase, frame, value)
    counted = unfolded.objects[0] if unfolded.objects else unfolded.subject
    assert counted is not None
    other, _ = describe(scope, unfolded, counted)
    if "nominal" in other.marks and other.role == "state":
        marks = mention.marks - {"part", "listed"}
        return mention.variant(thing=other.thing, tags=other.tags or mention.tags, marks=marks)
    if other.role == "attribute" and other.who is None and not other.per:
        other.who = mention.who
    other.given = "absent"
    return other


def _replace_predicate(scope: Scope, other: Mention, standard: Clause, main_verb: str) -> None:
    """Take the standard's verb and moment, where it has its own: "than he had at first"."""
    if standard.verb not in ("", "do", "be", main_verb) and other.role != "attribute":
        _replace_verb(scope, other, standard)
    elif standard.verb == "be" and main_verb != "be" and "there" in standard.marks:
        other.recast("state", "have")
    other.marks |= standard.marks & {*_MOMENTS, "not"}
    if standard.marks & {"start", "earlier"}:
        other.marks -= {"now", "left"}


def _replace_verb(scope: Scope, other: Mention, standard: Clause) -> None:
    """Say the quantity with the verb of "than he sold" or "than stayed"."""
    counted = Phrase(standard.start, standard.end)
    if standard.subject is None and (other.marked("subject") or other.who is None):
        marks = standard.marks | (other.marks & {"passive"})
        trial = replace(standard, subject=counted, marks=marks)
    else:
        trial = replace(standard, objects=[counted])
    role, relation, effect, activity = read_predicate(trial, counted, other.thing, scope.setting)
    other.recast(role, relation, effect)
    other.tags = tuple(tag for tag in other.tags if tag.slot == "time" and role == "event")
    if activity:
        other.tags += (Tag("doing", Entity(activity), ""),)
    other.mood, other.tense = standard.mood, standard.tense
    other.marks -= {*_MOMENTS, "passive", "still"}
    if standard.verb == "remain" or (standard.verb, role) == ("leave", "state"):
        other.marks |= {"left"}


def _replace_objects(scope: Scope, other: Mention, standard: Clause) -> list[Adjunct]:
    """Put the standard's objects in place, and return any that receive: "than he gave Al"."""
    receivers = []
    for phrase in standard.objects:
        if other.role == "attribute" and phrase.head in DEGREES:
            other.relation = DEGREES[phrase.head].attribute
        elif other.marked("subject") and other.role == "event":
            place = Tag("place", scope.cast.party(phrase), scope.setting.quote(phrase.span))
            other.tags = (*(tag for tag in other.tags if tag.slot != "place"), place)
        elif other.tagged("to") and scope.cast.party(phrase, other.who).is_person:
            receivers.append(Adjunct("to", phrase))
        else:
            other.thing = replace_thing(other.thing, scope.cast.kind(phrase))
    return receivers


def _replace_circumstances(
    scope: Scope, standard: Clause, mention: Mention, other: Mention, *, shared: bool
) -> None:
    """Take the standard's tags. The day of "than Tom on Monday" is shared if the first has none."""
    around = read_circumstances(scope, standard, other.who, None)
    if around.per:
        units = tuple(unit for unit, _ in around.per)
        if mention.per and len(units) != len(mention.per):
            raise unread(standard.span)
        other.per, mention.per = units, mention.per or units
    slots = {tag.slot for tag in around.tags}
    same_verb = other.relation == mention.relation
    another_event = standard.verb and not same_verb and other.role == "event"
    if shared:
        mention.tags += tuple(tag for tag in around.tags if not mention.tagged(tag.slot))
        mention.typical += tuple(around.typical)
        mention.marks |= standard.marks & {"now", "later", "start"}
    elif another_event and not mention.tagged("time"):
        mention.tags += tuple(tag for tag in around.tags if tag.slot == "time")
    elif same_verb and slots and len(mention.tags) == 1 and mention.tags[0].slot not in slots:
        slots = {mention.tags[0].slot}
    other.tags = (*(tag for tag in other.tags if tag.slot not in slots), *around.tags)
