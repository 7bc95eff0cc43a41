"""The values that a variable can take."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import TypeAlias

from askfirst.problem import OTHER, Number, Value, Variable
from askfirst.problem.values import is_number

NUMERIC = ("integer", "number", "list")
CALENDAR = (1, date.max.toordinal())

Span: TypeAlias = tuple[Number | None, Number | None]


def is_whole(variable: Variable) -> bool:
    """Whether its values are whole numbers, or days."""
    return variable.type in ("integer", "list", "date")


def position(value: Number | date) -> Number:
    """Where a number or a date lies on its line."""
    return value.toordinal() if isinstance(value, date) else value


def span(variable: Variable) -> Span:
    """The least and greatest positions of a number or a date; None where there is no bound."""
    low = None if variable.min is None else position(variable.min)
    high = None if variable.max is None else position(variable.max)
    if variable.type == "date":
        return low or CALENDAR[0], high or CALENDAR[1]
    if variable.type == "list" and low is None:
        low = 0
    if variable.type == "number":
        return low, high
    return None if low is None else math.ceil(low), None if high is None else math.floor(high)


def listed(variable: Variable) -> tuple[Value, ...]:
    """The values of a yes/no fact or a choice; for a choice of many, those of its items."""
    if variable.type == "boolean":
        return (True, False)
    return tuple(choice.value for choice in variable.choices)


def other_text(index: int) -> str:
    """One of an endless series of texts that stand for those which no rule names."""
    return f"{OTHER} {index + 1}" if index else OTHER


def is_bounded(variable: Variable) -> bool:
    """Whether it has a range, or must be whole."""
    return variable.type == "integer" or variable.min is not None or variable.max is not None


def unbounded(variable: Variable) -> Variable:
    """The same variable without its range, and free to be a fraction."""
    if not is_bounded(variable):
        return variable
    kind = "number" if variable.type == "integer" else variable.type
    return replace(variable, type=kind, min=None, max=None)


def admits(variable: Variable, value: Value) -> bool:
    """Whether a number keeps to the variable's range and wholeness. Other values always do."""
    if not is_number(value) or variable.type not in NUMERIC:
        return True
    low, high = span(variable)
    return (
        (type(value) is int or variable.type == "number")
        and (low is None or low <= value)
        and (high is None or value <= high)
    )


def any_value(variable: Variable) -> Value:
    """One value that it can take, for when it does not matter which."""
    if variable.many:
        return ()
    if values := listed(variable):
        return values[0]
    if variable.type not in (*NUMERIC, "date"):
        return OTHER
    low, high = span(variable)
    point: Number = date(2000, 1, 1).toordinal() if variable.type == "date" else 0
    point = point if low is None else max(point, low)
    point = point if high is None else min(point, high)
    return date.fromordinal(int(point)) if variable.type == "date" else point


class World(dict[str, Value]):
    """Values for the variables that matter, and any value for the rest."""

    def __init__(self, values: Mapping[str, Value], variables: Mapping[str, Variable]) -> None:
        super().__init__(values)
        self._variables = variables

    def __missing__(self, name: str) -> Value:
        return any_value(self._variables[name])

    def but(self, name: str, value: Value) -> World:
        """The same world with one value changed."""
        return World({**self, name: value}, self._variables)
