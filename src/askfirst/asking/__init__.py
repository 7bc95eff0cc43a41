"""A ComprehensionAttempt in; a DeliveryOutcome out. The only path to a question.

    attempt → `assess_limitation` → `deliver_ask` → `render_question` → outcome

`pass_manager` runs those steps. All wording of questions is the renderer's. An outcome is
QUESTION_NEEDED only with a rendered question, and it always carries the standing disposition
that is served in its place when the gate is shut. Nothing here reads the gate for the caller,
and nothing is written.
"""
