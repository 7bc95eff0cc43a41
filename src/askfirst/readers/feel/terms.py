"""Typed expressions, and FEEL's operators on them.

Each operator picks the core operator where the types allow, and notes what it reveals about an
input whose type was never declared.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from askfirst.problem import Const, Expr, Op, Ref, Undefined, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.operators.feel import Kind
from askfirst.problem.operators.feel.conversions import PROPERTIES
from askfirst.problem.operators.feel.loops import loop
from askfirst.problem.operators.feel.signatures import MAX_SIZE, MAX_VALUE_DEPTH, size_of
from askfirst.readers.feel.evidence import Evidence, Sign
from askfirst.readers.feel.syntax import Unsupported
from askfirst.readers.feel.types import ANY, BOOLEAN, DATE, NUMBER, STRING, Type, common, type_of

_COMPARISONS = {"=": "eq", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_ARITHMETIC = {
    "+": ("add", "feel.add"),
    "-": ("sub", "feel.subtract"),
    "*": ("mul", "feel.multiply"),
    "/": ("div", "feel.divide"),
}
_MOMENTS = ("date", "time", "datetime")
_DURATIONS = ("days", "months")
_SMALL_POWER = 4
_PROPERTY_TYPES = {
    "time offset": Type("days"),
    "timezone": STRING,
    **dict.fromkeys(("start", "end"), ANY),
    **dict.fromkeys(("start included", "end included"), BOOLEAN),
}


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """An expression, and what is known of it."""

    expr: Expr
    type: Type
    inputs: tuple[Evidence, ...] = ()
    """The inputs whose value it may be, unchanged."""
    part: Callable[[str], Term] | None = None
    """Gives one field without working out the others."""
    missing: Term | None = None
    """Whether it is null, if that can be told without working it out."""
    items: Sequence[Term] | None = None
    """The items of a list that is written out."""
    size: int = 1
    """The values in it, and `depth` their nesting, as far as they are written out."""
    depth: int = 0
    reveal: Callable[[Type], None] | None = None
    """For a sum or difference of unknown type: passes what is learnt of it to its operands."""
    function: Any = None
    """The `scopes.Function` that it is, so that a call of it can be copied in place."""

    @property
    def is_true(self) -> bool:
        """Whether it is known to be true."""
        return isinstance(self.expr, Const) and self.expr.value is True

    @property
    def kind(self) -> Kind:
        """The kind of its type."""
        return self.type.kind

    def must_be(self, wanted: Type) -> None:
        """Note that it is used in a way that suits only this type."""
        if wanted.kind not in ("any", "null"):
            for each in self.inputs:
                each.used_as(wanted.kind)
            self.is_likely(wanted)

    def is_likely(self, likely: Type, sign: Sign = Sign.STRONG) -> None:
        """Note the type to give it if nothing settles that."""
        if likely.kind not in ("any", "null"):
            for each in self.inputs:
                each.guessed_as(likely, sign)
            if self.reveal and sign is Sign.STRONG and likely.kind != "number":
                self.reveal(likely)


def constant(value: Value) -> Term:
    """A known value."""
    known = type_of(value)
    return Term(Const(value), known, size=size_of(value) if known.item or known.fields else 1)


TRUE, FALSE, NULL = constant(True), constant(False), constant(None)


def apply(operator: str, result: Type, *args: Term) -> Term:
    """An operator applied, and worked out at once if its arguments are known."""
    return settled(Op(operator, tuple(arg.expr for arg in args)), result)


def settled(expr: Op, result: Type) -> Term:
    """An operation as a constant, if its arguments are constants and it has a value."""
    if all(isinstance(arg, Const) for arg in expr.args):
        value = Evaluation({}, {})(expr)
        if not isinstance(value, Undefined):
            return constant(value)
    return Term(expr, result)


def looped(name: str, items: Term, bound: Sequence[Ref], body: Term, result: Type) -> Term:
    """A loop that runs once its list is known. Its body uses the `bound` references."""
    return settled(loop(name, items.expr, bound, body.expr), result)


def connect(operator: str, operands: Sequence[Term]) -> Term:
    """`and` or `or`, in three-valued logic."""
    for operand in operands:
        operand.must_be(BOOLEAN)
    if len(operands) == 1 and operands[0].kind == "boolean":
        return operands[0]
    return apply(operator, BOOLEAN, *operands)


def negate(term: Term) -> Term:
    """`not`."""
    term.must_be(BOOLEAN)
    return apply("not", BOOLEAN, term)


def choose(test: Term, then: Term, otherwise: Term) -> Term:
    """`if`: anything but true takes the second branch."""
    test.must_be(BOOLEAN)
    if isinstance(test.expr, Const):
        return then if test.is_true else otherwise
    then.is_likely(otherwise.type, Sign.FAINT)
    otherwise.is_likely(then.type, Sign.FAINT)
    return Term(
        Op("if", (test.expr, then.expr, otherwise.expr)),
        common((then.type, otherwise.type)),
        tuple(dict.fromkeys(then.inputs + otherwise.inputs)),
        part=cache(lambda name: choose(test, path(then, name), path(otherwise, name))),
        size=max(then.size, otherwise.size),
        depth=max(then.depth, otherwise.depth),
    )


def only_if(condition: Term, value: Term) -> Term:
    """The value, or null unless a condition holds."""
    return choose(condition, value, NULL)


def is_blank(term: Term) -> Term:
    """Whether a value is null."""
    return term.missing or apply("eq", BOOLEAN, term, NULL)


def is_null(term: Term) -> Term:
    """The model's own test for null, which lets the input turn out null."""
    for each in term.inputs:
        each.nullable = True
    return is_blank(term)


