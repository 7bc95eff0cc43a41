"""A question put into the story's own terms."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import (
    Entity,
    akin,
    covers,
    is_anyone,
    overlap,
    same_party,
)
from askfirst.readers.english.meaning.mentions import END, Comparison, Mention
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.kinds import COLLECTIVES, CONTAINERS, surely_not
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.matching import GAINS, LOSSES, split
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.rate_terms import sides_of
from askfirst.readers.english.world.recasting import recast_verbs
from askfirst.readers.english.world.sheet import Sheet

_SURPLUS = frozenset({"extra", "spare", "unused"})
_FULL = frozenset({"full", "complete"})
_SPANNING = ("by over", "by in", "by during")


def reword(sheet: Sheet) -> None:
    """Apply each rewording that fits the question."""
    question = sheet.question
    if question.comparison is None:
        if question.marked("difference"):
            _split_difference(question)
        elif question.marked("more", "fewer") and question.mood == "fact":
            _supply_standard(sheet, question)
    _read_full(sheet, question)
    _read_one(sheet, question)
    _mark_spanning_total(sheet, question)
    _mark_closing_total(sheet, question)
    _read_surplus(sheet, question)
    _take_in_members(sheet, question)
    alike = [m for m in sheet.mentions if m.firm and overlap(m.thing, question.thing)]
    _read_speed(sheet, question)
    recast_verbs(sheet, question, alike)
    _read_time(sheet, question)
    _read_habit(sheet, question, alike)
    _drop_new(sheet, question)


def _split_difference(question: Mention) -> None:
    """The difference between "cats and dogs" is between the cats and the dogs."""
    parts = split(question)
    if len(parts) != 2:
        raise unsupported(question.span)
    question.thing, question.who, question.tags = parts[0].thing, parts[0].who, parts[0].tags
    question.comparison = Comparison(parts[1].variant())


def _supply_standard(sheet: Sheet, question: Mention) -> None:
    """A bare "how many more does Ben have" compares him with the story's one other holder."""
    told = [m for m in sheet.mentions if m.firm]
    if len(told) != 2 or not all(_is_comparable(question, m) for m in told):
        return
    others = (
        [m for m in told if _is_other_holder(question.who, m.who)]
        or [m for m in told if not all(has_tag(m, tag) for tag in question.tags)]
        or [m for m in told if not overlap(m.thing, question.thing)]
    )
    if len(others) == 1:
        question.comparison = Comparison(others[0], direction=1 if question.marked("more") else -1)
        question.marks -= {"more", "fewer"}


def _is_comparable(question: Mention, mention: Mention) -> bool:
    """Whether it is the sort of quantity that the question asks for."""
    same_verb = includes(question.relation, mention.relation)
    return same_verb and mention.per == question.per and akin(mention.thing, question.thing)


def _is_other_holder(wanted: Entity | None, who: Entity | None) -> bool:
    """Whether both are known, and are not the same."""
    if wanted is None or who is None or is_anyone(wanted):
        return False
    return not same_party(who, wanted)


def _read_full(sheet: Sheet, question: Mention) -> None:
    """Beside a rate, "full boxes" are no sort of box: they are those that can be filled."""
    if question.thing.traits & _FULL and any(m.per or m.typical for m in sheet.mentions):
        question.thing = question.thing.but(traits=question.thing.traits - _FULL)
        question.marks |= {"full"}


def _read_one(sheet: Sheet, question: Mention) -> None:
    """What "one chick" gets is what each gets, if the story counts chicks."""
    who = question.who
    if who is None or "one" not in who.traits:
        return
    if any(akin(who, one) for m in sheet.mentions for one in (m.thing, *m.per)):
        each = who.but(traits=who.traits - {"one"}, text=who.text.removeprefix("one "))
        question.per, question.who = (*question.per, each), None


def _mark_spanning_total(sheet: Sheet, question: Mention) -> None:
    """What is done "over three days" is a total, if the story and the question name three days."""
    if question.comparison is not None or question.per or question.partners:
        return
    told = [m for m in sheet.mentions if m.firm and not m.per and m.thing == question.thing]
    wholes = [m for m in told if len(m.partners) == 1 and m.partners[0].marked(*_SPANNING)]
    if len(wholes) != 1:
        return
    whole, period = wholes[0], wholes[0].partners[0]
    parts = [question, *(m for m in told if m is not whole and m.given != "vague")]
    settings = {frozenset(tag.entity for tag in m.tags if tag not in whole.tags) for m in parts}
    one_each = period.value == len(settings) == len(parts) > 1 and all(settings)
    if one_each and all(m.relation == whole.relation for m in parts):
        whole.marks |= {"total"}
        whole.partners = ()
        sheet.absorbed.add(period)
        sheet.retire(period)


