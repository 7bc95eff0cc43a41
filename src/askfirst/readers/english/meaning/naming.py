"""The sort of thing that a noun phrase names, whoever owns it."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, group
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.kinds import CLASSIFIERS, EMPTY_TRAITS, SYNONYMS
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE
from askfirst.readers.english.words.measures import measure_of

_CUSTOMERS = ("child", "adult", "student", "kid", "senior")
"""A "child's ticket" is a kind of ticket."""


def plain(token: Token) -> str:
    """A word as it is compared."""
    word = token.text if token.name else token.word.noun or token.text
    return SYNONYMS.get(word, word)


class Namer:
    """Makes entities of phrases, in the user's own spelling."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._kinds: dict[Phrase, Entity] = {}
        self._ranked = ""
        """The noun of the latest "the first box" or "one box", for "the second" or "the other"."""
        self._described = ""
        """The noun of the latest "the blue box", for "the red one"."""
        self._owned = ""
        """The noun of the latest "Ann's box", for "Bo's"."""

    def kind(self, phrase: Phrase) -> Entity:
        """What a phrase with a noun names."""
        if phrase not in self._kinds:
            listed = phrase.members or [phrase]
            kinds = tuple(self._kind(one, phrase.of or one.of) for one in listed)
            self._kinds[phrase] = group(kinds)
        return self._kinds[phrase]

    def _kind(self, phrase: Phrase, of: Phrase | None) -> Entity:
        """What one member of a list names. `of` is its own "of" phrase, or the list's."""
        words = phrase.words
        if phrase.head == "number" and of is not None and not of.numbered and len(words) < 3:
            return self.kind(of)
        if phrase.factor is not None and "as" not in phrase.marks and words:
            of = None
        if phrase.possessor is not None and words:
            self._owned = plain(words[-1])
        elif phrase.possessor is not None and of is None and self._owned:
            return Entity(self._owned, text=self._owned)
        if not words:
            return self.kind(of) if of is not None else self._ranked_one(phrase, ())
        if words[-1].text in SEQUENCE and not (words[-1].text == "second" and phrase.count):
            return self._ranked_one(phrase, tuple(token.text for token in words))
        if self._described and _lacks_noun(phrase):
            return _with_noun(self._described, frozenset(map(plain, words)))
        entity = self._from_words(phrase)
        if of is None or of.quantified or entity.measure == "money" or not (of.words or of.members):
            return entity
        return group(tuple(_with_stuff(entity, stuff) for stuff in self.kind(of).each))

    def _from_words(self, phrase: Phrase) -> Entity:
        """What a phrase's own noun and modifiers name. The noun is kept for later phrases."""
        words = phrase.words
        traits = frozenset(map(plain, words[:-1])) - EMPTY_TRAITS
        noun, text = plain(words[-1]), " ".join(map(self._spelling, words))
        if traits & SEQUENCE or phrase.value == 1:
            self._ranked = noun
        if traits and not (words[-1].name or measure_of(noun) or phrase.quantified):
            self._described = noun
        if "more" in phrase.marks and phrase.determiner == "a":
            traits |= {"other"}
        if (owner := phrase.possessor) is not None:
            traits |= _time_words(owner)
            if owner.determiner in (None, "a") and owner.head in _CUSTOMERS:
                traits, text = traits | {owner.head}, f"{owner.head} {text}"
        taught = tuple(self.setting.taught("noun", noun)) if self.setting.lessons else ()
        return Entity(noun, traits, text=text, plural=phrase.plural, taught=taught)

    def _ranked_one(self, phrase: Phrase, ranks: tuple[str, ...]) -> Entity:
        """Give "the second", "another" or a bare "one" the noun of its fellow."""
        traits = frozenset(ranks or (["other"] if "more" in phrase.marks else []))
        return _with_noun(self._ranked or "one", traits)

    def _spelling(self, token: Token) -> str:
        """A word as the user wrote it, unless that was a sign or an abbreviation."""
        written = self.setting.text[token.start : token.end]
        if token.word.noun and not written.lower().startswith(token.text[:2]):
            return token.text
        return written if token.name else written.lower()


def _lacks_noun(phrase: Phrase) -> bool:
    """Whether it is like "the red one", whose words are all modifiers."""
    if "ones" not in phrase.marks or not phrase.determiner:
        return False
    return not (phrase.quantified or phrase.words[-1].word.plural)


def _with_noun(noun: str, traits: frozenset[str]) -> Entity:
    """The entity for some modifiers and the noun that they borrow."""
    return Entity(noun, traits, text=" ".join((*sorted(traits), noun)))


def _time_words(owner: Phrase) -> set[str]:
    """The words of a possessive that tells when, as in "last week's sales"."""
    if owner.head not in PERIODS and owner.head not in DATES:
        return set()
    words = {token.text for token in owner.words}
    if owner.determiner and owner.determiner != "the":
        words.add(owner.determiner)
    return words


def _with_stuff(entity: Entity, stuff: Entity) -> Entity:
    """What "A of B" names: a "bag of nuts" is a bag, but a "piece of candy" is candy."""
    text = f"{entity.text} of {stuff.text}"
    if entity.noun in ("collection", "supply", "stock"):
        return stuff
    if entity.noun in CLASSIFIERS:
        traits = stuff.traits | entity.traits
        return stuff.but(traits=traits, text=text, plural=entity.plural, stuff="piece")
    return entity.but(traits=entity.traits | stuff.words, stuff=stuff.noun, text=text)
