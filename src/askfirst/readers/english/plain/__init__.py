"""Plain English: a closed language, written as the grammar files and word tables in `data/`.

A text is a puzzle about numbers, a problem about two kinds of item, or a story. Every sentence but
the opening must match its grammar from end to end, and every number must be used or ruled out.
Otherwise the text is Unreadable, with a reason that says how to reword it.
"""

from askfirst.readers.english.plain.reader import MAX_CHARACTERS, read_text

__all__ = ["MAX_CHARACTERS", "read_text"]
