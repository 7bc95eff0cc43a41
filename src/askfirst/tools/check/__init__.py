"""A file of rules in; what is wrong with it out, each finding with its place.

A finding about the logic is proven, and comes with facts that show it where there are any. What
could not be decided within the limits is said to be so, rather than passed.
"""

from askfirst.tools.check.files import check_file, check_text

__all__ = ["check_file", "check_text"]
