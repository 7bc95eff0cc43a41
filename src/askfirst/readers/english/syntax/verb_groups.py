"""A verb with its auxiliaries: "did not have to buy"."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.lexicon import ADVERBS
from askfirst.readers.english.words.verbs import CONTROL, FAMILIAR

BE = frozenset({"am", "is", "are", "was", "were", "be", "been", "being"})
HAVE = frozenset({"has", "have", "had", "having"})
DO = frozenset({"do", "does", "did"})
_PAST = frozenset({"was", "were", "had", "did"})
_FINITE = frozenset({"past", "s", "base"})


def is_adverb(token: Token) -> bool:
    """Whether the token can stand between a subject and its verb."""
    word = token.word
    if word.closed is None:
        return (word.adverb and word.noun is None and not token.name) or token.text == "first"
    return word.closed == "adverb" or token.text in ("not", "each", "all", "both")


def starts_verb(cursor: Cursor) -> bool:
    """Whether a finite verb comes next, after any adverbs."""
    ahead, token = 0, cursor.token
    while ahead < 3 and is_adverb(token):
        ahead += 1
        token = cursor.peek(ahead)
    if token.word.closed == "auxiliary":
        return token.text not in ("be", "been", "being")
    if ahead and cursor.peek(ahead - 1).text in ("each", "all", "both", "first"):
        return token.word.mostly_verb and not token.word.forms.isdisjoint(_FINITE)
    return token.text == "left" or (not token.name and not token.word.forms.isdisjoint(_FINITE))


def starts_infinitive(cursor: Cursor) -> bool:
    """Tell "to buy" from "to school"."""
    if cursor.text != "to":
        return False
    verb, following = cursor.following, cursor.peek(2)
    if verb.text in ("be", "have", "do") or (verb.word.adverb and following.word.mostly_verb):
        return True
    if "base" not in verb.word.forms or verb.name:
        return False
    takes_object = following.word.closed in ("determiner", "number", "possessive", "pronoun")
    if verb.text in ("school", "work", "class", "bed", "camp", "market"):
        return following.word.closed == "number"
    return verb.word.mostly_verb or verb.text in FAMILIAR or takes_object or not verb.word.known


def read_adverbs(cursor: Cursor, clause: Clause) -> None:
    """Read the adverbs before a verb."""
    while is_adverb(cursor.token):
        text = cursor.text
        if text in ("each", "all", "both", "first") and not _before_verb(cursor):
            return
        cursor.take()
        if text in ADVERBS or text in ("not", "each"):
            clause.marks.add(ADVERBS.get(text, text))
            if text == "left-over":
                clause.marks.add("left")
        elif text in ("both", "all"):
            clause.marks.add("both")


def _before_verb(cursor: Cursor) -> bool:
    word = cursor.following.word
    return word.closed in ("auxiliary", "adverb") or (word.mostly_verb and word.closed is None)


def read_verb(cursor: Cursor, clause: Clause, auxiliary: Token | None = None) -> None:
    """Read up to the main verb. `auxiliary` is the one that a question put before its subject."""
    previous = ""
    token = auxiliary
    while True:
        if token is None:
            read_adverbs(cursor, clause)
            token = cursor.take()
        first = not previous and not clause.verb
        if token.word.closed != "auxiliary" and token.text not in HAVE:
            _main_verb(cursor, clause, token, previous, first=first)
        else:
            _auxiliary(clause, token, previous, first=first)
            read_adverbs(cursor, clause)
            if _helps(cursor, clause, token.text, previous):
                previous, token = token.text, None
                continue
            clause.verb = "be" if token.text in BE else "have" if token.text in HAVE else "do"
            clause.verb_token = token
        if not _controls(cursor, clause):
            return
        previous, token = "to", None


def _auxiliary(clause: Clause, token: Token, previous: str, *, first: bool) -> None:
    text = token.text
    if text in ("will", "would", "shall"):
        clause.tense = "future"
    elif text in ("can", "could"):
        clause.mood = "can"
    elif text in ("should", "must"):
        clause.mood = "need"
    elif first and text in _PAST:
        clause.tense = "past"
    if previous in HAVE:
        clause.marks.add("perfect")


def _helps(cursor: Cursor, clause: Clause, text: str, previous: str) -> bool:
    """Whether an auxiliary has another verb after it, or is itself the main verb."""
    token, following = cursor.token, cursor.following
    forms = frozenset() if token.name else token.word.forms
    modifies = following.word.closed is None and following.word.plural and token.word.adjective
    if text in BE:
        if token.text == "able" or token.text == "being":
            return True
        return (
            not forms.isdisjoint(("past", "ing")) and not modifies and "there" not in clause.marks
        )
    if text in HAVE:
        if token.text == "left":
            counted = clause.subject is not None and clause.subject.quantified
            return counted and not previous
        return token.text in ("been", "had") or (
            "past" in forms and not modifies and previous not in DO
        )
    if text in DO and previous:
        return False
    return "base" in forms or token.text in ("be", "have", "do") or (text in DO and "past" in forms)


def _main_verb(cursor: Cursor, clause: Clause, token: Token, previous: str, *, first: bool) -> None:
    verb = {"left": "leave", "able": "able"}.get(token.text, token.word.verb)
    if verb is None:
        cursor.skip(-1)
        raise cursor.stuck()
    forms = token.word.forms if token.text != "left" else frozenset({"past"})
    if verb == "get" and not previous and _is_passive_get(cursor):
        clause.tense = "past" if "past" in forms else clause.tense
        token, previous, first = cursor.take(), "be", False
        verb, forms = token.word.verb or verb, token.word.forms
    clause.verb, clause.verb_token = verb, token
    if previous in BE and verb != "able":
        clause.marks.add("ongoing" if "ing" in forms else "passive")
    elif previous in HAVE:
        clause.marks.add("perfect")
        clause.tense = "past" if clause.tense == "present" else clause.tense
    elif first and "past" in forms:
        clause.tense = "past"
    elif first and "ing" in forms:
        clause.marks.add("ongoing")


def _is_passive_get(cursor: Cursor) -> bool:
    word = cursor.token.word
    return "past" in word.forms and word.noun is None and cursor.following.word.noun is None


def _controls(cursor: Cursor, clause: Clause) -> bool:
    """Read on past "wants to" or "started", to the verb that says what happens."""
    control = CONTROL.get(clause.verb)
    if control is None:
        return False
    if starts_infinitive(cursor):
        if clause.verb == "come":
            return False
        cursor.take()
    elif not (
        clause.verb in ("start", "begin", "continue")
        and "ing" in cursor.token.word.forms
        and cursor.token.word.mostly_verb
    ):
        return False
    if control == "need":
        clause.mood = "need"
    elif control == "want":
        clause.mood = "want"
    elif clause.verb == "able" and clause.tense != "past":
        clause.mood = "can"
    elif clause.verb == "go" and "ongoing" in clause.marks:
        clause.tense = "future"
    clause.marks -= {"ongoing", "passive"}
    return True
