"""`decide` and `batch` beside zen-engine, and beside `solve` in another checkout.

    python -m benchmarks.decide tables [--rows 20 1000 10000]
    python -m benchmarks.decide batch [--rows 20] [--cases 100000]
    python -m benchmarks.decide rulebooks FILE... --python OTHER/.venv/bin/python

Times are CPU time. Both sides get the same cases, and a run stops if their results differ.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from askfirst import Engine, Rulebook
from askfirst.problem.items import is_past_the_end
from benchmarks.tables import COLUMNS, cell, scattered_rows, timed, tree_rows
from benchmarks.zen_peer import decision_of

TODAY = "2020-12-01"
WORDS = {
    "region": ["north", "south", "east", "west", "centre", "islands"],
    "product": [f"line {n}" for n in range(40)],
    "channel": ["shop", "web", "phone", "agent"],
}
PEER_SECONDS = 1.0

# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""
SOLVE = """
import json, sys, time
from askfirst import Engine, Rulebook
engine, rules, job = Engine(), Rulebook.load(sys.argv[1]), json.load(sys.stdin)
for case in job["cases"][:3]:
    engine.solve(rules, case, today=job["today"])
start = time.process_time()
turns = [engine.solve(rules, case, today=job["today"]) for case in job["cases"]]
seconds = time.process_time() - start
results = [
    [
        turn.terminal,
        {goal.name: goal.value for goal in turn.goals if goal.status == "determined"},
        sorted({name for goal in turn.goals for name in goal.needs or ()}),
    ]
    for turn in turns
]
json.dump([seconds, results], sys.stdout)
"""


def table_rows(count, prices, rng):
    """A first-hit table in which any row may be the first to fire, and the last takes the rest."""
    words = words_for(count, prices)
    rows = []
    for _ in range(count - 1):
        row = {name: json.dumps(rng.choice(values)) for name, values in words.items()}
        row["channel"] = row["channel"] if rng.random() < 0.5 else ""
        if prices:
            low = rng.randrange(100_000)
            row["price"] = f"[{low / 100:.2f}..{(low + rng.randrange(1, 40_000)) / 100:.2f})"
            row["quantity"] = rng.choice(("", f">= {rng.randrange(50)}", f"< {rng.randrange(100)}"))
        rows.append(row | {"out": str(rng.randrange(1, 500))})
    return [*rows, dict.fromkeys(rows[0], "") | {"out": "0"}]


def words_for(count, prices):
    """More products for a longer table, so that a case is about as likely to match a row."""
    return WORDS | {
        "product": [f"line {n}" for n in range(max(count // (60 if prices else 12), 2))]
    }


def table_cases(count, rows, prices, rng):
    words = words_for(rows, prices)
    for _ in range(count):
        case = {name: rng.choice(values) for name, values in words.items()}
        if prices:
            case |= {"price": rng.randrange(120_000) / 100, "quantity": rng.randrange(100)}
        yield case


def write_csv(path, rows):
    rows = iter(rows)
    first = next(rows)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow("Result: out" if name == "out" else name for name in first)
        writer.writerow(first.values())
        writer.writerows(row.values() for row in rows)


def write_table(path, rows):
    """Random rules may repeat, so the sheet says that the first hit wins."""
    write_csv(path, rows)
    with path.open("a", newline="") as file:
        csv.writer(file).writerow(["Hit policy: first"])


def tables(arguments, folder):
    print("  rows  shape     load s  first s  decide µs     zen µs   ratio")
    for count in arguments.rows or (20, 1000, 10_000):
        for shape in ("words", "prices", "tree", "scattered"):
            measure_table(count, shape, folder)


def table_and_cases(count, shape, size):
    """`tree` and `scattered` are the ten-column tables of `benchmarks.tables`."""
    rng = random.Random(count)
    if shape in ("words", "prices"):
        prices = shape == "prices"
        return table_rows(count, prices, rng), list(table_cases(size, count, prices, rng))
    boxes = (tree_rows if shape == "tree" else scattered_rows)(count, rng)
    rows = [{n: cell(n, v) for n, v in b.items()} | {"out": str(rng.randint(1, 50))} for b in boxes]
    used = {name: values for name, values in COLUMNS.items() if any(row[name] for row in rows)}
    rows = [{name: row[name] for name in (*used, "out")} for row in rows]
    return rows, [{name: rng.choice(each) for name, each in used.items()} for _ in range(size)]


def measure_table(count, shape, folder):
    rows, cases = table_and_cases(count, shape, 20_000)
    write_table(folder / "table.csv", rows)
    loading, rules = timed(lambda: Rulebook.load(folder / "table.csv"))
    first, _ = timed(lambda: list(Engine().decide(rules, cases[:1])))
    seconds, ours = timed(lambda: [each.values["out"] for each in Engine().decide(rules, cases)])
    evaluate, theirs, start = decision_of(rows).evaluate, [], time.process_time()
    for at in range(0, len(cases), 50):
        theirs += [evaluate(case)["result"]["out"] for case in cases[at : at + 50]]
        if time.process_time() - start > PEER_SECONDS:
            break
    peer = (time.process_time() - start) / len(theirs)
    if theirs != ours[: len(theirs)]:
        sys.exit("askfirst and zen-engine disagree")
    each = seconds / len(cases)
    print(
        f"{count:6}  {shape:9} {loading:6.2f} {first:8.2f} "
        f"{each * 1e6:10.1f} {peer * 1e6:10.1f} {peer / each:7.1f}",
        flush=True,
    )


def run(command):
    """A command's seconds by the clock, its CPU seconds, and its peak megabytes."""
    start = time.perf_counter()
    launcher = [sys.executable, "-c", MEASURE, sys.executable, "-m", *command]
    done = subprocess.run(launcher, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, *map(float, done.stdout.split())


def batch(arguments, folder):
    print("  rows    cases  program    clock s   CPU s  peak MB  CPU ratio")
    table, source, ours, theirs = (folder / f"{n}.csv" for n in ("table", "cases", "ours", "zen"))
    for count in arguments.rows or (20,):
        rng = random.Random(count)
        write_table(table, table_rows(count, True, rng))
        for size in (arguments.cases // 10, arguments.cases):
            write_csv(source, table_cases(size, count, True, rng))
            options = ["--rules", table, "--out", ours, "--force", "--data-dir", folder]
            mine = run(["askfirst", "batch", source, *options])
            peer = run(["benchmarks.zen_peer", table, source, theirs])
            with ours.open() as one, theirs.open() as other:
                pairs = zip(csv.DictReader(one), csv.DictReader(other), strict=True)
                if any(a["out"] != b["out"] for a, b in pairs):
                    sys.exit("askfirst and zen-engine disagree")
            for name, (clock, cpu, peak) in (("askfirst", mine), ("zen", peer)):
                figures = f"{clock:9.2f} {cpu:7.2f} {peak:8.0f} {peer[1] / cpu:10.1f}"
                print(f"{count:6} {size:8}  {name:8} {figures}", flush=True)


def random_value(fact, rng):
    if fact["choices"]:
        return rng.sample(fact["choices"], 1) if fact["many"] else rng.choice(fact["choices"])
    if fact["type"] == "boolean":
        return rng.random() < 0.3
    if fact["type"] == "date":
        return (date.fromisoformat(TODAY) - timedelta(rng.randrange(30_000))).isoformat()
    if fact["type"] in ("text", "any"):
        return "Sam"
    low = fact["min"] or 0
    if fact["type"] != "number":
        high = low + 90 if fact["max"] is None else fact["max"]
        return rng.randint(low, min(high, low + 3) if fact["type"] == "list" else high)
    if fact["max"] is None:
        return low if rng.random() < 0.3 else round(low + rng.expovariate(1 / 400), 2)
    return round(rng.uniform(low, fact["max"]), 2)


def random_case(facts, rng):
    """A value for each fact, but for the items past the end of a list."""
    case = {}
    for fact in facts:
        if fact["askable"] and not is_past_the_end(fact["name"], case):
            case[fact["name"]] = random_value(fact, rng)
    return case


def rulebooks(arguments, folder):
    print("rulebook               blank               decide µs    solve µs    ratio")
    for path in arguments.files:
        rules, rng = Rulebook.load(path), random.Random(0)
        facts = rules.describe()["facts"]
        columns = [f["name"] for f in facts if f["type"] != "list" and "[" not in f["name"]]
        columns += [f["name"] for f in facts if "[0]" in f["name"]]
        measure_rulebook(path, rules, "", [random_case(facts, rng) for _ in range(300)], arguments)
        totals = [
            measure_rulebook(path, rules, blank, cases, arguments)
            for blank in columns[: arguments.columns]
            for cases in [[without(random_case(facts, rng), blank) for _ in range(arguments.size)]]
        ]
        if totals:
            report(path, "(mean)", *(sum(each) / len(totals) for each in zip(*totals, strict=True)))


def without(case, blank):
    return {name: value for name, value in case.items() if name != blank}


def measure_rulebook(path, rules, blank, cases, arguments):
    engine = Engine()
    list(engine.decide(rules, cases[:3], today=TODAY))
    seconds, ours = timed(
        lambda: [
            [each.terminal, each.values, sorted(each.needs)]
            for each in engine.decide(rules, cases, today=TODAY)
        ]
    )
    job = json.dumps({"today": TODAY, "cases": cases})
    command = [arguments.python, "-c", SOLVE, path]
    peer, theirs = json.loads(subprocess.check_output(command, input=job, text=True))
    for case, mine, other in zip(cases, ours, theirs, strict=True):
        if mine[:2] != other[:2] or not set(mine[2]) <= set(other[2]):
            sys.exit(f"{case}: decide gives {mine}, and solve {other}")
    report(path, blank or "(none)", seconds / len(cases), peer / len(cases))
    return seconds / len(cases), peer / len(cases)


def report(path, blank, ours, theirs):
    figures = f"{ours * 1e6:10.0f} {theirs * 1e6:11.0f} {theirs / ours:8.1f}"
    print(f"{Path(path).stem:22} {blank:18} {figures}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["tables", "batch", "rulebooks"])
    parser.add_argument("files", nargs="*")
    parser.add_argument("--rows", type=int, nargs="+")
    parser.add_argument("--cases", type=int, default=100_000, help="in the longest batch")
    parser.add_argument("--size", type=int, default=30, help="cases for each blank column")
    parser.add_argument("--columns", type=int, default=20, help="the most to blank, in turn")
    parser.add_argument("--python", default=sys.executable, help="whose `solve` to time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        globals()[arguments.part](arguments, Path(folder))


if __name__ == "__main__":
    main()
