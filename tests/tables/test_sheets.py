"""Decision tables in CSV and XLSX, through the public API."""

import json
import zipfile
from datetime import date, datetime

import pytest

from askfirst import Engine, InputError, Rulebook
from tests.tables.models import ASKING, answer, interview, load_csv, load_xlsx

CLEAN = "Age,Member,Result: Discount\n< 18,-,20\n>= 65,yes,30.5\n-,-,0\n"


def test_only_the_columns_that_matter_are_asked(tmp_path):
    rules = load_csv(tmp_path, CLEAN)
    assert interview(rules, {"Age": "40"})[0] == ["Age"]
    asked, turn = interview(rules, {"Age": "70", "Member": "yes"})
    assert asked == ["Age", "Member"]
    assert (turn["answers"][0]["name"], turn["answers"][0]["value"]) == ("Discount", 30.5)
    assert "row 3" in " ".join(turn["explanation"])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("30.5", "30,5"),
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Discounts for 2030,,\nOwner,Sales\n\n" + CLEAN.replace("\n", "\n,,\n"),
        "Discounts\nOwner,Sales\n\n" + CLEAN.replace("Result: ", ""),
        CLEAN.upper(),
        "Input,Input,Output,\u200b\n" + CLEAN.replace("Result: Discount", "Discount,&nbsp;"),
        CLEAN.replace("20", "２０").replace("< 18", "＜１８"),
        CLEAN.replace("Discount\n", "Discount\n,,-\n"),
        CLEAN.replace(",", " , ").replace("Result: ", "result :").replace(">= ", "≥\u00a0"),
        CLEAN.replace("-", "").replace("yes", "TRUE"),
        CLEAN.replace("-,-", "*,–").replace("yes", "Y").replace("< 18", "'<18"),
        "#,Age,Member,Result: Discount,Notes\n1,< 18,-,20,x\n2,>= 65,yes,30.5\n3,-,-,0\n# end\n",
        "F,Age,Member,Discount\n1,< 18,-,20\n2,>= 65,yes,30.5\n3,-,-,0\n",
        "Result: Discount,Age,Member\n20,< 18\n30.5,>= 65,yes\n0\n",
        "\n".join("," + line for line in CLEAN.splitlines()),
        CLEAN.replace("-,-,0", "Age,Member,Result: Discount\n-,-,0"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, content):
    rules = load_csv(tmp_path, content)
    cases = [(10, False), (70, True), (70, False), (18, True)]
    assert [answer(rules, age=age, member=member) for age, member in cases] == [20, 30.5, 0, 0]


