"""Which results are surely text, so that they can be given just as they are written.

Text is words, a code, a count of something, or a sentence. Anything else may be an amount in a
notation that the reader lacks, a sum to work out, or a note that the result is somewhere else. It
is a refusal for the cases that reach it.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from askfirst.readers.tables.atoms import Atom
from askfirst.readers.tables.grid import key
from askfirst.readers.tables.names import words_of

_SENTENCE = 5
"""Words."""
_OF_AMOUNTS = re.compile(
    r"\b(?:price|fee|cost|charge|amount|fare|premium|tax|total|pay|wage|salary|rent|fine|toll"
    r"|deposit|surcharge|preis|gebühr|betrag|prix|tarif|precio|preço|prezzo|prijs|pris|cena)s?$"
)
_ARITHMETIC = re.compile(
    r"\b(?:per|each|every|apiece|plus|minus|less|times|x|of|or|double|twice|triple|half|extra|add"
    r"|min|max|approx|about|around|circa|ca|from|was|now|then|if|unless|whichever)\b|[+*×÷~≈→<>=]"
)
_ELSEWHERE = re.compile(
    r"^\W*(?:(?:the )?same|idem|ibid|do\.|dito|unchanged)\W*$|^\W*(?:same|as) (?:as|for|per) "
    r"|\b(?:see|as|per|use|go ?to|refer to|cf\.?) (?:the )?(?:above|below|previous|next|left|right"
    r"|(?:foot)?notes?|rows?|rules?|line|sheet|tab|table|column|cell|over(?:leaf)?)\b"
    r"|^#(?![0-9a-f]{6}$)[a-z¡¿]|^err:\d"
    r"|^\W*\d[\d.,]* ?(?:m|mn|b|lakhs?|crores?|cr|dr|bps?)$(?<! m)"
    r"|\b(?:tb[acd]|todo|fixme)\b|\w[*†‡¹]+$(?<!\b\w\*)|\^\w$|\[\d\]$|�|[ãâ][€‚©£]"
)
_FIGURES = re.compile(r"\+?(?:\(\d+\) ?)?\d+(?:[-–:]\d+| \d{3,4}| - \d+)+|\d+(?:\.\d+){2,}")
"""A span, a ratio, a telephone number or a version."""
_SIZE = re.compile(r"\d{2,}/\d+")
"""Such as 80/12 or 24/7, which is no fraction that anyone writes."""
_MARKED = re.compile(r"\d[.,']\d{2,3}(?!\d)|\d[.,]-|\d \d{3}\b")


def guard_texts(title: str, atoms: Sequence[Atom]) -> None:
    """Make a refusal of each of a column's results that is not in quotes, nor surely text."""
    texts = [atom for atom in atoms if atom.kind == "string"]
    valued = len(texts) < len(atoms)
    of_amounts = bool(_OF_AMOUNTS.search(key(title)))
    others = {key(atom.text) for atom in texts}
    for atom in texts:
        if not atom.quoted and not _is_text(atom, others, valued=valued, of_amounts=of_amounts):
            atom.refuse(
                'is not understood as a result: write a value or a formula, or put text in "quotes"'
            )


def _is_text(atom: Atom, others: set[str], *, valued: bool, of_amounts: bool) -> bool:
    """`valued` says that other results of the column are numbers, dates or times."""
    said = key(atom.text)
    words = [word for word in words_of(said) if word.isalpha()]
    numeric = any(map(str.isnumeric, said))
    if valued and (numeric or _ARITHMETIC.search(said) or said.startswith(("as ", "see "))):
        return False
    if _ELSEWHERE.search(said):
        return False
    if len(words) >= _SENTENCE:
        return True
    either = re.split(r" or | ?/ ?", said)
    if (said.endswith(("?", "?)")) and len(words) < 3) or (len(either) > 1 and others >= {*either}):
        return False
    if not any(map(str.isalpha, said)):
        symbols = all(unicodedata.category(each) in ("So", "Sc", "Mn") for each in said)
        sized = not of_amounts and _SIZE.fullmatch(said)
        return symbols or bool(sized) or said.isdecimal() or bool(_FIGURES.fullmatch(said))
    if not numeric:
        return True
    money = any(unicodedata.category(each) == "Sc" for each in said)
    if of_amounts or ((money or "%" in said) and (_ARITHMETIC.search(said) or "/" in said)):
        return False
    # An amount with a few letters beside it is likelier in some currency than a description.
    return (
        (atom.worded and not money)
        or not (money or _MARKED.search(said))
        or any(len(word) > 4 or word == "off" for word in words)
    )
