"""Fuzz whole sheets, of rules and of cases: `python -m fuzz.sheets -max_total_time=60`."""

import csv
import io
import json
import sys
import tempfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

import atheris
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import Border, Font, Side

from fuzz.inputs import json_value, several, spoilt

with atheris.instrument_imports(
    include=["askfirst.readers.tables", "askfirst.readers.sheets", "askfirst.tools.batch"]
):
    import askfirst.readers.sheets.workbook
    import askfirst.readers.tables
    import askfirst.tools.batch.workbooks  # noqa: F401
    from askfirst import Engine, InputError, Rulebook, RuntimeConfig
    from askfirst.tools.batch import Job, run_batch

FOLDER = Path(tempfile.mkdtemp(prefix="askfirst-fuzz-"))
ENGINE = Engine()
RULES = FOLDER / "rules.yaml"
RULES.write_text("""
facts:
  pay: {type: number, min: 0, unit: GBP/month}
  age: {type: integer, max: 120}
  worked: {type: number, unit: hours}
  born: date
  seen: datetime
  member: boolean
  code: text
rules: {low: pay < 1500 or age > 65}
goal: low
""")
TABLES = [
    "Age;Member;Result: Fee\n< 18;-;5\n18-64;yes;£7\n-;-;0",
    "Fees\nHit policy: sum\nTier;Age;Fee;Notes\ngold;over 5;1;new\nnot tin;;2\n\nNote: ask us",
    "F;Input;Input;Output\n;Age;Tier;Fee\n;age;tier;fee\n;integer;string;double\n1;3;a;1\n2;-;b;2",
    "U;Age;Tier;Fee\n;[0..9];a, b;1, 2\n1;< 3;a;1\n2;>= 3;b;2",
    "Min age;Max age;Weight up to (kg);Fee\n0;17;1;2\n18;;5;4\nTotal;;;6",
    "Conditions;Rule 1;Rule 2\nAge;< 18;-\nMember;x;\nActions\nFee;5;10",
    "Fee\nAge \\ Member;yes;no\n< 18;1;2\n-;3;4",
    "Fee;Fee;Tier\nFee;Fee;a;b\nAge;< 18;1;2\nAge;-;3;4",
    "Age;Result: Band\n< 18;child\n-;adult\n\nFees\nBand;Result: Fee\nchild;1\notherwise;= 2 * 3",
    "Site;Floor;How old are you?;Who\nmill;1;0;a\n;2;100;b\nforge;ditto;500;c\n;2;;d",
    "Decision\nDecisions;Execute Decision Tables\nall;Fees",
    "Variable;Business Concept;Attribute\nAge;P;age",
]
CASES = [
    "id;pay (£/year);age;key\na;under 18,000;70;yes\nb;1.250;4\nTotal;;74",
    "Cases\nborn;seen;member;code\n03/04/2020;2030-01-31 09:30;x;007\n25/12/2020;;no",
    "pay;worked\n£ per week;minutes\n5-10;37:30",
]
TEXTS = sorted({cell for each in TABLES + CASES for cell in each.replace("\n", ";").split(";")})
TEXTS += ["#", "Rule", "Result:", "Default: 0", "Allowed Age: 1", "Policy:", "n/a", "✓", "\u200b"]
TEXTS += ["10%", "2m", "5 days", "9am", "March 2030", "Mon-Fri", "SW*", "null", "25 ± 1", "£000"]
VALUES = [0, 1, -3, 2.5, 45000, 1e300, True, date(2030, 3, 1), time(9, 30), timedelta(hours=36)]
VALUES += [datetime(2030, 1, 31), datetime(2030, 1, 31, 9), "#N/A", "=1+1"]
FORMATS = ["0%", '"£"0', '0 "kg"', '">="0', "000", "mmm-yy", '"Yes";;"No"', "[h]:mm", '0,"k"', "@"]
SHEET_NAMES = ["Fees", "Fees (2)", "Fees (old)", "Read me", "Glossary", "Decision", "Tests"]
DOUBLE = Side("double")


def cell(data):
    kind = data.ConsumeIntInRange(0, 4)
    text = data.PickValueInList(VALUES if kind == 3 else TEXTS)
    return spoilt(data, text).encode(errors="replace").decode() if kind == 4 else text


