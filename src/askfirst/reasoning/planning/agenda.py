"""The order in which a person would take the questions: one subject at a time.

A subject is a section, a list, an item of a list, or a fact with those that its answer unlocks.
The planner's ranking picks the next subject. Only a quick exit interrupts one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.terms import Term, support_of
from askfirst.reasoning.planning.exits import quick_exits
from askfirst.reasoning.planning.prior import Prior
from askfirst.reasoning.planning.remaining import Remaining

RETURN_COST = 2
"""Leaving a subject and coming back to it is as tiresome as this many more questions."""


class Options(NamedTuple):
    """What could be asked in one turn."""

    ranked: Sequence[Term]
    """The variables that may be asked for now, best first."""
    remaining: Remaining
    """Every open goal, though the ranking may be for fewer."""
    known: int
    """The variables that have been given."""


class Agenda:
    """The subjects of a circuit's variables. Each subject is the support of its variables."""

    def __init__(self, circuit: Circuit, prior: Prior) -> None:
        self._circuit = circuit
        self._prior = prior
        paths = {each: each.value.subject for each in circuit.indexed if each.value.subject}
        self.authored = support_of(paths)
        """The variables that are in a section or a list."""
        self._leading = support_of(each for each in paths if each.value.leads)
        self._listed = support_of(each for each in paths if "[" in each.value.name)
        # Yes/no facts that their author has not grouped are asked for in the cheapest order.
        if paths or any(each.shape.sort != "boolean" for each in circuit.indexed):
            paths |= _follow_ups(circuit, self.authored)
        self._subjects = _nested(paths)

    def applies(self, remaining: Remaining) -> bool:
        """Whether the order can differ from the ranking."""
        return bool(self._subjects) or any(each.shape.sort == "number" for each in remaining.goals)

    def order(self, options: Options, last: Term | None) -> Iterator[Term]:
        """Each of the options once, in the order to try them after a question about `last`."""
        untried = support_of(options.ranked)
        for variable in self._wishes(options, untried, last):
            if variable.support & untried:
                untried ^= variable.support
                yield variable

    def _wishes(self, options: Options, ready: int, last: Term | None) -> Iterator[Term]:
        here = self._subjects.get(last, ()) if last else ()
        unfinished = here[-1] if here and here[-1] & ready else 0
        if not self._is_item(unfinished):
            yield from self._quick_exits(options, unfinished)
        for subject in reversed(here):
            if self._is_item(subject):
                yield from self._declared(subject & ready)
            elif last and last.support & self._listed:
                later = subject & ready & self._listed & -last.support
                yield from self._taken_up(self._circuit.within(later), options, ready)
                subject &= ~self._listed
            members = (each for each in options.ranked if each.support & subject)
            yield from self._taken_up(members, options, ready)
        yield from self._taken_up(options.ranked, options, ready)

    def _is_item(self, subject: int) -> bool:
        """Whether a subject is part of a list: one item, or a list inside an item."""
        return bool(subject) and not subject & ~self._listed

    def _quick_exits(self, options: Options, unfinished: int) -> Iterator[Term]:
        """The facts that may end the interview, if that chance is worth a change of subject."""
        remaining = options.remaining
        unfinished &= remaining.support & ~remaining.hidden
        for facts, chance in quick_exits(remaining, self._circuit, self._prior, self._listed):
            delay = (unfinished & ~facts).bit_count()
            leaves = delay and facts & ~unfinished
            if not leaves or chance * delay >= (1 - chance) * RETURN_COST:
                yield from (each for each in options.ranked if each.support & facts)

    def _taken_up(self, variables: Iterable[Term], options: Options, ready: int) -> Iterator[Term]:
        """Each variable, after those that its subject should begin with."""
        begun = set()
        for variable in variables:
            subjects = self._subjects.get(variable, ())
            if subjects and (own := subjects[-1]) not in begun:
                begun.add(own)
                if self._is_item(own):
                    yield from self._item(subjects, options, ready)
                else:
                    yield from self._unlocking(own, options)
                    yield from self._circuit.within(own & ready & self._leading & ~self._listed)
            yield variable

    def _item(self, subjects: Sequence[int], options: Options, ready: int) -> Iterator[Term]:
        """An item's variables, after those of the items before it that are not yet begun."""
        own = subjects[-1]
        earlier = subjects[0] & self._listed & ready & (own & -own) - 1
        items = [self._subjects[each][-1] for each in self._circuit.within(earlier)]
        for item in dict.fromkeys([*(each for each in items if not each & options.known), own]):
            yield from self._unlocking(item, options)
            yield from self._declared(item & ready)

    def _declared(self, support: int) -> list[Term]:
        """Some variables in the author's order, but that an age leads the first one's item."""
        variables = self._circuit.within(support)
        first = self._subjects[variables[0]][-1] if variables else 0
        return self._circuit.within(support & first & self._leading) + variables

    def _unlocking(self, subject: int, options: Options) -> Iterator[Term]:
        """The facts outside a subject that its own wait on, so that it is done in one visit."""
        whens = options.remaining.whens.items()
        keys = support_of(when for variable, when in whens if variable.support & subject)
        keys &= ~subject & ~self._listed
        return (each for each in options.ranked if each.support & keys) if keys else iter(())


def _follow_ups(circuit: Circuit, taken: int) -> dict[Term, tuple[str, ...]]:
    """A subject for each fact that unlocks others by itself, as "a partner?" does their pay."""
    paths: dict[Term, tuple[str, ...]] = {}
    for variable, when in circuit.whens.items():
        if when.support and not (variable.support | when.support) & taken:
            keys = circuit.within(when.support)
            path, *others = {paths.get(key, (key.value.name,)) for key in keys}
            if not others:
                paths |= dict.fromkeys([variable, *keys], path)
    return paths


def _nested(paths: Mapping[Term, tuple[str, ...]]) -> dict[Term, tuple[int, ...]]:
    """The subjects that each variable is in, outermost first."""
    supports: dict[tuple[str, ...], int] = {}
    starts = {v: [path[: n + 1] for n in range(len(path))] for v, path in paths.items()}
    for variable, own in starts.items():
        for start in own:
            supports[start] = supports.get(start, 0) | variable.support
    return {variable: tuple(map(supports.__getitem__, own)) for variable, own in starts.items()}
