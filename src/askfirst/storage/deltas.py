"""Format 2: a JSON document kept as what changed since the one before it, whatever its keys.

A change is one of:

- `[value]`, the new value whole;
- `{key: change}`, for an object whose keys keep their order, with any new ones last;
- `[]`, for a key that is gone;
- `[0, piece, ...]`, for a list. A piece is `[start, stop]`, a run of the old items; `[item]`, a new
  item; or `[index, change, 0]`, an old item that changed.

Types and the order of keys are kept exactly. What did not change is shared between the documents,
so none may be modified afterwards. Changes are much alike, so each is deflated with the latest
of them as zlib's preset dictionary.
"""

from __future__ import annotations

import json
import marshal
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from askfirst.errors import InputError
from askfirst.storage.records import Document, to_json

FORMAT = 2
WINDOW_BYTES = 2**14
"""Part of the format: what was stored cannot be read with another."""
_HAS_DICTIONARY = 0x20
_SHORT_LIST = 3


class Link(NamedTuple):
    """One document of a chain, as the next needs it. `Link()` comes before the first."""

    document: Any = None
    window: bytes = b""
    """The end of the changes so far. It is empty after a document that was stored whole."""


def change_to(before: Link, document: Document) -> bytes:
    """How a document differs from the one before, as JSON."""
    return to_json(diff(before.document, document)).encode()


def pack(before: Link, document: Document, change: bytes = b"") -> tuple[Document, Link]:
    """What to store. It is an object with a `format`, so that older releases know to refuse it."""
    change = change or change_to(before, document)
    deflate = zlib.compressobj(zdict=before.window)
    packed = b64encode(deflate.compress(change) + deflate.flush()).decode()
    return {"format": FORMAT, "change": packed}, Link(
        document, (before.window + change)[-WINDOW_BYTES:]
    )


def unpack(before: Link, stored: Document) -> Link:
    """The document that `pack` was given. Earlier formats stored it whole."""
    if stored["format"] > FORMAT:
        raise InputError(f"This was stored by a newer askfirst (turn format {stored['format']}).")
    if not is_packed(stored):
        return Link(stored)
    with suppress(zlib.error, ValueError, LookupError, TypeError, AttributeError):
        packed = b64decode(stored["change"])
        # Its writer had no window if the documents before it were still whole then.
        window = before.window if packed[1] & _HAS_DICTIONARY else b""
        inflate = zlib.decompressobj(zdict=window)
        change = inflate.decompress(packed)
        if inflate.eof:
            document = patch(before.document, json.loads(change))
            return Link(document, (window + change)[-WINDOW_BYTES:])
    raise InputError("A stored turn is damaged. Restore the database from a backup.")


def repack(before: Link, documents: Iterable[Document]) -> Iterator[Document]:
    """Documents that were stored whole, as changes. Each is read back, as it is the only copy."""
    for document in documents:
        packed, link = pack(before, document)
        if to_json(unpack(before, packed).document) != to_json(document):
            return
        yield packed
        before = link


def is_packed(stored: Document) -> bool:
    """Whether a stored document is in this format."""
    return bool(stored["format"] == FORMAT)


def diff(old: Any, new: Any) -> Any:
    """The change that makes `new` of `old`."""
    if type(old) is type(new) is dict:
        gone: dict[Any, Any] = (
            {} if old.keys() <= new.keys() else {k: [] for k in old if k not in new}
        )
        kept = [key for key in old if key not in gone] if gone else [*old]
        if kept and kept == [*islice(new, len(kept))]:
            return gone | {
                key: diff(was, value)
                for key, value in new.items()
                if (was := old.get(key, ...)) is not value and not _same(was, value)
            }
    if type(old) is type(new) is list and new and len(old) >= _SHORT_LIST:
        return [0, *_pieces(old, new)]
    return [new]


def patch(old: Any, change: Any) -> Any:
    """The value that a change makes of `old`, which is left as it is."""
    if type(change) is dict:
        patched = old.copy()
        for key, part in change.items():
            if part == []:
                del patched[key]
            else:
                patched[key] = patch(old.get(key), part)
        return patched
    if len(change) == 1:
        return change[0]
    new = []
    for piece in change[1:]:
        if len(piece) == 2:
            new += old[piece[0] : piece[1]]
        else:
            new += piece if len(piece) == 1 else [patch(old[piece[0]], piece[1])]
    return new


def _pieces(old: list[Any], new: list[Any]) -> list[list[Any]]:
    """Follow the old list while the new one agrees; where it does not, look the item up by name."""
    pieces: list[list[Any]] = []
    places: dict[str | None, int] = {}
    start = at = 0
    size = len(old)
    for item in new:
        if at < size and (old[at] is item or _same(old[at], item)):
            at += 1
            continue
        if start < at:
            pieces.append([start, at])
        name = _name(item)
        if name is None or (at < size and name == _name(old[at])):
            found = at if at < size else None
        else:
            places = places or {_name(each): index for index, each in enumerate(old)}
            found = places.get(name)
        if found is None:
            pieces.append([item])
            start = at
        elif _same(old[found], item):
            start, at = found, found + 1
        else:
            pieces.append([found, diff(old[found], item), 0])
            start = at = found + 1
    return [*pieces, [start, at]] if start < at else pieces


def _name(item: Any) -> str | None:
    """What an item is known by: a text by itself, and an object by its first value, as an id."""
    name = next(iter(item.values()), None) if type(item) is dict else item
    return name if isinstance(name, str) else None


def _same(one: Any, other: Any) -> bool:
    """Equal as JSON text. `==` alone takes True for 1, and ignores the order of keys."""
    if one != other:
        return False
    try:
        return isinstance(one, str) or marshal.dumps(one, 2) == marshal.dumps(other, 2)
    except ValueError:  # It holds a subclass of str.
        return to_json(one) == to_json(other)
