"""The work done on recent sets of facts, kept for the calls and the turns that follow."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from datetime import date
from fractions import Fraction
from typing import Generic, TypeVar

from askfirst.forgetting import personal
from askfirst.problem import Bound, Known, Value

OPENING = 3
"""The work on up to this many facts is kept even after a further fact is told."""

Work = TypeVar("Work")
_PLAIN = frozenset({int, str, Fraction, date, Bound})


def fingerprint(value: Value | Bound) -> Hashable:
    """Equal only for values that also look the same, as one moment in two time zones does not."""
    if type(value) is bool:
        return (value,)
    return value if type(value) in _PLAIN else (repr(value),)


class Recent(Generic[Work]):
    """A cache by facts that drops the least recently used. It is safe to share between threads."""

    def __init__(self) -> None:
        self.capacity = 2
        self._kept: OrderedDict[tuple[tuple[str, ...], tuple[Hashable, ...]], Work] = OrderedDict()
        self._lock = threading.Lock()
        personal(self)

    def cache_clear(self) -> None:
        """Keep nothing."""
        with self._lock:
            self._kept.clear()

    def of(self, facts: Known, work: Callable[[Work | None], Work]) -> Work:
        """What `work` makes for these facts.

        It is handed what was made before the last of them was told or, failing that, the latest.
        """
        names, values = key = tuple(facts), tuple(map(fingerprint, facts.values()))
        kept = self._kept
        with self._lock:
            if (found := kept.get(key)) is not None:
                kept.move_to_end(key)
                return found
            # Only openings are often met again. Keeping more brings on full garbage collections.
            take = kept.get if len(names) <= OPENING + 1 else kept.pop
            earlier = take((names[:-1], values[:-1]), None) or next(reversed(kept.values()), None)
        found = work(earlier)
        with self._lock:
            kept[key] = found
            while len(kept) > self.capacity:
                kept.popitem(last=False)
        return found
