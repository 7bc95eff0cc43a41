"""What a name or a part of an expression stands for while a rulebook is compiled.

Only a Term reaches the Problem. Lists, items and tables exist at compile time alone, and are
written out as plain expressions where they are used.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from askfirst.language import is_english
from askfirst.problem import Const, Expr, Number, Op, Ref, Source, Undefined, Value, Variable
from askfirst.problem.values import is_number
from askfirst.problem.worded import combined
from askfirst.readers.rulebook.declarations import Section, kind_of
from askfirst.readers.rulebook.document import Scalar
from askfirst.readers.rulebook.fields import Kind
from askfirst.readers.rulebook.measures import Measure, declared

TRUE, FALSE, ZERO, ONE = Const(True), Const(False), Const(0), Const(1)


@dataclass(frozen=True, slots=True)
class Term:
    """A single value of a known kind."""

    expr: Expr
    kind: Kind
    measure: Measure | None = None
    options: tuple[Value, ...] | None = None
    """Every value that it can take, where that is plain from how it was declared."""
    is_choice: bool = False
    """The options are a fact's declared choices, so that naming another is a slip."""

    @property
    def unit(self) -> str | None:
        """The unit to show with its value."""
        return self.measure.shown if self.measure else None

    @property
    def fixed(self) -> Value:
        """Its value if that needs no facts; otherwise None."""
        return self.options[0] if self.options and len(self.options) == 1 else None

    @property
    def fixed_number(self) -> Number | None:
        """Its value if that is a number and needs no facts."""
        value = self.fixed
        return value if is_number(value) else None


@dataclass(frozen=True, slots=True)
class Member:
    """Something that is in a list whenever `present` holds."""

    present: Expr
    meaning: Meaning


@dataclass(frozen=True, slots=True)
class Series:
    """A list, as everything that could be in it."""

    members: tuple[Member, ...]
    length: Expr | None = None
    """Given for a list fact, whose members are present from the first up to its length."""
    picked: Term | None = None
    """Given for a choice with `many`: the tuple of what was picked, with the choices' kind."""
    fault: Expr = FALSE
    """False, or undefined where the list itself has no value, as when it is longer than its
    members. The first member's `present` runs into it too."""

    @staticmethod
    def of(members: Sequence[Member], fault: Expr, length: Expr | None = None) -> Series:
        """A list whose members do not test for its fault yet."""
        first = (Member(any_of([fault, each.present]), each.meaning) for each in members[:1])
        return Series((*first, *members[1:]), length, fault=fault)

    @property
    def untested(self) -> Expr:
        """The fault, if there is no member to run into it."""
        return FALSE if self.members else self.fault

    def gives(self, result: Expr) -> Expr:
        """A result of going through the members, which has no value where the list has none."""
        return result if self.untested is FALSE else Op("if", (self.fault, result, result))


