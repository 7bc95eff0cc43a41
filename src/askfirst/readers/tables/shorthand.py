"""Cells whose meaning rests on the cells around them: dittos, ticks, "all" and "otherwise".

Each is rewritten as the cell that it stands for. One that is in doubt is left for the reader of
cells, which takes it as a name or refuses it.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from askfirst.problem import OTHER
from askfirst.readers.literals import singular
from askfirst.readers.sheets import Cell, Row
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.grid import ANYTHING, DASHES, TRUTHS, Grid, is_name, key, tidy
from askfirst.readers.tables.ranges import as_comparison

_DITTOS = ('"', "''", "”", "“", "〃", "ditto", "as above", "same as above", "see above", "^", "↑")
_TICKS = ("✓", "✔", "☑", "✅", "√", "●", "•", "☒")
_CROSSES = ("✗", "✘", "❌", "✖", "☐")
_EXES = ("x", "×")
_PAIRS = (("t", "f"), ("ja", "nein"), ("ja", "nee"), ("oui", "non"), ("sí", "no"), ("j", "n"))
_MOST_COMPARED = 300
_SURELY_ALL = re.compile(
    r"(?:do(?:n'?t| not)|does(?:n'?t| not)) (?:care|matter)|any (?:number|amount)"
    r"|regardless|egal|beliebig|peu importe|indiff?[eé]rente?|irrelevant|whatever|\(all\)"
    r"|(?:any|every)(?:one|body|where)|y ?/ ?n|yes(?: ?/ ?| or )no|true ?/ ?false"
)
_PERHAPS_ALL = ("all", "either", "both", "n/a", "na", "n.a.", "not applicable", "no limit")
_OTHERWISE = re.compile(
    r"otherwise|else|default|fall ?back|catch[ -]?all|(?:any|every)thing else|everyone else"
    r"|(?:in )?all other cases|(?:any|all) other (?:date|time|number|amount|value)s?"
)
_THE_REST = re.compile(
    r"(?:(?:all|any) )?others?|(?:the )?rest(?: of (?:the )?world)?|elsewhere|(?:any|every)\w+ else"
)


def copy_dittos(grid: Grid) -> None:
    """Give each ditto mark the cell above it."""
    for index in grid.columns:
        marks = {cell for cell, text in grid.texts(index).items() if key(text) in _DITTOS}
        cells: dict[int, Cell] = {}
        above: Cell = None
        for row in grid.rules if marks else ():
            if row.at(index) not in marks:
                above = row.at(index)
            elif row is grid.rules[0]:
                raise grid.place(row, index).error("a ditto mark needs a rule above it")
            else:
                cells[row.number] = above
        grid.rewrite(index, cells)


def spell_out(grid: Grid) -> None:
    """Rewrite the shorthand in every column."""
    columns = {at: _keys(grid, at) for at in grid.inputs}
    ticked = [at for at, cells in columns.items() if _read_ticks(grid, at, cells)]
    for at in list(grid.inputs)[:-1]:
        if at in ticked or not _fill_groups(grid, at):
            break
    if ticked and _blanks_mean_no(grid, ticked):
        for at in ticked:
            grid.respell(at, dict.fromkeys([None] if None in columns[at] else DASHES, "no"))
    for at in grid.outputs:
        cells = _keys(grid, at)
        if _read_ticks(grid, at, cells):
            grid.respell(at, {cell: "no" for cell, text in cells.items() if text in DASHES})
        _name_columns(grid, at, cells)
    _read_default_rule(grid)
    wordless = [at for at, cells in columns.items() if not _has_words(cells.values())]
    open_words = {text for at in wordless for text in columns[at].values() if text in _PERHAPS_ALL}
    for at, cells in columns.items():
        _name_columns(grid, at, cells)
        _read_catch_alls(grid, at, open_words, words=at not in wordless)
        _keep_codes(grid, at, columns)
        _close_opposites(grid, at)


def _keys(grid: Grid, index: int) -> dict[Cell, str]:
    return {cell: key(text) for cell, text in grid.texts(index).items()}


def _has_words(texts: Collection[str]) -> bool:
    return any(
        is_name(text.strip('"“”'))
        and not text.startswith(("any ", "all "))
        and not (text in _PERHAPS_ALL or text in _EXES or as_comparison(text))
        and not any(words.fullmatch(text) for words in (_SURELY_ALL, _OTHERWISE, _THE_REST))
        for text in texts
    )


def _read_ticks(grid: Grid, index: int, cells: dict[Cell, str]) -> bool:
    """Write ticks, crosses and T and F as yes and no. True if the column has only ticks."""
    marks = {
        cell: text.replace("\ufe0f", "") for cell, text in cells.items() if text not in ANYTHING
    }
    used = set(marks.values())
    meanings = dict.fromkeys(_TICKS, True) | dict.fromkeys(_CROSSES, False)
    for yes, no in _PAIRS:
        if used == {yes, no}:
            meanings |= {yes: True, no: False}
    declared = grid.setting("allowed", grid.columns[index])
    if declared or not used <= {*meanings, *_EXES, *TRUTHS, *_PERHAPS_ALL}:
        return False
    if used & set(_EXES):
        if used & {"y", "n"} and not used >= {"y", "n"}:
            return False  # X and Y may be two names.
        said = {(TRUTHS | meanings).get(text) for text in used} - {None}
        if True in said and not used & set(_TICKS):
            row = next(row for row in grid.rules if marks.get(row.at(index)) in _EXES)
            raise grid.place(row, index).error('beside "yes", x could be yes, no or anything')
        meanings |= dict.fromkeys(_EXES, True not in said)
    truths = {cell: meanings[text] for cell, text in marks.items() if text in meanings}
    grid.respell(index, {cell: "yes" if truth else "no" for cell, truth in truths.items()})
    return bool(truths) and len(truths) == len(marks) and all(truths.values())


def _covered(grid: Grid) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The tests of each rule that hides or clashes with another, and the tests of that other."""
    for first, second in combinations(map(grid.context, grid.rules[:_MOST_COMPARED]), 2):
        pairs = [(first, second)] if grid.policy == "first" else [(first, second), (second, first)]
        for wide, narrow in pairs:
            if all(one in ("", other) for one, other in zip(wide, narrow, strict=True)):
                yield wide, narrow


