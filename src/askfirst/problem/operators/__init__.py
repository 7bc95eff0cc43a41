"""The operators of expressions: one `Operator` record each, which every evaluator is driven by.

To add one, add its record to `core`, `calendar` or a module of `feel`, and its encoding to the
table in `reasoning.smt.operators`. The guards `if`, `and` and `or` have no record, since they
decide which of their operands are evaluated.
"""

from functools import cache
from importlib import import_module

from askfirst.problem.operators.core import COMPARISONS, CORE, MIRRORED
from askfirst.problem.operators.record import Operand, Operator

__all__ = [
    "COMPARISONS",
    "CORE",
    "MIRRORED",
    "Operand",
    "Operator",
    "find_operator",
    "operator_named",
]


@cache
def operator_named(name: str) -> Operator:
    """A core operator or, for `calendar.x` and `feel.x`, the one in that module's OPERATORS."""
    library, _, member = name.partition(".")
    if library not in ("calendar", "feel"):
        return CORE[name]
    found: Operator = import_module(f"{__name__}.{library}").OPERATORS[member]
    return found


def find_operator(name: str) -> Operator | None:
    """The operator with this name; None for a guard, or any other kind of node."""
    return operator_named(name) if name in CORE or "." in name else None
