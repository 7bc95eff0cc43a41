"""Values to try for an unknown variable, to see whether it changes a goal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from askfirst.problem import Bound, Const, Expr, Op, Problem, Ref, Table, Value, Variable
from askfirst.problem.bounds import End
from askfirst.problem.domains import domain, listed, on_a_line, other_text, span
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.shapes import position
from askfirst.problem.values import identity
from askfirst.reasoning.cells import cut
from askfirst.reasoning.decide.compiler import Program

MAX_TRIALS = 128
"""The most values that are tried for one variable."""

_SCALES = (0, 10**9, 1000, 100, 10, 10_000, 100_000, 1)


class Trials(NamedTuple):
    """Some of a variable's values. If `complete`, the rules treat any other as one of these."""

    values: Sequence[Value]
    complete: bool = False


def trials_of(problem: Problem, program: Program, roots: Iterable[Expr]) -> dict[str, Trials]:
    """The trials of each variable that the roots reach, in declared order."""
    constants: dict[str, list[Value]] = defaultdict(list)
    ordered: set[str] = set()
    other_uses = list(roots)
    for expr in program.nodes:
        match expr:
            case Op(name, (Ref(subject), Const(value))) if name in COMPARISONS or name == "in":
                constants[subject] += value if isinstance(value, tuple) else (value,)
                ordered.update([subject] * (name not in ("eq", "in")))
            case Table():
                columns = program.tables[expr].columns
                other_uses += program.parts(expr)[len(columns) :]
                for column in columns:
                    if isinstance(column.subject, Ref):
                        constants[column.subject.name] += column.constants()
                        ordered.update(column.subject.name for t in column.tests if t.orders)
            case _:
                other_uses += program.parts(expr)
    computed = {expr.name for expr in other_uses if isinstance(expr, Ref)}
    computed.update(
        n for n in ordered & problem.variables.keys() if not on_a_line(problem.variables[n])
    )
    return {
        name: _trials(variable, constants.get(name, ()), cut_by_tests=name not in computed)
        for name, variable in problem.variables.items()
        if name in computed or name in constants
    }


def values_near(variable: Variable, constants: Iterable[Any]) -> list[Value]:
    """The variable's values at some constants and, on a line, on each side of them."""
    kind = domain(variable)
    if on_a_line(variable):
        marks = [position(each) for each in constants if kind.holds(each)]
        return [kind.at(cell.point) for cell in cut(marks, span(variable), whole=kind.whole)]
    if variable.many:
        return [(), listed(variable), *((each,) for each in listed(variable))]
    if not _is_any_text(variable):
        return list(listed(variable))
    texts = dict.fromkeys(each for each in constants if isinstance(each, str))
    unnamed = next(text for text in map(other_text, count()) if text not in texts)
    return [unnamed, *listed(variable), *texts]


def values_within(variable: Variable, trials: Trials | None, bound: Bound) -> list[Value]:
    """Values in a bound such that the rules treat any other as one of them; none if they cannot."""
    if trials and not trials.complete:
        return []
    marks = [bound.low, bound.high, *(trials.values if trials else ())]
    return [v for v in values_near(variable, marks) if isinstance(v, End) and v in bound]


def _is_any_text(variable: Variable) -> bool:
    endless = variable.open or not listed(variable)
    return (
        domain(variable).sort == "text" and endless and variable.shape is None and not variable.many
    )


def _trials(variable: Variable, constants: Sequence[Value], *, cut_by_tests: bool) -> Trials:
    """`cut_by_tests` if the rules tell its values apart only by the cells of these constants."""
    values: list[Any] = values_near(variable, constants)
    kind, (low, high) = domain(variable), span(variable)
    if not on_a_line(variable):
        closed = bool(listed(variable)) and not (variable.many or variable.open)
        complete = closed or (cut_by_tests and _is_any_text(variable))
    elif cut_by_tests:
        complete = True
    elif kind.whole and low is not None and high is not None and high - low < MAX_TRIALS:
        values, complete = [kind.at(at) for at in range(int(low), int(high) + 1)], True
    else:
        marks = (kind.origin + size for size in (*_SCALES, *(-size for size in _SCALES)))
        inside = [m for m in marks if (low is None or m > low) and (high is None or m < high)]
        ends = [at for at in (low, high) if at is not None]
        points = sorted({*inside, *ends, *(position(each) for each in values if kind.holds(each))})
        values, complete = [*map(kind.at, points)], False
    # The ends come first, since they are the likeliest to differ.
    values = [*values[:1], *values[-1:], *values, *[None] * variable.nullable]
    values = list({identity(value): value for value in values}.values())
    step = -(-len(values) // MAX_TRIALS) or 1
    return Trials(values[:2] + values[2::step], complete and step == 1)
