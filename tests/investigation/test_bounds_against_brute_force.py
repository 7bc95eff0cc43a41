"""Bounds and bands on random rules, against every case worked out in plain Python."""

import math
from datetime import date, timedelta
from fractions import Fraction as F
from itertools import pairwise, product
from random import Random

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.readers.literals import read_date
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.smt.prover import Prover

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
DAY = date(2020, 2, 26)
FACTS = """
facts:
  x: {type: number, min: 0, max: 6}
  n: {type: integer, min: 0, max: 6}
  d: {type: date, min: 2020-02-26, max: 2020-03-03}
  b: {type: boolean}
"""
# Every limit on x is a multiple of a half, so the quarters meet every case.
VALUES = {
    "x": [F(k, 4) for k in range(25)],
    "n": list(range(7)),
    "d": [DAY + timedelta(k) for k in range(7)],
    "b": [True, False],
}
NUMBER_WORDS = {
    "<": ["under {}", "less than {}", "<{}"],
    "<=": ["at most {}", "not more than {}", "{} or less", "no more than {}"],
    ">": ["over {}", "more than {}"],
    ">=": ["at least {}", "not less than {}", "{} or more", "not under {}"],
}
DATE_WORDS = {
    "<": ["before {}"],
    "<=": ["on or before {}", "not after {}", "no later than {}"],
    ">": ["after {}"],
    ">=": ["on or after {}", "not before {}", "{} or later"],
}
HOLDS = {"<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}
NAMES = {
    "date": date.fromisoformat,
    "round": lambda number: math.floor(number + F(1, 2)),
    "floor": math.floor,
    "days_between": lambda start, end: (end - start).days,
}


def a_test(random, sums):
    sign, k = random.choice(["<", "<=", ">", ">=", "<", ">=", "=="]), random.randint(1, 5)
    day = f'date("{DAY + timedelta(k)}")'
    tests = [
        *(f"x {sign} {k}", f"2 * x {sign} {k}", f"round(x) {sign} {k}", f"floor(x) {sign} {k}"),
        *(f"max(x, 2) - min(x, 1) {sign} {k}", f"abs(x - 3) {sign} {k % 3}"),
        *(f"n {sign} {k}", f"2 * n {sign} {k}", f"n - round(n / 3) {sign} {k}", "b"),
        *(f"x {sign} ({k} if b else 2)", f"n + (1 if b else 0) {sign} {k}"),
        *(f"d {sign} {day}", f"days_between(d, {day}) {sign} 1"),
    ]
    return random.choice(tests + [f"x + n {sign} {k + 3}", f"(x if b else n) {sign} {k}"] * sums)


def a_rule(random, sums, depth=2):
    if not depth or random.random() < 0.2:
        return a_test(random, sums)
    left, right = (a_rule(random, sums, depth - 1) for _ in range(2))
    return random.choice(
        [f"({left} and {right})", f"({left} or {right})", f"(not {left} or {right})"]
    )


class Rules:
    def __init__(self, seed, sums=2):
        self.random = random = Random(seed)
        goal = a_rule(random, sums)
        if seed % 3 == 0:
            goal = f"2 if {goal} else 1 if {a_test(random, sums)} else 0"
        required = a_rule(random, 0, 1) if seed % 4 == 0 else "True"
        text = FACTS + f"rules:\n  g: '{goal}'\ngoal: g\n"
        self.text = text + (f"require: ['{required}']\n" if required != "True" else "")
        self.book = Rulebook.parse(self.text)
        goal, required = (
            compile(e.replace("n / 3", "F(n, 3)"), "", "eval") for e in (goal, required)
        )
        worlds = (dict(zip(VALUES, each, strict=True)) for each in product(*VALUES.values()))
        names = {**NAMES, "F": F}
        self.worlds = [(w, eval(goal, names, w)) for w in worlds if eval(required, names, w)]

    def outcomes(self, allowed):
        return {g for w, g in self.worlds if all(w[name] in each for name, each in allowed.items())}

    def a_bound(self, name):
        """A bound in words, and the values that it leaves."""
        random, values = self.random, VALUES[name]
        ends = sorted(random.sample(values[::2] if name == "x" else values, 2))
        shown = [str(float(end) if name == "x" else end) for end in ends]
        if random.random() < 0.3:
            form = random.choice(["{} to {}", "between {} and {}"])
            return form.format(*shown), {v for v in values if ends[0] <= v <= ends[1]}
        sign = random.choice(list(HOLDS))
        at = int(sign[0] == "<")
        words = random.choice((DATE_WORDS if name == "d" else NUMBER_WORDS)[sign])
        return words.format(shown[at]), {v for v in values if getattr(v, HOLDS[sign])(ends[at])}


def members(band, name):
    """The values in a band, worked out from its words."""
    parse = read_date if name == "d" else F
    tests = []
    for part in band.replace(" to under ", " or more and under ").split(" and "):
        forms = {
            ("on or before ", ""): "<=", ("on or after ", ""): ">=", ("under ", ""): "<",
            ("before ", ""): "<", ("over ", ""): ">", ("after ", ""): ">", ("up to ", ""): "<=",
            ("", " or less"): "<=", ("", " or more"): ">=",
        }  # fmt: skip
        for (start, end), sign in forms.items():
            if part.startswith(start) and part.endswith(end):
                tests.append((sign, parse(part.removeprefix(start).removesuffix(end))))
                break
        else:
            low, _, high = part.partition(" to ")
            tests += [(">=", parse(low)), ("<=", parse(high or low))]
    kind = F if name == "n" else lambda v: v
    return {v for v in VALUES[name] if all(getattr(kind(v), HOLDS[s])(e) for s, e in tests)}


@pytest.mark.parametrize("seed", range(24))
def test_bounds_settle_just_what_every_case_agrees_on(seed):
    rules = Rules(seed)
    for _ in range(4):
        said = {name: rules.a_bound(name) for name in rules.random.sample("xnd", 2 + seed % 2)}
        facts = {name: text for name, (text, _) in said.items()}
        outcomes = rules.outcomes({name: values for name, (_, values) in said.items()})
        turn, (decision,) = ENGINE.solve(rules.book, facts), ENGINE.decide(rules.book, [facts])
        wanted = {"g": min(outcomes)} if len(outcomes) == 1 else {}
        assert {a.name: a.value for a in turn.answers} == wanted, (rules.text, facts)
        assert (decision.values, decision.terminal) == (wanted, turn.terminal), (rules.text, facts)
        assert (turn.terminal == "CONTRADICTION_DETECTED") == (not outcomes)
        if not outcomes:
            clashing = {each.slot: said[each.slot][1] for each in turn.conflict if each.slot}
            assert not rules.outcomes(clashing)
            for spared in clashing:
                assert rules.outcomes({n: v for n, v in clashing.items() if n != spared})
        elif wanted:
            cited = [
                n
                for n in said
                if any(line.startswith(f"{n.upper()}: ") for line in turn.explanation)
            ]
            assert rules.outcomes({name: said[name][1] for name in cited}) == outcomes


@pytest.mark.parametrize("seed", range(100, 160))
def test_bands_cover_a_fact_in_order_and_nothing_differs_within_one(seed):
    rules = Rules(seed, sums=seed % 2)
    if not rules.worlds:
        return
    truth, outcome = rules.random.choice(rules.worlds)
    investigation = ENGINE.start(rules.book)
    allowed = {name: set(values) for name, values in VALUES.items()}
    while question := investigation.turn.question:
        name, reply = question.slot, truth[question.slot]
        assert len(allowed[name]) == len(VALUES[name]), "a band was not enough"
        left = [(w, g) for w, g in rules.worlds if all(w[n] in allowed[n] for n in allowed)]
        bands = [members(band, name) for band in question.bands]
        assert len(bands) <= 6 and all(max(a) < min(b) for a, b in pairwise(bands))
        for band in bands:
            by_others = {}
            for world, goal in left:
                others = tuple(value for n, value in world.items() if n != name)
                assert world[name] not in band or by_others.setdefault(others, goal) == goal
        if bands:
            assert {w[name] for w, _ in left} <= set().union(*bands), rules.text
            at = next(n for n, band in enumerate(bands) if reply in band)
            reply, allowed[name] = question.bands[at], bands[at]
        else:
            allowed[name] = {reply}
        investigation.reply(reply)
    assert [answer.value for answer in investigation.turn.answers] == [outcome], rules.text


@pytest.mark.parametrize("seed", [seed for seed in range(200, 230) if seed % 4])
def test_the_last_fact_has_a_band_for_each_run_of_one_outcome(seed):
    rules = Rules(seed)
    truth, _ = rules.random.choice(rules.worlds)
    for name in "xnd":
        facts = {n: value for n, value in truth.items() if n != name}
        goals = [
            rules.outcomes({n: {v} for n, v in {**truth, name: v}.items()}) for v in VALUES[name]
        ]
        runs = 1 + sum(a != b for a, b in pairwise(goals))
        question = ENGINE.start(rules.book, facts).turn.question
        assert (question is None) == (runs == 1)
        if question:
            assert len(question.bands) == (runs if runs <= 6 else 0), (rules.text, facts)


@pytest.mark.parametrize("seed", [seed for seed in range(300, 330) if seed % 4])
def test_after_a_skip_a_fact_is_relevant_just_if_it_can_help_to_settle_the_goal(seed):
    rules = Rules(seed, sums=8)
    problem, skipped = rules.book._case.problem, rules.random.choice("xn")
    premises, (goal,) = Premises(problem, {}, ()), problem.goals
    askable = [name for name in VALUES if name != skipped]
    outcomes = {}
    for world, value in rules.worlds:
        outcomes.setdefault(tuple(world[name] for name in askable), set()).add(value)
    settled = {told: min(each) if len(each) == 1 else None for told, each in outcomes.items()}
    can_settle = any(value is not None for value in settled.values())
    assert Prover().determinable(premises, goal.expr, set(askable)) == can_settle, rules.text
    named = Replay({}, problem.definitions).unknowns(goal.expr)
    for at, name in enumerate(askable):
        if name not in named:
            continue  # The analysis rules these out, and never puts them to Z3.
        by_others = {}
        for told, value in settled.items():
            by_others.setdefault(told[:at] + told[at + 1 :], set()).add(value)
        matters = any(len(each) > 1 for each in by_others.values())
        assert Prover().relevant(premises, goal.expr, name, set(askable)) == matters, rules.text


PER_MONTH = {
    "": 1,
    " a month": 1,
    " a year": F(1, 12),
    " a week": F(43, 10),
    "p a week": F(43, 1000),
}


@pytest.mark.parametrize(("sign", "period"), [*product(HOLDS, PER_MONTH)])
def test_a_bound_in_another_period_is_exact_at_its_end(sign, period):
    limit = 1200 * PER_MONTH[period]
    for test, holds in HOLDS.items():
        book = Rulebook.parse(f"""
conversions: {{month: 4.3 weeks}}
facts: {{pay: {{type: number, unit: GBP/month}}}}
rules: {{g: pay {test} {float(limit)}}}
goal: g
""")
        for figure, words in product((1199, 1200, 1201), NUMBER_WORDS[sign]):
            near = (F(k, 2) for k in range(2396, 2405))
            inside = (v for v in near if getattr(v, HOLDS[sign])(figure))
            outcomes = {getattr(v, holds)(1200) for v in inside}
            (decision,) = ENGINE.decide(book, [{"pay": words.format(f"{figure}{period}")}])
            assert decision.error is None
            assert decision.values == ({"g": min(outcomes)} if len(outcomes) == 1 else {})
