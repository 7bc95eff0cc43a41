"""What reasoning finds: typed values that carry their causes, and no English."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from askfirst.problem import Bound, Constraint, Expr, Number, Row, Value
from askfirst.readonly import readonly


@dataclass(frozen=True, slots=True)
class Conflict:
    """A minimal set of statements that cannot all hold."""

    facts: tuple[str, ...]
    constraints: tuple[Constraint, ...]
    bounds: tuple[str, ...] = ()
    """Variables whose range, or being whole, the statements would break."""
    given_bounds: Mapping[str, Bound] = field(default_factory=dict)
    """The facts among the statements that the user gave only as a bound."""


@dataclass(frozen=True, slots=True)
class GaveUp:
    """A limit was reached, or the check of an answer failed. Nothing is claimed."""

    cause: Literal["effort", "unverified"]


@readonly
class Findings:
    """Where the goals stand under consistent facts."""

    settled: Mapping[str, Value]
    """The goals with the same value in every model; it may be Undefined."""
    next_slot: str | None
    """The best fact to ask for, or None when no askable, unskipped fact is relevant."""
    serves: str | None = None
    """An open goal that `next_slot` is relevant to."""
    effect: Literal["rules_in", "rules_out", "branch", "value"] = "value"
    """What a reply could do for that goal."""
    ahead: int = field(default=0, compare=False)
    """The most facts that can still be asked for, of those that have no value or bound."""


@readonly
class Place:
    """Where an interview has got to."""

    last: str | None = None
    """The fact that was asked for last, whose subject is finished before another is begun."""
    keep: str | None = None
    """A fact that is asked for next if it still matters."""


@readonly
class Banding:
    """What matters about a number or a date."""

    bands: tuple[Bound, ...] = ()
    """Ranges, lowest first, within which it makes no difference; none if its exact value can."""
    sets_amount: bool = False
    """A goal is worked out from it, so no bound on it is likely to be enough."""


@readonly
class Step:
    """One variable or definition whose value follows from what came before."""

    name: str
    value: Value
    uses: tuple[str, ...] = ()
    """The facts and earlier steps that decided it."""
    constraints: tuple[Constraint, ...] = ()
    """What it was solved from; several if they were solved together."""
    working: Expr | None = None
    """The arithmetic that gives it, over constants."""
    rows: tuple[Row, ...] | None = None
    """For a table, the rows that fired: empty if none can, None if no one row decided."""


@dataclass(frozen=True, slots=True)
class Proof:
    """Why the settled goals have their values, with nothing that was not needed."""

    steps: tuple[Step, ...]
    facts: tuple[str, ...]
    constraints: tuple[Constraint, ...]
    bounds: tuple[str, ...] = ()
    """Variables whose range, or being whole, the answer hangs on."""
    known: Mapping[Expr, Any] = field(default_factory=dict, compare=False, repr=False)
    """What a replay of these premises has already worked out."""
    given_bounds: Mapping[str, Bound] = field(default_factory=dict)
    """The facts that it rests on which the user gave only as a bound. Steps may use them."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """What is still possible for an open goal."""

    needs: tuple[str, ...]
    """The askable facts, skipped ones included, that are relevant to it.

    A list whose length is unknown stands for its items' facts.
    """
    possible: tuple[Value, ...] | None = None
    """Every value that it can take, when there are few."""
    min: Number | date | None = None
    max: Number | date | None = None
    """Proven bounds otherwise; None where there is none, or none could be proven."""
    attained: bool = False
    """Whether the goal is shown to take each bound that is given."""
