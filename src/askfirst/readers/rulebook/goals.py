"""Goals with their wording, and the examples that say what they should come to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import cast

from askfirst.problem import Choice, Const, Definition, Goal, Ref, Source, Value
from askfirst.problem.display import show
from askfirst.problem.model import NOT_APPLICABLE
from askfirst.problem.worded import Worded
from askfirst.readers.book import Example
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields, wording
from askfirst.readers.rulebook.assembly import Assembly
from askfirst.readers.rulebook.declarations import Fact, Rule, Section, kind_of
from askfirst.readers.rulebook.document import Items, Node, Pairs, Scalar
from askfirst.readers.rulebook.faults import AlreadyReported, Fault, quoted, suggestion
from askfirst.readers.rulebook.lists import collected
from askfirst.readers.rulebook.meanings import (
    TRUE,
    ZERO,
    Conditional,
    Scope,
    Series,
    Term,
    describe,
    provided,
)
from askfirst.readers.rulebook.measures import unfinished
from askfirst.readers.rulebook.translations import is_by_language

EXAMPLE_KEYS = ("name", "today", "facts", "expect")


class Goals:
    """Makes a goal of any fact or rule that has a single value."""

    def __init__(self, assembly: Assembly) -> None:
        self._assembly = assembly
        self._shared = assembly.shared
        self._declared = assembly.top.section.declared
        self._variables = {variable.name: variable for variable in assembly.variables()}
        self._lists: set[str] = set()
        self._says: dict[tuple[str, str], tuple[tuple[Value, str], ...]] = {}
        for name, rule in self._declared.items():
            for key in ("say", "next_steps"):
                if isinstance(rule, Rule) and key in rule.settings:
                    with self._shared.report.part():
                        self._says[name, key] = self._say(name, rule.settings[key])

    def goal(self, name: str, at: Source) -> Goal:
        """The goal that a name, written at this place, stands for."""
        term = self._term(name, at)
        named = self._assembly.definitions.get(name) or self._variables[name]
        say, steps = (self._says.get((name, key), ()) for key in ("say", "next_steps"))
        return Goal(name, term.expr, named.label, named.unit, say, named.source, next_steps=steps)

    def wanted(self, name: str, at: Source) -> Goal:
        """A goal that is to be answered, so that no conversion may be left unmade in it."""
        goal, measure = self.goal(name, at), self._term(name, at).measure
        if measure and measure.pending:
            raise unfinished(measure, quoted(name), goal.source or at)
        return goal

    def example(self, node: Node) -> Example:
        """An example, with its facts as plain data and what it expects as exact values."""
        settings = fields.settings(node, "an example", EXAMPLE_KEYS)
        expect = {
            key.text: self._expected(key, value)
            for key, value in fields.pairs(settings.get("expect"), "`expect`")
        }
        if not expect:
            raise Fault("format", "an example needs `expect: {goal: value}`", node.source)
        today = (
            fields.read_as(settings["today"], "date", "`today`") if "today" in settings else None
        )
        assert isinstance(today, date | None)
        facts = _facts(settings.get("facts"), self._assembly.top.section)
        name = named.text if isinstance(named := settings.get("name"), Scalar) else None
        return Example(facts, expect, today, node.source, name)

    def _term(self, name: str, at: Source) -> Term:
        meaning = self._shared.named(self._assembly.top, name) if name in self._declared else None
        if meaning is None:
            message = f"no fact or rule is called {quoted(name)}{suggestion(name, self._declared)}"
            raise Fault("unknown_name", message, at)
        if isinstance(meaning, Conditional):  # Null stands for "not applicable".
            term = meaning.meaning if isinstance(meaning.meaning, Term) else meaning.meaning.picked
            assert term is not None
            applies = meaning.applies if name in self._variables else TRUE
            return replace(term, expr=provided(applies, term.expr, Const(None)))
        if isinstance(meaning, Term):
            return meaning
        if isinstance(meaning, Series) and name in self._variables:
            return meaning.picked or Term(meaning.length or ZERO, "number")
        rule = self._declared[name]
        listed = isinstance(meaning, Series) and collected(self._shared, meaning, at)
        if not (listed and isinstance(rule, Rule)):
            message = f"{quoted(name)} is {describe(meaning)}, but a goal is a single value, or "
            raise Fault("type", message + "a list of items or of values of one kind", at)
        if name not in self._lists:
            self._lists.add(name)
            items = (each.meaning for each in cast(Series, meaning).members)
            titles = (each.title for each in items if isinstance(each, Scope))
            labels = tuple(Choice(str(each), each) for each in titles if isinstance(each, Worded))
            self._assembly.define(rule, self._assembly.top, listed, labels)
        return replace(listed, expr=Ref(name))

    def _may_not_apply(self, name: str, node: Node) -> bool:
        """Whether "not applicable" is written for a name that can be so."""
        said = isinstance(node, Scalar) and (node.text == "not applicable" or fields.is_null(node))
        return said and isinstance(self._assembly.top.meanings.get(name), Conditional)

    def _expected(self, key: Scalar, node: Node) -> Value:
        term, what = self._term(key.text, key.source), f"what is expected of {quoted(key.text)}"
        if self._may_not_apply(key.text, node):
            return None
        if key.text in self._lists:
            return tuple(fields.read_as(each, term.kind, what) for each in fields.one_or_more(node))
        if key.text in self._variables and self._variables[key.text].many:
            picks = [fields.read_as(each, term.kind, what) for each in fields.one_or_more(node)]
            order = {option: index for index, option in enumerate(term.options or ())}
            return tuple(sorted(picks, key=lambda pick: order.get(pick, -1)))
        return fields.read_as(node, term.kind, what)

    def _say(self, name: str, node: Node) -> tuple[tuple[Value, str], ...]:
        term = self._term(name, node.source)
        options = dict.fromkeys(term.options or ())
        if not isinstance(node, Pairs) or is_by_language(node, options):
            return ((None, self._sentence(node)),)
        says: dict[Value, str] = {}
        for key, words in node.pairs:
            if key.in_braces and isinstance(words, Scalar) and words.is_empty:
                message = "put wording that has a comma or starts with `{` in quotes"
                raise Fault("yaml", message, key.source)
            outcome = self._outcome(name, key, term)
            if isinstance(outcome, str) and options and outcome not in options:
                self._shared.spend(len(options), lambda: node.source)
                message = f"{quoted(name)} is never {quoted(key.text)}"
                message += suggestion(key.text, map(show, options))
                self._shared.report.note("unknown_choice", message, key.source)
            if outcome in says:
                raise Fault("duplicate", "this outcome is given twice", key.source)
            says[outcome] = self._sentence(words)
        return tuple(sorted(says.items(), key=lambda entry: entry[0] is None))

    def _outcome(self, name: str, key: Scalar, term: Term) -> Value:
        if key.text == "otherwise":
            return None
        if self._may_not_apply(name, key):
            return NOT_APPLICABLE
        if name not in self._lists:
            return fields.read_as(key, term.kind, "this outcome")
        if key.text != "none":
            raise Fault("value", "the outcomes of a list are `none` and `otherwise`", key.source)
        return ()

    def _sentence(self, node: Node) -> str:
        def placeholder(name: str) -> str | None:
            if name in self._shared.constants:
                term = self._shared.constants[name]
                if name not in self._shared.dated or not isinstance(term, Term):
                    return None
                goal = Goal(name, term.expr, label_for(name), term.unit)
            else:
                goal = self.goal(name, node.source)
            if not isinstance(goal.expr, Ref):
                # A fact with `when` shows what the rules take it to be, not what was given.
                name = f"{name}()"
                shown = Definition(name, goal.expr, goal.label, goal.unit, source=goal.source)
                self._assembly.definitions[name] = shown
            return f"{{{name}}}"

        return wording.fill(
            node, "`say`", self._shared, placeholder, "any name with a single value"
        )


def goal_names(node: Node | None, chosen: Sequence[str] | None, root: Node) -> dict[str, Source]:
    """The names of the goals, and where each is written: the caller's, or else the file's."""
    if chosen is not None:
        names = dict.fromkeys(chosen, Source("", file=root.document.file))
    else:
        written = [fields.scalar(each, "a goal") for each in fields.one_or_more(node)]
        names = {each.text: each.source for each in written}
    if not names:
        message = "the rulebook needs a `goal`: the name of the rule to decide, or a list of them"
        raise Fault("format", message, (node or root).source)
    return names


def _facts(node: Node | None, section: Section) -> dict[str, object]:
    facts = {}
    for key, value in fields.pairs(node, "an example's facts"):
        name = key.text.partition("[")[0]
        fact = section.declared.get(name)
        if name in section.declared and fact is None:
            raise AlreadyReported
        if not isinstance(fact, Fact):
            message = f"no fact is called {quoted(name)}{suggestion(name, section.facts())}"
            raise Fault("unknown_name", message, key.source)
        facts[key.text] = _plain(value, fact if name == key.text else None)
    return facts


def _plain(node: Node, fact: Fact | None) -> object:
    """A fact's value as `read_facts` takes it, which reads and checks whatever is left as text."""
    if isinstance(node, Items):
        return [_plain(item, fact) for item in node.items]
    if isinstance(node, Pairs):
        if fact is None or fact.items is None:
            raise Fault("format", "only the items of a list are given as mappings", node.source)
        return _facts(node, fact.items)
    if fields.is_null(node):
        return None
    value = fields.try_as(node, (fact and kind_of(fact.variable)) or fields.kind_of(node))
    return node.text if value is None else value
