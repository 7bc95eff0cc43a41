"""Tables as other tools save them, and as people lay them out."""

from datetime import date, timedelta
from zipfile import ZipFile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Border, Font, PatternFill, Side

from askfirst import InputError, Rulebook, check
from tests.tables.models import ASKING, answer, load_csv, load_xlsx

RULES = "< 18,-,20\n>= 65,yes,30\n-,-,0\n"
ROWS = [["< 18", "-", 20], [">= 65", "yes", 30], ["-", "-", 0]]
HEADER = ["Age", "Member", "Discount"]
DOUBLE = Side("double")


def margin(*labels):
    return "".join(f"{a},{b}\n" for a, b in zip(labels, RULES.splitlines(), strict=True))


def assert_discounts(rules):
    cases = [(10, False), (70, True), (70, False), (18, True)]
    assert [answer(rules, age=age, member=member) for age, member in cases] == [20, 30, 0, 0]


@pytest.mark.parametrize(
    "content",
    [
        "Condition,Condition,Action\nAge,Member,Discount\n" + RULES,
        "Inputs,,Outputs\nAge,Member,Discount\n" + RULES,
        "Age,Member,Discount\nInput,Input,Output\n" + RULES,
        "RuleTable,Condition,Condition,Action\nF,Age,Member,Discount\n" + margin(1, 2, 3),
        "FIRST,Input,Input,Output\n,Age,Member,Discount\n,age,member,discount\n"
        ",feel,feel,feel\n"
        ",integer,boolean,double\n" + margin("", "", ""),
        "Input: Age,Input: Member,Output: Discount\n" + RULES,
        "IF Age,AND Member,THEN Discount\n" + RULES,
        "Age,Member,Discount (output)\n" + RULES,
        "F,Age,Member,Discount\n" + margin("child", "senior", "rest"),
        "Rule name,Age,Member,Discount\n" + margin("child", "senior", "rest"),
        "ID,Age,Member,Discount\n" + margin("R1", "R2", "R3"),
        ",Age,Member,Discount\n" + margin(0, 1, 2),
        'F,Age,Member,Discount\n,[0..120],"yes, no","0, 20, 30"\n' + margin(1, 2, 3),
        'Age,Member,Discount\n[0..120],"yes, no","0, 20, 30"\n' + RULES,
        "Age,Member,Discount\nyears,,%\n" + RULES,
        "Age,Member,Discount\n,,(points)\n" + RULES,
        "Age,Member,Discount\nnumber,boolean,number\n" + RULES,
        "Age (years),Member,Discount\n" + RULES,
        "Age,Member,Discount,Notes,Description\n" + RULES.replace("20", "20,new,for children"),
        "Age,Member,Result: Discount,Reason\n" + RULES.replace("20", "20,young"),
        "Description,Age,Member,Discount\n" + margin("a child", "older members", "the rest"),
        "Age,Member,Discount,Why\n" + RULES.replace("20", "20,young"),
        "Age,Member,Discount,\n" + RULES.replace("20", "20,ask for ID"),
        "F,Input,Input,Output,Annotation\n,Age,Member,Discount\n"
        + margin(1, 2, 3).replace("20", "20,young"),
        "Owner: Sales,Reviewed:,2030-01-01\n\nAge,Member,Discount\n" + RULES,
        "Age,Member,Discount\n" + RULES + "\nNotes:\n1. Ask for proof of age\n2. Be kind\n",
        "Minimum age 18 to join\nAge,Member,Discount,NB\n" + RULES.replace("20", "20,young"),
        "Age,Member,Discount,Till notes\n" + RULES.replace("20", "20,young"),
        "Customer,,Offer\nAge,Member,Discount\n" + RULES,
        "Owner:,Sales,\nAge,Member,Discount\n" + RULES + "\nVersion,2\nAsk us first",
        "Age,Member,Discount\n# > 1,-,99\n" + RULES + "Note: from May\n",
        "Age,Member,Discount\nOtherwise,,0\n< 18,n/a,20\n>= 65,✓,30\n",
        "Hit policy: unique\nAge,Member,Discount\nunder 18,All,20\n65+,x,30\nelse,,0\n",
        "Default: 0\nAge,Member,Discount\n< 18,-,20\n>= 65,yes,30\n",
        "Min age,Max age,Member,Discount\n0,17,,20\n65,,yes,30\n,,,0\n",
        "Age,< 18,>= 65,-\nMember,-,yes,-\nResult: Discount,20,30,0\n",
        "Conditions,Rule 1,Rule 2,Rule 3\nAge,< 18,>= 65,-\nMember,-,Y,-\n"
        "Actions\nDiscount,20,30,0\n",
        "Discount\nAge \\ Member,yes,no\n< 18,20,20\n>= 65,30,0\n-,0,0\n",
        "Bands\nAge,Result: Band\n< 18,child\n>= 65,senior\n-,adult\n\n"
        "Offers\nBand,Member,Result: Discount\nchild,-,20\nsenior,yes,30\n-,-,0\n",
    ],
)
def test_a_layout_gives_the_plain_result(tmp_path, content):
    assert_discounts(load_csv(tmp_path, content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8", "utf-8-sig"])
def test_csv_in_each_of_excel_s_encodings(tmp_path, encoding):
    (path := tmp_path / "a.csv").write_bytes("Café;Prix\rdéca;3,50 €\r–;2 €\r".encode(encoding))
    assert answer(Rulebook.load(path), {"Café": "déca"}) == 3.5


@pytest.mark.parametrize(
    ("content", "facts", "expected"),
    [
        ("Condition,Action\nflu,rest\ncut,stitch\n", {"Condition": "flu"}, "rest"),
        ("Code,Description\n1,red\n2,blue\n", {"Code": 2}, "blue"),
        ("Age,Size,Description\n< 5,< 1,tiny\n-,-,big\n", {"Age": 1, "Size": 0}, "tiny"),
        ("Priority,Age,Wait\n1,-,5\n2,-,9\n", {"Priority": 2}, 9),
        ("From zone,To zone,Fare\n1,1,2\n1,2,3\n2,2,1\n", {"From zone": 1, "To zone": 2}, 3),
        ("Income from,Rate\n0,1\n100,2\n500,3\n", {"Income": 200}, 2),
        ("Min spend,Rate\n0,1\n100,2\n50,3\n", {"spend": 120}, 2),
        ("Max age,Rate\n65,1\n17,2\n30,3\n", {"age": 20}, 3),
        ("Under warranty,Fee\n1,0\n0,9\n", {"Under warranty": 1}, 0),
        ("Source,Team\nweb,sales\nphone,desk\npost,mail\n", {"Source": "web"}, "sales"),
        ("Owner,Sales\nTier,Fee\ngold,1\ntin,2\n", {"Tier": "tin"}, 2),
        ("Field,Control\ndate,text\nphoto,file\nnote,area\n", {"Field": "date"}, "text"),
        ("Weight up to (kg),Price\n1,3\n5,7\n", {"Weight": "1500 g"}, 7),
        ("Member,Student,Off\nx,,2\n,x,1\nx,x,5\n,,0\n", {"Member": "y", "Student": "y"}, 5),
        ("Member,Student,Off\nx,,2\n,x,1\n,,0\n", {"Member": "y", "Student": "y"}, 2),
        ("Age,Result: Call\n< 5,x\n-,\n", {"Age": 9}, False),
        ("Site,Floor,Who\nmill,1,a\n,2,b\nforge,1,c\n,2,d\n", {"Site": "forge", "Floor": 2}, "d"),
        ("Site,Floor,Who\nmill,1,a\nditto,2,b\n-,-,c\n", {"Site": "forge", "Floor": 2}, "c"),
        ("Tier,Fee\na,4\nb,6\nTotal,10\n", {"Tier": "total"}, None),
        ("Land,Fee\nNO,4\n-,6\n", {"Land": "DK"}, 6),
        ("Night,Y\n2030-12-24,3\nAny other date,1\n", {"Night": "2030-01-01"}, 1),
        ('Month,Y\n"Dec, Jan",1\nAll other months,2\n', {"Month": "January"}, 1),
        ("Smoker,Fee\nNO,4\n-,6\n", {"Smoker": False}, 4),
        ("Smoker,Fee\nNO,4\n-,6\n", {"Smoker": True}, 6),
        ("Land,Fee\nUK,4\nRest of world,6\n", {"Land": "Peru"}, 6),
        ("Land,Size,Fee\nOther,< 5,4\nUK,< 5,6\n", {"Land": "Peru", "Size": 1}, 4),
        (
            "Open,Shut,Y\n< 25/12/2030,-,1\n< 01/02/2031,< 12/25/2030,2\n",
            {"Open": "2031-01-20", "Shut": "2030-01-01"},
            2,
        ),
        ("Day,Y\n< 2020-01-01,1\n< 45000,2\n-,3\n", {"Day": "2023-03-14"}, 2),
        ("Weight (kg),Fee\n< 500 g,1\n-,Weight x 2\n", {"Weight": 3}, 6),
        ("Weight (g),Y\n1-2 kg,1\n-,0\n", {"Weight": 500}, 0),
        ("Weight (g),Y\n2 ± 0.5 kg,1\n-,0\n", {"Weight": 2000}, 1),
        ("Weight (g),Y\n500 g to 2 kg,1\n-,0\n", {"Weight": 900}, 1),
        ("Age (years),Y\n6-18 months,1\n-,0\n", {"Age": 1}, 1),
        ('Age (years),Y\n"3, 6 months",1\n-,0\n', {"Age": 3}, 0),
        ("Turnover,Y\n250k-2m,1\n-,0\n", {"Turnover": 300_000}, 1),
        ("X,Y\n< 2030-01-31 12:00,1\n< 2030-02-05,2\n", {"X": "2030-02-04 13:00"}, 2),
        ("Pay,Tax\n< 10,0\n-,10% of pay\n", {"Pay": 50}, 5),
        ("Pay,Tax\n< 10,Pay\n-,10\n", {"Pay": 5}, 5),
        ("Turnover,Y\n< 250k,1\n< 2m,2\n-,3\n", {"Turnover": 300_000}, 2),
        ("Points (hit policy: sum)\nX,Y\n> 1,1\n> 2,2\n", {"X": 3}, 3),
        ("Hit policy: collect\nAggregation: max\nX,Y\n> 1,1\n> 2,2\n", {"X": 3}, 2),
    ],
)
def test_what_the_other_cells_settle(tmp_path, content, facts, expected):
    assert answer(load_csv(tmp_path, content), facts) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Age,Result: A,,Size,Result: B\n1,2,,3,4\n", "D1: a second table"),
        ("Tier,Fee\ngold,1\n\nArea,Tax\nnorth,2\n", "A4: a second table"),
        ("Points add up\nX,Y\n> 1,1\n> 2,2\n", "Hit policy: sum"),
        ("Sales,Y\n£000,\n> 5,1\n-,2\n", "in full"),
        ("From,To,Y\n0,4,1\n5,9,2\n", "limit of"),
        ("Tier,Fee\na,4\nb,6\n,10\n", "could be a total"),
        ("Site,Floor,Who\nmill,1,a\n,2,b\nforge,3,c\n,4,d\n", "same as above"),
        ("Tier,Age,Y\nn/a,> 1,1\ngold,> 5,2\n", "could match anything"),
        ("X,Y\n< 500 g,1\n< 2 kg,2\n", r"X \(g\)"),
        ("X,Y\n1,£4\n2,€6\n", "different units"),
        ("X,Y\n< 2m,1\n", "millions"),
    ],
)
def test_a_layout_in_doubt_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load_csv(tmp_path, content)


