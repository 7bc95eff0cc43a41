"""Vague amounts, such as "several", each replaced by a letter before a model sees the text.

A model tends to drop a vague amount, or to make up a number for it. It keeps a letter, so the
amount is an unknown from the start.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

LETTERS = "NKMPQRTUVW"
MAX_AMOUNTS = len(LETTERS)

_SIZE = "(?:very )?(?:large|huge|great|good|small|certain|big|unknown|unspecified|fair|whole)"
_HEAP = "(?:lot|number|amount|bunch|handful|load|ton|quantity|multitude|variety|host|deal)"
_AMOUNT = re.compile(
    rf"""\b(?:
        an?[ ](?:{_SIZE.replace(" ", "[ ]")}[ ])?{_HEAP}[ ]of
      | (?:lots|loads|plenty|tens|dozens|scores|hundreds|thousands|millions|billions)
        (?:[ ]of[ ](?:thousands|millions))?[ ]of
      | (?:quite[ ])?a[ ]few | a[ ](?:good|great)[ ]many | a[ ]certain(?=[ ]percent)
      | some | several | serveral | numerous | countless | innumerable | various | many | few
      | multiple(?![ -](?:of|choice))
      | (?:more|less|fewer)[ ]than[ ](?P<sign>[$£€]?)(?P<bound>\d[\d,]*(?:\.\d+)?)(?![\d/])
      | a[ ]couple[ ]of | a[ ]couple(?=[ ]more) | a[ ](?:bit|little)(?=[ ](?:more|less|\w+er)\b)
      | (?:a[ ])?(?:part|portion)(?=[ ]of[ ](?!(?:a|an|speech)\b))
      | (?P<comparison>more|fewer|less)(?=[ ](?!than\b|per\b)[a-z])
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_EXACT_BEFORE = re.compile(r"\b(?:how|as|that|this|so|too|last|first|next|\d+)\s+$", re.IGNORECASE)
_NAMED_PART_BEFORE = re.compile(
    r"\b(?i:the|as|each|one|which|what|other|\w+(?:al|st|nd|rd|th))\s+$"
)
_AMOUNT_BEFORE = re.compile(
    r"\b(?:some|several|few|any|couple|lot|bit|little|who|which|dozen|zero|is|once|even|or|the|an?)\s+"
    r"(?:\w+\s+)?$",
    re.IGNORECASE,
)
_DIFFERENCE_BEFORE = re.compile(
    r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|twelve|eleven"
    r"|half|twice|times|many|much|no|not))\W*(?:\w+\s+)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Vague:
    """Words that stand for an amount without giving it."""

    letter: str
    start: int
    end: int
    sign: str = ""
    """A currency sign among the words, which stays."""
    least: str | None = None
    most: str | None = None
    comparison: str = ""
    """The "more" of "she got more", which stays after the letter."""


def vague_amounts(text: str) -> list[Vague] | None:
    """Each with a letter that the text does not use; None if there are more than letters."""
    letters = [letter for letter in LETTERS if not re.search(rf"(?<![A-Za-z]){letter}\b", text)]
    found = list(_matches(text))
    if len(found) > len(letters):
        return None
    amounts = []
    for letter, match in zip(letters, found, strict=False):
        more = match[0].lower().startswith("more")
        least, most = (match["bound"], None) if more else (None, match["bound"])
        sign, comparison = match["sign"] or "", match["comparison"] or ""
        amounts.append(Vague(letter, *match.span(), sign, least, most, comparison))
    return amounts


def lettered(text: str, amounts: Sequence[Vague], numbers: Mapping[str, str] | None = None) -> str:
    """The text with each amount's letter or, if `numbers` has one for the letter, that."""
    for amount in reversed(amounts):
        name = (numbers or {}).get(amount.letter, amount.letter)
        words = f"{amount.sign}{name} {amount.comparison}".strip()
        text = f"{text[: amount.start]}{words}{text[amount.end :]}"
    return text


def _matches(text: str) -> Iterator[re.Match[str]]:
    for match in _AMOUNT.finditer(text):
        before = text[max(0, match.start() - 40) : match.start()]
        if match["comparison"]:
            is_exact = _DIFFERENCE_BEFORE.search(before) or _AMOUNT_BEFORE.search(before)
            is_exact = is_exact or re.search(r"\d[^.?!,]{0,25}$", before)
        elif match[0].endswith(("part", "portion")):
            is_exact = _NAMED_PART_BEFORE.search(before)
        else:
            is_exact = (_DIFFERENCE_BEFORE if match["bound"] else _EXACT_BEFORE).search(before)
        if not is_exact:
            yield match
