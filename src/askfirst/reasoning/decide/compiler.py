"""Expressions as Python functions of the facts and a memo.

A function evaluates no more than `Evaluation` would, bar a table's columns. It raises KeyError if
it reaches an unknown variable, and ArithmeticError if it reaches an undefined value or a very
large number, so its code deals with neither. Names and constants are bound as globals: none of
the author's text is in the source.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from askfirst.problem import Const, Expr, Op, Problem, Ref, Table, Undefined, Value
from askfirst.problem.domains import variable_shape
from askfirst.problem.expressions import walk
from askfirst.problem.operators import Operator, operator_named
from askfirst.problem.operators.core import MAX_BITS
from askfirst.problem.shapes import BOOLEAN, Shape, join, shape_of
from askfirst.problem.steps import LOOPS
from askfirst.problem.values import is_number
from askfirst.reasoning.decide.functions import SMALL_BITS, Function, defined, metered, plain
from askfirst.reasoning.decide.tables import CompiledTable

MAX_NESTING = 20
"""A deeper part becomes a function of its own, since Python's parser has a limit."""
MAX_TERMS = 100
"""The most arguments that are joined by an infix sign, which nests as deep as it is long."""


class _Code(NamedTuple):
    """Python for one expression, safe to put inside any other."""

    text: str
    shape: Shape
    gmp: bool = False
    """A number may be one of GMP's."""
    bits: int = MAX_BITS + 1
    """The most bits in a number's numerator or denominator, if that is known."""
    depth: int = 0
    constant: Const | None = None


