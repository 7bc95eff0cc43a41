"""Several files as one rulebook."""

import os
import pickle
import subprocess
import sys
from textwrap import dedent

import pytest
from typer.testing import CliRunner

from askfirst import Engine, InputError, Rulebook, RuntimeConfig, check
from askfirst.surfaces.cli.app import app
from askfirst.surfaces.folders import rulebook_files
from askfirst.surfaces.service.catalog import RulebookCatalog
from tests.rulebook.books import ENGINE, answer, interview, parse

COMMON = "facts: {age: {type: integer, min: 0, max: 120}}\nconstants: {limit: 65}"
MAIN = "include: [common.yaml]\nrules: {old: age >= limit}\ngoal: old"
RATES = """\
Status,Age,Rate (output)
Self-employed,< 30,5
Self-employed,>= 30,7
Student,-,9
"""


@pytest.fixture
def write(tmp_path):
    def files(main, **others):
        for name, text in {"main_yaml": main, **others}.items():
            path = tmp_path / "rules" / ".".join(name.replace("__", "/").rsplit("_", 1))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(dedent(text))
        return tmp_path / "rules" / "main.yaml"

    return files


def fault(path):
    with pytest.raises(InputError) as caught:
        Rulebook.load(path)
    return caught.value


def test_a_file_that_two_include_is_read_once_with_its_requirements_and_examples(write):
    path = write(
        "include: [parts/a.yaml, parts/b.yaml]\ngoal: [a, b]",
        common_yaml=COMMON + "\nrequire: age != 99",
        parts__a_yaml="title: A\ninclude: ../common.yaml\nrules: {a: age > limit}\ngoal: a",
        parts__b_yaml="""\
            include: [../common.yaml]
            rules: {b: age < 5}
            examples: [{facts: {age: 4}, expect: {b: false}}]
        """,
    )
    rules = Rulebook.load(path)
    assert rules.title == "main"
    assert [each.value for each in ENGINE.solve(rules, {"age": 70}).answers] == [True, False]
    assert ENGINE.solve(rules, {"age": 99}).conflict
    (finding,) = (each for each in check(path).findings if each.code == "example")
    assert (finding.source.file, finding.source.line) == (str(path.parent / "parts/b.yaml"), 3)


@pytest.mark.parametrize(
    ("common", "line", "words"),
    [
        (COMMON + "\nrules:\n  a: agee", 4, "did you mean `age`"),
        (COMMON + "\nrules: [", 3, "not valid YAML"),
        (COMMON + "\nrulez: {}", 3, "has no key"),
        (COMMON + "\ninclude: main.yaml", 3, "main.yaml -> common.yaml -> main.yaml"),
        (COMMON + "\ninclude: gone.yaml", 3, "no such file"),
        (COMMON + f"\ninclude: {'x' * 300}.yaml", 3, "no such file"),
    ],
)
def test_a_fault_names_its_own_file_and_line(write, common, line, words):
    error = fault(path := write(MAIN, common_yaml=common))
    assert (error.file, error.line) == (str(path.parent / "common.yaml"), line)
    assert words in error.message


@pytest.mark.parametrize(
    "again", ["facts: {age: integer}", "constants: {age: 1}", "functions:\n  age(x): x"]
)
def test_a_name_is_declared_once(write, again):
    error = fault(write(f"{MAIN}\n{again}", common_yaml=COMMON))
    assert "`age` is declared twice: here and at common.yaml:1" in error.message


def test_nothing_outside_the_folder_is_read(write, tmp_path):
    (secret := tmp_path / "secret.yaml").write_text(COMMON)
    folder = write(MAIN).parent
    (folder / "link.yaml").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    for name in ("../secret.yaml", "../absent.yaml", "link.yaml", "up/secret.yaml", secret):
        error = fault(write(MAIN.replace("common.yaml", str(name))))
        assert "the rulebook's folder" in error.message
    os.mkfifo(folder / "common.yaml")
    assert "no such file" in fault(write(MAIN)).message


def test_text_can_include_nothing(write, monkeypatch):
    monkeypatch.chdir(write(MAIN, common_yaml=COMMON, rates_csv=RATES).parent)
    for text in (MAIN, "facts: {p: {type: list, include: rates.csv}}\ngoal: p"):
        with pytest.raises(InputError, match="can include nothing"):
            parse(text)
    assert answer(Rulebook.load("main.yaml"), age=65) is True


def test_a_served_rulebook_follows_each_of_its_files(write):
    catalog = RulebookCatalog(write(MAIN).parent)
    with pytest.raises(InputError, match="no such file"):
        catalog.rulebook("main")
    write(MAIN, common_yaml=COMMON)
    assert catalog.names() == ["main"]
    assert catalog.rulebook("main") is catalog.rulebook("main")
    common = catalog.path("common")
    common.write_text(COMMON.replace("65", "100"))
    assert answer(catalog.rulebook("main"), age=70) is False
    common.write_text(COMMON + "\nrules: {x: y}")
    with pytest.raises(InputError, match=r"^common\.yaml:3"):
        catalog.rulebook("main")


