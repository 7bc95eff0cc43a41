"""One part of speech for each token, as one letter, so that patterns can look ahead in them.

    d determiner    p possessive    s 's           # number       q quantifier   w how, what
    o pronoun       m "him", "them" n noun         a adjective    r adverb       ! a stop word
    v verb          g "-ing" verb   x auxiliary    t "to" + verb  i preposition  f "of"
    c conjunction   u subordinator  l relative     h than, as     e "there"      , a comma

Words of grammar that have several uses are settled in `ambiguous`, and all other words that
could be verbs in `verb_or_noun`.
"""

from __future__ import annotations

from askfirst.readers.english.syntax.ambiguous import RULES
from askfirst.readers.english.syntax.context import Context
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.verb_or_noun import is_verb
from askfirst.readers.english.words.lexicon import Word
from askfirst.readers.english.words.measures import DEGREES, UNITS

_CLASSES = {
    "determiner": "d",
    "possessive": "p",
    "number": "#",
    "ratio": "#",
    "quantifier": "q",
    "question": "w",
    "pronoun": "o",
    "object": "m",
    "adverb": "r",
    "auxiliary": "x",
    "preposition": "i",
    "conjunction": "c",
    "subordinator": "u",
    "relative": "l",
}
_WORDS = {"of": "f", "than": "h", "as": "h", "'s": "s", "not": "r", ",": ",", ":": ",", "": "$"}
_NOUNS_TOO = {
    "can": Word(noun="can"),
    "times": Word(noun="occasion", plural=True),
    "home": Word(noun="home"),
    "back": Word(noun="back", adjective=True),
    "past": Word(adjective=True),
    "left": Word(adjective=True),
}


def doubtful(tokens: list[Token]) -> list[int]:
    """Where the words stand that could be a verb, and could also be a noun or an adjective."""
    words = ((at, token.word) for at, token in enumerate(tokens) if not token.name)
    return [at for at, word in words if word.verb and (word.noun or word.adjective)]


def tag(tokens: list[Token], contrary: int = -1) -> str:
    """The sentence's parts of speech. A word of grammar that is used as a noun is made one.

    The word at `contrary` is taken for a verb if it seems not to be one, and the other way about.
    """
    here = Context(tokens)
    for at, token in enumerate(tokens):
        if token.text in RULES and not token.name:
            letter = RULES[token.text](here)
        elif token.text in _WORDS:
            letter = _WORDS[token.text]
        elif token.word.closed is not None:
            letter = _CLASSES.get(token.word.closed, "!")
        else:
            letter = _open_class(here, contrary=at == contrary)
        if letter in "na" and token.text in _NOUNS_TOO:
            token.word = _NOUNS_TOO[token.text]
        here.advance(letter)
    return "".join(here.tags)


def _open_class(here: Context, *, contrary: bool) -> str:
    """The tag of a noun, a verb, an adjective or an adverb."""
    token, word = here.token, here.token.word
    if token.name:
        return "n"
    if token.text in DEGREES and _is_measured(here):
        return "a"
    if word.verb is not None and is_verb(here) != contrary:
        return "g" if word.forms == {"ing"} else "v"
    if word.adverb and word.noun is None and token.text not in DEGREES:
        modifies = word.adjective and here.nominal_follows() and here.before not in "ovx"
        return "a" if modifies else "r"
    if here.before == "^" and token.capital and here.verb_follows():
        return "n"
    return "n" if word.noun is not None else "a"


def _is_measured(here: Context) -> bool:
    """Whether a word such as "long" says what is measured: "how long", "5 feet long"."""
    if here.before in "wqh" or here.previous.word.noun in UNITS:
        return True
    ends_clause = here.following.text in ("", ",", "and") and here.awaited is None
    return ends_clause and here.before == "n"
