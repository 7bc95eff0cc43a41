"""A DecisionModel to a Book."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from askfirst.errors import InputError
from askfirst.problem import Const, Definition, Expr, Goal, Problem, Ref, Source
from askfirst.readers.book import Book, Finding
from askfirst.readers.feel import terms
from askfirst.readers.feel.calls import fitted
from askfirst.readers.feel.compiler import Compiler
from askfirst.readers.feel.decisions import Decision, DecisionModel, Outlet
from askfirst.readers.feel.inputs import Input, Inputs
from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.scopes import Binding, Function, Scope
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.unary_tests import Subject
from askfirst.readers.feel.variables import Uses, declare
from askfirst.readers.labels import label_for

MAX_PASSES = 30
"""How often a model is compiled in search of the types of its undeclared inputs."""

_Result = TypeVar("_Result", Goal, Definition)


def compile_model(model: DecisionModel, goal: str | Sequence[str] | None) -> Book:
    """Compile every decision. One that cannot be is an error only if a goal needs it."""
    try:
        return _compile(model, _goals(model, goal))
    except RecursionError:
        raise InputError("the model's values or types nest too deeply", model.file) from None


def _compile(model: DecisionModel, wanted: Mapping[str, Outlet]) -> Book:
    inputs, parse = Inputs(model.inputs), Parser(model.names)
    decisions = _in_order(model)
    for _ in range(MAX_PASSES):
        inputs.begin_pass()
        attempt = _Pass(model, Compiler(inputs, parse))
        for decision in decisions:
            attempt.decide(decision)
        goals = [attempt.goal(name, outlet) for name, outlet in wanted.items()]
        if not inputs.as_taken() or any(name in inputs for name in attempt.compiler.definitions):
            continue
        uses = Uses(attempt.compiler.definitions, (each.expr for each in goals))
        for each in inputs:
            each.guessing = each.guess is not None
            if each.whole and not each.declared:
                each.used_whole = each.whole.expr in uses
        if inputs.as_taken():
            return attempt.book(goals, uses)
    message = "the types of the undeclared inputs cannot be worked out: declare them as input data"
    raise InputError(message, model.file)


def _goals(model: DecisionModel, goal: str | Sequence[str] | None) -> Mapping[str, Outlet]:
    names = [goal] if isinstance(goal, str) else goal or model.goals
    loosely = {name.casefold(): name for name in reversed(list(model.outlets))}
    wanted = {}
    for given in names:
        name = given if given in model.outlets else loosely.get(given.strip().casefold())
        if name is None:
            close = get_close_matches(given, model.outlets, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"try {model.goals[0]!r}"
            raise InputError(f"goal={given!r} names no decision or result: {hint}", model.file)
        wanted[name] = model.outlets[name]
    return wanted


def _in_order(model: DecisionModel) -> list[Decision]:
    by_name = {decision.name: decision for decision in model.decisions}
    needs = {name: [o.decision for o in each.requires.values()] for name, each in by_name.items()}
    try:
        return [by_name[name] for name in TopologicalSorter(needs).static_order()]
    except CycleError as cycle:
        path = cycle.args[1][::-1]
        message = f"decisions need each other in a circle: {' needs '.join(path)}"
        raise InputError(message, model.file, by_name[path[0]].source.line) from None


def _label_of(name: str) -> str:
    """A decision's name in plain words. A part of one, `Risk.BaseScore`, is "Base score (Risk)"."""
    whole, _, part = name.rpartition(".")
    if whole[-1:].isalpha() and part[:1].isalpha():
        return f"{label_for(part)} ({label_for(whole)})"
    return label_for(name)


