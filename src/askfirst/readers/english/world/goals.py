"""What a question comes to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.entities import covers, overlap
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.meaning.timeline import END
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.world.amounts import absent, amount_of, matches
from askfirst.readers.english.world.holdings import is_stock
from askfirst.readers.english.world.matching import split
from askfirst.readers.english.world.opposites import opposites_of, remainder_of
from askfirst.readers.english.world.sheet import Sheet, number, total
from askfirst.readers.english.world.shortfalls import is_shortfall, shortfall_of


def place_question(sheet: Sheet) -> None:
    """Give the question a mention among the story's, if it is about none of them."""
    question = sheet.question
    if (
        "listed" in question.marks
        or sheet.posed is not None
        or (question.comparison is None and _is_gap(sheet, question))
    ):
        return
    if (
        question.role == "event"
        and not question.per
        and any("purpose" in m.marks and is_stock(m) for m in sheet.story.mentions)
    ):
        sheet.posed = sheet.add(absent(question))
        sheet.posed.order, sheet.posed.mood = END, "fact"
        return
    sides = [question, *([question.comparison.standard] if question.comparison else [])]
    for side in sides:
        for part in split(side) if side.given in ("asked", "absent") else ():
            if not matches(sheet, part, side) or (
                part.role == "state"
                and not part.per
                and part.order < 0
                and not any(
                    m.order < 0 or not _follows_change(sheet, m) for m in matches(sheet, part, side)
                )
            ):
                _insert(sheet, part)


def _follows_change(sheet: Sheet, state: Mention) -> bool:
    return any(
        m.role == "event"
        and m.effect != "neither"
        and m.order < state.order
        and overlap(m.thing, state.thing)
        for m in sheet.current()
    )


def _insert(sheet: Sheet, part: Mention) -> None:
    if (
        part.role == "state"
        and not part.per
        and part.order >= 0
        and "part" not in part.marks
        and (
            _follows_change(sheet, part)
            or any("loose" in m.marks and covers(part.thing, m.thing) for m in sheet.current())
        )
    ):
        return
    mention = absent(part)
    if (
        part.role == "state"
        and part.order < 0
        and not any(is_stock(m) and overlap(m.thing, part.thing) for m in sheet.current())
    ):
        sheet.add(absent(part.but(order=END, marks=frozenset({"now"}), tags=())))
    if part.role == "state" and part.order < 0:
        events = sorted(
            (
                m
                for m in sheet.current()
                if m.role == "event" and m.effect != "neither" and overlap(m.thing, part.thing)
            ),
            key=lambda m: m.order,
        )
        if (
            events
            and events[0].effect in ("make", "gain")
            and events[0].given == "vague"
            and "more" not in events[0].marks
            and len(events) > 1
        ):
            raise unsupported(part.span)
    if part.role == "event" and not part.per:
        states = [m for m in sheet.current() if is_stock(m) and overlap(m.thing, part.thing)]
        if (
            states
            and not any(
                m.role == "event" and m.order > max(s.order for s in states)
                for m in sheet.current()
            )
        ) or len(states) > 1:
            mention.order = max(m.order for m in states) - 0.1
        mention.marks |= part.marks & {"more", "not"}
    sheet.add(mention)


def _is_gap(sheet: Sheet, question: Mention) -> bool:
    """Whether the question is about what remains of a whole once a part is taken out."""
    return (
        opposites_of(sheet, question) is not None
        or is_shortfall(sheet, question)
        or "average" in question.marks
    )


def goal(sheet: Sheet) -> Expr:
    """The question, in terms of the story's variables."""
    question = sheet.question
    if question.marks & {"fraction", "percent", "fewer"} and question.comparison is None:
        raise unsupported(question.span)
    if question.comparison is not None:
        return _difference(sheet, question, question.comparison)
    if sheet.posed is not None:
        return sheet.ref(sheet.posed)
    if "listed" in question.marks:
        return total(
            [_required(sheet, part.but(per=(part.who,))) for part in split(question) if part.who]
        )
    if "average" in question.marks and not question.per:
        return _average(sheet, question)
    if (opposites := opposites_of(sheet, question)) is not None:
        return remainder_of(sheet, question, opposites)
    if is_shortfall(sheet, question):
        return shortfall_of(sheet, question)
    if (
        "more" in question.marks
        and not _is_only_change(sheet, question)
        and (
            question.role != "event"
            or "degree" in question.marks
            or not all(
                "more" in m.marks or m.given in ("absent", "vague")
                for m in matches(sheet, question)
            )
        )
    ):
        raise unsupported(question.span)
    if question.role == "state" and "left" in question.marks and not _has_dwindled(sheet, question):
        raise unsupported(question.span)
    if question in sheet.shifts:
        return op("add", _required(sheet, question), sheet.shifts[question])
    return _required(sheet, question)


def _is_only_change(sheet: Sheet, question: Mention) -> bool:
    """Whether "how many more came" is about an event that the story leaves out."""
    return question.role == "event" and all(
        m.span == question.span for m in matches(sheet, question)
    )


def _has_dwindled(sheet: Sheet, question: Mention) -> bool:
    return any(
        overlap(m.thing, question.thing)
        and ((m.effect != "neither" and m.role == "event") or "left" in m.marks)
        for m in sheet.current()
    )


def _required(sheet: Sheet, description: Mention) -> Expr:
    amount = amount_of(sheet, description)
    if amount is None:
        raise unsupported(sheet.question.span)
    return amount


def _difference(sheet: Sheet, question: Mention, comparison: Comparison) -> Expr:
    standard = comparison.standard
    first = _required(sheet, question)
    second = sheet.ref(standard) if standard.given != "absent" else _required(sheet, standard)
    if question.thing.measure:
        second = sheet.converted(second, standard.thing, question.thing, question.span)
    if set(names(first)) == set(names(second)):
        raise unsupported(question.span)
    if comparison.direction == 0:
        return op("abs", op("sub", first, second))
    return op("sub", first, second) if comparison.direction > 0 else op("sub", second, first)


def _average(sheet: Sheet, question: Mention) -> Expr:
    found = [m for part in split(question) for m in matches(sheet, part, question)]
    if (
        len(found) < 2
        or len(found) < len(split(question))
        or any(
            m.partners or "lot" in m.marks or "total" in m.marks or (m.who and m.who.plural)
            for m in found
        )
    ):
        raise unsupported(question.span)
    return op("div", total([sheet.amount(m, question.thing) for m in found]), number(len(found)))
