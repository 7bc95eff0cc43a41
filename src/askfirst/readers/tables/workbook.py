"""A file's tables as one DecisionModel, in which one sheet's result can be another's fact."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from askfirst.problem import OTHER
from askfirst.readers.book import Finding
from askfirst.readers.feel.decisions import (
    Column,
    Decision,
    DecisionModel,
    DecisionTable,
    InputData,
    Outlet,
    Rule,
)
from askfirst.readers.feel.syntax import Node, literal, name
from askfirst.readers.feel.types import ANY, Type, builtin_type
from askfirst.readers.sheets import Row
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.atoms import Atom, Notation
from askfirst.readers.tables.cells import Cells
from askfirst.readers.tables.columns import settle_aggregated, settle_fact, settle_result
from askfirst.readers.tables.formulas import Formulas
from askfirst.readers.tables.grid import Grid, Place, key, tidy
from askfirst.readers.tables.names import guard_names, phrases_among
from askfirst.readers.tables.phrases import Vocabulary
from askfirst.readers.tables.ranges import guard_loose_ends, guard_overlaps, guard_thresholds
from askfirst.readers.tables.selection import Tables

_Read = TypeVar("_Read")

_WHOLE = re.compile(r"(?:whole numbers?|integers?)\b[ ,;]*", re.IGNORECASE)
_LISTS = ("collect", "rule order", "output order")


def read_grids(tables: Tables) -> DecisionModel:
    """The model of a file's tables."""
    return _Workbook(tables).model()


