from textwrap import dedent

import pytest
from typer.testing import CliRunner

import askfirst
from askfirst.reasoning.finding import finder
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.surfaces.cli.app import app
from askfirst.tools.check import fails, inspect_text
from tests.reasoning.twin import RulebookTwin

FACTS = """\
facts:
  a: {type: integer, min: 0, max: 100}
  b: {type: integer, min: 0, max: 100}
"""


def check(rest, head=FACTS):
    return inspect_text(head + dedent(rest).lstrip("\n") + "\ngoal: r", file="r.yaml").findings


def only(rest, head=FACTS):
    """The one finding: its code, its message, and the line from its caret on."""
    (finding,) = check(rest, head)
    at = finding.source
    assert at.file == "r.yaml"
    return finding.code, finding.message, at.text[at.column - 1 :]


def test_a_divisor_that_can_be_zero_comes_with_the_facts():
    code, message, at = only("rules:\n  r: a / (b - 7)")
    assert (code, at) == ("zero_divisor", "b - 7)")
    assert "when b = 7;" in message


@pytest.mark.parametrize(
    "rest",
    [
        "rules: {r: a / b if b > 0 else 0}",
        "rules: {r: b == 0 or a % b == 1}",
        "rules: {r: a / (b + 1)}",
        "rules: {ratio: a / b, r: 0 if b == 0 else ratio}",
        "rules: {r: a / b}\nrequire: [b >= 1]",
        "rules: {r: a > 5 and b > 5}\nrequire: [a >= b]",
        'constants: {t: {0: 1, 1: 2}}\nrules: {r: "t[min(a, 1)] + b"}',
        "  c: {type: integer, when: a > 5}\nrules: {r: c if a > 9 else b}",
        "rules: {r: a if month(today()) == 2 else b}",
        'rules: {r: {value: a > 1, say: "You said {b}."}}',
        "  r: {type: integer, ask: false}\nrequire: [r + a == b]",
        "rules: {s: a + b, r: s > 1}\nexamples: [{facts: {a: 1, b: 2}, expect: {s: 3, r: yes}}]",
    ],
)
def test_a_sound_rulebook_raises_no_alarm(rest):
    assert inspect_text(f"{FACTS}{rest}\ngoal: r").findings == []


def test_one_unguarded_use_of_a_rule_is_enough():
    assert only("rules: {q: a / b, r: (q if b > 0 else 0) + (q if a > 5 else 0)}")[0] == (
        "zero_divisor"
    )


@pytest.mark.parametrize(
    ("rows", "rule", "codes"),
    [
        ("-,< 1,yes\n-,>= 1,no", "ok", ["zero_divisor"]),
        ("> 0,< 1,yes\n> 0,>= 1,no\n<= 0,-,no", "ok", []),
        ("> 0,< 1,yes\n> 0,>= 1,no\n<= 0,-,no", "ok or ratio > 3", ["zero_divisor"]),
        ("<= 0,-,no\n-,< 1,yes\n-,-,no", "ok", []),
        ("> 0,< 1,yes\n> 0,>= 1,no", "1 if ok else ratio", ["gap"]),
        ("> 0,< 1,yes\n> 0,>= 1,no", "b > 0 and ok", []),
        ("> 1,< 1,yes\n> 1,>= 1,no", "b > 0 and ok", ["gap"]),
    ],
)
def test_the_ways_to_no_value_through_an_included_table(tmp_path, rows, rule, codes):
    (tmp_path / "t.csv").write_text(f"b,ratio,Result: ok\n{rows}")
    rules = f"include: t.csv\n{FACTS}rules: {{ratio: a / b, r: {rule}}}\ngoal: r"
    (tmp_path / "r.yaml").write_text(rules)
    found = {each.code for each in askfirst.check(tmp_path / "r.yaml").findings}
    assert sorted(found - {"never_matters"}) == codes


