"""The rows between a header and its rules: names, types, units and allowed values."""

from __future__ import annotations

import re
from dataclasses import replace

from askfirst.readers.feel.types import builtin_type
from askfirst.readers.sheets import Row
from askfirst.readers.sheets.headings import is_scale, stated_unit
from askfirst.readers.tables.grid import ANYTHING, DASHES, Grid, filled, is_name, key, said, tidy

_MOST_SUBHEADS = 4
_LANGUAGES = ("feel", "juel", "javascript", "groovy", "python", "jruby")
_PLAIN_TYPES = re.compile(
    r"text|bool|num|str|yes/no|y/n|true/false|currency|[dmy]+[/-][dmy]+[/-][dmy]+"
)
_ROW_LABELS = re.compile(r"(?:units?|types?|data types?|expressions?|names?|variables?|labels?):?")
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.]*")


def take_subheads(grid: Grid) -> list[tuple[str, Row]]:
    """Remove the rows of names, types and units from above the rules, and say which is which."""
    taken: list[tuple[str, Row]] = []
    for row in grid.rules[:-1][:_MOST_SUBHEADS]:
        kind = _kind(grid, row, grid.rules[len(taken) + 1 :])
        if kind is None:
            break
        taken.append((kind, row))
    del grid.rules[: len(taken)]
    return taken


def _cells(grid: Grid, row: Row) -> dict[int, str]:
    """A row's cells, but for its label and for a header that is merged down into it."""
    texts = {at: text for at, text in filled(row).items() if text not in DASHES}
    return {
        at: text
        for at, text in texts.items()
        if not (at in row.copied and row.at(at) == grid.header.at(at))
        and not (at == min(texts) and len(texts) > 1 and _ROW_LABELS.fullmatch(key(text)))
    }


def _is_type(text: str) -> bool:
    return key(text) not in ("any", "long", "short", "list") and bool(
        builtin_type(text) or _PLAIN_TYPES.fullmatch(key(text))
    )


def _kind(grid: Grid, row: Row, below: list[Row]) -> str | None:
    cells = _cells(grid, row)
    if not cells:
        return "nothing" if row.copied else None
    if _are_languages(cells):
        return "nothing"
    numeric = {at for at in cells if _is_numeric(below, at)}
    types = all(_is_type(text) or key(text) == "long" for text in cells.values())
    # Over a column of words, "date" or "number" is one more word.
    worded = (at for at, text in cells.items() if re.search("num|int|date|time", key(text)))
    if types and (
        numeric or (len(cells) > 1 and not any(is_name(tidy(below[0].at(at))) for at in worded))
    ):
        return "type"
    units = {at for at in numeric if stated_unit(cells[at]) or is_scale(cells[at])}
    counted = {at for at in numeric if re.fullmatch(r"[(\[][^\d,]+[)\]]|[a-z]+s", cells[at])}
    counted -= {at for at in counted if key(cells[at]) == "yes"}
    described = {at for at, text in cells.items() if _is_type(text.strip("()"))}
    if (units or counted == cells.keys() != set()) and cells.keys() <= units | counted | described:
        return "unit"
    following = _cells(grid, below[0]) if len(below) > 1 else {}
    typed = len(following) > 1 and all(map(_is_type, following.values()))
    if (typed or _are_languages(following)) and all(map(_IDENTIFIER.fullmatch, cells.values())):
        return "name"
    return None


def _are_languages(cells: dict[int, str]) -> bool:
    languages = set(map(key, cells.values()))
    return bool(languages & {"feel", "juel"} or len(cells) > 1) and languages <= set(_LANGUAGES)


def _is_numeric(rules: list[Row], index: int) -> bool:
    texts = [text for row in rules[:50] if key(text := tidy(row.at(index))) not in ANYTHING]
    return 2 * sum(bool(re.search(r"\d", text)) for text in texts) > len(texts)


def apply_subheads(grid: Grid, subheads: list[tuple[str, Row]]) -> None:
    """Make settings of what those rows say about each column."""
    for kind, row in subheads:
        for at, text in _cells(grid, row).items():
            columns = grid.inputs if at in grid.inputs else grid.outputs
            if at not in columns or kind == "nothing":
                continue
            place = grid.place(row, at)
            if kind == "name":
                grid.settings["label", key(text)] = grid.place(grid.header, at)
                columns[at] = text
            elif is_scale(text):
                raise place.error(f'the numbers are in "{text}": write them out in full')
            elif _is_type(text.strip("()")):
                grid.settings["type", key(columns[at])] = place
            elif kind == "unit":
                unit = stated_unit(text) or text.strip("()[]")
                grid.settings["unit", key(columns[at])] = replace(place, cell=unit)


def take_allowed_values(grid: Grid) -> None:
    """If the first rule is really a row of the values that each column allows, make it settings."""
    if len(grid.rules) < 2 or not _lists_values(grid, grid.rules[0], grid.rules[1:]):
        return
    row = grid.rules.pop(0)
    for at, title in grid.columns.items():
        if said(row.at(at)) and at not in row.copied:
            grid.settings.setdefault(("allowed", key(title)), grid.place(row, at))


def _lists_values(grid: Grid, row: Row, rules: list[Row]) -> bool:
    cells = {at: tidy(row.at(at)) for at in grid.columns if at not in row.copied}
    given = {at: text for at, text in cells.items() if key(text) not in ANYTHING}
    results = [at for at in grid.outputs if at in given]
    covering = {at for at, text in given.items() if _covers(text, rules, at)}
    if not given or not all(at in covering or ".." in given[at] for at in results):
        return False
    if grid.margin is not None:
        label = key(tidy(row.at(grid.margin)))
        unlabelled = not label or grid.margin in row.copied or "allowed" in label
        if unlabelled and rules[0].at(grid.margin) is not None:
            return True
    # With nothing in the margin to show it, each cell has to be a list or a range.
    broad = all(at in covering or re.search(r"\.\.|[<>≤≥]|\d,", given[at]) for at in given)
    return broad and bool(covering) and (bool(results) or covering == given.keys())


def _covers(text: str, rules: list[Row], index: int) -> bool:
    """Whether a cell lists several values, among which are all those in its column."""

    def items(listed: str) -> set[str]:
        parts = re.split(r"[,;]", key(listed))
        return {part.strip(' "“”').replace(" ", "") for part in parts} - set(ANYTHING)

    listed = items(text)
    used = {tidy(cell) for cell in {row.at(index) for row in rules}}
    worded = is_name(text.lstrip('"“')) or re.search('["<]|, ', text)
    if not worded and len(listed) <= 2:
        return len(listed) > 1 and used <= listed | {""}  # 1,250 is one number.
    return len(listed) > 1 and text not in used and all(items(each) <= listed for each in used)
