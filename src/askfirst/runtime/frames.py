"""pandas and Polars frames in and out. Neither is imported unless the caller already has."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from askfirst.errors import InputError
from askfirst.readers.facts import fact_named
from askfirst.runtime.deciding import CaseDecider, Decision


class _Types(NamedTuple):
    """A column's type in each library."""

    pandas: str
    polars: str
    most_bits: int | None = None
    """The size of the largest whole number that it holds exactly."""


_TEXT = _Types("string", "String")
_ANYTHING = _Types("object", "Object")
_TYPES = {
    "boolean": _Types("boolean", "Boolean"),
    "number": _Types("Float64", "Float64", 53),
    "text": _TEXT,
    "date": _TEXT,
}
_WHOLE = _Types("Int64", "Int64", 63)


def frame_decider(cases: object) -> Callable[[Any, CaseDecider], Any] | None:
    """The function that decides a frame of this kind, or None if this is no frame."""
    for library, decide in (("pandas", _with_pandas), ("polars", _with_polars)):
        if (module := sys.modules.get(library)) and isinstance(cases, module.DataFrame):
            return decide
    return None


def _with_pandas(frame: Any, decide: CaseDecider) -> Any:
    pandas = sys.modules["pandas"]
    columns = {name: _pandas_cells(frame[name]) for name in _fact_columns(frame.columns, decide)}
    decisions = list(_decided(columns, decide))
    values = [each.values for each in decisions]
    added = [
        *((name, cells, kind.pandas) for name, cells, kind in _goals(decide, values)),
        ("terminal", [each.terminal.value for each in decisions], "string"),
        ("values", values, "object"),
        ("needs", [list(each.needs) for each in decisions], "object"),
        ("error", [each.error for each in decisions], "string"),
    ]
    result = frame.copy()
    for name, cells, kind in _renamed(added, frame.columns):
        result[name] = pandas.Series(cells, dtype=kind).array
    return result


def _pandas_cells(column: Any) -> list[Any]:
    """A 32-bit float goes by its shortest decimal: widened, 0.1 would be 0.10000000149."""
    present = column.dropna()
    array = present.to_numpy()
    if array.dtype.kind == "f" and array.itemsize < 8:
        present = array.astype(str).astype(float)
    cells = map(_python, present.tolist())
    return [None if missing else next(cells) for missing in column.isna().tolist()]


def _python(cell: Any) -> Any:
    """A cell without the types of NumPy and pandas."""
    if type(cell) in (str, int, float, bool):
        return cell
    if isinstance(cell, datetime) and hasattr(cell, "to_pydatetime"):
        return cell.to_pydatetime()
    return cell.tolist() if hasattr(cell, "tolist") else cell


def _with_polars(frame: Any, decide: CaseDecider) -> Any:
    polars = sys.modules["polars"]

    def cells(column: Any) -> Any:
        if column.dtype == polars.Float32:
            column = column.cast(polars.String).cast(polars.Float64)
        return (column.fill_nan(None) if column.dtype.is_float() else column).to_list()

    def series(name: str, cells: Sequence[Any], kind: _Types) -> Any:
        if kind is _ANYTHING:
            with suppress(TypeError, OverflowError, polars.exceptions.PolarsError):
                if (inferred := polars.Series(name, cells)).to_list() == cells:
                    return inferred
        return polars.Series(name, cells, getattr(polars, kind.polars))

    columns = {name: cells(frame[name]) for name in _fact_columns(frame.columns, decide)}
    decisions = list(_decided(columns, decide))
    values = [each.values for each in decisions]
    goals = [series(*goal) for goal in _goals(decide, values)]
    plain = polars.Object not in [goal.dtype for goal in goals]
    added = [
        *((goal.name, goal) for goal in goals),
        ("terminal", series("", [each.terminal.value for each in decisions], _TEXT)),
        (
            "values",
            polars.DataFrame(goals).to_struct()
            if plain
            else polars.Series(values, dtype=polars.Object),
        ),
        (
            "needs",
            polars.Series([list(d.needs) for d in decisions], dtype=polars.List(polars.String)),
        ),
        ("error", series("", [each.error for each in decisions], _TEXT)),
    ]
    return frame.with_columns(column.alias(name) for name, column in _renamed(added, frame.columns))


def _fact_columns(names: Sequence[Any], decide: CaseDecider) -> list[str]:
    found = [name for name in names if isinstance(name, str) and fact_named(decide.problem, name)]
    if not found:
        raise InputError("No column of the frame is named for a fact of the rules.")
    if repeated := [name for name in found if found.count(name) > 1]:
        raise InputError(f'Two columns of the frame are both "{repeated[0]}".')
    return found


def _decided(columns: dict[str, list[Any]], decide: CaseDecider) -> Iterator[Decision]:
    """An empty cell is an unknown fact, and never a DMN model's null."""
    for row in zip(*columns.values(), strict=True):
        yield decide({n: cell for n, cell in zip(columns, row, strict=True) if cell is not None})


def _goals(
    decide: CaseDecider, values: Sequence[dict[str, Any]]
) -> Iterator[tuple[str, list[Any], _Types]]:
    """A column's type comes from the rules and not the data, so that partitions have the same."""
    for name, shape in decide.decider.shapes().items():
        cells = [each.get(name) for each in values]
        whole = shape.sort == "number" and shape.whole
        kind = _WHOLE if whole else _TYPES.get(shape.sort, _ANYTHING)
        if kind.most_bits and any(
            type(n) is int and n.bit_length() > kind.most_bits for n in cells
        ):
            kind = _ANYTHING
        yield name, cells, kind


def _renamed(added: Sequence[tuple[Any, ...]], existing: Sequence[Any]) -> list[tuple[Any, ...]]:
    """No column is replaced. Where a goal is called `terminal` or the like, the goal gives way."""
    taken, renamed = set(existing), []
    for name, *rest in reversed(added):
        while name in taken:
            name += " (askfirst)"
        taken.add(name)
        renamed.append((name, *rest))
    return renamed[::-1]
