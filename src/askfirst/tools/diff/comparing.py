"""The comparison itself: which cases each version accepts, and then each goal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from itertools import islice

from askfirst.problem import NOW, TODAY, Const, Expr, Goal, Ref, Value, op
from askfirst.problem.domains import listed
from askfirst.readers.book import Book
from askfirst.reasoning.finding import Copy, Finder, Question, small_case
from askfirst.reasoning.finding.finder import MAX_EFFORT, Found
from askfirst.reasoning.world import World
from askfirst.tools.diff.causes import MOST_CAUSES, Causes
from askfirst.tools.diff.declarations import missing_facts, reading_differences, same_unit
from askfirst.tools.diff.results import Cause, Comparison, Difference, Doubt, Outcome
from askfirst.tools.diff.tables import with_old_tables
from askfirst.tools.diff.versions import Version, paired_goals, versions
from askfirst.tools.examples import facts_data, pattern_of

_REFUSED = ("rejected", "conflict")
_Pair = tuple[Goal | None, Goal | None]


def compare(old: Book, new: Book, today: date, *, common: bool = False) -> Comparison:
    """Compare two Books; if `common`, only in the goals and the cases that both have."""
    return _Comparer((old, new), today).run(common=common)


class _Comparer:
    def __init__(self, books: tuple[Book, Book], today: date) -> None:
        old, new = (book.problem for book in books)
        self._old, self._new = self._versions = versions(old, new, today)
        self._graph = self._old.graph
        self._across = old.origin != new.origin
        self._pairs = paired_goals(old, new)
        self._causes = Causes(*self._versions, books)
        self._intern = Copy(self._graph)
        self._finder_for = cache(self._new_finder)
        known = self._old.facts | self._new.facts | self._old.facts
        self._shared = replace(old, variables={k: replace(v, name=k) for k, v in known.items()})
        self._finder = self._new_finder(None)
        self._merging = self._new.copy()

    def run(self, *, common: bool) -> Comparison:
        # Versions that have no goal or no case in common are not alike in those.
        share_cases = self._finder.find(Question()) is not None
        common &= share_cases and any(map(all, self._pairs))
        result = Comparison(common=common)
        found: list[Difference | Doubt] = []
        for old, new in self._pairs:
            if old and new:
                found += (unlike := [*self._results(old, new)] or [*self._units(old, new)])
                result.same_goals += [] if unlike or not share_cases else [new.name]
            elif not common:
                found += self._one_sided((old, new))
        found += reading_differences(self._old, self._new)
        for one, other in () if common else (self._versions, self._versions[::-1]):
            found += self._accepted_only_by(one, other)
            found += missing_facts(one, other)
        result.differences = [each for each in found if isinstance(each, Difference)]
        result.undecided = [each for each in found if isinstance(each, Doubt)]
        return result

    def _new_finder(self, first: Version | None) -> Finder:
        """For the cases that one version accepts or, with none, those that both do."""
        facts = dict(self._shared.variables)
        for key, fact in (first or self._new).facts.items():
            known = facts[key]
            # Where both must accept a value, the narrower type is the easier to search.
            if first or known.type == "any" or (listed(fact) and (known.open or not listed(known))):
                facts[key] = replace(fact, name=key)
        accepting = [first] if first else self._versions
        required = [node for each in accepting for node in each.requirements]
        required += () if first else (n for each in self._versions for n in each.limits.values())
        roots = [each.node(goal.expr) for each in self._versions for goal in each.problem.goals]
        return Finder(
            self._graph, facts.values(), [*dict.fromkeys(required)], roots, self._old.today
        )

    def _results(self, old: Goal, new: Goal) -> Iterator[Difference | Doubt]:
        """A case in which a goal differs, and another for each edit that those do not show."""
        nodes = self._old.node(old.expr), self._new.node(new.expr)
        if nodes[0] is nodes[1]:
            return
        question = Question(apart=(nodes,))
        found = self._search(question, new)
        if not (first := isinstance(found, World) and self._shown(question, found, old, new)):
            yield from [] if found is None else [Doubt(new.name, self._causes.suspects(old, new))]
            return
        yield first
        shown = {cause.name for cause in first.rules}
        edits = (n for n in self._new.rules_under(new.expr) if n in self._causes.edited)
        for name in islice((n for n in edits if pattern_of(n) not in shown), MOST_CAUSES):
            also = Question(apart=(nodes, (self._old.node(Ref(name)), self._new.node(Ref(name)))))
            if isinstance(found := self._finder.find(also, quick=True), World):
                more = self._shown(also, found, old, new)
                if more and not shown >= (names := {cause.name for cause in more.rules}):
                    shown |= names
                    yield more

    def _search(self, question: Question, goal: Goal) -> Found:
        """A case in which a goal's two nodes differ, once what is provably alike is made one."""
        finder, ((old, new),) = self._finder, question.apart
        if (kept := finder.kept(question)) is not None:
            return kept
        if (restored := with_old_tables(finder, old, new))(new) is old:
            return None
        if (kept := finder.kept(question)) is not None:
            return kept
        return finder.find(Question(apart=((old, restored(self._merged(goal))),)))

    def _merged(self, goal: Goal) -> Expr:
        """A new goal's node, with each rule that is proven equal to its old self put back so."""
        copy, rules = self._merging, self._new.problem.definitions
        for name in self._new.rules_under(goal.expr):
            if name not in copy.names:
                copy.names[name] = node = copy(rules[name].expr)
                self._graph.rules.add(node)
                if name in self._old.problem.definitions and self._finder.effort > MAX_EFFORT // 2:
                    before = self._old.node(Ref(name))
                    if self._finder.find(Question(apart=((before, node),)), quick=True) is None:
                        copy.names[name] = before
        return copy(goal.expr)

    def _shown(self, question: Question, world: World, old: Goal, new: Goal) -> Difference | None:
        """A small case like this one, once both versions as written are seen to differ on it."""
        facts = small_case(self._finder, question, world, question.apart[0])
        before, one = self._old.run(facts, old)
        after, other = self._new.run(facts, new)
        if before.is_like(after) or {before.status, after.status} & {"open", *_REFUSED}:
            return None
        return self._difference(new, facts, before, after, self._causes.of(old, new, one, other))

    def _difference(
        self,
        goal: Goal,
        facts: Mapping[str, Value],
        before: Outcome,
        after: Outcome,
        causes: Sequence[Cause],
    ) -> Difference | None:
        if any(key not in self._old.facts and self._new.facts[key].name != key for key in facts):
            return None  # The fact changed its type, so that no one value suits both versions.
        day = facts.get(NOW) or facts.get(TODAY)
        if isinstance(day, datetime) and facts.get(TODAY, day.date()) != day.date():
            return None
        data = facts_data(self._shared, facts)
        return Difference(
            goal.name, data, day if isinstance(day, date) else None, before, after, causes
        )

    def _units(self, old: Goal, new: Goal) -> Iterator[Difference | Doubt]:
        """A goal whose numbers are the same, and whose units are not."""
        fields = dict(old.field_units), dict(new.field_units)
        units = [
            (old.unit, new.unit),
            *((fields[0].get(k), fields[1].get(k)) for k in fields[0] | fields[1]),
        ]
        unlike = [pair for pair in units if not same_unit(*pair, across_formats=self._across)]
        if unlike:
            causes = [Cause(new.name, old.source, new.source)]
            facts = self._settling(self._finder, self._old, old)
            outcome = self._old.run(facts, old)[0]
            amount = replace(outcome, unit=None)
            before, after = (Outcome("value", f"{amount} {u or ''}".strip()) for u in unlike[0])
            shown = outcome.status == "value" and self._difference(
                new, facts, before, after, causes
            )
            yield shown or Doubt(new.name, causes)

    def _settling(self, finder: Finder, version: Version, goal: Goal) -> dict[str, Value]:
        """The facts of a plain case, in which a goal has a value if it ever does."""
        node = version.node(goal.expr)
        has_value = self._intern(op("not", op("eq", node, Const(None))))
        for question in (Question(has_value), Question()):
            if isinstance(world := finder.find(question), World):
                return small_case(finder, question, world, [node])
        return {}

    def _one_sided(self, pair: _Pair) -> Iterator[Difference]:
        """A goal that only one version has."""
        version, goal = (self._old, pair[0]) if pair[0] else (self._new, pair[1])
        assert goal is not None
        facts = self._settling(self._finder_for(version), version, goal)
        outcome = version.run(facts, goal)[0]
        before, after = (outcome if each else Outcome("absent") for each in pair)
        causes = [Cause(goal.name, *(each.source if each else None for each in pair))]
        yield self._difference(goal, facts, before, after, causes) or Difference(
            goal.name, {}, None, before, after, causes
        )

    def _accepted_only_by(self, one: Version, other: Version) -> Iterator[Difference | Doubt]:
        """A case for each range, list of choices or requirement by which the other is stricter."""
        decides: Expr = Const(True)
        if self._across and one.problem.origin == "table":
            # Where no row matches, a table decides nothing either.
            goals = (one.node(goal.expr) for goal in one.problem.goals)
            decides = op("or", *(op("not", op("eq", goal, Const(None))) for goal in goals))
        questions: dict[Cause, list[Question]] = defaultdict(list)
        for key, limit in other.limits.items():
            cause = Cause(pattern_of(key), self._old.facts[key].source, self._new.facts[key].source)
            # A case in which the fact applies is the better one to show.
            applies = [op("and", decides, one.node(when))] if (when := one.facts[key].when) else []
            questions[cause] += (Question(h, ((limit, Const(True)),)) for h in (*applies, decides))
        # A value that is out of range is reported as that.
        in_range = op("and", decides, *other.limits.values())
        for each, node in zip(other.problem.constraints, other.requirements, strict=True):
            if node not in one.requirements:
                sources = (None, each.source) if other is self._new else (each.source, None)
                questions[Cause(each.text, *sources)] += [
                    Question(in_range, ((node, Const(True)),))
                ]
        for cause, ways in questions.items():
            doubted = False
            for question in (way.through(self._intern) for way in ways):
                found = self._finder_for(one).find(question)
                if isinstance(found, World) and (
                    shown := self._refused(one, question, found, cause)
                ):
                    yield shown
                    break
                doubted |= found is not None
            else:
                yield from [Doubt(None, [cause])] * doubted

    def _refused(
        self, one: Version, question: Question, world: World, cause: Cause
    ) -> Difference | None:
        """A small case that one version takes and the other does not, with a goal's result."""
        finder, side = self._finder_for(one), self._versions.index(one)
        refusal = question.apart[0][0]
        about = finder.term(refusal).support

        def merit(pair: _Pair) -> tuple[bool, bool, int]:
            node = one.node(goal.expr) if (goal := pair[side]) else None
            support = finder.term(node).support if node else 0
            return node is None, not support & about, support.bit_count()

        pair = min(self._pairs, key=merit)
        goal = pair[side]
        assert goal is not None
        node = one.node(goal.expr)
        facts = small_case(finder, question, world, [refusal, node])
        before, after = self._old.run(facts, pair[0])[0], self._new.run(facts, pair[1])[0]
        taken, refused = (after, before) if side else (before, after)
        if taken.status in _REFUSED or refused.status not in ("open", *_REFUSED):
            return None
        return self._difference(goal, facts, before, after, [cause])
