"""The author's examples, run as real cases are: a fact left out is unknown, and never assumed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import cast

from askfirst.errors import InputError
from askfirst.problem import TODAY, Goal, Undefined, Value
from askfirst.problem.display import show
from askfirst.problem.values import identity
from askfirst.readers.book import Book, Example, Finding
from askfirst.readers.facts import read_facts
from askfirst.reasoning import Conflict, GaveUp, Reasoner
from askfirst.tools.check.probe import Probe


def example_findings(book: Book, expected: Mapping[str, Goal], probe: Probe) -> Iterator[Finding]:
    """Each way in which an example does not come out as its author expects."""
    reasoners: dict[tuple[str, ...], tuple[Reasoner, int]] = {}
    for example in book.examples:
        names = tuple(example.expect)
        if names not in reasoners:
            goals = tuple(expected[name] for name in names)
            size = probe.size(*(goal.expr for goal in goals))
            reasoners[names] = Reasoner(replace(book.problem, goals=goals)), size
        reasoner, size = reasoners[names]
        if not probe.afford(size):
            return
        for failure in _failures(example, reasoner, probe):
            yield Finding("example", f"this example fails: {failure}", example.source)


def _failures(example: Example, reasoner: Reasoner, probe: Probe) -> Iterator[str]:
    try:
        facts = read_facts(reasoner.problem, example.facts, today=example.today)
    except InputError as error:
        yield error.message
        return
    if TODAY in reasoner.problem.variables:
        facts[TODAY] = example.today or date.today()
    outcome = reasoner.examine(facts)
    if isinstance(outcome, GaveUp):
        probe.gave_up()
        yield "it is too hard to work out"
        return
    if isinstance(outcome, Conflict):
        broken = "; ".join(constraint.text for constraint in outcome.constraints)
        yield f"its facts break what is required ({broken})"
        return
    for name, wanted in cast("Mapping[str, Value]", example.expect).items():
        found = outcome.settled.get(name)
        if found is None:
            slot = getattr(reasoner.examine(facts, goal=name), "next_slot", None)
            needs = f"; it needs `{slot}`" if slot else ""
            yield f"its facts do not settle `{name}`{needs}"
        elif isinstance(found, Undefined):
            yield f"`{name}` has no value: {found.reason}"
        elif identity(found) != identity(wanted):
            yield f"`{name}` is {show(found)}, not {show(wanted)}"
