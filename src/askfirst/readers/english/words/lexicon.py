"""Every reading of a word: its parts of speech, and the forms that it is an inflection of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from askfirst.readers.english.words.measures import SPELLINGS
from askfirst.readers.english.words.tables import (
    SortedTable,
    class_of_each,
    curated,
    word_pairs,
    word_set,
)
from askfirst.readers.english.words.verbs import FAMILIAR, PAST

CACHED_WORDS = 20_000

WORDS = SortedTable("words")
_NOUN_FORMS = SortedTable("noun_forms")
_VERB_FORMS = SortedTable("verb_forms")

_GRAMMAR = curated("grammar")
_NOUNS = curated("nouns")["lists"]
_NAMES = curated("names")

ADVERBS = class_of_each(_GRAMMAR["adverbs"])
CLOSED = class_of_each(_GRAMMAR["classes"]) | dict.fromkeys(ADVERBS, "adverb")
IDIOMS = {
    tuple(run.split()): word for word, runs in _GRAMMAR["idioms"].items() for run in runs.split(",")
}
CONTRACTIONS: dict[str, str] = _GRAMMAR["contractions"]
TITLES = word_set(_GRAMMAR["lists"]["titles"])
TRANSPARENT = word_set(_GRAMMAR["lists"]["transparent"])
TIME_SCALES = class_of_each({name: _GRAMMAR["lists"][name] for name in ("parts_of_day", "days")})
ABBREVIATIONS = word_set(_GRAMMAR["lists"]["abbreviations"])
DATES = word_set(_GRAMMAR["lists"]["dates"])
PERIODS = word_set(_GRAMMAR["lists"]["periods"])
SCHEDULES = word_set(_GRAMMAR["lists"]["schedules"])
QUANTIFYING = word_set(_GRAMMAR["lists"]["quantifying"])
ARITHMETIC = word_set(_GRAMMAR["lists"]["arithmetic"])
ORDINALS: list[str] = _GRAMMAR["lists"]["ordinals"].split()
SEQUENCE = word_set(_GRAMMAR["lists"]["sequence"]) | frozenset(ORDINALS)
NAMES = class_of_each(_NAMES)
GENDERS = class_of_each({gender: _NOUNS[gender] for gender in ("male", "female")})
INVARIANT = word_set(_NOUNS["invariant"])
MASS = word_set(_NOUNS["mass"])
PLURALS = dict(word_pairs(_NOUNS["irregular"]))
_SINGULARS = {plural: singular for singular, plural in PLURALS.items()}
_SINGULAR_MEN = ("specimen", "ramen", "omen", "abdomen")
_PRESENTS = {past: present for present, past in PAST.items()}


@dataclass(frozen=True, slots=True)
class Word:
    """What a word can be. One that is not known at all may be any noun or verb."""

    closed: str | None = None
    """Its class, if it is a word of grammar."""
    noun: str | None = None
    """Its singular, if it can be a noun."""
    plural: bool = False
    verb: str | None = None
    """Its plain form, if it can be a verb."""
    forms: frozenset[str] = frozenset()
    """Which forms of that verb it is: "base", "s", "past" (or participle), "ing"."""
    adjective: bool = False
    adverb: bool = False
    mostly_verb: bool = False
    mostly_adjective: bool = False
    known: bool = True


@lru_cache(CACHED_WORDS)
def look_up(text: str) -> Word:
    """The readings of a word in lower case."""
    if text in CLOSED:
        return Word(closed=CLOSED[text])
    if text in SPELLINGS:
        return Word(noun=SPELLINGS[text], plural=text != "cash")
    parts = _parts(text)
    noun, plural = _noun(text)
    verb, forms = _verb(text)
    if not (parts or noun or verb):
        return _unknown(text)
    return Word(
        noun=noun,
        plural=plural,
        verb=verb,
        forms=forms,
        adjective="a" in parts,
        adverb=parts.startswith("r") or (text.endswith("ly") and "r" in parts),
        mostly_verb=verb is not None and (noun is None or _parts(verb).startswith("v")),
        mostly_adjective=parts.startswith("a"),
    )


def _parts(text: str) -> str:
    """The letters of a word's parts of speech, the commonest first."""
    fields = WORDS.get(text)
    return fields[0] if fields else ""


def _without_s(text: str) -> Iterator[str]:
    """What the word might be without its "s"."""
    if text.endswith("ies"):
        yield text[:-3] + "y"
    if text.endswith(("sses", "xes", "ches", "shes")):
        yield text[:-2]
    if text.endswith("s") and not text.endswith("ss"):
        yield text[:-1]
    if text.endswith("es"):
        yield text[:-2]


def _without(ending: str, text: str) -> list[str]:
    """What the verb might be without its ending, the familiar candidates first."""
    stem = text.removesuffix(ending)
    if stem == text:
        return []
    return sorted([stem + "e", stem], key=lambda candidate: candidate not in FAMILIAR)


def _noun(text: str) -> tuple[str | None, bool]:
    """The singular, if the word can be a noun, and whether it is a plural."""
    if text in _SINGULARS:
        return _SINGULARS[text], True
    if text.endswith("men") and text not in _SINGULAR_MEN and "n" in _parts(text[:-3] + "man"):
        return text[:-3] + "man", True
    if text not in INVARIANT and text not in PLURALS and text != "gas":
        irregular = _NOUN_FORMS.get(text) if text.endswith("s") or not _parts(text) else []
        for singular in (*irregular, *_without_s(text)):
            long_enough = len(singular) > 2 or len(text) == 3 or irregular
            if singular != text and long_enough and "n" in _parts(singular):
                return singular, True
    return (text if "n" in _parts(text) else None), False


def _verb(text: str) -> tuple[str | None, frozenset[str]]:
    """The plain form, if the word can be a verb, and which forms of it the word is."""
    if text in _PRESENTS:
        plain = _PRESENTS[text]
        return plain, frozenset({"past", "base"} if plain == text else {"past"})
    if text in FAMILIAR:
        return text, frozenset({"base"})
    inflected = "ing" if text.endswith("ing") else "s" if text.endswith("s") else "past"
    candidates = [
        *((plain, inflected) for plain in _VERB_FORMS.get(text) if plain != text),
        (text, "base"),
        *((plain, "s") for plain in _without_s(text)),
        *((plain, "past") for plain in _without("ed", text)),
        *((plain, "ing") for plain in _without("ing", text)),
    ]
    for plain, form in candidates:
        if "v" in _parts(plain):
            return plain, frozenset({form})
    return None, frozenset()


def _unknown(text: str) -> Word:
    """Go by the ending. A compound ("push-ups") is a noun or an adjective."""
    singular = next(_without_s(text), text)
    if singular in _SINGULARS:
        return Word(noun=_SINGULARS[singular], plural=True)
    if "-" in text:
        return Word(noun=singular, plural=singular != text, adjective=singular == text)
    if text.endswith("ed") and len(text) > 4:
        stem = text[:-2]
        plain = stem[:-1] if stem[-1] == stem[-2] and stem[-1] not in "lsz" else stem
        return Word(verb=plain, forms=frozenset({"past"}), mostly_verb=True, known=False)
    form = "s" if singular != text else "base"
    return Word(
        noun=singular, plural=singular != text, verb=singular, forms=frozenset({form}), known=False
    )
