"""Assessment: how an investigation is going.

In: a snapshot of its situation graph and narrative, and the earlier ones, as plain JSON data.
Out: its phase, progress and conversation health (v0.1) and four further dimensions (v0.2).

It is a pure function of its input, needs only the standard library, and describes without
prescribing. It never quotes a label, a question or any other words of the user's. A caller that
assesses every turn keeps a `Trail`, so that a turn costs no more as the history grows.
"""

from askfirst.assessment.digests import Digest, digest
from askfirst.assessment.readiness import BEHAVIOURS
from askfirst.assessment.report import assess, assess_trail
from askfirst.assessment.trail import Trail

__all__ = ["BEHAVIOURS", "Digest", "Trail", "assess", "assess_trail", "digest"]
