"""Who gains and who loses, in some real cases."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from askfirst.errors import InputError
from askfirst.problem import Goal, Number, Problem
from askfirst.problem.display import show_quantity, show_rounded, to_json
from askfirst.problem.values import exact, is_number
from askfirst.readers.facts import fact_named
from askfirst.runtime.deciding import CaseDecider
from askfirst.runtime.engine import day_of
from askfirst.runtime.rulebook import Rulebook
from askfirst.tools.batch.cases import Case
from askfirst.tools.batch.lines import read_json_lines
from askfirst.tools.batch.tabular import is_sheet, read_sheets
from askfirst.tools.diff.declarations import same_unit
from askfirst.tools.diff.results import Outcome
from askfirst.tools.diff.versions import paired_goals

MOST_SHOWN = 10
"""How many of the largest gains, losses and other changes of a goal are put in the text."""

Cases: TypeAlias = Path | Iterable[Mapping[str, object]]
Effect: TypeAlias = Literal["gain", "loss", "change"]


class Change(NamedTuple):
    """One goal of one case that does not come out as it did."""

    id: object
    line: int
    goal: str
    old: Outcome
    new: Outcome
    effect: Effect
    by: Number | None
    """The new amount less the old."""


@dataclass(slots=True)
class Impact:
    """What a new version does to some cases."""

    goals: Sequence[Goal]
    cases: int = 0
    changes: list[Change] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)
    """The line of each case that neither version can read, and why."""
    unsettled: dict[str, int] = field(default_factory=dict)
    """For each goal, how many cases lack a fact for it in both versions."""

    def _groups(self) -> Iterator[tuple[Goal, dict[Effect, list[Change]]]]:
        groups: dict[str, dict[Effect, list[Change]]] = {
            goal.name: {"gain": [], "loss": [], "change": []} for goal in self.goals
        }
        for change in self.changes:
            groups[change.goal][change.effect].append(change)
        return ((goal, groups[goal.name]) for goal in self.goals)

    def __str__(self) -> str:
        changed = len({(repr(each.id), each.line) for each in self.changes})
        lines = [f"{changed:,} of {self.cases:,} cases come{'s' * (changed == 1)} out differently."]
        for goal, groups in self._groups():
            for (effect, changes), verb in zip(
                groups.items(), ("gain", "lose", "change"), strict=True
            ):
                if not changes:
                    continue
                head = f"{goal.name}: {len(changes):,} {verb}{'s' * (len(changes) == 1)}"
                if effect != "change" and (total := _total(changes)):
                    mean = show_rounded(exact(Fraction(total, len(changes))), goal.unit)
                    head += f" {show_quantity(total, goal.unit)} in all, {mean} on average"
                lines.append(head)
                for each in sorted(changes, key=lambda each: -_total([each]))[:MOST_SHOWN]:
                    who = f"line {each.line}" if each.id is None else each.id
                    lines.append(f"  {who}: {each.old} → {each.new}")
                lines += [f"  and {len(changes) - MOST_SHOWN:,} more"] * (len(changes) > MOST_SHOWN)
            if lacking := self.unsettled.get(goal.name):
                lines.append(f"{goal.name}: {lacking:,} not compared, for lack of a fact")
        lines += (f"line {line} was not read: {why}" for line, why in self.unread[:MOST_SHOWN])
        if len(self.unread) > MOST_SHOWN:
            lines.append(f"{len(self.unread) - MOST_SHOWN:,} more were not read")
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data."""
        return {
            "cases": self.cases,
            "goals": [
                {
                    "goal": goal.name,
                    "gainers": len(groups["gain"]),
                    "gained": to_json(_total(groups["gain"])),
                    "losers": len(groups["loss"]),
                    "lost": to_json(_total(groups["loss"])),
                    "others": len(groups["change"]),
                    "unsettled": self.unsettled.get(goal.name, 0),
                }
                for goal, groups in self._groups()
            ],
            "changes": [
                each._asdict()
                | {
                    "old": to_json(each.old.value),
                    "new": to_json(each.new.value),
                    "by": to_json(each.by),
                }
                | {"old_status": each.old.status, "new_status": each.new.status}
                for each in self.changes
            ],
            "unread": [{"line": line, "error": why} for line, why in self.unread],
        }


def _total(changes: Iterable[Change]) -> Number:
    return exact(abs(Fraction(sum(each.by or 0 for each in changes))))


