"""Runs Z3 on a script, within a budget that runs out at the same point on every machine."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from askfirst.problem import Number
from askfirst.problem.values import exact
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.smt.symbols import Model

MAX_EFFORT = 5_000_000
"""What one call of the Reasoner may spend in all, in Z3's resource units."""
MAX_CHECK_EFFORT = 1_500_000
"""What one check may spend."""
MAX_QUANTIFIED_EFFORT = 250_000
"""What a check for relevance or a bound may spend; giving up on those costs no answer."""
CHECK_OVERHEAD = 2_000
"""What a check is charged for starting, besides a unit for each character of its script."""
BACKSTOP_MILLISECONDS = 8_000
"""Z3 does not count all of its non-linear work, so a check also ends by the clock."""

TOO_HARD = GaveUp("effort")
_local = threading.local()


class Solver:
    """The checks of one call. Once its effort is spent, every check gives up at once."""

    def __init__(self, effort: int) -> None:
        self.effort = effort

    def model(
        self, script: str, unknowns: Sequence[tuple[str, str]], *, quantified: bool = False
    ) -> Model | GaveUp | None:
        """Rational values that satisfy the script, or None if there are no real ones."""
        if self.effort <= 0:
            return TOO_HARD
        import z3

        context = _context()
        solver = z3.Tactic("qsat", context).solver() if quantified else z3.SimpleSolver(context)
        verdict = self._check(
            solver, script, MAX_QUANTIFIED_EFFORT if quantified else MAX_CHECK_EFFORT
        )
        if verdict != z3.sat:
            return None if verdict == z3.unsat else TOO_HARD
        return _values(solver.model(), unknowns)

    def extreme(self, script: str, objective: str, *, least: bool) -> Number | None:
        """A candidate for the least or greatest value of an unknown; None if there is none."""
        if self.effort <= 0:
            return None
        import z3

        optimiser = z3.Optimize(ctx=_context())
        aim = f"({'minimize' if least else 'maximize'} {objective})"
        if self._check(optimiser, script + aim, MAX_QUANTIFIED_EFFORT) != z3.sat:
            return None
        found = z3.z3.OptimizeObjective(optimiser, 0, not least)
        infinite, value, _ = found.lower_values() if least else found.upper_values()
        return _number(value) if _number(infinite) == 0 else None

    def _check(self, solver: Any, script: str, limit: int) -> Any:
        import z3

        self.effort -= CHECK_OVERHEAD + len(script)
        if self.effort <= 0:
            return z3.unknown
        solver.set(rlimit=min(self.effort, limit), timeout=BACKSTOP_MILLISECONDS, ctrl_c=False)
        solver.from_string(script)
        verdict = solver.check()
        # The count is the context's, and runs on from one check to the next.
        statistics = solver.statistics()
        count = dict(iter(statistics)).get("rlimit count", _local.count)
        spent, _local.count = (count - _local.count) % 2**32, count
        self.effort -= spent
        if verdict == z3.unknown and "timeout" in solver.reason_unknown():
            self.effort = 0
        return verdict


def _context() -> Any:
    import z3

    if not hasattr(_local, "context"):
        _local.context, _local.count = z3.Context(), 0
    return _local.context


def _values(model: Any, unknowns: Sequence[tuple[str, str]]) -> Model | GaveUp:
    found = {symbol.name(): symbol for symbol in model.decls()}
    values: dict[str, Number] = {}
    for name, sort in unknowns:
        if name not in found:
            values[name] = 0
        elif sort == "Bool":
            values[name] = model[found[name]].sexpr() == "true"
        elif (number := _number(model[found[name]])) is not None:
            values[name] = number
        else:
            return TOO_HARD
    return values


def _number(value: Any) -> Number | None:
    """A numeral's value, or None if it is irrational or has too many digits to convert."""
    try:
        return exact(Fraction(value.as_string()))
    except (AttributeError, ValueError):
        return None
