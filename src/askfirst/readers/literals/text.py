"""Typed text in one plain form, and the fault that every reader of it raises."""

from __future__ import annotations

import re
import unicodedata
from typing import Self

from askfirst.language import tr

QUOTED_CHARACTERS = 40

_VULGAR = re.compile("[¼-¾⅐-⅞]")
# Not all of NFKC, which would turn 5² into 52.
_COMPATIBLE = re.compile("[¼-¾⅐-⅞\uff01-\uff5e]")
_SIGNS = str.maketrans("−–⁄’‘′“”″\u00a0\u202f\u2009", "--/'''\"\"\"   ", "\u200b\ufeff\ufe0f")
_IRREGULAR = {"people": "person", "children": "child"}


class NoFit(Exception):
    """Text that cannot be used. Its message is whole sentences for whoever wrote the text."""

    def as_typed(self, read: str, typed: str) -> Self:
        """The same fault, quoting what was typed in place of the form in which it was read."""
        self.args = (str(self).replace(quoted(read), quoted(typed), 1),)
        return self


def quoted(text: str) -> str:
    """The user's words as a message shows them: on one line, and cut short if long."""
    text = " ".join(text.split())
    short = text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"
    return tr('"{text}"', text=short)


def tidy(text: str) -> str:
    """Lower case with single spaces, and with plain signs, quotes and fractions."""
    if not text.isascii():
        text = _VULGAR.sub(r" \g<0>", text)
        text = _COMPATIBLE.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
        text = unicodedata.normalize("NFC", text.translate(_SIGNS))
    return " ".join(text.lower().split())


def singular(word: str) -> str:
    """The singular of a lower-case noun, by the common rules."""
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    return re.sub(r"(?<=ch|sh|ss|.x)es$|(?<!s)s$", "", re.sub(r"(?<=..)ies$", "y", word))
