"""The operators of FEEL, DMN's expression language, that have no core operator to stand for them.

Known values come in and a value goes out. As FEEL rules, arguments that make no sense give null.
Undefined is kept for what askfirst will not decide: a limit reached, or a fact that is unclear.
"""

from askfirst.problem.operators.feel import (
    conversions,
    lists,
    loops,
    numbers,
    ranges,
    temporal,
    text,
    types,
)
from askfirst.problem.operators.feel.signatures import BUILTINS, OPERATORS, Builtin, Kind, kind_of

__all__ = [
    "BUILTINS",
    "OPERATORS",
    "Builtin",
    "Kind",
    "conversions",
    "kind_of",
    "lists",
    "loops",
    "numbers",
    "ranges",
    "temporal",
    "text",
    "types",
]
