"""Word problems: what algebra finds, how it is written out, and that Z3 agrees."""

import os
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from askfirst.reasoning import Conflict, Findings, GaveUp, Prospect, Reasoner
from askfirst.reasoning.algebra import system
from askfirst.reasoning.analysis import Analysis
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.smt.solver import Solver
from tests.reasoning.doubts import noting_doubts
from tests.reasoning.notation import story, written

SEEDS = 8 * int(os.environ.get("ASKFIRST_TEST_SEEDS", "8"))
VERB = {"verb": ["more", "fewer"]}


@pytest.fixture
def without_z3(monkeypatch):
    monkeypatch.setattr(Solver, "_check", lambda *_: pytest.fail("Z3 was asked"))


def answer(problem, **facts):
    return Reasoner(problem).examine(facts).settled.get("goal")


def steps(problem, **facts):
    proof = Reasoner(problem).proof(facts, ["goal"])
    return [(step.name, step.value, step.working and written(step.working)) for step in proof.steps]


def texts(constraints):
    return [constraint.text for constraint in constraints]


@pytest.mark.parametrize(
    ("equation", "value", "working"),
    [
        ("x == a + b", 15, "add(12, 3)"),
        ("a == x + b", 9, "sub(12, 3)"),
        ("b == a - x", 9, "sub(12, 3)"),
        ("b == x - a", 15, "add(3, 12)"),
        ("a == b * x", 4, "div(12, 3)"),
        ("b == a / x", 4, "div(12, 3)"),
        ("b == x / a", 36, "mul(3, 12)"),
        ("a == 2 * x + b + 1", 4, "div(sub(sub(12, 1), 3), 2)"),
        ("x == ceil(a / 5)", 3, "ceil(div(12, 5))"),
        ("x + x == a", 6, None),
    ],
)
def test_the_unknown_may_stand_anywhere(without_z3, equation, value, working):
    assert steps(story("x", "a == 12", "b == 3", equation))[-1] == ("x", value, working)


def test_arithmetic_is_exact(without_z3):
    assert answer(story("x", "x == 0.1 + 0.2", real="x")) == Fraction(3, 10)


def test_a_proof_leaves_out_what_does_not_bear_on_the_goal(without_z3):
    problem = story("now", "start == 5", "pears == 9", "now == start + 3", "p == pears + some")
    assert steps(problem) == [("start", 5, None), ("now", 8, "add(5, 3)")]


def test_simultaneous_equations_are_one_step(without_z3):
    problem = story("cars", "cars + bikes == 7", "4 * cars + 2 * bikes == 20")
    (step,) = Reasoner(problem).proof({}, ["goal"]).steps
    assert (step.value, len(step.constraints)) == (3, 2)


@pytest.mark.parametrize("extra", [(), ("start == 9",)])
def test_a_quantity_that_cancels_is_not_needed(without_z3, extra):
    problem = story("now - start", "now == start + 3", *extra)
    assert answer(problem) == 3
    assert texts(Reasoner(problem).proof({}, ["goal"]).constraints) == ["now == start + 3"]


def test_a_proof_uses_a_convention_only_if_it_must(without_z3):
    empty = ("convention: start == 0", "now == start + 5")
    assert "start == 0" in texts(Reasoner(story("now", *empty)).proof({}, ["goal"]).constraints)
    told = story("now", *empty, "twice == 10", "twice == 2 * now")
    assert "start == 0" not in texts(Reasoner(told).proof({}, ["goal"]).constraints)


def test_being_whole_can_settle_a_goal():
    problem = story("cars", "4 * cars + 2 * bikes == 6", "cars > 0", "bikes > 0")
    assert answer(problem) == 1
    assert Reasoner(problem).proof({}, ["goal"]).bounds == ("cars",)


@pytest.mark.parametrize(
    ("statements", "clash", "bounds"),
    [
        (["2 * x == 5", "y == 1"], ["2 * x == 5"], ("x",)),
        (["y == 5", "z == 1", "x == y - 8"], ["y == 5", "x == y - 8"], ("x",)),
        (["x == 5", "y == 2", "x == 7"], ["x == 5", "x == 7"], ()),
        (["x + y == 5", "z == 1", "x + y == 6"], ["x + y == 5", "x + y == 6"], ()),
    ],
)
def test_a_conflict_is_the_fewest_statements(without_z3, statements, clash, bounds):
    found = Reasoner(story("x", *statements)).examine({})
    assert (texts(found.constraints), found.bounds) == (clash, bounds)


def test_a_reply_can_be_in_a_conflict(without_z3):
    found = Reasoner(story("now", "now == start - 8", ask="start")).examine({"start": 5})
    assert (found.facts, found.bounds) == (("start",), ("now",))


@pytest.mark.parametrize(("ask", "slot"), [("total bikes", "total"), ("bikes total", "bikes")])
def test_the_earliest_of_equally_good_facts_is_asked(without_z3, ask, slot):
    reasoner = Reasoner(
        story("cars", "4 * cars + 2 * bikes == 90", "total == cars + bikes", ask=ask)
    )
    assert reasoner.examine({}).next_slot == reasoner.sufficient_slot({}) == slot


def test_a_fact_that_settles_the_goal_alone_comes_first(without_z3):
    problem = story("now", "had == a + b", "now == had - 2", ask="a b had")
    assert Reasoner(problem).examine({}).next_slot == "had"


