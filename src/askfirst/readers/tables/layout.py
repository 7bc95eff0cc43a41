"""Where the tables are in a sheet, and which of their rows are rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from askfirst.problem.values import is_number
from askfirst.readers.book import Finding
from askfirst.readers.sheets import Row, Sheet
from askfirst.readers.sheets.headings import is_total
from askfirst.readers.tables.atoms import Notation
from askfirst.readers.tables.bounds import join_bounds
from askfirst.readers.tables.grid import Grid, filled, is_name, key, said, texts_of, tidy
from askfirst.readers.tables.headers import (
    ABOUT_THE_SHEET,
    banner,
    find_header,
    has_corner,
    marked_results,
)
from askfirst.readers.tables.remarks import Remarks
from askfirst.readers.tables.roles import NO_TABLE, find_columns
from askfirst.readers.tables.settings import is_setting, read_settings, states_policy
from askfirst.readers.tables.shorthand import copy_dittos, spell_out
from askfirst.readers.tables.subheads import apply_subheads, take_allowed_values, take_subheads
from askfirst.readers.tables.turning import is_turned, turned

_TITLE_ROWS = 6
_COMMENT = re.compile(r"# (?!\d+$)|#[<>=\[(]|//")
_REMARK = re.compile(
    rf"(?:notes?|n\.?b\.?|todo|comments?|{ABOUT_THE_SHEET.pattern})(?: ?:| -| .*\d)|\*+ ?\w+ \w"
    r"|end(?: of \w+)?$",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:\(?\d{1,2}[.)]|[-•·*†]+|\() ?")


def find_tables(sheet: Sheet, rows: Sequence[Row], gaps: frozenset[int]) -> list[Grid]:
    """Each table in a sheet's filled rows, with its header found. `gaps` follow empty rows."""
    grids = []
    for block in _blocks(rows, gaps):
        grid = Grid(sheet, [], block[0], [], gaps=gaps)
        if find_header(grid, turned(grid, block) or block):
            grids.append(grid)
    for grid in grids if len(grids) > 1 else ():
        grid.name = own_title(grid) or f"{grid.title}, row {grid.place(grid.header, 0).row}"
    return grids


def own_title(grid: Grid) -> str:
    """The title that stands just above a table, if any."""
    titles = [texts_of(row) for row in grid.above if not is_setting(row)]
    return titles[-1][0] if titles and len(titles[-1]) == 1 else ""


def _blocks(rows: Sequence[Row], gaps: frozenset[int]) -> Iterator[list[Row]]:
    """The rows, divided at each empty one that a table with another header follows."""
    starts = [at for at, row in enumerate(rows) if not at or row.number in gaps]
    block: list[Row] = []
    header: list[str] | None = None
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        part = rows[start:end]
        own = _plain_header(part)
        if own and header and (own != header or is_turned(part)):
            titles: list[Row] = []
            while len(titles) < _TITLE_ROWS and len(block) > 1 and _is_a_title(block[-1]):
                titles.insert(0, block.pop())
            yield block
            block = titles
        header = own or header
        block += part
    if block:
        yield block


def _is_a_title(row: Row) -> bool:
    return len(filled(row)) == 1 or is_setting(row)


def _plain_header(part: Sequence[Row]) -> list[str] | None:
    """The header near the top of some rows, if something marks it as one."""
    for at, row in enumerate(part[:_TITLE_ROWS]):
        texts = texts_of(row)
        if banner(row) and at + 1 < len(part):
            return list(map(key, filled(part[at + 1]).values()))
        marked = marked_results(row, loosely=False) or has_corner(row, part[at + 1 : at + 3])
        titled = at == 1 and len(filled(part[0])) == 1
        if len(texts) > 1 and (marked or (titled and is_turned(part))):
            return list(map(key, texts))
    return None


def arrange(grid: Grid) -> list[Finding]:
    """Give a grid its columns and settings, and leave it only rules. Returns notes for `check`."""
    around = [*grid.above, *_take_remarks(grid)]
    if not grid.rules:
        raise grid.error(0, f"the table has no rule: {NO_TABLE}")
    subheads = take_subheads(grid)
    find_columns(grid)
    apply_subheads(grid, subheads)
    take_allowed_values(grid)
    copy_dittos(grid)
    notes = [*_drop_struck_rules(grid), *_hidden_rules(grid)]
    _refuse_strays(grid)
    _drop_total(grid)
    read_settings(grid, around)
    remarks = Remarks(grid)
    grid.doubts = {row.number: doubt for row in grid.rules if (doubt := remarks.doubt(row))}
    join_bounds(grid)
    spell_out(grid)
    _doubt_repeats(grid)
    return notes


def _doubt_repeats(grid: Grid) -> None:
    """Of two rules with the same tests and other results, only a hit policy says which counts.

    A last rule of dashes says so too: it overlaps every other, so the first match must win.
    """
    firsts: dict[tuple[str, ...], Row] = {}
    ordered = any({tidy(last.at(at)) for at in grid.inputs} == {"-"} for last in grid.rules[-1:])
    for row in () if grid.policy_stated or ordered else grid.rules:
        context = grid.context(row)
        first = firsts.setdefault(context, row) if any(context) else row
        if (
            first is not row
            and row.number not in grid.doubts
            and any(key(tidy(first.at(at))) != key(tidy(row.at(at))) for at in grid.outputs)
        ):
            grid.doubts.setdefault(
                first.number,
                f"{grid.rule_name(first)} and {grid.rule_name(row)} have the same tests and "
                "different results: delete one, or add a row such as `Hit policy: first`",
            )


