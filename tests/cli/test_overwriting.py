import sqlite3
from contextlib import closing

import openpyxl
import pytest

from askfirst import InputError, RuntimeConfig
from askfirst.tools.batch import Job, run_batch

RUN = ("batch", "in.csv", "--rules", "pass.yaml", "--out")


@pytest.fixture(autouse=True)
def cases(tmp_path):
    (tmp_path / "in.csv").write_text("Cases\n\nage,verdict\n70,mine\n\n40,\nage,verdict\n200,\n")


@pytest.mark.parametrize("out", ["out.csv", "out.tsv", "out.xlsx", "out.jsonl", "out"])
def test_an_earlier_output_or_an_empty_file_is_replaced(askfirst, tmp_path, out):
    (tmp_path / out).touch()
    for _ in range(2):
        assert f"Wrote {out}" in askfirst(*RUN, out).stderr


@pytest.mark.parametrize(
    ("out", "content"),
    [
        ("other.yaml", b"facts: {}\n"),
        ("trials.csv", b"name,reason,verdict\nA,theft,guilty\n"),
        ("marked.csv", b"age,reason,verdict,my notes\n70,x,answered,ring her\n"),
        ("cases.jsonl", b'{"id": 1, "line": 4, "text": "mine"}\n'),
        ("picture", b"\x89PNG\xff"),
        ("damaged.xlsx", b"PK"),
        ("book.xlsx", lambda path: openpyxl.Workbook().save(path)),
        ("store.db", lambda path: make_database(path)),
    ],
)
def test_any_other_file_is_replaced_only_by_force(askfirst, tmp_path, out, content):
    path = tmp_path / out
    content(path) if callable(content) else path.write_bytes(content)
    before = path.read_bytes()
    refused = askfirst(*RUN, out)
    assert (refused.returncode, path.read_bytes()) == (2, before)
    assert "--force" in refused.stderr
    askfirst(*RUN, out, "--force")
    assert path.read_bytes() != before


@pytest.mark.parametrize("out", ["out.csv", "out.xlsx", "out.jsonl"])
def test_an_edited_output_is_replaced_only_by_force(askfirst, tmp_path, out):
    askfirst(*RUN, out)
    path = tmp_path / out
    if out.endswith("xlsx"):
        book = openpyxl.load_workbook(path)
        book.create_sheet("Mine")["A1"] = "ring her"
        book.save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"70", b"71"))
    edited = path.read_bytes()
    refused = askfirst(*RUN, out)
    assert (refused.returncode, path.read_bytes()) == (2, edited)
    assert "changed since" in " ".join(refused.stderr.split())
    for more in (["--force"], []):
        assert f"Wrote {out}" in askfirst(*RUN, out, *more).stderr


def test_a_file_that_is_saved_during_the_run_is_kept(askfirst, tmp_path):
    job, out = Job(RuntimeConfig(), tmp_path / "pass.yaml"), tmp_path / "out.csv"
    reports = run_batch(job, tmp_path / "in.csv", out, turns=False, note=print, jobs=1)
    next(reports)
    out.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        list(reports)
    assert (out.read_text(), list(tmp_path.glob(".*"))) == ("mine", [])


def make_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table kept (id)")
