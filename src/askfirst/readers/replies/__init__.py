"""Replies as people type them.

In: a variable, and text or a program's value. Out: Given, Unsure or Misfit. A Given value has the
variable's type, unit and range, and is the only thing that the reply can mean; whatever could mean
two things is a Misfit that says why. Nothing here raises.
"""

from __future__ import annotations

import re

from askfirst.problem import Variable
from askfirst.readers.literals import NoFit, tidy
from askfirst.readers.replies.choices import named_choices
from askfirst.readers.replies.data import MAX_CHARACTERS
from askfirst.readers.replies.outcomes import Given, Misfit, Unsure
from askfirst.readers.replies.values import read_value

__all__ = ["Given", "Misfit", "Unsure", "read_reply", "without_value"]

_DOES_NOT_KNOW = re.compile(
    r"(?:sorry,? )?(?:i |we |i'm |im |i am )?(?:really |honestly |just )?"
    r"(?:(?:don'?t|do not|can'?t|cannot) (?:know|remember|recall|say|tell)"
    r"|(?:have )?no (?:idea|clue)"
    r"|not sure|unsure|dunno|idk|(?:would |i'd )?(?:rather|prefer) not(?: to)? say|skip|unknown"
    r"|not known|it doesn'?t say)(?: that| it| yet)?(?:,? sorry)?|\?+"
)
_PLACEHOLDERS = ("n/a", "na", "-", "--", "—", "tbc", "tbd", "pass", "not applicable", "nan", "#n/a")
_NULLS = ("null", "none", "nothing", "no value", "empty", "blank", "n/a", "not applicable")


def read_reply(variable: Variable, raw: object, *, question: str = "") -> Given | Unsure | Misfit:
    """Read a reply to `question`, the wording that was shown for this variable."""
    if isinstance(raw, str) and not raw.strip():
        return Misfit("The reply was empty.")
    try:
        return without_value(variable, raw) or Given(read_value(variable, raw, question))
    except NoFit as fault:
        return Misfit(str(fault))


def without_value(variable: Variable, raw: object) -> Given | Unsure | None:
    """Unsure for "I don't know", Given(None) for null, and None for anything else."""
    if raw is None:
        return Given(None) if variable.nullable else Unsure()
    if not isinstance(raw, str) or raw.isdecimal() or len(raw) > MAX_CHARACTERS:
        return None
    said = tidy(raw).rstrip(".!")
    null = variable.nullable and said in _NULLS
    unsure = _DOES_NOT_KNOW.fullmatch(said) or (variable.type != "text" and said in _PLACEHOLDERS)
    if not (null or unsure) or named_choices(variable, raw):
        return None
    if null and said in ("none", "nothing") and variable.type in ("integer", "number"):
        raise NoFit(f'"{said}" could be zero or no value at all. Say 0 or null.')
    return Given(None) if null else Unsure()
