"""A word problem in English to a Problem, whose every number is tied to its words.

`plain` reads a small closed language, and needs nothing. `model` has a language model propose
readings of anything else, and checks them.
"""

from askfirst.readers.english.plain import MAX_CHARACTERS, read_text

__all__ = ["MAX_CHARACTERS", "read_text"]
