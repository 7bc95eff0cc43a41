"""What one pass over a model has gathered, which the compilers of its constructs share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from askfirst.errors import InputError
from askfirst.problem import Const, Definition, Ref, Source
from askfirst.readers.book import Finding
from askfirst.readers.feel import terms
from askfirst.readers.feel.inputs import Inputs
from askfirst.readers.feel.scopes import Binding, Function, Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term

_EXCERPT = 60


class Compilation(ABC):
    """One pass over a model. It gathers the definitions, and teaches `inputs` what it finds."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.definitions: dict[str, Definition] = {}
        self.notes: dict[str, Finding] = {}
        self.decision = ""
        self.source = Source("")
        self.calling: list[Function] = []
        self.closures: dict[Function, Term] = {}
        """The functions that are being compiled as values, and how each refers to itself."""
        self.copying = 0
        self._copies: dict[str, int] = {}

    @abstractmethod
    def __call__(self, node: Node, scope: Scope) -> Term:
        """Compile an expression."""

    @abstractmethod
    def bound(self, node: Node, scope: Scope) -> Term | Function:
        """Compile what may be a function as well as a value."""

    @abstractmethod
    def term(self, found: Binding) -> Term:
        """The value that a name is bound to."""

    @contextmanager
    def reading(self, source: Source) -> Iterator[None]:
        """Report what is unsupported as an InputError at this place."""
        try:
            yield
        except Unsupported as fault:
            start = source.text.rfind("\n", 0, fault.offset or 0) + 1
            start = max(start, (fault.offset or 0) - _EXCERPT)
            excerpt = source.text[start : start + 2 * _EXCERPT].partition("\n")[0]
            column = None if fault.offset is None else fault.offset - start + 1
            message = f'in "{self.decision}": {fault}'
            raise InputError(message, source.file, source.line, column, excerpt) from None

    def parsed(self, cell: Node, scope: Scope) -> Node:
        """The tests in a cell, which may still be text."""
        if cell.kind != "text":
            return cell
        with self.reading(cell.value):
            return scope.parse(cell.value.text)

    def note(self, code: str, message: str, source: Source) -> None:
        """Keep a doubt for `check` to report."""
        self.notes[message] = Finding(code, f'in "{self.decision}": {message}', source)

    def define(self, label: str, term: Term) -> Ref:
        """Add a definition, under a name that nothing else has."""
        name = label
        while name in self.definitions or name in self.inputs:
            self._copies[label] = self._copies.get(label, 1) + 1
            name = f"{label} ({self._copies[label]})"
        self.definitions[name] = Definition(name, term.expr, label, source=self.source)
        return Ref(name)

    def named(self, scope: Scope, term: Term) -> Term:
        """The term as a definition of its own, so that explanations can name it."""
        if scope.looping or term.inputs or term.function or isinstance(term.expr, Const | Ref):
            return term
        return replace(term, expr=self.define(scope.label, term))

    def find(self, name: str, scope: Scope | None) -> Binding | None:
        """What a name is bound to, leaving aside the model's inputs."""
        while scope:
            if name in scope.names:
                return scope.names[name]
            if scope.filter and name in scope.filter.item.type.fields:
                return terms.path(scope.filter.item, name)
            scope = scope.outer
        return None