def _take_remarks(grid: Grid) -> list[Row]:
    """Remove the rows under the header that are not rules. Returns those that may set something."""
    titles = [key(text) for text in filled(grid.header).values()]
    marked = bool(marked_results(grid.header, loosely=False))
    rules: list[Row] = []
    remarks = []
    footer = _footer(grid)
    for row in grid.rules:
        texts = texts_of(row)
        repeated = key(texts[0]) == titles[0] and list(map(key, texts)) == titles
        if repeated or (_COMMENT.match(texts[0]) and not is_setting(row)):
            continue
        if not rules and not "".join(texts).strip("-–—=:_"):
            continue  # A line ruled under the header: as a first rule, it would hide all others.
        alone = len(texts) == 1 and (_REMARK.match(texts[0]) or is_setting(row))
        if alone or row.number in footer or states_policy(" ".join(texts)):
            remarks.append(row)
        elif marked and marked_results(row, loosely=False) and len(texts) > 1:
            raise grid.place(row, 0).error(
                "a second table starts here: leave an empty row above it"
            )
        else:
            rules.append(row)
    grid.rules = rules
    return remarks


def _footer(grid: Grid) -> set[int]:
    """The last rows, if an empty one sets them off and they only say something about the table."""
    footer: set[int] = set()
    pending = []
    for row in reversed(grid.rules[1:]):
        texts = texts_of(row)
        words = _BULLET.sub("", texts[0])
        prose = len(texts) == 1 and len(texts[0].split()) > 2 and is_name(words[:20])
        about = len(texts) <= 2 and ABOUT_THE_SHEET.fullmatch(texts[0].rstrip(": "))
        noted = _REMARK.match(texts[0]) or _COMMENT.match(texts[0]) or is_setting(row)
        if not (about or noted or prose):
            break
        pending.append(row.number)
        if row.number in grid.gaps:
            footer.update(pending)
    return footer


def _drop_struck_rules(grid: Grid) -> Iterator[Finding]:
    """A rule that is struck out does not count. A part of one that is could mean anything."""
    kept, columns = [], grid.columns
    for row in grid.rules:
        struck = [at for at in columns if row.looks and row.look(at).struck and tidy(row.at(at))]
        if not struck:
            kept.append(row)
            continue
        standing = [at for at in columns if at not in struck and said(row.at(at))]
        if any(at not in row.copied and not _is_merged_down(grid, row, at) for at in standing):
            raise grid.place(row, struck[0]).error(
                "it is struck out, but the rest of its rule is not: strike out all of it, or none"
            )
        message = f"{grid.rule_name(row)} is struck out, so it is left out"
        yield Finding("struck_row", message, grid.place(row, struck[0]).source())
    grid.rules = kept
    if not kept:
        raise grid.error(0, "every rule of the table is struck out")


def _is_merged_down(grid: Grid, row: Row, index: int) -> bool:
    return any(each.number == row.number + 1 and index in each.copied for each in grid.rules)


def _drop_total(grid: Grid) -> None:
    """A last row that adds up the others is no rule. With no label, it would match everything."""
    *rules, last = grid.rules
    label = " ".join(filter(None, (key(tidy(last.at(at))) for at in grid.inputs)))
    if len(rules) < 2 or not (is_total(label) or not label):
        return
    notation = Notation.of(grid)
    for index in grid.outputs:
        cells = (grid.place(row, index) for row in grid.rules)
        *parts, whole = (notation.atom(place.cell, place).node.value for place in cells)
        if whole and is_number(whole) and sum(filter(is_number, parts)) == whole not in parts:
            if not label:
                raise grid.place(last, index).error(
                    "this could be a total, or a rule for every other case: "
                    "write Total beside it, or - for anything"
                )
            grid.rules = rules


def _hidden_rules(grid: Grid) -> Iterator[Finding]:
    for row in grid.rules:
        if row.hidden:
            message = f"row {row.number} is hidden, but still counts: show it, or delete it"
            yield Finding("hidden_row", message, grid.place(row, min(filled(row))).source())


def _refuse_strays(grid: Grid) -> None:
    """Refuse a heading or a second header, either of which would pass for a rule."""
    result = min(grid.outputs)
    for at, row in enumerate(grid.rules):
        if row.copied and result in row.copied and grid.inputs and len(filled(row)) == 1:
            raise grid.place(row, min(filled(row))).error(
                "a heading across the rules may limit those under it: "
                "make it a column, or start it with # if it is only a remark"
            )
        headed = row.number in grid.gaps and 0 < at < len(grid.rules) - 1
        if headed and all(is_name(tidy(row.at(index))) for index in (*grid.inputs, result)):
            neighbours = (grid.rules[at - 1], grid.rules[at + 1])
            if not any(is_name(tidy(each.at(result))) for each in neighbours):
                raise grid.place(row, 0).error(
                    "a second table seems to start here: head the result of each `Result: name`"
                )
