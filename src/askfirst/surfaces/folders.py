"""The files of rules in a folder."""

from __future__ import annotations

import os
from pathlib import Path

from askfirst.readers.files import FileCache
from askfirst.runtime.rulebook import SUFFIXES, YAML_SUFFIXES


def rule_files(place: Path) -> list[Path]:
    """Those directly in a folder, in order; or, if `place` is a file, that one."""
    if not place.is_dir():
        return [place] if place.is_file() else []
    with os.scandir(place) as entries:
        # Editors and Excel leave hidden and `~$` files beside the real ones.
        names = [entry.name for entry in entries if entry.name[0] not in ".~" and entry.is_file()]
    return [place / name for name in sorted(names) if name.lower().endswith(SUFFIXES)]


def rulebook_files(place: Path) -> list[Path]:
    """As `rule_files`, less each table, model or YAML file with no goal that another includes."""
    files = rule_files(place)
    parts = {part for f in files if f.suffix.lower() in YAML_SUFFIXES for part in _parts(f)}
    return [file for file in files if file not in parts]


def _read_parts(path: Path) -> list[Path]:
    from askfirst.readers.rulebook import mere_parts

    return mere_parts(path)


_parts = FileCache(_read_parts, None, 4096)
