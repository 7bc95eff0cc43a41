"""Whole interviews over random Problems, by each means of reasoning, against trying every case."""

import os
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from askfirst import Rulebook
from askfirst.problem import Constraint, Ref, Undefined, op
from askfirst.problem.expressions import walk
from askfirst.problem.values import identity
from askfirst.reasoning import Conflict, Findings, GaveUp, Reasoner, analysis, rule_analysis
from askfirst.reasoning.analysis import Analysis
from askfirst.reasoning.enumeration import MAX_ENUMERATION
from askfirst.reasoning.planning import cases as listing
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.smt.prover import Prover
from tests.reasoning.brute_force import Cases, domain
from tests.reasoning.doubts import noting_doubts
from tests.reasoning.notation import fact
from tests.reasoning.random_problems import Maker

SEEDS = int(os.environ.get("ASKFIRST_TEST_SEEDS", "8"))
KINDS = {
    "plain": {},
    "wild": {"wild": True},
    "when": {"gates": True},
    "require": {"require": True, "hidden": True},
    "everything": {"wild": True, "gates": True, "require": True, "hidden": True},
}


class ByZ3(Reasoner):
    def _analysis(self, facts, skipped=frozenset()):
        return Analysis(Premises(self.problem, facts, self.problem.constraints)).for_call(skipped)


def relevant_by(reasoner, facts, skipped=frozenset()):
    found, names = reasoner._analysis(facts, skipped), list(reasoner.problem.variables)
    return {slot for goal in reasoner._open(found) for slot in found.relevant(goal, names)}


def is_relevant_even_if_z3_gives_up(*args, is_relevant=Analysis.is_relevant):
    with patch.object(analysis, "MAX_ENUMERATION", MAX_ENUMERATION):
        return is_relevant(*args)


@pytest.fixture(params=["planned", "listed", "heuristic", "z3", "enumerated"])
def reasoner_for(request, monkeypatch):
    if request.param in ("listed", "heuristic"):
        monkeypatch.setattr(rule_analysis, "MAX_TWO_WAY", -1)
    if request.param == "heuristic":
        monkeypatch.setattr(listing, "MAX_LINKED", 0)
    if request.param == "z3":
        monkeypatch.setattr(analysis, "QUICK_ENUMERATION", 0)
        monkeypatch.setattr(analysis, "MAX_ENUMERATION", 0)
        monkeypatch.setattr(Analysis, "is_relevant", is_relevant_even_if_z3_gives_up)
    return ByZ3 if request.param in ("z3", "enumerated") else Reasoner


@pytest.mark.parametrize("kind", KINDS)
def test_no_turn_is_wrong_late_or_needless(reasoner_for, kind):
    for seed in range(SEEDS):
        problem = Maker(f"{kind} {seed}", **KINDS[kind]).problem()
        try:
            interview(reasoner_for(problem), Cases(problem), Random(seed))
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise


def test_facts_that_requirements_define_are_seen_through(reasoner_for):
    for seed in range(SEEDS):
        maker, defining = Maker(f"defined {seed}", gates=seed % 4 == 0), []
        for name, sort in maker.random.sample([("h", "boolean"), ("t", "number")], 2):
            sides = [Ref(name), maker.test(1) if sort == "boolean" else maker.number(1)]
            defining.append(
                Constraint(op("eq", *maker.random.sample(sides, 2)), "requirement", name)
            )
            maker.uses += [(sort, Ref(name))] * 3
        maker.variables += (
            fact("h", askable=False),
            fact("t", "integer", min=0, max=2, askable=False),
        )
        problem = replace(maker.problem(), constraints=tuple(maker.random.sample(defining, 2)))
        if len(Cases(problem, ()).worlds) <= 900:  # Few enough to try, should Z3 give up.
            interview(reasoner_for(problem), Cases(problem), Random(seed))


def everything_in(problem):
    parts = (*problem.goals, *problem.definitions.values(), *problem.constraints)
    return walk(*(part.expr for part in parts))


def lacks_encoding(expr):
    return getattr(expr, "name", None) in ("gcd", "pow") or getattr(expr, "policy", None) in (
        "min",
        "max",
    )


