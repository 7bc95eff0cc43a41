"""The nearest changes, against trying every world."""

from itertools import product
from random import Random

import pytest

from askfirst.problem import Bound, Undefined
from askfirst.problem.bounds import split_known
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.shapes import Shape, shape_of
from askfirst.problem.values import identity, is_number
from askfirst.reasoning import Reasoner
from askfirst.reasoning.alternatives import nearest_changes
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.spans import Spans
from tests.reasoning.notation import fact, rulebook
from tests.reasoning.random_problems import Maker


def options(variable):
    if variable.many:
        picks = [choice.value for choice in variable.choices]
        masks = product((False, True), repeat=len(picks))
        return [tuple(pick for pick, on in zip(picks, mask, strict=True) if on) for mask in masks]
    if variable.choices:
        return [choice.value for choice in variable.choices]
    if variable.type == "boolean":
        return [True, False]
    return list(range(variable.min, variable.max + 1))


def worlds(problem, known):
    """Every consistent world that agrees with what is known, as its evaluation."""

    def allowed(variable):
        told = known.get(variable.name, Bound())
        if not isinstance(told, Bound):
            return [told]
        if told == Bound():
            return options(variable) + [None] * variable.nullable
        return [each for each in options(variable) if each in told]

    for values in product(*map(allowed, problem.variables.values())):
        world = Evaluation(dict(zip(problem.variables, values, strict=True)), problem.definitions)
        if all(world(constraint.expr) is True for constraint in problem.constraints):
            yield world


def settled_by(problem, known):
    cases = list(worlds(problem, known))
    results = {goal.name: [case(goal.expr) for case in cases] for goal in problem.goals}
    return {name: each[0] for name, each in results.items() if len(set(map(identity, each))) == 1}


def alters(problem, known, before):
    after = settled_by(problem, known)
    if not after.keys() >= before.keys() or any(isinstance(v, Undefined) for v in after.values()):
        return False
    return any(identity(after[name]) != identity(value) for name, value in before.items())


def random_case(seed, *, complete):
    random = Random(seed)
    problem = Maker(seed, wild=seed % 3 == 0, gates=seed % 2, require=seed % 5 == 0).problem()
    known = {}
    for name, variable in problem.variables.items():
        value = random.choice(options(variable))
        if complete or random.random() < 0.6:
            known[name] = value
        elif variable.type == "integer" and random.random() < 0.7:
            known[name] = random.choice((Bound(low=value), Bound(high=value))).within(variable)
    return problem, known


def changes_for(problem, known):
    before = settled_by(problem, known)
    goals = [goal for goal in problem.goals if goal.name in before]
    return before, nearest_changes(Reasoner(problem), known, before, goals) if goals else []


@pytest.mark.parametrize("complete", [True, False])
@pytest.mark.parametrize("block", range(4))
def test_each_change_is_true_and_no_nearer_value_would_do(block, complete):
    checked = 0
    for seed in range(60 * block, 60 * (block + 1)):
        problem, known = random_case(seed, complete=complete)
        before, changes = changes_for(problem, known)
        for changed, added, settled in changes:
            facts = {**known, **changed, **added}
            assert alters(problem, facts, before), seed
            assert identity(tuple(settled.items())) == identity(
                tuple(settled_by(problem, facts).items())
            )
            checked += 1
        singles = {
            (name, identity(value))
            for name, old in known.items()
            for value in _nearest(problem, known, before, name, old)
        }
        if before and 0 < len(singles) <= 10:
            alone = [each.changed for each in changes if not each.added]
            assert {(n, identity(v)) for c in alone for n, v in c.items()} == singles, seed
            assert all(len(each.changed) == 1 for each in changes)
    assert checked > 10


def _nearest(problem, known, before, name, old):
    variable = problem.variables[name]
    good = [v for v in options(variable) if alters(problem, {**known, name: v}, before)]
    if variable.many:
        return [value for value in good if len(set(value) ^ set(old)) == 1]
    if variable.type != "integer":
        return good
    low, high = (old.low, old.high) if isinstance(old, Bound) else (old, old)
    return [v for v in good if v < low][-1:] + [v for v in good if v > high][:1]


@pytest.mark.parametrize("block", range(4))
def test_no_fewer_facts_would_do_and_none_is_found_only_if_there_is_none(block):
    for seed in range(1000 + 80 * block, 1000 + 80 * (block + 1)):
        problem, known = random_case(seed, complete=True)
        before, changes = changes_for(problem, known)
        if any(isinstance(value, Undefined) for value in before.values()):
            continue
        if not before or any(each.nullable for each in problem.variables.values()):
            continue
        every = (
            dict(zip(known, v, strict=True))
            for v in product(*map(options, problem.variables.values()))
        )
        sizes = [
            sum(identity(world[name]) != identity(known[name]) for name in known)
            for world in every
            if alters(problem, world, before)
        ]
        assert [len(each.changed) for each in changes[:1]] == sorted(sizes)[:1], seed


@pytest.mark.parametrize("seed", range(40))
def test_the_nearest_value_is_found_on_a_long_line_that_goes_back_and_forth(seed):
    random = Random(seed)
    a, b, c = (random.randrange(2000) for _ in range(3))
    goal = random.choice(
        [
            f"x >= {a} and x < {a + 3} or x == {b} or x > {c + 1000}",
            f"x - round(x * 0.2) - max(0, {a} - round(x / 2)) < {b}",
            f"abs(x - {a}) * abs(x - {b}) < {c}",
            f"floor(x / {a + 1}) + min(x, {b}) > {c}",
        ]
    )
    problem = rulebook([fact("x", "integer", min=0, max=3000)], goal)
    old = random.randrange(3001)
    results = [Evaluation({"x": x}, {})(problem.goals[0].expr) for x in range(3001)]
    other = [x for x in range(3001) if results[x] != results[old]]
    nearest = [x for x in other if x < old][-1:] + [x for x in other if x > old][:1]
    found = [change.changed["x"] for change in changes_for(problem, {"x": old})[1]]
    assert sorted(found) == nearest
    assert [abs(x - old) for x in found] == sorted(abs(x - old) for x in found)


@pytest.mark.parametrize("block", range(4))
def test_spans_hold_in_every_world(block):
    for seed in range(100 * block, 100 * (block + 1)):
        problem, known = random_case(seed, complete=False)
        facts, bounds = split_known(known)
        roots = [goal.expr for goal in problem.goals]
        spans = Spans(Replay(facts, problem.definitions), roots, problem.variables, bounds)
        for world in worlds(problem, known):
            for node in spans.nodes:
                claimed, value = spans(node), world(node)
                if not isinstance(claimed, Shape):
                    assert identity(claimed) == identity(value), seed
                elif isinstance(value, Undefined) or value is None:
                    assert claimed.nullable if value is None else claimed.risky, seed
                elif claimed.sort != "any":
                    assert claimed.sort == shape_of(value).sort, seed
                    assert not is_number(value) or value in Bound(claimed.low, claimed.high), seed
