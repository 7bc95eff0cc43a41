"""Which mentions say how many there are of what a rate is for, or of what it counts."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, covers, overlap, related, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.timeline import END
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import BUYING, includes
from askfirst.readers.english.world.amounts import separate
from askfirst.readers.english.world.matching import GAINS, LOSSES, of_thing
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.sheet import Sheet

_TRADING = BUYING | {"sell"}
_CHANGING = GAINS | LOSSES | {"put", "take"}


def asked_things(sheet: Sheet) -> list[Entity]:
    """What the question counts, unless it asks for a rate."""
    question = sheet.question
    standard = [question.comparison.standard] if question.comparison else []
    return [m.thing for m in (question, *standard) if not m.per]


def is_asked(sheet: Sheet, thing: Entity) -> bool:
    rates = [
        m for m in sheet.story.mentions if m.per and m.thing.measure == m.per[0].measure == "time"
    ]
    if rates and thing.measure == "time" and sheet.question.thing.noun in UNITS:
        return any(asked.noun == thing.noun for asked in asked_things(sheet))
    return any(overlap(asked, thing) for asked in asked_things(sheet))


def counts_of(sheet: Sheet, rate: Mention, kind: Entity) -> list[Mention]:
    """The question's own count of `kind`, or else the rate's own, or else the story's."""
    posed = [m for m in sheet.question.partners if overlap(kind, m.thing) and not m.per]
    if posed:
        _check_posed(sheet, rate, kind, posed[0])
        return posed
    own = [m for m in rate.partners if overlap(kind, m.thing) and m is not rate and not m.per]
    if own:
        return own
    for mention in sheet.story.mentions:
        culled = mention.given == "unstated" and mention.effect == "loss" and mention.thing.traits
        if culled and mention.relation != "use" and overlap(mention.thing, kind):
            raise unplaced(mention.span)
    told = _told(sheet, rate, kind)
    firm = [m for m in told if "soft" not in m.marks]
    if rate.relation == "cost":
        firm += [m for m in told if "soft" in m.marks and m.relation in _TRADING]
    found = [m for m in firm if not _is_elsewhere(rate, m)]
    sheet.set_aside.update(m for m in firm if m not in found)
    return found


def _check_posed(sheet: Sheet, rate: Mention, kind: Entity, count: Mention) -> None:
    """ "All three books" cannot be multiplied by the price of each of three different books."""
    several = sum(bool(m.per) for m in sheet.story.mentions) > 1
    sums_up = "definite" in count.marks and count.role == "count" and kind is not rate.thing
    if (several and not covers(kind, count.thing)) or (sums_up and len(totals_of(sheet, rate)) > 1):
        raise unplaced(count.span)


def _told(sheet: Sheet, rate: Mention, kind: Entity) -> list[Mention]:
    """The counts of `kind` or, if the story has only one rate for it, of a wider kind."""
    pool = [m for m in sheet.current() if _can_count(sheet, m, rate, kind)]
    found = of_thing(sheet, kind, pool)
    rivals = any(
        m.per and m.thing == rate.thing and m.per != rate.per for m in sheet.story.mentions
    )
    if not found and not rivals:
        wider = [m for m in pool if covers(m.thing, kind) and not m.thing.members]
        return [
            m for m in wider if not (covers(m.thing, rate.thing) and covers(m.thing, rate.per[0]))
        ]
    return found


def _can_count(sheet: Sheet, mention: Mention, rate: Mention, kind: Entity) -> bool:
    if mention.per or mention.given == "unstated" or rate in sheet.origins.get(mention, ()):
        return False
    if kind.measure != "time":
        return mention.role != "attribute" or kind.measure is not None
    other = rate.per[0] if kind is rate.thing else rate.thing
    made_hours = any(m.thing.measure == "time" for m in sheet.applied.get(mention, ()))
    return mention.thing.noun != other.noun and not (made_hours and mention.thing.noun != kind.noun)


