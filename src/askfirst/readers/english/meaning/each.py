"""Which of a clause's quantities are rates, and for what: "each" and "per"."""

from __future__ import annotations

from askfirst.readers.english.meaning.circumstances import Circumstances, is_each
from askfirst.readers.english.meaning.entities import OCCASION, PERSON, Entity, akin, is_anyone
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.payments import find_payment, part_with, read_price
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import SHARED_KIN

_PIECES = frozenset({"slice", "piece", "wedge", "section", "strip"})
_TO_PARTIES = frozenset({"to", "for", "on", "from", "into", "in"})
"""The prepositions before a plural that a floating "each" can be one of."""


def place_rates(
    scope: Scope, clause: Clause, counted: Phrase, mention: Mention, around: Circumstances
) -> None:
    """Give each "per" and each floating "each" to the quantity that it is said of."""
    for unit, phrase in around.per:
        owner = _owner(scope, clause, phrase, mention)
        _add_unit(owner, unit, is_subject=phrase is clause.subject)
    if (payment := find_payment(mention)) is not None:
        read_price(scope, clause, mention, payment)
    elif "each" in clause.marks and not _tells_contents(counted):
        _read_each(scope, clause, counted, mention)
    else:
        _ask_each_or_all(scope, clause, counted, mention)
    for partner in mention.partners:
        _read_frequency(mention, partner)
    if mention.per and _is_unsound_rate(mention):
        raise unplaced(clause.span)


def _tells_contents(phrase: Phrase) -> bool:
    """Whether it is like "3 boxes of 12", which has its own use for an "each"."""
    return phrase.of is not None and phrase.of.quantified and bool(phrase.words)


def _is_unsound_rate(rate: Mention) -> bool:
    """Whether it is of a thing for each of the same, or of kin that several people may share."""
    if rate.thing.noun in SHARED_KIN and rate.role == "state":
        return True
    return any(unit.noun == rate.thing.noun for unit in rate.per)


def _add_unit(rate: Mention, unit: Entity, *, is_subject: bool) -> None:
    """Make the mention a rate for the unit. "Rice costs $2 a pound" is for a pound of rice."""
    if rate.relation != "cost" or not rate.per:
        rate.per += (unit,)
        return
    goods = rate.per[0]
    if unit.measure == "time":
        rate.per = (unit,)
        rate.tags += (Tag("for", goods, ""),)
    elif is_subject:
        rate.per += (unit,)
    elif akin(unit, goods):
        rate.per = (goods,)
    else:
        rate.per = (unit.but(traits=unit.traits | goods.words, stuff=goods.noun),)


def _owner(scope: Scope, clause: Clause, unit: Phrase, main: Mention) -> Mention:
    """The quantity just before a "per", if that is a price, a speed or a frequency."""
    own = [phrase for phrase in clause.phrases() if phrase in scope.counted]
    before = [phrase for phrase in own if clause.verb_end <= phrase.start < unit.start]
    nearest = scope.counted[max(before, key=lambda phrase: phrase.end)] if before else main
    if nearest.marked("by at") and nearest.thing.measure is not None:
        return nearest
    if nearest is main or _reaches_past(unit, nearest.thing, main):
        return main
    if nearest.thing.measure is None and nearest.thing.noun != "occasion":
        if nearest.marked("by to", "by for") and unit.start > max(phrase.end for phrase in own):
            raise unplaced(clause.span)
        return main
    if nearest.marked("by in"):
        raise unplaced(clause.span)
    return nearest


def _reaches_past(unit: Phrase, nearest: Entity, main: Mention) -> bool:
    """Whether an "each" is said of the main measure, and not of the quantity just before it."""
    if not is_each(unit) or main.thing.measure is None:
        return False
    price = unit.head and nearest.measure == "money"
    return not (price or nearest.measure == "time" or nearest == OCCASION)


def _read_frequency(mention: Mention, partner: Mention) -> None:
    """A second rate stands by itself: "at 30 miles an hour", "3 times a week", "5 days a week"."""
    every = partner.marked("every")
    takes_unit = not mention.per and mention.given != "asked"
    if every:
        mention.per, mention.lot = (partner.thing, *mention.per), partner
    elif partner.thing.noun == "occasion" and takes_unit:
        mention.per = (OCCASION,)
    elif partner.per and partner.role == "count":
        if partner.thing.noun == "day" and takes_unit:
            mention.per = (partner.thing,)
        partner.recast("event" if mention.role == "event" else "state", mention.relation)
        partner.who = mention.who
    else:
        return
    if partner.per or every:
        part_with(mention, partner)
        partner.partners = () if mention.per else (mention,)


