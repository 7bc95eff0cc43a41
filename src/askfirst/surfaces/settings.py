"""A process's settings: its flags, then ASKFIRST_ variables, then the defaults.

Each is declared once, with its flag, in the function or the class that takes it.
"""

import logging
import os
from datetime import date
from pathlib import Path
from typing import Annotated

from askfirst.errors import InputError
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.flags import flag

logger = logging.getLogger(__name__)


Ask = Annotated[bool, flag("ask", None, "Allow questions. Without it none is shown.")]
DataDir = Annotated[
    Path | None, flag("data-dir", "DIR", "Where investigations and lessons are kept.")
]


def load_config(
    *,
    ask: Ask = False,
    strict: Annotated[
        bool, flag("strict", None, "Ask before relying on a convention or a model.")
    ] = False,
    today: Annotated[
        str | None, flag("today", "YYYY-MM-DD", "The date that rules take for today.")
    ] = None,
    data_dir: DataDir = None,
    model: Annotated[
        str | None, flag("model", "NAME", "A language model to read what is not plain English.")
    ] = None,
    model_url: Annotated[
        str | None,
        flag("model-url", "URL", "Its OpenAI-compatible server; without one it runs here."),
    ] = None,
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


def _day(name: str, value: str | None) -> date | None:
    try:
        return date.fromisoformat(value) if value else None
    except ValueError:
        raise InputError(f"{name} must be a date such as 2030-01-31, not {value!r}") from None


def _own_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("askfirst", appauthor=False)
