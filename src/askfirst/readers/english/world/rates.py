"""Rates: a total is the rate times the count, whichever of the three is unknown."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, covers, overlap, related, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.timeline import END
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import BUYING, includes
from askfirst.readers.english.world.amounts import separate
from askfirst.readers.english.world.matching import (
    GAINS,
    LOSSES,
    has_tag,
    is_anyone,
    of_thing,
)
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import label, one, things

_CHANGING = GAINS | LOSSES | {"put", "take"}
_COUNTED_TIMES = frozenset({"day", "week", "month", "year"})


def link_rates(sheet: Sheet) -> None:
    """Apply every rate that the story gives a count or a total for; then ask for what one lacks."""
    _combine_listed(sheet)
    pending = [m for m in sheet.current() if m.per and m.given != "unstated"]
    made = {m.thing.noun for m in pending}
    pending.sort(key=lambda rate: rate.per[-1].noun in made)
    for step in (_from_count, _from_total, _from_count, _from_missing_count):
        progress = True
        while progress:
            progress = False
            for rate in list(pending):
                known = len(sheet.mentions)
                if step(sheet, rate):
                    pending.remove(rate)
                    pending.extend(m for m in sheet.mentions[known:] if m.per)
                    progress = True
    for count, rates in sheet.applied.items():
        if count.thing.measure and any(count.thing.measure == rate.thing.measure for rate in rates):
            sheet.spent.add(count)


def _combine_listed(sheet: Sheet) -> None:
    """With 5 red and 2 green in each bowl, and a count of them all, each bowl has 7."""
    rates = [m for m in sheet.story.mentions if m.per and m.given == "stated"]
    if len(rates) < 2 or not all("gapped" in m.marks and m.per == rates[0].per for m in rates[1:]):
        return
    wholes = [m for m in sheet.story.mentions if not m.per and m.sized and all(covers(m.thing, rate.thing) for rate in rates)]
    if wholes and _is_asked(sheet, rates[0].per[0]):
        both = sheet.add(rates[0].variant(given="derived", thing=wholes[0].thing, tags=()))
        sheet.define(both, total([sheet.amount(m, both.thing) for m in rates]), "are those of each sort together")
        sheet.spent.update(rates)


def asked_things(sheet: Sheet) -> list[Entity]:
    """What the question counts, unless it asks for a rate."""
    question = sheet.question
    standard = [question.comparison.standard] if question.comparison else []
    return [m.thing for m in (question, *standard) if not m.per]


def _is_asked(sheet: Sheet, thing: Entity) -> bool:
    rates = [m for m in sheet.story.mentions if m.per and m.thing.measure == m.per[0].measure == "time"]
    if rates and thing.measure == "time" and sheet.question.thing.noun in UNITS:
        return any(asked.noun == thing.noun for asked in asked_things(sheet))
    return any(overlap(asked, thing) for asked in asked_things(sheet))


def counts_of(sheet: Sheet, rate: Mention, kind: Entity) -> list[Mention]:
    """The mentions that say how many there are of what a rate is for, or of what it counts."""
    own = [m for m in rate.partners if overlap(kind, m.thing) and m is not rate and not m.per]
    posed = [m for m in sheet.question.partners if overlap(kind, m.thing) and not m.per]
    if posed and not covers(kind, posed[0].thing) and sum(bool(m.per) for m in sheet.story.mentions) > 1:
        raise unplaced(posed[0].span)
    if posed and "definite" in posed[0].marks and posed[0].role == "count" and kind is not rate.thing and len(_totals(sheet, rate)) > 1:
        raise unplaced(posed[0].span)
    if posed or own:
        return posed or own
    pool = [m for m in sheet.current() if not m.per and m.given != "unstated" and (m.role != "attribute" or kind.measure) and rate not in sheet.origins.get(m, ())]
    rivals = any(m.per and m.thing == rate.thing and m.per != rate.per for m in sheet.story.mentions)
    if kind.measure == "time" == rate.thing.measure == rate.per[0].measure:
        pool = [m for m in pool if m.thing.noun != (rate.per[0] if kind is rate.thing else rate.thing).noun]
    found = of_thing(sheet, kind, pool)
    if not found and not rivals:
        found = [m for m in pool if covers(m.thing, kind) and not m.thing.members and not (covers(m.thing, rate.thing) and covers(m.thing, rate.per[0]))]
    if not kind.traits and not kind.measure:
        found += [m for m in pool if m not in found and m.thing.noun == kind.noun]
    for mention in sheet.story.mentions:
        if mention.given == "unstated" and mention.effect == "loss" and mention.relation != "use" and overlap(mention.thing, kind) and mention.thing.traits:
            raise unplaced(mention.span)
    firm = [m for m in found if "soft" not in m.marks]
    if rate.relation == "cost":
        firm += [m for m in found if "soft" in m.marks and m.relation in BUYING | {"sell"}]
    found = [m for m in firm if not _is_elsewhere(rate, m)]
    sheet.set_aside.update(m for m in firm if m not in found)
    return found


def _is_elsewhere(rate: Mention, count: Mention) -> bool:
    """Whether the count is another person's, or of another occasion, than the rate."""
    ours, theirs = rate.who, count.who
    if ours is not None and theirs is not None and ours.named and theirs.named and rate.relation != "cost" and not same_party(ours, theirs) and count.effect not in LOSSES and count.whole is None:
        return True
    if theirs is not None and theirs.plural and count.role == "event" and not theirs.is_person and theirs.noun != "they" and not related(theirs, rate.thing):
        return True
    for tag in rate.tags:
        if tag.slot in ("time", "doing", "place") and count.tagged(tag.slot) and not has_tag(count, tag):
            if tag.slot != "place" or any(place.noun == tag.entity.noun for place in count.tagged("place")):
                return True
    return False


