"""The model's own functions.

A call is compiled as a copy of the body, so that the reasoner sees which facts matter. A function
that calls itself, or that is only known once the facts are, is a value that is called later.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from askfirst.problem import Const, Record, Ref
from askfirst.problem.operators.feel import BUILTINS
from askfirst.problem.operators.feel.loops import loop
from askfirst.readers.feel import coercion, terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Binding, Function, Scope
from askfirst.readers.feel.syntax import Node, Unsupported, name
from askfirst.readers.feel.terms import Term
from askfirst.readers.feel.types import ANY, FUNCTION, Type, written_type

BUILT_IN = object()
"""The value of the body of a function that stands for one of FEEL's."""


def builtin(called: str, scope: Scope) -> Function:
    """One of FEEL's functions, where it is passed by name."""
    form = BUILTINS[called][0]
    names = [name(each) for each, _ in form.parameters[: form.required]]
    parameters = [Node("parameter", [each]) for each in names]
    body = Node("call", [name(called), *names], BUILT_IN)
    return Function(called, parameters, body, Scope(called, scope.module, scope.parse))


def parameter_names(function: Function) -> list[str]:
    """In order."""
    return [parameter.children[0].value for parameter in function.parameters]


def _parameter_types(function: Function) -> list[Type]:
    declared = function.scope.module.types
    return [
        written_type(each.children[1], declared) if each.children[1:] else each.value or ANY
        for each in function.parameters
    ]


def invoke(
    compiler: Compilation, target: Term | Function, arguments: Sequence[Binding], caller: Scope
) -> Term:
    """A call whose arguments are in order."""
    function = target if isinstance(target, Function) else target.function
    if function and len(arguments) != len(function.parameters):
        names = ", ".join(parameter_names(function))
        raise Unsupported(f"{function.name}({names}) cannot take {len(arguments)} arguments")
    if function and function not in compiler.calling:
        return _copy(compiler, function, arguments, looping=caller.looping)
    callee, *given = map(compiler.term, (target, *arguments))
    return terms.apply("feel.call", ANY, called(callee), *given)


def called(term: Term) -> Term:
    """A value that is called."""
    term.must_be(FUNCTION)
    if term.inputs and not all(each.name.rpartition(".")[2] in BUILTINS for each in term.inputs):
        raise Unsupported(f"only a function can be called, and {term.inputs[0].name} is an input")
    if term.kind not in ("function", "any", "null") and not term.inputs:
        raise Unsupported("only a function can be called")
    return term


def _copy(
    compiler: Compilation, function: Function, arguments: Sequence[Binding], *, looping: bool
) -> Term:
    """A function's body for these arguments, or null if one is not of its parameter's type."""
    bound: dict[str, Term | Function] = {}
    scope = replace(function.scope.binding(bound), label=function.name, looping=looping)
    fitting = []
    compiler.calling.append(function)
    compiler.copying += 1
    try:
        parameters = zip(parameter_names(function), _parameter_types(function), strict=True)
        for (key, declared), argument in zip(parameters, arguments, strict=True):
            if isinstance(argument, Function) and declared.kind in ("any", "function"):
                bound[key] = argument
                continue
            given = compiler.term(argument)
            bound[key] = fit = coercion.coerced(compiler, given, declared, scope)
            if fit.expr is not given.expr:
                kept = terms.negate(terms.is_blank(fit))
                fitting.append(terms.connect("or", [kept, terms.is_blank(given)]))
        return terms.only_if(coercion.all_of(fitting), compiler(function.body, scope))
    finally:
        compiler.copying -= 1
        compiler.calling.pop()


def as_value(compiler: Compilation, function: Function) -> Term:
    """A function as a value. Its body is given the function itself, and then its arguments."""
    if function in compiler.closures:
        return compiler.closures[function]
    names, types = parameter_names(function), _parameter_types(function)
    itself, *given = bound = [Ref(each) for each in (function.name, *names)]
    compiler.closures[function] = Term(itself, FUNCTION, function=function)
    try:
        body = _copy(compiler, function, [Term(each, ANY) for each in given], looping=True)
    finally:
        del compiler.closures[function]
    shapes = Record(tuple(zip(names, (each.shape for each in types), strict=True)))
    closure = loop("closure", Const((shapes, body.type.shape)), bound, body.expr)
    return Term(terms.settled(closure, FUNCTION).expr, FUNCTION, function=function)
