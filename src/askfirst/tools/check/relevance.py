"""Facts that can never matter to a goal."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from askfirst.problem import CLOCK, TODAY, Expr, Ref, Variable, op
from askfirst.readers.book import Finding
from askfirst.reasoning import GaveUp
from askfirst.reasoning.finding import Copy, Question
from askfirst.reasoning.finding.finder import NODE_EFFORT
from askfirst.tools.check.probe import Probe
from askfirst.tools.examples import pattern_of

_PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")


def idle_findings(probe: Probe, file: str | None) -> Iterator[Finding]:
    """Each fact that no goal uses, or that no case's goals turn on. A list's items count as one.

    A fact of an included file may be there for other rulebooks, so only `file` must use its own.
    """
    problem, finder = probe.problem, probe.finder
    said = (text for goal in problem.goals for _, text in (*goal.say, *goal.next_steps))
    spoken = {name for text in said for name in _PLACEHOLDER.findall(text)}
    spoken &= {*problem.variables, *problem.definitions}
    written = [*(goal.expr for goal in problem.goals), *map(Ref, sorted(spoken))]
    used = probe.names_in(*written, *(each.expr for each in problem.constraints))
    goals = [*map(probe.node, written)]
    users: dict[str, list[Expr]] = defaultdict(list)
    for goal in goals:
        if probe.is_yes_or_no(goal):
            # A case of each outcome is kept, and one of them often turns on many facts at once.
            for outcome in (goal, probe.node(op("not", goal))):
                finder.find(Question(outcome), quick=True)
        for term in finder.support(goal):
            users[term.value.name].append(goal)
    matter = {*CLOCK, *(fact.named_by for fact in problem.variables.values())}
    matter |= {
        name for name, fact in problem.variables.items() if name in used and not fact.askable
    }
    for requirement in finder.linked(*goals):
        # What a requirement ties to another fact can tell something of that one.
        tied = {term.value.name for term in finder.support(requirement)} - {TODAY}
        matter |= tied if len(tied) > 1 else set()
    copies: dict[str, list[Variable]] = defaultdict(list)
    for fact in problem.variables.values():
        copies[pattern_of(fact.name)].append(fact)
    idle: set[str] = set()
    for name, facts in copies.items():
        if name.rpartition(".")[0] in idle:
            idle.add(name)
        elif not any(fact.name in matter for fact in facts):
            if (turns := _turns_on(probe, facts, users)) is None:
                probe.undecided("any goal turns on it", facts[0].source, name)
            elif not turns:
                idle.add(name)
                is_used = any(fact.name in used for fact in facts)
                if not is_used and (at := facts[0].source) and at.file != file:
                    continue
                cause = "no goal ever turns on it" if is_used else "no goal uses it"
                yield Finding(
                    "never_matters", f"`{name}` can never matter: {cause}", facts[0].source
                )


def _turns_on(probe: Probe, facts: Sequence[Variable], users: dict[str, list[Expr]]) -> bool | None:
    """Whether another value of one of these facts alone can change a goal; None if undecided."""
    finder, doubts = probe.finder, []
    for fact in facts:
        if fact.type == "boolean" and not fact.nullable:
            twin = probe.node(op("not", Ref(fact.name)))
        else:
            twin = finder.declare(replace(fact, name=f"{fact.name}'"))
        changed = Copy(finder.graph, names={fact.name: twin})
        for goal in users[fact.name]:
            if finder.effort <= 0:
                return None
            copied = changed.size
            question = Question(apart=((goal, changed(goal)),))
            finder.effort -= NODE_EFFORT * (changed.size - copied)
            if isinstance(found := finder.find(question, quick=True), GaveUp):
                doubts.append(question)
            elif found is not None:
                return True
    for question in doubts:
        if (found := finder.find(question)) is not None:
            return None if isinstance(found, GaveUp) else True
    return False
