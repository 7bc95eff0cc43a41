"""The steps from a Story to a Problem."""

from __future__ import annotations

from askfirst.problem import Expr, Goal, Problem, Ref, op
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.words.measures import MEASURES
from askfirst.readers.english.world import (
    ages,
    comparisons,
    goals,
    leaps,
    proportions,
    rates,
    remainders,
    rewording,
    shapes,
    shares,
    shopping,
    wholes,
)
from askfirst.readers.english.world.arithmetic import work_out
from askfirst.readers.english.world.audit import audit
from askfirst.readers.english.world.doubts import raise_doubts
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.wording import label, things

STEPS = (
    rewording.reword,
    ages.link_ages,
    shapes.link_shape,
    shopping.read_cost,
    shopping.read_change,
    proportions.read_trips,
    proportions.promote_typical,
    proportions.link_proportions,
    proportions.add_known_rates,
    shopping.price_purchases,
    comparisons.link_counts,
    remainders.link_remainder,
    rates.apply_rates,
    comparisons.link_amounts,
    goals.pose,
    shares.link_shares,
    wholes.link_states,
    wholes.link_totals,
    wholes.forbid_overdrafts,
)
"""First those that bring in what the story implies, then those that only tie mentions together."""

_RESCALED = ("dozens", "fraction", "percent")


def model(story: Story, question: Mention, setting: Setting) -> Problem:
    """The Problem for one of the story's questions."""
    called = _goal_label(question)
    sheet = Sheet(story, setting, question)
    for step in STEPS:
        step(sheet)
    assert sheet.posed is not None
    answer = _named(sheet, sheet.posed, called)
    used = audit(sheet, answer)
    value = work_out(sheet, answer)
    raise_doubts(sheet, answer, value, used)
    leaps.weigh(sheet, used)
    goal = Goal("answer", answer, called, _unit(sheet), source=setting.source(question.span))
    variables = sheet.variables(unaskable=[answer.name])
    return Problem("text", setting.text, variables, (goal,), constraints=tuple(sheet.constraints))


def _named(sheet: Sheet, expr: Expr, called: str) -> Ref:
    """A variable for the answer, which has a sign if it is a difference."""
    question = sheet.question
    if question.marked("dozens"):
        expr = op("div", expr, number(12))
    if isinstance(expr, Ref):
        return expr
    marks = {"signed"} if question.comparison else set()
    marks |= {"average"} if question.marked(*_RESCALED) else set()
    answer = question.variant(given="derived", marks=question.marks | marks)
    sheet.ref(answer, called)
    return sheet.define(answer, expr, "follow from the rest")


def _unit(sheet: Sheet) -> str | None:
    """What the answer is counted in."""
    question = sheet.question
    if question.marked("fraction", "percent"):
        return "percent" if question.marked("percent") else None
    thing = question.thing
    unit = sheet.unit_text(thing) if thing.measure or thing.noun in MEASURES else things(thing)
    return f"dozen {unit}" if question.marked("dozens") else unit


def _goal_label(question: Mention) -> str:
    """What the answer is called."""
    if question.comparison is not None:
        standard = question.comparison.standard
        other = standard.but(marks=standard.marks - {"total"})
        return f"difference between the {label(question)} and the {label(other)}"
    share = next((word for word in _RESCALED if question.marked(word)), None)
    return f"{share} of {label(question)}" if share else label(question)
