"""Facts and rules to variables and definitions, each compiled after those that it needs."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from askfirst.problem import TODAY, Choice, Const, Definition, Expr, Ref, Undefined, Variable, op
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields, wording
from askfirst.readers.rulebook.absence import Absence
from askfirst.readers.rulebook.anyone import screen_named
from askfirst.readers.rulebook.compiler import TRUTHS, context_for
from askfirst.readers.rulebook.context import Context, Pending, Shared
from askfirst.readers.rulebook.declarations import Fact, Result, Rule, Section
from askfirst.readers.rulebook.document import Node, Scalar
from askfirst.readers.rulebook.faults import AlreadyReported, Fault, PastLimit, quoted
from askfirst.readers.rulebook.fields import Settings
from askfirst.readers.rulebook.macros import with_unit
from askfirst.readers.rulebook.meanings import (
    FALSE,
    TRUE,
    ZERO,
    Conditional,
    Meaning,
    Member,
    Scope,
    Screened,
    Series,
    Term,
    all_of,
    constant,
    picked_from,
    provided,
    term_for,
)
from askfirst.readers.rulebook.subjects import placed
from askfirst.readers.rulebook.syntax import Formula

MAX_NAMES = 50_000
"""Facts and rules, counting those of every item that the lists can hold."""

_Key: TypeAlias = tuple[Section, str]
_LONGEST_PATH_SHOWN = 12
_EXPRESSION = re.compile(r"\"|(?<!\w)'[^']*'|\w[\[(]|^(?>.*? if ).* else ", re.MULTILINE)


class Assembly:
    """The compiled facts and rules of a rulebook."""

    def __init__(self, top: Section, shared: Shared) -> None:
        self.shared = shared
        self.top = Scope(top)
        self.definitions: dict[str, Definition] = {}
        self.overflows: set[Expr] = set()
        """What a list with no `max` comes to when it has more items than are written out."""
        self._absence = Absence(self.definitions, shared.absences)
        self._variables: dict[str, Variable] = {}
        self._scopes: dict[Section, list[Scope]] = {}
        self._holders: dict[Section, _Key] = {}
        self._formulas: dict[Scalar, Formula] = {}
        self._done: set[_Key] = set()
        self._names = 0
        self._expand(self.top)
        for name, macro in shared.macros.items():
            if macro:
                shared.macros[name] = None
                with shared.report.part():
                    at = context_for(shared, macro.formula, self.top)
                    self.free_names(at, macro.parameters)
                    shared.macros[name] = macro
        for section in self._scopes:
            for name in section.declared:
                self._resolve((section, name))

    def variables(self, scope: Scope | None = None) -> Iterator[Variable]:
        """The variables in the author's order, with each item's after their list."""
        scope = scope or self.top
        for name in scope.section.declared:
            if scope.prefix + name in self._variables:
                yield self._variables[scope.prefix + name]
                for item in scope.items.get(name, ()):
                    yield from self.variables(item)

    def context(self, node: Node, what: str, scope: Scope) -> Context:
        """Where the compiling of an expression starts."""
        written = fields.scalar(node, what)
        if written not in self._formulas:
            self._formulas[written] = Formula(written)
        return context_for(self.shared, self._formulas[written], scope)

    def free_names(self, at: Context, parameters: Sequence[str] = ()) -> list[_Key]:
        """The facts and rules that an expression names. Every unknown name is reported."""
        nodes = list(ast.walk(at.formula.tree))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {*parameters}
        needed, known = [], True
        for node in sorted(names, key=lambda node: node.col_offset):
            if node.id in local or node.id in TRUTHS:
                continue
            if holder := at.scope.holder(node.id):
                needed.append((holder.section, node.id))
            elif node.id not in self.shared.constants:
                known = False
                loops = dict.fromkeys(local, at.scope)
                self.shared.report.add(replace(at, bound=loops).unknown(node))
        if not known:
            raise AlreadyReported
        return needed

    def _expand(self, scope: Scope) -> None:
        self._scopes.setdefault(scope.section, []).append(scope)
        for name, fact in scope.section.declared.items():
            self._names += 1
            if isinstance(fact, Fact) and fact.items:
                self._holders[fact.items] = (scope.section, name)
                scope.items[name] = [
                    Scope(fact.items, scope, f"{scope.prefix}{name}[{index}].", index + 1)
                    for index in range(fact.items.capacity)
                ]
                for item in scope.items[name]:
                    self._expand(item)
                    if self._names > MAX_NAMES:
                        message = (
                            f"with its lists written out, the rulebook has over {MAX_NAMES:,} "
                            "facts and rules; lower a list's `max`"
                        )
                        raise PastLimit(message, fact.key.source)

    def _resolve(self, root: _Key) -> None:
        """Compile a declaration after its needs, with a stack: rules may chain thousands deep."""
        path = {} if root in self._done else {root: self._steps(root)}
        while path:
            key, steps = next(reversed(path.items()))
            needed, failed = None, True
            with self.shared.report.part():
                needed = next(steps, None)
                if needed in path:
                    raise _cycle(list(path), needed)
                failed = False
            if failed or needed is None:
                path.popitem()
                self._done.add(key)
                self.shared.failed.add(key[0].declared[key[1]] if failed else None)
            elif needed not in self._done:
                path[needed] = self._steps(needed)

    def _steps(self, key: _Key) -> Iterator[_Key]:
        """Compile a declaration in each of its scopes, yielding whatever must come first."""
        section, name = key
        declaration, scopes = section.declared[name], self._scopes[section]
        if declaration is None:
            return
        if section in self._holders:
            yield self._holders[section]
            self.shared.named(scopes[0].parent or self.top, self._holders[section][1])
        for heading in ("when", "value"):
            if heading in declaration.settings and not _date_in(declaration.settings[heading]):
                at = self.context(declaration.settings[heading], f"`{heading}`", scopes[0])
                yield from self.free_names(at)
        for scope in scopes:
            while name not in scope.meanings:
                try:
                    if isinstance(declaration, Rule):
                        scope.meanings[name] = self._rule(declaration, scope)
                    elif isinstance(declaration, Result):
                        scope.meanings[name] = self._result(declaration, scope)
                    else:
                        scope.meanings[name] = self._fact(declaration, scope)
                except Pending as pending:
                    yield pending.needed

    def _rule(self, rule: Rule, scope: Scope) -> Meaning | Conditional:
        meaning = _date_in(rule.value) or self.context(rule.value, "`value`", scope).whole()
        meaning = with_unit(rule, meaning)
        applies = self._applies(rule.settings, scope)
        if not isinstance(meaning, Term):
            if applies is TRUE:
                return meaning
            message = "only a rule that gives a single value can have `when`"
            raise Fault("type", message, rule.settings["when"].source)
        if "otherwise" in rule.settings:
            meaning = self._or_otherwise(rule.settings["otherwise"], scope, applies, meaning)
            applies = TRUE
        labels = wording.result_labels(rule.settings.get("labels"), meaning)
        value = replace(meaning, expr=provided(applies, meaning.expr, Const(None)))
        defined = self.define(rule, scope, value, labels)
        term = replace(meaning, expr=Ref(defined.name))
        return term if applies is TRUE else Conditional(applies, term, defined.label)

    def define(
        self, rule: Rule, scope: Scope, term: Term, labels: tuple[Choice, ...]
    ) -> Definition:
        """Add a rule's definition."""
        name, source = scope.prefix + rule.key.text, rule.key.source
        label = self._label(label_for(rule.key.text), rule.settings, scope, term)
        self.definitions[name] = Definition(
            name, term.expr, label, term.unit, rule.citation, source, labels=labels
        )
        return self.definitions[name]

    def _result(self, result: Result, scope: Scope) -> Term:
        from askfirst.readers.rulebook.grafts import grafted

        term, inner = grafted(
            result, scope.prefix, lambda n: self.context(n, "an input", scope), self.definitions
        )
        self.shared.spend(len(inner), lambda: result.key.source)
        self.shared.uses_today |= TODAY in result.model.problem.variables
        for each in inner:
            self.definitions.setdefault(each.name, each)
        name, goal = scope.prefix + result.key.text, result.goal
        label = self._label(goal.label, {}, scope, term)
        self.definitions[name] = Definition(name, term.expr, label, goal.unit, source=goal.source)
        return replace(term, expr=Ref(name))

    def _applies(self, settings: Settings, scope: Scope, is_list: bool = False) -> Expr:
        if "when" not in settings:
            return TRUE
        at = self.context(settings["when"], "`when`", scope)
        test = at.term(at.formula.tree, "boolean").expr
        # What rests on something that does not apply does not apply either.
        absent = FALSE if "otherwise" in settings or is_list else self._absence.reached_by(test)
        return test if absent is FALSE else op("if", absent, FALSE, test)

    def _fact(self, fact: Fact, scope: Scope) -> Meaning | Conditional:
        pattern, settings = fact.variable, fact.settings
        self.shared.spend(1 + len(pattern.choices), lambda: fact.key.source)
        applies = self._applies(settings, scope, bool(fact.items))
        screen = (node := settings.get("anyone")) and screen_named(node, scope, self.shared)
        name, name_by = scope.prefix + pattern.name, scope.section.name_by
        term = replace(term_for(pattern), expr=Ref(name))
        named = name_by is not None and name_by != pattern.name
        words = {
            key: wording.for_scope(settings[key], key, scope, self.shared, named=named)
            for key in ("ask", "help")
            if key in settings
        }
        when = all_of([scope.exists, applies, screen.test if screen else TRUE])
        variable = replace(
            pattern,
            name=name,
            label=self._label(pattern.label, settings, scope, term, named=named),
            when=None if when is TRUE else when,
            named_by=f"{scope.prefix}{name_by}" if named else None,
            ask=words.get("ask", pattern.ask),
            help=words.get("help", pattern.help),
        )
        variable = placed(variable, settings.get("section"), scope, self.shared)
        self._variables[name] = variable
        if fact.items:
            for item in scope.items[pattern.name]:
                item.subject = (*variable.subject, item.prefix)
            return self._list(fact, scope, provided(applies, term.expr, ZERO))
        if applies is not TRUE and "otherwise" in settings:
            term = self._or_otherwise(settings["otherwise"], scope, applies, term, pattern.many)
            applies = TRUE
        if screen:
            holds = all_of([scope.present, applies, term.expr])
            value = op("and", screen.test, term.expr)
            screen.items.append(Screened(name, scope.present, holds, value))
            term = replace(term, expr=value)
        inner = picked_from(term) if pattern.many else term
        if applies is TRUE:
            return inner
        return Conditional(applies, inner, variable.label.replace("{name}", scope.title))

    def _list(self, fact: Fact, scope: Scope, length: Expr) -> Series:
        otherwise = fact.settings.get("otherwise")
        if any(not isinstance(n, Scalar) or n.text != "0" for n in fields.one_or_more(otherwise)):
            message = "a list that does not apply is empty, so `otherwise` can only be []"
            raise Fault("value", message, fact.settings["otherwise"].source)
        items = scope.items[fact.variable.name]
        members = [Member(op("gt", length, Const(index)), item) for index, item in enumerate(items)]
        overflow: Expr = FALSE
        if fact.variable.max is None:
            # Any number may be given, so going through the items must not stop short unnoticed.
            reason = f"the rules allow for {len(items)} {label_for(fact.variable.name)} at most"
            too_many = Const(Undefined(reason))
            self.overflows.add(too_many)
            overflow = op("if", op("gt", length, Const(len(items))), too_many, FALSE)
        series = Series.of(members, overflow, length)
        for item, plain, member in zip(items, members, series.members, strict=True):
            item.exists, item.present = all_of([scope.exists, plain.present]), member.present
        return series

    def _or_otherwise(
        self, node: Node, scope: Scope, applies: Expr, term: Term, many: bool = False
    ) -> Term:
        if many:
            picks = {fields.read_as(n, term.kind, "`otherwise`") for n in fields.one_or_more(node)}
            if not picks <= set(term.options or ()):
                raise Fault(
                    "value", "`otherwise` must be a list of the choices, or []", node.source
                )
            default = tuple(option for option in term.options or () if option in picks)
            return replace(term, expr=op("if", applies, term.expr, Const(default)))
        value = fields.try_as(fields.scalar(node, "`otherwise`"), term.kind)
        if isinstance(value, str) and value not in (term.options or ()):
            # Text is taken as written, unless it plainly is an expression.
            is_name = scope.holder(value) or value in self.shared.constants
            value = None if is_name or _EXPRESSION.search(value) else value
        if value is not None:
            options = term.options and tuple(dict.fromkeys((*term.options, value)))
            return replace(term, expr=op("if", applies, term.expr, Const(value)), options=options)
        at = self.context(node, "`otherwise`", scope)
        tree = at.formula.tree
        other = at.term(tree, term.kind)
        return at.either([(term, tree), (other, tree)], op("if", applies, term.expr, other.expr))

    def _label(
        self, default: str, settings: Settings, scope: Scope, term: Term, named: bool = False
    ) -> str:
        if "label" in settings:
            return wording.for_scope(settings["label"], "label", scope, self.shared, named=named)
        return wording.default_label(default, scope, boolean=term.kind == "boolean")


def _date_in(node: Node) -> Term | None:
    """The term for a value that is nothing but a date, which needs no date("...") around it."""
    day = fields.try_as(node, "date") if isinstance(node, Scalar) else None
    return None if day is None else constant(day, "date")


def _cycle(path: list[_Key], start: _Key | None) -> Fault:
    assert start is not None
    names = [name for _, name in [*path[path.index(start) :], start]]
    if len(names) > _LONGEST_PATH_SHOWN:
        names[_LONGEST_PATH_SHOWN - 2 : -2] = ["…"]
    declaration = start[0].declared[start[1]]
    assert declaration is not None
    where = declaration.key.source
    return Fault("cycle", f"{quoted(start[1])} depends on itself: {' -> '.join(names)}", where)
