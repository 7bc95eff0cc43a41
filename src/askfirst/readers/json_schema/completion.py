"""What must be added to some arguments to make them valid, and which of it must be asked for.

Nothing optional is asked for. What the schema leaves no choice about is filled in, as is a default.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from askfirst.errors import InputError
from askfirst.readers.json_schema.checking import PENDING, Checker, Fault, Path, Verdict
from askfirst.readers.json_schema.nodes import Node, limited
from askfirst.readers.json_schema.outlines import outline

MAX_DEPTH = 20
"""How deep the arguments may nest."""
MAX_VALUES = 5_000
"""How many values the arguments may have, counting those in lists and objects."""

ABSENT: Any = object()


@dataclass
class Completion:
    """Arguments with all that can be filled in, and PENDING where a value is needed."""

    arguments: dict[str, Any]
    needed: list[Path] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    defaults: dict[Path, Any] = field(default_factory=dict)
    is_last: bool = True
    """Whether nothing more can come to be needed, whatever the needed values are."""


def complete(root: Node, given: dict[str, Any], skipped: Collection[Path] = ()) -> Completion:
    """The arguments, completed as far as is sure. A skipped path is avoided if there is a way."""
    with limited():
        found = _Completer(root, skipped).best(given)
        if (
            found.needed
            or found.faults
            or Checker(formats=False).check(root, found.arguments).holds
        ):
            return found
    # Under `oneOf`, `not` or `if`, breaking a format can make a value valid.
    fault = Fault((), "format", "they are valid only to a validator that checks `format`")
    return replace(found, faults=[fault])


def value_at(data: Any, path: Path) -> Any:
    """The value at a path, or ABSENT."""
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else ABSENT
        else:
            data = data.get(step, ABSENT) if isinstance(data, dict) else ABSENT
    return data


def overlap(one: Path, other: Path) -> bool:
    """Whether one path is the other, or lies within it."""
    return one[: len(other)] == other[: len(one)]


def _with(data: dict[str, Any], values: Iterable[tuple[Path, Any]]) -> dict[str, Any]:
    copy: dict[str, Any] = _copied(data)
    for path, value in values:
        if len(path) > MAX_DEPTH:
            raise InputError(f"The schema requires arguments nested over {MAX_DEPTH} deep.")
        value_at(copy, path[:-1])[path[-1]] = _copied(value)
    return copy


def _copied(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _copied(item) for name, item in data.items()}
    return [*map(_copied, data)] if isinstance(data, list) else data


class _Completer:
    def __init__(self, root: Node, skipped: Collection[Path]) -> None:
        self._root = root
        self._skipped = skipped
        self._checker = Checker()
        self._unused: set[Path] = set()
        """Defaults that are left out."""

    def best(self, given: dict[str, Any]) -> Completion:
        """A default is left out if it is at fault, or if all it does is to call for more."""
        best = self._run(given)
        troubles = [*best.needed, *(fault.at for fault in best.faults)]
        suspects = [
            path
            for path in best.defaults
            if path in self._checker.consulted or any(overlap(path, each) for each in troubles)
        ]
        for group in [*([path] for path in suspects[:20]), suspects]:
            if group and (best.needed or best.faults):
                before, self._unused = self._unused, self._unused.union(group)
                trial = self._run(given)
                spared = len(best.faults) - len(trial.faults)
                if spared > 0 or (spared == 0 and set(trial.needed) < set(best.needed)):
                    best = trial
                else:
                    self._unused = before
        return best

    def _run(self, given: dict[str, Any]) -> Completion:
        """Add what is sure; then, only while nothing is pending, what is one way among several."""
        found, verdict = self._sure(Completion(given))
        while not found.faults and not found.needed and not verdict.holds:
            ways = self._ways(found.arguments, verdict)
            trials = [self._tried(found, way, alone=len(ways) == 1) for way in ways]
            best = min(trials, key=lambda trial: self._cost(*trial), default=None)
            if best is None or (verdict.faults and len(best[1].faults) >= len(verdict.faults)):
                found.faults = verdict.faults
                break
            found, verdict = best
        more = verdict.undecided or verdict.missing or verdict.options or verdict.faults
        found.is_last = not more
        return found

    def _tried(
        self, start: Completion, way: list[Path], *, alone: bool
    ) -> tuple[Completion, Verdict]:
        """One way of several asks for something, even a constant: else to take it is to guess."""
        found, verdict = self._sure(start, way)
        if alone or not verdict.holds:
            return found, verdict
        data = _with(found.arguments, [(way[0], PENDING)])
        return replace(found, arguments=data, needed=way[:1]), self._checker.check(self._root, data)

    def _ways(self, data: dict[str, Any], verdict: Verdict) -> list[list[Path]]:
        if verdict.missing:
            # What is needed only for want of something else that is needed comes after it.
            wanted = {*verdict.missing, *(p for ways in verdict.options for w in ways for p in w)}
            firm = [p for p, on in verdict.missing.items() if (wanted - {p}).isdisjoint(on)]
            if firm or not verdict.options:
                return [[(firm or [*verdict.missing])[0]]]
        if verdict.options:
            return verdict.options[0]
        grounds = sorted(verdict.faults[0].grounds, key=repr)
        absent = (path for path in grounds if value_at(data, path) is ABSENT)
        return [[path] for path in absent if isinstance(value_at(data, path[:-1]), dict)]

    def _cost(self, found: Completion, verdict: Verdict) -> tuple[int, ...]:
        is_skipped = any(path in self._skipped for path in found.needed)
        ahead = len(found.needed) + len(verdict.options) + len(verdict.missing)
        return len(found.faults), is_skipped, len(verdict.faults), ahead

    def _sure(self, start: Completion, wanted: Iterable[Path] = ()) -> tuple[Completion, Verdict]:
        """Add, until nothing changes, what follows from the values that are there."""
        data, defaults = start.arguments, dict(start.defaults)
        added: dict[Path, Any] = dict.fromkeys(wanted, PENDING)
        while True:
            lengths = (len(value) for value in added.values() if isinstance(value, list))
            if max(sum(value is PENDING for value in added.values()), sum(lengths)) > MAX_VALUES:
                raise InputError(f"The arguments may have at most {MAX_VALUES:,} values.")
            data = _with(data, added.items())
            verdict = self._checker.check(self._root, data)

            def is_firm(grounds: Iterable[Path], data: Any = data) -> bool:
                return all(value_at(data, path) is not ABSENT for path in grounds)

            added = {path: PENDING for path, on in verdict.missing.items() if is_firm(on)}
            added = added or self._forced(verdict)
            if not added:
                usable = {
                    path: (value, is_firm(on))
                    for path, (value, on) in verdict.defaults.items()
                    if path not in self._unused and len(path) < MAX_DEPTH
                    if value is not None or value_at(data, path) is PENDING
                }
                added = {path: value for path, (value, firm) in usable.items() if firm}
                if not added and not any(_pending(data)):
                    added = {path: value for path, (value, _) in usable.items()}
                defaults |= added
            if not added:
                faults = [fault for fault in verdict.faults if is_firm(fault.grounds)]
                return Completion(data, [*_pending(data)], faults, defaults), verdict

    def _forced(self, verdict: Verdict) -> dict[Path, Any]:
        """The pending values that have only one possible form, and no default."""
        forced: dict[Path, Any] = {}
        for path, nodes in verdict.awaited.items():
            if path in verdict.defaults and path not in self._unused:
                continue
            wanted = outline(nodes)
            length = wanted.said("maxItems", min)
            is_fixed = length == (wanted.said("minItems", max) or 0) and length <= MAX_VALUES
            if wanted.choices is not None:
                if len(wanted.choices) == 1:
                    ((forced[path], _),) = wanted.choices.values()
            elif wanted.types == {"object"} and wanted.names:
                forced[path] = {}
            elif wanted.types == {"array"} and is_fixed and wanted.under(0).choices is None:
                forced[path] = [PENDING] * int(length)
        return forced


def _pending(data: Any, at: Path = ()) -> Iterable[Path]:
    if data is PENDING:
        yield at
    elif isinstance(data, dict | list):
        for step, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _pending(item, (*at, step))
