"""Making a case small: short lists, plain values, round numbers, and no fact to spare."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from askfirst.problem import TODAY, Expr, Ref, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.items import items_in
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import nodes
from askfirst.reasoning.finding.finder import Finder
from askfirst.reasoning.finding.graph import Question
from askfirst.reasoning.plainness import plainer, plainest, within
from askfirst.reasoning.proofs.minimal import minimal_facts
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.world import World

MAX_WORK = 2_000_000
"""About how many nodes are evaluated to make one case plainer, or to leave out its facts."""


def small_case(
    finder: Finder, question: Question, world: World, settle: Sequence[Expr]
) -> dict[str, Value]:
    """The facts of a case as good as this one that give some nodes their values, and no others.

    It is today's if such a case is found, and its lists are as short as can be found.
    """
    world = _shortest(finder, question, world)
    tied = finder.support(*question.roots, *finder.linked(*question.roots))
    free = (term.value for term in {*finder.support(*settle)}.difference(tied))
    plain = world | {each.name: plainest(each, finder.today) for each in free}
    trial = Evaluation(other := World(plain, finder.variables), {})
    is_allowed = all(trial(each) is True for each in finder.requirements)
    return _needed(settle, other if is_allowed else world, finder.variables)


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
    """The case with each value made plain. A trial works out only the terms that it changes."""
    required = finder.linked(*question.roots)
    terms = finder.support(*question.roots, *required)
    terms.sort(key=lambda term: term.value.type != "list" and term.value.name != TODAY)
    held = {term.value.name: world[term.value.name] for term in terms}
    sample = Sample({}, lambda term: world[term.value.name])
    size = len(nodes(map(finder.term, (*question.roots, *required)))) + 1
    trials = iter(range(MAX_WORK // size))

    def will_do(values: dict[str, Value]) -> bool:
        nonlocal held, sample
        if next(trials, None) is None:
            return False
        finder.effort -= size
        trial = sample
        for term, old, new in zip(terms, held.values(), values.values(), strict=True):
            trial = trial if new is old else trial.but(term, new)
        is_met = question.is_met(lambda expr: trial(finder.term(expr)))
        if is_good := is_met and all(trial(finder.term(each)) is True for each in required):
            held, sample = values, trial
        return is_good

    plain = plainer(held, finder.variables, finder.today, will_do, thorough=True)
    other = World(world | plain, finder.variables)
    return other if question.is_met(Evaluation(other, {})) else world


def _needed(roots: Sequence[Expr], world: World, order: Collection[str]) -> dict[str, Value]:
    """The facts of a case, none of them spare, that give these nodes their values there."""
    evaluation = Evaluation(world, {})
    for root in roots:
        evaluation(root)
    read = {expr.name for expr in evaluation.known if isinstance(expr, Ref)}
    kept = {name: world[name] for name in order if name in read}
    if len(kept) * len(evaluation.known) <= MAX_WORK:
        kept = minimal_facts(kept, lambda held: Open not in map(type, map(Replay(held, {}), roots)))
    # An item is given within its list.
    given = {*kept, *(item.list for name in kept for item in items_in(name))}
    return {name: world[name] for name in order if name in given}
