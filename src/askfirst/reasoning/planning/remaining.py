"""The part of a Problem that the facts leave open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.simplify import connective
from askfirst.reasoning.circuit.terms import TRUE, Term, support_of


class Remaining(NamedTuple):
    """Open goals, and all that bears on them."""

    goals: Sequence[Term]
    constraint: Term
    whens: Mapping[Term, Term]
    """The `when` of each variable for which it is not yet plainly true."""
    support: int
    hidden: int
    """The variables that will never be told."""

    @property
    def roots(self) -> list[Term]:
        """Each of its terms."""
        return [*self.goals, self.constraint, *self.whens.values()]

    @property
    def ready(self) -> int:
        """The variables that may plainly be asked for now."""
        return self.support & ~self.hidden & ~support_of(self.whens)


def independent(supports: Sequence[int]) -> list[list[int]]:
    """The indexes of some supports, in the smallest groups that share no variable."""
    groups: dict[int, list[int]] = {}
    for index, support in enumerate(supports):
        members = [index]
        for other in [each for each in groups if each & support]:
            support |= other
            members += groups.pop(other)
        groups[support] = sorted(members)
    return sorted(groups.values())


def remaining_for(
    goals: Sequence[Term], circuit: Circuit, now: Restriction, skipped: frozenset[str]
) -> Remaining:
    """Some goals, with every constraint and `when` that a shared variable ties to them."""
    constraints = [*map(now, circuit.constraints)]
    hidden = circuit.unaskable | circuit.support(skipped)
    whens: dict[Term, Term] = {}
    before, support = 0, support_of(goals)
    if not constraints and not support & circuit.conditional:
        return Remaining(goals, TRUE, whens, support, hidden & support)
    while support != before:
        conditional = circuit.within(support & ~before & circuit.conditional)
        whens |= {
            each: when for each in conditional if (when := now(circuit.whens[each])) is not TRUE
        }
        before = support
        support |= support_of(whens.values())
        for term in constraints:
            support |= term.support if term.support & support else 0
    constraint = connective("and", [term for term in constraints if term.support & support])
    for variable in circuit.within(support_of(whens)):
        if not whens[variable].support & (~hidden | constraint.support):
            hidden |= variable.support
    return Remaining(goals, constraint, whens, support, hidden & support)
