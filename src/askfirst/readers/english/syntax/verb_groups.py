"""A verb with its auxiliaries and adverbs: "did not have to buy"."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Mood, Phrase
from askfirst.readers.english.words.lexicon import ADVERBS
from askfirst.readers.english.words.verbs import BE, CONTROL, DO, HAVE

_MARKS = ADVERBS | {
    "not": "not",
    "left": "left",
    "remaining": "left",
    "total": "total",
    "each": "each",
    "both": "both",
    "all": "all",
    "first": "first",
    "next": "later",
    "there": "filler",
}
_MOODS: dict[str, Mood] = {"can": "can", "could": "can", "should": "need", "must": "need"}
_FUTURE = ("will", "would", "shall")
_MODALS = frozenset({*_MOODS, *_FUTURE})
_PLAIN_FORMS = (
    dict.fromkeys(BE, "be")
    | dict.fromkeys(HAVE, "have")
    | dict.fromkeys(DO, "do")
    | {"left": "leave"}
)
_PASTS = ("left", "was", "were", "had", "did")
"""Past forms that the lexicon has only as words of grammar."""
_AFTER_HAVE = {"start": "start", "begin": "start", "go": "left"}
"""What "have to start" and "have to go" mean when nothing follows them."""
_VERB = re.compile(r"[r!]*[vgx]")
_INFINITIVE = re.compile(r"r*t")


def read_adverbs(cursor: Cursor, clause: Clause) -> None:
    """Read any adverbs that come next, and note a word that stops the reader."""
    while cursor.letter in "r!":
        stops = cursor.letter == "!"
        token = cursor.word()
        if stops:
            clause.stop = clause.stop or token
        elif token.text in _MARKS:
            clause.marks.add(_MARKS[token.text])
        else:
            clause.adjuncts.append(Adjunct("how", Phrase(token.start, token.end, words=[token])))


def read_verb(cursor: Cursor, clause: Clause, auxiliary: Token | None = None) -> None:
    """Read up to the main verb. `auxiliary` is the one that a question put before its subject."""
    previous = ""
    if auxiliary is None:
        read_adverbs(cursor, clause)
    token = auxiliary or _verb(cursor)
    while True:
        _note(clause, token, previous)
        if _helps(cursor, clause, token, previous):
            previous = "be" if clause.verb == "get" else token.text
        elif _controls(cursor, clause):
            previous = "to"
        elif token.text in _MODALS or (token is auxiliary and token.text in DO):
            raise cursor.stuck()
        else:
            clause.verb_end = max(token.end, cursor.end)
            return
        read_adverbs(cursor, clause)
        token = _verb(cursor)


def _verb(cursor: Cursor) -> Token:
    if cursor.letter not in "vgx":
        raise cursor.stuck()
    return cursor.word()


def _note(clause: Clause, token: Token, previous: str) -> None:
    """What one word of the group says of tense, mood and voice."""
    text = token.text
    forms = frozenset({"past"}) if text in _PASTS else token.word.forms
    clause.verb = _PLAIN_FORMS.get(text) or token.word.verb or text
    if text in _FUTURE:
        clause.tense = "future"
    elif text in _MOODS:
        clause.mood = _MOODS[text]
    elif previous in BE and text not in ("able", "being"):
        clause.marks.add("ongoing" if "ing" in forms or text == "having" else "passive")
    elif previous in HAVE:
        clause.marks.add("perfect")
        if text == "got" and clause.tense == "present":
            clause.verb = "have"
        elif clause.tense == "present":
            clause.tense = "past"
    elif not previous and "past" in forms:
        clause.tense = "past"


def _helps(cursor: Cursor, clause: Clause, token: Token, previous: str) -> bool:
    """Whether an auxiliary has another verb after it, or is itself the main verb."""
    if not cursor.sees(_VERB) or ("there" in clause.marks and clause.verb == "be"):
        return False
    if token.word.closed != "auxiliary":
        return clause.verb == "get" and "past" in cursor.forms()
    if cursor.text() == "left" and cursor.letter == "r":
        return False
    if token.text in HAVE:
        return previous not in DO and cursor.letter != "g"
    return not (token.text in DO and previous)


def _controls(cursor: Cursor, clause: Clause) -> bool:
    """Read on past "wants to" or "started", to the verb that says what happens."""
    if clause.verb == "end" and cursor.peek() == "g" and cursor.text() == "up":
        return cursor.accept("up")
    if clause.verb == "have" and cursor.starts_with("tv$") and cursor.text(1) in _AFTER_HAVE:
        cursor.word()
        clause.marks.add(_AFTER_HAVE[cursor.word().text])
        return False
    control = CONTROL.get(clause.verb)
    if control is None or ("passive" in clause.marks and clause.verb == "need"):
        return False
    if cursor.sees(_INFINITIVE) and cursor.text() != "left":
        read_adverbs(cursor, clause)
        cursor.word()
    elif not (cursor.letter == "g" and clause.verb in ("start", "begin", "continue", "go")):
        return False
    _note_control(clause, control)
    return True


def _note_control(clause: Clause, control: str) -> None:
    """What "needs to", "is able to" or "is going to" says of mood and tense."""
    if control in ("need", "want"):
        clause.mood = "need" if control == "need" else "want"
    elif clause.verb == "able" and clause.tense != "past":
        clause.mood = "can"
    elif clause.verb == "go" and "ongoing" in clause.marks:
        clause.tense = "future"
    clause.marks -= {"ongoing", "passive"}
