"""The steps from a minimal set of premises to the goals, through the rules that decided them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from askfirst.problem import Const, Expr, Goal, Op, Ref, Row, Table, Undefined, Value
from askfirst.problem.expressions import outermost_table
from askfirst.problem.values import is_number
from askfirst.reasoning.outcomes import Proof, Step
from askfirst.reasoning.premises import Statement, sort_out
from askfirst.reasoning.replay import Open, Replay, Result

MAX_WORKING = 60
"""Arithmetic with more parts than this is not written out."""


def explain(
    replay: Replay,
    kept: Sequence[Statement],
    values: Mapping[Goal, Value],
    derived: Callable[[str], Result] | None = None,
    kept_replay: Replay | None = None,
) -> Proof:
    """The proof that `kept` gives. `replay` has all the facts, and so knows which rows fired.

    `derived` gives the value of a definition that follows from `kept`, but not by replay.
    `kept_replay` is a replay of the kept facts alone, if one has been made.
    """
    facts, constraints, bounds = sort_out(kept)
    definitions = replay.definitions
    kept_replay = kept_replay or Replay({name: replay.facts[name] for name in facts}, definitions)
    forced: dict[str, Value] = {}
    if derived is not None:
        nodes = (expr for goal in values for expr, _ in kept_replay.open_nodes(goal.expr))
        names = {expr.name for expr in nodes if isinstance(expr, Ref)}
        results = {name: derived(name) for name in definitions if name in names}
        forced = {name: value for name, value in results.items() if not isinstance(value, Open)}
    if forced:
        rest = {name: each for name, each in definitions.items() if name not in forced}
        kept_replay, replay = (
            Replay({**each.facts, **forced}, rest) for each in (kept_replay, replay)
        )
    targets = {_name(goal): value for goal, value in values.items()}
    forced |= targets
    bodies = {name: definition.expr for name, definition in definitions.items()}
    bodies |= {goal.name: goal.expr for goal in values if not isinstance(goal.expr, Ref)}

    def value_of(name: str) -> Result:
        if name in forced:
            return forced[name]
        if name not in bodies:
            return kept_replay.facts.get(name, Open.DEFINED)
        return kept_replay(bodies[name])

    told = set(facts)
    steps: dict[str, Step] = {}
    stack: list[tuple[str, Step | None]] = [(name, None) for name in reversed(targets)]
    while stack:
        name, step = stack.pop()
        value = value_of(name)
        if step is not None:
            steps[name] = step
        elif name in steps or name in told or isinstance(value, Open):
            continue
        elif name not in bodies:
            steps[name] = Step(name, value, facts, constraints)
        else:
            body = bodies[name]
            # A fact that is a goal has the name of the expression that holds it.
            uses = tuple(each for each in _uses(kept_replay, body, value_of) if each != name)
            rests_on = constraints if name in targets else ()
            rows = fired(replay, body)
            stack.append((name, Step(name, value, uses, rests_on, rows=rows)))
            stack.extend((used, None) for used in reversed(uses))
    return Proof(tuple(steps.values()), facts, constraints, bounds, known=kept_replay.known)


def _name(goal: Goal) -> str:
    return goal.expr.name if isinstance(goal.expr, Ref) else goal.name


def _uses(replay: Replay, body: Expr, value_of: Callable[[str], Result]) -> tuple[str, ...]:
    """The facts and rules that an expression directly relied on, and that have a value."""

    def has_value(name: str) -> bool:
        return not isinstance(value_of(name), Open)

    reached = dict.fromkeys(expr.name for expr in _decided(replay, [body], has_value))
    return tuple(filter(has_value, reached))


def deciding_facts(replay: Replay, roots: Sequence[Expr]) -> set[str]:
    """The facts that were read in the operands, branches and rows that decided some results."""
    return {
        expr.name
        for expr in _decided(replay, roots, lambda name: False)
        if expr.name in replay.facts
    }


def firm_facts(replay: Replay, roots: Sequence[Expr]) -> set[str]:
    """Some facts without any one of which replay would leave one of these results open."""
    found, seen = set(), set(roots)
    waiting = [root for root in roots if not isinstance(replay(root), Undefined)]
    while waiting:
        expr = waiting.pop()
        parts: Sequence[Expr] = ()
        if type(expr) is Ref:
            parts = replay.parts(expr)
            if not parts:
                found.add(expr.name)
        elif type(expr) is Op:
            parts = replay.parts(expr)
            if expr.name in ("and", "or") and (result := replay(expr)) is not (expr.name == "and"):
                alike = [arg for arg in expr.args if replay(arg) is result]
                parts = alike if len(alike) == 1 and isinstance(result, bool) else ()
            elif expr.name == "if" and len(parts) > 1:
                parts = ()
        for part in parts:
            if type(part) is not Const and part not in seen:
                seen.add(part)
                waiting.append(part)
    return found


def _decided(replay: Replay, roots: Sequence[Expr], stop: Callable[[str], bool]) -> Iterator[Ref]:
    seen: set[Expr] = set()
    stack = list(reversed(roots))
    while stack:
        expr = stack.pop()
        if expr in seen or isinstance(expr, Const):
            continue
        seen.add(expr)
        if isinstance(expr, Ref):
            yield expr
            if stop(expr.name):
                continue
        stack += reversed(_deciding(replay, expr))


def _deciding(replay: Replay, expr: Expr) -> Sequence[Expr]:
    if isinstance(expr, Op) and expr.name in ("and", "or"):
        result = replay(expr)
        if result is (expr.name == "or"):
            return [next(arg for arg in expr.args if replay(arg) is result)]
        if isinstance(result, Undefined):
            return expr.args[: 1 + [replay(arg) for arg in expr.args].index(result)]
    if isinstance(expr, Table):
        index = replay.index(expr)
        tests = (row.when for row in _looked_at(replay, expr))
        return [*(index.refs if index else ()), *tests, *replay.parts(expr)]
    if isinstance(expr, Op) and expr.name == "if":
        return [expr.args[0], *replay.parts(expr)]
    return replay.parts(expr)


def _looked_at(replay: Replay, table: Table) -> Iterator[Row]:
    for row in replay.rows(table):
        yield row
        if table.policy == "first" and replay(row.when) is True:
            return


def fired(replay: Replay, body: Expr) -> tuple[Row, ...] | None:
    """The rows that fire in a definition's table; None if it has none, or they are not known."""
    table = outermost_table(body)
    if table is None:
        return None
    rows = list(_looked_at(replay, table))
    if any(isinstance(replay(row.when), Open) for row in rows):
        return None
    return tuple(row for row in rows if replay(row.when) is True)


def working(replay: Replay, body: Expr) -> Expr | None:
    """The arithmetic that gives a number, with its branches taken and its names replaced."""
    parts = [body]
    for part in parts:
        parts += part.args if isinstance(part, Op) else ()
        if len(parts) > MAX_WORKING:
            return None
    if not is_number(replay(body)):
        return None
    found = _over_constants(replay, body)
    return found if isinstance(found, Op) else None


def _over_constants(replay: Replay, expr: Expr) -> Expr | None:
    """A small expression with what is known put in; None if any of it is not known."""
    if isinstance(expr, Op) and expr.name == "if" and not isinstance(replay(expr.args[0]), Open):
        return _over_constants(replay, replay.parts(expr)[-1])
    result = replay(expr)
    if isinstance(result, Open):
        return None
    if not isinstance(expr, Op) or not is_number(result):
        return Const(result)
    args = [_over_constants(replay, arg) for arg in expr.args]
    known = tuple(arg for arg in args if arg is not None)
    return Op(expr.name, known) if len(known) == len(args) else Const(result)
