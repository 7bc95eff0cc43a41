"""Every number is used for the goal or shown not to bear on it. Otherwise there is no answer."""

from __future__ import annotations

from askfirst.problem import Op, Ref
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.world.distractors import excuse
from askfirst.readers.english.world.sheet import Sheet, in_text_order, is_lacking


def audit(sheet: Sheet, goal: Ref) -> set[Mention]:
    """The mentions that the goal hangs on. Refuses unless all the others are distractors."""
    needed, derived = _dependencies(sheet, goal)
    used = {sheet.named[name] for name in needed if name in sheet.named}
    for mention, variables in sheet.compared.items():
        if variables <= needed:
            used.add(mention)
        else:
            used.discard(mention)
    if not derived:
        _check_open(sheet, used, sheet.named[goal.name])
    for mention in in_text_order(used):
        if _is_denied(sheet, mention) or _may_be_margin(mention) or _counts_lengths(sheet, mention):
            raise unplaced(mention.span)
    for mention in sheet.story.mentions:
        if mention not in used and mention not in sheet.absorbed:
            excuse(sheet, mention, used)
    return used


def _is_denied(sheet: Sheet, mention: Mention) -> bool:
    """Whether it has a "not" that nothing has accounted for."""
    if not mention.marked("not") or not mention.sized:
        return False
    return mention not in sheet.denied and not sheet.question.marked("not")


def _may_be_margin(mention: Mention) -> bool:
    """Whether it is like the 3 of "won by 3 points", which is not how many were won."""
    if not mention.marked("by by") or mention.marked("passive"):
        return False
    return mention.role == "event" and mention.effect == "neither" and mention.given == "stated"


def _counts_lengths(sheet: Sheet, mention: Mention) -> bool:
    """Whether it is like "swam 6 lengths", which are not six of the story's unit of length."""
    return mention.given == "stated" and " lengths" in sheet.setting.quote(mention.span)


def _dependencies(sheet: Sheet, goal: Ref) -> tuple[set[str], bool]:
    """The variables that the goal hangs on, and whether they give it one at a time."""
    groups = [set(names(constraint.expr)) for constraint in sheet.constraints]
    reasons = _reasons(sheet, groups)
    pending, needed = [goal.name], {goal.name}
    while pending:
        name = pending.pop()
        ties = [reasons[name]] if name in reasons else [group for group in groups if name in group]
        fresh = set().union(*ties) - needed
        needed |= fresh
        pending.extend(fresh)
    return needed, goal.name in reasons


def _reasons(sheet: Sheet, groups: list[set[str]]) -> dict[str, set[str]]:
    """For each variable that follows from others, the variables of the equation that gives it."""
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
    return reasons


def _check_open(sheet: Sheet, used: set[Mention], answer: Mention) -> None:
    """An open goal must be tied to the story, and lack something that can be asked for."""
    told = any(m.given not in ("absent", "derived") for m in used)
    lacking = any(is_lacking(m) and m is not answer for m in used)
    if not told or (not lacking and _has_too_few_ties(sheet, used)):
        raise unsupported(sheet.question.span)


def _has_too_few_ties(sheet: Sheet, used: set[Mention]) -> bool:
    """Whether the variables in use outnumber the constraints on them."""
    groups = (names(constraint.expr) for constraint in sheet.constraints)
    ties = sum(any(sheet.named.get(name) in used for name in group) for group in groups)
    return ties < len(used.intersection(sheet.named.values()))
