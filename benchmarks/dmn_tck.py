"""Runs the DMN Technology Compatibility Kit's cases through the public API.

    python -m benchmarks.dmn_tck FOLDER [--interview FOLDER]

FOLDER holds models (`*.dmn`) and their cases (`*-test-*.xml`), at any depth. Each model in the
`--interview` folder is interviewed to a result by users who reply at random.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

from defusedxml import ElementTree

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

XSI = "{http://www.w3.org/2001/XMLSchema-instance}"
TOLERANCE = Decimal("1e-8")
"""The kit writes its expected numbers to about 15 digits, and its own runners allow this much."""
NUMERIC = ("decimal", "double", "integer", "int", "long")
USERS = 20


def value_of(element):
    """The value in an input node, an expected result, a component or a list's item."""
    if (simple := element.find("{*}value")) is not None:
        if simple.get(f"{XSI}nil") == "true":
            return None
        kind, text = simple.get(f"{XSI}type", "").rpartition(":")[2], simple.text or ""
        return Decimal(text) if kind in NUMERIC else text == "true" if kind == "boolean" else text
    if (items := element.find("{*}list")) is not None:
        return [value_of(item) for item in items.findall("{*}item")]
    return {part.get("name"): value_of(part) for part in element.findall("{*}component")} or None


def same(actual, expected):
    if isinstance(expected, dict):
        keys_match = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keys_match and all(same(actual[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        sizes_match = isinstance(actual, list) and len(actual) == len(expected)
        return sizes_match and all(map(same, actual, expected))
    if isinstance(expected, Decimal):
        return type(actual) in (int, float) and abs(Decimal(actual) - expected) <= TOLERANCE
    return type(actual) is type(expected) and actual == expected


def faults(engine, model, case):
    """What is wrong with each result of one case."""
    facts = {node.get("name"): value_of(node) for node in case.findall("{*}inputNode")}
    for node in case.findall("{*}resultNode"):
        name, expected = node.get("name"), value_of(node.find("{*}expected"))
        try:
            turn = engine.solve(Rulebook.load(model, goal=name), facts=facts).to_dict()
        except InputError as error:
            yield str(error)
            continue
        if turn["terminal"] != "ANSWERED":
            yield f"{name}: {turn['message']}"
        elif not same(turn["answers"][0]["value"], expected):
            yield f"{name} is {turn['answers'][0]['value']!r}, not {expected!r}"


def run_cases(folder):
    engine, passed, total = Engine(), 0, 0
    for file in sorted(folder.rglob("*-test-*.xml")):
        suite = ElementTree.parse(file).getroot()
        for case in suite.findall("{*}testCase"):
            found = list(faults(engine, file.with_name(suite.findtext("{*}modelName")), case))
            passed, total = passed + (not found), total + 1
            for fault in found:
                print(f"{file.stem} {case.get('id')}: {fault}")
    print(f"{passed} of {total} cases pass")
    return total > 0 and passed == total


def reply_to(question, rng):
    if question["choices"]:
        return rng.choice(question["choices"])
    if question["type"] == "boolean":
        return rng.random() < 0.7
    if question["type"] in ("integer", "number"):
        return rng.choice([1, 2, 20, 25, 45, 100, 30_000])
    return f"{rng.randint(1950, 2020)}-06-15"


def run_interviews(folder):
    engine, rng, all_answered = (
        Engine(RuntimeConfig(ask_serving_enabled=True)),
        random.Random(1),
        True,
    )
    print(f"{'model':45} {'answered':>8} {'questions':>9} {'median ms':>9} {'worst ms':>9}")
    for model in sorted(folder.glob("*.dmn")):
        rules, ends, times = Rulebook.load(model), Counter(), []
        for _ in range(USERS):
            interview = engine.start(rules)
            while not interview.turn.finished:
                reply = reply_to(interview.turn.to_dict()["question"], rng)
                start = time.process_time()
                interview.reply(reply)
                times.append(1000 * (time.process_time() - start))
            ends[interview.turn.terminal] += 1
        all_answered &= ends["ANSWERED"] == USERS
        print(
            f"{model.stem:45} {ends['ANSWERED']:5}/{USERS} {len(times) / USERS:9.1f} "
            f"{statistics.median(times or [0]):9.1f} {max(times, default=0):9.1f}"
        )
    return all_answered


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--interview", type=Path)
    arguments = parser.parse_args()
    passed = run_cases(arguments.folder)
    answered = run_interviews(arguments.interview) if arguments.interview else True
    sys.exit(0 if passed and answered else 1)


if __name__ == "__main__":
    main()
