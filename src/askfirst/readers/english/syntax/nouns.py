"""Where a run of modifiers and nouns ends. Most English nouns can also be verbs."""

from __future__ import annotations

from typing import Literal

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.tokens import Token, sized_token, word_token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import (
    DATES,
    INVARIANT,
    NAMES,
    PERIODS,
    SEQUENCE,
    TITLES,
    Word,
)
from askfirst.readers.english.words.measures import DEGREES, UNITS, measure_of
from askfirst.readers.english.words.verbs import FAMILIAR

Position = Literal["subject", "inverted", "object"]
"""A finite verb follows a subject, and a plain one an inverted subject ("did the frog jump")."""

_FINITE = frozenset({"past", "s", "base"})
_NEVER_INSIDE = frozenset({"worth", "greater", "larger", "bigger", "smaller", "total", "remaining"})
_TIME_OPENERS = DATES | SEQUENCE | {"the", "this", "that"}
_NOUNS_TOO = {
    "can": Word(noun="can"),
    "times": Word(noun="occasion", plural=True),
    "home": Word(noun="home"),
    "back": Word(noun="back", adjective=True),
    "past": Word(adjective=True),
    "outside": Word(adjective=True),
}
_OTHER_USES = frozenset({*_NOUNS_TOO, "#", "discount", "a", "-"})


def read_words(cursor: Cursor, phrase: Phrase, position: Position) -> None:
    """Add to the phrase as many words as belong to it."""
    words = phrase.words
    opening = len(words)
    while True:
        token = cursor.token
        if token.word.closed is not None:
            if token.text not in _OTHER_USES:
                return
            token = _as_noun(cursor, phrase)
            if token.word.closed is not None:
                return
        elif len(words) == opening:
            if not _opens(cursor, phrase, position):
                return
        elif not _continues(cursor, phrase, position):
            return
        cursor.move_to(cursor.at + 1)
        if token.text in ("square", "sq") and f"square {cursor.token.word.noun}" in UNITS:
            unit = f"square {cursor.token.word.noun}"
            token = Token(unit, token.start, cursor.take().end, Word(noun=unit, plural=True))
        elif token.text in ("ones", "one"):
            phrase.marks.add("ones")
            return
        words.append(token)


def _as_noun(cursor: Cursor, phrase: Phrase) -> Token:
    """A word of grammar, or a number, in its other use: "a can", "3 times", "4 $5 bills"."""
    token, following = cursor.token, cursor.following
    led = phrase.determiner is not None or phrase.count is not None
    if token.text in _NOUNS_TOO and led:
        if token.text == "times":
            fits = phrase.count is not None and not phrase.words
        elif token.text == "can":
            fits = phrase.determiner is not None and not phrase.words
            fits &= phrase.determiner != "each" or not following.word.mostly_verb
        else:
            fits = not phrase.words and phrase.determiner in ("the", "a")
        if fits:
            return Token(token.text, token.start, token.end, _NOUNS_TOO[token.text])
    if token.text == "#" and token.value is not None:
        if phrase.words and phrase.words[-1].text in _NUMBERED and phrase.count is None:
            return Token(f"no{token.value}", token.start, token.end, Word(noun=str(token.value)))
        sized = following.word.noun is not None and cursor.peek(2).word.noun is not None
        if sized and phrase.count is not None and not phrase.words:
            cursor.skip(1)
            return sized_token(token.value, following.text, token.start, following.end)
    if (
        token.text == "discount"
        and following.word.noun
        and not following.name
        and phrase.count is None
        and "percent" not in phrase.marks
        and not phrase.words
    ):
        return Token(token.text, token.start, token.end, Word(adjective=True))
    if token.text == "a" and token.capital and phrase.words and following.word.noun is None:
        return Token("a", token.start, token.end, Word(noun="a"), name=True)
    if token.text == "-" and phrase.words and following.word.closed is None:
        cursor.skip(1)
        return word_token(f"{phrase.words.pop().text}-{following.text}", token.start, following.end)
    return token


_NUMBERED = frozenset({"grade", "room", "level", "chapter", "class", "section", "team", "day"})


