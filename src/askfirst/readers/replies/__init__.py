"""Replies as people type them, and facts as programs and files give them: one way in for both.

In: a Prompt, and text or a program's value. Out: a Reply. A Given value has the variable's type,
unit and range, and every word of the reply is accounted for. A limit or a range is Bounded. What
is only likely is an Offer, and whatever could mean two things is a Misfit that says why.
Nothing here raises.
"""

from askfirst.readers.replies.outcomes import (
    Bounded,
    Given,
    Misfit,
    Offer,
    Reply,
    Unsure,
    WantsHelp,
)
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.reading import read_reply

__all__ = [
    "Bounded",
    "Given",
    "Misfit",
    "Offer",
    "Prompt",
    "Reply",
    "Unsure",
    "WantsHelp",
    "read_reply",
]
