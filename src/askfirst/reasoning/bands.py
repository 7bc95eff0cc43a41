"""Bands: the ranges of one number or date within which nothing that is still open can differ."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from askfirst.problem import Bound, Goal, Number, Variable
from askfirst.problem.bounds import End
from askfirst.problem.domains import admits, domain, on_a_line, span
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.shapes import position
from askfirst.problem.values import identity
from askfirst.reasoning.cells import cut
from askfirst.reasoning.circuit.restriction import MAX_RECURSION, Restriction
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import Term, nodes, subject, support_of
from askfirst.reasoning.crossings import crossings
from askfirst.reasoning.outcomes import Banding
from askfirst.reasoning.planning.remaining import Remaining
from askfirst.reasoning.rule_analysis import RuleAnalysis
from askfirst.reasoning.variants import variants

MAX_LIMITS = 40
"""A number with more thresholds than this is taken to be needed exactly."""
MAX_COMPARED = 2_000
"""About how many terms are worked through to show that neighbouring bands come to the same."""


def bands(analysis: RuleAnalysis, slot: str, goals: Sequence[Goal]) -> Banding:
    """What matters about an unknown fact to some open goals."""
    if (key := (slot, *goals)) not in analysis.bandings:
        variable = analysis.circuit.variables[slot]
        found = None
        if on_a_line(variable.value):
            is_bounded = slot in analysis.premises.given_bounds
            found = _banding(variable, analysis.remaining(*goals), is_bounded=is_bounded)
        analysis.bandings[key] = found or Banding()
    return analysis.bandings[key]


def _banding(variable: Term, remaining: Remaining, *, is_bounded: bool) -> Banding | None:
    declared, bit = variable.value, variable.support
    goals, required = remaining.goals, [remaining.constraint]
    if not remaining.constraint.support & support_of(goals) & ~bit:
        # Then it does not matter what this fact says about others.
        parts = required[0].args if required[0].op == "and" else required
        required = [each for each in parts if each.support == bit]
    others = [*remaining.whens.values(), *required]
    if (uses := _uses([*goals, *others], variable)) is None:
        amounts = [term for term in goals if term.shape.sort in ("number", "date")]
        if is_bounded:
            amounts = [*map(_with_no_others(variable, amounts), amounts)]
        return Banding(sets_amount=any(_is_computed(term, variable) for term in amounts))
    cells = _cells(declared, uses.limits)
    if len(cells) * len(uses.parts) > 2 * MAX_COMPARED:
        return None
    is_small = uses.size * len(cells) < 2 * MAX_COMPARED
    keys: dict[Hashable, int] = {}

    def signature(cell: _Cell) -> tuple[Hashable, ...]:
        sample = Sample({variable: cell.point}, lambda _: None)
        return tuple([(identity(sample(part)),) for part in uses.parts])

    def are_alike(one: _Outlook, other: _Outlook) -> bool:
        if not is_small or any(one(goal) != other(goal) for goal in goals):
            return False
        settled = all(isinstance(one(goal), tuple) for goal in goals)
        return settled or all(one(term) == other(term) for term in others)

    found: list[Bound] = []
    before = None
    for values, group in groupby(cells, signature):
        run, outlook = [*group], _Outlook(bit, uses, values, keys)
        if _NO in map(outlook, required):
            before = None
            continue
        start = found.pop() if before and are_alike(before, outlook) else run[0].extent
        found.append(_joined(start, run[-1].extent))
        before = outlook
    if len(found) < 2 or all(band.within(declared).only is not None for band in found):
        return None
    return Banding(tuple(_plainly(band, declared, uses.limits) for band in found))


class _Uses(NamedTuple):
    """How some terms use one variable."""

    parts: list[Term]
    """The largest terms that hold no other."""
    limits: set[Number]
    """The points at which one of the parts can change."""
    size: int
    variants: Mapping[Term, Sequence[Term]]
    """For a test against limits that other facts choose, the parts that it can come to."""


def _uses(roots: Sequence[Term], variable: Term) -> _Uses | None:
    """None if a part can take many values. Depth first, so that this is soon seen."""
    bit, parts, computed = variable.support, [], []
    limits: set[Number] = set()
    known: dict[Term, list[Number] | None] = {}
    seen: set[Term] = set()
    chosen: dict[Term, Sequence[Term]] = {}
    waiting = [iter(roots)]
    while waiting:
        for term in waiting[-1]:
            if not term.support & bit or term in seen:
                continue
            seen.add(term)
            if term is variable or term.depth > MAX_RECURSION:
                return None
            if term.support != bit:
                is_test = term.op in COMPARISONS and _is_computed(term, variable)
                if is_test and (found := variants(term, variable)):
                    chosen[term] = found
                waiting.append(iter(chosen.get(term, term.args)))
                break
            parts.append(term)
            points = _thresholds(term, variable, known)
            computed += [term] * (points is None)
            limits.update(points or ())
            if len(limits) > MAX_LIMITS:
                return None
        else:
            waiting.pop()
    for term in sorted(computed, key=lambda term: term.shape.sort == "boolean"):
        points = crossings(term, span(variable.value)) if variable.shape.sort == "number" else None
        if points is None:
            return None
        limits.update(points)
    return _Uses(parts, limits, len(seen), chosen)


def _thresholds(
    term: Term, variable: Term, known: dict[Term, list[Number] | None]
) -> list[Number] | None:
    """The constants that a term tests the variable against, if it does nothing else with it."""
    if term is variable:
        return None
    if subject(term) is variable:
        limit, kind = term.args[1].value, domain(variable.value)
        return [position(e) for e in (limit if term.op == "in" else [limit]) if kind.holds(e)]
    if term not in known:
        inner = [_thresholds(arg, variable, known) for arg in term.args if arg.support]
        known[term] = None if None in inner else [*{at for each in inner for at in each or ()}]
    return known[term]


def _with_no_others(variable: Term, roots: Sequence[Term]) -> Restriction:
    """Takes the other amounts in a variable's unit to be 0, as they often turn out to be.

    Savings under a threshold set no amount then, though with other capital they might.
    """
    others = (term for term in nodes(roots) if term.op == "var" and term is not variable)
    alike = (t for t in others if t.value.type == "number" and t.value.unit == variable.value.unit)
    return Restriction({term: 0 for term in alike if admits(term.value, 0)})


def _is_computed(term: Term, variable: Term) -> bool:
    """Whether a number is worked out from a variable, and not only picked by tests of it."""
    found, seen = [term], {term}
    for each in found:
        for arg in each.args:
            if arg.support & variable.support and arg.shape.sort != "boolean" and arg not in seen:
                seen.add(arg)
                found.append(arg)
    return variable in seen


_YES, _NO = (identity(True),), (identity(False),)


class _Outlook:
    """Keys for terms, given the keys of their parts that hold one variable.

    A constant's key is a tuple. Two cells give a term one key only if it is the same in both.
    """

    def __init__(
        self, bit: int, uses: _Uses, values: Sequence[Hashable], keys: dict[Hashable, int]
    ) -> None:
        self._bit = bit
        self._keys = keys
        self._variants = uses.variants
        self._done = dict(zip(uses.parts, values, strict=True))

    def __call__(self, term: Term) -> Hashable:
        if not term.support & self._bit:
            return term if term.support else (identity(term.value),)
        if (key := self._done.get(term)) is None:
            key = self._done[term] = self._key(term)
        return key

    def _key(self, term: Term) -> Hashable:
        if term in self._variants:
            ways = [*map(self, self._variants[term])]
            is_one = len(set(ways)) == 1
            return ways[0] if is_one else self._keys.setdefault((term, *ways), len(self._keys))
        op, args = term.op, [self(arg) for arg in term.args]
        if op in ("and", "or"):
            decisive, neutral = (_YES, _NO) if op == "or" else (_NO, _YES)
            if decisive in args and not term.shape.risky:
                return decisive
            args = [arg for arg in args if arg != neutral]
            if len(args) < 2:
                return args[0] if args else neutral
        elif op == "not" and args[0] in (_YES, _NO):
            return _NO if args[0] == _YES else _YES
        elif op in ("first", "table"):
            rows = [row for row in zip(args[::2], args[1::2], strict=False) if row[0] != _NO]
            default = args[-1]
            if op == "first":
                at = next((n for n, row in enumerate(rows) if row[0] == _YES), len(rows))
                rows, default = rows[:at], rows[at][1] if at < len(rows) else default
                if not term.shape.risky and all(then == default for _, then in rows):
                    return default
            args = [*rows, default]
        return self._keys.setdefault((op, *args), len(self._keys))


class _Cell(NamedTuple):
    point: End
    extent: Bound


def _cells(declared: Variable, limits: set[Number]) -> list[_Cell]:
    kind, (low, high) = domain(declared), span(declared)
    cells = cut(limits, (low, high), whole=kind.whole)
    if kind.whole:
        extents = [Bound(kind.at(cell.start), kind.at(cell.stop - 1)) for cell in cells]
    else:
        extents = [Bound(a, b, a != b, a != b) for _, a, b in cells]
    if low is None:
        extents[0] = Bound(None, extents[1].low, False, True)
    if high is None:
        extents[-1] = Bound(extents[-2].high, None, True)
    return [_Cell(kind.at(c.point), extent) for c, extent in zip(cells, extents, strict=True)]


def _joined(first: Bound, last: Bound) -> Bound:
    return Bound(first.low, last.high, first.low_strict, last.high_strict)


def _plainly(band: Bound, declared: Variable, limits: set[Number]) -> Bound:
    """A band at an end of the range as one limit, in the rule's own figure: "under 18"."""
    kind, inside = domain(declared), band.within(declared)
    whole, (low, high) = Bound().within(declared), (inside.low, inside.high)
    if inside.only is not None:
        return inside
    if high is not None and (low, inside.low_strict) == (whole.low, False):
        if kind.whole and position(high) + 1 in limits:
            return Bound(high=kind.at(position(high) + 1), high_strict=True)
        return replace(inside, low=None)
    if low is not None and (high, inside.high_strict) == (whole.high, False):
        if kind.whole and position(low) not in limits:
            return Bound(kind.at(position(low) - 1), low_strict=True)
        return replace(inside, high=None)
    return inside
