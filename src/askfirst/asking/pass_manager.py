"""One pass from an attempt to its outcome. It holds no wording, and does not look at the gate."""

from __future__ import annotations

from askfirst.asking.delivery import DeliveryOutcome, deliver_ask, standing_disposition
from askfirst.asking.families import Registry
from askfirst.asking.limitation import ComprehensionAttempt, assess_limitation


def run_pass(attempt: ComprehensionAttempt, registry: Registry) -> DeliveryOutcome:
    """Assess the limitation, then deliver a question if its family asks for one."""
    assessment = assess_limitation(attempt, registry)
    if assessment.resolution_action == "ask_question":
        return deliver_ask(assessment)
    return DeliveryOutcome(standing_disposition(assessment))
