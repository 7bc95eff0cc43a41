"""A claim, which is an expression over some rules' names, as the one goal of those rules."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any

from askfirst.errors import InputError
from askfirst.problem import (
    TODAY,
    Const,
    Definition,
    Expr,
    Goal,
    Problem,
    Record,
    Ref,
    Undefined,
    Variable,
    op,
)
from askfirst.problem.expressions import walk
from askfirst.readers.book import Book
from askfirst.readers.rulebook.compiler import context_for
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import KINDS, Section
from askfirst.readers.rulebook.faults import Fault, Report, quoted
from askfirst.readers.rulebook.meanings import FALSE, TRUE, Meaning, Scope, Term
from askfirst.readers.rulebook.models import name_for
from askfirst.readers.rulebook.outside import identifier, meaning_of, structure, written
from askfirst.readers.rulebook.syntax import Formula

MAX_CLAIM = 10_000
"""Characters in a claim."""
CLAIM = "the claim"
"""The name of its goal, which no rulebook can have."""


def read_claim(book: Book, claim: str) -> Problem:
    """The book's Problem, with the truth of the claim in place of its goals."""
    if not claim.strip() or len(claim) > MAX_CLAIM or not claim.replace("\n", " ").isprintable():
        raise InputError(f"A claim is an expression of up to {MAX_CLAIM:,} printable characters.")
    problem = book.problem
    try:
        formula = Formula(written(claim))
        _check_spelling(problem, formula)
        test, uses_today = _compiled(book, formula)
    except Fault as fault:
        at = fault.finding.source
        place = (at.line, at.column, at.text) if at else ()
        raise InputError(fault.finding.message, "claim", *place) from None
    if book.names is None:
        null = Const(Undefined("the model gives null"))
        test = op("if", test, TRUE, op("if", op("not", test), FALSE, null))
    today = {TODAY: Variable(TODAY, "date", "today")} if uses_today else {}
    return replace(
        problem,
        variables={**problem.variables, **today},
        definitions={**problem.definitions, CLAIM: Definition(CLAIM, test, CLAIM)},
        goals=(Goal(CLAIM, Ref(CLAIM), CLAIM),),
    )


def _compiled(book: Book, formula: Formula) -> tuple[Expr, bool]:
    """The claim, and whether it needs the date. An input of no type is tried as each kind."""
    scopes = [book.names] if book.names else _model_scopes(book, formula)
    faults = []
    for names, top in scopes:
        shared = replace(names, report=Report(), parts=0, absences=set(names.absences))
        at = context_for(shared, formula, top)
        try:
            test = at.expect(at.whole(), formula.tree, "boolean").expr
        except Fault as fault:
            faults.append(fault)
            continue
        for note in shared.report.notes:
            if "did you mean" in note.message:
                raise Fault(note.code, note.message, note.source or formula.source(formula.tree))
        return test, shared.uses_today
    raise faults[0]


def _model_scopes(book: Book, formula: Formula) -> Iterator[tuple[Shared, Scope]]:
    """A table's or a model's inputs and results, each as it is spelt and in snake_case."""
    problem = book.problem
    results = {
        names[:1]: Term(expr, kind)
        for names, sort in book.results
        if (kind := KINDS.get("text" if sort == "string" else sort))
        and (expr := _result(problem, names[0]))
    }
    inputs = {tuple(n.split(".")): v for n, v in problem.variables.items() if not n.endswith("()")}
    words = {getattr(n, "id", None) or getattr(n, "attr", None) for n in ast.walk(formula.tree)}
    untyped = [p for p, v in inputs.items() if v.type == "any" and words & _spellings(p[-1])]
    for kinds in islice(product(KINDS.values(), repeat=len(untyped)), 256):
        meanings: dict[tuple[str, ...], Meaning] = {p: meaning_of(v) for p, v in inputs.items()}
        for path, kind in zip(untyped, kinds, strict=True):
            meanings[path] = Term(Ref(inputs[path].name), kind)
        yield Shared(Report(), {**_nested(meanings | results)}), Scope(Section())


def _result(problem: Problem, name: str) -> Expr | None:
    """A decision, or one column of a table's results."""
    if name in problem.definitions:
        return Ref(name)
    if goal := next((each for each in problem.goals if each.name == name), None):
        return goal.expr
    holders = [goal.expr for goal in problem.goals if name in _fields(problem, goal.expr)]
    return op("field", holders[0], Const(name)) if len(holders) == 1 else None


def _fields(problem: Problem, expr: Expr) -> Iterator[str]:
    own = problem.definitions.get(expr.name) if isinstance(expr, Ref) else None
    for node in walk(own.expr if own else expr):
        if isinstance(node, Const) and isinstance(node.value, Record):
            yield from (name for name, _ in node.value.items)
        elif getattr(node, "name", None) == "record" and not isinstance(node, Ref):
            yield from node.args[0].value  # type: ignore[union-attr, misc]


def _nested(meanings: Mapping[tuple[str, ...], Meaning]) -> dict[str, Meaning]:
    """Meanings by their paths. A spelling that two of them share is for neither."""
    found: dict[str, list[Meaning]] = {}
    for first in dict.fromkeys(path[0] for path in meanings):
        inner = {path[1:]: each for path, each in meanings.items() if path[0] == first}
        alone = inner.pop((), None)
        meaning = alone if alone and not inner else structure(first, _nested(inner))
        for spelling in _spellings(first):
            found.setdefault(spelling, []).append(meaning)
    return {name: each[0] for name, each in found.items() if len(each) == 1}


def _spellings(name: str) -> set[str]:
    return {identifier(name), name_for(name), name_for(name, "?")}


def _check_spelling(problem: Problem, formula: Formula) -> None:
    """A text in another case than the rules' would make a true claim false, or a false one true."""
    roots = [each.expr for each in problem.definitions.values()] + [g.expr for g in problem.goals]
    known = {t for each in walk(*roots) if isinstance(each, Const) for t in _texts(each.value)}
    known.update(_texts(tuple(c.value for v in problem.variables.values() for c in v.choices)))
    folded = {text.casefold(): text for text in sorted(known)}
    for node in ast.walk(formula.tree):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and text not in known and text.casefold() in folded:
            message = f"the rules spell this {quoted(folded[text.casefold()])}"
            raise formula.fault("unknown_choice", message, node)  # type: ignore[arg-type]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Record):
        value = tuple(item for _, item in value.items)
    if isinstance(value, str):
        yield value
    for item in value if isinstance(value, tuple) else ():
        yield from _texts(item)
