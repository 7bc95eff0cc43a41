"""`for`, `some`, `every`, filters and `sort`.

Over a short list that is written out, the body is copied for each item, so that the reasoner sees
which facts matter. Over any other list it runs once the list is known.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from askfirst.problem import Op, Ref
from askfirst.problem.expressions import walk
from askfirst.readers.feel import coercion, terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Filter, Scope
from askfirst.readers.feel.syntax import Node, mentions
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, DATE, LIST, NUMBER, Type

_MOST_COPIES = 24


def iterate(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """`for`, `some` or `every`."""
    *bindings, body = node.children
    if node.kind != "for" or all(each.partition(".")[0] != "partial" for each in mentions(body)):
        return _nested(compiler, node, scope)
    # The body refers to the results so far, so they must be worked out in turn.
    names = [binding.children[0] for binding in bindings]
    record = Node("record", [Node("entry", [name, name]) for name in names])
    rounds = _nested(compiler, Node("for", [*bindings, record]), scope)
    bound = [Ref("item"), Ref("partial")]
    item = Term(bound[0], _item_type(rounds))
    visible = {name.value: terms.path(item, name.value) for name in names}
    inside = scope.binding({"partial": Term(bound[1], LIST), **visible})
    result = compiler(body, replace(inside, looping=True))
    return terms.looped("scan", rounds, bound, result, Type("list", result.type))


def _nested(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """Each binding after the first is a loop inside the one before."""
    binding, *rest = node.children
    items, name = _domain(compiler, binding.children[1:], scope), binding.children[0].value

    def body(item: Term, around: Scope) -> Term:
        if len(rest) > 1:
            return _nested(compiler, Node(node.kind, rest), around.binding({name: item}))
        result = compiler(rest[0], around.binding({name: item}))
        if node.kind != "for":
            result.must_be(BOOLEAN)
        return result

    results = each(compiler, items, scope, body)
    if node.kind == "for":
        nested = (results.type.item or ANY) if len(rest) > 1 else None
        return terms.apply("feel.concatenate", nested, results) if nested else results
    if results.items is not None:
        verdict = terms.connect("or" if node.kind == "some" else "and", results.items)
    else:
        verdict = terms.apply("feel.any" if node.kind == "some" else "feel.all", BOOLEAN, results)
    return _if_truths(results, verdict) if node.value else verdict


def _if_truths(tests: Term, result: Term) -> Term:
    """A box, unlike FEEL, has no value if one of its tests gives something other than a truth."""
    return terms.only_if(coercion.is_of(tests, Type("list", BOOLEAN)), result)


def _domain(compiler: Compilation, ends: Sequence[Node], scope: Scope) -> Term:
    first, *last = [compiler(end, scope) for end in ends]
    if last:
        kind = DATE if "date" in (first.kind, last[0].kind) else NUMBER
        for end in (first, *last):
            end.is_likely(kind)
        known = kind.kind in (first.kind, last[0].kind)
        return terms.apply("feel.sequence", Type("list", kind if known else ANY), first, *last)
    if first.kind == "range" or (first.kind == "any" and not first.inputs):
        members = Type("list", first.type.item) if first.kind == "range" else ANY
        return terms.apply("feel.members", members, first)
    first.must_be(LIST)
    return first


def each(
    compiler: Compilation, items: Term, scope: Scope, body: Callable[[Term, Scope], Term]
) -> Term:
    """The list of a body's results for each item."""
    listed = terms.items_of(items)
    if listed is None or len(listed) > _MOST_COPIES:
        item = Ref("item")
        result = body(Term(item, _item_type(items)), replace(scope, looping=True))
        return terms.looped("for", items, [item], result, Type("list", result.type))
    compiler.copying += 1
    try:
        return terms.make_list([body(item, scope) for item in listed])
    finally:
        compiler.copying -= 1


def _item_type(items: Term) -> Type:
    item = (items.type.item or ANY) if items.kind == "list" else items.type
    return ANY if item.kind == "null" else item


def select(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """`list[position]` or `list[condition]`."""
    items, selector = compiler(node.children[0], scope), node.children[1]
    items.must_be(LIST)
    reference = Ref("item")
    item = Term(reference, _item_type(items))
    if not node.value and not item.type.fields and _is_outside_name(compiler, selector, scope):
        position = compiler(selector, scope)
        if position.kind != "boolean":
            return _index(items, position)
    within = Filter(items, item)
    inside = scope.binding({"item": _called_item(within)})
    test = compiler(selector, replace(inside, filter=within, looping=True))
    parts = set(walk(test.expr))
    if not node.value and (test.kind == "number" or reference not in parts):
        return _index(items, compiler(selector, scope) if reference in parts else test)
    passed = terms.looped("filter", items, [reference], test, Type("list", item.type))
    if node.value:
        tests = terms.looped("for", items, [reference], test, Type("list", test.type))
        return _if_truths(tests, passed)
    needs_item = any(isinstance(part, Op) and part.name == "feel.entry" for part in parts) or any(
        (each.kind, each.value) == ("name", "item") for each in selector.descendants()
    )
    if test.kind != "any" or not within.is_open or needs_item:
        return passed
    # Each name is in sight without the item, so this may yet turn out to be a position.
    position = compiler(selector, scope)
    return terms.choose(terms.is_instance(position, NUMBER), _index(items, position), passed)


def field_of_items(name: str, filters: Sequence[Filter], outside: Term | None) -> Term:
    """A name as the field of the innermost item that has it, or else as its value `outside`."""
    key = terms.constant(name)
    value = outside or terms.apply("feel.entry", ANY, filters[0].item, key)
    for each in reversed(filters):
        if outside:
            has = terms.apply("feel.has", BOOLEAN, each.item, key)
            either = terms.choose(has, terms.path(each.item, name), value)
            value = Term(either.expr, ANY, outside.inputs, function=outside.function)
        else:  # An item that lacks what others in its list have gives null.
            has = terms.apply("feel.any_has", BOOLEAN, each.items, key)
            value = terms.choose(has, terms.apply("field", ANY, each.item, key), value)
    return value


def _called_item(within: Filter) -> Term:
    """What `item` means in a filter: the item, unless it has a field of that name."""
    if "item" in within.item.type.fields:
        return terms.path(within.item, "item")
    return field_of_items("item", [within], within.item) if within.is_open else within.item


def _index(items: Term, selector: Term) -> Term:
    selector.is_likely(NUMBER)
    item = _item_type(items)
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
    return (
        scope.module.prefix + selector.value in compiler.inputs
        or compiler.find(selector.value, scope) is not None
    )


def sort(items: Term, precedes: Callable[[Term, Term], Term]) -> Term:
    """`sort(list, precedes)`."""
    items.must_be(LIST)
    pair = [Ref("first"), Ref("second")]
    test = precedes(*(Term(one, _item_type(items)) for one in pair))
    return terms.looped("sort", items, pair, test, Type("list", _item_type(items)))
