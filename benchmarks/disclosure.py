"""How many of a household's amounts are never asked for exactly, when the goal is a yes or a no.

    python -m benchmarks.disclosure [--each N] [--show] RULES[:GOAL]...

An amount is a fact of type `number` that applies to the household. One person picks a band when
there are any, and otherwise gives the figure. The other first says only which round range each
amount is in. Both must reach the result that the exact figures give.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

from askfirst import Rulebook
from askfirst.problem import Bound
from askfirst.problem.evaluate import Evaluation
from askfirst.readers.replies import Given, Prompt, read_reply
from benchmarks.interviewer import ENGINE, TODAY, household_reply

SIZES = range(1, 7)
ROUND_RANGE = 250


def household(rules: Rulebook, seed: int, size: int) -> dict[str, Any]:
    """Every fact that applies to one random household."""
    facts = {}
    for fact in rules.describe()["facts"]:
        if fact["askable"]:
            facts[fact["name"]] = household_reply({**fact, "slot": fact["name"]}, seed, size)
    problem = rules._case.problem
    holds = Evaluation({**facts, "today()": TODAY}, problem.definitions)
    whens = {name: problem.variables[name].when for name in facts}
    return {name: facts[name] for name, when in whens.items() if not when or holds(when) is True}


def band_of(rules: Rulebook, slot: str, bands: tuple[str, ...], value: int) -> str:
    prompt = Prompt(rules._case.problem.variables[slot])
    for band in bands:
        read = read_reply(prompt, band)
        if value in (Bound(read.value, read.value) if isinstance(read, Given) else read.bound):
            return band
    raise SystemExit(f"{value} is in none of {bands}")


def interview(rules: Rulebook, facts: dict, *, guarded: bool, show: bool) -> tuple[Counter, list]:
    """How each amount was given, and the CPU milliseconds of each turn."""
    variables = rules._case.problem.variables
    how = {name: "unasked" for name in facts if variables[name].type == "number"}
    investigation, times = ENGINE.start(rules, today=TODAY), []
    while question := investigation.turn.question:
        slot, reply, way = question.slot, facts[question.slot], "exact"
        if question.bands:
            reply, way = band_of(rules, slot, question.bands, reply), "bound"
            way = way if " " in reply else "exact"
        elif guarded and how.get(slot) == "unasked":
            low = reply // ROUND_RANGE * ROUND_RANGE
            reply, way = f"{low} to {low + ROUND_RANGE}" if low else f"under {ROUND_RANGE}", "bound"
        how |= {slot: way} if slot in how else {}
        if show:
            print(f"{investigation.turn.message}\n> {reply}")
        start = time.process_time()
        investigation.reply(reply)
        times.append(1000 * (time.process_time() - start))
    if show:
        print(investigation.turn.message, *investigation.turn.reasons, "", sep="\n")
    (exact,) = ENGINE.decide(rules, [facts], today=TODAY)
    if {answer.name: answer.value for answer in investigation.turn.answers} != exact.values:
        raise SystemExit(f"{facts} ends differently: {investigation.turn.message}")
    return Counter(how.values()), times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("--each", type=int, default=10, help="households of each size")
    parser.add_argument("--show", action="store_true", help="print the transcripts")
    options = parser.parse_args()
    print(f"{'':24}{'gives':8} amounts unasked  bound  exact questions median ms worst ms")
    for source in options.rules:
        path, _, goal = source.partition(":")
        rules = Rulebook.load(path).with_goal(goal) if goal else Rulebook.load(path)
        homes = [household(rules, *each) for each in enumerate([*SIZES] * options.each)]
        for guarded in (False, True):
            runs = [interview(rules, home, guarded=guarded, show=options.show) for home in homes]
            counts, times = sum((c for c, _ in runs), Counter()), [t for _, ms in runs for t in ms]
            shares = (
                f"{counts[way] / counts.total():6.0%}" for way in ("unasked", "bound", "exact")
            )
            print(
                f"{Path(source).name:24}{'ranges' if guarded else 'bands':8}{counts.total():8} ",
                *shares,
                f"{len(times) / len(runs):9.1f} {statistics.median(times):9.1f} {max(times):8.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
