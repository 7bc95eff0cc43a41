"""What a model replied about each text, kept so that nothing is paid for twice.

A text has one folder, named by its hash, with a file for each model and prompt.
"""

from __future__ import annotations

import json
import logging
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from askfirst.storage.files import make_private_folder, write_private
from askfirst.storage.records import digest

VERSION = 1

_log = logging.getLogger(__name__)


class ReadingCache:
    """The `readings` folder of a data directory. Threads and processes may share it."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "readings"

    def get(self, text: str, request: object) -> str | None:
        """The reply to a request about the text; None if it is missing, damaged or too new."""
        return _reply(self._file(text, request))

    def files(self) -> Iterator[tuple[Path, str, float]]:
        """Each reading's file, its reply, and when it was made."""
        for file in self._folder.glob("*/*.json"):
            with suppress(OSError):
                if (reply := _reply(file)) is not None:
                    yield file, reply, file.stat().st_mtime

    def put(self, text: str, request: object, reply: str) -> None:
        """Keep a reply. A failure is logged, and does not cost the user the turn."""
        file = self._file(text, request)
        draft = file.with_name(f".{secrets.token_hex(8)}")
        try:
            make_private_folder(file.parent)
            write_private(draft, json.dumps({"version": VERSION, "reply": reply}).encode())
            draft.replace(file)
        except OSError as error:
            _log.warning("Could not keep a model's reading in %s: %s", self._folder, error)

    def forget(self, texts: Iterable[str]) -> None:
        """Remove every reading of these texts."""
        for text in texts:
            _remove(self._folder / digest(text))

    def purge(self, before: datetime) -> None:
        """Remove the readings of texts that no model has read since this moment."""
        for folder in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < before.timestamp():
                    _remove(folder)

    def _file(self, text: str, request: object) -> Path:
        return self._folder / digest(text) / f"{digest(request)}.json"


def _reply(file: Path) -> str | None:
    with suppress(OSError, ValueError):
        match json.loads(file.read_bytes()):
            case {"version": version, "reply": str(reply)} if version == VERSION:
                return reply
    return None


def _remove(folder: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        shutil.rmtree(folder)