def _contains(rate: Mention) -> bool:
    """Whether the rate says what each thing holds or is, so that it goes where the thing goes."""
    return (rate.role == "state" or (rate.role == "attribute" and rate.relation != "cost")) and not rate.per[0].measure


def _as_one(sheet: Sheet, rate: Mention, counts: list[Mention], kind: Entity) -> list[Mention]:
    """Counts that can be added: like events, or else the stock that they leave."""
    if len(counts) == 1:
        return counts
    if kind is rate.thing and (rests := [m for m in counts if m.given == "rest"]):
        return rests
    priced = rate.relation == "cost" and kind is not rate.thing
    if any(m.whole is not None and m.effect not in _CHANGING and m.given != "rest" for m in counts):
        raise unplaced(rate.span)
    acted = [m for m in counts if m.role == "event" and (includes(rate.relation, m.relation) or (priced and m.relation in BUYING | {"sell"}))]
    acted = [m for m in counts if any(overlap(aim, rate.per[0]) for aim in m.tagged("for")) and kind is rate.thing] or acted
    if acted:
        sheet.set_aside.update(m for m in counts if m not in acted and priced)
        return separate(acted)
    events = [m for m in counts if m.role == "event"]
    states = [m for m in counts if m.role != "event"]
    effects = {"gain" if m.effect in GAINS else m.effect for m in events}
    if not states and len(effects) == 1 and (effects & _CHANGING or len({m.relation for m in events}) == 1):
        return separate(events)
    if not events and not any(m.whole or m.marks & {"left", "now", "total"} for m in states):
        if any(m.role == "attribute" for m in states) or len({m.mood for m in states}) > 1:
            raise unplaced(counts[-1].span)
        return states
    if not effects & (_CHANGING | {"unknown"}):
        raise unplaced(counts[-1].span)
    first = min(counts, key=lambda m: m.order)
    thing = first.thing if all(m.thing == first.thing for m in counts) else kind
    owners = {m.who for m in counts if m.role == "state" or m.effect in GAINS}
    stock = Mention(thing, "state", "have", "derived", first.span, who=first.who if len(owners) == 1 else None, marks=frozenset({"implied", "left"}), tense=first.tense, order=END - 1)
    return [sheet.add(stock)]


