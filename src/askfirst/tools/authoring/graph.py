"""What each rule rests on. The copies that a list's items make of a fact or a rule are one node."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from askfirst.problem import Expr, Problem, Source
from askfirst.problem.expressions import names
from askfirst.problem.phrases import unasked
from askfirst.tools.examples import pattern_of

DEPTH = 3
"""How many steps back from a rule are drawn at once."""
MOST_DRAWN = 60
"""A node whose inputs would take a drawing past this many is left closed."""

Kind = Literal["goal", "rule", "requirement", "fact"]


@dataclass
class Node:
    """A fact or a rule, with the names of those next to it."""

    name: str
    kind: Kind
    source: Source | None
    citation: str | None = None
    copies: list[str] = field(default_factory=list)
    inputs: dict[str, None] = field(default_factory=dict)
    users: dict[str, None] = field(default_factory=dict)


@dataclass
class Branch:
    """A node in a drawing. Its `parts` are drawn at one place only, so that no lines cross."""

    node: Node
    parts: list[Branch] = field(default_factory=list)
    is_repeat: bool = False


def nodes_of(problem: Problem) -> dict[str, Node]:
    """Goals, then rules, requirements and facts."""
    nodes: dict[str, Node] = {}

    def add(name: str, kind: Kind, source: Source | None, *exprs: Expr) -> Node:
        node = nodes.setdefault(key := _shown(name), Node(key, kind, source))
        node.copies += [name] * (name not in node.copies)
        node.inputs |= {used: None for used in map(_shown, names(*exprs)) if used != key}
        return node

    for goal in problem.goals:
        add(goal.name, "goal", goal.source, goal.expr)
    for rule in problem.definitions.values():
        if not rule.name.endswith("()"):  # Those only fill in wording.
            add(rule.name, "rule", rule.source, rule.expr).citation = rule.citation
    for each in problem.constraints:
        if each.kind == "requirement":
            add(each.text, "requirement", each.source, each.expr)
    for fact in problem.variables.values():
        add(fact.name, "fact", fact.source)
    for node in nodes.values():
        node.inputs = {name: None for name in node.inputs if name in nodes}
        for name in node.inputs:
            nodes[name].users[node.name] = None
    return nodes


def _shown(name: str) -> str:
    """A table's heading is both a name and a question, which only the gate may let out."""
    return unasked(pattern_of(name))


def drawing(nodes: Mapping[str, Node], name: str) -> Branch:
    """A node and what it rests on, nearest first."""
    root = Branch(nodes[name])
    queue, seen = [(root, 0)], {name}
    for branch, depth in queue:
        inputs = branch.node.inputs
        if depth and (branch.is_repeat or depth >= DEPTH or len(queue) + len(inputs) > MOST_DRAWN):
            continue
        in_order = sorted(inputs, key=lambda each: not nodes[each].inputs)
        branch.parts = [Branch(nodes[each], is_repeat=each in seen) for each in in_order]
        seen.update(inputs)
        queue += [(part, depth + 1) for part in branch.parts]
    return root
