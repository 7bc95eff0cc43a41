"""The gate on serving questions."""

from __future__ import annotations


def ask_serving_enabled(config: object = None) -> bool:
    """Whether questions may be served. Only a real True opens the gate; nothing is coerced."""
    return getattr(config, "ask_serving_enabled", None) is True
