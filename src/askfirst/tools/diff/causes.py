"""The rules and constants that are responsible for a difference."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from askfirst.problem import Expr, Goal, Ref, Source
from askfirst.problem.expressions import outermost_table, walk
from askfirst.problem.values import identity
from askfirst.readers.book import Book
from askfirst.reasoning.replay import Open, Replay
from askfirst.tools.diff.results import Cause
from askfirst.tools.diff.versions import Version
from askfirst.tools.examples import pattern_of

MOST_CAUSES = 5


class Causes:
    """Knows which rules were edited."""

    def __init__(self, old: Version, new: Version, books: tuple[Book, Book]) -> None:
        self._old, self._new, self._books = old, new, books

    @cached_property
    def edited(self) -> set[str]:
        """The rules that both versions have, and do not write alike."""
        old, new = self._old.written, self._new.written
        return {name for name, node in old.items() if new.get(name, node) is not node}

    def suspects(self, old: Goal, new: Goal) -> list[Cause]:
        """The edited rules that a goal rests on or, failing those, the goal."""
        found = (name for name in self._new.rules_under(new.expr) if name in self.edited)
        return self._listed(found) or [Cause(new.name, old.source, new.source)]

    def of(self, old: Goal, new: Goal, before: Replay, after: Replay) -> list[Cause]:
        """The edited rules that make a difference in a case; failing those, the goal."""
        used = dict.fromkeys([*self._new.rules_under(new.expr), *self._old.rules_under(old.expr)])
        reached = {e.name for each in (before, after) for e in each.known if isinstance(e, Ref)}

        edits = [name for name in used if name in self.edited and name in reached]
        ways = {n: _matters(n, before, after) + _matters(n, after, before) for n in edits}
        # An edit that shows only among one version's other rules is hidden by another edit.
        most = max([1, *ways.values()])
        found = (name for name in edits if ways[name] == most)
        if causes := self._listed(found, before, after):
            return causes
        places = (_place(g.expr, g.source, replay) for g, replay in ((old, before), (new, after)))
        return [Cause(new.name, *places)]

    def _listed(self, found: Iterable[str], *replays: Replay) -> list[Cause]:
        causes: dict[str, Cause] = {}
        for name in found:
            rules = [each.problem.definitions[name] for each in (self._old, self._new)]
            places = [rule.source for rule in rules]
            if replays:
                places = [
                    _place(r.expr, r.source, at) for r, at in zip(rules, replays, strict=True)
                ]
            for cause in self._within(Cause(pattern_of(name), *places), name, *replays):
                causes.setdefault(cause.name, cause)
        return list(causes.values())[:MOST_CAUSES]

    def _within(self, rule: Cause, name: str, *replays: Replay) -> list[Cause]:
        """What the author edited to change a rule: it, or constants that it uses."""
        old, new = (book.names for book in self._books)
        if old is None or new is None:
            return [rule]
        from askfirst.tools.diff.constants import Written, edits_in

        return edits_in(rule, name, Written(*old), Written(*new), *replays)


def _matters(name: str, one: Replay, other: Replay) -> bool:
    """Whether the other's wording of a rule gives another value from this one's other rules."""
    mixed, body = Replay(other.facts, other.definitions), other.definitions[name].expr
    named = (each for each in walk(body) if isinstance(each, Ref) and each.name in one.definitions)
    mixed.known.update((each, one(each)) for each in named)
    own, theirs = one(Ref(name)), mixed(body)
    if isinstance(own, Open) or isinstance(theirs, Open):
        return not (isinstance(own, Open) and isinstance(theirs, Open))
    return identity(own) != identity(theirs)


def _place(expr: Expr, source: Source | None, replay: Replay) -> Source | None:
    """The first row that fires, if this is a table's result; otherwise where it is written."""
    while isinstance(expr, Ref) and expr.name in replay.definitions:
        expr = replay.definitions[expr.name].expr
    table = outermost_table(expr)
    fired = (row for row in replay.rows(table) if replay(row.when) is True) if table else ()
    return next((row.source for row in fired if row.source), source)
