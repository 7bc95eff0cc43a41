"""Replies in any language but English, read by the closed lists in `locales/*/words.toml`.

A reply is taken only if those lists, the fact's own labels and the locale's figures account for
all of it. The English reader never sees it, so "no sé" is not a no, nor "once" a 1.
"""

from askfirst.readers.replies.languages.amounts import names_unit
from askfirst.readers.replies.languages.reading import TRUTHS, is_negative, meaning_of, read_words

__all__ = ["TRUTHS", "is_negative", "meaning_of", "names_unit", "read_words"]
