"""Validation of arguments in which some values are still to come.

With no value PENDING, a Verdict `holds` exactly if the arguments are valid. With some, it is sure
only of what no value for them could change.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from askfirst.readers.json_schema.nodes import Node, tick

Path: TypeAlias = tuple[str | int, ...]
Grounds: TypeAlias = frozenset[Path]
"""The properties, there or not, that the conditions for something looked at."""

PENDING: Any = type("Pending", (), {"__repr__": lambda _: "PENDING"})()
_ALWAYS: Grounds = frozenset()


class Fault(NamedTuple):
    """A value that breaks a keyword."""

    at: Path
    keyword: str
    message: str
    grounds: Grounds = _ALWAYS


@dataclass
class Verdict:
    """What one schema makes of one value."""

    faults: list[Fault] = field(default_factory=list)
    missing: dict[Path, Grounds] = field(default_factory=dict)
    options: list[list[list[Path]]] = field(default_factory=list)
    """For each union that is not met yet, what each of its branches lacks."""
    defaults: dict[Path, tuple[Any, Grounds]] = field(default_factory=dict)
    """For properties that are absent or pending."""
    awaited: dict[Path, list[Node]] = field(default_factory=dict)
    """The schemas that each pending value must meet."""
    looked: set[Path] = field(default_factory=set)
    unsure: bool = False
    """A pending value could break it."""
    undecided: bool = False
    """A pending value decides which of its parts apply."""

    @property
    def holds(self) -> bool | None:
        """Whether the value is valid; None if that turns on what is pending."""
        if self.faults or self.missing or self.options:
            return False
        return None if self.unsure or self.undecided else True

    def add(self, other: Verdict, grounds: Iterable[Path] = ()) -> None:
        """Take in the verdict of a schema that also applies, on these grounds."""
        self.faults += (each._replace(grounds=each.grounds.union(grounds)) for each in other.faults)
        for path, own in other.missing.items():
            both = own.union(grounds)
            self.missing[path] = min(self.missing.get(path, both), both, key=len)
        for path, (value, own) in other.defaults.items():
            self.defaults.setdefault(path, (value, own.union(grounds)))
        for path, nodes in other.awaited.items():
            self.awaited[path] = [*self.awaited.get(path, ()), *nodes]
        self.options += other.options
        self.looked |= other.looked
        self.unsure |= other.unsure
        self.undecided |= other.undecided


class Checker:
    """Makes verdicts."""

    def __init__(self, *, formats: bool = True) -> None:
        self._formats = formats
        self.consulted: set[Path] = set()
        """Every property that a condition has looked at."""

    def check(self, node: Node, value: Any, at: Path = ()) -> Verdict:
        """The verdict of a schema on the value at this path."""
        tick()
        found = Verdict()
        if value is PENDING:
            found.awaited[at] = [node]
            if node.local and not node.own:
                found.faults.append(Fault(at, "false", "it is not allowed"))
            found.unsure = bool(node.own)
            return found
        self._local(node, value, at, found)
        if isinstance(value, dict):
            self._object(node, value, at, found)
        elif isinstance(value, list):
            self._array(node, value, at, found)
        for each in node.all_of:
            found.add(self.check(each, value, at))
        for keyword, branches in node.unions:
            self._union(node, keyword, branches, value, at, found)
        if "if" in node.single:
            holds, grounds = self._test(node.single["if"], value, at, found)
            if holds is not None and (branch := node.single.get("then" if holds else "else")):
                found.add(self.check(branch, value, at), grounds)
        if "not" in node.single:
            holds, grounds = self._test(node.single["not"], value, at, found)
            if holds:
                found.faults.append(Fault(at, "not", "the schema's `not` rules it out", grounds))
        return found

    def _test(
        self, node: Node, value: Any, at: Path, found: Verdict
    ) -> tuple[bool | None, Grounds]:
        test = self.check(node, value, at)
        found.looked |= test.looked
        self.consulted |= test.looked
        found.undecided |= test.holds is None
        return test.holds, frozenset(test.looked)

    def _local(self, node: Node, value: Any, at: Path, found: Verdict) -> None:
        partial = node.local is not None and has_pending(value)
        if partial and isinstance(value, dict):
            value = dict.fromkeys(value)
        elif partial:
            value = [f"\0{n}" if has_pending(item) else item for n, item in enumerate(value)]
        found.unsure |= partial and not node.own.keys().isdisjoint(("enum", "const", "uniqueItems"))
        for keyword, message in node.errors(value):
            if not (partial and keyword in ("enum", "const")) and (
                self._formats or keyword != "format"
            ):
                found.faults.append(Fault(at, keyword, message))

    def _object(self, node: Node, value: dict[str, Any], at: Path, found: Verdict) -> None:
        required = node.own.get("required", ())
        for name in dict.fromkeys([*node.properties, *required]):
            found.looked.add(path := (*at, name))
            if name in required and name not in value:
                found.missing[path] = _ALWAYS
            if value.get(name, PENDING) is PENDING and name in node.properties:
                for each in node.properties[name].joined:
                    if "default" in each.own:
                        found.defaults.setdefault(path, (each.own["default"], _ALWAYS))
        for name, item in value.items():
            for each in node.under(name):
                found.add(self.check(each, item, (*at, name)))
            if (names := node.single.get("propertyNames")) and not self.check(names, name).holds:
                found.faults.append(Fault((*at, name), "propertyNames", "its name is not allowed"))
        for name, dependent in node.dependents:
            found.looked.add(path := (*at, name))
            self.consulted.add(path)
            if name in value:
                found.add(self.check(dependent, value, at), [path])
        if len(value) < (least := node.own.get("minProperties", 0)):
            if absent := [[(*at, name)] for name in node.properties if name not in value]:
                found.options.append(absent)
            else:
                found.faults.append(Fault(at, "minProperties", f"it needs {least} properties"))

    def _array(self, node: Node, value: list[Any], at: Path, found: Verdict) -> None:
        for place, item in enumerate(value):
            for each in node.under(place):
                found.add(self.check(each, item, (*at, place)))
        if wanted := node.single.get("contains"):
            tests = [self._test(wanted, item, (*at, n), found) for n, item in enumerate(value)]
            held = [holds for holds, _ in tests]
            least, most = node.own.get("minContains", 1), node.own.get("maxContains", len(value))
            if held.count(True) > most or len(held) - held.count(False) < least:
                message = "it has too few or too many of the items that `contains` describes"
                grounds = _ALWAYS.union(*(grounds for _, grounds in tests))
                found.faults.append(Fault(at, "contains", message, grounds))

    def _union(
        self, node: Node, keyword: str, branches: list[Node], value: Any, at: Path, found: Verdict
    ) -> None:
        verdicts = [self.check(branch, value, at) for branch in branches]
        looked = _ALWAYS.union(*(each.looked for each in verdicts))
        alive = [each for each in verdicts if not each.faults]
        met = [each for each in alive if each.holds]
        settled = len(met) == 1 or (bool(met) and keyword == "anyOf")
        found.looked |= looked
        if len(alive) > 1:
            self.consulted |= looked
        if not alive:
            found.faults += _why_none(verdicts, at, looked)
        elif len(alive) == 1:
            found.add(alive[0])
        elif tag := _tag(node, branches, value, settled=settled):
            found.missing[(*at, tag)] = _ALWAYS
        elif settled:
            found.add(met[0])
            found.undecided |= keyword == "oneOf" and any(each.holds is None for each in alive)
        elif met:
            found.faults.append(Fault(at, "oneOf", "it fits more than one of `oneOf`", looked))
        else:
            _either(alive, found)


def has_pending(value: Any) -> bool:
    """Whether a value is, or holds, one that is still to come."""
    if isinstance(value, dict | list):
        return any(map(has_pending, value.values() if isinstance(value, dict) else value))
    return value is PENDING


def _either(alive: list[Verdict], found: Verdict) -> None:
    """What every branch lacks is missing; failing that, what any one lacks would do."""
    first, *others = alive
    found.undecided = True
    for path in first.awaited:
        if all(path in each.awaited for each in others):
            branches = [Node(all_of=each.awaited[path]) for each in alive]
            found.awaited.setdefault(path, []).append(Node(unions=[("anyOf", branches)]))
    for path, default in first.defaults.items():
        if all(repr(each.defaults.get(path)) == repr(default) for each in others):
            found.defaults.setdefault(path, default)
    if common := [path for path in first.missing if all(path in each.missing for each in others)]:
        found.add(Verdict(missing={path: first.missing[path] for path in common}))
    elif all(each.holds is False for each in alive):
        ways = ([[*each.missing]] if each.missing else each.options[0] for each in alive)
        found.options.append([way for several in ways for way in several])


def _why_none(verdicts: list[Verdict], at: Path, looked: Grounds) -> list[Fault]:
    """The faults of the one branch that the value is plainly meant for, or else of them all."""

    def is_another_kind(fault: Fault) -> bool:
        tagged = fault.keyword in ("const", "enum") and len(fault.at) == len(at) + 1
        return tagged or (fault.keyword == "type" and fault.at == at)

    meant = [each for each in verdicts if not any(map(is_another_kind, each.faults))]
    meant = meant or [v for v in verdicts if all(fault.at != at for fault in v.faults)]
    if len(meant) == 1:
        others = [f.at for each in verdicts if each is not meant[0] for f in each.faults]
        grounds = {path for path in others if path != at}
        return [each._replace(grounds=each.grounds | grounds) for each in meant[0].faults]
    faults = [each.faults[0] for each in meant or verdicts]
    if len({each.at for each in faults}) == 1:
        message = ", and ".join([*dict.fromkeys(each.message for each in faults)][:6])
        return [Fault(faults[0].at, "anyOf", message, _ALWAYS.union(*(f.grounds for f in faults)))]
    return [Fault(at, "anyOf", "it fits none of the schema's alternatives", looked)]


def _tag(node: Node, branches: list[Node], value: Any, *, settled: bool) -> str | None:
    """An absent property that says which branch is meant: to pick one would be to guess."""
    if not isinstance(value, dict):
        return None
    if isinstance(named := node.own.get("discriminator", {}).get("propertyName"), str):
        return None if named in value else named
    if settled:
        return None
    tags = [
        {
            name: repr(each.own["const"])
            for part in branch.joined
            for name, schema in part.properties.items()
            for each in schema.joined
            if "const" in each.own and name not in value
        }
        for branch in branches
        if branch.own.get("type", "object") == "object"
    ]
    shared = (name for name in tags[0] if all(name in each for each in tags)) if tags else ()
    return next((name for name in shared if len({each[name] for each in tags}) > 1), None)
