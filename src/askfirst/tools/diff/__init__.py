"""Two versions of some rules in; a proof that they decide alike, or cases that differ, out.

Both go into one graph, in which what they share is one node and needs no proof. Each case that is
given was read and evaluated by both versions as they were written. What is not decided is named.
"""

from askfirst.tools.diff.api import diff
from askfirst.tools.diff.results import Comparison

__all__ = ["Comparison", "diff"]
