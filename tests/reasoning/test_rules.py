"""Rules and tables: numbers, dates, undefined values, proofs and limits."""

import gc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone
from fractions import Fraction
from random import Random

import pytest

from askfirst import Rulebook
from askfirst.forgetting import forget
from askfirst.problem import OTHER, TODAY, Const, Op, Ref, Row, Table, Undefined, op
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.operators.calendar import OPERATORS as CALENDAR
from askfirst.problem.values import identity
from askfirst.reasoning import Conflict, Findings, GaveUp, Prospect, Reasoner
from askfirst.reasoning.circuit import simplify
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.decide import Decider
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.smt.operators import ENCODINGS
from askfirst.reasoning.smt.prover import Prover
from askfirst.reasoning.smt.solver import Solver
from benchmarks.shaped_rulebooks import configurator
from tests.reasoning.brute_force import Cases
from tests.reasoning.notation import expr, fact, rulebook
from tests.reasoning.random_problems import POLICIES, Maker

X, Y = fact("x", "number"), fact("y", "number", min=0)
BORN = fact("born", "date")
AGE = "years_between(born, date('2026-02-27'))"


def examine(problem, skipped="", **facts):
    return Reasoner(problem).examine(facts, frozenset(skipped.split()))


def test_a_range_settles_a_goal_and_is_named_in_the_proof():
    reasoner = Reasoner(rulebook([X, Y], "x + y > 900"))
    assert reasoner.examine({"x": 950}).settled == {"goal": True}
    assert reasoner.examine({"x": 900}).next_slot == "y"
    assert reasoner.proof({"x": 950}, ["goal"]).bounds == ("y",)
    assert reasoner.proof({"x": 950, "y": 1}, ["goal"]).bounds == ()


@pytest.mark.parametrize(
    "goal",
    [
        "x > 18 or x <= 18",
        "x - x == 0",
        "2 * (x + y) == 2 * x + 2 * y",
        f"{AGE} >= 18 or born > date('2008-02-27')",
        f"({AGE} >= 18) == (add_years(born, 18) <= date('2026-02-27'))",
    ],
)
def test_what_is_always_true_is_never_asked_about(goal):
    assert examine(rulebook([X, Y, BORN], goal)) == Findings({"goal": True}, None)


def test_one_day_keeps_an_age_open():
    assert (
        examine(rulebook([BORN], f"{AGE} >= 18 or born > date('2008-02-28')")).next_slot == "born"
    )


@pytest.mark.parametrize("name", [name for name in CALENDAR if f"calendar.{name}" in ENCODINGS])
def test_the_calendar_is_encoded_as_it_is_evaluated(name):
    random = Random(name)
    for year in (4, 1900, 2000, 2023, 2024, 9000):
        day = date(year, random.choice((1, 3, 3)), 1) - timedelta(days=random.randint(0, 2))
        second = (
            random.randint(-30, 30)
            if name.startswith("add")
            else day + timedelta(random.randint(-800, 800))
        )
        args = [Const(second)] if "_" in name else []
        if "business" in name:
            args.append(Const(tuple(day + timedelta(random.randint(-20, 20)) for _ in range(12))))
        unknown = op("calendar.add_days", Const(day), expr("n - n"))
        goal = op(f"calendar.{name}", unknown, *args)
        problem = rulebook([fact("n", "integer")], goal)
        value = Evaluation({"n": 0}, {})(goal)
        assert Prover().other(Premises(problem, {}, ()), goal, [value]) is None


@pytest.mark.parametrize("relation", ["lt", "le", "gt", "ge", "eq"])
def test_a_threshold_on_an_age_is_folded_to_the_right_day(relation):
    leap = date(2024, 2, 29)
    born, today = Ref("born"), Const(leap)
    sides = [
        (op("calendar.years_between", born, today), 1),
        (op("calendar.months_between", today, born), -11),
        (op("calendar.add_years", born, Const(1)), date(2024, 2, 28)),
        (op("calendar.add_months", born, Const(-1)), date(2023, 1, 28)),
    ]
    for side, limit in sides:
        goal = op(relation, side, Const(limit))
        circuit = Circuit(rulebook([BORN], goal))
        for days in range(330, 400):
            facts = {"born": leap - timedelta(days)}
            (term,) = circuit.goals.values()
            assert circuit.given(facts)(term).value is Evaluation(facts, {})(goal)


