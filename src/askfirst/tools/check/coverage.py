"""The branches that no example reaches, and new examples that do.

A branch is a side of an `if`, an outcome of a yes/no rule, or a row of a table. The copies that a
list's items or a function's calls make of it count as one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import PurePath
from typing import NamedTuple

from askfirst.problem import TODAY, Bound, Expr, Known, Op, Ref, Source, Table, op
from askfirst.problem.expressions import children, walk
from askfirst.readers.book import Finding
from askfirst.reasoning.circuit.terms import bits
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.world import World
from askfirst.tools.check.branches import written_if
from askfirst.tools.check.examples import Run
from askfirst.tools.check.paths import ALWAYS, both, conditions, guards, is_not
from askfirst.tools.check.probe import Probe
from askfirst.tools.check.regions import Regions
from askfirst.tools.examples import example_yaml, pattern_of

MAX_TRIES = 12
"""How many of the ways from a goal to one branch are tried, for an example that reaches it."""


class Branch(NamedTuple):
    """A place, and what happens there: "this condition is true"."""

    source: Source
    event: str


class Coverage:
    """What the passing examples of a rulebook reach."""

    def __init__(self, probe: Probe, runs: Sequence[Run]) -> None:
        self._probe = probe
        self._forks_at = cache(lambda expr: [*self._new_forks(expr)])
        self.reached: set[Branch] = set()
        self.beyond: list[Branch] = []
        for run in runs:
            if not run.failures:
                self.reached |= self._taken(run.facts, (goal.expr for goal in run.goals))

    @cached_property
    def branches(self) -> dict[Branch, list[Expr]]:
        """Every branch, with the condition for each of its copies to be taken."""
        found: dict[Branch, list[Expr]] = {}
        for expr in self._probe.reachable(*self._probe.entries.values()):
            for branch, condition in self._forks_at(expr):
                reached = self._probe.nearby.get(expr, ALWAYS)
                found.setdefault(branch, []).append(both(reached, condition))
        return found

    @cached_property
    def missed(self) -> list[Branch]:
        """Those that no example takes, less those that no case can."""
        return [
            branch
            for branch, ways in self.branches.items()
            if branch not in self.reached and any(self._probe.find(way) is not None for way in ways)
        ]

    def findings(self) -> list[Finding]:
        """A finding for each missed branch."""
        return [Finding("uncovered", f"no example where {e}", at) for at, e in self.missed]

    @cached_property
    def new_examples(self) -> list[str]:
        """Entries of `examples:` that reach the missed branches. Those left are then `beyond`."""
        probe, entries = self._probe, []
        left = dict.fromkeys(self.missed)
        for name, root in probe.entries.items():
            ways: dict[Branch, list[Expr]] = defaultdict(list)
            for expr, reached in conditions([root] if left else [], probe.parts):
                for branch, condition in self._forks_at(expr):
                    ways[branch].append(op("and", reached, condition, op("eq", root, root)))
            # The deepest come first, since the way to one takes others too.
            for branch in reversed(ways):
                for way in ways[branch][:MAX_TRIES]:
                    if branch in left and isinstance(found := probe.find(way), World):
                        taken, text = self._example(name, way, found, branch)
                        entries += [text] * any(each in left for each in taken)
                        left = {each: None for each in left if each not in taken}
        self.beyond = list(left)
        return entries

    def _example(
        self, name: str, wanted: Expr, world: World, branch: Branch
    ) -> tuple[set[Branch], str]:
        problem, root = self._probe.problem, self._probe.entries[name]
        facts = self._probe.facts(wanted, world, root)
        value = Replay(facts, problem.definitions)(root)
        assert not isinstance(value, Open)
        at = branch.source
        place = f"{PurePath(at.file).name}:{at.line}" if at.file else f"line {at.line}"
        title = f"{place}, where {branch.event}".replace("`", "")
        day = None if TODAY in facts else self._probe.today
        return self._taken(facts, [root]), example_yaml(problem, facts, {name: value}, day, title)

    def _taken(self, facts: Known, roots: Iterable[Expr]) -> set[Branch]:
        """The branches that these facts surely take, on the way to the roots' values."""
        exact = {name: value for name, value in facts.items() if not isinstance(value, Bound)}
        replay = Replay(exact, self._probe.problem.definitions)
        forks = (self._forks_at(expr) for expr in walk(*roots, parts=partial(_evaluated, replay)))
        return {branch for each in forks for branch, test in each if replay(test) is True}

    def _new_forks(self, expr: Expr) -> Iterator[tuple[Branch, Expr]]:
        if isinstance(expr, Ref):
            rule = self._probe.problem.definitions.get(expr.name)
            if rule and rule.source and self._probe.is_yes_or_no(expr):
                name = pattern_of(rule.name)
                yield Branch(rule.source, f"`{name}` is yes"), expr
                yield Branch(rule.source, f"`{name}` is no"), op("not", expr)
        elif isinstance(expr, Table) and any(row.source for row in expr.rows):
            regions = Regions(expr, self._probe.problem)
            for at, row in enumerate(expr.rows):
                ahead = bits(regions.rivals(at) if expr.policy == "first" else 0)
                fires = op("and", row.when, *(is_not(expr.rows[each].when) for each in ahead))
                if row.source:
                    yield Branch(row.source, f"{row.label} fires"), fires
        elif source := written_if(expr):
            assert isinstance(expr, Op)
            yield Branch(source, "this condition is true"), expr.args[0]
            if not written_if(expr.args[2]):
                yield Branch(source, "this condition is false"), is_not(expr.args[0])


def _evaluated(replay: Replay, expr: Expr) -> Sequence[Expr]:
    """The parts that go into a node's value, whatever the unknown facts are."""
    if isinstance(expr, Op) and expr.name in ("and", "or"):
        ends = (at for at, arg in enumerate(expr.args) if replay(arg) is (expr.name == "or"))
        return expr.args[: next(ends, len(expr.args)) + 1]
    ways = zip(children(expr) or replay.parts(expr), guards(expr), strict=False)
    return [part for part, guard in ways if replay(guard) is True]
