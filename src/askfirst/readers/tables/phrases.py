"""Tests that are put in everyday words, which would otherwise pass for the name of one choice.

`gold or silver` and `not gold` are rewritten as the tests that they mean. What could be a test as
well as a name is refused: taken for a name, it would let cases fall through to a later row.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from askfirst.problem import OTHER
from askfirst.readers.replies.outcomes import NoFit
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
_OR = re.compile(r" or | ?\|\|? ?", re.IGNORECASE)
_NOT = re.compile(r"(?:not |(?P<plain>!|(?:any(?:thing)? |all )?(?:except|but|other than) ))(.+)")
_STATE = re.compile(
    r"not (?:yet\b.*|at all|\w+(?:ed|ing|ble|en|wn)\b.*|sure|set|sent|paid|met|done|found|ready)"
)
"""Such as "not started" and "not applicable", which are names."""
_IS_TEST = re.compile(r"[<>≤≥=\[(\]]|[-−$€£]?\d[\d.,:/%-]*$|null$")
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
        said = key(text)
        if said in self.allowed or len(text) > _LONGEST_PHRASE or re.fullmatch(r'"[^"]*"', text):
            return [text]
        if said in _THE_REST:
            return [OTHER]
        if said in _CATCH_ALLS:
            raise NoFit(
                f'write - for anything, {OTHER} for any word that no cell names, or "{text}"'
            )
        parts = [part for part in _OR.split(text.removeprefix("or ")) if part]
        if len(parts) > 1 and all(_IS_TEST.match(part) for part in parts):
            return parts
        if _RANGE.fullmatch(text) and text[0] not in "<>≤≥=" and ".." not in text:
            raise NoFit(_doubt(text, "a range", "a range as [18..65) or >= 18"))
        if _WILDCARD.fullmatch(text):
            raise NoFit(_doubt(text, "a pattern", "each value that fits, with commas between"))
        if (negation := _NOT.fullmatch(said)) and not _STATE.fullmatch(said):
            return [self._negated(text, negation)]
        if len(parts) == 1 and self._names_any(said.split("/")) and "/" in said:
            raise NoFit(_doubt(text, "several words", text.replace("/", ", ")))
        # "sick or injured" may be what the user says, as well as either word.
        return parts if len(parts) == 1 or self._names_any(parts) else [*parts, f'"{text}"']

    def are_stacked(self, cell: str | None) -> bool:
        """Whether a cell seems to have a word on each line, rather than one that wraps."""
        lines = [line for line in (cell or "").splitlines() if line.strip()]
        return len(lines) > 1 and "," not in "".join(lines) and self._names_any(lines)

    def _negated(self, text: str, negation: re.Match[str]) -> str:
        rest = " ".join(text.split()[-len(negation[2].split()) :]).lstrip("!")
        test = f"not({', '.join(_OR.split(rest))})"
        is_name = not (negation["plain"] or _IS_TEST.match(rest))
        # Among other words, "not resident" may be one more of them.
        if is_name and self.named - {negation[0], negation[2]}:
            raise NoFit(_doubt(text, "a test", test))
        return test

    def _names_any(self, parts: list[str]) -> bool:
        return any(key(part) in self.named or key(part) in self.allowed for part in parts)


def _words(cells: Iterable[Cell]) -> frozenset[str]:
    pieces = (piece for cell in cells if isinstance(cell, str) for piece in re.split("[,;]", cell))
    return frozenset(key(piece).strip('"') for piece in pieces if re.search(r"\w", piece))


def _doubt(text: str, meaning: str, spelling: str) -> str:
    return f'"{text}" could be {meaning} or a name: write {spelling}, or put a name in "quotes"'
