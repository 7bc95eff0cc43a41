"""Runs the DMN Technology Compatibility Kit's cases through the public API.

    python -m benchmarks.dmn_tck FOLDER [--interview FOLDER]

FOLDER holds models (`*.dmn`) and their cases (`*-test-*.xml`), at any depth. Each model in the
`--interview` folder is interviewed to a result by users who reply at random.

A case passes if each of its results does. One that expects an error passes if the result is null,
or if the error names a fault of the model or of the case, as listed in FAULTS. Any other error is a
refusal. A case with inputs must also give the same results as an interview and through `decide`.
"""

import argparse
import random
import re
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
LEAST = 0.965
VERDICTS = ("passed", "refused", "differs", "wrong")
FAULTS = {
    "wrong number of arguments": r"cannot take \d+ arguments|needs a list",
    "unknown parameter": r"has no parameter `",
    "no such function": r"there is no function `|only a function can be called",
    "malformed literal": r"is not a valid literal",
    "malformed pattern": r"is not valid in XPath|matches empty text",
    "mixed time zones": r"time zone cannot be compared",
    "a key twice": r"keys must be distinct",
    "input of the wrong type": r"is not (text|a number|a (whole )?date|yes or no)\b",
}
ASKING = Engine(RuntimeConfig(ask_serving_enabled=True))
_DURATION = re.compile(
    r"(-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?"
)


class Temporal(str):
    """The text of a date, a time or a duration."""


def value_of(element):
    """The value in an input node, an expected result, a component or a list's item."""
    if (simple := element.find("{*}value")) is not None:
        if simple.get(f"{XSI}nil") == "true":
            return None
        kind, text = simple.get(f"{XSI}type", "").rpartition(":")[2], simple.text or ""
        if kind in ("date", "time", "dateTime", "duration"):
            return Temporal(text)
        return Decimal(text) if kind in NUMERIC else text == "true" if kind == "boolean" else text
    if (items := element.find("{*}list")) is not None:
        nil = items.get(f"{XSI}nil") == "true"
        return None if nil else [value_of(item) for item in items.findall("{*}item")]
    return {part.get("name"): value_of(part) for part in element.findall("{*}component")} or None


def canonical(text):
    """One spelling of a date, a time or a duration. A time keeps its offset."""
    if found := _DURATION.fullmatch(text):
        years, months, days, hours, minutes, seconds = map(Decimal, found.groups("0")[1:])
        sign = -1 if found[1] else 1
        if found[2] or found[3]:
            return "months", sign * (12 * years + months)
        return "seconds", sign * (((24 * days + hours) * 60 + minutes) * 60 + seconds)
    text = re.sub(r"\.\d+", lambda places: places[0].rstrip("0").rstrip("."), text)
    return re.sub(r"[+-]00:00$", "Z", text)