def test_a_divisor_is_not_assumed_to_be_other_than_zero():
    problem = rulebook([X, "flag"], "1 / x > 2 and flag")
    assert examine(problem, flag=False).next_slot == "x"
    assert isinstance(examine(problem, flag=False, x=0).settled["goal"], Undefined)
    guarded = rulebook([X, "flag"], "x != 0 and 1 / x > 2 and flag")
    assert examine(guarded, flag=False).settled == {"goal": False}


def test_a_fact_may_be_given_as_null_though_it_is_never_asked_as_one():
    problem = rulebook([X, "flag"], "max(x, 5) < 5", origin="dmn")
    assert examine(problem).settled == {"goal": False}
    assert examine(problem, x=None).settled == {"goal": None}


def test_rows_are_named_after_a_table_that_no_one_row_decides():
    risk = Table(
        (
            Row(expr("x < 5"), Const("high"), "row 1"),
            Row(expr("x >= 5 and ill"), Const("high"), "row 2"),
        ),
        "first",
        Const("low"),
    )
    premium = Table((Row(expr("risk == 'high'"), Const(900), "row 1"),), "first", Const(100))
    problem = rulebook([X, "ill"], "premium", rules={"risk": risk, "premium": premium})
    steps = Reasoner(problem).proof({"ill": True}, ["goal"]).steps
    assert [(step.name, step.rows) for step in steps] == [("risk", None), ("premium", premium.rows)]


def test_an_open_choice_may_be_any_text():
    colours = [fact(name, "choice", choices=("red", OTHER), open=True) for name in "ab"]
    assert examine(rulebook(colours, "a == b"), a="teal").next_slot == "b"


def test_an_operator_without_an_encoding_costs_at_most_a_question():
    word = fact("word", "text")
    assert examine(rulebook([word], "word < 'm'")).next_slot == "word"
    assert examine(rulebook([word], "word < 'm'"), word="a").settled == {"goal": True}
    small = fact("n", "integer", min=1, max=6)
    assert examine(rulebook([small], "gcd(n, 7) == 1")).settled == {"goal": True}


def test_after_a_skip_asking_goes_on_only_while_it_could_settle_the_goal():
    assert examine(rulebook([X, Y], "x + y > 900"), "y").next_slot == "x"
    assert examine(rulebook([X, Y], "x + y > 900"), "x").next_slot is None
    assert examine(rulebook([X, Y], "x + y"), "y").next_slot is None


def test_what_is_still_possible_is_listed_or_bounded():
    n = fact("n", "integer", min=0, max=100)
    assert Reasoner(rulebook([n], "2 * n + 1")).prospects({}) == {
        "goal": Prospect(("n",), None, 1, 201, True)
    }
    assert Reasoner(rulebook([n], "n % 3")).prospects({}) == {"goal": Prospect(("n",), (0, 1, 2))}


def test_a_requirement_pins_down_what_is_never_asked():
    total = fact("total", "number", askable=False)
    reasoner = Reasoner(rulebook([X, Y, total], "total", require=["total == x + y", "x < 99"]))
    assert reasoner.examine({"x": 1}).next_slot == "y"
    assert reasoner.examine({"x": 1, "y": 2}).settled == {"goal": 3}
    assert [each.text for each in reasoner.proof({"x": 1, "y": 2}, ["goal"]).constraints] == [
        "rule 0"
    ]


