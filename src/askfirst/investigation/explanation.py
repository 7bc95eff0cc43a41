"""A proof in the user's and the author's words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from askfirst.investigation.case import Case, listed
from askfirst.investigation.explaining.reasons import MAX_REASONS, reasons
from askfirst.investigation.explaining.steps import worked_steps
from askfirst.investigation.explaining.values import ProvenValues
from askfirst.language import tr, tr_n
from askfirst.problem import CLOCK, Constraint, Op, Ref, Value, Variable
from askfirst.problem.bounds import Known, split_known
from askfirst.problem.display import show, show_quantity
from askfirst.problem.phrases import capitalised, in_quotes
from askfirst.problem.printing import written
from askfirst.reasoning import Proof, Step
from askfirst.reasoning.proofs.steps import working


def explain(
    case: Case, proof: Proof, known: Known, settled: Iterable[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Every step from what the user said to these goals, and the few that decided them."""
    facts = split_known(known)[0]
    goals = (case.goals[name] for name in settled)
    names = [goal.expr.name if isinstance(goal.expr, Ref) else goal.name for goal in goals]
    steps, more = ({}, {}) if case.is_story else worked_steps(case, proof, known, names)
    told = {**{name: facts[name] for name in proof.facts}, **proof.given_bounds, **more}
    given = [
        ("{fact}." if name in CLOCK else tr("{fact} (given).")).format(
            fact=case.statement(name, value, facts)
        )
        for name, value in told.items()
    ]
    if case.is_story:
        lines = list(_story_steps(case, proof, facts))
        deciding = tuple((lines or given)[-MAX_REASONS:])
    else:
        required = {step.name: step.constraints for step in proof.steps}
        lines = [_cited(case, n, required.get(n, ()), step.line()) for n, step in steps.items()]
        deciding = reasons(steps, names) or tuple(given[:MAX_REASONS])
    always = (tr("This holds whatever the facts are."),)
    return tuple(dict.fromkeys(given + lines)) or always, deciding or always


def outline(case: Case, steps: Sequence[Step], values: Mapping[str, Value]) -> list[str]:
    """Steps with the rows and the values that each came from, and no working."""
    values = {**values, **{step.name: step.value for step in steps}}
    return list(dict.fromkeys(_outlined(case, step, values) for step in steps))


def assumptions(case: Case, proof: Proof, facts: Mapping[str, Value]) -> tuple[str, ...]:
    """The conventions, requirements and unstated bounds that the proof rests on."""
    lines = [_sentence(case, case.worded(c)) for c in proof.constraints if _is_assumed(c)]
    for name in proof.bounds:
        if limits := _limits(case.problem.variables[name]):
            label = capitalised(case.label(name, facts))
            lines.append(tr("{label} must be {limits}.", label=label, limits=limits))
    return tuple(dict.fromkeys(lines))


def quoted(case: Case, constraint: Constraint) -> str:
    """What a constraint says, in quotation marks if the words are the user's."""
    text = case.worded(constraint).strip().rstrip(".")
    return f"“{text}”" if constraint.kind == "stated" else text


def _sentence(case: Case, text: str) -> str:
    """The reader's words as a sentence. An author's may be an expression, and are left alone."""
    return f"{capitalised(text).rstrip('.')}." if case.is_story else text


def _is_assumed(constraint: Constraint) -> bool:
    if constraint.kind == "implied":
        return isinstance(constraint.expr, Op) and constraint.expr.name in ("lt", "le", "gt", "ge")
    return constraint.kind != "stated"


def _limits(variable: Variable) -> str:
    parts = [tr("a whole number")] if variable.type in ("integer", "list") else []
    if variable.min is not None:
        parts.append(tr("at least {low}", low=show_quantity(variable.min, variable.unit)))
    if variable.max is not None:
        parts.append(tr("at most {high}", high=show_quantity(variable.max, variable.unit)))
    return listed(parts)


def _outlined(case: Case, step: Step, values: Mapping[str, Value]) -> str:
    sources = [
        f"“{case.label(name, values)}” ({case.shown(name, values[name])})"
        for name in step.uses
        if name in values
    ]
    line = case.statement(step.name, step.value, values)
    if step.rows is not None:
        rows = listed([row.label for row in step.rows])
        line += f", by {rows}" if rows else ", as no row matches"
    if sources:
        line += f", from {listed(sources, most=40)}"
    return _cited(case, step.name, step.constraints, line)


def _cited(case: Case, name: str, constraints: Sequence[Constraint], line: str) -> str:
    if required := [in_quotes(quoted(case, constraint)) for constraint in constraints]:
        line += ", " + tr_n(
            "given the requirement {texts}",
            "given the requirements {texts}",
            len(required),
            texts=listed(required, most=40),
        )
    definition = case.problem.definitions.get(name)
    return f"{line} [{definition.citation}]." if definition and definition.citation else f"{line}."


def _story_steps(case: Case, proof: Proof, facts: Mapping[str, Value]) -> Iterator[str]:
    values = dict(facts)

    def term(name: str) -> str:
        return show(values[name]) if name in values else f"({case.label(name, facts)})"

    proven: ProvenValues | None = None
    solved_together: tuple[Constraint, ...] = ()
    for step in proof.steps:
        result = case.shown(step.name, step.value)
        arithmetic = step.working
        if arithmetic is None and step.name not in case.problem.variables:
            proven = proven or ProvenValues(case, proof, facts)
            body = proven.body(step)
            arithmetic = body and working(proven.replay, body)
        if isinstance(arithmetic, Op) and (text := written(arithmetic, term)):
            result = f"{text} = {result}"
        result = f"{case.label(step.name, facts)}: {result}"
        if len(step.constraints) > 1 and arithmetic is None:
            if step.constraints != solved_together:
                yield from (_equation(case, constraint, term) for constraint in step.constraints)
            solved_together = step.constraints
            yield f"Taken together, these give {result}."
        else:
            stated = [quoted(case, c) for c in step.constraints if c.kind == "stated"]
            yield f"{listed(stated)} gives {result}." if stated else f"So {result}."
        values[step.name] = step.value


def _equation(case: Case, constraint: Constraint, term: Callable[[str], str]) -> str:
    equation = written(constraint.expr, term)
    if constraint.kind == "stated":
        return (
            f"{quoted(case, constraint)} means {equation}."
            if equation
            else f"{quoted(case, constraint)}."
        )
    return f"{capitalised(quoted(case, constraint))}{f': {equation}' if equation else ''}."
