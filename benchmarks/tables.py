"""Large decision tables: time to load, to take a turn and to check.

    python -m benchmarks.tables [--rows 1000 10000]

Each table has ten columns of facts. A `tree` table's rows never overlap and leave no gap, as in a
tariff; a `scattered` one has random cells and a last row that takes the rest. Times are CPU time.
"""

import argparse
import csv
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

from openpyxl import Workbook

from askfirst import Engine, Rulebook, RuntimeConfig, check

WORDS = ["red", "green", "blue", "amber", "white", "black"]
COLUMNS = {f"n{at}": range(100) for at in range(5)}
COLUMNS |= {f"w{at}": WORDS for at in range(3)} | {f"b{at}": [True, False] for at in range(2)}
INTERVIEWS = 10


def tree_rows(count, rng):
    boxes = [dict(COLUMNS)]
    while len(boxes) < count:
        box = boxes.pop(0)
        name = rng.choice([name for name, values in box.items() if len(values) > 1])
        cut = rng.randint(max(len(box[name]) // 4, 1), max(3 * len(box[name]) // 4, 1))
        boxes += [box | {name: box[name][:cut]}, box | {name: box[name][cut:]}]
    return boxes


def scattered_rows(count, rng):
    def part(values):
        size = rng.randint(1, len(values) // 2)
        start = rng.randint(0, len(values) - size)
        return values[start : start + size] if rng.random() < 0.6 else values

    rows = [{name: part(values) for name, values in COLUMNS.items()} for _ in range(count - 1)]
    return [*rows, dict(COLUMNS)]


def cell(name, values):
    """A unary test that FEEL, a sheet and zen-engine all read alike."""
    if len(values) == len(COLUMNS[name]):
        return ""
    if not isinstance(values, range):
        return ", ".join(map(json.dumps, values))
    if values.start == 0 or values.stop == 100:
        return f"< {values.stop}" if values.start == 0 else f">= {values.start}"
    return f"[{values.start}..{values.stop})"


def write_files(folder, rows):
    grid = [[*COLUMNS, "Result: out"], *rows]
    with (folder / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows(grid)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in grid:
        sheet.append(row)
    book.save(folder / "table.xlsx")
    tags = ["inputEntry"] * len(COLUMNS) + ["outputEntry"]
    parts = [f"<input><inputExpression><text>{n}</text></inputExpression></input>" for n in COLUMNS]
    parts.append('<output name="out"/>')
    for row in rows:
        cells = (
            f"<{t}><text>{escape(str(c))}</text></{t}>" for t, c in zip(tags, row, strict=True)
        )
        parts.append(f"<rule>{''.join(cells)}</rule>\n")
    (folder / "table.dmn").write_text(
        '<definitions><decision name="out"><decisionTable hitPolicy="FIRST">'
        f"{''.join(parts)}</decisionTable></decision></definitions>"
    )


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def turn_times(rules, cases):
    engine, times = Engine(RuntimeConfig(ask_serving_enabled=True)), []
    for case in cases:
        spent, interview = timed(engine.start, rules)
        times.append(spent)
        while not interview.turn.finished:
            times.append(timed(interview.reply, case[interview.turn.question.slot])[0])
        if interview.turn.terminal != "ANSWERED":
            sys.exit(f"{case}: {interview.turn.message}")
    return times


def measure(shape, count, folder):
    rng = random.Random(count)
    boxes = {"tree": tree_rows, "scattered": scattered_rows}[shape](count, rng)
    rows = [[*(cell(*pair) for pair in box.items()), rng.randint(1, 50)] for box in boxes]
    cases = [
        {name: rng.choice(values) for name, values in COLUMNS.items()} for _ in range(INTERVIEWS)
    ]
    write_files(folder, rows)
    loads = [timed(Rulebook.load, folder / f"table.{kind}") for kind in ("csv", "xlsx", "dmn")]
    turns = turn_times(loads[0][1], cases)
    checking, _ = timed(check, folder / "table.csv")
    print(
        f"{shape:9} {count:6} {' '.join(f'{spent:6.2f}' for spent, _ in loads)} "
        f"{1000 * statistics.median(turns):8.1f} {1000 * max(turns):8.1f} "
        f"{checking:7.2f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 10_000])
    counts = parser.parse_args().rows
    print(f"{'':16} {'load, s':^20} {'turn, ms':^17} {'check':>7}")
    print("table       rows    csv   xlsx    dmn   median    worst       s")
    for count in counts:
        for shape in ("tree", "scattered"):
            with tempfile.TemporaryDirectory() as folder:
                measure(shape, count, Path(folder))


if __name__ == "__main__":
    main()