def interview(reasoner, cases, random):
    problem, facts, skipped = reasoner.problem, {}, frozenset()
    # Under `when` a fact may be asked to unlock another, and doubt about an operator counts as yes.
    gated = any(variable.when for variable in problem.variables.values())
    doubtful = bool(problem.constraints) and any(map(lacks_encoding, everything_in(problem)))
    while True:
        found = reasoner.examine(facts, skipped)
        if not cases.given(facts):
            return check_conflict(found, problem, facts)
        assert isinstance(found, Findings)
        assert {name: identity(value) for name, value in found.settled.items()} == cases.settled(
            facts
        )
        relevant = cases.relevant(facts, skipped)
        if not (gated or doubtful):
            assert relevant_by(reasoner, facts, skipped) == relevant
            assert (found.next_slot is None) == (not relevant)
        assert relevant <= reasoner.live(facts)
        check_sufficient(reasoner, cases, facts)
        if found.next_slot is None:
            assert not cases.could_settle(facts, skipped)
            check_prospects(reasoner, cases, facts, gated or doubtful)
            return check_proof(reasoner, facts, found.settled)
        slot = found.next_slot
        assert slot in cases.askable(facts, skipped)
        assert cases.allowed(slot, facts)
        if not doubtful and (not gated or any(cases.allowed(each, facts) for each in relevant)):
            assert slot in relevant
        if random.random() < 0.2:
            skipped |= {slot}
        else:
            facts[slot] = random.choice(domain(problem.variables[slot]))[0]
        if random.random() < 0.15:
            extra = random.choice(list(problem.variables.values()))
            facts[extra.name] = random.choice(domain(extra))[0]


@pytest.mark.parametrize("kind", ["plain", "require"])
def test_few_cases_show_what_is_relevant_where_z3_gives_up(monkeypatch, kind):
    monkeypatch.setattr(Prover, "relevant", lambda *_: GaveUp("effort"))
    for seed in (*range(SEEDS), 77):
        problem = Maker(f"{kind} {seed}", **KINDS[kind]).problem()
        cases, skipped = Cases(problem), frozenset(["v1"] * (seed % 3 == 0))
        if len(Cases(problem, ()).worlds) <= 200 and cases.worlds:
            assert relevant_by(ByZ3(problem), {}, skipped) == cases.relevant({}, skipped), seed


@pytest.mark.parametrize(("rule", "slot"), [("not b or a", "b"), ("a or not b or d", None)])
def test_a_fact_is_asked_for_if_a_requirement_lets_it_prove_a_when(reasoner_for, rule, slot):
    book = Rulebook.parse(f"""
facts:
  a: {{type: boolean}}
  b: {{type: boolean}}
  d: {{type: boolean}}
  c: {{type: boolean, when: a}}
require: [{rule}]
rules: {{g: a and c}}
goal: g
""")
    assert reasoner_for(book._case.problem).examine({}, frozenset("ad")).next_slot == slot


def test_planning_agrees_with_z3_where_numbers_need_not_be_whole():
    for seed in range(3 * SEEDS):
        maker = Maker(f"real {seed}")
        problem = maker.problem()
        variables = {
            name: replace(each, type="number", max=maker.random.choice((each.max, None)))
            if each.type == "integer"
            else each
            for name, each in problem.variables.items()
        }
        widened, facts = replace(problem, variables=variables), {}
        for variable in problem.variables.values():
            found, expected = Reasoner(widened).examine(facts), ByZ3(widened).examine(facts)
            assert found.settled == expected.settled, seed
            assert found.next_slot in (relevant_by(ByZ3(widened), facts) or [None]), seed
            facts[variable.name] = maker.random.choice(domain(variable))[0]


def check_conflict(found, problem, facts):
    assert isinstance(found, Conflict)
    kept = {name: facts[name] for name in found.facts}
    assert not Cases(problem, found.constraints).given(kept)
    for name in kept:
        assert Cases(problem, found.constraints).given({n: v for n, v in kept.items() if n != name})
    for spared in found.constraints:
        assert Cases(problem, [c for c in found.constraints if c is not spared]).given(kept)


