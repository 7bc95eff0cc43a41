"""People, places and kinds of thing, and which includes which."""

from __future__ import annotations

from dataclasses import dataclass, field

from askfirst.readers.english.words.kinds import IMITATIONS, UNIVERSAL, is_a
from askfirst.readers.english.words.measures import COINS, MEASURES, UNITS, measure_of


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
    """The kinds that the user has said that it belongs to."""
    beside: frozenset[str] = field(default=frozenset(), compare=False)
    """Kinds that the story lists it beside, and so does not count it among: "birds and storks"."""
    measure: str | None = field(init=False, compare=False, repr=False)
    """What it measures, if it is a unit."""

    def __post_init__(self) -> None:
        self.measure = measure_of(self.noun)

    def worded(self, text: str, *, plural: bool, named: bool) -> Entity:
        """The same entity as another phrase puts it."""
        identity = self.noun, self.traits, self.owner, self.members
        return Entity(*identity, self.stuff, text, plural, named, self.taught, self.beside)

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


def group(members: tuple[Entity, ...]) -> Entity:
    """Several as one."""
    if len(members) == 1:
        return members[0]
    texts = [member.text for member in members]
    return Entity("", members=members, text=f"{', '.join(texts[:-1])} and {texts[-1]}", plural=True)


def covers(general: Entity, specific: Entity) -> bool:
    """Whether whatever is `specific` is also `general`."""
    if general.noun == specific.noun and general.noun and general.traits <= specific.traits:
        return True
    if specific.members:
        return all(covers(general, member) for member in specific.members)
    if general.members:
        return any(covers(member, specific) for member in general.members)
    if not _noun_covers(general, specific):
        return spelt_alike(general, specific)
    for trait in general.traits - specific.traits:
        if not any(is_a(word, trait) for word in specific.traits):
            return False
    return True


def _noun_covers(general: Entity, specific: Entity) -> bool:
    kind, noun = general.noun, specific.noun
    if kind == noun or kind == specific.stuff == "piece":
        return True
    if kind in MEASURES or kind in UNITS:
        coin = noun in COINS and general.measure == "money"
        return coin or general.measure == specific.measure
    if specific.measure:
        return specific.stuff is not None and is_a(specific.stuff, kind)
    if specific.named or general.named or kind in specific.beside:
        return False
    if not specific.traits.isdisjoint(IMITATIONS) and kind not in UNIVERSAL:
        return kind in specific.traits
    if is_a(noun, kind):
        return True
    return bool(specific.taught) and any(is_a(taught, kind) for taught in specific.taught)


def spelt_alike(one: Entity, other: Entity) -> bool:
    """Whether they differ only by a space, as "flowerbed" and "flower bed" do."""
    if len(one.traits) + len(other.traits) != 1:
        return False
    return "".join((*one.traits, one.noun)) == "".join((*other.traits, other.noun))


def overlap(one: Entity, other: Entity) -> bool:
    """Whether either includes the other, or a member of it."""
    if not (one.members or other.members):
        return covers(one, other) or covers(other, one)
    return any(covers(a, b) or covers(b, a) for a in one.each for b in other.each)


def related(one: Entity, other: Entity) -> bool:
    """Whether they could have anything to do with each other, as boxes of pens do with pens."""
    for a in one.each:
        for b in other.each:
            if a.noun in b.words or b.noun in a.words or (a.measure and a.measure == b.measure):
                return True
            if _noun_covers(a, b) or _noun_covers(b, a):
                return True
    return overlap(one, other)


def same_party(one: Entity, other: Entity) -> bool:
    """Whether two phrases can be about the same person or place: "Mrs. Lee" and "Lee"."""
    if one.owner and other.owner and one.owner != other.owner:
        return False
    if (one.owner and "other" in other.traits) or (other.owner and "other" in one.traits):
        return False
    if one.members or other.members:
        return set(one.members) == set(other.members)
    if not (one.traits or other.traits):
        return one.noun == other.noun
    if one.noun != other.noun and not (one.named or other.named):
        return spelt_alike(one, other)
    ours, theirs = one.words, other.words
    return ours <= theirs or theirs <= ours
