"""Calls: of the model's own functions, which are copied in place, and of FEEL's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from askfirst.problem import TODAY, Const, Undefined
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import children
from askfirst.problem.operators.feel import BUILTINS, Builtin
from askfirst.readers.feel import loops, terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Function, Scope
from askfirst.readers.feel.syntax import Node, Unsupported, literal
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, BOOLEAN, DATE, LIST, NUMBER, STRING, Type, builtin_type
from askfirst.readers.feel.unary_tests import contains

_SPECIAL_PARAMETERS = {
    "not": ["negand"],
    "is defined": ["value"],
    "today": [],
    "sort": ["list", "precedes"],
}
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
_CONVERSIONS = ("date", "time", "date and time", "duration", "number")
_OF_NUMBERS = (*_STATISTICS, "min", "max")
_KEEP_ITEMS = ("reverse", "distinct values", "sublist", "remove")
_CORE_OF_NUMBER = {"floor": "floor", "ceiling": "ceil", "abs": "abs"}
_CORE_OF_ITEMS = {"sum": "add", "product": "mul", "min": "min", "max": "max"}


def call(compiler: Compilation, node: Node, scope: Scope) -> Term:
    """Compile a call, whose arguments are all in order or all named."""
    callee, *arguments = node.children
    if callee.kind == "path":
        owner = callee.children[0]
        if owner.kind == "name":
            compiler(owner, scope)
        raise Unsupported(f"calling `.{callee.children[1].value}(...)` on a value is not supported")
    is_builtin = callee.kind == "name" and not isinstance(
        compiler.find(callee.value, scope), Function
    )
    if is_builtin:
        return _builtin(compiler, callee.value, arguments, scope)
    function = compiler.bound(callee, scope)
    if not isinstance(function, Function):
        raise Unsupported("only a function can be called")
    if function.body.kind == "unsupported":
        raise Unsupported(function.body.value)
    names = [parameter.children[0].value for parameter in function.parameters]
    ordered = _in_order(function.name, names, len(names), arguments)
    return _invoke(compiler, function, [compiler.bound(each, scope) for each in ordered], scope)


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
    count = max(required, *(names.index(key) + 1 for key in named))
    return [named.get(key) or literal(None) for key in names[:count]]


def _invoke(
    compiler: Compilation, function: Function, arguments: Sequence[Term | Function], caller: Scope
) -> Term:
    if function in compiler.calling:
        raise Unsupported(f"`{function.name}` calls itself, and recursion is not supported")
    if len(arguments) != len(function.parameters):
        raise Unsupported(f"`{function.name}` must take {len(arguments)} parameters here")
    bound: dict[str, Term | Function] = {}
    for parameter, argument in zip(function.parameters, arguments, strict=True):
        name, *written = parameter.children
        declared = (builtin_type(written[0].value) if written else parameter.value) or ANY
        bound[name.value] = fitted(argument, declared) if isinstance(argument, Term) else argument
    scope = replace(function.scope.binding(bound), label=function.name, looping=caller.looping)
    compiler.calling.append(function)
    compiler.copying += 1
    try:
        return compiler(function.body, scope)
    finally:
        compiler.copying -= 1
        compiler.calling.pop()


def fitted(term: Term, declared: Type) -> Term:
    """A value where a type is declared: FEEL converts between a value and the list of it."""
    term.is_likely(declared)
    if declared.kind == "any" or term.kind in ("any", "null"):
        return term
    if declared.kind == "list" and term.kind != "list":
        return terms.apply("feel.listed", Type("list", term.type), term)
    if declared.kind != "list" and term.kind == "list":
        return terms.apply("feel.only", ANY, term)
    return term


def _builtin(compiler: Compilation, name: str, given: Sequence[Node], scope: Scope) -> Term:
    if name in _SPECIAL_PARAMETERS:
        names = _SPECIAL_PARAMETERS[name]
        return _special(compiler, name, _in_order(name, names, len(names), given), scope)
    if name in ("union", "append"):
        return _joined(name, [compiler(each, scope) for each in given])
    form = _form(name, given)
    names = [parameter for parameter, _ in form.parameters]
    if (form.spread and len(given) > 1) or name == "concatenate":
        arguments = [terms.make_list([compiler(each, scope) for each in given])]
    else:
        arguments = [compiler(each, scope) for each in _in_order(name, names, form.required, given)]
    _note_uses(name, form, arguments)
    simpler = _in_core_terms(name, arguments)
    if simpler:
        return simpler
    result = terms.apply(form.operator, _result(name, form, arguments), *arguments)
    _reject_undefined(result)
    return _parsed(name, result, arguments) if name in _CONVERSIONS else result


def _parsed(name: str, result: Term, arguments: Sequence[Term]) -> Term:
    """A conversion of facts that stops, rather than giving null, where they do not convert.

    The model can still ask whether they do, by testing the result for null.
    """
    if isinstance(result.expr, Const):
        return result
    checked = terms.apply("feel.parsed", result.type, result, terms.constant(name), *arguments)
    return replace(checked, missing=terms.apply("eq", BOOLEAN, result, terms.NULL))


def _form(name: str, given: Sequence[Node]) -> Builtin:
    if name == "now":
        raise Unsupported("now() is not supported, as no answer could be repeated: use today()")
    if name not in BUILTINS:
        close = get_close_matches(name, BUILTINS, n=1, cutoff=0.8)
        hint = f" (did you mean `{close[0]}`?)" if close else ""
        raise Unsupported(f"the function `{name}` is not supported{hint}")
    forms = BUILTINS[name]
    fitting = (form for form in forms if form.required <= len(given) <= len(form.parameters))
    return next(fitting, forms[0])


def _special(compiler: Compilation, name: str, given: Sequence[Node], scope: Scope) -> Term:
    if name == "today":
        return compiler.inputs[TODAY].term()
    if name == "not":
        return terms.negate(compiler(given[0], scope))
    if name == "is defined":
        return terms.negate(terms.is_null(compiler(given[0], scope)))
    precedes = compiler.bound(given[1], scope)
    if not isinstance(precedes, Function):
        raise Unsupported("sort() needs a function that says which of two items comes first")
    inside = replace(scope, looping=True)
    items = compiler(given[0], scope)
    return loops.sort(items, lambda *pair: _invoke(compiler, precedes, pair, inside))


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
            item.is_likely(
                NUMBER if name in _OF_NUMBERS else LIST if name == "concatenate" else ANY
            )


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
        return terms.apply(_CORE_OF_ITEMS[name], first.type.item or ANY, *items)
    return None


def _result(name: str, form: Builtin, arguments: Sequence[Term]) -> Type:
    first = arguments[0].type
    if name in _KEEP_ITEMS and first.kind == "list":
        return first
    if name in ("min", "max"):
        return (first.item or ANY) if first.kind == "list" else first
    return first if name == "abs" else Type(form.result)


def _reject_undefined(call: Term) -> None:
    """Refuse at once a call over constants that can never have a value."""
    parts = children(call.expr)
    if parts and all(isinstance(part, Const) for part in parts):
        value = Evaluation({}, {})(call.expr)
        if isinstance(value, Undefined):
            raise Unsupported(value.reason)