class _Workbook:
    def __init__(self, tables: Tables) -> None:
        self._grids = grids = tables.grids
        self._notes = list(tables.notes)
        self._titles = _titles(grids)
        self._spelling: dict[str, str] = {}
        for grid in grids:
            for title in (*grid.inputs.values(), *grid.outputs.values()):
                self._spelling.setdefault(key(title), title)
        glossary = {
            alias: self._spelling.setdefault(key(title), title)
            for alias, title in tables.glossary.items()
        }
        self._formulas = Formulas(self._spelling.values(), glossary)
        self._units: dict[Hashable, str | None] = {}
        self._atoms: dict[Hashable, list[Atom]] = defaultdict(list)
        """By the name of a fact, or by the Outlet of a result."""
        self._results: dict[Hashable, list[Atom]] = defaultdict(list)
        self._result_names: dict[Hashable, str] = {}
        self._tested: dict[Hashable, str] = {}
        self._in_formulas: dict[Hashable, Place] = {}
        self._requires: dict[Grid, dict[str, Outlet]] = defaultdict(dict)
        self._facts: dict[str, InputData] = {}
        self._tests: dict[Hashable, list[tuple[Grid, int, list[Node | None]]]] = defaultdict(list)
        """Each table that tests a column, the column's index in it, and its rules' cells."""

    def model(self) -> DecisionModel:
        decisions = [self._decision(grid) for grid in self._grids]
        for column, atoms in self._atoms.items():
            if column in self._tested:
                self._settle(column, atoms)
            else:
                self._units[column] = _shown(settle_result(self._result_names[column], atoms))
        used = {outlet for decision in decisions for outlet in decision.requires.values()}
        goals = [goal for grid in self._grids for goal in self._goals(grid, used)]
        file = self._grids[0].sheet.file
        return DecisionModel(
            origin="table",
            title=Path(file).stem,
            file=file,
            inputs=self._facts,
            decisions=decisions,
            outlets=self._outlets(),
            goals=goals or list(self._titles.values()),
            names=frozenset(self._spelling.values()),
            notes=self._notes,
            units={
                outlet: unit
                for grid in self._grids
                for outlet in (self._outlet(grid, title) for title in grid.outputs.values())
                if (unit := self._units.get(outlet))
            },
        )

    def _outlets(self) -> dict[str, Outlet]:
        """A table goes by its title or its sheet, and a result by its name if no other has it."""
        results = [(title, grid) for grid in self._grids for title in grid.outputs.values()]
        counts = Counter(title for title, _ in results)
        outlets = {grid.title: Outlet(title) for grid, title in self._titles.items()}
        outlets |= {
            title: self._outlet(grid, title) for title, grid in results if counts[title] == 1
        }
        return outlets | {title: Outlet(title) for title in self._titles.values()}

    def _outlet(self, grid: Grid, output: str) -> Outlet:
        return Outlet(self._titles[grid], output if len(grid.outputs) > 1 else None)

    def _goals(self, grid: Grid, used: set[Outlet]) -> list[str]:
        unused = [title for title in grid.outputs.values() if self._outlet(grid, title) not in used]
        whole = len(unused) == len(grid.outputs) or not self._outlets().keys() >= set(unused)
        return [self._titles[grid]] if whole else unused

    def _provider(self, user: Grid, title: str, place: Place) -> Outlet | None:
        """The result of another sheet that has this name."""
        found = [
            (grid, output)
            for grid in self._grids
            for output in grid.outputs.values()
            if grid is not user and key(output) == key(title)
        ]
        if len(found) > 1:
            sheets = " and ".join(f'"{grid.name or grid.sheet.name}"' for grid, _ in found)
            raise place.error(f'"{title}" is a result of more than one sheet: {sheets}')
        if found and found[0][0].policy in _LISTS:
            raise place.error(f'"{title}" is a list of results, which a cell cannot test')
        return self._outlet(*found[0]) if found else None

    def _decision(self, grid: Grid) -> Decision:
        notation, mentions = Notation.of(grid), self._formulas.mentions
        cells = {
            at: Cells(notation.down(grid, at), self._formulas) for at in grid.inputs | grid.outputs
        }
        inputs = [self._input(grid, index, cells[index]) for index in grid.inputs]
        outputs = [self._output(grid, index, cells[index]) for index in grid.outputs]
        while mentions:
            title, place = mentions.popitem()
            column = self._column(grid, title, place)
            own = key(title) in map(key, grid.outputs.values())
            if own and column == title and key(title) not in map(key, grid.inputs.values()):
                raise place.error(f'a formula cannot use "{title}", a result of the same table')
            self._in_formulas[column] = place
        rules = [
            self._rule(
                grid, row, [each[at] for _, each in inputs], [each[at] for _, each in outputs]
            )
            for at, row in enumerate(grid.rules)
        ]
        table = DecisionTable(grid.policy, [c for c, _ in inputs], [c for c, _ in outputs], rules)
        source = grid.place(grid.header, 0).source(_line(grid.header))
        logic = Node("table", value=table)
        return Decision(self._titles[grid], logic, source, requires=self._requires[grid])

    def _column(self, grid: Grid, title: str, place: Place) -> Hashable:
        """The fact, or the result of another sheet, that a table means by this name."""
        spelt, outlet = self._spelling[key(title)], self._provider(grid, title, place)
        if outlet:
            self._requires[grid][spelt] = outlet
        else:
            self._facts.setdefault(spelt, InputData(spelt, ANY, place.source()))
        self._tested[outlet or spelt] = spelt
        self._atoms.setdefault(outlet or spelt, [])
        return outlet or spelt

    def _input(self, grid: Grid, index: int, cells: Cells) -> tuple[Column, list[Node | None]]:
        column = self._column(grid, grid.inputs[index], grid.place(grid.header, index))
        if isinstance(column, str):
            self._describe(grid, column, cells)
        tests = _read_column(grid, index, partial(cells.tests, words=Vocabulary.of(grid, index)))
        self._tests[column].append((grid, index, tests))
        self._atoms[column] += cells.atoms
        title = grid.inputs[index]
        stated = grid.setting("unit", title)
        unit = tidy(stated.cell) if stated else split_heading(title)[1]
        if unit and self._units.setdefault(column, unit) != unit:
            raise grid.place(grid.header, index).error(
                f'"{title}" is in {unit} here, but in {self._units[column]} in another table'
            )
        if place := self._formulas.mentions.pop("?", None):
            self._in_formulas[column] = place
        return Column("", expression=name(self._tested[column])), tests

    def _output(self, grid: Grid, index: int, cells: Cells) -> tuple[Column, list[Node]]:
        title = grid.outputs[index]
        allowed, default = (grid.setting(what, title) for what in ("allowed", "default"))
        declared = Type("any", allowed=cells.tests(allowed) if allowed else None)
        column = Column(title, declared, cells.result(default) if default else None)
        results = _read_column(grid, index, cells.result)
        if grid.policy == "sum":  # A dash adds nothing.
            results = [literal(0) if (n.kind, n.value) == ("literal", None) else n for n in results]
        if grid.policy in ("sum", "min", "max"):
            settle_aggregated(grid.policy, cells.atoms)
        if grid.policy != "count":
            # A result's own spelling comes first, before that of any sheet that tests it.
            self._atoms[self._outlet(grid, title)][:0] = cells.atoms
            self._results[self._outlet(grid, title)] = cells.atoms
            self._result_names[self._outlet(grid, title)] = title
        return column, results

    def _describe(self, grid: Grid, fact: str, cells: Cells) -> None:
        """Take a fact's question, help and allowed values from above the header."""
        data = self._facts[fact]
        ask, help_text, allowed, label, typed = (
            grid.setting(what, fact) for what in ("ask", "help", "allowed", "label", "type")
        )
        data = replace(data, label=tidy(label.cell) if label else split_heading(data.label)[0])
        if typed and (written := builtin_type(tidy(typed.cell))) and written.whole:
            data = replace(data, type=written)
        if ask:
            data = replace(data, ask=tidy(ask.cell))
        if help_text:
            data = replace(data, help=tidy(help_text.cell))
        if allowed:
            whole = _WHOLE.match(tidy(allowed.cell))
            if whole:
                allowed = replace(allowed, cell=tidy(allowed.cell)[whole.end() :])
            declared = Type(
                "number" if whole else "any", whole=bool(whole), allowed=cells.tests(allowed)
            )
            data = replace(data, type=declared)
        self._facts[fact] = data

    def _rule(
        self, grid: Grid, row: Row, tests: Sequence[Node | None], results: Sequence[Node]
    ) -> Rule:
        place, label = grid.place(row, min(grid.outputs)), grid.rule_name(row)
        source = place.source(_line(grid.written.get(row.number, row)))
        if all(grid.place(row, index).cell is None for index in grid.outputs):
            if sum(cell is not None for cell in row.cells) == 1:
                raise place.error(
                    "the row has one cell and no result: write - or null if it is a rule, "
                    "or start it with # if it is a remark"
                )
            message = f"{label} has no result, so a case that matches it gets no answer"
            results = [Node("refusal", value=f"{label} has no result")] * len(results)
            self._notes.append(Finding("empty_result", message, source))
        elif doubt := grid.doubts.get(row.number):
            results = [Node("refusal", value=doubt)] * len(results)
            self._notes.append(Finding("doubtful_row", doubt, source))
        return Rule(tests, results, label, source)

    def _settle(self, column: Hashable, atoms: Sequence[Atom]) -> None:
        title = self._tested[column]
        atoms = [atom for atom in atoms if atom.node.kind == "literal"]
        settled, unit = settle_fact(title, atoms, self._units.get(column))
        uses = self._tests[column]
        cells = [cell for _, _, tests in uses for cell in dict.fromkeys(tests) if cell]
        if settled.kind == "string":
            if place := self._in_formulas.get(column):
                raise place.error(f'a formula cannot use "{title}", which is a column of words')
            self._settle_words(column, atoms, cells)
        elif loose := {atom.node for atom in atoms if atom.loose}:
            for grid, index, tests in uses:
                if not grid.policy_stated:
                    guard_overlaps(grid, index, tests, loose)
            guard_loose_ends(cells, loose, title)
        elif settled.kind in ("number", "date", "time"):
            for grid, index, tests in uses:
                if gap := guard_thresholds(grid, index, tests):
                    self._notes.append(Finding("gap", gap, grid.place(grid.header, index).source()))
        if isinstance(column, str):
            data = self._facts[column]
            kind = data.type.kind if settled.kind == "any" else settled.kind
            whole = data.type.whole and kind == "number"
            self._facts[column] = replace(
                data, type=replace(data.type, kind=kind, whole=whole), unit=_shown(unit)
            )
        else:
            self._units[column] = _shown(unit)

    def _settle_words(self, column: Hashable, atoms: Sequence[Atom], cells: list[Node]) -> None:
        title, data = (
            self._tested[column],
            self._facts.get(column) if isinstance(column, str) else None,
        )
        named = list(dict.fromkeys(atom.node.value for atom in atoms if atom.kind == "string"))
        named = [each for each in named if each != OTHER]
        leaves = {leaf.value for cell in cells for leaf in cell.descendants()}
        tested = [each for each in named if each in leaves]
        if not (data and data.type.allowed):
            phrases = (
                phrases_among(title, atoms, self._formulas.column)
                if data
                else self._never_given(column, atoms)
            )
            if (
                data and phrases
            ):  # Only the user can say that a word which no cell has is none of them.
                closed = Node("tests", [*map(literal, named), literal(OTHER)])
                self._facts[title] = replace(data, type=replace(data.type, allowed=closed))
            for grid, index, tests in self._tests[column]:
                guard_names(grid, index, tests, atoms, phrases)
        _widen_other(cells, tested)

    def _never_given(self, column: Hashable, atoms: Sequence[Atom]) -> set[Atom]:
        """The words that another sheet's result is tested for, but that it never is."""
        given = {None, OTHER, *(atom.node.value for atom in self._results[column])}
        return {atom for atom in atoms if atom.node.value not in given}


