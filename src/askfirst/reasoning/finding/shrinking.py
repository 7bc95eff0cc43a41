"""Making a case small: short lists, plain values, round numbers, and no fact to spare."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from fractions import Fraction

from askfirst.problem import TODAY, Expr, Number, Ref, Value, Variable
from askfirst.problem.domains import domain, listed, on_a_line
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.shapes import position
from askfirst.problem.values import identity
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import nodes
from askfirst.reasoning.finding.draws import plainest, within
from askfirst.reasoning.finding.finder import Finder
from askfirst.reasoning.finding.graph import Question
from askfirst.reasoning.proofs.minimal import minimal
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.world import World

MAX_WORK = 2_000_000
"""About how many nodes are evaluated to make one case plainer, or to leave out its facts."""
ROUNDS = 3
MAX_PLACES = 8


def smallest(finder: Finder, question: Question, world: World, *also: Expr) -> World:
    """A case as good as this one, today's if one is found, with lists as short as can be found.

    The facts that only `also` rest on are made plain too.
    """
    world = _shortest(finder, question, world)
    if also:
        kept = finder.support(*question.roots, *finder.linked(*question.roots))
        free = {term.value.name: term.value for term in finder.support(*also) if term not in kept}
        plain = {name: plainest(each, finder.today) for name, each in free.items()}
        trial = Evaluation(other := World(world | plain, finder.variables), {})
        return other if all(trial(each) is True for each in finder.requirements) else world
    return world


def _shortest(finder: Finder, question: Question, world: World) -> World:
    world = _plainer(finder, question, world)
    variables = [term.value for term in finder.support(*question.roots)]
    lists = [each for each in variables if each.type == "list"]
    day = {each.name: world[TODAY] for each in variables if each.name == TODAY}
    if day and world[TODAY] != finder.today:
        lengths = {each.name: within(each, 1 + (world[each.name] or 0)) for each in lists}  # type: ignore[operator]
        if other := finder.fixing(question, {**lengths, TODAY: finder.today}):
            world, day = _plainer(finder, question, other), {TODAY: finder.today}
    for length in (1, 2, 3):
        shorter = {e.name: within(e, length) for e in lists if world[e.name] > length}  # type: ignore[operator]
        if all(world[name] == value for name, value in shorter.items()):
            continue
        now = {each.name: world[each.name] for each in lists}
        if other := finder.fixing(question, {**now, **shorter, **day}):
            return _plainer(finder, question, other)
    return world


def _plainer(finder: Finder, question: Question, world: World) -> World:
    """The case with each value in turn made as plain as it can be."""
    required = finder.linked(*question.roots)
    terms = finder.support(*question.roots, *required)
    terms.sort(key=lambda term: term.value.type != "list" and term.value.name != TODAY)
    values, sample = dict(world), _sample(world)

    size = len(nodes(map(finder.term, (*question.roots, *required)))) + 1
    trials = iter(range(MAX_WORK // size))

    def is_good(trial: Sample) -> bool:
        finder.effort -= size
        return question.is_met(lambda expr: trial(finder.term(expr))) and all(
            trial(finder.term(each)) is True for each in required
        )

    # Dates that are tied to each other can only come near today together.
    days = {term.value.name: day for term in terms if type(day := sample(term)) is date}
    for anchor in [*days.values()][:2]:
        shift = finder.today.toordinal() - anchor.toordinal()
        moved = {n: within(finder.variables[n], d.toordinal() + shift) for n, d in days.items()}
        if is_good(trial := _sample(World(values | moved, finder.variables))):
            values, sample = values | moved, trial
            break
    for _ in range(ROUNDS):
        before = sample
        for term in terms:
            for value in _simpler(term.value, sample(term), plainest(term.value, finder.today)):
                if next(trials, None) is None:
                    break
                if is_good(trial := sample.but(term, value)):
                    sample, values[term.value.name] = trial, value
                    break
        if sample is before:
            break
    plainer = World(values, finder.variables)
    return plainer if question.is_met(Evaluation(plainer, {})) else world


def _sample(world: World) -> Sample:
    return Sample({}, lambda term: world[term.value.name])


def _simpler(variable: Variable, value: Value, plain: Value) -> Iterator[Value]:
    """Values that are plainer than this one, the plainest first."""
    if identity(value) == identity(plain):
        return
    yield plain
    if isinstance(value, time | datetime):
        for minute, second in ((0, 0), (value.minute, 0), (value.minute, value.second or 1)):
            if (rounder := value.replace(minute=minute, second=second, microsecond=0)) == value:
                return
            yield rounder
    elif variable.many and isinstance(value, tuple):
        yield from (value[:at] + value[at + 1 :] for at in range(len(value)))
    elif value in (options := listed(variable)) and variable.type != "boolean":
        yield from options[1 : min(options.index(value), 8)]
    elif on_a_line(variable) and domain(variable).holds(value):
        point = position(value)  # type: ignore[arg-type]
        origin = position(plain) if variable.type == "date" else 0  # type: ignore[arg-type]
        for each in dict.fromkeys(within(variable, origin + n) for n in _rounder(point - origin)):
            if each == value:
                return
            yield each


def _rounder(number: Number) -> Iterator[Number]:
    """Small round numbers, then those on each side of this one, to ever more figures."""
    sign, size = (1 if number > 0 else -1), abs(Fraction(number))
    digits = len(str(math.floor(size)))
    steps = [step * 10**power for power in range(min(digits, 7)) for step in (1, 2, 5)]
    steps = [*range(1, 21)] if size <= 20 else steps
    yield from (sign * step for step in steps if step <= size)
    for power in range(digits - 1, max(digits - 12, -MAX_PLACES), -1):
        unit = Fraction(10) ** power
        yield from (sign * end(size / unit) * unit for end in (math.floor, math.ceil))


def needed(roots: Sequence[Expr], world: World, order: Sequence[str]) -> dict[str, Value]:
    """The facts of a case, none of them spare, that give these nodes their values there."""
    evaluation = Evaluation(world, {})
    for root in roots:
        evaluation(root)
    read = {expr.name for expr in evaluation.known if isinstance(expr, Ref)}
    none: dict[str, Value] = {}
    kept = [name for name in order if name in read]
    if len(kept) * len(evaluation.known) <= MAX_WORK:
        kept = minimal(
            kept,
            none,
            lambda held, more: held | {name: world[name] for name in more},
            lambda held: not any(isinstance(each, Open) for each in map(Replay(held, {}), roots)),
        )
    # An item is given within its list.
    lists = {name[:at] for name in kept for at, letter in enumerate(name) if letter == "["}
    given = lists.union(kept)
    return {name: world[name] for name in order if name in given}
