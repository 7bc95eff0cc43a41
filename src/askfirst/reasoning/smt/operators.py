"""The operators that have an exact encoding."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from askfirst.problem import Value
from askfirst.problem.values import is_number
from askfirst.reasoning.birthdays import MIRRORED
from askfirst.reasoning.replay import Open, Result
from askfirst.reasoning.smt.dates import CALENDAR_SIGNATURES, RELATIONS, Dates
from askfirst.reasoning.smt.script import FALSE, TRUE, numeral
from askfirst.reasoning.smt.symbols import NULL, UNDEFINED, Kind, Symbol, Symbols

MAX_EXPONENT = 8
"""Higher powers of an unknown are left to refinement."""

_ARITHMETIC = {"add": "+", "sub": "-", "neg": "-", "mul": "*"}
_NUMERIC = (*_ARITHMETIC, "div", "mod", "abs", "floor", "ceil")
_SHAPELESS = (Kind.THING, Kind.LIST, Kind.RECORD)


class Operators:
    """Encodes applications to defined arguments, as `problem.operators` evaluates them."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.script = symbols.script
        self.dates = Dates(self.script)

    def apply(self, name: str, args: Sequence[Symbol], known: Sequence[Result]) -> Symbol | None:
        """The result, or None if it has no exact encoding. `known` is each argument's value."""
        if name == "not":
            return self._truth(args[0][Kind.FALSE], args[0][Kind.TRUE])
        if name in RELATIONS and (test := self._threshold(name, args, known)):
            return test
        if name == "eq":
            return self._equal(*args)
        if name in RELATIONS or name in ("min", "max"):
            return self._ordered(name, args)
        if name in _NUMERIC:
            return self._numeric(name, args)
        if name in ("round", "pow"):
            return self._by_constant(name, args, known[1] if len(args) > 1 else 0)
        if name in CALENDAR_SIGNATURES:
            kinds, kind = CALENDAR_SIGNATURES[name]
            points = [arg.payload for arg in args]
            payload, fails = self.dates.apply(name, points)
            self.dates.note(payload, name, points, known)
            fits = self.script.all(arg[kind] for arg, kind in zip(args, kinds, strict=True))
            return self._scalar(kind, payload, fits, fails)
        return self._structural(name, args, known)

    def _truth(self, true: str, false: str, null: str | None = None) -> Symbol:
        script = self.script
        if null is None:
            null = FALSE if script.opposite(true, false) else script.no(script.any((true, false)))
        return Symbol({Kind.TRUE: true, Kind.FALSE: false, Kind.NULL: null})

    def _test(self, holds: str, fits: str) -> Symbol:
        script = self.script
        true, false = script.both(fits, holds), script.both(fits, script.no(holds))
        return self._truth(true, false, script.no(fits))

    def _scalar(self, kind: Kind, payload: str, fits: str, fails: str = FALSE) -> Symbol:
        script = self.script
        guards = {
            kind: script.both(fits, script.no(fails)),
            Kind.UNDEFINED: script.both(fits, fails),
            Kind.NULL: script.no(fits),
        }
        return Symbol(guards, payload)

    def _all(self, kind: Kind, args: Sequence[Symbol]) -> str:
        return self.script.all(arg[kind] for arg in args)

    def _threshold(
        self, name: str, args: Sequence[Symbol], known: Sequence[Result]
    ) -> Symbol | None:
        """A comparison of what is surely a number, or surely a date, with a constant."""
        for relation, side, limit in (
            (name, args[0], known[1]),
            (MIRRORED[name], args[1], known[0]),
        ):
            if is_number(limit) or type(limit) is date:
                kind = Kind.NUMBER if is_number(limit) else Kind.DATE
                if side.guards.keys() <= {kind, Kind.UNDEFINED}:
                    return self._test(self.dates.compared(relation, side.payload, limit), TRUE)
        return None

    def _equal(self, left: Symbol, right: Symbol) -> Symbol | None:
        script = self.script
        for one, other in ((left, right), (right, left)):
            if Kind.THING in one.guards and any(kind in other.guards for kind in _SHAPELESS):
                return None
        sides = (left, right)
        comparable = [
            *(side[Kind.NULL] for side in sides),
            script.all(script.any((side[Kind.TRUE], side[Kind.FALSE])) for side in sides),
            *(self._all(kind, sides) for kind in Kind if kind > Kind.UNDEFINED),
        ]
        return self._test(self.symbols.same(left, right), script.any(comparable))

    def _ordered(self, name: str, args: Sequence[Symbol]) -> Symbol | None:
        script = self.script
        if any(all(kind in arg.guards for arg in args) for kind in (Kind.TEXT, Kind.THING)):
            return None
        guards = {kind: self._all(kind, args) for kind in (Kind.NUMBER, Kind.DATE)}
        fits = script.any(guards.values())
        if name in RELATIONS:
            return self._test(script.call(RELATIONS[name], *(arg.payload for arg in args)), fits)
        best = args[0].payload
        for arg in args[1:]:
            better = script.call("<" if name == "min" else ">", arg.payload, best)
            best = script.pick(better, arg.payload, best)
        return Symbol({**guards, Kind.NULL: script.no(fits)}, best)

    def _numeric(self, name: str, args: Sequence[Symbol]) -> Symbol:
        script, call = self.script, self.script.call
        points = [arg.payload for arg in args] or ["1" if name == "mul" else "0"]
        first, last, fails = points[0], points[-1], FALSE
        if name in _ARITHMETIC:
            payload = call(_ARITHMETIC[name], *points)
        elif name == "abs":
            payload = script.pick(call("<", first, "0"), call("-", first), first)
        elif name == "floor":
            payload = script.floor(first)
        elif name == "ceil":
            payload = call("-", script.floor(call("-", first)))
        else:
            payload, fails = call("/", first, last), script.equal(last, "0")
            if name == "mod":
                payload = call("-", first, call("*", last, script.floor(payload)))
        return self._scalar(Kind.NUMBER, payload, self._all(Kind.NUMBER, args), fails)

    def _by_constant(self, name: str, args: Sequence[Symbol], constant: Result) -> Symbol | None:
        script, call = self.script, self.script.call
        if type(constant) is not int or abs(constant) > (MAX_EXPONENT if name == "pow" else 1000):
            return None
        point, fails = args[0].payload, FALSE
        if name == "pow":
            payload = call("*", "1", *[point] * abs(constant))
            if constant < 0:
                payload, fails = call("/", "1", payload), script.equal(point, "0")
        else:
            scale = numeral(Fraction(10) ** constant)
            scaled = call("*", scale, point)
            up = script.floor(call("+", scaled, "0.5"))
            down = call("-", script.floor(call("-", "0.5", scaled)))
            payload = call("/", script.pick(call("<", point, "0"), down, up), scale)
        return self._scalar(Kind.NUMBER, payload, self._all(Kind.NUMBER, args), fails)

    def _structural(
        self, name: str, args: Sequence[Symbol], known: Sequence[Result]
    ) -> Symbol | None:
        script, symbols = self.script, self.symbols
        if name == "list":
            return Symbol({Kind.LIST: TRUE}, items=tuple((TRUE, arg) for arg in args))
        if name == "record" and isinstance(known[0], tuple):
            keys: tuple[Value, ...] = known[0]
            return Symbol(
                {Kind.RECORD: TRUE}, fields=dict(zip(map(str, keys), args[1:], strict=True))
            )
        if name not in ("in", "len", "field"):
            return None
        whole = args[-1 if name == "in" else 0]
        if Kind.THING in whole.guards or (name == "field" and isinstance(known[1], Open)):
            return None
        if name == "in":
            found = (script.both(there, symbols.same(args[0], item)) for there, item in whole.items)
            return self._test(script.any(found), whole[Kind.LIST])
        if name == "len":
            size = script.total(script.pick(there, "1", "0") for there, _ in whole.items)
            return self._scalar(Kind.NUMBER, size, whole[Kind.LIST])
        part = whole.fields.get(known[1], UNDEFINED) if isinstance(known[1], str) else UNDEFINED
        absent = part[Kind.UNDEFINED]
        guards = {**part.guards, Kind.UNDEFINED: FALSE}
        guards[Kind.NULL] = script.any((part[Kind.NULL], absent))
        found_or_null = Symbol(guards, part.payload, part.items, part.fields)
        return symbols.either(whole[Kind.RECORD], found_or_null, NULL)
