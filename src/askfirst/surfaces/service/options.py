"""The deadlines, which both servers take."""

from dataclasses import dataclass
from typing import Annotated

from askfirst.errors import InputError
from askfirst.surfaces.flags import setting

WORK_SECONDS = 60
MODEL_SECONDS = 300

_WORK = "Stop heavy work, such as a check or a client's own rules, after this long."
_MODEL = "The same, for work that calls a language model."


@dataclass(frozen=True)
class Deadlines:
    """The seconds after which heavy work is stopped."""

    work: Annotated[float, setting("deadline", "SECONDS", _WORK)] = WORK_SECONDS
    reading: Annotated[float, setting("model-deadline", "SECONDS", _MODEL)] = MODEL_SECONDS

    def __post_init__(self) -> None:
        if not (self.work > 0 and self.reading > 0):
            raise InputError("--deadline and --model-deadline must be more than 0 seconds")
