"""The few things that decided a result, chosen from the steps of its proof."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

from askfirst.investigation.case import listed
from askfirst.investigation.explaining.clauses import Clause, joined, merged
from askfirst.investigation.explaining.steps import WorkedStep
from askfirst.investigation.lacking import reachable
from askfirst.language import tr
from askfirst.problem.phrases import capitalised, labelled

MAX_REASONS = 5
FEW_REASONS = 3
"""The sums behind a result are given only until there are this many reasons."""
MAX_IN_A_LINE = 5


def reasons(steps: Mapping[str, WorkedStep], goals: Sequence[str]) -> tuple[str, ...]:
    """The tests that decided the goals, then their sums, then the limits that bit on the way."""
    wanted = [steps[name] for name in goals if name in steps]
    summed = [step for step in wanted if step.sum.startswith(" =")]
    decisions = [step for step in wanted if not step.sum.startswith(" =")]
    if sum(bool(step.deciding) for step in decisions) > 1 and (
        by_goal := _by_goal(steps, decisions)
    ):
        amounts = [step.line(brief=True) for step in summed[:FEW_REASONS]]
        return tuple(f"{line}." for line in (*by_goal[: MAX_REASONS - len(amounts)], *amounts))
    tested = [each for step in decisions for each in _tests(step)]
    tested = tested or [each for step in summed for each in step.beside if not each.minor]
    sums = [step.line(brief=True) for step in summed[: MAX_REASONS - 2 * bool(tested)]]
    room = MAX_REASONS - len(sums)
    tests = _unfolded(steps, tested, summing_up=False)
    if len(tests) > room:
        tests = _unfolded(steps, tested, summing_up=True)
    lines = _fitted(tests, room)
    lines = [*sums, *lines] if len(summed) == len(wanted) else [*lines, *sums]
    behind = _behind(steps, wanted, [each.name for each in tests if each.compares and each.name])
    lines += [step.line(brief=True) for step in behind if step.bites][: MAX_REASONS - len(lines)]
    others = (step for step in behind if not step.bites)
    few = islice(others, max(FEW_REASONS - len(lines), 0))
    lines += [step.line(brief=bool(step.sum)) for step in few]
    return tuple(dict.fromkeys(f"{capitalised(line)}." for line in lines))


def _by_goal(steps: Mapping[str, WorkedStep], decisions: Sequence[WorkedStep]) -> list[str]:
    """If decisions have different grounds, a line for each set that shares its result and grounds.

    Grounds that are sums of money come first, then those that decide most.
    """
    groups: dict[tuple[str, tuple[Clause, ...]], list[str]] = {}
    for step in decisions:
        grounds = tuple(sorted(_unfolded(steps, _tests(step), summing_up=False), key=_weight))
        groups.setdefault((step.shown, grounds), []).append(step.label)
    if len({grounds for _, grounds in groups}) < 2:
        return []
    ranked = sorted(
        (each for each in groups if each[1]),
        key=lambda each: (_weight(each[1][0]), -len(groups[each])),
    )
    return [
        tr(
            "{result}, as {grounds}",
            result=labelled(listed(groups[shown, grounds], most=MAX_IN_A_LINE), shown),
            grounds=joined([each.text for each in grounds], most=FEW_REASONS),
        )
        for shown, grounds in ranked
    ]


def _weight(clause: Clause) -> tuple[bool, bool]:
    return not clause.compares, not clause.of_money


def _tests(step: WorkedStep) -> list[Clause]:
    return step.deciding or step.beside


def _unfolded(
    steps: Mapping[str, WorkedStep], clauses: Sequence[Clause], *, summing_up: bool
) -> list[Clause]:
    """The clauses, with each that names a rule replaced by what decided that rule.

    `summing_up` keeps a rule that reads as a sentence, if all beneath it are details.
    """
    found, seen, waiting = [], set(), list(clauses)[::-1]
    while waiting:
        clause = waiting.pop()
        step = steps.get(clause.rule or "")
        if step is None or not _tests(step):
            found.append(clause)
        elif clause.rule not in seen:
            seen.add(clause.rule)
            inner = merged(_tests(step))
            details = all(not each.rule or each.rest for each in inner)
            if summing_up and not clause.rest and details and len(inner) > 1:
                found.append(clause)
            elif clause.rest and len(inner) == 1 and not (inner[0].compares or inner[0].rule):
                found.append(
                    Clause(step.line())
                )  # "State is Illinois" would not say why it matters.
            else:
                waiting += reversed(inner)
    return merged(found)


def _fitted(clauses: Sequence[Clause], room: int) -> list[str]:
    """A line for each clause, those with figures first. The last takes all that are left."""
    ranked = sorted(clauses, key=_weight)
    if len(ranked) <= room:
        return [_alone(clause) for clause in ranked]
    rest = [clause.text for clause in ranked[room - 1 :]]
    return [*map(_alone, ranked[: room - 1]), joined(rest, most=MAX_IN_A_LINE)]


def _alone(clause: Clause) -> str:
    """A clause as a line of its own, where a label needs no quotation marks."""
    return labelled(clause.truth[0], clause.rest) if clause.truth else clause.text


def _behind(
    steps: Mapping[str, WorkedStep], goals: Sequence[WorkedStep], compared: Sequence[str]
) -> list[WorkedStep]:
    """The steps behind the goals' arithmetic and the figures that were compared, nearest first."""
    roots = [*(name for step in goals for name in step.terms), *compared]
    names = reachable(roots, {name: step.terms for name, step in steps.items()})
    return [steps[name] for name in names if name in steps and steps[name] not in goals]
