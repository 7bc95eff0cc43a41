"""Which numbers a puzzle is about, and which of them each phrase means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from askfirst.problem import Const, Constraint, Expr, Ref, Variable, op
from askfirst.readers.english.puzzles.terms import (
    ALONE,
    IN_RATIO,
    LETTERS,
    ORDINALS,
    THEM,
    Term,
    parts,
)

MAX_NUMBERS = 6

WANTED = {"what": "the answer", "percent": "the percentage", "fraction": "the fraction"}
"""The unknowns that are questions too, and their labels."""
_SINGLE = {"some", "it", "itself", "what"}
_WHOLE = {"integer", "integers", "whole", "natural", "counting"}
_SIGNS = {
    "positive": ("gt", "positive"),
    "counting": ("gt", "positive"),
    "natural": ("ge", "not negative"),
    "whole": ("ge", "not negative"),
    "negative": ("lt", "negative"),
}
_KINDS = ("number", "integer", "whole", "natural", "real", "consecutive", "even", "odd", "multiple")
"""How the word after a sign begins, if the sign describes the unknowns."""


class NotAPuzzle(Exception):
    """The phrases parse, but it is not certain what they refer to."""


@dataclass(frozen=True)
class Unknowns:
    """The numbers, what being such numbers implies, and the meaning of each way to name one."""

    numbers: tuple[Variable, ...]
    named: dict[str, Expr]
    implied: tuple[Constraint, ...] = ()
    others: tuple[Variable, ...] = ()
    """Variables that are not among "the numbers"."""
    ascending: bool = False

    def the(self, which: str) -> Expr:
        """The number that a phrase names."""
        if which not in self.named:
            raise NotAPuzzle
        return self.named[which]

    def all(self) -> list[Expr]:
        """The numbers of "their sum" or "the numbers"."""
        if len(self.numbers) < 2:
            raise NotAPuzzle
        return [Ref(variable.name) for variable in self.numbers]


def unknowns_of(items: Sequence[Term], words: Sequence[str]) -> Unknowns:
    """What a puzzle's facts and questions are about."""
    terms = [part for item in items for part in parts(item)]
    named = Counter(term[1] for term in terms if term[0] == "the")
    if named["some"] + named["one"] > 1 or sum(named[each] for each in WANTED) > 1:
        raise NotAPuzzle  # Two indefinite numbers may or may not be one.
    used = set(named) - {"percent", "fraction"}
    groups = [term for term in terms if term[0] == "all"]
    if not used.isdisjoint(LETTERS):
        unknowns = _lettered(used, groups)
    elif not groups and used <= _SINGLE:
        unknowns = _single(used)
    else:
        unknowns = _grouped(items, groups, used - {"what"})
    unknowns = _described(unknowns, words, in_ratio=IN_RATIO in terms)
    if ALONE in terms and len(unknowns.numbers) > 1:
        raise NotAPuzzle
    wanted = [name for name in WANTED if name in named and name not in unknowns.named]
    return replace(
        unknowns,
        named=unknowns.named | {name: Ref(name) for name in wanted},
        others=(*unknowns.others, *(Variable(name, "number", WANTED[name]) for name in wanted)),
    )


def _described(unknowns: Unknowns, words: Sequence[str], *, in_ratio: bool) -> Unknowns:
    """The numbers, as whole, positive or negative as the text calls them."""
    signs = [word for word, after in pairwise(words) if word in _SIGNS and after.startswith(_KINDS)]
    whole = not _WHOLE.isdisjoint(words)
    if signs and ("another" in words or len(unknowns.named.keys() & set(LETTERS)) > 1):
        raise NotAPuzzle  # It may be said of only one of them.
    numbers = [replace(each, type="integer") if whole else each for each in unknowns.numbers]
    if in_ratio and "negative" not in signs:
        numbers = [replace(each, min=0) for each in numbers]
    bounds = (
        Constraint(op(test, Ref(each.name), Const(0)), "implied", f"{each.label} is {sign}")
        for test, sign in dict.fromkeys(_SIGNS[word] for word in signs)
        for each in numbers
    )
    return replace(unknowns, numbers=tuple(numbers), implied=(*unknowns.implied, *bounds))


def _single(used: set[str]) -> Unknowns:
    names = used - {"what"} if "some" in used else used
    numbers = (Variable("number", "number", "the number"),) if names else ()
    return Unknowns(numbers, dict.fromkeys(names, Ref("number")))


