"""The values that a variable can take: one `Domain` for each type, narrowed by its declaration."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from askfirst.problem.model import FactType, Variable
from askfirst.problem.moments import DAY, moment_of
from askfirst.problem.shapes import TEXT, Shape, Sort, Span, join, position, shape_of
from askfirst.problem.values import OTHER, Number, Value, exact, is_number

CALENDAR = (1, date.max.toordinal())
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Domain:
    """All that reasoning knows of a type of fact."""

    sort: Sort
    whole: bool = False
    """Its values are whole numbers, or days."""
    limits: Span = (None, None)
    """The range of a variable that declares none."""
    origin: Number = 0
    """The position of an ordinary value."""
    values: tuple[Value, ...] = ()
    """Its values, if the type itself lists them."""

    @property
    def ordered(self) -> bool:
        """Whether its values lie on a line."""
        return self.sort in ("number", "date")

    def at(self, point: Number) -> Number | date:
        """The value at a position on its line."""
        return date.fromordinal(int(point)) if self.sort == "date" else exact(point)

    def holds(self, value: Value) -> bool:
        """Whether a value has a position on its line."""
        return type(value) is date if self.sort == "date" else self.ordered and is_number(value)


DOMAINS: dict[FactType, Domain] = {
    "boolean": Domain("boolean", values=(True, False)),
    "integer": Domain("number", whole=True),
    "number": Domain("number"),
    "list": Domain("number", whole=True, limits=(0, None)),
    "date": Domain("date", whole=True, limits=CALENDAR, origin=date(2000, 1, 1).toordinal()),
    "choice": Domain("text"),
    "text": Domain("text"),
    "any": Domain("any"),
}


def domain(variable: Variable) -> Domain:
    """The Domain of a variable's type."""
    return DOMAINS[variable.type]


def is_numeric(variable: Variable) -> bool:
    """Whether its type is a kind of number."""
    return DOMAINS[variable.type].sort == "number"


def on_a_line(variable: Variable) -> bool:
    """Whether it can be any number, or any date, in its range."""
    return DOMAINS[variable.type].ordered and not variable.choices


def span(variable: Variable) -> Span:
    """The least and greatest positions of a number or a date; None where there is no bound."""
    kind = DOMAINS[variable.type]
    low = kind.limits[0] if variable.min is None else position(variable.min)
    high = kind.limits[1] if variable.max is None else position(variable.max)
    if not kind.whole:
        return low, high
    return None if low is None else math.ceil(low), None if high is None else math.floor(high)


def listed(variable: Variable) -> tuple[Value, ...]:
    """The values of a yes/no fact or a choice; for a choice of many, those of its items."""
    return DOMAINS[variable.type].values or tuple(choice.value for choice in variable.choices)


def variable_shape(variable: Variable) -> Shape:
    """The shape of the values that a variable can take."""
    kind, options = DOMAINS[variable.type], listed(variable)
    if variable.many:
        shape = Shape("list", low=0, high=None if variable.open else len(options))
    elif kind.sort != "any" and (options or variable.open):
        shape = join([*map(shape_of, options), *[TEXT] * variable.open])
    elif kind.ordered:
        shape = Shape(kind.sort, False, False, *span(variable), kind.whole)
    else:
        shape = Shape(kind.sort)
    return shape._replace(nullable=True) if variable.nullable else shape


def seconds(value: time | datetime) -> Number:
    """Where a time with no zone lies: from midnight or, with a date, from the day of ordinal 0."""
    return moment_of(value).seconds + DAY * isinstance(value, datetime)


def time_at(point: Number, dated: bool) -> time | datetime:
    """The inverse of `seconds`, to the microsecond."""
    moment = datetime.min + int((point - DAY * dated) * 10**6) * _TICK
    return moment if dated else moment.time()


def time_span(dated: bool) -> tuple[Number, Number]:
    """The `seconds` of the first and the last time."""
    return (DAY, seconds(datetime.max)) if dated else (0, seconds(time.max))


def other_text(index: int) -> str:
    """One of an endless series of texts that stand for those which no rule names."""
    return f"{OTHER} {index + 1}" if index else OTHER


def is_bounded(variable: Variable) -> bool:
    """Whether it has a range, or must be whole."""
    return variable.type == "integer" or variable.min is not None or variable.max is not None


def unbounded(variable: Variable) -> Variable:
    """The same variable without its range, and free to be a fraction."""
    if not is_bounded(variable):
        return variable
    kind = "number" if variable.type == "integer" else variable.type
    return replace(variable, type=kind, min=None, max=None)


def admits(variable: Variable, value: Value) -> bool:
    """Whether a number keeps to the variable's range and wholeness. Other values always do."""
    if not is_number(value) or not is_numeric(variable):
        return True
    low, high = span(variable)
    return (
        (type(value) is int or not DOMAINS[variable.type].whole)
        and (low is None or low <= value)
        and (high is None or value <= high)
    )


def any_value(variable: Variable) -> Value:
    """One value that it can take, for when it does not matter which."""
    kind = DOMAINS[variable.type]
    if variable.many:
        return ()
    if values := listed(variable):
        return values[0]
    if variable.local:
        return datetime(2000, 1, 1, 12) if variable.shape == "datetime" else time(12)
    if not kind.ordered:
        return OTHER
    low, high = span(variable)
    point = kind.origin if low is None else max(kind.origin, low)
    return kind.at(point if high is None else min(point, high))