def is_instance(term: Term, wanted: Type) -> Term:
    """Whether a value is of a type, and not null."""
    return apply("feel.instance_of", BOOLEAN, term, constant(wanted.shape))


def compare(sign: str, left: Term, right: Term) -> Term:
    """`=`, `!=`, `<` and the rest."""
    if sign == "!=":
        return negate(compare("=", left, right))
    if sign == "=" and "null" in (left.kind, right.kind):
        return is_null(right if left.kind == "null" else left)
    for one, other in ((left, right), (right, left)):
        one.must_be(other.type)
        if sign != "=":
            one.is_likely(NUMBER, Sign.USUAL)
    operator, kinds = _COMPARISONS[sign], {left.kind, right.kind}
    timed = left.type.is_timed or right.type.is_timed
    if timed and sign == "=":
        return apply("feel.equal", BOOLEAN, left, right)
    if timed and kinds <= {*_MOMENTS, "any"}:
        return apply(operator, BOOLEAN, apply("feel.lead", NUMBER, left, right), constant(0))
    return apply(operator, BOOLEAN, left, right)


def arithmetic(sign: str, left: Term, right: Term, standard: bool) -> Term:
    """`+`, `-`, `*`, `/` and `**`."""
    if sign == "**":
        return _power(left, right)
    kinds = {left.kind, right.kind}
    additive = sign in "+-"
    for one, other in ((left, right), (right, left)):
        if additive and other.kind in ("number", "string"):
            one.must_be(other.type)
        elif additive and other.kind in _DURATIONS:
            one.is_likely(DATE)
        elif sign == "-" and other.kind in _MOMENTS:
            one.is_likely(other.type)
        elif other.kind not in _MOMENTS:
            one.is_likely(NUMBER, Sign.USUAL if additive else Sign.STRONG)
        else:
            one.is_likely(Type("days"))
    core, general = _ARITHMETIC[sign]
    if kinds <= {"number", "null"} or (additive and "number" in kinds):
        return divided(core, left, right) if sign == "/" else apply(core, NUMBER, left, right)
    may_mix = kinds <= {"any", "date", "datetime"} and (len(kinds) > 1 or "any" in kinds)
    general = "feel.minus" if standard and sign == "-" and may_mix else general
    result = apply(general, _result(sign, left.kind, right.kind), left, right)
    unknown = additive and result.kind == "any"
    return replace(result, reveal=partial(_reveal, sign, left, right)) if unknown else result


def _reveal(sign: str, left: Term, right: Term, result: Type) -> None:
    if result.kind in _MOMENTS:
        likely = (result, Type("days"))
    else:
        likely = (DATE, DATE) if (sign, result.kind) == ("-", "days") else (result, result)
    left.is_likely(likely[0])
    right.is_likely(likely[1])


