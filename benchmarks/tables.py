"""Large decision tables: time to load, to take a turn and to check, and cases a second.

    python -m benchmarks.tables [--rows 1000 10000]

Each table has ten columns of facts. A `tree` table's rows never overlap and leave no gap, as in a
tariff; a `scattered` one has random cells and a last row that takes the rest. Times are CPU time,
but for `askfirst batch`, which uses every core and is timed by the clock, less its start-up.
With zen-engine installed, it runs the same cases on the same table, and the results must agree.
"""

import argparse
import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

from openpyxl import Workbook

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.tools.check import check_file

WORDS = ["red", "green", "blue", "amber", "white", "black"]
COLUMNS = {f"n{at}": range(100) for at in range(5)}
COLUMNS |= {f"w{at}": WORDS for at in range(3)} | {f"b{at}": [True, False] for at in range(2)}
INTERVIEWS = 10
ROWS_TIMES_CASES = 1_000_000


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


def run_batch(folder, cases):
    """The seconds that `askfirst batch` takes, start-up and loading included, and its results."""
    with (folder / "cases.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(cases)
    command = [Path(sys.executable).with_name("askfirst"), "batch", "cases.csv"]
    command += ["--rules", "table.csv", "--out", "out.jsonl", "--data-dir", "data"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    spent = time.perf_counter() - start
    turns = map(json.loads, (folder / "out.jsonl").read_text().splitlines())
    return spent, [turn["answers"][0]["value"] for turn in turns]


def run_zen(rows, cases):
    import zen

    fields = [{"id": name, "name": name, "field": name} for name in [*COLUMNS, "out"]]
    rules = [
        {"_id": str(at), **dict(zip([*COLUMNS, "out"], map(str, row), strict=True))}
        for at, row in enumerate(rows)
    ]
    table = {"hitPolicy": "first", "inputs": fields[:-1], "outputs": fields[-1:], "rules": rules}
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "end", "name": "end", "type": "outputNode"},
    ]
    edges = [
        {"id": a, "sourceId": a, "targetId": b} for a, b in [("in", "table"), ("table", "end")]
    ]
    decision = zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))
    return timed(lambda: [decision.evaluate(case)["result"].get("out") for case in cases])


def measure(shape, count, folder):
    rng, size = random.Random(count), max(ROWS_TIMES_CASES // count, INTERVIEWS)
    boxes = {"tree": tree_rows, "scattered": scattered_rows}[shape](count, rng)
    rows = [[*(cell(*pair) for pair in box.items()), rng.randint(1, 50)] for box in boxes]
    cases = [{name: rng.choice(values) for name, values in COLUMNS.items()} for _ in range(size)]
    write_files(folder, rows)
    loads = [timed(Rulebook.load, folder / f"table.{kind}") for kind in ("csv", "xlsx", "dmn")]
    turns = turn_times(loads[0][1], cases[:INTERVIEWS])
    checking, _ = timed(check_file, folder / "table.csv")
    start_up, _ = run_batch(folder, cases[:1])
    batch, results = run_batch(folder, cases)
    try:
        spent, theirs = run_zen(rows, cases)
        peer = f"{size / spent:8.0f}"
    except ImportError:
        peer, theirs = f"{'-':>8}", results
    if theirs != results:
        sys.exit("askfirst and zen-engine disagree")
    print(
        f"{shape:9} {count:6} {' '.join(f'{spent:6.2f}' for spent, _ in loads)} "
        f"{1000 * statistics.median(turns):8.1f} {1000 * max(turns):8.1f} "
        f"{checking:7.2f} {size / max(batch - start_up, 0.001):8.0f} {peer}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 10_000])
    counts = parser.parse_args().rows
    print(f"{'':16} {'load, s':^20} {'turn, ms':^17} {'check':>7} {'cases a second':^17}")
    print("table       rows    csv   xlsx    dmn   median    worst       s    batch      zen")
    for count in counts:
        for shape in ("tree", "scattered"):
            with tempfile.TemporaryDirectory() as folder:
                measure(shape, count, Path(folder))


if __name__ == "__main__":
    main()
