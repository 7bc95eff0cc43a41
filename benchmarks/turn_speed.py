"""The time of a whole turn: a reply in, `to_dict()` out, with no store.

    python -m benchmarks.turn_speed [--publicodes DIR] [--facts 10 50 200 2000]

Each rulebook is loaded afresh for its one interview, so no turn gains from another's work. The two
sides take turns for a few rounds, and each is given the round with its lowest median.
Ours is CPU time, and the peer's is the less of CPU and elapsed time. Both must answer rightly.
"""

from __future__ import annotations

import argparse
import statistics
import time
import tracemalloc
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from askfirst import Engine, Rulebook, RuntimeConfig
from benchmarks.publicodes_peer import run_publicodes
from benchmarks.random_rulebooks import RandomRulebook, random_rulebook

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))

Case = Mapping[str, bool]
Runs = list[list[float]]


def interview(book: RandomRulebook, replies: Case) -> list[float]:
    """The CPU milliseconds of each turn, the opening one first."""
    rulebook = Rulebook.parse(book.yaml())
    start = time.process_time()
    investigation = ENGINE.start(rulebook)
    turn = investigation.turn.to_dict()
    times = [time.process_time() - start]
    while turn["question"]:
        reply = replies[turn["question"]["slot"]]
        start = time.process_time()
        turn = investigation.reply(reply).to_dict()
        times.append(time.process_time() - start)
    if [answer["value"] for answer in turn["answers"]] != [book.decide(replies)]:
        raise SystemExit(f"wrong or missing answer: {turn['message']}")
    return [1000 * seconds for seconds in times]


def peak_megabytes(book: RandomRulebook, replies: Case) -> float:
    """The most memory held while loading a rulebook and interviewing."""
    tracemalloc.start()
    interview(book, replies)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def peer_interviews(folder: Path, books: Sequence[RandomRulebook], cases: Sequence[Case]) -> Runs:
    """The milliseconds of each turn of the same interviews, by Publicodes."""
    jobs = [(book, [case]) for book, case in zip(books, cases, strict=True)]
    # The first few warm the JavaScript engine up.
    theirs = run_publicodes(folder, jobs[: len(jobs) // 4] + jobs)[-len(jobs) :]
    if [run["answer"] for (run,) in theirs] != [book.decide(case) for book, (case,) in jobs]:
        raise SystemExit("Publicodes gives another answer")
    return [run["times"] for (run,) in theirs]


def replies_in(runs: Runs) -> list[float]:
    """The times of all but the opening turns."""
    return [ms for run in runs for ms in run[1:]]


def median_reply(runs: Runs) -> float:
    """The median of those."""
    return statistics.median(replies_in(runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--publicodes", type=Path, help="where npm installed the peer")
    parser.add_argument("--facts", type=int, nargs="+", default=[10, 50, 200, 2000])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(
        "facts  turns  median ms   p90 ms  first ms  peak MB | Publicodes: turns  median ms  ratio"
    )
    for size in options.facts:
        books = [random_rulebook(size, seed) for seed in range(max(3, min(150, 2400 // size)))]
        cases = [book.case(Random(seed)) for seed, book in enumerate(books)]
        interview(books[0], cases[0])
        ours, theirs = [], []
        for _ in range(options.rounds):
            ours.append(list(map(interview, books, cases)))
            if options.publicodes and size <= 500:
                theirs.append(peer_interviews(options.publicodes, books, cases))
        runs = min(ours, key=median_reply)
        replies, median = replies_in(runs), median_reply(runs)
        line = (
            f"{size:5} {len(replies) / len(runs):6.1f} {median:10.2f}"
            f" {statistics.quantiles(replies, n=10)[-1]:8.2f}"
            f" {statistics.median(run[0] for run in runs):9.2f}"
            f" {peak_megabytes(books[0], cases[0]):8.1f}"
        )
        if theirs:
            turns, peer = len(replies_in(theirs[0])) / len(books), min(map(median_reply, theirs))
            line += f" | {turns:17.1f} {peer:10.2f} {peer / median:5.1f}x"
        print(line, flush=True)


if __name__ == "__main__":
    main()
