import sqlite3
from contextlib import closing

import openpyxl
import pytest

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


def make_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table kept (id)")
