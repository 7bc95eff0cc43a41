"""A YAML rulebook in; a Book out, or faults that each point at a line and say how to mend it.

The text becomes nodes (`document`), then declarations, then typed expressions (`compiler`), in the
order of their needs (`assembly`). Lists and tables are written out, so the Problem holds only
single values. A rulebook is untrusted: none of it is run, and every kind of growth has a limit.
"""

from askfirst.readers.rulebook.includes import rulebook_text
from askfirst.readers.rulebook.reading import (
    Review,
    mere_parts,
    read_rulebook,
    read_rulebook_file,
    review_rulebook,
)

__all__ = [
    "Review",
    "mere_parts",
    "read_rulebook",
    "read_rulebook_file",
    "review_rulebook",
    "rulebook_text",
]
