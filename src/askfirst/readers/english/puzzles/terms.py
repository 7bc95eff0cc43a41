"""What phrases of arithmetic mean, and how meanings are put together.

A function that returns None declines a reading which people do not agree on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from askfirst.readers.english.puzzles.chart import Word

Term: TypeAlias = tuple[Any, ...]
"""An operator and its operands; ("number", value); ("the", which unknown); or a group.

A group is ("all", how many or None, the step between them or 0, the first's remainder by the step).
A sentence is a tuple of items: ("eq", left, right), ("ask", *terms), ("about", *terms), ("solve",).
"""

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
LETTERS = tuple("abcdkmnpqrtwxyz")
MAX_EXPONENT = 20

RESULT: Term = ("result",)
"""What the steps before this one have made."""
SOME: Term = ("the", "some")
"""A number that is new to the text."""
IT: Term = ("the", "it")
"""The number that was spoken of."""
ITSELF: Term = ("the", "itself")
"""A pronoun, which after a step may mean the number or the result."""
THEM: Term = ("all", None, 0, 0)
PERCENT: Term = ("the", "percent")
WHAT: Term = ("the", "what")
GAP: Term = ("bracket", WHAT)
"""A lone "what" in a calculation."""
ALONE: Term = ("alone",)
"""The reading holds only if the puzzle has one number."""
IN_RATIO: Term = ("in ratio",)
SOLVE: Term = (("solve",),)


def parts(term: Term) -> Iterator[Term]:
    """The term, and every term inside it."""
    yield term
    for part in term[1:]:
        if isinstance(part, tuple):
            yield from parts(part)


def same(meaning: Any) -> Any:
    """The meaning of the only part."""
    return meaning


def always(meaning: Any) -> Callable[[], Any]:
    """The meaning of fixed words."""
    return lambda: meaning


def the(which: str) -> Callable[[], Term]:
    """Words that name an unknown."""
    return always(("the", which))


def apply(name: str) -> Callable[..., Term]:
    """An operator on the parts, in their order."""
    return lambda *operands: (name, *operands)


def backwards(name: str) -> Callable[[Term, Term], Term]:
    """An operator whose second operand is said first."""
    return lambda right, left: (name, left, right)


def listed(*terms: Term) -> Term:
    """The parts, as a list."""
    return terms


def extended(terms: Term, last: Term) -> Term:
    """A list, with one more."""
    return (*terms, last)


def over(name: str) -> Callable[[Term], Term]:
    """An operator on a list."""
    return lambda terms: (name, *terms)


def measure(name: str, terms: Term) -> Term:
    """A named operator on a list."""
    return (name, *terms)


def step(name: str) -> Callable[[Term], Term]:
    """An operator on the result so far."""
    return lambda term: (name, RESULT, term)


def number(word: Word) -> Term:
    """A number, marked if it is a fraction by its form."""
    worded = "/" in word.text or not word.text[-1].isdigit()
    part = word.value is not None and word.value.denominator > 1
    return ("fraction" if worded and part else "number", word.value)


def times(factor: Any) -> Callable[[Term], Term]:
    """A fixed multiple."""
    return lambda term: ("mul", ("number", factor), term)


def change(name: str) -> Callable[[Term, Term], Term | None]:
    """Not by a bare fraction: "increased by a third" may mean by a third of itself."""
    return lambda whole, by: None if by[0] == "fraction" else (name, whole, by)


def than(name: str) -> Callable[[Term, Term], Term | None]:
    """A change that is said before what it changes."""
    return lambda by, whole: change(name)(whole, by)


def multiple_of_change(name: str) -> Callable[[Term, Term], Term | None]:
    """The reading of "3 times a number increased by 2" in which the increase comes first."""

    def read(multiple: Term, by: Term) -> Term | None:
        if multiple[0] != "mul" or len(multiple) != 3 or multiple[2][0] != "the":
            return None
        changed = change(name)(multiple[2], by)
        return changed and ("mul", multiple[1], changed)

    return read


def part_of(share: Term, whole: Term) -> Term | None:
    """Not with a whole number: "3 of a number" is no multiple."""
    return ("mul", share, whole) if share[1].denominator > 1 else None


def percent_of(share: Term, whole: Term) -> Term:
    """So many hundredths of the whole."""
    return ("mul", ("div", share, ("number", 100)), whole)


def percent_change(name: str) -> Callable[[Term, Term], Term]:
    """The whole, changed by a percentage of itself."""
    return lambda whole, share: percent_of((name, ("number", 100), share), whole)


def product(left: Term, right: Term) -> Term | None:
    """In "the sum of 4 and 3 times a number", nobody means 7 times it."""
    listed = left[0] in ("add", "difference") and all(part[0] == "number" for part in left[1:])
    return None if listed and right[0] == "the" else ("mul", left, right)


def coefficient(factor: Word, term: Term) -> Term | None:
    """Not a fraction: "1/2x" may have x above the line or below it."""
    return None if "/" in factor.text else ("beside", number(factor), term)


def divided(top: Term, bottom: Term) -> Term | None:
    """Not by a product without a sign: "6 ÷ 2(1 + 2)" is read two ways."""
    return None if bottom[0] == "beside" else ("div", top, bottom)


def power(base: Term, exponent: Term) -> Term | None:
    """Not of a negative or a fraction as written, whose sign or top alone may be meant."""
    doubtful = base[0] in ("fraction", "neg", "pow") or (base[0] == "number" and base[1] < 0)
    small = exponent[0] == "number" and exponent[1] in range(1, MAX_EXPONENT + 1)
    return ("pow", base, exponent) if small and not doubtful else None


def raised(exponent: int) -> Callable[[Term], Term]:
    """A fixed power."""
    return lambda base: ("pow", base, ("number", exponent))


def group(gap: int, remainder: int = 0) -> Callable[..., Term]:
    """So many numbers, this far apart."""
    return lambda count=None: (("all", count and count.value, gap, remainder),)


def multiples(count: Word, of: Word) -> Term | None:
    """Consecutive multiples of a counting number."""
    return group(of.value)(count) if isinstance(of.value, int) and of.value > 0 else None


def then(so_far: Term, *steps: Term) -> Term | None:
    """The steps, applied in turn to what came before them."""
    for each in steps:
        if so_far[0] != "the" and ITSELF in parts(each):
            return None
        so_far = _replaced(each, RESULT, so_far)
    return so_far


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    return tuple(_replaced(part, old, new) if isinstance(part, tuple) else part for part in term)


def fact(left: Term, right: Term) -> Term:
    """The two are equal."""
    return (("eq", left, right),)


def fact_after(start: Term, change: Term, value: Term) -> Term | None:
    """A step takes the start to the value."""
    result = then(start, change)
    return result and fact(result, value)


def facts_of(subjects: Term, said: Term) -> Term:
    """What is said of "them", with the group that it is said of."""
    return about(*subjects) + said


def division(whole: Term, divisor: Word, quotient: Word, remainder: Word) -> Term | None:
    """A division of counting numbers that leaves a remainder."""
    by, count, left = divisor.value, quotient.value, remainder.value
    if isinstance(by, int) and isinstance(count, int) and isinstance(left, int):
        made = ("add", ("mul", number(divisor), number(quotient)), number(remainder))
        return fact(whole, made) if count >= 0 and 0 <= left < by else None
    return None


def in_ratio(shares: Term) -> Term | None:
    """The numbers, in their order, are as these shares."""
    if len(shares) > len(ORDINALS) or any(share[1] <= 0 for share in shares):
        return None
    members = [(("the", name), share) for name, share in zip(ORDINALS, shares, strict=False)]
    equations = tuple(
        ("eq", ("mul", later, one), ("mul", earlier, other))
        for (one, earlier), (other, later) in pairwise(members)
    )
    return about(("all", len(shares), 0, 0), IN_RATIO) + equations


def some_are(count: Word, subjects: Term, values: Term) -> Term | None:
    """Some of the numbers are given, in no order."""
    given = tuple(("eq", ("the", f"given {at}"), value) for at, value in enumerate(values))
    return about(*subjects) + given if count.value == len(values) else None


def ask(*terms: Term) -> Term:
    """These are wanted."""
    return (("ask", *terms),)


def about(*terms: Term) -> Term:
    """These are spoken of."""
    return (("about", *terms),)


def ratio_of(subjects: Term, shares: Term) -> Term | None:
    """These numbers are as these shares."""
    said = in_ratio(shares)
    return said and facts_of(subjects, said)


def split(total: Term, subjects: Term, said: Term) -> Term:
    """The parts of a total are wanted."""
    return fact(("add", *subjects), total) + said + SOLVE


def as_percent(part: Term, whole: Term) -> Term:
    """The part is the wanted percentage of the whole."""
    return fact(part, percent_of(PERCENT, whole))


def on_picked(picked: Term, action: Term) -> Term | None:
    """A first step that says "the number" for the one just picked."""
    return _replaced(action, IT, picked) if IT in parts(action) else None


def ends_in(done: Term, operator: str, value: Term) -> Term | None:
    """After a change to one of several numbers, "the sum" may be that of them all."""
    named = {part for part in parts(done) if part[0] == "the"}
    proviso = about(ALONE) if len(named) == 1 else ()
    return fact(done, value) + proviso if done[0] == operator else None


def split_in_ratio(total: Term, shares: Term) -> Term | None:
    """The parts of a total, which are as these shares, are wanted."""
    said = in_ratio(shares)
    return said and split(total, (THEM,), said)


def percent_moved(sign: int) -> Callable[[Term, Term], Term | None]:
    """The percentage by which a positive number rises or falls, if it does."""

    def read(old: Term, new: Term) -> Term | None:
        moved = ("sub", new, old) if sign > 0 else ("sub", old, new)
        return as_percent(moved, old) if old[1] > 0 and sign * (new[1] - old[1]) > 0 else None

    return read


def statement(left: Term, right: Term) -> Term | None:
    """A fact, unless one side is only "what"."""
    return None if GAP in (left, right) else fact(left, right)


def remainder(done: Term) -> Term | None:
    """What a division leaves over is wanted."""
    return ask(("mod", *done[1:])) if done[0] == "div" else None


def proportion(left: Term, right: Term, shares: Term) -> Term | None:
    """One amount is to another as two shares are."""
    if len(shares) != 2 or any(share[1] <= 0 for share in shares):
        return None
    return fact(("mul", shares[1], left), ("mul", shares[0], right))


def sought(unknown: Term, facts: Term | None) -> Term | None:
    """The unknown that these facts describe is wanted."""
    return facts and facts + ask(IT if unknown == SOME else unknown)
