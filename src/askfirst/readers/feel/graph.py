"""A model's decisions: which a goal requires, and each compiled once, after those that it does."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import replace
from functools import partial
from graphlib import CycleError, TopologicalSorter

from askfirst.errors import InputError
from askfirst.problem import Const, Expr, Ref
from askfirst.readers.feel import coercion, terms
from askfirst.readers.feel.calls import FUNCTION_NAMES
from askfirst.readers.feel.compiler import Compiler
from askfirst.readers.feel.decisions import Decision, DecisionModel, Outlet, Service
from askfirst.readers.feel.inputs import Inputs
from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.scopes import Binding, Function, Import, Scope
from askfirst.readers.feel.syntax import Unsupported, mentions, names_in
from askfirst.readers.feel.terms import Term


class Graph:
    """What is known of a model before any of it is compiled."""

    def __init__(self, model: DecisionModel) -> None:
        self.model = model
        self.parse = Parser(model.names)
        self.decisions = {decision.name: decision for decision in model.decisions}
        self._needs = {
            name: [outlet.decision for outlet in each.requires.values()]
            for name, each in self.decisions.items()
        }
        try:
            order = TopologicalSorter(self._needs).static_order()
            self._rank = {name: at for at, name in enumerate(order)}
        except CycleError as cycle:
            path = cycle.args[1][::-1]
            message = f"decisions need each other in a circle: {' needs '.join(path)}"
            source = self.decisions[path[0]].source
            raise InputError(message, source.file, source.line) from None

    def required(self, names: Iterable[str], *settled: Container[str]) -> list[str]:
        """Some decisions and all that they require short of `settled`, each after its own."""
        found: set[str] = set()
        pending = [name for name in names if name in self.decisions]
        while pending:
            name = pending.pop()
            if name not in found and not any(name in each for each in settled):
                found.add(name)
                pending += self._needs[name]
        return sorted(found, key=self._rank.__getitem__)

    def worth_compiling(self, goals: Collection[str], asked: Container[str]) -> list[str]:
        """What the goals require, and any decision that alone may show an undeclared input.

        Such an input may still be given, as a declared one may, though no goal uses it.
        """
        needed = self.required(goals, asked)
        if self.model.origin == "table" or len(needed) == len(self.decisions):
            return self.required(self.decisions, asked)
        seen = {"true", "false", "null", "item", "function", *self.model.inputs}
        seen.update(names_in(" , ".join(FUNCTION_NAMES)))
        for name in (*needed, *self._rank):
            decision = self.decisions[name]
            if new := {*mentions(decision.logic)} - seen - decision.requires.keys():
                seen |= new
                needed.append(name)
        return self.required(needed, asked)


class Run:
    """The decisions compiled once, or once more for a call of a service, where some are `given`."""

    def __init__(
        self,
        graph: Graph,
        compiler: Compiler,
        asked: Collection[str],
        given: Mapping[str, Binding],
        *,
        looping: bool = False,
    ) -> None:
        self.compiler = compiler
        self.results: dict[str, Term | InputError] = {}
        self._graph = graph
        self._asked = asked
        self._given = {name: partial(self._fact, name) for name in asked} | dict(given)
        self._looping = looping
        self._references: dict[str, Expr] = {}
        self._scopes: dict[int, Scope] = {}

    @classmethod
    def first(cls, graph: Graph, inputs: Inputs, asked: Collection[str]) -> Run:
        """The model's own run. The decisions that are `asked` are facts."""

        def serve(service: Service, scope: Scope) -> Term:
            given = {stood_for: scope.names[key] for key, stood_for in service.parameters.items()}
            return cls(graph, run.compiler, asked, given, looping=scope.looping)._serve(service)

        run = cls(graph, Compiler(inputs, serve), asked, {})
        return run

    def scope(self, at: int) -> Scope:
        """What is in sight throughout one of the model's files."""
        if at not in self._scopes:
            module = self._graph.model.modules[at]
            names: dict[str, Binding] = {}
            scope = self._scopes[at] = Scope("", module, self._graph.parse, names)
            for name, target in module.imports:
                if name:
                    names[name] = Import(partial(self._member, name, target))
                elif isinstance(target, int):
                    other = self.scope(target)
                    names |= {k: partial(self._value, o) for k, o in other.module.outlets.items()}
                    names |= other.names
            for name in module.inputs:
                fact = module.prefix + name
                names[name] = self._given.get(fact) or partial(self._fact, fact)
            for name, node in module.functions.items():
                names[name] = Function(name, node.children[:-1], node.children[-1], scope)
        return self._scopes[at]

    def _fact(self, name: str) -> Term:
        return self.compiler.inputs[name].term()

    def _member(self, owner: str, target: int | str, name: str) -> Binding:
        if isinstance(target, str):
            raise Unsupported(target)
        scope = self.scope(target)
        if name in scope.names:
            return scope.names[name]
        if name not in scope.module.outlets:
            raise Unsupported(f"the import `{owner}` has no `{name}`")
        return partial(self._value, scope.module.outlets[name])

    def decide(self, names: Iterable[str]) -> None:
        """Compile some decisions, and first those that they require."""
        compiler = self.compiler
        outer = compiler.decision, compiler.source, compiler.calling, compiler.closures
        compiler.calling, compiler.closures = [], {}  # It may be a function that needs them.
        try:
            for name in self._graph.required(names, self._given, self.results):
                self._decide(self._graph.decisions[name])
        finally:
            compiler.decision, compiler.source, compiler.calling, compiler.closures = outer

    def _decide(self, decision: Decision) -> None:
        compiler = self.compiler
        compiler.decision, compiler.source = decision.name, decision.source
        required = {name: partial(self._value, each) for name, each in decision.requires.items()}
        scope = replace(
            self.scope(decision.module).binding(required),
            label=decision.name,
            parse=self._graph.parse.knowing(
                n for n, o in decision.requires.items() if self._is_near(decision, o)
            ),
            looping=self._looping,
        )
        circle = f'"{decision.name}" needs its own result'
        self.results[decision.name] = InputError(circle, decision.source.file, decision.source.line)
        try:
            with compiler.reading(decision.source):
                term = compiler(decision.logic, scope)
        except InputError as error:
            self.results[decision.name] = error
            return
        expr = self._references[decision.name] = self._named(decision.name, term)
        keep = isinstance(term.expr, Const)
        self.results[decision.name] = term if keep else replace(term, expr=expr)

    def _is_near(self, decision: Decision, outlet: Outlet) -> bool:
        modules = self._graph.model.modules
        other = self._graph.decisions[outlet.decision]
        return modules[other.module].prefix == modules[decision.module].prefix

    def _named(self, label: str, term: Term) -> Expr:
        own = isinstance(term.expr, Ref) and self.compiler.definitions.get(term.expr.name)
        keep = self._looping or (own and own.label == label)
        return term.expr if keep else self.compiler.define(label, term)

    def _value(self, outlet: Outlet) -> Term:
        if outlet.decision in self._given:
            result = self.compiler.term(self._given[outlet.decision])
        else:
            if outlet.decision not in self.results:
                self.decide([outlet.decision])
            if isinstance(found := self.results[outlet.decision], InputError):
                raise found
            result = found
        return result if outlet.output is None else terms.path(result, outlet.output)

    def _serve(self, service: Service) -> Term:
        outputs = {key: self._value(Outlet(name)) for key, name in service.outputs.items()}
        result = terms.make_record(outputs) if len(outputs) > 1 else outputs.popitem()[1]
        scope = replace(self.scope(0), label=service.name, looping=self._looping)
        return coercion.coerced(self.compiler, result, service.type, scope)

    def result(self, outlet: Outlet) -> Expr:
        """The expression for a goal. A service's input decisions are facts, as its inputs are."""
        service = self._graph.model.services.get(outlet.decision)
        if service is None:
            value = self._value(outlet)
            return value.expr if outlet.output else self._references[outlet.decision]
        self.compiler.decision, self.compiler.source = service.name, service.source
        run = Run(self._graph, self.compiler, {*self._asked, *service.parameters.values()}, {})
        return self._named(service.name, run._serve(service))