def test_a_missing_key_and_a_fact_that_does_not_apply_are_found():
    code, message, _ = only("constants: {t: {0: 1, 1: 2}}\nrules:\n  r: t[min(a, 2)] + b")
    assert code == "undefined" and "the table `t`" in message and "a = " in message
    head = FACTS + "  c: {type: integer, when: a > 5}\n"
    code, message, at = only("rules:\n  r: b + c", head)
    assert (code, at) == ("undefined", "c") and "`otherwise`" in message


@pytest.mark.parametrize(
    ("start", "rule", "codes"),
    [
        ("2001-01-01", "a + b + c", []),
        ("2999-01-01", "a + b + c", ["undefined"]),
        ("2999-01-01", 'a + b + (c if today() >= date("2999-01-01") else 0)', []),
    ],
)
def test_a_constant_that_is_not_yet_in_force(start, rule, codes):
    found = check(f"constants:\n  c: {{from: {{{start}: 1, 3000-01-01: 2}}}}\nrules:\n  r: {rule}")
    assert [each.code for each in found] == codes


@pytest.mark.parametrize(
    ("rule", "words", "at"),
    [
        ("1 if a > 10 else 2 if a > 20 else b", "never true", "a > 20 else b"),
        ("a + b if a >= 0 else 0", "always true", "a >= 0 else 0"),
        ("(1 if a > 200 else 2 if a > 300 else 3) if b > 1 else a", "never true", None),
    ],
)
def test_a_branch_that_cannot_be_reached(rule, words, at):
    first = check(f"rules:\n  r: {rule}")[0]
    assert first.code == "unreachable" and words in first.message
    assert at in (None, first.source.text[first.source.column - 1 :])


def test_a_list_is_judged_as_one_not_item_by_item():
    head = "facts:\n  xs:\n    type: list\n    max: 3\n    of:\n      a: integer\n"
    assert [f.code for f in check("rules:\n  r: sum(x.a for x in xs) / len(xs)", head)] == [
        "zero_divisor"
    ]
    code, message, _ = only("rules:\n  r: sum(x.a for x in xs)", head + "      idle: text\n")
    assert code == "never_matters" and "`xs.idle`" in message


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("a > 1", "no goal uses it"), ("a > 1 and (b > 18 or b <= 18)", "ever turns on it")],
)
def test_a_fact_that_can_never_matter(rule, cause):
    code, message, at = only(f"rules:\n  r: {rule}")
    assert code == "never_matters" and cause in message and at.startswith("b:")


def test_requirements_that_cannot_hold_are_named_and_no_others():
    code, message, at = only("rules: {r: a + b}\nrequire:\n  - a > b\n  - b > 1\n  - b > a")
    assert (code, at) == ("impossible", "b > a")
    assert "the one on line 6" in message


def test_a_requirement_that_settles_a_yes_or_no_goal():
    findings = check("rules: {r: a >= 18 or b > 1}\nrequire:\n  - b < 50\n  - a >= 18")
    (found,) = [finding for finding in findings if finding.code == "requirement_settles_goal"]
    assert found.source.line == 7 and "`r` as yes" in found.message


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ("{a: 1, b: 1}", "`r` is 2, not 3"),
        ("{a: 1}", "it needs `b`"),
        ("{a: 1, b: 200}", "100"),
        ("{a: 1, b: 2}", "a >= b"),
    ],
)
def test_a_failing_example(facts, words):
    rest = (
        f"rules: {{r: a + b}}\nrequire: a >= b\nexamples:\n  - {{facts: {facts}, expect: {{r: 3}}}}"
    )
    code, message, at = only(rest)
    assert code == "example" and words in message and at.startswith("{facts")


def test_a_percentage_at_face_value_is_noticed():
    head = FACTS + '  rate: {type: number, unit: "%"}\n'
    assert only("rules: {r: rate * a - b}", head)[0] == "percentage"
    assert check("rules: {r: rate * a / 100 - b}", head) == []


