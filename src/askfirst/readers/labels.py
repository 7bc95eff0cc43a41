"""What to call something that has only a name."""

from __future__ import annotations

import re

_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_ACRONYMS = frozenset(
    [
        "bmi",
        "cpu",
        "dob",
        "dti",
        "eu",
        "gdp",
        "gpa",
        "gst",
        "id",
        "iq",
        "irs",
        "ltv",
        "nhs",
        "sku",
        "sla",
        "uk",
        "url",
        "usa",
        "vat",
        "vip",
    ]
)
"""Those that are never ordinary words in a name, and so can be told in lower case."""


def label_for(name: str) -> str:
    """A name in snake_case or camelCase as plain words. Acronyms keep, or get, their capitals."""
    words = []
    for part in name.replace("_", " ").split():
        first, *later = _HUMP.split(part)
        words += [
            first,
            *(word.lower() if word.istitle() and len(word) > 1 else word for word in later),
        ]
    return " ".join(word.upper() if word in _ACRONYMS else word for word in words) or name
