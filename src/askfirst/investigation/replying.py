"""What a reply to the waiting question does: gives a value or a bound, or leaves it waiting."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from askfirst.asking import band_forms
from askfirst.asking.fact_forms import hint
from askfirst.asking.limitation import MissingSlot
from askfirst.behaviour import BehaviourName, Outcome
from askfirst.investigation.case import Case
from askfirst.investigation.history import History
from askfirst.investigation.narrowing import banded, near, together
from askfirst.investigation.state import Change
from askfirst.investigation.turn import Question
from askfirst.language import is_english, tr
from askfirst.problem import Bound, Value
from askfirst.problem.bounds import End
from askfirst.readers.literals import quoted
from askfirst.readers.replies import (
    Bounded,
    Given,
    Misfit,
    Offer,
    Prompt,
    Reply,
    Unsure,
    read_reply,
)

MAX_TRIES = 3
"""Replies that do not fit one question before it is let go."""

_SKIPS = re.compile(r"\b(?:skip|pass|n/?a|not applicable)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Aside:
    """What is said before the waiting question is put again."""

    behaviour: BehaviourName
    notice: str
    text: str
    """The question, with whatever ranges it now offers."""
    proposed: Bound | None
    """The range that it puts up for a yes."""


class Effect(NamedTuple):
    """The parts of a Move that a reply decides."""

    change: Change
    outcome: Outcome
    complaint: str | None = None
    aside: Aside | None = None


class Exchange:
    """The waiting question, and what has been said about its fact so far."""

    def __init__(self, case: Case, history: History, question: Question, today: date) -> None:
        self._case = case
        self._history = history
        self._question = question
        self._slot = question.slot
        self._variable = variable = case.problem.variables[question.slot]
        self._known = history.state.bounds.get(question.slot)
        self._proposed = history.records[-1].proposed
        offer = band_forms.offer(variable, self._proposed, question.bands)
        self._bare = question.text.removesuffix(offer)
        self._prompt = Prompt(variable, self._bare, today, case.problem)

    def effect(self, value: object) -> Effect:
        """What this reply does."""
        offer = self._standing_offer()
        if (offer or self._proposed) and (agrees := _yes_or_no(value)) is not None:
            if offer and agrees:
                return self._recorded(offer.value)
            return self._verdict(agrees)
        match self._read(value):
            case Given(given):
                return self._recorded(given)
            case Bounded(bound, str(doubt)):
                return self._proposing(doubt, bound)
            case Bounded(bound):
                return self._narrowed(bound, value)
            case Unsure():
                return self._unsure(value)
            case Offer(estimate, rough=True) if isinstance(estimate, End):
                around = near(
                    self._case, self._history.state, self._wanted, self._settled, estimate
                )
                wanted = replace(self._wanted, proposed=around)
                notice = band_forms.why_not_roughly(wanted, quoted(str(value)))
                return self._proposing(notice, wanted.proposed)
            case Offer() as offer:
                return _aside(Aside("rephrase", self._offered(offer), self._bare, None))
            case Misfit(reason):
                return self._misfit(reason)
        question = self._question
        notice = "\n".join(filter(None, (question.help, question.why)))
        return _aside(Aside("give_context", notice, question.text, self._proposed))

    @cached_property
    def _settled(self) -> set[str]:
        goals = self._history.records[-1].turn.goals
        return {goal.name for goal in goals if goal.status == "determined"}

    @cached_property
    def _wanted(self) -> MissingSlot:
        """The fact with its bands."""
        return banded(
            self._case, self._history.state, MissingSlot(self._variable, ""), self._settled
        )

    def _read(self, value: object) -> Reply:
        """A band is taken as it was shown. A value outside the earlier bound is only offered."""
        if isinstance(value, str) and value in self._question.bands:
            texts = band_forms.band_texts(self._wanted)
            value = dict(zip(texts, self._wanted.bands, strict=False)).get(value, value)
        read, known = read_reply(self._prompt, value), self._known
        if self._variable.secret and self._variable.type == "text" and not isinstance(read, Unsure):
            read = read_reply(replace(self._prompt, shown=None), value)  # As it was typed.
        if known and isinstance(read, Given) and not is_within(read.value, known):
            return Offer(read.value, self._at_odds(known))
        return read

    def _recorded(self, said: Value | Bound) -> Effect:
        return Effect(Change({self._slot: said}), "fact_given")

    def _misfit(self, reason: str) -> Effect:
        if self._history.state.tries + 1 >= MAX_TRIES:
            return Effect(Change(set_aside=(self._slot,), misfit=True), "skipped", reason)
        return Effect(Change(misfit=True), "reply_rejected", reason)

    def _narrowed(self, bound: Bound, value: object) -> Effect:
        known, variable = self._known or Bound(), self._variable
        both = together(variable, known, bound) if self._known else bound
        if both is None:
            return self._proposing(self._at_odds(known), bound)
        if isinstance(both, Bound) and both.within(variable) == known.within(variable):
            return self._misfit(tr("{said} does not narrow it down.", said=quoted(str(value))))
        return self._recorded(both)

    def _verdict(self, agrees: bool) -> Effect:
        """A yes or a no to the range that was put up. A yes overrules an earlier bound."""
        bound = self._proposed if agrees else self._proposed and self._proposed.opposite
        for earlier in (self._known or Bound(), *[Bound()] * agrees) if bound else ():
            said = together(self._variable, earlier, bound or Bound())
            if said is not None and said != self._known:
                return self._recorded(said)
        return self._proposing(tr("Then it will not be used."), None)

    def _unsure(self, value: object) -> Effect:
        """Someone who does not know is offered the bands, unless they just were, or said "skip"."""
        is_a_skip = not isinstance(value, str) or _is_a_skip(value)
        if is_a_skip or not self._question.bands or self._bare != self._question.text:
            return Effect(Change(set_aside=(self._slot,)), "skipped")
        wanted = self._wanted
        return self._proposing(
            band_forms.why_only_a_band(wanted), band_forms.either_side(wanted.bands)
        )

    def _proposing(self, notice: str, bound: Bound | None) -> Effect:
        """The question again, with a range to say yes to, or else with its bands."""
        text = self._bare
        if ranges := band_forms.offer(self._variable, bound, self._question.bands):
            text = text.removesuffix(f" {hint(self._variable, figures=True)}") + ranges
        return _aside(Aside("rephrase", notice, text, bound))

    def _at_odds(self, known: Bound) -> str:
        return tr("Earlier you said “{range}”.", range=self._case.shown(self._slot, known))

    def _offered(self, offer: Offer) -> str:
        shown = self._case.shown(self._slot, offer.value)
        return f"{offer.reason} " + tr("Say yes to use “{value}”, or answer again.", value=shown)

    def _standing_offer(self) -> Offer | None:
        """The value that the latest turn put up for a yes, exactly as it was shown."""
        latest = self._history.records[-1]
        read = self._read(latest.action["value"]) if latest.is_aside else None
        if isinstance(read, Offer) and self._offered(read) == latest.turn.notice:
            return read
        return None


def _aside(aside: Aside) -> Effect:
    return Effect(Change(), "reply_rejected", aside=aside)


def is_within(value: Value | Bound, bound: Bound) -> bool:
    """Whether it is a number or a date that the bound allows."""
    return isinstance(value, End) and value in bound


def _yes_or_no(value: object) -> bool | None:
    """A 1 or a 0 is a new answer, not a verdict on an offer."""
    if not isinstance(value, str) or any(map(str.isdigit, value)):
        return value if isinstance(value, bool) else None
    if is_english():
        from askfirst.readers.replies.yes_no import read_boolean

        return read_boolean(value)
    from askfirst.readers.replies.languages import TRUTHS, meaning_of

    return TRUTHS.get(meaning_of(value) or "")


def _is_a_skip(text: str) -> bool:
    if is_english():
        return _SKIPS.search(text) is not None
    from askfirst.readers.replies.languages import meaning_of

    return meaning_of(text) == "skip"
