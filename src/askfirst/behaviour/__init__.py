"""An assessment and the turn's outcome in; the behaviour to take next, with its reason, out.

Selection is a pure function. It sees no graph and none of the user's words, so a program that
keeps its own graph can use it alone.
"""

from askfirst.assessment.readiness import BehaviourName
from askfirst.behaviour.selection import Behaviour, Outcome, select_behaviour

__all__ = ["Behaviour", "BehaviourName", "Outcome", "select_behaviour"]
