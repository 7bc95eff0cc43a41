"""Rewordings of a verb, so that the question and the story say the same thing in one way.

Throughout, `alike` are the story's quantities of the things that are asked about.
"""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import END, Mention
from askfirst.readers.english.words.verbs import LIGHT, POSTURE, includes
from askfirst.readers.english.world.matching import LOSSES, opposed
from askfirst.readers.english.world.nesting import CHANGING
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.rate_terms import sides_of
from askfirst.readers.english.world.sheet import Sheet

_SIZES = ("weight", "length", "height", "duration", "size")
_APPEARING = ("neither", "arrive", "unknown", "put")


def recast_verbs(sheet: Sheet, question: Mention, alike: list[Mention]) -> None:
    """Apply each change of verb that fits."""
    _count_visits(question, alike)
    _read_as_state(question, alike)
    _read_doing_as_event(question, alike)
    _read_time_spent(question, alike)
    _adopt_verb(sheet, question)
    _open_stock(question, alike)


def _count_visits(question: Mention, alike: list[Mention]) -> None:
    """If there were 40 visitors on Monday, then 40 came on Monday."""
    visits = question.effect == "arrive" or question.relation in ("visit", "attend")
    if visits and all(m.tagged("time") for m in alike):
        for day in alike:
            if day.role == "state" and not day.marked("left", "now") and not day.tagged("doing"):
                day.recast("event", "come", "arrive")
                day.who = None


def _read_as_state(question: Mention, alike: list[Mention]) -> None:
    """What somebody keeps, those who live somewhere, and what several weigh are all amounts."""
    verb = question.relation
    kept = verb in ("keep", "stay") and all(m.relation != verb for m in alike)
    posed = question.marked("subject") and verb in POSTURE
    present = posed and all(m.role == "state" for m in alike)
    if kept or present:
        for side in sides_of(question) if present else [question]:
            side.recast("state", "have")
            side.order = END
            if kept:
                side.marks |= {"left"}
    elif _is_size_of_amount(question, alike):
        question.recast("state", "have")
        question.who, question.typical = None, ()


def _is_size_of_amount(question: Mention, alike: list[Mention]) -> bool:
    """Whether it asks for a weight or the like, and the story tells only of rates or amounts."""
    if question.role != "attribute" or question.relation not in _SIZES:
        return False
    if question.comparison is not None or question.per:
        return False
    if any(m.per or (m.typical and question.partners) for m in alike):
        return True
    return all(m.role != "attribute" and m.effect == "neither" for m in alike)


def _read_doing_as_event(question: Mention, alike: list[Mention]) -> None:
    """Those that "are swimming" are those that swim, if that is all that the story tells."""
    doings = [tag for tag in question.tags if tag.slot == "doing" and not tag.text]
    if not doings or not alike or any(has_tag(m, doings[0]) for m in alike):
        return
    if all(m.relation == doings[0].entity.noun for m in alike):
        question.recast("event", alike[0].relation, alike[0].effect)
        question.tags = tuple(tag for tag in question.tags if tag not in doings)


def _read_time_spent(question: Mention, alike: list[Mention]) -> None:
    """The time that he "spends reading" is the time that he reads."""
    verbs = {m.relation for m in alike}
    for side in sides_of(question):
        if side.relation not in ("spend", "take") or side.relation in verbs:
            continue
        doings = [tag for tag in side.tags if tag.slot == "doing" and tag.entity.noun in verbs]
        if doings:
            side.relation = doings[0].entity.noun
            side.tags = tuple(tag for tag in side.tags if tag is not doings[0])


def _adopt_verb(sheet: Sheet, question: Mention) -> None:
    """A question with a verb that the story never uses may be about the story's one deed."""
    if not _asks_plain_deed(question):
        return
    sides = sides_of(question)
    amounts = (m for m in sheet.mentions if m.firm and m.role != "count")
    told = [m for m in amounts if any(overlap(m.thing, side.thing) for side in sides)]
    deeds = [m for m in told if m.role == "event"] or told
    if not _is_one_other_verb(sides, deeds) or any(m.per or m.marked("not") for m in told):
        return
    deed = deeds[0]
    if not _may_mean(question, deeds, told) or not _stands_alone(question, deed, told):
        return
    sheet.leap("light verb" if question.relation in LIGHT else "other verb", question)
    for side in sides:
        side.recast(deed.role, deed.relation, deed.effect)
        side.mood = deed.mood


