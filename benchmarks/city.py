"""Load and turn times as a rulebook grows from 8 programmes to 80.

    python -m benchmarks.city [--sizes 8 24 80] [--people 12]
    python -m benchmarks.city --write FOLDER --sizes 80

The programmes are those of the shipped `city-benefits`, four to a file. A size is reached by
copying its food and housing files, so every size has the same mix. Each copy has its own facts,
rules and income limits, and all share one household. `--areas` copies other files.
"""

from __future__ import annotations

import argparse
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import yaml

from askfirst import Rulebook
from askfirst.runtime.rulebook import EXAMPLES
from benchmarks.interviewer import ENGINE, play

CITY = EXAMPLES / "city-benefits"
AREAS = ("food", "housing")
TODAY = date(2026, 9, 1)


def write_city(folder: Path, programmes: int, areas: Sequence[str] = AREAS) -> Path:
    """Write a rulebook of this many programmes, a multiple of four, and return its main file."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(CITY / "household.yaml", folder)
    shutil.copy(CITY / "childcare.csv", folder)
    files, goals = [], []
    for number, area in enumerate(islice(cycle(areas), programmes // 4)):
        text = _copy((CITY / f"{area}.yaml").read_text(encoding="utf-8"), number // len(areas))
        files.append(f"{area}_{number // len(areas)}.yaml")
        (folder / files[-1]).write_text(text, encoding="utf-8")
        goals += yaml.safe_load(text)["goal"]
    main = folder / "city.yaml"
    main.write_text(yaml.safe_dump({"include": files, "goal": goals}), encoding="utf-8")
    return main


def _copy(text: str, number: int) -> str:
    book = yaml.safe_load(text)
    names = [name for key in ("facts", "constants", "rules") for name in book[key]]
    text = text.replace("    with:", "    as: {Share paid: share_paid}\n    with:")
    text = re.sub(rf"\b({'|'.join(names)}|share_paid)\b", rf"\1_{number}", text)
    return re.sub(r"within\((\d+)\)", lambda found: f"within({int(found[1]) + number})", text)


def interview(rules: Rulebook, seed: int) -> dict:
    """One random household of one to six."""
    held = []

    def first() -> dict:
        held.append(ENGINE.start(rules, today=TODAY))
        return held[0].turn.to_dict()

    found = play(first, lambda reply: held[0].reply(reply).to_dict(), seed, household=1 + seed % 6)
    if found["end"]["terminal"] not in ("ANSWERED", "CONTRADICTION_DETECTED"):
        raise SystemExit(f"seed {seed}: {found['end']['message']}")
    return found


def row(path: Path, people: int) -> str:
    """The CPU time of the quickest of three loads, and of the turns of some interviews."""
    loads = []
    for _ in range(3):
        start = time.process_time()
        rules = Rulebook.load(path)
        loads.append(1000 * (time.process_time() - start))
    played = [*map(partial(interview, rules), range(people))]
    turns = [ms for each in played for ms in each["ms"][:-1]]
    asked = statistics.mean(len(each["asked"]) for each in played)
    last = statistics.median(each["ms"][-1] for each in played)
    figures = (
        min(loads),
        asked,
        statistics.median(turns),
        statistics.mean(turns),
        max(turns),
        last,
    )
    return "".join(f"{figure:12.1f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[8, 80])
    parser.add_argument("--areas", nargs="+", default=AREAS)
    parser.add_argument("--people", type=int, default=12, help="interviews at each size")
    parser.add_argument("--write", type=Path, help="only write the first size to this folder")
    options = parser.parse_args()
    if options.write:
        print(write_city(options.write, options.sizes[0], options.areas))
        return
    import z3  # No turn is charged for importing it.

    z3.Context()
    interview(Rulebook.example("city-benefits"), 0)
    heads = ("programmes", "load ms", "questions", "median ms", "mean ms", "worst ms", "result ms")
    print("".join(f"{head:>12}" for head in heads))
    print(f"{'as shipped':>12}{row(CITY.with_suffix('.yaml'), options.people)}", flush=True)
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            path = write_city(Path(folder), size, options.areas)
            print(f"{size:12}{row(path, options.people)}", flush=True)


if __name__ == "__main__":
    main()
