"""The meanings that clauses come to."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.refusal import Span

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


class Tag(NamedTuple):
    """A circumstance: when, where, to whom, what for."""

    slot: str
    """ "time", "place", "to", "from", "for", "doing", "aim", "how" or "other"."""
    entity: Entity
    text: str


@dataclass(frozen=True, slots=True)
class Comparison:
    """The quantity is `factor` times the standard, and `direction` times `gap` more."""

    standard: Mention
    factor: Fraction = Fraction(1)
    direction: int = 0
    gap: Mention | None = None
    loose: bool = False
    """It was worded "3 times more than"."""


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
    value: Fraction | None = None
    bound: str | None = None
    comparison: Comparison | None = None
    whole: Mention | None = None
    """What it is said to be part of. For a share, `value` is the fraction."""
    partners: list[Mention] = field(default_factory=list)
    """The other quantities of its clause: the 2 hours of "ran 9 miles in 2 hours"."""
    typical: tuple[Entity, ...] = ()
    """What it may be a rate for, as "a box holds 6" is if the story counts boxes."""
    marks: frozenset[str] = frozenset()
    """What else is known of it. Most are adverbs' meanings, from `grammar.toml`. Besides those:

    soft: it has no number, only "a", "the" or a bare plural.
    gapped: it is a later item of a list.
    part, renamed: "3 are red"; "3 are boys".
    by X: its preposition. size: it comes from a modifier like "5-dollar".
    purpose, supposed: it is in a clause with "to", or with "if".
    payment: it is what its partner cost. gap: it is the "3" of "3 more than".
    loose: a rate gave it, so the question may use any verb for it.
    lot, quotient: it is a rate times one count; it is a total over a rate.
    summary: it is the sum of others, and must not be added to them.
    """
    mood: str = "fact"
    tense: Literal["past", "present", "future"] = "present"
    order: float = 0
    """Its place in time."""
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
        blank: dict[str, Any] = {"value": None, "bound": None, "comparison": None, "partners": []}
        return self.but(**blank | changes)

    def recast(self, role: Role, relation: str, effect: str = "neither") -> None:
        """Say the same quantity with another verb, as a cost is also what is paid."""
        self.role, self.relation, self.effect = role, relation, effect

    def tagged(self, *slots: str) -> list[Entity]:
        """Its circumstances of these sorts."""
        return [tag.entity for tag in self.tags if tag.slot in slots] if self.tags else []

    @property
    def sized(self) -> bool:
        """Whether the text gives its size, outright or from another."""
        return self.given in ("stated", "compared", "share", "rest", "derived")


_field_values = attrgetter(*(one.name for one in fields(Mention)))


@dataclass(slots=True)
class Story:
    """All that a text says."""

    mentions: list[Mention] = field(default_factory=list)
    questions: list[Mention] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """Every word outside the questions, in its plain form."""
    lists: list[Entity] = field(default_factory=list)
    """Each "A and B" that it names."""

    def firm(self, thing: Entity | None = None) -> list[Mention]:
        """The mentions, of a thing or of any, that have a number or a word such as "some"."""
        found = [m for m in self.mentions if "soft" not in m.marks]
        return found if thing is None else [m for m in found if overlap(m.thing, thing)]
