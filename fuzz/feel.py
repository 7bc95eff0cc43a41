"""Fuzzes FEEL, whole DMN models and tables: only InputError may escape, and what loads must run.

python -m fuzz.feel -max_total_time=60
"""

import csv
import re
import sys
import tempfile
from contextlib import suppress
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

from askfirst import Engine, Rulebook, RuntimeConfig

FOLDER = Path(tempfile.mkdtemp())
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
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
    *("<", ">=", "≤", "=", "[", "]", "(", ")", "..", ",", ";", " ", "-", "%", "$", '"'),
    *("not(", "?"),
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
# A grammar of models. `{x}` is one of the forms of x; `{x?}` may be left out; `{x*}` may repeat.
# The first form of each leads to no more of its kind. `{feel}` is any expression.
MODEL = {
    "model": ["{import?}{types}{inputs}{knowledge?}{service?}{decisions}"],
    "tool": ["", "", "", 'exporter="Camunda Modeler"', 'executionPlatform="Camunda Cloud"'],
    "import": [
        '<import name="lib" namespace="urn:lib"/>',
        '<import name="" namespace="urn:lib" locationURI="lib.dmn"/>',
        '<import name="lib" namespace="urn:model"/>',
        '<import name="lib" namespace="urn:none"/>',
    ],
    "name": ["a", "b", "c"],
    "type": [
        *("", "", "number", "number", "string", "boolean", "integer", "date", "time", "dateTime"),
        *("dayTimeDuration", "list", "context", "Any", "T", "T", "T", "U", "U", "lib.T"),
    ],
    "types": [
        '<itemDefinition name="T" {many?}>{item}</itemDefinition>'
        '<itemDefinition name="U" {many?}>{item}</itemDefinition>'
    ],
    "many": ["", 'isCollection="true"'],
    "item": [
        "<typeRef>{type}</typeRef>",
        "<typeRef>{type}</typeRef><allowedValues>{test}</allowedValues>",
        "<typeRef>{type}</typeRef><typeConstraint>{test}</typeConstraint>",
        *["{component}{component?}"] * 2,
        '<functionItem outputTypeRef="{type}"><parameters typeRef="{type}"/></functionItem>',
    ],
    "component": ['<itemComponent name="{name}" {many?}>{item}</itemComponent>'],
    "inputs": ['<inputData id="a" name="a"><variable typeRef="{type}"/></inputData>{input?}'],
    "input": ['<inputData name="b"><variable name="b" typeRef="{type}"/></inputData>'],
    "knowledge": [
        '<businessKnowledgeModel name="K"><variable name="K" typeRef="{type}"/>'
        "<encapsulatedLogic>{parameter}{box}</encapsulatedLogic></businessKnowledgeModel>"
    ],
    "parameter": ['<formalParameter name="{name}" typeRef="{type}"/>'],
    "service": [
        '<decisionService name="S"><variable name="S" typeRef="{type}"/>{output}{output?}{given}'
        "</decisionService>"
    ],
    "output": ['<outputDecision href="{decision}"/>'],
    "given": ['<inputData href="#a"/>', '<inputDecision href="{decision}"/>'],
    "decision": ["#E", "#E", "#E", "#E", "#D", "urn:lib#E"],
    "decisions": [
        '<decision id="E" name="E"><variable name="E" typeRef="{type}"/>{box?}</decision>'
        '<decision id="D" name="D"><variable name="D" typeRef="{type}"/>{needs?}{box}</decision>'
    ],
    "needs": [
        '<informationRequirement><requiredDecision href="{decision}"/></informationRequirement>'
    ],
    "box": [
        *['<literalExpression typeRef="{own type?}">{text}</literalExpression>'] * 8,
        *['<decisionTable hitPolicy="{policy}">{column}{column}{result}{rule*}</decisionTable>']
        * 3,
        '<decisionTable hitPolicy="{policy}">{column}<output name="a"/>{result}{pair*}'
        "</decisionTable>",
        "<context>{entry*}<contextEntry>{box}</contextEntry></context>",
        "<context>{entry*}</context>",
        "<list>{box*}</list>",
        '<relation><column name="a"/><column name="b"/><row>{box}{box}</row></relation>',
        "<invocation><literalExpression><text>{callee}</text></literalExpression>"
        '<binding><parameter name="{name}"/>{box?}</binding></invocation>',
        "<functionDefinition>{parameter*}{box}</functionDefinition>",
        "<conditional><if>{box}</if><then>{box}</then><else>{box}</else></conditional>",
        "<filter><in>{box}</in><match>{box}</match></filter>",
        '<for iteratorVariable="{name}"><in>{box}</in><return>{box}</return></for>',
        '<some iteratorVariable="{name}"><in>{box}</in><satisfies>{box}</satisfies></some>',
    ],
    "own type": ["", "", "{type}"],
    "entry": ['<contextEntry><variable name="{name}" typeRef="{type}"/>{box}</contextEntry>'],
    "callee": ["K", "S", "lib.K", "E"],
    "policy": [
        *("UNIQUE", "FIRST", "ANY", "PRIORITY", "COLLECT", "RULE ORDER", "OUTPUT ORDER"),
        *(f'COLLECT" aggregation="{each}' for each in ("SUM", "MIN", "COUNT")),
    ],
    "column": [
        '<input><inputExpression typeRef="{type}">{text}</inputExpression>{values?}</input>'
    ],
    "values": ["", "<inputValues>{test}</inputValues>"],
    "result": ['<output name="b" typeRef="{type}">{outputs?}{default?}</output>'],
    "outputs": ["<outputValues>{test}</outputValues>"],
    "default": ["<defaultOutputEntry>{text}</defaultOutputEntry>"],
    "rule": ["<rule>{when}{when}{then}</rule>"],
    "pair": ["<rule>{when}{then}{then}</rule>"],
    "when": ["<inputEntry>{test}</inputEntry>"],
    "then": ["<outputEntry>{text}</outputEntry>", "<outputEntry>{text?}</outputEntry>"],
    "text": [*["<text>{value}</text>"] * 5, "<text>{feel}</text>"],
    "value": [
        *(
            "a",
            "a",
            "b",
            "b",
            "c",
            "1",
            "2",
            '"a"',
            "true",
            "null",
            "a.a",
            "a.b",
            "b.a.a",
            "[1, a]",
        ),
        *("E", "E.b", "lib.E", "lib.a", "K({value})", "S({value})", "today()", '@"2030-01-31"'),
        *("{value} + {value}", "{value} > {value}", "{value} = {value}", "sum({value})"),
    ],
    "test": ["<text>{cell}</text>"],
    "cell": [
        *("-", "[0..9]", "> 0", '"a", "b"', "1, 2", "null", "true", 'not("a")', "count(?) > 1"),
        *(">= {value}", "{value}", "{cell}, {cell}", "{feel}"),
    ],
}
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


