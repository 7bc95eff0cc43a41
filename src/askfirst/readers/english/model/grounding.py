"""Each number of a reading, tied to the words that give it or to a listed constant."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from askfirst.problem import Const, Expr, Number, Op, Ref
from askfirst.problem.display import show
from askfirst.problem.expressions import names, walk
from askfirst.problem.values import is_number
from askfirst.readers.english.model.equations import Equations, Unusable
from askfirst.readers.english.model.figures import Figure, currency, ratio
from askfirst.readers.english.model.passage import Passage, bounds, stems

_LIST = re.compile(r"(?:[\w'’]+(?: [\w'’]+){0,3}, ){1,9}(?:[\w'’]+(?: [\w'’]+){0,3},? )?and\b")
_PAIR = r"[A-Z]\w+ and (?:[A-Z]|h(?:is|er) )"
_TWO_KINDS = re.compile(r" ([a-z]+s) and \S+ ([a-z]+s)\b")
NOTHING = r"no\b|none|nothing|zero|empty|free|didn|did not|doesn"


@dataclass(frozen=True, slots=True)
class Constant:
    """A number that the text calls for without giving it."""

    value: Number
    says: str
    convention: bool = False


Grounds = dict[Const, Figure | Constant]
"""What each number rests on. One that only belongs to the arithmetic, as in 1 − ¼, is left out."""


class MadeUp(Unusable):
    """A number that nothing in the text gives."""

    def __init__(self, value: Number) -> None:
        super().__init__(f"used the number {show(value)}, which is not in the text")


def ground(equations: Equations, passage: Passage) -> Grounds:
    """Raises Unusable if a number is made up, or amounts in different units are added."""
    grounds: Grounds = {}
    for line in equations.lines:
        for number in walk(line):
            if isinstance(number, Const) and (found := _ground(number, line, passage, grounds)):
                grounds[number] = found
    _check_units(equations, grounds, passage)
    _check_prices(equations, grounds, passage)
    _check_kinds(equations, grounds, passage)
    return grounds


def _ground(number: Const, line: Op, passage: Passage, used: Grounds) -> Figure | Constant | None:
    value = number.value
    assert is_number(value)
    words = set(stems(" ".join(names(line))))

    def fit(figure: Figure) -> tuple[bool, bool, int]:
        near = stems(passage.text[max(0, figure.start - 30) : figure.end + 30])
        return figure.value == value, figure not in used.values(), len(words.intersection(near))

    givers = [figure for figure in passage.figures if value in _forms(figure, passage)]
    constant = next((each for each in _constants(passage, line) if each.value == value), None)
    best = max(givers, key=fit, default=None)
    if best and (best.value == value or not constant):
        return best
    if constant:
        return constant
    alone = number in line.args and any(isinstance(side, Ref) for side in line.args)
    if value == 1 and (not alone or _is_single(words, passage)):
        return None
    if value == 0 and passage.has(NOTHING):
        return None
    raise MadeUp(value)


def _forms(figure: Figure, passage: Passage) -> Iterator[Number]:
    """The numbers that may stand for a figure: 15% may be written 15, 0.15 or, taken off, 0.85."""
    value = figure.value
    yield from (value, max(value, -value), *figure.parts)
    if figure.unit == "%":
        share = Fraction(value, 100)
        yield from (share, 1 - share, 1 + share, 100 - value, 100 + value)
    elif figure.parts and value < 1:
        yield from (1 - value, 1 + value)
    elif passage.has(r"cents?\b|¢|pence|penn|nickel|dime|quarters|\d+p\b"):
        yield from (Fraction(value, 100), value * 100)


def _constants(passage: Passage, line: Op) -> Iterator[Constant]:
    for entry in _listed():
        if all(map(passage.has, entry["when"])):
            value = Fraction(str(entry["value"]))
            yield Constant(value, entry["says"], entry.get("convention", False))
    counts = [
        match[0].count(",") + 2 - match[0].endswith(", and")
        for match in _LIST.finditer(passage.text)
    ]
    counts += [2] if re.search(_PAIR, passage.text) else []
    counts += [len(set(re.findall(r"\b[A-Z][a-z]+day\b", passage.text)))]
    if passage.has("average|mean"):
        counts += [_terms(part) for part in walk(line)]
    yield from (Constant(count, f"The text lists {count}") for count in counts if count > 1)


def _terms(expr: Expr) -> int:
    return sum(map(_terms, expr.args)) if isinstance(expr, Op) and expr.name == "add" else 1


def _is_single(words: set[str], passage: Passage) -> bool:
    """Whether a name is of something that the text has one of, as in "buys a red kite"."""
    phrases = re.findall(r"\b(?:an?|another|once)\b(?= ((?:\w+\W*){1,2}))", passage.text.lower())
    return not words & {"pric", "cost", "per"} and any(words & {*stems(p)} for p in phrases)


def _check_prices(equations: Equations, grounds: Grounds, passage: Passage) -> None:
    """A model that lacks one thing's price tends to borrow another's."""
    used: list[Figure] = []
    for line in equations.lines:
        product = line.args[1]
        factors = product.args if isinstance(product, Op) and product.name == "mul" else ()
        if all(isinstance(each, Const) for each in factors):
            given = [grounds.get(each) for each in factors if isinstance(each, Const)]
            used += [
                each for each in given if isinstance(each, Figure) and _is_price(each, passage)
            ]
    if len(set(used)) < len(used):
        raise Unusable("gave one thing's price to another")


def _check_kinds(equations: Equations, grounds: Grounds, passage: Passage) -> None:
    """Of "9 pens and 14 books", a sum of books may not take the 9 and leave the 14."""
    parts = (part for line in equations.lines for part in walk(line))
    if any(isinstance(part, Op) and part.name not in ("add", "sub", "eq") for part in parts):
        return
    used = {each.value for each in grounds.values()}
    asked = set(stems(passage.question.text))
    for first, second in pairwise(passage.figures):
        pair = _TWO_KINDS.match(passage.text, first.end)
        if not pair or not pair.end(1) < second.start < pair.start(2):
            continue
        counts = [(first.value, pair[1]), (second.value, pair[2])]
        for (taken, other), (left, kind) in (counts, counts[::-1]):
            is_wrong_kind = asked.isdisjoint(stems(other)) and asked >= {*stems(kind)}
            if is_wrong_kind and taken in used and left not in used:
                raise Unusable(f"took a number of {other} for {kind}")


def _is_price(figure: Figure, passage: Passage) -> bool:
    return bool(currency(figure.unit)) or "cost" in passage.around(figure.start, figure.end).text


def _check_units(equations: Equations, grounds: Grounds, passage: Passage) -> None:
    """Follows units through sums alone: a product may be a conversion."""
    units: dict[str, str] = {}

    def unit(expr: Expr) -> str | None:
        if isinstance(expr, Const):
            figure = grounds.get(expr)
            return (
                figure.unit if isinstance(figure, Figure) and figure.value == expr.value else None
            )
        if not isinstance(expr, Op):
            return units.get(expr.name) if isinstance(expr, Ref) else None
        inner = [unit(arg) for arg in expr.args]
        if expr.name not in ("add", "sub", "eq"):
            return None
        left, right = inner
        if left and right and _needs_converting(left, right):
            raise Unusable(f"mixed {left} with {right}")
        return left or right

    for line in equations.lines:
        if (found := unit(line)) and isinstance(line.args[0], Ref):
            units[line.args[0].name] = found
    for goal in equations.goals:
        if _needs_converting(units.get(goal, ""), equations.unit):
            raise Unusable(f"gave {units[goal]} as {equations.unit}")
    asked = re.match(r"how many (\w+)", passage.question.text, re.IGNORECASE)
    if asked and len(equations.goals) == 1 and _needs_converting(asked[1], equations.unit):
        raise Unusable(f"answered in {equations.unit}, and not in {asked[1]}")


def _needs_converting(unit: str, other: str) -> bool:
    return ratio(unit, other) not in (None, 1)


def extent(line: Op, grounds: Grounds, passage: Passage) -> tuple[int, int] | None:
    """The span of the text from which an equation takes its amounts, if it takes any."""
    parts = [grounds.get(each) for each in walk(line) if isinstance(each, Const)]
    spans = [(each.start, each.end) for each in parts if isinstance(each, Figure)]
    if not spans:
        return None
    return bounds(passage.clauses(min(spans)[0], max(spans)[1]))


@cache
def _listed() -> list[dict[str, Any]]:
    table = tomllib.loads(files(__package__).joinpath("constants.toml").read_text("utf-8"))
    return list(table["constants"])
