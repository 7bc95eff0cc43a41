"""Interviews of random households of one to six: questions, returns to a person, and time.

    python -m benchmarks.households [--beside OTHER/.venv/bin/python] [--show] RULES...

RULES are rulebooks with a list called `people`, such as benchmarks/programmes.yaml. A *return* is
a question about someone whom the interview had left for another person or another subject.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarks.interviews import run, worker

SIZES = range(1, 7)


def returns(asked: Sequence[str]) -> int:
    """How often the questions come back to a person."""
    people = (re.match(r"people\[\d+\]|", slot)[0] for slot in asked)
    visits = [person for person, _ in groupby(people) if person]
    return len(visits) - len(set(visits))


def summary(interviews: Sequence[dict[str, Any]], people: int) -> str:
    """Mean questions, returns for each person, and the median and the worst turn."""
    questions = statistics.mean(len(each["asked"]) for each in interviews)
    back = sum(returns(each["asked"]) for each in interviews) / people
    times = [ms for each in interviews for ms in each["ms"]]
    return f"{questions:9.1f} {back:7.2f} {statistics.median(times):9.2f} {max(times):8.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("--beside", nargs="*", default=[], help="Pythons that have other releases")
    parser.add_argument("--each", type=int, default=10, help="households of each size")
    parser.add_argument("--show", action="store_true", help="print what each interview asked")
    options = parser.parse_args()
    sizes = [*SIZES] * options.each
    print(f"{'':18}" + " | questions returns median ms worst ms" * (1 + len(options.beside)))
    with ExitStack() as stack:
        sides = [stack.enter_context(worker(each)) for each in (sys.executable, *options.beside)]
        for rules in options.rules:
            rounds = []
            # The first pays for imports, and is not counted.
            for seed, size in enumerate([1, *sizes]):
                job = {"rules": rules, "seed": seed, "skips": 0, "household": size}
                rounds.append([run(side, job) for side in sides])
                if any(each["settled"] != rounds[-1][0]["settled"] for each in rounds[-1]):
                    sys.exit(f"{job} ends differently")
                if options.show:
                    print(*rounds[-1][0]["asked"])
            columns = (summary(side, sum(sizes)) for side in zip(*rounds[1:], strict=True))
            print(f"{Path(rules).name:18}", *columns, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
