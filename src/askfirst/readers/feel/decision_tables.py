"""A decision table to a Table: each row is the `and` of its cells, and equal cells are one node."""

from __future__ import annotations

import typing
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from askfirst.problem import Const, Expr, Op, Row, Table, Value
from askfirst.problem.expressions import HitPolicy
from askfirst.problem.operators.feel import kind_of
from askfirst.readers.feel import terms
from askfirst.readers.feel.coercion import cast
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.decisions import BLANK, Column, DecisionTable, Rule
from askfirst.readers.feel.evidence import Sign
from askfirst.readers.feel.scopes import Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import NUMBER, Type, common
from askfirst.readers.feel.unary_tests import Subject

_RANKED = {"priority": "first", "rule order": "collect", "output order": "collect"}
"""The policies that are another one, once the rows are in order."""
_SINGLE_HIT = ("first", "unique", "any")
_NO_HIT: Mapping[HitPolicy, Value] = {"collect": (), "count": 0}
"""The result when no row matches and there is no default, where that is not null."""


class TableCompiler:
    """Compiles one table."""

    def __init__(self, compiler: Compilation, table: DecisionTable, scope: Scope) -> None:
        self._compile = compiler
        self._table = table
        self._scope = scope
        self._policy = typing.cast(HitPolicy, _RANKED.get(table.policy, table.policy))
        self._guards: list[Term] = []
        self._result = cache(lambda node: compiler(node, scope))
        self._rules = list(table.rules)
        self._tests: dict[int, Expr] = {}

    def term(self) -> Term:
        """The table's value, as a definition of its own."""
        table = self._table
        if len(table.outputs) > 1 and self._policy in ("sum", "min", "max"):
            raise Unsupported(f"a table that takes the {table.policy} can have only one output")
        columns = [self._column(at, column) for at, column in enumerate(table.inputs)]
        # A test that may refuse comes last, so that it stops only the cases that the row is for.
        columns = [columns[at] for at in sorted(range(len(columns)), key=self._may_refuse)]
        guards = [guard.expr for guard in self._guards]
        for at, rule in enumerate(table.rules):
            cells = (*guards, *filter(None, (column[at] for column in columns)))
            self._tests[id(rule)] = cells[0] if len(cells) == 1 else _all(cells)
        for at, output in enumerate(table.outputs):
            self._review(at, output)
        if table.policy in ("priority", "output order"):
            self._rank()
        whole = self._over(range(len(table.outputs)), self._scope)
        by_output = self._policy in ("first", "unique") or (
            self._policy == "collect" and table.skips_blanks
        )
        if len(table.outputs) == 1 or not by_output:
            return whole
        return replace(whole, part=cache(self._one_output))

    def _may_refuse(self, at: int) -> bool:
        cells = filter(None, {rule.tests[at] for rule in self._table.rules})
        return any(node.kind == "refusal" for cell in cells for node in cell.descendants())

    def _one_output(self, name: str) -> Term:
        """One output as a table of its own, so that only the facts that bear on it are asked."""
        names = [output.name for output in self._table.outputs]
        if name not in names:
            return terms.NULL
        return self._over([names.index(name)], replace(self._scope, label=name))

    def _over(self, outputs: Sequence[int], scope: Scope) -> Term:
        columns = [self._table.outputs[at] for at in outputs]

        @cache
        def outcome(*nodes: Node | None) -> Term:
            pairs = list(zip(columns, nodes, strict=True))
            named = {column.name: self._output(column, node) for column, node in pairs}
            return terms.make_record(named) if len(named) > 1 else named[columns[0].name]

        rules = self._rules
        if self._table.skips_blanks and len(outputs) == 1 and self._policy not in _SINGLE_HIT:
            rules = [rule for rule in rules if rule.results[outputs[0]] is not BLANK]
        outcomes = [outcome(*(rule.results[at] for at in outputs)) for rule in rules]
        rows = tuple(
            Row(self._tests[id(rule)], then.expr, rule.label, rule.source)
            for rule, then in zip(rules, outcomes, strict=True)
        )
        each = common(then.type for then in dict.fromkeys(outcomes))
        hit = {"collect": Type("list", each), "count": NUMBER}.get(self._policy, each)
        default = terms.constant(_NO_HIT.get(self._policy))
        if any(output.expression for output in self._table.outputs):
            default = outcome(*(column.expression for column in columns))
        if default.kind != "null":
            default = terms.only_if(terms.connect("and", self._guards), default)
        table = Table(rows, self._policy, default.expr, self._scope.label)
        return self._compile.named(scope, Term(table, common((hit, default.type))))

    def _output(self, column: Column, node: Node | None) -> Term:
        value = self._result(node) if node else terms.NULL
        adds = self._policy in ("sum", "min", "max") and column.type.kind == "string"
        return self._converted(value, NUMBER if adds else column.type, column.name)

    def _converted(self, value: Term, declared: Type, label: str) -> Term:
        """A value as Camunda 7 has it in a column of another type: 5 is "5", and "5" is 5."""
        return cast(value, declared, label or self._scope.label) if self._table.converts else value

    def _column(self, at: int, column: Column) -> list[Expr | None]:
        """The test that each row makes of one input."""
        assert column.expression
        for each in self._compile(column.expression, self._scope).inputs:
            if column.type.kind not in ("any", "context"):
                each.column_type = each.column_type or replace(column.type, allowed=None)
        value = self._compile(column.expression, self._scope)
        self._compile.inputs.label(value, column.name)
        if all(each.declared for each in value.inputs):
            value = self._as_column(at, column, value)
        subject = Subject(self._compile, value, self._scope, column.alias or "?")
        if column.type.allowed:
            self._restrict(value, subject, column.type.allowed)
        test = cache(subject.passes)
        return [test(cell).expr if (cell := rule.tests[at]) else None for rule in self._rules]

    def _as_column(self, at: int, column: Column, value: Term) -> Term:
        converted = self._converted(value, column.type, column.name)
        if converted is not value and self._literal_kinds(at) == {value.kind}:
            raise Unsupported(
                f"input {at + 1} has the type {column.type.kind}, to which Camunda converts its "
                f"value, but each of its tests is for a {value.kind}: change the column's type"
            )
        return converted

    def _literal_kinds(self, at: int) -> set[str]:
        """The kinds of the values that an input's cells compare it with, outside any call."""
        kinds: set[str] = set()
        for cell in {rule.tests[at] for rule in self._rules}:
            if cell and cell.kind == "text":
                nodes = list(self._compile.parsed(cell, self._scope).descendants())
                if not any(node.kind == "call" for node in nodes):
                    kinds.update(kind_of(node.value) for node in nodes if node.kind == "literal")
        return kinds - {"null"}

    def _restrict(self, value: Term, subject: Subject, allowed: Node) -> None:
        """Input values bound a fact. Where they cannot, a value outside them matches nothing."""
        if len(value.inputs) == 1 and value.expr is value.inputs[0].ref:
            fact = value.inputs[0]
            for tests in filter(None, (fact.data.type.allowed, allowed)):
                fact.column_values.setdefault(_spelling(tests), tests)
            if len(fact.column_values) == 1:
                return
        self._guards.append(terms.connect("or", [terms.is_blank(value), subject.passes(allowed)]))

    def _review(self, at: int, output: Column) -> None:
        """Learn from an output's type, and note results that break it. They are kept as written."""
        firsts = {rule.results[at]: rule for rule in reversed(self._rules)}
        for node, rule in reversed(firsts.items()):
            result = self._result(node)
            result.is_likely(NUMBER if self._policy == "sum" else output.type, Sign.FAINT)
            known = isinstance(result.expr, Const) and result.kind != "null"
            if known and output.type.allowed and self._position(result, output) is None:
                message = f"the result of {rule.label} is not among its column's output values"
                self._compile.note("result_not_allowed", message, rule.source)

    def _position(self, result: Term, output: Column) -> int | None:
        """Which of an output's allowed values a known result is."""
        assert output.type.allowed
        subject = Subject(self._compile, result, self._scope)
        tests = enumerate(self._compile.parsed(output.type.allowed, self._scope).children)
        return next((at for at, t in tests if subject.passes(Node("tests", [t])).is_true), None)

    def _rank(self) -> None:
        """Put the rules in the order of their results among the output values."""
        ranked = [(at, out) for at, out in enumerate(self._table.outputs) if out.type.allowed]
        if not ranked:
            raise Unsupported(f"the hit policy {self._table.policy} needs output values to rank by")
        position = cache(
            lambda at, node: self._position(self._result(node), self._table.outputs[at])
        )

        def rank(rule: Rule) -> list[float]:
            ranks = []
            for at, _ in ranked:
                found, blank = position(at, rule.results[at]), self._result(rule.results[at])
                if found is None and blank.kind != "null":
                    with self._compile.reading(rule.source):
                        raise Unsupported(
                            f"the result of {rule.label} cannot be ranked: "
                            "it must be written out as one of the output values"
                        )
                ranks.append(float("inf") if found is None else found)
            return ranks

        self._rules.sort(key=rank)


def _all(cells: tuple[Expr, ...]) -> Expr:
    return Op("and", cells) if cells else Const(True)


def _spelling(tests: Node) -> str:
    return "".join(tests.value.text.split()) if tests.kind == "text" else str(id(tests))
