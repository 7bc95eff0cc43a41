"""Several readings of one text as one Problem, so that the reasoner asks only if it matters."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace

from askfirst.problem import Const, Constraint, Expr, Op, Problem, Ref, Variable, op
from askfirst.readers.english.plain.refusal import Refusal
from askfirst.readers.english.plain.setting import Fork, Setting

MAX_FORKS = 3
"""How many doubts one text may raise."""
_TOO_MANY = 'The text can be read in too many ways. Use names for "he" and "she", and plain verbs.'


def every_reading(read: Callable[[Setting], Problem], setting: Setting) -> Problem:
    """Read the text, and again for each way of settling each doubt that comes up."""
    try:
        return read(setting)
    except Fork as fork:
        choice, lesson = fork.variable, fork.lesson
    if len(setting.chosen) == MAX_FORKS:
        raise Refusal(_TOO_MANY)
    readings = {}
    for option in choice.choices:
        chosen = {**setting.chosen, choice.name: str(option.value)}
        try:
            readings[str(option.value)] = every_reading(read, replace(setting, chosen=chosen))
        except Refusal as refusal:
            refusal.lesson = refusal.lesson or lesson
            raise
    merged = _merge(choice, readings)
    return replace(merged, lessons=(*merged.lessons, lesson)) if lesson else merged


def shape(expr: Expr) -> Hashable:
    """What equal expressions have in common."""
    if isinstance(expr, Op):
        return (expr.name, *map(shape, expr.args))
    return (
        expr.name if isinstance(expr, Ref) else (expr.value,) if isinstance(expr, Const) else expr
    )


def _merge(choice: Variable, readings: Mapping[str, Problem]) -> Problem:
    """Variables of one name are one. What only some readings say is guarded by the choice."""
    tests = {value: op("eq", Ref(choice.name), Const(value)) for value in readings}
    variables = {choice.name: choice}
    said: dict[Hashable, tuple[Constraint, list[str]]] = {}
    for value, reading in readings.items():
        for name, variable in reading.variables.items():
            if name not in variables or (variables[name].askable and not variable.askable):
                variables[name] = variable
        for constraint in reading.constraints:
            values = said.setdefault(shape(constraint.expr), (constraint, []))[1]
            values.extend({value}.difference(values))
    constraints = tuple(
        constraint
        if len(values) == len(readings)
        else replace(
            constraint,
            expr=op("or", *(tests[v] for v in readings if v not in values), constraint.expr),
        )
        for constraint, values in said.values()
    )
    *_, last = readings
    if len({len(reading.goals) for reading in readings.values()}) > 1:
        raise Refusal(_TOO_MANY)
    goals = list(readings[last].goals)
    for at, goal in enumerate(goals):
        meant = {value: reading.goals[at].expr for value, reading in readings.items()}
        if len(set(map(shape, meant.values()))) > 1:
            name, label = f"{goal.name}_by_{choice.name}", f"{goal.unit} asked about"
            variables[name] = Variable(name, "number", label)
            goals[at] = replace(goal, expr=Ref(name), label=label)
            constraints += tuple(
                Constraint(
                    op("or", op("not", tests[value]), op("eq", Ref(name), expr)),
                    "implied",
                    f"the question is about {value}",
                )
                for value, expr in meant.items()
            )
    lessons = tuple(
        dict.fromkeys(lesson for reading in readings.values() for lesson in reading.lessons)
    )
    return replace(
        readings[last],
        variables=variables,
        constraints=constraints,
        goals=tuple(goals),
        lessons=lessons,
    )
