import zipfile
from datetime import date
from fractions import Fraction as F

import openpyxl
import pytest

from askfirst.errors import InputError
from askfirst.readers.sheets import Broken, Formatted, address, open_sheets, workbook


def cells(path):
    with open_sheets(path) as sheets:
        return [row.cells for sheet in sheets for row in sheet.rows() if row.cells]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"Ann, Bo"\n',
        "\ufeffid;text\r\n1;Ann, Bo\r\n",
        "id\ttext\r1\tAnn, Bo",
        "sep=|\nid|text\n\n1|Ann, Bo\n",
        'id, text,,\n,,,\n1, "Ann, Bo",,\n',
    ],
)
def test_csv_reads_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "a.csv").write_bytes(text.encode())
    assert cells(path) == [("id", "text"), ("1", "Ann, Bo")]


def test_a_row_is_numbered_by_the_line_that_it_starts_on(tmp_path):
    (path := tmp_path / "a.csv").write_text('a,b\n"1\n2",3\n\n4,5\n')
    with open_sheets(path) as [sheet]:
        assert [row.number for row in sheet.rows()] == [1, 2, 4, 5]


def test_a_workbook_gives_exact_typed_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([0.1 + 0.2, 0.2, True, date(2020, 3, 14), "=1+1", "#DIV/0!", 3.0])
    book.active["B1"].number_format = "0%"
    other = book.create_sheet("Other")
    other.append(["tall", "wide"])
    other.append([None, 1])
    other.merge_cells("A1:A2")
    other.merge_cells("B1:C1")
    book.save(path := tmp_path / "a.xlsx")
    first, *rest = cells(path)
    assert first[:4] == (F(3, 10), Formatted(F(1, 5), "20%", "0%"), True, date(2020, 3, 14))
    assert "no saved value" in first[4].reason
    assert first[5:] == (Broken("the error #DIV/0!", "#DIV/0!"), 3)
    assert rest == [("tall", "wide", "wide"), ("tall", 1)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"id,text", "damaged"),
        ("a.xlsx", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512), "encrypted"),
        ("a.csv", "é,b\n".encode() * 20_000 + b"\xe9,b", "UTF-8"),
        ("a.csv", b'a,b\n1,"2\n3,4\n', "a.csv:2: a quotation mark is never closed"),
        ("a.csv", b"1," * 3000, "2,000 columns"),
        ("a.csv", b"1" * 2_000_000, "1,000,000 characters"),
        ("a.ods", b"", ".xlsx"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, message):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message) as caught:
        cells(path)
    assert caught.value.file == str(path)


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_TEXT_BYTES", 10**6)
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings.xml", bytes(2 * 10**6))
    with pytest.raises(InputError, match="over 1 MB"):
        cells(path)


def test_addresses():
    assert [address(index, 7) for index in (0, 25, 26, 702)] == ["A7", "Z7", "AA7", "AAA7"]
