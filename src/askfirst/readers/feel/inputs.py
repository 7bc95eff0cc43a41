"""A model's inputs, and what its logic reveals of those that it never declares.

What is learnt late can change how earlier logic compiles, so a model is compiled again until a
pass learns nothing new.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace

from askfirst.problem import CLOCK, NOW, TODAY
from askfirst.problem.expressions import names
from askfirst.problem.operators.feel import BUILTINS
from askfirst.problem.operators.feel.signatures import SORTS
from askfirst.problem.operators.feel.temporal import PROPERTIES
from askfirst.readers.feel import terms
from askfirst.readers.feel.decisions import InputData
from askfirst.readers.feel.evidence import Evidence
from askfirst.readers.feel.syntax import Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, DATE, Type


class Input(Evidence):
    """A fact, or a structure of facts whose names are `name.field`."""

    def __init__(
        self, name: str, data: InputData, inputs: Inputs, parent: Input | None = None
    ) -> None:
        super().__init__(name, data)
        self._inputs = inputs
        self.parent = parent
        self.guessing = False
        self.used_whole = False
        self.taken_as: Hashable = None
        self.whole: Term | None = None
        """A structure's fields put together. Only a use of the whole keeps its expression."""
        self.fields: dict[str, Input] = {}
        for key, declared in data.type.fields.items():
            self._add_field(key, declared)

    @property
    def type(self) -> Type:
        """As declared; or else as it is used, as its column says, or as seems likeliest."""
        uses = self.uses - {"date"} if "datetime" in self.uses else self.uses
        if self.declared and not uses:
            return self.data.type
        if len(uses) > 1:
            return ANY
        if uses:
            (kind,) = uses
            finer = (each for each in (self.column_type, self.guess) if each and each.kind == kind)
            return next(finer, None) or Type(kind)
        hint = self.column_type or (self.guessing and self.guess) or ANY
        paths = PROPERTIES.get("datetime" if hint.kind == "date" else hint.kind, {})
        return hint if hint.kind == "list" or self.fields.keys() <= paths.keys() else ANY

    @property
    def is_function(self) -> bool:
        """Whether it is no input after all, but one of FEEL's functions that is passed by name."""
        return "function" in self.uses and self.name.rpartition(".")[2] in BUILTINS

    @property
    def is_structure(self) -> bool:
        """Whether its fields are facts of their own."""
        if self.declared:
            return bool(self.fields)
        return bool(self.fields) and self.type.kind == "any" and not (self.uses or self.used_whole)

    @property
    def knowledge(self) -> Hashable:
        """Everything about it that bears on how logic compiles."""
        fields = self.is_structure and (len(self.fields), self.nullable)
        return self.type.shape, fields, len(self.column_values) > 1

    @property
    def present(self) -> Term | None:
        """Whether the nearest structure around it that may be null is there."""
        parent = self.parent
        if parent and parent.nullable:
            return parent.value_if_present(Term(parent.ref, BOOLEAN))
        return parent.present if parent else None

    def value_if_present(self, term: Term) -> Term:
        """The term, or null if a structure around this input is null."""
        present = self.present
        return terms.only_if(present, term) if present else term

    def term(self) -> Term:
        """Its value."""
        self.taken_as = self.taken_as or self.knowledge
        if self.is_structure:
            self.whole = self.whole or self._structure()
            return self.whole
        kind = self.type.kind
        value = Term(self.ref, self.type)
        if kind not in (*SORTS, "any") or self.type.again:  # It arrives as `any`.
            shape, label = terms.constant(self.type.shape), terms.constant(self.data.label)
            value = terms.apply("feel.conform", self.type, value, shape, label)
            value = self._inputs.guard(value, self.data.label)
        unknown = not (self.declared or self.uses or self.used_whole)
        expr = self.value_if_present(value).expr
        return Term(expr, self.type, (self,), part=self._field if unknown else None)

    def _structure(self) -> Term:
        fields = {key: each.term() for key, each in self.fields.items()}
        record = terms.make_record(fields)
        if self.nullable:
            there = self.value_if_present(Term(self.ref, BOOLEAN))
            missing = terms.negate(terms.apply("eq", BOOLEAN, there, terms.TRUE))
        else:  # A structure that was given as null arrives with every field null.
            missing = terms.connect("and", [*map(terms.is_blank, fields.values())])
        whole = terms.choose(missing, terms.NULL, record)
        return Term(whole.expr, record.type, (self,), part=self._field, missing=missing)

    def _field(self, key: str) -> Term:
        if key not in self.fields:
            if self.declared:
                known = ", ".join(self.fields)
                raise Unsupported(f"{self.name} has no field `{key}`: it has {known}")
            self._add_field(key, ANY)
            self.taken_as = "without that field"  # Even if a later use makes it no structure.
        return self.fields[key].term()

    def _add_field(self, key: str, declared: Type) -> None:
        data = InputData(f"{self.data.label} {key}", declared, self.data.source)
        self.fields[key] = Input(f"{self.name}.{key}", data, self._inputs, self)

    def family(self) -> Iterator[Input]:
        """This input, then the fields that are facts of their own."""
        yield self
        if self.is_structure:
            for each in self.fields.values():
                yield from each.family()


class Inputs:
    """The inputs of one model, in order of first use."""

    def __init__(self, declared: Mapping[str, InputData]) -> None:
        self._declared = {**declared, TODAY: InputData("today", DATE)}
        self._declared[NOW] = InputData("now", Type("datetime"))
        self.guard: Callable[[Term, str], Term] = lambda value, label: value
        """Holds a list or a time to its allowed values, which its variable cannot do."""
        self._roots: dict[str, Input] = {}
        self._labels: dict[str, Evidence | None] = {"": None, "input": None}

    def __getitem__(self, name: str) -> Input:
        if name not in self._roots:
            self._roots[name] = Input(name, self._declared.get(name) or InputData(name, ANY), self)
        return self._roots[name]

    def __contains__(self, name: str) -> bool:
        return name in self._roots or name in self._declared

    def __iter__(self) -> Iterator[Input]:
        for root in list(self._roots.values()):
            if not root.is_function:
                yield from root.family()

    def label(self, column: Term, label: str) -> None:
        """Call an undeclared input by the label of the first column that is just that input."""
        if len(column.inputs) != 1 or label.casefold() in self._labels:
            return
        (fact,) = column.inputs
        alone = all(f"{fact.name}.".startswith(f"{each}.") for each in names(column.expr))
        is_undeclared = fact.data.source is None and fact.name not in CLOCK
        if alone and is_undeclared and fact not in self._labels.values():
            self._labels[label.casefold()] = fact
            fact.data = replace(fact.data, label=label)

    def facts(self) -> list[Input]:
        """Those that are variables. A declared one that no logic uses may still be given."""
        for name, data in self._declared.items():
            if name not in CLOCK and name not in self._roots:
                self._roots[name] = Input(name, data, self)
        return [each for each in self if each.nullable or not each.is_structure]

    def begin_pass(self) -> None:
        """Forget what the last pass took each input to be."""
        for each in (*self, *self._roots.values()):
            each.taken_as = each.whole = None

    def as_taken(self) -> bool:
        """Whether every input has turned out as this pass first took it to be."""
        return all(
            each.taken_as in (None, each.knowledge) for each in (*self, *self._roots.values())
        )