@pytest.mark.parametrize(
    ("cell", "passes", "fails"),
    [
        ("[18..65)", [18, 64.5], [65]),
        ("]1..2], 7", [2, 7], [1]),
        ("(1..2), (3..4), 9", [1.5, 3.5, 9], [2]),
        (">= 1 and < 5", [1, 4.5], [0, 5]),
        ("1..5", [1, 5], [6]),
        ("18-64", [18, 64], [17, 65]),
        ("1,000 to 1,999", [1999], [999]),
        ("between £10k and £20k", [20000], [9999]),
        ("10–20%", ["15%"], ["5%"]),
        ("[18, 65)", [18], [65]),
        ("65+", [65], [64]),
        ("1,000 or 2,000", [1000, 2000], [0, 1, 2]),
        ("1,500..2,500", [1500], [1, 600]),
        ("exactly 1,500", [1500], [1, 500]),
        ("1,500 ± 100", [1450], [1, 500]),
        ("1,500 sq ft", [1500], [1, 500]),
        (">5%<10%", ["7%"], ["10%"]),
        ("41 upwards", [41, 50], [40]),
        ("5 downwards", [4, 5], [6]),
        ("18 or older", [18], [17]),
        ("under 18 years", [17], [18]),
        ("Over 65s", [66], [65]),
        ("up to 5 kg", ["5000 g"], [6]),
        ("no more than 5", [5], [6]),
        ("3 or more items", [3], [2]),
        ("more than 5 but less than 9", [6], [5, 9]),
        ("5 or more but less than 9", [5], [4, 9]),
        ("more than 5, up to 9", [9], [5, 10]),
        ("over 5 to 9", [9], [5, 10]),
        ("within 30 miles", [30], [31]),
        ("170cm and taller", [170], [169]),
        ("2010 or older", [2010, 2005], [2011]),
        ("newer than 2010", [2011], [2010]),
        ("newer than 10 years", [9], [10]),
        (">5-10", [10], [5, 11]),
        ("5-<10", [5], [4, 10]),
        ("1 night, 3+ nights", [1, 3], [0.5]),
        ("-30 to +30", [-30, 30], [31]),
        ("by 30 April 2030", ["2030-04-30"], ["2030-05-01"]),
        ("none, 1-2", [0, 2], [3]),
        ("3 & 4", [3, 4], [5]),
        ("5 to under 9", [5], [9]),
        ("between 5-9", [5, 9], [4, 10]),
        ("over 5 kg up to 9 kg", [9], [5, 10]),
        ("1 to 3 or 5 to 7", [2, 6], [4]),
        ("500-2k", [500, 2000], [499]),
        ("under 5 or over 60", [4, 61], [5]),
        ("> 60 or < 5", [4, 61], [5, 60]),
        ("over 60 or under 5", [4, 61], [5, 60]),
        ("60+ or <5", [4, 60], [5]),
        ("1-3, 7", [2, 7], [5]),
        ("25 ± 0.5", [25.5], [24.4]),
        ("before 1 March 2030", ["2030-02-28"], ["2030-03-01"]),
        ("2030-01-01 to 2030-01-31", ["2030-01-31"], ["2030-02-01"]),
        ("March 2030", ["2030-03-31"], ["2030-04-01"]),
        ("9am-5pm", ["17:00"], ["08:59"]),
        ("1 < X <= 5", [5], [1, 6]),
        ("x >= 1,000", [1000], [999]),
        ("X > 1 and X < 5", [2], [5]),
        ("$ > 5 && $ != 7", [6], [7]),
        ('$ == "a" or $ == "b"', ["B"], ["c"]),
        ('endsWith($, "z")', ["az"], ["za"]),
        ("SW*", ["sw1"], ["NW1"]),
        ("contains nut", ["Peanut"], ["oat"]),
        ("Not: red, green", ["blue"], ["green"]),
        ("&gt;= 5", [5], [4]),
        ("not red", ["blue"], ["red"]),
        ("not red,green", ["blue"], ["red", "green"]),
        ("not red, not green", ["blue"], ["red", "green"]),
        ("<> 1, 2", [3], [1, 2]),
        ("!= 1 and != 2", [3], [1, 2]),
        ('not in ("a", "b")', ["c"], ["b"]),
        ("neither red nor green", ["blue"], ["red", "green"]),
        ("one of red, green", ["red"], ["blue"]),
        ("red/green", ["green"], ["blue"]),
        ("Mon-Fri", ["Wed", "Thursday"], ["Sat"]),
        ("≤ 5", [5], [5.1]),
        ("<> 5", [4], [5]),
        ("= -5", [-5], [5]),
        ("1,2,3", [2], [123]),
        ("10, 20; 30", [30], [1]),
        (">= 1,000", [1000], [999]),
        ("1,000", [1000], [1, 0]),
        ("[$1,000..$2,500.50]", [2500.5], [999]),
        ("<5,>10", [4, 11], [7]),
        ("< 0,5", [0.4], [0.5, 5]),
        ("> 20%", [0.21, "21%"], [0.2]),
        ("gold, Silver", ["GOLD", " silver"], ["tin"]),
        ("not(gold, silver)", ["tin"], ["Gold"]),
        ("not applicable", ["Not applicable"], ["tin"]),
        ('"Smith, J", Other (a, b)', ["Smith, J", "other (a, b)"], ["something else"]),
        ('"18-65"', ["18-65"], ["unborn"]),
        ("Sat/Sun", ["sat", "Sunday"], ["Monday"]),
        ("A1, 12", ["a1", 12], [13]),
        ("yes, maybe", ["yes", "maybe"], ["no"]),
        ("null, > 3", [None, 4], [3]),
        ("< 2030-01-31", ["2030-01-30"], [date(2030, 1, 31)]),
        ("[01/02/2030..28/02/2030]", ["2030-02-01"], ["2030-01-02"]),
        (">= March 5, 2030", ["2030-03-05"], ["2030-03-04"]),
        ('>= date("2030-03-05")', ["2030-03-05"], ["2030-03-04"]),
        ("< today()", ["2030-06-14"], ["2030-06-15"]),
        ("[9:00..17:30)", ["17:29"], ["17:30"]),
        ('starts with(?, "SW")', ["SW1"], ["NW1"]),
    ],
)
def test_cells(tmp_path, cell, passes, fails):
    quoted = cell.replace('"', '""')
    rules = load_csv(tmp_path, f'X,Result: Y\n"{quoted}",1\n-,0\n')
    assert [answer(rules, X=x) for x in passes + fails] == [1] * len(passes) + [0] * len(fails)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["yes", "No"], [True, False]),
        (["yes", "refer"], ["yes", "refer"]),
        (["5", "refer"], [5, "refer"]),
        (["007", "12"], ["007", "12"]),
        (["20%", "$1,250"], [0.2, 1250]),
        (["CHF 1'150.00", "CHF 2"], [1150, 2]),
        (["£1.10", "20p"], [1.1, 0.2]),
        (["150.00-", "(2.50)"], [-150, -2.5]),
        (["5 days", "1 week"], ["5 days", "1 week"]),
        (["max(X, 5)", "2*5"], [5, 10]),
        (["min(X,£1,000)", "= X / 50% * 2"], [1, 8]),
        (["24/7", "red, green"], ["24/7", "red, green"]),
        (["Gold", "gold "], ["Gold", "Gold"]),
        (["2030-01-31", "-"], ["2030-01-31", None]),
        (["= X + 10", "X * 0.5"], [11, 1]),
    ],
)
def test_results(tmp_path, cells, values):
    rules = load_csv(tmp_path, 'X,Result: Y\n1,"{}"\n2,"{}"\n'.format(*cells))
    assert [answer(rules, X=1), answer(rules, X=2)] == values