def test_a_table_as_the_standard_draws_it(tmp_path):
    def touch(book):
        book["Rules"]["C2"].border = book["Rules"]["E2"].border = Border(right=DOUBLE)

    sheets = {
        "Glossary": [
            ["Glossary"],
            ["Variable", "Business Concept", "Attribute"],
            ["Age", "P", "age"],
        ],
        "Decision": [["Decision"], ["Decisions", "Execute Decision Tables"], ["Work out", "Offer"]],
        "Rules": [
            ["Offer"],
            ["U", "Age", "Member", "Years", "Band", "Meaning"],
            [1, "< 18", "-", "P.age + 1", '"child"', "young"],
            [2, ">= 18", "true", "Age", "adult", "older"],
            [],
            ["Unused"],
            ["U", "Size", "Box"],
            [1, "< 1", "small"],
        ],
        "Test": [["P"], ["Age", "Member"], [4, True]],
    }
    rules = load_xlsx(tmp_path, sheets, touch=touch)
    assert answer(rules, Age=4) == {"Years": 5, "Band": "child"}
    assert answer(rules, Age=40, Member=True) == {"Years": 40, "Band": "adult"}


def test_the_gorules_editor_marks_outputs_by_colour(tmp_path):
    def touch(book):
        for cell in ("B1", "C1", "D1"):
            book["T"][cell].fill = PatternFill("solid", fgColor="63546c")

    rows = [["Code", "Zone", "Fee", "Description"], ['startsWith($, "A")', '"a"', "1", "near"]]
    assert answer(load_xlsx(tmp_path, {"T": rows}, touch=touch), Code="A1") == {
        "Zone": "a",
        "Fee": 1,
    }


