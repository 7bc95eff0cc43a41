"""A quick proof that a yes/no fact decides a goal which is made of `and`, `or` and `not`.

It gives other yes/no facts the values that leave the goal equal to this fact, or to its opposite.
It never goes back on a value, so failing shows nothing, and the search for witnesses takes over.
"""

from __future__ import annotations

from operator import attrgetter

from askfirst.problem.shapes import BOOLEAN
from askfirst.reasoning.circuit.restriction import MAX_RECURSION
from askfirst.reasoning.circuit.terms import Term

_DEPTH = attrgetter("depth")


def forcing(goal: Term, variable: Term, hidden: int) -> dict[Term, bool] | None:
    """Values under which a goal follows a variable alone. None of them is `hidden`."""
    if goal.shape is not BOOLEAN or goal.depth > MAX_RECURSION:
        return None
    truths: dict[Term, bool] = {}
    if not _follows(goal, variable, hidden | variable.support, truths, set()):
        return None
    return {term: truth for term, truth in truths.items() if not term.args}


def _follows(
    term: Term, variable: Term, barred: int, truths: dict[Term, bool], tried: set[Term]
) -> bool:
    """Make every operand neutral but one, which must follow the variable in its turn."""
    if term.op not in ("and", "or", "not") or term in tried:
        return term is variable and term.shape is BOOLEAN
    tried.add(term)
    mark, neutral = len(truths), term.op == "and"
    for way, arg in enumerate(term.args):
        if arg.support & variable.support:
            others = term.args[:way] + term.args[way + 1 :]
            if _force_all(others, neutral, barred, truths, set()) and _follows(
                arg, variable, barred, truths, tried
            ):
                return True
            _undo(truths, mark)
    return False


def _force_all(
    terms: tuple[Term, ...], truth: bool, barred: int, truths: dict[Term, bool], failed: set[Term]
) -> bool:
    for term in terms:  # noqa: SIM110 - a generator would double the time.
        if not _force(term, truth, barred, truths, failed):
            return False
    return True


def _force(
    term: Term, truth: bool, barred: int, truths: dict[Term, bool], failed: set[Term]
) -> bool:
    if term in truths:
        return truths[term] is truth
    op, mark = term.op, len(truths)
    if op == "var":
        done = term.shape is BOOLEAN and not term.support & barred
    elif term in failed:
        return False
    elif op == "not":
        done = _force(term.args[0], not truth, barred, truths, failed)
    elif op == ("and" if truth else "or"):
        done = _force_all(term.args, truth, barred, truths, failed)
    else:
        done = False
        for arg in sorted(term.args, key=_DEPTH) if op in ("and", "or") else ():
            if done := _force(arg, truth, barred, truths, failed):
                break
    if done:
        truths[term] = truth
    else:
        failed.add(term)
        _undo(truths, mark)
    return done


def _undo(truths: dict[Term, bool], size: int) -> None:
    while len(truths) > size:
        truths.popitem()
