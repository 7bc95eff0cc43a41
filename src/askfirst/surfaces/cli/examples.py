"""`askfirst examples` and `schemas`: the files that ship in the package."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from askfirst.errors import InputError
from askfirst.surfaces.cli.console import columns, say
from askfirst.surfaces.flags import argument, flag

_PACKAGE = Path(__file__).parents[2]

Name = Annotated[str | None, argument("NAME", "The one to print.")]


def shipped_rulebooks() -> dict[str, Path]:
    """The example files, by name."""
    from askfirst.runtime.rulebook import EXAMPLES
    from askfirst.surfaces.folders import rule_files

    return {file.stem: file for file in rule_files(EXAMPLES)}


Folder = Annotated[
    Path | None, flag("to", "FOLDER", "Copy it here, with the files that it includes.")
]


def examples(name: Name = None, to: Folder = None) -> None:
    """List the example rulebooks, or print one to start your own from."""
    from askfirst import Rulebook

    files = shipped_rulebooks()
    if to is not None:
        _copy(_named(name or "", files), to)
        return
    if name is not None:
        _print(name, files)
        if files[name].with_suffix("").is_dir():
            say("It includes other files: add --to FOLDER to copy them all.", "faint", err=True)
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


def _named(name: str, files: dict[str, Path]) -> Path:
    if name not in files:
        raise InputError(f"there is no {name!r}; there are {', '.join(files)}")
    return files[name]


def _copy(main: Path, folder: Path) -> None:
    """An example's own files are in a folder of its name."""
    files = [main, *main.with_suffix("").glob("*")]
    copies = {folder / file.relative_to(main.parent): file for file in files}
    if there := next(filter(Path.exists, copies), None):
        raise InputError("it is there already, and is not overwritten", str(there))
    try:
        for copy, file in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", str(folder)) from None
    say(str(folder / main.name), wrap=False)


def _print(name: str, files: dict[str, Path]) -> None:
    sys.stdout.buffer.write(_named(name, files).read_bytes())
    sys.stdout.buffer.flush()