def _lettered(used: set[str], groups: Sequence[Term]) -> Unknowns:
    if groups:
        raise NotAPuzzle
    letters = [letter for letter in LETTERS if letter in used]
    named: dict[str, Expr] = {letter: Ref(letter) for letter in letters}
    if len(letters) == 1:
        named |= dict.fromkeys(("it", "itself"), Ref(letters[0]))
    if len(letters) > MAX_NUMBERS or ("what" in used and used & {"it", "itself"}):
        raise NotAPuzzle
    return Unknowns(tuple(Variable(letter, "number", letter) for letter in letters), named)


def _grouped(items: Sequence[Term], groups: Sequence[Term], used: set[str]) -> Unknowns:
    counts = {group[1] for group in groups} - {None} or {3 if "third" in used else 2}
    runs = {group[2:] for group in groups if group[2]}
    if len(counts) > 1 or len(runs) > 1 or not counts <= set(range(2, MAX_NUMBERS + 1)):
        raise NotAPuzzle
    if "last" in used and not any(group[1] for group in groups):
        raise NotAPuzzle
    count = counts.pop()
    facts = [list(parts(item)) for item in items if item[0] == "eq"]
    if sum(each.count(("the", "other")) for each in facts) > 1:
        raise NotAPuzzle
    if count > 2 and _may_mean_some(facts, count):
        raise NotAPuzzle
    return _run(count, *runs.pop()) if runs else _several(count, used)


def _may_mean_some(facts: Sequence[list[Term]], count: int) -> bool:
    """Whether "their" follows the naming of some of the numbers, and not of all."""
    named: set[str] = set()
    for terms in facts:
        if THEM in terms and 1 < len(named) < count:
            return True
        named.update(term[1] for term in terms if term[0] == "the")
    return False


def _numbered(names: Sequence[str]) -> tuple[Variable, ...]:
    return tuple(Variable(name, "number", f"the {name} number") for name in names)


def _run(count: int, gap: int, remainder: int) -> Unknowns:
    """Whole numbers that go up by the gap."""
    names = ORDINALS[:count]
    first = Ref("first")
    implied = [
        Constraint(
            op("eq", Ref(name), op("add", first, Const(gap * place))),
            "implied",
            "the numbers are consecutive",
        )
        for place, name in enumerate(names)
        if place
    ]
    others = []
    if gap > 1:
        kind = "odd" if remainder else "even" if gap == 2 else f"multiples of {gap}"
        others.append(Variable("times", "integer", f"how many times {gap} goes into the first"))
        form = op("add", op("mul", Const(gap), Ref("times")), Const(remainder))
        implied.append(Constraint(op("eq", first, form), "implied", f"the numbers are {kind}"))
    named: dict[str, Expr] = {name: Ref(name) for name in names}
    named |= {"smallest": first, "largest": Ref(names[-1]), "last": Ref(names[-1])}
    if count % 2:
        named["middle"] = Ref(names[count // 2])
    numbers = tuple(replace(each, type="integer") for each in _numbered(names))
    return Unknowns(numbers, named, tuple(implied), tuple(others), ascending=True)


def _several(count: int, used: set[str]) -> Unknowns:
    """Numbers that only the facts tie together."""
    if count == 2 and used <= {"smallest", "largest"}:
        smaller, larger = Ref("smaller"), Ref("larger")
        order = Constraint(op("le", smaller, larger), "implied", "the smaller is not the larger")
        by_size: dict[str, Expr] = {"smallest": smaller, "largest": larger}
        return Unknowns(_numbered(("smaller", "larger")), by_size, (order,), ascending=True)
    refs = [Ref(name) for name in ORDINALS[:count]]
    named: dict[str, Expr] = {"smallest": op("min", *refs), "largest": op("max", *refs)}
    for names, ref in zip(_names(count, used), refs, strict=True):
        named |= dict.fromkeys(names, ref)
    return Unknowns(_numbered(ORDINALS[:count]), named)


def _names(count: int, used: set[str]) -> list[tuple[str, ...]]:
    """The ways to name each number. An ordinal means nothing where the text gives no order."""
    given = sum(name.startswith("given") for name in used)
    if given:
        rest = ("other", "last", ORDINALS[given]) if given == count - 1 else ()
        return [(f"given {at}",) if at < given else rest for at in range(count)]
    if count == 2 and "a second" in used:
        return [("some", "one", "first"), ("a second", "second")]
    if count == 2 and not used.isdisjoint(("one", "other")):
        if used.isdisjoint(("some", "one")):
            raise NotAPuzzle
        return [("some", "one"), ("other",)]
    return [(name, "last") if name == ORDINALS[count - 1] else (name,) for name in ORDINALS[:count]]
