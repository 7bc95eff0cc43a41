"""The condition under which evaluation comes to each part of some expressions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from askfirst.problem import Const, Expr, Op, op

_ALWAYS = Const(True)


def conditions(
    roots: Sequence[Expr], parts: Callable[[Expr], tuple[Expr, ...]]
) -> Iterator[tuple[Expr, Expr]]:
    """Each part with the condition under which evaluating one of the roots comes to it."""
    users: Counter[Expr] = Counter()
    distinct = list(dict.fromkeys(roots))
    waiting, seen = list(distinct), set(distinct)
    while waiting:
        for part in parts(waiting.pop()):
            users[part] += 1
            if part not in seen:
                seen.add(part)
                waiting.append(part)
    ways: dict[Expr, list[Expr]] = defaultdict(list, {root: [_ALWAYS] for root in distinct})
    ready = [root for root in reversed(distinct) if not users[root]]
    while ready:
        expr = ready.pop()
        reached = _either(ways.pop(expr))
        yield expr, reached
        inside = parts(expr)
        for part, way in reversed(list(zip(inside, _guards(expr, reached), strict=False))):
            ways[part].append(way)
            users[part] -= 1
            if not users[part]:
                ready.append(part)


def _guards(expr: Expr, reached: Expr) -> Iterator[Expr]:
    """The condition under which each of an expression's parts in turn is evaluated."""
    if not isinstance(expr, Op):
        yield reached
    elif expr.name == "if":
        yield from (reached, both(reached, expr.args[0]), both(reached, op("not", expr.args[0])))
    else:
        for operand in expr.args:
            yield reached
            if expr.name in ("and", "or"):
                reached = both(reached, operand if expr.name == "and" else op("not", operand))


def both(first: Expr, second: Expr) -> Expr:
    """That two conditions hold, the first guarding the second."""
    return second if first is _ALWAYS else op("and", first, second)


def _either(ways: Iterable[Expr]) -> Expr:
    distinct = tuple(dict.fromkeys(ways))
    if _ALWAYS in distinct:
        return _ALWAYS
    return distinct[0] if len(distinct) == 1 else Op("or", distinct)
