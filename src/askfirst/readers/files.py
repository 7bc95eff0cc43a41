"""The files that a file of rules draws in: where they may be, and whether any has changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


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

    def within(self, folder: Path) -> Files:
        """The same watch, with nothing admitted from outside a folder that lies in its own."""
        inner = Files(folder)
        inner._editions = self._editions
        return inner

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


class FileCache(Generic[_Result]):
    """A function of a file, whose result is kept until that file or any that it led to changes."""

    def __init__(self, read: Callable[..., _Result], folder: Path | None, size: int) -> None:
        self._read, self._folder = read, folder
        self._slot: Callable[..., list[tuple[Files, _Result]]] = lru_cache(size)(lambda *_: [])

    def __call__(self, path: Path, *options: Hashable) -> _Result:
        """The result for the files as they now stand."""
        slot = self._slot(path, *options)
        for files, result in slot[:]:
            if not files.changed():
                return result
        with Files(self._folder).reading() as files:
            files.note(path)
            result = self._read(path, *options)
        slot[:] = [(files, result)]
        return result


def _edition(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