def test_cost_and_likelihood_order_the_questions():
    assert examine(rulebook(["a", "b"], "a or b")).next_slot == "a"
    assert examine(rulebook([fact("a", cost=2), "b"], "a or b")).next_slot == "b"
    likely = fact("b", likelihood=Fraction(9, 10))
    assert examine(rulebook(["a", likely], "a or b")) == Findings({}, "b", "goal", "rules_in")
    assert examine(rulebook(["a", likely], "a and b")) == Findings({}, "a", "goal", "rules_out")


def test_a_name_is_asked_before_the_question_that_uses_it():
    problem = rulebook([fact("name", "text"), fact("ill", named_by="name")], "ill")
    assert examine(problem).next_slot == "name"
    assert examine(problem, name="Ada").next_slot == examine(problem, "name").next_slot == "ill"


def test_one_goal_can_be_worked_on_alone():
    reasoner = Reasoner(rulebook("ab", "a", "b"))
    assert reasoner.examine({}, goal="goal1").next_slot == "b"


def test_a_proof_names_the_rules_and_facts_that_decided_and_no_others():
    rules = {
        "old": "x >= 66",
        "poor": "y < 100",
        "at_risk": "old or ill",
        "helped": "at_risk or poor",
    }
    reasoner = Reasoner(rulebook([X, Y, "ill"], "helped", rules=rules))
    proof = reasoner.proof({"x": 40, "y": 5, "ill": True}, ["goal"])
    assert [(step.name, step.uses) for step in proof.steps] == [
        ("at_risk", ("ill",)),
        ("helped", ("at_risk",)),
    ]
    assert proof.facts == ("ill",)


def test_a_fact_is_live_until_nothing_open_depends_on_it():
    rules = {"left": "a and b", "right": "c and d"}
    reasoner = Reasoner(rulebook("abcd", "left or right", rules=rules))
    assert reasoner.live({"a": False, "c": True}) == {"right", "c", "d"}


