"""Caches that may hold what a person typed. Deleting an investigation empties them all."""

from __future__ import annotations

import threading
from typing import Protocol, TypeVar
from weakref import WeakSet


class _Clearable(Protocol):
    def cache_clear(self) -> None: ...


_Cache = TypeVar("_Cache", bound=_Clearable)
_CACHES: WeakSet[_Clearable] = WeakSet()
_LOCK = threading.Lock()


def personal(cache: _Cache) -> _Cache:
    """Mark a cache for `forget`. As a decorator it goes above `lru_cache`."""
    with _LOCK:
        _CACHES.add(cache)
    return cache


def forget() -> None:
    """Empty every personal cache in this process."""
    with _LOCK:
        caches = list(_CACHES)
    for cache in caches:
        cache.cache_clear()
