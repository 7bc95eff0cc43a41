"""Fuzz the claims that `verify` reads: `python -m fuzz.claims -max_total_time=60`."""

import json
import sys
import tempfile
from pathlib import Path

import atheris

from fuzz.inputs import expression, spoilt

with atheris.instrument_imports(include=["askfirst.readers"]):
    import askfirst.readers.claims  # noqa: F401
    from askfirst import Engine, InputError, Rulebook, RuntimeConfig

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
TABLE = Path(tempfile.mkdtemp(prefix="askfirst-fuzz-")) / "table.csv"
TABLE.write_text("N,B,C,D,Result: R,Result: Q\n< 3,yes,x,-,1,x\n-,-,-,-,2,y\n", "utf-8")
RULES = """
facts:
  n: {type: integer, min: 0, max: 9}
  b: boolean
  c: {type: choice, choices: [x, y]}
  d: date
  xs: {type: list, max: 2, of: {a: {type: integer, when: b}}}
functions: {f(a): a + 1}
rules: {r: f(n) * 2, q: {value: c, when: b}}
require: [b or n < 8]
goal: r
"""
BOOKS = [Rulebook.parse(RULES), Rulebook.load(TABLE)]
ATOMS = [*"nbcdrqxN", "xs", "0", "2", "0.5", '"x"', '"X"', '"2026-01-01"', "true", "today()"]
FORMS = [
    *(f"(# {sign} #)" for sign in ["+", "*", "/", "%", "<", "==", "!=", "in", "and", "or"]),
    *("(not #)", "(# if # else #)", "[#, #]", "#[#]", "(#).a", "all(# for x in #)"),
    *("f(#)", "len(#)", "applies(#)", "min(#, #)", "years_between(#, #)"),
]
TESTS = ["b", "(r > n)", "(1 / n < 1)", '(q == "x")', "(d < today())", "any(x.a > n for x in xs)"]
JOINS = ["(# and #)", "(# or #)", "(not #)", "(# == #)", "(# if # else #)"]


def one_input(raw):
    """Only InputError escapes, and a claim and its denial are never both proven."""
    data = atheris.FuzzedDataProvider(raw)
    rules, facts = data.PickValueInList(BOOKS), data.PickValueInList([{}, {"n": 1, "b": True}])
    anything = expression(data, ATOMS, FORMS, 3)
    claim = expression(data, [*TESTS, anything, f"({anything} == r)"], JOINS, 2)
    claim = spoilt(data, claim) if data.ConsumeIntInRange(0, 3) == 3 else claim
    try:
        verdict = ENGINE.verify(rules, claim, facts)
        json.dumps(verdict.to_dict())
        if verdict.status == "proven":
            assert ENGINE.verify(rules, f"not ({claim})", facts).status != "proven", claim
    except InputError as error:
        str(error).encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
