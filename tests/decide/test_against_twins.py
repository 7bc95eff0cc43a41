"""Each fast path of `decide`, against a twin that has none."""

import csv
import math
from fractions import Fraction
from random import Random

import pytest

from askfirst import Engine, Rulebook
from askfirst.problem.values import identity
from askfirst.reasoning import Reasoner
from askfirst.reasoning.decide import Decider
from tests.reasoning.brute_force import Cases, domain
from tests.reasoning.random_problems import Maker


def some_facts(problem, random):
    known = random.choice((0.5, 0.75, 1))
    variables = (each for each in problem.variables.values() if random.random() < known)
    return {each.name: random.choice(domain(each))[0] for each in variables}


@pytest.mark.parametrize("seed", range(80))
def test_outcomes_are_those_of_trying_every_world(seed):
    random = Random(seed)
    kinds = {"wild": seed % 2, "gates": seed % 3 == 0, "hidden": seed % 7 == 0}
    problem = Maker(seed, require=seed % 5 == 0, **kinds).problem()
    reasoner, cases = Reasoner(problem), Cases(problem)
    decider = Decider(reasoner)
    for facts in (some_facts(problem, random) for _ in range(10)):
        outcome = decider.decide(facts)
        assert outcome.stop == (None if cases.given(facts) else "conflict"), facts
        if not outcome.stop:
            settled = {name: identity(value) for name, value in outcome.settled.items()}
            assert settled == cases.settled(facts), facts
            assert outcome.needs == reasoner.needs(facts), facts
        if outcome.needs and outcome.one_would_do is not None and reasoner.examine(facts).next_slot:
            assert outcome.one_would_do == (reasoner.sufficient_slot(facts) is not None), facts


def formula(random, depth):
    """Arithmetic that is both a rule and Python."""
    if not depth:
        return random.choice(["a", "b", "n", "a", "b", "n", "F(3)", "F(0.1)", "F(2.75)", "F(0)"])
    x, y, z = (formula(random, random.randrange(depth)) for _ in range(3))
    return random.choice(
        [
            *(f"({x} {sign} {y})" for sign in "++--**/%"),
            *(f"{name}({x}, {y})" for name in ("min", "max")),
            *(f"{name}({x})" for name in ("abs", "floor", "ceil", "round", "-")),
            f"round({x}, 2)",
            f"({x} if {y} {random.choice(['<', '<=', '==', '!=', '>', '>='])} {z} else {y})",
        ]
    )


def halves_away(number, places=0):
    size = Fraction(math.floor(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    return size if number >= 0 else -size


PYTHON = {
    "F": lambda number: Fraction(str(number)),
    "floor": lambda number: Fraction(math.floor(number)),
    "ceil": lambda number: Fraction(math.ceil(number)),
    "round": halves_away,
}


@pytest.mark.parametrize("seed", range(40))
def test_compiled_arithmetic_is_that_of_python_fractions(seed):
    random = Random(seed)
    text = f"a + b + n - ({formula(random, 5)})"
    # Written so, a constant divisor of zero is not refused when the rules are read.
    rule = text.replace("F(0)", "(n - n)").replace("F(", "(")
    rules = Rulebook.parse(
        f"facts: {{a: number, b: number, n: integer}}\nrules:\n  r: '{rule}'\ngoal: r"
    )
    numbers = [0, 1, -7, 12, Fraction(1, 10), Fraction(-5, 2), Fraction(1, 3), 10**60 + 1]
    cases = [
        {"a": random.choice(numbers), "b": random.choice(numbers), "n": random.randint(-4, 9)}
        for _ in range(30)
    ]
    for case, decision in zip(cases, Engine().decide(rules, cases), strict=True):
        try:
            expected = eval(text, PYTHON | {name: Fraction(each) for name, each in case.items()})
        except ZeroDivisionError:
            assert (decision.terminal, decision.family) == ("REFUSED", "undefined_result")
        else:
            assert decision.exact == {"r": expected}
            assert type(decision.exact["r"]) is (int if expected.denominator == 1 else Fraction)


COLOURS = ["red", "green", "blue", "amber"]


@pytest.mark.parametrize("ends", ["[)", "(]"])
@pytest.mark.parametrize("count", [3, 20, 300])
def test_a_first_hit_table_gives_what_reading_down_its_rows_does(tmp_path, count, ends):
    random = Random(count)
    rows = [
        (low, low + random.randint(1, 30), random.sample(COLOURS, 2), random.randint(1, 3))
        for low in (random.randrange(100) for _ in range(count))
    ]
    with (tmp_path / "table.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["price", "colour", "Result: out"])
        for low, high, colours, out in rows:
            writer.writerow(
                [f"{ends[0]}{low / 100}..{high / 100}{ends[1]}", ", ".join(colours), out]
            )
        writer.writerow(["", "", 0])

    def first(cents, colour):
        cents -= ends == "(]"
        hits = (out for low, high, listed, out in rows if low <= cents < high and colour in listed)
        return next(hits, 0)

    rules, prices = Rulebook.load(tmp_path / "table.csv"), range(-1, 132)
    named = sorted({colour for row in rows for colour in row[2]})
    cases = [(cents, colour) for cents in [*prices, None] for colour in [*named, None]]
    given = [{"price": cents and cents / 100, "colour": colour} for cents, colour in cases]
    for (cents, colour), decision in zip(cases, Engine().decide(rules, given), strict=True):
        outs = {
            first(each, word)
            for each in (prices if cents is None else [cents])
            for word in ([*named, "other"] if colour is None else [colour])
        }
        assert decision.values == ({"out": min(outs)} if len(outs) == 1 else {}), (cents, colour)
        assert bool(decision.needs) == (len(outs) > 1)
