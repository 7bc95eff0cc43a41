"""`askfirst studio`."""

from pathlib import Path
from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.surfaces.cli.options import Ask, Today, rules_file
from askfirst.surfaces.extras import needing_extras
from askfirst.surfaces.settings import load_config

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A rulebook, a decision table or a DMN model.")
]
Port = Annotated[
    int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
]


def studio(file: File, ask: Ask = False, today: Today = None, port: Port = 0) -> None:
    """Serve a page that checks, draws and tries your rules each time that you save them."""
    if not (path := rules_file(file)).is_file():
        fault = (
            "this is a folder; name one file in it" if path.is_dir() else "there is no such file"
        )
        raise InputError(fault, str(file))
    with needing_extras("studio"):
        from askfirst.surfaces.studio.app import run

    run(path, load_config(ask=ask, today=today), port)
