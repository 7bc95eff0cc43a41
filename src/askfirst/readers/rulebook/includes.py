"""`include`: several files as one rulebook, in which each name is declared once."""

from __future__ import annotations

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from askfirst.errors import InputError
from askfirst.readers.files import current_files
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.document import (
    MAX_CHARACTERS,
    Items,
    Node,
    Pairs,
    Scalar,
    read_document,
)
from askfirst.readers.rulebook.faults import Fault, PastLimit, Report, quoted

MAX_FILES = 500
"""Files in one rulebook."""
MAX_INCLUDE_DEPTH = 30
YAML_SUFFIXES = (".yaml", ".yml")
MODEL_SUFFIXES = (".csv", ".tsv", ".xlsx", ".dmn")
INCLUDE_KEYS = ("file", "with", "as")
_NAMED = ("facts", "constants", "functions", "rules")
_LISTED = ("require", "examples")


@dataclass(frozen=True, slots=True)
class Entry:
    """One entry of `include`."""

    key: Scalar
    path: Path
    settings: dict[str, Node]


def rulebook_text(path: Path) -> str:
    """A file's text: all of it, or just enough to show that it is past the limit."""
    try:
        with path.open(encoding="utf-8-sig") as stream:
            return stream.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}", str(path)) from None
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text; save it as UTF-8", str(path)) from None


class Includes:
    """A rulebook's YAML files, each after those that it includes, and its tables and models."""

    def __init__(self, root: Node, keys: Collection[str], report: Report) -> None:
        self.settings: dict[Path, dict[str, Node]] = {}
        self.models: list[Entry] = []
        self._keys, self._report, self._root = keys, report, root
        own = Path(root.document.file or "")
        self._folder = own.parent
        self.files = current_files().within(self._folder)
        self._own = self._visit(root, [own])

    def entries(self, node: Node | None) -> list[Entry]:
        """The files that an `include` names, each relative to the file that names it."""
        return [self._entry(each) for each in fields.one_or_more(node)]

    def merged(self) -> dict[str, Node]:
        """The rulebook's own settings, with what every file declares under each heading."""
        merged, root = dict(self._own), self._root
        names: dict[str, Scalar] = {}
        for heading in (*_NAMED, "conversions"):
            pairs = self._pairs(heading, names if heading in _NAMED else {})
            merged[heading] = Pairs(root.document, root.start, tuple(pairs))
        for heading in _LISTED:
            items = (fields.one_or_more(each.get(heading)) for each in self.settings.values())
            merged[heading] = Items(root.document, root.start, tuple(n for i in items for n in i))
        return merged

    def place(self, node: Node) -> str:
        """Where a node stands, without the path to the rulebook's folder."""
        at = node.source
        return f"{os.path.relpath(at.file or '.', self._folder)}:{at.line}"

    def _pairs(self, heading: str, names: dict[str, Scalar]) -> list[tuple[Scalar, Node]]:
        pairs = []
        for settings in self.settings.values():
            for key, value in fields.pairs(settings.get(heading), f"`{heading}`"):
                name = key.text.partition("(")[0].strip()
                first = names.setdefault(name, key)
                if first.document is key.document:
                    pairs.append((key, value))
                    continue
                message = f"{quoted(name)} is declared twice: here and at {self.place(first)}; "
                message += "rename one, or declare it once in a file that both include"
                self._report.add(Fault("duplicate", message, key.source))
        return pairs

    def _visit(self, root: Node, chain: list[Path]) -> dict[str, Node]:
        if not isinstance(root, Pairs):
            message = "a rulebook is a YAML mapping with `facts`, `rules` and `goal`"
            raise Fault("format", message, root.source)
        settings = fields.settings(root, "a rulebook", self._keys)
        for entry in self.entries(settings.get("include")):
            path, at = entry.path, entry.key.source
            if path.suffix.lower() in MODEL_SUFFIXES:
                if entry.settings or all(m.path != path or m.settings for m in self.models):
                    self.models.append(entry)
            elif again := [n for n, each in enumerate(chain) if each.resolve() == path.resolve()]:
                circle = " -> ".join(each.name for each in (*chain[again[0] :], path))
                raise Fault("cycle", f"the files include each other in a circle: {circle}", at)
            elif len(chain) > MAX_INCLUDE_DEPTH:
                raise PastLimit(f"includes can be nested at most {MAX_INCLUDE_DEPTH} deep", at)
            elif path not in self.settings:
                try:
                    text = rulebook_text(path)
                except InputError as error:
                    raise _refusal(entry.key, error.message) from None
                self._visit(read_document(text, str(path), self._report), [*chain, path])
            if len(self.settings) + len(self.models) >= MAX_FILES:
                raise PastLimit(f"a rulebook can have at most {MAX_FILES} files", at)
        self.settings[chain[-1]] = settings
        return settings

    def _entry(self, node: Node) -> Entry:
        settings = fields.settings(node, "an entry of `include`", INCLUDE_KEYS, "file")
        if "file" not in settings:
            raise Fault("format", "this entry of `include` needs a `file`", node.source)
        key = fields.scalar(settings.pop("file"), "a file to include")
        if key.document.file is None:
            raise _refusal(key, "rules that are given as text can include nothing; load a file")
        if Path(key.text).is_absolute():
            raise _refusal(key, "give a path from this file, inside the rulebook's folder")
        path = Path(key.document.file).parent / key.text
        if not self.files.admits(path):
            raise _refusal(key, "it is outside the rulebook's folder")
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name too long
            raise _refusal(key, "there is no such file")
        path = self._folder / path.resolve().relative_to(self._folder.resolve())
        if path.suffix.lower() not in (*YAML_SUFFIXES, *MODEL_SUFFIXES):
            raise _refusal(key, f"it must end in .yaml, {', '.join(MODEL_SUFFIXES)}")
        if settings and path.suffix.lower() in YAML_SUFFIXES:
            raise _refusal(key, "`with` and `as` are only for a table or a DMN model")
        return Entry(key, path, settings)


def _refusal(key: Scalar, reason: str) -> Fault:
    return Fault("include", f"{quoted(key.text)} cannot be included: {reason}", key.source)