def test_faults_and_findings_come_in_one_run_in_order():
    findings = check("rules:\n  p: nope\n  q: 1 if a < 0 else 2\n  r: a and b")
    assert [finding.code for finding in findings] == ["unknown_name", "unreachable", "type"]


def test_a_check_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(finder, "MAX_EFFORT", 1)
    found = check("rules:\n  r: a / (b - a + 0.5)")[-1]
    assert (found.code, found.source.line) == ("unchecked", 5) and not fails(found)
    assert found.message == "`r`: could not decide whether this always has a value"


def test_a_file_that_does_not_load_is_a_finding(tmp_path):
    (finding,) = askfirst.check(tmp_path / "gone.yaml").findings
    assert finding.code == "unreadable" and "gone.yaml" in str(finding)


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.yaml")), ids=lambda file: file.stem)
def test_the_shipped_rulebooks_are_clean_and_marked_as_illustrations(file):
    assert askfirst.check(file).findings == []
    assert "illustration" in file.read_text(encoding="utf-8").partition("\nfacts:")[0]


BRANCHY = """\
facts:
  state: {type: choice, choices: ["no", "y", north]}
  people:
    type: list
    min: 1
    max: 10
    of:
      born: {type: date, min: 1900-01-01}
      wage: {type: number, min: 0}
      hours: {type: number, min: 0, max: 100}
    rules:
      pay: wage * hours * 4.3 if years_between(born, today()) >= 14 else 0
rules:
  total: sum(p.pay for p in people)
  poor: total < 1000 * len(people)
  grant: (total / 3 if total > 900 else 7 if state == "no" else 9) if poor else 0
goal: grant
"""


def test_written_examples_pass_and_reach_every_branch():
    report = inspect_text(BRANCHY)
    assert report.findings == [] and len(report.uncovered) == 9
    assert {each.source.line for each in report.uncovered} == {12, 15, 16}
    again = inspect_text(f"{BRANCHY}examples:\n{report.new_examples()}")
    assert again.examples and again.findings == again.uncovered == []


def test_only_a_passing_example_reaches_a_branch_and_only_on_the_way_to_what_it_expects():
    rules = f"{FACTS}rules: {{s: 1 if b > 1 else 2, r: s if a > 1 else 0}}\ngoal: r\nexamples:\n"
    for expected, missed in ((0, 3), (5, 4)):
        report = inspect_text(f"{rules}- {{facts: {{a: 0, b: 5}}, expect: {{r: {expected}}}}}")
        assert len(report.uncovered) == missed


def test_what_is_undecided_fails_the_run_only_if_asked_to(tmp_path):
    file = tmp_path / "r.yaml"
    file.write_text(
        FACTS + "rules: {r: a + b if (a + 1) ** 9 + (b + 1) ** 9 == 7 else a - b}\ngoal: r"
    )
    done = CliRunner().invoke(app, ["check", str(file)])
    assert done.exit_code == 0 and "`r`: could not decide" in done.output
    assert CliRunner().invoke(app, ["check", str(file), "--strict"]).exit_code == 1
    done = CliRunner().invoke(app, ["check", str(file), "--write-examples", str(file)])
    assert "File exists" in str(done.exception) and "examples" not in file.read_text()


def test_idle_facts_and_written_examples_beside_every_case():
    idle = 0
    for seed in range(40):
        twin = RulebookTwin(seed)
        report = inspect_text(twin.text())
        found = {f.message.split("`")[1] for f in report.findings if f.code == "never_matters"}
        assert found == {name for name in twin.domains if not twin.matters(name, {})}, seed
        idle += len(found)
        again = inspect_text(f"{twin.text()}\nexamples:\n{report.new_examples()}")
        assert not any(run.failures for run in again.examples), seed
        assert len(again.uncovered) == len(report.coverage.beyond), seed
    assert idle