def divided(operator: str, dividend: Term, divisor: Term) -> Term:
    """`div` or `mod`, which in FEEL give null for a divisor of zero."""
    by_zero = apply("eq", BOOLEAN, divisor, constant(0))
    return choose(by_zero, NULL, apply(operator, NUMBER, dividend, divisor))


def _power(base: Term, exponent: Term) -> Term:
    base.must_be(NUMBER)
    exponent.must_be(NUMBER)
    small = isinstance(exponent.expr, Const) and exponent.expr.value in range(1, _SMALL_POWER + 1)
    return apply("pow" if small else "feel.power", NUMBER, base, exponent)


def _result(sign: str, left: Kind, right: Kind) -> Type:
    if "string" in (left, right):
        return Type("string")
    if "any" in (left, right):
        return ANY
    if sign == "-" and left in _MOMENTS and right in _MOMENTS:
        return Type("days")
    if sign == "/" and right in _DURATIONS:
        return NUMBER
    return Type(right if right in _MOMENTS or left == "number" else left)


def minus(term: Term) -> Term:
    """Unary `-`."""
    term.is_likely(NUMBER)
    return apply("neg" if term.kind == "number" else "feel.negate", Type(term.kind), term)


def make_range(form: str, start: Term, end: Term) -> Term:
    """`[1..5)`, or `< 5` as a value."""
    for one, other in ((start, end), (end, start)):
        one.is_likely(NUMBER if other.kind in ("any", "null") else other.type, Sign.USUAL)
    ends = common((start.type, end.type))
    return apply("feel.interval", Type("range", ends), constant(form), start, end)


def make_list(items: Sequence[Term]) -> Term:
    """`[a, b]`."""
    size, depth = _extent(items)
    listed = apply("list", Type("list", common(item.type for item in items)), *items)
    return replace(listed, items=items, size=size, depth=depth)


def _extent(parts: Collection[Term]) -> tuple[int, int]:
    size = 1 + sum(max(part.size, part.type.size) for part in parts)
    depth = 1 + max((part.depth for part in parts), default=0)
    if size > MAX_SIZE or depth > MAX_VALUE_DEPTH:
        raise Unsupported(f"a value may have {MAX_SIZE:,} parts, and nest {MAX_VALUE_DEPTH} deep")
    return size, depth


def items_of(term: Term) -> Sequence[Term] | None:
    """A list's items, if it is known how many there are."""
    if term.items is None and isinstance(term.expr, Const) and isinstance(term.expr.value, tuple):
        return [constant(item) for item in term.expr.value]
    return term.items


def make_record(fields: Mapping[str, Term]) -> Term:
    """`{a: 1}`."""
    size, depth = _extent(fields.values())
    shape = Type("context", fields={name: term.type for name, term in fields.items()})
    whole = apply("record", shape, constant(tuple(fields)), *fields.values())
    return replace(
        whole, part=lambda name: fields.get(name, NULL), missing=FALSE, size=size, depth=depth
    )


def path(term: Term, name: str) -> Term:
    """`term.name`: a field, that field of each item, or a part of a date, time or duration."""
    if term.kind == "date" and term.inputs and name in PROPERTIES["time"]:
        term.must_be(Type("datetime"))  # Camunda's `date` is a date and time.
        term = replace(term, type=Type("datetime"))
    if name in PROPERTIES.get(term.kind, ()):
        return apply("feel.path", _PROPERTY_TYPES.get(name, NUMBER), term, constant(name))
    if term.kind not in ("any", "context", "list", "null"):
        if term.inputs and term.inputs[0].declared:
            owner = term.inputs[0].name
            raise Unsupported(f"{owner} is a {term.kind}, which has no field `{name}`")
        if not term.part:
            return NULL
    if term.reveal and name in PROPERTIES["days"]:
        term.reveal(Type("days"))
    if term.part and not (term.kind == "list" and term.inputs):
        return term.part(name)
    if term.kind == "context":
        return apply("field", term.type.fields.get(name, ANY), term, constant(name))
    each = (term.type.item or ANY).fields.get(name, ANY)
    result = Type("list", each) if term.kind == "list" else ANY
    return apply("feel.path", result, term, constant(name))
