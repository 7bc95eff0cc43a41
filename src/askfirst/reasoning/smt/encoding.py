"""Expressions as symbols, in one copy of the variables."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from askfirst.problem import Expr, Op, Ref, Table
from askfirst.problem.operators import Operand, operator_named
from askfirst.problem.shapes import ANY, Shape, Sort
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.smt.operators import Operators
from askfirst.reasoning.smt.script import FALSE, TRUE
from askfirst.reasoning.smt.symbols import KINDS, UNDEFINED, Kind, Symbol, Symbols

_PLAIN_SORTS: tuple[Sort, ...] = ("boolean", "number", "date", "text")


@dataclass(frozen=True, slots=True)
class Application:
    """An operator with no encoding. Its result is free until evaluation teaches otherwise."""

    expr: Expr
    parts: Sequence[Expr]
    args: tuple[Symbol, ...]
    result: Symbol


class Encoding:
    """Encodes what the facts leave open. `unknown` gives the symbol of each variable it meets."""

    def __init__(
        self,
        symbols: Symbols,
        replay: Replay,
        unknown: Callable[[str], Symbol],
        results: dict[object, Symbol],
    ) -> None:
        self.symbols = symbols
        self.script = symbols.script
        self.variables: dict[str, Symbol] = {}
        self.applications: list[Application] = []
        self._operators = Operators(symbols)
        self._replay = replay
        self._unknown = unknown
        self._results = results
        self._done: dict[Expr, Symbol] = {}

    def variable(self, name: str) -> Symbol:
        """This copy of a variable."""
        if name not in self.variables:
            self.variables[name] = self._unknown(name)
        return self.variables[name]

    def __call__(self, root: Expr) -> Symbol:
        done = self._done
        for expr, parts in self._replay.open_nodes(root, done):
            done[expr] = self._encode(expr, [self._symbol(part) for part in parts], parts)
        return self._symbol(root)

    def _symbol(self, expr: Expr) -> Symbol:
        result = self._replay(expr)
        return self._done[expr] if isinstance(result, Open) else self.symbols.constant(result)

    def _encode(self, expr: Expr, args: list[Symbol], parts: Sequence[Expr]) -> Symbol:
        if isinstance(expr, Ref):
            return args[0] if args else self.variable(expr.name)
        if isinstance(expr, Table) and expr.policy != "first":
            return self._table(expr, args) or self._free(expr, parts, args)
        if not isinstance(expr, Op) or expr.name == "if":
            return self._first(args)
        if expr.name in ("and", "or"):
            return self._connective(args, Kind.TRUE if expr.name == "or" else Kind.FALSE)
        known = [self._replay(part) for part in parts]
        result = self._operators.apply(expr.name, args, known) or self._free(expr, parts, args)
        return self._unless(self.script.any(arg[Kind.UNDEFINED] for arg in args), result)

    def _unless(self, undefined: str, symbol: Symbol) -> Symbol:
        return self.symbols.either(undefined, UNDEFINED, symbol)

    def _free(self, expr: Op | Table, parts: Sequence[Expr], args: Sequence[Symbol]) -> Symbol:
        key = (expr.name if isinstance(expr, Op) else expr, *(arg.fingerprint() for arg in args))
        if key not in self._results:
            if isinstance(expr, Op):
                operator = operator_named(expr.name)
                sort, fallible = operator.sort, operator.fails(*map(self._operand, parts, args))
            else:
                sort, fallible = "any", any(Kind.UNDEFINED in arg.guards for arg in args)
            kinds = [*KINDS[sort], Kind.NULL, *[Kind.UNDEFINED] * fallible]
            self._results[key] = self.symbols.unknown(kinds)
        self.applications.append(Application(expr, parts, tuple(args), self._results[key]))
        return self._results[key]

    def _operand(self, part: Expr, symbol: Symbol) -> Operand:
        if not isinstance(known := self._replay(part), Open):
            return known
        kinds = symbol.guards.keys() - {Kind.NULL, Kind.UNDEFINED}
        fitting = (sort for sort in _PLAIN_SORTS if kinds.issubset(KINDS[sort]))
        return next((Shape(sort, nullable=True) for sort in fitting), ANY)

    def _connective(self, args: Sequence[Symbol], decisive: Kind) -> Symbol:
        script = self.script
        neutral = Kind.FALSE if decisive is Kind.TRUE else Kind.TRUE
        decided: list[str] = []
        failed = FALSE
        for arg in args:
            if Kind.UNDEFINED in arg.guards:
                decided = [script.any(decided)]
                failed = script.any(
                    (failed, script.both(script.no(decided[0]), arg[Kind.UNDEFINED]))
                )
            decided.append(script.both(script.no(failed), arg[decisive]))
        guards = {decisive: script.any(decided), Kind.UNDEFINED: failed}
        rest = script.no(script.any(guards.values()))
        if all(kind in (decisive, neutral, Kind.UNDEFINED) for arg in args for kind in arg.guards):
            return Symbol({**guards, neutral: rest})
        plain = script.all(arg[neutral] for arg in args)
        return Symbol({**guards, neutral: plain, Kind.NULL: script.both(rest, script.no(plain))})

    def _first(self, args: Sequence[Symbol]) -> Symbol:
        script = self.script
        cases, reached = [], TRUE
        for test, then in zip(args[::2], args[1::2], strict=False):
            cases.append((script.both(reached, test[Kind.TRUE]), then))
            cases.append((script.both(reached, test[Kind.UNDEFINED]), UNDEFINED))
            reached = script.both(
                reached, script.no(test[Kind.TRUE]), script.no(test[Kind.UNDEFINED])
            )
        return self.symbols.merge([*cases, (reached, args[-1])])

    def _table(self, table: Table, args: Sequence[Symbol]) -> Symbol | None:
        script, symbols = self.script, self.symbols
        rows = [(test[Kind.TRUE], then) for test, then in zip(args[::2], args[1::2], strict=False)]
        failures = [test[Kind.UNDEFINED] for test in args[:-1:2]]
        failures += [script.both(fired, then[Kind.UNDEFINED]) for fired, then in rows]
        count = script.total(script.pick(fired, "1", "0") for fired, _ in rows)
        result = self._first(args)
        if table.policy == "collect":
            result = Symbol({Kind.LIST: TRUE}, items=tuple(rows))
        elif table.policy == "count":
            result = Symbol({Kind.NUMBER: TRUE}, count)
        elif table.policy == "unique":
            failures.append(self._several([fired for fired, _ in rows]))
        elif table.policy == "any":
            failures += [
                script.both(fired, script.no(symbols.same(then, result))) for fired, then in rows
            ]
        elif (aggregate := self._aggregate(table, rows, result)) is not None:
            result = aggregate
        else:
            return None
        result = symbols.either(script.any(fired for fired, _ in rows), result, args[-1])
        return self._unless(script.any(failures), result)

    def _several(self, formulas: Sequence[str]) -> str:
        script = self.script
        earlier, clashes = FALSE, []
        for formula in formulas:
            clashes.append(script.both(earlier, formula))
            earlier = script.any((earlier, formula))
        return script.any(clashes)

    def _aggregate(
        self, table: Table, rows: Sequence[tuple[str, Symbol]], first: Symbol
    ) -> Symbol | None:
        """A row that does not fire stands in as zero in a sum, or else as the first that does."""
        name = "add" if table.policy == "sum" else table.policy
        filler = self.symbols.constant(0) if name == "add" else first
        outputs = [self.symbols.either(fired, then, filler) for fired, then in rows] or [filler]
        return self._operators.apply(name, outputs, ())
