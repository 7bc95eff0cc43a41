"""Whether a word that could be a verb is one.

Most English nouns can be verbs too. What settles it is the word before, the word after, and
whether the clause is still waiting for its verb.
"""

from __future__ import annotations

from collections.abc import Callable

from askfirst.readers.english.syntax.context import BASE, Context, is_hardly_noun
from askfirst.readers.english.words.lexicon import DATES, INVARIANT, MASS, PERIODS, Word
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import ASKING, BE, DO, FAMILIAR, HAVE

_LAST_IN_PHRASE = frozenset({*DATES, *INVARIANT, "hour", "day", "week", "month"})
_COMPARING = ("more", "fewer", "less", "as-many")
_TAKE_GERUNDS = ("start", "begin", "finish", "keep", "continue", "end")


def is_verb(here: Context) -> bool:
    """Whether the word is a verb in this place."""
    word, before = here.token.word, here.before
    if here.token.text == "last" and _is_time(here.following.text):
        return False
    if before == "t" or (before in "oel" and here.awaited is not None):
        return not (before == "o" and word.forms == {"ing"} and word.noun is not None)
    if before in "dps#qaw":
        return _within_phrase(here)
    if "ing" in word.forms and before not in "nx":
        return _is_gerund(here)
    return _RULES_AFTER.get(before, _opens_predicate)(here)


def _is_common_verb(word: Word) -> bool:
    """Whether a word is usually a verb, and one that stories often use."""
    return word.mostly_verb and word.verb in FAMILIAR


def _modifies(here: Context) -> bool:
    """Whether a participle stands before its noun, as in "baked potatoes"."""
    return "past" in here.token.word.forms and here.nominal_follows()


def _is_gerund(here: Context) -> bool:
    """Tell "after painting 3" from "and painting supplies"."""
    word, before = here.token.word, here.before
    if before in "vg" and here.nominal_follows():
        return here.verb in _TAKE_GERUNDS
    if word.noun is None or here.object_follows() or before in "um":
        return True
    if before in "hf" and here.nominal_follows():
        return False
    if before in "c,^" and here.nominal_follows():
        return word.verb in FAMILIAR and here.next_but_one.text != "of"
    return word.mostly_verb and before != "f" and here.following.text != "of"


def _opens_predicate(here: Context) -> bool:
    """Tell "and sells 3" from "and frozen peas"."""
    word, first = here.token.word, here.before == "^"
    if first and here.token.text in ASKING:
        return True
    if here.object_follows():
        return not (first and word.plural)
    if is_hardly_noun(word):
        return not (word.adjective and word.verb not in FAMILIAR and here.nominal_follows())
    ends_phrase = here.following.text in ("", ",", "and", "of") or here.verb_follows()
    return _is_common_verb(word) and not ends_phrase and not first


def _after_pronoun(here: Context) -> bool:
    """Tell "did he paint" and "helped her paint" from "gave him paints"."""
    word = here.token.word
    if here.awaited == "base" and "base" in word.forms:
        return True
    return word.mostly_verb and not word.plural and not _modifies(here)


def _after_verb(here: Context) -> bool:
    """Only "help" and "get" take a second verb: "helped bake", "got sold"."""
    helped = here.verb in ("help", "get") and is_hardly_noun(here.token.word)
    return helped and not _modifies(here)


def _after_than(here: Context) -> bool:
    """Tell "did he buy than sell" from "than paint brushes" and "than spotted cows"."""
    if _modifies(here) and not _compares_doers(here):
        return False
    word = here.token.word
    compares_verbs = here.in_question and "v" in here.tags
    if not compares_verbs or word.plural or word.noun in MASS:
        return _opens_predicate(here)
    if "past" in word.forms:
        return True
    plain = "base" in word.forms and not here.nominal_follows()
    return plain and (here.tags[-2] in "vr" or here.object_follows())


def _compares_doers(here: Context) -> bool:
    """Whether what is compared has a past verb of its own: "more kids played tag than"."""
    acted = False
    for at in reversed(range(here.at)):
        token, tag = here.tokens[at], here.tags[at]
        if tag == "x":
            return False
        if token.text in _COMPARING:
            break
        acted |= tag == "v" and "past" in token.word.forms
    return acted


