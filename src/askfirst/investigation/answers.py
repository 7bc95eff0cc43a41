"""What the user has said, as a list that they can change: what still counts, and whose it is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from askfirst.errors import InputError
from askfirst.investigation.attempts import control
from askfirst.investigation.case import Case
from askfirst.investigation.state import Change, State
from askfirst.language import tr
from askfirst.problem import Bound, Expr, Op, Ref, Value
from askfirst.problem.display import to_json
from askfirst.problem.domains import admits
from askfirst.problem.expressions import children, walk
from askfirst.problem.items import items_in
from askfirst.reasoning.replay import Open, Replay


def answers(case: Case, state: State) -> list[dict[str, Any]]:
    """The facts given or skipped, oldest first, as JSON data."""
    facts, known, void = state.facts, state.known, _void(case, state)
    return [
        {
            "slot": slot,
            "label": case.label(slot, facts),
            "value": None if case.is_hidden(slot) else to_json(facts.get(slot)),
            "shown": case.shown(slot, known[slot]) if slot in known else tr("not known"),
            "skipped": slot not in known,
            "bound": _ends(state.bounds[slot]) if slot in state.bounds else None,
            "quote": state.quoted.get(slot),
            "counts": slot not in void,
            "item": _removable(case, state, slot),
            **control(case.problem.variables[slot], list),
        }
        for slot in state.dealt_with
    ]


def _ends(bound: Bound) -> dict[str, Any]:
    return {
        "min": to_json(bound.low),
        "max": to_json(bound.high),
        "min_included": bound.low is not None and not bound.low_strict,
        "max_included": bound.high is not None and not bound.high_strict,
    }


def _void(case: Case, state: State) -> set[str]:
    """The answers that others have ruled out: by their `when`, or by a guard on every use."""
    problem = case.problem
    if case.is_story:
        return set()
    replay = Replay(state.facts, problem.definitions)
    rules = [*(goal.expr for goal in problem.goals), *(each.expr for each in problem.constraints)]

    def reachable(expr: Expr) -> Sequence[Expr]:
        if isinstance(expr, Ref):
            return replay.parts(expr)
        if isinstance(expr, Op) and expr.name == "if":
            return (expr.args[0], *replay.parts(expr))
        if isinstance(expr, Op) and expr.name in ("and", "or"):
            decisive = expr.name == "or"
            for at, arg in enumerate(expr.args):
                if replay(arg) is decisive and _is_a_guard(case, arg):
                    return expr.args[: at + 1]
        return children(expr)

    reached = {each.name for each in walk(*rules, parts=reachable) if isinstance(each, Ref)}
    void = {slot for slot in state.dealt_with if slot in case.used_by and slot not in reached}
    for slot in state.dealt_with:
        if when := problem.variables[slot].when:
            holds = replay(when)
            if isinstance(holds, Open) and state.bounds:
                holds = case.reasoner.witness(when, state.known) is not None
            if holds is not True and not isinstance(holds, Open):
                void.add(slot)
    return void


def _is_a_guard(case: Case, test: Expr) -> bool:
    """Whether a test is a bare yes or no, or asks if a list has an item."""
    bare = test.args[0] if isinstance(test, Op) and test.name == "not" else test
    return test in case.presence or (isinstance(bare, Ref) and bare.name in case.problem.variables)


def _removable(case: Case, state: State, slot: str) -> str | None:
    """The item of a list that a fact is about, if `removal` can take it out."""
    item = next(reversed(items_in(slot)), None)
    length = state.facts.get(item.list) if item else None
    if not item or not isinstance(length, int) or item.place >= length:
        return None
    return item.name if admits(case.problem.variables[item.list], length - 1) else None


def names_an_item(case: Case, written: str) -> bool:
    """Whether this has the form of an item of one of the lists, as "people[1]" has."""
    lists = (case.problem.variables.get(item.list) for item in items_in(written) if not item.rest)
    return any(variable and variable.type == "list" for variable in lists)


def removal(case: Case, state: State, written: str) -> Change:
    """The change that drops an item. Those after it move up, with all that was said of them."""
    name, gone, _ = items_in(written)[-1]
    length = state.facts.get(name)
    if not isinstance(length, int):
        raise InputError(f"Say exactly how many {name} there are before removing one.")
    if gone >= length:
        raise InputError(f"There is no {written}: {name} has {length}, counted from 0.")
    if not admits(case.problem.variables[name], length - 1):
        raise InputError(f"{written} cannot be removed: {name} must have at least {length}.")
    given: dict[str, Value | Bound] = {name: length - 1}
    set_aside, withdrawn, known = [], [], state.known
    for slot in state.dealt_with:
        item = next((each for each in items_in(slot) if each.list == name), None)
        if item and item.place >= gone:
            withdrawn.append(slot)
            if item.place > gone:
                moved = f"{name}[{item.place - 1}]{item.rest}"
                given |= {moved: known[slot]} if slot in known else {}
                set_aside += [moved] * (slot in state.skipped)
    return Change(given, tuple(set_aside), tuple(withdrawn))
