"""The sentences that support a value. They hold numbers, and never a word from the snapshot."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import Signal
from askfirst.assessment.trail import LOOP_TURNS


@lru_cache(maxsize=1024)
def count(number: int, noun: str) -> str:
    """Such as "1 node" and "2 nodes"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def only_if(holds: Callable[[Measures], object], signal: Signal) -> Signal:
    """A signal that supports a value only some of the time."""
    return lambda m: signal(m) if holds(m) else None


def nodes(m: Measures) -> str:
    return f"The graph has {count(m.total, 'node')}."


def known(m: Measures) -> str:
    return f"The graph has {count(m.known, 'known node')}."


def active(m: Measures) -> str:
    return f"The graph has {count(m.active, 'active unknown')}."


def observations(m: Measures) -> str:
    return f"The graph has {count(m.observations, 'observation')}."


def resolved(m: Measures) -> str:
    return f"The investigation has resolved {m.resolved} of {count(m.total, 'node')}."


def question(m: Measures) -> str:
    return "1 question is waiting." if m.question else "0 questions are waiting."


def last_turn(m: Measures) -> str:
    return f"The last turn resolved {count(m.just_resolved, 'node')}."


def repeated(m: Measures) -> str:
    which = count(len(m.repeated), "node")
    return f"Asking in {LOOP_TURNS} or more turns has not resolved {which}."


def outpaced(m: Measures) -> str:
    opened = count(m.lately_opened, "unknown")
    return f"The last {m.steps} steps opened {opened} and resolved {m.lately_resolved}."


def same_pattern(m: Measures) -> str:
    return f"{m.commonest} of {m.questions} questions share one reasoning pattern."


def unlinked(_: Measures) -> str:
    return "0 links join the observation and the unknown."


def one_turn(_: Measures) -> str:
    return "A trend needs 2 turns, and there is only 1."


def change(what: str, amount: int, m: Measures) -> str:
    """How a count moved over the recent steps."""
    moved = f"{'rose' if amount > 0 else 'fell'} by {abs(amount)}" if amount else "did not change"
    return f"{what} {moved} over {count(m.steps, 'step')}."
