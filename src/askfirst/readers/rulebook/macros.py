"""The author's own `functions`. Each call is written out in place, so none can call itself."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from askfirst.readers.rulebook import fields, measures
from askfirst.readers.rulebook.context import Context, Macro, Shared, unit_hint
from askfirst.readers.rulebook.declarations import Rule, Section, read_rule
from askfirst.readers.rulebook.document import Node, Scalar
from askfirst.readers.rulebook.faults import AlreadyReported, Fault, PastLimit, quoted
from askfirst.readers.rulebook.meanings import Meaning, Scope, Term
from askfirst.readers.rulebook.syntax import Formula

FUNCTION_KEYS = ("value", "unit", "label", "source")
_SIGNATURE = re.compile(r"\s*([^\s(]+)\s*\(([^()]*)\)\s*")


def read_macros(node: Node | None, top: Section, shared: Shared, built_in: Collection[str]) -> None:
    """Declare each function, and refuse those that call themselves by any path."""
    spaces = (built_in, top.declared, shared.constants, shared.macros)
    for key, value in fields.pairs(node, "`functions`"):
        with shared.report.part():
            name, parameters = _signature(key)
            if any(name in names for names in spaces):
                taken = "built in" if name in built_in else "declared already"
                raise Fault("duplicate", f"{quoted(name)} is {taken}; rename this", key.source)
            shared.macros[name] = None
            rule = read_rule(key, value, f"the function {quoted(name)}", FUNCTION_KEYS)
            shared.macros[name] = Macro(rule, parameters, Formula(rule.value))
    calls = {name: set(_called(each, shared)) for name, each in shared.macros.items() if each}
    while True:
        try:
            return TopologicalSorter(calls).prepare()
        except CycleError as error:
            path = error.args[1][::-1]
        macro = shared.macros[path[0]]
        assert macro is not None
        message = f"{quoted(path[0])} calls itself, which a function may not: {' -> '.join(path)}"
        shared.report.add(Fault("cycle", message, macro.rule.key.source))
        for name in set(path):
            shared.macros[name], calls[name] = None, set()


def _signature(key: Scalar) -> tuple[str, tuple[str, ...]]:
    found = _SIGNATURE.fullmatch(key.text)
    if not found:
        message = "write a function on a line of its own, as `excess(amount, limit): expression`"
        raise Fault("format", message, key.source)
    written = [found[1], *(found[2].split(",") if found[2].strip() else ())]
    name, *parameters = (fields.name(replace(key, text=each.strip())) for each in written)
    if len(set(parameters)) < len(parameters):
        raise Fault("duplicate", "two of its parameters have the same name", key.source)
    return name, tuple(parameters)


def _called(macro: Macro, shared: Shared) -> Iterator[str]:
    for node in ast.walk(macro.formula.tree):
        if isinstance(node, ast.Call) and (name := macro.formula.text(node.func)) in shared.macros:
            yield name


def expand(at: Context, name: str, node: ast.Call) -> Meaning:
    """A call. The body sees its parameters and the rulebook's names, and none of the caller's."""
    macro = at.shared.macros[name]
    if macro is None:
        raise AlreadyReported
    given = [*zip(macro.parameters, node.args, strict=False)]
    given += [(each.arg or "", each.value) for each in node.keywords]
    if len(node.args) > len(macro.parameters) or sorted(p for p, _ in given) != sorted(
        macro.parameters
    ):
        raise at.fault("type", f"{quoted(name)} is written {macro.rule.key.text}", node)
    bound = {parameter: at.compile(argument) for parameter, argument in given}
    inside = replace(at, formula=macro.formula, scope=_outermost(at.scope), bound=bound)
    try:
        return with_unit(macro.rule, inside.whole())
    except Fault as fault:
        found = fault.finding
        is_nested = any(each and each.formula is at.formula for each in at.shared.macros.values())
        if isinstance(fault, PastLimit) or found.source is None or is_nested:
            raise
        message = f"{found.message} (in the call {at.quote(node)})"
        raise Fault(found.code, message, found.source) from None


def _outermost(scope: Scope) -> Scope:
    return _outermost(scope.parent) if scope.parent else scope


def with_unit(rule: Rule, meaning: Meaning) -> Meaning:
    """The value of a rule or a function, in the `unit` that is declared for it."""
    found = meaning.measure if isinstance(meaning, Term) else None
    target = measures.declared(rule.unit)
    if target is None:
        return meaning
    where = rule.settings["unit"].source
    if not isinstance(meaning, Term) or meaning.kind != "number":
        raise Fault("unit", "only a rule that gives a number can have a `unit`", where)
    if found and not measures.can_be_declared(found, target):
        if found.pending:
            raise measures.unfinished(found, quoted(rule.key.text), where)
        message = f"the value is in {found.name}, not {target.name}{unit_hint(found, target)}"
        raise Fault("unit", message, where)
    return replace(meaning, measure=target)