def same(actual, expected):
    if isinstance(expected, dict):
        keys_match = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keys_match and all(same(actual[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        sizes_match = isinstance(actual, list) and len(actual) == len(expected)
        return sizes_match and all(map(same, actual, expected))
    if isinstance(expected, Decimal):
        return type(actual) in (int, float) and abs(Decimal(str(actual)) - expected) <= TOLERANCE
    if isinstance(expected, Temporal):
        return isinstance(actual, str) and canonical(actual) == canonical(expected)
    return type(actual) is type(expected) and actual == expected


def flattened(facts, slots):
    """The facts by the names that an interview asks for them."""
    found = {}
    for name, value in facts.items():
        if isinstance(value, dict) and any(slot.startswith(f"{name}.") for slot in slots):
            found[name] = True
            found |= flattened({f"{name}.{key}": part for key, part in value.items()}, slots)
        else:
            found[name] = value
    return found


def interviewed(rules, facts):
    """The last turn of an interview that starts with no facts, and is told what it asks."""
    replies = flattened(facts, [fact["name"] for fact in rules.describe()["facts"]])
    interview = ASKING.start(rules)
    for _ in range(len(replies) + 50):
        if interview.turn.finished:
            break
        slot = interview.turn.question.slot
        reply = replies.get(slot, replies.get(slot.rpartition(".")[2]))
        if reply is None:
            interview.tell({slot: None})  # A reply of nothing would mean "not sure".
        else:
            interview.reply(reply)
    return interview.turn.to_dict()


def outcome(model, case, node):
    """How one result of a case went: ("passed" | "refused" | "wrong" | "differs", why)."""
    facts = {each.get("name"): value_of(each) for each in case.findall("{*}inputNode")}
    name, expected = node.get("name"), value_of(node.find("{*}expected"))
    goal = case.get("invocableName") or name
    try:
        rules = Rulebook.load(model, goal=goal)
        (decision,) = ASKING.decide(rules, [facts])
        # In the kit, an input that is left out is null.
        complete = facts | dict.fromkeys(decision.needs)
        turn = ASKING.solve(rules, facts=complete).to_dict()
        message = turn["message"]
    except InputError as error:
        turn, message = None, error.message
    if turn is None or turn["terminal"] != "ANSWERED":
        fault = next((fault for fault, words in FAULTS.items() if re.search(words, message)), None)
        if fault and node.get("errorResult") == "true" and "not supported" not in message:
            return "passed", fault
        return "refused", message
    value = result = turn["answers"][0]["value"]
    if goal != name and len(case.findall("{*}resultNode")) > 1 and isinstance(value, dict):
        result = value.get(name)
    if not same(result, expected):
        return "wrong", f"{name} is {result!r}, not {expected!r}"
    if facts:
        (decision,) = ASKING.decide(rules, [complete])
        if list(decision.to_dict()["values"].values()) != [value]:
            return "differs", f"decide gives {decision}"
        last = interviewed(rules, complete)
        if [each["value"] for each in last["answers"]] != [value]:
            return "differs", f"an interview gives {last['message']}"
    return "passed", ""


def run_cases(folder):
    counts, faults = Counter(), Counter()
    for file in sorted(folder.rglob("*-test-*.xml")):
        suite = ElementTree.parse(file).getroot()
        model = file.with_name(suite.findtext("{*}modelName"))
        for case in suite.findall("{*}testCase"):
            found = [outcome(model, case, node) for node in case.findall("{*}resultNode")]
            verdict, why = max(found, key=lambda pair: (VERDICTS.index(pair[0]), pair[1]))
            counts[verdict] += 1
            counts["with inputs"] += verdict == "passed" and case.find("{*}inputNode") is not None
            if verdict != "passed":
                print(f"{verdict}: {file.stem} {case.get('id')}: {why[:300]}")
            elif why:
                faults[why] += 1
    total = sum(counts[verdict] for verdict in VERDICTS)
    print(f"{counts['passed']} of {total} cases pass ({counts['passed'] / max(total, 1):.2%})")
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS[1:]))
    print(f"{counts['with inputs']} with inputs give the same in an interview and through decide")
    print(f"{faults.total()} pass by an error that names their fault: {dict(faults)}")
    return (
        total > 0 and counts["passed"] >= LEAST * total and not counts["wrong"] + counts["differs"]
    )


def reply_to(question, rng):
    if question["choices"]:
        return rng.choice(question["choices"])
    if question["type"] == "boolean":
        return rng.random() < 0.7
    if question["type"] in ("integer", "number"):
        return rng.choice([1, 2, 20, 25, 45, 100, 30_000])
    return f"{rng.randint(1950, 2020)}-06-15"


def run_interviews(folder):
    rng, all_answered = random.Random(1), True
    print(f"{'model':45} {'answered':>8} {'questions':>9} {'median ms':>9} {'worst ms':>9}")
    for model in sorted(folder.glob("*.dmn")):
        rules, ends, times = Rulebook.load(model), Counter(), []
        for _ in range(USERS):
            interview = ASKING.start(rules)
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