def _is_elsewhere(rate: Mention, count: Mention) -> bool:
    """Whether the count is another person's, or of another occasion, than the rate."""
    ours, theirs = rate.who, count.who
    if (
        ours is not None
        and theirs is not None
        and ours.named
        and theirs.named
        and rate.relation != "cost"
        and not same_party(ours, theirs)
        and count.effect not in LOSSES
        and count.whole is None
    ):
        return True
    if (
        theirs is not None
        and theirs.plural
        and count.role == "event"
        and not theirs.is_person
        and theirs.noun != "they"
        and not related(theirs, rate.thing)
    ):
        return True
    for tag in rate.tags:
        if (
            tag.slot in ("time", "doing", "place")
            and count.tagged(tag.slot)
            and not has_tag(count, tag)
            and (
                tag.slot != "place"
                or any(place.noun == tag.entity.noun for place in count.tagged("place"))
            )
        ):
            return True
    return False


def as_one(sheet: Sheet, rate: Mention, counts: list[Mention], kind: Entity) -> list[Mention]:
    """Counts that can be added: like events, or else the stock that they leave."""
    if len(counts) == 1:
        return counts
    if kind is rate.thing and (rests := [m for m in counts if m.given == "rest"]):
        return rests
    if any(m.whole is not None and m.effect not in _CHANGING and m.given != "rest" for m in counts):
        raise unplaced(rate.span)
    if acted := _acted_on(sheet, rate, counts, kind):
        return separate(acted)
    events = [m for m in counts if m.role == "event"]
    effects = {"gain" if m.effect in GAINS else m.effect for m in events}
    alike = len(effects) == 1 and (effects & _CHANGING or len({m.relation for m in events}) == 1)
    if alike and events == counts:
        return separate(events)
    if effects & (_CHANGING | {"unknown"}):
        return [_stock_left(sheet, counts, kind)]
    plain = all(
        m.role != "attribute" and not (m.whole or m.marks & {"left", "now", "total"})
        for m in counts
    )
    if events or not plain or len({m.mood for m in counts}) > 1:
        raise unplaced(counts[-1].span)
    return counts


def _acted_on(sheet: Sheet, rate: Mention, counts: list[Mention], kind: Entity) -> list[Mention]:
    """The events that are spent on what the rate is for, have its verb, or pay its price."""
    aimed = [m for m in counts if any(overlap(aim, rate.per[0]) for aim in m.tagged("for"))]
    if aimed and kind is rate.thing:
        return aimed
    priced = rate.relation == "cost" and kind is not rate.thing
    events = [m for m in counts if m.role == "event"]
    acted = [
        m
        for m in events
        if includes(rate.relation, m.relation) or (priced and m.relation in _TRADING)
    ]
    if acted and priced:
        sheet.set_aside.update(m for m in counts if m not in acted)
    return acted


def _stock_left(sheet: Sheet, counts: list[Mention], kind: Entity) -> Mention:
    first = min(counts, key=lambda m: m.order)
    thing = first.thing if all(m.thing == first.thing for m in counts) else kind
    owners = {m.who for m in counts if m.role == "state" or m.effect in GAINS}
    stock = Mention(thing, "state", "have", "derived", first.span, tense=first.tense, order=END - 1)
    stock.who, stock.marks = first.who if len(owners) == 1 else None, frozenset({"implied", "left"})
    return sheet.add(stock)


def totals_of(sheet: Sheet, rate: Mention) -> list[Mention]:
    """The mentions that say how much there is of what a rate counts."""
    found = [
        m
        for m in counts_of(sheet, rate.but(partners=[]), rate.thing)
        if rate not in sheet.origins.get(m, ())
    ]
    if rate.relation == "cost" and all(m in sheet.origins for m in found):
        return []
    for tag in sheet.question.tags:
        if (
            tag.slot in ("time", "place", "doing", "for")
            and any(has_tag(m, tag) for m in found)
            and all(m.role == "event" for m in found)
        ):
            sheet.set_aside.update(m for m in found if not has_tag(m, tag) and m.tagged(tag.slot))
            found = [m for m in found if has_tag(m, tag) or not m.tagged(tag.slot)]
    return (
        found
        if any(m.sized for m in found)
        or is_asked(sheet, rate.per[0])
        or rate is sheet.question_rate
        else []
    )
