"""A limit or a range in a cell is a bound, in its column's unit and with its sheet's marks."""

import csv
import subprocess
import sys

import pytest

RULES = """
facts: {pay: {type: number, min: 0, unit: GBP/month}}
rules: {low: pay < 1500, twice: pay * 2}
goal: [low, twice]
"""


def decided(tmp_path, heading, cells, separator=","):
    (tmp_path / "rules.yaml").write_text(RULES)
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([["id", heading], *enumerate(cells)])
    command = ["batch", "in.csv", "--rules", "rules.yaml", "--out", "out.csv"]
    subprocess.run([sys.executable, "-m", "askfirst", *command], cwd=tmp_path, capture_output=True)
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter=separator))
    assert not any(row["twice"] for row in rows[:-1])
    return [row["low"].lower()[:1] or row["verdict"] for row in rows[:-1]]


@pytest.mark.parametrize(
    ("heading", "separator", "cells", "wanted"),
    [
        ("pay", ",", ["under 1500", "1500 or less", "1500+", "1000-1200"], "t?ft"),
        ("pay (£/year)", ",", ["under 18,000", "£6000 to £9000", "<18000", "18000+"], "tttf"),
        ("pay (£/year)", ",", ["over 2000", "6000-9000", "2000 or more", "over 20k"], "?t?f"),
        ("pay", ";", ["under 1.600", "under 1.400,50", "1.000 to 2.000"], "?t?"),
    ],
)
def test_a_bound_in_a_cell_is_never_its_figure(tmp_path, heading, separator, cells, wanted):
    exact = "1.234,50" if separator == ";" else "1234.50"
    found = decided(tmp_path, heading, [*cells, exact], separator)
    signs = {"fact missing": "?", "not checked": "!", "y": "t", "n": "f"}
    assert "".join(signs.get(each, each) for each in found) == wanted