def _blanks_mean_no(grid: Grid, ticked: list[int]) -> bool:
    """Whether a rule without a tick would otherwise hide, or clash with, one that has it."""
    places = [place for place, at in enumerate(grid.inputs) if at in ticked]
    return grid.policy in ("first", "unique", "any") and any(
        wide[at] != narrow[at] for wide, narrow in _covered(grid) for at in places
    )


def _fill_groups(grid: Grid, index: int) -> bool:
    """Fill down a leading column that names each group of rules once. True if it is one."""
    rules = [row for row in grid.rules if any(row.at(at) is not None for at in grid.inputs)]
    cells = [row.at(index) for row in rules]
    heads = [at for at, cell in enumerate(cells) if cell is not None]
    if len(heads) < 2 or heads[0] or heads[-1] == len(heads) - 1:
        return False
    place = list(grid.inputs).index(index)
    names = [grid.context(rules[at])[: place + 1] for at in heads]
    if len(set(names)) < len(names) or not all(name[-1] for name in names):
        return False
    # Taken as anything, a blank would repeat a rule, or hide one of a later group.
    clashes = (pair for pair in _covered(grid) if grid.policy == "first" or pair[0] == pair[1])
    if not any(not wide[place] and any(wide) for wide, _ in clashes):
        if all(at + 1 < len(cells) and cells[at + 1] is None for at in heads):
            raise grid.place(rules[1], index).error(
                "this blank could mean anything, or the same as above: write - or the value"
            )
        return False
    filled = [cells[heads[bisect_right(heads, at) - 1]] for at in range(len(cells))]
    grid.rewrite(index, {row.number: cell for row, cell in zip(rules, filled, strict=True)})
    return True


def _name_columns(grid: Grid, index: int, cells: dict[Cell, str]) -> None:
    """Among numbers, a cell that is just the name of another column stands for its value."""
    titles = {key(split_heading(title)[0]) for at, title in grid.inputs.items() if at != index}
    named = {cell for cell, text in cells.items() if text in titles}
    others = [text for cell, text in cells.items() if cell not in named and text not in ANYTHING]
    numeric = others and all(re.search(r"\d", text) and not is_name(text) for text in others)
    if numeric or grid.bordered:
        grid.respell(index, {cell: f"= {tidy(cell)}" for cell in named})


