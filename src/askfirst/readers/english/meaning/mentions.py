"""The meanings that clauses come to."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tree import Mood, Tense

START, END = -1.0, 1e6
"""The moments before every event and after every one."""

Role = Literal["state", "event", "attribute", "count"]
"""Somebody has it, something happens to it, it measures a thing, or it only goes with another."""

Given = Literal[
    "stated",  # a number
    "vague",  # "some"
    "asked",
    "compared",  # "3 more than Tom"
    "share",  # "half of them"
    "rest",
    "unstated",  # "he ate them": it happened, and no size is given
    "absent",  # the story needs it and never speaks of it
    "derived",  # it follows from others
]

Slot = Literal["time", "place", "to", "from", "for", "doing", "aim", "how", "anchor", "other"]


class Tag(NamedTuple):
    """A circumstance: when, where, to whom, what for. An anchor is like "after he ate"."""

    slot: Slot
    entity: Entity
    text: str


@dataclass(slots=True)
class Comparison:
    """The quantity is `factor` times the standard, and `direction` times `gap` more."""

    standard: Mention
    factor: Fraction = Fraction(1)
    direction: int = 0
    gap: Mention | None = None
    rival: Entity | None = None
    """The bare "Tom" or "pears" after "than", until the whole story shows what it replaces."""


@dataclass(slots=True, eq=False)
class Mention:
    """One quantity in a story."""

    thing: Entity
    role: Role
    relation: str
    """The verb, "have" for any state, or the attribute."""
    given: Given
    span: Span
    """The clause."""
    who: Entity | None = None
    effect: str = "neither"
    """The verb's class in `verbs.toml`, or "unknown"."""
    tags: tuple[Tag, ...] = ()
    per: tuple[Entity, ...] = ()
    """If there are any, it is a rate."""
    lot: Mention | None = None
    """How many of its first unit a rate is for, if not one: the 3 of "3 pens cost $6"."""
    value: Fraction | None = None
    """The number or, for a share, the fraction."""
    bound: str | None = None
    comparison: Comparison | None = None
    partners: tuple[Mention, ...] = ()
    """The other quantities of its clause: the 2 hours of "ran 9 miles in 2 hours"."""
    typical: tuple[Entity, ...] = ()
    """What it may be a rate for, as "a box holds 6" is if the story counts boxes."""
    base: Entity | None = None
    """What "3 are red" or "3 are boys" is three of."""
    sources: tuple[Mention, ...] = ()
    """The rate and the amounts that it was derived from."""
    marks: frozenset[str] = frozenset()
    """What else is known of it. Most are adverbs' meanings, from `grammar.toml`. Besides those:

    soft: it has no number, only "a", "the" or a bare plural.
    listed: it is a later item of a list.        more: it is "3 more", with no "than".
    part: it is "3 of them" or "3 are red".       of rest: it is a share of what remains.
    definite: it is "the 3 pens".                 subject: what is counted is the subject.
    by X: its preposition.                        size: it is from a modifier like "5-dollar".
    purpose, supposed: it is in a clause with "to", or with "if".
    payment: it is what its partner cost.         gap: it is the "3" of "3 more than".
    loose: a rate gave it, so the question may use any verb for it.
    """
    mood: Mood = "fact"
    tense: Tense = "present"
    order: float = 0
    """Its place in time."""
    sentence: int = -1
    """Where its sentence starts."""
    predicate: str = ""
    """If what is counted is the subject, the rest of the clause."""

    def but(self, **changes: Any) -> Mention:
        """A copy with these changes, made several times faster than by `dataclasses.replace`."""
        copy = Mention(*_field_values(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    def variant(self, **changes: Any) -> Mention:
        """Another mention with this description, and nothing of this one's size."""
        return self.but(**_BLANK | changes)

    def recast(self, role: Role, relation: str, effect: str = "neither") -> None:
        """Say the same quantity with another verb, as a cost is also what is paid."""
        self.role, self.relation, self.effect = role, relation, effect

    def tagged(self, *slots: Slot) -> list[Entity]:
        """Its circumstances of these sorts."""
        return [tag.entity for tag in self.tags if tag.slot in slots] if self.tags else []

    def marked(self, *marks: str) -> bool:
        """Whether it has any of the marks."""
        return not self.marks.isdisjoint(marks)

    @property
    def sized(self) -> bool:
        """Whether the text gives its size, outright or from another."""
        return self.given in ("stated", "compared", "share", "rest", "derived")

    @property
    def firm(self) -> bool:
        """Whether it has a number, or a word such as "some"."""
        return "soft" not in self.marks


_field_values = attrgetter(*(one.name for one in fields(Mention)))
_BLANK: dict[str, Any] = {
    "given": "absent",
    "value": None,
    "bound": None,
    "comparison": None,
    "partners": (),
    "sources": (),
    "lot": None,
}


@dataclass(slots=True)
class Story:
    """All that a text says."""

    mentions: list[Mention] = field(default_factory=list)
    questions: list[Mention] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """Every word outside the questions, in its plain form."""
    things: list[Entity] = field(default_factory=list)
    """Whatever it names outside the questions, counted or not."""
    leaps: dict[str, Span] = field(default_factory=dict)
    """Where it was read in the likely way, though the words allow another: see `world.leaps`."""

    def everything(self) -> list[Mention]:
        """Its mentions and questions, with the standards and gaps of their comparisons."""
        told = [*self.mentions, *self.questions]
        compared = [m.comparison for m in told if m.comparison is not None]
        standards = [one.standard for one in compared if one.standard not in told]
        return [*told, *standards, *(one.gap for one in compared if one.gap is not None)]
