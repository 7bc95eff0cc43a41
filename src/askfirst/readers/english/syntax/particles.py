"""Prepositions that are part of the verb: "give away", "started with", "get on"."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.verbs import EFFECTS

PARTICLES = frozenset({"up", "down", "out", "off", "away", "back", "home", "aside"})
_WHEN_HELD = {"start": "start", "begin": "start", "end": "now"}
"""The time at which one has what one starts or ends with."""
_BOARDING = ("get", "hop", "climb", "jump")


def read_particle(cursor: Cursor, clause: Clause) -> bool:
    """Join the next word to the verb if it belongs there, and say whether it is used up.

    The "on" of "got on the bus" joins the verb and is still the preposition of its phrase.
    """
    used_up = _join(cursor, clause)
    if used_up:
        cursor.word()
    return used_up


def _join(cursor: Cursor, clause: Clause) -> bool:
    """Change the verb as the next word requires, and say whether that word is used up."""
    text = cursor.text()
    verb, _, particle = clause.verb.partition("_")
    if text == "with" and _means_have(clause):
        clause.marks.add(_WHEN_HELD.get(verb, "left"))
        clause.verb = "have"
        return True
    if (clause.verb, text) == ("call", "for"):
        clause.verb = "need"
        return True
    if text == "home" and particle:
        return True
    if cursor.text(1) == "of":
        if f"{clause.verb}_{text}" in EFFECTS:
            clause.verb += f"_{text}"
        return False
    if particle or verb in ("be", "have"):
        return False
    if text not in PARTICLES:
        return _join_preposition(cursor, clause)
    if f"{verb}_{text}" in EFFECTS or text not in ("up", "home") or verb == "stay":
        clause.verb += f"_{text}"
    return not (text == "off" and cursor.peek() == "N")


def _means_have(clause: Clause) -> bool:
    """Whether "with" makes the verb "have": "started with", "is left with", "came home with"."""
    verb, _, particle = clause.verb.partition("_")
    if verb in _WHEN_HELD or "left" in clause.marks:
        return clause.asks or not clause.objects
    return verb == "come" and bool(particle) and clause.asks


def _join_preposition(cursor: Cursor, clause: Clause) -> bool:
    """Tell "3 got on" and "put in 3" from "put 3 in the box"."""
    text = cursor.text()
    phrasal = f"{clause.verb}_{text.removesuffix('to')}"
    if phrasal not in EFFECTS or (cursor.peek() == "T" and text in ("in", "on")):
        return False
    has_phrase = cursor.peek() == "N" or (cursor.peek() == "Q" and bool(clause.objects))
    if not has_phrase:
        clause.verb += f"_{text}"
    elif EFFECTS[phrasal] == "arrive" and clause.verb in _BOARDING and not clause.objects:
        clause.verb = phrasal
    return not has_phrase