@pytest.mark.parametrize(
    ("content", "cell", "cause"),
    [
        ('X,Y\n"100,200",1\n', "A2", "one number or several"),
        ("X;Y\n1,5;1\n", "A2", "one number or several"),
        ("X;Y\n> 1.250;1\n", "A2", "thousands"),
        ('X,Y\n"> 1, < 5",1\n', "A2", "every value"),
        ("X,Y\n[1..5,1\n", "A2", "bracket"),
        ("X,Y\n< 03/04/2030,1\n", "A2", "3 April 2030"),
        ("X,Y\n< 2030-02-30,1\n", "A2", "calendar"),
        ("X,Y\n< 5,1\nplenty,2\n", "A3", '"5" in A2'),
        ("X,Y\n> 20%,1\n> 10,2\n", "A3", "different units"),
        ("X,Y\n> $5,1\n> €9,2\n", "A3", "different units"),
        ("X,Y\n1,#DIV/0!\n", "B2", "#DIV/0!"),
        ("X,Y\n1,= ? * 2\n", "B2", '"?"'),
        ("X,Result: Y,Result: Z\n1,2,= Y * 2\n", "C2", "same table"),
        ("X,Y\n1,= Z * 2\n", "B2", '"Z"'),
        ("X,Y\n1,2,stray\n3,4\n", "C2", "no header"),
        ("X,Result: Y\n1,2\nChecked in May\n", "B3", "no result"),
        ("X,Result: Y\n1,2\nZ,Result: W\n1,2\n", "A3", "second table"),
        ("Hit policy: best\nX,Y\n1,2\n", "A1", "not a hit policy"),
        ("Hit policy: first\nHit policy: sum\nX,Y\n1,2\n", "A2", "A1 sets this differently"),
        ("Default Y: 1\nDefault Y: 2\nX,Y\n1,2\n", "A2", "A1 sets this differently"),
        ("Turnover,Y\n£1-2m,1\n", "A2", "same scale"),
        ("X,Y\n1-2bn,1\n", "A2", "same scale"),
        ("X,Y\n[10..20k],1\n", "A2", "same scale"),
        ("X,Y\n1 or 2%,1\n", "A2", "same scale"),
        ("X (g),Y\n2 kg to 500 g,1\n", "A2", "backwards"),
        ("X,Y\nnot under 1 or over 5,1\n", "A2", "two ways"),
        ("X,Y\n< 2030-01-31 12:00,1\nby 2030-02-05,2\n", "A3", "whole day"),
        ("Min X (g),Max X (kg),Y\n100,200,1\n", "B1", "lower limit is in g"),
        ("X,Price (pence)\n1,80\n2,£1.20\n", "B3", "not in pence"),
        ("X,Y\n<> 5 or 6,1\n", "A2", "two ways"),
        ('X,Y\n1,"= max(X, 1,000)"\n', "B2", "two ways"),
        ("X;Y\n> 0,5;= max(X, 1,5)\n", "B2", "two ways"),
        ("X,Y\n> 2 lakhs,1\n", "A2", "not a number"),
        ("X,Y\n> 9,1\n5 tops,2\n", "A3", "is a word"),
        ("Age,Y\nunder 30,1\n30s,2\n", "A3", "time or a range"),
        ("Year,Y\nafter 1980s,1\n", "A2", "time or a range"),
        ("Guests,Y\n< 10,1\n10 min,2\n", "A3", "time or a range"),
        ("Min X,Max X,Y\n18,and under,1\n19,30,2\n", "B2", "upper limit here"),
        ('X (g),Y\n"over 500 g, under 2 kg",1\n', "A2", "every value"),
        ('Sales,Y\n"> 250k, < 2m",1\n', "A2", "every value"),
        ('X,Y\n"1,500 or 2,500",1\n', "A2", "one number or several"),
        ("Allowed Z: 1\nX,Y\n1,2\n", "A1", 'no column "Z"'),
        ("< 18,-,20\n-,-,0\n", "A1", "not the name of a column"),
    ],
)
def test_a_doubtful_cell_is_named(tmp_path, content, cell, cause):
    with pytest.raises(InputError) as caught:
        load_csv(tmp_path, content)
    assert caught.value.message.startswith(f"cell {cell}:")
    assert cause in caught.value.message
    assert caught.value.file.endswith("rules.csv")


