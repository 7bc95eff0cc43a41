"""One fact of an investigation as a field of a form: the waiting question, or an earlier one.

What is entered is read before any turn is taken, so a slip in a form is only an error by its field.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from askfirst.asking.band_forms import band_texts
from askfirst.asking.gate import ask_serving_enabled
from askfirst.asking.pass_manager import run_pass
from askfirst.errors import InputError, TurnTaken
from askfirst.investigation import attempts
from askfirst.investigation.state import Change
from askfirst.investigation.turn import Question, Turn
from askfirst.problem import CLOCK, Bound, Value
from askfirst.problem.bounds import End
from askfirst.problem.display import money
from askfirst.problem.values import exact, is_number
from askfirst.readers.literals.periods import USUAL_YEAR, periods_per
from askfirst.readers.replies import Bounded, Given, Offer, Prompt, Reply, read_reply
from askfirst.reasoning import Findings
from askfirst.runtime.investigation import Investigation

PERIODS = ("week", "fortnight", "month", "quarter", "year")
"""Those that an amount of money can be entered in."""


class Field:
    """Use it while `speaking` the investigation's language. KeyError if no such fact was put."""

    def __init__(self, investigation: Investigation, slot: str) -> None:
        self._investigation = investigation
        checkpoint, turn = investigation._checkpoint, investigation.turn
        self._case, self._today = checkpoint.setting.case, checkpoint.today
        self._number, state = investigation.turn_number, checkpoint.history.state
        self.waiting = turn.question is not None and turn.question.slot == slot
        if not (self.waiting or slot in state.dealt_with):
            raise KeyError(slot)
        self.slot, self.origin = slot, investigation.origin
        self.variable = self._case.problem.variables[slot]
        self.label = self._case.label(slot, state.facts)
        self.narrowing = self.waiting and slot in state.bounds
        """Whether it is being asked for again, because a range was not enough."""
        self.answered = slot in state.known and not self.waiting
        self.skipped = slot in state.skipped and not self.waiting
        self.known = state.known.get(slot)
        self.needs_exact = False
        """Whether it is asked for again because no range will do."""
        self.question = self._question()
        """Worded without the unit, which the form shows. None if the gate withholds it."""
        currency, per = money(self.variable.unit) or ("", "")
        period = per.removeprefix("/").removeprefix(" per ").removeprefix(" a ")
        recurs = period in PERIODS and not self._case.is_story
        self.period = period if recurs else None
        self.unit = currency if recurs else self.variable.unit

    def shown(self, value: Value | Bound) -> str:
        """A value of this fact, as its owner would read it."""
        return self._case.shown(self.slot, value)

    def read(self, entered: object, period: str | None = None) -> Reply:
        """What an entry means, in the fact's own unit. `period` is what an amount is paid by."""
        asked = self.question.text if self.question and self._is_a_reply else None
        asked = None if self.variable.secret else asked  # It is taken as it was typed.
        prompt = Prompt(self.variable, asked, self._today, self._case.problem)
        if self.period is None or period in (None, self.period):
            return read_reply(prompt, entered)
        size, assumed = self._periods_in_own(period or "")
        unit = f"{self.unit}/{period}"
        other = replace(self.variable, type="number", unit=unit, min=None, max=None)
        said = read_reply(replace(prompt, variable=other), entered)
        if isinstance(said, Bounded):
            low, high = (exact(e * size) if is_number(e) else e for e in _ends(said.bound))
            read = read_reply(prompt, replace(said.bound, low=low, high=high))
            doubt = said.doubt
        elif isinstance(said, Given | Offer) and is_number(said.value):
            if isinstance(said, Offer) and said.rough:
                return said
            read = read_reply(prompt, exact(said.value * size))
            doubt = said.reason if isinstance(said, Offer) else None
        else:
            return said
        if isinstance(read, Given) and (doubt or assumed):
            return Offer(read.value, doubt or "")
        if isinstance(read, Bounded) and (doubt or assumed):
            return Bounded(read.bound, doubt or "")
        return read

    def assumes_a_year(self, period: str | None) -> bool:
        """Whether an amount in this period is converted at 52 weeks a year, for want of a rule."""
        return bool(self.period and period and self._periods_in_own(period)[1])

    def give(self, value: object) -> Turn:
        """Record a value. One of the bands narrows an earlier range; anything else replaces it."""
        is_a_band = self.question is not None and value in self.question.bands
        if self._is_a_reply or (self.waiting and is_a_band):
            return self._investigation.reply(value, turn_number=self._number)
        try:
            return self._investigation.revise(self.slot, value, turn_number=self._number)
        except InputError as error:
            if not isinstance(error, TurnTaken):
                error.message = error.message.removeprefix(f"{self.slot}: ")
            raise

    def skip(self) -> Turn:
        """Set the fact aside."""
        if self.waiting:
            return self._investigation.skip(turn_number=self._number)
        return self._investigation.revise(self.slot, "I don't know", turn_number=self._number)

    @property
    def _is_a_reply(self) -> bool:
        return self.waiting and not self.narrowing

    def _periods_in_own(self, period: str) -> tuple[Fraction, bool]:
        own, rules = self.period or "", self._case.problem.conversions
        if size := periods_per(own, period, rules):
            return size, False
        return periods_per(own, period, (*rules, USUAL_YEAR)) or Fraction(1), True

    def _question(self) -> Question | None:
        """The question as it would be put now, were the fact not known."""
        case, runner = self._case, self._investigation._runner
        state = self._investigation._checkpoint.history.state
        family = self.variable.family
        if not ask_serving_enabled(runner.config) or runner.registry.carves_out(family):
            return None
        if not self.waiting:
            state = state.after(Change(withdrawn=(self.slot,)))
        settled = case.reasoner.settled(state.known)
        moot = not isinstance(settled, dict) or len(settled) == len(case.goals)
        if moot:  # The other answers clash, or leave nothing open: there are no bands to be had.
            state, settled = replace(state, bounds={}, facts=self._names(state.facts)), {}
        assert isinstance(settled, dict)
        found = Findings(settled, self.slot)
        attempt = attempts.for_one(case, runner.registry, state, found, frozenset(), "plain")
        (wanted,) = attempt.missing
        self.needs_exact = self.narrowing and wanted.sets_amount
        bare = replace(wanted, variable=replace(self.variable, unit=None), known=None)
        delivered = run_pass(replace(attempt, missing=(bare,)), runner.registry).delivered
        if delivered is None:
            return None
        question = replace(attempts.question(delivered.question), bands=band_texts(wanted))
        asked = self._investigation.turn.question
        if asked and self.waiting:
            return replace(question, why=asked.why, bands=asked.bands)
        return replace(question, why="")

    def _names(self, facts: Mapping[str, Value]) -> dict[str, Value]:
        return {
            name: facts[name] for name in (self.variable.named_by or "", *CLOCK) if name in facts
        }


def _ends(bound: Bound) -> tuple[End | None, End | None]:
    return bound.low, bound.high
