"""Many cases for one Problem of rules, each decided as the Reasoner would, but with no proof.

The rules are compiled once into Python functions, from the operators' records. Those give a goal
its value when evaluating it reaches no unknown, and show it open by trying values for the
unknowns. Whatever they leave in doubt goes to the Reasoner.
"""

from askfirst.reasoning.decide.decider import Decider
from askfirst.reasoning.decide.search import Outcome

__all__ = ["Decider", "Outcome"]
