"""`askfirst examples` and `schemas`: the files that ship in the package."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.surfaces.cli.console import columns, say

_PACKAGE = Path(__file__).parents[2]

Name = Annotated[
    str | None, typer.Argument(metavar="NAME", help="The one to print.", show_default=False)
]


def shipped_rulebooks() -> dict[str, Path]:
    """The example files, by name."""
    from askfirst.runtime.rulebook import EXAMPLES
    from askfirst.surfaces.folders import rule_files

    return {file.stem: file for file in rule_files(EXAMPLES)}


def examples(name: Name = None) -> None:
    """List the example rulebooks, or print one to start your own from."""
    from askfirst import Rulebook

    files = shipped_rulebooks()
    if name is not None:
        _print(name, files)
        return
    rows = [(each, file.suffix[1:], Rulebook.load(file).title) for each, file in files.items()]
    say("\n".join(columns([*rows])), wrap=False)
    say("\nTry one:   askfirst chat --ask --rules NAME", "faint", err=True)
    say("Copy one:  askfirst examples NAME > mine.yaml", "faint", err=True)


def schemas(name: Name = None) -> None:
    """List the JSON Schemas, or print one."""
    found = sorted(_PACKAGE.glob("schemas/*.json"))
    files = {file.stem.removesuffix(".schema"): file for file in found}
    if name is None:
        say("\n".join(files))
    else:
        _print(name, files)


def _print(name: str, files: dict[str, Path]) -> None:
    if name not in files:
        raise InputError(f"there is no {name!r}; there are {', '.join(files)}")
    sys.stdout.buffer.write(files[name].read_bytes())
    sys.stdout.buffer.flush()
