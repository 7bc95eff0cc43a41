"""What is needed in all is what there is so far and what is still needed."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import covers, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.timeline import END
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.amounts import absent, separate
from askfirst.readers.english.world.holdings import holding
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.sheet import Sheet, total


def _targets(sheet: Sheet, question: Mention) -> list[Mention]:
    """What is needed, wanted, priced or room for."""
    pool = [
        m
        for m in sheet.current()
        if not m.per
        and covers(question.thing, m.thing)
        and "soft" not in m.marks
        and "more" not in m.marks
    ]
    targets = [
        m for m in pool if m.relation == "need" or (m.mood != "fact" and "purpose" not in m.marks)
    ]
    prices = [
        m
        for m in sheet.current()
        if m.relation == "cost"
        and covers(question.thing, m.thing)
        and not sheet.has_variable(m)
        and m.who is not None
        and not m.who.plural
    ]
    return targets + prices


def is_shortfall(sheet: Sheet, question: Mention) -> bool:
    needs = question.relation == "need" or question.mood in ("need", "can")
    if question.per or any(
        "purpose" in m.marks and m.role == "state" for m in sheet.story.mentions
    ):
        return False
    if not needs and _still_needed(sheet, question) is not None:
        return True
    return needs and bool(question.marks & {"more", "still"}) and bool(_targets(sheet, question))


def _still_needed(sheet: Sheet, question: Mention) -> Mention | None:
    """The "3 more" of "she still needs 3 more", if the question is about what she has so far."""
    needs = [
        m
        for m in sheet.story.mentions
        if covers(question.thing, m.thing)
        and not m.per
        and (m.relation == "need" or m.mood == "need")
    ]
    gaps = [m for m in needs if m.marks & {"more", "still"}]
    return gaps[0] if len(gaps) == 1 and len(needs) == 2 and "start" not in question.marks else None


def _had_so_far(sheet: Sheet, question: Mention, gap: Mention) -> Expr:
    target = next((m for m in _targets(sheet, question) if m is not gap), None)
    if target is None:
        raise unsupported(question.span)
    facts = [
        m
        for m in sheet.story.mentions
        if m not in (gap, target) and overlap(m.thing, question.thing)
    ]
    if any(m.given != "vague" for m in facts) or question.effect in LOSSES:
        raise unsupported(question.span)
    sheet.absorbed.update(facts)
    had = question.variant(given="derived")
    sheet.define(
        had,
        op("sub", sheet.amount(target, question.thing), sheet.amount(gap, question.thing)),
        "are those needed in all but not still needed",
    )
    return sheet.ref(had)


def shortfall_of(sheet: Sheet, question: Mention) -> Expr:
    """What is needed in all is what there is and what is still needed."""
    gap = _still_needed(sheet, question)
    if gap is not None and question.mood == "fact" and question.relation != "need":
        return _had_so_far(sheet, question, gap)
    targets = _targets(sheet, question)
    if len({m.relation for m in targets}) != 1 or (question.mood == "can") != all(
        m.mood == "can" for m in targets
    ):
        raise unsupported(question.span)
    needed = total([sheet.amount(m, question.thing) for m in separate(targets)])
    others = [
        m
        for m in sheet.current()
        if m not in targets
        and not m.per
        and covers(question.thing, m.thing)
        and "soft" not in m.marks
    ]
    if not others:
        others = [
            sheet.add(
                absent(
                    replace(
                        question,
                        role="state",
                        relation="have",
                        mood="fact",
                        tags=(),
                        marks=frozenset({"now"}),
                    )
                )
            )
        ]
    if (
        len({m.who for m in others if m.role == "state"}) > 1
        and question.who is not None
        and not question.who.plural
    ):
        raise unsupported(question.span)
    have: Expr | None
    if (
        len(others) == 1
        and others[0].effect not in ("loss", "depart")
        and (
            others[0].effect != "give"
            or others[0].who != question.who
            or others[0].relation == question.relation
        )
    ):
        have = sheet.amount(others[0], question.thing)
    elif all(m.role == "event" for m in others) and all(
        includes(targets[0].relation, m.relation) or m.effect in GAINS for m in others
    ):
        have = total([sheet.amount(m, question.thing) for m in separate(others)])
    else:
        stock = replace(
            question,
            role="state",
            relation="have",
            mood="fact",
            tags=(),
            order=END,
            marks=frozenset(),
        )
        sheet.spent.update(targets)
        have = holding(sheet, stock, question)
    if have is None:
        raise unsupported(question.span)
    rest = question.variant(given="derived")
    sheet.define(rest, op("sub", needed, have), "make up what is needed in all")
    return sheet.ref(rest)
