"""What a reader hands over: decisions, their tables and their logic as syntax trees."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from askfirst.problem import Source
from askfirst.readers.book import Finding
from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.feel.types import ANY, Type, builtin_type

Policy: TypeAlias = Literal[
    "unique", "first", "priority", "any", "collect", "rule order", "output order",
    "sum", "min", "max", "count",
]  # fmt: skip

BLANK = literal(None)
"""A result's cell with nothing in it, as against one that says null."""


@dataclass(frozen=True, slots=True)
class Column:
    """A table's input or output."""

    name: str
    type: Type = ANY
    expression: Node | None = None
    """What an input's cells test, or an output's default."""
    alias: str | None = None
    """A second name for `?` in an input's cells."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A table's row. None stands for a cell that matches anything; equal cells are one node."""

    tests: Sequence[Node | None]
    results: Sequence[Node]
    label: str
    source: Source


@dataclass(frozen=True, slots=True)
class DecisionTable:
    """Rules under a hit policy."""

    policy: Policy
    inputs: Sequence[Column]
    outputs: Sequence[Column]
    rules: Sequence[Rule]
    skips_blanks: bool = False
    """A BLANK result adds nothing to a list, a sum or a count, as in Camunda."""
    converts: bool = False
    """A value is converted to its column's type, as in Camunda 7."""


@dataclass(frozen=True, slots=True)
class InputData:
    """A fact that the model declares."""

    label: str
    type: Type
    source: Source | None = None
    unit: str | None = None
    ask: str | None = None
    help: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    """A named piece of logic."""

    name: str
    logic: Node
    source: Source
    type: Type = ANY
    requires: Mapping[str, Outlet] = field(default_factory=dict)
    """The results of other decisions, by each name that this one may call them."""
    module: int = 0
    is_fact: bool = False
    """It has no logic, so a person decides it."""


@dataclass(frozen=True, slots=True)
class Service:
    """A decision service: a function from some inputs and decisions to other decisions."""

    name: str
    parameters: Mapping[str, str]
    """The input or the decision that each parameter stands for, in order."""
    outputs: Mapping[str, str]
    """The decision behind each part of its result."""
    source: Source
    type: Type = ANY


@dataclass(frozen=True, slots=True)
class Module:
    """One file of a model. Its inputs and decisions have `prefix` before their names."""

    prefix: str = ""
    functions: Mapping[str, Node] = field(default_factory=dict)
    inputs: Sequence[str] = ()
    outlets: Mapping[str, Outlet] = field(default_factory=dict)
    """What a file that imports it can call its decisions."""
    imports: Sequence[tuple[str, int | str]] = ()
    """The name of each, which may be empty, and its place among the modules or else its fault."""
    types: Callable[[str], Type | None] = builtin_type
    standard: bool = False
    """Its patterns are XPath's and its types bind, as is not so for spreadsheets or in Camunda."""


@dataclass(frozen=True, slots=True)
class Outlet:
    """A decision's result, or one output of it."""

    decision: str
    output: str | None = None


@dataclass(frozen=True, slots=True)
class DecisionModel:
    """Everything that a file says, with the files that it imports."""

    origin: Literal["table", "dmn"]
    title: str
    file: str
    inputs: Mapping[str, InputData]
    decisions: Sequence[Decision]
    outlets: Mapping[str, Outlet]
    """What can be a goal, by each name that the user may call it."""
    goals: Sequence[str]
    """The goals when the user names none."""
    modules: Sequence[Module] = (Module(),)
    services: Mapping[str, Service] = field(default_factory=dict)
    names: frozenset[str] = frozenset()
    """The names in sight everywhere, for finding the end of one that holds a keyword or sign."""
    notes: Sequence[Finding] = ()
    units: Mapping[Outlet, str] = field(default_factory=dict)
