"""Which sheets of a file hold its rules, as against notes, tests, a glossary or an old copy."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from askfirst.errors import InputError
from askfirst.readers.book import Finding
from askfirst.readers.sheets import Cell, Row, Sheet
from askfirst.readers.sheets.cells import trimmed
from askfirst.readers.tables.grid import Grid, filled, key, said, texts_of, tidy
from askfirst.readers.tables.headers import has_corner, marked_results
from askfirst.readers.tables.layout import arrange, find_tables, own_title
from askfirst.readers.tables.remarks import Remarks, said_in
from askfirst.readers.tables.roles import NO_TABLE

MAX_RULES = 50_000
MAX_CELLS = 600_000
"""In all the sheets of one file."""
MAX_NOTES = 500
"""The rows of a sheet of notes that are searched for a word on how to read the tables."""

_ABOUT = re.compile(
    r"glossary|read ?me|notes?|about|help|instructions?|cover|contents|index|info|legend|key"
    r"|(?:change|version|revision)s? ?(?:log|history)?|history|(?:data )?dictionary|definitions"
    r"|lists|how to use|documentation|guide"
)
_OTHER_CASES = re.compile(
    r"\b(?:tests?|testing|examples?|samples?|scenarios|cases|old|archived?|backup|draft"
    r"|superseded|obsolete|do not use|scratch)\b|^test"
)
_COPY = re.compile(r"\bcopy\b|\(\d\)$")
_GLOSSARY = {
    "variable",
    "business concept",
    "concept",
    "attribute",
    "term",
    "definition",
    "meaning",
}
_EXPECTED = re.compile(r"expect(?:ed)?\b.*")


@dataclass(slots=True)
class Tables:
    """The tables of a file."""

    grids: list[Grid] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    glossary: dict[str, str] = field(default_factory=dict)
    """The name of each fact or result, by the name that formulas may call it."""


def read_tables(sheets: Sequence[Sheet]) -> Tables:
    """The tables of a file, and a note of each sheet that was passed over."""
    tables, found, listed, budget = Tables(), [], None, MAX_CELLS
    prose: list[Grid] = []
    for sheet in sheets:
        rows, gaps = _filled_rows(sheet, budget)
        budget -= sum(len(row.cells) for row in rows)
        if len(sheets) > 1 and key(sheet.name) == "glossary":
            tables.glossary = _glossary(rows)
        elif len(sheets) > 1 and (order := _tables_to_run(Grid(sheet, [], Row(0, ()), rows))):
            listed = order
        else:
            found += (own := find_tables(sheet, rows, gaps))
            if not sheet.hidden and (not own or _ABOUT.fullmatch(key(sheet.name))):
                prose.append(Grid(sheet, [], Row(0, ()), rows[:MAX_NOTES]))
    candidates = [grid for grid in found if not _is_aside(grid, found)] or found
    visible = [grid for grid in candidates if not grid.sheet.hidden]
    if listed:
        kept = _named(listed, found)
    else:
        kept = [grid for grid in visible if _is_marked(grid)] or list(visible)
        while linked := [g for g in candidates if g not in kept and _is_linked(g, kept)]:
            kept += linked
    kept = [grid for grid in kept if listed or not _is_a_copy(grid, kept)]
    if not kept:
        raise InputError(f"no decision table was found: {NO_TABLE}", sheets[0].file)
    unread = [each for each in prose if all(each.sheet is not grid.sheet for grid in kept)]
    remarks = [said_in(each, row) for each in unread for row in each.rules]
    for grid in found:
        if grid in kept:
            tables.grids.append(grid)
            tables.notes += arrange(grid)
            Remarks(grid).refuse_titles(remarks, elsewhere=True)
        elif not (grid.sheet.hidden or listed or _ABOUT.fullmatch(key(grid.sheet.name))):
            if grid in visible and not _COPY.search(key(grid.sheet.name)):
                _refuse_rival(grid, kept)
            unmarked = grid in visible and not _is_marked(grid)
            why = "no header starts with `Result:`" if unmarked else "it has tests, or a copy"
            message = f'the sheet "{grid.sheet.name}" is not read: {why}'
            source = grid.place(grid.header, 0).source()
            tables.notes.append(Finding("sheet_not_read", message, source))
    return tables


def _is_a_copy(grid: Grid, grids: Sequence[Grid]) -> bool:
    """Whether a sheet named as a copy is still one. If it was changed, either may be in force."""
    if not _COPY.search(key(grid.sheet.name)):
        return False
    for other in grids:
        if _names(other)[1] & _names(grid)[1] and not _COPY.search(key(other.sheet.name)):
            if [row.cells for row in grid.rules] == [row.cells for row in other.rules]:
                return True
            raise grid.error(
                0,
                f'this is a changed copy of "{other.sheet.name}", so either could be in force: '
                'delete one, or add "old" to its name',
            )
    return False


def _refuse_rival(unread: Grid, kept: Sequence[Grid]) -> None:
    """A sheet that gives the same result as the rules may well be meant to overrule them."""
    _, results = _names(unread)
    if any(results & _names(grid)[1] for grid in kept):
        raise unread.error(
            max(filled(unread.header)),
            "this sheet gives the same result as the rules, but is not marked as rules: "
            "move its rows into them, or name it as tests or an old copy",
        )


def _filled_rows(sheet: Sheet, budget: int) -> tuple[list[Row], frozenset[int]]:
    """The rows that have something in them, and the numbers of those that follow an empty one."""
    rows: list[Row] = []
    gaps, after_gap = set(), False
    for row in sheet.rows():
        budget -= len(row.cells)
        if any(map(_is_unseen, row.cells)):
            row = replace(row, cells=trimmed([None if _is_unseen(c) else c for c in row.cells]))
        if row.cells:
            rows.append(row)
            if after_gap:
                gaps.add(row.number)
        after_gap = not row.cells
        if budget < 0 or len(rows) > MAX_RULES:
            limits = f"{MAX_RULES:,} rows, and a file {MAX_CELLS:,} cells"
            raise InputError(f"a table may have at most {limits}", sheet.file, row.number)
    return rows, frozenset(gaps)


def _is_unseen(cell: Cell) -> bool:
    """Whether a cell has only spaces of no width, or spaces as a web page spells them."""
    return isinstance(cell, str) and not cell[0].isalnum() and not tidy(cell)


def _glossary(rows: Sequence[Row]) -> dict[str, str]:
    """`Concept.attribute` for each variable, from rows of variable, concept and attribute."""
    cells = (texts_of(row) for row in rows)
    entries = [texts[:3] for texts in cells if len(texts) > 2][1:]
    return {f"{concept}.{attribute}": variable for variable, concept, attribute in entries}


def _tables_to_run(sheet: Grid) -> dict[str, InputError] | None:
    """What a pyDMNrules Decision sheet lists, each with the error to give if it is not there."""
    for at, row in enumerate(sheet.rules[:3]):
        titles = {key(text).rstrip("s"): index for index, text in filled(row).items()}
        if (column := titles.get("execute decision table")) is None:
            continue
        listed = {}
        for each in sheet.rules[at + 1 :]:
            for index in range(titles.get("decision", column)):
                if said(each.at(index)):
                    raise sheet.place(each, index).error(
                        "a table cannot be run on a condition: put the test in the table itself"
                    )
            name = tidy(each.at(column))
            listed[key(name)] = sheet.place(each, column).error(f'there is no table "{name}"')
        return listed
    return None


def _named(listed: dict[str, InputError], grids: Sequence[Grid]) -> list[Grid]:
    by_name = {key(grid.sheet.name): grid for grid in grids} | {key(own_title(g)): g for g in grids}
    for name, missing in listed.items():
        if name not in by_name:
            raise missing
    return [by_name[name] for name in listed]


def _is_marked(grid: Grid) -> bool:
    header = grid.header
    drawn = any(look.double_left or look.double_right for look in (header.looks or {}).values())
    return bool(marked_results(header) or grid.roles or drawn or has_corner(header, grid.rules))


def _is_aside(grid: Grid, grids: Sequence[Grid]) -> bool:
    """Whether a sheet explains the rules, tests them or is an old copy of them."""
    name, (facts, results) = key(grid.sheet.name), _names(grid)
    others = [_names(other) for other in grids if other.sheet is not grid.sheet]
    if any(results & used for used, _ in others if not facts & used):
        return False
    if any(map(_EXPECTED.fullmatch, facts | results)) and _OTHER_CASES.search(name):
        return True
    if _OTHER_CASES.search(name):
        return any((facts | results) & given for _, given in others) or name in ("test", "tests")
    explains = _ABOUT.fullmatch(name) or len((facts | results) & _GLOSSARY) > 1
    return bool(explains) and not marked_results(grid.header)


def _is_linked(grid: Grid, others: Sequence[Grid]) -> bool:
    """Whether a sheet that is hidden or unmarked feeds one of the others, or is fed by it."""
    facts, results = _names(grid)
    if grid.sheet.hidden:
        facts = set()
    neighbours = (_names(other) for other in others)
    return any(results & used or facts & given for used, given in neighbours)


def _names(grid: Grid) -> tuple[set[str], set[str]]:
    """The keys of a table's facts and of its results, as far as its header alone shows."""
    titles = filled(grid.header)
    results = marked_results(grid.header) or {
        at: title for at, title in titles.items() if grid.roles.get(at) == "result"
    }
    if not results:
        results = dict([max(titles.items())])
    facts = {key(title) for at, title in titles.items() if at not in results}
    return facts, set(map(key, results.values()))