def _from_count(sheet: Sheet, rate: Mention) -> bool:
    """The count is given, so the total follows; or the total is given too, and the rate follows."""
    kind = rate.per[0]
    counts = counts_of(sheet, rate, kind)
    if not counts or (rate.sized and not any(m.sized for m in counts) and not _is_asked(sheet, rate.thing) and _totals(sheet, rate)):
        return False
    if rate.sized and _is_asked(sheet, kind) and not _is_asked(sheet, rate.thing) and _totals(sheet, rate):
        return False
    if rate is sheet.question_rate or not rate.sized:
        listed = rate.relation == "cost" and sum(m.relation in BUYING for m in sheet.story.mentions) > 1
        totals = [] if _is_asked(sheet, rate.thing) or "priced" in rate.marks or listed else _totals(sheet, rate)
        if not is_anyone(rate.who) and len({m.who for m in totals if m.role == "event" and m.effect not in LOSSES}) > 1:
            raise unplaced(rate.span)
        if totals and len(rate.per) == 1:
            shared = total([sheet.amount(m, rate.thing) for m in _as_one(sheet, rate, totals, rate.thing)])
            count = total([_count(sheet, rate, m) for m in _as_one(sheet, rate, counts, kind)])
            _share_out(sheet, rate, shared, count)
            return True
    if any(m.whole is not None for m in counts) and not all(m.effect in LOSSES or m.whole is None for m in counts):
        raise unplaced(rate.span)
    if not _contains(rate):
        counts = _as_one(sheet, rate, counts, kind)
    fellows = [m for m in sheet.story.mentions if m is not rate and m.per == rate.per]
    if len(counts) > 1 and fellows and not any("gapped" in m.marks for m in (rate, *fellows)):
        raise unplaced(rate.span)
    if any(m.given == "share" and m.value == 1 for m in sheet.story.mentions):
        raise unplaced(rate.span)
    for count in counts:
        others = [m for m in sheet.applied.setdefault(count, []) if overlap(m.thing, rate.thing) and (m.thing.measure or m.thing == rate.thing)]
        if others and (len(counts) > 1 or not _go_together(others[0], rate)):
            raise unplaced(rate.span)
        if rate.relation == "cost" and count.effect == "make" and sheet.question.relation in ("spend", "pay"):
            raise unplaced(count.span)
        sheet.applied[count].append(rate)
        _multiply(sheet, rate, count, alone=len(counts) == 1)
    return True


def _go_together(one: Mention, other: Mention) -> bool:
    """Whether two rates can both hold of one count: hours a day at each of two subjects."""
    if one.tagged("anchor") or other.tagged("anchor") or "cost" in (one.relation, other.relation):
        return False
    return one.per == other.per and (one.who != other.who or "gapped" in other.marks)


def _share_out(sheet: Sheet, rate: Mention, shared: Expr, count: Expr) -> None:
    leftover = any((m.given == "rest" and not sheet.has_variable(m)) or (m.given == "vague" and "left" in m.marks) for m in sheet.story.mentions)
    if leftover or (rate.relation == "cost" and any(m.relation == "cost" and m.sized and m is not rate and not sheet.has_variable(m) for m in sheet.mentions)):
        raise unplaced(rate.span)
    sheet.imply(op("eq", shared, op("mul", sheet.ref(rate), count)), f"the {things(rate.thing)} are the same for each {one(rate.per[0])}")


def _count(sheet: Sheet, rate: Mention, count: Mention) -> Expr:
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


def _multiply(sheet: Sheet, rate: Mention, count: Mention, *, alone: bool) -> None:
    """Bring in the total for one count, or give it to the vague mention that stands for it."""
    derived = _total_for(rate, count, sheet.mentions)
    product = op("mul", _count(sheet, rate, count), sheet.ref(rate))
    vague = [m for m in sheet.current() if m.given == "vague" and m.per == derived.per and m is not rate and m.role != "count" and covers(m.thing, derived.thing) and (includes(m.relation, derived.relation) or not any(o is not m and o is not rate and overlap(o.thing, m.thing) for o in sheet.current()))]
    if alone and len(vague) == 1 and rate.sized and count.sized:
        derived = vague[0]
        derived.given, derived.marks = "derived", derived.marks - {"soft"} | {"loose"}
    else:
        sheet.add(derived)
    sheet.origins[derived] = (rate, *sheet.origins.get(count, ()), *sheet.origins.get(rate, ()))
    called = f"{things(rate.thing)} for the {label(count)}" if not derived.per else None
    sheet.ref(derived, called)
    sheet.define(derived, product, f"are the same for each {one(rate.per[0])}")


