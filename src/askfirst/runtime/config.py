"""The settings of an Engine."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from os import PathLike


@dataclass(frozen=True, kw_only=True)
class RuntimeConfig:
    """How an Engine behaves. It reads nothing from the environment, and coerces nothing."""

    ask_serving_enabled: bool | None = False
    """Whether questions reach the user. Only True opens the gate."""
    data_dir: str | PathLike[str] | None = None
    """Holds the investigations, the sinks and the user's lexicon, unless there is a database."""
    database_url: str | None = field(default=None, repr=False)
    """A SQLite or PostgreSQL URL, to keep them there and share them with other Engines."""
    strict: bool = False
    """Ask rather than rely on any convention of word problems."""
    today: date | None = None
    """The date that `today()` gives in a new investigation; by default, the clock's."""
    model: str | None = None
    """The language model that reads what the grammar cannot. Without one, no text is sent out."""
    model_url: str | None = field(default=None, repr=False)
    """An OpenAI-compatible server. Without one, `model` is a Hugging Face name or a folder."""
    model_key: str | None = field(default=None, repr=False)
    """The server's API key."""
