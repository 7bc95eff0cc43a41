"""One formula in SMT-LIB, built as text: far quicker than Z3's Python objects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from askfirst.problem import Number

TRUE, FALSE = "true", "false"


@dataclass(slots=True)
class _Scope:
    unknowns: list[tuple[str, str]] = field(default_factory=list)
    bindings: list[str] = field(default_factory=list)
    givens: list[str] = field(default_factory=list)


class TooLarge(Exception):
    """The script has outgrown its limit."""


class Script:
    """Names each distinct term once, and folds the logical constants."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._scopes = [_Scope()]
        self._names: dict[str, str] = {}
        self._opposites = {TRUE: FALSE, FALSE: TRUE}
        self.picks: dict[str, tuple[str, str, str]] = {}
        """The test and the two numbers behind each result of `pick`."""
        self._constants: dict[str, int] = {}
        self.size = 0
        """How many names have been made."""

    def unknown(self, sort: str) -> str:
        """A fresh constant."""
        self.size += 1
        name = f"v{self.size}"
        self._scopes[-1].unknowns.append((name, sort))
        return name

    def given(self, formula: str) -> None:
        """Restrict the unknowns."""
        self._scopes[-1].givens.append(formula)

    def call(self, function: str, *args: str) -> str:
        """The name of a function's application."""
        text = f"({function} {' '.join(args)})"
        name = self._names.get(text)
        if name is None:
            if self.size > self._limit:
                raise TooLarge
            self.size += 1
            name = self._names[text] = f"t{self.size}"
            self._scopes[-1].bindings.append(text)
        return name

    def all(self, formulas: Iterable[str]) -> str:
        """Their conjunction."""
        return self._connect("and", formulas, TRUE, FALSE)

    def any(self, formulas: Iterable[str]) -> str:
        """Their disjunction."""
        return self._connect("or", formulas, FALSE, TRUE)

    def both(self, *formulas: str) -> str:
        """Their conjunction."""
        return self._connect("and", formulas, TRUE, FALSE)

    def no(self, formula: str) -> str:
        """Its negation."""
        if formula not in self._opposites:
            negation = self.call("not", formula)
            self._opposites[formula], self._opposites[negation] = negation, formula
        return self._opposites[formula]

    def opposite(self, left: str, right: str) -> bool:
        """Whether one is plainly the negation of the other."""
        return self._opposites.get(left) == right

    def implies(self, premise: str, conclusion: str) -> str:
        """That one brings the other."""
        return self.any((self.no(premise), conclusion))

    def equal(self, left: str, right: str) -> str:
        """That two numbers are equal."""
        if left == right or (left.isdigit() and right.isdigit()):
            return TRUE if left == right else FALSE
        return self.call("=", left, right)

    def pick(self, test: str, then: str, otherwise: str) -> str:
        """One number or the other."""
        if test == TRUE or then == otherwise:
            return then
        if test == FALSE:
            return otherwise
        name = self.call("ite", test, then, otherwise)
        self.picks[name] = (test, then, otherwise)
        if (one := self.constants(then)) and (other := self.constants(otherwise)):
            self._constants[name] = one + other
        return name

    def constants(self, term: str) -> int:
        """How many constants a number is picked from; 0 if it can be anything else."""
        return self._constants.get(term, 0) if term[0] in "tv" else 1

    def branchwise(self, term: str, function: Callable[[str], str]) -> str:
        """A function applied to each of the numbers that a term picks from."""
        if term not in self.picks:
            return function(term)
        test, *sides = self.picks[term]
        return self.pick(test, *(self.branchwise(side, function) for side in sides))

    def floor(self, term: str) -> str:
        """The whole number at or below a number."""
        return term if term.isdigit() else self.call("to_int", term)

    def total(self, terms: Iterable[str]) -> str:
        """Their sum."""
        parts = [term for term in terms if term != "0"] or ["0"]
        if all(part.isdigit() for part in parts):
            return str(sum(map(int, parts)))
        return parts[0] if len(parts) == 1 else self.call("+", *parts)

    def open_for_all(self) -> None:
        """Quantify the unknowns that are made from now until `close_for_all`."""
        self._scopes.append(_Scope())

    def close_for_all(self, claim: str) -> str:
        """That the claim holds whatever those unknowns are."""
        body = self._within(self.implies(self.all(self._scopes[-1].givens), claim))
        scope = self._scopes.pop()
        for text in scope.bindings:
            self._opposites.pop(self._opposites.pop(self._names.pop(text), ""), None)
        bound = " ".join(f"({name} {sort})" for name, sort in scope.unknowns)
        return f"(forall ({bound}) {body})" if bound else body

    @property
    def unknowns(self) -> list[tuple[str, str]]:
        """The name and sort of each free constant."""
        return self._scopes[0].unknowns

    def with_givens(self, claim: str) -> str:
        """That the claim holds, and all that was given."""
        return self.all((*self._scopes[0].givens, claim))

    def text(self, formula: str) -> str:
        """The whole script, asserting a formula."""
        body = self._within(formula)
        declarations = "".join(f"(declare-const {name} {sort})\n" for name, sort in self.unknowns)
        return f"{declarations}(assert {body})"

    def _within(self, body: str) -> str:
        bindings = self._scopes[-1].bindings
        lets = "".join(f"(let (({self._names[text]} {text}))\n" for text in bindings)
        return lets + body + ")" * len(bindings)

    def _connect(self, function: str, formulas: Iterable[str], neutral: str, decisive: str) -> str:
        parts = dict.fromkeys(formulas)
        if decisive in parts:
            return decisive
        parts.pop(neutral, None)
        if len(parts) < 2:
            return next(iter(parts), neutral)
        consistent = parts.keys().isdisjoint(map(self._opposites.get, parts))
        return self.call(function, *parts) if consistent else decisive


def numeral(number: Number) -> str:
    """An exact number."""
    size = number if number >= 0 else -number
    text = str(size) if size.denominator == 1 else f"(/ {size.numerator} {size.denominator})"
    return text if number >= 0 else f"(- {text})"
