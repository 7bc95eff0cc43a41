"""The rulebooks that a server offers."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import Path

from askfirst import InputError, Rulebook
from askfirst.readers.files import FileCache, Files
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.surfaces.folders import rule_files, rulebook_files

MAX_LOADED = 256
"""How many rulebooks are kept ready, counting each choice of goal as one."""

Goals = str | tuple[str, ...] | None


class UnknownRulebook(InputError):
    """No served rulebook has this name."""


class RulebookCatalog:
    """The files of one folder, or one file, by stem. Edits are seen on the next request.

    A name is only ever compared with the stems in a listing, so no name can reach another path.
    """

    def __init__(self, place: Path | None = None) -> None:
        self.place = place or EXAMPLES
        self._folder = self.place if self.place.is_dir() else self.place.parent
        self._load = FileCache(_load, self._folder, MAX_LOADED)
        if not self.place.exists():
            raise InputError("there is no such folder of rulebooks", file=str(place))

    def names(self) -> list[str]:
        """Every served name, in order."""
        return sorted({path.stem for path in rulebook_files(self.place)})

    def path(self, name: str) -> Path:
        """The file that is served under this name."""
        paths = [path for path in rule_files(self.place) if path.stem == name]
        if not paths:
            served = ", ".join(self.names()) or "none"
            raise UnknownRulebook(f"no rulebook is named {name[:80]!r}; those served are: {served}")
        if len(paths) > 1:
            raise InputError(f"{paths[0].name} and {paths[1].name} have one name; rename one")
        return paths[0]

    def rulebook(self, name: str, goals: Goals = None) -> Rulebook:
        """The rulebook as its files now stand."""
        path = self.path(name)
        loaded = self._load(path, goals)
        if isinstance(loaded, InputError):
            file = self.relative(loaded.file) or path.name
            raise InputError(loaded.message, file, loaded.line, loaded.column, loaded.excerpt)
        return loaded

    def confined(self) -> AbstractContextManager[Files]:
        """A block in which rules can draw in no file from outside the served folder."""
        return Files(self._folder).reading()

    def relative(self, file: str | None) -> str | None:
        """A file's name as a client may see it, without the path to the served folder."""
        return file and os.path.relpath(file, self._folder)


def _load(path: Path, goals: Goals) -> Rulebook | InputError:
    """A fault is returned, so that it is cached as well."""
    try:
        return Rulebook.load(path, goal=goals)
    except InputError as error:
        return error.with_traceback(None)
