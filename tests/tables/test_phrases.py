"""Cells and headers in everyday words are read for what they say, or refused by name."""

import pytest

from askfirst import InputError
from tests.tables.models import ASKING, answer, interview, load_csv


def load(folder, *cells):
    """A table in which each cell gives its place, from 1, and anything else gives 0."""
    quoted = (cell.replace('"', '""') for cell in cells)
    rows = "".join(f'"{cell}",{at}\n' for at, cell in enumerate(quoted, 1))
    return load_csv(folder, f"X,Result: Y\n{rows}-,0\n")


@pytest.mark.parametrize(
    ("cells", "results"),
    [
        (["gold or silver"], {"gold": 1, "silver": 1, "gold or silver": 1, "tin": 0}),
        (["gold", "gold | silver"], {"gold": 1, "silver": 2, "tin": 0}),
        (["gold, silver, or tin"], {"silver": 1, "tin": 1, "lead": 0}),
        (['"gold or silver"'], {'"gold"': 0, "gold or silver": 1}),
        (['"a or b" or "c"', "“18 or older”"], {"a or b": 1, "c": 1, "a": 0, "18 or older": 2}),
        (["tin", 'not "gold"'], {"gold": 0, "lead": 2}),
        (['!= "a or b"'], {"a or b": 0, "a": 1}),
        (["gold, not(gold, tin)"], {"gold": 1, "tin": 0, "lead": 1}),
        (["[gold, silver]", "in (tin, lead)"], {"gold": 1, "lead": 2, "zinc": 0}),
        (["[1, 2, 3]"], {2: 1, 2.5: 0}),
        (["1 or 2", "< 0 or > 65", "[5..6] or 9"], {2: 1, 70: 2, -1: 2, 5.5: 3, 9: 3, 30: 0}),
        (["not 5"], {5: 0, 6: 1}),
        (["not Gold"], {"gold": 0, "silver": 1}),
        (["resident", "not resident"], {"resident": 1, "not resident": 2, "visitor": 2}),
        (["tin", "!gold"], {"tin": 1, "gold": 0, "lead": 2}),
        (["tin", "anything but gold or lead"], {"gold": 0, "lead": 0, "zinc": 2}),
        (["started", "not started"], {"not started": 2, "finished": 0}),
        (["yes", "no", "not sure"], {True: 1, False: 2, "not sure": 3}),
        (["gold", "anything else"], {"gold": 1, "tin": 2}),
        (["gold", "anything"], {"gold": 1, "tin": 2}),
        (["Trinidad and Tobago", "N/A", "A*", "Form 2"], {"n/a": 2, "A*": 3, "something else": 0}),
        (["care\nhome"], {"care home": 1, '"care"': 0}),
        (["01", "1"], {"01": 1, "1": 2}),
    ],
)
def test_a_phrase_is_read(tmp_path, cells, results):
    rules = load(tmp_path, *cells)
    assert {value: answer(rules, X=value) for value in results} == results


@pytest.mark.parametrize(
    "cells",
    [
        ["EU except France"],
        ["Europe (not UK)"],
        ["isEmpty(x)"],
        ["VLOOKUP(A1)"],
        ["Income > 5"],
        ["^AB.*"],
        ["A-C"],
        ["1 2 3"],
        ["1/2"],
        ["~5"],
        ["about 5"],
        ["£10-20k"],
        ["2024-25"],
        ["until 2030-01-01"],
        ["5.01235E+12"],
        ["is empty"],
        ['"gold'],
        ["not a, b", "not a"],
        ["England and Wales", "Wales"],
        ["not gold", "silver"],
        ["gold/silver", "gold"],
        ["gold\nsilver", "gold"],
        ["<> gold or silver"],
        ["not(" * 2000 + "1" + ")" * 2000],
        ["All", "north"],
        ["default"],
        ["[22:00..06:00]"],
    ],
)
def test_a_phrase_that_could_be_a_test_or_a_name_is_refused(tmp_path, cells):
    with pytest.raises(InputError, match="cell A2: "):
        load(tmp_path, *cells)


def test_a_word_and_its_non_leave_nothing_else(tmp_path):
    with pytest.raises(InputError, match="not one of the choices"):
        answer(load(tmp_path, "EU", "non-EU"), X="Peru")


def test_an_allowed_value_is_a_name_whatever_it_says(tmp_path):
    content = '"Allowed X: all, not mine, 18 or older"\nX,Result: Y\nall,1\nnot mine,2\n-,0\n'
    rules = load_csv(tmp_path, content)
    assert [answer(rules, X=each) for each in ("all", "not mine", "18 or older")] == [1, 2, 0]