def impact(
    old: Rulebook, new: Rulebook, cases: Cases, today: date, costs: Collection[str]
) -> Impact:
    """Decide each case by both. More, or yes, is a gain, except in the goals that are `costs`."""
    problems = old._book.problem, new._book.problem
    pairs = paired_goals(*problems)
    goals = [goal for one, other in pairs if (goal := other or one)]
    if unknown := set(costs).difference(goal.name for goal in goals):
        raise InputError(f"the cost {min(unknown)!r} is not a goal of these rules")
    result, deciders = Impact(goals), (_Decider(old, problems[1]), _Decider(new, problems[0]))
    for both in zip(*(_read(cases, each) for each in problems), strict=True):
        case = both[0]
        result.cases += 1
        before, after = (decide(each, today) for decide, each in zip(deciders, both, strict=True))
        if before[None].status == after[None].status == "rejected":
            result.unread.append((case.line, after[None].reason or ""))
            continue
        for goal, (was, now) in zip(goals, pairs, strict=True):
            one, other = before.get(was, before[None]), after.get(now, after[None])
            if not one.is_like(other):
                effect, by = _effect(one, other, is_cost=goal.name in costs)
                result.changes.append(Change(case.id, case.line, goal.name, one, other, effect, by))
            elif one.status == "open":
                result.unsettled[goal.name] = result.unsettled.get(goal.name, 0) + 1
    return result


def _effect(old: Outcome, new: Outcome, *, is_cost: bool) -> tuple[Effect, Number | None]:
    """A goal that one version lacks, or that does not apply, counts as nothing there."""
    one, other = (
        0 if each.status in ("absent", "not_applicable") else each.value for each in (old, new)
    )
    if not same_unit(old.unit, new.unit, across_formats=True):
        return "change", None
    if not isinstance(one, int | Fraction) or not isinstance(other, int | Fraction) or one == other:
        return "change", None
    by = exact(other - one) if is_number(one) and is_number(other) else None
    return "gain" if (other > one) != is_cost else "loss", by


def _read(cases: Cases, problem: Problem) -> Iterator[Case]:
    if not isinstance(cases, Path):
        for line, facts in enumerate(cases, 1):
            if not isinstance(facts, Mapping):
                raise InputError(
                    f"each case must map names to values, not be a {type(facts).__name__}"
                )
            named = "id" in facts and "id" not in problem.variables
            rest = {key: value for key, value in facts.items() if not (named and key == "id")}
            yield Case(line, facts["id"] if named else None, facts=rest)
    elif is_sheet(cases):
        yield from (e.case for e in read_sheets(cases, problem, None, lambda _: None) if e.case)
    else:
        yield from (entry.case for entry in read_json_lines(cases, problem) if entry.case)


class _Decider:
    """Decides cases by one version, leaving out the facts that only the other has."""

    def __init__(self, rules: Rulebook, other: Problem) -> None:
        problem = self._problem = rules._book.problem
        self._on = lru_cache(64)(lambda day: CaseDecider(rules._case, day, asking=False))
        self._is_foreign = lru_cache(4096)(
            lambda name: not fact_named(problem, name) and bool(fact_named(other, name))
        )

    def __call__(self, case: Case, today: date) -> dict[Goal | None, Outcome]:
        """Each goal's outcome and, under None, that of any other. Unread cases have only that."""
        facts: Any = case.facts or {}
        try:
            if case.fault:
                raise InputError(case.fault)
            if (
                isinstance(facts, Mapping)
                and "facts" in facts
                and "facts" not in self._problem.variables
            ):
                # The form of a rulebook's examples.
                facts, today = facts["facts"], day_of(facts.get("today") or today)
            decide = self._on(today)
            outcome = decide.decider.decide(decide.read(self._own(facts, "")))
        except InputError as error:
            return {None: Outcome("rejected", reason=error.message)}
        results: dict[Goal | None, Outcome] = {None: Outcome("absent")}
        for goal in self._problem.goals:
            if outcome.stop or goal.name not in outcome.settled:
                results[goal] = Outcome("conflict" if outcome.stop == "conflict" else "open")
            else:
                results[goal] = Outcome.of(outcome.settled[goal.name], goal.unit)
        return results

    def _own(self, data: Any, name: str) -> Any:
        if isinstance(data, list) and name in self._problem.variables:
            return [self._own(item, f"{name}[0]") for item in data]
        if not isinstance(data, Mapping) or (name and not name.endswith("]")):
            return data
        keys = {key: f"{name}.{key}" if name else str(key) for key in data}
        return {
            k: self._own(data[k], full) for k, full in keys.items() if not self._is_foreign(full)
        }
