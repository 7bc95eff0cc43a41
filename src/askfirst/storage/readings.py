"""What a model replied about each text, kept so that nothing is paid for twice.

A text has one folder, named by its hash, with a file for each model and prompt.
"""

from __future__ import annotations

import hashlib
import json
import logging
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from askfirst.storage.files import make_private_folder, write_private

VERSION = 1

_log = logging.getLogger(__name__)


class ReadingCache:
    """The `readings` folder of a data directory. Threads and processes may share it."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "readings"

    def get(self, text: str, request: object) -> str | None:
        """The reply to a request about the text; None if it is missing, damaged or too new."""
        with suppress(OSError, ValueError):
            match json.loads(self._file(text, request).read_bytes()):
                case {"version": version, "reply": str(reply)} if version == VERSION:
                    return reply
        return None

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
            _remove(self._folder / _hash(text))

    def purge(self, before: datetime) -> None:
        """Remove the readings of texts that no model has read since this moment."""
        for folder in self._folder.glob("*"):
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < before.timestamp():
                    _remove(folder)

    def _file(self, text: str, request: object) -> Path:
        return self._folder / _hash(text) / f"{_hash(request)}.json"


def _hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:32]


def _remove(folder: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        shutil.rmtree(folder)
