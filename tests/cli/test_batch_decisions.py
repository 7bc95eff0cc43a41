"""A sheet of cases, decided by the compiled rules, against the same sheet solved Turn by Turn."""

import csv
import json
from random import Random

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.tools.batch import Job, run_batch
from benchmarks.decide import TODAY, random_case

RULES = """
facts:
  age: {type: integer, min: 0, max: 120}
  pay: {type: number, min: 0, unit: GBP}
  people: {type: integer, min: 0}
rules:
  share: {value: pay / people, unit: GBP}
  eligible:
    value: age >= 66 or share < 100
    say: {true: "Yes, at {age}."}
require:
  - age >= 16 or pay == 0
goal: eligible
"""
CASES = """age,pay,people,key
70,,,yes
70,10,1,no
40,1000,3,no
40,1000,0,no
40,,2,yes
40,,,yes
10,5,1,yes
10,,1,yes
,500,1,
40,50,1,
200,1,1,no
"""
TABLE = 'age,zone,Result: fee\n>= 60,,0\n< 18,"a, b",2.5\n,a,2.5\n,,7\n'


def results(folder, rules, *, turns, **settings):
    job = Job(RuntimeConfig(today=TODAY, **settings), rules)
    reports = run_batch(job, folder / "in.csv", None, turns=turns, note=print, jobs=1)
    return [report.result for report in reports]


def check_against_turns(folder, rules, **settings):
    quick, full = (results(folder, rules, turns=turns, **settings) for turns in (False, True))
    for one, other in zip(quick, full, strict=True):
        assert (one.cells[:-2], one.verdict, one.fault) == (
            other.cells[:-2],
            other.verdict,
            other.fault,
        )
        if one.verdict == "answered":
            assert one.message == other.message
    return quick


@pytest.mark.parametrize("asking", [False, True])
def test_every_verdict_is_the_one_that_a_turn_gives(tmp_path, asking):
    (tmp_path / "rules.yaml").write_text(RULES)
    (tmp_path / "in.csv").write_text(CASES)
    found = check_against_turns(tmp_path, tmp_path / "rules.yaml", ask_serving_enabled=asking)
    verdicts = {"key right", "key wrong", "not checked", "fact missing", "impossible"}
    assert {result.verdict for result in found} == verdicts
    assert ("?" in found[4].cells[-2]) == asking
    assert (
        found[2].cells[-2].startswith("Eligible: no, from “age” (40) and “share” (about £333.33)")
    )
    assert found[5].cells[-2] == "The answer depends on “pay” and “people”."
    assert found[9].cells[-2].startswith("Yes, at 40. ")


@pytest.mark.parametrize("name", ["support-triage", "travel-insurance"])
def test_the_examples_come_out_as_their_turns_do(tmp_path, name):
    facts, random = Rulebook.example(name).describe()["facts"], Random(0)
    with (tmp_path / "in.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, [fact["name"] for fact in facts])
        writer.writeheader()
        for case in (random_case(facts, random) for _ in range(10)):
            kept = {key: value for key, value in case.items() if random.random() < 0.95}
            writer.writerow({k: v[0] if isinstance(v, list) else v for k, v in kept.items()})
    found = check_against_turns(tmp_path, EXAMPLES / f"{name}.yaml")
    assert any(result.answered for result in found)


def test_rows_with_one_result_each_keep_their_own_reason(tmp_path):
    (tmp_path / "fees.csv").write_text(TABLE)
    (tmp_path / "in.csv").write_text("age,zone\n10,a\n30,a\n10,b\n70,\n,a\n")
    assert [each.cells[-2] for each in check_against_turns(tmp_path, tmp_path / "fees.csv")] == [
        "Fee: 2.5, by row 3.",
        "Fee: 2.5, by row 4.",
        "Fee: 2.5, by row 3.",
        "Fee: 0, by row 2.",
        "The answer depends on “age”.",
    ]


def test_the_question_for_a_missing_fact_still_reaches_its_sink(tmp_path):
    (tmp_path / "fees.csv").write_text(TABLE)
    (tmp_path / "in.csv").write_text("age,zone\n,a\n,b\n")
    results(tmp_path, tmp_path / "fees.csv", turns=False, data_dir=tmp_path / "data")
    assert len(list((tmp_path / "data/teaching/questions").glob("*.json"))) == 1


def test_brief_lines_hold_what_decide_gives_and_the_reason(askfirst):
    (askfirst.folder / "rules.yaml").write_text(RULES)
    cases = [{"age": 70}, {"age": 40, "pay": 1}, {"age": 10, "pay": 1}, {"age": 200}]
    (askfirst.folder / "in.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in cases))
    for _ in range(2):  # The second run may replace the output of the first.
        done = askfirst("batch", "in.jsonl", "--rules", "rules.yaml", "--brief", "--out", "o.jsonl")
        assert done.returncode == 1
    *lines, bad = map(json.loads, (askfirst.folder / "o.jsonl").read_text().splitlines())
    for line, decision in zip(
        lines, Engine().decide(Rulebook.parse(RULES), cases[:3]), strict=True
    ):
        assert decision.to_dict().items() <= line.items()
    assert [line["verdict"] for line in lines] == ["answered", "fact missing", "impossible"]
    assert lines[1]["reason"] == "The answer depends on “people”."
    assert "too high" in bad["error"]
