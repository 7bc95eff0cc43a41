"""What a proof knows of each name and each part of an expression."""

from __future__ import annotations

from collections.abc import Mapping

from askfirst.investigation.case import Case
from askfirst.problem import Bound, Const, Expr, Number, Op, Ref, Row, Undefined, Value
from askfirst.problem.bounds import Known, split_known
from askfirst.problem.expressions import outermost_table
from askfirst.problem.operators import find_operator
from askfirst.problem.shapes import Shape
from askfirst.problem.values import is_number
from askfirst.reasoning import Proof, Step
from askfirst.reasoning.proofs.steps import fired
from askfirst.reasoning.replay import Open, Replay, Result
from askfirst.reasoning.spans import Spans

MAX_RANGED_ROWS = 300
"""How many rows of a table are tested against ranges."""


class ProvenValues:
    """The values that follow from a proof's premises and `more`, and from no other fact."""

    def __init__(
        self, case: Case, proof: Proof, facts: Mapping[str, Value], more: Known | None = None
    ) -> None:
        more_facts, more_bounds = split_known(more or {})
        self.case = case
        self.steps = {step.name: step for step in proof.steps}
        self.bounds: Mapping[str, Bound] = {**proof.given_bounds, **more_bounds}
        self.same: dict[Expr, Expr] = {}
        """For each expression that was made for display, the rule's own that it stands for."""
        self.gaps: list[Expr] = []
        """What a reader would want a figure for, and these premises leave open."""
        self.mentioned: list[str] = []
        """The names that have been written with a figure or a range."""
        self._facts = facts
        self._told = {**{name: facts[name] for name in proof.facts}, **more_facts}
        self._units: dict[Expr, str | None] = {}
        self._labels: dict[str, str] = {}
        self._ranged: dict[Expr, Spans] = {}
        solved = {s.name: s.value for s in proof.steps if self.body(s) is None}
        self.replay = Replay({**self._told, **solved}, case.problem.definitions)
        known = self.replay.known
        if not solved and not more:
            known.update(proof.known)
        bodies = ((self.body(step), step.value) for step in proof.steps)
        known.update((body, value) for body, value in bodies if body is not None)

    def body(self, step: Step) -> Expr | None:
        """The expression that gave a step its value; None for a fact that was solved for."""
        named = self.case.problem.definitions.get(step.name) or self.case.goals.get(step.name)
        if named is None or (isinstance(named.expr, Ref) and named.expr.name == step.name):
            return None
        return named.expr

    def __call__(self, expr: Expr) -> Result:
        """The value of an expression, by replay or else by the ranges of what is unknown."""
        if type(expr) is Const:
            return expr.value
        expr = self.same.get(expr, expr)
        result = self.replay(expr)
        if type(result) is not Open:
            return result
        ranged = self._spans(expr)(expr)
        return result if isinstance(ranged, Shape) else ranged

    def span(self, expr: Expr) -> tuple[Number | None, Number | None]:
        """The least and the most that a number can be, as far as ranges tell."""
        if not isinstance(value := self(expr), Open):
            return (value, value) if is_number(value) else (None, None)
        expr = self.same.get(expr, expr)
        shape = self._spans(expr)(expr)
        if isinstance(shape, Shape) and shape.sort == "number" and not shape.nullable:
            return shape.low, shape.high
        return None, None

    def fired(self, body: Expr) -> tuple[Row, ...] | None:
        """The rows that fire in a rule's table, by replay or else by ranges; None if not known."""
        if (table := outermost_table(body)) is None:
            return None
        if (rows := fired(self.replay, table)) is not None:
            return rows
        found: list[Row] = []
        for count, row in enumerate(self.replay.rows(table)):
            if count == MAX_RANGED_ROWS or isinstance(held := self(row.when), Open | Undefined):
                return None
            found += [row] * (held is True)
            if found and table.policy == "first":
                break
        return tuple(found)

    def stand_in(self, expr: Expr, label: str, unit: str | None) -> Ref:
        """A name for a number whose branch is not known."""
        ref = Ref(f"?{len(self.same)}")
        self.same[ref], self._labels[ref.name], self._units[ref] = expr, label, unit
        return ref

    def _spans(self, expr: Expr) -> Spans:
        if expr not in self._ranged:
            spans = Spans(self.replay, [expr], self.case.problem.variables, self.bounds)
            self._ranged.update(dict.fromkeys([expr, *spans.nodes], spans))
        return self._ranged[expr]

    def label(self, name: str, *, as_written: bool = False) -> str:
        """A name's label, for the middle of a sentence unless it is wanted as written."""
        if as_written:
            return self.case.label(name, self._facts)
        if name not in self._labels:
            self._labels[name] = self.case.mid_label(name, self._facts)
        return self._labels[name]

    def unit(self, expr: Expr) -> str | None:
        """The unit that an expression is certainly in."""
        if isinstance(expr, Const):
            return expr.unit
        if isinstance(expr, Ref):
            return self._units[expr] if expr in self._units else self.case.unit(expr.name)
        if not isinstance(expr, Op):
            return None
        if expr not in self._units:
            operator = find_operator(expr.name)
            parts = (
                expr.args[: operator.in_unit] if operator else expr.args[1:] * (expr.name == "if")
            )
            self._units[expr] = next(filter(None, map(self.unit, parts)), None)
        return self._units[expr]

    def sources(self, expr: Expr) -> list[Ref]:
        """The names with a value or a bound that are nearest the top of an expression."""
        found: dict[str, Ref] = {}
        expr = self.same.get(expr, expr)
        seen, waiting = {expr}, [expr]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Ref) and (
                node.name in self.bounds or type(self.replay(node)) is not Open
            ):
                found.setdefault(node.name, node)
                continue
            parts = [part for part in self.replay.parts(node) if part not in seen]
            seen.update(parts)
            waiting += reversed(parts)
        return list(found.values())
