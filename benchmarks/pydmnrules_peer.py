"""Random workbooks in pyDMNrules' layouts, decided by it and by askfirst.

    pip install pyDMNrules && python -m benchmarks.pydmnrules_peer [--workbooks N]

Each has a glossary, a Decision sheet and a Test sheet, and one table with its rules in rows, in
columns or in a crosstab. A workbook agrees if askfirst gives pyDMNrules' result in every case.
"""

import argparse
import random
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import pyDMNrules
from openpyxl import Workbook
from openpyxl.styles import Border, Side

from askfirst import Engine, InputError, Rulebook

DOUBLE, THIN = Side("double"), Side("thin")
# For each fact: its attribute, cells that share out its values, its allowed values, and cases.
FACTS = {
    "Order Size": ("size", ["<10", "[10..50)", ">=50"], "[0..999]", [3, 10, 50]),
    "Channel": ("channel", ['"web"', '"shop","phone"'], '"web","shop","phone"', ["web", "phone"]),
    "Region": ("region", ["NORTH", "not(NORTH)"], "NORTH,SOUTH", ["NORTH", "SOUTH"]),
    "Member": ("member", [True, False], None, [True, False]),
}
RESULTS = {"Rebate": ("rebate", [1, 2.5, 7]), "Lane": ("lane", ['"fast"', '"slow"', "HOLD"])}


def add_sheet(book, name, rows):
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
    return sheet


def draw_rules(book, rng, facts, layout):
    """Draws the table, and returns the names of its results."""
    policy = rng.choice(["U", "F", "A", "P", "C+", "C>", "C<"])
    results = ["Rebate"] if policy[0] == "C" else rng.sample(list(RESULTS), rng.randint(1, 2))
    tests = list(product(*(FACTS[fact][1] for fact in facts)))
    if policy not in "UA":
        tests = [[rng.choice([cell, cell, "-"]) for cell in rule] for rule in tests]
        tests.append(["-"] * len(facts))
    lines = [[policy, *facts, *results, "Why"]]
    if policy == "P" or rng.random() < 0.4:
        ranks = (",".join(map(str, RESULTS[result][1])) for result in results)
        lines.append([None, *(FACTS[fact][2] for fact in facts), *ranks, None])
    heads = len(lines)
    for number, rule in enumerate(tests, 1):
        lines.append([number, *rule, *(rng.choice(RESULTS[r][1]) for r in results), "a remark"])
    ends = (1 + len(facts), 1 + len(facts) + len(results))
    if layout == "rows":
        sheet = add_sheet(book, "Rules", [["Offer"], *lines])
        for row, column in product(range(2, len(lines) + 2), range(1, len(lines[0]) + 1)):
            sheet.cell(row, column).border = Border(
                left=THIN,
                top=THIN,
                right=DOUBLE if column in ends else THIN,
                bottom=DOUBLE if row == heads + 1 else THIN,
            )
        return results
    numbers, *turned = zip(*lines, strict=True)
    sheet = add_sheet(book, "Rules", [["Offer"], *turned, numbers])
    for row, column in product(range(2, len(turned) + 3), range(1, len(lines) + 1)):
        sheet.cell(row, column).border = Border(
            left=THIN,
            top=THIN,
            right=DOUBLE if column == heads else THIN,
            bottom=DOUBLE if row in ends else THIN,
        )
    return results


def draw_crosstab(book, rng, facts):
    down, across = (FACTS[fact][1] for fact in facts)
    rows = [["Offer"], ["Rebate", None, facts[1]], [None, None, *across]]
    rows += [[facts[0], cell, *(rng.choice([1, 2.5, 7]) for _ in across)] for cell in down]
    sheet = add_sheet(book, "Rules", rows)
    sheet.merge_cells("A2:B3")
    sheet.merge_cells(start_row=2, end_row=2, start_column=3, end_column=2 + len(across))
    sheet.merge_cells(start_row=4, end_row=3 + len(down), start_column=1, end_column=1)
    return ["Rebate"]


def write_workbook(path, rng, layout):
    book = Workbook()
    book.remove(book.active)
    facts = rng.sample(list(FACTS), 2 if layout == "crosstab" else rng.randint(1, 3))
    terms = [[name, "Deal", about[0]] for name, about in (FACTS | RESULTS).items()]
    terms = [terms[0], *([name, None, attribute] for name, _, attribute in terms[1:])]
    heading = ["Variable", "Business Concept", "Attribute"]
    add_sheet(book, "Glossary", [["Glossary"], heading, *terms]).merge_cells("B3:B8")
    steps = [["Decision"], ["Decisions", "Execute Decision Tables"], ["Make an offer", "Offer"]]
    add_sheet(book, "Decision", steps)
    if layout == "crosstab":
        results = draw_crosstab(book, rng, facts)
    else:
        results = draw_rules(book, rng, facts, layout)
    add_sheet(book, "Test", [["Deal"], facts, [FACTS[fact][3][0] for fact in facts]])
    book.save(path)
    return facts, results


def compare(path, facts, results):
    peer = pyDMNrules.DMN()
    if "errors" in peer.load(str(path)):
        return "not loaded by pyDMNrules"
    try:
        rules = Rulebook.load(path)
        for values in product(*(FACTS[fact][3] for fact in facts)):
            case = dict(zip(facts, values, strict=True))
            try:
                status, decided = peer.decide(dict(case))
            except (IndexError, ValueError):  # It fails so on some tables with rules in columns.
                status = {"errors"}
            if "errors" in status:
                return "not decided by pyDMNrules"
            theirs = (decided[-1] if isinstance(decided, list) else decided)["Result"]
            theirs = {name: theirs[name] for name in results}
            turn = Engine().solve(rules, case).to_dict()
            if turn["terminal"] != "ANSWERED":
                return "no answer"
            if turn["answers"][0]["value"] != (theirs if len(results) > 1 else theirs[results[0]]):
                print(f"{path.name} {case}: {turn['answers'][0]['value']}, against {theirs}")
                return "differs"
    except InputError:
        return "error"
    return "agrees"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workbooks", type=int, default=20, help="of each layout")
    count = parser.parse_args().workbooks
    with tempfile.TemporaryDirectory() as folder:
        for layout in ("rows", "columns", "crosstab"):
            outcomes = Counter()
            for seed in range(count):
                path = Path(folder, f"{layout}-{seed}.xlsx")
                outcomes[compare(path, *write_workbook(path, random.Random(seed), layout))] += 1
            print(f"{layout}: {dict(outcomes)}")


if __name__ == "__main__":
    main()