@pytest.mark.parametrize("content", ["", "Age,Result: Y\n", "just\nwords\n"])
def test_a_file_without_a_table(tmp_path, content):
    with pytest.raises(InputError, match=r"rules\.csv"):
        load_csv(tmp_path, content)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", 1),
        ("Hit policy: collect", [1, 2]),
        ("Hit policy,COLLECT", [1, 2]),
        ("# hit-policy = Rule order", [1, 2]),
        ("Points,,Hit policy: C+", 3),
        ("Hit policy: Collect (max)", 2),
        ("COUNT", 2),
        ('Hit policy: priority\nAllowed Y,"2, 1"', 2),
    ],
)
def test_a_hit_policy_in_the_sheet(tmp_path, setting, expected):
    assert answer(load_csv(tmp_path, f"{setting}\nX,Result: Y\n> 1,1\n> 2,2\n"), X=3) == expected


def test_cells_never_close_a_domain_but_allowed_values_do(tmp_path):
    rows = "Tier,Size,Result: Y\ngold,<= 1,1\ngold,>= 2,1\ntin,-,1\n"
    rules = load_csv(tmp_path, rows)
    assert list(ASKING.start(rules).turn.question.choices) == ["gold", "tin", "something else"]
    assert answer(rules, Tier="lead") is None
    assert answer(rules, Tier="gold", Size=1.5) is None
    assert (
        answer(load_csv(tmp_path, f"Allowed Tier:,gold,tin\nAllowed Size: whole numbers\n{rows}"))
        == 1
    )


def test_a_fact_called_by_one_letter_is_not_a_hit_policy(tmp_path):
    assert answer(load_csv(tmp_path, "A,B,Result: Y\n1,-,5\n2,-,6\n"), A=2) == 6
    assert answer(load_csv(tmp_path, "C,Result: Y\n1,5\n2,6\n"), C=2) == 6
    assert answer(load_csv(tmp_path, "C,Size,Result: Y\n1,-,5\n2,-,6\n")) == [5, 6]


