"""The unit of an amount that names none: "how much flour", "how far"."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.kinds import is_a
from askfirst.readers.english.words.measures import MEASURES, UNITS


def measure_stuff(story: Story, everything: list[Mention]) -> None:
    """Read "how much flour" as so many cups of flour, if that is how the story measures it."""
    stated = [m.thing for m in everything if m.given == "stated" and m.firm]
    for mention in everything:
        stuff = mention.thing
        if not _may_lack_unit(mention) or any(akin(stuff, one) for one in stated):
            continue
        portions = _portions_of(stuff, stated, story)
        if portions and all(akin(portions[0], one) for one in portions):
            mention.thing = _in_portions(stuff, portions)


def _may_lack_unit(mention: Mention) -> bool:
    """Whether it is like "some flour". "How many apples" asks for a count."""
    stuff = mention.thing
    if stuff.measure or stuff.members or mention.given == "stated" or not mention.firm:
        return False
    return (
        not stuff.plural
        or mention.marked("part", "much")
        or mention.given not in ("asked", "absent")
    )


def _portions_of(stuff: Entity, stated: list[Entity], story: Story) -> list[Entity]:
    """The stated things that measure the stuff: "cups of flour", or else a bare "cups"."""
    portions = [
        one for one in stated if one.stuff and any(is_a(word, stuff.noun) for word in one.traits)
    ]
    known = stuff.noun in story.words or stuff.noun == "water"
    if portions or stuff.plural or not known:
        return portions
    return [one for one in stated if one.measure not in (None, "money", "time") and not one.stuff]


def _in_portions(stuff: Entity, portions: list[Entity]) -> Entity:
    """The stuff in the portions' unit, which is left open if they mix lengths or weights."""
    unit = portions[0]
    mixed = unit.measure in ("length", "weight") and any(one.noun != unit.noun for one in portions)
    return unit.but(
        noun=unit.measure if mixed else unit.noun,
        traits=stuff.words if unit.stuff else frozenset(),
        stuff=stuff.noun,
        text=f"{unit.text.partition(' of ')[0]} of {stuff.text}",
    )


def choose_units(story: Story, everything: list[Mention]) -> None:
    """Put "how much" and "how far" in the story's own unit."""
    for mention in everything:
        measure = mention.thing.noun
        if measure not in MEASURES or measure == "time":
            continue
        named = (one for m in everything for one in (m.thing, *m.per))
        units = {one.noun for one in named if one.measure == measure and one.noun in UNITS}
        if measure == "money" and (not units or "dollar" in units):
            units = {"dollar"}
        if len(units) > 1:
            story.leaps["choice of unit"] = mention.span
        if units:
            unit = min(units, key=lambda noun: UNITS[noun].size)
            mention.thing = mention.thing.but(noun=unit, text=plural(unit), plural=True)
