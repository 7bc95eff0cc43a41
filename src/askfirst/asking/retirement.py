"""The guard on retiring the carve-out.

Conditions 1 to 4 and 9 of its retirement are tests of the code. This checks 5 to 8, on the code
and the folders of the process that is about to serve.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from askfirst.asking.delivery import Terminal
from askfirst.asking.families import Q1B_ASK_CARVE_OUT, Registry, RetirementError
from askfirst.asking.gate import ask_serving_enabled
from askfirst.asking.limitation import ComprehensionAttempt, MissingSlot
from askfirst.asking.pass_manager import run_pass
from askfirst.asking.story_forms import STORY_FORMS
from askfirst.problem import Variable, Wording

_PROBE_WORD = "tickets"


def retire_carve_out(registry: Registry, config: object, sinks: Sequence[Path] = ()) -> Registry:
    """A copy of the registry with `proposal_allowed` flipped, or RetirementError."""
    if not ask_serving_enabled(config):
        raise RetirementError("the gate is shut, so no question would replace the proposals")
    if len({sink.resolve() for sink in sinks}) != len(sinks):
        raise RetirementError("condition 8: the two sinks are one folder")
    flipped = registry._flipped()
    for family in sorted(Q1B_ASK_CARVE_OUT):
        _prove(family, registry, flipped)
    return flipped


def _prove(family: str, registry: Registry, flipped: Registry) -> None:
    renderable = _probe(family, _PROBE_WORD)
    asked = run_pass(renderable, flipped)
    if asked.delivered is None or _PROBE_WORD not in asked.delivered.question.text.lower():
        raise RetirementError(f"condition 5: {family} gives no grounded question")
    unrenderable = (
        _probe(family, "ungrounded"),
        replace(renderable, missing=renderable.missing * 2),
        replace(renderable, missing=()),
    )
    for attempt in unrenderable:
        outcome = run_pass(attempt, flipped)
        if outcome.terminal is Terminal.QUESTION_NEEDED:
            raise RetirementError(f"condition 5: {family} gives an unsafe question")
        if outcome.standing.proposal is None:
            raise RetirementError(f"condition 6: {family} gives no question and no proposal")
    if (
        flipped[family].proposal_allowed
        or asked.standing != run_pass(renderable, registry).standing
    ):
        raise RetirementError(f"condition 7: {family} is not flipped with its signal kept")


def _probe(family: str, word: str) -> ComprehensionAttempt:
    wording = Wording(next(iter(STORY_FORMS)), defaultdict(lambda: word), (word,))
    variable = Variable("total", "integer", word, askable=True, family=family, wording=wording)
    return ComprehensionAttempt(_PROBE_WORD, family, family, missing=(MissingSlot(variable, word),))
