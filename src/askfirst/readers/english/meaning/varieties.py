"""Things that a story names in more than one way: "red pens", and later just "pens"."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from askfirst.readers.english.meaning.entities import Entity, akin, covers, group
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.meaning.portions import choose_units, measure_stuff
from askfirst.readers.english.words.kinds import CROWDS, is_a
from askfirst.readers.english.words.lexicon import look_up

_ONCE_A_DAY = ("morning", "afternoon", "evening", "night")


def unify_things(story: Story) -> None:
    """Give each thing one name throughout the story."""
    everything = story.everything()
    _keep_apart(story, everything)
    measure_stuff(story, everything)
    choose_units(story, everything)
    _join_synonyms(story, everything)
    _restore_stuff(everything)
    _restore_modifiers(story, everything)


def _rename(everything: list[Mention], noun: str, change: Callable[[Entity], Entity]) -> None:
    """Change every thing and unit that has this noun."""

    def renamed(one: Entity) -> Entity:
        return change(one) if one.noun == noun else one

    for mention in everything:
        mention.thing = group(tuple(map(renamed, mention.thing.each)))
        mention.per = tuple(map(renamed, mention.per))
        mention.typical = tuple(map(renamed, mention.typical))


def _keep_apart(story: Story, everything: list[Mention]) -> None:
    """A story with "4 birds and 2 storks" does not count the storks among the birds."""
    counted = [m for m in story.mentions if m.given == "stated" and not m.marked("part", "total")]
    pairs = [(a.thing, b.thing) for a, b in pairwise(counted) if b.marked("listed")]
    pairs += [(m.thing, m.comparison.standard.thing) for m in everything if m.comparison]
    for pair in pairs:
        for kind, member in (pair, pair[::-1]):
            plain_kind = not (kind.measure or kind.members)
            if plain_kind and kind.noun != member.noun and covers(kind, member):
                _rename(everything, member.noun, partial(_set_beside, kind))


def _set_beside(kind: Entity, thing: Entity) -> Entity:
    """The thing, no longer counted among that kind."""
    return thing.but(beside=thing.beside | {kind.noun})


def _join_synonyms(story: Story, everything: list[Mention]) -> None:
    """Read "each player" as one of the "friends", if those are the only people counted."""
    counted = [m.thing for m in everything if m.firm and not m.per and m.given != "absent"]
    moving = (m for m in everything if m.effect in ("arrive", "depart"))
    loose = [(unit, m) for m in everything for unit in m.per]
    loose += [(m.thing, m) for m in moving if m.thing.noun in CROWDS]
    for name, mention in loose:
        if name.noun in _ONCE_A_DAY and not any(akin(name, thing) for thing in counted):
            _replace(everything, name.noun, Entity("day", text="day"))
        elif (same := _synonym(name, mention, counted, everything)) is not None:
            story.leaps["synonym"] = mention.span
            _replace(everything, name.noun, same)


def _replace(everything: list[Mention], noun: str, thing: Entity) -> None:
    """Put the thing wherever the noun stands."""
    _rename(everything, noun, lambda _: thing)


def _synonym(
    name: Entity, mention: Mention, counted: list[Entity], everything: list[Mention]
) -> Entity | None:
    """The only counted people that a mention's name for people can mean, if none go by it."""
    if name.measure or not is_a(name.noun, "person"):
        return None
    is_unit = name is not mention.thing
    if is_unit and mention.thing.is_person:
        return None
    others = [thing for thing in counted if thing is not name and thing is not mention.thing]
    in_rates = [m.thing for m in everything if m.per and m is not mention]
    if any(akin(name, thing) for thing in (*others, *in_rates)):
        return None
    people = {thing for thing in others if is_a(thing.noun, "person")}
    if is_unit:
        taken = [mention.thing, *(unit for m in everything for unit in m.per)]
        people = {thing for thing in people if not any(akin(thing, one) for one in taken)}
    return people.pop() if len(people) == 1 else None


def _restore_stuff(everything: list[Mention]) -> None:
    """After "6 strands of thread", "red strands" are of thread too, if no others are named."""
    named = [one for m in everything for one in (m.thing, *m.per)]
    for portion in {one for one in named if one.stuff != "piece" and _is_plain_portion(one)}:
        others = [one for one in named if one.noun == portion.noun and one.stuff != portion.stuff]
        if any(one.traits for one in others) and all(map(_has_only_adjectives, others)):
            _rename(everything, portion.noun, partial(_with_stuff, portion))


def _is_plain_portion(thing: Entity) -> bool:
    """Whether it is like "strands of thread", with no other modifier."""
    return thing.stuff is not None and thing.traits == {thing.stuff}


def _has_only_adjectives(thing: Entity) -> bool:
    """Whether it is like "red strands", which does not say what it is of."""
    return thing.stuff is None and all(look_up(trait).mostly_adjective for trait in thing.traits)


def _with_stuff(portion: Entity, thing: Entity) -> Entity:
    """The thing, made of the same stuff as the portion."""
    return thing.but(traits=thing.traits | portion.traits, stuff=portion.stuff)


def _restore_modifiers(story: Story, everything: list[Mention]) -> None:
    """If a story has only one variety of a thing, and opens with it, a bare noun is of that one."""
    named: dict[str, list[Entity]] = {}
    for mention in everything:
        if mention.firm:
            for thing in (*mention.thing.each, *mention.per, *mention.typical):
                named.setdefault(thing.noun, []).append(thing)
    for noun, things in named.items():
        fullest = max(things, key=lambda thing: len(thing.traits))
        shorter = [thing.traits for thing in things if thing.traits != fullest.traits]
        if not shorter or not all(traits <= fullest.traits for traits in shorter):
            continue
        if _is_only_variety(story, everything, fullest, things[0]):
            _rename(
                everything, noun, partial(Entity.but, traits=fullest.traits, stuff=fullest.stuff)
            )


def _is_only_variety(
    story: Story, everything: list[Mention], variety: Entity, first: Entity
) -> bool:
    """Whether nothing hints at other varieties. `first` is how the story first names the thing."""
    bare = variety.but(traits=frozenset())
    told = [m for m in story.mentions if m.firm]
    if any(_is_kindred(m.thing, bare) for m in told):
        return False
    if any(m.thing.noun == bare.noun and _singles_out(m) for m in everything):
        return False
    portion = _is_plain_portion(variety)
    if first.traits == variety.traits:
        return portion or not any(m.marked("total") and m.thing == bare for m in told)
    elsewhere = _other_modifiers(told, bare.noun)
    if elsewhere & (variety.traits - first.traits) and elsewhere - variety.traits:
        return False
    if portion and (variety.stuff in story.words or bare.measure is not None):
        return True
    scene = next((thing for thing in story.things if thing.noun == bare.noun), bare)
    return scene.traits >= variety.traits


def _is_kindred(thing: Entity, bare: Entity) -> bool:
    """Whether it is a wider or narrower kind with another noun, as "roses" is to "flowers"."""
    return thing.noun != bare.noun and not thing.measure and akin(thing, bare)


def _singles_out(mention: Mention) -> bool:
    """Whether it is like "3 are red", which picks a variety out of a larger number."""
    return mention.base is not None and mention.thing.traits != mention.base.traits


def _other_modifiers(told: list[Mention], noun: str) -> set[str]:
    """The modifiers of every thing, unit and circumstance that has another noun."""
    named = (one for m in told for one in (m.thing, *m.per, *(tag.entity for tag in m.tags)))
    return {word for one in named if one.noun != noun for word in one.traits}
