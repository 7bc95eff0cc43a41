"""An expression as arithmetic is written at school."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.problem.display import show
from askfirst.problem.expressions import Const, Expr, Op, Ref
from askfirst.problem.operators import find_operator
from askfirst.problem.operators.record import Infix

_ATOM = 4
_MOST_DEPTH = 8


def written(expr: Expr, term: Callable[[str], str], outer: int = 0, depth: int = 0) -> str | None:
    """The expression, with `term` for each name; None if it is not plain arithmetic."""
    if isinstance(expr, Const | Ref):
        text = show(expr.value) if isinstance(expr, Const) else term(expr.name)
        awkward = (text.startswith("-") and outer) or ("/" in text and outer > 1)
        return f"({text})" if awkward and not text.startswith("(") else text
    if not isinstance(expr, Op) or expr.name == "not" or depth > _MOST_DEPTH:
        return None
    if (operator := find_operator(expr.name)) is None:
        return None
    form = operator.written
    enclosed = isinstance(form, str) and form[0] == form[-1]
    level = form.level if isinstance(form, Infix) else 0 if enclosed else _ATOM
    later = level + (isinstance(form, Infix) and not form.associative)
    parts = [
        written(arg, term, later if index else level, depth + 1)
        for index, arg in enumerate(expr.args)
    ]
    texts = [part for part in parts if part is not None]
    if len(texts) < len(parts):
        return None
    if isinstance(form, Infix):
        text = f" {form.sign} ".join(texts)
        return f"({text})" if level < outer and len(texts) > 1 else text
    if form is None:
        return f"{expr.name}({', '.join(texts)})"
    return f"({form.format(*texts)})" if outer and not enclosed else form.format(*texts)
