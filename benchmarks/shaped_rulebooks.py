"""Rulebooks of several shapes, each at any size, as YAML text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random


def _yaml(facts: Iterable[str], rules: Iterable[str], goal: str, more: str = "") -> str:
    lines = ["facts:", *(f"  {each}" for each in facts), "rules:", *(f"  {r}" for r in rules)]
    return "\n".join([*lines, f"goal: {goal}", more])


def survey(size: int) -> str:
    """A score that adds up every answer, and a threshold on it."""
    names = [f"q{n}" for n in range(size)]
    parts = [" + ".join(names[n : n + 10]) for n in range(0, size, 10)]
    return _yaml(
        (f"{name}: {{type: integer, min: 0, max: 4}}" for name in names),
        [f"score: ({') + ('.join(parts)})", f"high: score >= {2 * size}"],
        "[score, high]",
    )


def tree(size: int) -> str:
    """Triage: each answer picks a branch, and the leaves are outcomes."""

    def branch(n: int) -> str:
        return f"node{n}" if n < size else f'"outcome {n}"'

    return _yaml(
        (f"sign{n}: boolean" for n in range(size)),
        (
            f"node{n}: '{branch(2 * n + 1)} if sign{n} else {branch(2 * n + 2)}'"
            for n in range(size)
        ),
        "node0",
    )


def chain(size: int) -> str:
    """A price that each rule in turn adjusts and rounds."""
    steps = (
        f"price{n + 1}: round(price{n} * 1.0{n % 9 + 1}, 2) if option{n} else price{n}"
        for n in range(size)
    )
    return _yaml(
        ["base: {type: number, min: 0}", *(f"option{n}: boolean" for n in range(size))],
        ["price0: base + 10", *steps],
        f"price{size}",
    )


def items(size: int) -> str:
    """An order with room for many lines, of which a few are filled."""
    line = "{price: {type: number, min: 0}, count: {type: integer, min: 1, max: 20}, food: boolean}"
    return _yaml(
        [f"lines: {{type: list, min: 1, max: {size}, of: {line}}}", "member: boolean"],
        [
            "goods: sum(x.price * x.count * (1 if x.food else 1.2) for x in lines)",
            "total: round(goods + (0 if member or goods > 500 else 7), 2)",
        ],
        "total",
    )


def screener(size: int) -> str:
    """Many benefits, which share an income and a few circumstances each."""
    random = Random(size)
    return _yaml(
        ["income: {type: number, min: 0}", *(f"has{n}: boolean" for n in range(size))],
        (
            f"benefit{n}: income < {random.randint(900, 3000)} and "
            f"(has{n} or has{random.randrange(size)} and not has{random.randrange(size)})"
            for n in range(size)
        ),
        f"[{', '.join(f'benefit{n}' for n in range(size))}]",
    )


def configurator(size: int) -> str:
    """Options that requirements tie to parts, which are never asked about."""
    return _yaml(
        [
            *(f"option{n}: boolean" for n in range(size)),
            *(f"part{n}: {{type: boolean, ask: false}}" for n in range(size)),
        ],
        [f"heavy: sum([{', '.join(f'part{n}' for n in range(size))}]) > {size // 2}"],
        "heavy",
        "require:\n"
        + "".join(f"  - part{n} == (option{n} or option{(n + 1) % size})\n" for n in range(size)),
    )


def catalogue(size: int) -> str:
    """A price looked up by product and region."""
    random, regions = Random(size), ("north", "south", "east", "west")
    prices = (
        f"    item{n}: {{{', '.join(f'{r}: {random.randint(5, 500)}' for r in regions)}}}\n"
        for n in range(size)
    )
    return _yaml(
        [
            f"product: {{type: choice, choices: [{', '.join(f'item{n}' for n in range(size))}]}}",
            f"region: {{type: choice, choices: [{', '.join(regions)}]}}",
            "count: {type: integer, min: 1, max: 500}",
        ],
        ["total: 'prices[product][region] * count * (0.9 if count >= 100 else 1)'"],
        "total",
        f"constants:\n  prices:\n{''.join(prices)}",
    )


SHAPES: dict[Callable[[int], str], int] = {
    survey: 30,
    tree: 63,
    chain: 12,
    items: 10,
    screener: 12,
    configurator: 8,
    catalogue: 50,
}
"""Each shape, and its usual size."""
