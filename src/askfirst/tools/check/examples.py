"""The author's examples, run as real cases are: a fact left out is unknown, and never assumed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from askfirst.errors import InputError
from askfirst.problem import TODAY, Goal, Known, Problem, Ref, Undefined, Value
from askfirst.problem.display import show
from askfirst.problem.values import identity
from askfirst.readers.book import Book, Example
from askfirst.readers.facts import read_facts
from askfirst.reasoning import Conflict, GaveUp, Reasoner
from askfirst.reasoning.smt.solver import MAX_EFFORT
from askfirst.tools.check.probe import Probe

EXAMPLE_EFFORT = 20
"""What an example is charged for each fact and rule that it rests on."""


class Run(NamedTuple):
    """An example, each way in which it fails, and its facts and goals as they were read."""

    example: Example
    failures: tuple[str, ...]
    facts: Known
    goals: tuple[Goal, ...]


def run_examples(book: Book, expected: Mapping[str, Goal], probe: Probe) -> Iterator[Run]:
    """How each example comes out."""
    reasoners: dict[tuple[str, ...], Reasoner] = {}
    for example in book.examples:
        day = example.today or probe.today
        try:
            facts = read_facts(book.problem, example.facts, today=day) | {TODAY: day}
        except InputError as error:
            yield Run(example, (error.message,), {}, ())
            continue
        if probe.finder.effort <= 0:
            probe.undecided("this example passes", example.source, ", ".join(example.expect))
            continue
        if (names := tuple(example.expect)) not in reasoners:
            reasoners[names] = Reasoner(_cut_to(probe, tuple(expected[name] for name in names)))
        problem = reasoners[names].problem
        probe.finder.effort -= EXAMPLE_EFFORT * (len(problem.variables) + len(problem.definitions))
        known = {name: value for name, value in facts.items() if name in problem.variables}
        failures = tuple(_failures(example, known, reasoners[names], probe))
        yield Run(example, failures, facts, problem.goals)


def _cut_to(probe: Probe, goals: tuple[Goal, ...]) -> Problem:
    """The Problem for these goals, less the facts and rules that have no bearing on them."""
    problem = probe.problem
    roots = [*(goal.expr for goal in goals), *(each.expr for each in problem.constraints)]
    names: set[str] = set()
    while more := probe.names_in(*roots) - names:
        names |= more
        facts = [*filter(None, map(problem.variables.get, more))]
        roots = [fact.when for fact in facts if fact.when]
        roots += (Ref(fact.named_by) for fact in facts if fact.named_by)
    return replace(
        problem,
        goals=goals,
        variables={name: each for name, each in problem.variables.items() if name in names},
        definitions={name: each for name, each in problem.definitions.items() if name in names},
    )


def _failures(example: Example, facts: Known, reasoner: Reasoner, probe: Probe) -> Iterator[str]:
    outcome = reasoner.examine(facts)
    if isinstance(outcome, GaveUp):
        probe.finder.effort -= MAX_EFFORT
        yield "it is too hard to work out"
        return
    if isinstance(outcome, Conflict):
        broken = "; ".join(constraint.text for constraint in outcome.constraints)
        yield f"its facts break what is required ({broken})"
        return
    for name, wanted in cast("Mapping[str, Value]", example.expect).items():
        found = outcome.settled.get(name)
        if name not in outcome.settled:
            slot = getattr(reasoner.examine(facts, goal=name), "next_slot", None)
            needs = f"; it needs `{slot}`" if slot else ""
            yield f"its facts do not settle `{name}`{needs}"
        elif isinstance(found, Undefined):
            yield f"`{name}` has no value: {found.reason}"
        elif identity(found) != identity(wanted):
            got, want = ("not applicable" if v is None else show(v) for v in (found, wanted))
            yield f"`{name}` is {got}, not {want}"
