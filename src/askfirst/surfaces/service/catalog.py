"""The rulebooks that a server offers."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from askfirst import InputError, Rulebook
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.surfaces.folders import rule_files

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
        self._place = place or EXAMPLES
        self._load = lru_cache(MAX_LOADED)(_load)
        if not self._place.exists():
            raise InputError("there is no such folder of rulebooks", file=str(place))

    def names(self) -> list[str]:
        """Every served name, in order."""
        return sorted({path.stem for path in rule_files(self._place)})

    def path(self, name: str) -> Path:
        """The file that is served under this name."""
        paths = [path for path in rule_files(self._place) if path.stem == name]
        if not paths:
            served = ", ".join(self.names()) or "none"
            raise UnknownRulebook(f"no rulebook is named {name[:80]!r}; those served are: {served}")
        if len(paths) > 1:
            raise InputError(f"{paths[0].name} and {paths[1].name} have one name; rename one")
        return paths[0]

    def rulebook(self, name: str, goals: Goals = None) -> Rulebook:
        """The rulebook as its file now stands."""
        path = self.path(name)
        status = path.stat()
        loaded = self._load(path, goals, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))
        if isinstance(loaded, InputError):
            raise InputError(loaded.message, path.name, loaded.line, loaded.column, loaded.excerpt)
        return loaded


def _load(path: Path, goals: Goals, edition: object) -> Rulebook | InputError:
    """`edition` only keys the cache. A fault is returned, so that it is cached as well."""
    try:
        return Rulebook.load(path, goal=goals)
    except InputError as error:
        return error.with_traceback(None)
