"""What to call something that has only a name."""

from __future__ import annotations

import re

_HUMP = re.compile(r"(?<=[a-z]{2})[A-Z](?=[a-z])")


def label_for(name: str) -> str:
    """A name in snake_case or camelCase as plain words."""
    spaced = _HUMP.sub(lambda capital: f" {capital[0].lower()}", name.replace("_", " "))
    return " ".join(spaced.split()) or name
