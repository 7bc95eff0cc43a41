"""Problems written briefly, with expressions in Python's syntax."""

import ast
from datetime import date
from fractions import Fraction

from askfirst.problem import (
    Choice,
    Const,
    Constraint,
    Definition,
    Goal,
    Op,
    Problem,
    Ref,
    Variable,
    op,
)
from askfirst.problem.operators.calendar import OPERATORS as CALENDAR
from askfirst.problem.values import exact

NAMES = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Mod: "mod", ast.Pow: "pow",
    ast.USub: "neg", ast.Not: "not", ast.And: "and", ast.Or: "or", ast.Eq: "eq", ast.Lt: "lt",
    ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.In: "in",
}  # fmt: skip


def expr(text):
    return _convert(ast.parse(text, mode="eval").body) if isinstance(text, str) else text


def _convert(node):
    match node:
        case ast.Constant(value):
            return Const(exact(Fraction(str(value))) if isinstance(value, float) else value)
        case ast.Name(name):
            return Ref(name)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            if isinstance(sign, ast.NotEq):
                return op("not", op("eq", _convert(left), _convert(right)))
            return op(NAMES[type(sign)], _convert(left), _convert(right))
        case ast.UnaryOp(sign, operand):
            return op(NAMES[type(sign)], _convert(operand))
        case ast.BoolOp(sign, operands):
            return op(NAMES[type(sign)], *map(_convert, operands))
        case ast.IfExp(test, then, otherwise):
            return op("if", _convert(test), _convert(then), _convert(otherwise))
        case ast.List(items):
            return op("list", *map(_convert, items))
        case ast.Call(ast.Name("date"), [ast.Constant(text)]):
            return Const(date.fromisoformat(text))
        case ast.Call(ast.Name(name), args):
            name = f"calendar.{name}" if name in CALENDAR else name.replace("feel_", "feel.")
            return op(name, *map(_convert, args))
    raise ValueError(ast.dump(node))


def written(node):
    """An expression in prefix form, for comparing workings."""
    if isinstance(node, Op):
        return f"{node.name}({', '.join(map(written, node.args))})"
    return node.name if isinstance(node, Ref) else str(node.value)


def fact(name, kind="boolean", *, choices=(), when=None, askable=True, **details):
    choices = tuple(Choice(value, str(value)) for value in choices)
    when = when and expr(when)
    return Variable(name, kind, name, choices=choices, when=when, askable=askable, **details)


def rulebook(variables, *goals, rules=None, require=(), origin="rulebook"):
    """A bare name is a yes/no fact. The goals are called goal, goal1, goal2 and so on."""
    variables = [fact(each) if isinstance(each, str) else each for each in variables]
    definitions = {name: Definition(name, expr(text), name) for name, text in (rules or {}).items()}
    constraints = tuple(
        each if isinstance(each, Constraint) else Constraint(expr(each), "requirement", f"rule {n}")
        for n, each in enumerate(require)
    )
    goals = tuple(Goal(f"goal{n or ''}", expr(goal), "goal") for n, goal in enumerate(goals))
    return Problem(
        origin, "", {each.name: each for each in variables}, goals, definitions, constraints
    )


def story(goal, *statements, ask="", real="", signed="", choices=None):
    """Names are counts unless `real` or `signed`. A statement may start with its kind."""
    constraints = []
    for statement in statements:
        kind, _, text = statement.rpartition(": ")
        constraints.append(Constraint(expr(text), kind or "stated", text))
    trees = [ast.parse(text) for text in (goal, *(each.text for each in constraints))]
    calls = {node.func for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)}
    found = [n.id for t in trees for n in ast.walk(t) if isinstance(n, ast.Name) and n not in calls]
    variables = [
        fact(name, "choice", choices=choices[name])
        if name in (choices or {})
        else fact(
            name,
            "number" if name in real.split() else "integer",
            min=None if name in signed.split() else 0,
            askable=name in ask.split(),
        )
        for name in dict.fromkeys([*ask.split(), *found])
    ]
    return rulebook(variables, goal, require=constraints, origin="text")
