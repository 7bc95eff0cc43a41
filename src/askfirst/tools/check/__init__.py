"""A file of rules in; what is wrong with it out, each finding with its place.

A finding about the logic is proven, and comes with facts that show it where there are any. What
could not be decided within the limits is named, and is no fault.
"""

from askfirst.tools.check.files import Report, check, fails, inspect_file, inspect_text

__all__ = ["Report", "check", "fails", "inspect_file", "inspect_text"]
