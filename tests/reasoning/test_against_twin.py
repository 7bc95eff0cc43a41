"""Each fast path of an interview, through the public API, against a twin that shares no code.

The brute force of the other tests uses askfirst's own evaluator, so it cannot see a fault in that,
in an operator or in a reader. Planted faults show that these tests can.
"""

import dataclasses
import os
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.problem import operators
from askfirst.reasoning import analysis, enumeration, rule_analysis
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.planning import cases as listing
from askfirst.reasoning.planning.grid import Axis
from askfirst.reasoning.planning.search import Pair
from askfirst.reasoning.planning.witnesses import Witnesses
from askfirst.reasoning.rows import Column, RowIndex
from benchmarks import optimality
from benchmarks.random_rulebooks import random_rulebook
from tests.reasoning.twin import RulebookTwin, TableTwin

SEEDS = int(os.environ.get("ASKFIRST_TEST_SEEDS", "8"))
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))


def take_path(path, monkeypatch):
    """Turn off the quicker means, which would otherwise handle all of so small a rulebook."""
    if path != "plans":
        monkeypatch.setattr(rule_analysis, "MAX_TWO_WAY", -1)
        monkeypatch.setattr(listing, "MAX_LINKED", 0)
    if path in ("enumeration", "z3"):
        monkeypatch.setattr(rule_analysis.RuleAnalysis, "_is_open", lambda *_: False)
    if path == "enumeration":
        monkeypatch.setattr(analysis, "QUICK_ENUMERATION", 10**9)
    if path == "z3":
        monkeypatch.setattr(analysis, "QUICK_ENUMERATION", 0)
        monkeypatch.setattr(analysis, "MAX_ENUMERATION", 0)


def settled(turn):
    return {
        goal.name: goal.value if goal.exact is None else Fraction(goal.exact)
        for goal in turn.goals
        if goal.status == "determined"
    }


def interview(rulebook, twin, random, *, constrained=False):
    """Answers, skips and revisions at random; every turn must be what the twin says."""
    investigation, facts = ENGINE.start(rulebook), {}
    turn = investigation.turn
    while twin.given(facts):
        assert settled(turn) == twin.settled(facts), facts
        if turn.question is None:
            for goal in (goal for goal in turn.goals if goal.status == "open"):
                values = twin.values(facts)[goal.name]
                assert goal.possible is None or set(goal.possible) == values
                assert goal.min is None or goal.min <= min(values)
                assert goal.max is None or goal.max >= max(values)
            return
        slot, dice = turn.question.slot, random.random()
        assert constrained or twin.matters(slot, facts), facts
        if dice < 0.1:
            turn = investigation.skip()
            continue
        if dice < 0.3 and facts:
            slot = random.choice(sorted(facts))
        facts[slot] = random.choice(twin.domains[slot])
        turn = investigation.tell({slot: facts[slot]})
    assert turn.terminal == "CONTRADICTION_DETECTED"


def check_rulebooks(seeds):
    for seed in range(seeds):
        twin = RulebookTwin(seed, require=seed % 3 == 2)
        rulebook, random = Rulebook.parse(twin.text()), Random(seed)
        for _ in range(3):
            interview(rulebook, twin, random, constrained=seed % 3 == 2)
        for case, goals in random.sample(twin.cases, 3):
            assert settled(ENGINE.solve(rulebook, case)) == goals, case


def check_table(folder):
    twin, random = TableTwin(0), Random(0)
    (folder / "prices.csv").write_text(twin.text())
    rulebook = Rulebook.load(folder / "prices.csv")
    for case, goals in random.sample(twin.cases, 100):
        assert settled(ENGINE.solve(rulebook, case)) == goals, case
    for case, goals in random.sample(twin.cases, 10):
        investigation = ENGINE.start(rulebook)
        while question := investigation.turn.question:
            investigation.reply(case[question.slot])
        assert settled(investigation.turn) == goals, case


@pytest.mark.parametrize("path", ["plans", "witnesses", "enumeration", "z3"])
def test_every_turn_is_what_the_twin_says(path, monkeypatch):
    take_path(path, monkeypatch)
    check_rulebooks(SEEDS)


@pytest.mark.parametrize("weighted", [False, True])
def test_a_yes_no_rulebook_is_asked_in_the_cheapest_order(weighted):
    for seed in range(SEEDS):
        book = random_rulebook(6 + seed % 4, seed, weighted=weighted)
        table, faults = optimality.TruthTable(book), Counter()
        assert table.follow(optimality.ours(book), faults) == pytest.approx(table.optimum()), seed
        assert not +faults, seed


def test_an_indexed_table_gives_what_a_loop_over_its_rows_does(tmp_path):
    check_table(tmp_path)


def test_a_row_index_that_is_off_by_one_cell_is_caught(tmp_path, monkeypatch):
    by_cell = Column._by_cell

    def one_late(column, line):
        ruler, rows = by_cell(column, line)
        return ruler, [rows[0], *rows]

    monkeypatch.setattr(Column, "_by_cell", one_late)
    with pytest.raises(AssertionError):
        check_table(tmp_path)


def test_a_row_index_that_is_off_by_one_row_is_caught(tmp_path, monkeypatch):
    candidates = RowIndex.candidates

    def shifted(index, facts):
        return (index._rows[index._rows.index(row) - 1] for row in candidates(index, facts))

    monkeypatch.setattr(RowIndex, "candidates", shifted)
    with pytest.raises(AssertionError):
        check_table(tmp_path)


def test_a_fault_in_an_operator_is_caught(monkeypatch):
    """The solver and the checker share the operators, so only a twin can see this."""
    wrong = dataclasses.replace(operators.CORE["round"], apply=round)
    monkeypatch.setitem(operators.CORE, "round", wrong)
    operators.operator_named.cache_clear()
    try:
        with pytest.raises(AssertionError):
            check_rulebooks(24)
    finally:
        operators.operator_named.cache_clear()


def test_work_kept_from_before_a_revision_is_caught(monkeypatch):
    reuse = Restriction.reuse
    monkeypatch.setattr(Restriction, "reuse", lambda now, earlier, _: reuse(now, earlier, 0))
    with pytest.raises(AssertionError):
        check_rulebooks(24)


def test_a_false_witness_is_caught(monkeypatch):
    take_path("witnesses", monkeypatch)
    monkeypatch.setattr(Pair, "splits", lambda *_: True)
    with pytest.raises(AssertionError):
        check_rulebooks(24)


def test_a_witness_that_is_kept_too_long_is_caught(monkeypatch):
    take_path("witnesses", monkeypatch)
    monkeypatch.setattr(Witnesses, "is_current", lambda found, goal, _: goal in found._kept)
    with pytest.raises(AssertionError):
        check_rulebooks(24)


def test_an_enumeration_that_misses_a_value_is_caught(monkeypatch):
    take_path("enumeration", monkeypatch)
    every_value = enumeration._every_value
    monkeypatch.setattr(enumeration, "_every_value", lambda variable: every_value(variable)[:-1])
    with pytest.raises(AssertionError):
        check_rulebooks(24)


def test_a_kept_plan_that_follows_the_wrong_reply_is_caught(monkeypatch):
    monkeypatch.setattr(Axis, "locate", lambda *_: 0)
    with pytest.raises(AssertionError):
        check_rulebooks(24)
