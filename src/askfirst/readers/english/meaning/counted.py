"""What a number counts, though its noun be left out or cut short: "he ate 3", "2 red ones"."""

from __future__ import annotations

from askfirst.readers.english.meaning.copulas import names_quantity
from askfirst.readers.english.meaning.entities import MONEY, PERSON, Entity
from askfirst.readers.english.meaning.naming import plain
from askfirst.readers.english.meaning.omitted import omitted_thing
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import CLASSIFIERS, SCALING
from askfirst.readers.english.words.lexicon import INVARIANT, MASS, SEQUENCE, look_up
from askfirst.readers.english.words.measures import measure_of


def is_partitive(phrase: Phrase) -> bool:
    """Whether it is like "3 of them" or "half of the pens"."""
    of = phrase.of
    if of is None or not phrase.quantified:
        return False
    definite = of.pronoun is not None or of.determiner not in (None, "a")
    return definite or not (phrase.words or phrase.members)


def counted_thing(scope: Scope, phrase: Phrase, clause: Clause) -> Entity:
    """What the phrase counts or measures."""
    if (whole := _naming_whole(phrase, clause)) is not None:
        return counted_thing(scope, whole, clause)
    if _counts_people(phrase, clause):
        return PERSON
    if any(token.text in SCALING for token in phrase.words):
        raise unplaced(phrase.span)
    if phrase.members or (phrase.words and not _only_modifiers(scope, phrase, clause)):
        return _named(scope, phrase, clause)
    omitted = omitted_thing(scope, phrase, clause)
    return _modified(omitted, phrase) if phrase.words else omitted


def _naming_whole(phrase: Phrase, clause: Clause) -> Phrase | None:
    """The phrase with the noun that this one lacks: "3 of the pens", "twice the number of pens"."""
    of = phrase.of
    if of is None or phrase.words or phrase.members:
        return None
    if of.pronoun is not None or not (of.words or of.of or of.members):
        return None
    number_of = of.head in ("number", "amount") and of.of is not None
    if number_of and of.relative is None and clause.standard is None:
        return of.of
    return None if names_quantity(of) or of.named else of


def _counts_people(phrase: Phrase, clause: Clause) -> bool:
    """Whether it is like "the three of them", or "the two" before a verb."""
    if phrase.determiner != "the" or phrase.words or phrase.count != "number":
        return False
    if phrase.of is not None:
        return phrase.of.pronoun is not None
    return clause.verb == "" and phrase.start < clause.verb_end


def _only_modifiers(scope: Scope, phrase: Phrase, clause: Clause) -> bool:
    """Whether it is like "3 red" or "2 chocolate", which go on from an earlier noun."""
    last = phrase.words[-1]
    word, numbered = last.word, phrase.count == "number"
    if "ones" in phrase.marks or (word.noun is None and not last.name):
        return True
    if last.text in SEQUENCE:
        return not numbered
    if word.plural or word.noun in INVARIANT or word.noun in MASS or last.name:
        return False
    several = numbered and phrase.value is not None and phrase.value > 1
    listed = several and phrase.of is None and _follows_variety(scope, clause)
    if listed and not measure_of(word.noun or ""):
        return True
    return word.mostly_adjective and (several or not numbered)


def _follows_variety(scope: Scope, clause: Clause) -> bool:
    """Whether the item before it in a list is like "12 apple pies"."""
    model = scope.primary.get(clause.parent) if "listed" in clause.marks and clause.parent else None
    return model is not None and bool(model.thing.traits) and model.thing.stuff is None


def _named(scope: Scope, phrase: Phrase, clause: Clause) -> Entity:
    """What a phrase with a noun counts. A bare "pieces" is of whatever the story has named."""
    thing = scope.cast.kind(phrase)
    if thing.noun == "change" and "much" in phrase.marks:
        clause.marks.add("change")
        return MONEY
    if thing.noun not in CLASSIFIERS or thing.traits:
        return thing
    things = (one for one in scope.story.things if not one.measure)
    told = [one for one in things if one.stuff == "piece" or one.noun in MASS]
    if not told:
        return thing
    if len({one.noun for one in told if one.stuff == "piece"}) > 1:
        raise unplaced(phrase.span)
    return told[-1].but(stuff="piece", plural=True, text=f"pieces of {told[-1].noun}", owner=None)


def _modified(thing: Entity, phrase: Phrase) -> Entity:
    """The thing with the phrase's modifiers for its own: "2 blue", after "3 red pens"."""
    kept = {trait for trait in thing.traits if thing.stuff and not look_up(trait).adjective}
    text = " ".join([*(token.text for token in phrase.words), *thing.text.split()[-1:]])
    return thing.but(traits=frozenset(map(plain, phrase.words)) | kept, text=text)
