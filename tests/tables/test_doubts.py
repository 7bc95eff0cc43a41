"""Whatever in a sheet is not positively understood stops the answers that it could change."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment

from askfirst import InputError, check
from tests.tables.models import ASKING, answer, interview, load_csv, load_xlsx

FEES = [["Age", "Result: Fee"], ["< 18", 5], ["-", 10]]


def refusal(rules, **facts):
    turn = ASKING.solve(rules, facts)
    assert turn.terminal == "REFUSED", turn.message
    return turn.message


@pytest.mark.parametrize(
    "phrase",
    [
        "includes nut",
        "tin or above",
        "nicht Gold",
        "silver upwards",
        "bronze-gold",
        "a·b",
        "20s",
        "EU",
    ],
)
def test_only_the_user_can_say_that_a_phrase_does_not_cover_a_word(tmp_path, phrase):
    rules = load_csv(tmp_path, f"X,Y\n{phrase},1\nzinc,2\n-,0\n")
    assert [answer(rules, X=x) for x in (phrase, "zinc", "something else")] == [1, 2, 0]
    with pytest.raises(InputError, match=phrase):
        answer(rules, X="Peru")
    assert interview(rules, {"X": "something else"})[1]["answers"][0]["value"] == 0
    assert answer(load_csv(tmp_path, f'X,Y\n"""{phrase}""",1\nzinc,2\n-,0\n'), X="Peru") == 0


@pytest.mark.parametrize("cell", ["silver upwards", "glod", "golds", "bronze-gold"])
def test_a_named_word_does_not_pass_a_cell_that_may_cover_it(tmp_path, cell):
    rules = load_csv(tmp_path, f"Tier,Age,Y\ngold,< 18,1\n{cell},> 65,2\n-,-,0\n")
    assert "A3" in refusal(rules, Tier="gold", Age=70)
    assert [answer(rules, Tier="gold", Age=age) for age in (10, 40)] == [1, 0]


@pytest.mark.parametrize(
    "rules",
    ["with meals,> 5,1\nroom,> 5,2", "no pets,> 1,1\npets,> 5,2", "part-time,> 1,1\nX,> 5,2"],
)
def test_words_that_the_table_shows_to_differ_pass_each_other(tmp_path, rules):
    word = rules.split("\n")[1].split(",")[0]
    assert answer(load_csv(tmp_path, f"Kind,Age,Y\n{rules}\n"), Kind=word, Age=9) == 2


def test_where_rules_add_up_a_rule_for_a_word_does_not_show_that_it_differs(tmp_path):
    rules = load_csv(tmp_path, "Hit policy: sum\nTier,Y\nsilver or above,1\ngold,2\n")
    assert "A3" in refusal(rules, Tier="gold")


def test_a_word_that_the_other_sheet_never_gives(tmp_path):
    sheets = {
        "Risk": [["Age", "Result: Risk"], ["< 25", "Hi"], ["-", "Low"]],
        "Fee": [["Risk", "Result: Fee"], ["High", 9], ["Low", 3], ["-", 0]],
    }
    rules = load_xlsx(tmp_path, sheets)
    assert ("High" in refusal(rules, Age=20), answer(rules, Age=30)) == (True, 3)


def test_bare_numbers_may_be_the_ends_of_bands(tmp_path):
    bands = "Spend,Y\n0,1\n100,2\n500,3\n"
    rules = load_csv(tmp_path, bands)
    assert ("bands" in refusal(rules, Spend=150), answer(rules, Spend=100)) == (True, 2)
    assert [finding.code for finding in check(tmp_path / "rules.csv").findings][:1] == ["gap"]
    assert answer(load_csv(tmp_path, f"{bands}-,0\n"), Spend=150) == 0


@pytest.mark.parametrize(
    "result",
    ["£14 per guest", "12.-", "1/2", "310,50 din", "1.2M", "same as gold", "see note 2", "#NV"],
)
def test_a_result_is_text_only_if_it_surely_is(tmp_path, result):
    rules = load_csv(tmp_path, f'X,Y\n1,"{result}"\n2,refer\n')
    assert ("B2" in refusal(rules, X=1), answer(rules, X=2)) == (True, "refer")
    assert answer(load_csv(tmp_path, f'X,Y\n1,"""{result}"""\n'), X=1) == result


@pytest.mark.parametrize(
    "text", ["Band 3", "10% off", "2-3", "80/12", "A*", "see GP", "0800 123 456", "★★"]
)
def test_text_is_still_text(tmp_path, text):
    assert answer(load_csv(tmp_path, f"X,Y\n1,{text}\n"), X=1) == text


def test_a_bare_number_among_percentages_under_a_percent_sign(tmp_path):
    assert "B3" in refusal(load_csv(tmp_path, "X,Off (%)\n1,10%\n2,1\n"), X=2)


def test_what_is_added_or_compared_is_a_number(tmp_path):
    def table(policy, first, second):
        return load_csv(tmp_path, f"Hit policy: {policy}\nX,Y\n> 1,{first}\n> 2,{second}\n")

    assert answer(table("max", "5 days", "10 days"), X=3) == 10
    assert answer(table("sum", 5, "-"), X=3) == 5
    assert "B3" in refusal(table("max", "low", "high"), X=3)
    assert "B4" in refusal(table("sum", 5, "free"), X=3)


@pytest.mark.parametrize(
    "note",
    [
        "Note: members pay half price",
        "Add £2 at weekends",
        "Multiplier,1.2",
        "Anything else goes to the manager",
        "Blank means no",
        "Grey rows are cancelled",
        "DRAFT - do not use",
        "Upper limits are exclusive",
    ],
)
def test_a_note_that_may_change_the_rules_is_an_error(tmp_path, note):
    table = "Age,Result: Fee\n< 18,5\n-,10\n"
    with pytest.raises(InputError, match=r"A1.*may change"):
        load_csv(tmp_path, f"{note}\n{table}")
    assert answer(load_csv(tmp_path, f"# {note}\n{table}"), Age=5) == 5


@pytest.mark.parametrize(
    "note",
    ["Fees 2026/27 (v2.1)", "All prices include VAT at 20%", "Agreed on 3 March", "Version,2"],
)
def test_a_note_that_cannot_is_passed_over(tmp_path, note):
    assert answer(load_csv(tmp_path, f"{note}\nAge,Result: Fee\n< 18,5\n-,10\n"), Age=5) == 5


@pytest.mark.parametrize("remark", ["obsolete", "members only", "now 6", "if accompanied"])
def test_a_remark_or_comment_stops_only_its_own_rule(tmp_path, remark):
    def touch(book):
        book["T"]["B2"].comment = Comment(remark, "")

    beside = load_csv(tmp_path, f"Age,Result: Fee,Notes\n< 18,5,{remark}\n-,10,£10 in all\n")
    for rules in (beside, load_xlsx(tmp_path, {"T": FEES}, touch=touch)):
        assert (remark in refusal(rules, Age=5), answer(rules, Age=50)) == (True, 10)
    assert [finding.code for finding in check(tmp_path / "rules.csv").findings] == ["doubtful_row"]


def test_two_rules_for_one_case_need_a_hit_policy(tmp_path):
    table = "Unit,Y\nmb,1\nMB,2\ngb,3\n"
    assert "row 2 and row 3" in refusal(load_csv(tmp_path, table), Unit="MB")
    assert answer(load_csv(tmp_path, f"Hit policy: first\n{table}"), Unit="MB") == 1
    assert answer(load_csv(tmp_path, f"{table}-,0\n"), Unit="MB") == 1
    assert "row 2 and row 3" in refusal(load_csv(tmp_path, f"{table}otherwise,0\n"), Unit="MB")


def test_a_time_of_day_is_given_as_written_unless_it_is_compared(tmp_path):
    table = "Age,Result: Closes\n< 18,9am\n-,4.30 p.m.\n"
    assert [answer(load_csv(tmp_path, table), Age=age) for age in (5, 50)] == ["9am", "4.30 p.m."]
    assert answer(load_csv(tmp_path, f"Hit policy: max\n{table}"), Age=5) == "16:30:00"


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("Read me", [["All fees are in thousands"]], "in full"),
        ("Exceptions", [["Age", "Fee"], ["> 90", 0]], "same result"),
        ("Fees (2)", [*FEES[:2], ["-", 12]], "changed copy"),
    ],
)
def test_a_sheet_that_is_not_read_may_not_bear_on_the_rules(tmp_path, name, rows, cause):
    with pytest.raises(InputError, match=f"{name[:4]}.*{cause}"):
        load_xlsx(tmp_path, {"Fees": FEES, name: rows})


def test_a_raised_figure_and_a_format_of_words(tmp_path):
    def touch(book):
        book["T"]["B2"] = CellRichText("5", TextBlock(InlineFont(vertAlign="superscript"), "1"))
        book["T"]["B3"].number_format = '"Yes";;"No"'

    rules = load_xlsx(tmp_path, {"T": FEES}, touch=touch)
    assert "5¹" in refusal(rules, Age=5)
    assert answer(rules, Age=50) == "Yes"


def test_x_stands_for_the_fact_unless_a_column_has_that_name(tmp_path):
    rules = load_csv(tmp_path, "Depth,Y\nx < 1.6,1\nx>=3 and x<5,2\nX ≥ 9 or x < 2,3\n-,0\n")
    assert [answer(rules, Depth=depth) for depth in (1, 1.6, 3, 5, 9)] == [1, 3, 2, 0, 3]
    with pytest.raises(InputError, match="x < 2"):
        load_csv(tmp_path, "X,Depth,Y\n1,x < 2,1\n-,-,0\n")


@pytest.mark.parametrize(
    ("title", "goal"),
    [("Last reviewed by", "Staff"), ("Updated", "Staff"), ("Reviewed by", "Reviewed by")],
)
def test_a_column_about_a_rules_upkeep_is_not_the_result(tmp_path, title, goal):
    rules = load_csv(tmp_path, f"Guests,Staff,{title}\n< 100,1,KL\n>= 100,2,MB\n")
    facts = {"Guests": 5} | ({"Staff": 1} if goal == title else {})
    assert [each.name for each in ASKING.solve(rules, facts).answers] == [goal]


@pytest.mark.parametrize(
    ("title", "other", "result"),
    [
        ("Start date", "47528", "2030-01-31"),
        ("Starts", "2030-02-14", "2030-01-31"),
        ("Pay to date", "47528", 47514),
        ("Expiry bonus", "47528", 47514),
    ],
)
def test_a_result_is_a_date_serial_only_if_its_column_shows_it(tmp_path, title, other, result):
    assert answer(load_csv(tmp_path, f"X,{title}\n< 5,47514\n-,{other}\n"), X=1) == result
