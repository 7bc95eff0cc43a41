"""Signs that a finished reading is wrong, looked for without regard to how it was made."""

from __future__ import annotations

from askfirst.problem import Op, Ref
from askfirst.problem.expressions import walk
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Refusal, unplaced, unsupported
from askfirst.readers.english.words.verbs import BUYING
from askfirst.readers.english.world.arithmetic import Number
from askfirst.readers.english.world.echoes import cancels_out, is_echo
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.strays import find_stray

_UNLIKELY = "My reading gives an unlikely answer to {}, so I do not trust it."
_ECHO = "I could only repeat one of the story's numbers, so I may have misread {}."
_COUNTED_TIMES = ("day", "week", "month", "year")


def raise_doubts(sheet: Sheet, goal: Ref, answer: Number | None, used: set[Mention]) -> None:
    """Refuse if a quantity seems wrongly used, or the answer is one that nobody would pose."""
    question = sheet.question
    if stray := find_stray(sheet, used):
        raise unplaced(stray.span)
    if question.thing.measure == "time" and any(m.marked("total") for m in question.partners):
        raise unsupported(question.span)
    if question.marked("left") and not _dwindles(sheet, used):
        raise unsupported(question.span)
    if is_echo(sheet, used):
        raise Refusal(_ECHO, question.span)
    if answer is None:
        if _is_lacking_nonsense(question, used):
            raise unsupported(question.span)
        return
    if cancels_out(sheet, goal, answer, used):
        raise Refusal(_ECHO, question.span)
    if _is_nothing(sheet, answer) or _is_awkward(sheet, answer):
        raise Refusal(_UNLIKELY, question.span)


def _is_lacking_nonsense(question: Mention, used: set[Mention]) -> bool:
    """Whether what would be asked for is a pronoun, or how many weeks "a week" goes on for."""
    periods = {one.noun for one in (*question.per, *question.tagged("time")) if one.measure}
    lacking = [m for m in used if m.given == "absent"]
    habitual = question.tense == "present" and question.mood == "fact" and not question.partners
    timed = [m for m in lacking if m.role == "count" and m.thing.measure == "time"]
    if any(m.thing.noun in periods or (habitual and question.comparison) for m in timed):
        return True
    return any(m.thing.noun in ("it", "they") for m in lacking)


def _dwindles(sheet: Sheet, used: set[Mention]) -> bool:
    """Whether anything is taken from anything, as it must be for some to be left."""
    parts = walk(*(constraint.expr for constraint in sheet.constraints))
    if any(isinstance(part, Op) and part.name in ("sub", "mod") for part in parts):
        return True
    return any(m.marked("left", "still") and m.given != "derived" for m in used)


def _is_nothing(sheet: Sheet, answer: Number) -> bool:
    """There are none more, or fewer, where "how many more" is asked; or a rate comes to none."""
    if sheet.question.comparison is not None:
        return answer <= 0
    if answer != 0:
        return False
    told = sheet.story.mentions
    return any(m.per or m.partners or m.relation == "keep" or m.given != "stated" for m in told)


def _is_awkward(sheet: Sheet, answer: Number) -> bool:
    """Whole numbers come to part of a day, or to something finer than twentieths or cents."""
    question = sheet.question
    if answer.denominator == 1 or answer < 0:
        return False
    if question.marked("fraction") or sheet.is_whole(question):
        return False
    counted = question.thing.noun in _COUNTED_TIMES or question.relation in BUYING
    if counted and any(m.marked("quotient") for m in sheet.named.values()):
        return True
    if question.thing.measure == "money":
        return 100 % answer.denominator > 0
    if question.marked("average") or 20 % answer.denominator == 0:
        return False
    return all(m.value is None or m.value.denominator == 1 for m in sheet.story.everything())