def _total_for(rate: Mention, count: Mention, mentions: list[Mention]) -> Mention:
    """What a rate and a count come to. It shares the fate of the count, if the count holds it."""
    own = Tag("place" if _contains(rate) else "for", count.thing, "")
    marks = frozenset({"loose", "lot"})
    derived = rate.variant(given="derived", per=rate.per[1:], tags=(*rate.tags, *count.tags, own), marks=marks, whole=None, typical=(), predicate="")
    if _contains(rate):
        derived.thing = next((aim for aim in count.tagged("for") if aim.noun == rate.thing.noun), rate.thing)
        if count.thing.stuff == rate.thing.noun and not rate.thing.traits:
            derived.thing = replace(rate.thing, traits=count.thing.traits - {rate.thing.noun})
    if derived.who is not None and overlap(derived.who, rate.per[0]):
        derived.who = None
    if rate.relation == "cost":
        derived.role, derived.relation, derived.effect = "event", "pay", "neither"
        derived.who, derived.order, derived.tense, derived.mood = count.who, count.order, count.tense, count.mood
        if count.relation == "need":
            derived.mood = "want"
        elif count.relation == "sell":
            derived.relation, derived.effect = "earn", "gain"
        elif count.relation in BUYING:
            derived.effect = "give"
        derived.tags = tuple(tag for tag in derived.tags if tag.slot not in ("to", "from"))
    elif _contains(rate) and count.role != "count":
        derived.role, derived.relation, derived.effect = count.role, count.relation, count.effect
        derived.who, derived.order, derived.tense = count.who, count.order, count.tense
        derived.marks |= count.marks & {"start", "now", "left", "more", "not", "passive", "later"}
        derived.mood = count.mood if rate.mood == "fact" or count.role == "event" else rate.mood
        stocked = any(not m.per and m.sized and m.order < count.order and overlap(m.thing, rate.thing) for m in mentions)
        if (count.whole is not None and count.role == "state") or (count.relation == "make" and stocked):
            raise unplaced(count.span)
    elif derived.who is None and not is_anyone(count.who) and rate.role == "state":
        derived.who = count.who
    if derived.role == "attribute":
        derived.role, derived.relation = "state", "have"
    return derived


def _totals(sheet: Sheet, rate: Mention) -> list[Mention]:
    """The mentions that say how much there is of what a rate counts."""
    found = [m for m in counts_of(sheet, replace(rate, partners=[]), rate.thing) if rate not in sheet.origins.get(m, ())]
    if rate.relation == "cost" and all(m in sheet.origins for m in found):
        return []
    for tag in sheet.question.tags:
        if tag.slot in ("time", "place", "doing", "for") and any(has_tag(m, tag) for m in found) and all(m.role == "event" for m in found):
            sheet.set_aside.update(m for m in found if not has_tag(m, tag) and m.tagged(tag.slot))
            found = [m for m in found if has_tag(m, tag) or not m.tagged(tag.slot)]
    return found if any(m.sized for m in found) or _is_asked(sheet, rate.per[0]) or rate is sheet.question_rate else []