def _after_subordinator(here: Context) -> bool:
    """In "after work" and "before practice" the word is a noun."""
    preposition = here.previous.text in ("after", "before", "since", "until")
    return not preposition and _opens_predicate(here)


def _within_phrase(here: Context) -> bool:
    """The noun may have been left out: "3 flew away", "each holds 4", "the other had 5"."""
    word, before = here.token.word, here.before
    if here.previous.text in ("each", "that", "this") or (before == "a" and here.awaited):
        return _after_stand_in(here)
    if here.awaited == "base" and before in "#a" and "base" in word.forms:
        goes_on = here.verb_follows(BASE) or here.nominal_follows()
        return not goes_on and here.previous.text != "a"
    if before in "#qw":
        return _after_count(here)
    return before == "a" and word.noun is None and not here.nominal_follows()


def _after_stand_in(here: Context) -> bool:
    """After a word that can stand for a noun: "each holds 4", "the other had 5"."""
    word, awaited = here.token.word, here.awaited is not None
    if word.forms == {"ing"}:
        return here.object_follows()
    if awaited and word.noun is None and not here.nominal_follows():
        return True
    if not here.object_follows() or here.token.text in PERIODS:
        return False
    if here.previous.text == "each":
        return word.mostly_verb or (word.verb in FAMILIAR and "s" in word.forms)
    return awaited and (word.mostly_verb or "past" in word.forms)


def _after_count(here: Context) -> bool:
    """Tell "3 walk home" and "3 swimming" from "3 walks" and "1 painting"."""
    word, previous = here.token.word, here.previous
    several = here.before == "#" and previous.value != 1
    if several and word.forms == {"ing"} and not here.nominal_follows():
        return True
    if is_hardly_noun(word):
        return _acts_after_count(here)
    if word.forms == {"ing"} and previous.text == "more":
        return word.mostly_verb and here.awaited is None and here.next_but_one.text != "than"
    if here.awaited is None or word.plural or previous.value == 1:
        return False
    goes_on = here.verb_follows() or here.nominal_follows() or here.following.text == "of"
    return not goes_on and _is_common_verb(word) and "ing" not in word.forms


def _acts_after_count(here: Context) -> bool:
    """Tell "3 ordered soup" from "3 baked potatoes"."""
    word = here.token.word
    if not here.nominal_follows():
        return here.following.text not in (",", "and") or here.awaited is not None
    parallel = word.verb == here.verb or not word.adjective or here.counts_subject
    wanted = here.awaited == "finite" or (here.awaited == "maybe" and parallel)
    return wanted and "ing" not in word.forms and not _verb_comes_later(here)


def _verb_comes_later(here: Context) -> bool:
    """Whether an unmistakable verb comes later in the clause."""
    for token in here.tokens[here.at + 1 :]:
        word = token.word
        if word.closed in ("conjunction", "mark", "subordinator", "end"):
            break
        plain_past = word.mostly_verb and word.noun is None and "past" in word.forms
        if plain_past or word.closed == "auxiliary":
            return True
    return False


def _after_auxiliary(here: Context) -> bool:
    """Tell "has painted 3" from "has painted eggs"."""
    word, auxiliary = here.token.word, here.previous.text
    before_plural = here.following.word.plural and here.following.word.closed is None
    if auxiliary in BE:
        if "ing" in word.forms:
            return "e" not in here.tags
        return "past" in word.forms and not (before_plural and word.adjective)
    if auxiliary in HAVE:
        return "past" in word.forms and (word.verb in FAMILIAR or not before_plural)
    if "base" not in word.forms:
        return False
    if here.awaited == "base":
        is_subject = here.verb_follows(BASE) or word.plural
        return word.mostly_verb and not is_subject
    return auxiliary not in DO or word.mostly_verb or here.tags[-1] == "r"