def check_sufficient(reasoner, cases, facts):
    def settles(slot):
        replies = {world[slot] for world, _, _ in cases.given(facts)}
        return all(len(cases.settled(facts | {slot: reply})) == count for reply in replies)

    count = len(reasoner.problem.goals)
    slots = [s for s in cases.askable(facts) if cases.allowed(s, facts) and settles(s)]
    expected = [] if len(cases.settled(facts)) == count else slots
    assert reasoner.sufficient_slot(facts) in (expected or [None])


def check_prospects(reasoner, cases, facts, inexact):
    with noting_doubts(Prover, "other") as doubts:
        prospects = reasoner.prospects(facts)
    gave_up = bool(doubts) and not analysis.MAX_ENUMERATION
    for goal in reasoner.problem.goals:
        values = cases.values(goal.expr, facts)
        assert (goal.name in prospects) == (len(values) > 1)
        if prospect := prospects.get(goal.name):
            values -= {Undefined("")}
            assert inexact or set(prospect.needs) == cases.relevant(facts, goals=[goal])
            if len(values) <= 12 and not (gave_up and prospect.possible is None):
                assert set(map(identity, prospect.possible)) == values
            else:
                numbers = [value for value in values if hasattr(value, "denominator")]
                assert prospect.min is None or prospect.min <= min(numbers)
                assert prospect.max is None or prospect.max >= max(numbers)


def check_proof(reasoner, facts, settled):
    proof = reasoner.proof(facts, list(settled))
    cases = Cases(reasoner.problem, proof.constraints)
    kept = {name: facts[name] for name in proof.facts}
    assert settled.keys() <= cases.settled(kept).keys()
    seen = set(kept)
    for step in proof.steps:
        assert seen.issuperset(step.uses)
        seen.add(step.name)
        if definition := reasoner.problem.definitions.get(step.name):
            assert cases.values(definition.expr, kept) == {identity(step.value)}
    for spared in proof.constraints:
        fewer = Cases(reasoner.problem, [c for c in proof.constraints if c is not spared])
        assert not settled.keys() <= fewer.settled(kept).keys()


@pytest.mark.parametrize("kind", ["plain", "when", "require"])
def test_the_plan_has_the_least_expected_cost(kind):
    for seed in range(SEEDS):
        problem = Maker(f"cost {seed}", **KINDS[kind] | {"hidden": False}).problem()
        cases, reasoner = Cases(problem), Reasoner(problem)
        if cases.worlds:
            assert cases.expected_cost(planned_by(reasoner)) == cases.expected_cost(
                any_in(cases)
            ), seed


def planned_by(reasoner):
    return lambda facts: [reasoner.examine(facts).next_slot]


def any_in(cases):
    return lambda facts: [slot for slot in cases.askable(facts) if cases.allowed(slot, facts)]


def test_a_proof_of_one_rule_has_no_fact_to_spare():
    for seed in range(5 * SEEDS):
        maker = Maker(f"proof {seed}")
        problem = maker.problem()
        problem = replace(problem, goals=problem.goals[:1])
        cases = Cases(problem)
        facts = maker.random.choice(cases.worlds)[0]
        proof = Reasoner(problem).proof(facts, ["goal"])
        if len(proof.steps) == 1 and all(v.type != "integer" for v in problem.variables.values()):
            for spared in proof.facts:
                assert not cases.settled({n: facts[n] for n in proof.facts if n != spared}), seed


def test_a_witness_is_found_exactly_when_there_is_one():
    for seed in range(3 * SEEDS):
        maker = Maker(f"witness {seed}", wild=True, require=True)
        problem = maker.problem()
        condition = op("and", maker.test(2), maker.test(2))
        cases, found = Cases(problem), Reasoner(problem).witness(condition)
        if identity(True) in cases.values(condition, {}):
            assert cases.values(condition, found) == {identity(True)}, seed
        else:
            assert found is None, seed


def test_the_question_does_not_depend_on_what_was_asked_of_the_reasoner_before():
    for seed in range(3 * SEEDS):
        maker = Maker(f"again {seed}", gates=True, require=True)
        problem = maker.problem()
        used, facts = Reasoner(problem), {}
        for variable in problem.variables.values():
            assert used.examine(facts) == Reasoner(problem).examine(facts), seed
            facts[variable.name] = maker.random.choice(domain(variable))[0]
