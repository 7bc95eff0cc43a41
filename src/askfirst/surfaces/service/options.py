"""The command-line options that both servers take."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from askfirst.errors import InputError

WORK_SECONDS = 60
MODEL_SECONDS = 300


@dataclass(frozen=True)
class Deadlines:
    """The seconds after which heavy work is stopped."""

    work: float = WORK_SECONDS
    model: float = MODEL_SECONDS
    """For work that calls a language model."""

    def __post_init__(self) -> None:
        if not (self.work > 0 and self.model > 0):
            raise InputError("--deadline and --model-deadline must be more than 0 seconds")


ServedRules = Annotated[
    Path | None,
    typer.Option(
        "--rules",
        metavar="DIR",
        envvar="ASKFIRST_RULES",
        help="A folder of rulebooks and tables to serve, in place of the shipped examples.",
    ),
]
Deadline = Annotated[
    float,
    typer.Option(
        "--deadline",
        metavar="SECONDS",
        envvar="ASKFIRST_DEADLINE",
        help="Stop heavy work, such as a check or a client's own rules, after this long.",
    ),
]
ModelDeadline = Annotated[
    float,
    typer.Option(
        "--model-deadline",
        metavar="SECONDS",
        envvar="ASKFIRST_MODEL_DEADLINE",
        help="The same, for work that calls a language model.",
    ),
]
