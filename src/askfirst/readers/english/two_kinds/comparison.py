"""A difference or a multiple between the two counts, which stands in for their total."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Clause
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.phrases import Misfit, Phrase, Piece, require
from askfirst.readers.english.two_kinds.totals import describes_items

_LETTERS = {
    **dict.fromkeys(("more", "fewer", "less"), "m"),
    **dict.fromkeys(("he", "she", "they", "we", "i", "you", "it", "there"), "o"),
    "than": "h",
    "as": "a",
    "as-many": "y",
    "times": "x",
    "twice": "2",
}
_SHAPES = re.compile(
    r"""o?v*(?: \#mKv*h | (?:2|\#x)yKv*a ) o?v*Kv*
    | nKv+(?: \#mh | (?:\#mh)?(?:2|\#x) ) nKv*""",
    re.VERBOSE,
)
"""K is a kind, n "the number", # a bare number, v a verb and o a subject."""
_VERBS = words.TRADING | {"be", "have", "attend", "come", "contain", "hold"}


class Comparison(NamedTuple):
    """There are `factor` times as many of `subject` as of `standard`, and `offset` more."""

    subject: Kind
    standard: Kind
    factor: Fraction
    offset: Fraction
    clause: Clause


def find_comparison(pair: Pair, clause: Clause) -> Comparison:
    """What a clause that compares says of the two counts."""
    shape = "".join(_letter(piece, pair) for piece in clause.pieces)
    require(_SHAPES.fullmatch(shape) and not pair.holder)
    named = [kind for phrase in clause.phrases for kind in pair.named_in([phrase])]
    require(len(named) == 2 and named[0] is not named[1])
    values = [p.number.value for p in clause.phrases if p.number and p.number.value]
    require(len(values) == shape.count("#"))
    sign = 1 if "more" in clause.cues else -1
    offset = sign * values[0] if "m" in shape else Fraction(0)
    factor = values[-1] if "x" in shape else Fraction(2 if "2" in shape else 1)
    return Comparison(named[0], named[1], factor, offset, clause)


def _letter(piece: Piece, pair: Pair) -> str:
    if not isinstance(piece, Phrase):
        return "v" if piece.text in _VERBS else _LETTERS.get(piece.text, "?")
    if piece.number:
        return "?" if piece.words or piece.preposition or piece.determiner else "#"
    if piece.words == ["number"]:
        return "n"
    if not pair.named_in([piece]):
        return "?" if piece.preposition or piece.determiner in words.EACH else "o"
    if all(describes_items(word, pair) for word in piece.words):
        return "K" if piece.preposition in ("", "of") else "?"
    raise Misfit