def test_settings_give_a_question_and_a_default(tmp_path):
    rules = load_csv(tmp_path, "Ask X: How wide is it?\nDefault Y,9\nX,Result: Y\n1,2\n")
    assert ASKING.solve(rules).question.text == "How wide is it?"
    assert answer(rules, X=5) == 9


def test_something_else_in_a_cell_matches_every_word_that_no_cell_names(tmp_path):
    rules = load_csv(tmp_path, "Tier,Result: Y\nSomething else,0\ngold,1\n")
    assert [answer(rules, Tier=tier) for tier in ("gold", "tin", "something else")] == [1, 0, 0]


def test_a_cell_may_compare_with_another_column(tmp_path):
    rules = load_csv(tmp_path, "Rent,Income,Result: Y\n> Income / 2,> 0,high\n-,-,fine\n")
    assert [answer(rules, Rent=rent, Income=10) for rent in (6, 5)] == ["high", "fine"]


def test_several_results_are_one_answer(tmp_path):
    content = "X,Result: A,Result: B\n1,x,5\n-,y,5\n"
    assert answer(load_csv(tmp_path, content), X=1) == {"A": "x", "B": 5}
    assert answer(load_csv(tmp_path, content, goal="B")) == 5


def test_what_excel_made_of_the_cells(tmp_path):
    def touch(book):
        book["T"]["C2"].number_format = book["T"]["D2"].number_format = "0%"
        book["T"].merge_cells("A2:A3")

    rows = [["Member", "Day", "Share", "Result: Rate"], [True, datetime(2030, 1, 31), 0.25, 0.1]]
    rows += [[None, "> 2030-01-31", "> 25%", "20%"], ["no", "-", "-", 0]]
    rules = load_xlsx(tmp_path, {"T": rows}, touch=touch)
    assert answer(rules, Member="yes", Day="2030-01-31", Share="25%") == 0.1
    assert answer(rules, Member=True, Day="2030-02-01", Share=0.3) == 0.2
    assert answer(rules, Member=False) == 0


def test_a_range_that_excel_made_a_date_is_named(tmp_path):
    rows = [["Size", "Result: Y"], ["< 1", 0], [datetime(2030, 1, 5), 1]]
    with pytest.raises(InputError, match=r'cell A3 of sheet "T".*is a date'):
        load_xlsx(tmp_path, {"T": rows})


WORKBOOK = {
    "Read me": [["Sheet", "Purpose"], ["Price", "what we charge"]],
    "Price": [
        ["risk ", "Region", "Result: Price"],
        ["HIGH", "north", 9],
        ["high", "-", 7],
        ["low", "-", 3],
    ],
    "Risk": [["Age", "Result: Risk"], ["< 25", "High"], ["-", "Low"]],
}


def test_one_sheet_feeds_another(tmp_path):
    asked, turn = interview(load_xlsx(tmp_path, WORKBOOK), {"Age": 40, "Region": "north"})
    assert asked[0] == "Age" and "Region" not in asked
    assert [(each["name"], each["value"]) for each in turn["answers"]] == [("Price", 3)]


def test_a_result_keeps_its_own_spelling(tmp_path):
    assert answer(load_xlsx(tmp_path, WORKBOOK, goal="Risk"), Age=20) == "High"