def _asks_plain_deed(question: Mention) -> bool:
    """Whether it asks only how much was done."""
    if question.role != "event" or question.mood != "fact" or question.partners:
        return False
    qualified = question.marked("not", "left", "still", "change", "stranded to")
    return not qualified and question.relation not in ("change", "need")


def _is_one_other_verb(sides: list[Mention], deeds: list[Mention]) -> bool:
    """Whether the question has one verb and the deeds have one that it does not include."""
    if len({m.relation for m in deeds}) != 1 or len({side.relation for side in sides}) != 1:
        return False
    return not includes(sides[0].relation, deeds[0].relation)


def _may_mean(question: Mention, deeds: list[Mention], told: list[Mention]) -> bool:
    """Whether the question's verb could be another word for that of the deeds."""
    deed, light = deeds[0], question.relation in LIGHT
    if opposed(question, deed) and not (light and question.marked("subject")):
        return False
    if any(m.marked("size") for m in deeds) or (not light and any(map(_is_staged, deeds))):
        return False
    if _is_size_sought(question, deeds):
        return True
    if len(deeds) < 2 or any(m.marked("left", "now", "part") for m in told):
        return False
    both_change = question.effect in CHANGING and deed.effect in CHANGING
    return light or not both_change or question.effect == deed.effect


def _is_staged(deed: Mention) -> bool:
    """Whether it is told as coming before or after another."""
    if deed.marked("later", "earlier", "start"):
        return True
    return any(time.traits & {"before", "after"} for time in deed.tagged("time"))


def _is_size_sought(question: Mention, deeds: list[Mention]) -> bool:
    """Whether the deed is only of "some", and goes the way that the question's does."""
    deed = deeds[0]
    if deed.given != "vague":
        return False
    lone_match = len(deeds) == 1 and deed.effect in (question.effect, "unknown")
    return lone_match or {deed.effect, question.effect} <= LOSSES


def _stands_alone(question: Mention, deed: Mention, told: list[Mention]) -> bool:
    """Whether the story has no stock before and after, whose change could be what is asked."""
    if deed.role == "event":
        later_stock = any(m.role == "state" and m.order > deed.order for m in told)
        return not later_stock and not any(m.given == "absent" for m in told)
    if question.effect in CHANGING or question.thing.measure or deed.role == "attribute":
        return False
    if any(m.tagged("time", "anchor") or m.order < 0 for m in told):
        return False
    return len({(m.who, m.thing, m.tags) for m in told}) == len(told)


def _open_stock(question: Mention, alike: list[Mention]) -> None:
    """If some of those that were seen or came then leave, the rest are what is left."""
    if len(alike) < 2 or question.role != "state" or not question.marked("left", "still", "now"):
        return
    first, second = alike[:2]
    sliced = first.relation == "cut" and first.thing.noun in ("slice", "piece")
    if sliced and second.effect == "loss":
        first.effect = "make"
    if _may_appear(first) and _takes_from(question, first, second):
        placed = first.effect == "put" and first.tagged("place", "to")
        first.effect = "put" if placed else "arrive"
        first.marks |= {"opens"}


def _may_appear(mention: Mention) -> bool:
    """Whether it is an event that could bring things on the scene, as "saw 9 birds" does."""
    happens = mention.role == "event" and mention.mood == "fact" and mention.effect in _APPEARING
    return happens and not mention.per and not mention.marked("more")


def _takes_from(question: Mention, first: Mention, second: Mention) -> bool:
    """Whether the second takes away some of those that the first tells of."""
    if second.effect == "depart":
        return True
    if second.marked("part", "passive") and second.effect in ("loss", "give", "take"):
        return True
    lost = second.effect in ("loss", "give")
    return lost and first.effect == "unknown" and question.marked("left")