class _Pass:
    """The model compiled once, under what is so far known of its inputs."""

    def __init__(self, model: DecisionModel, compiler: Compiler) -> None:
        self.compiler = compiler
        self._model = model
        self._parse = compiler.parse
        self._results: dict[str, Term | InputError] = {}
        self._references: dict[str, Ref] = {}
        self._sources = {decision.name: decision.source for decision in model.decisions}
        functions: dict[str, Binding] = {}
        self._scope = Scope("", functions)
        for name, node in model.functions.items():
            functions[name] = Function(name, node.children[:-1], node.children[-1], self._scope)

    def decide(self, decision: Decision) -> None:
        compiler = self.compiler
        compiler.decision, compiler.source = decision.name, decision.source
        compiler.parse = self._parse.knowing(decision.requires)
        required = {name: partial(self._value, each) for name, each in decision.requires.items()}
        scope = replace(self._scope.binding(required), label=decision.name)
        try:
            with compiler.reading(decision.source):
                term = compiler(decision.logic, scope)
        except InputError as error:
            self._results[decision.name] = error
            return
        if decision.logic.kind != "table":  # A table's tools give it the type of one row's result.
            term = fitted(term, decision.type)
        expr = term.expr
        own = isinstance(expr, Ref) and compiler.definitions.get(expr.name)
        if not (isinstance(expr, Ref) and own and own.label == decision.name):
            expr = compiler.define(decision.name, term)
        self._references[decision.name] = expr
        keep = isinstance(term.expr, Const)
        self._results[decision.name] = term if keep else replace(term, expr=expr)

    def _value(self, outlet: Outlet) -> Term:
        result = self._results[outlet.decision]
        if isinstance(result, InputError):
            raise result
        return result if outlet.output is None else terms.path(result, outlet.output)

    def goal(self, name: str, outlet: Outlet) -> Goal:
        source = self._sources[outlet.decision]
        with self.compiler.reading(source):
            expr = self._value(outlet).expr
        if outlet.output is None:
            expr = self._references[outlet.decision]
        label = outlet.output or outlet.decision
        return self._in_units(Goal(name, expr, _label_of(label), source=source), outlet)

    def _in_units(self, result: _Result, outlet: Outlet) -> _Result:
        """A goal or a definition with the units that the sheet shows its values in."""
        units = self._model.units
        whole = units if outlet.output is None else {}
        fields = ((o.output, units[o]) for o in whole if o.output and o.decision == outlet.decision)
        return replace(result, unit=units.get(outlet), field_units=tuple(fields))

    def _definitions(self) -> Mapping[str, Definition]:
        """A table, or one column of its results, is defined under its own title."""
        definitions = self.compiler.definitions
        outlets: dict[tuple[Source | None, str | None], Outlet] = {
            (self._sources[each.decision], title): Outlet(each.decision, output)
            for each in self._model.units
            if each.decision in self._sources
            for title, output in ((each.output, each.output), (each.decision, None))
        }
        named = {}
        for name, each in definitions.items():
            outlet = outlets.get((each.source, each.label))
            each = replace(each, label=_label_of(each.label))
            named[name] = self._in_units(each, outlet) if outlet else each
        return named

    def book(self, goals: Sequence[Goal], uses: Uses) -> Book:
        model, inputs = self._model, self.compiler.inputs
        inputs.include_unused()
        facts = [each for each in inputs if each.nullable or not each.is_structure]
        declared = [declare(each, uses, self._passes) for each in facts]
        problem = Problem(
            model.origin,
            model.title,
            {variable.name: variable for variable, _ in declared},
            tuple(goals),
            self._definitions(),
            tuple(constraint for _, constraint in declared if constraint),
        )
        errors = {id(each): each for each in self._results.values() if isinstance(each, InputError)}
        unread = [
            Finding("unsupported", e.message, Source(e.excerpt or "", file=e.file, line=e.line))
            for e in errors.values()
        ]
        notes = (*model.notes, *unread, *self.compiler.notes.values())
        return Book(problem, notes=notes, results=tuple(self._result_kinds()))

    def _result_kinds(self) -> Iterator[tuple[tuple[str, ...], str]]:
        names: dict[Outlet, list[str]] = {}
        for name, outlet in self._model.outlets.items():
            names.setdefault(outlet, []).append(name)
        for outlet, own in names.items():
            own.sort(key=(outlet.output or outlet.decision).__ne__)
            if isinstance(term := self._results.get(outlet.decision), Term):
                part = term.type.fields.get(outlet.output) if outlet.output else term.type
                yield tuple(own), part.kind if part else "any"

    def _passes(self, fact: Input, tests: Node) -> Expr:
        self.compiler.decision = fact.data.label
        subject = Term(fact.ref, fact.type, (fact,))
        with self.compiler.reading(fact.data.source or Source("", file=self._model.file)):
            return Subject(self.compiler, subject, self._scope).passes(tests).expr
