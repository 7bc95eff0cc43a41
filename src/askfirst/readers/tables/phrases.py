"""Tests that are put in everyday words, which would otherwise pass for the name of one choice.

`gold or silver` and `not gold` are rewritten as the tests that they mean. What could be a test as
well as a name is refused: taken for a name, it would let cases fall through to a later row.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from askfirst.problem import OTHER
from askfirst.readers.literals import NoFit
from askfirst.readers.sheets import Cell
from askfirst.readers.tables.grid import Grid, key

_LONGEST_PHRASE = 200
_AMOUNT = r"[$€£]?\d[\d.,]*%?"
_BEYOND = (
    r"(?:under|over|above|below|before|after|more|less|fewer|greater|higher|lower|older|younger"
    r"|later|earlier|better|worse|up)"
)
_RANGE = re.compile(
    rf"(?:from )?{_AMOUNT} ?(?:[-–—]|to) ?{_AMOUNT}(?: [a-z]+)?|{_AMOUNT} ?\+(?: [a-z]+)?"
    rf"|.* (?:or|and) {_BEYOND}|between {_AMOUNT}.* and {_AMOUNT}.*|.*\d ?[<>≤≥].*"
    rf"|(?:no |not )?(?:{_BEYOND}(?: than| to)?|at least|at most|from|until|since) {_AMOUNT}.*"
    r"|[\[(\]] ?-?\d[\d.]* ?[,;-] ?-?\d[\d.]* ?[\])\[]",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""["“„](?:[^"”“\\]|\\.)*["”“]|^['‘][^']*['’]$""")
_OR = re.compile(rf"{_QUOTED.pattern}|(?P<sign>^or | or |\|\|?)", re.IGNORECASE)
_NOT = re.compile(
    r"(?:not |(?P<plain>!(?!=) ?|(?:any(?:thing)? |all )?(?:except|but|other than) ))(?P<rest>.+)",
    re.IGNORECASE,
)
_STATE = re.compile(
    r"not (?:yet\b.*|at all|\w+(?:ed|ing|ble|en|wn)\b.*|sure|set|sent|paid|met|done|found|ready)"
)
"""Such as "not started" and "not applicable", which are names."""
_IS_TEST = re.compile(r"[<>≤≥=≠\[(\]]|!=|[-−$€£]?\d[\d.,:/%-]*$|null$")
_THE_REST = ("anything else", "everything else", "any other", "all other", "all others")
_CATCH_ALLS = ("otherwise", "else", "all", "default", "?")
_WILDCARD = re.compile(r"\w{2,}\*|\*\w.*")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words of one column, by their keys."""

    named: frozenset[str]
    """What its cells have, between commas."""
    allowed: frozenset[str]
    """What the author has declared, which is therefore a name."""

    @classmethod
    def of(cls, grid: Grid, index: int) -> Vocabulary:
        """The words of the fact in this column."""
        cells = {row.cells[index] for row in grid.rules if index < len(row.cells)}
        allowed = grid.settings.get(("allowed", key(grid.inputs[index])))
        return cls(_words(cells), _words([allowed.cell] if allowed else []))

    def spelt_out(self, text: str) -> list[str]:
        """One of a cell's alternatives, as the tests that it means. NoFit if that is in doubt."""
        said, bare = key(text), _QUOTED.sub("_", text)
        if said in self.allowed or len(text) > _LONGEST_PHRASE or bare == "_":
            return [text]
        if said in _THE_REST:
            return [OTHER]
        if said in _CATCH_ALLS:
            raise NoFit(
                f'write - for anything, {OTHER} for any word that no cell names, or "{text}"'
            )
        parts = _either(text)
        tests = [part for part in parts if _IS_TEST.match(part)]
        if len(parts) > 1 and tests == parts:
            return parts
        if _RANGE.fullmatch(bare) and text[0] not in "<>≤≥=" and ".." not in text:
            raise NoFit(_doubt(text, "a range", "a range as [18..65) or >= 18"))
        if _WILDCARD.fullmatch(bare):
            raise NoFit(_doubt(text, "a pattern", "each value that fits, with commas between"))
        if (negation := _NOT.fullmatch(text)) and not _STATE.fullmatch(said):
            return self._negated(negation)
        if len(parts) > 1 and tests:
            raise NoFit(_doubt(text, "several tests", ", ".join(parts)))
        if len(parts) == 1 and "/" in bare and self._names_any(text.split("/")):
            raise NoFit(_doubt(text, "several words", text.replace("/", ", ")))
        if len(parts) == 1 or bare != text or self._names_any(parts):
            return parts
        return [*parts, f'"{text}"']  # The user may say "sick or injured", as well as either word.

    def are_stacked(self, cell: str | None) -> bool:
        """Whether a cell seems to have a word on each line, rather than one that wraps."""
        lines = [line for line in (cell or "").splitlines() if line.strip()]
        return len(lines) > 1 and "," not in "".join(lines) and self._names_any(lines)

    def _negated(self, negation: re.Match[str]) -> list[str]:
        text, rest = negation[0], negation["rest"]
        test = f"not({', '.join(_either(rest))})"
        if negation["plain"] or _IS_TEST.match(rest) or _QUOTED.match(rest):
            return [test]
        # Among other words, "not resident" may be one more of them.
        if self.named - {key(text), key(rest)}:
            raise NoFit(_doubt(text, "a test", test))
        return [test, f'"{text}"']

    def _names_any(self, parts: list[str]) -> bool:
        return any(key(part) in self.named or key(part) in self.allowed for part in parts)


def _either(text: str) -> list[str]:
    """The alternatives on each side of an `or` that is not in quotes."""
    marked = _OR.sub(lambda found: "\n" if found["sign"] else found[0], text)
    return [part.strip() for part in marked.split("\n") if part.strip()] or [text]


def _words(cells: Iterable[Cell]) -> frozenset[str]:
    pieces = (piece for cell in cells if isinstance(cell, str) for piece in re.split("[,;]", cell))
    return frozenset(key(piece).strip('"') for piece in pieces if re.search(r"\w", piece))


def _doubt(text: str, meaning: str, spelling: str) -> str:
    return f'"{text}" could be {meaning} or a name: write {spelling}, or put a name in "quotes"'
