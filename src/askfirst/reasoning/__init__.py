"""What follows from a Problem and some facts.

In come a Problem and facts; out come Findings (the settled goals and the best fact to ask for),
a minimal Conflict, or GaveUp. A goal is settled only when the facts are consistent and every model
gives it one value, and a value that folding or algebra found is first checked by other means. A
limit reached is GaveUp, never a conflict. Within the limits, the same facts and Place give the same
result. There is no English here.
"""

from askfirst.reasoning.outcomes import (
    Banding,
    Conflict,
    Findings,
    GaveUp,
    Place,
    Proof,
    Prospect,
    Step,
)
from askfirst.reasoning.reasoner import Reasoner

__all__ = [
    "Banding",
    "Conflict",
    "Findings",
    "GaveUp",
    "Place",
    "Proof",
    "Prospect",
    "Reasoner",
    "Step",
]