def test_an_investigation_and_a_pickle_keep_the_whole(write, tmp_path):
    path = write(
        "include: [common.yaml, rates.csv]\ngoal: rate", common_yaml=COMMON, rates_csv=RATES
    )
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data")
    rules = Rulebook.load(path)
    started, pickled = Engine(config).start(rules, {"status": "Self-employed"}), pickle.dumps(rules)
    for file in path.parent.iterdir():
        file.unlink()
    assert Engine(config).resume(started.id).reply(40).answers[0].value == 7
    assert answer(pickle.loads(pickled), status="student") == "9"


def with_table(write, main, table=RATES):
    return Rulebook.load(write(dedent(main), rates_csv=table))


def test_a_table_is_used_like_a_rule_and_brings_the_facts_that_are_lacking(write):
    rules = with_table(
        write,
        """
        include: rates.csv
        facts: {status: {type: choice, choices: [self_employed, student, retired]}}
        rules: {fee: rate * 2}
        goal: fee
        """,
    )
    assert answer(rules, status="student") == "18"
    asked, turn = interview(rules, {"age": 31}, status="self_employed")
    assert (list(asked), turn.answers[0].value) == (["age"], 14)
    assert "row 3" in " ".join(turn.explanation)
    assert not ENGINE.solve(rules, {"status": "retired"}).answers


def test_a_table_with_no_matching_row_gives_no_value(write):
    rules = with_table(write, "include: rates.csv\nrules: {x: not ok}\ngoal: x", "N,Ok\n< 5,yes\n")
    assert answer(rules, n=4) is False
    assert "no row of the table" in ENGINE.solve(rules, {"n": 5}).message


def test_a_table_in_a_list_is_worked_out_for_each_item(write):
    rules = with_table(
        write,
        """
        facts:
          status: text
          people:
            type: list
            max: 3
            of: {months: integer}
            include: {file: rates.csv, with: {Age: months // 12}, as: {Rate: fee}}
        rules: {total: sum(p.fee for p in people)}
        goal: total
        """,
    )
    assert answer(rules, status="self-employed", people=[359, 360]) == "12"


@pytest.mark.parametrize(
    ("main", "words"),
    [
        ("facts: {status: {type: choice, choices: [freelance, student]}}", "spell them alike"),
        ("facts: {age: date}", "is a date, but the input `Age` is a number"),
        ("rules: {rate: 1}", "`rate` is declared twice"),
        ("rules: {age: rate}", "depends on itself"),
    ],
)
def test_a_table_that_does_not_fit_is_a_fault(write, main, words):
    assert words in fault(write(f"include: rates.csv\n{main}\ngoal: rate", rates_csv=RATES)).message


def test_a_tables_units_are_checked(write):
    table = "Weight (kg),Price (output)\n< 5,1\n>= 5,2\n"
    main = "include: rates.csv\nfacts: {weight: {type: number, unit: g}}\ngoal: price"
    assert "is in g, but" in fault(write(main, rates_csv=table)).message
    main = main.replace(
        "rates.csv", """{file: rates.csv, with: {weight: 'convert(weight, "kg")'}}"""
    )
    assert answer(Rulebook.load(write(main)), weight=4000) == "1"


MODEL = """<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/" name="Loan">
<itemDefinition name="score"><typeRef>number</typeRef>
  <allowedValues><text>[1..9]</text></allowedValues></itemDefinition>
<inputData id="i" name="Credit Score"><variable name="Credit Score" typeRef="score"/></inputData>
<decision id="a" name="Is Safe"><variable name="Is Safe"/>
  <informationRequirement><requiredInput href="#i"/></informationRequirement>
  <literalExpression><text>if Credit Score = 5 then null else Credit Score > 5</text>
  </literalExpression></decision>
<decision id="b" name="Loan Limit"><variable name="Loan Limit"/>
  <informationRequirement><requiredDecision href="#a"/></informationRequirement>
  <literalExpression><text>if Is Safe then 100 else 10</text></literalExpression></decision>
</definitions>"""


def test_a_models_decisions_are_rules_and_its_null_is_never_a_no(write):
    main = "include: loan.dmn\nfacts: {credit_score: number}\nrules: {x: 1 if is_safe else 0}\n"
    path = write(main + "goal: x", loan_dmn=MODEL)
    rules, limit = Rulebook.load(path), Rulebook.load(path, goal="loan_limit")
    assert [answer(rules, credit_score=score) for score in (4, 6)] == ["0", "1"]
    assert answer(limit, credit_score=5) == "10"
    assert not ENGINE.solve(rules, {"credit_score": 5}).answers
    assert "not one of the values" in ENGINE.solve(limit, {"credit_score": 10}).message


