"""The total that a rate and a count come to."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import covers, overlap
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import BUYING, includes
from askfirst.readers.english.world.parties import is_anyone
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.wording import label, one, things


def is_containing(rate: Mention) -> bool:
    """Whether the rate says what each thing holds or is, so that it goes where the thing goes."""
    return (
        rate.role == "state" or (rate.role == "attribute" and rate.relation != "cost")
    ) and not rate.per[0].measure


def count_in_units(sheet: Sheet, rate: Mention, count: Mention) -> Expr:
    """A count in the rate's own unit. A day has no fixed number of hours' work."""
    unit = rate.per[0]
    have, want = UNITS.get(sheet.unit(count.thing)), UNITS.get(unit.noun)
    amount = sheet.amount(count, unit)
    if have is None or want is None or have.system != "time" or have.size == want.size:
        return amount
    day = UNITS["day"].size
    if (have.size >= day) != (want.size >= day) or (have.size < want.size and want.size > day):
        raise unplaced(count.span)
    if want.size == day:
        if any(m.thing.noun == "day" for m in sheet.story.mentions) or rate.tagged("time"):
            raise unplaced(rate.span)
        days = count.variant(given="derived", thing=replace(unit, text="days"), role="count")
        sheet.assume("every_day", op("eq", sheet.ref(days), amount), rate)
        return sheet.ref(days)
    return amount


def multiply_out(sheet: Sheet, rate: Mention, count: Mention, *, alone: bool) -> None:
    """Bring in the total for one count, or give it to the vague mention that stands for it."""
    derived = total_for(rate, count, sheet.mentions)
    product = op("mul", count_in_units(sheet, rate, count), sheet.ref(rate))
    vague = [
        m
        for m in sheet.current()
        if m.given == "vague"
        and m.per == derived.per
        and m is not rate
        and m.role != "count"
        and covers(m.thing, derived.thing)
        and (
            includes(m.relation, derived.relation)
            or not any(
                o is not m and o is not rate and overlap(o.thing, m.thing) for o in sheet.current()
            )
        )
    ]
    if alone and len(vague) == 1 and rate.sized and count.sized:
        derived = vague[0]
        derived.given, derived.marks = "derived", derived.marks - {"soft"} | {"loose"}
    else:
        sheet.add(derived)
    sheet.origins[derived] = (rate, *sheet.origins.get(count, ()), *sheet.origins.get(rate, ()))
    called = f"{things(rate.thing)} for the {label(count)}" if not derived.per else None
    sheet.ref(derived, called)
    sheet.define(derived, product, f"are the same for each {one(rate.per[0])}")


def total_for(rate: Mention, count: Mention, mentions: list[Mention]) -> Mention:
    """What a rate and a count come to. It shares the fate of the count, if the count holds it."""
    own = Tag("place" if is_containing(rate) else "for", count.thing, "")
    marks = frozenset({"loose", "lot"})
    derived = rate.variant(
        given="derived",
        per=rate.per[1:],
        tags=(*rate.tags, *count.tags, own),
        marks=marks,
        whole=None,
        typical=(),
        predicate="",
    )
    if is_containing(rate):
        derived.thing = next(
            (aim for aim in count.tagged("for") if aim.noun == rate.thing.noun), rate.thing
        )
        if count.thing.stuff == rate.thing.noun and not rate.thing.traits:
            derived.thing = replace(rate.thing, traits=count.thing.traits - {rate.thing.noun})
    if derived.who is not None and overlap(derived.who, rate.per[0]):
        derived.who = None
    if rate.relation == "cost":
        derived.recast("event", "pay")
        derived.who, derived.order, derived.tense, derived.mood = (
            count.who,
            count.order,
            count.tense,
            count.mood,
        )
        if count.relation == "need":
            derived.mood = "want"
        elif count.relation == "sell":
            derived.relation, derived.effect = "earn", "gain"
        elif count.relation in BUYING:
            derived.effect = "give"
        derived.tags = tuple(tag for tag in derived.tags if tag.slot not in ("to", "from"))
    elif is_containing(rate) and count.role != "count":
        derived.role, derived.relation, derived.effect = count.role, count.relation, count.effect
        derived.who, derived.order, derived.tense = count.who, count.order, count.tense
        derived.marks |= count.marks & {"start", "now", "left", "more", "not", "passive", "later"}
        derived.mood = count.mood if rate.mood == "fact" or count.role == "event" else rate.mood
        stocked = any(
            not m.per and m.sized and m.order < count.order and overlap(m.thing, rate.thing)
            for m in mentions
        )
        if (count.whole is not None and count.role == "state") or (
            count.relation == "make" and stocked
        ):
            raise unplaced(count.span)
    elif derived.who is None and not is_anyone(count.who) and rate.role == "state":
        derived.who = count.who
    if derived.role == "attribute":
        derived.role, derived.relation = "state", "have"
    return derived