def _read_default_rule(grid: Grid) -> None:
    """Make the one rule that says only "otherwise" the last, or else the table's default."""

    def says_otherwise(row: Row) -> bool:
        said = [text for text in grid.context(row) if text]
        label = key(tidy(row.at(grid.margin)))
        return all(map(_OTHERWISE.fullmatch, said)) and bool(said or _OTHERWISE.fullmatch(label))

    columns = (*grid.inputs, *([] if grid.margin is None else [grid.margin]))
    if not any(_OTHERWISE.fullmatch(key(t)) for at in columns for t in grid.texts(at).values()):
        return
    rows = [row for row in grid.rules if says_otherwise(row) or not any(grid.context(row))]
    if len(rows) != 1 or len(grid.rules) == 1 or not says_otherwise(row := rows[0]):
        return
    if grid.context(row) == ("default",) and row is not grid.rules[-1]:
        return  # It may be a name, such as the state of a loan.
    grid.rules.remove(row)
    if grid.policy == "first":
        grid.rules.append(row)
        for at in grid.inputs:
            grid.rewrite(at, {row.number: None})
        return
    for at, title in grid.outputs.items():
        grid.settings["default", key(title)] = grid.place(row, at)


def _read_catch_alls(grid: Grid, index: int, open_words: set[str], *, words: bool) -> None:
    """`open_words` are those, such as "n/a", that this table also has in a column of numbers."""
    title = grid.inputs[index]
    declared = key(grid.stated("allowed", title))
    *others, last_word = map(singular, key(split_heading(title)[0]).split())
    own = {last_word} if words else {last_word, *others}
    rivals = cache(partial(grid.rivals, index))
    spellings: dict[Cell, Cell] = {}
    for cell, written in grid.texts(index).items():
        text = key(written)
        start, _, last = text.rpartition(" ")
        counted = start.split(" ")[0] in ("all", "any", "other") and singular(last) in own
        general = start if counted else text
        sure = _SURELY_ALL.fullmatch(text) or (general != text and general in ("all", "any"))
        rest = _THE_REST.fullmatch(general) or written in ("RoW", "ROW")
        if not (sure or rest or text in _PERHAPS_ALL or _OTHERWISE.fullmatch(text)):
            continue
        if re.search(rf"(?:^|[,;] ?|\"){re.escape(text)}(?:$|[,;\"])", declared):
            continue
        if sure:
            spellings[cell] = None
        elif rest and words:
            if "" not in rivals()[text] or text != "other":
                spellings[cell] = OTHER if text[:3] in ("all", "any") else f'"{written}", {OTHER}'
        elif rivals()[text] and text not in open_words - {"n/a", "na", "not applicable", "both"}:
            continue
        elif rest or _OTHERWISE.fullmatch(text):
            if grid.policy == "first":
                spellings[cell] = None
        elif not words or text in open_words or text in ("all", "either"):
            spellings[cell] = None
        elif text == "n/a" and len(grid.inputs) > 1:
            row = next(row for row in grid.rules if row.at(index) == cell)
            raise grid.place(row, index).error(
                f'"{written}" could match anything or be a name: write - or "{written}" in quotes'
            )
    grid.respell(index, spellings)


def _close_opposites(grid: Grid, index: int) -> None:
    """EU and non-EU leave no room for something else, so any other word has to be asked about."""
    words = {key(text): text for text in grid.texts(index).values() if key(text) not in ANYTHING}
    opposed = any(re.sub("^non[- ]?", "", word) in words.keys() - {word} for word in words)
    if opposed and not any(re.search(r"[^\w -]|\b(?:or|not)\b", word) for word in words):
        allowed = replace(grid.place(grid.header, index), cell=", ".join(words.values()))
        grid.settings.setdefault(("allowed", key(grid.inputs[index])), allowed)


def _keep_codes(grid: Grid, index: int, columns: dict[int, dict[Cell, str]]) -> None:
    """NO or N with no yes anywhere in the table may be Norway or north, so it stays a word."""
    codes = {cell for cell, text in columns[index].items() if text in TRUTHS}
    question = re.search(r"\?$|^(?:is|has|was|can|does)[ _]", key(grid.inputs[index]))
    if question or not codes or not codes <= {"NO", "N"}:
        return
    if not any(TRUTHS.get(text) for cells in columns.values() for text in cells.values()):
        grid.respell(index, {cell: f'"{cell}"' for cell in codes})
