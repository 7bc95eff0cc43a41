"""Comparisons and ranges, in symbols or in everyday words: `[18..65)`, `18-64`, `under 18`."""

from __future__ import annotations

import re
from calendar import monthrange
from typing import NamedTuple

from askfirst.readers.literals import NoFit, read_date
from askfirst.readers.tables.grid import key

_SIGNS = {"≤": "<=", "⩽": "<=", "≦": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "=>": ">="}
_SIGNS |= {"≠": "!=", "<>": "!=", "==": "=", "< =": "<=", "> =": ">=", "=/=": "!="}
_COMPARISON = re.compile(rf"({'|'.join(_SIGNS)}|[<>!]=|[<>=]) ?(.*)")
_RANGE = re.compile(r"([\[(\]]?) ?(.{1,200}?) ?(?:\.{2,3}|…) ?(.{1,200}?) ?([\])\[]?)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WORD_NUMBER = r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|eighteen|twenty)\b"
_VALUE = rf"(?:[-+−]?[$€£¥₹]? ?-?\.?\d|{_MONTH} \d|{_WORD_NUMBER})[^<>=]*?"
_MORE = r"more|over|above|greater|higher|older|later|longer|larger|bigger|heavier|after"
_MORE += r"|taller|wider|deeper|further|warmer|hotter|beyond"
_LESS = r"less|fewer|under|below|lower|younger|earlier|shorter|smaller|lighter|before"
_LESS += r"|narrower|shallower|nearer|closer|colder|cooler|newer"
_EQUAL = r"(?: than)? or equal(?: to)?"
_WORDS = [
    (">=", r"(?:at least|min(?:imum)?\.?(?: of)?|from|since|on or after) @"),
    (">=", rf"not? (?:{_LESS})(?: than)? @|(?:{_MORE}){_EQUAL} @"),
    (">=", rf"(?:from )?@,? (?:(?:or|and|&) (?:{_MORE}|up|upwards?)|(?:on|up)wards?|plus|minimum)"),
    ("<=", r"(?:at most|within|by|max(?:imum)?\.?(?: of)?|up ?to(?: and including)?) @"),
    ("<=", rf"(?:on or before|not? (?:{_MORE})(?: than)?|(?:{_LESS}){_EQUAL}) @"),
    ("<=", rf"@,? (?:or|and|&) (?:{_LESS})|not exceeding @|@ (?:max(?:imum)?|downwards?)"),
    (">", rf"(?:{_MORE}|exceeding|exceeds|in excess of)(?: than)? @"),
    ("<", rf"(?:{_LESS}|prior to)(?: than)? @|pre[- ]@"),
]
"""@ stands for the value."""
_PHRASES = [
    (sign, re.compile(rf"(?:is |aged? )?(?:{words})".replace("@", f"({_VALUE})"), re.IGNORECASE))
    for sign, words in _WORDS
]
_COUNTED_AFTER = re.compile(r"^(\S+) (or (?:more|fewer|less)) ([a-z]+)$", re.IGNORECASE)
_PLUS = re.compile(rf"(?:aged? |ages )?({_VALUE}) ?\+( ?[a-z]+)?", re.IGNORECASE)
_OPENING = re.compile(r"^(?:aged? |ages )?(?:between )?", re.IGNORECASE)
_JOINT = re.compile(
    r"(?P<span>,? (?:to|through|thru|-) | ?[–—] ?|(?<=[\w%])(?=[<≤]))|(?P<hyphen> ?- ?)"
    r"|(?P<both>,? (?:and|&) )|,? (?:but|&&) |,? (?=[<>≤≥]|[a-z]+ )",
    re.IGNORECASE,
)
_BEFORE_A_HYPHEN = re.compile(r"[^-]*\d ?°?[a-z%]{0,6}", re.IGNORECASE)
_BARE = re.compile(rf"({_VALUE})(?: \(?incl\w*\.?\)?)?", re.IGNORECASE)
_CONNECTIVE = re.compile(
    r"\b(?:or|and|but|not?|to|up|than|onwards|upwards|plus)\b|[;&]|,$", re.IGNORECASE
)
_SIGNED = re.compile(r"([<>]=?|[≤≥]) ?([^<>≤≥]+)")
_CHAIN = re.compile(r"([^<>≤≥]+?) ?(<=?|≤) ?(?:\?|\$|x) ?(<=?|≤) ?([^<>≤≥]+)", re.IGNORECASE)
_WHOLE_MONTH = re.compile(rf"{_MONTH}[ -]\d{{4}}|(?:19|20)\d\d-(?:0[1-9]|1[0-2])", re.IGNORECASE)
_OF_AGE = re.compile("older|younger|newer", re.IGNORECASE)
_A_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b(?! ?[a-z])")
_LONGEST = 80


class Comparison(NamedTuple):
    """One end of a range, as it is written."""

    sign: str
    value: str


def in_symbols(text: str) -> list[Comparison] | None:
    """The comparison `>= 18`, or the two of `[18..65)`; None for any other text."""
    if found := _COMPARISON.fullmatch(text):
        if not found[2] or _COMPARISON.match(found[2]):
            raise NoFit(f'"{text}" is not a comparison, such as >= 18')
        return [Comparison(_SIGNS.get(found[1], found[1]), found[2])]
    found = _RANGE.fullmatch(text) if text[0] not in '"“' else None
    if not found or not (found[1] or re.fullmatch(r"[^a-zA-Z]+", text)):
        return None
    if bool(found[1]) != bool(found[4]):
        raise NoFit(f'the range "{text}" needs a bracket at each end')
    low = Comparison(">=" if found[1] in ("[", "") else ">", found[2])
    return [low, Comparison("<=" if found[4] in ("]", "") else "<", found[3])]


def as_comparison(text: str) -> list[Comparison] | None:
    """The one or two comparisons that a phrase means, or None."""
    if len(text) > _LONGEST:
        return None
    if chain := _CHAIN.fullmatch(text):
        low, high = (_SIGNS.get(sign, sign) for sign in (chain[2], chain[3]))
        return [Comparison(low.replace("<", ">"), chain[1]), Comparison(high, chain[4])]
    if ends := _two_ends(text):
        return ends
    end = None if text[:1] in "<>≤≥" else _one_end(text)
    return [end] if end else None


def _two_ends(text: str) -> list[Comparison] | None:
    """The ends on each side of some joint. Around "to" or a dash, a bare value is an end too."""
    between, text = "between " in key(text), _OPENING.sub("", text)
    for joint in _JOINT.finditer(text):
        low, high = text[: joint.start()], text[joint.end() :]
        if joint["hyphen"] and ("-" in high or not _BEFORE_A_HYPHEN.fullmatch(low)):
            continue  # It is inside a date, a word or a negative number.
        spans = joint["span"] or joint["hyphen"] or (between and joint["both"])
        if spans and high.endswith("%") and low[-1:].isdigit():
            low += "%"
        ends = _end(low, ">=" if spans else None), _end(high, "<=" if spans else None)
        whole = [end for end in ends if end and not _CONNECTIVE.search(end.value)]
        if len({end.sign[0] for end in whole}) == 2:
            return whole
    return None


def _end(text: str, bare: str | None) -> Comparison | None:
    """One end of a range. `bare` is the sign that a value has there without any words."""
    found = _BARE.fullmatch(text)
    return _one_end(text) or (Comparison(bare, found[1]) if bare and found else None)


def as_month(text: str) -> str | None:
    """`March 2030` or `2030-03` as the range of its days."""
    if not _WHOLE_MONTH.fullmatch(text) or (
        re.fullmatch(r"20(\d\d)-(\d\d)", text) and int(text[5:]) == int(text[2:4]) + 1
    ):
        return None  # 2010-11 may be a season.
    try:
        first = read_date(f"{text}-01" if text[0].isdigit() else f"1 {text}")
    except NoFit:
        return None
    return f"[{first}..{first.replace(day=monthrange(first.year, first.month)[1])}]"


def _one_end(text: str) -> Comparison | None:
    if found := _SIGNED.fullmatch(text):
        return Comparison(_SIGNS.get(found[1], found[1]), found[2])
    if found := _PLUS.fullmatch(text):
        return Comparison(">=", found[1] + (found[2] or ""))
    text = _COUNTED_AFTER.sub(r"\1 \3 \2", text)
    for sign, phrase in _PHRASES:
        if found := phrase.fullmatch(text):
            value = found[found.lastindex or 0]
            if _OF_AGE.search(text) and _A_YEAR.search(value):  # Older than 2010 is before it.
                sign = sign.translate(str.maketrans("<>", "><"))
            return Comparison(sign, re.sub(r"(?<=^\d\d)'?s$", "", value))  # The under 18s.
    return None
