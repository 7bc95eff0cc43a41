"""Who is who: noun phrases to entities, pronouns included."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.entities import Entity, group, same_party
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.kinds import CLASSIFIERS, categories
from askfirst.readers.english.words.lexicon import DATES, GENDERS, MASS, NAMES, TITLES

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
_EMPTY_TRAITS = frozenset(
    {"total", "own", "different", "whole", "entire", "favorite", "combined", "available"}
)
_ANY_STUFF = frozenset({"material", "stuff", "ingredient"})


def plain(token: Token) -> str:
    """A word as it is compared."""
    return token.text if token.name else token.word.noun or token.text


class Cast:
    """The people and things that a story has named so far."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.subjects: list[Entity] = []
        """Those that have been the subject of a clause, latest last."""
        self.others: list[Entity] = []
        self.in_sentence: list[Entity] = []
        self.asking = False
        """Whether a question is being read: its name may be that of a "he" who had none."""
        self._genders: dict[Entity, str] = {}
        self._meant: dict[str, Entity] = {}
        self._kinds: dict[Phrase, Entity] = {}
        self._resolved: dict[Phrase, Entity] = {}

    def subject(self, phrase: Phrase) -> Entity:
        """Resolve a subject, and remember it for later pronouns."""
        entity = self.party(phrase)
        if phrase.pronoun is None and self._meant:
            self._meant = {
                key: who for key, who in self._meant.items() if not self._fits(entity, key)
            }
        if entity.noun != "it":
            self.subjects = [other for other in self.subjects if other != entity] + [entity]
            self.in_sentence.append(entity)
        return entity

    def party(self, phrase: Phrase, beside: Entity | None = None) -> Entity:
        """Who or what a phrase names. `beside` is the subject of its clause."""
        if phrase not in self._resolved:
            self._resolved[phrase] = self._party(phrase, beside)
        return self._resolved[phrase]

    def _party(self, phrase: Phrase, beside: Entity | None) -> Entity:
        if phrase.pronoun is not None:
            return self._pronoun(phrase, beside, possessive=False)
        if phrase.members and not phrase.of:
            members: list[Entity] = []
            for member in phrase.members:
                members.append(self.party(member, members[0] if members else beside))
            return group(tuple(members))
        if not phrase.words and phrase.of is not None:
            return self.party(phrase.of, beside)
        entity = self.kind(phrase)
        text = self.setting.quote(phrase.span)
        if text.isupper():
            text = text.title() if phrase.named else text.lower()
        if phrase.possessor is not None:
            owner = self.owner(phrase.possessor, beside)
            entity = replace(entity, owner=owner.noun or None)
        if not phrase.named and phrase.determiner in ("the", "a", "this", "that"):
            first, _, others = text.partition(" ")
            if first.lower() in ("a", "an", "the", "his", "her", "their", "its"):
                text = f"{'the' if phrase.determiner == 'a' else first.lower()} {others}"
            elif first.lower() in ("my", "our", "your"):
                text = f"your {others}"
        bare = phrase.determiner is None and phrase.count is None and not phrase.plural
        titled = (
            len(phrase.words) == 1
            and (phrase.words[0].capital or self.setting.text.islower())
            and entity.noun not in MASS
            and entity.noun not in DATES
        )
        named = phrase.named or (bare and (titled or "person" in categories(entity.noun)))
        entity = entity.worded(text, plural=entity.plural, named=named)
        return self._recognise(entity, phrase) if named or entity.is_person else entity

    def _recognise(self, person: Entity, phrase: Phrase) -> Entity:
        """Whom a name stands for, if the story has met them. Somebody new is remembered."""
        for other in (*self.subjects, *self.others):
            if same_party(other, person):
                return other if person.named else person
        if person.named and self.asking:
            unnamed = [other for other in self.subjects if other.noun in ("he", "she")]
            if (
                unnamed
                and sum(other.named for other in self.subjects) == 1
                and self._fits(person, unnamed[0].noun)
            ):
                return unnamed[0]
        if person.is_person and not phrase.quantified:
            self.others.append(person)
        return person

    def owner(self, phrase: Phrase, beside: Entity | None) -> Entity:
        """Who a possessive stands for."""
        if phrase.pronoun is not None:
            return self._pronoun(phrase, beside, possessive=True)
        owner = self.party(phrase, beside)
        if owner.named and owner not in self.subjects:
            self.subjects.insert(len(self.subjects), owner)
            self.in_sentence.append(owner)
        return owner

    def kind(self, phrase: Phrase) -> Entity:
        """The sort of thing that a phrase with a noun names, whoever owns it."""
        if phrase not in self._kinds:
            self._kinds[phrase] = (
                group(tuple(self._kind_of(one, phrase.of) for one in phrase.members))
                if phrase.members
                else self._kind_of(phrase, phrase.of)
            )
        return self._kinds[phrase]

    def _kind_of(self, phrase: Phrase, of: Phrase | None) -> Entity:
        if not phrase.words:
            return Entity("") if of is None else self.kind(of)
        noun = phrase.head or ""
        traits: frozenset[str] = frozenset()
        text = self._spelling(phrase.words[-1])
        if modifiers := phrase.words[:-1]:
            traits = frozenset(map(plain, modifiers)) - _EMPTY_TRAITS
            text = " ".join((*map(self._spelling, modifiers), text))
        owner = phrase.possessor
        if (
            owner is not None
            and owner.words
            and owner.determiner in (None, "a")
            and owner.head in ("child", "adult", "student")
        ):
            traits, text = traits | {owner.head}, f"{owner.head} {text}"
        taught = tuple(self.setting.taught("noun", noun)) if self.setting.lessons else ()
        entity = Entity(noun, traits, text=text, plural=phrase.plural, taught=taught)
        if of is None or of.quantified or not (of.words or of.members):
            return entity
        return group(tuple(self._with_stuff(entity, stuff) for stuff in self.kind(of).each))

    def _spelling(self, token: Token) -> str:
        written = self.setting.text[token.start : token.end]
        if token.word.noun and not written.lower().startswith(token.text[:2]):
            return token.text
        return written if token.name else written.lower()

    @staticmethod
    def _with_stuff(entity: Entity, stuff: Entity) -> Entity:
        text = f"{entity.text} of {stuff.text}"
        if stuff.noun in _ANY_STUFF:
            return replace(entity, text=text)
        if entity.noun in ("collection", "supply"):
            return stuff
        if entity.noun in CLASSIFIERS:
            return replace(
                stuff, traits=stuff.traits | entity.traits, text=text, plural=True, stuff="piece"
            )
        return replace(entity, traits=entity.traits | stuff.words, stuff=stuff.noun, text=text)

    def _pronoun(self, phrase: Phrase, beside: Entity | None, *, possessive: bool) -> Entity:
        written = phrase.pronoun or ""
        person = _PERSONS.get(written, written)
        if person in ("i", "you", "we"):
            return Entity(person, text="you", plural=True)
        if person == "they":
            return self._they(beside if possessive else None)
        if person == "it":
            things = [one for one in self.subjects if not one.is_person and not one.plural]
            return things[-1] if things else Entity("it", text="it")
        if person not in ("he", "she"):
            return Entity("person", text=written, plural=True)
        bound = possessive or written.endswith("self")
        if bound and beside is not None and self._fits(beside, person):
            self._genders.setdefault(beside, "male" if person == "he" else "female")
            return beside
        return self._somebody(phrase, person, None if bound else beside)

    def _somebody(self, phrase: Phrase, person: str, excluded: Entity | None) -> Entity:
        """Prefer those whom the story is about: named subjects, then any subject, then anyone."""
        subjects = [one for one in self.subjects if self._fits(one, person) and one != excluded]
        named = [one for one in subjects if one.named]
        here = [one for one in named if one in self.in_sentence]
        others = [one for one in self.others if self._fits(one, person) and one != excluded]
        unowned = [one for one in subjects if one.owner is None]
        sure = [one for one in named if self._gender(one)]
        if sure:
            sure = [
                one for at, one in enumerate(named) if one in sure or at > named.index(sure[-1])
            ]
        candidates = here or sure or named or unowned or subjects or others
        meant = self._meant.get(person)
        if meant in candidates:
            return meant
        only = [one for one in self.subjects if one.named and one.noun not in ("he", "she")]
        if (
            not candidates
            and len(only) == 1
            and (self.asking or (excluded is None and phrase.pronoun in ("his", "her")))
        ):
            return only[0]
        if not candidates:
            found = Entity(person, text=person, named=True)
            self.subjects.insert(0, found)
        elif len(candidates) == 1:
            found = candidates[0]
        else:
            options = {one.text: one for one in candidates[-MAX_CANDIDATES:]}
            found = options[
                self.setting.choose("who", phrase.span, {text: text for text in options})
            ]
        self._genders[found] = "male" if person == "he" else "female"
        self._meant[person] = found
        return found

    def _gender(self, entity: Entity) -> str | None:
        if entity in self._genders:
            return self._genders[entity]
        for word in (*(entity.traits & TITLES), entity.noun, *sorted(entity.traits)):
            gender = GENDERS.get(word) or (NAMES.get(word) if entity.named else None)
            if gender in ("male", "female"):
                return gender
        return None

    def _fits(self, entity: Entity, person: str) -> bool:
        if entity.plural or entity.members:
            return False
        if not (entity.is_person or "animal" in categories(entity.noun)):
            return False
        gender = self._gender(entity)
        return gender is None or gender == ("male" if person == "he" else "female")

    def _they(self, beside: Entity | None) -> Entity:
        if beside is not None and (beside.plural or not beside.is_person):
            return beside
        if (
            len(self.subjects) == 1
            and not (self.subjects[0].is_person or self.subjects[0].plural)
            and (
                categories(self.subjects[0].noun) & {"group", "artifact"}
                or not categories(self.subjects[0].noun)
            )
        ):
            return self.subjects[0]
        return Entity("they", text="they", plural=True)
