"""An expression's text to a Python syntax tree, which is only ever read, and back to places."""

from __future__ import annotations

import ast
import re
from functools import cached_property
from itertools import pairwise
from threading import Lock

from askfirst.problem import Source
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.rulebook.document import QUOTING, Scalar
from askfirst.readers.rulebook.faults import Fault
from askfirst.readers.rulebook.fields import ISO_DATE

MAX_EXPRESSION = 500_000
"""Characters in one expression."""
MAX_DEPTH = 100
"""How deep an expression can be nested. A run of one operator, or of `else`, is one level."""
TOO_DEEP = f"this expression is too long or nested more than {MAX_DEPTH} deep; split it into rules"

_LONGEST_PART = 2_000
_STRING = re.compile(r"\"[^\"]*\"|'[^']*'")
_START = r"(?<![\w.])"
_FIGURES = r"[0-9][0-9_]*(?:\.[0-9_]*)?"
_THOUSANDS = r"[1-9][0-9]{0,2},[0-9]{3}\b"
# Habits from elsewhere. Python would misread some of them without complaint: 20% - 4 as a
# remainder, 2026-12-25 as a subtraction, min(x, 1,500) as three arguments.
_SLIPS = {
    "[\"']": f"this quote is not closed; if the text has ` #` or `: ` in it, {QUOTING}",
    "[“”‘’]": 'write text between straight quotes: "like this"',
    "#": "a comment cannot stand inside an expression; put it on a line above the rule",
    r"\\": "an expression cannot have a backslash; to carry on, indent the next line",
    rf"{_START}{ISO_DATE.pattern}": 'write a date as date("2026-04-06")',
    rf"{_START}{_FIGURES}%(?!\s*(?!if|else|and|or|for|in\b)[\w(])": (
        "`%` is the remainder, not a percentage: write 0.2 for 20%, or just 20 to compare with "
        "a fact whose unit is %"
    ),
    rf"{_START}{_FIGURES}% +of\b": "write 20% of x as 0.2 * x",
    rf"(?<=, ){_THOUSANDS}|{_START}{_THOUSANDS}, |{_START}[0-9]{{1,3}},0[0-9][0-9]": (
        "write a number without separators (1500 or 1_500), and a space after a comma between two"
    ),
    rf"{_START}\.?[0-9][0-9_.]*(?![eE][-+]?[0-9]+(?![\w.]))[^\W\d_]": (
        "a number is plain figures, with a space or an operator after it"
    ),
    "[£$€]": "write an amount without its sign; a unit goes in the fact's or rule's `unit`",
    r"&&?|\|\|?": "write `and` and `or`",
    "!(?!=)": "write `not`",
    "[–—−×÷]": "write the plain signs `-`, `*` and `/`",
    "<>|≠": "write `!=`",
    "=<|=>|≤|≥": "write `<=` or `>=`",
    r"\^": "write a power with `**`",
    r"\?|\bthen\b|\belif\b": "write a condition as `a if test else b`",
    r"\b(?:AND|OR|NOT)\b": "write `and`, `or` and `not` in lower case",
}
_SLIP = re.compile("|".join(f"({pattern})" for pattern in _SLIPS))
_LONE_EQUALS = re.compile(r"(?<![=<>!])(?<!default)=(?!=)")
_PARSING = Lock()
"""Some Python 3.11 releases fail if two threads build syntax trees at once."""


class Formula:
    """One parsed expression."""

    def __init__(self, written: Scalar) -> None:
        self.written = written
        text = written.text.strip()
        if len(text) > MAX_EXPRESSION:
            message = f"an expression can have at most {MAX_EXPRESSION:,} characters"
            raise Fault("limit", message, written.source)
        self._text = re.sub(r"\s", " ", text)
        self._bytes = self._text.encode()
        self.tree = self._parse()

    def _parse(self) -> ast.expr:
        code = _STRING.sub(lambda found: re.sub(r"[^\\]", " ", found[0]), self._text)
        if slip := _SLIP.search(code):
            message = list(_SLIPS.values())[(slip.lastindex or 1) - 1]
            raise Fault("syntax", message, self._source(slip.start()))
        for one, other in pairwise(_STRING.finditer(self._text)):
            # Python would join them, and so read ["a" "b"] as ["ab"]. Triple quotes have no gap.
            if self._text[one.end() : other.start()].isspace():
                raise Fault("syntax", "put a comma between two texts", self._source(other.start()))
        try:
            with _PARSING:
                return ast.parse(self._text, mode="eval").body
        except (RecursionError, MemoryError):
            raise Fault("limit", TOO_DEEP, self._source(0)) from None
        except SyntaxError as error:
            raise self._explain(error, code) from None

    def _explain(self, error: SyntaxError, code: str) -> Fault:
        if equals := _LONE_EQUALS.search(code):
            return Fault("syntax", "write `==` to compare", self._source(equals.start()))
        if "Exceeds the limit" in error.msg:
            return Fault("limit", f"a number can have at most {MAX_DIGITS} digits", self._source(0))
        if "too many nested" in error.msg:
            return Fault("limit", TOO_DEEP, self._source(0))
        message = f"this expression cannot be read: {error.msg.split('. ')[0].split(': ')[0]}"
        if self.written.in_braces and not self.written.style:
            message += f"; inside {{ }} or [ ] a comma ends the value, so {QUOTING}"
        elif self._in_quotes:
            message += self.text_hint
        elif code.startswith("if "):
            message += "; write a condition as `a if test else b`"
        return Fault("syntax", message, self._source((error.offset or len(code) + 1) - 1))

    @property
    def _in_quotes(self) -> bool:
        return self.written.style in ("'", '"') and bool(re.fullmatch(r"[\w .,]*", self._text))

    @property
    def text_hint(self) -> str:
        """For a value that may be meant as text, whose quotes YAML has taken for its own."""
        return "; if it is meant as text, quote it twice: '\"like this\"'" * self._in_quotes

    def fault(self, code: str, message: str, node: ast.expr) -> Fault:
        """A fault with its caret at this part."""
        return Fault(code, message, self.source(node))

    def source(self, node: ast.expr) -> Source:
        """Where this part starts in the file."""
        return self._source(self._characters[node.col_offset])

    def text(self, node: ast.expr) -> str:
        """This part as written or, if it is longer than any name or number, the start of it."""
        end = min(node.end_col_offset or 0, node.col_offset + _LONGEST_PART)
        return self._bytes[node.col_offset : end].decode(errors="ignore")

    def _source(self, index: int) -> Source:
        return self.written.document.source(self._offsets[min(index, len(self._offsets) - 1)])

    @cached_property
    def _characters(self) -> range | list[int]:
        """The index in the text of each of its bytes, which is what the tree counts."""
        if self._text.isascii():
            return range(len(self._text))
        return [index for index, each in enumerate(self._text) for _ in each.encode()]

    @cached_property
    def _offsets(self) -> list[int]:
        """The offset in the file of each character, past YAML's quoting and folding."""
        content, at = self.written.document.content, self.written.start
        if self.written.style in ("|", ">"):
            at = max(at, content.find("\n", at))
        elif self.written.style:
            at += 1
        offsets = []
        for character in self._text:
            found = -1 if character == " " else content.find(character, at, at + 200)
            offsets.append(max(found, at))
            at = max(found + 1, at)
        return [min(offset, len(content)) for offset in (*offsets, at)]
