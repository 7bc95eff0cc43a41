"""A model's equations, parsed as untrusted data: arithmetic over names, and nothing else."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from askfirst.problem import Const, Expr, Op, Ref, op
from askfirst.problem.expressions import names
from askfirst.problem.values import exact

MAX_LINES = 60
MAX_LINE_CHARACTERS = 250
ANSWER = "answer"

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_OPERATORS |= {ast.Mod: "mod", ast.Pow: "pow"}
_FUNCTIONS = {"ceil": (1, 1), "floor": (1, 1), "abs": (1, 1), "round": (1, 2)}
_FUNCTIONS |= dict.fromkeys(("min", "max", "gcd", "lcm"), (2, 10))
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**", "$": "", "£": "", "€": ""})
_MISSING = re.compile(r"""MISSING\b(?:\(\s*"([^"]*)"\s*(?:,\s*"([^"]*)"\s*)?\))?""")
_TOKEN = re.compile(r"(?P<number>\d+(?:\.\d+)?|\.\d+)|(?P<name>[A-Za-z]\w*)", re.ASCII)
_NUMBER_FIRST_NAME = re.compile(r"(?<![\w.])(\d+)(_[a-z]\w*)")
_DEFINES = re.compile(r"let \w+ (?:be|represent) ", re.IGNORECASE)
_IMPLIED_PRODUCT = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)(?=[A-Za-z]\b|\s*\()")


class Unusable(Exception):
    """A reading fails a check. The message says which, and fits after "The model's reading"."""


@dataclass(frozen=True, slots=True)
class Missing:
    """What the model says is not given."""

    phrase: str = ""
    unit: str = ""


@dataclass(slots=True)
class Equations:
    """Each equation is an `eq`, and each goal a name."""

    lines: list[Op] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    unit: str = ""
    missing: dict[str, Missing] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        """Every name, in order of first use."""
        return list(dict.fromkeys([*names(*self.lines), *self.goals]))

    def defined(self) -> set[str]:
        """The names that stand alone on the left of an equation."""
        return {line.args[0].name for line in self.lines if isinstance(line.args[0], Ref)}

    def is_given(self, name: str) -> bool:
        """Whether some line sets the name to a bare number."""
        return any(
            isinstance(right, Const) and isinstance(left, Ref) and left.name == name
            for left, right in (line.args for line in self.lines)
        )

    def unknowns(self) -> list[str]:
        """The names that only the equations together can give."""
        given = self.defined() | self.missing.keys()
        return [name for name in self.names if name not in given and not name.isupper()]

    def totals(self) -> dict[str, Expr]:
        """In a problem of two kinds, what their `count` and their `weighted` total each equal."""
        kinds, found = set(self.unknowns()), {}
        for line in self.lines if len(kinds) == 2 else ():
            for total, summed in (line.args, line.args[::-1]):
                parts = summed.args if isinstance(summed, Op) and summed.name == "add" else ()
                if parts and all(kinds.intersection(names(part)) for part in parts):
                    counted = all(isinstance(part, Ref) for part in parts)
                    found["count" if counted else "weighted"] = total
        return found if len(found) == 2 else {}


def rewritten(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The expression with `change` applied to each part, from the inside out."""
    if isinstance(expr, Op):
        expr = op(expr.name, *(rewritten(arg, change) for arg in expr.args))
    return change(expr)


def parse(reply: str, letters: Collection[str]) -> tuple[Equations, dict[str, str]]:
    """The equations that bear on the answer, and the name that each letter has among them."""
    lines = [line.strip() for line in reply.splitlines() if not line.startswith("```")]
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE_CHARACTERS for line in lines):
        raise Unusable("was too long")
    parser = _Parser()
    for line in lines:
        parser.read(line)
    equations = parser.equations
    if not equations.goals and not parser.end_at_the_last_line():
        raise Unusable("did not say what the answer is")
    merged = _merge_aliases(equations)
    for letter in letters:
        equations.missing.pop(merged.get(letter, letter), None)
    _prune(equations)
    lettered = {letter: merged.get(letter, letter) for letter in letters}
    return equations, {k: name for k, name in lettered.items() if name in equations.names}


