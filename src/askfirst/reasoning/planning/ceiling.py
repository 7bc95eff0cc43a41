"""The most facts that an interview can still ask for, in any order and whatever is skipped."""

from __future__ import annotations

from functools import reduce
from operator import or_

from askfirst.problem import Value
from askfirst.problem.domains import listed
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.terms import FALSE, Term, bits, support_of
from askfirst.reasoning.planning.prior import MAX_LISTED


class Ceiling:
    """Counts each fact once, but of those that one answer sends different ways, only one way.

    A fact with a `when` belongs to the latest earlier fact with few values that can rule it out.
    """

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._names: dict[Term, int] = {}
        """Each name, and the facts whose questions use it."""
        forks: dict[Term, list[int]] = {}
        for variable in circuit.indexed:
            if name := variable.value.named_by:
                key = circuit.variables[name]
                self._names[key] = self._names.get(key, 0) | variable.support
        self._dependent = 0
        """The variables that belong to another."""
        for variable, when in circuit.whens.items():
            for key in reversed(circuit.within(when.support & variable.support - 1)[-2:]):
                if not all(allows := self._allowing(key, when)):
                    ways = forks.setdefault(key, [0] * len(allows))
                    ways[:] = (w | variable.support * a for w, a in zip(ways, allows, strict=True))
                    self._dependent |= variable.support
                    break
        self._forks = [
            (key.support, reduce(or_, forks[key]), set(forks[key]))
            for key in reversed(circuit.within(support_of(forks)))
        ]
        """Latest first: a key, all that belong to it, and those that each value leaves."""

    def _allowing(self, key: Term, when: Term) -> list[bool]:
        """For each value of a key, whether a `when` may hold; nothing if that cannot be used."""
        givens = [Restriction({key: value}) for value in _values(key)]
        if givens and (own := self._circuit.whens.get(key)) and own.support:
            if Restriction({}).assuming(own, False)(when) is FALSE:
                givens = [given.assuming(own, True) for given in givens]
            elif key.support & self._dependent:
                return []  # It would be ruled out along with its key, yet may outlive it.
        return [given(when) is not FALSE for given in givens]

    def of(self, support: int, unavailable: int) -> int:
        """How many of some variables, and the names that they use, can be asked for."""
        support &= ~unavailable
        names = support_of(name for name, users in self._names.items() if users & support)
        support |= names & ~unavailable
        if not support & self._dependent:
            return support.bit_count()
        below: dict[int, int] = {}
        busy = 0

        def count(members: int) -> int:
            return (members & support).bit_count() + sum(
                below[1 << n] for n in bits(members & busy)
            )

        for key, members, ways in self._forks:
            if members & (support | busy):
                below[key] = max(map(count, ways))
                busy |= key
        return count(~self._dependent)


def _values(variable: Term) -> list[Value]:
    """Every value of a yes/no fact or a plain choice; nothing for any other."""
    declared = variable.value
    if declared.many or declared.open or declared.nullable:
        return []
    values = list(listed(declared))
    return values if len(values) <= MAX_LISTED else []
