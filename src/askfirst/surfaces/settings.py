"""A process's settings: its flags, then ASKFIRST_ variables, then the defaults."""

from __future__ import annotations

import logging
import os
from datetime import date
from pathlib import Path

from askfirst.errors import InputError
from askfirst.runtime.config import RuntimeConfig

logger = logging.getLogger(__name__)


def load_config(
    *,
    ask: bool = False,
    strict: bool = False,
    today: date | str | None = None,
    data_dir: Path | str | None = None,
    model: str | None = None,
    model_url: str | None = None,
) -> RuntimeConfig:
    """The configuration for these flags. An empty variable counts as one that is not set."""
    return RuntimeConfig(
        ask_serving_enabled=ask is True or _switch("ASKFIRST_ASK_SERVING_ENABLED"),
        data_dir=Path(
            data_dir or os.environ.get("ASKFIRST_DATA_DIR") or _own_folder()
        ).expanduser(),
        database_url=os.environ.get("ASKFIRST_DATABASE_URL") or None,
        strict=strict or _switch("ASKFIRST_STRICT"),
        today=_day("--today", today) or _day("ASKFIRST_TODAY", os.environ.get("ASKFIRST_TODAY")),
        model=model or os.environ.get("ASKFIRST_MODEL") or None,
        model_url=model_url or os.environ.get("ASKFIRST_MODEL_URL") or None,
        model_key=os.environ.get("ASKFIRST_MODEL_KEY") or None,
    )


def _switch(name: str) -> bool:
    value = os.environ.get(name, "")
    if value not in ("true", "false", "0", ""):
        logger.warning("%s=%s leaves it off: only `true` turns it on.", name, value)
    return value == "true"


def _day(name: str, value: date | str | None) -> date | None:
    if not isinstance(value, str):
        return value
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise InputError(f"{name} must be a date such as 2030-01-31, not {value!r}") from None


def _own_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("askfirst", appauthor=False)
