"""Fuzz a rulebook of several files, with functions, dated constants and wording by language.

python -m fuzz.includes -max_total_time=60
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

from fuzz.inputs import expression, spoilt

with atheris.instrument_imports(include=["askfirst.readers.rulebook", "askfirst.readers.files"]):
    import askfirst.readers.rulebook  # noqa: F401
    from askfirst import Engine, InputError, Rulebook, RuntimeConfig

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True, today="2026-06-01"))
FOLDER = Path(tempfile.mkdtemp(prefix="askfirst-fuzz-"))
FILES = {
    "main.yaml": """\
title: {en: Fuzz, es: Prueba}
include: [part.yaml, {file: fares.csv, with: {Age: n + 1}, as: {Fare: fare}}]
facts:
  some: boolean
  xs:
    type: list
    max: 2
    of: {age: {type: integer, min: 0}, ill: {type: boolean, anyone: some}}
    include: [fares.csv]
functions:
  g(a, c): {value: 'BODY'}
rules:
  r: {value: 'RULE', when: n > 1, next_steps: {otherwise: {en: "Go {n}", fr: "Allez {n}"}}}
goal: r
""",
    "part.yaml": """\
facts:
  n: {type: integer, min: 0, max: 9, ask: {en: "N?", es: "¿N?"}}
  b: boolean
  d: date
  at: time
  dt: datetime
  s: {type: text, pattern: "^[a-z]+$", max_length: 4, secret: true}
constants:
  k: {unit: GBP, from: {2024-04-06: {value: 1, source: Act}, 2026-04-06: 2, 2030-01-01: null}}
  t: {from: {2020-01-01: {0: 0.2, 3: 0.4}}}
functions:
  f(a): max(0, a - 1)
""",
    "fares.csv": "Age,Result: Fare\n< 5,1\n>= 5,2\n",
}
USUAL = {"BODY": "a + f(c)", "RULE": "g(fare, marginal(n, t))"}
ATOMS = [*"nbdsktacx", "at", "dt", "xs", "fare", "some", "0", "2", '"x"', '"09:30"', "today()"]
FORMS = [
    *("f(#)", "g(#, #)", "g(c=#, a=#)", "as_of(#, #)", "marginal(#, #)", "band(#, #)"),
    *("{#: #, #: #}", "band(#, {0: #, 2: #})", "applies(#)", "position(#)", "#[1:]", "#[#]"),
    *("(# + #)", "(# < #)", "(# == #)", "(# if # else #)", "[# for x in # if #]", "[#, #]"),
    *("sum(# for x in xs)", "any(x.ill and # for x in #)", "(#).age", "(#).fare", "len(#)"),
]
REPLIES = ["2", "yes", "no", "skip", "2025-01-01", "09:30", "2026-01-01 09:30", "x", "under 5"]


def one_input(raw):
    """Only InputError escapes from loading, and nothing from the interview that follows."""
    data = atheris.FuzzedDataProvider(raw)
    target = data.PickValueInList([*FILES, *USUAL, "RULE"])
    holes = USUAL | ({target: expression(data, ATOMS, FORMS, 3)} if target in USUAL else {})
    for name, text in FILES.items():
        text = text.replace("BODY", holes["BODY"]).replace("RULE", holes["RULE"])
        text = spoilt(data, text) if name == target else text
        (FOLDER / name).write_text(text, "utf-8", "replace")
    try:
        rules = Rulebook.load(FOLDER / "main.yaml")
    except InputError as error:
        str(error).encode()
        return
    case = ENGINE.start(rules, language=data.PickValueInList(["en", "es", "fr"]))
    for byte in data.ConsumeBytes(5):
        if case.turn.question:
            case.reply(REPLIES[byte % len(REPLIES)])
    json.dumps(case.export())


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
