"""The file that `--out` names: written whole or not at all, and never over someone's work.

Nothing in a file shows that a person has not changed it, so the digest of each output is kept in a
hidden file beside it. A file that no longer has that digest is someone's work.
"""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from askfirst.errors import InputError

RECORD_FORMAT = 1


def refuse_to_overwrite_inputs(path: Path, source: Path, rules: Path | None) -> None:
    """InputError if writing here would lose the input or the rules."""
    for kept, what in ((source, "the input"), (rules, "the rules")):
        if kept and kept.exists() and path.exists() and path.samefile(kept):
            raise InputError(f"--out would overwrite {what}; give it another name", str(path))


@contextmanager
def replacing(path: Path, *, force: bool) -> Iterator[Path]:
    """A draft that takes the file's place if the block succeeds."""
    if path.is_dir():
        raise InputError("--out must name a file, not a folder", str(path))
    if path.exists() and not path.is_file():
        yield path  # A pipe or a device is written to, not replaced.
        return
    target = path.resolve()
    record = target.with_name(f".{target.name}.askfirst")
    if not force:
        _refuse_to_lose(path, record)
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        draft.touch(mode=target.stat().st_mode & 0o777 if target.exists() else 0o666)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", str(path)) from None
    try:
        yield draft
        written = _fingerprint(draft)
        if not force:  # It may have been saved during a long run.
            _refuse_to_lose(path, record)
        draft.replace(target)
        with suppress(OSError):  # With no record, the next run only needs --force.
            draft.write_bytes(written)
            draft.replace(record)
    finally:
        draft.unlink(missing_ok=True)


def _refuse_to_lose(path: Path, record: Path) -> None:
    if not path.exists() or not path.stat().st_size:
        return
    what = "a file that batch has no record of writing"
    with suppress(OSError):
        if record.read_bytes() == _fingerprint(path):
            return
        what = "a file that has been changed since batch wrote it"
    raise InputError(
        f"--out would overwrite {what}; give it another name, or add --force", str(path)
    )


def _fingerprint(path: Path) -> bytes:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"askfirst batch {RECORD_FORMAT} sha256 {digest}\n".encode()
