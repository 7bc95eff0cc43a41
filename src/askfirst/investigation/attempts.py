"""Between the reasoner and asking: findings become an attempt, and a rendering a Question."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from askfirst.asking.band_forms import band_texts, either_side
from askfirst.asking.families import Registry
from askfirst.asking.limitation import ComprehensionAttempt, MissingSlot, Style
from askfirst.asking.render import EpistemicQuestion
from askfirst.investigation.case import Case
from askfirst.investigation.narrowing import banded
from askfirst.investigation.state import State
from askfirst.investigation.turn import Question
from askfirst.language import tr, with_name
from askfirst.problem import Variable
from askfirst.problem.display import to_json, unit_shown
from askfirst.problem.domains import on_a_line
from askfirst.problem.phrases import unasked
from askfirst.reasoning import Findings

PATTERNS = {
    "missing_total_count": "missing_total",
    "missing_weighted_total": "missing_total",
    "missing_start": "missing_start",
    "missing_rate": "missing_rate",
    "missing_quantity": "missing_quantity",
    "ambiguous_reading": "settle_reading",
    "unconfirmed_reading": "settle_reading",
    "unknown_verb": "settle_reading",
    "rules_in": "rule_in",
    "rules_out": "rule_out",
    "branch": "pick_branch",
    "value": "find_value",
}
"""The closed list of reasoning patterns, by the slot's family or else by what a reply could do."""


def pattern(case: Case, found: Findings) -> str:
    """Why the next slot is asked for."""
    family = case.problem.variables[found.next_slot or ""].family
    return PATTERNS.get(family) or PATTERNS[found.effect]


def for_one(
    case: Case,
    registry: Registry,
    state: State,
    found: Findings,
    live: frozenset[str],
    style: Style,
) -> ComprehensionAttempt:
    """The attempt that lacks the next slot."""
    variable = case.problem.variables[found.next_slot or ""]
    slot = MissingSlot(
        variable,
        _goal_served(case, found),
        "name" if variable.name in case.only_names else found.effect,
        case.sole_rule(variable.name, live),
        variable.named_by and case.called(variable.name, state.facts),
    )
    if on_a_line(variable):
        slot = banded(case, state, slot, found.settled)
        slot = replace(slot, proposed=either_side(slot.bands)) if slot.known else slot
    lacking, label = registry[variable.family].lacking, case.label(variable.name, {})
    named = label if label.startswith("the meaning of") else f"{lacking}: {label}"
    named = tr("a fact: {label}", label=label) if variable.family == "missing_fact" else named
    reason = tr("The answer needs {fact}.", fact=named)
    if slot.known:
        reason = tr("The answer needs {fact}, more exactly than the range given.", fact=named)
    problem = case.problem
    lessons = problem.lessons if variable.family == "unknown_verb" else ()
    return ComprehensionAttempt(
        problem.title, variable.family, reason, case.is_story, (slot,), True, style, lessons
    )


def for_several(
    case: Case, registry: Registry, found: Findings, needs: Sequence[str]
) -> ComprehensionAttempt:
    """The one-shot attempt that no single reply is sure to complete."""
    goal = _goal_served(case, found)
    names = dict.fromkeys([found.next_slot or "", *needs])
    slots = tuple(MissingSlot(case.problem.variables[name], goal) for name in names)
    families = [slot.variable.family for slot in slots]
    family = next((name for name in families if registry[name].falls_back_on_proposal), families[0])
    reason = tr("No single fact is sure to settle this; an interview can ask for one at a time.")
    problem = case.problem
    return ComprehensionAttempt(
        problem.title, family, reason, case.is_story, slots, False, lessons=problem.lessons
    )


def question(rendered: EpistemicQuestion) -> Question:
    """The rendered question, word for word, with what a control for it needs."""
    variable = rendered.slot.variable
    section = variable.section
    return Question(
        variable.name,
        rendered.text,
        help=variable.help,
        why=rendered.why,
        bands=band_texts(rendered.slot),
        confirms=rendered.slot.proposed is not None,
        section=section and with_name(section, rendered.slot.name or tr("this one")),
        secret=variable.secret,
        **control(variable, tuple),
    )


def control(variable: Variable, sequence: Callable[[Iterable[Any]], Any]) -> dict[str, Any]:
    """What a surface needs to draw an input for the variable; choices come as a `sequence`."""
    choices = variable.choices
    return {
        "type": variable.type,
        "unit": unit_shown(variable.unit),
        "choices": sequence(to_json(choice.value) for choice in choices) or None,
        "labels": sequence(choice.label for choice in choices) or None,
        "many": variable.many,
        "min": to_json(variable.min),
        "max": to_json(variable.max),
    }


def _goal_served(case: Case, found: Findings) -> str:
    name = found.serves or next(name for name in case.goals if name not in found.settled)
    return unasked(case.goals[name].label)