@pytest.mark.parametrize("policy", POLICIES)
def test_a_long_table_gives_what_its_rows_do(policy):
    random = Random(policy)
    variables = [fact(name, "integer", min=0, max=5, nullable=name == "b") for name in "abc"]

    def cell(name):
        low = random.randint(0, 5)
        return expr(
            random.choice((f"{name} == {low}", f"{name} > {low - 0.5} and {name} <= {low + 1}"))
        )

    rows = tuple(
        Row(
            Op("and", tuple(map(cell, random.sample("abc", 3 - n // 55)))), Const(n % 3), f"row {n}"
        )
        for n in range(60)
    )
    table = Table(rows, policy, Const(None))
    problem = rulebook(variables, "result", rules={"result": table}, origin="table")
    cases, reasoner = Cases(problem), Reasoner(problem)
    for world, evaluation, _ in random.sample(cases.worlds, 12):
        facts = {}
        while slot := reasoner.examine(facts).next_slot:
            assert not cases.settled(facts)
            facts[slot] = world[slot]
        assert identity(reasoner.examine(facts).settled["goal"]) == identity(evaluation(table))
        proof = reasoner.proof(world, ["goal"])
        fired = tuple(row for row in rows if evaluation(row.when) is True)
        assert proof.steps[-1].rows == (fired[:1] if policy == "first" else fired)
        assert cases.settled({name: world[name] for name in proof.facts})


def test_folding_and_replay_agree_with_evaluation():
    for seed in range(150):
        maker = Maker(f"fold {seed}", wild=True, gates=True)
        problem = maker.problem()
        cases, circuit = Cases(problem), Circuit(problem)
        world = maker.random.choice(cases.worlds)[0]
        for size in range(len(world) + 1):
            facts = {name: world[name] for name in maker.random.sample(sorted(world), size)}
            for goal in problem.goals:
                term = circuit.given(facts)(circuit.goals[goal])
                replayed = Replay(facts, problem.definitions)(goal.expr)
                claims = [Open.DEFINED if term.support else term.value, replayed]
                for claim in (claim for claim in claims if not isinstance(claim, Open)):
                    assert cases.values(goal.expr, facts) == {identity(claim)}, seed
                assert size < len(world) or not any(isinstance(claim, Open) for claim in claims)


def test_a_fault_in_folding_is_caught_by_the_check(monkeypatch):
    monkeypatch.setattr(simplify, "_by_ranges", lambda *_: True)
    assert examine(rulebook([X], "x > 5")) == GaveUp("unverified")


def test_rules_may_chain_thousands_deep():
    rules = {
        "r0": "a",
        **{f"r{n + 1}": f"r{n} {'and' if n % 2 else 'or'} {'bc'[n % 2]}" for n in range(1500)},
    }
    reasoner = Reasoner(rulebook("abc", "r1500", rules=rules))
    assert reasoner.examine({"b": False, "c": True}).next_slot == "a"
    facts = {"a": True, "b": False, "c": True}
    assert len(reasoner.proof(facts, ["goal"]).steps) == 1501
    sums = {"r0": "x", **{f"r{n + 1}": f"r{n} + y" for n in range(1500)}}
    reasoner = Reasoner(rulebook([X, Y], "r1500 - x >= 0", rules=sums))
    assert reasoner.examine({}).settled == {"goal": True}


def test_a_problem_that_is_too_hard_is_given_up_and_is_no_conflict():
    cubes = [fact(name, "integer", askable=False) for name in "xyz"]
    problem = rulebook(cubes, "x", require=["x ** 3 + y ** 3 + z ** 3 == 114"])
    assert examine(problem) == GaveUp("effort")


def test_threads_that_share_a_reasoner_get_what_one_would():
    maker = Maker("threads", gates=True, require=True, hidden=True)
    problem = maker.problem()
    worlds = [world for world, _, _ in Cases(problem, ()).worlds]
    cases = [dict(list(maker.random.choice(worlds).items())[: n % 4]) for n in range(60)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(Reasoner(problem).examine, cases))
    assert found == [Reasoner(problem).examine(facts) for facts in cases]


@pytest.fixture
def z3_gives_up(monkeypatch):
    monkeypatch.setattr(Solver, "model", lambda *_, **__: GaveUp("effort"))
    monkeypatch.setattr(Solver, "extreme", lambda *_, **__: None)


def test_where_z3_gives_up_few_values_are_tried(z3_gives_up):
    a, b = (fact(name, "integer", min=1, max=70) for name in "ab")
    assert examine(rulebook([a, b], "a * a == 2 * b * b")) == Findings({"goal": False}, None)
    hidden = [replace(each, askable=False) for each in (a, b)]
    pinned = rulebook(hidden, "a + b", require=["a * b == 61 * 67"])
    assert examine(pinned) == Findings({"goal": 128}, None)
    assert isinstance(examine(rulebook(hidden, "a", require=["a * b == 71"])), Conflict)


def test_where_z3_gives_up_many_values_are_not(z3_gives_up):
    a, b = (fact(name, "integer", min=1, max=9999, askable=False) for name in "ab")
    assert examine(rulebook([a, b], "a * a == 2 * b * b")) == GaveUp("effort")


def test_a_bound_is_tight_where_intervals_are_not():
    rules = {"kept": "1900 + y - round((1900 + y) * 0.2)", "net": "kept - (1500 - round(kept / 2))"}
    prospects = Reasoner(rulebook([Y], "max(0, 969 - round(net * 0.3))", rules=rules)).prospects({})
    assert prospects == {"goal": Prospect(("y",), None, 0, 735, True)}


def test_a_long_sum_is_asked_about_without_z3(z3_gives_up, monkeypatch):
    monkeypatch.setattr(Solver, "model", lambda *_, **__: pytest.fail("Z3 was asked"))
    parts = [fact(f"q{n}", "integer", min=0, max=4) for n in range(100)]
    score = Op("add", tuple(Ref(each.name) for each in parts))
    reasoner, facts = Reasoner(rulebook(parts, op("ge", score, Const(200)))), {}
    for _ in range(5):
        facts[reasoner.examine(facts).next_slot] = 1
    assert list(facts) == ["q0", "q1", "q2", "q3", "q4"]


def test_options_that_define_unasked_parts_are_asked_about_without_z3(monkeypatch):
    monkeypatch.setattr(Solver, "model", lambda *_, **__: pytest.fail("Z3 was asked"))
    reasoner, facts = Rulebook.parse(configurator(80))._case.reasoner, {}
    for turn in range(10):
        facts[reasoner.examine(facts).next_slot] = turn % 3 == 0
    assert len(facts) == 10 and None not in facts


def test_kept_work_tells_equal_values_apart():
    reasoner = Reasoner(rulebook([fact("x", "any"), "flag"], "x", origin="dmn"))
    noon = datetime(2024, 1, 1, 12, tzinfo=UTC)
    for value in (1, True, (1,), (True,), noon, noon.astimezone(timezone(timedelta(hours=2)))):
        assert repr(reasoner.examine({"x": value}).settled["goal"]) == repr(value)


def test_a_look_up_has_a_value_exactly_when_its_rows_cover_the_range_of_its_key():
    for seed in range(200):
        random = Random(seed)
        size = fact("size", "integer", min=random.randint(0, 1), max=random.randint(2, 5))
        key = expr(random.choice(("size", "min(size, 3)", "max(size, 2)", "abs(size - 1)")))
        named = random.sample(range(6), random.randint(3, 6))
        looked_up = Const(Undefined("no such key"))
        for each in named:
            looked_up = op("if", op("eq", key, Const(each)), Const(10 + each), looked_up)
        problem = rulebook([size], looked_up)
        circuit, cases = Circuit(problem), Cases(problem)
        (term,) = circuit.goals.values()
        assert term.shape.risky == (Undefined("") in cases.values(looked_up, {})), seed
        for facts, evaluation, _ in cases.worlds:
            assert identity(circuit.given(facts)(term).value) == identity(evaluation(looked_up))


def test_a_requirement_is_not_met_by_giving_a_number_a_truth_value():
    problem = rulebook(
        [fact("n", "integer", min=0, max=3), "flag"], "flag", require=["n if flag else 0"]
    )
    assert isinstance(examine(problem), Conflict)


def test_nothing_is_asked_once_skipped_amounts_can_outweigh_every_reply():
    """A rent with no limit can qualify anyone, and savings with none can bar them."""
    reasoner = Rulebook.example("household-support")._case.reasoner
    facts = {TODAY: date(2026, 6, 1), "status": "citizen", "lives_here": True, "student": False}
    facts |= {"in_institution": False, "owns_other_property": False, "has_partner": True}
    assert reasoner.examine(facts, frozenset(["born", "savings", "home"])).next_slot is None


def is_held(marker):
    """Whether any container holds a text with the marker, which is given as bytes."""
    gc.collect()
    word, queue = marker.decode(), gc.get_objects()
    while queue:
        for part in gc.get_referents(queue.pop()):
            if isinstance(part, str) and part is not word and word in part:
                return True
            if type(part) in (tuple, dict) and not gc.is_tracked(part):
                queue.append(part)
    return False


def test_no_fact_is_kept_after_forgetting():
    rows = tuple(Row(expr(f"word == 'w{n}'"), Const(n), f"row {n}") for n in range(60))
    rules = {"place": Table(rows, "first", Const(0))}
    words = [fact(name, "text") for name in ("word", "other")]
    problem = rulebook([*words, X, "flag"], "flag and word == other", "place + x", rules=rules)
    reasoner, marker = Reasoner(problem), b"kept" + b"quiet"[::-1]
    decider = Decider(reasoner)
    for goal in ("goal", "goal1"):
        reasoner.examine({"word": marker.decode(), "x": 1}, goal=goal)
        reasoner.examine({"word": marker.decode()}, goal=goal)
    decider.decide({"word": marker.decode()})
    assert is_held(marker)
    forget()
    assert not is_held(marker)