class Program:
    """A function for each of some expressions of a Problem.

    If `nullable`, any variable may be given as null, as in DMN.
    """

    def __init__(self, problem: Problem, roots: Sequence[Expr], *, nullable: bool = False) -> None:
        self._problem = problem
        self._nullable = nullable
        self._globals: dict[str, Any] = {
            f.__name__: f for f in (abs, len, min, max, defined, metered, plain)
        }
        self._lines: list[str] = []
        self._serial = count()
        self._codes: dict[Expr, _Code] = {}
        self._named: dict[str, _Code] = {}
        self._entries: dict[Expr, str] = {}
        self._links: dict[str, CompiledTable] = {}
        self.tables: dict[Table, CompiledTable] = {}
        self.nodes = list(walk(*roots, parts=self.parts))
        """What the roots reach, each after its parts; a table's indexed tests are left out."""
        uses = Counter(part for expr in self.nodes for part in self.parts(expr))
        uses.update(roots)
        for expr in self.nodes:
            code = self._compile(expr)
            if code.depth > MAX_NESTING or (code.depth and uses[expr] > 1):
                code = self._remembered(code, next(self._serial))
            self._codes[expr] = code
        for expr in roots:
            self._add_entry(expr)
        source = "\n".join(self._lines)
        if "rational(" in source or "small(" in source:  # GMP is slow to import.
            from askfirst.reasoning.decide.numbers import rational, small

            self._globals |= {"rational": rational, "small": small}
        exec(source, self._globals)
        for name, table in self._links.items():
            self._globals[name] = table.link(self.function, lambda expr: self.shape(expr).risky)

    def function(self, root: Expr) -> Function:
        """The function that evaluates one of the roots."""
        if root in self._entries:
            found: Function = self._globals[self._entries[root]]
            return found
        value = (self._codes[root].constant or Const(None)).value
        return lambda facts, memo: value

    def shape(self, expr: Expr) -> Shape:
        """What a node's values can be."""
        return self._codes[expr].shape

    def parts(self, expr: Expr) -> Sequence[Expr]:
        """The nodes that a node's code is made from."""
        if isinstance(expr, Ref):
            definition = self._problem.definitions.get(expr.name)
            return (definition.expr,) if definition else ()
        if isinstance(expr, Table):
            if expr not in self.tables:
                self.tables[expr] = CompiledTable(expr)
            return self.tables[expr].parts
        return expr.args if isinstance(expr, Op) else ()

    def _bind(self, value: object) -> str:
        name = f"g{next(self._serial)}"
        self._globals[name] = value
        return name

    def _define(self, *body: str) -> str:
        name = f"f{next(self._serial)}"
        self._lines += (f"def {name}(facts, memo):", *(f" {line}" for line in body))
        return name

    def _add_entry(self, expr: Expr) -> None:
        code = self._codes[expr]
        if code.constant is None and expr not in self._entries:
            self._entries[expr] = self._define(f"return {_plain(code)}")

    def _remembered(self, code: _Code, key: int | str) -> _Code:
        at = self._bind(key)
        name = self._define(f"memo[{at}] = value = {code.text}", "return value")
        text = f"(memo[{at}] if {at} in memo else {name}(facts, memo))"
        return code._replace(text=text, depth=0, constant=None)

    def _compile(self, expr: Expr) -> _Code:
        if isinstance(expr, Const):
            return self._constant(expr.value)
        if isinstance(expr, Ref):
            if expr.name not in self._named:
                self._named[expr.name] = self._name(expr.name)
            return self._named[expr.name]
        if isinstance(expr, Table):
            return self._table(expr)
        args = [self._codes[arg] for arg in expr.args]
        if expr.name == "if":
            code = self._choice(*args)
        elif expr.name in ("and", "or"):
            code = self._connective(expr.name, args)
        elif expr.name in LOOPS:
            parts = ", ".join([self._bind(operator_named(expr.name).apply), *map(_plain, args)])
            code = _Code(f"metered(memo, {parts})", Shape("any", nullable=True, risky=True))
        else:
            code = self._application(operator_named(expr.name), args)
        if code.constant:
            return code
        return code._replace(depth=1 + max((arg.depth for arg in args), default=0))

    def _constant(self, value: Value) -> _Code:
        text, shape = self._bind(value), shape_of(value)
        if isinstance(value, Undefined):
            return _Code(f"defined({text})", shape)
        bits = max(abs(value.numerator), value.denominator).bit_length() if is_number(value) else 0
        return _Code(text, shape, bits=bits, constant=Const(value))

    def _name(self, name: str) -> _Code:
        if definition := self._problem.definitions.get(name):
            return self._remembered(self._codes[definition.expr], name)
        shape = variable_shape(self._problem.variables[name])
        shape = shape._replace(nullable=shape.nullable or self._nullable)
        return _sized(_Code(f"facts[{self._bind(name)}]", shape))

    def _table(self, table: Table) -> _Code:
        compiled, name = self.tables[table], self._bind(None)
        self._links[name] = compiled
        for part in compiled.parts:
            self._add_entry(part)
        picks = table.policy in ("first", "unique", "any")
        shape = join(map(self.shape, compiled.results)) if picks else Shape("any", nullable=True)
        risky = table.policy in ("unique", "any") or any(
            self.shape(p).risky for p in compiled.parts
        )
        return _Code(f"{name}(facts, memo)", shape._replace(risky=risky), depth=1)

    def _choice(self, test: _Code, then: _Code, otherwise: _Code) -> _Code:
        shape = join((then.shape, otherwise.shape))
        bits = max(
            (each.bits for each in (then, otherwise) if each.shape.sort != "none"), default=0
        )
        text = f"({then.text} if {test.text} is True else {otherwise.text})"
        shape = shape._replace(risky=shape.risky or test.shape.risky)
        return _Code(text, shape, then.gmp or otherwise.gmp, bits)

    def _connective(self, name: str, args: Sequence[_Code]) -> _Code:
        decisive, shape = name == "or", BOOLEAN._replace(risky=any(a.shape.risky for a in args))
        if all(arg.shape[:2] == BOOLEAN[:2] for arg in args):
            return _Code(f"({f' {name} '.join(arg.text for arg in args) or not decisive})", shape)
        held = {f"t{next(self._serial)}": arg.text for arg in args}
        decided = " or ".join(f"({each} := {text}) is {decisive}" for each, text in held.items())
        neutral = " and ".join(f"{each} is {not decisive}" for each in held)
        text = f"({decisive} if {decided} else {not decisive} if {neutral} else None)"
        return _Code(text, shape._replace(nullable=True))

    def _application(self, operator: Operator, args: Sequence[_Code]) -> _Code:
        operands: list[Any] = [arg.constant.value if arg.constant else arg.shape for arg in args]
        if all(arg.constant for arg in args):
            return self._constant(operator.apply(*operands))
        shapes = [arg.shape for arg in args]
        shape = operator.result(shapes, operands)
        fits = operator.accepts(*(s.sort for s in shapes)) and not any(s.nullable for s in shapes)
        if fits and operator.python and (code := self._inline(operator.python, args, shape)):
            return code
        call = f"{self._bind(operator.apply)}({', '.join(map(_plain, args))})"
        return _sized(_Code(f"defined({call})", shape))

    def _inline(self, python: str, args: Sequence[_Code], shape: Shape) -> _Code | None:
        """The operator's own Python, unless its result could outgrow what `apply` allows."""
        grows = shape.sort == "number" and args[0].shape.sort == "number"
        crowded = grows and sum(arg.bits + 1 for arg in args) > MAX_BITS
        args = [self._operand(arg, checked=crowded and arg.bits > SMALL_BITS) for arg in args]
        bits = sum(arg.bits + 1 for arg in args)
        if (grows and bits > MAX_BITS) or len(args) > MAX_TERMS:
            return None
        texts = [arg.text for arg in args]
        text = python.format(*texts, args=", ".join(texts)) if "{" in python else None
        gmp = shape.sort == "number" and ("rational" in python or any(arg.gmp for arg in args))
        code = _Code(f"({text or f' {python} '.join(texts)})", shape, gmp)
        return _sized(code._replace(bits=bits) if grows else code)

    def _operand(self, code: _Code, *, checked: bool) -> _Code:
        """The code with no Fraction for its value and, if `checked`, no large number."""
        if checked:
            gmp = code.gmp or not code.shape.whole
            return code._replace(text=f"small({code.text})", gmp=gmp, bits=SMALL_BITS)
        if code.constant and isinstance(code.constant.value, Fraction):
            name = self._bind(None)
            self._lines.append(f"{name} = rational({code.text})")
            return code._replace(text=name, gmp=True)
        if code.shape.sort == "number" and not (code.gmp or code.shape.whole):
            return code._replace(text=f"rational({code.text})", gmp=True)
        return code


def _plain(code: _Code) -> str:
    return f"plain({code.text})" if code.gmp else code.text


def _sized(code: _Code) -> _Code:
    """A whole number with a range has no more bits than its ends."""
    _, _, _, low, high, whole = code.shape
    if not whole or low is None or high is None:
        return code
    return code._replace(bits=min(code.bits, int(max(-low, high, 1)).bit_length()))
