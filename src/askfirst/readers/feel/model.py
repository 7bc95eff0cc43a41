"""A DecisionModel to a Book."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import TypeVar

from askfirst.errors import InputError
from askfirst.problem import Definition, Expr, Goal, Problem, Source
from askfirst.problem.steps import Meter
from askfirst.readers.book import Book, Finding
from askfirst.readers.feel import coercion
from askfirst.readers.feel.decisions import DecisionModel, InputData, Outlet
from askfirst.readers.feel.graph import Graph, Run
from askfirst.readers.feel.inputs import Input, Inputs
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.unary_tests import Subject
from askfirst.readers.feel.variables import Uses, declare
from askfirst.readers.labels import label_for

MAX_PASSES = 30
"""How often a model is compiled in search of the types of its undeclared inputs."""

_Result = TypeVar("_Result", Goal, Definition)


def compile_model(model: DecisionModel, goal: str | Sequence[str] | None) -> Book:
    """Compile what the goals require. A decision that cannot be is an error only if it is used."""
    try:
        return _compile(model, _goals(model, goal))
    except RecursionError:
        raise InputError("the model's values or types nest too deeply", model.file) from None


def _compile(model: DecisionModel, wanted: Mapping[str, Outlet]) -> Book:
    graph = Graph(model)
    services = [model.services[o.decision] for o in wanted.values() if o.decision in model.services]
    goal_names = {outlet.decision for outlet in wanted.values()}
    asked = {each.name for each in model.decisions if each.is_fact} - goal_names
    stood_for = {name for service in services for name in service.parameters.values()}
    decided_outside = {
        each.name: InputData(
            each.name.removeprefix(model.modules[each.module].prefix), each.type, each.source
        )
        for each in model.decisions
        if each.name in asked or each.name in stood_for
    }
    inputs = Inputs({**decided_outside, **model.inputs})
    decisions = graph.worth_compiling(goal_names, asked)
    for _ in range(MAX_PASSES):
        inputs.begin_pass()
        attempt = _Pass(model, Run.first(graph, inputs, asked))
        goals = Meter().run(attempt.goals, decisions, wanted)
        if not inputs.as_taken() or any(name in inputs for name in attempt.compiler.definitions):
            continue
        uses = Uses(attempt.compiler.definitions, (each.expr for each in goals))
        for each in inputs:
            each.guessing = each.guess is not None
            if each.whole and not each.declared:
                each.used_whole = each.whole.expr in uses
        if inputs.as_taken() and (book := attempt.book(goals, uses)):
            return book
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


def _label_of(name: str) -> str:
    """A decision's name in plain words. A part of one, `Risk.BaseScore`, is "Base score (Risk)"."""
    whole, _, part = name.rpartition(".")
    if whole[-1:].isalnum() and part[:1].isalpha():
        return f"{label_for(part)} ({label_for(whole)})"
    return label_for(name)


class _Pass:
    """The model compiled once, under what is so far known of its inputs."""

    def __init__(self, model: DecisionModel, run: Run) -> None:
        self.compiler = run.compiler
        self._model = model
        self._run = run
        self._sources = {each.name: each.source for each in model.decisions}
        self._sources |= {name: each.source for name, each in model.services.items()}
        run.compiler.inputs.guard = partial(coercion.guarded, run.compiler, run.scope(0))

    def goals(self, decisions: Sequence[str], wanted: Mapping[str, Outlet]) -> list[Goal]:
        self._run.decide(decisions)
        return [self._goal(name, outlet) for name, outlet in wanted.items()]

    def _goal(self, name: str, outlet: Outlet) -> Goal:
        source, label = self._sources[outlet.decision], outlet.output or outlet.decision
        with self.compiler.reading(source):
            expr = self._run.result(outlet)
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

    def book(self, goals: Sequence[Goal], uses: Uses) -> Book | None:
        """None if some allowed values turn out to name an input that was not known."""
        model, inputs = self._model, self.compiler.inputs
        facts = inputs.facts()
        declared = [declare(each, uses, self._passes) for each in facts]
        if inputs.facts() != facts:
            return None
        problem = Problem(
            model.origin,
            model.title,
            {variable.name: variable for variable, _ in declared},
            tuple(goals),
            self._definitions(),
            tuple(constraint for _, constraint in declared if constraint),
        )
        errors = {
            id(each): each for each in self._run.results.values() if isinstance(each, InputError)
        }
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
            if isinstance(term := self._run.results.get(outlet.decision), Term):
                part = term.type.fields.get(outlet.output) if outlet.output else term.type
                yield tuple(own), part.kind if part else "any"

    def _passes(self, fact: Input, tests: Node) -> Expr:
        self.compiler.decision = fact.data.label
        subject = Term(fact.ref, fact.type, (fact,))
        with self.compiler.reading(fact.data.source or Source("", file=self._model.file)):
            return Subject(self.compiler, subject, self._run.scope(0)).passes(tests).expr
