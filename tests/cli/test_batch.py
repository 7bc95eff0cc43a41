import csv
import json
from itertools import count

import openpyxl
import pytest
from openpyxl.styles import Font

from askfirst import InputError, RuntimeConfig
from askfirst.readers.sheets import Row
from askfirst.tools.batch import Job, pool, run_batch, workbooks
from askfirst.tools.batch.cases import Case, Entry, Table
from askfirst.tools.batch.solver import Solver

WHOLE = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
LACKING = "Tom had some apples. He ate 3 apples. How many apples does he have now?"
IMPOSSIBLE = "Tom had 2 apples. He ate 3 apples. How many apples does he have now?"
FORMULA = '=HYPERLINK("a")'
TEACHERS = [
    (WHOLE, "8 apples", 8, "key right"),
    (WHOLE, 9, 8, "key wrong"),
    (LACKING, 4, None, "fact missing"),
    (IMPOSSIBLE, 1, None, "impossible"),
    (WHOLE, None, 8, "not checked"),
    (FORMULA, 1, None, "not checked"),
]


@pytest.fixture
def batch(askfirst):
    """Runs a batch in this process, and gives its results."""

    def run(name, content=None, *, out=None, rules=False, note=print, **more):
        folder = askfirst.folder
        if content is not None:
            (folder / name).write_bytes(content.encode())
        job = Job(RuntimeConfig(), folder / "pass.yaml" if rules else None)
        reports = run_batch(job, folder / name, out and folder / out, turns=True, note=note, **more)
        return [report.result for report in reports]

    return run


def test_a_bad_line_is_reported_and_does_not_stop_the_rest(askfirst):
    rows = [json.dumps({"id": "a", "text": WHOLE, "key": 8}), "{oops", "", "[]", '{"id": 7}']
    content = "\r\n".join(rows).encode() + b"\n\xff\n" + json.dumps({"text": LACKING}).encode()
    (askfirst.folder / "in.jsonl").write_bytes(b"\xef\xbb\xbf" + content)
    run = askfirst("batch", "in.jsonl")
    turns = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(turn["line"], turn["id"], "error" in turn) for turn in turns] == [
        *((1, "a", False), (2, None, True), (4, None, True)),
        *((5, 7, True), (6, None, True), (7, None, False)),
    ]
    assert turns[0]["answers"][0]["value"] == 8
    assert turns[-1]["question"] is None
    assert run.returncode == 1
    assert "in.jsonl:2: not valid JSON" in run.stderr
    assert "6 rows" in run.stderr


