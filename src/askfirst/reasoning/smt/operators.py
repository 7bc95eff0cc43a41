"""Z3's table: how each operator that has an exact encoding is written in SMT-LIB.

The result of any other operator is left free, and learnt by evaluating the models that Z3 offers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from askfirst.problem.domains import time_span
from askfirst.problem.moments import DAY
from askfirst.problem.operators import MIRRORED, operator_named
from askfirst.problem.operators.calendar import days_off
from askfirst.problem.operators.core import MAX_PLACES, zero_divisor
from askfirst.problem.values import is_number
from askfirst.reasoning.replay import Open, Result
from askfirst.reasoning.smt.dates import CALENDAR_SIGNATURES, RELATIONS, Dates
from askfirst.reasoning.smt.script import FALSE, TRUE, Script, numeral
from askfirst.reasoning.smt.symbols import NULL, TIMES, UNDEFINED, Kind, Symbol, Symbols

MAX_EXPONENT = 8
"""Higher powers of an unknown are left to refinement."""
MAX_RATES = 64
"""A factor that picks from more constants than this is multiplied as any other unknown is."""

Args: TypeAlias = Sequence[Symbol]
Known: TypeAlias = Sequence[Result]

_SHAPELESS = (Kind.THING, Kind.LIST, Kind.RECORD, *TIMES)


class Operators:
    """Encodes applications to defined arguments, as `problem.operators` evaluates them."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.script = symbols.script
        self.dates = Dates(self.script)

    def apply(self, name: str, args: Args, known: Known) -> Symbol | None:
        """The result, or None if it has no exact encoding. `known` is each argument's value."""
        encode = ENCODINGS.get(name)
        return encode(self, name, args, known) if encode else None

    def _not(self, name: str, args: Args, known: Known) -> Symbol:
        return self._truth(args[0][Kind.FALSE], args[0][Kind.TRUE])

    def _comparison(self, name: str, args: Args, known: Known) -> Symbol | None:
        if test := self._threshold(name, args, known):
            return test
        return self._equal(*args) if name == "eq" else self._ordered(name, args, known)

    def _calendar(self, name: str, args: Args, known: Known) -> Symbol | None:
        kinds, kind = CALENDAR_SIGNATURES[name.replace("business_", "")]
        points = [arg.payload for arg in args]
        if "business" not in name:
            payload, fails = self.dates.apply(name, points)
        elif isinstance(holidays := known[2], tuple):
            payload, fails = self.dates.business(name, points, days_off(holidays))
        else:
            return None
        self.dates.note(payload, name, points, known)
        fits = self.script.all(arg[kind] for arg, kind in zip(args, kinds, strict=False))
        return self._scalar(kind, payload, fits, fails)

    def _clock(self, name: str, args: Args, known: Known) -> Symbol | None:
        if any(Kind.THING in arg.guards for arg in args):
            return None
        script, call, first, last = self.script, self.script.call, args[0], args[-1]
        name, start, dated = name.removeprefix("calendar."), first.payload, first[Kind.DATETIME]
        unit, cycle = ("3600", str(DAY)) if "hour" in name else ("60", "3600")

        def wholes(seconds: str, unit: str = unit) -> str:
            return script.floor(call("/", seconds, unit))

        if name == "datetime":
            fits = script.both(first[Kind.DATE], last[Kind.TIME])
            point = call("+", call("*", start, str(DAY)), last.payload)
            return self._scalar(Kind.DATETIME, point, fits) if _only(first, Kind.DATE) else None
        if name == "date_of":
            return self._scalar(Kind.DATE, wholes(start, str(DAY)), dated)
        if name == "time_of":
            return self._scalar(Kind.TIME, _remainder(script, start, str(DAY)), dated)
        if name.startswith("add_"):
            end = call("+", start, step := call("*", last.payload, unit))
            low, high = map(numeral, time_span(True))
            fails = script.no(
                script.both(script.equal(script.floor(step), step), call("<=", low, end, high))
            )
            return self._scalar(Kind.DATETIME, end, script.both(dated, last[Kind.NUMBER]), fails)
        if not any(all(_only(arg, kind) for arg in args) for kind in TIMES):
            return None
        fits = script.any(self._all(kind, args) for kind in TIMES)
        if name in ("hour", "minute"):
            return self._scalar(Kind.NUMBER, wholes(_remainder(script, start, cycle)), fits)
        span = call("-", last.payload, start)
        count = script.pick(call("<", span, "0"), call("-", wholes(call("-", span))), wholes(span))
        return self._scalar(Kind.NUMBER, count, fits)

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

    def _all(self, kind: Kind, args: Args) -> str:
        return self.script.all(arg[kind] for arg in args)

    def _threshold(self, name: str, args: Args, known: Known) -> Symbol | None:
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
        sides, shared = (left, right), sorted(left.guards.keys() & right.guards.keys())
        comparable = [
            left[Kind.NULL],
            right[Kind.NULL],
            script.all([script.any((side[Kind.TRUE], side[Kind.FALSE])) for side in sides]),
            *[script.both(left[kind], right[kind]) for kind in shared if kind > Kind.UNDEFINED],
        ]
        return self._test(self._alike(left, right), script.any(comparable))

    def _alike(self, *sides: Symbol) -> str:
        """That two values are equal, as times in the same second are."""
        script = self.script
        timed = script.any(self._all(kind, sides) for kind in TIMES)
        close = FALSE if timed == FALSE else script.equal(*(script.floor(s.payload) for s in sides))
        return script.any((self.symbols.same(*sides), script.both(timed, close)))

    def _ordered(self, name: str, args: Args, known: Known) -> Symbol | None:
        script = self.script
        has_thing = any(Kind.THING in arg.guards for arg in args)
        if all(Kind.TEXT in arg.guards for arg in args) or (
            has_thing and all(arg.guards.keys() & {Kind.THING, *TIMES} for arg in args)
        ):
            return None
        guards = {kind: self._all(kind, args) for kind in (Kind.NUMBER, Kind.DATE, *TIMES)}
        fits = script.any(guards.values())
        if name in RELATIONS:
            return self._test(script.call(RELATIONS[name], *(arg.payload for arg in args)), fits)
        best = args[0].payload
        for arg in args[1:]:
            better = script.call("<" if name == "min" else ">", arg.payload, best)
            best = script.pick(better, arg.payload, best)
        return Symbol({**guards, Kind.NULL: script.no(fits)}, best)

    def _arithmetic(self, name: str, args: Args, known: Known) -> Symbol:
        points = [arg.payload for arg in args]
        divides = operator_named(name).fails is zero_divisor
        fails = self.script.equal(points[-1], "0") if divides else FALSE
        return self._number(_FORMULAS[name](self.script, *points), args, fails)

    def _number(self, payload: str, args: Args, fails: str = FALSE) -> Symbol:
        return self._scalar(Kind.NUMBER, payload, self._all(Kind.NUMBER, args), fails)

    def _power(self, name: str, args: Args, known: Known) -> Symbol | None:
        script, exponent, base = self.script, known[1], args[0].payload
        if type(exponent) is not int or abs(exponent) > MAX_EXPONENT:
            return None
        product = script.call("*", "1", *[base] * abs(exponent))
        if exponent < 0:
            return self._number(script.call("/", "1", product), args, script.equal(base, "0"))
        return self._number(product, args)

    def _round(self, name: str, args: Args, known: Known) -> Symbol | None:
        script, call = self.script, self.script.call
        places, point = known[1] if len(args) > 1 else 0, args[0].payload
        if type(places) is not int or abs(places) > MAX_PLACES:
            return None
        scale = numeral(Fraction(10) ** places)
        scaled = call("*", scale, point)
        up = script.floor(call("+", scaled, "0.5"))
        down = call("-", script.floor(call("-", "0.5", scaled)))
        return self._number(call("/", script.pick(call("<", point, "0"), down, up), scale), args)

    def _list(self, name: str, args: Args, known: Known) -> Symbol:
        return Symbol({Kind.LIST: TRUE}, items=tuple((TRUE, arg) for arg in args))

    def _record(self, name: str, args: Args, known: Known) -> Symbol | None:
        if not isinstance(keys := known[0], tuple):
            return None
        return Symbol({Kind.RECORD: TRUE}, fields=dict(zip(map(str, keys), args[1:], strict=True)))

    def _member(self, name: str, args: Args, known: Known) -> Symbol | None:
        script, (wanted, whole) = self.script, args
        if Kind.THING in whole.guards:
            return None
        found = (script.both(there, self._alike(wanted, item)) for there, item in whole.items)
        return self._test(script.any(found), whole[Kind.LIST])

    def _length(self, name: str, args: Args, known: Known) -> Symbol | None:
        script, whole = self.script, args[0]
        if Kind.THING in whole.guards:
            return None
        size = script.total(script.pick(there, "1", "0") for there, _ in whole.items)
        return self._scalar(Kind.NUMBER, size, whole[Kind.LIST])

    def _field(self, name: str, args: Args, known: Known) -> Symbol | None:
        whole, key = args[0], known[1]
        if Kind.THING in whole.guards or isinstance(key, Open):
            return None
        part = whole.fields.get(key, UNDEFINED) if isinstance(key, str) else UNDEFINED
        guards = {**part.guards, Kind.UNDEFINED: FALSE}
        guards[Kind.NULL] = self.script.any((part[Kind.NULL], part[Kind.UNDEFINED]))
        found_or_null = Symbol(guards, part.payload, part.items, part.fields)
        return self.symbols.either(whole[Kind.RECORD], found_or_null, NULL)


