"""pandas and Polars frames in and out. Neither is imported unless the caller already has."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from askfirst.errors import InputError
from askfirst.readers.facts import fact_named
from askfirst.runtime.deciding import CaseDecider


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
_VALUES, _NAMES = _Types("object", "Struct"), _Types("object", "List")

_Column: TypeAlias = tuple[str, list[Any], _Types]


def frame_decider(cases: object) -> Callable[[Any, CaseDecider], Any] | None:
    """The function that decides a frame of this kind, or None if this is no frame."""
    for library, decide in (("pandas", _with_pandas), ("polars", _with_polars)):
        if (module := sys.modules.get(library)) and isinstance(cases, module.DataFrame):
            return decide
    return None


def _with_pandas(frame: Any, decide: CaseDecider) -> Any:
    result = frame.copy()
    for name, cells, kind in _added(frame, decide, _pandas_cells):
        result[name] = sys.modules["pandas"].Series(cells, dtype=kind.pandas).array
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

    def series(cells: list[Any], kind: _Types) -> Any:
        if kind is _NAMES:
            return polars.Series(cells, dtype=polars.List(polars.String))
        if kind is _VALUES:  # Only the goals, and then `terminal`, come before it.
            goals = dict(zip(decide.decider.shapes(), columns, strict=False))
            if polars.Object not in [goal.dtype for goal in goals.values()]:
                return polars.DataFrame(goals).to_struct()
            return polars.Series(cells, dtype=polars.Object)
        if kind is _ANYTHING:
            with suppress(TypeError, OverflowError, polars.exceptions.PolarsError):
                if (inferred := polars.Series(cells)).to_list() == cells:
                    return inferred
        return polars.Series(cells, dtype=getattr(polars, kind.polars))

    columns: list[Any] = []
    for name, values, kind in _added(frame, decide, cells):
        columns.append(series(values, kind).alias(name))
    return frame.with_columns(columns)


def _added(frame: Any, decide: CaseDecider, cells: Callable[[Any], list[Any]]) -> list[_Column]:
    """The columns to add. An empty cell is an unknown fact, and never a DMN model's null."""
    facts = _fact_columns(frame.columns, decide)
    decisions = [
        decide({name: cell for name, cell in zip(facts, row, strict=True) if cell is not None})
        for row in zip(*(cells(frame[name]) for name in facts), strict=True)
    ]
    values = [each.values for each in decisions]
    added = [
        *_goals(decide, values),
        ("terminal", [each.terminal.value for each in decisions], _TEXT),
        ("values", values, _VALUES),
        ("needs", [list(each.needs) for each in decisions], _NAMES),
        ("error", [each.error for each in decisions], _TEXT),
    ]
    return _renamed(added, frame.columns)


def _fact_columns(names: Sequence[Any], decide: CaseDecider) -> list[str]:
    found = [name for name in names if isinstance(name, str) and fact_named(decide.problem, name)]
    if not found:
        raise InputError("No column of the frame is named for a fact of the rules.")
    if repeated := [name for name in found if found.count(name) > 1]:
        raise InputError(f'Two columns of the frame are both "{repeated[0]}".')
    return found


def _goals(decide: CaseDecider, values: Sequence[dict[str, Any]]) -> Iterator[_Column]:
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


def _renamed(added: Sequence[_Column], existing: Sequence[Any]) -> list[_Column]:
    """No column is replaced. Where a goal is called `terminal` or the like, the goal gives way."""
    taken, renamed = set(existing), []
    for name, cells, kind in reversed(added):
        while name in taken:
            name += " (askfirst)"
        taken.add(name)
        renamed.append((name, cells, kind))
    return renamed[::-1]