def is_finite_verb(token: Token) -> bool:
    """Whether a token that follows a noun phrase is likely to be its verb."""
    word = token.word
    likely = word.mostly_verb or word.verb in FAMILIAR or "past" in word.forms
    finite = likely and not token.name and not word.forms.isdisjoint(_FINITE)
    return finite or word.closed == "auxiliary"


def acts_as_verb(cursor: Cursor) -> bool:
    """Whether the word after an "and" is a verb: "and sells 3", but not "and frozen peas"."""
    word, following = cursor.token.word, cursor.following
    if cursor.token.name or word.verb is None:
        return word.closed == "auxiliary" or cursor.text == "left"
    if following.word.closed in ("number", "determiner", "possessive", "pronoun", "quantifier"):
        return following.text not in ("than", "left") or word.noun is None
    if word.forms == {"ing"} and word.noun and following.word.noun:
        return False
    if word.noun is None or word.forms == {"past"}:
        return not (word.adjective and word.verb not in FAMILIAR and following.word.noun)
    return word.mostly_verb and word.verb in FAMILIAR and following.text not in ("", ",", "and")


def starts_time(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether a time with no preposition starts here: "last week", "the next day", "Monday"."""
    text = cursor.peek(ahead).text if ahead else cursor.text
    if text not in _TIME_OPENERS:
        return False
    if text in DATES:
        return cursor.peek(ahead + 1).text != "'s"
    if text == "the":
        ahead += 1
        if cursor.peek(ahead).text not in SEQUENCE:
            return False
    period = cursor.peek(ahead + 1).text
    return (period in PERIODS or period in DATES) and cursor.peek(ahead + 2).text != "'s"


def _opens(cursor: Cursor, phrase: Phrase, position: Position) -> bool:
    token, following = cursor.token, cursor.following
    word = token.word
    if token.name:
        return phrase.count is None or token.text not in NAMES or following.word.closed is None
    before_noun = following.word.closed is None and not following.name
    if phrase.quantified:
        if starts_time(cursor) or (token.text in _NEVER_INSIDE and not before_noun):
            return False
        if token.text in DEGREES and (DEGREES[token.text].comparative or phrase.direction):
            return before_noun and not starts_time(cursor, ahead=1) and phrase.count != "asked"
    if word.adverb and word.noun is None and not (word.adjective and before_noun):
        return False
    if (
        phrase.determiner in ("a", "the")
        and word.forms == {"base"}
        and before_noun
        and following.word.noun
    ):
        return True
    stands_alone = phrase.quantified or phrase.determiner in ("each", "all", "this", "that")
    if stands_alone and position != "object" and word.verb and not before_noun:
        verb_follows = following.word.closed == "auxiliary" or following.text in ("of", "left")
        if word.verb in FAMILIAR and word.mostly_verb and not word.plural and not verb_follows:
            return False
        if phrase.determiner == "each" and "s" in word.forms:
            return False
        if (
            following.text == "#"
            and word.verb in FAMILIAR
            and not (word.plural and phrase.value != 1)
        ):
            return False
    if word.noun or word.adjective:
        return not ("past" in word.forms and word.noun is None and stands_alone and not before_noun)
    return before_noun and not word.forms.isdisjoint(("past", "ing"))


def _continues(cursor: Cursor, phrase: Phrase, position: Position) -> bool:
    token, last, following = cursor.token, phrase.words[-1], cursor.following
    word = token.word
    if last.text in TITLES and (token.name or not word.known or len(last.text) < 4):
        token.name = True
        return True
    if (token.text in DATES or token.text in PERIODS) and (
        last.text in SEQUENCE or (last.text in DATES and token.text in PERIODS)
    ):
        return True
    if starts_time(cursor) or token.text in _NEVER_INSIDE:
        return False
    if token.name:
        return _name_continues(cursor, phrase)
    if last.word.noun is None and not last.name and last.word.known:
        if (
            position != "object"
            and phrase.determiner == "the"
            and last.text in SEQUENCE
            and cursor.following.text == "#"
        ):
            return False
        return bool(word.noun or word.adjective or not word.forms.isdisjoint(("past", "ing")))
    if last.text in DATES or (word.adverb and word.noun is None):
        return False
    before_noun = following.word.closed is None and following.word.noun is not None
    before_noun &= not following.name and not starts_time(cursor, ahead=1)
    if (
        (measure_of(last.word.noun or "") or last.word.plural)
        and phrase.quantified
        and token.text in DEGREES
    ):
        return False
    if last.word.plural and not last.name:
        compound = word.noun is not None and not word.mostly_verb and "ing" not in word.forms
        compound &= not word.mostly_adjective and word.verb not in FAMILIAR
        return compound and (word.plural or not phrase.quantified) and last.word.noun not in UNITS
    if position != "object" and _is_verb(cursor, phrase, position):
        return False
    if last.text in SEQUENCE and word.verb in FAMILIAR and following.text == "#":
        return False
    if (
        last.name
        and last.text in NAMES
        and len(phrase.words) == 1
        and phrase.determiner is None
        and phrase.count is None
    ):
        return False
    if word.noun is None or "ing" in word.forms:
        modifier = word.adjective or not word.forms.isdisjoint(("past", "ing"))
        if last.word.mostly_adjective and word.noun is not None:
            return True
        return modifier and before_noun and (last.word.adjective or not word.mostly_verb)
    return word.plural or not (
        word.mostly_adjective and not before_noun and phrase.quantified and not last.word.adjective
    )


def _name_continues(cursor: Cursor, phrase: Phrase) -> bool:
    """Tell "Green Bay" and "her brother Todd" from "At the fair Tom won"."""
    last, following = phrase.words[-1], cursor.following
    verb_follows = following.word.closed == "auxiliary" or following.word.mostly_verb
    after_preposition = cursor.tokens[0].word.closed in ("preposition", "subordinator")
    if last.name:
        return not (verb_follows and after_preposition and cursor.text in NAMES)
    if verb_follows and after_preposition and last.word.noun and not phrase.quantified:
        return False
    if (
        last.word.noun is None
        or last.word.mostly_adjective
        or phrase.quantified
        or last is cursor.tokens[0]
    ):
        return not last.word.plural
    if phrase.possessor is not None and not last.word.plural:
        return not (verb_follows and after_preposition)
    return False


def _is_verb(cursor: Cursor, phrase: Phrase, position: Position) -> bool:
    """Whether the next word is the verb of the subject that has been read so far."""
    word, last, following = cursor.token.word, phrase.words[-1], cursor.following.word
    if word.forms.isdisjoint(_FINITE):
        return False
    if word.noun is None or word.forms == {"past"}:
        return not (last.word.mostly_adjective and following.noun and following.closed is None)
    verb_follows = following.closed == "auxiliary" or (
        following.verb is not None
        and (following.mostly_verb or following.verb in FAMILIAR)
        and not following.forms.isdisjoint(_FINITE)
        and not cursor.following.name
        and not starts_time(cursor, ahead=1)
    )
    if position == "inverted":
        if "base" not in word.forms:
            return "past" in word.forms
        plain_follows = verb_follows and ("base" in following.forms or following.closed is not None)
        return not plain_follows and (word.verb in FAMILIAR or following.closed is not None)
    if last.name and phrase.count is None and phrase.determiner is None:
        if word.plural and not word.mostly_verb and word.verb not in FAMILIAR:
            return following.closed in (
                "number",
                "determiner",
                "possessive",
                "quantifier",
                "pronoun",
            )
        return "base" not in word.forms or "past" in word.forms or not verb_follows
    if verb_follows or cursor.following.text in ("of", "'s"):
        return False
    several = phrase.count is not None and phrase.value != 1
    if "s" in word.forms:
        if several or last.word.mostly_adjective:
            return False
        takes_object = following.closed in ("number", "determiner", "possessive", "quantifier")
        return takes_object or (word.verb in FAMILIAR and word.mostly_verb) or word.verb == "cost"
    if (
        "base" in word.forms
        and word.mostly_verb
        and word.verb in FAMILIAR
        and phrase.determiner
        and following.closed in ("preposition", "number")
    ):
        return True
    return "past" in word.forms or (last.text in INVARIANT and word.mostly_verb)
