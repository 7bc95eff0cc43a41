"""Whether facts that are given together are about items that their lists have."""

from __future__ import annotations

from bisect import insort
from collections.abc import Mapping

from askfirst.errors import InputError
from askfirst.problem import Bound, Known, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.items import items_in


class Lengths:
    """Checks the facts that it has been told to `watch`, quickly enough for many cases."""

    def __init__(self, variables: Mapping[str, Variable]) -> None:
        self._variables = variables
        self._watched: set[str] = set()
        self._inside: dict[str, list[tuple[int, str]]] = {}
        """For each list, the watched facts with their items' places, the last item first."""

    def watch(self, name: str) -> None:
        """From now on, check this fact against each list that it is inside."""
        if name not in self._watched:
            self._watched.add(name)
            for item in items_in(name):
                if (variable := self._variables.get(item.list)) and variable.type == "list":
                    inside = self._inside.setdefault(item.list, [])
                    insort(inside, (item.place, name), key=lambda each: -each[0])

    def check(self, facts: Known) -> None:
        """Raise InputError if a fact is about an item past the length that is given with it."""
        for name, inside in self._inside.items():
            length = most = facts.get(name)
            if type(length) is Bound:
                most = length.within(self._variables[name]).high
            if type(most) is not int:
                continue
            for place, fact in inside:
                if place < most:
                    break
                if facts.get(fact) is not None:
                    shown = show_bound(length, None) if type(length) is Bound else length
                    raise InputError(
                        f"{fact} is given, but {name} is {shown}, so there is no {name}[{place}] "
                        "(items are counted from 0)"
                    )


def check_lengths(variables: Mapping[str, Variable], facts: Known) -> None:
    """Check all the facts of one case."""
    lengths = Lengths(variables)
    for name in facts:
        lengths.watch(name)
    lengths.check(facts)