def test_the_city_is_copied_whole_and_each_part_passes_check_alone(tmp_path):
    command = [sys.executable, "-m", "askfirst", "examples", "city-benefits", "--to", tmp_path]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert subprocess.run(command, capture_output=True, check=False).returncode == 2
    assert len(Rulebook.load(tmp_path / "city-benefits.yaml").describe()["goals"]) == 24
    parts = rulebook_files(tmp_path / "city-benefits")
    assert len(parts) == 6
    parts.append(tmp_path / "city-benefits" / "childcare.csv")
    assert [finding for part in parts for finding in check(part).findings] == []


def test_a_choice_that_no_cell_names_meets_the_row_for_anything(write):
    main = "include: [fee.csv]\nfacts: {zone: {type: choice, choices: [uk, eu, us]}}\ngoal: fee"
    rules = Rulebook.load(write(main, fee_csv="Zone,Fee (output)\nUK,2\nEU,3\n-,5\n"))
    assert [answer(rules, zone=zone) for zone in ("uk", "us")] == ["2", "5"]


def test_a_requirement_on_a_table_says_nothing_where_its_input_does_not_apply(write):
    main = """
        include: [fee.csv]
        facts: {a: boolean, n: {type: number, when: a}}
        require: [fee < 7]
        goal: a
    """
    rules = Rulebook.load(write(main, fee_csv="N,Result: Fee\n< 12,5\n>= 12,10\n"))
    assert answer(rules, a=False) is False
    assert ENGINE.solve(rules, {"a": True, "n": 20}).conflict


def test_one_table_s_words_meet_another_s_cells_whatever_their_case(write):
    tier = "N,Result: Tier\n> 1,High\n<= 1,Low\n"
    main = "include: [tier.csv, fee.csv]\nrules: {top: tier == 'high'}\ngoal: fee"
    path = write(main, tier_csv=tier, fee_csv="Tier,Result: Fee\nhigh,1\n-,2\n")
    assert [answer(Rulebook.load(path), n=n) for n in (5, 0)] == ["1", "2"]
    assert "unknown_choice" in [each.code for each in check(path).findings]
    dated = "include: [fee.csv]\nconstants: {tier: {from: {2020-01-01: High}}}\ngoal: fee"
    assert answer(Rulebook.load(write(dated))) == "1"


def test_a_model_that_two_files_include_alike_keeps_its_inputs_apart(write):
    model = """<definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/" name="M">
      <decision id="a" name="A"><literalExpression><text>N * 2</text></literalExpression></decision>
      <decision name="B">
        <informationRequirement><requiredDecision href="#a"/></informationRequirement>
        <literalExpression><text>A + 1</text></literalExpression>
      </decision></definitions>"""
    part = "include: [{file: m.dmn, with: {N: X}, as: {A: aX, B: bX}}]"
    main = "include: [x.yaml, y.yaml]\nfacts: {x: number, y: number}\ngoal: [bx, by]"
    parts = {f"{name}_yaml": part.replace("X", name) for name in "xy"}
    turn = ENGINE.solve(Rulebook.load(write(main, m_dmn=model, **parts)), {"x": 1, "y": 10})
    assert turn.message == "Bx: 3.\nBy: 21."


@pytest.mark.parametrize(
    "main",
    [
        "include: fee.csv\nfacts: {age: {type: integer, min: 18}}\ngoal: fee",
        "include: part.yaml\ngoal: fee",
        """\
        facts:
          people: {type: list, max: 2, of: {age: {type: integer, min: 18}}, include: [fee.csv]}
        rules: {total: sum(p.fee for p in people)}
        goal: total
        """,
    ],
)
def test_an_included_table_is_not_listed_or_checked_by_itself(write, main):
    others = {
        "fee_csv": "Age,Result: Fee\n[18..65),5\n>= 65,2\n",
        "own_csv": "Age,Result: Fee\n< 65,5\n>= 65,2\n",
    }
    if "part.yaml" in main:
        others["part_yaml"] = "include: fee.csv\nfacts: {age: {type: integer, min: 18}}"
    path = write(main, **others)
    catalog = RulebookCatalog(path.parent)
    assert catalog.names() == ["main", "own"]
    assert CliRunner().invoke(app, ["check", str(path.parent)]).exit_code == 0
    assert CliRunner().invoke(app, ["check", str(path.parent / "fee.csv")]).exit_code == 1
    path.write_text("facts: {age: integer}\ngoal: age")
    (path.parent / "part.yaml").unlink(missing_ok=True)
    assert catalog.names() == ["fee", "main", "own"]
