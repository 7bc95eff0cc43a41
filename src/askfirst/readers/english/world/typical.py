"""When what is said of one thing, as in "a box holds 6", is a rate for every such thing."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import conversion
from askfirst.readers.english.world.rate_terms import absorb, is_for_akin, sides_of
from askfirst.readers.english.world.sheet import Sheet

_UNIT_PREPOSITIONS = ("by in", "by for", "by to", "by on")
"""After one of these, one of a thing may be a unit: "60 miles in 1 hour"."""


def is_conversion(mention: Mention) -> bool:
    """Whether it only says what the units already do: "there are 12 inches in a foot"."""
    if not mention.value or mention.relation != "have" or mention.who is not None:
        return False
    units = (one for one in (*mention.typical, *mention.per) if one.measure not in (None, "time"))
    return any(conversion(unit.noun, mention.thing.noun) == mention.value for unit in units)


def promote_mention(sheet: Sheet, mention: Mention, counted: list[Entity]) -> None:
    """Make the mention a rate for each kind that it is typical of, given what the story counts."""
    singles = (m for m in mention.partners if m.value == 1 and m.given == "stated")
    ones = [m for m in singles if m.marked(*_UNIT_PREPOSITIONS)]
    for kind in (*mention.typical, *(m.thing for m in ones)):
        if _is_rate_for(sheet, mention, kind, counted):
            _make_rate(sheet, mention, kind, ones)


def promote_question(sheet: Sheet) -> None:
    """Make a question like "how many does a box hold" or "how far in an hour" ask for a rate."""
    question = sheet.question
    for kind in question.typical:
        if question.per:
            return
        if _asks_for_each(sheet, kind):
            _make_rate(sheet, question, kind, [])
        elif kind.measure and not question.partners:
            for side in sides_of(question):
                side.per = (kind,)
                side.tags = tuple(tag for tag in side.tags if tag.entity.noun != kind.noun)


def _asks_for_each(sheet: Sheet, kind: Entity) -> bool:
    """Whether the story counts several of the kind, and has no rate for it of what is asked."""
    asked = sheet.question.thing
    if akin(kind, asked):
        return False
    if not any(m.firm and m.value != 1 and akin(kind, m.thing) for m in sheet.mentions):
        return False
    return not any(is_for_akin(m, kind) and akin(m.thing, asked) for m in sheet.mentions)


def _is_rate_for(sheet: Sheet, mention: Mention, kind: Entity, counted: list[Entity]) -> bool:
    """Whether the mention is about any one of the kind, and the story has a use for that."""
    if mention.per and not kind.measure:
        return False
    if akin(kind, mention.thing) or is_for_akin(mention, kind):
        return False
    used = _is_counted(sheet, mention, kind, counted) or _has_fellow(sheet, mention, kind, counted)
    others = (m for m in sheet.mentions if m is not mention)
    return used and not any(_is_of_another(m, mention, kind) for m in others)


def _is_counted(sheet: Sheet, mention: Mention, kind: Entity, counted: list[Entity]) -> bool:
    """Whether the story counts the kind, or the question names another such measure."""
    measures = (one for one in sheet.question.typical if one.measure)
    others = [one for one in (*counted, *measures) if one is not mention.thing]
    if any(one.noun == kind.noun for one in others):
        return True
    if kind.measure and any(one.measure == kind.measure for one in others):
        return True
    return mention.tense != "past" and kind.is_person and any(akin(kind, one) for one in others)


def _has_fellow(sheet: Sheet, mention: Mention, kind: Entity, counted: list[Entity]) -> bool:
    """Whether the like is said of another kind that is counted: "a van holds 6, a bus 40"."""
    if kind.measure == "time" or mention.tense == "past" or mention.marked("there"):
        return False
    alike = (m for m in sheet.mentions if m.relation == mention.relation)
    fellows = (m for m in alike if m.typical != mention.typical and akin(m.thing, mention.thing))
    return any(_is_of_counted(m, counted) for m in fellows)


def _is_of_counted(mention: Mention, counted: list[Entity]) -> bool:
    """Whether it is typical of, or a rate for, something that the story counts."""
    others = [one for one in counted if one is not mention.thing]
    return any(akin(kind, one) for kind in (*mention.typical, *mention.per) for one in others)


def _is_of_another(other: Mention, mention: Mention, kind: Entity) -> bool:
    """Whether the other mention gives one of the kind its own amount: "the other box holds 8"."""
    who = other.who
    other_one = who is not None and who.noun == "one" and "other" in who.traits
    if other_one and other.relation == mention.relation:
        return True
    if not akin(other.thing, mention.thing):
        return False
    named = (*other.typical, *(tag.entity for tag in other.tags), who)
    namesakes = (one for one in named if one is not None and one.noun == kind.noun)
    return any(one == kind or one.traits & {"other", "second"} for one in namesakes)


def _make_rate(sheet: Sheet, mention: Mention, kind: Entity, ones: list[Mention]) -> None:
    """Turn the kind from the mention's subject, circumstance or partner into its unit."""
    if mention.marked("total") and kind.plural:
        raise unplaced(mention.span)
    mention.per += (kind,)
    mention.tags = _tags_without(mention, kind)
    if mention.who is not None and mention.who.noun == kind.noun:
        mention.who = None
    for one in ones:
        if one.thing is kind:
            mention.partners = tuple(m for m in mention.partners if m is not one)
            absorb(sheet, one)
    if mention.comparison is not None and mention.comparison.standard.given == "absent":
        standard = mention.comparison.standard
        if standard.who is not None and standard.who.noun == kind.noun:
            standard.per, standard.who = (standard.who,), None
        else:
            standard.per, standard.tags = mention.per, _tags_without(standard, kind)


def _tags_without(mention: Mention, kind: Entity) -> tuple[Tag, ...]:
    """The mention's circumstances that do not name the kind."""
    return tuple(tag for tag in mention.tags if kind.noun not in tag.entity.words)
