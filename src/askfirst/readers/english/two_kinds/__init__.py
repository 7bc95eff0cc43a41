"""Two kinds of item, each worth so much, with a count of them all and a total of their worth.

Such stories tell the same four numbers in many ways, so no sentence is parsed in full. `screen`
turns other stories away; `phrases` and `clauses` cut the text up; `rates` or `natures` finds the
kinds; `totals`, `comparison` and `goals` give each other number and question its one role; `audit`
checks the words that remain; and `equations` makes the Problem. If anything is left without a role
there is no Problem.
"""

from askfirst.readers.english.two_kinds.reading import read_two_kinds

__all__ = ["read_two_kinds"]
