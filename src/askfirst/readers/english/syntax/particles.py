"""The small words after a verb: adverbs, and the "away" of "give away"."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import acts_as_verb
from askfirst.readers.english.syntax.subjects import (
    starts_clause,
)
from askfirst.readers.english.syntax.tokens import Token, word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import ADVERBS
from askfirst.readers.english.words.measures import DEGREES
from askfirst.readers.english.words.verbs import EFFECTS

_PARTICLES = frozenset(
    {"up", "down", "out", "off", "away", "back", "home", "aside", "over", "behind"}
)
_AFTER_VERBS = (
    _PARTICLES
    | {"with", "for", "on", "in", "onto", "into"}
    | {verb.partition("_")[2] for verb in EFFECTS if "_" in verb}
)
"""Every word that can change the verb before it."""
_MARKS = {
    "left": "left",
    "remaining": "left",
    "total": "total",
    "totaled": "total",
    "each": "each",
    "not": "not",
}
_FILLERS = frozenset({"there", "first", "next", "both", "all"})


def read_mark(cursor: Cursor, clause: Clause) -> bool:
    token, following = cursor.token, cursor.following
    text = token.text
    before_noun = following.word.closed is None or following.text in ("of", "#")
    if text in ADVERBS:
        if text == "then" and following.word.closed != "end" and clause.objects:
            return not opens_clause_at(cursor, 1) and add_mark(cursor, clause, "later")
        if text == "left-over":
            clause.marks.add("left")
        return add_mark(cursor, clause, ADVERBS[text])
    if text == "each" and following.text == "with":
        return False
    if text in _MARKS and (text in ("left", "not") or not before_noun or _ends_each(cursor)):
        return add_mark(cursor, clause, _MARKS[text])
    if (
        text in _FILLERS
        and not before_noun
        and following.word.closed
        in ("end", "mark", "preposition", "conjunction", "adverb", "subordinator")
    ):
        return add_mark(cursor, clause, "start" if text == "first" else "filler")
    if text in ("before", "after") and following.text in ("", ",", "and"):
        return add_mark(cursor, clause, "earlier" if text == "before" else "later")
    word = token.word
    if (
        word.adverb
        and word.noun is None
        and text not in DEGREES
        and not token.name
        and not (word.adjective and before_noun)
    ):
        clause.adjuncts.append(Adjunct("how", phrase_of([cursor.take()])))
        return True
    return False


def _ends_each(cursor: Cursor) -> bool:
    """Whether "each" closes what came before, as in "$2 each yesterday"."""
    following = cursor.following
    return (
        cursor.text == "each"
        and following.word.noun is None
        and following.text != "of"
        and not following.word.adjective
        and following.text != "#"
    )


def add_mark(cursor: Cursor, clause: Clause, mark: str) -> bool:
    cursor.take()
    clause.marks.add(mark)
    return True


def opens_clause_at(cursor: Cursor, ahead: int) -> bool:
    cursor.skip(ahead)
    opens = acts_as_verb(cursor) or starts_clause(cursor)
    cursor.skip(-ahead)
    return opens


def phrase_of(words: list[Token]) -> Phrase:
    return Phrase(words[0].start, words[-1].end, words=words)


def read_particle(cursor: Cursor, clause: Clause) -> bool:
    text, following = cursor.text, cursor.following
    if text not in _AFTER_VERBS:
        return False
    if "_" in clause.verb and text != "with":
        return False
    if text == "with" and clause.verb in ("start", "begin", "end", "end_up", "start_out"):
        cursor.take()
        clause.marks.add("now" if clause.verb.startswith("end") else "start")
        clause.verb = "have"
        return True
    if text == "with" and clause.verb == "leave":
        clause.marks.add("left")
        clause.verb = "have"
        if "passive" not in clause.marks:
            clause.subject, clause.objects = next(iter(clause.objects), None), []
        clause.marks.discard("passive")
        return cursor.accept("with")
    if (clause.verb, text) in (("call", "for"), ("fill", "with")) and not clause.objects:
        clause.verb = "need" if text == "for" else "have"
        clause.marks.discard("passive")
        return cursor.accept(text)
    bare = (
        following.word.closed
        in ("end", "mark", "preposition", "conjunction", "subordinator", "adverb")
        or following.text == "than"
    )
    phrasal = f"{clause.verb}_{text}" in EFFECTS
    moves = EFFECTS.get(f"{clause.verb}_{text.removesuffix('to')}") == "arrive"
    moves &= text != "in" or clause.verb in ("get", "come", "hop", "jump", "climb")
    if (
        moves
        and text in ("on", "in", "onto", "into")
        and not clause.objects
        and following.word.closed == "determiner"
    ):
        clause.verb += f"_{text.removesuffix('to')}"
        return False
    if text in _PARTICLES:
        if text in ("over", "behind") and not bare and following.text != "than":
            return False
    elif not (phrasal and (bare or (following.text == "#" and not clause.objects))):
        return False
    if clause.verb in ("be", "have"):
        return False
    if text == "home" and not phrasal:
        return add_mark(cursor, clause, "filler")
    cursor.take()
    if (
        phrasal
        or (text == "down" and clause.verb in ("come", "go", "fall", "blow"))
        or text not in ("up", "down", "over", "behind")
    ):
        clause.verb += f"_{text}"
    if text == "out" and following.text == "of":
        cursor.substitute(word_token("from", following.start, following.end))
    return True
