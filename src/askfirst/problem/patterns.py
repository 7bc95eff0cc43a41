"""The form that a text fact must have. Patterns run on RE2, so none can take exponential time.

Reasoning takes a text to be any text, which can cost a question but never gives a wrong answer.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from askfirst.language import tr, tr_n
from askfirst.problem.model import Variable

MAX_PATTERN = 2_000
"""Characters in a pattern."""


@lru_cache(maxsize=256)
def compiled(pattern: str, *, any_case: bool = False) -> Any:
    """The pattern, ready to search with. ValueError says why it cannot be used."""
    import re2

    if len(pattern) > MAX_PATTERN:
        raise ValueError(f"a pattern can have at most {MAX_PATTERN:,} characters")
    options = re2.Options()
    options.log_errors, options.case_sensitive = False, not any_case
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")[:80]
        message = f"the pattern cannot be used ({cause}); it cannot look ahead or refer back"
        raise ValueError(message) from None


def misfit(variable: Variable, text: str, *, any_case: bool = False) -> str | None:
    """How a text breaks its fact's length or pattern, as the end of a sentence, if it does."""
    least, most = variable.min_length, variable.max_length
    if least is not None and len(text) < least:
        size = _characters(least)
        return tr(
            "is too short: it must have {size}",
            size=size if least == most else tr("at least {low}", low=size),
        )
    if most is not None and len(text) > most:
        size = _characters(most)
        return tr(
            "is too long: it must have {size}",
            size=size if least == most else tr("at most {high}", high=size),
        )
    if variable.pattern and not compiled(variable.pattern, any_case=any_case).search(text):
        return tr("is not in the form that is needed ({pattern})", pattern=variable.pattern)
    return None


def _characters(count: int) -> str:
    return tr_n("{n} character", "{n} characters", count)
