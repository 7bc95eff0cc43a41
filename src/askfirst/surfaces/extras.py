"""The servers' libraries are optional; this says how to get them when they are missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from askfirst.errors import InputError


@contextmanager
def needing_extras(command: str) -> Iterator[None]:
    """Turn a failed import of an optional library into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"`askfirst {command}` needs the optional server libraries ({error.name} is missing). "
            'Install them from the askfirst folder with: pip install ".[all]"'
        ) from error
