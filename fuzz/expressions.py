"""Fuzz the rulebook reader and its expressions: nothing but InputError may escape.

python -m fuzz.expressions -max_total_time=60
"""

import sys
from datetime import date

import atheris

with atheris.instrument_imports(include=["askfirst.readers.rulebook", "askfirst.readers.literals"]):
    from askfirst.errors import InputError
    from askfirst.problem.codec import dump_problem
    from askfirst.problem.evaluate import Evaluation
    from askfirst.readers.rulebook import read_rulebook

from askfirst.readers.rulebook.functions import FUNCTIONS
from fuzz.inputs import expression, spoilt

BOOK = """\
title: Fuzz
facts:
  n: {type: integer, min: 0, max: 9, unit: GBP/month, cost: 2}
  p: {type: number, unit: "%", when: b}
  b: {type: boolean, ask: "Up to {k}?", likelihood: 0.2}
  d: {type: date, min: 2000-01-01}
  c: {type: choice, choices: {x: X, y: Y}}
  m: {type: choice, many: true, choices: [x, y], when: b, otherwise: []}
  xs:
    type: list
    max: 2
    name_by: s
    of: {s: text, a: {type: integer, when: b, otherwise: n, ask: "{name} {n}?"}}
    rules: {z: a < 5}
constants:
  k: {value: 3, unit: kg}
  t: &t {x: {0: 1, 1: [2]}, y: {0: 3, 1: [4]}}
  u: {<<: *t}
rules:
  q: {value: n + 1, unit: GBP/month, say: {1: "{p}", otherwise: "{q}"}}
  r: |
    t[c][0] + sum(x.a for x in xs if x.z)
require:
  - p > 0
goal: [r, q]
examples:
  - {today: 2026-01-01, facts: {n: 1, m: [x], xs: [{a: 1}]}, expect: {m: [x], r: 1}}
"""
RULE = "t[c][0] + sum(x.a for x in xs if x.z)"
ATOMS = [*"npbdcmktuqx", "xs", "true", '"x"', '"kg"', '"2020-02-29"', "0", "1", "100", "0.5", "[]"]
FORMS = [
    *(f"(# {sign} #)" for sign in ["+", "-", "*", "/", "//", "%", "**", "<", "==", "in", "and"]),
    *(f"{name}({', '.join('#' * n)})" for name in FUNCTIONS for n in FUNCTIONS[name].arity[:2]),
    *("(not #)", "(-#)", "(# if # else #)", "#[#]", "(#).a", "(#).x", "[#, #]"),
    *("[# for x in # if #]", "[# for x in #]", "max(#, default=#)"),
]


def one_input(raw: bytes) -> None:
    """Whatever loads can be stored and evaluated, and a typed rule never gives null."""
    data = atheris.FuzzedDataProvider(raw)
    mode = data.ConsumeIntInRange(0, 2)
    if mode == 0:
        text = spoilt(data, BOOK)
    else:
        rule = expression(data, ATOMS, FORMS, 4) if mode == 1 else data.ConsumeUnicode(80)
        text = BOOK.replace(RULE, rule)
    try:
        problem = read_rulebook(text).problem
    except InputError as error:
        str(error).encode()
        return
    dump_problem(problem)

    samples = {"boolean": True, "date": date(2020, 2, 29), "text": "x"}
    values = {}
    for name, fact in problem.variables.items():
        picked = fact.choices[0].value if fact.choices else samples.get(fact.type, 1)
        values[name] = (picked,) if fact.many else picked
    for goal in problem.goals:
        assert Evaluation(values, problem.definitions)(goal.expr) is not None, text


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
