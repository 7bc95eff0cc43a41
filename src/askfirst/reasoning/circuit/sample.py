"""Terms evaluated at one value of each variable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from askfirst.problem import Undefined, Value
from askfirst.problem.operators import operator_named
from askfirst.reasoning.circuit.restriction import MAX_RECURSION, Restriction
from askfirst.reasoning.circuit.simplify import rebuild
from askfirst.reasoning.circuit.terms import Term, constant, nodes

_ABSENT = object()


class Sample:
    """A value for every variable, chosen by `fill` when it is first needed.

    Each term is evaluated once, so a sample that is kept for the next turn evaluates only the
    terms that the reply changed.
    """

    __slots__ = ("_fill", "_filled", "_known", "work")

    def __init__(self, values: Mapping[Term, Value], fill: Callable[[Term], Value]) -> None:
        self._known: dict[Term, Any] = dict(values)
        self._filled: dict[Term, Value] = {}
        self._fill = fill
        self.work = [0]
        """About how many terms this sample and those made from it have evaluated."""

    def but(self, variable: Term, value: Value) -> Sample:
        """The same sample with one value changed."""
        other = self.without(variable.support)
        other._known[variable] = value
        self.work[0] += len(self._known) - len(other._known) + len(self._known) // 20 + 2
        return other

    def without(self, support: int) -> Sample:
        """A copy that has forgotten the terms which hold any of these variables."""
        other = Sample({}, self._fill)
        other._known = {t: v for t, v in self._known.copy().items() if not t.support & support}
        other._filled, other.work = self._filled, self.work
        return other

    def refilled(self, support: int, fill: Callable[[Term], Value]) -> Sample:
        """The same sample, but that `fill` gives the values of the variables in `support`."""
        known = self.without(support)._known
        return Sample(known, lambda each: fill(each) if each.support & support else self(each))

    def variables(self) -> dict[Term, Value]:
        """The variables that have been given values so far."""
        return {t: v for t, v in self._known.copy().items() if not t.args}

    def leaving(self, free: int, term: Term) -> Term:
        """What is left of a term when all but the `free` variables have their values."""
        fixed = (each for each in nodes([term], ~free) if not each.args)
        return Restriction({each: self(each) for each in fixed})(term)

    def __call__(self, term: Term) -> Any:
        if term.depth > MAX_RECURSION and term not in self._known:
            for node in nodes([term]):
                self._value(node)
        return self._value(term)

    def _value(self, term: Term) -> Any:
        if not term.support:
            return term.value
        value = self._known.get(term, _ABSENT)
        if value is _ABSENT:
            value = self._known[term] = self._evaluate(term)
        return value

    def _evaluate(self, term: Term) -> Any:
        op, args, value_of = term.op, term.args, self._value
        if not args:
            if term not in self._filled:
                self._filled.setdefault(term, self._fill(term))
            return self._filled[term]
        if op == "and" or op == "or":
            decisive = op == "or"
            for arg in args:
                value = value_of(arg)
                if value is decisive:
                    return value
                if type(value) is not bool:
                    return self._folded(term)
            return not decisive
        if op == "first":
            for index in range(0, len(args) - 1, 2):
                test = value_of(args[index])
                if test is True:
                    return value_of(args[index + 1])
                if type(test) is Undefined:
                    return self._folded(term)
            return value_of(args[-1])
        values, known = [], self._known
        for arg in args:
            value = known.get(arg, _ABSENT) if arg.support else arg.value
            if value is _ABSENT:
                value = known[arg] = self._evaluate(arg)
            if type(value) is Undefined:
                return self._folded(term)
            values.append(value)
        return self._folded(term) if op == "table" else operator_named(op).apply(*values)

    def _folded(self, term: Term) -> Any:
        """The general case, for null and undefined arguments, and for tables."""
        return rebuild(term, [constant(self._value(arg)) for arg in term.args]).value
