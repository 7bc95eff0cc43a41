"""Checks that the count, the worth and the question are all about the same dealing."""

from __future__ import annotations

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Amount, Clause
from askfirst.readers.english.two_kinds.kinds import Pair
from askfirst.readers.english.two_kinds.phrases import Phrase, require
from askfirst.readers.english.two_kinds.totals import Totals, describes_items, is_cash
from askfirst.readers.english.words.kinds import is_a
from askfirst.readers.english.words.lexicon import DATES, PERIODS


def check_one_dealing(pair: Pair, totals: Totals, questions: list[Clause]) -> None:
    """Give the reading up if a total or a question could be about some other lot of things."""
    _check_direction(pair, totals, questions)
    _check_mood(totals, questions)
    if totals.count:
        _check_counted(totals.count, pair, totals, questions)
    if totals.worth:
        _check_subject(totals.worth, pair)
        _check_aims(totals.worth, pair)
    if totals.count and totals.worth:
        _check_stock(totals.count.clause, totals.worth.clause, pair, questions)


def _check_direction(pair: Pair, totals: Totals, questions: list[Clause]) -> None:
    """What somebody bought is not what they sold."""
    clauses = [*(amount.clause for amount in totals.stated), *questions]
    verbs = {verb for clause in clauses if "be" not in clause.verbs for verb in clause.verbs}
    buyers = pair.are_people or (totals.count and totals.count.phrase.stretch == 0)
    if pair.unit in words.MONEY_UNITS and not (buyers or is_cash(pair)):
        require(not (verbs & words.BUYING and verbs & (words.TAKINGS | {"sell"})))


def _check_mood(totals: Totals, questions: list[Clause]) -> None:
    """What was traded is not what is wanted, used or kept."""
    told = {verb for amount in totals.stated for verb in amount.clause.verbs}
    for question in questions:
        if told & words.AIMING:
            require(words.MODALS & question.cues)
        elif told & words.TRADING:
            require(told.issuperset({"use", "need", "will", "own"}.intersection(question.verbs)))
            require("sell" not in told or question.verbs[-1:] != ["have"])


def _check_counted(count: Amount, pair: Pair, totals: Totals, questions: list[Clause]) -> None:
    """People must have been there, and questions that scored must have been answered."""
    if count.unit == "person" and count.phrase.stretch == 0:
        require(words.PRESENCE.issuperset(count.clause.verbs))
    if pair.unit == "point":
        cues = totals.worth.clause.cues if totals.worth else set()
        scored = words.SCORING & cues and "perfect" not in cues
        right = any(words.CORRECT & question.cues for question in questions)
        require(not (scored or right) or words.ACHIEVING & count.clause.cues)


def _check_subject(worth: Amount, pair: Pair) -> None:
    """Whatever is said to cost so much, or to have so many legs, is the items."""
    subject = next((p for p in worth.before if not p.preposition and p.stretch == 0), None)
    if subject is None or subject.number or not subject.words or pair.named_in([subject]):
        return
    if pair.unit not in words.MONEY_UNITS:
        require(pair.rates or not subject.plural or describes_items(subject.head, pair))
    elif not is_cash(pair) and {"be", "cost", "total"}.issuperset(worth.clause.verbs):
        nouns = subject.words[subject.owners :][-2:]
        require(all(_is_of_the_dealing(noun, pair) for noun in nouns))


def _check_aims(worth: Amount, pair: Pair) -> None:
    """Money that is spent on something else, or comes from it, is not their worth."""
    spent = {"spend", "pay"} & worth.clause.cues
    for aim in worth.after if pair.unit in words.MONEY_UNITS else ():
        if aim.preposition == "from" or (spent and aim.preposition in ("on", "for")):
            require(_is_incidental(aim) or _is_of_the_dealing(aim.head, pair))


def _is_incidental(aim: Phrase) -> bool:
    is_time = aim.head in DATES or aim.head in PERIODS - words.MEALS
    is_seller = aim.preposition == "from" and (is_a(aim.head, "person") or aim.head in words.SHOPS)
    return bool(aim.number) or not aim.words or is_time or is_seller


def _is_of_the_dealing(noun: str, pair: Pair) -> bool:
    return noun in words.PROCEEDS or noun in words.VENUES or describes_items(noun, pair)


def _check_stock(count: Clause, worth: Clause, pair: Pair, questions: list[Clause]) -> None:
    """What somebody has need not all have been sold, or spent."""
    if count.sentence != worth.sentence:
        stocked = words.STOCKING.intersection(count.verbs) and "sell" not in count.cues
        require(not (stocked and any("sell" in clause.cues for clause in (worth, *questions))))
        require(not (is_cash(pair) and {"spend", "pay"} & worth.cues))
