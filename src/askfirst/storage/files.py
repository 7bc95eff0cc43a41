"""Files that are private to their owner, and are replaced whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LOCK_SECONDS = 10
"""How long a writer waits for another."""


def make_private_folder(folder: Path) -> None:
    """Create a folder and its missing parents. One that exists keeps its permissions."""
    if not folder.is_dir():
        if folder.parent != folder:
            make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def companion(path: Path, purpose: str) -> Path:
    """A hidden working file beside `path`."""
    return path.with_name(f".{path.name}.{purpose}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and processes from changing `path`. A killed process lets go."""
    from filelock import FileLock

    make_private_folder(path.parent)
    lock = FileLock(companion(path, "lock"), mode=0o600)
    with lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.002):
        yield


def write_private(path: Path, content: bytes, *, flush: bool = False) -> None:
    """Write a file that only its owner can read. `flush` waits until it is on the disk."""
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        if flush:
            file.flush()
            os.fsync(file.fileno())
