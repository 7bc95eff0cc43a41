"""Values as formulas. Z3 has no null, undefined or mixed sorts, so each is a guarded kind."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import IntEnum
from itertools import count
from typing import TypeAlias

from askfirst.problem import Number, Record, Undefined, Value, Variable
from askfirst.problem.domains import (
    CALENDAR,
    domain,
    listed,
    on_a_line,
    other_text,
    seconds,
    span,
    time_at,
    time_span,
)
from askfirst.problem.shapes import Span
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.smt.script import FALSE, TRUE, Script, numeral


class Kind(IntEnum):
    """What a value is. A THING is any other value, or a list or record of unknown shape."""

    TRUE = 0
    FALSE = 1
    NULL = 2
    UNDEFINED = 3
    NUMBER = 4
    DATE = 5
    TEXT = 6
    THING = 7
    LIST = 8
    RECORD = 9
    TIME = 10
    DATETIME = 11


TIMES = (Kind.TIME, Kind.DATETIME)
"""Those with no zone. A THING may be one of them too, so that an unknown needs no more kinds."""
SCALARS = (Kind.NUMBER, Kind.DATE, Kind.TEXT, Kind.THING, *TIMES)
ANYTHING = (Kind.NUMBER, Kind.TRUE, Kind.FALSE, Kind.DATE, Kind.TEXT, Kind.THING)
KINDS: Mapping[str, tuple[Kind, ...]] = {
    "boolean": (Kind.TRUE, Kind.FALSE),
    "number": (Kind.NUMBER,),
    "date": (Kind.DATE,),
    "text": (Kind.TEXT,),
    "list": (Kind.THING,),
    "same": ANYTHING,
    "any": ANYTHING,
}
"""The kinds that an unknown of each sort can be."""
Model: TypeAlias = Mapping[str, Number]


@dataclass(slots=True, eq=False)
class Symbol:
    """A value that depends on unknowns. Exactly one of its guards holds."""

    guards: dict[Kind, str]
    payload: str = "0"
    """The number, the day's ordinal, the time's seconds, or the code of the text or thing."""
    items: tuple[tuple[str, Symbol], ...] = ()
    """A list's items in order, each with the condition on which it is there."""
    fields: Mapping[str, Symbol] = field(default_factory=dict)
    """A record's fields; one that is absent is undefined."""
    code: str | None = None
    """For a constant list, record or time, its code as a thing."""
    read: Callable[[Model], Value] = lambda model: None
    """For a constant or a variable, its value in one of Z3's models."""

    def __post_init__(self) -> None:
        if FALSE in self.guards.values():
            self.guards = {kind: guard for kind, guard in self.guards.items() if guard != FALSE}

    def __getitem__(self, kind: Kind) -> str:
        return self.guards.get(kind, FALSE)

    def fingerprint(self) -> Hashable:
        """Equal only for symbols that always have the same value."""
        items = tuple((present, item.fingerprint()) for present, item in self.items)
        fields = tuple((name, item.fingerprint()) for name, item in self.fields.items())
        return tuple(self.guards.items()), self.payload, items, fields


UNDEFINED = Symbol({Kind.UNDEFINED: TRUE})
NULL = Symbol({Kind.NULL: TRUE})