def _only(symbol: Symbol, kind: Kind) -> bool:
    return symbol.guards.keys() <= {kind, Kind.NULL, Kind.UNDEFINED}


def _linear(script: Script, sign: str, *terms: str) -> str:
    """A product or a quotient. A rate picked from constants is applied in each branch instead."""
    if len(terms) == 2:
        for at in (1, 0) if sign == "*" else (1,):
            if terms[at] in script.picks and 0 < script.constants(terms[at]) <= MAX_RATES:
                other = terms[1 - at]
                return script.branchwise(terms[at], partial(script.call, sign, other))
    return script.call(sign, *terms)


def _remainder(script: Script, top: str, bottom: str) -> str:
    return script.call(
        "-", top, script.call("*", bottom, script.floor(script.call("/", top, bottom)))
    )


_FORMULAS: dict[str, Callable[..., str]] = {
    "add": lambda script, *terms: script.call("+", *terms or "0"),
    "sub": lambda script, left, right: script.call("-", left, right),
    "mul": lambda script, *factors: _linear(script, "*", *factors or "1"),
    "div": lambda script, top, bottom: _linear(script, "/", top, bottom),
    "mod": _remainder,
    "neg": lambda script, x: script.call("-", x),
    "abs": lambda script, x: script.pick(script.call("<", x, "0"), script.call("-", x), x),
    "floor": Script.floor,
    "ceil": lambda script, x: script.call("-", script.floor(script.call("-", x))),
}

_OF_TIMES = (
    "hours_between minutes_between add_hours add_minutes hour minute date_of time_of datetime"
)
ENCODINGS: dict[str, Callable[[Operators, str, Args, Known], Symbol | None]] = {
    **dict.fromkeys(_FORMULAS, Operators._arithmetic),
    **dict.fromkeys(RELATIONS, Operators._comparison),
    **dict.fromkeys(CALENDAR_SIGNATURES, Operators._calendar),
    "calendar.business_days_between": Operators._calendar,
    "calendar.add_business_days": Operators._calendar,
    **{f"calendar.{name}": Operators._clock for name in _OF_TIMES.split()},
    "pow": Operators._power,
    "round": Operators._round,
    "min": Operators._ordered,
    "max": Operators._ordered,
    "not": Operators._not,
    "list": Operators._list,
    "record": Operators._record,
    "in": Operators._member,
    "len": Operators._length,
    "field": Operators._field,
}
