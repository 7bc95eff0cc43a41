"""A value for every variable."""

from __future__ import annotations

from collections.abc import Mapping

from askfirst.problem import Value, Variable
from askfirst.problem.domains import any_value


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