def test_sheets_that_are_not_rules_are_left_out(tmp_path):
    sheets = {
        "Read me": [["Sheet", "Purpose"], ["Offers", "what we give"]],
        "Offers": [HEADER, *ROWS],
        "Terms": [["Term", "Definition"], ["Age", "in years"]],
        "Test cases": [["Age", "Member", "Expected"], [4, "no", 20]],
        "Offers (old)": [HEADER, ["-", "-", 99]],
    }
    assert_discounts(load_xlsx(tmp_path, sheets))


def test_struck_out_and_hidden_rows(tmp_path):
    def touch(book):
        sheet = book["T"]
        sheet["A2"].font = sheet["C2"].font = Font(strike=True)
        sheet["C3"] = CellRichText(TextBlock(InlineFont(strike=True), "15"), " 20")
        sheet.row_dimensions[4].hidden = True

    assert_discounts(load_xlsx(tmp_path, {"T": [HEADER, ["> 1", "-", 99], *ROWS]}, touch=touch))
    found = [(each.code, each.source.line) for each in check(tmp_path / "rules.xlsx").findings]
    assert found == [("struck_row", 2), ("hidden_row", 4)]
    with pytest.raises(InputError, match=r"A2.*struck out, but"):
        load_xlsx(tmp_path, {"T": [HEADER, ["> 1", "yes", 99], *ROWS]}, touch=touch)