def _shown(unit: str | None) -> str | None:
    """A unit under the name by which amounts are displayed in it."""
    return {"£": "GBP", "€": "EUR"}.get(unit or "", unit)


def _titles(grids: Sequence[Grid]) -> dict[Grid, str]:
    """What each table is called: by its one result, or else by its sheet."""
    wishes = {grid: _wished_title(grid) for grid in grids}
    wanted = Counter(map(key, wishes.values()))
    titles = {
        g: wish if wanted[key(wish)] == 1 else g.name or g.sheet.name for g, wish in wishes.items()
    }
    distinct = len(set(titles.values())) == len(titles)
    return titles if distinct else {grid: grid.name or grid.sheet.name for grid in grids}


def _wished_title(grid: Grid) -> str:
    first, *more = results = grid.outputs.values()
    if not more:
        return first
    return f"{grid.title} table" if grid.title in results else grid.title


def _read_column(grid: Grid, index: int, read: Callable[[Place], _Read]) -> list[_Read]:
    """Each rule's cell in one column. Equal cells are read once, and share their node."""
    known: dict[object, _Read] = {}
    nodes = []
    for row in grid.rules:
        cell = row.at(index)
        if (type(cell), cell) not in known:
            known[type(cell), cell] = read(grid.place(row, index))
        nodes.append(known[type(cell), cell])
    return nodes


def _widen_other(cells: Sequence[Node], named: Sequence[str]) -> None:
    """Make a cell that says "something else" match every word that no cell names."""
    leaves = [leaf for cell in cells for leaf in cell.descendants() if leaf.kind == "literal"]
    for leaf in leaves:
        if leaf.value == OTHER:
            among = Node("in", [name("?"), Node("tests", list(map(literal, named)))])
            leaf.kind, leaf.children, leaf.value = "call", [name("not"), among], None


def _line(row: Row) -> str:
    return " | ".join(tidy(cell) or "-" for cell in row.cells)
