"""Terms with some of their variables replaced by values."""

from __future__ import annotations

from collections.abc import Mapping

from askfirst.problem import Value
from askfirst.problem.steps import LOOPS, Meter
from askfirst.reasoning.circuit.simplify import connective, first, rebuild
from askfirst.reasoning.circuit.terms import FALSE, TRUE, Term, constant, nodes

MAX_RECURSION = 120
"""A deeper term is worked through from the bottom, at the price of visiting all of it."""


class Restriction:
    """Visits only the terms that hold a known variable, and each of those once."""

    def __init__(self, values: Mapping[Term, Value]) -> None:
        self._done = {variable: constant(value) for variable, value in values.items()}
        self.known = sum(variable.support for variable in values)
        self._meter = Meter()

    def assuming(self, term: Term, truth: bool) -> Restriction:
        """Also take a term to be true or false, leaving its variables unknown elsewhere."""
        self._done |= {each: each for each in nodes([term]) if not each.args} | self._done
        self._done[term] = constant(truth)
        self.known |= term.support
        return self

    def replace(self, variable: Term, term: Term) -> None:
        """Put a term in place of a variable that has not been met yet."""
        self._done[variable] = term
        self.known |= variable.support

    def reuse(self, earlier: Restriction, changed: int) -> None:
        """Take over the values and work of another restriction, but for the `changed` variables."""
        done = earlier._done.copy()
        self._done |= {term: rest for term, rest in done.items() if not term.support & changed}
        self.known |= earlier.known & ~changed

    def __call__(self, term: Term) -> Term:
        if not term.support & self.known:
            return term
        if term.depth > MAX_RECURSION and term not in self._done:
            for node in nodes([term]):
                if node.support & self.known and node not in self._done:
                    self._visit(node)
        return self._done.get(term) or self._visit(term)

    def _visit(self, term: Term) -> Term:
        op, known, done = term.op, self.known, self._done
        args = []
        if op == "and" or op == "or":
            decisive = None if term.shape.risky else TRUE if op == "or" else FALSE
            for arg in term.args:
                if arg.support & known:
                    arg = done.get(arg) or self._visit(arg)
                    if arg is decisive:
                        done[term] = arg
                        return arg
                args.append(arg)
            result = connective(op, args)
        elif op == "first":
            result = self._first(term)
        else:
            for arg in term.args:
                args.append((done.get(arg) or self._visit(arg)) if arg.support & known else arg)
            result = self._meter.run(rebuild, term, args) if op in LOOPS else rebuild(term, args)
        done[term] = result
        return result

    def _first(self, term: Term) -> Term:
        args: list[Term] = []
        for test, then in zip(term.args[::2], term.args[1::2], strict=False):
            test = self(test)
            if test is TRUE:
                return first([*args, self(then)])
            if test is not FALSE:
                args += (test, self(then))
        return first([*args, self(term.args[-1])])
