"""Random expressions over lists, items and tables mean what they do in Python."""

import re
from random import Random
from types import SimpleNamespace

from askfirst import InputError
from askfirst.problem import Undefined
from askfirst.problem.evaluate import Evaluation
from askfirst.readers.rulebook import read_rulebook

BOOK = """
facts:
  n: integer
  b: boolean
  o: {type: integer, when: b, otherwise: n + 1}
  c: {type: choice, choices: [x, y, z]}
  m: {type: choice, many: true, choices: [1, 2, 3]}
  xs: {type: list, max: 3, of: {a: integer, ys: {type: list, max: 2, of: {a: integer}}}}
constants:
  rates: {x: {0: 1, 1: 2}, y: {0: 3, 2: 4}}
  lists: {x: [1, 2], y: [], z: [3]}
functions:
  f(n): n + o
rules:
  r: |
    RULE
goal: r
"""
FORMS = {
    # A number, a yes or no, a list of items and a list of numbers. Each capital is a further part.
    "N": "n; o; 0; 2; (N + N); (N // N); f(N); len(L); len(I); sum(L); max(L); min(L, default=N); "
    "rates[c][N]; xs[1].a; xs[0].ys[1].a; (N if B else N); band(N, rates[c]); sum(B for n in L)",
    "B": "b; (N < N); (N in L); (c in rates); (B and B); (B or B); (not B); (L == []); "
    "any(x.a > N for x in I); all(n != N for n in L)",
    "I": "xs; I[1:]; I[:-1]; I[-2:]; (I if B else I); [x for x in I if x.a > N]",
    "L": "m; []; lists[c]; [N, N]; [x.a for x in I if B]; [y.a for x in I for y in x.ys[1:]]; "
    "[y.a for y in xs[1].ys]; L[1:]; L[:-1]; L[1:2]; (L if B else L); band(N, {0: L, 2: L})",
}
PART = re.compile(r"\b[NBIL]\b")


def expression(kind, depth, random):
    forms = [each for each in FORMS[kind].split("; ") if depth or not PART.search(each)]
    return PART.sub(lambda part: expression(part[0], depth - 1, random), random.choice(forms))


def drawn(variable, random):
    options = [choice.value for choice in variable.choices]
    if variable.many:
        return tuple(each for each in options if random.random() < 0.5)
    if options or variable.type == "boolean":
        return random.choice(options or [True, False])
    return random.randint(0, variable.max) if variable.type == "list" else random.randint(-1, 3)


def in_python(text, facts):
    def items(name):
        places = (f"{name}[{place}]" for place in range(facts.get(name, 0)))
        return [SimpleNamespace(a=facts[f"{at}.a"], ys=items(f"{at}.ys")) for at in places]

    other = facts["o"] if facts["b"] else facts["n"] + 1
    names = facts | {
        "o": other,
        "m": list(facts["m"]),
        "xs": items("xs"),
        "rates": {"x": {0: 1, 1: 2}, "y": {0: 3, 2: 4}},
        "lists": {"x": [1, 2], "y": [], "z": [3]},
        "f": lambda n: n + other,
        "band": lambda value, table: table[max(start for start in table if start <= value)],
    }
    value = eval(text, names)
    return tuple(value) if isinstance(value, list) else value


def test_whatever_has_a_value_in_python_has_the_same():
    random, compared = Random(1), 0
    for _ in range(250):
        text = expression(random.choice("NNBL"), random.randint(1, 3), random)
        try:
            problem = read_rulebook(BOOK.replace("RULE", text)).problem
        except InputError:
            continue
        for _ in range(8):
            facts = {name: drawn(each, random) for name, each in problem.variables.items()}
            found = Evaluation(facts, problem.definitions)(problem.goals[0].expr)
            try:
                wanted = in_python(text, facts)
            except (LookupError, ValueError, ZeroDivisionError):
                continue  # Python also works out the parts that cannot matter.
            assert not isinstance(found, Undefined) and found == wanted, (text, facts)
            compared += 1
    assert compared > 1000
