"""Values where a type is declared: they conform, are converted, or become null.

A check is left out wherever it cannot fail, so that the reasoner sees the value itself.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from askfirst.problem import Const, Expr, Op, Ref, Table
from askfirst.readers.feel import terms
from askfirst.readers.feel.compilation import Compilation
from askfirst.readers.feel.scopes import Scope
from askfirst.readers.feel.syntax import Unsupported
from askfirst.readers.feel.terms import Term, is_blank, only_if
from askfirst.readers.feel.types import ANY, BOOLEAN, FUNCTION, Type
from askfirst.readers.feel.unary_tests import Subject

_MIDNIGHT = ("date", "datetime")
_CAST = {
    *(("string", kind) for kind in ("number", "boolean", "date")),
    *((kind, "string") for kind in ("number", "boolean")),
}


def coerced(compiler: Compilation, term: Term, declared: Type, scope: Scope) -> Term:
    """A value as its declared type has it, allowed values included."""
    if declared.fields and term.part and any(not each.declared for each in term.inputs):
        # A structure that nothing declares has whichever fields are asked of it.
        def field(key: str) -> Term:
            return coerced(compiler, terms.path(term, key), declared.fields.get(key, ANY), scope)

        term.is_likely(declared)
        return replace(term, part=cache(field))
    value = converted(term, declared)
    if _is_restricted(declared) and not all(
        _allowed(compiler, each, declared, scope).is_true
        for each in _outcomes(compiler, value, scope)
    ):
        value = only_if(_allowed(compiler, value, declared, scope), value)
    if value.kind == "null" and term.kind != "null" and not compiler.copying:
        message = f"the value of {scope.label} is never of its declared type, and so is null"
        compiler.note("wrong_type", message, compiler.source)
    return value


def converted(term: Term, declared: Type) -> Term:
    """A value as a type has it, leaving aside allowed values."""
    if declared.fault:
        raise Unsupported(declared.fault)
    if declared.kind == "function":
        term.must_be(FUNCTION)
        declared = FUNCTION
    term.is_likely(declared)
    if term.type.is_within(declared):
        return term
    if declared.fields and declared.fields.keys() <= term.type.fields.keys():
        return only_if(is_of(term, declared), term)
    kinds = {term.kind, declared.kind}
    if len(kinds) > 1 and not kinds & {"any", "list"} and (term.kind, declared.kind) != _MIDNIGHT:
        return terms.NULL
    value = terms.apply("feel.coerce", _plain(declared), term, terms.constant(declared.shape))
    return replace(value, inputs=term.inputs if term.kind == "any" else ())


def cast(value: Term, declared: Type, label: str) -> Term:
    """A value as Camunda 7 has it where another type is declared: 5 is "5", and "5" is 5."""
    if (value.kind, declared.kind) not in _CAST:
        return value
    kind = "datetime" if declared.kind == "date" else declared.kind
    return terms.apply("feel.cast", Type(kind), value, terms.constant(kind), terms.constant(label))


def guarded(compiler: Compilation, scope: Scope, fact: Term, label: str) -> Term:
    """A fact, or a refusal if some part of it is not among the allowed values."""
    if not _is_restricted(fact.type):
        return fact
    allowed = _allowed(compiler, replace(fact, type=_plain(fact.type)), fact.type, scope)
    reason = terms.constant(f"{label} has a value that its type does not allow")
    return Term(Op("if", (allowed.expr, fact.expr, Op("feel.refuse", (reason.expr,)))), fact.type)


def is_of(term: Term, declared: Type) -> Term:
    """Whether a value is null, or of a type as it stands."""
    if term.type.is_within(declared):
        return terms.TRUE
    fields = term.type.fields
    if declared.fields and declared.fields.keys() <= fields.keys():
        doubtful = [k for k in declared.fields if not fields[k].is_within(declared.fields[k])]
        return all_of([is_of(terms.path(term, key), declared.fields[key]) for key in doubtful])
    return terms.connect("or", [is_blank(term), terms.is_instance(term, declared)])


def all_of(conditions: list[Term]) -> Term:
    """`and`, less the conditions that are known to hold."""
    return terms.connect("and", [each for each in conditions if not each.is_true])


def _is_restricted(declared: Type) -> bool:
    parts = declared.parts if declared.kind in ("list", "context") else ()
    return bool(declared.allowed) or any(map(_is_restricted, parts))


def _plain(declared: Type) -> Type:
    """The type without its allowed values, at any depth."""
    fields = {key: _plain(part) for key, part in declared.fields.items()}
    return replace(
        declared, allowed=None, item=declared.item and _plain(declared.item), fields=fields
    )


def _allowed(compiler: Compilation, term: Term, declared: Type, scope: Scope) -> Term:
    """Whether a value of the right type, and each part of it, is null or an allowed value."""
    if term.kind == "null" or term.type is declared or not _is_restricted(declared):
        return terms.TRUE
    tests = [
        _allowed(compiler, terms.path(term, key), part, scope)
        for key, part in declared.fields.items()
        if _is_restricted(part)
    ]
    if declared.allowed and declared.allowed is not term.type.allowed:
        tests.append(Subject(compiler, term, scope).passes(declared.allowed))
    if declared.kind == "list" and declared.item:
        reference = Ref("item")
        item = Term(reference, term.type.item or ANY)
        test = _allowed(compiler, item, declared.item, replace(scope, looping=True))
        if not test.is_true:
            each = terms.looped("for", term, [reference], test, ANY)
            tests.append(terms.apply("feel.all", BOOLEAN, each))
    passes = all_of(tests)
    return passes if passes.is_true else terms.connect("or", [is_blank(term), passes])


def _outcomes(compiler: Compilation, term: Term, scope: Scope) -> list[Term]:
    """The constants that a value is chosen among, if it is; otherwise the value itself."""
    pending: list[Expr] = [term.expr]
    seen, found = set(pending), []
    for expr in pending:
        parts: tuple[Expr, ...] = ()
        if isinstance(expr, Const):
            found.append(terms.constant(expr.value))
        elif isinstance(expr, Ref) and expr.name in compiler.definitions and not scope.looping:
            parts = (compiler.definitions[expr.name].expr,)
        elif isinstance(expr, Table) and expr.policy in ("first", "unique", "any"):
            parts = (*(row.then for row in expr.rows), expr.default)
        elif isinstance(expr, Op) and expr.name == "if":
            parts = expr.args[1:]
        else:
            return [term]
        pending += [part for part in dict.fromkeys(parts) if part not in seen]
        seen.update(parts)
    return found
