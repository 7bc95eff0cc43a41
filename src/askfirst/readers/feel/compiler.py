"""Syntax trees to typed expressions: one method for each rule of the grammar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from askfirst.readers.feel import calls, decision_tables, loops, terms, unary_tests
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.inputs import Inputs
from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.scopes import Function, Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, builtin_type

MAX_DEPTH = 150
"""How deeply expressions may nest, counting the bodies of the functions that they call."""
MAX_EXPANSION = 200_000
"""How many expressions the copies of functions and loop bodies may add to a model."""


class Compiler(Compilation):
    """Compiles each kind of node, within the limits of nesting and expansion."""

    def __init__(self, inputs: Inputs, parse: Parser) -> None:
        super().__init__(inputs, parse)
        self._nesting = 0
        self._expansion = 0

    def __call__(self, node: Node, scope: Scope) -> Term:
        """Compile an expression."""
        rule: Callable[[Node, Scope], Term] | None = getattr(self, f"_{node.kind}", None)
        if rule is None:
            raise Unsupported(_MISPLACED[node.kind])
        self._expansion += bool(self.copying)
        if self._expansion > MAX_EXPANSION:
            raise Unsupported(f"functions and loops expand past {MAX_EXPANSION:,} expressions")
        if self._nesting >= MAX_DEPTH:
            raise Unsupported(f"expressions may nest at most {MAX_DEPTH} deep")
        self._nesting += 1
        try:
            return rule(node, scope)
        finally:
            self._nesting -= 1

    def bound(self, node: Node, scope: Scope) -> Term | Function:
        """Compile what may be a function as well as a value."""
        if node.kind == "text":
            with self.reading(node.value):
                return self.bound(self._expression(node), scope)
        if node.kind == "function":
            return Function(scope.label, node.children[:-1], node.children[-1], scope)
        found = self.find(node.value, scope) if node.kind == "name" else None
        return found if isinstance(found, Function) else self(node, scope)

    def _expression(self, node: Node) -> Node:
        first, *more = self.parse(node.value.text).children
        if more:
            raise Unsupported("several values need square brackets to make a list")
        return first

    def _text(self, node: Node, scope: Scope) -> Term:
        with self.reading(node.value):
            return self(self._expression(node), scope)

    def _unsupported(self, node: Node, scope: Scope) -> Term:
        raise Unsupported(node.value)

    def _refusal(self, node: Node, scope: Scope) -> Term:
        return terms.apply("feel.refuse", ANY, terms.constant(node.value))

    def _literal(self, node: Node, scope: Scope) -> Term:
        return terms.constant(node.value)

    def _name(self, node: Node, scope: Scope) -> Term:
        name = node.value
        found = self.find(name, scope)
        if isinstance(found, Function):
            if found.body.kind == "unsupported":
                raise Unsupported(found.body.value)
            raise Unsupported(f"the function `{name}` can be called, but is not a value")
        if found is None and name == "?":
            raise Unsupported("`?` stands for a value only in a unary test")
        item = _unknown_item(name, scope)
        if found is None and item and name not in self.inputs:
            return terms.apply("feel.entry", ANY, item, terms.constant(name))
        value = (found() if callable(found) else found) or self.inputs[name].term()
        if item is None:
            return value
        has = terms.apply("feel.has", BOOLEAN, item, terms.constant(name))
        either = terms.choose(has, terms.path(item, name), value)
        return Term(either.expr, ANY, value.inputs)

    def _or(self, node: Node, scope: Scope) -> Term:
        return terms.connect(node.kind, [self(child, scope) for child in node.children])

    _and = _or

    def _compare(self, node: Node, scope: Scope) -> Term:
        left, sign, right = node.children
        if left.kind != "compare" or sign.value in ("=", "!="):
            return terms.compare(sign.value, self(left, scope), self(right, scope))
        # True and false have no order, so `1 < x < 5` can only be meant as a chain.
        _, earlier, middle = left.children
        if earlier.value[0] != sign.value[0]:
            raise Unsupported(
                f"`{earlier.value}` and `{sign.value}` do not make a chain: use `and`"
            )
        return self(Node("and", [left, Node("compare", [middle, sign, right])]), scope)

    def _between(self, node: Node, scope: Scope) -> Term:
        value, low, high = (self(child, scope) for child in node.children)
        ends = [terms.compare(">=", value, low), terms.compare("<=", value, high)]
        return terms.connect("and", ends)

    def _in(self, node: Node, scope: Scope) -> Term:
        subject, tests = node.children
        return unary_tests.Subject(self, self(subject, scope), scope).is_in(tests)

    def _arithmetic(self, node: Node, scope: Scope) -> Term:
        steps = []
        while node.kind == "arithmetic":  # A long sum leans left; it is not deep.
            node, sign, right = node.children
            steps.append((sign.value, right))
        result = self(node, scope)
        for symbol, right in reversed(steps):
            result = terms.arithmetic(symbol, result, self(right, scope))
        return result

    def _negation(self, node: Node, scope: Scope) -> Term:
        return terms.minus(self(node.children[1], scope))

    def _if(self, node: Node, scope: Scope) -> Term:
        branches = []
        while node.kind == "if":  # Nor is a long chain of `else if`.
            test, then, node = node.children
            branches.append((self(test, scope), self(then, scope)))
        result = self(node, scope)
        for condition, value in reversed(branches):
            result = terms.choose(condition, value, result)
        return result

    def _path(self, node: Node, scope: Scope) -> Term:
        owner, key = node.children
        return terms.path(self(owner, scope), key.value)

    def _instance(self, node: Node, scope: Scope) -> Term:
        value, name = node.children
        wanted = builtin_type(name.value)
        if wanted is None:
            raise Unsupported(f"`instance of {name.value}` is not supported: only FEEL's own types")
        term = self(value, scope)
        fits = terms.apply("feel.instance_of", BOOLEAN, term, terms.constant(wanted.kind))
        return terms.choose(term.missing, terms.FALSE, fits) if term.missing else fits

    def _list(self, node: Node, scope: Scope) -> Term:
        return terms.make_list([self(child, scope) for child in node.children])

    def _context(self, node: Node, scope: Scope) -> Term:
        entries: dict[str, Term | Function] = {}
        for entry in node.children:
            if entry.kind != "entry":
                return self(entry, scope.binding(entries))
            key = entry.children[0].value
            if not isinstance(key, str) or key in entries:
                raise Unsupported(f"a context's keys must be distinct names, and `{key}` is not")
            inner = replace(scope.binding(dict(entries)), label=f"{scope.label}.{key}")
            value = self.bound(entry.children[1], inner)
            entries[key] = self.named(inner, value) if isinstance(value, Term) else value
        return terms.make_record({k: v for k, v in entries.items() if isinstance(v, Term)})

    def _record(self, node: Node, scope: Scope) -> Term:
        """A relation's row, whose cells, unlike a context's entries, cannot see each other."""
        cells = (entry.children for entry in node.children)
        return terms.make_record({key.value: self(value, scope) for key, value in cells})

    def _call(self, node: Node, scope: Scope) -> Term:
        return calls.call(self, node, scope)

    def _filter(self, node: Node, scope: Scope) -> Term:
        return loops.select(self, node, scope)

    def _for(self, node: Node, scope: Scope) -> Term:
        return loops.iterate(self, node, scope)

    _some = _every = _for

    def _table(self, node: Node, scope: Scope) -> Term:
        return decision_tables.TableCompiler(self, node.value, scope).term()


_MISPLACED = {
    "unary": "a comparison needs a value on its left here",
    "from": "a range is supported only as a test: in a cell, or after `in`",
    "after": "a range is supported only as a test: in a cell, or after `in`",
    "function": "a function can be named or called, but is not a value",
}


def _unknown_item(name: str, scope: Scope | None) -> Term | None:
    """The item of a filter whose fields are not known, and which might have this one."""
    while scope and name not in scope.names:
        if scope.item and scope.item.kind in ("any", "context") and not scope.item.type.fields:
            return scope.item
        scope = scope.outer
    return None
