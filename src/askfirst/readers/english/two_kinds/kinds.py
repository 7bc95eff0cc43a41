"""The two kinds, and what is known of them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from askfirst.readers.english.two_kinds.clauses import Amount
from askfirst.readers.english.two_kinds.names import Name
from askfirst.readers.english.two_kinds.phrases import Phrase, size_key
from askfirst.readers.english.words.kinds import is_a
from askfirst.readers.english.words.measures import UNITS


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """One of the two."""

    name: Name
    worth: Fraction
    unit: str
    rate: Amount | None = None
    """Where its worth is stated."""

    def is_named_in(self, phrase: Phrase) -> bool:
        """Whether the phrase has one of its words, or its worth for a label."""
        if not self.name.words.isdisjoint(phrase.words):
            return True
        return self.rate is not None and size_key(self.rate.value) in phrase.words


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    """Both kinds, and what the story says of them alike."""

    kinds: tuple[Kind, Kind]
    items: frozenset[str] = frozenset()
    """The words that stand beside their names: "ticket", "concert"."""
    holder: str = ""
    """The measure or container that each worth is for, as in "a pound" or "a box of"."""
    sure: bool = True
    """Whether the words alone show that each worth is for one item."""

    @property
    def unit(self) -> str:
        """What their worth is counted in."""
        return self.kinds[0].unit

    @property
    def whole(self) -> bool:
        """Whether they are counted, and not measured."""
        return self.holder not in UNITS or self.holder == "cup"

    @property
    def are_people(self) -> bool:
        """Whether both kinds are sorts of person."""
        return all(any(is_a(word, "person") for word in kind.name.words) for kind in self.kinds)

    @property
    def rates(self) -> list[Amount]:
        """The stated worths."""
        return [kind.rate for kind in self.kinds if kind.rate]

    def named_in(self, phrases: list[Phrase]) -> list[Kind]:
        """The kinds that the phrases name."""
        return [kind for kind in self.kinds if any(map(kind.is_named_in, phrases))]
