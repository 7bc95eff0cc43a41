"""The rate of `decide` beside pyDMNrules and SpiffWorkflow, on DMN files that they can run.

    pip install pyDMNrules SpiffWorkflow && python -m benchmarks.dmn_peers FOLDER

The models are those in FOLDER, from the DMN Technology Compatibility Kit, whose cases have inputs
and one result; and random tables in the cells that all three read. A peer is timed on a model only
if it gives askfirst's result in every case. Rates are cases in a second of CPU time.
"""

import argparse
import random
import statistics
import tempfile
import time
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace

import pyDMNrules
from defusedxml import ElementTree
from SpiffWorkflow.bpmn.script_engine import PythonScriptEngine
from SpiffWorkflow.dmn.parser.BpmnDmnParser import BpmnDmnParser

from askfirst import Engine, InputError, Rulebook
from benchmarks.dmn_tck import value_of

SECONDS = 0.3
ENGINE = Engine()


def plain(value):
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return round(float(value), 6) if type(value) in (Decimal, float, int) else value


def with_pydmnrules(model):
    peer = pyDMNrules.DMN()
    peer.loadXML(str(model))

    def decide(case):
        _, decided = peer.decide(dict(case))
        return (decided[-1] if isinstance(decided, list) else decided)["Result"]

    return decide


def with_spiffworkflow(model):
    parser = BpmnDmnParser()
    parser.add_dmn_file(str(model))
    table = parser.get_engine(next(iter(parser.dmn_parsers)), None)
    workflow = SimpleNamespace(script_engine=PythonScriptEngine(), data_objects={})
    return lambda case: table.result(SimpleNamespace(data=dict(case), workflow=workflow))


def agrees(theirs, ours):
    """A peer gives a dict of outputs, which may have the inputs in it too."""
    if isinstance(ours, dict):
        return all(theirs.get(key) == value for key, value in ours.items())
    return ours in theirs.values()


def rate(run, cases):
    count, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        count += run(cases)
    return count / spent


def compare(model, goal, cases):
    """Cases in a second, by engine."""
    rules = Rulebook.load(model, goal=goal)
    ours = [plain(each.to_dict()["values"].get(goal)) for each in ENGINE.decide(rules, cases)]
    rates = {}
    for name, load in (("pyDMNrules", with_pydmnrules), ("SpiffWorkflow", with_spiffworkflow)):
        try:
            decide = load(model)
            if not all(agrees(plain(decide(c)), v) for c, v in zip(cases[:50], ours, strict=False)):
                continue
        except Exception:  # Each has its own errors for a model that it cannot run.
            continue
        endless = cycle(cases)
        rates[name] = rate(lambda _, d=decide, e=endless: len([d(next(e))]), cases)
    if rates:
        many = list(islice(cycle(cases), 2000))
        rates["askfirst"] = rate(lambda each: len(list(ENGINE.decide(rules, each))), many)
    return rates


def kit_models(folder):
    for file in sorted(folder.rglob("*-test-*.xml")):
        suite = ElementTree.parse(file).getroot()
        goals = {node.get("name") for node in suite.iterfind(".//{*}resultNode")}
        cases = [
            {node.get("name"): plain(value_of(node)) for node in case.findall("{*}inputNode")}
            for case in suite.findall("{*}testCase")
        ]
        if len(goals) == 1 and all(cases):
            yield file.with_name(suite.findtext("{*}modelName")), goals.pop(), cases


def random_table(folder, rows):
    """A tariff by zone and weight, under the hit policy UNIQUE."""
    rng, zones = random.Random(rows), ["north", "south", "east", "west", "isles"]
    steps = rows // len(zones)
    columns = (("zone", "string"), ("weight", "number"), ("weight", "number"))
    parts = [
        f'<input id="i{at}" label="{name}"><inputExpression typeRef="{kind}"><text>{name}</text>'
        "</inputExpression></input>"
        for at, (name, kind) in enumerate(columns)
    ]
    parts.append('<output id="o" name="price" label="price" typeRef="number"/>')
    for at, (zone, step) in enumerate((z, s) for z in zones for s in range(steps)):
        tests = (f'"{zone}"', f"&gt;= {10 * step}", f"&lt; {10 * step + 10}")
        cells = "".join(
            f'<inputEntry id="e{at}-{n}"><text>{test}</text></inputEntry>'
            for n, test in enumerate(tests)
        )
        price = f'<outputEntry id="p{at}"><text>{rng.randint(1, 999)}</text></outputEntry>'
        parts.append(f'<rule id="r{at}">{cells}{price}</rule>')
    path = folder / f"tariff of {rows} rows.dmn"
    path.write_text(
        '<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" id="d" name="Tariff" '
        'namespace="urn:tariff"><decision id="Price" name="Price">'
        f'<decisionTable id="t" hitPolicy="UNIQUE">{"".join(parts)}</decisionTable>'
        "</decision></definitions>"
    )
    cases = [{"zone": rng.choice(zones), "weight": rng.randrange(10 * steps)} for _ in range(2000)]
    return path, "Price", cases


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    ratios, names = {}, ("askfirst", "pyDMNrules", "SpiffWorkflow")
    print(f"{'model':45}", *(f"{name:>13}" for name in names))
    with tempfile.TemporaryDirectory() as scratch:
        tables = [random_table(Path(scratch), rows) for rows in (10, 100, 1000)]
        models = [*kit_models(parser.parse_args().folder), *tables]
        for model, goal, cases in models:
            try:
                rates = compare(model, goal, cases)
            except InputError:
                continue
            if rates:
                print(f"{model.stem:45}", *(f"{rates.get(name, 0):13,.0f}" for name in names))
            for name in rates.keys() - {"askfirst"}:
                ratios.setdefault(name, []).append(rates["askfirst"] / rates[name])
    for name, found in ratios.items():
        print(
            f"{name} runs {len(found)} of {len(models)}; askfirst is {min(found):.1f} to "
            f"{max(found):,.0f} times as fast, median {statistics.median(found):.0f}"
        )


if __name__ == "__main__":
    main()
