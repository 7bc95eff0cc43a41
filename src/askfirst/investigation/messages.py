"""Goals as the user sees them: answers, what is still possible, and the author's wording."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from askfirst.investigation.case import Case, listed
from askfirst.investigation.turn import Answer, GoalState
from askfirst.problem import Goal, Known, Ref, Table, Undefined, Value
from askfirst.problem.display import show_quantity, to_json, unit_shown
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.phrases import capitalised
from askfirst.problem.values import identity, is_number
from askfirst.reasoning import Proof, Prospect

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def goal_statement(case: Case, goal: Goal, value: Value) -> str:
    """A goal and its value, as "Amount: £300"."""
    shown = case.result(goal, value)
    if goal.unit and goal.label.startswith(goal.unit):
        shown = shown.removesuffix(f" {goal.unit}")
    return f"{capitalised(goal.label.rstrip('?'))}: {shown}"


def answer(case: Case, goal: Goal, value: Value) -> Answer:
    """A settled goal as an Answer."""
    shown = case.result(goal, value)
    return Answer(
        goal.name, goal.label, to_json(value), unit_shown(goal.unit), shown, _exact(value)
    )


def goal_states(
    case: Case, settled: Mapping[str, Value], prospects: Mapping[str, Prospect] | None = None
) -> tuple[GoalState, ...]:
    """Every goal's status; with `prospects`, as it is once the turn is finished."""
    states = []
    for name, goal in case.goals.items():
        value = settled.get(name)
        if isinstance(value, Undefined):
            states.append(GoalState(name, goal.label, "open", needs=(), possible=()))
        elif name in settled:
            states.append(GoalState(name, goal.label, "determined", to_json(value), _exact(value)))
        elif prospects is None:
            states.append(GoalState(name, goal.label, "open"))
        else:
            states.append(_prospective(GoalState(name, goal.label, "open"), prospects))
    return tuple(states)


def outlook(case: Case, goals: tuple[GoalState, ...], facts: Known) -> tuple[GoalState, ...]:
    """An unfinished turn's goals, as they would be were it finished."""
    prospects = case.reasoner.prospects(facts)
    return tuple(
        _prospective(goal, prospects) if goal.name in prospects else goal for goal in goals
    )


def _prospective(goal: GoalState, prospects: Mapping[str, Prospect]) -> GoalState:
    prospect = prospects.get(goal.name, Prospect(()))
    possible = prospect.possible and tuple(map(to_json, _defined(prospect.possible)))
    low, high = to_json(prospect.min), to_json(prospect.max)
    attained = None if low is None and high is None else prospect.attained
    return replace(
        goal, needs=prospect.needs, possible=possible, min=low, max=high, attained=attained
    )


def settled_lines(
    case: Case, settled: Mapping[str, Value], facts: Mapping[str, Value], proof: Proof
) -> list[str]:
    """A sentence for each settled goal, in the author's words where there are any."""
    lines = []
    for name, goal in case.goals.items():
        if name not in settled:
            continue
        value = settled[name]
        if isinstance(value, Undefined):
            lines.append(f"“{goal.label}” has no defined value: {value.reason}.")
        elif value is None and _no_row_matches(case, goal, proof):
            lines.append(f"No row matches, so “{goal.label}” has no value.")
        elif _is_the_answer(case):
            lines.append(f"The answer is {show_quantity(value, goal.unit)}.")
        else:
            said = _authors_wording(case, goal, settled, facts, proof)
            lines.append(said or f"{goal_statement(case, goal, value).rstrip('.')}.")
    return lines


def open_lines(
    case: Case, prospects: Mapping[str, Prospect], facts: Mapping[str, Value]
) -> list[str]:
    """A sentence for each open goal: what it could be, and which facts would decide."""
    lines = []
    for name, prospect in prospects.items():
        goal = case.goals[name]
        subject = "The answer" if _is_the_answer(case) else f"“{goal.label.rstrip('?')}”"
        line = f"{subject} {_possibilities(case, goal, prospect)}."
        if prospect.needs:
            needs = [f"“{case.label(slot, facts)}”" for slot in prospect.needs]
            line += f" It depends on {listed(needs, most=6)}."
        lines.append(line)
    return lines


def _is_the_answer(case: Case) -> bool:
    """Whether there is one goal, which the user's own question has already named."""
    return case.is_story and len(case.goals) == 1


def _possibilities(case: Case, goal: Goal, prospect: Prospect) -> str:
    if prospect.possible:
        return f"could be {listed([case.result(goal, value) for value in prospect.possible], 'or')}"
    low, high = case.result(goal, prospect.min), case.result(goal, prospect.max)
    dated = isinstance(prospect.min or prospect.max, date)
    if prospect.min is not None and prospect.max is not None:
        caveat = "" if prospect.attained else ", but those are only bounds: it may not reach them"
        return f"is between {low} and {high}{caveat}"
    caveat = "" if prospect.attained else ", but that is only a bound: it may not reach it"
    if prospect.max is not None:
        return f"is {'no later than' if dated else 'at most'} {high}{caveat}"
    if prospect.min:
        return f"is {'no earlier than' if dated else 'at least'} {low}{caveat}"
    return "is not settled"


def _authors_wording(
    case: Case, goal: Goal, settled: Mapping[str, Value], facts: Mapping[str, Value], proof: Proof
) -> str | None:
    """The `say` for this outcome, unless it mentions something that is not known."""
    wanted = (identity(settled[goal.name]), None)
    template = next((text for outcome, text in goal.say if identity(outcome) in wanted), None)
    if template is None:
        return None
    known = Evaluation(
        {**facts, **{s.name: s.value for s in proof.steps}}, case.problem.definitions
    )

    def filled(placeholder: re.Match[str]) -> str:
        name = placeholder[1].strip()
        if name in settled:
            value, shown = settled[name], case.result(case.goals[name], settled[name])
        else:
            value = known(Ref(name))
            shown = case.shown(name, value)
        if isinstance(value, Undefined):
            raise KeyError(name)
        return shown

    try:
        return _PLACEHOLDER.sub(filled, template)
    except KeyError:
        return None


def _no_row_matches(case: Case, goal: Goal, proof: Proof) -> bool:
    name = goal.expr.name if isinstance(goal.expr, Ref) else goal.name
    definition = case.problem.definitions.get(name)
    is_table = definition is not None and isinstance(definition.expr, Table)
    return is_table and any(step.name == name and step.rows == () for step in proof.steps)


def _defined(values: tuple[Value, ...]) -> list[Value]:
    return [value for value in values if not isinstance(value, Undefined)]


def _exact(value: Value) -> str | None:
    return str(value) if is_number(value) else None