def test_a_result_that_could_be_a_subtraction_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"cell B2: .* a formula or a name"):
        load_csv(tmp_path, "Band,Result: Y\n2,Band-3\n")


@pytest.mark.parametrize("header", ["# of children", "#children", "Policy A", "Policy count"])
def test_a_fact_is_not_dropped_for_its_header(tmp_path, header):
    rules = load_csv(tmp_path, f"{header},Age,Result: Y\n> 2,> 5,1\n-,-,2\n")
    assert ASKING.solve(rules, facts={"Age": 6}).question.slot == header


def test_a_rule_is_not_taken_for_a_hit_policy(tmp_path):
    rules = load_csv(tmp_path, "Topic,Result: Team\nPolicy,A\nClaims,B\n")
    assert answer(rules, Topic="policy") == "A"


def test_a_word_and_its_opposite_are_both_offered(tmp_path):
    question = ASKING.start(load(tmp_path, "resident", "not resident")).turn.question
    assert list(question.choices) == ["resident", "not resident", "something else"]


@pytest.mark.parametrize(
    "name",
    [
        *("Prefer not to say", "In progress", "Over the counter", "Child(ren)", "R&D", "C++", "4G"),
        *(
            "Self-employed",
            "O'Neill",
            "A+",
            "Full time (UK)",
            "Type 2",
            "1st class",
            "AB-12",
            "2 bed",
        ),
    ],
)
def test_a_name_is_still_a_name(tmp_path, name):
    rules = load(tmp_path, name, "zinc")
    assert [answer(rules, X=each) for each in (name, "zinc")] == [1, 2]


@pytest.mark.parametrize(
    ("cells", "settled", "doubtful"),
    [
        (["0-10", "10-20"], {9: 1, 11: 2, 21: 0}, 10),
        (["0-17", "18-64"], {17: 1, 18: 2}, 17.5),
        (["under 18", "over 18"], {17: 1, 19: 2}, 18),
        (["5 or more", "10 or less"], {11: 1, 4: 2}, 7),
        (["over 10", "over 50"], {11: 1, 5: 0}, 60),
        (["under 5", "under 18", "0-99", "90-120"], {4: 1, 17: 2, 50: 3}, 95),
        ([f"over {low}" for low in range(10, 600, 10)], {11: 1}, 555),
        (["18-64", "over 65"], {64: 1, 66: 2}, 65),
    ],
)
def test_a_value_between_loose_ranges_gets_no_row(tmp_path, cells, settled, doubtful):
    rules = load(tmp_path, *cells)
    assert {value: answer(rules, X=value) for value in settled} == settled
    turn = ASKING.solve(rules, {"X": doubtful})
    assert (turn.terminal, "ranges" in turn.message) == ("REFUSED", True)
    assert interview(rules, {"X": next(iter(settled))})[1]["answers"][0]["value"] == 1


@pytest.mark.parametrize("result", ["", "TBC", "???", "12 or 15", "5 (see below)"])
def test_an_undecided_result_is_no_answer(tmp_path, result):
    rules = load_csv(tmp_path, f"X,Z,Y\n1,1,5\n2,1,{result}\n")
    assert answer(rules, X=1, Z=1) == 5
    assert ASKING.solve(rules, {"X": 2, "Z": 1}).terminal == "REFUSED"


@pytest.mark.parametrize("result", ["Salary * 0.1", "SUM(A1:A3)", "X + 10%", "Base + 5"])
def test_a_result_that_looks_like_a_formula_is_never_text(tmp_path, result):
    with pytest.raises(InputError, match=r"cell B2: .* looks like a formula"):
        load_csv(tmp_path, f"X,Y\n1,{result}\n")


@pytest.mark.parametrize(("cell", "value"), [("teens", 15), ("Lent", "2030-01-05"), ("oui", True)])
def test_a_value_of_another_kind_never_falls_past_words(tmp_path, cell, value):
    with pytest.raises(InputError, match="the table has words here"):
        answer(load(tmp_path, cell), X=value)


def test_a_doubtful_end_stops_only_the_cases_that_its_rule_is_for(tmp_path):
    rules = load_csv(tmp_path, "Weight,Zone,Y\n0-2,home,1\n2-9,home,2\n-,away,3\n")
    assert answer(rules, Zone="away") == answer(rules, Zone="away", Weight=2) == 3
