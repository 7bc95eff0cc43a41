"""What a sheet says once for many cells: a unit or a scale above them, or Total beside them."""

from __future__ import annotations

import re

from askfirst.readers.literals import is_known_unit

_LONGEST_PROSE = 2_000
_WITH_UNIT = re.compile(
    r"(?P<name>.*?\S)(?: ?[(\[](?P<enclosed>[^()\[\]]+)[)\]]|(?:,| in) (?P<words>.+)"
    r"| (?P<sign>[$€£¥₹%]))"
)
_SCALED = re.compile(
    r"[$€£¥₹] ?(?:'?000s?|k|m|mn|bn)|'?000s?|(?:thousand|million)s?(?: of \w+)?", re.I
)
_SCALE_IN_PROSE = re.compile(
    r"\b(?:in|are|of) (?:[$€£] ?)?(?:hundreds|thousands?|millions?|billions?|lakhs?|crores?)\b"
    r"(?! of (?!pounds|dollars|euros))|(?<![\d,.])(?:[$€£]'?|')000|(?<![\d,.])000s\b"
    r"|\bin (?:[$€£] ?[km]|k)\b|[x×] ?1[,.]?000\b|\bin (?:tausend|tsd)|\ben (?:milliers|miles de)"
    r"|[(\[](?:[$€£] ?(?:k|m|mn|bn)|k[$€£]|teur|thousands|millions)[)\]]"
)


def stated_unit(text: str) -> str | None:
    """The unit that a whole cell names, such as kg, (years) or in GBP/month."""
    unit = re.sub(r"^in (?=.)", "", text.strip("()[] "), flags=re.IGNORECASE)
    if len(unit) > 40 or re.search(r"^\W*\d|[<>=,]", unit):
        return None
    return unit if is_known_unit(unit) else None


def is_scale(text: str) -> bool:
    """Whether a unit says that the numbers are in thousands or millions, as £000 does."""
    return bool(_SCALED.fullmatch(text.strip("()[] ").removeprefix("in ")))


def scale_in(prose: str) -> str | None:
    """The words of a title, a heading or a note that say that numbers are in thousands or so."""
    found = _SCALE_IN_PROSE.search(
        " ".join(prose[:_LONGEST_PROSE].replace("’", "'").casefold().split())
    )
    return found[0] if found else None


def is_total(label: str) -> bool:
    """Whether a row with this label may be the sum of those above it."""
    return label.strip(": ").lower() in ("total", "totals", "grand total", "grand totals", "sum")


def split_heading(title: str) -> tuple[str, str | None]:
    """A heading's name and its unit: Weight and kg for "Weight (kg)"."""
    found = _WITH_UNIT.fullmatch(title) if len(title) < 200 else None
    if not found or found["enclosed"] == "s":
        return title, None
    unit = stated_unit(found["enclosed"] or found["words"] or found["sign"])
    return (found["name"], unit) if unit else (title, None)
