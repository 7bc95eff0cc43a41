"""Minimal subsets, for proofs and conflicts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

Item = TypeVar("Item")
State = TypeVar("State")


def minimal(
    items: Sequence[Item],
    state: State,
    add: Callable[[State, Sequence[Item]], State],
    enough: Callable[[State], bool],
) -> list[Item]:
    """A subset, none of which can be spared, that makes `state` enough, given that all do.

    Earlier items are kept in preference to later ones. This is Junker's QuickXplain: it halves
    the items, so that work which `add` has done for one half is not repeated for the other.
    """
    if not items or enough(state):
        return []
    return _halve(items, state, add, enough)


def minimal_facts(
    facts: Mapping[str, Item], enough: Callable[[dict[str, Item]], bool]
) -> dict[str, Item]:
    """Those of some facts, none of which can be spared, that are enough, given that all are."""
    none: dict[str, Item] = {}
    kept = minimal([*facts], none, lambda held, more: held | {n: facts[n] for n in more}, enough)
    return {name: facts[name] for name in kept}


def _halve(
    items: Sequence[Item],
    state: State,
    add: Callable[[State, Sequence[Item]], State],
    enough: Callable[[State], bool],
) -> list[Item]:
    if len(items) == 1:
        return list(items)
    early, late = items[: len(items) // 2], items[len(items) // 2 :]
    kept = minimal(late, add(state, early), add, enough)
    if not kept:
        return _halve(early, state, add, enough)
    return minimal(early, add(state, kept), add, enough) + kept
