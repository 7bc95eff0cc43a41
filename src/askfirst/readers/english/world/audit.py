"""Every number is used for the goal or shown not to bear on it. Otherwise there is no answer."""

from __future__ import annotations

from askfirst.problem import Expr, Op, Ref
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.world.distractors import is_distractor
from askfirst.readers.english.world.sheet import Sheet


def audit(sheet: Sheet, goal: Ref) -> None:
    """Refuse unless the goal hangs on the story, and all that it leaves out is a distractor."""
    needed, derived = _dependencies(sheet, goal)
    used = {sheet.named[name] for name in needed if name in sheet.named}
    used |= {mention for mention, variables in sheet.compared.items() if variables <= needed}
    sheet.used, sheet.determined = used, derived
    if not derived:
        _check_open(sheet, used, sheet.named[goal.name])
    for mention in used:
        if "not" in mention.marks and mention not in sheet.settled:
            raise unplaced(mention.span)
    plain_lack = derived or any(m.given == "vague" or m.bound for m in used)
    for mention in sheet.story.mentions:
        if mention not in used and not is_distractor(sheet, mention, used, lenient=plain_lack):
            raise unplaced(mention.span)


def _dependencies(sheet: Sheet, goal: Ref) -> tuple[set[str], bool]:
    """The variables that give the goal one at a time; failing that, all that are tied to it."""
    groups = [_variables(constraint.expr) for constraint in sheet.constraints]
    equations = [
        group
        for group, constraint in zip(groups, sheet.constraints, strict=True)
        if isinstance(constraint.expr, Op) and constraint.expr.name in ("eq", "or")
    ]
    reasons: dict[str, set[str]] = {name: set() for name in sheet.switches}
    known = -1
    while known < len(reasons):
        known = len(reasons)
        for equation in equations:
            unknown = equation.difference(reasons)
            if len(unknown) == 1:
                reasons[unknown.pop()] = equation
    pending, needed = [goal.name], {goal.name}
    while pending:
        name = pending.pop()
        ties = [reasons[name]] if name in reasons else [group for group in groups if name in group]
        fresh = set().union(*ties) - needed
        needed |= fresh
        pending.extend(fresh)
    return needed, goal.name in reasons


def _variables(expr: Expr) -> set[str]:
    names, pending = set(), [expr]
    while pending:
        part = pending.pop()
        if isinstance(part, Ref):
            names.add(part.name)
        elif isinstance(part, Op):
            pending += part.args
    return names


def _check_open(sheet: Sheet, used: set[Mention], answer: Mention) -> None:
    """An open goal must be tied to the story, and lack something that can be asked for."""
    told = any(m.given not in ("absent", "derived") for m in used)
    lacking = any((m.given in ("vague", "absent") or m.bound) and m is not answer for m in used)
    ties = sum(
        any(sheet.named.get(name) in used for name in _variables(constraint.expr))
        for constraint in sheet.constraints
    )
    if not told or (not lacking and ties < sum(map(sheet.has_variable, used))):
        raise unsupported(sheet.question.span)
