"""The files that a model imports: by their relative path, or else by their namespace."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import chain, tee
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from defusedxml import ElementTree

from askfirst.errors import InputError, locate
from askfirst.readers.dmn.document import Element, read_document
from askfirst.readers.files import current_files

MAX_IMPORTS = 200
"""The most files that one model may draw in."""
MAX_IMPORTED_BYTES = 64 * 2**20
MAX_SEARCHED = 5_000
"""The most files and folders that are looked through for a namespace."""

_OTHER_TYPES = re.compile("pmml|XMLSchema|wsdl", re.IGNORECASE)
_NOT_RELATIVE = re.compile(r"[A-Za-z][\w+.-]*:|/")


class Link(NamedTuple):
    """One import."""

    name: str
    places: tuple[str, ...]
    """What a reference to something in it may have before its `#`."""
    target: int | str
    """Its position among the documents, or why it has none."""


class Document(NamedTuple):
    """One file. What it declares is known to the user by a name that starts with `prefix`."""

    root: Element
    prefix: str
    imports: list[Link]


def read_with_imports(path: Path) -> list[Document]:
    """A model and then, once each, all that it imports. A failed import matters only if used."""
    documents = [Document(read_document(path), "", [])]
    positions = {os.path.realpath(path): 0}
    namespace_of = cache(_namespace_of)
    searches = cache(lambda folder: tee(_levels(folder), 1)[0])

    @cache
    def holder(folder: Path, namespace: str) -> list[Path]:
        """The nearest models that have a namespace."""
        for level in chain.from_iterable(copy(searches(each)) for each in (folder, path.parent)):
            if found := {os.path.realpath(e): e for e in level if namespace_of(e) == namespace}:
                return list(found.values())
        return []

    for root, prefix, links in documents:
        if len(elements := root.all("import")) > MAX_IMPORTS:
            raise root.error(f"a model may import at most {MAX_IMPORTS} files")
        for element in elements:
            name = element.get("name")
            target: int | str
            try:
                found = _locate(element, holder)
                if (real := os.path.realpath(found)) not in positions:
                    size = sum(map(os.path.getsize, (*positions, real)))
                    if len(documents) > MAX_IMPORTS or size > MAX_IMPORTED_BYTES:
                        most = f"{MAX_IMPORTS} files and {MAX_IMPORTED_BYTES // 2**20} MB"
                        raise InputError(f"a model may import at most {most}")
                    documents.append(
                        Document(read_document(found), prefix + (name and f"{name}."), [])
                    )
                    positions[real] = len(positions)
                target = positions[real]
            except (InputError, OSError) as fault:
                reason = fault.message if isinstance(fault, InputError) else fault.strerror
                if isinstance(fault, InputError) and fault.file:
                    reason = locate(fault.message, Path(fault.file).name, fault.line, None, None)
                target = f"the import `{name or element.get('namespace')}` failed: {reason}"
            links.append(Link(name, (element.get("namespace"), element.get("locationURI")), target))
    return documents


def _locate(element: Element, holder: Callable[[Path, str], list[Path]]) -> Path:
    if _OTHER_TYPES.search(element.get("importType")):
        raise InputError("PMML, XML Schema and WSDL are not supported")
    folder, namespace = Path(element.file).parent, element.get("namespace")
    location = unquote(element.get("locationURI")).replace("\\", "/")
    missed = ""
    if (
        location.lower().endswith(".dmn")
        and location.isprintable()
        and not _NOT_RELATIVE.match(location)
    ):
        if not current_files().admits(path := folder / location):
            raise InputError(f"{location} is outside the folder that is served")
        if path.is_file() and namespace in ("", _namespace_of(path) or namespace):
            return path
        missed = f"{location} {'has another namespace' if path.is_file() else 'is not there'}, and "
    found = holder(folder, namespace)
    if len(found) > 1:
        names = " and ".join(os.path.relpath(each, folder) for each in found[:3])
        raise InputError(f"{names} have the same namespace: give the import a locationURI")
    if found:
        return found[0]
    raise InputError(
        f"{missed}no model beside this one, or below it, has the namespace {namespace}"
    )


def _levels(folder: Path) -> Iterator[list[Path]]:
    """The models in a folder, then those one folder down, and so on."""
    files, folders, count = current_files(), [folder], 0
    while folders and count <= MAX_SEARCHED:
        entries: list[Path] = []
        for each in filter(files.admits, folders):
            with suppress(OSError):
                entries += sorted(path for path in each.iterdir() if path.name[0] not in ".~")
        entries = entries[: MAX_SEARCHED + 1 - count] if count else entries
        count += len(entries)
        yield [e for e in entries if e.suffix.lower() == ".dmn" and files.admits(e) and e.is_file()]
        folders = [each for each in entries if each.is_dir() and not each.is_symlink()]


def _namespace_of(path: Path) -> str | None:
    with suppress(OSError, ValueError, LookupError, SyntaxError), path.open("rb") as stream:
        _, root = next(ElementTree.iterparse(stream, ("start",), forbid_dtd=True))
        return " ".join(root.get("namespace", "").split())
    return None
