"""A sentence as a row of flat noun phrases and single words."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.words.lexicon import PERIODS, Word, look_up
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.tables import word_set

_DETERMINING = ("determiner", "possessive")
_OPENERS = frozenset({"some", "another", "other", "others", "rest", "remainder", "remaining"})
_DESCRIBING = frozenset({"online", "outside", "inside", "home"})
_BEFORE_ONE = word_set(", and for in on during per each the if while") | {""}
_EDGE = Token("", 0, 0, Word(closed="end"))


class Misfit(Exception):
    """The story is not about two kinds of item, or says more than is modelled here."""


def require(condition: object) -> None:
    """Give this reading up unless the condition holds."""
    if not condition:
        raise Misfit


@dataclass(slots=True, eq=False)
class Phrase:
    """A run of nouns and adjectives, with the preposition, determiner and number before it."""

    extent: Span
    preposition: str = ""
    determiner: str = ""
    number: Token | None = None
    size: Token | None = None
    """A modifier such as "5-dollar"."""
    tokens: list[Token] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Its nouns in the singular, and its adjectives."""
    owners: int = 0
    """How many of those name its owner: one in "the club's sales"."""
    stretch: int = 0
    """How many verbs come before it in its clause."""
    partner: Phrase | None = None
    """The phrase that "and" joins to it."""

    @property
    def head(self) -> str:
        """Its last word, or "" if it has none."""
        return self.words[-1] if self.words else ""

    @property
    def plural(self) -> bool:
        """Whether it is written as more than one."""
        return bool(self.tokens) and self.tokens[-1].word.plural

    @property
    def span(self) -> Span:
        """Where its nouns and adjectives stand."""
        return Span(self.tokens[0].start, self.tokens[-1].end)


@dataclass(frozen=True, slots=True)
class Single:
    """A word outside any phrase; a verb is in its plain form."""

    text: str
    is_verb: bool
    token: Token

    @property
    def extent(self) -> Span:
        """Where it stands."""
        return self.token.span


Piece = Phrase | Single


def size_key(value: Fraction) -> str:
    """The word that stands for a worth where it is used as a name."""
    return f"#{value}"


def read_pieces(sentence: list[Token]) -> list[Piece]:
    """The sentence's phrases and other words, in order."""
    tokens = [*sentence, _EDGE, _EDGE]
    pieces: list[Piece] = []
    at = 0
    while at < len(sentence):
        phrase, end = _phrase(tokens, at)
        if phrase.words or phrase.number or phrase.determiner:
            pieces.append(phrase)
            at = end
        else:
            pieces.append(_single(tokens[at]))
            at += 1
    return pieces


def _single(token: Token) -> Single:
    if token.word.closed == "auxiliary":
        plain = {"d": "do", "h": "have"}.get(token.text[0], "be")
        modal = token.text in words.MODALS or token.text in ("will", "shall")
        return Single(token.text if modal else plain, True, token)
    verb = token.word.verb if token.text != "worth" else None
    return Single(verb or token.text, verb is not None, token)


def _phrase(tokens: list[Token], at: int) -> tuple[Phrase, int]:
    phrase = Phrase(tokens[at].span)
    if tokens[at].word.closed == "preposition":
        phrase.preposition = tokens[at].text
        at += 1
    while _determines(tokens, at):
        if phrase.determiner not in words.EACH:
            phrase.determiner = "one" if tokens[at].text == "#" else tokens[at].text
        at += 1
    if tokens[at].text == "#":
        phrase.number = tokens[at]
        at += 1
    while _is_nominal(tokens, at) or (phrase.words and tokens[at].text == "'s"):
        _extend(phrase, tokens[at])
        at += 1
        if phrase.preposition == "per" and phrase.head in UNITS:
            break
        if phrase.number and not phrase.size and _closes_amount(tokens[at - 1]):
            break
    phrase.extent = Span(phrase.extent.start, tokens[at - 1].end)
    return phrase, at