class Symbols:
    """Makes, joins, compares and reads back the symbols of one script."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._codes: dict[Hashable, int] = {}
        self._values: dict[tuple[Kind, int], Value] = {}
        self._constants: dict[Hashable, Symbol] = {}
        self._unused = count()

    def constant(self, value: Value) -> Symbol:
        """A known value."""
        key = identity(value)
        if key not in self._constants:
            self._constants[key] = self._constant(value)
            self._constants[key].read = lambda model: value
        return self._constants[key]

    def _constant(self, value: Value) -> Symbol:
        if type(value) is bool:
            return Symbol({Kind.TRUE if value else Kind.FALSE: TRUE})
        if value is None or isinstance(value, Undefined):
            return Symbol({Kind.NULL if value is None else Kind.UNDEFINED: TRUE})
        if is_number(value):
            return Symbol({Kind.NUMBER: TRUE}, numeral(value))
        if type(value) is date:
            return Symbol({Kind.DATE: TRUE}, str(value.toordinal()))
        kind = Kind.TEXT if isinstance(value, str) else Kind.THING
        code = self._code(value, kind)
        if isinstance(value, time | datetime) and value.tzinfo is None:
            kind = TIMES[isinstance(value, datetime)]
            return Symbol({kind: TRUE}, numeral(seconds(value)), code=code)
        if isinstance(value, tuple):
            items = tuple((TRUE, self.constant(item)) for item in value)
            return Symbol({Kind.LIST: TRUE}, items=items, code=code)
        if isinstance(value, Record):
            fields = {name: self.constant(item) for name, item in value.items}
            return Symbol({Kind.RECORD: TRUE}, fields=fields, code=code)
        return Symbol({kind: TRUE}, code)

    def _code(self, value: Value, kind: Kind) -> str:
        key = identity(value)
        if key not in self._codes:
            code = next(code for code in self._unused if (kind, code) not in self._values)
            self._codes[key], self._values[kind, code] = code, value
        return numeral(self._codes[key])

    def variable(self, variable: Variable) -> Symbol:
        """Any of the values that a variable can take."""
        options = [self.constant(value) for value in listed(variable)]
        if variable.many:
            options = [self._some_of(options)]
        elif on_a_line(variable):
            sort = "Int" if domain(variable).whole else "Real"
            options = [self._scalar(KINDS[domain(variable).sort][0], sort, span(variable))]
        elif variable.local:
            dated = variable.shape == "datetime"
            options = [self._scalar(TIMES[dated], "Real", time_span(dated))]
        elif variable.open or not options:
            options.append(self.unknown(KINDS["any" if domain(variable).sort == "any" else "text"]))
        return self._one_of([*options, NULL] if variable.nullable else options)

    def unknown(self, kinds: Sequence[Kind]) -> Symbol:
        """Any value of these kinds."""
        plain = {Kind.TRUE: True, Kind.FALSE: False, Kind.NULL: None, Kind.UNDEFINED: Undefined("")}
        return self._one_of(
            [
                self.constant(plain[kind])
                if kind in plain
                else self._scalar(
                    kind,
                    "Real" if kind is Kind.NUMBER else "Int",
                    CALENDAR if kind is Kind.DATE else (None, None),
                )
                for kind in kinds
            ]
        )

    def _scalar(self, kind: Kind, sort: str, bounds: Span) -> Symbol:
        point = self.script.unknown(sort)
        for relation, bound in zip((">=", "<="), bounds, strict=True):
            if bound is not None:
                self.script.given(self.script.call(relation, point, numeral(bound)))
        return Symbol({kind: TRUE}, point, read=lambda model: self._decode(kind, model[point]))

    def _some_of(self, options: Sequence[Symbol]) -> Symbol:
        items = tuple((self.script.unknown("Bool"), option) for option in options)

        def read(model: Model) -> Value:
            return tuple(item.read(model) for present, item in items if model[present])

        return Symbol({Kind.LIST: TRUE}, items=items, read=read)

    def _one_of(self, options: Sequence[Symbol]) -> Symbol:
        script = self.script
        options = list(dict.fromkeys(options))
        if len(options) == 1:
            return options[0]
        if len(options) == 2:
            index = script.unknown("Bool")
            symbol = self.either(index, options[1], options[0])
        else:
            index = script.unknown("Int")
            script.given(script.call("<=", "0", index, str(len(options) - 1)))
            symbol = self.merge([(script.equal(index, str(n)), o) for n, o in enumerate(options)])
        symbol.read = lambda model: options[int(model[index])].read(model)
        return symbol

    def either(self, test: str, then: Symbol, otherwise: Symbol) -> Symbol:
        """One symbol or the other."""
        if test == FALSE:
            return otherwise
        return self.merge([(test, then), (self.script.no(test), otherwise)])

    def merge(self, cases: Sequence[tuple[str, Symbol]]) -> Symbol:
        """The symbol whose condition holds, given that exactly one does."""
        script = self.script
        conditions: dict[Symbol, list[str]] = {}
        for condition, symbol in cases:
            if condition != FALSE:
                conditions.setdefault(symbol, []).append(condition)
        if len(conditions) == 1:
            return next(iter(conditions))
        cases = [(script.any(each), symbol) for symbol, each in conditions.items()]
        kinds = sorted({kind for _, symbol in cases for kind in symbol.guards})
        guards = {
            kind: script.any(script.both(condition, symbol[kind]) for condition, symbol in cases)
            for kind in kinds
        }
        scalars = [case for case in cases if any(kind in case[1].guards for kind in SCALARS)]
        payload = scalars[0][1].payload if scalars else "0"
        for condition, symbol in scalars[1:]:
            payload = script.pick(condition, symbol.payload, payload)
        items = tuple(
            (script.both(condition, present), item)
            for condition, symbol in cases
            for present, item in symbol.items
        )
        fields = {
            name: self.merge([(when, each.fields.get(name, UNDEFINED)) for when, each in cases])
            for name in dict.fromkeys(name for _, symbol in cases for name in symbol.fields)
        }
        return Symbol(guards, payload, items, fields)

    def same(self, left: Symbol, right: Symbol) -> str:
        """That two values are identical."""
        script = self.script
        if left is right:
            return TRUE
        ways = []
        for kind in sorted(left.guards.keys() & right.guards.keys()):
            alike = TRUE
            if kind in SCALARS:
                alike = script.equal(left.payload, right.payload)
            elif kind is Kind.LIST:
                alike = self._same_items(left, right)
            elif kind is Kind.RECORD:
                alike = script.all(
                    self.same(left.fields.get(name, UNDEFINED), right.fields.get(name, UNDEFINED))
                    for name in {**left.fields, **right.fields}
                )
            ways.append(script.both(left[kind], right[kind], alike))
        for thing, other in ((left, right), (right, left)):
            shaped = script.any(other[kind] for kind in (Kind.LIST, Kind.RECORD, *TIMES))
            if Kind.THING in thing.guards and shaped != FALSE:
                code = other.code or script.unknown("Int")
                ways.append(
                    script.both(thing[Kind.THING], shaped, script.equal(thing.payload, code))
                )
        return script.any(ways)

    def _same_items(self, left: Symbol, right: Symbol) -> str:
        script = self.script
        mine, theirs = self._places(left), self._places(right)
        claims = [script.equal(mine[-1], theirs[-1])]
        for place, (present, item) in zip(mine, left.items, strict=False):
            for other_place, (other_present, other) in zip(theirs, right.items, strict=False):
                level = script.both(present, other_present, script.equal(place, other_place))
                if level != FALSE:
                    claims.append(script.implies(level, self.same(item, other)))
        return script.all(claims)

    def _places(self, symbol: Symbol) -> list[str]:
        """How many items come before each, and then how many there are."""
        places = ["0"]
        for present, _ in symbol.items:
            places.append(self.script.total((places[-1], self.script.pick(present, "1", "0"))))
        return places

    def _decode(self, kind: Kind, point: Number) -> Value:
        """The value at this point; a text or thing is made up if none has this code."""
        if kind in (Kind.NUMBER, Kind.DATE):
            return point if kind is Kind.NUMBER else date.fromordinal(int(point))
        if kind in TIMES:
            return time_at(point, kind is Kind.DATETIME)
        code = int(point)
        if (kind, code) not in self._values:
            made_up = (other_text(n) if kind is Kind.TEXT else timedelta(days=n) for n in count())
            value = next(value for value in made_up if value not in self._codes)
            self._codes[value], self._values[kind, code] = code, value
        return self._values[kind, code]
