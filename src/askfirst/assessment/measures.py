"""The numbers that the rules compare."""

from __future__ import annotations

from askfirst.assessment.trail import LOOP_TURNS, Trail


class Measures:
    """The latest turn of a trail, beside the recent ones."""

    def __init__(self, trail: Trail) -> None:
        now, steps = trail.latest, trail.steps
        assert now is not None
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
        self.lately_opened = self.lately_resolved = self.lately_closed = 0
        self.active_by_turn = []
        for before, opened, resolved, closed in steps:
            self.lately_opened += opened
            self.lately_resolved += resolved
            self.lately_closed += closed
            self.active_by_turn.append(len(before.active))
        self.active_by_turn.append(self.active)
        self.repeated: list[str] = []
        if max(trail.asked.values(), default=0) >= LOOP_TURNS:
            unresolved = now.nodes.intersection(trail.asked) - now.resolved
            self.repeated = sorted(node for node in unresolved if trail.asked[node] >= LOOP_TURNS)

        start = steps[0].before if steps else now
        self.known_change = now.known - start.known
        self.link_change = now.support.links - start.support.links
        self.resolved_change = self.resolved - len(start.resolved)
        self.summary_change = (
            None
            if now.summary_length is None or start.summary_length is None
            else now.summary_length - start.summary_length
        )
