"""What a comparison found, as data and as text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from askfirst.problem import Source, Undefined, Value
from askfirst.problem.display import show_quantity, to_json
from askfirst.problem.values import identity
from askfirst.tools.examples import flow

if TYPE_CHECKING:
    from askfirst.tools.diff.impact import Impact

Status: TypeAlias = Literal[
    "value", "not_applicable", "undefined", "rejected", "conflict", "open", "absent"
]
_SAID: dict[Status, str] = {
    "not_applicable": "not applicable",
    "undefined": "no answer",
    "rejected": "not accepted",
    "conflict": "a contradiction",
    "open": "not settled",
    "absent": "no such goal",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one version makes of one case."""

    status: Status
    value: Value = None
    unit: str | None = None
    reason: str | None = None
    source: Source | None = None

    @classmethod
    def of(cls, value: Value, unit: str | None) -> Outcome:
        """A goal's value. The null of a table or a DMN model is a rulebook's "not applicable"."""
        if isinstance(value, Undefined):
            return cls("undefined", reason=value.reason)
        return cls("not_applicable") if value is None else cls("value", value, unit)

    def __str__(self) -> str:
        if self.status == "value":
            return show_quantity(self.value, self.unit)
        return _SAID[self.status] + (f" ({self.reason.rstrip('.')})" if self.reason else "")

    def is_like(self, other: Outcome) -> bool:
        """Whether two outcomes are the same, but for their units and reasons."""
        return (self.status, identity(self.value)) == (other.status, identity(other.value))


@dataclass(frozen=True, slots=True)
class Cause:
    """A rule, a fact or a requirement that is not the same in both versions, and where each is."""

    name: str
    old: Source | None
    new: Source | None

    def __str__(self) -> str:
        places = (
            f"{at.file}:{at.line}" if at.file else f"line {at.line} of the {side} rules"
            for side, at in (("old", self.old), ("new", self.new))
            if at and at.line
        )
        return f"{self.name} ({', '.join(places)})".removesuffix(" ()")

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        old, new = (at and {"file": at.file, "line": at.line} for at in (self.old, self.new))
        return {"name": self.name, "old": old, "new": new}


@dataclass(frozen=True, slots=True)
class Difference:
    """A case, and what each version makes of it. With no `goal`, it is about reading a fact."""

    goal: str | None
    facts: Mapping[str, Any]
    """As `facts=` takes them. Each version is given those that it declares."""
    today: date | None
    old: Outcome
    new: Outcome
    rules: Sequence[Cause]

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"{self.goal or self.rules[0].name}: {self.old} → {self.new}"
        facts = [f"{name} = {flow(v)}" for name, v in self.facts.items()]
        facts += [f"today = {self.today}"] if self.today else []
        yield f"  when {', '.join(facts)}" if facts else "  in every case"
        yield from (f"  because of {rule}" for rule in self.rules)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        data = {"goal": self.goal, "facts": dict(self.facts), "today": to_json(self.today)}
        for side, outcome in (("old", self.old), ("new", self.new)):
            data[side] = to_json(outcome.value)
            data |= {f"{side}_status": outcome.status, f"{side}_text": str(outcome)}
        return data | {"rules": [rule.to_dict() for rule in self.rules]}


@dataclass(frozen=True, slots=True)
class Doubt:
    """A goal or, with none, a question of which cases are accepted, that was not decided."""

    goal: str | None
    rules: Sequence[Cause]

    def __str__(self) -> str:
        what = f"{self.goal} is the same" if self.goal else "the same cases are accepted"
        return "\n".join([f"Cannot tell whether {what}", *(f"  look at {r}" for r in self.rules)])

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        return {"goal": self.goal, "rules": [rule.to_dict() for rule in self.rules]}


@dataclass(slots=True)
class Comparison:
    """The result of `diff`."""

    differences: list[Difference] = field(default_factory=list)
    undecided: list[Doubt] = field(default_factory=list)
    same_goals: list[str] = field(default_factory=list)
    """The goals that are proven alike, in every case that both versions accept."""
    impact: Impact | None = None
    common: bool = False
    """Whether only what both versions have was compared."""

    @property
    def same(self) -> bool | None:
        """True if that is proven, False if a case differs, and None if it cannot tell."""
        if self.differences or (self.impact and self.impact.changes):
            return False
        return None if self.undecided else True

    @property
    def verdict(self) -> str:
        """One sentence."""
        if self.same:
            return f"Proven: they decide every case{' that both accept' * self.common} alike."
        verdict = "Cannot tell." if self.same is None else "They differ."
        if count := len(self.same_goals):
            goals = f"{self.same_goals[0]} is" if count == 1 else f"{count:,} goals are"
            return f"{verdict} Where both accept a case, {goals} proven alike."
        return verdict

    def __str__(self) -> str:
        parts = (*self.differences, *self.undecided, *filter(None, [self.impact]), self.verdict)
        return "\n\n".join(map(str, parts))

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        return {
            "same": self.same,
            "differences": [each.to_dict() for each in self.differences],
            "undecided": [each.to_dict() for each in self.undecided],
            "same_goals": list(self.same_goals),
            "impact": self.impact and self.impact.to_dict(),
        }
