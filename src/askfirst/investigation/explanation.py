"""A proof in the user's and the author's words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from askfirst.investigation.case import Case, capitalised, listed
from askfirst.problem import TODAY, Constraint, Op, Value, Variable
from askfirst.problem.display import show
from askfirst.problem.printing import written
from askfirst.reasoning import Proof, Step


def explain(case: Case, proof: Proof, facts: Mapping[str, Value]) -> tuple[str, ...]:
    """The steps from what the user said to the settled goals."""
    lines = [
        case.statement(name, facts[name], facts) + ("." if name == TODAY else " (given).")
        for name in proof.facts
    ]
    if case.is_story:
        lines += _story_steps(case, proof, facts)
    else:
        values = {**facts, **{step.name: step.value for step in proof.steps}}
        lines += (_rule_step(case, step, values) for step in proof.steps)
    return tuple(dict.fromkeys(lines)) or ("This holds whatever the facts are.",)


def assumptions(case: Case, proof: Proof, facts: Mapping[str, Value]) -> tuple[str, ...]:
    """The conventions, requirements and unstated bounds that the proof rests on."""
    lines = [_sentence(case, c.text) for c in proof.constraints if _is_assumed(c)]
    return tuple(dict.fromkeys([*lines, *_bound_lines(case, proof.bounds, facts)]))


def _bound_lines(case: Case, names: Iterable[str], facts: Mapping[str, Value]) -> list[str]:
    """A sentence for each variable's range, and for its being whole."""
    limits = ((name, _limits(case.problem.variables[name])) for name in names)
    return [
        f"{capitalised(case.label(name, facts))} must be {text}." for name, text in limits if text
    ]


def quoted(constraint: Constraint) -> str:
    """What a constraint says, in quotation marks if the words are the user's."""
    text = constraint.text.strip().rstrip(".")
    return f"“{text}”" if constraint.kind == "stated" else text


def _sentence(case: Case, text: str) -> str:
    """The reader's words as a sentence. An author's may be an expression, and are left alone."""
    return f"{capitalised(text).rstrip('.')}." if case.is_story else text


def _is_assumed(constraint: Constraint) -> bool:
    if constraint.kind == "implied":
        return isinstance(constraint.expr, Op) and constraint.expr.name in ("lt", "le", "gt", "ge")
    return constraint.kind != "stated"


def _limits(variable: Variable) -> str:
    parts = ["a whole number"] if variable.type in ("integer", "list") else []
    parts += [f"at least {show(variable.min)}"] if variable.min is not None else []
    parts += [f"at most {show(variable.max)}"] if variable.max is not None else []
    return listed(parts)


def _rule_step(case: Case, step: Step, values: Mapping[str, Value]) -> str:
    reasons = [
        f"“{case.label(name, values)}” ({case.shown(name, values[name])})"
        for name in step.uses
        if name in values
    ]
    reasons += (f"the requirement “{quoted(constraint)}”" for constraint in step.constraints)
    line = case.statement(step.name, step.value, values)
    if step.rows is not None:
        rows = listed([row.label for row in step.rows])
        line += f", by {rows}" if rows else ", as no row matches"
    if reasons:
        line += f", from {listed(reasons, most=40)}"
    definition = case.problem.definitions.get(step.name)
    return f"{line} [{definition.citation}]." if definition and definition.citation else f"{line}."


def _story_steps(case: Case, proof: Proof, facts: Mapping[str, Value]) -> Iterator[str]:
    values = dict(facts)

    def term(name: str) -> str:
        return show(values[name]) if name in values else f"({case.label(name, facts)})"

    solved_together: tuple[Constraint, ...] = ()
    for step in proof.steps:
        result = case.shown(step.name, step.value)
        if isinstance(step.working, Op) and (working := written(step.working, term)):
            result = f"{working} = {result}"
        result = f"{case.label(step.name, facts)}: {result}"
        if len(step.constraints) > 1 and step.working is None:
            if step.constraints != solved_together:
                yield from (_equation(constraint, term) for constraint in step.constraints)
            solved_together = step.constraints
            yield f"Taken together, these give {result}."
        else:
            stated = [quoted(c) for c in step.constraints if c.kind == "stated"]
            yield f"{listed(stated)} gives {result}." if stated else f"So {result}."
        values[step.name] = step.value


def _equation(constraint: Constraint, term: Callable[[str], str]) -> str:
    equation = written(constraint.expr, term)
    if constraint.kind == "stated":
        return f"{quoted(constraint)} means {equation}." if equation else f"{quoted(constraint)}."
    return f"{capitalised(quoted(constraint))}{f': {equation}' if equation else ''}."
