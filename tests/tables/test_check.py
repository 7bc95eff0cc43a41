"""What `check` says of tables."""

from askfirst import check
from tests.tables.models import decision, feel, table, text, write_csv, write_dmn


def messages(path):
    return [finding.message for finding in check(path).findings]


def test_a_sound_table_has_no_findings(tmp_path):
    assert messages(write_csv(tmp_path, "Age,Member,Y\n< 18,-,20\n>= 65,yes,30\n-,-,0\n")) == []


def test_each_finding_has_its_line_and_example(tmp_path):
    content = "Hit policy: unique\nAge,Y\n< 18,1\n[17..30],2\n>= 31,3\n(9..9),4\n"
    assert [
        (each.source.line, each.message) for each in check(write_csv(tmp_path, content)).findings
    ] == [
        (2, 'no row of "Y" matches when Age = 30.5'),
        (4, 'row 3 and row 4 of "Y" both match when Age = 17, but only one row may'),
        (6, 'row 6 of "Y" can never fire: no allowed input passes all of its tests'),
    ]


def test_rows_can_hide_another_between_them(tmp_path):
    assert messages(write_csv(tmp_path, "Age,Y\n< 18,1\n>= 18,2\n[10..20],3\n")) == [
        'row 4 of "Y" can never fire: row 2, row 3 between them take every case that it matches, '
        "as when Age = 10"
    ]


def test_whole_numbers_and_days_have_no_gaps_between_them(tmp_path):
    assert messages(write_csv(tmp_path, "Allowed N: whole numbers\nN,Y\n<= 1,1\n>= 2,2\n")) == []
    assert messages(write_csv(tmp_path, "Day,Y\n<= 2030-01-31,1\n>= 2030-02-01,2\n")) == []


def test_a_column_fed_by_another_decision_takes_only_its_values(tmp_path):
    band = decision("Band", feel('if x > 5 then "high" else "low"'))
    fee = decision("Fee", table(["Band"], ['"high"|1', '"mid"|2']), requires=["Band"])
    gap, dead = messages(write_dmn(tmp_path, band, fee))
    assert gap.startswith('no row of "Fee" matches when x = ')
    assert float(gap.rpartition(" ")[2]) <= 5
    assert dead.startswith('row 2 of "Fee" can never fire')


def test_columns_that_depend_on_each_other_give_no_false_overlap(tmp_path):
    logic = table(["x", "x + 1"], ["< 5|-|1", "-|>= 6|2"])
    assert messages(write_dmn(tmp_path, decision("D", logic))) == []


def test_a_result_outside_the_output_values(tmp_path):
    output = f'<output name="out">{text("outputValues", "1, 2")}</output>'
    (message,) = messages(
        write_dmn(tmp_path, decision("D", table(["x"], ["-|3"], outputs=[output])))
    )
    assert "row 1 is not among" in message


def test_a_thousand_rows(tmp_path):
    rows = [f"[{a}..{a + 1}),[{b}..{b + 1}),{a}" for a in range(40) for b in range(25)]
    rows[333] = "[13..14),[8..8.5),0"
    settings = "Hit policy: unique\nAllowed A: whole numbers [0..39]\nAllowed B: [0..24.5]\n"
    assert messages(write_csv(tmp_path, settings + "A,B,Y\n" + "\n".join(rows))) == [
        'no row of "Y" matches when A = 13, B = 8.5'
    ]
