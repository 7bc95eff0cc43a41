"""Random rulebooks, interviewed through the Engine, against Python's evaluation of every case."""

import json
import random
from itertools import product
from types import SimpleNamespace

import pytest

from tests.rulebook.books import ENGINE, parse

DOMAINS = {
    "ok": [False, True],
    "n": [0, 1, 2],
    "kind": ["a", "b", "c"],
    "extra": [1, 2],
    "xs": [0, 1, 2],
    "xs[0].age": [0, 1],
    "xs[1].age": [0, 1],
}
TABLE = {"a": 0, "b": 1, "c": 3}


def number(rng, depth, names):
    if depth == 0:
        return rng.choice([*names, "table[kind]", str(rng.randrange(4))])
    left, right = number(rng, depth - 1, names), number(rng, depth - 1, names)
    return rng.choice(
        [
            f"({left} {rng.choice('+-*')} {right})",
            f"{rng.choice(['min', 'max'])}({left}, {right})",
            f"({left} if {condition(rng, depth - 1, names)} else {right})",
            f"sum(x.age + {left} for x in xs if not x.old)",
            f"max((x.age for x in xs), default={left})",
        ]
    )


def condition(rng, depth, names):
    if depth == 0:
        compared = f"{number(rng, 0, names)} {rng.choice(['<', '>=', '==', '!='])} 1"
        return rng.choice(["ok", 'kind == "a"', 'kind in ["a", "c"]', compared, compared])
    left, right = condition(rng, depth - 1, names), condition(rng, depth - 1, names)
    return rng.choice(
        [
            f"({left} and {right})",
            f"({left} or not {right})",
            f"{number(rng, depth - 1, names)} <= {number(rng, depth - 1, names)}",
            f"{rng.choice(['any', 'all'])}(x.old or {left} for x in xs)",
        ]
    )


def random_book(rng):
    names = ["n", "extra", "len(xs)"]
    items = {"of": {"age": {"type": "integer", "min": 0, "max": 1}}}
    items["rules"] = {"old": rng.choice(["age >= n", "age == 1"])}
    return {
        "facts": {
            "ok": {"type": "boolean", "likelihood": rng.choice([0.1, 0.5])},
            "n": {"type": "integer", "min": 0, "max": 2, "cost": rng.randint(1, 3)},
            "kind": {"type": "choice", "choices": DOMAINS["kind"]},
            "extra": {"type": "integer", "min": 1, "max": 2, "otherwise": rng.randrange(3)}
            | {"when": condition(rng, 0, ["n"])},
            "xs": {"type": "list", "max": 2, **items},
        },
        "constants": {"table": TABLE},
        "rules": {"part": number(rng, 1, names)}
        | {"result": rng.choice([number, condition])(rng, 2, [*names, "part"])},
        "require": [f"{condition(rng, 1, names)} or ok"] * rng.randrange(2),
        "goal": "result",
    }


def cases(book):
    """Each case that meets the requirements: its facts, those that apply, and its result."""
    facts = book["facts"]
    when, part, result, old, required = (
        compile(text, "<rule>", "eval")
        for text in (
            facts["extra"]["when"],
            *book["rules"].values(),
            facts["xs"]["rules"]["old"],
            "".join(book["require"]) or "True",
        )
    )
    for values in product(*DOMAINS.values()):
        case = dict(zip(DOMAINS, values, strict=True))
        names = {**case, "table": TABLE}
        ages = {f"xs[{i}].age": case[f"xs[{i}].age"] for i in range(case["xs"])}
        applies = {"ok", "n", "kind", "xs", *ages, *["extra"] * eval(when, names)}
        names["extra"] = case["extra"] if "extra" in applies else facts["extra"]["otherwise"]
        names["xs"] = [
            SimpleNamespace(age=age, old=eval(old, {**names, "age": age})) for age in ages.values()
        ]
        names["part"] = eval(part, names)
        if eval(required, names):
            yield case, applies, eval(result, names)


def relevant(slot, unknown, possible):
    """Whether, for some values, the slot is in a minimal set of facts that settles the result."""
    others = [name for name in unknown if name != slot]
    for chosen in product([False, True], repeat=len(others)):
        groups = {}
        for each in possible:
            key = tuple(each[0][name] for name, on in zip(others, chosen, strict=True) if on)
            groups.setdefault(key, {}).setdefault(each[0][slot], set()).add(each[2])
        for by_value in groups.values():
            if len(set().union(*by_value.values())) > 1 and 1 in map(len, by_value.values()):
                return True
    return False


@pytest.mark.parametrize("seed", range(40))
def test_no_answer_is_wrong_or_late_and_no_question_is_needless(seed):
    rng = random.Random(seed)
    book = random_book(rng)
    everything, rules = list(cases(book)), parse(json.dumps(book))
    for truth, _, result in rng.sample(everything, 3):
        possible, unknown = everything, list(DOMAINS)
        investigation = ENGINE.start(rules)
        while question := investigation.turn.question:
            slot = question.slot
            assert len({each[2] for each in possible}) > 1, "late"
            assert all(slot in applies for _, applies, _ in possible), "may not apply"
            assert relevant(slot, unknown, possible), "needless"
            unknown.remove(slot)
            possible = [each for each in possible if each[0][slot] == truth[slot]]
            investigation.reply(truth[slot])
        assert {each[2] for each in possible} == {result}, investigation.turn.message
        assert [answer.value for answer in investigation.turn.answers] == [result]
