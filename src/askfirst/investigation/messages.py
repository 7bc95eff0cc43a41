"""Goals as the user sees them: answers, what is still possible, and the author's wording."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from askfirst.investigation.case import Case, listed
from askfirst.investigation.turn import Answer, GoalState
from askfirst.language import is_english, tr
from askfirst.problem import Goal, Known, Ref, Table, Undefined, Value
from askfirst.problem.display import show_quantity, to_json, unit_shown
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.model import NOT_APPLICABLE
from askfirst.problem.phrases import capitalised, in_quotes, labelled, unasked
from askfirst.problem.values import identity, is_number
from askfirst.reasoning import Proof, Prospect

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def goal_statement(case: Case, goal: Goal, value: Value) -> str:
    """A goal and its value, as "Amount: £300"."""
    shown = case.result(goal, value)
    if goal.unit and goal.label.startswith(goal.unit):
        shown = shown.removesuffix(f" {goal.unit}")
    return labelled(capitalised(unasked(goal.label)), shown)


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
            states.append(_prospective(goal, prospects.get(name, Prospect(()))))
    return tuple(states)


def outlook(case: Case, goals: tuple[GoalState, ...], facts: Known) -> tuple[GoalState, ...]:
    """An unfinished turn's goals, as they would be were it finished."""
    found = case.reasoner.prospects(facts)
    return tuple(_prospective(g, found[g.name]) if g.name in found else g for g in goals)


def _prospective(goal: Goal | GoalState, prospect: Prospect) -> GoalState:
    defined = (each for each in prospect.possible or () if not isinstance(each, Undefined))
    possible = prospect.possible and tuple(map(to_json, defined))
    low, high = to_json(prospect.min), to_json(prospect.max)
    attained = None if low is None and high is None else prospect.attained
    return GoalState(
        goal.name, goal.label, "open", None, None, prospect.needs, possible, low, high, attained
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
            lines.append(undefined(goal.label, value.reason))
        elif value is None and _no_row_matches(case, goal, proof):
            lines.append(tr("No row matches, so “{goal}” has no value.", goal=goal.label))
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
        subject = "The answer" if _is_the_answer(case) else in_quotes(unasked(goal.label))
        line = _possibilities(case, goal, prospect, subject)
        is_a_range = (prospect.min, prospect.max) != (None, None) and not prospect.possible
        if is_a_range and case.problem.origin == "rulebook" and None in case.outcomes(goal.expr):
            line += " " + tr("That is only if it applies.")
        if prospect.needs:
            needs = [in_quotes(case.label(slot, facts)) for slot in prospect.needs]
            line += " " + tr("It depends on {facts}.", facts=listed(needs, most=6))
        lines.append(line)
    return lines


def _is_the_answer(case: Case) -> bool:
    """Whether there is one goal, which the user's own question has already named."""
    return case.is_story and len(case.goals) == 1


def undefined(label: str, reason: str) -> str:
    """A reason that only an author could act on is given in English alone."""
    if is_english() or tr(reason) != reason:
        return tr("“{goal}” has no defined value: {reason}.", goal=label, reason=tr(reason))
    return tr("“{goal}” has no defined value.", goal=label)


def _possibilities(case: Case, goal: Goal, prospect: Prospect, subject: str) -> str:
    if prospect.possible:
        has_lists = any(isinstance(each, tuple) and len(each) > 1 for each in prospect.possible)
        form = "[{}]" if has_lists else "{}"
        values = listed([form.format(case.result(goal, each)) for each in prospect.possible], "or")
        return tr("{goal} could be {values}.", goal=subject, values=values)
    low, high = case.result(goal, prospect.min), case.result(goal, prospect.max)
    dated = isinstance(prospect.min or prospect.max, date)
    caveat = tr("{claim}, but that is only a bound: it may not reach it.")
    if prospect.min is not None and prospect.max is not None:
        claim = tr("{goal} is between {low} and {high}")
        caveat = tr("{claim}, but those are only bounds: it may not reach them.")
    elif prospect.max is not None:
        claim = tr("{goal} is no later than {high}") if dated else tr("{goal} is at most {high}")
    elif prospect.min:
        claim = tr("{goal} is no earlier than {low}") if dated else tr("{goal} is at least {low}")
    else:
        return tr("{goal} is not settled.", goal=subject)
    claim = claim.format(goal=subject, low=low, high=high)
    return f"{claim}." if prospect.attained else caveat.format(claim=claim)


def next_steps(
    case: Case, settled: Mapping[str, Value], facts: Mapping[str, Value], proof: Proof
) -> tuple[str, ...]:
    """What the author says to do after these outcomes of every goal, a step to a line."""
    goals = (replace(goal, say=goal.next_steps) for goal in case.goals.values() if goal.next_steps)
    texts = (_authors_wording(case, goal, settled, facts, proof) or "" for goal in goals)
    lines = (line.strip() for text in texts for line in text.split("\n"))
    return tuple(dict.fromkeys(filter(None, lines)))


def _authors_wording(
    case: Case, goal: Goal, settled: Mapping[str, Value], facts: Mapping[str, Value], proof: Proof
) -> str | None:
    """The `say` for this outcome, unless it mentions something that is not known."""
    wanted = (NOT_APPLICABLE,) if (own := settled[goal.name]) is None else (identity(own), None)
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
        if value is None or isinstance(value, Undefined):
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


def _exact(value: Value) -> str | None:
    return str(value) if is_number(value) else None
