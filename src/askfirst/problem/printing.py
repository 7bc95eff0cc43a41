"""An expression as arithmetic is written at school."""

from __future__ import annotations

import re
from collections.abc import Callable

from askfirst.language import tr
from askfirst.problem.display import show
from askfirst.problem.expressions import Const, Expr, Op, Ref
from askfirst.problem.operators import find_operator
from askfirst.problem.operators.record import Infix

_ATOM = 4
COUNTING = re.compile(r"\{\} [a-z ]+s$")
"""The end of a form whose last argument counts something. Without its "s" it is the singular."""
_FRACTION = re.compile(r"\d/\d")


def written(
    expr: Expr,
    term: Callable[[str], str],
    *,
    brackets: str = "()",
    deepest: int = 8,
    inner: bool = False,
) -> str | None:
    """The expression, with `term` for each name; None if it is not plain arithmetic.

    If `inner`, it is bracketed as a term of a sum would be.
    """
    opening, closing = brackets[0], brackets[1]

    def part(expr: Expr, outer: int, depth: int) -> str | None:
        if isinstance(expr, Const | Ref):
            text = show(expr.value) if isinstance(expr, Const) else term(expr.name)
            awkward = (text.startswith("-") and outer) or (outer > 1 and _FRACTION.search(text))
            return opening + text + closing if awkward and not text.startswith("(") else text
        if not isinstance(expr, Op) or expr.name == "not" or depth > deepest:
            return None
        if (operator := find_operator(expr.name)) is None:
            return None
        form = operator.written or f"{expr.name}({{args}})"
        if not isinstance(form, Infix | str):
            form = form[len(expr.args) - 1]
        if isinstance(form, Infix):
            later = form.level + (not form.associative)
            first = later if expr.name == "pow" else form.level  # a ^ b ^ c is read from the right.
            bare = form.level >= outer or len(expr.args) == 1
        else:
            enclosed = form[0] == form[-1] or form.endswith(")")
            first = later = 0 if enclosed or form.startswith("{},") else _ATOM
            bare = enclosed or not outer
        parts = [part(arg, later if at else first, depth + 1) for at, arg in enumerate(expr.args)]
        texts = [each for each in parts if each is not None]
        if len(texts) < len(parts):
            return None
        if isinstance(form, Infix):
            text = f" {form.sign} ".join(texts)
        else:
            shown = texts[: form.count("{}")]  # A list of holidays has no place in its form.
            text = _agreeing(form, shown[-1] if shown else "").format(*texts, args=", ".join(texts))
        return text if bare else opening + text + closing

    return part(expr, int(inner), 0)


def _agreeing(form: str, count: str) -> str:
    """A form such as "{} plus {} hours" for a count that is 1, or that names its hours itself."""
    if not COUNTING.search(form):
        return tr(form)
    is_one = re.fullmatch(r"1(?:\s\D.*)?", count) and not re.search(r" [-+×÷^] ", count)
    start, slot, noun = tr(form[:-1] if is_one else form).rpartition("{}")
    return start + slot + ("" if re.match(rf"[\d.,]+{re.escape(noun)}\b", count) else noun)
