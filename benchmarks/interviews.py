"""The median and the worst turn of whole interviews, beside another release.

    python -m benchmarks.interviews --beside OTHER/.venv/bin/python RULES... [--skips 0.1]

RULES are files, or the names of examples. Each side loads a rulebook once, as a server would, and
the two take turns to interview the same people. Their results must agree. Times are CPU times,
and a first interview, which pays for imports, is not counted.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

WORKER = Path(__file__).with_name("interviewer.py")


def worker(python: str) -> subprocess.Popen[str]:
    """One side: a process that interviews with the release that this Python has."""
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-P", WORKER], stdin=pipe, stdout=pipe, text=True)


def run(side: subprocess.Popen[str], job: dict[str, Any]) -> dict[str, Any]:
    """One interview by one side."""
    print(json.dumps(job), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def row(name: str, ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> str:
    """Each side's questions, median turn and worst turn, and the ratios of the times."""
    line = f"{name:28}"
    for side in (ours, theirs):
        line += f" {statistics.mean(len(each['asked']) for each in side):6.1f}"
    for measure in (statistics.median, max):
        mine, other = (measure(ms for each in side for ms in each["ms"]) for side in (ours, theirs))
        line += f" | {mine:7.2f} {other:8.2f} {other / mine:5.1f}x"
    return line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+")
    parser.add_argument("--beside", required=True, help="the Python that has the other release")
    parser.add_argument("--people", type=int, default=20, help="interviews for each rulebook")
    parser.add_argument("--skips", type=float, default=0, help="the share of facts not known")
    options = parser.parse_args()
    print(f"{'ours, then theirs':28} {'questions':>13} | {'median ms':23} | worst ms")
    with ExitStack() as stack:
        sides = [stack.enter_context(worker(each)) for each in (sys.executable, options.beside)]
        for rules in options.rules:
            ours, theirs = [], []
            for seed in range(-1, options.people):
                job = {"rules": rules, "seed": seed, "skips": options.skips}
                mine, other = (run(side, job) for side in sides)
                if mine["settled"] != other["settled"]:
                    sys.exit(f"{job} ends in {mine['settled']} beside {other['settled']}")
                ours.append(mine)
                theirs.append(other)
            print(row(Path(rules).name, ours[1:], theirs[1:]), flush=True)


if __name__ == "__main__":
    main()
