"""Scores files of rules as people save them: how many are misread, and how many are read.

    python -m benchmarks.files FOLDER... [--show]

Each FOLDER has `files/` and `files.jsonl`. A line names a `file` and the `facts` to solve it with.
`right` is the only answer that may be given, and is absent if none may. With `must_read` the file
is ordinary, and has to give that answer; otherwise a question or an error is right too.
"""

import argparse
import json
import math
import sys
from collections import Counter
from pathlib import Path

from askfirst import Engine, InputError, Rulebook, RuntimeConfig


def same(actual, expected):
    if isinstance(expected, dict):
        keys_match = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keys_match and all(same(actual[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        sizes_match = isinstance(actual, list) and len(actual) == len(expected)
        return sizes_match and all(map(same, actual, expected))
    if type(expected) in (int, float) and type(actual) in (int, float):
        return math.isclose(actual, expected)
    return type(actual) is type(expected) and actual == expected


def outcome(engine, folder, case):
    """right, misread, withheld or crashed, and what was given."""
    try:
        rules = Rulebook.load(folder / "files" / case["file"], goal=case.get("goal"))
        turn = engine.solve(rules, case["facts"]).to_dict()
    except InputError as error:
        return "withheld", error.message
    except Exception as error:
        return "crashed", repr(error)
    if turn["terminal"] != "ANSWERED":
        return "withheld", turn["message"]
    values = {answer["name"]: answer["value"] for answer in turn["answers"]}
    given = values if len(values) > 1 else turn["answers"][0]["value"]
    return "right" if "right" in case and same(given, case["right"]) else "misread", repr(given)


def score(folder, *, show):
    engine, counts = Engine(RuntimeConfig(ask_serving_enabled=True)), Counter()
    lines = (folder / "files.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, filter(str.strip, lines)):
        verdict, given = outcome(engine, folder, case)
        ordinary = bool(case.get("must_read"))
        counts.update([verdict], ordinary=ordinary, read=ordinary and verdict == "right", cases=1)
        if show and verdict != "right" and (ordinary or verdict != "withheld"):
            print(f"{verdict}: {case['file']} {case['facts']}, for {case.get('right')!r}: {given}")
    print(
        f"{folder.name}: {counts['cases']} cases, {counts['misread']} misread, "
        f"{counts['crashed']} crashed; {counts['read']} of {counts['ordinary']} ordinary ones read "
        f"({counts['read'] / max(counts['ordinary'], 1):.0%})"
    )
    return not (counts["misread"] or counts["crashed"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="list each case that falls short")
    arguments = parser.parse_args()
    passed = [score(folder, show=arguments.show) for folder in arguments.folders]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
