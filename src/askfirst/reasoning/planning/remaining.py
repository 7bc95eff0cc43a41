"""The part of a Problem that the facts leave open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.simplify import apply, connective
from askfirst.reasoning.circuit.terms import FALSE, TRUE, Term, conjuncts, constant, support_of


class Remaining(NamedTuple):
    """Open goals, and all that bears on them. A fact that a requirement defines is written out."""

    goals: Sequence[Term]
    constraint: Term
    whens: Mapping[Term, Term]
    """The `when` of each variable for which it is not yet plainly true."""
    support: int
    hidden: int
    """The variables that will never be told."""
    tied: int = 0
    """The variables that are in a requirement."""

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
    tied = constraint.support
    if unasked := tied & circuit.unaskable:
        solved, constraint = _solved(constraint, unasked)
        goals, whens = [*map(solved, goals)], {each: solved(when) for each, when in whens.items()}
    return Remaining(goals, constraint, whens, support, hidden & support, tied)


def _solved(constraint: Term, unasked: int) -> tuple[Restriction, Term]:
    """Puts `a + b` for `total` where `total == a + b` is required; and what is still required."""
    solved, rest = Restriction({}), list[Term]()
    for term in conjuncts(constraint):
        sides = {"eq": term.args, "not": (*term.args, FALSE)}.get(term.op, (term, TRUE))
        for variable, value in (sides, sides[::-1]):
            unsolved = unasked & ~solved.known
            is_alone = variable.op == "var" and variable.support & unsolved
            if is_alone and not value.support & unsolved and _fits(value, variable):
                solved.replace(variable, value := solved(value))
                ends = (("ge", variable.shape.low), ("le", variable.shape.high))
                rest += (apply(op, [value, constant(end)]) for op, end in ends if end is not None)
                break
        else:
            rest.append(term)
    return solved, connective("and", [*map(solved, rest)])


def _fits(term: Term, variable: Term) -> bool:
    """Whether a yes/no fact or a number can take each of a term's values, but for its range."""
    own, shape = variable.shape, term.shape
    is_plain = own.sort in ("boolean", "number") and not (variable.value.choices or own.nullable)
    return is_plain and shape[:3] == own[:3] and shape.whole >= own.whole
