"""Cases to order, for the tools that look at all of a rulebook at once.

In come variables, requirements and a Question; out comes a case in which it holds, a proof that
there is none (None), or GaveUp. Every case is confirmed by evaluation. A question costs about as
much as the rules that it rests on, however many others there are.
"""

from askfirst.reasoning.finding.finder import Finder
from askfirst.reasoning.finding.graph import Copy, Graph, Question
from askfirst.reasoning.finding.shrinking import small_case

__all__ = ["Copy", "Finder", "Graph", "Question", "small_case"]