def derived(data, form, depth=0):
    """Some text in a form of the grammar MODEL."""

    def filled(part):
        if part[1] == "feel":
            return escape(expression(data, 2))
        forms = MODEL[part[1]][: 1 if depth > 6 else None]
        count = data.PickValueInList({"": [1], "?": [1, 1, 0], "*": [1, 2, 0, 3]}[part[2]])
        return "".join(derived(data, data.PickValueInList(forms), depth + 1) for _ in range(count))

    return re.sub(r"\{([a-z ]+)([?*]?)\}", filled, form)


def models(data):
    """A model with every kind of declaration and box, and another that it may import."""
    for name in ("lib", "model"):
        form = f'<definitions namespace="urn:{name}" {{tool}}>{{model}}</definitions>'
        (FOLDER / f"{name}.dmn").write_text(derived(data, form), "utf-8")
    return FOLDER / "model.dmn", data.PickValueInList(["D", "D", None, "S"])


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
    return path, "D"


def sheet(data):
    def row():
        sizes = (data.ConsumeIntInRange(0, 5) for _ in range(3))
        return ["".join(data.PickValueInList(CELL_PARTS) for _ in range(size)) for size in sizes]

    rows = [row(), ["a", "b", data.PickValueInList(["c", "Result: c"])], row(), row()]
    with (FOLDER / "table.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=data.PickValueInList([",", ";"])).writerows(rows)
    return FOLDER / "table.csv", None


def run(raw):
    data = atheris.FuzzedDataProvider(raw)
    path, goal = data.PickValueInList([dmn, dmn, models, models, sheet])(data)
    try:
        book = (read_dmn if path.suffix == ".dmn" else read_table)(path, goal=goal)
    except InputError:
        return
    problem = load_problem(dump_problem(book.problem))
    facts = {name: data.PickValueInList(VALUES) for name in problem.variables}
    for each in problem.goals:
        show(Evaluation(facts, problem.definitions)(each.expr))
    if data.ConsumeIntInRange(0, 3) == 3:
        given = {name: value for name, value in facts.items() if data.ConsumeBool()}
        with suppress(InputError):
            ENGINE.solve(Rulebook.load(path, goal=goal), facts=given).to_dict()


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
