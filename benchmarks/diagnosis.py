"""Finding a cause from its signs: expected questions over the fewest, found by brute force.

    python -m benchmarks.diagnosis [--rulebooks 10]

The cause is never asked for. Only `require` says which signs go with it, and each is as likely.
"""

from __future__ import annotations

import argparse
import math
import statistics
import time
from collections.abc import Sequence
from functools import cache
from random import Random

from askfirst import Rulebook
from benchmarks.interviewer import ENGINE

SHAPES = ((8, 6, 0.5), (16, 8, 0.5), (16, 12, 0.3), (16, 20, 0.2), (24, 14, 0.35), (40, 16, 0.3))
"""Causes, signs, and the chance that a cause has a sign."""
STYLES = ("by sign", "by cause", "yes/no causes")

Signs = tuple[bool, ...]


def random_causes(causes: int, signs: int, chance: float, seed: int) -> list[Signs]:
    """The signs of each cause. No two causes have the same."""
    random, found = Random(f"{causes} {signs} {seed}"), {}
    while len(found) < causes:
        found[tuple(random.random() < chance for _ in range(signs))] = None
    return list(found)


def rulebook(causes: Sequence[Signs], style: str = "by sign") -> str:
    """The rulebook as text, in one of the ways in which an author might write it."""
    names, signs = [f"c{n}" for n in range(len(causes))], range(len(causes[0]))
    having = [[name for name, own in zip(names, causes, strict=True) if own[s]] for s in signs]
    facts, rules = [f"cause: {{type: choice, ask: false, choices: [{', '.join(names)}]}}"], ""
    if style == "by sign":
        require = [
            f"sign{s} == (cause in {having[s]})" if having[s] else f"not sign{s}" for s in signs
        ]
    elif style == "by cause":
        shown = ([f"{'' if own[s] else 'not '}sign{s}" for s in signs] for own in causes)
        require = [f"cause != 'c{n}' or ({' and '.join(each)})" for n, each in enumerate(shown)]
    else:
        facts = [f"{name}: {{type: boolean, ask: false}}" for name in names]
        require = [f"sum([{', '.join(names)}]) == 1"]
        require += (f"sign{s} == ({' or '.join(having[s]) or 'false'})" for s in signs)
        branches = "".join(f"'{name}' if {name} else " for name in names[:-1])
        rules = f"rules:\n  cause: \"{branches}'{names[-1]}'\"\n"
    facts += (f"sign{s}: boolean" for s in signs)
    lines = ["facts:", *(f"  {each}" for each in facts), "require:"]
    return "\n".join([*lines, *(f"  - {each}" for each in require), f"{rules}goal: cause\n"])


def fewest_questions(causes: Sequence[Signs]) -> float:
    """The least mean number of questions that any order of asking can reach."""
    signs = [sum(has << n for n, has in enumerate(sign)) for sign in zip(*causes, strict=True)]

    def floor(left: int) -> int:
        count = left.bit_count()
        depth = (count - 1).bit_length()
        return count * (depth + 1) - 2**depth

    @cache
    def total(left: int) -> float:
        splits = {(yes, left ^ yes) for sign in signs if (yes := left & sign) not in (0, left)}
        best = math.inf if splits else -1
        for split in sorted(splits, key=lambda split: sum(map(floor, split))):
            if sum(map(floor, split)) < best:
                best = min(best, sum(map(total, split)))
        return best + left.bit_count()

    return total((1 << len(causes)) - 1) / len(causes)


def questions(causes: Sequence[Signs], style: str, times: list[float]) -> float:
    """The mean number of questions asked. The CPU ms of each turn not met before go in `times`."""
    book, asked, met = Rulebook.parse(rulebook(causes, style)), 0, set()
    for number, own in enumerate(causes):
        start, path = time.process_time(), ()
        investigation = ENGINE.start(book)
        while True:
            if path not in met:
                met.add(path)
                times.append(1000 * (time.process_time() - start))
            if (question := investigation.turn.question) is None:
                break
            path, start = (*path, own[int(question.slot[4:])]), time.process_time()
            investigation.reply(path[-1])
        if [answer.value for answer in investigation.turn.answers] != [f"c{number}"]:
            raise SystemExit(f"wrong or missing answer: {investigation.turn.message}")
        asked += len(path)
    return asked / len(causes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rulebooks", type=int, default=10, help="for each shape")
    parser.add_argument("--style", choices=STYLES, default=STYLES[0])
    parser.add_argument("--shapes", type=int, default=len(SHAPES), help="run just the first few")
    options = parser.parse_args()
    print("causes signs  fewest  asked  ratio (worst)  median ms  worst ms")
    for shape in SHAPES[: options.shapes]:
        books, times = [random_causes(*shape, seed) for seed in range(options.rulebooks)], []
        least = [fewest_questions(causes) for causes in books]
        asked = [questions(causes, options.style, times) for causes in books]
        ratios = [a / b for a, b in zip(asked, least, strict=True)]
        print(
            f"{shape[0]:6} {shape[1]:5} {statistics.mean(least):7.2f} {statistics.mean(asked):6.2f}"
            f" {statistics.mean(ratios):6.3f} ({max(ratios):.3f})"
            f" {statistics.median(times):10.1f} {max(times):9.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