def test_a_result_that_feeds_no_sheet_is_still_a_goal(tmp_path):
    sheets = {
        "Fee": [["Age", "Result: Fee", "Result: Band"], ["-", 5, "b"]],
        "Flags": [["Hit policy: count"], ["Band", "Result: Flags"], ["b", "young"], ["-", "new"]],
        "Review": [["Flags", "Result: Review"], ["> 1", "yes"], ["-", "no"]],
    }
    answers = ASKING.solve(load_xlsx(tmp_path, sheets)).answers
    assert [(each.name, each.value) for each in answers] == [("Fee", 5), ("Review", True)]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("tables.MAX_WORKBOOK_BYTES", "unpacks"),
        ("tables.MAX_CELLS", "cells"),
        ("sheets.workbook.MAX_ROW_BYTES", "row"),
    ],
)
def test_a_large_workbook_is_refused_before_it_is_parsed(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(f"askfirst.readers.{limit}", 900)
    monkeypatch.setattr("askfirst.readers.sheets.workbook._BLOCK_BYTES", 500)
    with pytest.raises(InputError, match=f"too large.*{cause}"):
        load_xlsx(tmp_path, {"A": [["Age", "Result: Fee"], list(range(1000))]})


def test_sheets_in_a_circle(tmp_path):
    sheets = {"One": [["A", "Result: B"], [1, 1]], "Two": [["B", "Result: A"], [1, 1]]}
    with pytest.raises(InputError, match="circle"):
        load_xlsx(tmp_path, sheets)


def test_a_corrupt_encrypted_or_oversized_workbook_is_named(tmp_path, monkeypatch):
    load_xlsx(tmp_path, WORKBOOK)
    path = tmp_path / "rules.xlsx"
    whole = path.read_bytes()
    for content, cause in [
        (whole[: len(whole) // 2], "damaged|corrupt"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(2000), "password|encrypted"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=rf"rules\.xlsx.*({cause})"):
            Rulebook.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "no workbook")
    with pytest.raises(InputError, match=r"rules\.xlsx"):
        Rulebook.load(path)
    path.write_bytes(whole)
    monkeypatch.setattr("askfirst.readers.tables.selection.MAX_CELLS", 10)
    with pytest.raises(InputError, match=r"rules\.xlsx.*at most"):
        Rulebook.load(path)


@pytest.mark.parametrize(
    ("heading", "label"),
    [
        ("How old are you?", "age"),
        ("What is your weight? (kg)", "weight"),
        ("How many children do you have?", "number of children"),
        ("How much is it?", "column A1"),
        ("¿Cuántos años tiene?", "column A1"),
        ("Quel âge avez-vous ?", "column A1"),
    ],
)
def test_a_heading_that_is_a_question_shows_only_through_the_gate(tmp_path, heading, label):
    rules = load_csv(tmp_path, f"{heading},Y\n0-5,1\n5-9,= {heading} * 2\n")
    words = heading.partition("?")[0]
    assert words in ASKING.solve(rules).question.text
    assert label in Engine().solve(rules).message
    for facts in ({}, {heading: 5}, {heading: 7}):
        assert words.lower() not in json.dumps(Engine().solve(rules, facts).to_dict()).lower()
    assert answer(rules, {heading: 7}) == answer(rules, {label: 7}) == 14


def test_an_included_table_s_fact_is_given_by_its_question(tmp_path):
    load_csv(tmp_path, "How old are you?,Fee\n< 18,1\n-,2\n")
    (path := tmp_path / "all.yaml").write_text("include: [rules.csv]\ngoal: fee\n")
    assert answer(Rulebook.load(path), {"How old are you?": 4}) == 1


def test_a_name_with_a_question_mark_stays_the_name(tmp_path):
    rules = load_csv(tmp_path, "Member?,Y\nyes,1\nno,2\n")
    question = ASKING.solve(rules).question
    assert question.slot == "Member?"
    assert question.text not in json.dumps(Engine().solve(rules).to_dict())


def test_headings_that_all_end_in_colons_are_the_header(tmp_path):
    rules = load_csv(tmp_path, "Area:,Heater:\nup to and including 10,Small\nover 10,Large\n")
    assert answer(rules, {"Area:": 4}) == "Small"


@pytest.mark.parametrize(
    ("one", "other", "is_doubted"),
    [
        ("east", "west", False),
        ('"""silver"""', "silvr", False),
        *(("silver", slip, True) for slip in ("silvr", "silvers", "sliver", "solver")),
    ],
)
def test_a_bare_name_may_be_a_slip_for_one_that_differs_by_a_letter(
    tmp_path, one, other, is_doubted
):
    rules = load_csv(tmp_path, f"Area,Size,Y\n{one},< 5,1\n{other},>= 5,2\n-,-,0\n")
    assert (not ASKING.solve(rules, {"Area": other, "Size": 1}).answers) is is_doubted