def test_two_missing_facts_are_asked_one_at_a_time(without_z3):
    reasoner = Reasoner(story("cost", "cost == price * count", "x == y + 1", ask="y price count"))
    assert reasoner.sufficient_slot({}) is None
    assert reasoner.prospects({})["goal"].needs == ("price", "count")
    assert reasoner.examine({}).next_slot == "price"
    assert reasoner.examine({"price": 3}).next_slot == "count"
    assert reasoner.examine({"price": 0}).settled == {"goal": 0}


def test_a_reading_is_asked_about_only_if_it_matters(without_z3):
    statements = ("had == 5", "now == had + 3 if verb == 'more' else now == had - 3")
    reasoner = Reasoner(story("now", *statements, choices=VERB))
    assert reasoner.examine({}) == Findings({}, "verb", "goal", "branch")
    assert reasoner.prospects({}) == {"goal": Prospect(("verb",), (2, 8))}
    assert reasoner.proof({"verb": "fewer"}, ["goal"]).facts == ("verb",)
    assert answer(story("had", *statements, choices=VERB)) == 5


def test_an_open_goal_has_bounds(without_z3):
    problem = story("left", "left == 50 - gave", "gave > 0", ask="gave")
    assert Reasoner(problem).prospects({}) == {"goal": Prospect(("gave",), None, 0, 49, True)}


def test_a_fault_in_algebra_is_caught_by_the_check(monkeypatch):
    def hasty(self):
        for clause, form in self.pending:
            name = next(filter(None, form))
            self._solve({name: form[name], "": form[""]}, ((1, clause),))
            return True
        return False

    monkeypatch.setattr(system.System, "_solve_together", hasty)
    assert Reasoner(story("x", "x + y == 5")).examine({}).settled == {}


def test_an_answer_that_is_not_rational_is_not_given():
    assert Reasoner(story("x", "x * x == 2", real="x")).examine({}) == GaveUp("effort")


def test_a_long_story_is_solved_from_either_end(without_z3):
    chain = [f"x{n + 1} == x{n} + 2" for n in range(300)]
    assert answer(story("x300", *chain, "x0 == 1")) == 601
    assert answer(story("x0", *chain, "x300 == 601")) == 1


def test_a_conflict_along_a_long_story_names_every_link():
    chain = [f"x{n + 1} == x{n} + 2" for n in range(100)]
    found = Reasoner(story("x5", "x0 == 1", *chain, "x100 == 999")).examine({})
    assert len(found.constraints) == 102


def test_z3_is_not_imported_for_a_plain_story():
    code = (
        "import sys; from askfirst.reasoning import Reasoner;"
        "from tests.reasoning.notation import story;"
        "r = Reasoner(story('n', 'n == s + 3', ask='s')); r.examine({}); r.prospects({});"
        "r.proof({'s': 1}, ['goal']); print('z3' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "False\n"


def random_story(random):
    def name():
        return random.choice("abcde")

    def equation():
        x, y, z = random.sample("abcde", 3)
        n, m = random.randint(1, 12), random.randint(2, 4)
        forms = [f"{x} == {n}", f"{x} == {y} + {z}", f"{x} == {y} - {n}", f"{x} == {m} * {y}"]
        rare = [
            f"{x} + {m} * {y} == {4 * n}",
            f"{x} > {y}",
            f"{x} == floor({y} / {m})",
            f"{x} == {y} / {m}",
        ]
        return random.choice(2 * forms + rare)

    statements = [equation() for _ in range(random.randint(2, 4))]
    if random.random() < 0.25:
        statements[0] = f"{statements[0]} if verb == 'more' else {equation()}"
    goal = random.choice(["a", "a", "a - b", "a + b"])
    ask = " ".join(random.sample("bcde", random.randint(1, 4)))
    real = random.choice(("", "a b c d e"))
    return story(goal, *statements, ask=ask, real=real, signed=name(), choices=VERB)


def test_algebra_agrees_with_z3():
    doubtful = 0
    for seed in range(SEEDS):
        problem = random_story(Random(seed))
        (goal,), reasoner = problem.goals, Reasoner(problem)
        z3 = Analysis(Premises(problem, {}, problem.constraints))
        with noting_doubts(Solver, "model") as doubts:
            found = reasoner.examine({})
        assert isinstance(found, Conflict) == (z3.consistent() is False), seed
        if isinstance(found, Conflict):
            kept = [*found.constraints, *(problem.variables[name] for name in found.bounds)]
            assert z3.impossible(z3.premises.only(kept)), seed
            for spared in kept:
                assert not z3.impossible(z3.premises.only(s for s in kept if s is not spared)), seed
        elif found.settled:
            proof = reasoner.proof({}, ["goal"])
            kept = [*proof.constraints, *(problem.variables[name] for name in proof.bounds)]
            assert z3.entail(z3.premises.only(kept), {goal: found.settled["goal"]}), seed
        else:
            with noting_doubts(Solver, "model") as more_doubts:
                prospect, slot = reasoner.prospects({})["goal"], reasoner.sufficient_slot({})
                relevant = tuple(z3.relevant(goal, list(problem.variables)))
                sufficient = z3.sufficient([goal])
            assert len(z3.possible(goal) or "many") > 1, seed
            if doubts or more_doubts:
                doubtful += 1
            else:
                assert (prospect.needs, slot) == (relevant, sufficient), seed
                assert found.next_slot in (relevant or [None]), seed
            least, greatest = z3.bounds(goal)
            assert prospect.min is None or least is None or prospect.min <= least, seed
            assert prospect.max is None or greatest is None or prospect.max >= greatest, seed
    assert doubtful <= 4 + SEEDS // 10
