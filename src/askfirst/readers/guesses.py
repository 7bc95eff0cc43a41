"""Whether a person's words only guess at something, and do not state it."""

from __future__ import annotations

import re
from functools import cache

from askfirst.language import shipped, words

GUESS = (
    r"maybe|perhaps|probably|possibly|presumably|apparently|supposedly|(?:un)?likely|might"
    r"|(?:may|could|must) (?:\w+ly )?(?:be|have)|seem(?:s|ed)?|looks? like|hunch|theory|rumou?r"
    r"|guess|suspect|suspicion|reckon|suppose|assume|imagine|think|believe|doubt|wonder(?:ing)?|bet"
    r"|unsure|not (?:\w+ )?(?:sure|certain)|(?:do not|don['’]?t) (?:know|remember)|no idea"
)
"""The English words for it. Those of other languages are `guess` in their `words.toml`."""


def is_a_guess(text: str) -> bool:
    """Whether text has a question mark or a hedge. People mix languages, so any counts."""
    return _hedges().search(text) is not None


@cache
def _hedges() -> re.Pattern[str]:
    others = (each for tag in shipped() for each in words(tag)["words"].get("guess", ()))
    return re.compile(rf"\?|\b(?:{'|'.join([GUESS, *map(re.escape, others)])})\b", re.IGNORECASE)