def layout(data, models):
    """One of the models, with some cells, rows and columns changed."""
    rows = [line.split(";") for line in data.PickValueInList(models).split("\n")]
    for change in several(data, lambda data: data.ConsumeIntInRange(0, 5), 5):
        at, index = data.ConsumeIntInRange(0, len(rows) - 1), data.ConsumeIntInRange(0, 4)
        if change < 2:
            rows[at][index : index + 1] = [cell(data)]
        elif change == 2:
            rows.insert(at, several(data, cell, 4))
        elif change == 3:
            rows[at:] = rows[at + 1 :] or [[]]
        elif change == 4:
            rows[at:at] = [line.split(";") for line in data.PickValueInList(models).split("\n")]
        else:
            for row in rows:
                row[index : index + data.ConsumeBool()] = several(data, cell, 1)
    return rows


def as_csv(data, models):
    text = io.StringIO()
    csv.writer(text, delimiter=data.PickValueInList([*",;\t|"])).writerows(layout(data, models))
    content = spoilt(data, text.getvalue()) if data.ConsumeBool() else text.getvalue()
    encoding = data.PickValueInList(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "cp1252"])
    (path := FOLDER / "sheet.csv").write_bytes(content.encode(encoding, errors="replace"))
    return path


def as_workbook(data, models):
    book = Workbook()
    for _ in range(data.ConsumeIntInRange(1, 3)):
        sheet = book.create_sheet(data.PickValueInList(SHEET_NAMES))
        for row in layout(data, models):
            sheet.append([ILLEGAL_CHARACTERS_RE.sub("", c) if type(c) is str else c for c in row])
        several(data, lambda data, sheet=sheet: restyle(data, sheet), 5)
    book.remove(book.active)
    book.worksheets[0].sheet_state = "visible"
    book.save(path := FOLDER / "sheet.xlsx")
    return path


def restyle(data, sheet):
    row, column, style = (data.ConsumeIntInRange(1, most) for most in (5, 4, 7))
    target = sheet.cell(row, column)
    if target.coordinate in sheet.merged_cells:
        return
    if style == 1:
        target.value = data.PickValueInList(VALUES)
        target.number_format = data.PickValueInList(FORMATS)
    elif style == 2:
        target.font = Font(strike=True)
    elif style == 3:
        target.border = Border(**{data.PickValueInList(["left", "right", "bottom"]): DOUBLE})
    elif style == 4:
        target.comment = Comment(data.PickValueInList(TEXTS), "")
    elif style == 5:
        sheet.row_dimensions[row].hidden = True
    elif style == 6:
        sheet.sheet_state = "hidden"
    else:
        down, across = (data.ConsumeIntInRange(0, 2) for _ in range(2))
        sheet.merge_cells(None, row, column, row + down, column + across)


def as_lines(data, _):
    keys = ["id", "key", "facts", "pay", "age", "born"]
    lines = (json.dumps(json_value(data, [None, 1, 2.5, *TEXTS], keys, 2)) for _ in range(2))
    (path := FOLDER / "cases.jsonl").write_text(spoilt(data, "\n".join(lines)), "utf-8", "replace")
    return path


def batch(data, source):
    """No row is put down to a fault in askfirst, and a workbook that is written can be opened."""
    out = FOLDER / data.PickValueInList(["out.csv", "out.csv", "out.jsonl", "out.xlsx"])
    job = Job(RuntimeConfig(), RULES, brief=True)
    for report in run_batch(job, source, out, turns=False, note=str, jobs=1, force=True):
        assert "a fault in askfirst" not in (report.result.fault or ""), report
    if out.suffix == ".xlsx":
        load_workbook(out)


def one_input(raw):
    """Only InputError escapes, and rules that load can be solved."""
    data = atheris.FuzzedDataProvider(raw)
    write = data.PickValueInList([as_csv, as_csv, as_csv, as_workbook])
    try:
        if data.ConsumeIntInRange(0, 3) == 3:
            batch(data, data.PickValueInList([write, write, as_lines])(data, CASES))
        else:
            rules = Rulebook.load(write(data, TABLES))
            json.dumps(ENGINE.solve(rules).to_dict())
    except InputError as error:
        str(error).encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
