"""Syntax trees to typed expressions: one method for each rule of the grammar."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from askfirst.readers.feel import calls, coercion, functions, loops, terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.decision_tables import TableCompiler
from askfirst.readers.feel.decisions import Service
from askfirst.readers.feel.inputs import Inputs
from askfirst.readers.feel.scopes import Binding, Filter, Function, Import, Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, written_type
from askfirst.readers.feel.unary_tests import Subject, range_form

MAX_DEPTH = 150
"""How deeply expressions may nest, counting the bodies of the functions that they call."""
MAX_EXPANSION = 200_000
"""How many expressions the copies of functions and loop bodies may add to a model."""


class Compiler(Compilation):
    """Compiles each kind of node, within the limits of nesting and expansion."""

    def __init__(self, inputs: Inputs, serve: Callable[[Service, Scope], Term]) -> None:
        super().__init__(inputs)
        self.serve = serve
        self._nesting = 0
        self._expansion = 0

    def __call__(self, node: Node, scope: Scope) -> Term:
        """Compile an expression."""
        rule: Callable[[Node, Scope], Term] = getattr(self, f"_{node.kind}")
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
                return self.bound(self._expression(node, scope), scope)
        if node.kind == "function":
            return Function(scope.label, node.children[:-1], node.children[-1], scope)
        found = self._found(node, scope)
        return found if isinstance(found, Function) else self(node, scope)

    def _found(self, node: Node, scope: Scope) -> Binding | None:
        """What a name is bound to, or a name that follows an import's."""
        if node.kind == "name":
            return self.find(node.value, scope)
        owner = self._found(node.children[0], scope) if node.kind == "path" else None
        return owner.member(node.children[1].value) if isinstance(owner, Import) else None

    def term(self, found: Binding) -> Term:
        """The value that a name is bound to."""
        if isinstance(found, Import):
            raise Unsupported("an import is not a value: follow it with a dot and a name in it")
        if isinstance(found, Function):
            return functions.as_value(self, found)
        return found() if callable(found) else found

    def _expression(self, node: Node, scope: Scope) -> Node:
        first, *more = scope.parse(node.value.text).children
        if more:
            raise Unsupported("several values need square brackets to make a list")
        return first

    def _text(self, node: Node, scope: Scope) -> Term:
        with self.reading(node.value):
            return self(self._expression(node, scope), scope)

    def _typed(self, node: Node, scope: Scope) -> Term:
        return coercion.coerced(self, self(node.children[0], scope), node.value, scope)

    def _cast(self, node: Node, scope: Scope) -> Term:
        return coercion.cast(self(node.children[0], scope), node.value, scope.label)

    def _function(self, node: Node, scope: Scope) -> Term:
        return self.term(self.bound(node, scope))

    def _service(self, node: Node, scope: Scope) -> Term:
        return self.serve(node.value, scope)

    def _unsupported(self, node: Node, scope: Scope) -> Term:
        raise Unsupported(node.value)

    def _refusal(self, node: Node, scope: Scope) -> Term:
        return terms.apply("feel.refuse", ANY, terms.constant(node.value))

    def _literal(self, node: Node, scope: Scope) -> Term:
        return terms.constant(node.value)

    def _name(self, node: Node, scope: Scope) -> Term:
        name = node.value
        found = self.find(name, scope)
        if found is None and name == "?":
            raise Unsupported("`?` stands for a value only in a unary test")
        fact, filters = scope.module.prefix + name, _open_filters(name, scope)
        if found is None and filters and fact not in self.inputs:
            return loops.field_of_items(name, filters, None)
        for prefix, target in scope.module.imports if found is None else ():
            if not prefix and isinstance(target, str):
                raise Unsupported(f"`{name}` is not declared, and {target}")
        if found is None and self.inputs[fact].is_function:
            found = functions.builtin(name, scope)
        value = self.term(found) if found else self.inputs[fact].term()
        return loops.field_of_items(name, filters, value) if filters else value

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
            signs = f"`{earlier.value}` and `{sign.value}`"
            raise Unsupported(f"{signs} do not make a chain: use `and`")
        return self(Node("and", [left, Node("compare", [middle, sign, right])]), scope)

    def _between(self, node: Node, scope: Scope) -> Term:
        value, low, high = (self(child, scope) for child in node.children)
        ends = [terms.compare(">=", value, low), terms.compare("<=", value, high)]
        return terms.connect("and", ends)

    def _in(self, node: Node, scope: Scope) -> Term:
        subject, tests = node.children
        return Subject(self, self(subject, scope), scope).is_in(tests)

    def _arithmetic(self, node: Node, scope: Scope) -> Term:
        steps = []
        while node.kind == "arithmetic":  # A long sum leans left; it is not deep.
            node, sign, right = node.children
            steps.append((sign.value, right))
        result = self(node, scope)
        for symbol, right in reversed(steps):
            result = terms.arithmetic(symbol, result, self(right, scope), scope.module.standard)
        return result

    def _negation(self, node: Node, scope: Scope) -> Term:
        return terms.minus(self(node.children[1], scope))

    def _if(self, node: Node, scope: Scope) -> Term:
        branches = []
        while node.kind == "if":  # Nor is a long chain of `else if`.
            boxed, (test, then, node) = node.value, node.children
            branches.append((boxed, self(test, scope), self(then, scope)))
        result = self(node, scope)
        for boxed, condition, value in reversed(branches):
            result = terms.choose(condition, value, result)
            if boxed:
                result = terms.only_if(coercion.is_of(condition, BOOLEAN), result)
        return result

    def _path(self, node: Node, scope: Scope) -> Term:
        owner, key = node.children
        found = self._found(node, scope)
        return self.term(found) if found else terms.path(self(owner, scope), key.value)

    def _instance(self, node: Node, scope: Scope) -> Term:
        wanted = written_type(node.children[1], scope.module.types)
        term = self(node.children[0], scope)
        if wanted.kind == "function" and node.children[0].value in calls.FUNCTION_NAMES:
            term.must_be(wanted)
        fits = terms.is_instance(term, wanted)
        return terms.choose(term.missing, terms.FALSE, fits) if term.missing else fits

    def _unary(self, node: Node, scope: Scope) -> Term:
        sign, end = node.children[0].value, self(node.children[1], scope)
        return terms.make_range(sign, *(terms.NULL if sign[0] == other else end for other in "<>"))

    def _from(self, node: Node, scope: Scope) -> Term:
        start, end = (self(each, scope) for each in node.children[:2])
        return terms.make_range(range_form(node), start, end)

    _after = _from

    def _entry(self, node: Node, scope: Scope) -> Term:
        raise Unsupported("this function's arguments cannot be named")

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
            visible = dict(entries)
            inner = replace(scope.binding(visible), label=f"{scope.label}.{key}")
            value = self.bound(entry.children[1], inner)
            entries[key] = self.named(inner, value) if isinstance(value, Term) else value
            if isinstance(value, Function):  # It may call itself.
                visible[key] = value
        return terms.make_record({key: self.term(each) for key, each in entries.items()})

    def _record(self, node: Node, scope: Scope) -> Term:
        """A relation's row, whose cells, unlike a context's entries, cannot see each other."""
        cells = (entry.children for entry in node.children)
        return terms.make_record({key.value: self(value, scope) for key, value in cells})

    _call = calls.call
    _filter = loops.select
    _for = _some = _every = loops.iterate

    def _table(self, node: Node, scope: Scope) -> Term:
        return TableCompiler(self, node.value, scope).term()


def _open_filters(name: str, scope: Scope | None) -> list[Filter]:
    """The filters, innermost first, whose items' fields are not known and might hide a name."""
    found = []
    while scope and name not in scope.names:
        if scope.filter and name in scope.filter.item.type.fields:
            break
        if scope.filter and scope.filter.is_open:
            found.append(scope.filter)
        scope = scope.outer
    return found