class _Parser:
    def __init__(self) -> None:
        self.equations = Equations()
        self._current: dict[str, str] = {}
        """The latest version of each name that was assigned to."""
        self._leaves: list[Expr] = []
        self._last: tuple[Expr, str] | None = None

    def read(self, line: str) -> None:
        code, _, remark = _MISSING.sub(self._missing, line).partition("#")
        code = re.sub(r"^let\s+|\bmath\.", "", code.translate(_SIGNS).strip(), flags=re.IGNORECASE)
        code = re.sub(r"^(\w+)\s*([-+*/])=(.*)", r"\1 = \1 \2 (\3)", code)
        code = re.sub(r"^(\w+ = [\d.,]+) [a-z]+$", r"\1", code)
        if not code:
            return
        first, *others = (side.strip() for side in re.split("==?", code))
        if not others and _DEFINES.match(line):
            return
        if not others:
            raise Unusable("was not written as equations")
        if first.lower() == ANSWER:
            self.equations.unit = remark.strip().lower()
            self._goals(self._sides(others[0]))
            return
        left, *rights = (self._one(side) for side in (first, *others))
        if isinstance(left, Ref):
            if first in self._current and left.name in names(*rights):
                left = Ref(f"{left.name}_")
            self._current[first] = left.name
        self.equations.lines += (op("eq", *pair) for pair in pairwise((left, *rights)))
        self._last = left, remark.strip().lower()

    def end_at_the_last_line(self) -> bool:
        """Take a last line that gives a name a unit, as the answer's line does, for the answer."""
        match self._last:
            case Ref(name), unit if unit:
                self.equations.goals, self.equations.unit = [name], unit
        return bool(self.equations.goals)

    def _missing(self, match: re.Match[str]) -> str:
        name = f"MISSING{len(self.equations.missing)}"
        self.equations.missing[name] = Missing(match[1] or "", (match[2] or "").lower())
        return name

    def _goals(self, wanted: list[Expr]) -> None:
        if self.equations.goals and len(wanted) == 1 and ANSWER in names(*wanted):
            raise Unusable("gave the answer twice")
        for expr in wanted:
            name = expr.name if isinstance(expr, Ref) else ANSWER
            if name in self.equations.goals:
                raise Unusable("did not name each of its answers")
            if not isinstance(expr, Ref):
                self.equations.lines.append(op("eq", Ref(name), expr))
            self.equations.goals.append(name)

    def _one(self, code: str) -> Expr:
        first, *others = self._sides(code)
        if others:
            raise Unusable("was not written as equations")
        return first

    def _sides(self, code: str) -> list[Expr]:
        """Python's parser sees only numbered placeholders, so no name is a keyword to it."""
        code = _IMPLIED_PRODUCT.sub(r"\1*", _NUMBER_FIRST_NAME.sub(r"n_\1\2", code))
        code = re.sub(r"(?<=\d),(?=\d{3}\b)", "", code)
        try:
            tree = ast.parse(_TOKEN.sub(self._placeholder, code).strip(), mode="eval").body
        except (SyntaxError, ValueError):
            raise Unusable("was not written as equations") from None
        return [self._expr(part) for part in (tree.elts if isinstance(tree, ast.Tuple) else [tree])]

    def _placeholder(self, token: re.Match[str]) -> str:
        name = token["name"]
        leaf = Ref(self._current.get(name, name)) if name else Const(exact(Fraction(token[0])))
        self._leaves.append(leaf)
        return f" _{len(self._leaves) - 1} "

    def _expr(self, node: ast.expr) -> Expr:
        match node:
            case ast.Name(name) if name[1:].isdecimal() and int(name[1:]) < len(self._leaves):
                return self._leaves[int(name[1:])]
            case ast.UnaryOp(ast.USub(), operand):
                return op("neg", self._expr(operand))
            case ast.BinOp(left, ast.FloorDiv(), right):
                return op("floor", op("div", self._expr(left), self._expr(right)))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return op(_OPERATORS[type(sign)], self._expr(left), self._expr(right))
            case ast.Call(called, args, []) if isinstance(function := self._expr(called), Ref):
                least, most = _FUNCTIONS.get(function.name, (1, 0))
                if least <= len(args) <= most:
                    return op(function.name, *map(self._expr, args))
        raise Unusable("used something other than arithmetic")


def _merge_aliases(equations: Equations) -> dict[str, str]:
    """Where a letter or a MISSING is only given a name, use that name for it throughout."""
    merged: dict[str, str] = {}

    def renamed(expr: Expr) -> Expr:
        return Ref(merged.get(expr.name, expr.name)) if isinstance(expr, Ref) else expr

    kept = []
    for line in equations.lines:
        match line.args:
            case Ref(name), Ref(bare) if (
                (len(bare) == 1 or bare in equations.missing)
                and (len(name) > 1 or bare in equations.missing)
                and bare not in merged
            ):
                merged[bare] = name
            case _:
                kept.append(line)
    equations.lines = [op("eq", *(rewritten(side, renamed) for side in each.args)) for each in kept]
    equations.goals = [merged.get(name, name) for name in equations.goals]
    equations.missing = {merged.get(name, name): each for name, each in equations.missing.items()}
    return merged


def _prune(equations: Equations) -> None:
    """Drop definitions that nothing uses, and equations that are not linked to a goal."""
    lines = equations.lines
    while True:
        uses = Counter([*equations.goals, *(name for line in lines for name in names(line))])
        kept = [e for e in lines if not (isinstance(e.args[0], Ref) and uses[e.args[0].name] == 1)]
        if len(kept) == len(lines):
            break
        lines = kept
    linked = set(equations.goals)
    for _ in lines:
        linked.update(*(names(line) for line in lines if linked.intersection(names(line))))
    equations.lines = [line for line in lines if linked.intersection(names(line))]
    equations.missing = {n: each for n, each in equations.missing.items() if n in linked}
