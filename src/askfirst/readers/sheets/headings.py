"""The units that a sheet states once for a whole column: in its heading, or in a row under it."""

from __future__ import annotations

import re

from askfirst.readers.literals import is_known_unit

_WITH_UNIT = re.compile(
    r"(?P<name>.*?\S)(?: ?[(\[](?P<enclosed>[^()\[\]]+)[)\]]|(?:,| in) (?P<words>.+)"
    r"| (?P<sign>[$€£¥₹%]))"
)
_SCALED = re.compile(
    r"[$€£¥₹] ?(?:'?000s?|k|m|mn|bn)|'?000s?|(?:thousand|million)s?(?: of \w+)?", re.I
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


def split_heading(title: str) -> tuple[str, str | None]:
    """A heading's name and its unit: Weight and kg for "Weight (kg)"."""
    found = _WITH_UNIT.fullmatch(title) if len(title) < 200 else None
    if not found or found["enclosed"] == "s":
        return title, None
    unit = stated_unit(found["enclosed"] or found["words"] or found["sign"])
    return (found["name"], unit) if unit else (title, None)
