"""`askfirst batch`: rows a second on one core and on all, and memory as the file grows."""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl

STORIES = [
    ("Mia has {a} shells. She finds {b} more. How many shells does she have?", "{sum}"),
    ("Omar had {sum} stamps. He gave {b} stamps to Lena. How many stamps does he have?", "{a}"),
    ("Ivy has {a} boxes. Each box has {b} pens. How many pens does she have?", "{product}"),
]
HEADER = ("id", "text", "key")


def problems(count):
    """Word problems with their right keys, nearly all different."""
    chance = random.Random(0)
    for number in range(count):
        a, b = chance.randint(2, 999), chance.randint(2, 999)
        story = STORIES[number % len(STORIES)]
        yield number, *(part.format(a=a, b=b, sum=a + b, product=a * b) for part in story)


def write(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(HEADER)
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerow(HEADER)
            csv.writer(file).writerows(rows)
        else:
            file.writelines(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in rows)


def measure(folder, suffix, count, jobs):
    """Seconds, CPU seconds, and the megabytes of the largest process."""
    source, out = folder / f"in{suffix}", folder / f"out{suffix}"
    write(source, problems(count))
    command = [sys.executable, "-m", "askfirst", "batch", source, "--out", out, "--jobs", str(jobs)]
    started = time.perf_counter()
    child = subprocess.Popen([*command, "--data-dir", folder], stderr=subprocess.PIPE, text=True)
    summary = child.stderr.read()
    usage = os.wait4(child.pid, 0)[2]
    if f"{count:,} key right." not in summary:
        sys.exit(summary)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="the size of the longest file")
    rows, cores = parser.parse_args().rows, os.cpu_count()
    runs = [(".jsonl", 30, cores), (".jsonl", rows // 20, 1)]
    runs += [(suffix, rows // 20, cores) for suffix in (".jsonl", ".csv", ".xlsx")]
    runs.append((".csv", rows, cores))
    print("format      rows  jobs  seconds   CPU s  rows/s  peak MB")
    for suffix, count, jobs in runs:
        with tempfile.TemporaryDirectory() as folder:
            seconds, cpu, megabytes = measure(Path(folder), suffix, count, jobs)
        figures = f"{seconds:8.1f} {cpu:7.1f} {count / seconds:7.0f} {megabytes:8.0f}"
        print(f"{suffix[1:]:7} {count:8,} {jobs:5} {figures}", flush=True)


if __name__ == "__main__":
    main()
