"""People, places and kinds of thing, and which includes which."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter

from askfirst.readers.english.words.kinds import IMITATIONS, UNIVERSAL, is_a
from askfirst.readers.english.words.lexicon import SEQUENCE
from askfirst.readers.english.words.measures import measure_of, scale_of

_RANKS = SEQUENCE - {"first"}
"""With one of these it is not the one that was named without it: "a box", "the second box"."""


@dataclass(slots=True, unsafe_hash=True)
class Entity:
    """What a noun phrase is about. For "bags of red apples" the noun is "bag".

    It is never changed. It is not frozen only because that triples the cost of making one.
    """

    noun: str
    traits: frozenset[str] = frozenset()
    """Its modifiers, and the words of what it is "of"."""
    owner: str | None = None
    members: tuple[Entity, ...] = ()
    """Of "A and B", whose own noun is ""."""
    stuff: str | None = field(default=None, compare=False)
    """The noun of what it is "of"."""
    text: str = field(default="", compare=False)
    """In the user's words, without any number."""
    plural: bool = field(default=False, compare=False)
    named: bool = field(default=False, compare=False)
    taught: tuple[str, ...] = field(default=(), compare=False)
    """The kinds that the story or the user has said that it belongs to."""
    beside: frozenset[str] = field(default=frozenset(), compare=False)
    """Kinds that the story lists it beside, and so does not count it among: "birds and storks"."""
    measure: str | None = field(init=False, compare=False, repr=False)
    """What it measures, if it is a unit."""

    def __post_init__(self) -> None:
        self.measure = measure_of(self.noun)

    def but(self, **changes: object) -> Entity:
        """A copy with these changes."""
        copy = Entity(*_given_values(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        copy.measure = measure_of(copy.noun)
        return copy

    @property
    def each(self) -> tuple[Entity, ...]:
        """Its members, or itself."""
        return self.members or (self,)

    @property
    def words(self) -> frozenset[str]:
        """Every word that describes it."""
        if self.members:
            return frozenset().union(*(member.words for member in self.members))
        return self.traits | {self.noun}

    @property
    def is_person(self) -> bool:
        """Whether it is somebody."""
        if self.members:
            return all(member.is_person for member in self.members)
        return self.named or self.noun in ("i", "you", "he", "she") or is_a(self.noun, "person")


_given_values = attrgetter(*(one.name for one in fields(Entity) if one.init))

MONEY = Entity("money", text="money")
OCCASION = Entity("occasion", text="time")
PERSON = Entity("person", text="person")


def group(members: tuple[Entity, ...]) -> Entity:
    """Several as one."""
    if len(members) == 1:
        return members[0]
    texts = [member.text for member in members]
    return Entity("", members=members, text=f"{', '.join(texts[:-1])} and {texts[-1]}", plural=True)


def is_anyone(who: Entity | None) -> bool:
    """Whether a subject leaves open whose it is."""
    return who is None or who.noun in ("they", "we")


def covers(general: Entity, specific: Entity) -> bool:
    """Whether whatever is `specific` is also `general`."""
    if general.noun == specific.noun and general.noun and general.traits <= specific.traits:
        return True
    if specific.members:
        return all(covers(general, member) for member in specific.members)
    if general.members:
        return any(covers(member, specific) for member in general.members)
    if not _noun_covers(general, specific):
        return _spelt_alike(general, specific)
    lacking = general.traits - specific.traits
    return all(any(is_a(word, trait) for word in specific.traits) for trait in lacking)


def _noun_covers(general: Entity, specific: Entity) -> bool:
    """Whether the one noun includes the other, leaving aside the general one's modifiers."""
    kind, noun = general.noun, specific.noun
    if kind == noun:
        return True
    if general.measure or specific.measure:
        return general.measure == specific.measure and scale_of(kind) in (None, scale_of(noun))
    if specific.named or general.named or kind in specific.beside:
        return False
    if kind in specific.traits and not specific.stuff:
        return kind in IMITATIONS
    if not specific.traits.isdisjoint(IMITATIONS) and kind not in UNIVERSAL:
        return False
    return is_a(noun, kind) or any(is_a(taught, kind) for taught in specific.taught)


def _spelt_alike(one: Entity, other: Entity) -> bool:
    """Whether they differ only by a space, as "flowerbed" and "flower bed" do."""
    if len(one.traits) + len(other.traits) != 1:
        return False
    return "".join((*one.traits, one.noun)) == "".join((*other.traits, other.noun))


def overlap(one: Entity, other: Entity) -> bool:
    """Whether either includes the other, or a member of it."""
    if not (one.members or other.members):
        return covers(one, other) or covers(other, one)
    return any(covers(a, b) or covers(b, a) for a in one.each for b in other.each)


def akin(one: Entity, other: Entity) -> bool:
    """Whether they are counted in the same terms, whatever their modifiers."""
    if not (one.members or other.members):
        return _noun_covers(one, other) or _noun_covers(other, one) or _spelt_alike(one, other)
    return any(akin(a, b) for a in one.each for b in other.each)


def related(one: Entity, other: Entity) -> bool:
    """Whether they could have anything to do with each other, as boxes of pens do with pens."""
    ours, theirs = one.words, other.words
    shared = any(a.noun in theirs for a in one.each) or any(b.noun in ours for b in other.each)
    return shared or akin(one, other) or (one.measure is not None and one.measure == other.measure)


def same_party(one: Entity, other: Entity) -> bool:
    """Whether two phrases can be about the same person or place: "Mrs. Lee" and "Lee"."""
    if one.owner and other.owner and one.owner != other.owner:
        return False
    if one.members or other.members:
        return set(one.members) == set(other.members)
    if not (one.traits or other.traits):
        return one.noun == other.noun
    if one.traits & _RANKS != other.traits & _RANKS:
        return False
    if one.noun != other.noun and not (one.named or other.named):
        return _spelt_alike(one, other)
    ours, theirs = one.words, other.words
    return ours <= theirs or theirs <= ours


def includes_party(wanted: Entity, who: Entity) -> bool:
    """Whether `who` is `wanted`, or is among them."""
    if wanted.members:
        members = wanted.members
        return all(any(includes_party(member, one) for member in members) for one in who.each)
    return same_party(wanted, who) or (wanted.plural and not who.named and covers(wanted, who))
