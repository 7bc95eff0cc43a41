"""What every reader produces and the reasoner consumes.

A Problem is typed variables, named definitions, constraints and goals, each tied to its source.
It is immutable, holds no floats, and `codec` stores it whole. `evaluate` is the one definition of
what an expression means; every faster or symbolic path is tested against it.
"""

from askfirst.problem.bounds import Bound, Known
from askfirst.problem.expressions import Const, Expr, Op, Ref, Row, Source, Table, op
from askfirst.problem.model import (
    CLOCK,
    NOW,
    TODAY,
    Choice,
    Constraint,
    Definition,
    Goal,
    Lesson,
    Problem,
    Unreadable,
    Variable,
    Wording,
)
from askfirst.problem.values import OTHER, Months, Number, Record, Undefined, Value

__all__ = [
    "CLOCK",
    "NOW",
    "OTHER",
    "TODAY",
    "Bound",
    "Choice",
    "Const",
    "Constraint",
    "Definition",
    "Expr",
    "Goal",
    "Known",
    "Lesson",
    "Months",
    "Number",
    "Op",
    "Problem",
    "Record",
    "Ref",
    "Row",
    "Source",
    "Table",
    "Undefined",
    "Unreadable",
    "Value",
    "Variable",
    "Wording",
    "op",
]