def _closes_amount(token: Token) -> bool:
    return token.word.plural or token.word.noun in UNITS or token.word.noun in words.MONEY_UNITS


def _determines(tokens: list[Token], at: int) -> bool:
    token, following = tokens[at], tokens[at + 1]
    if token.text == "#":
        noun = following.word.noun
        is_worth = noun in words.MONEY_UNITS or noun == "point"
        opens = tokens[at - 1].text in _BEFORE_ONE or noun in PERIODS
        return token.value == 1 and opens and not is_worth
    if (token.text, following.text) in words.COMPOUNDS or _is_letter(tokens, at):
        return False
    if token.text in ("each", "that") and following.text == "#":
        return False
    return token.word.closed in _DETERMINING or token.text in _OPENERS or token.text == "total-of"


def _is_letter(tokens: list[Token], at: int) -> bool:
    """Whether it is the "A" of "section A"."""
    return tokens[at].text == "a" and tokens[at].capital and tokens[at - 1].word.noun is not None


def _is_nominal(tokens: list[Token], at: int) -> bool:
    token, following = tokens[at], tokens[at + 1]
    word = token.word
    if token.text in _DESCRIBING or (token.text, following.text) in words.COMPOUNDS:
        return True
    if token.text == "#":
        described = (
            tokens[at - 1].word.closed is None and tokens[at - 2].word.closed == "determiner"
        )
        return token.value == 1 and described and following.word.mostly_verb
    if token.text == "or":
        return (tokens[at - 1].text, following.text) == ("true", "false")
    if word.closed is not None:
        return _is_letter(tokens, at)
    if token.text == "worth" or token.text in words.CORRECT:
        return False
    if token.name or word.verb is None:
        return token.name or word.noun is not None or word.adjective
    return not _is_verb(tokens, at)


def _is_verb(tokens: list[Token], at: int) -> bool:
    word, before, following = tokens[at].word, tokens[at - 1], tokens[at + 1]
    if "ing" in word.forms:
        return word.noun is None or word.verb in words.VERBS or before.word.closed == "auxiliary"
    modifies = following.word.noun is not None and following.word.verb not in words.VERBS
    follows_subject = before.word.closed == "pronoun" or before.name
    if before.text == "#" and following.word.noun in words.ADMISSIONS:
        return False
    if word.verb in words.VERBS:
        return not (tokens[at].text in ("used", "answer") and modifies and not follows_subject)
    if word.noun is None or word.forms == {"past"}:
        return follows_subject or before.word.plural or not modifies
    if before.word.closed == "pronoun" or (before.name and following is _EDGE):
        return True
    if word.verb == "total" and before.word.plural:
        return following.text == "#"
    counted = following.text in ("#", "total-of") and tokens[at + 2].text not in (
        "dollars",
        "cents",
    )
    acts = word.verb in words.VERBS_BEFORE_NUMBERS and before.text != "#"
    return acts and (counted or before.name or (before.word.plural and not word.plural))


def _extend(phrase: Phrase, token: Token) -> None:
    if token.text == "'s":
        phrase.owners = len(phrase.words)
    if token.text in ("'s", "or"):
        return
    if token.text == "#":
        phrase.words.append("one")
        return
    phrase.tokens.append(token)
    if token.value is not None:
        require(phrase.size is None)
        phrase.size = token
        phrase.words.append(size_key(token.value))
        return
    for part in _parts(token):
        key = words.READ_AS.get(part, part)
        phrase.words.append(phrase.words.pop() + key if phrase.head == "non" else key)


def _parts(token: Token) -> list[str]:
    """The words in a token, so that a hyphen or a slash makes no difference."""
    if token.text == "some":
        return ["multiple"]
    if token.text.isalpha() and not token.text.startswith("non"):
        return [token.word.noun or token.text]
    parts = token.text.replace("non", "non-", token.text.startswith("non"))
    return [look_up(part).noun or part for part in parts.replace("/", "-").split("-") if part]
