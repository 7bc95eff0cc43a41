"""Score the English reader on public word problems.

python -m benchmarks.word_problems DATA/word-problems --part check
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from askfirst import Engine, RuntimeConfig, Turn

SETS = (
    "svamp",
    "mawps",
    "asdiv",
    "gsm8k",
    "two-category",
    "two-category-missing",
    "umwp-missing",
    "umwp-other",
)
OUTCOMES = ("right", "wrong", "completed", "misfinished", "needless ask", "none")
FAULTS = ("wrong", "misfinished", "needless ask")


def is_right(turn: Turn, labels: list[float]) -> bool:
    """Whether every number given is among the labels."""

    def agrees(value: float, label: float) -> bool:
        return abs(value - label) <= (0.01 if label % 1 else 1e-9)

    return all(any(agrees(answer.value, label) for label in labels) for answer in turn.answers)


def score(engine: Engine, name: str, row: dict[str, Any]) -> tuple[str, Turn, float]:
    """The row's outcome, its last turn, and the CPU seconds that its first turn took."""
    began = time.process_time()
    investigation = engine.start(row["text"])
    seconds = time.process_time() - began
    turn = investigation.turn
    if turn.terminal == "ANSWERED":
        right = not name.startswith("umwp") and is_right(turn, row["answers"])
        return "right" if right else "wrong", turn, seconds
    if turn.question is None or turn.question.type not in ("integer", "number"):
        return "none", turn, seconds
    if "withheld" not in row:
        return "needless ask" if row["answers"] else "none", turn, seconds
    turn = investigation.reply(str(row["withheld"]))
    if turn.terminal != "ANSWERED":
        return "none", turn, seconds
    return "completed" if is_right(turn, row["answers"]) else "misfinished", turn, seconds


def rows(path: Path) -> Iterator[dict[str, Any]]:
    """The problems in one file."""
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def main() -> None:
    """Print a row of outcomes and times for each set."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds tune/ and check/")
    parser.add_argument("--part", choices=("tune", "check"), default="check")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--failures", action="store_true", help="list them; only for tune")
    options = parser.parse_args()
    if options.failures and options.part != "tune":
        parser.error("check is only ever scored: its failures are not listed")

    engine = Engine(RuntimeConfig(ask_serving_enabled=True))
    engine.solve("Ann has 2 pens. She buys 3 more. How many pens does she have?")
    print(f"{'set':<21}{'rows':>5}", *(f"{name:>13}" for name in OUTCOMES), " median ms  p99 ms")
    overall: Counter[str] = Counter()
    all_times: list[float] = []
    for name in options.sets:
        tally: Counter[str] = Counter()
        times = []
        for row in rows(options.data / options.part / f"{name}.jsonl"):
            outcome, turn, seconds = score(engine, name, row)
            tally[outcome] += 1
            times.append(1000 * seconds)
            if options.failures and outcome in FAULTS:
                print(f"  {outcome}: {row['id']}: {turn.message} Label: {row['answers']}")
        cells = (f"{tally[kind]:>5} ({tally[kind] / len(times):5.1%})" for kind in OUTCOMES)
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{name:<21}{len(times):>5}", *cells, f"{median:>10.2f}{slow:>8.1f}")
        overall += tally
        all_times += times
    given = overall["right"] + overall["wrong"]
    print(f"wrong: {overall['wrong']} of {given} answers ({overall['wrong'] / max(given, 1):.2%})")
    median, slow = statistics.median(all_times), statistics.quantiles(all_times, n=100)[-1]
    print(f"all problems: median {median:.2f} ms, p99 {slow:.1f} ms")


if __name__ == "__main__":
    main()
