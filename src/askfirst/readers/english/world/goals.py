"""What a question comes to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.measures import conversion
from askfirst.readers.english.world.amounts import amount_of, bring_in
from askfirst.readers.english.world.matching import select, split
from askfirst.readers.english.world.opposites import complement
from askfirst.readers.english.world.outstanding import outstanding
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.tallies import is_target


def pose(sheet: Sheet) -> None:
    """Put the question in terms of the story's variables."""
    if sheet.posed is None:
        sheet.posed = _goal(sheet, sheet.question)


def _goal(sheet: Sheet, question: Mention) -> Expr:
    """The expression for the question, by the first form that fits it."""
    if question.comparison is not None:
        return _difference(sheet, question, question.comparison)
    if question.marked("fewer", "each") and not question.per and not question.marked("total"):
        raise unsupported(question.span)
    if (converted := _conversion(sheet, question)) is not None:
        return converted
    if question.marked("fraction", "percent"):
        return _proportion(sheet, question)
    if question.marked("average") and not question.per:
        return _average(sheet, question)
    if (amount := complement(sheet, question) or outstanding(sheet, question)) is not None:
        return amount
    return _plain_amount(sheet, question)


def _plain_amount(sheet: Sheet, question: Mention) -> Expr:
    """The amount that the question describes. Refuses a "more" or "left" that nothing explains."""
    alike = [m for m in sheet.mentions if not m.per and overlap(m.thing, question.thing)]
    if question.role == "event" and any(m.marked("purpose") and m.role == "state" for m in alike):
        return sheet.ref(bring_in(sheet, question.but(mood="fact")))
    if question.marked("more") and not _asks_for_additions(sheet, question):
        raise unsupported(question.span)
    left = question.role == "state" and question.marked("left")
    if left and not any(m.role == "event" or m.marked("left") for m in alike):
        raise unsupported(question.span)
    return amount_of(sheet, question)


def _asks_for_additions(sheet: Sheet, question: Mention) -> bool:
    """Whether "how many more" only picks out deeds that the story itself tells as more."""
    return question.role == "event" and all(map(_is_addition, select(sheet, question)))


def _is_addition(mention: Mention) -> bool:
    """Whether it is told as "more", has no size, or is a quotient of what a target still lacks."""
    if mention.marked("more") or not mention.sized:
        return True
    amounts = mention.sources[1:]
    return mention.marked("quotient") and 0 < sum(map(is_target, amounts)) < len(amounts)


def _conversion(sheet: Sheet, question: Mention) -> Expr | None:
    """The answer to "how many days are in 14 weeks", when that is all that there is."""
    described = question.per or question.who or question.tags
    if len(sheet.story.mentions) != 1 or question.role != "state" or described:
        return None
    (told,) = sheet.story.mentions
    have, want = told.thing, question.thing
    plain = told in question.partners and told.marked("by in") and told.given == "stated"
    if not plain or have.traits or want.traits:
        return None
    if have.noun == want.noun or conversion(have.noun, want.noun) is None:
        return None
    told.marks |= {"known"}
    return sheet.amount(told, want)


def _described(sheet: Sheet, wanted: Mention) -> Expr:
    """The amount that fits a description, whether it is told or is the rest of a whole."""
    return complement(sheet, wanted) or amount_of(sheet, wanted)


def _difference(sheet: Sheet, question: Mention, comparison: Comparison) -> Expr:
    """The answer to "how many more than", or to "what is the difference"."""
    standard = comparison.standard
    if question.marked("fraction", "percent"):
        raise unsupported(question.span)
    first = _described(sheet, question)
    second = _described(sheet, standard) if standard.given == "absent" else sheet.ref(standard)
    second = sheet.converted(second, standard.thing, question.thing, question.span)
    ours, theirs = set(names(first)), set(names(second))
    if ours == theirs or (ours & theirs and question.role == standard.role == "event"):
        raise unsupported(question.span)
    if comparison.direction == 0:
        return op("abs", op("sub", first, second))
    return op("sub", first, second) if comparison.direction > 0 else op("sub", second, first)


def _proportion(sheet: Sheet, question: Mention) -> Expr:
    """What fraction or percentage some are of all those like them."""
    base = question.base
    if base is None or question.role != "state":
        raise unsupported(question.span)
    if any(m.role != "state" or m.given == "share" for m in sheet.mentions):
        raise unsupported(question.span)
    whole = amount_of(sheet, question.variant(thing=base, base=None, marks=frozenset(), tags=()))
    ratio = op("div", _described(sheet, question), whole)
    return op("mul", ratio, number(100)) if question.marked("percent") else ratio


def _average(sheet: Sheet, question: Mention) -> Expr:
    """The mean of the amounts that the question describes."""
    parts = split(question)
    found = [m for part in parts for m in select(sheet, part, [question])]
    if len(found) < max(2, len(parts)) or not all(map(_is_single_value, found)):
        raise unsupported(question.span)
    return op("div", sheet.sum(found, question.thing), number(len(found)))


def _is_single_value(mention: Mention) -> bool:
    """Whether it counts once in a mean, as one holder's amount on one occasion does."""
    if not mention.sized or mention.partners or mention.marked("loose", "total"):
        return False
    return mention.who is None or not mention.who.plural