@dataclass(frozen=True, slots=True, eq=False)
class Lookup:
    """A constant table. Its keys are read as whatever kind of value looks them up."""

    name: str
    entries: tuple[tuple[Scalar, Meaning], ...]
    indexes: dict[Kind, dict[Value, Meaning]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Varied:
    """The first of several things whose test holds, as picked by a key, a date or a band."""

    cases: tuple[tuple[Expr, Meaning], ...]
    missing: Expr | None
    """The undefined value for when no test holds; None if one always does."""
    by: Literal["key", "dated", "band"]
    """Only the tests of a band can hold together."""
    source: Source | None = None

    def expr(self) -> Expr:
        """The value, if every case is a Term."""
        values = [(test, each.expr) for test, each in self.cases if isinstance(each, Term)]
        role: Literal["quiet"] | None = "quiet" if self.by == "dated" else None
        test, expr = values.pop()
        # At least one test stays even if none can be missing, since it may itself be undefined.
        if self.missing or not values:
            expr = Op("if", (test, expr, self.missing or expr), self.source, role)
        for test, value in reversed(values):
            expr = Op("if", (test, value, expr), role=role)
        return expr


@dataclass(frozen=True, slots=True)
class Conditional:
    """A fact or rule with `when` and no `otherwise`: it has a value only if it `applies`."""

    applies: Expr
    meaning: Term | Series
    label: str


@dataclass(frozen=True, slots=True)
class Screened:
    """One item's yes or no that has `anyone`."""

    name: str
    present: Expr
    holds: Expr
    """The item is there, and its own answer is yes."""
    value: Expr


class Screen(NamedTuple):
    """A fact that an `anyone` names, and the facts of the items that it stands before."""

    test: Expr
    items: list[Screened]
    is_shared: bool
    """Several facts, of one list or more, name it."""


@dataclass(eq=False)
class Scope:
    """The rulebook itself, or one item of a list: what its own names stand for."""

    section: Section
    parent: Scope | None = None
    prefix: str = ""
    """What the names of its variables start with, such as `children[0].`."""
    number: int = 0
    present: Expr = TRUE
    """Whether its list has it; `exists` also asks that of the items that it is within."""
    exists: Expr = TRUE
    subject: tuple[str, ...] = ()
    meanings: dict[str, Meaning | Conditional] = field(default_factory=dict)
    items: dict[str, list[Scope]] = field(default_factory=dict)

    def holder(self, name: str) -> Scope | None:
        """The innermost scope that declares this name."""
        if name in self.section.declared:
            return self
        return self.parent and self.parent.holder(name)

    @property
    def title(self) -> str:
        """What to call the item: "child 2", or "pet 1 of child 2"."""
        own = combined("{} {}".format, self.section.noun, str(self.number))
        if not (self.parent and self.parent.parent):
            return own
        plain = is_english() and type(own) is type(self.parent.title) is str
        return combined(("{} of {}" if plain else "{}, {}").format, own, self.parent.title)


Meaning: TypeAlias = Term | Series | Lookup | Scope | Varied

_DESCRIPTIONS = {
    "boolean": "yes or no",
    "number": "a number",
    "date": "a date",
    "text": "text",
    "time": "a time",
    "datetime": "a date and time",
}


def describe(meaning: Meaning | Kind) -> str:
    """What sort of thing this is, for a message."""
    if isinstance(meaning, Term):
        return "a choice" if meaning.is_choice else _DESCRIPTIONS[meaning.kind]
    if isinstance(meaning, str):
        return _DESCRIPTIONS[meaning]
    if isinstance(meaning, Varied):
        return describe(meaning.cases[0][1])
    return {Series: "a list", Lookup: "a table", Scope: "an item of a list"}[type(meaning)]


def constant(value: Value, kind: Kind, measure: Measure | None = None) -> Term:
    """A term for a value."""
    return Term(Const(value), kind, measure, (value,))


def picked_from(picked: Term) -> Series:
    """A choice with `many`, as the list of what was picked."""
    choices = [replace(picked, expr=Const(option)) for option in picked.options or ()]
    members = (Member(Op("in", (choice.expr, picked.expr)), choice) for choice in choices)
    return Series(tuple(members), picked=picked)


def term_for(variable: Variable) -> Term:
    """A variable's value or, for a choice with `many`, the tuple of what was picked."""
    options = tuple(choice.value for choice in variable.choices) or None
    kind = kind_of(variable) or "text"
    return Term(Ref(variable.name), kind, declared(variable.unit), options, bool(options))


def guarded(meaning: Term | Series, guard: Callable[[Expr], Expr]) -> Term | Series:
    """A value or a list that can be reached only through a guard."""
    if isinstance(meaning, Term):
        return replace(meaning, expr=guard(meaning.expr))
    if meaning.picked:
        return picked_from(replace(meaning.picked, expr=guard(meaning.picked.expr)))
    there = guard(TRUE)
    members = tuple(Member(all_of([there, m.present]), m.meaning) for m in meaning.members)
    return Series(members, meaning.length and guard(meaning.length), fault=guard(meaning.fault))


def all_of(tests: Iterable[Expr]) -> Expr:
    """`and`, without the tests that always hold."""
    return _joined("and", [test for test in tests if test is not TRUE], TRUE)


def any_of(tests: Iterable[Expr]) -> Expr:
    """`or`, without the tests that never hold."""
    return _joined("or", [test for test in tests if test is not FALSE], FALSE)


def provided(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    """`if`, unless the test always holds."""
    return then if test is TRUE else Op("if", (test, then, otherwise))


def checked(test: Expr, value: Expr, reason: str, source: Source | None = None) -> Expr:
    """The value, which is undefined for this reason unless the test holds."""
    return (
        value
        if test is TRUE
        else Op("if", (test, value, Const(Undefined(reason))), source, "quiet")
    )


def _joined(name: str, tests: list[Expr], empty: Expr) -> Expr:
    if len(tests) > 1:
        return Op(name, tuple(tests))
    return tests[0] if tests else empty
