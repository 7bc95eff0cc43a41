"""What a sheet of cases shows counts: formats, units, struck-out rows and the order of dates."""

import json
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.styles import Font

RULES = """\
facts:
  pay: {type: number, unit: GBP/year}
  weight: {type: number, unit: kg}
  worked: {type: number, unit: hours}
  shift: {type: number, unit: hours/day}
  score: {type: number}
  born: {type: date}
  seen: {type: datetime}
  code: {type: text}
  member: {type: boolean}
rules:
  out: FACT
goal: out
"""


@pytest.fixture
def read(askfirst, tmp_path):
    """Each row's value for one fact, or its error. A pair is a value with its format or font."""

    def run(fact, *cells, header=None):
        (tmp_path / "r.yaml").write_text(RULES.replace("FACT", fact))
        book = openpyxl.Workbook()
        for row, given in enumerate([header or fact, *cells], 1):
            value, style = given if isinstance(given, tuple) else (given, None)
            cell = book.active.cell(row, 1, value)
            if style:
                setattr(cell, "font" if isinstance(style, Font) else "number_format", style)
        book.save(tmp_path / "in.xlsx")
        lines = askfirst.json("batch", "in.xlsx", "--rules", "r.yaml")
        return [line.get("error") or line["answers"][0]["value"] for line in lines]

    return run


def test_a_format_gives_a_number_its_unit(read):
    pounds, euros = read("pay", (900, '"£"#,##0'), (900, "#,##0 [$€-407]"))
    assert (pounds, "€" in euros) == (900, True)
    assert read("weight", (1500, '0 "g"'), (2.125, '0.0"kg"')) == [1.5, 2.125]
    dollars, padded = read("score", (7, '"$"0.00'), (8, "000"))
    assert ("declare the `unit`" in dollars, padded) == (True, 8)
    assert read("code", (42, "00000")) == ["00042"]


def test_a_unit_in_the_header_or_in_a_row_under_it(read):
    assert read("weight", 1500, "2 kg", header="Weight (g)") == [1.5, 2]
    assert read("weight", "g", 1500) == [1.5]
    assert read("pay", "£ per month", 100, (200, '"£"0')) == [1200, 2400]
    assert "USD" in read("pay", 100, header="Pay (USD)")[0].upper()
    assert "$" in read("pay", "£100", header="Pay ($)")[0]


def test_a_duration(read):
    assert read("worked", timedelta(hours=37.5), time(7, 15)) == [37.5, 7.25]
    assert read("shift", timedelta(hours=35), header="Shift (hours per week)") == [5]
    assert "no unit of time" in read("score", timedelta(hours=2))[0]


def test_a_date_serial(read):
    assert read("born", 45000, "45001") == ["2023-03-15", "2023-03-16"]
    assert "not a date" in read("born", 1990)[0]


def test_one_date_settles_the_order_of_its_column(read):
    assert read("born", *["03/04/2020"] * 2, "25/12/2020")[0] == "2020-04-03"
    assert read("born", "03/04/2020", "12/25/2020")[0] == "2020-03-04"
    assert "could be" in read("born", "03/04/2020", "12/25/2020", "25/12/2020")[0]
    assert "swapped" in read("born", date(2020, 3, 4), "25/12/2020")[0]


def test_cells_that_hold_no_value(read):
    struck, kept = read("score", (1, Font(strike=True)), 2)
    assert ("struck out" in struck, kept) == (True, 2)
    assert "rounded" in read("code", "5.01235E+12")[0]
    assert "rounded" in read("score", "5.01235E+12")[0]
    assert "2030-03" in read("born", (date(2030, 3, 1), "mmm-yy"))[0]


def test_x_is_a_tick(read):
    assert read("member", "x", "no") == [True, False]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_csv_as_excel_saves_it(askfirst, tmp_path, encoding):
    (tmp_path / "in.csv").write_bytes("id,age,income\r,years,£\rZoë,70,£5\r".encode(encoding))
    for _ in range(2):
        assert askfirst("batch", "in.csv", "--rules", "pass.yaml", "--out", "o.csv").returncode == 0
    assert (tmp_path / "o.csv").read_text("utf-8").startswith("\ufeffid")
    assert json.loads(askfirst("batch", "in.csv", "--rules", "pass.yaml").stdout)["id"] == "Zoë"


@pytest.mark.parametrize(("total", "ids"), [("3.75", ["a", "b"]), ("9", ["a", "b", "Total"])])
def test_a_row_of_totals_is_no_case_but_a_case_may_be_called_total(askfirst, tmp_path, total, ids):
    (tmp_path / "r.yaml").write_text(RULES.replace("FACT", "score"))
    (tmp_path / "in.csv").write_text(f"id,score\na,1.5\nb,2.25\nTotal,{total}\n")
    assert [line["id"] for line in askfirst.json("batch", "in.csv", "--rules", "r.yaml")] == ids


def test_a_column_s_unit_holds_however_its_numbers_are_put(read):
    assert read("weight", "1.5k", "five", "1/2", header="Weight (g)") == [1.5, 0.005, 0.0005]
    assert read("pay", "£2k", "2k", "£9 a year", header="Pay (£/month)") == [24000, 24000, 9]
    assert read("pay", "£100", header="Pay (per month)") == [1200]
    assert read("pay", "£100 a month", header="Pay (£)") == [1200]
    assert "cannot be converted" in read("pay", "2k", header="Pay ($)")[0]


def test_midnight_is_a_time_where_the_sheet_shows_one(read):
    midnight = datetime(2030, 1, 31)
    shown, dated = read("seen", (midnight, "dd/mm/yyyy hh:mm"), (midnight, "dd/mm/yyyy"))
    assert (shown, "not a datetime" in dated) == ("2030-01-31T00:00:00", True)
    assert read("born", midnight) == read("code", midnight) == ["2030-01-31"]


def test_a_scale_above_the_header_is_an_error(askfirst, tmp_path):
    (tmp_path / "in.csv").write_text("Income in thousands\nid,age,income\na,40,21\n")
    done = askfirst("batch", "in.csv", "--rules", "pass.yaml")
    assert (done.stdout, "in full" in done.stderr) == ("", True)


def test_rows_under_a_second_header_are_not_read_by_the_first(askfirst, tmp_path):
    (tmp_path / "in.csv").write_text("age,income\n70,20\n\nincome,age\n70,20\n")
    done = askfirst("batch", "in.csv", "--rules", "pass.yaml", "--out", "out.csv")
    assert ("in.csv:4" in done.stderr, (tmp_path / "out.csv").exists()) == (True, False)


def test_a_merged_heading_does_not_hide_a_repeated_fact(askfirst, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["age", "age", "notes"])
    book.active.append([70, 40])
    book.active.merge_cells("C1:D1")
    book.save(tmp_path / "in.xlsx")
    assert 'both "age"' in askfirst("batch", "in.xlsx", "--rules", "pass.yaml").stderr
