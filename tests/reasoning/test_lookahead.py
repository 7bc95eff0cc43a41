"""The order where `require` links the facts, against trying every case in plain Python."""

import os
from itertools import combinations, product
from random import Random

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.reasoning import rule_analysis
from askfirst.reasoning.planning import cases
from askfirst.reasoning.planning.lookahead import Lookahead
from benchmarks import diagnosis

SEEDS = int(os.environ.get("ASKFIRST_TEST_SEEDS", "8"))
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
DOMAINS = {
    **dict.fromkeys("abcde", (True, False)),
    "n": range(4),
    "colour": ("red", "green", "blue"),
}
DECLARED = {"n": "integer, min: 0, max: 3", "colour": "choice, choices: [red, green, blue]"}


class Theory:
    """Random requirements and a goal, all valid Python, with some facts never asked for."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.hidden = random.sample(sorted(DOMAINS), random.randint(0, 2))
        self.require = [self.clause(random.choice((2, 3, 3))) for _ in range(random.randint(5, 8))]
        self.require.append(f"n + (1 if a else 0) + (1 if b else 0) != {random.randint(1, 4)}")
        self.goal = random.choice(("colour", "e", self.clause(2), f"n if {self.clause(1)} else 9"))
        every = (dict(zip(DOMAINS, values, strict=True)) for values in product(*DOMAINS.values()))
        holds = compile(" and ".join(f"({each})" for each in self.require), "require", "eval")
        self.cases = [(case, eval(self.goal, {}, case)) for case in every if eval(holds, {}, case)]

    def clause(self, length):
        random = self.random
        tests = {"n": f"n > {random.randrange(3)}", "colour": 'colour == "red"'}
        names = random.sample(sorted(DOMAINS), length)
        return " or ".join(random.choice(("", "not ")) + tests.get(name, name) for name in names)

    def text(self):
        facts = [
            f"  {name}: {{type: {DECLARED.get(name, 'boolean')}, ask: false}}"
            if name in self.hidden
            else f"  {name}: {{type: {DECLARED.get(name, 'boolean')}}}"
            for name in DOMAINS
        ]
        require = [f"  - '{each}'" for each in self.require]
        rest = f"rules:\n  result: '{self.goal}'\ngoal: result"
        return "\n".join(["facts:", *facts, "require:", *require, rest])

    def given(self, facts):
        return [(case, value) for case, value in self.cases if facts.items() <= case.items()]

    def settling(self, facts, slots):
        """The numbers of the cases in which the replies to some more facts settle the goal."""
        keyed = [([case[slot] for slot in slots], value) for case, value in self.given(facts)]
        values = {}
        for replies, value in keyed:
            values.setdefault(tuple(replies), set()).add(value)
        return {n for n, (replies, _) in enumerate(keyed) if len(values[tuple(replies)]) == 1}

    def is_relevant(self, slot, facts, askable):
        others = [each for each in askable if each != slot]
        return any(
            self.settling(facts, (*some, slot)) - self.settling(facts, some)
            for size in range(len(others) + 1)
            for some in combinations(others, size)
        )


def interview(theory, random):
    truth, _ = random.choice(theory.cases)
    investigation, facts = ENGINE.start(Rulebook.parse(theory.text())), {}
    askable = [name for name in DOMAINS if name not in theory.hidden]
    while question := investigation.turn.question:
        assert theory.is_relevant(question.slot, facts, askable), facts
        askable.remove(question.slot)
        if random.random() < 0.15:
            investigation.skip()
        else:
            facts[question.slot] = truth[question.slot]
            investigation.tell({question.slot: truth[question.slot]})
    values = {value for _, value in theory.given(facts)}
    assert [each.value for each in investigation.turn.answers] == [*values] * (len(values) == 1)
    assert len(values) == 1 or not theory.settling(facts, askable), facts


def check_theories(seeds):
    for seed in range(seeds):
        if (theory := Theory(seed)).cases:
            interview(theory, Random(seed))


@pytest.fixture
def no_exact_plans(monkeypatch):
    monkeypatch.setattr(rule_analysis, "MAX_TWO_WAY", -1)


@pytest.mark.parametrize("sparse", [cases.MAX_SPARSE, 0])
def test_no_turn_is_wrong_late_or_needless(no_exact_plans, monkeypatch, sparse):
    monkeypatch.setattr(cases, "MAX_SPARSE", sparse)
    check_theories(2 * SEEDS)


def test_giving_up_too_soon_is_caught(no_exact_plans, monkeypatch):
    monkeypatch.setattr(Lookahead, "_hopeful", lambda *_: 0)
    with pytest.raises(AssertionError):
        check_theories(16)


def test_a_case_that_breaks_a_requirement_is_caught(no_exact_plans, monkeypatch):
    monkeypatch.setattr(cases, "_may_be", lambda term, truth, columns, *_: columns.everywhere)
    with pytest.raises(AssertionError):
        check_theories(16)


@pytest.mark.parametrize("style", diagnosis.STYLES)
def test_one_of_sixteen_causes_is_found_in_four_questions(style):
    random = Random(0)
    causes = [
        (*(random.random() < 0.2 for _ in range(8)), *bits)
        for bits in product((True, False), repeat=4)
    ]
    assert diagnosis.questions(causes, style, []) == 4


def test_a_diagnosis_is_within_a_twentieth_of_the_fewest_questions():
    for seed in range(SEEDS // 4):
        causes = diagnosis.random_causes(12, 14, 0.25, seed)
        assert diagnosis.questions(causes, "by sign", []) <= 1.05 * diagnosis.fewest_questions(
            causes
        )
