"""What the user has said so far, and how one turn changes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace

from askfirst.problem import CLOCK, Bound, Known, Value
from askfirst.problem.bounds import split_known
from askfirst.readonly import readonly


@readonly
class Change:
    """The effect of what the user did, as it was understood then. Replaying it reads no words."""

    given: Known = field(default_factory=dict)
    set_aside: tuple[str, ...] = ()
    """A fact that is set aside keeps its bound, unless it is also withdrawn."""
    withdrawn: tuple[str, ...] = ()
    """If it has all that are given and set aside, they are dealt with in its order."""
    misfit: bool = False
    quoted: Mapping[str, str] = field(default_factory=dict)
    """For each given fact that a language model read, the user's words that it was read from."""


@readonly
class State:
    """The facts, and where the conversation stands."""

    facts: Mapping[str, Value] = field(default_factory=dict)
    """Those whose exact values are known."""
    skipped: frozenset[str] = frozenset()
    dealt_with: tuple[str, ...] = ()
    """The slots given or set aside, oldest first."""
    opened: tuple[str, ...] = ()
    """The slots that have been asked for."""
    waiting: str | None = None
    focus: str | None = None
    """The one goal for which the waiting question was chosen, if the search was narrowed."""
    misfits: int = 0
    """Replies in a row that did not fit."""
    tries: int = 0
    """How many of them were to the waiting question."""
    bounds: Mapping[str, Bound] = field(default_factory=dict)
    """The facts that are known only as bounds."""
    quoted: Mapping[str, str] = field(default_factory=dict)
    """The facts and bounds that a language model read, each with its quotation."""

    @property
    def known(self) -> Known:
        """The facts and the bounds, as the reasoner takes them: the latest told comes last."""
        if not self.bounds:
            return self.facts
        said: Known = {**self.facts, **self.bounds}
        return {slot: said[slot] for slot in (*CLOCK, *self.dealt_with) if slot in said}

    def after(self, change: Change) -> State:
        """The state once the change is made."""
        misfits = self.misfits + 1 if change.misfit else 0
        touched = {*change.given, *change.set_aside, *change.withdrawn}
        if not touched:
            return replace(self, misfits=misfits, tries=self.tries + change.misfit)
        facts, bounds = dict(self.facts), dict(self.bounds)
        for slot in touched:
            facts.pop(slot, None)
        for slot in (*change.given, *change.withdrawn):
            bounds.pop(slot, None)
        exact, bounded = split_known(change.given)
        earlier, quoted = self.dealt_with, self.quoted
        if quoted or change.quoted:
            kept = (s for s in quoted if s in facts or s in bounds)
            quoted = {**{slot: quoted[slot] for slot in kept}, **change.quoted}
        if not touched.isdisjoint(earlier):
            earlier = tuple(slot for slot in earlier if slot not in touched)
        latest = dict.fromkeys(s for s in (*change.given, *change.set_aside) if s not in CLOCK)
        if change.withdrawn and latest.keys() <= set(change.withdrawn):
            latest = dict.fromkeys(slot for slot in change.withdrawn if slot in latest)
        return State(
            facts={**facts, **exact},
            bounds=bounds | bounded,
            skipped=(self.skipped - touched).union(change.set_aside),
            dealt_with=(*earlier, *latest),
            opened=self.opened,
            misfits=misfits,
            quoted=quoted,
        )

    def asking(self, slot: str | None, focus: str | None = None) -> State:
        """The state once this slot, or nothing, has been asked for."""
        opened = self.opened if slot is None or slot in self.opened else (*self.opened, slot)
        tries = self.tries if slot == self.waiting else 0
        return State(
            self.facts,
            self.skipped,
            self.dealt_with,
            opened,
            slot,
            focus,
            self.misfits,
            tries,
            self.bounds,
            self.quoted,
        )
