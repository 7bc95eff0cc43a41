"""What stopped an attempt, and the typed residue from which a question can be made."""

from __future__ import annotations

from typing import Literal, TypeAlias

from askfirst.asking.families import FailureFamily, Registry, ResolutionAction
from askfirst.problem import Bound, Lesson, Variable
from askfirst.readonly import readonly

Style: TypeAlias = Literal["plain", "with_reason", "with_examples"]


@readonly
class MissingSlot:
    """A fact that is wanted, and what it would do."""

    variable: Variable
    goal: str
    """The label of the goal that it serves."""
    effect: str = "value"
    rule: str | None = None
    """The label of the rule through which it does so."""
    name: str | None = None
    """What the user calls the item that it is about."""
    known: Bound | None = None
    """The bound that the user has already given."""
    bands: tuple[Bound, ...] = ()
    """The ranges within which its value makes no difference, if that is all that matters."""
    sets_amount: bool = False
    """A goal is worked out from its exact value."""
    proposed: Bound | None = None
    """A bound to put up for a yes or a no."""
    hanging: tuple[str, ...] = ()
    """In an open case, the labels of what depends on it."""

    @property
    def grounded_terms(self) -> tuple[str, ...]:
        """The user's or the author's own words for it."""
        wording = self.variable.wording
        return wording.grounded_terms if wording else (self.variable.label,)


@readonly
class ComprehensionAttempt:
    """An input that was not answered."""

    text: str
    """The problem's text, or the rulebook's title."""
    family: str
    reason: str
    from_story: bool = True
    missing: tuple[MissingSlot, ...] = ()
    one_reply_will_do: bool = True
    """False when there is one turn only, and no single reply is sure to settle the goal."""
    style: Style = "plain"
    lessons: tuple[Lesson, ...] = ()


@readonly
class LimitationAssessment:
    """An attempt, placed in its family."""

    attempt: ComprehensionAttempt
    family: FailureFamily

    @property
    def resolution_action(self) -> ResolutionAction:
        """What should be done about it."""
        return self.family.resolution_action

    @property
    def missing_slots(self) -> tuple[MissingSlot, ...]:
        """The facts that it lacks."""
        return self.attempt.missing

    @property
    def grounded_terms(self) -> tuple[str, ...]:
        """The words that a question about them may be built on."""
        return tuple(term for slot in self.missing_slots for term in slot.grounded_terms)


def assess_limitation(attempt: ComprehensionAttempt, registry: Registry) -> LimitationAssessment:
    """Look the attempt's failure up in the registry."""
    return LimitationAssessment(attempt, registry[attempt.family])
