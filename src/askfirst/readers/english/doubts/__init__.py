"""The last stage: a finished reading comes in, and is withheld unless it can be trusted.

The stages before this one look for a way to read the text. This one looks for reasons to distrust
the way that they found. It changes nothing: it returns, or it refuses and points at the words.
"""

from askfirst.readers.english.doubts.table import raise_doubts

__all__ = ["raise_doubts"]
