"""`decide` on pandas and Polars frames, and on a real Dask cluster."""

import subprocess
import sys
from datetime import date
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

from askfirst import Engine, InputError, Rulebook

RULES = """
facts:
  age: {type: integer, min: 0, max: 120}
  rate: {type: number, min: 0, label: Hourly rate}
  joined: date
rules:
  eligible: age >= 66 or rate <= 0.1
  band: '"old" if joined < date("2020-01-01") else "new"'
  pay: rate * 3
  decade: floor(age / 10)
goal: [eligible, band, pay, decade]
"""
COLUMNS = {
    "id": ["a", "b", "c", "d"],
    "age": [70, 40, None, 200],
    "Hourly rate": [None, 0.1, 2.5, 1.0],
    "joined": [date(2019, 12, 31), date(2020, 1, 1), None, None],
}
ADDED = ["eligible", "band", "pay", "decade", "terminal", "values", "needs", "error"]
EXPECTED = {
    "eligible": [True, True, None, None],
    "band": ["old", "new", None, None],
    "pay": [None, 0.3, 7.5, None],
    "decade": [7, 4, None, None],
    "terminal": ["REFUSED", "ANSWERED", "REFUSED", "REFUSED"],
    "needs": [["rate"], [], ["age", "joined"], []],
}


@pytest.fixture(scope="module")
def rules():
    return Rulebook.parse(RULES)


def cells(column):
    return [None if cell is pd.NA else cell for cell in column.tolist()]


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame,
        lambda frame: frame.astype({"Hourly rate": "float32", "joined": "datetime64[ns]"}),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype({"Hourly rate": "float32[pyarrow]", "age": "category"}),
        lambda frame: frame.astype({"Hourly rate": "float32"}).astype({"Hourly rate": "category"}),
        lambda frame: frame.set_axis([5, 5, 2, 1]),
    ],
)
def test_a_pandas_frame_gains_columns_however_it_holds_its_cells(rules, change):
    frame = change(pd.DataFrame(COLUMNS))
    result = Engine().decide(rules, frame)
    assert list(result.columns) == [*COLUMNS, *ADDED]
    pd.testing.assert_frame_equal(result[list(COLUMNS)], frame)
    assert {name: cells(result[name]) for name in EXPECTED} == EXPECTED
    assert result["values"].iloc[2] == {"pay": 7.5}
    assert "200 is too high" in result["error"].iloc[3]


@pytest.mark.parametrize("kind", [pl.Float64, pl.Float32, pl.Decimal(10, 2), pl.String])
def test_a_polars_frame_gains_the_same_columns(rules, kind):
    result = Engine().decide(rules, pl.DataFrame(COLUMNS).cast({"Hourly rate": kind}))
    assert result.columns == [*COLUMNS, *ADDED]
    assert {name: result[name].to_list() for name in EXPECTED} == EXPECTED
    assert result["values"][1] == {"eligible": True, "band": "new", "pay": 0.3, "decade": 4}


@pytest.mark.parametrize("library", [pd, pl])
def test_an_empty_frame_has_the_types_of_a_full_one(rules, library):
    frame = library.DataFrame(COLUMNS)
    full, empty = (Engine().decide(rules, each) for each in (frame, frame.head(0)))
    assert list(full.dtypes) == list(empty.dtypes)


@pytest.mark.parametrize("library", [pd, pl])
def test_no_column_is_replaced(rules, library):
    result = Engine().decide(rules, library.DataFrame({"rate": [Decimal(2)], "pay": ["mine"]}))
    assert (result["pay"][0], result["pay (askfirst)"][0]) == ("mine", 6)


@pytest.mark.parametrize("library", [pd, pl])
def test_a_goal_may_be_a_number_that_no_float_holds(library):
    rules = Rulebook.parse(
        "facts: {n: integer}\nrules: {a: n + 1, b: n * n + 0.5 * n}\ngoal: [a, b]"
    )
    result = Engine().decide(rules, library.DataFrame({"n": [2**60]}))
    assert (result["a"][0], result["b"][0]) == (2**60 + 1, 2**120 + 2**59)


@pytest.mark.parametrize("library", [pd, pl])
def test_a_goal_may_be_a_list(library, tmp_path):
    (tmp_path / "perks.csv").write_text(
        "Hit policy: collect\nage,Result: perk\n>= 60,bus\n>= 75,tv\n"
    )
    result = Engine().decide(
        Rulebook.load(tmp_path / "perks.csv"), library.DataFrame({"age": [80, 60]})
    )
    assert result["perk"].to_list() == [["bus", "tv"], ["bus"]]


def test_a_frame_with_no_facts_or_a_lazy_one_is_refused(rules):
    with pytest.raises(InputError, match="No column"):
        Engine().decide(rules, pd.DataFrame({"x": [1]}))
    with pytest.raises(InputError, match="LazyFrame"):
        Engine().decide(rules, pl.LazyFrame(COLUMNS))


def test_dicts_are_decided_without_importing_either_library():
    program = (
        "import sys, askfirst\n"
        f"list(askfirst.Engine().decide(askfirst.Rulebook.parse({RULES!r}), [{{'age': 70}}]))\n"
        "assert not {'pandas', 'polars', 'numpy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_partitions_are_decided_on_a_cluster_of_other_processes(rules):
    import dask.dataframe as dd
    from dask.distributed import Client, LocalCluster

    frame, engine = pd.concat([pd.DataFrame(COLUMNS)] * 50, ignore_index=True), Engine()
    frame["joined"] = pd.to_datetime(frame["joined"])
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster):
        parts = dd.from_pandas(frame, npartitions=4)
        result = parts.map_partitions(lambda part: engine.decide(rules, part)).compute()
    pd.testing.assert_frame_equal(result[ADDED], engine.decide(rules, frame)[ADDED])
