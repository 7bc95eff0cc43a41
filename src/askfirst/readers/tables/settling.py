"""What only all the cells of a fact or a result can show: its type, its unit and its doubts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from askfirst.problem import OTHER
from askfirst.problem.phrases import unasked
from askfirst.readers.book import Finding
from askfirst.readers.feel.decisions import InputData
from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.tables.atoms import Atom
from askfirst.readers.tables.bands import guard_loose_ends, guard_overlaps, guard_thresholds
from askfirst.readers.tables.cells import MATCHES_ALL
from askfirst.readers.tables.columns import refuse_backwards, settle_fact, settle_result
from askfirst.readers.tables.formulas import Formulas
from askfirst.readers.tables.grid import Grid, Place, tidy
from askfirst.readers.tables.names import guard_names, phrases_among
from askfirst.readers.tables.trees import among, negation, overlap, rewrite

_SHOWN: dict[str | None, str] = {"£": "GBP", "€": "EUR"}
"""The names by which amounts are displayed in these units."""


@dataclass(slots=True)
class Variable:
    """A fact or a result, in every table that has it."""

    name: str
    fact: InputData | None = None
    question: str | None = None
    """Its heading, if that is a question and so not its name."""
    unit: str | None = None
    is_used: bool = False
    """A cell tests it, or a formula has it."""
    in_formula: Place | None = None
    results: list[Atom] = field(default_factory=list)
    atoms: list[Atom] = field(default_factory=list)
    """The values in its tests."""
    tests: list[tuple[Grid, int, list[Node | None]]] = field(default_factory=list)
    """Each table that tests it, the column's index there, and its rules' cells."""


def settle(variable: Variable, formulas: Formulas) -> Iterator[Finding]:
    """Give it its type and unit, and guard its cells. Yields notes for `check`."""
    title, fact = variable.question or variable.name, variable.fact
    if not variable.is_used:
        unit = settle_result(title, variable.results)
        refuse_backwards(variable.results)
        variable.unit = _SHOWN.get(unit, unit)
        return
    # A result's own spelling comes first, before that of any sheet that tests it.
    atoms = [atom for atom in (*variable.results, *variable.atoms) if atom.node.kind == "literal"]
    kind, unit = settle_fact(title, atoms, variable.unit)
    refuse_backwards(atoms)
    variable.unit = _SHOWN.get(unit, unit)
    if fact:
        own = fact.type.kind if kind == "any" else kind
        declared = replace(fact.type, kind=own, whole=fact.type.whole and own == "number")
        # As a label, "Member?" would be the very question.
        label = unasked(fact.label) if own == "boolean" else fact.label
        variable.fact = replace(fact, type=declared, unit=variable.unit, label=label)
    called = fact.label if fact and variable.question else title
    cells = [cell for _, _, tests in variable.tests for cell in dict.fromkeys(tests) if cell]
    for cell in cells:  # Its ends may not have been in one unit when it was read.
        if len(cell.children) == 2 and overlap(cell.children):
            at = next(atom.place for atom in atoms if atom.node in cell.children[0].children)
            raise at.error(MATCHES_ALL.format(tidy(at.cell)))
    if kind == "string":
        if place := variable.in_formula:
            raise place.error(f'a formula cannot use "{title}", which is a column of words')
        _settle_words(variable, atoms, cells, formulas)
    elif loose := {atom.node for atom in atoms if atom.loose}:
        for grid, index, tests in variable.tests:
            if not grid.policy_stated:
                guard_overlaps(grid, index, tests, loose, called)
        guard_loose_ends(cells, loose, called)
    elif kind in ("number", "date", "time"):
        for grid, index, tests in variable.tests:
            if gap := guard_thresholds(grid, index, tests, called):
                yield Finding("gap", gap, grid.place(grid.header, index).source())


def _settle_words(
    variable: Variable, atoms: Sequence[Atom], cells: list[Node], formulas: Formulas
) -> None:
    words = dict.fromkeys(atom.node.value for atom in atoms if atom.kind == "string")
    named, fact = [word for word in words if word != OTHER], variable.fact
    leaves = {leaf.value for cell in cells for leaf in cell.descendants()}
    if not (fact and fact.type.allowed):
        if fact:
            phrases = phrases_among(variable.question or variable.name, atoms, formulas.column)
        else:  # What another sheet's result is tested for, but never is, may be anything.
            given = {None, OTHER, *(atom.node.value for atom in variable.results)}
            phrases = {atom for atom in atoms if atom.node.value not in given}
        if fact and phrases:  # Only the user can say that a word which no cell has is none of them.
            closed = Node("tests", [*map(literal, named), literal(OTHER)])
            variable.fact = replace(fact, type=replace(fact.type, allowed=closed))
        for grid, index, tests in variable.tests:
            guard_names(grid, index, tests, atoms, phrases)
    # A cell that says "something else" matches every word that no cell names.
    for leaf in [leaf for cell in cells for leaf in cell.descendants() if leaf.value == OTHER]:
        rewrite(leaf, negation(among(word for word in named if word in leaves)))