def _mark_closing_total(sheet: Sheet, question: Mention) -> None:
    """After "4 in the car and some in the van", "if he used 27" is what he used in all."""
    told = [m for m in sheet.mentions if m.firm]
    if len(told) < 3 or question.role != "event" or question.comparison is not None:
        return
    *parts, whole = told
    plain = whole.given == "stated" and not (whole.tags or whole.per or whole.partners)
    if not plain or not whole.marked("supposed") or whole.marked("more", "also", "later", "part"):
        return
    alike = all((m.who, m.relation) == (whole.who, whole.relation) and not m.per for m in parts)
    narrower = all(
        covers(whole.thing, m.thing) and (m.tags or m.thing != whole.thing) for m in parts
    )
    if alike and narrower and sum(m.given == "vague" for m in parts) == 1:
        whole.marks |= {"total"}


def _read_surplus(sheet: Sheet, question: Mention) -> None:
    """The "extra" or "unused" ones are those that are left, if the story uses some up."""
    surplus = question.thing.traits & _SURPLUS
    if not surplus or question.mood != "fact" or question.relation == "need":
        return
    used_up = any(m.effect in LOSSES or m.relation in ("need", "take") for m in sheet.mentions[1:])
    if used_up and not any(m.thing.traits & _SURPLUS for m in sheet.mentions):
        question.thing = question.thing.but(traits=question.thing.traits - surplus)
        question.recast("state", "have")
        question.base, question.order = None, END
        question.marks = (question.marks - {"part"}) | {"left"}
        sheet.leap("surplus", question)


def _take_in_members(sheet: Sheet, question: Mention) -> None:
    """A word that the story never counts may be the name for all that it lists: "materials"."""
    told, wanted = [m for m in sheet.mentions if m.firm], question.thing
    if question.comparison is not None or question.per or wanted.members:
        return
    if not _is_plain_list(told) or any(overlap(wanted, m.thing) for m in told):
        return
    kind = wanted.noun if wanted.stuff is None or wanted.stuff == "piece" else wanted.stuff
    if kind != wanted.noun:
        general = kind in COLLECTIVES or (kind in sheet.story.words and question.marked("total"))
        if not general or not all(m.thing.noun == wanted.noun and m.thing.stuff for m in told):
            return
    elif kind in COLLECTIVES and all(_may_belong(m.thing, kind) for m in told):
        for mention in told:
            mention.thing = mention.thing.but(taught=(kind,))
    else:
        return
    question.thing = wanted.but(traits=frozenset())
    sheet.leap("name for all", question)


def _is_plain_list(told: list[Mention]) -> bool:
    """Whether they are several bare numbers, all told with one verb."""
    if len(told) < 2 or any(m.per or m.partners or m.given != "stated" for m in told):
        return False
    return len({(m.role, m.relation) for m in told}) == 1


def _may_belong(thing: Entity, kind: str) -> bool:
    """Whether it could be one of the kind, and not a measure or a container of it."""
    return not (thing.measure or thing.noun in CONTAINERS or surely_not(thing.noun, kind))


def _read_speed(sheet: Sheet, question: Mention) -> None:
    """A speed is a distance for each of the story's unit of time."""
    for mention in (*sheet.mentions, question):
        if mention.relation == "speed":
            mention.recast("event", "travel")
            mention.marks |= {"fast"}
    if question.marked("fast") and not question.per:
        times = {m.thing.noun for m in sheet.mentions if m.thing.measure == "time"}
        if len(times) != 1:
            raise unsupported(question.span)
        (unit,) = times
        question.per = (Entity(unit, text=unit),)
        question.marks |= {"average"}


def _read_time(sheet: Sheet, question: Mention) -> None:
    """The answer to "how long" is in the unit of time that the story's rates use."""
    if question.thing.noun != "time":
        return
    timed = [m.thing for m in sheet.mentions if m.thing.measure == "time" and m.per]
    timed = timed or [unit for m in sheet.mentions for unit in m.per if unit.measure == "time"]
    if len({one.noun for one in timed}) > 1:
        raise unsupported(question.span)
    if timed:
        unit = timed[0].but(traits=frozenset(), text=sheet.unit_text(timed[0]), plural=True)
        for side in sides_of(question):
            side.thing = unit


def _read_habit(sheet: Sheet, question: Mention, alike: list[Mention]) -> None:
    """A bare "how long does he practise" is for each day, if the story only tells of each day's."""
    if len(alike) < 2 or not _asks_habit(question):
        return
    per = alike[0].per
    if len(per) != 1 or per[0].noun != "day" or any(m.per != per for m in alike):
        return
    things = (*(m.thing for m in sheet.mentions), *question.typical)
    if not any(one.measure == "time" and not akin(one, question.thing) for one in things):
        sheet.leap("habit", question)
        for side in sides_of(question):
            side.per = per


def _asks_habit(question: Mention) -> bool:
    """Whether it asks what somebody does, and does not say when or for how long."""
    if question.per or question.partners or question.tagged("time"):
        return False
    return question.tense == "present" and question.role == "event" and question.mood == "fact"


def _drop_new(sheet: Sheet, question: Mention) -> None:
    """Those that come or are got are new, whether or not the story calls them so."""
    if "new" not in question.thing.traits or question.effect not in GAINS:
        return
    if not any(m.thing.traits & {"new", "old"} for m in sheet.mentions):
        question.thing = question.thing.but(traits=question.thing.traits - {"new"})
