"""What a story says, clause by clause."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from askfirst.problem import Const, Expr, Number
from askfirst.readers.english.plain.lexicon import Verb
from askfirst.readers.english.plain.refusal import Span
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.literals import NamedUnit

GAINS = ("make", "gain", "arrive")
LOSSES = ("loss", "give", "take", "depart")
CHANGES = (*GAINS, *LOSSES, "put", "share", "unknown")
_NOT_DECLARED = Const(None)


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

    @property
    def shown(self) -> str:
        """The unit of an amount of it. Pounds and euros go by their codes, to get their signs."""
        return self.head if self.unit and self.unit.name in ("GBP", "EUR") else self.said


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
    said: str = ""


def goods_tag(thing: Thing) -> Tag:
    """The tag of money that is spent on these things, or earned by them."""
    key = " ".join([*sorted(thing.traits), thing.head])
    return Tag("place", Party(key, f"the {thing.said}", thing), f"on the {thing.said}")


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
    expr: Expr = _NOT_DECLARED

    def has(self, *marks: str) -> bool:
        """Whether it has any of these marks."""
        return not self.marks.isdisjoint(marks)

    def does(self, *frames: str) -> bool:
        """Whether its verb is in any of these frames."""
        return self.verb.frame in frames

    def tagged(self, *roles: str) -> set[Party]:
        """The parties of its tags in these roles."""
        return {tag.party for tag in self.tags if tag.role in roles}

    def but(self, marks: str = "", *, keep: str | None = None, **fields: Any) -> Fact:
        """A copy with these fields, these marks added, and only those in `keep` of its own."""
        kept = self.marks if keep is None else self.marks.intersection(keep.split())
        return replace(self, marks=kept.union(marks.split()), **fields)

    def without(self, *marks: str) -> Fact:
        """A copy that lacks these marks."""
        return replace(self, marks=self.marks.difference(marks))

    @property
    def circumstances(self) -> set[tuple[str, Party]]:
        """Its tags, however they were worded."""
        return {(tag.role, tag.party) for tag in self.tags}

    @property
    def factors(self) -> list[Fact]:
        """The counts and rates of which it is the product, at any depth."""
        return [one for source in self.sources for one in (source, *source.factors)]

    @property
    def is_money(self) -> bool:
        """Whether it is an amount of money."""
        return self.thing.measure == "money"

    @property
    def is_a_deal(self) -> bool:
        """Whether things are bought or sold."""
        return self.verb.deed in ("buy", "sell")

    @property
    def is_state(self) -> bool:
        """Whether it says how much there is, rather than what happened."""
        return self.does("have") and not self.has("need")

    @property
    def is_open(self) -> bool:
        """Whether the story leaves its size to be found."""
        return any(fact.is_open for fact in self.sources) if self.sources else self.size is None


class Comparison(NamedTuple):
    """`left` is `factor` times `right`, and `offset` more."""

    left: Fact
    right: Fact
    factor: Number = 1
    offset: Number = 0


class Question(NamedTuple):
    """What is asked: an amount, less `than` or plus `also`, or an age some years on."""

    wanted: Fact
    than: Fact | None = None
    also: Fact | None = None
    years_on: Number = 0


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
