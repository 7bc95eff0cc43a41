"""Which numbers a puzzle is about, and which of them each phrase means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askfirst.problem import Const, Constraint, Expr, Ref, Variable, op
from askfirst.readers.english.puzzles.grammar import Term

MAX_NUMBERS = 6

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SINGLE = {"a", "it", "what", "percent"}


class NotAPuzzle(Exception):
    """The phrases parse, but it is not certain what they refer to."""


@dataclass(frozen=True)
class Unknowns:
    """The variables, what being such numbers implies, and the meaning of each way to name one."""

    variables: tuple[Variable, ...]
    implied: tuple[Constraint, ...]
    named: dict[str, Expr]
    ascending: bool = False

    def the(self, which: str) -> Expr:
        """The number that a phrase names."""
        if which not in self.named:
            raise NotAPuzzle
        return self.named[which]

    def all(self) -> list[Expr]:
        """The numbers of "their sum" or "the numbers"."""
        if len(self.variables) < 2:
            raise NotAPuzzle
        return [Ref(variable.name) for variable in self.variables if variable.name != "half"]


def parts(term: Term) -> Iterator[Term]:
    """The term, and every term inside it."""
    yield term
    for part in term[1:]:
        if isinstance(part, tuple):
            yield from parts(part)


def unknowns_of(items: Sequence[Term], *, whole: bool) -> Unknowns:
    """What a puzzle's facts and questions are about."""
    terms = [part for item in items for part in parts(item)]
    named = Counter(term[1] for term in terms if term[0] == "the")
    groups = [term for term in terms if term[0] == "all"]
    if named["a"] + named["one"] > 1 or named["what"] + named["percent"] > 1:
        raise NotAPuzzle  # Two indefinite numbers may or may not be one.
    if not groups and set(named) <= _SINGLE:
        return _single(named, whole=whole)
    counts = {group[1] for group in groups} - {None} or {2}
    kinds = {group[2] for group in groups} - {"any"}
    if len(counts) > 1 or len(kinds) > 1 or not counts <= set(range(2, MAX_NUMBERS + 1)):
        raise NotAPuzzle
    count = int(counts.pop())
    if kinds:
        return _run(count, kinds.pop())
    in_facts = [part for item in items if item[0] == "eq" for part in parts(item)]
    if in_facts.count(("the", "other")) > 1:
        raise NotAPuzzle
    return _several(count, set(named), whole=whole)


def _variable(name: str, label: str, *, whole: bool) -> Variable:
    return Variable(name, "integer" if whole else "number", label)


def _single(named: Counter[str], *, whole: bool) -> Unknowns:
    if len(named) > 1 and ("percent" in named or {"a", "what"} <= set(named)):
        raise NotAPuzzle
    label = "the percentage" if "percent" in named else "the number"
    variables = (_variable("number", label, whole=whole),) if named else ()
    return Unknowns(variables, (), dict.fromkeys(named, Ref("number")))


def _run(count: int, kind: str) -> Unknowns:
    names = _ORDINALS[:count]
    variables = [_variable(name, f"the {name} number", whole=True) for name in names]
    first, step = Ref("first"), 1 if kind == "consecutive" else 2
    implied = [
        Constraint(
            op("eq", Ref(name), op("add", first, Const(step * place))),
            "implied",
            "the numbers are consecutive",
        )
        for place, name in enumerate(names)
        if place
    ]
    if step == 2:
        label = "half of the first number" + (", less a half," if kind == "odd" else "")
        variables.append(_variable("half", label, whole=True))
        parity = op("add", op("mul", Const(2), Ref("half")), Const(int(kind == "odd")))
        implied.append(Constraint(op("eq", first, parity), "implied", f"the numbers are {kind}"))
    named: dict[str, Expr] = {name: Ref(name) for name in names}
    named |= {"smallest": first, "largest": Ref(names[-1])}
    if count % 2:
        named["middle"] = Ref(names[count // 2])
    return Unknowns(tuple(variables), tuple(implied), named, ascending=True)


def _several(count: int, used: set[str], *, whole: bool) -> Unknowns:
    if count == 2 and used <= {"smallest", "largest"}:
        smaller, larger = Ref("smaller"), Ref("larger")
        variables = [_variable(n, f"the {n} number", whole=whole) for n in ("smaller", "larger")]
        order = Constraint(op("le", smaller, larger), "implied", "the smaller is not the larger")
        named: dict[str, Expr] = {"smallest": smaller, "largest": larger}
        return Unknowns(tuple(variables), (order,), named, ascending=True)
    names = _ORDINALS[:count]
    refs = [Ref(name) for name in names]
    named = {"smallest": op("min", *refs), "largest": op("max", *refs)}
    if count == 2 and "other" in used:
        named |= {"a": refs[0], "one": refs[0], "other": refs[1]}
    else:
        named |= zip(names, refs, strict=True)
    variables = [_variable(name, f"the {name} number", whole=whole) for name in names]
    return Unknowns(tuple(variables), (), named)
