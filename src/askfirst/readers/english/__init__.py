"""A word problem in English to a Problem.

`words` knows words; `syntax` makes tokens, phrases and clauses; `meaning` turns those into the
quantities of a story; `world` ties the quantities together. Every number and every word that could
change the answer is accounted for, or the text is Unreadable.
"""

from askfirst.readers.english.reader import MAX_CHARACTERS, read_text

__all__ = ["MAX_CHARACTERS", "read_text"]
