"""The files of rules in a folder."""

from __future__ import annotations

import os
from pathlib import Path

from askfirst.runtime.rulebook import SUFFIXES


def rule_files(place: Path) -> list[Path]:
    """Those directly in a folder, in order; or, if `place` is a file, that one."""
    if not place.is_dir():
        return [place] if place.is_file() else []
    with os.scandir(place) as entries:
        # Editors and Excel leave hidden and `~$` files beside the real ones.
        names = [entry.name for entry in entries if entry.name[0] not in ".~" and entry.is_file()]
    return [place / name for name in sorted(names) if name.lower().endswith(SUFFIXES)]
