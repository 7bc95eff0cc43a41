"""Plays the person in an interview, through the public API alone, so that any release can run it.

As a program it reads one job a line, as JSON, and prints each interview's times and results.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import cache
from random import Random
from typing import Any

from askfirst import Engine, Rulebook, RuntimeConfig

TODAY = date(2021, 3, 1)
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
USUALLY_YES = {"resident": 0.95, "insured": 0.7, "pays_heating": 0.8}
AMOUNTS = {
    **dict.fromkeys(("earned", "pay"), (2800, 0.6)),
    **dict.fromkeys(("rent", "pension"), (1500, 0.85)),
    "assets": (6000, 0.7),
    "savings": (25_000, 0.7),
    "home_value": (600_000, 1),
}
"""For a household's facts: the most that an amount is, and the chance that it is not 0."""

Turn = dict[str, Any]


def reply_to(question: Mapping[str, Any], seed: int, skips: float = 0) -> object:
    """A plausible reply that depends only on the fact and the seed; None for "I don't know"."""
    random = Random(f"{seed} {question['slot']}")
    low, high, kind = question["min"], question["max"], question["type"]
    if random.random() < skips:
        return None
    if question["choices"]:
        choice = random.choice(question["choices"])
        return [choice] if question["many"] else choice
    if kind == "boolean":
        return random.random() < (0.9 if "lives_here" in question["slot"] else 0.35)
    if kind == "date":
        return (TODAY - timedelta(random.randint(365, 75 * 365))).isoformat()
    if kind == "list":
        return random.randint(max(low or 0, 1), min(high or 6, 6))
    if kind == "text":
        return random.choice(("Ada", "Bo", "Cy"))
    if high is not None:
        return random.randint(int(low or 0), int(high))
    return int(low or 0) + random.choice((0, random.randint(0, 30), random.randint(0, 900)))


def household_reply(question: Mapping[str, Any], seed: int, size: int) -> object:
    """`reply_to`, for an adult and the rest of a household, with amounts that straddle limits."""
    slot = question["slot"]
    random = Random(f"{seed} {slot}")
    if question["type"] == "list":
        return size
    if slot.endswith(".age"):
        child = "[0]" not in slot and random.random() < 0.6
        return random.randint(0, 17) if child else random.randint(18, 85)
    if question["type"] == "boolean":
        return random.random() < USUALLY_YES.get(slot.rpartition(".")[2], 0.12)
    if question["type"] == "number":
        most, chance = AMOUNTS.get(slot.rpartition(".")[2], (400, 0.25))
        return random.randint(1, most) if random.random() < chance else 0
    return reply_to(question, seed)


def play(
    first: Callable[[], Turn],
    respond: Callable[[object], Turn],
    seed: int,
    skips: float = 0,
    clock: Callable[[], float] = time.process_time,
    household: int = 0,
) -> dict[str, Any]:
    """One interview: the CPU milliseconds of each turn, what was asked, and how it ended."""
    asked, start = [], clock()
    turn = first()
    times = [clock() - start]
    while question := turn["question"]:
        asked.append(question["slot"])
        if household:
            reply = household_reply(question, seed, household)
        else:
            reply = reply_to(question, seed, skips)
        start = clock()
        turn = respond(reply)
        times.append(clock() - start)
    settled = {g["name"]: g["value"] for g in turn["goals"] if g["status"] == "determined"}
    return {"ms": [1000 * each for each in times], "asked": asked, "settled": settled, "end": turn}


def interview(rulebook: Rulebook, seed: int, skips: float = 0, household: int = 0) -> dict:
    """`play`, in this process and with no store."""
    held = []

    def first() -> Turn:
        held.append(ENGINE.start(rulebook, today=TODAY))
        return held[0].turn.to_dict()

    def respond(reply: object) -> Turn:
        return (held[0].skip() if reply is None else held[0].reply(reply)).to_dict()

    return play(first, respond, seed, skips, household=household)


@cache
def load(source: str) -> Rulebook:
    """A file, or an example by its name."""
    return Rulebook.load(source) if "." in source else Rulebook.example(source)


if __name__ == "__main__":
    import z3  # Neither side is charged for importing it.

    z3.Context()
    for line in sys.stdin:
        job = json.loads(line)
        print(json.dumps(interview(load(job.pop("rules")), **job)), flush=True)
