"""The steps from a Story to a Problem."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Goal, Problem, Ref, op
from askfirst.readers.english.doubts import raise_doubts
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.measures import MEASURES
from askfirst.readers.english.world import (
    ages,
    formulas,
    goals,
    proportions,
    rates,
    relations,
    remainders,
    rewording,
    shopping,
    totals,
)
from askfirst.readers.english.world.audit import audit
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.wording import label, things

STEPS = (
    rewording.reword,
    ages.date_ages,
    formulas.read_speed,
    formulas.weigh_changes,
    proportions.promote_typical,
    relations.place_comparisons,
    proportions.add_usual_parts,
    shopping.price_purchases,
    proportions.link_proportions,
    remainders.link_remainder,
    proportions.pose_rate,
    rates.link_rates,
    formulas.link_shape,
    goals.place_question,
    relations.link_shares,
    totals.link_totals,
    totals.link_states,
    relations.link_comparisons,
    totals.forbid_overdrafts,
)
"""First those that bring in what the story implies, then those that only tie mentions together."""


def model(
    story: Story, question: Mention, setting: Setting, sentences: list[list[Token]]
) -> Problem:
    """The Problem for one of the story's questions."""
    called = _goal_label(question)
    sheet = Sheet(story, setting, question)
    for step in STEPS:
        step(sheet)
    expr = goals.goal(sheet)
    if "dozens" in question.marks:
        expr = op("div", expr, number(12))
        question.thing = replace(question.thing, text=f"dozen {things(question.thing)}")
        called = f"dozens of {called}"
    if not isinstance(expr, Ref):
        marks = (
            {"mean", "signed"}
            if question.comparison or question.marks & {"average", "dozens"}
            else set()
        )
        answer = question.variant(given="derived", marks=question.marks | marks)
        sheet.ref(answer, called)
        sheet.define(answer, expr, "follow from the rest")
        expr = sheet.ref(answer)
    audit(sheet, expr)
    raise_doubts(sheet, expr, sentences)
    unit = (
        sheet.unit_text(question.thing)
        if question.thing.noun in MEASURES
        else things(question.thing)
    )
    if question.thing.measure and question.thing.noun not in MEASURES:
        unit = sheet.unit_text(question.thing)
    goal = Goal("answer", expr, called, unit, source=setting.source(question.span))
    variables = sheet.variables(unaskable=[expr.name])
    return Problem("text", setting.text, variables, (goal,), constraints=tuple(sheet.constraints))


def _goal_label(question: Mention) -> str:
    if question.comparison is None:
        return label(question)
    standard = question.comparison.standard
    other = standard.but(marks=standard.marks - {"total"})
    return f"difference between the {label(question)} and the {label(other)}"
