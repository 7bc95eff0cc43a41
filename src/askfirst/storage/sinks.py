"""The two teaching sinks: folders with one JSON file for each distinct question or proposal.

A server sees the same question on turn after turn, so a repeat must cost next to nothing, and
replacing a file under a lock costs as much as the turn. A repeat appends one space to the item's
file, which needs no lock and leaves the JSON whole. When the spaces have nearly filled a disk
block, the file is written afresh with them added to `seen`.
"""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from askfirst.errors import InputError
from askfirst.storage.files import companion, locked, make_private_folder, write_private
from askfirst.storage.records import Document, digest

VERSION = 1
MAX_SINK_BYTES = 32 * 2**20
"""The most that one sink holds. Past it, the items that were seen longest ago make room."""
BLOCK_BYTES = 4096
"""Files are counted in whole blocks, as a disk stores them, which bounds their number too."""
_SPARE_BYTES = 64
"""Room left in a block for the spaces of writers that come at the same moment."""
_BOOKKEEPING = ("version", "seen", "count", "last_seen")

_log = logging.getLogger(__name__)


class Sink:
    """A folder of items. Its lock, its draft and its running size are kept beside it, not in it."""

    def __init__(self, path: Path, *, max_bytes: int = MAX_SINK_BYTES) -> None:
        self.path = path
        self._folder = Path(os.path.realpath(path))
        self._max_bytes = max_bytes
        self._failing = False

    def record(self, item: Mapping[str, Any]) -> None:
        """Count one more sighting of an item. A spell of failures is logged, and never raised."""
        try:
            file = self._folder / f"{key_of(item)}.json"
            if not _tally(file):
                with locked(self._folder):
                    self._write(file, item)
        except (OSError, TypeError, ValueError) as error:
            if not self._failing:
                _log.warning("Could not write to the teaching sink %s: %s", self.path, error)
            self._failing = True
        else:
            self._failing = False

    def items(self) -> list[Document]:
        """The items with their `count` and `last_seen` time, the most frequent first."""
        found = filter(None, map(_read, self._folder.glob("*.json")))
        return sorted(found, key=lambda item: (item["count"], item["last_seen"]), reverse=True)

    def files(self) -> Iterator[tuple[Path, Document, int, os.stat_result]]:
        """Each item's file, the item as it was recorded, its count, and the file's status."""
        for file in sorted(self._folder.glob("*.json")):
            with suppress(OSError):
                if found := _read(file):
                    item = {key: value for key, value in found.items() if key not in _BOOKKEEPING}
                    yield file, item, found["count"], file.stat()

    def flush(self) -> None:
        """Nothing waits: each sighting is written at once."""

    def clear(self) -> int:
        """Remove every item, and count them."""
        try:
            return self._remove(lambda file: True)
        except OSError as error:
            raise InputError(f"The sink cannot be cleared: {error}", str(self.path)) from None

    def forget(self, texts: Container[str]) -> None:
        """Remove the items that are about any of these texts."""
        self._remove(lambda file: (_read(file) or {}).get("text") in texts)

    def _remove(self, is_unwanted: Callable[[Path], bool]) -> int:
        if not self._folder.is_dir():
            return 0
        with locked(self._folder):
            files = [*filter(is_unwanted, self._folder.glob("*.json"))]
            for file in (*files, companion(self._folder, "draft")):
                file.unlink(missing_ok=True)
        return len(files)

    def _write(self, file: Path, item: Mapping[str, Any]) -> None:
        if _tally(file):
            return
        earlier = _read(file)
        seen = earlier["count"] + 1 if earlier else 1
        content = json.dumps({"version": VERSION, **item, "seen": seen}).encode() + b"\n"
        make_private_folder(self._folder)
        growth = on_disk(len(content)) - (on_disk(file.stat().st_size) if earlier else 0)
        if growth > 0:
            self._reserve(growth)
        draft = companion(self._folder, "draft")
        write_private(draft, content)
        draft.replace(file)

    def _reserve(self, size: int) -> None:
        """Add to the running size, which can only be too high; at the limit, count again."""
        if size > self._max_bytes // 10:
            raise ValueError(f"an item of {size:,} bytes is too large to keep")
        # The ledger is one byte long for each block, since resizing a file is quick and atomic.
        ledger = companion(self._folder, "size")
        used = ledger.stat().st_size * BLOCK_BYTES if ledger.exists() else 0
        if not used or used + size > self._max_bytes:
            used = self._make_room()
            ledger.touch(mode=0o600)
        os.truncate(ledger, (used + size) // BLOCK_BYTES)

    def _make_room(self) -> int:
        """Keep the latest items up to nine tenths of the limit, and return their size."""
        files = {file: file.stat() for file in self._folder.glob("*.json")}
        used = sum(on_disk(stat.st_size) for stat in files.values())
        for file in sorted(files, key=lambda file: files[file].st_mtime_ns):
            if used <= self._max_bytes * 9 // 10:
                break
            file.unlink()
            used -= on_disk(files[file].st_size)
        return used


class Sinks:
    """The questions that were asked or withheld, and the proposals. They never share a folder."""

    def __init__(self, questions: Path, proposals: Path) -> None:
        if _is_one_folder(questions, proposals):
            raise InputError(
                f"The sinks {questions} and {proposals} are one folder; "
                "questions and proposals must be kept apart."
            )
        self.questions = Sink(questions)
        self.proposals = Sink(proposals)

    @classmethod
    def under(cls, data_dir: str | Path) -> Sinks:
        """The sinks of a data directory."""
        teaching = Path(data_dir, "teaching")
        return cls(teaching / "questions", teaching / "proposals")


def key_of(item: Mapping[str, Any]) -> str:
    """What tells an item from every other."""
    return digest([VERSION, item], sort_keys=True)


def _is_one_folder(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def on_disk(size: int) -> int:
    """A size in whole blocks."""
    return -(-size // BLOCK_BYTES) * BLOCK_BYTES


def _tally(file: Path) -> bool:
    """Count a sighting in an item's file, if there is one and its last block has room."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_APPEND)
    except FileNotFoundError:
        return False
    try:
        size = os.lseek(descriptor, 0, os.SEEK_END)
        return on_disk(size) - size > _SPARE_BYTES and bool(os.write(descriptor, b" "))
    finally:
        os.close(descriptor)


def _read(file: Path) -> Document | None:
    """An item; or None if the file is missing, damaged, or in another release's format."""
    try:
        content, changed = file.read_bytes(), file.stat().st_mtime
        document: Document = json.loads(content)
    except (OSError, ValueError, RecursionError):
        return None
    match document:
        case {"version": version, "seen": int(seen)} if version == VERSION:
            count = seen + len(content) - len(content.rstrip(b" "))
            last_seen = datetime.fromtimestamp(changed, UTC).isoformat(timespec="seconds")
            return {**document, "count": count, "last_seen": last_seen}
    return None