@pytest.mark.parametrize(
    ("value", "number_format", "passes", "fails"),
    [
        (18, '">="0', 19, 17),
        (0.2, '">="0%', "30%", "10%"),
        (0.2, '0%" or more"', "30%", "10%"),
        (0.2, '0%" APR"', "20%", "30%"),
        (1.25, '0.00 "kg"', "1250 g", 1),
        (7, "000", "007", 8),
        (5, "[$€-407] #,##0", "€5", 6),
        (date(2030, 3, 1), "mmm-yy", "2030-03-31", "2030-04-01"),
        (timedelta(hours=36), "[h]:mm", "P1DT12H", "PT12H"),
    ],
)
def test_a_format_is_part_of_its_cell(tmp_path, value, number_format, passes, fails):
    def touch(book):
        book["T"]["A2"].number_format, book["T"]["B2"].number_format = number_format, '"£"0'

    rules = load_xlsx(tmp_path, {"T": [["X", "Y"], [value, 1], ["-", 0]]}, touch=touch)
    assert [answer(rules, X=passes), answer(rules, X=fails)] == [1, 0]
    assert "£1" in ASKING.solve(rules, {"X": passes}).message


@pytest.mark.parametrize("worked_out", [True, False])
def test_a_zero_is_a_formula_s_value_only_if_it_was_worked_out(tmp_path, worked_out):
    load_xlsx(tmp_path, {"T": [["X", "Y"], [1, 77]]})
    with ZipFile(tmp_path / "rules.xlsx") as source, ZipFile(tmp_path / "b.xlsx", "w") as copy:
        for name in source.namelist():
            xml = source.read(name).replace(b"<v>77</v>", b"<f>1-1</f><v>0</v>")
            copy.writestr(name, xml.replace(b'fullCalcOnLoad="1"', b"") if worked_out else xml)
    if worked_out:
        assert answer(Rulebook.load(tmp_path / "b.xlsx"), X=1) == 0
    else:
        with pytest.raises(InputError, match=r"B2.*no saved value"):
            Rulebook.load(tmp_path / "b.xlsx")
