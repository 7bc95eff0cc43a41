"""An expression as arithmetic is written at school."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.problem.display import show
from askfirst.problem.expressions import Const, Expr, Op, Ref

_INFIX = {
    "eq": (0, "="),
    "lt": (0, "<"),
    "le": (0, "≤"),
    "gt": (0, ">"),
    "ge": (0, "≥"),
    "add": (1, "+"),
    "sub": (1, "−"),
    "mul": (2, "×"),
    "div": (2, "÷"),
    "pow": (3, "^"),
}
_PHRASES = {
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "mod": "the remainder of {} ÷ {}",
    "neg": "−{}",
}
_ATOM = 4
_MOST_DEPTH = 8


def written(expr: Expr, term: Callable[[str], str], outer: int = 0, depth: int = 0) -> str | None:
    """The expression, with `term` for each name; None if it is not plain arithmetic."""
    if isinstance(expr, Const | Ref):
        text = show(expr.value) if isinstance(expr, Const) else term(expr.name)
        awkward = (text.startswith("-") and outer) or ("/" in text and outer > 1)
        return f"({text})" if awkward and not text.startswith("(") else text
    if not isinstance(expr, Op) or depth > _MOST_DEPTH:
        return None
    if expr.name == "abs":
        inner = written(expr.args[0], term, 0, depth + 1)
        return inner and f"|{inner}|"
    level, sign = _INFIX.get(expr.name, (_ATOM, ""))
    later = level if expr.name in ("add", "mul") or level in (0, _ATOM) else level + 1
    parts = [
        written(arg, term, later if index else level, depth + 1)
        for index, arg in enumerate(expr.args)
    ]
    texts = [part for part in parts if part is not None]
    if len(texts) < len(parts) or expr.name in ("if", "and", "or", "not"):
        return None
    if sign:
        text = f" {sign} ".join(texts)
        return f"({text})" if level < outer and len(texts) > 1 else text
    if expr.name in _PHRASES:
        text = _PHRASES[expr.name].format(*texts)
        return f"({text})" if outer else text
    return f"{expr.name}({', '.join(texts)})"
