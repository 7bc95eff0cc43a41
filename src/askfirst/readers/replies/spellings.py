"""The words that rules compare a text fact with, so that letter case never decides an outcome."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from askfirst.problem import Const, Expr, Op, Problem, Ref, Table
from askfirst.problem.expressions import walk

_FOUND: WeakKeyDictionary[Problem, dict[str, Comparisons]] = WeakKeyDictionary()


@dataclass(slots=True)
class Comparisons:
    """What one fact is tested for equality with."""

    words: dict[str, None] = field(default_factory=dict)
    """The author's own texts, in order."""
    with_facts: bool = False


def comparisons(problem: Problem, name: str) -> Comparisons:
    """What the fact is compared with, directly or through rules and branches."""
    if problem not in _FOUND:
        _FOUND[problem] = _all_comparisons(problem)
    return _FOUND[problem].get(name) or Comparisons()


def _all_comparisons(problem: Problem) -> dict[str, Comparisons]:
    variables = problem.variables
    roots = [
        *(each.expr for each in problem.definitions.values()),
        *(each.expr for each in problem.goals),
        *(each.expr for each in problem.constraints),
        *(each.when for each in variables.values() if each.when),
    ]
    found: dict[str, Comparisons] = {}
    # The text facts, and the fixed texts, that each expression can give as they are.
    gives: dict[Expr, tuple[Ref | Const, ...]] = {}
    for expr in walk(*roots):
        if isinstance(expr, Ref) and expr.name in problem.definitions:
            gives[expr] = gives.get(problem.definitions[expr.name].expr, ())
        elif isinstance(expr, Ref):
            textual = expr.name in variables and variables[expr.name].type in ("text", "any")
            gives[expr] = (expr,) if textual or _has_words(problem, expr.name) else ()
        elif isinstance(expr, Const):
            gives[expr] = (expr,) if any(_texts(expr)) else ()
        elif isinstance(expr, Op) and expr.name in ("eq", "in"):
            left, right = (gives.get(side, ()) for side in expr.args)
            _note(problem, found, left, right)
            _note(problem, found, right, left)
        else:
            gives[expr] = tuple({each: None for p in _results(expr) for each in gives.get(p, ())})
    return found


def _note(
    problem: Problem,
    found: dict[str, Comparisons],
    ones: tuple[Ref | Const, ...],
    others: tuple[Ref | Const, ...],
) -> None:
    for name in {one.name for one in ones if isinstance(one, Ref)}:
        entry = found.setdefault(name, Comparisons())
        for other in others:
            if isinstance(other, Const):
                entry.words.update(dict.fromkeys(_texts(other)))
            elif choices := problem.variables[other.name].choices:
                entry.words.update({c.value: None for c in choices if isinstance(c.value, str)})
            else:
                entry.with_facts = True


def _has_words(problem: Problem, name: str) -> bool:
    variable = problem.variables.get(name)
    return bool(variable and variable.choices and isinstance(variable.choices[0].value, str))


def _results(expr: Op | Table) -> tuple[Expr, ...]:
    if isinstance(expr, Table):
        return (*(row.then for row in expr.rows), expr.default)
    return expr.args[1:] if expr.name == "if" else ()


def _texts(constant: Const) -> Iterator[str]:
    values = constant.value if isinstance(constant.value, tuple) else (constant.value,)
    return (value for value in values if isinstance(value, str) and value)
