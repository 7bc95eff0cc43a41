"""Calls, and those of FEEL's own functions above all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from askfirst.problem import NOW, TODAY, Const, Undefined
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import children
from askfirst.problem.operators.feel import BUILTINS, Builtin
from askfirst.readers.feel import coercion, functions, loops, terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Function, Import, Scope
from askfirst.readers.feel.syntax import Node, Unsupported, literal
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, DATE, LIST, NUMBER, STRING, Type
from askfirst.readers.feel.unary_tests import contains

_SPECIAL_PARAMETERS = {
    "not": ["negand"],
    "is defined": ["value"],
    "today": [],
    "now": [],
    "sort": ["list", "precedes"],
}
FUNCTION_NAMES = frozenset({*BUILTINS, *_SPECIAL_PARAMETERS, "union", "append"})
_STATISTICS = ("sum", "product", "mean", "median", "stddev", "mode")
_LIKELY_ARGUMENT = {
    **dict.fromkeys(("date", "day of week", "day of year", "week of year", "month of year"), DATE),
    "years and months duration": DATE,
    "date and time": Type("datetime"),
    "time": Type("time"),
    "duration": STRING,
    "number": STRING,
    "abs": NUMBER,
    **dict.fromkeys(_STATISTICS, Type("list", NUMBER)),
}
_LIKELY_ITEM = {**dict.fromkeys((*_STATISTICS, "min", "max"), NUMBER), "concatenate": LIST}
_CONVERSIONS = ("date", "time", "date and time", "duration", "number")
_WITH_PATTERNS = ("matches", "replace", "split")
_KEEP_ITEMS = ("reverse", "distinct values", "sublist", "remove")
_CORE_OF_NUMBER = {"floor": "floor", "ceiling": "ceil", "abs": "abs"}
_CORE_OF_ITEMS = {"sum": "add", "product": "mul", "min": "min", "max": "max"}


def call(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """Compile a call, whose arguments are all in order or all named."""
    callee, *arguments = node.children
    if callee.kind == "name" and _is_feels(compiler, callee.value, scope):
        return _builtin(compiler, callee.value, arguments, scope)
    target = compiler.bound(callee, scope)
    function = target if isinstance(target, Function) else target.function
    if function and function.body.kind == "unsupported":
        raise Unsupported(function.body.value)
    if function and function.body.value is functions.BUILT_IN:
        return _builtin(compiler, function.name, arguments, scope)
    if function:
        names = functions.parameter_names(function)
        arguments = _in_order(function.name, names, len(names), arguments)
    elif isinstance(target, Term) and arguments and arguments[0].kind == "entry":
        named = compiler(Node("record", arguments), scope)
        return terms.apply("feel.call_by_name", ANY, functions.called(target), named)
    return functions.invoke(compiler, target, [compiler.bound(a, scope) for a in arguments], scope)


def _is_feels(compiler: Compilation, name: str, scope: Scope) -> bool:
    """Whether a name that is called is not the model's. A value does not hide FEEL's function."""
    found = compiler.find(name, scope)
    if found is None or isinstance(found, Import):
        return True
    if isinstance(found, Function) or name not in FUNCTION_NAMES:
        return False
    return compiler.term(found).kind != "function"


def _in_order(name: str, names: Sequence[str], required: int, given: Sequence[Node]) -> list[Node]:
    """The arguments by position. A named one that is left out is null."""
    if not given or given[0].kind != "entry":
        if not required <= len(given) <= len(names):
            raise Unsupported(f"{name}({', '.join(names)}) cannot take {len(given)} arguments")
        return list(given)
    named: Mapping[str, Node] = {entry.children[0].value: entry.children[1] for entry in given}
    for key in named:
        if key not in names:
            raise Unsupported(f"{name}({', '.join(names)}) has no parameter `{key}`")
    if len(named) < len(given):
        raise Unsupported(f"{name}({', '.join(names)}) is given one argument twice")
    count = max(required, *(names.index(key) + 1 for key in named))
    return [named.get(key) or literal(None) for key in names[:count]]


def _builtin(compiler: Compilation, name: str, given: Sequence[Node], scope: Scope) -> Term:
    if name in _SPECIAL_PARAMETERS:
        names = _SPECIAL_PARAMETERS[name]
        return _special(compiler, name, _in_order(name, names, len(names), given), scope)
    if name in ("union", "append"):
        if given and given[0].kind == "entry":
            given = _in_order(name, ["list", "item"][: 1 + (name == "append")], 1, given)
        return _joined(name, [compiler(each, scope) for each in given])
    form = _form(name, given)
    by_name = bool(given) and given[0].kind == "entry"
    names = [parameter for parameter, _ in form.parameters]
    if not by_name and ((form.spread and len(given) > 1) or (name == "concatenate" and given)):
        arguments = [terms.make_list([compiler(each, scope) for each in given])]
    else:
        arguments = [compiler(each, scope) for each in _in_order(name, names, form.required, given)]
    if name == "concatenate" and by_name:
        arguments = [terms.make_list(arguments)]
    if name == "context put" and by_name and "key" in names:
        arguments[1] = coercion.converted(arguments[1], STRING)
    if name == "list replace" and (arguments[1].kind == "function" or "match" in names):
        return _replace_matches(compiler, scope, *arguments)
    _note_uses(name, form, arguments)
    simpler = _in_core_terms(name, arguments)
    if simpler:
        return simpler
    xpath = name in _WITH_PATTERNS and scope.module.standard
    operator = f"feel.xpath_{name}" if xpath else form.operator
    result = terms.apply(operator, _result(name, form, arguments), *arguments)
    _reject_undefined(result)
    return _parsed(name, result, arguments) if name in _CONVERSIONS else result


def _replace_matches(
    compiler: Compilation, scope: Scope, items: Term, match: Term, new: Term
) -> Term:
    """`list replace` with a function, which must say yes or no for each item."""

    def test(item: Term, inside: Scope) -> Term:
        return functions.invoke(compiler, match, [item, new], inside)

    items.must_be(LIST)
    verdicts = loops.each(compiler, items, scope, test)
    replaced = loops.each(
        compiler, items, scope, lambda item, inside: terms.choose(test(item, inside), new, item)
    )
    return terms.only_if(coercion.is_of(verdicts, Type("list", BOOLEAN)), replaced)


def _parsed(name: str, result: Term, arguments: Sequence[Term]) -> Term:
    """A conversion of facts that stops, rather than giving null, where they do not convert.

    The model can still ask whether they do, by testing the result for null.
    """
    if isinstance(result.expr, Const):
        return result
    checked = terms.apply("feel.parsed", result.type, result, terms.constant(name), *arguments)
    return replace(checked, missing=terms.is_blank(result))


def _form(name: str, given: Sequence[Node]) -> Builtin:
    if name not in BUILTINS:
        close = get_close_matches(name, FUNCTION_NAMES, n=1, cutoff=0.8)
        hint = f" (did you mean `{close[0]}`?)" if close else ""
        raise Unsupported(f"there is no function `{name}`{hint}")
    forms = BUILTINS[name]
    named = {entry.children[0].value for entry in given if entry.kind == "entry"}
    for form in forms:
        if named <= dict(form.parameters).keys() if named else len(given) <= len(form.parameters):
            return form
    return forms[0]


def _special(compiler: Compilation, name: str, given: Sequence[Node], scope: Scope) -> Term:
    if name in ("today", "now"):
        return compiler.inputs[TODAY if name == "today" else NOW].term()
    if name == "not":
        return terms.negate(compiler(given[0], scope))
    if name == "is defined":
        return terms.negate(terms.is_null(compiler(given[0], scope)))
    precedes = compiler.bound(given[1], scope)
    inside = replace(scope, looping=True)
    items = compiler(given[0], scope)
    return loops.sort(items, lambda *pair: functions.invoke(compiler, precedes, pair, inside))


def _joined(name: str, arguments: Sequence[Term]) -> Term:
    if not arguments:
        raise Unsupported(f"{name}() needs a list")
    if name == "append":
        arguments = [arguments[0], terms.make_list(arguments[1:])]
    for each in arguments:
        each.must_be(LIST)
    joined = terms.apply("feel.concatenate", LIST, terms.make_list(arguments))
    return joined if name == "append" else terms.apply("feel.distinct_values", LIST, joined)


def _note_uses(name: str, form: Builtin, arguments: Sequence[Term]) -> None:
    for argument, (_, kind) in zip(arguments, form.parameters, strict=False):
        argument.must_be(Type(kind))
        argument.is_likely(_LIKELY_ARGUMENT.get(name, ANY))
        for item in argument.items or ():
            item.is_likely(_LIKELY_ITEM.get(name, ANY))


def _in_core_terms(name: str, arguments: Sequence[Term]) -> Term | None:
    """The same call in operators that the reasoner can see through."""
    first, kinds = arguments[0], {argument.kind for argument in arguments}
    if name in _CORE_OF_NUMBER and kinds == {"number"} and len(arguments) == 1:
        return terms.apply(_CORE_OF_NUMBER[name], NUMBER, first)
    if name == "modulo" and kinds == {"number"}:
        return terms.divided("mod", *arguments)
    if name == "list contains" and first.kind == "list":
        return contains(*arguments)
    if name == "get or else":
        return terms.choose(terms.is_null(first), arguments[1], first)
    if name in ("date", "time", "date and time") and len(arguments) == 1:
        return first if first.kind == BUILTINS[name][0].result else None
    items = first.items
    if items and name in ("all", "any"):
        return terms.connect("and" if name == "all" else "or", items)
    if items and name in _CORE_OF_ITEMS and (first.type.item or ANY).kind in ("number", "date"):
        return terms.apply(_CORE_OF_ITEMS[name], Type((first.type.item or ANY).kind), *items)
    return None


def _result(name: str, form: Builtin, arguments: Sequence[Term]) -> Type:
    first = arguments[0].type
    if name in _KEEP_ITEMS and first.kind == "list":
        return Type("list", first.item)
    if name in ("min", "max"):
        return (first.item or ANY) if first.kind == "list" else first
    return Type(first.kind if name == "abs" and first.kind != "list" else form.result)


def _reject_undefined(call: Term) -> None:
    """Refuse at once a call over constants that can never have a value."""
    parts = children(call.expr)
    if parts and all(isinstance(part, Const) for part in parts):
        value = Evaluation({}, {})(call.expr)
        if isinstance(value, Undefined):
            raise Unsupported(value.reason)
