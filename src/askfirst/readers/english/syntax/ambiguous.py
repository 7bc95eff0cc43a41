"""Words whose part of speech has a rule of its own. Each rule gives a letter of `tagging`."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.readers.english.syntax.context import OBJECT_OPENERS, Context
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE, Word
from askfirst.readers.english.words.measures import DEGREES
from askfirst.readers.english.words.verbs import EFFECTS, FAMILIAR, HAVE, REPORTING

_PLACES = frozenset({"school", "work", "class", "bed", "camp", "market", "town", "practice"})
_SUBJECT_OPENERS = ("pronoun", "determiner", "possessive", "number")
_MULTIPLIED = frozenset({"as", "as-many", "the", "that", "more", "what", "less", *DEGREES})
_AFTER_MODAL = frozenset({"be", "have", "do", "not", "only", "each", "also", "still"})


def _her(here: Context) -> str:
    """Tell "gave her 3 pens" from "sold her 3 pens" and "her pens"."""
    following = here.following
    if following.word.closed == "number":
        gives = EFFECTS.get(here.verb) == "give" or here.verb in ("take", "cost", "buy", "bring")
        return "m" if gives and here.before in "vg" and here.verb != "share" else "p"
    return "p" if following.word.closed is None and following.text not in DATES else "m"


def _that(here: Context) -> str:
    """Tell apart "pens that cost", "saw that he", "that box" and "that is"."""
    following = here.following
    if here.before == "n" and following.text not in PERIODS:
        return "l"
    opens_subject = following.word.closed in _SUBJECT_OPENERS or following.text in ("there", "some")
    if here.before in "vgam" and (opens_subject or following.name or here.verb in REPORTING):
        return "u"
    return "d" if here.nominal_follows() and not here.verb_follows() else "o"


def _to(here: Context) -> str:
    """Tell "to buy" from "to school"."""
    verb, after = here.following, here.next_but_one.word
    if verb.text in ("be", "have", "do") or (verb.word.adverb and after.mostly_verb):
        return "t"
    dated = verb.text == "last" and here.next_but_one.text in PERIODS
    if "base" not in verb.word.forms or verb.name or dated:
        return "i"
    if verb.text in _PLACES:
        return "t" if after.closed == "number" or here.verb in ("have", "need") else "i"
    likely = verb.word.mostly_verb or verb.text in FAMILIAR or after.closed in OBJECT_OPENERS
    return "t" if likely or here.previous.word.verb in ("want", "need", "decide") else "i"


def _left(here: Context) -> str:
    """Tell apart "the left box", "3 have left" and "has 3 left"."""
    if here.before in "dp":
        return "a"
    if here.before == "x":
        perfect = here.previous.text in HAVE and here.tags.count("x") == 1
        counted = any(letter in "#wq" for letter in here.tags)
        return "v" if perfect and counted and "o" not in here.tags else "r"
    if here.awaited is None or here.verb_follows() or here.following.text == "to":
        return "r"
    lists_holdings = here.awaited == "maybe" and here.verb in ("have", "be")
    return "r" if lists_holdings and not here.object_follows() else "v"


def _each(here: Context) -> str:
    """Tell "each box" from "$3 each" and "they each have"."""
    following, word = here.following, here.following.word
    if following.text in ("of", "can") or following.value == 1 or following.text in PERIODS:
        return "d"
    if here.before in "n#" and word.closed != "number" and not here.nominal_follows():
        return "r"
    if here.before in "no" and here.awaited is not None and word.mostly_verb:
        return "r"
    return "r" if here.before == "o" and here.previous.text != "it" else "d"


def _all(here: Context) -> str:
    """Tell "all the boxes" from "they all have"."""
    word = here.following.word
    if here.before in "onx" and (word.mostly_verb or word.closed == "auxiliary"):
        return "r"
    opens_phrase = word.closed in ("determiner", "possessive", "number")
    return "d" if opens_phrase or here.following.text == "of" or here.nominal_follows() else "r"


def _times(here: Context) -> str:
    """Tell "3 times as many" from "jumped 3 times the first day". "Several times as" stops."""
    following = here.following
    compares = following.text in ("as", "as-many", "more", "the")
    if compares and here.before != "#" and here.previous.text not in ("how-many", "more"):
        return "!"
    somebody = following.name or following.word.closed == "possessive"
    multiplies = somebody or following.text in _MULTIPLIED
    bare_time = following.text == "the" and here.next_but_one.text in SEQUENCE
    return "q" if multiplies and not bare_time and here.before == "#" else "n"


def _can(here: Context) -> str:
    """Tell "can hold" from "a can of soup"."""
    helps = "base" in here.following.word.forms or here.following.text in _AFTER_MODAL
    asks = here.in_question and here.awaited == "finite" and here.before not in "dp"
    return "x" if helps or asks or here.before in "o^" else "n"


def _total(here: Context) -> str:
    """Tell apart "the total", "9 total pens", "the bills total $9" and "has 9 total"."""
    if here.before in "dps" or here.following.text == "of":
        return "n"
    if here.nominal_follows() and here.before in "#qw":
        return "a"
    return "v" if here.object_follows() and here.before == "n" else "r"


def _remaining(here: Context) -> str:
    """Tell "the remaining pens" from "has 3 remaining"."""
    return "a" if here.before in "dps" or here.nominal_follows() else "r"


def _first(here: Context) -> str:
    """Tell "the first box" and "next week" from "he first sold"."""
    if here.before in "dps" or here.following.text in PERIODS or here.following.text in DATES:
        return "a"
    modifies = here.nominal_follows() and not here.verb_follows()
    return "a" if modifies and here.before not in "o^" else "r"


def _there(here: Context) -> str:
    """Tell "there are" and "are there" from "lives there"."""
    word = here.following.word
    before_verb = word.closed == "auxiliary" or word.verb == "remain"
    before_adverb = word.closed == "adverb" and here.awaited is not None
    inverted = here.before == "x" and here.in_question
    return "e" if before_verb or before_adverb or inverted else "r"


def _noun_or_particle(here: Context) -> str:
    """Tell "at home" and "the back" from "took home" and "gave back"."""
    return "n" if here.before in "dpsa" or here.previous.text in ("at", "from", "to") else "i"


def _a(here: Context) -> str:
    """The "A" of "Team A" is a name."""
    if here.token.capital and here.before == "n" and not here.previous.word.plural:
        here.token.name, here.token.word = True, Word(noun="a")
        return "n"
    return "d"


RULES: dict[str, Callable[[Context], str]] = {
    "her": _her,
    "that": _that,
    "to": _to,
    "left": _left,
    "each": _each,
    "all": _all,
    "both": _all,
    "times": _times,
    "can": _can,
    "total": _total,
    "remaining": _remaining,
    "first": _first,
    "next": _first,
    "there": _there,
    "home": _noun_or_particle,
    "back": _noun_or_particle,
    "past": _noun_or_particle,
    "a": _a,
    "worth": lambda _: "i",
    "able": lambda _: "v",
}
