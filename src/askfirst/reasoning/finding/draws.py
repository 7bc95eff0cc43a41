"""Random cases that look like real ones: small households, many zeros, values at thresholds."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from random import Random

from askfirst.problem import TODAY, Number, Record, Value, Variable
from askfirst.problem.domains import domain, listed, on_a_line, other_text, span
from askfirst.problem.shapes import position
from askfirst.problem.values import is_number
from askfirst.reasoning.circuit.terms import Term, nodes, subject
from askfirst.reasoning.plainness import FEEL_SAMPLES, within

ANYWHERE = ""


def thresholds(roots: Iterable[Term]) -> dict[str, list[Value]]:
    """The constants that each variable is tested against and, under ANYWHERE, all constants."""
    found: dict[str, list[Value]] = defaultdict(list)
    for term in nodes(roots):
        found[ANYWHERE] += (arg.value for arg in term.args if not arg.support)
        if (variable := subject(term)) and not variable.value.many:
            value = term.args[1].value
            found[variable.value.name] += value if term.op == "in" else [value]
    return found


class Case(dict[str, Value]):
    """The values of one random case, each chosen when it is first needed."""

    def __init__(
        self,
        variables: Mapping[str, Variable],
        seed: int,
        marks: Mapping[str, Sequence[Value]],
        today: date,
        plain: float,
    ) -> None:
        """`plain` scales the chance that a value is zero or no."""
        self._variables = variables
        self._random = random = Random(seed)
        self._marks = marks
        self._today = today
        self._plain = plain * random.choice((0.1, 0.3, 0.6, 0.8))
        self._digits = random.choice((3, 3, 4, 5))
        self._days = random.choice((40, 1000, 36_500, 36_500))
        self._items = 1 + seed % 4 if seed % 8 else 100

    def __missing__(self, name: str) -> Value:
        return self.setdefault(name, self._draw(self._variables[name]))

    def _draw(self, variable: Variable) -> Value:
        random, marks = self._random, self._marks.get(variable.name, ())
        if variable.nullable and random.random() < 0.1:
            return None
        if variable.many:
            return tuple(value for value in listed(variable) if random.random() > self._plain)
        if variable.type == "boolean":
            return random.random() > self._plain
        if listed(variable) or (marks and not on_a_line(variable) and random.random() < 0.8):
            return random.choice(listed(variable) or marks)
        if not on_a_line(variable):
            return self._shaped(variable.shape or ("string" if variable.type == "text" else "any"))
        if variable.type == "list":
            return within(variable, random.randint(self._items // 2, self._items))
        if (marks := list(filter(domain(variable).holds, marks))) and random.random() < 0.4:
            return within(variable, position(random.choice(marks)) + random.randint(-1, 1))  # type: ignore[arg-type]
        return within(variable, self._point(variable))

    def _shaped(self, shape: Value) -> Value:
        """A value of a FEEL type, made from the constants in the rules."""
        random = self._random
        if isinstance(shape, tuple):
            return tuple(self._shaped(shape[0]) for _ in range(random.randint(0, 3)))
        if isinstance(shape, Record):
            return Record(tuple((name, self._shaped(part)) for name, part in shape.items))
        if shape in FEEL_SAMPLES:
            return random.choice(FEEL_SAMPLES[shape])
        some = random.choices(self._marks.get(ANYWHERE) or [1], k=8)
        number = next(filter(is_number, some), 2) + random.choice((-1, 0, 0, 1, 7))
        if shape == "number" or (shape == "any" and random.random() < 0.5):
            return number
        words = [each for each in some if isinstance(each, str) and each]
        return random.choice([*words[:3], other_text(0), "abc", str(math.floor(number))])

    def _point(self, variable: Variable) -> Number:
        random, (low, high) = self._random, span(variable)
        if variable.type == "date":
            days = 0 if variable.name == TODAY else int(self._days * random.random() ** 2)
            return self._today.toordinal() - days * random.choice((1, 1, -1))
        if low is not None and high is not None and high - low <= 200:
            return low + random.randint(0, math.ceil(high - low))
        if random.random() < self._plain:
            return 0
        size = round(10 ** random.uniform(0, self._digits))
        return (
            -size if (low is None or low < 0) and random.random() < 0.1 else max(low or 0, 0) + size
        )
