"""Facts that can never matter to a goal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from askfirst.problem import TODAY, Goal, Ref, Variable
from askfirst.readers.book import Finding
from askfirst.reasoning import Reasoner
from askfirst.tools.check.probe import Probe

_ITEM = re.compile(r"\[\d+\]")
_PLACEHOLDER = re.compile(r"\{([^{}\s]+)\}")


def idle_findings(probe: Probe) -> Iterator[Finding]:
    """Each fact that no goal uses, or that no case's goals turn on. A list's items count as one."""
    problem = probe.problem
    spoken = {
        name for g in problem.goals for _, text in g.say for name in _PLACEHOLDER.findall(text)
    }
    spoken &= {*problem.variables, *problem.definitions}
    goals = (*problem.goals, *(Goal(f"{{{name}}}", Ref(name), name) for name in sorted(spoken)))
    used = probe.variables_in(*(g.expr for g in goals), *(c.expr for c in problem.constraints))
    # Facts that are never asked stand in as askable, or whatever rests on them would seem idle.
    asked = {name: replace(v, askable=True, when=None) for name, v in problem.variables.items()}
    matter = set(used)
    if probe.afford(probe.size(*(goal.expr for goal in goals)) * (1 + len(used) // 20)):
        matter = set(Reasoner(replace(problem, variables=asked, goals=goals)).relevant({}))
        matter |= {name for name in used if not problem.variables[name].askable}
    matter |= {fact.named_by or TODAY for fact in problem.variables.values()}
    settled, used = set(map(_pattern, matter)), set(map(_pattern, used))
    for fact in problem.variables.values():
        if (name := _pattern(fact.name)) not in settled and not _in_idle_list(fact, matter):
            settled.add(name)
            cause = "no goal ever turns on it" if name in used else "no goal uses it"
            yield Finding("never_matters", f"`{name}` can never matter: {cause}", fact.source)


def _pattern(name: str) -> str:
    return _ITEM.sub("", name)


def _in_idle_list(fact: Variable, matter: set[str]) -> bool:
    holder = fact.name.rpartition("[")[0]
    return bool(holder) and holder not in matter
