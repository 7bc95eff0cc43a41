"""Unary tests: the cells of a table's input column, and what follows `in`."""

from __future__ import annotations

from collections.abc import Sequence

from askfirst.problem import Const
from askfirst.problem.operators.feel.signatures import SORTS
from askfirst.problem.values import Range
from askfirst.readers.feel import terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.evidence import Sign
from askfirst.readers.feel.scopes import Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, Type

_BRACKETS = {"from": "[", "after": "(", "closed": "]", "open": ")"}


class Subject:
    """A value that is being tested."""

    def __init__(self, compiler: Compilation, term: Term, scope: Scope, alias: str = "?") -> None:
        self._compile = compiler
        self._term = term
        self._names = {"?", alias}
        self._scope = scope.binding(dict.fromkeys(self._names, term))

    def passes(self, cell: Node) -> Term:
        """Whether it passes a cell's tests, which `not(...)` may enclose."""
        if cell.kind == "text":
            with self._compile.reading(cell.value):
                return self.passes(self._scope.parse(cell.value.text))
        if cell.kind == "unsupported":
            raise Unsupported(cell.value)
        first, *more = cell.children
        if _is_negation(first) and not more:
            return terms.negate(self._any(first.children[1:], in_cell=True))
        if any(
            _is_negation(test) and test.children[-1].kind == "literal" for test in cell.children
        ):
            raise Unsupported("`not(...)` must enclose all of a cell's tests")
        return self._any(cell.children, in_cell=True)

    def is_in(self, tests: Node) -> Term:
        """Whether it passes what follows `in`."""
        if tests.kind in ("name", "path"):
            self._compile(tests, self._scope).is_likely(Type("list", self._term.type))
        return self._any(tests.children if tests.kind == "tests" else [tests], in_cell=False)

    def _any(self, tests: Sequence[Node], *, in_cell: bool) -> Term:
        if len(tests) > 1 and all(test.kind == "literal" for test in tests):
            return contains(terms.constant(tuple(test.value for test in tests)), self._term)
        return terms.connect("or", [self._one(test, in_cell=in_cell) for test in tests])

    def _one(self, test: Node, *, in_cell: bool) -> Term:
        subject, parts = self._term, test.children
        if test.kind == "unary":
            return terms.compare(parts[0].value, subject, self._compile(parts[1], self._scope))
        if test.kind in ("from", "after"):
            low, high = (self._compile(end, self._scope) for end in parts[:2])
            return self._between(range_form(test), low, high)
        if test.kind == "list" and subject.kind != "list" and _is_flat(test):
            return self._any(parts, in_cell=False)
        value = self._compile(test, self._scope)
        if self._is_condition(test, value, in_cell=in_cell):
            return value
        if isinstance(value.expr, Const) and isinstance(span := value.expr.value, Range):
            start, end = terms.constant(span.start), terms.constant(span.end)
            if span.form[0] in "[(":
                return self._between(span.form, start, end)
            return terms.compare(span.form, subject, end if span.start is None else start)
        if value.kind == "any":
            value.is_likely(subject.type, Sign.USUAL)
        if _may_be_range(value):
            return terms.apply("feel.within", BOOLEAN, subject, value)
        if value.kind == "any" or value.kind == subject.kind == "list":
            return terms.apply("feel.among", BOOLEAN, subject, value)
        if value.kind == "list":
            return contains(value, subject)
        return terms.compare("=", subject, value)

    def _between(self, form: str, low: Term, high: Term) -> Term:
        above = terms.compare(">=" if form[0] == "[" else ">", self._term, low)
        below = terms.compare("<=" if form[1] == "]" else "<", self._term, high)
        return terms.connect("and", [above, below])

    def _is_condition(self, test: Node, value: Term, *, in_cell: bool) -> bool:
        """Whether a test says yes or no by itself, rather than giving a value to compare.

        The standard wants a `?` in it. Camunda also takes any condition in a column that is not
        itself boolean, where the standard's comparison could never hold.
        """
        if value.kind not in ("boolean", "any") or test.kind == "literal":
            return False
        if any(node.kind == "name" and node.value in self._names for node in test.descendants()):
            return True
        kind = self._term.kind
        doubtful = kind == "boolean" or (kind == "any" and test.kind in ("name", "path"))
        return in_cell and value.kind == "boolean" and not doubtful


def range_form(node: Node) -> str:
    """The brackets of a range that is written out."""
    return _BRACKETS[node.kind] + _BRACKETS[node.children[2].kind]


def _may_be_range(value: Term) -> bool:
    """Whether it is a range or has one among its items. No fact does unless it is declared to."""
    kind = (value.type.item or ANY).kind if value.kind == "list" else value.kind
    return kind == "range" or (kind == "any" and not value.inputs)


def _is_negation(test: Node) -> bool:
    return test.kind == "call" and test.children[0].value == "not"


def _is_flat(items: Node) -> bool:
    """Whether a list is best read as several tests: it has no list in it, nor a lone literal."""
    kinds = [item.kind for item in items.children]
    return "list" not in kinds and kinds != ["literal"]


def contains(candidates: Term, item: Term) -> Term:
    """Whether a list has an item."""
    listed = terms.items_of(candidates)
    if listed is None:
        item.is_likely(candidates.type.item or item.type)
        return terms.apply("feel.list_contains", BOOLEAN, candidates, item)
    kind = listed[0].kind if listed else "any"
    plain = kind in SORTS and item.kind in (kind, "any")
    if plain and isinstance(candidates.expr, Const) and all(each.kind == kind for each in listed):
        item.must_be(listed[0].type)
        return terms.apply("in", BOOLEAN, item, candidates)
    # A candidate of another kind is simply not the item: the comparison's null must not spread.
    matches = [terms.compare("=", item, each) for each in listed]
    if any(each.kind not in (item.kind, "null") for each in listed):
        matches = [terms.apply("eq", BOOLEAN, match, terms.TRUE) for match in matches]
    return terms.connect("or", matches)
