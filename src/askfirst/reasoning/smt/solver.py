"""Runs Z3 on a script, within a budget that runs out at the same point on every machine."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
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
MAX_SIDE_EFFORT = 250_000
"""What a check for relevance or a bound may spend; giving up on those costs no answer."""
EASY_EFFORT = 25_000
CHECK_OVERHEAD = 4_000
"""What a check is charged for starting, besides a unit for each character of its script."""
BACKSTOP_SECONDS = 8
"""Z3 does not count all of its work, so a check also ends by the clock."""
SIDE_BACKSTOP_SECONDS = 2

TOO_HARD = GaveUp("effort")
_local = threading.local()


class Solver:
    """The checks of one call. Once its effort is spent, every check gives up at once."""

    def __init__(self, effort: int, each: int = MAX_CHECK_EFFORT) -> None:
        """`each` is the most that one check may spend."""
        self.effort = effort
        self._each = each

    def afford(self, effort: int) -> bool:
        """Spend some effort; False if that leaves none."""
        self.effort -= effort
        return self.effort > 0

    def model(
        self, script: str, unknowns: Sequence[tuple[str, str]], *, quantified: bool = False
    ) -> Model | GaveUp | None:
        """Rational values that satisfy the script, or None if there are no real ones."""
        import z3

        if quantified:
            verdict, solver = self._check(
                lambda ctx: z3.Tactic("qsat", ctx).solver(), script, MAX_SIDE_EFFORT
            )
        else:
            verdict, solver = self._check(z3.SimpleSolver, script, self._each)
        if verdict != z3.sat:
            return None if verdict == z3.unsat else TOO_HARD
        return _values(solver.model(), unknowns)

    def extreme(self, script: str, objective: str, *, least: bool) -> Number | None:
        """A candidate for the least or greatest value of an unknown; None if there is none."""
        import z3

        aim = f"({'minimize' if least else 'maximize'} {objective})"
        verdict, optimiser = self._check(
            lambda ctx: z3.Optimize(ctx=ctx), script + aim, MAX_SIDE_EFFORT
        )
        if verdict != z3.sat:
            return None
        found = z3.z3.OptimizeObjective(optimiser, 0, not least)
        infinite, value, _ = found.lower_values() if least else found.upper_values()
        return _number(value) if _number(infinite) == 0 else None

    def _check(self, make: Callable[[Any], Any], script: str, limit: int) -> tuple[Any, Any]:
        """A verdict, and the solver that gave it.

        A new Context is slow to make, but how Z3 searches depends on what its Context has seen.
        So the thread's own takes the easy checks, and one that may reach its limit gets a new one.
        """
        import z3

        if not self.afford(CHECK_OVERHEAD + len(script)):
            return z3.unknown, None
        seconds = SIDE_BACKSTOP_SECONDS if limit <= MAX_SIDE_EFFORT else BACKSTOP_SECONDS
        easy = EASY_EFFORT + len(script)
        if easy < min(limit, self.effort):
            _local.context = getattr(_local, "context", None) or z3.Context()
            solver = make(_local.context)
            if (
                verdict := self._run(solver, script, easy, seconds)
            ) != z3.unknown or self.effort <= 0:
                return verdict, solver
        solver = make(z3.Context())
        verdict = self._run(solver, script, min(limit, self.effort), seconds)
        self.effort -= dict(iter(solver.statistics())).get("rlimit count", 0)
        return verdict, solver

    def _run(self, solver: Any, script: str, limit: int, seconds: int) -> Any:
        import z3

        solver.set(rlimit=limit, timeout=1000 * seconds, ctrl_c=False)
        solver.from_string(script)
        start = time.monotonic()
        try:
            verdict = solver.check()
        except z3.Z3Exception:
            verdict = z3.unknown
        if time.monotonic() - start >= seconds:
            self.effort = 0
        return verdict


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
