"""The inputs of `benchmarks.limits`. Each is written to a folder, and gives its command."""

import json
import zipfile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"
TABLE = [["Age", "Result: Fee"], ["< 18", 1], ["-", 2]]


def solving(name, content, *arguments):
    """A file of rules, whose content is made only when it is needed."""

    def make(folder, *size):
        (folder / name).write_text(content(*size))
        return ["solve", "--ask", "--rules", name, *arguments]

    return make


def reading(command, name, content, *arguments):
    def make(folder, *size):
        (folder / name).write_text(content(*size))
        (folder / "r.csv").write_text("Age,Result: Fee\n< 18,1\n-,2\n")
        return [command, name, *arguments]

    return make


def story(text):
    return lambda _: ["solve", text()]


def rulebook(parts, *arguments):
    return solving("r.yaml", lambda *size: json.dumps(book(**parts(*size))), *arguments)


def book(goal="x > 1", facts=None, rules=None, constants=None):
    facts, rules = {"x": "integer", **(facts or {})}, {**(rules or {}), "g": goal}
    return {"facts": facts, "constants": constants or {}, "rules": rules, "goal": "g"}


def people(most, **facts):
    return {"type": "list", "max": most, "of": {"age": "integer", **facts}}


def aliases():
    levels = "".join(f"  a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
    return f"constants:\n  a0: &a0 [1]\n{levels}goal: x\n"


def model(inside, *arguments):
    head = '<definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/" name="M">'
    return solving("m.dmn", lambda *size: f"{head}{inside(*size)}</definitions>", *arguments)


def decision(expression, name="D", needs=None):
    need = f'<informationRequirement><requiredDecision href="#{needs}"/></informationRequirement>'
    logic = f"<literalExpression><text>{expression}</text></literalExpression>"
    return f'<decision id="{name}" name="{name}">{need if needs else ""}{logic}</decision>'


def feel(expression, *arguments):
    return model(lambda *size: decision(expression(*size)), *arguments)


def types(depth, width):
    def fields(level):
        field = f'<itemComponent name="f{{}}"><typeRef>T{level + 1}</typeRef></itemComponent>'
        return "".join(map(field.format, range(width)))

    items = "".join(
        f'<itemDefinition name="T{n}">{fields(n)}</itemDefinition>' for n in range(depth)
    )
    return (
        f'{items}<inputData name="x"><variable name="x" typeRef="T0"/></inputData>{decision("x")}'
    )


def workbook(part=SHEET, before=b"</sheetData>", filler=b"", copies=0, rows=lambda: TABLE):
    """A small workbook, with copies of the filler put into one of its parts."""

    def make(folder, *size):
        small = Workbook(write_only=True)
        sheet = small.create_sheet()
        for row in rows(*size):
            sheet.append(row)
        small.save(folder / "small.xlsx")
        packing = {"compression": zipfile.ZIP_DEFLATED, "compresslevel": 1}
        with (
            zipfile.ZipFile(folder / "small.xlsx") as source,
            zipfile.ZipFile(folder / "r.xlsx", "w", **packing) as target,
        ):
            for name in source.namelist():
                start, mark, end = source.read(name).partition(before)
                with target.open(name, "w") as stream:
                    stream.writelines([start, *[filler] * copies * (name == part), mark, end])
        return ["solve", "--ask", "--rules", "r.xlsx"]

    return make


def tariff(rows):
    """Bands of one fact, each for one of a few words."""
    rules = [[f"[{n // 5}..{n // 5 + 1})", f"w{n % 5}", n] for n in range(rows)]
    return [["Age", "Kind", "Result: Fee"], *rules]


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def chain(size):
    return {f"r{n + 1}": f"r{n} + 1" if n else "x" for n in range(size)}


def any_of_pairs(size):
    goal = " or ".join(f"f{n} and f{n + 1}" for n in range(0, size, 2))
    return {"goal": goal, "facts": {f"f{n}": "boolean" for n in range(size)}}


def household(size):
    goal = "sum(p.age for p in ps if p.works) > 100 or any(p.age < 5 for p in ps)"
    return {"goal": goal, "facts": {"ps": people(size, works="boolean")}}


def decisions(size):
    later = (decision(f"D{n} + 1", f"D{n + 1}", f"D{n}") for n in range(size))
    return decision("x * 2", "D0") + "".join(later)


MEGABYTE = b" " * 10**6
BUYS = "Tom has 5 apples. {}How many apples does he have?"
NESTED_LOOPS = "any(a.age + b.age == c.age for a in ps for b in ps for c in ps)"
UNASKED = {"type": "integer", "min": 1, "ask": False}
CUBES = "x**3 + y**3 == z**3"
ROW = b"<row><c><v>1</v></c><c><v>2</v></c></row>"
MERGED = b'<mergeCells><mergeCell ref="A5:ZZ900000"/></mergeCells>'

PAST_LIMITS = {
    "story: characters": (story(lambda: BUYS.format("He buys 3 more. " * 5000)), "characters"),
    "story: quantities": (story(lambda: BUYS.format("He buys 3 more. " * 1000)), "quantities"),
    "story: questions": (story(lambda: BUYS.format(BUYS[20:] * 50)), "questions"),
    "story: digits": (story(lambda: BUYS.format(f"He buys {'9' * 9000} more. ")), "digits"),
    "fact: characters": (rulebook(dict, "--fact", f"x={'1' * 100_000}"), "characters"),
    "rulebook: characters": (solving("r.yaml", lambda: "# note\n" * 10**7), "characters"),
    "rulebook: aliases": (solving("r.yaml", aliases), "alias"),
    "rulebook: keys and values": (rulebook(lambda: {"constants": {"c": [1] * 500_000}}), "keys"),
    "rulebook: depth of YAML": (solving("r.yaml", lambda: "a: " + "[" * 10**6), "deep"),
    "rulebook: facts in lists": (
        rulebook(lambda: {"facts": {"ps": people(1000, pets=people(1000))}}),
        "facts and rules",
    ),
    "rulebook: parts": (
        rulebook(lambda: {"goal": NESTED_LOOPS, "facts": {"ps": people(1000)}}),
        "parts",
    ),
    "rulebook: expression": (rulebook(lambda: {"goal": "x + " * 400_000 + "1"}), "characters"),
    "rulebook: depth of expression": (rulebook(lambda: {"goal": "-" * 400_000 + "x"}), "deep"),
    "rulebook: exponent": (rulebook(lambda: {"goal": "9 ** 9 ** 9"}), "exponent"),
    "rulebook: computed number": (rulebook(lambda: {"goal": "x**x**x"}, "--fact", "x=99"), "large"),
    "rulebook: solver effort": (
        rulebook(lambda: {"goal": CUBES, "facts": dict.fromkeys("xyz", UNASKED)}),
        "limit",
    ),
    "table: rules": (solving("r.csv", lambda: as_csv(tariff(10**6))), "rows"),
    "table: cells": (solving("r.csv", lambda: ("a," * 999 + "b\n") * 20_000), "cells"),
    "table: columns": (solving("r.csv", lambda: ("a," * 100_000 + "b\n") * 2), "columns"),
    "table: line": (solving("r.csv", lambda: "a" * 10**8), "characters"),
    "table: cell": (solving("r.csv", lambda: f"A,B\n{'a' * 100_000},1\n"), "characters"),
    "workbook: unpacked bytes": (workbook(filler=MEGABYTE, copies=600), "MB"),
    "workbook: bytes of a table": (workbook(filler=ROW * 10**4, copies=900), "MB"),
    "workbook: cells of a table": (workbook(filler=ROW * 10**4, copies=100), "cells"),
    "workbook: bytes of text": (workbook("xl/styles.xml", b"<fonts", MEGABYTE, 200), "MB"),
    "workbook: rows": (
        workbook(filler=b'<row r="9999999"><c><v>1</v></c></row>', copies=1),
        "rows",
    ),
    "workbook: cells in a row": (
        workbook(before=b"</row>", filler=b"<c/>" * 10**6, copies=11),
        "MB",
    ),
    "workbook: merged cells": (workbook(SHEET, b"<pageMargins", MERGED, 1), "merged"),
    "DMN: bytes": (model(lambda: " " * 10**8), "MB"),
    "DMN: elements": (model(lambda: "<a/>" * 5_000_000), "elements"),
    "DMN: depth of XML": (model(lambda: "<a>" * 10**6 + "</a>" * 10**6), "deep"),
    "DMN: fields in a type": (model(lambda: types(30, 10)), "fields"),
    "DMN: depth of a type": (model(lambda: types(5000, 1)), "deep"),
    "FEEL: expression": (feel(lambda: "x + " * 10**6 + "1"), "characters"),
    "FEEL: depth": (feel(lambda: "[" * 40_000 + "]" * 40_000), "deep"),
    "FEEL: copies of loops": (
        feel(lambda: "for i in [1, 2, 3, 4, 5, 6, 7, 8, 9] return " * 9 + "x * i"),
        "200,000",
    ),
    "FEEL: size of a value": (feel(lambda: "for i in 1..10 ** 9 return i"), "200,000"),
    "FEEL: steps in a loop": (feel(lambda: "for i in 1..9999, j in 1..9999 return i * j"), "steps"),
    "batch: line": (reading("batch", "b.jsonl", lambda: "a" * 10**8), "bytes"),
    "assess: bytes": (reading("assess", "s.json", lambda: " " * (10**8 + 1)), "MB"),
}
"""Each case, with a word that its refusal must have."""

GROWING = {
    "rulebook: facts": (rulebook(any_of_pairs), 200),
    "rulebook: rules in a chain": (rulebook(lambda n: {"goal": f"r{n}", "rules": chain(n)}), 500),
    "rulebook: items in a list": (rulebook(household), 20),
    "rulebook: entries in a look-up": (
        rulebook(lambda n: {"goal": "t[x] > 1", "constants": {"t": {k: k % 7 for k in range(n)}}}),
        500,
    ),
    "table: rows of CSV": (solving("r.csv", lambda n: as_csv(tariff(n))), 1000),
    "table: rows of XLSX": (workbook(rows=tariff), 1000),
    "table: columns": (
        solving("r.csv", lambda n: as_csv([map("c{}".format, range(n)), *[["yes"] * n] * 10])),
        20,
    ),
    "DMN: decisions in a chain": (model(decisions), 200),
    "FEEL: items in a loop": (feel(lambda n: f"sum(for i in 1..{n} return i * i)"), 5000),
    "batch: cases": (
        reading("batch", "b.csv", lambda n: as_csv([["Age"], *zip(range(n))]), "--rules", "r.csv"),
        500,
    ),
}
"""Each case, with a size at the large end of the usual."""
