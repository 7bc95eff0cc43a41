"""`check` and `diff` times as a rulebook grows from 8 programmes to 80.

    python -m benchmarks.proving [--sizes 8 80]

The rulebooks are those of `benchmarks.city`. Each figure is CPU milliseconds, the least of three
runs. `check` includes reading the files, and `diff` does not.
"""

from __future__ import annotations

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from askfirst import Rulebook, check, diff
from benchmarks.city import write_city

EDITS = {
    "one programme": ("food_0.yaml", r"within\((\d+)\)", r"within(1\1)", 1, False),
    "the household": ("household.yaml", r"income <= ", "income < ", 1, False),
    "all, reworded": ("*_*.yaml", r"within\((\d+)\)", r"(not not within(\1))", 0, True),
}
"""The files, a pattern and its replacement, how often it is made, and whether they stay alike."""


def least(work: Callable[[], object], expected: object) -> float:
    """The CPU time of the quickest of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        if (found := work()) != expected:
            raise SystemExit(f"expected {expected}, not {found}")
        times.append(1000 * (time.process_time() - start))
    return min(times)


def _verdict(old: Rulebook, new: Rulebook) -> object:
    result = diff(old, new)
    return result.undecided or result.same


def row(folder: Path, size: int) -> list[float]:
    """The times for one size."""
    path = write_city(folder / "old", size)
    figures, old = [least(lambda: check(path).findings, [])], Rulebook.load(path)
    for name, (files, pattern, replacement, count, same) in EDITS.items():
        edited = write_city(folder / name, size)
        for file in edited.parent.glob(files):
            text, made = re.subn(pattern, replacement, file.read_text(), count=count)
            if not made:
                raise SystemExit(f"{file.name} has no {pattern}")
            file.write_text(text)
        figures.append(least(partial(_verdict, old, Rulebook.load(edited)), same))
    return figures


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[8, 80])
    print("".join(f"{head:>15}" for head in ("programmes", "check", *EDITS)))
    for size in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{size:15}" + "".join(f"{ms:15.0f}" for ms in row(Path(folder), size)))


if __name__ == "__main__":
    main()
