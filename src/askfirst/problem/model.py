"""The Problem and its parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from fractions import Fraction
from typing import Literal, TypeAlias

from askfirst.problem.expressions import Expr, Ref, Source, children
from askfirst.problem.values import Number, Undefined, Value

FactType: TypeAlias = Literal[
    "boolean", "integer", "number", "choice", "date", "text", "list", "any"
]
ConstraintKind: TypeAlias = Literal["stated", "implied", "convention", "requirement"]
FieldUnits: TypeAlias = tuple[tuple[str, str], ...]
"""The unit of each field that has one, in a table's result of several columns."""
Conversion: TypeAlias = tuple[str, Number, str]
"""One period as so many of another, by the author's own figure: a month is 4.3 weeks."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One value that a choice can take, and what the user sees for it."""

    value: Value
    label: str


@dataclass(frozen=True, slots=True)
class Wording:
    """What the renderer needs to ask for a quantity in a story. It holds no question."""

    form: str
    """Which of the renderer's story forms fits."""
    terms: Mapping[str, str]
    """The phrases that fill the form, inflected for it."""
    grounded_terms: tuple[str, ...]
    """The user's own words that they come from, as written."""


@dataclass(frozen=True, slots=True, eq=False)
class Variable:
    """An unknown. If it is askable it is a slot: a fact that the user can give.

    A `list` variable is the list's length, a whole number; its items are variables of their own,
    such as `children[0].age`. An `any` variable takes whatever value it is given.
    """

    name: str
    type: FactType
    label: str
    """A noun phrase in the user's or the author's words; never a question."""
    min: Number | date | None = None
    max: Number | date | None = None
    choices: tuple[Choice, ...] = ()
    many: bool = False
    """The value is a tuple of choices, in their declared order."""
    open: bool = False
    """A value that is not among the choices is accepted as it is; OTHER stands for them all."""
    nullable: bool = False
    """It may turn out null when asked for."""
    unit: str | None = None
    askable: bool = False
    when: Expr | None = None
    """It is asked only once this is known to hold. Readers guard each use of it likewise."""
    named_by: str | None = None
    """A text variable that is asked before this one, and fills `{name}` in `ask` and `label`."""
    cost: Number = 1
    """The burden of asking. Among equally good questions the earliest variable is asked."""
    likelihood: Fraction = Fraction(1, 2)
    family: str = "missing_fact"
    """The failure family of an input that lacks it."""
    ask: str | None = None
    """The author's question."""
    help: str | None = None
    shape: Value = None
    """For text or `any`: the FEEL type, as `feel.conform` takes it, that a value must fit."""
    local: bool = False
    """For the shape "time" or "datetime": it has no zone, so that its values lie on one line."""
    wording: Wording | None = None
    source: Source | None = None
    section: str | None = None
    """The title of its section or its list item; it may have `{name}`, like `label`."""
    subject: tuple[str, ...] = ()
    """Keys for the section, lists and items that it is in, outermost first."""
    leads: bool = False
    """It is asked before the rest of its subject, as a person's age is."""
    pattern: str | None = None
    """A regular expression that is found in every value of a text; see `problem.patterns`."""
    min_length: int | None = None
    max_length: int | None = None
    anyone_of: tuple[str, ...] = ()
    """The lists of whose items it asks "does anyone…?"."""
    secret: bool = False
    """A password or the like: no MCP form asks for it, and no message repeats it."""


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """A named expression: a rule or a decision."""

    name: str
    expr: Expr
    label: str
    unit: str | None = None
    citation: str | None = None
    """The authority that the author gives for it."""
    source: Source | None = None
    field_units: FieldUnits = ()
    labels: tuple[Choice, ...] = ()
    """What people see for each text that it can come to."""


def inside(definitions: Mapping[str, Definition], expr: Expr) -> Sequence[Expr]:
    """What is directly inside a node, where a definition's name has its expression inside it."""
    if isinstance(expr, Ref) and expr.name in definitions:
        return (definitions[expr.name].expr,)
    return children(expr)


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    """Something that is true in every model.

    `stated` is the user's own statement, and `requirement` the author's. `implied` follows from
    the meaning of the words, as a whole is the sum of its parts. `convention` is assumed, and is
    reported with any answer that rests on it.
    """

    expr: Expr
    kind: ConstraintKind
    text: str
    """What it says, for the user."""
    source: Source | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Goal:
    """A value that is wanted."""

    name: str
    expr: Expr
    label: str
    unit: str | None = None
    say: tuple[tuple[Value, str], ...] = ()
    """The author's wording for each outcome, or None for any other; `{name}` is a value."""
    source: Source | None = None
    field_units: FieldUnits = ()
    next_steps: tuple[tuple[Value, str], ...] = ()
    """What the author says to do after each outcome, in the form of `say`."""

    def __eq__(self, other: object) -> bool:
        """It is the same goal in whatever language it is worded."""
        return type(other) is Goal and other.expr is self.expr and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Lesson:
    """A word that the reader lacks or, with its meaning, one that the user has taught it.

    A verb means "gain", "loss" or "neither"; a noun's meaning is the kind that it belongs to.
    """

    kind: Literal["verb", "noun"]
    word: str
    meaning: str | None = None


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Problem:
    """Everything that was read. Variables and definitions share one space of names."""

    origin: Literal["text", "rulebook", "table", "dmn", "open", "schema"]
    title: str
    """The whole text of a word problem, or the title of a rulebook."""
    variables: Mapping[str, Variable]
    goals: tuple[Goal, ...]
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    """Each comes after those that it refers to."""
    constraints: tuple[Constraint, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    model: str | None = None
    """The language model that read the text, if the grammar did not."""
    conversions: tuple[Conversion, ...] = ()
    description: str | None = None
    disclaimer: str | None = None
    """What the author wants said before an interview and with its result."""
    version: str | None = None
    languages: tuple[str, ...] = ("en",)
    """Those that the author's wording is given in. The first is its own, and the default."""
    schema: str | None = None
    """For a tool call, the JSON Schema of its arguments, as text."""


NOT_APPLICABLE = Undefined("not applicable")
"""The outcome, in a goal's wording, of a rulebook's goal that does not apply. Its value is null."""

TODAY = "today()"
"""The date variable that `today()` refers to. It is never asked: each investigation fixes it."""
NOW = "now()"
"""Likewise the date and time that `now()` refers to, in a DMN model."""
CLOCK = (TODAY, NOW)


def clock_facts(problem: Problem, today: date) -> dict[str, Value]:
    """Those of CLOCK that a Problem uses. `now()` is the machine's time of day, on that day."""
    facts: dict[str, Value] = {TODAY: today}
    if NOW in problem.variables:
        facts[NOW] = datetime.combine(today, datetime.now().astimezone().timetz())
    return {name: value for name, value in facts.items() if name in problem.variables}


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Text that gave no Problem."""

    text: str
    family: str
    reason: str
    """One sentence for the user that quotes the words at fault."""
    sources: tuple[Source, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    model: str | None = None
    """The language model that tried, if one did."""
