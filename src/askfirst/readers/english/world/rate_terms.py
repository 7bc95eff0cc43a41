"""The terms in which rates, their counts and their totals are spoken of."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, overlap
from askfirst.readers.english.meaning.mentions import Given, Mention
from askfirst.readers.english.world.nesting import CHANGING
from askfirst.readers.english.world.sheet import Sheet

Units = tuple[Entity, ...]
"""What a rate is for each of."""


def is_for(rate: Mention, unit: Entity) -> bool:
    """Whether it is a rate for the unit, or for a wider or a narrower kind."""
    return any(overlap(unit, one) for one in rate.per)


def is_for_akin(rate: Mention, unit: Entity) -> bool:
    """Whether it is a rate for things like the unit, whatever their modifiers."""
    return any(akin(unit, one) for one in rate.per)


def is_containing(rate: Mention, unit: Entity) -> bool:
    """Whether the rate says what each thing holds or is, so that it goes where the thing goes."""
    return rate.role != "event" and rate.relation != "cost" and unit.measure != "time"


def is_subset(mention: Mention) -> bool:
    """Whether it picks out some of a whole and moves none: "3 of them are red"."""
    return mention.marked("part") and mention.effect not in CHANGING


def rests_among(mentions: list[Mention]) -> list[Mention]:
    """Those that are "the rest", or a share of it."""
    return [m for m in mentions if m.given == "rest" or m.marked("of rest")]


def sides_of(question: Mention) -> list[Mention]:
    """The question, and what it is compared with if anything."""
    return [question, question.comparison.standard] if question.comparison else [question]


def bare_count(rate: Mention, unit: Entity, given: Given) -> Mention:
    """A new count of the unit, which only goes with the rate."""
    return Mention(unit, "count", "with", given, rate.span)


def absorb(sheet: Sheet, mention: Mention) -> None:
    """Stop matching a mention that is accounted for without a variable."""
    sheet.retire(mention)
    sheet.absorbed.add(mention)
