"""The steps of an explanation, in order: a proof's own, and those that give it its figures.

A proof keeps the fewest facts, and may so leave a limit or a sum with no value. The facts beneath
such a gap are then put back, and a rule that is still not known is given with its range.
"""

from __future__ import annotations

from collections.abc import Sequence

from askfirst.investigation.case import Case
from askfirst.investigation.explaining.steps import WorkedStep, worked, worked_beside
from askfirst.investigation.explaining.values import ProvenValues
from askfirst.problem.bounds import Known, split_known
from askfirst.reasoning import Proof

MAX_BESIDE = 60
"""How many rules get a step though the proof did without them."""


def worked_steps(
    case: Case, proof: Proof, known: Known, goals: Sequence[str]
) -> tuple[dict[str, WorkedStep], Known]:
    """The steps by name, each after those it uses, and the facts they name beyond the proof's."""
    facts = split_known(known)[0]
    values = ProvenValues(case, proof, facts)
    steps = _in_order(values, list(values.steps))
    beneath = {name for gap in set(values.gaps) for name in values.replay.unknowns(gap)}
    more = {n: each for n, each in known.items() if n in beneath and n not in proof.given_bounds}
    if not more:
        return steps, {}
    values = ProvenValues(case, proof, facts, more)
    steps = _in_order(values, [name for name in goals if name in values.steps])
    named = set(values.mentioned)
    return steps, {name: each for name, each in more.items() if name in named}


def _in_order(values: ProvenValues, roots: Sequence[str]) -> dict[str, WorkedStep]:
    steps: dict[str, WorkedStep] = {}
    seen, beside = set(), 0
    waiting: list[tuple[str, WorkedStep | None]] = [(name, None) for name in reversed(roots)]
    while waiting:
        name, step = waiting.pop()
        if step is not None:
            steps[name] = step
        elif name not in seen:
            seen.add(name)
            before = len(values.mentioned)
            if name in values.steps:
                step = worked(values, values.steps[name])
            elif name in values.case.problem.definitions and beside < MAX_BESIDE:
                step, beside = worked_beside(values, name), beside + 1
            if step is not None:
                waiting.append((name, step))
                waiting += ((used, None) for used in reversed(values.mentioned[before:]))
    return steps