def _after_noun(here: Context) -> bool:
    """Tell "the shop sells" from "the shop signs"."""
    word, previous = here.token.word, here.previous.word
    if word.forms == {"ing"}:
        return _phrase_is_over(here) or here.object_follows() or word.noun is None
    if here.awaited == "base":
        return _completes_question(here)
    if is_hardly_noun(word):
        unfinished = previous.mostly_adjective or _needs_plural(here) or here.awaited is None
        return _phrase_is_over(here) or not (unfinished and _modifies(here))
    if here.awaited is None:
        return previous.plural and _is_common_verb(word)
    return not _must_be_noun(here) and _agrees(here)


def _phrase_is_over(here: Context) -> bool:
    """Whether no other noun is likely to follow the last: "boys", "Tom", "Monday"."""
    noun = here.previous
    return noun.word.plural or noun.name or noun.text in _LAST_IN_PHRASE or here.tags[-1] == "r"


def _completes_question(here: Context) -> bool:
    """Tell "did the shop sell" from "did the book store sell"."""
    word, following = here.token.word, here.following.word
    if "base" not in word.forms:
        return word.noun is None and not _modifies(here)
    if word.noun is None:
        return True
    familiar_follows = "base" in following.forms and following.verb in FAMILIAR
    if familiar_follows and word.verb not in FAMILIAR:
        return False
    return not here.verb_follows(BASE)


def _must_be_noun(here: Context) -> bool:
    """Whether a compound goes on: "the bus stop is", "a day trip", "At the book store"."""
    forms, following = here.token.word.forms, here.following
    if following.text in ("of", "'s") or following.word.closed == "auxiliary":
        return True
    if here.previous.text in PERIODS and "base" in forms and "past" not in forms:
        return True
    return _within_opening_phrase(here)


def _within_opening_phrase(here: Context) -> bool:
    """Tell "At the book store" from "On Monday Tom stores", where a subject has come."""
    if here.tags[0] not in "iu" or here.tokens[0].text in ("if", "when"):
        return False
    dated = any(token.text in DATES for token in here.tokens[: here.at])
    return not (dated and here.previous.name) and all(tag in "dpna" for tag in here.tags[1:])


def _agrees(here: Context) -> bool:
    """Whether a word that can be a noun is the verb of the subject so far."""
    word = here.token.word
    if here.object_follows() and not word.plural:
        return word.noun not in UNITS and (_phrase_is_over(here) or word.verb in FAMILIAR)
    if here.verb_follows():
        return False
    if "s" in word.forms:
        return _agrees_with_singular(here)
    likely = word.mostly_verb or word.verb in FAMILIAR or here.awaited == "finite"
    return "past" in word.forms or (likely and _phrase_is_over(here) and not here.previous.name)


def _agrees_with_singular(here: Context) -> bool:
    """Tell "Tom plants 3" from "3 tomato plants"."""
    word, previous = here.token.word, here.previous
    if _needs_plural(here) or (previous.word.mostly_adjective and not previous.name):
        return False
    if here.object_follows() or (previous.name and here.awaited == "finite"):
        return here.following.text != "a" or word.verb in FAMILIAR or _phrase_is_over(here)
    return _is_common_verb(word)


def _needs_plural(here: Context) -> bool:
    """Whether the noun phrase so far opened with a number above one, and has no plural yet."""
    at = here.at - 1
    while at > 0 and here.tags[at] in "na":
        at -= 1
    opener = here.tokens[at]
    several = opener.text in ("how-many", "some", "more") or (opener.value or 0) > 1
    return several and not here.previous.word.plural


_RULES_AFTER: dict[str, Callable[[Context], bool]] = {
    "n": _after_noun,
    "x": _after_auxiliary,
    "o": _after_pronoun,
    "m": _after_pronoun,
    "v": _after_verb,
    "g": _after_verb,
    "h": _after_than,
    "u": _after_subordinator,
    "i": lambda _: False,
    "f": lambda _: False,
}
"""The rule that applies after each part of speech."""


def _is_time(text: str) -> bool:
    """Whether a word is like "week" or "Monday"."""
    return text in PERIODS or text in DATES
