"""A file's tables as one DecisionModel, in which one sheet's result can be another's fact."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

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
from askfirst.readers.tables.atoms import Notation
from askfirst.readers.tables.cells import Cells
from askfirst.readers.tables.columns import settle_aggregated
from askfirst.readers.tables.formulas import Formulas
from askfirst.readers.tables.grid import Grid, Place, key, tidy
from askfirst.readers.tables.phrases import Vocabulary
from askfirst.readers.tables.questions import asked_facts
from askfirst.readers.tables.selection import Tables
from askfirst.readers.tables.settling import Variable, settle
from askfirst.readers.tables.trees import refusal

_Read = TypeVar("_Read")

_WHOLE = re.compile(r"(?:whole numbers?|integers?)\b[ ,;]*", re.IGNORECASE)
_LISTS = ("collect", "rule order", "output order")


class Workbook:
    """Reads every cell, and then settles each fact and result by all its cells together."""

    def __init__(self, tables: Tables) -> None:
        self._grids, self._notes = tables.grids, list(tables.notes)
        self._titles = _titles(self._grids)
        self._asked = asked_facts(self._grids)
        self._names = {title: asked.name for title, asked in self._asked.items()}
        """By the key of each heading."""
        glossary = dict(self._names)
        titles = [
            t for grid in self._grids for t in (*grid.inputs.values(), *grid.outputs.values())
        ]
        for title in (*titles, *tables.glossary.values(), *glossary.values()):
            self._names.setdefault(key(title), title)
        glossary |= {alias: self._names[key(title)] for alias, title in tables.glossary.items()}
        self._formulas = Formulas(self._names.values(), glossary)
        self._results: dict[str, list[tuple[Grid, str]]] = defaultdict(list)
        """By its key, each table that has a result and what it calls it."""
        for grid in self._grids:
            for title in grid.outputs.values():
                self._results[key(title)].append((grid, title))
        self._variables: dict[str | Outlet, Variable] = {}
        """By the name of a fact, or by the Outlet of a result."""

    def model(self) -> DecisionModel:
        """The model of the tables."""
        decisions = [self._decision(grid) for grid in self._grids]
        for variable in self._variables.values():
            self._notes += settle(variable, self._formulas)
        variables = self._variables.items()
        used = {outlet for decision in decisions for outlet in decision.requires.values()}
        goals = [goal for grid in self._grids for goal in self._goals(grid, used)]
        file = self._grids[0].sheet.file
        return DecisionModel(
            origin="table",
            title=Path(file).stem,
            file=file,
            inputs={each.name: each.fact for _, each in variables if each.fact},
            decisions=decisions,
            outlets=self._outlets(),
            goals=goals or list(self._titles.values()),
            names=frozenset(self._names.values()),
            notes=self._notes,
            units={at: each.unit for at, each in variables if isinstance(at, Outlet) and each.unit},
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
        found = [each for each in self._results[key(title)] if each[0] is not user]
        if len(found) > 1:
            sheets = " and ".join(f'"{grid.name or grid.sheet.name}"' for grid, _ in found)
            raise place.error(f'"{title}" is a result of more than one sheet: {sheets}')
        if found and found[0][0].policy in _LISTS:
            raise place.error(f'"{title}" is a list of results, which a cell cannot test')
        return self._outlet(*found[0]) if found else None

    def _decision(self, grid: Grid) -> Decision:
        notation, mentions = Notation.of(grid), self._formulas.mentions
        cells = {at: Cells(notation.down(grid, at), self._formulas) for at in grid.columns}
        requires: dict[str, Outlet] = {}
        inputs, tests = [], []
        for index, title in grid.inputs.items():
            variable = self._used(grid, title, grid.place(grid.header, index), requires)
            inputs.append(Column("", expression=name(variable.name)))
            tests.append(self._input(grid, index, cells[index], variable))
        outputs, results = zip(
            *(self._output(grid, at, cells[at]) for at in grid.outputs), strict=True
        )
        own = set(map(key, grid.outputs.values())) - set(map(key, grid.inputs.values()))
        while mentions:
            title, place = mentions.popitem()
            variable = self._used(grid, title, place, requires)
            if variable.fact and key(title) in own:
                raise place.error(f'a formula cannot use "{title}", a result of the same table')
            variable.in_formula = place
        rules = [
            self._rule(grid, row, [each[at] for each in tests], [each[at] for each in results])
            for at, row in enumerate(grid.rules)
        ]
        logic = Node("table", value=DecisionTable(grid.policy, inputs, outputs, rules))
        source = grid.place(grid.header, 0).source(_line(grid.header))
        return Decision(self._titles[grid], logic, source, requires=requires)

    def _used(self, grid: Grid, title: str, place: Place, requires: dict[str, Outlet]) -> Variable:
        """The fact that a table means by this name, or the result that it then `requires`."""
        named, outlet = self._names[key(title)], self._provider(grid, title, place)
        variable = self._variables.setdefault(outlet or named, Variable(named))
        variable.is_used = True
        if outlet:
            requires[named] = outlet
        elif not variable.fact:
            variable.fact = InputData(named, ANY, place.source())
        return variable

    def _input(self, grid: Grid, index: int, cells: Cells, variable: Variable) -> list[Node | None]:
        title = grid.inputs[index]
        if variable.fact:
            variable.fact = _described(variable.fact, grid, title, cells)
            if asked := self._asked.get(key(title)):
                variable.fact = replace(variable.fact, label=asked.label, ask=title)
                variable.question = title
        tests = _read_column(grid, index, partial(cells.tests, words=Vocabulary.of(grid, index)))
        variable.tests.append((grid, index, tests))
        variable.atoms += cells.atoms
        unit = grid.stated("unit", title) or split_heading(title)[1]
        if unit and variable.unit not in (None, unit):
            raise grid.error(
                index, f'"{title}" is in {unit} here, but in {variable.unit} in another table'
            )
        variable.unit = variable.unit or unit
        variable.in_formula = self._formulas.mentions.pop("?", variable.in_formula)
        return tests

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
            variable = Variable(self._names[key(title)])
            self._variables.setdefault(self._outlet(grid, title), variable).results = cells.atoms
        return column, results

    def _rule(self, grid: Grid, row: Row, tests: list[Node | None], results: list[Node]) -> Rule:
        place, label = grid.place(row, min(grid.outputs)), grid.rule_name(row)
        source = place.source(_line(grid.written.get(row.number, row)))
        if all(row.at(index) is None for index in grid.outputs):
            if sum(cell is not None for cell in row.cells) == 1:
                raise place.error(
                    "the row has one cell and no result: write - or null if it is a rule, "
                    "or start it with # if it is a remark"
                )
            message = f"{label} has no result, so a case that matches it gets no answer"
            results = [refusal(f"{label} has no result")] * len(results)
            self._notes.append(Finding("empty_result", message, source))
        elif doubt := grid.doubts.get(row.number):
            results = [refusal(doubt)] * len(results)
            self._notes.append(Finding("doubtful_row", doubt, source))
        return Rule(tests, results, label, source)


def _described(fact: InputData, grid: Grid, title: str, cells: Cells) -> InputData:
    """A fact with its label, type, question, help and allowed values from around the header."""
    label, typed, ask, help_text = (
        grid.stated(what, title) for what in ("label", "type", "ask", "help")
    )
    declared = written if (written := builtin_type(typed)) and written.whole else fact.type
    if allowed := grid.setting("allowed", title):
        if whole := _WHOLE.match(tidy(allowed.cell)):
            allowed = replace(allowed, cell=tidy(allowed.cell)[whole.end() :])
        declared = Type(
            "number" if whole else "any", whole=bool(whole), allowed=cells.tests(allowed)
        )
    label = label or split_heading(fact.label)[0]
    return replace(
        fact, label=label, type=declared, ask=ask or fact.ask, help=help_text or fact.help
    )


def _titles(grids: Sequence[Grid]) -> dict[Grid, str]:
    """What each table is called: by its one result, or else by its sheet."""
    places = {grid: grid.name or grid.sheet.name for grid in grids}
    wishes = {grid: _wished_title(grid) for grid in grids}
    wanted = Counter(map(key, wishes.values()))
    titles = {
        grid: wish if wanted[key(wish)] == 1 else places[grid] for grid, wish in wishes.items()
    }
    return titles if len(set(titles.values())) == len(titles) else places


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


def _line(row: Row) -> str:
    return " | ".join(tidy(cell) or "-" for cell in row.cells)
