"""What a story says, clause by clause."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from askfirst.problem import Const, Expr, Number
from askfirst.readers.english.plain.lexicon import TRANSITIVE, Verb
from askfirst.readers.english.plain.refusal import Span
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.literals import NamedUnit

HAVE, COST, SPEND, EARN, USE, GET = (
    TRANSITIVE[name] for name in ("have", "cost", "spend", "earn", "use", "get")
)
TAKES = Verb("take", "takes", "takes")
"""As in "it takes 5 minutes"."""
TENDER = Verb("pay with", "tender", "tender")
GAINS = ("make", "gain", "arrive")
LOSSES = ("loss", "give", "take", "depart")
CHANGES = (*GAINS, *LOSSES, "put", "share", "unknown")


@dataclass(frozen=True, slots=True)
class Thing:
    """What is counted or measured: "red pins", "bags of rice", "dollars"."""

    head: str
    """The noun's key or, for a measure, its system of units."""
    traits: frozenset[str] = frozenset()
    stuff: Thing | None = None
    unit: NamedUnit | None = field(default=None, compare=False)
    said: str = field(default="", compare=False)

    @property
    def measure(self) -> str:
        """Money, time, length and so on; empty for what is counted."""
        return self.unit.measure if self.unit else ""


@dataclass(frozen=True, slots=True)
class Party:
    """A person, a place or a group of them."""

    key: str
    said: str = field(default="", compare=False)
    noun: Thing | None = field(default=None, compare=False)
    """What it is; None for a name or a pronoun."""
    members: tuple[Party, ...] = field(default=(), compare=False)
    plural: bool = field(default=False, compare=False)
    owner: Party | None = field(default=None, compare=False)
    indefinite: bool = field(default=False, compare=False)

    @property
    def everyone(self) -> tuple[Party, ...]:
        """Its members, or itself alone."""
        return self.members or (self,)


THEY = Party("they", "they", plural=True)
"""A "they" that stands for nobody who was named."""


class Tag(NamedTuple):
    """A phrase that says when, where, to or from whom, or what for."""

    role: str
    party: Party
    said: str


@dataclass(eq=False, slots=True)
class Fact:
    """One amount in a story. With no size it describes an amount, as a question does."""

    span: Span
    at: float
    """Its place in the order of telling. Those of one clause have the same whole part."""
    verb: Verb
    thing: Thing
    who: Party | None = None
    tags: tuple[Tag, ...] = ()
    marks: frozenset[str] = frozenset()
    """The grammar's marks, such as "total", "more" and "first", and "past" for the tense."""
    size: Number | None = None
    per: Thing | None = None
    """It is a rate: so much for each of these."""
    over: Fact | None = None
    """The count or the time that it is spread over: the pens of "3 pens cost $6"."""
    whole: Fact | None = None
    sources: tuple[Fact, ...] = ()
    """The count and the rate of which it is the product."""
    expr: Expr = Const(0)  # noqa: RUF009

    def has(self, *marks: str) -> bool:
        """Whether it has any of these marks."""
        return not self.marks.isdisjoint(marks)

    def tagged(self, *roles: str) -> list[Party]:
        """The parties of its tags in these roles."""
        return [tag.party for tag in self.tags if tag.role in roles]

    @property
    def is_state(self) -> bool:
        """Whether it says how much there is, rather than what happened."""
        return self.verb.frame == "have" and not self.has("need")

    @property
    def is_open(self) -> bool:
        """Whether the story leaves its size to be found."""
        return any(fact.is_open for fact in self.sources) if self.sources else self.size is None


@dataclass(frozen=True, slots=True)
class Comparison:
    """`left` is `factor` times `right`, and `offset` more."""

    left: Fact
    right: Fact
    factor: Number = 1
    offset: Number = 0


@dataclass(frozen=True, slots=True)
class Question:
    """What is asked: an amount or, with `than`, a difference."""

    wanted: Fact
    than: Fact | None = None
    years_on: Number = 0
    also: Fact | None = None
    """A second amount to add: the pears of "How many apples and pears"."""


@dataclass(slots=True)
class Story:
    """All that was read."""

    setting: Setting
    facts: list[Fact] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    side_by_side: set[frozenset[Thing]] = field(default_factory=set)
    """Pairs of things that one sentence counts as different."""
    opposed: set[frozenset[str]] = field(default_factory=set)
    """Pairs of nouns that are both counted, and that a question compares."""
    kinds: set[tuple[str, str]] = field(default_factory=set)
    """Members and their kinds, as the story itself gives them."""