def _from_total(sheet: Sheet, rate: Mention) -> bool:
    """The total and the rate give the count."""
    kind = rate.per[0]
    if len(rate.per) > 1 or _is_asked(sheet, rate.thing) or not _leads_to_question(sheet, kind, {rate}):
        return False
    if any(other is not rate and other.per and overlap(other.per[0], kind) and overlap(other.thing, rate.thing) for other in sheet.current()):
        return False
    rivals = [m for m in sheet.current() if m is not rate and m.per == rate.per]
    who = sheet.question.who
    if rivals and _is_asked(sheet, kind):
        if who is not None and not overlap(who, rate.thing) and any(overlap(who, m.thing) for m in rivals):
            sheet.set_aside.add(rate)
        if who is None or not covers(who, rate.thing):
            if any(_totals(sheet, rival) for rival in rivals):
                return False
    totals = _totals(sheet, rate)
    if not totals and rate.sized and _is_asked(sheet, kind) and not any(m.sized for m in counts_of(sheet, rate, kind)):
        totals = [sheet.add(_total_for(rate, Mention(kind, "count", "with", "absent", rate.span), []))]
        totals[0].given, totals[0].marks, totals[0].tags, totals[0].mood = "absent", frozenset({"total"}), (), "fact"
        if rate.relation == "cost":
            totals[0].role, totals[0].relation, totals[0].who = "state", "have", sheet.question.who
    if not totals:
        return False
    if rate.role == "event" and rate.effect in LOSSES | GAINS and any(m.marks & {"left", "now"} for m in totals):
        if counts_of(sheet, rate, kind) or not _is_asked(sheet, kind):
            raise unplaced(rate.span)
        times = Mention(kind, "event", "need", "derived", rate.span, marks=frozenset({"loose", "quotient"}), order=rate.order)
        _multiply(sheet, rate, sheet.add(times), alone=True)
        return True
    if any("total" in m.marks or m.relation == rate.relation for m in totals) and len(totals) > 1 and len({m.relation for m in totals}) > 1 and not any(m.role == "state" or m.effect in GAINS for m in totals):
        raise unplaced(rate.span)
    shared = total([sheet.amount(m, rate.thing) for m in _as_one(sheet, rate, totals, rate.thing)])
    vague = [m for m in counts_of(sheet, rate, kind) if m.given == "vague"]
    question = sheet.question
    if len(vague) == 1:
        count = vague[0]
        count.given, count.marks = "derived", count.marks | {"loose", "quotient"}
    else:
        thing = question.thing if _is_asked(sheet, kind) and not kind.measure else kind
        count = sheet.add(Mention(thing, "event", "need", "derived", rate.span, marks=frozenset({"loose", "quotient"}), order=rate.order))
        sheet.ref(count, things(thing))
    sheet.origins[count] = (rate,)
    rounding = _rounding(sheet, rate) if _is_asked(sheet, kind) else None
    quotient = sheet.value(op("div", shared, sheet.ref(rate)))
    if kind.noun in _COUNTED_TIMES and rounding is None and quotient is not None and quotient.denominator > 1:
        options = {"exact": "exactly", "ceil": "rounded up", "floor": "rounded down"}
        rounding = sheet.setting.choose("rounding", question.span, options, things=things(kind))
        rounding = None if rounding == "exact" else rounding
    if rounding is None:
        product = op("mul", sheet.amount(count, kind), sheet.ref(rate))
        sheet.imply(op("eq", shared, product), f"the {things(rate.thing)} are the same for each {one(kind)}")
    else:
        why = "are enough for all" if rounding == "ceil" else "are only the whole ones"
        sheet.define(count, op(rounding, op("div", shared, sheet.ref(rate))), why)
    return True


def _leads_to_question(sheet: Sheet, kind: Entity, seen: set[Mention]) -> bool:
    if _is_asked(sheet, kind) or any(overlap(unit, kind) for unit in sheet.question.per) or overlap(sheet.question.thing, kind):
        return True
    for rate in sheet.current():
        if rate.per and rate not in seen:
            seen.add(rate)
            if overlap(rate.per[0], kind) and _leads_to_question(sheet, rate.thing, seen):
                return True
            if overlap(rate.thing, kind) and _leads_to_question(sheet, rate.per[0], seen):
                return True
    return False


def _rounding(sheet: Sheet, rate: Mention) -> str | None:
    """Enough buses for everyone, or as many full boxes as there can be; otherwise it is exact."""
    question = sheet.question
    if question.thing.traits & {"full", "complete", "whole"}:
        if question.tagged("aim") or question.relation == "need":
            raise unplaced(question.span)
        return "floor"
    if question.thing.measure:
        return None
    if question.mood == "need" or question.relation in ("need", "take"):
        return "ceil"
    if question.relation in ("fill", "fill_up") or any(tag.entity.noun == "completely" for tag in question.tags):
        return "floor"
    if question.mood == "can":
        return None if question.who is None and question.role == "state" else "floor"
    return "ceil" if rate.mood == "can" and question.tense == "future" and rate.per[0].noun == "occasion" else None


def _from_missing_count(sheet: Sheet, rate: Mention) -> bool:
    """The question needs a count that the story never gives."""
    kind = rate.per[0]
    wanted = _is_asked(sheet, rate.thing) or (rate is sheet.question_rate and bool(_totals(sheet, rate)))
    if not wanted or (rate.relation == "cost" and any(m.relation in BUYING | {"sell"} and "soft" not in m.marks for m in sheet.story.mentions)):
        return False
    if counts_of(sheet, rate, kind):
        return _from_count(sheet, rate) if rate is sheet.question_rate else False
    if (not rate.sized and rate is not sheet.question_rate and rate.given != "vague"):
        return False
    if rate is not sheet.question_rate and any(not m.per and overlap(m.thing, rate.thing) and m.sized and not sheet.origins.get(m) for m in sheet.current()):
        return False
    rate.partners.append(sheet.add(Mention(kind, "count", "with", "absent", rate.span, tense=rate.tense)))
    return _from_count(sheet, rate)
