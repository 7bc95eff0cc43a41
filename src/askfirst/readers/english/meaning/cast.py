"""Who is who: noun phrases to parties, pronouns included."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, group, same_party
from askfirst.readers.english.meaning.naming import Namer
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.kinds import categories
from askfirst.readers.english.words.lexicon import DATES, GENDERS, MASS, NAMES, PERIODS, TITLES

MAX_CANDIDATES = 4
"""How many of the latest people a pronoun may stand for."""

_PERSONS = {
    **dict.fromkeys(("i", "me", "my", "myself"), "i"),
    **dict.fromkeys(("you", "your", "yourself"), "you"),
    **dict.fromkeys(("we", "us", "our", "ourselves"), "we"),
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("she", "her", "herself"), "she"),
    **dict.fromkeys(("they", "them", "their", "themselves"), "they"),
    **dict.fromkeys(("it", "its", "itself"), "it"),
}
_GENDER_OF = {"he": "male", "she": "female"}
_OPENERS = {
    **dict.fromkeys(("a", "an", "the"), "the"),
    **dict.fromkeys(("my", "our", "your"), "your"),
    **{word: word for word in ("his", "her", "their", "its")},
}
THEY = Entity("they", text="they", plural=True)
_IT = Entity("it", text="it")


class Cast:
    """The people and things that a story has named so far."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.kind = Namer(setting).kind
        self.subjects: list[Entity] = []
        """Those that have been the subject of a clause, latest last."""
        self.others: list[Entity] = []
        self.in_sentence: list[Entity] = []
        self._owners: set[Entity] = set()
        """Those that have only been named in a possessive: the Ann of "Ann's mother"."""
        self._genders: dict[Entity, str] = {}
        self._meant: dict[str, Entity] = {}
        """Whom "he" and "she" last stood for."""
        self._resolved: dict[Phrase, Entity] = {}

    def subject(self, phrase: Phrase) -> Entity:
        """Resolve a subject, and remember it for later pronouns."""
        entity = self.party(phrase)
        if phrase.pronoun is None and self._meant:
            meant = self._meant.items()
            self._meant = {person: who for person, who in meant if not self._fits(entity, person)}
        self._owners.discard(entity)
        if entity.noun not in ("it", "they"):
            self.subjects = [other for other in self.subjects if other != entity] + [entity]
            self.in_sentence.append(entity)
        return entity

    def party(self, phrase: Phrase, beside: Entity | None = None) -> Entity:
        """Who or what a phrase names. `beside` is the subject of its clause."""
        if phrase not in self._resolved:
            self._resolved[phrase] = self._party(phrase, beside)
        return self._resolved[phrase]

    def owner(self, phrase: Phrase, beside: Entity | None) -> Entity:
        """Who a possessive stands for."""
        if phrase.pronoun is not None:
            return self._pronoun(phrase, beside, possessive=True)
        owner = self.party(phrase, beside)
        if owner.named and owner not in self.subjects:
            self.subjects.append(owner)
            self._owners.add(owner)
            self.in_sentence.append(owner)
        return owner

    def _party(self, phrase: Phrase, beside: Entity | None) -> Entity:
        """Work out who or what a phrase names, the first time that it is met."""
        if phrase.pronoun is not None:
            return self._pronoun(phrase, beside, possessive=False)
        if phrase.members and not phrase.of and phrase.determiner != "each":
            return self._group(phrase, beside)
        if not phrase.words and phrase.of is not None and phrase.value != 1:
            return self.party(phrase.of, beside)
        kind = self.kind(phrase)
        owner = self.owner(phrase.possessor, beside).noun if phrase.possessor else None
        named = phrase.named or self._is_title(phrase, kind)
        entity = kind.but(owner=owner or None, text=self._wording(phrase), named=named)
        return self._recognise(entity) if named or entity.is_person else entity

    def _group(self, phrase: Phrase, beside: Entity | None) -> Entity:
        """Resolve "Tom and his sister". In "Tom and Ann's dog" the dog may be theirs, so refuse."""
        members: list[Entity] = []
        for member in phrase.members:
            members.append(self.party(member, members[0] if members else beside))
        first, *later = phrase.members
        owned = any(member.possessor and member.possessor.named for member in later)
        if first.named and owned and not members[-1].is_person:
            raise unplaced(phrase.span)
        return group(tuple(members))

    def _is_title(self, phrase: Phrase, kind: Entity) -> bool:
        """Whether a common noun is used as a name: "Mom", or "Rose" at the start of a sentence."""
        if phrase.determiner or phrase.count or phrase.plural or len(phrase.words) != 1:
            return False
        capital = phrase.words[0].capital and kind.noun not in MASS and kind.noun not in DATES
        return capital or "person" in categories(kind.noun)

    def _wording(self, phrase: Phrase) -> str:
        """The phrase as it is said back to the user: "my dog" is "your dog"."""
        text = self.setting.quote(phrase.span)
        if text.isupper():
            text = text.title() if phrase.named else text.lower()
        first, _, others = text.partition(" ")
        opener = _OPENERS.get(first.lower())
        return f"{opener} {others}" if opener else text

    def _recognise(self, person: Entity) -> Entity:
        """Whom a name stands for, if the story has met them. Somebody new is remembered."""
        for other in (*self.subjects, *self.others):
            if same_party(other, person):
                return other if person.named or other.named else person
        if person.named and not self.in_sentence:
            # A story may open with "she", and give her name only in a later sentence.
            named = [other for other in self.subjects if other.named]
            gender = _GENDER_OF.get(named[0].noun) if len(named) == 1 else None
            if gender is not None and gender == self._gender(person):
                return named[0]
        self.others.append(person)
        return person

    def _pronoun(self, phrase: Phrase, beside: Entity | None, *, possessive: bool) -> Entity:
        """Who or what a pronoun stands for."""
        written = phrase.pronoun or ""
        person = _PERSONS.get(written, written)
        if person in ("i", "you", "we"):
            return Entity(person, text="you", plural=True)
        if person == "they":
            return self._they(beside if possessive else None)
        if person == "it" and (possessive or beside is None):
            return self._it()
        if person in ("it", "that"):
            return _IT
        if person not in _GENDER_OF:
            return Entity("person", text=written, plural=True)
        bound = possessive or written.endswith("self")
        if bound and beside is not None and self._fits(beside, person):
            self._genders.setdefault(beside, _GENDER_OF[person])
            return beside
        return self._somebody(phrase, person, None if bound else beside)

    def _somebody(self, phrase: Phrase, person: str, excluded: Entity | None) -> Entity:
        """Who "he" or "she" is. If it could be one of several, each is a reading."""
        candidates = self._candidates(person, excluded)
        meant = self._meant.get(person)
        if (
            meant is not None
            and meant != excluded
            and (meant in candidates or meant in self._owners)
        ):
            return meant
        if not candidates:
            found = Entity(person, text=person, named=True)
            self.subjects.insert(0, found)
        elif len(candidates) == 1:
            found = candidates[0]
        else:
            options = {one.text: one for one in candidates[-MAX_CANDIDATES:]}
            labels = {text: text for text in options}
            found = options[self.setting.choose("who", phrase.span, labels)]
        self._genders[found], self._meant[person] = _GENDER_OF[person], found
        return found

    def _candidates(self, person: str, excluded: Entity | None) -> list[Entity]:
        """Prefer those whom the story is about: named subjects, then any subject, then anyone."""
        subjects = [one for one in self.subjects if self._fits(one, person) and one != excluded]
        if not subjects:
            others = [one for one in self.others if self._fits(one, person) and one != excluded]
            return others or self._sole_subject(excluded)
        *earlier, latest = subjects
        if latest.owner is not None and all(one in self._owners for one in earlier):
            return [latest]
        if named := [one for one in subjects if one.named]:
            return [one for one in named if one in self.in_sentence] or self._likeliest(named)
        return [one for one in subjects if one.owner is None] or subjects

    def _likeliest(self, named: list[Entity]) -> list[Entity]:
        """Those whose gender is known, and anyone who was named after the last of them."""
        sure = [at for at, one in enumerate(named) if self._gender(one)]
        return [one for at, one in enumerate(named) if not sure or at in sure or at > sure[-1]]

    def _sole_subject(self, excluded: Entity | None) -> list[Entity]:
        """The only subject that could be anybody at all, whatever its gender seems to be."""
        subjects = [one for one in self.subjects if one != excluded and _could_be_name(one)]
        return subjects if len(subjects) == 1 else []

    def _gender(self, entity: Entity) -> str | None:
        """Either "male" or "female", if a pronoun, a title or a name has shown which."""
        if entity in self._genders:
            return self._genders[entity]
        for word in (*sorted(entity.traits & TITLES), entity.noun, *sorted(entity.traits)):
            gender = GENDERS.get(word) or (NAMES.get(word) if entity.named else None)
            if gender in ("male", "female"):
                return gender
        return None

    def _fits(self, entity: Entity, person: str) -> bool:
        """Whether `person`, which is "he" or "she", can stand for the entity."""
        if entity.noun in _GENDER_OF:
            return entity.noun == person
        if entity.plural or entity.noun in PERIODS or not _is_animate(entity):
            return False
        return self._gender(entity) in (None, _GENDER_OF[person])

    def _it(self) -> Entity:
        """The latest subject that is a single thing, if there is one."""
        things = (one for one in reversed(self.subjects) if not (one.is_person or one.plural))
        return next(things, _IT)

    def _they(self, beside: Entity | None) -> Entity:
        """A shop or a team is often "they". Otherwise it is whoever the story tells of."""
        if beside is not None and (beside.plural or not beside.is_person):
            return beside
        if len(self.subjects) == 1 and not (self.subjects[0].is_person or self.subjects[0].plural):
            return self.subjects[0]
        return THEY


def _is_animate(entity: Entity) -> bool:
    """Whether it can be a person or an animal."""
    return entity.is_person or not categories(entity.noun).isdisjoint(("animal", "person"))


def _could_be_name(entity: Entity) -> bool:
    """Whether it is a name, or a singular noun that is not known to be anything else."""
    if entity.noun in _GENDER_OF:
        return False
    return entity.named or not (entity.plural or categories(entity.noun) or entity.noun in PERIODS)
