"""`for`, `some`, `every`, filters and `sort`.

Over a short list that is written out, the body is copied for each item, so that the reasoner sees
which facts matter. Over any other list it runs once the list is known.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from askfirst.problem import Ref
from askfirst.problem.expressions import walk
from askfirst.problem.operators.feel.loops import loop
from askfirst.readers.feel import terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Scope
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, LIST, NUMBER, Type

_MOST_COPIES = 24


def iterate(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """`for`, `some` or `every`. Each binding after the first is a loop inside the one before."""
    binding, *rest = node.children
    items = _domain(compiler, binding.children[1:], scope)
    inner = rest[0] if len(rest) == 1 else Node(node.kind, rest)
    if any(part.kind == "name" and part.value == "partial" for part in inner.descendants()):
        raise Unsupported("`partial` is not supported in a loop")

    def body(item: Term, around: Scope) -> Term:
        result = compiler(inner, around.binding({binding.children[0].value: item}))
        if node.kind != "for":
            result.must_be(BOOLEAN)
        return result

    results = _each(compiler, items, scope, body)
    if node.kind == "for":
        nested = (results.type.item or ANY) if len(rest) > 1 else None
        return terms.apply("feel.concatenate", nested, results) if nested else results
    if results.items is not None:
        return terms.connect("or" if node.kind == "some" else "and", results.items)
    return terms.apply("feel.any" if node.kind == "some" else "feel.all", BOOLEAN, results)


def _domain(compiler: Compilation, ends: Sequence[Node], scope: Scope) -> Term:
    if ends[0].kind == "from" and ends[0].children[2].kind == "closed":
        ends = ends[0].children[:2]
    first, *last = [compiler(end, scope) for end in ends]
    if not last:
        first.must_be(LIST)
        return first
    for end in (first, *last):
        end.must_be(NUMBER)
        if end.kind not in ("number", "any"):
            raise Unsupported("a loop from one value to another is supported only for numbers")
    return terms.apply("feel.sequence", Type("list", NUMBER), first, *last)


def _each(
    compiler: Compilation, items: Term, scope: Scope, body: Callable[[Term, Scope], Term]
) -> Term:
    listed = terms.items_of(items)
    if listed is None or len(listed) > _MOST_COPIES:
        item = Ref("item")
        result = body(Term(item, _item_type(items)), replace(scope, looping=True))
        each = loop("for", items.expr, [item], result.expr)
        return terms.settled(Term(each, Type("list", result.type)))
    compiler.copying += 1
    try:
        return terms.make_list([body(each, scope) for each in listed])
    finally:
        compiler.copying -= 1


def _item_type(items: Term) -> Type:
    item = (items.type.item or ANY) if items.kind == "list" else items.type
    return ANY if item.kind == "null" else item


def select(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """`list[position]` or `list[condition]`."""
    items = compiler(node.children[0], scope)
    items.must_be(LIST)
    reference, selector = Ref("item"), node.children[1]
    item = Term(reference, _item_type(items))
    kept = Type("list", item.type)
    if not _is_outside_name(compiler, selector, scope) or item.type.fields:
        inside = scope.binding({"item": _called_item(item)})
        test = compiler(selector, replace(inside, item=item, looping=True))
        if test.kind != "number" and reference in walk(test.expr):
            return terms.settled(Term(loop("filter", items.expr, [reference], test.expr), kept))
        if reference not in walk(test.expr):
            return _index(items, test, item.type)
    return _index(items, compiler(selector, scope), item.type)


def _called_item(item: Term) -> Term:
    """What `item` means in a filter: the item, unless it has a field of that name."""
    if "item" in item.type.fields:
        return terms.path(item, "item")
    if item.type.fields or item.kind not in ("any", "context"):
        return item
    has = terms.apply("feel.has", BOOLEAN, item, terms.constant("item"))
    return Term(terms.choose(has, terms.path(item, "item"), item).expr, ANY)


def _index(items: Term, selector: Term, item: Type) -> Term:
    selector.is_likely(NUMBER)
    results = {"number": item, "boolean": Type("list", item)}
    return terms.apply("feel.index", results.get(selector.kind, ANY), items, selector)


def _is_outside_name(compiler: Compilation, selector: Node, scope: Scope) -> bool:
    """Whether a selector is arithmetic or a name in sight, and so no condition on an item."""
    if selector.kind in ("arithmetic", "negation"):
        return True
    while selector.kind == "path":
        selector = selector.children[0]
    if selector.kind != "name" or selector.value == "item":
        return False
    return selector.value in compiler.inputs or compiler.find(selector.value, scope) is not None


def sort(items: Term, precedes: Callable[[Term, Term], Term]) -> Term:
    """`sort(list, precedes)`."""
    items.must_be(LIST)
    pair = [Ref("first"), Ref("second")]
    test = precedes(*(Term(each, _item_type(items)) for each in pair))
    ordered = loop("sort", items.expr, pair, test.expr)
    return terms.settled(Term(ordered, Type("list", _item_type(items))))
