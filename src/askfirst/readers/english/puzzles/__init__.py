"""Puzzles about numbers alone, and bare arithmetic: "7 less than twice a number is 9".

Such a text has no story, only phrases that stand for arithmetic. `grammar` says which, and what
`terms` they mean; `chart` finds every way to read a sentence by it; `unknowns` settles which
numbers are meant; and `equations` makes them a Problem. A text is a puzzle only if the grammar
covers every word of it.
"""

from askfirst.readers.english.puzzles.equations import read_puzzle

__all__ = ["read_puzzle"]
