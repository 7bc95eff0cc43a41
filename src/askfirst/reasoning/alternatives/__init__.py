"""The nearest changes to the facts that would alter a settled goal.

In come facts, and the goals that they settle; out come Changes, nearest first. Searches only
propose: each Change is solved by the Reasoner, and holds what that settled. If effort runs out,
some may be missed or be further than they need be, and each is still true.
"""

from askfirst.reasoning.alternatives.search import Change, nearest_changes

__all__ = ["Change", "nearest_changes"]