@pytest.mark.parametrize("formatted", [True, False])
def test_a_teachers_workbook_gains_three_columns(batch, tmp_path, monkeypatch, formatted):
    monkeypatch.setattr(workbooks, "MAX_FORMATTED_BYTES", 10**6 * formatted)
    book = openpyxl.Workbook()
    book.active.append(["Week 3"])
    book.active["A1"].font = Font(italic=True)
    book.active.append(["Problem", "Answer", "Notes"])
    for text, key, *_ in TEACHERS:
        book.active.append([text, key, "mine"])
    book.active["A8"].data_type = "s"
    book.save(tmp_path / "in.xlsx")
    batch("in.xlsx", out="out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    title, header, *rows = sheet.values
    assert (title[0], bool(sheet["A1"].font.italic)) == ("Week 3", formatted)
    assert header == ("Problem", "Answer", "Notes", "answer (askfirst)", "reason", "verdict")
    assert [(row[0], row[1], row[3], row[5]) for row in rows] == TEACHERS
    assert all(row[2] == "mine" and row[4] for row in rows)
    assert sheet["A8"].data_type == "s"


def test_a_key_with_a_remainder_keeps_a_share_from_being_called_impossible(batch):
    share = "23 pens are shared equally among 3 children. How many does each child get?"
    remainder, impossible = batch("in.csv", f"text,key\n{share},7 R2\n{IMPOSSIBLE},1\n")
    assert remainder.verdict in ("not checked", "key right")
    assert "true: Tom had 2 apples. He ate 3 apples. " in impossible.cells[1]


def test_csv_keeps_its_separator_and_holds_no_formula(batch, tmp_path):
    batch("in.csv", f"\ufefftext;key;note\n{WHOLE};-8;=1+1\n", out="out.csv")
    written = (tmp_path / "out.csv").read_text("utf-8")
    header, row = csv.reader(written.splitlines(), delimiter=";")
    assert header == ["\ufefftext", "key", "note", "answer", "reason", "verdict"]
    assert (row[:4], row[5]) == ([WHOLE, "-8", "'=1+1", "8"], "key wrong")


def test_in_a_sheet_of_cases_an_empty_cell_is_unknown(batch):
    notes = []
    content = "Name,Age,trouble,incom\nAl,70,,\nBo,40,,\nCy,40,None,\nDi,200,,\nEd,4,0,none,1\n"
    results = batch("in.csv", content, rules=True, note=notes.append)
    assert [(result.cells[0], result.verdict) for result in results[:3]] == [
        *(("yes", "answered"), (None, "fact missing"), ("no", "answered"))
    ]
    assert "too high" in results[3].fault
    assert "more cells" in results[4].fault
    assert 'did you mean "income"' in notes[0]


def test_a_comma_without_quotes_never_shifts_a_row(batch):
    content = "age,trouble,income,\n40,back,21000,a note\n40,back,21,000,\n"
    noted, shifted = batch("in.csv", content, rules=True)
    assert noted.cells[0] == "no"
    assert "more cells" in shifted.fault


def test_cases_in_json_lines_may_be_flat_or_nested(batch):
    results = batch(
        "in.jsonl", '{"id": 1, "age": 70}\n{"facts": {"age": 70}}\n{"agee": 1}', rules=True
    )
    assert [result.answered for result in results] == [True, True, False]


@pytest.mark.parametrize(
    ("other", "income", "eligible"),
    [
        ("1,5", "21.500", "no"),
        ("1,5", "21,500", "yes"),
        ("1.5", "21,500", "no"),
        ("1", "21,500", None),
    ],
)
def test_a_files_decimal_mark_is_learnt_from_it_or_not_guessed(batch, other, income, eligible):
    content = f"age;trouble;income\n40;back;{other}\n40;back;{income}\n"
    result = batch("in.csv", content, rules=True)[1]
    assert (result.cells[0], result.fault is None) == (eligible, eligible is not None)


@pytest.mark.parametrize("out", ["in.csv", "link.csv", "pass.yaml"])
def test_the_input_is_never_overwritten(batch, tmp_path, out):
    (tmp_path / "link.csv").symlink_to("in.csv")
    with pytest.raises(InputError, match="overwrite"):
        batch("in.csv", "age\n70\n", out=out, rules=True, force=True)
    assert (tmp_path / "in.csv").read_text() == "age\n70\n"


def test_a_run_that_fails_leaves_the_earlier_output(batch, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    with pytest.raises(InputError, match="never closed"):
        content = "age\n" + "70\n" * 600 + '"70\n'
        batch("in.csv", content, out="out.csv", rules=True, jobs=1, force=True)
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("content", "cause"), [("a,b\n1,2\n", 'headed "text"'), ("text,Text\na,b\n", "two columns")]
)
def test_a_sheet_without_one_plain_column_of_problems_is_refused(batch, content, cause):
    with pytest.raises(InputError, match=cause):
        batch("in.csv", content)


def test_a_json_array_is_refused_once_rather_than_line_by_line(batch):
    with pytest.raises(InputError, match="one object on each line"):
        batch("in.json", json.dumps([{"text": WHOLE}], indent=2))


def test_several_processes_keep_the_order_and_read_only_a_little_ahead(askfirst, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_ALONE", 0)
    table, read = Table("in", Row(0, ())), count()
    facts = {"trouble": "none"}
    endless = (Entry(table, Row(n, ()), Case(n, facts=facts | {"age": n % 100})) for n in read)
    solved = pool.solve_in_order(
        endless, Solver(Job(RuntimeConfig(), askfirst.folder / "pass.yaml")), 2
    )
    for n, (entry, result) in zip(range(300), solved, strict=False):
        assert (entry.row.number, result.cells[0]) == (n, "yes" if n % 100 >= 66 else "no")
    solved.close()
    assert next(read) <= 300 + 3 * pool.CHUNKS_AHEAD * pool.CHUNK_ROWS
