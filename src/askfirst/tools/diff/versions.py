"""Two Problems over one set of facts: which fact and which goal of one is which of the other."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property

from askfirst.errors import InputError
from askfirst.problem import (
    NOW,
    TODAY,
    Bound,
    Const,
    Expr,
    Goal,
    Problem,
    Ref,
    Row,
    Table,
    Value,
    Variable,
    op,
)
from askfirst.problem.domains import any_value, domain, listed, on_a_line, span
from askfirst.problem.expressions import names
from askfirst.problem.values import identity
from askfirst.readers.facts import UNKNOWN, fact_named, fact_reader, read_facts
from askfirst.readers.replies.spellings import comparisons
from askfirst.reasoning.finding import Copy, Graph
from askfirst.reasoning.replay import Open, Replay
from askfirst.tools.diff.results import Outcome
from askfirst.tools.examples import facts_data


class Version:
    """One of the two Problems, as nodes of the graph that they share."""

    def __init__(
        self, side: str, problem: Problem, graph: Graph, keys: Mapping[str, str], today: date
    ) -> None:
        """`keys` gives the shared name of each of its facts."""
        self.side = side
        self.problem = problem
        self.graph = graph
        self.today = today
        self.facts = {keys[name]: fact for name, fact in problem.variables.items()}
        self.views: dict[str, Expr] = {}
        """What it takes each fact to be, which differs from the fact only in spelling."""
        self.limits: dict[str, Expr] = {}
        """That it accepts a fact's value, where the other version accepts more."""

    def meet(self, other: Version) -> None:
        """Work out how it reads the values that the other version has for each fact."""
        intern = Copy(self.graph)
        for key, fact in self.facts.items():
            view: Expr = Ref(key)
            if theirs := other.facts.get(key):
                read = dict(self._readings(fact, _words(other.problem, theirs)))
                view = _view(fact, theirs, view, read)
                if tests := _limits(fact, theirs, Ref(key), view, read):
                    self.limits[key] = intern(op("and", *tests))
            self.views[fact.name] = intern(view)

    def _readings(self, fact: Variable, words: Collection[Value]) -> Iterator[tuple[Value, Value]]:
        own = set(map(identity, _words(self.problem, fact)))
        for word in (word for word in words if identity(word) not in own):
            read = self.read(fact, [word] if fact.many else word)
            values = read.value if isinstance(read.value, tuple) else (read.value,)
            if read.status == "value" and len(values) == 1:
                yield word, values[0]

    def read(self, fact: Variable, given: object) -> Outcome:
        """What it makes of one thing given for one of its facts."""
        try:
            value = fact_reader(self.problem, fact.name, today=self.today)(given)
        except InputError as error:
            return Outcome("rejected", reason=error.message)
        is_open = value is UNKNOWN or isinstance(value, Bound)
        return Outcome("open") if is_open else Outcome("value", value, fact.unit)  # type: ignore[arg-type]

    def copy(self) -> Copy:
        """A new way from its expressions to nodes."""
        return Copy(self.graph, self.problem.definitions, names=self.views)

    @cached_property
    def node(self) -> Copy:
        """The node of one of its expressions."""
        return self.copy()

    @cached_property
    def written(self) -> dict[str, Expr]:
        """Each rule as it is written, with other rules only named."""
        shallow = Copy(self.graph, names=self.views)
        return {name: shallow(rule.expr) for name, rule in self.problem.definitions.items()}

    def rules_under(self, root: Expr) -> list[str]:
        """The rules that an expression rests on, each after those that it needs."""
        found, waiting = set[str](), names(root)
        for name in waiting:
            if name in self._uses and name not in found:
                found.add(name)
                waiting += self._uses[name][1]
        return sorted(found, key=lambda name: self._uses[name][0])

    @cached_property
    def _uses(self) -> dict[str, tuple[int, list[str]]]:
        rules = enumerate(self.problem.definitions.values())
        return {rule.name: (place, names(rule.expr)) for place, rule in rules}

    @cached_property
    def requirements(self) -> list[Expr]:
        """The nodes of its requirements."""
        return [self.node(each.expr) for each in self.problem.constraints]

    def run(self, facts: Mapping[str, Value], goal: Goal | None) -> tuple[Outcome, Replay]:
        """Read those of the facts that it has, as a user's are read, and evaluate a goal."""
        problem = self.problem
        own = {self.facts[key].name: value for key, value in facts.items() if key in self.facts}
        day = own.get(TODAY, self.today)
        assert isinstance(day, date)
        try:
            read = read_facts(problem, facts_data(problem, own), today=day)
        except InputError as error:
            return Outcome("rejected", reason=error.message), Replay({}, {})
        exact = {name: value for name, value in read.items() if not isinstance(value, Bound)}
        clock = {TODAY: day} | ({NOW: own[NOW]} if NOW in own else {})
        replay = Replay(exact | clock, problem.definitions)
        for each in problem.constraints:
            if not isinstance(holds := replay(each.expr), Open) and holds is not True:
                return Outcome("conflict", reason=each.text, source=each.source), replay
        if goal is None:
            return Outcome("absent"), replay
        value = replay(goal.expr)
        return Outcome("open") if isinstance(value, Open) else Outcome.of(value, goal.unit), replay


