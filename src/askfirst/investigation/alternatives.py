"""What would change the outcome, in the user's words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from askfirst.investigation import messages
from askfirst.investigation.case import Case, listed
from askfirst.investigation.turn import Answer, copied
from askfirst.language import agreeing, tr, tr_n
from askfirst.problem import Expr, Goal, Value
from askfirst.problem.bounds import Known, split_known
from askfirst.problem.display import to_json
from askfirst.problem.items import is_past_the_end
from askfirst.problem.phrases import (
    as_subject,
    asserted,
    contracted,
    in_a_sentence,
    in_quotes,
    number_of,
)
from askfirst.problem.values import identity
from askfirst.reasoning import Proof
from askfirst.reasoning.alternatives import Change, nearest_changes

_WERE = agreeing("{label} were {value}")
FEW_ADDED = 3
"""More facts than this that were never given are not listed in the text."""


@dataclass(frozen=True)
class Alternative:
    """Other facts, as `tell` takes them, and the answers that they are proven to give."""

    facts: dict[str, Any]
    answers: tuple[Answer, ...]
    text: str

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The alternative as JSON data."""
        answers = [answer.to_dict() for answer in self.answers]
        return copied({"facts": self.facts, "answers": answers, "text": self.text})


def alternatives(case: Case, known: Known) -> list[Alternative]:
    """The nearest changes that alter a decision or, if none does, an amount."""
    settled = None if case.is_story or case.problem.schema else case.reasoner.settled(known)
    if not isinstance(settled, dict):
        return []
    goals = [goal for name, goal in case.goals.items() if name in settled]
    decisions = [goal for goal in goals if _is_decision(case, goal, settled[goal.name])]
    amounts = [goal for goal in goals if goal not in decisions]
    for group in filter(None, (decisions, amounts)):
        if changes := nearest_changes(case.reasoner, known, settled, group):
            telling = [each for each in changes if not _loses_a_value(settled, each)] or changes
            return [_worded(case, known, settled, change, group) for change in telling]
    return []


def _loses_a_value(before: Mapping[str, Value], change: Change) -> bool:
    """Whether all that it alters is left with no value, as when no row of a table matches."""
    after = change.settled
    return all(after[n] is None or identity(after[n]) == identity(v) for n, v in before.items())


def _is_decision(case: Case, goal: Goal, value: Value) -> bool:
    """Whether a goal picks among results that the author wrote, where an amount is worked out."""
    ends = case.outcomes(goal.expr)
    return isinstance(value, bool | str) or not any(isinstance(end, Expr) for end in ends)


def _worded(
    case: Case, known: Known, before: Mapping[str, Value], change: Change, goals: list[Goal]
) -> Alternative:
    new = {**change.changed, **change.added}
    facts = split_known({**known, **new})[0]

    def supposed(name: str, value: Value) -> str:
        written, label = case.label(name, facts), case.mid_label(name, facts)
        if value is True:
            return asserted(label, value) or tr("“{label}” were yes", label=written)
        if value is False:
            return asserted(label, value) or tr("“{label}” were no", label=written)
        texts = [in_a_sentence(case.shown(name, v), v) for v in (value, known.get(name, value))]
        if isinstance(value, str | tuple):
            texts = [in_quotes(text) if " " in text else text for text in texts]
        label = as_subject(label)
        text = tr_n(_WERE, _WERE, number_of(label), label=label, value=texts[0])
        if name in change.changed:
            return contracted(tr("{supposed} instead of {value}", supposed=text, value=texts[1]))
        return text

    many = len(change.added) > FEW_ADDED
    conditions = listed([supposed(*each) for each in (change.changed if many else new).items()])
    decided = {name for name, value in before.items() if isinstance(value, bool | str)}
    shown = {goal.name for goal in goals} | decided if many else before.keys()
    altered = {
        name: value
        for name, value in change.settled.items()
        if name in shown and identity(value) != identity(before[name])
    }
    results = " ".join(messages.settled_lines(case, altered, facts, Proof((), (), ())))
    text = tr("If {conditions}: {results}")
    if many:
        text = tr(
            "If {conditions}, the result would depend on questions that you have not answered."
            " With some answers it would be this: {results}"
        )
    text = text.format(conditions=conditions, results=results)
    answers = (messages.answer(case, case.goals[n], v) for n, v in change.settled.items())
    told = {name: to_json(value) for name, value in new.items() if not is_past_the_end(name, new)}
    return Alternative(told, tuple(answers), text)
