"""Signs that a quantity which the goal does not use may bear on it after all."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import akin, is_anyone, overlap, related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.kinds import (
    PARTS,
    categories,
    complementary,
    is_general,
    surely_not,
)
from askfirst.readers.english.words.lexicon import INVARIANT
from askfirst.readers.english.world.matching import opposed
from askfirst.readers.english.world.nesting import CHANGING

WIDE_KINDS = frozenset(
    {"animal", "bird", "fish", "pet", "person", "plant", "flower", "tree"}
    | {"fruit", "vegetable", "snack", "treat", "drink", "pill"}
    | {"book", "game", "item", "toy", "vehicle"}
)
"""Kinds with more members than the reader can know."""

_AGES = frozenset({"old", "new"})
_ALIVE = frozenset({"animal", "person"})
_PLAINLY_GIVEN = ("stated", "compared", "vague", "derived")
_STRAINED = ("size", "all-but", "of rest", "total", "soft")


def may_bear_on(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it would be unsafe to leave the mention out. `told` are those that are used."""
    if not _is_plain(mention) or mention in question.partners:
        return True
    if _may_be_shared(mention, told) or _may_be_period(mention, told):
        return True
    if _is_in_other_units(question, mention, told):
        return True
    return _may_change_stock(question, mention) or _may_be_asked_for(question, mention)


def _is_plain(mention: Mention) -> bool:
    """Whether it was read without strain, so that what it seems to be about can be trusted."""
    if mention.given not in _PLAINLY_GIVEN or mention.marked(*_STRAINED):
        return False
    thing = mention.thing
    if mention.value in (None, 1) or thing.plural:
        return True
    return thing.measure is not None or thing.noun in INVARIANT or thing.stuff == "piece"


def _may_be_shared(mention: Mention, told: list[Mention]) -> bool:
    """Whether it could be part of what "half" or "the rest" is taken from."""
    shared = any(m.given in ("share", "rest") or m.marked("all-but") for m in told)
    return shared and any(related(mention.thing, m.thing) for m in told)


def _is_in_other_units(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is the pounds of "2 pounds of rice and 6 ounces of peas", and ounces are asked."""
    wanted, thing = question.thing, mention.thing
    if wanted.measure != "weight" or " of " in wanted.text or thing.measure != wanted.measure:
        return False
    return thing.noun != wanted.noun and any(m.sentence == mention.sentence for m in told)


def _may_be_period(mention: Mention, told: list[Mention]) -> bool:
    """Whether it is how long one amount took, and another may fall within that time."""
    if mention.role != "count" or mention.thing.measure != "time":
        return False
    others = [m for m in told if mention not in m.partners]
    lasts = len(others) < len(told)
    return lasts and any(m.tagged("time") and not m.marked("more") for m in others)


def _may_change_stock(question: Mention, mention: Mention) -> bool:
    """Whether things come or go that the question does not plainly leave out of its stock."""
    if question.role != "state":
        return False
    if not akin(mention.thing, question.thing):
        return _may_join(question, mention)
    unclassed = mention.effect == "unknown" and (mention.who is None or is_anyone(question.who))
    if mention.effect not in CHANGING and not unclassed:
        return False
    if overlap(mention.thing, question.thing):
        return is_anyone(question.who) and not question.tags and question.comparison is None
    return mention.thing.traits <= _AGES and not question.thing.traits & _AGES


def _may_join(question: Mention, mention: Mention) -> bool:
    """Whether creatures come that may be those asked about, under another name."""
    comes = mention.marked("subject") and mention.effect in ("arrive", "unknown")
    if not comes or mention.marked("more", "listed"):
        return False
    noun, wanted = mention.thing.noun, question.thing
    if not _ALIVE & categories(noun) & categories(wanted.noun):
        return False
    return not any(complementary(noun, word) for word in wanted.words)


def _may_be_asked_for(question: Mention, mention: Mention) -> bool:
    """Whether the question's word for its holders, or for its balance, may take the mention in."""
    balance = question.marked("now", "left", "still") and question.role == mention.role == "event"
    supposed = mention.marked("more") and mention.marked("supposed") and mention.role == "state"
    if (balance or supposed) and overlap(mention.thing, question.thing):
        return True
    if question.marked("nominal") and opposed(question, mention):
        return True
    return _may_be_among_holders(question, mention)


def _may_be_among_holders(question: Mention, mention: Mention) -> bool:
    """Whether its holder may be one of those that a general word such as "the animals" is for."""
    wanted, who = question.who, mention.who
    if wanted is None or who is None or question.comparison is not None:
        return False
    if not wanted.plural or wanted.members or is_anyone(wanted):
        return False
    unnamed_other = not who.named and who.noun != wanted.noun
    return unnamed_other and akin(mention.thing, question.thing) and is_general(wanted.noun)


def may_be_rated(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether a count that is left out beside a rate could be more of what the rate is about."""
    thing, rates = mention.thing, [m for m in told if m.per]
    if mention.marked("part") or (question.thing.noun in PARTS and question.who is None):
        return True
    if any(akin(thing, rate.thing) for rate in rates):
        return question.marked("total") and akin(thing, question.thing)
    if _is_unchosen_variety(question, mention, rates):
        return True
    kinds = [one for rate in rates for one in (rate.thing, *rate.per)]
    if thing.measure or any(akin(thing, one) for one in kinds):
        return False
    wide = any(one.noun in WIDE_KINDS and not surely_not(thing.noun, one.noun) for one in kinds)
    beside = (m for m in told if m.sentence == mention.sentence)
    if wide and any(m.relation == mention.relation for m in beside):
        return True
    agents = [m.who for m in rates if m.who is not None and not m.who.named]
    return any(who.noun.endswith(thing.noun) for who in agents)


def _is_unchosen_variety(question: Mention, mention: Mention, rates: list[Mention]) -> bool:
    """Whether it counts "small boxes" beside a rate for "big boxes" that is not asked about."""
    thing = mention.thing
    units = [unit for rate in rates if rate.role == "state" for unit in rate.per]
    varieties = [unit for unit in units if unit.noun == thing.noun and unit.traits - thing.traits]
    if not varieties or "empty" in thing.traits:
        return False
    named = [question.who, question.thing, *(tag.entity for tag in question.tags)]
    named += [m.thing for m in question.partners]
    asked = {question.thing.noun}.union(*(one.words for one in named if one is not None))
    return not any(unit.traits & asked for unit in varieties)