def versions(old: Problem, new: Problem, today: date) -> tuple[Version, Version]:
    """Both Problems in one graph."""
    if old.origin == new.origin == "dmn":
        old, new = _with_nulls(old), _with_nulls(new)
    old_keys = {name: name for name in old.variables}
    new_keys: dict[str, str] = {}
    for name, fact in new.variables.items():
        match = name if name in old.variables else _counterpart(name, new, old)
        if match and match != name and (match in new.variables or match in new_keys.values()):
            match = None
        if match is None or not _are_comparable(old.variables[match], fact):
            new_keys[name] = f"{name} (new)" if name in old.variables else name
        else:
            # The shared name is one that both versions know.
            is_known = match == name or fact_named(new, match) == name
            old_keys[match] = new_keys[name] = match if is_known else name
    graph = Graph()
    one = Version("old", old, graph, old_keys, today)
    other = Version("new", new, graph, new_keys, today)
    one.meet(other)
    other.meet(one)
    return one, other


def _with_nulls(problem: Problem) -> Problem:
    """Any input of a DMN model can be given as null."""
    facts = problem.variables.items()
    return replace(problem, variables={n: replace(v, nullable=v.askable) for n, v in facts})


def _counterpart(name: str, own: Problem, other: Problem) -> str | None:
    """The fact that the other version takes for this one: "Order total" for `order_total`."""
    if "[" in name or own.variables[name].type == "list":
        return None
    match = fact_named(other, name)
    if own.origin == other.origin:
        match = match if match and fact_named(own, match) == name else None
    elif match is None:
        match = next((each for each in other.variables if fact_named(own, each) == name), None)
    return match if match in other.variables else None


def _are_comparable(one: Variable, other: Variable) -> bool:
    if one.many != other.many or (one.type == "list") != (other.type == "list"):
        return False
    sorts = {domain(each).sort for each in (one, other) if not listed(each) or each.open}
    return len(sorts - {"any"}) < 2


def paired_goals(old: Problem, new: Problem) -> list[tuple[Goal | None, Goal | None]]:
    """Each goal with its counterpart. Across formats, names match loosely, and so do labels."""

    def spellings(goal: Goal) -> set[str]:
        return {
            " ".join(each.casefold().replace("_", " ").split()) for each in (goal.name, goal.label)
        }

    spare = {goal.name: goal for goal in new.goals}
    pairs = {goal: spare.pop(goal.name, None) for goal in old.goals}
    if old.origin != new.origin:
        for goal in [goal for goal, match in pairs.items() if match is None]:
            names = [name for name, each in spare.items() if spellings(each) & spellings(goal)]
            if len(names) == 1 or len(old.goals) == len(new.goals) == 1:
                pairs[goal] = spare.pop((names or [*spare])[0])
    return [*pairs.items(), *((None, goal) for goal in spare.values())]


def _words(problem: Problem, fact: Variable) -> Collection[Value]:
    """The values that a version names for a fact."""
    is_free = fact.open or fact.type in ("text", "any")
    return (*listed(fact), *(comparisons(problem, fact.name).words if is_free else ()))


def _view(fact: Variable, theirs: Variable, given: Expr, read: Mapping[Value, Value]) -> Expr:
    if fact.many and listed(fact) != listed(theirs):
        spelt = {each: [each, *(w for w, v in read.items() if v == each)] for each in listed(fact)}
        tests = {c: op("or", *(op("in", Const(w), given) for w in ws)) for c, ws in spelt.items()}
        return Table(tuple(Row(t, Const(c), "") for c, t in tests.items()), "collect", Const(()))
    view = given
    for word, value in read.items():
        if identity(word) != identity(value):
            view = op("if", op("in", given, Const((word,))), Const(value), view)
    return view


def _limits(
    fact: Variable, theirs: Variable, given: Expr, view: Expr, read: Mapping[Value, Value]
) -> list[Expr]:
    """What a value that suits their declaration must also pass, to suit this one."""
    kind, options, tests = domain(fact), set(map(identity, listed(fact))), list[Expr]()
    foreign = [each for each in listed(theirs) if identity(each) not in options]
    if fact.many:
        return [op("not", op("in", Const(each), given)) for each in foreign if each not in read]
    if options and not fact.open:
        if foreign or theirs.open or not listed(theirs):
            tests.append(op("in", view, Const(listed(fact))))
    elif kind.sort != "any":
        is_alike = kind.sort == domain(theirs).sort and not (kind.ordered and theirs.choices)
        if not is_alike or foreign:
            # Values of two sorts are neither equal nor unequal.
            tests.append(op("in", op("eq", view, Const(any_value(fact))), Const((True, False))))
        if on_a_line(fact):
            ends = zip(("ge", "le"), span(fact), span(theirs), strict=True)
            tests += (
                op(test, view, Const(kind.at(end)))
                for test, end, other in ends
                if end is not None and not (is_alike and end == other)
            )
            if kind.whole and kind.sort == "number" and not (is_alike and domain(theirs).whole):
                tests.append(op("eq", op("floor", view), view))
    is_null = op("eq", given, Const(None))
    if theirs.nullable and not fact.nullable:
        return [op("not", is_null), *tests]
    return [op("or", is_null, op("and", *tests))] if tests and fact.nullable else tests
