"""The table in docs/limits.md agrees with the constants that it names."""

import ast
import re
from pathlib import Path
from pkgutil import resolve_name

import askfirst

PAGE = (Path(__file__).parent.parent / "docs" / "limits.md").read_text(encoding="utf-8")
STATED = {name: value for value, name in re.findall(r"\| ([\d,]+) \|.*\| `([\w.]+)` \|", PAGE)}


def test_each_limit_has_the_value_that_the_table_gives():
    assert len(STATED) == PAGE.count("` |\n")
    assert {name: f"{resolve_name(f'askfirst.{name}'):,}" for name in STATED} == STATED


def test_each_limit_that_a_message_quotes_is_in_the_table():
    quoted = {
        part.value.id
        for file in Path(askfirst.__file__).parent.rglob("*.py")
        if "{MAX_" in (code := file.read_text(encoding="utf-8"))
        for part in ast.walk(ast.parse(code))
        if isinstance(part, ast.FormattedValue) and isinstance(part.value, ast.Name)
    }
    listed = {name.rpartition(".")[2] for name in STATED}
    assert {name for name in quoted if name.startswith("MAX_")} - listed == set()
