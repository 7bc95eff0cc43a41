"""The operators of FEEL, DMN's expression language, that have no core operator to stand for them.

Known values come in and a value goes out. As FEEL rules, arguments that make no sense give null.
Undefined is kept for what askfirst will not decide: a limit reached, or a fact that is unclear.
Importing a module registers its operators.
"""

from askfirst.problem.operators.feel import conversions, lists, loops, text  # noqa: F401
from askfirst.problem.operators.feel.signatures import BUILTINS, OPERATORS, Builtin, Kind, kind_of

__all__ = ["BUILTINS", "OPERATORS", "Builtin", "Kind", "kind_of"]
