"""The numbers that the rules compare."""

from __future__ import annotations

from askfirst.assessment.digests import Digest
from askfirst.assessment.trail import Trail

LOOP_TURNS = 3
"""A node that is asked about in this many turns, and is still unresolved, is repeated."""


class Measures:
    """The present turn, beside the recent ones."""

    def __init__(self, now: Digest, earlier: Trail) -> None:
        trail = earlier.after(now)
        steps = trail.steps
        self.now = now
        self.trail = trail

        self.total = len(now.nodes)
        self.resolved = len(now.resolved)
        self.active = len(now.active)
        self.observations = now.observations
        self.known = now.known
        self.question = now.has_question
        # Division rounds correctly, so a ratio equals a threshold such as 0.2 only when it truly
        # is one fifth: unequal fractions of whole counts are far more than a rounding apart.
        self.ratio = self.resolved / self.total if self.total else 0.0

        self.steps = len(steps)
        self.just_resolved = steps[-1].resolved if steps else 0
        self.lately_opened = sum([step.opened for step in steps])
        self.lately_resolved = sum([step.resolved for step in steps])
        unresolved = now.nodes - now.resolved
        self.repeated = sorted([n for n in unresolved if trail.asked.get(n, 0) >= LOOP_TURNS])
        self.asked_again = bool(steps and now.target and steps[-1].before.target == now.target)
        self.questions = sum(trail.patterns.values())
        self.commonest = max(trail.patterns.values(), default=0)

        start = steps[0].before if steps else now
        self.known_change = now.known - start.known
        self.link_change = now.support.links - start.support.links
        self.resolved_change = self.resolved - len(start.resolved)
        self.summary_change = (
            None
            if now.summary_length is None or start.summary_length is None
            else now.summary_length - start.summary_length
        )
        self.active_by_turn = [*[len(step.before.active) for step in steps], self.active]
