"""The command-line option that both servers take."""

from pathlib import Path
from typing import Annotated

import typer

ServedRules = Annotated[
    Path | None,
    typer.Option(
        "--rules",
        metavar="DIR",
        envvar="ASKFIRST_RULES",
        help="A folder of rulebooks and tables to serve, in place of the shipped examples.",
    ),
]
