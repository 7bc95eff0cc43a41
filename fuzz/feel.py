"""Fuzzes FEEL and the cells of tables: only InputError may escape, and what loads must evaluate.

python -m fuzz.feel -max_total_time=60
"""

import csv
import sys
import tempfile
from datetime import date
from fractions import Fraction
from pathlib import Path
from xml.sax.saxutils import escape

import atheris

with atheris.instrument_imports(include=["askfirst"]):
    from askfirst.errors import InputError
    from askfirst.problem import Record
    from askfirst.problem.codec import dump_problem, load_problem
    from askfirst.problem.display import show
    from askfirst.problem.evaluate import Evaluation
    from askfirst.problem.operators.feel import BUILTINS
    from askfirst.readers.dmn import read_dmn
    from askfirst.readers.tables import read_table

FOLDER = Path(tempfile.mkdtemp())
LEAVES = [
    *("a", "b", "c", "?", "item", "0", "1", "-2", "2.5", "1e90", "null", "true", "[]", "{}"),
    *('""', '"a"', '"."', '"P1Y"', '"2030-01-31"', "[1, 2]", '["a", null]', "{a: 1}", "today()"),
    *('@"2030-01-31"', '@"9999-12-31T23:00:00Z"', '@"10:00:00"', '@"P1D"', '@"-P1M"'),
    *('@"-0001-12-31"', '@"10:00:00.000000001@Asia/Tokyo"', '@"2030-10-27T02:30:00@Europe/Paris"'),
    *("now()", "partial", "f", "abs", '"[1..2]"', r'"(a)\1|[\w-[b]]{2}$"', '"mi"', "[1..3]"),
]
FORMS = [
    *(f"(# {sign} #)" for sign in ("+", "-", "*", "/", "**", "=", "!=", "<", "and", "or", "in")),
    *(f"#.{name}" for name in ("a", "b", "year", "days", "timezone", "start", "time offset")),
    *(f"{name}(#{', #' * more})" for name in (*BUILTINS, "union", "append") for more in range(3)),
    *("-#", "not(#)", "[#, #]", "{a: #, b: #}", "#[#]", "(if # then # else #)", "< #", "[#..#)"),
    *("(for a in # return #)", "(some b in #, c in # satisfies #)", "(# in (#, > #))", "#, #"),
    *("sort(#, function(a, b) #)", "(function(a) #)(#)", "(# instance of list)"),
    *("{f: function(a, b: list<number>) #, r: f(#, #)}.r", "(#)(#)", "(#)(a: #)", "function(a) #"),
    *("(# instance of context<a: function<Any> -> range<date>>)", "(for a in #..# return #)"),
    *("K(#)", "S(#)"),
]
CELL_PARTS = [
    *(
        "<",
        ">=",
        "≤",
        "=",
        "[",
        "]",
        "(",
        ")",
        "..",
        ",",
        ";",
        " ",
        "-",
        "%",
        "$",
        '"',
        "not(",
        "?",
    ),
    *("0", "1", "250", ".", "2030-01-31", "3/4/2030", "9:30", "yes", "null", "a", "b", "*", "+"),
    *("something else", "today()", "Result: ", "Hit policy: ", "priority", "sum", "Allowed "),
]
DECLARED = """
<itemDefinition name="Small"><typeRef>number</typeRef>
  <allowedValues><text>[0..9]</text></allowedValues></itemDefinition>
<itemDefinition name="Pairs" isCollection="true">
  <itemComponent name="a"><typeRef>Small</typeRef></itemComponent></itemDefinition>
<businessKnowledgeModel name="K"><encapsulatedLogic><formalParameter name="k" typeRef="Small"/>
  <literalExpression><text>if k > 0 then K(k - 1) else c</text></literalExpression>
</encapsulatedLogic></businessKnowledgeModel>
<inputData id="p" name="p"><variable name="p" typeRef="Pairs"/></inputData>
<decision id="E" name="E"><literalExpression><text>p.a</text></literalExpression></decision>
<decisionService name="S"><outputDecision href="#E"/><inputData href="#p"/></decisionService>
"""
VALUES = [None, True, 0, Fraction(-7, 2), "a", date(2030, 1, 31), (1, "a"), Record((("a", 1),))]


def expression(data, depth=0):
    choice = data.ConsumeIntInRange(0, 15)
    if choice == 15:
        return data.ConsumeUnicodeNoSurrogates(8)
    if depth > 4 or choice < 6:
        return data.PickValueInList(LEAVES)
    first, *rest = data.PickValueInList(FORMS if choice < 11 else FORMS[:15] + FORMS[-23:]).split(
        "#"
    )
    return first + "".join(expression(data, depth + 1) + part for part in rest)


def dmn(data):
    subject, allowed, test, result = (f"<text>{escape(expression(data))}</text>" for _ in range(4))
    policy = data.PickValueInList(["UNIQUE", "COLLECT", 'COLLECT" aggregation="SUM'])
    values = f"<inputValues>{allowed}</inputValues>" if data.ConsumeIntInRange(0, 3) == 3 else ""
    logic = (
        f'<decisionTable hitPolicy="{policy}"><input><inputExpression>{subject}</inputExpression>'
        f"{values}</input><output/><rule><inputEntry>{test}</inputEntry>"
        f"<outputEntry>{result}</outputEntry></rule></decisionTable>"
    )
    if not data.ConsumeBool():
        logic = f"<literalExpression>{subject}</literalExpression>"
    path = FOLDER / "model.dmn"
    declared = data.PickValueInList(["", "", "number", "Small", "Pairs", "date and time"])
    decision = f'<decision name="D"><variable name="D" typeRef="{declared}"/>{logic}</decision>'
    path.write_text(f"<definitions>{DECLARED}{decision}</definitions>", "utf-8")
    return read_dmn(path, goal="D")


def sheet(data):
    def row():
        sizes = (data.ConsumeIntInRange(0, 5) for _ in range(3))
        return ["".join(data.PickValueInList(CELL_PARTS) for _ in range(size)) for size in sizes]

    rows = [row(), ["a", "b", data.PickValueInList(["c", "Result: c"])], row(), row()]
    with (FOLDER / "table.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=data.PickValueInList([",", ";"])).writerows(rows)
    return read_table(FOLDER / "table.csv")


def run(raw):
    data = atheris.FuzzedDataProvider(raw)
    try:
        book = (sheet if data.ConsumeIntInRange(0, 3) == 3 else dmn)(data)
    except InputError:
        return
    problem = load_problem(dump_problem(book.problem))
    facts = {name: data.PickValueInList(VALUES) for name in problem.variables}
    for goal in problem.goals:
        show(Evaluation(facts, problem.definitions)(goal.expr))


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