def _read_each(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """A floating "each" is one of the clause's other number, or else of its first plural."""
    mention.marks -= {"lump"}
    if mention.relation == "cost" and mention.per:
        return
    pieces = next(filter(_is_pieces, mention.partners), None)
    if pieces is not None and not mention.per and not mention.thing.measure:
        _cut_each(mention, pieces)
        return
    units = _possible_units(scope, clause, counted, mention)
    if len(units) != 1 or (units[0].measure == "time" and mention.per):
        raise unplaced(clause.span)
    _make_rate(mention, units[0])


def _is_pieces(partner: Mention) -> bool:
    """Whether it is like "into 8 slices"."""
    return partner.marked("by into") and not partner.per and partner.thing.noun in _PIECES


def _cut_each(wholes: Mention, pieces: Mention) -> None:
    """Read "cut 3 pies into 8 slices each" as 8 slices in each pie."""
    pieces.recast("state", "have")
    pieces.per, pieces.partners = (wholes.thing,), (wholes,)
    part_with(wholes, pieces)
    if wholes.effect == "take":
        wholes.effect = "make"


def _possible_units(
    scope: Scope, clause: Clause, counted: Phrase, mention: Mention
) -> list[Entity]:
    """Whatever a floating "each" could be one of."""
    units = [m.thing for m in mention.partners if m.thing.measure != "time" and not m.per]
    if not units and (plural := _first_plural(clause, counted)) is not None:
        units = [scope.cast.party(plural) if plural.pronoun else scope.cast.kind(plural)]
    if len(units) == 1 and (is_anyone(units[0]) or units[0].members):
        told = {
            m.thing for m in scope.story.mentions if not m.per and not m.thing.measure and m.firm
        }
        return [thing for thing in told if not akin(thing, mention.thing)] or [PERSON]
    return units


def _first_plural(clause: Clause, counted: Phrase) -> Phrase | None:
    """The first object, party or subject that names several and is not what is counted."""
    parties = [phrase for preposition, phrase in clause.adjuncts if preposition in _TO_PARTIES]
    for phrase in (*clause.objects, *parties, clause.subject):
        if phrase is not None and phrase is not counted and (phrase.plural or is_each(phrase)):
            return phrase
    return None


def _make_rate(mention: Mention, unit: Entity) -> None:
    """Make the mention a rate for the unit, which is then neither its subject nor a tag."""
    if not any(akin(unit, other) for other in mention.per):
        mention.per = (unit, *mention.per)
    who = mention.who
    if who is not None and who.noun not in ("i", "you") and (who.plural or akin(who, unit)):
        mention.who = None
    mention.tags = tuple(
        tag for tag in mention.tags if not (akin(tag.entity, unit) or is_anyone(tag.entity))
    )


def _ask_each_or_all(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Three bags with 12 nuts may have 12 each, or 12 between them."""
    if mention.per or not _describes_holder(clause, counted):
        return
    holder = scope.counted.get(clause.subject or counted)
    if holder is None or holder is mention:
        return
    if holder.value != 1 and not mention.marked("total"):
        options = {"each": "each", "all": "all of them together"}
        choice = scope.setting.choose("each_or_all", clause.span, options, things=holder.thing.text)
        if choice == "each":
            mention.per, mention.who = (holder.thing,), None
            return
    if holder.role != "count" and mention.role == "state":
        mention.recast(holder.role, holder.relation, holder.effect)
        mention.who, mention.mood = holder.who, holder.mood
        mention.tags += (*holder.tags, Tag("place", holder.thing, ""))
    mention.marks |= {"between them"}


def _describes_holder(clause: Clause, counted: Phrase) -> bool:
    """Whether the clause is like "with 12 nuts", after a noun that is not its parent's subject."""
    if clause.link not in ("with", "that", "doing") or counted not in clause.objects:
        return False
    return clause.parent is None or clause.parent.subject is not clause.subject
