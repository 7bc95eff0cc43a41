"""A model's inputs as the variables of a Problem, typed so that each is easy to ask for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from askfirst.problem import CLOCK, OTHER, Choice, Constraint, Definition, Value, Variable
from askfirst.problem.expressions import Const, Expr, Op, Ref, Table, children, op, walk
from askfirst.problem.operators.feel.conversions import EXAMPLES
from askfirst.problem.operators.feel.signatures import SORTS, kind_of
from askfirst.readers.feel.inputs import Input
from askfirst.readers.feel.syntax import Node
from askfirst.readers.labels import label_for


class Uses:
    """Where each value goes, through definitions, branches and the results of tables."""

    def __init__(self, definitions: Mapping[str, Definition], goals: Iterable[Expr]) -> None:
        self._goals = set(goals)
        self._users: dict[Expr, dict[Expr, None]] = defaultdict(dict)
        self._references: dict[str, list[Expr]] = defaultdict(list)
        self._names: dict[Expr, list[str]] = defaultdict(list)
        self._order: dict[Expr, int] = {}
        for expr in walk(*(each.expr for each in definitions.values()), *self._goals):
            self._order[expr] = len(self._order)
            if isinstance(expr, Ref):
                self._references[expr.name].append(expr)
            for part in children(expr):
                self._users[part][expr] = None
        for name, definition in definitions.items():
            self._names[definition.expr].append(name)

    def __contains__(self, expr: Expr) -> bool:
        return expr in self._order

    def literals(self, name: str) -> list[Value] | None:
        """The constants that a variable is matched with, or None if it is used in any other way."""
        matched: dict[Expr, Sequence[Value]] = {}
        pending = list(self._references[name])
        seen = set(pending)
        while pending:
            expr = pending.pop()
            if expr in self._goals:
                return None
            onward = [ref for alias in self._names[expr] for ref in self._references[alias]]
            for user in self._users[expr]:
                if _passes_on(user, expr):
                    onward.append(user)
                elif (constants := _constants(user, expr)) is None:
                    return None
                else:
                    matched[user] = constants
            pending += [each for each in onward if each not in seen]
            seen.update(onward)
        in_order = sorted(matched, key=self._order.__getitem__)
        values = (value for user in in_order for value in matched[user] if isinstance(value, str))
        return list(dict.fromkeys(values))

    def conversion(self, name: str) -> str | None:
        """The kind that a variable is converted to, if it has no other use but tests for null."""
        kinds = set()
        for ref in self._references[name]:
            if ref in self._goals or self._names[ref]:
                return None
            for user in self._users[ref]:
                checked = [user] if _is_op(user, "feel.parsed") else list(self._users[user])
                if _constants(user, ref) == [None]:
                    continue
                if not checked or not all(_is_op(each, "feel.parsed") for each in checked):
                    return None
                kinds |= {_converted_kind(each) for each in checked}
        return kinds.pop() if len(kinds) == 1 else None


def _is_op(expr: Expr, name: str) -> bool:
    return isinstance(expr, Op) and expr.name == name


def _converted_kind(parsed: Expr) -> str | None:
    _, function, *given = children(parsed)
    if len(given) > 1 or not isinstance(function, Const) or not isinstance(given[0], Ref):
        return None
    return "datetime" if function.value == "date and time" else str(function.value)


def _passes_on(user: Expr, expr: Expr) -> bool:
    if isinstance(user, Table):
        return user.policy in ("first", "unique")
    return isinstance(user, Op) and user.name == "if" and user.args[0] is not expr


def _constants(test: Expr, subject: Expr) -> Sequence[Value] | None:
    """The values that a test matches its subject with, if that is all that it does."""
    if not isinstance(test, Op) or test.name not in ("eq", "in"):
        return None
    other = test.args[test.args[0] is subject]
    if not isinstance(other, Const) or (test.name == "in" and other is test.args[0]):
        return None
    return other.value if test.name == "in" and isinstance(other.value, tuple) else [other.value]


def declare(
    fact: Input, uses: Uses, passes: Callable[[Input, Node], Expr]
) -> tuple[Variable, Constraint | None]:
    """The variable for an input, and its allowed values if the variable cannot hold them."""
    data, kind = fact.data, fact.type.kind
    present = fact.present
    variable = Variable(
        fact.name,
        "integer" if fact.type.whole else SORTS.get(kind, "any"),
        label_for(data.label),
        unit=data.unit,
        askable=fact.name not in CLOCK,
        when=present.expr if present else None,
        ask=data.ask,
        help=data.help,
        source=data.source,
    )
    if fact.is_structure:
        return replace(variable, type="boolean", label=f"there is {variable.label}"), None
    variable = replace(variable, nullable=fact.nullable)
    if kind in EXAMPLES and kind not in SORTS:
        return _shaped(variable, kind, fact.type.shape), None
    declared = [data.type.allowed] if data.type.allowed else list(fact.column_values.values())
    tests = [passes(fact, each) for each in declared]
    # Text that is only ever converted is asked for as what it must spell.
    if kind == "string" and not tests and (spelt := uses.conversion(fact.name)):
        variable = replace(variable, type=SORTS.get(spelt, "text"))
        return variable if spelt in SORTS else _shaped(variable, spelt, spelt), None
    if tests:
        allowed = tests[0] if len(tests) == 1 else op("or", *tests)
        return _restricted(variable, fact, allowed)
    literals = uses.literals(fact.name) if kind == "string" else None
    if literals and any(literals) and OTHER not in literals:
        return _with_choices(replace(variable, open=True), [*literals, OTHER]), None
    return variable, None


def _shaped(variable: Variable, kind: str, shape: Value) -> Variable:
    help_text = " ".join(filter(None, (variable.help, f"Give {EXAMPLES[kind]}.")))
    return replace(variable, help=help_text, shape=shape)


def _with_choices(variable: Variable, values: Iterable[Value]) -> Variable:
    choices = tuple(Choice(value, str(value) or "(empty)") for value in dict.fromkeys(values))
    return replace(variable, type="choice", choices=choices)


def _restricted(
    variable: Variable, fact: Input, allowed: Expr
) -> tuple[Variable, Constraint | None]:
    listed = _listed(allowed, fact.ref)
    if variable.type == "text" and listed:
        return _with_choices(variable, [value for value in listed if isinstance(value, str)]), None
    if variable.type in ("integer", "number", "date"):
        variable = replace(variable, min=_bound(allowed, fact, "g"), max=_bound(allowed, fact, "l"))
        tests = allowed.args if isinstance(allowed, Op) and allowed.name == "and" else [allowed]
        if all(_comparison(test, fact, ("ge", "le")) is not None for test in tests):
            return variable, None
    holds = op("or", op("eq", fact.ref, Const(None)), allowed)
    text = f"{variable.label} has one of its allowed values"
    return variable, Constraint(holds, "requirement", text, variable.source)


def _listed(test: Expr, ref: Ref) -> Sequence[Value] | None:
    """The values that pass a test, if it lists them."""
    if isinstance(test, Op) and test.name == "or":
        parts = [_listed(part, ref) for part in test.args]
        return None if None in parts else [value for part in parts for value in part or ()]
    return _constants(test, ref) if ref in children(test) else None


def _comparison(test: Expr, fact: Input, operators: Sequence[str]) -> Any:
    """The constant of its own kind, or list of them, that a test compares a fact with."""
    match test:
        case Op(name, (subject, Const(value))) if name in operators and subject is fact.ref:
            return value if name == "in" or kind_of(value) == fact.type.kind else None
    return None


def _bound(test: Expr, fact: Input, side: str) -> Any:
    """A value that all which pass are at least (side `g`) or at most (side `l`), or None."""
    loosest, tightest = (min, max) if side == "g" else (max, min)
    if isinstance(test, Op) and test.name in ("and", "or"):
        bounds = [_bound(part, fact, side) for part in test.args]
        if test.name == "and":
            return tightest((each for each in bounds if each is not None), default=None)
        return None if None in bounds else loosest(bounds)
    if listed := _comparison(test, fact, ("in",)):
        return loosest(listed)
    return _comparison(test, fact, (f"{side}e", f"{side}t", "eq"))
