"""The files that a file of rules draws in: where they may be, and whether any has changed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path


class Files:
    """What was looked at while rules were read. With a `folder`, nothing outside it can be."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder and Path(os.path.realpath(folder))
        self._editions: dict[Path, object] = {}

    @contextmanager
    def reading(self) -> Iterator[Files]:
        """Apply to all that is read inside the block."""
        token = _CURRENT.set(self)
        try:
            yield self
        finally:
            _CURRENT.reset(token)

    def note(self, path: Path) -> None:
        """Watch a file or a folder, which need not exist. Call this before reading it."""
        self._editions.setdefault(path, _edition(path))

    def admits(self, path: Path) -> bool:
        """Watch a path that a file names, and say whether it may be read, links followed."""
        self.note(path)
        return self._folder is None or Path(os.path.realpath(path)).is_relative_to(self._folder)

    def changed(self) -> bool:
        """Whether reading the rules again might give something else."""
        return any(_edition(path) != edition for path, edition in self._editions.items())


_CURRENT: ContextVar[Files | None] = ContextVar("files", default=None)


def current_files() -> Files:
    """The Files of the enclosing `reading` block. Outside one, any file may be read."""
    return _CURRENT.get() or Files()


def _edition(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
