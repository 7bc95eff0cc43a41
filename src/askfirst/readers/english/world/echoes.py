"""Answers that only repeat one of the story's numbers, which is seldom what a problem asks."""

from __future__ import annotations

from askfirst.problem import Ref
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.world.arithmetic import Number, work_out
from askfirst.readers.english.world.sheet import Sheet

_OF_A_SHAPE = ("perimeter", "area", "side")


def is_echo(sheet: Sheet, used: set[Mention]) -> bool:
    """Whether one stated number is the answer, and the question does not plainly ask for it."""
    question = sheet.question
    inputs = [m for m in used if _is_input(question, m)]
    if len(inputs) != 1 or question.comparison is not None:
        return False
    (answer,) = inputs
    if answer.given != "stated" or _is_enough(sheet, answer):
        return False
    others = [m for m in sheet.story.mentions if m is not answer and m.firm]
    if _is_strained(sheet, answer, others):
        converted = answer.thing.measure and answer.thing.noun != question.thing.noun
        only_converted = converted and not others and not sheet.leaps
        return not only_converted and not any(m.marked("known") for m in used)
    if question.marked("total") or (others and question.marked("left", "now", "start")):
        return True
    return not all(_is_anothers(m, answer) for m in others)


def _is_input(question: Mention, mention: Mention) -> bool:
    """Whether it is a quantity of its own: not derived, nor the mere "a" of "a box"."""
    if mention.given != "stated":
        return mention.given != "derived"
    return mention.firm or akin(mention.thing, question.thing) or mention.thing.noun in COINS


def _is_enough(sheet: Sheet, answer: Mention) -> bool:
    """Whether one number may be all it takes, given a shape or what the user has told."""
    if sheet.setting.chosen or answer in sheet.absorbed:
        return True
    if sheet.setting.lessons and not sheet.absorbed.isdisjoint(sheet.story.mentions):
        return True
    wanted = sheet.question.relation
    return wanted in _OF_A_SHAPE and answer.relation != wanted and answer.role == "attribute"


def _is_strained(sheet: Sheet, answer: Mention, others: list[Mention]) -> bool:
    """Whether it took more than matching the question's words to pick the answer out."""
    question = sheet.question
    if sheet.leaps.keys() - {"parallel"} or answer.relation != question.relation:
        return True
    if any(m.thing != answer.thing for m in others):
        return True
    return answer.tags != question.tags and bool(others or question.tags)


def _is_anothers(mention: Mention, answer: Mention) -> bool:
    """Whether the same things are told just as the answer is, but of another person or place."""
    if mention.relation != answer.relation or mention.given != "stated" or mention.per:
        return False
    if mention.who != answer.who:
        return mention.who is not None and mention.who.named
    slots = [tag.slot for tag in mention.tags]
    return bool(slots) and slots == [tag.slot for tag in answer.tags]


def cancels_out(sheet: Sheet, goal: Ref, answer: Number, used: set[Mention]) -> bool:
    """Whether the answer is one stated number, whatever that is, though others went into it."""
    stated = {
        name: m.value
        for name, m in sheet.named.items()
        if m in used and m.given == "stated" and m.value is not None
    }
    others = [name for name, value in stated.items() if value != answer]
    if not others or len(others) == len(stated) or _asks_for_change(sheet.question):
        return False
    return all(work_out(sheet, goal, {name: 3 * stated[name] + 1}) == answer for name in others)


def _asks_for_change(question: Mention) -> bool:
    """Whether it is like "how many more has she than at first", where the start must cancel."""
    if question.comparison is None or question.marked("start"):
        return False
    standard = question.comparison.standard
    return standard.marked("earlier", "start") and standard.who == question.who
