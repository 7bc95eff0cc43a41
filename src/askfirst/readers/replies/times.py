"""A time of day, alone or with its date. Neither has a time zone."""

from __future__ import annotations

import re
from datetime import datetime, time

from askfirst.language import tr
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.dates import read_day
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.prompt import Prompt

_CLOCK = (
    r"(?:at )?(?:(?P<noon>noon|midday)|(?P<hour>\d\d?)"
    r"(?:[:.h](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)? ?(?:(?P<half>[ap])\.?m\.?)?)"
)
_TIME = re.compile(_CLOCK)
_MOMENTS = (
    re.compile(rf"(?P<day>.+?)(?:,? |(?<=\d)t){_CLOCK}"),
    re.compile(rf"{_CLOCK},? (?:on )?(?P<day>.+)"),
)


def read_time(prompt: Prompt, said: str) -> time | datetime:
    """A time such as "14:30" or "2.30 pm"; for a `datetime`, with a date before or after it."""
    with_day = prompt.variable.shape == "datetime"
    plain = re.sub(" in the (?:afternoon|evening)", " pm", said.replace(" in the morning", " am"))
    plain = "" if re.search(r"\b12(?:[:.]\d\d)? in the evening", said) else plain  # It is not noon.
    for form in _MOMENTS if with_day else (_TIME,):
        found = form.fullmatch(plain)
        if found and any(found.group("noon", "minute", "half")):
            break
    else:
        if said == "midnight" and not with_day:
            return time()
        raise NoFit(tr("{text} does not give a time that I can read.", text=quoted(said)))
    hour, half = int(found["hour"] or 12), found["half"]
    if hour > 23 or (half and hour not in range(1, 13)):
        raise NoFit(tr("{text} does not give a time that I can read.", text=quoted(said)))
    hour = hour % 12 + 12 * (half == "p") if half else hour
    clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    value: time | datetime = clock
    if with_day:
        try:
            value = datetime.combine(read_day(prompt, found["day"]), clock)
        except Doubt as doubt:
            raise NoFit(str(doubt)) from None
    is_iso = found["second"] or re.search(r"\dt\d", said)
    is_doubtful = len(found["hour"] or "") == 1 or (prompt.asked and hour > 9 and not is_iso)
    if found["hour"] and not half and 0 < hour < 13 and is_doubtful:
        raise NoFit(tr("{text} could be morning or evening. Add am or pm.", text=quoted(said)))
    return value
