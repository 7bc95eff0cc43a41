"""`verify`, against a truth table that Python's own `eval` makes."""

import itertools
import json
import pickle
import random
import subprocess
import sys

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

ASKING = Engine(RuntimeConfig(ask_serving_enabled=True))
DOMAINS = {"a": [False, True], "b": [False, True], "n": range(5), "k": ["x", "y", "z"]}
RULES = """\
facts:
  a: {type: boolean, ask: "Prithee, a?"}
  b: {type: boolean, ask: "Prithee, b?"}
  n: {type: integer, min: 0, max: 4, ask: "Prithee, n?", when: a, otherwise: 0}
  k: {type: choice, choices: [x, y, z], ask: "Prithee, k?"}
constants: {fee: {x: 1, y: 2, z: 2}}
rules: {total: 'n * fee[k]', ok: total > 2 or b}
require: ['not (b and k == "z")']
goal: ok
"""
BOOK = Rulebook.parse(RULES)
ATOMS = ["a", "b", "ok", "n > 1", "n == 0", 'k == "x"', "total <= 4", "total == 3", "fee[k] > 1"]


def claim_of(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return rng.choice(ATOMS)
    form = rng.choice(["({} and {})", "({} or {})", "(not {})", "(({}) == ({}))"])
    return form.format(claim_of(rng, depth - 1), claim_of(rng, depth - 1))


def truths(claim, facts):
    found = set()
    for values in itertools.product(*DOMAINS.values()):
        case = dict(zip(DOMAINS, values, strict=True))
        if case | facts == case and not (case["b"] and case["k"] == "z"):
            case |= {"n": case["n"] * case["a"], "fee": {"x": 1, "y": 2, "z": 2}}
            case["total"] = case["n"] * case["fee"][case["k"]]
            found.add(eval(claim, case | {"ok": case["total"] > 2 or case["b"]}))
    return found


@pytest.mark.parametrize("seed", range(4))
def test_the_status_and_both_cases_agree_with_a_truth_table(seed):
    rng, seen = random.Random(seed), set()
    for _ in range(40):
        claim = claim_of(rng)
        facts = {name: rng.choice(each) for name, each in DOMAINS.items() if rng.random() < 0.4}
        verdict, expected = ASKING.verify(BOOK, claim, facts), truths(claim, facts)
        names = {(): "conflict", (True,): "proven", (False,): "refuted"}
        assert verdict.status == names.get(tuple(expected), "open"), (claim, facts)
        assert verdict.reasons
        seen.add(verdict.status)
        if verdict.status == "open":
            assert truths(claim, verdict.true_if) == {True}
            assert truths(claim, verdict.false_if) == {False}
            assert facts.items() <= verdict.true_if.items()
            assert verdict.question.slot not in facts
    assert seen >= {"proven", "refuted", "open"}


def test_answering_its_questions_decides_it():
    truth, facts = {"a": True, "b": False, "n": 2, "k": "y"}, {}
    while (verdict := ASKING.verify(BOOK, "total == 4", facts)).status == "open":
        facts[verdict.question.slot] = truth[verdict.question.slot]
    assert (verdict.status, sorted(facts)) == ("proven", ["a", "k", "n"])


def test_with_the_gate_off_it_words_no_question_and_stores_nothing(tmp_path):
    with Engine(RuntimeConfig(data_dir=tmp_path)) as engine:
        verdict = engine.verify(BOOK, "ok")
        assert engine.investigations() == []
    assert (verdict.status, verdict.question) == ("open", None)
    assert verdict.true_if and verdict.false_if
    assert "Prithee" not in json.dumps(verdict.to_dict())
    assert len(list(tmp_path.glob("teaching/questions/*.json"))) == 1


def test_a_case_keeps_within_a_bound_and_is_exact():
    book = Rulebook.parse("facts: {x: number, y: number}\ngoal: x")
    verdict = ASKING.verify(book, "3 * x == 1 or x > 5", {"x": "under 1", "y": "over 2"})
    assert verdict.true_if["x"] == "1/3"
    assert ASKING.verify(book, "3 * x == 1 and y > 2", verdict.true_if).status == "proven"


def test_what_has_no_value_is_neither_proven_nor_refuted():
    book = Rulebook.parse("facts: {a: boolean, n: {type: integer, min: 1, when: a}}\ngoal: a")
    for claim in ("n > 0", "not n > 0"):
        verdict = ASKING.verify(book, claim, {"a": False})
        assert (verdict.status, verdict.true_if, verdict.question) == ("open", None, None)
        assert "does not apply" in verdict.reasons[0]
    assert ASKING.verify(book, "n > 0").false_if == {"a": False}
    assert ASKING.verify(book, "n < 0").status == "open"
    assert ASKING.verify(book, "applies(n) and n < 0").status == "refuted"


def test_a_null_result_refutes_nothing(tmp_path):
    (path := tmp_path / "fee.csv").write_text("Age,Fee (output)\n< 18,4\n")
    for claim in ("fee > 3", "not fee > 3"):
        assert ASKING.verify(Rulebook.load(path), claim, {"Age": 30}).status == "open"


def test_a_claim_may_use_today_though_the_rules_do_not():
    book = Rulebook.parse("facts: {due: date}\ngoal: due")
    late = ASKING.verify(book, "due < today()", {"due": "2026-01-01"}, today="2026-01-02")
    assert late.status == "proven"
    assert ASKING.verify(book, "due < today()", today="2026-01-02").false_if == {
        "due": "2026-01-02"
    }


def test_a_case_has_a_real_time_of_day_and_never_a_text_that_breaks_a_pattern():
    book = Rulebook.parse("facts: {t: time, zip: {type: text, pattern: '^[0-9]+$'}}\ngoal: t")
    verdict = ASKING.verify(book, "hour(t) > 9")
    assert verdict.false_if["t"] < "10:00" <= verdict.true_if["t"]
    verdict = ASKING.verify(book, 'zip == "abc"')
    assert (verdict.true_if, bool(verdict.reasons)) == (None, True)


def test_a_table_is_named_in_snake_case_or_as_it_is_spelt(tmp_path):
    file = tmp_path / "t.csv"
    file.write_text(
        "Age,Card type,Result: Discount,Result: Note\n< 18,-,20,young\n> 64,Gold,30,old"
    )
    book = pickle.loads(pickle.dumps(Rulebook.load(file)))
    assert ASKING.verify(book, 'Discount == 20 and note == "young"', {"Age": 9}).status == "proven"
    verdict = ASKING.verify(book, 'discount > 0 or card_type == "Gold"', {"Age": 70})
    assert verdict.false_if == {"Age": 70, "Card type": "something else"}
    with pytest.raises(InputError, match="spell this `old`"):
        ASKING.verify(book, 'note != "Old"')


def test_rules_from_another_process_keep_the_meaning_of_when():
    book = pickle.loads(pickle.dumps(BOOK))
    assert ASKING.verify(book, "n == 0", {"a": False, "n": 3}).status == "proven"


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("totl > 1", "did you mean `total`"),
        ("total", "yes or no is needed"),
        ('k != "w"', "is never"),
        ("", "A claim is"),
        ("__import__('os')", "__import__"),
        ("not " * 500 + "a", "nested"),
        (None, "claim as text"),
    ],
)
def test_a_bad_claim_is_an_error_that_says_why(claim, fault):
    with pytest.raises(InputError, match=fault):
        ASKING.verify(BOOK, claim)


@pytest.mark.parametrize(("claim", "status"), [("ok", 0), ("not ok", 1), ("a", 3), ("c", 2)])
def test_the_exit_status_is_the_verdict(tmp_path, claim, status):
    (file := tmp_path / "r.yaml").write_text(RULES)
    options = ["--rules", file, "--fact", "b=yes", "--data-dir", tmp_path]
    done = subprocess.run([sys.executable, "-m", "askfirst", "verify", claim, *options])
    assert done.returncode == status


def test_an_example_birth_date_is_one_that_somebody_alive_has():
    rules = Rulebook.parse(
        "facts: {born: date}\nrules:\n  old: years_between(born, today()) >= 66\ngoal: old"
    )
    found = Engine().verify(rules, "old", today="2027-01-02")
    assert "1900" < found.true_if["born"] < "1962" < found.false_if["born"] <= "2027-01-02"
