"""What is wrong with a rulebook. Faults are gathered, so that one run can report several."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from askfirst.problem import Source
from askfirst.readers.book import Finding

MAX_FAULTS = 50
_MOST_LISTED = 12
_NEIGHBOURS = 100
_LONGEST_QUOTED = 60


class Fault(Exception):
    """One part of the rulebook cannot be used; the rest may still be read."""

    def __init__(self, code: str, message: str, source: Source) -> None:
        super().__init__(message)
        self.finding = Finding(code, message, source)


class PastLimit(Fault):
    """Reading stops here."""

    def __init__(self, message: str, source: Source) -> None:
        super().__init__("limit", message, source)


class AlreadyReported(Exception):
    """This part rests on another whose fault has been reported."""


class Report:
    """Faults, which stop the rulebook from loading, and notes, which only `check` shows."""

    def __init__(self) -> None:
        # Every item of a list runs into the same findings; each is kept once.
        self.faults: dict[Finding, None] = {}
        self.notes: dict[Finding, None] = {}
        self.size = (0, 0)
        """The YAML nodes and characters of the files that have been read."""

    def add(self, fault: Fault) -> None:
        """Record a fault."""
        self.faults[fault.finding] = None
        if len(self.faults) >= MAX_FAULTS:
            message = f"stopped after {MAX_FAULTS} faults; mend them and check again"
            raise PastLimit(message, fault.finding.source or Source(""))

    def note(self, code: str, message: str, source: Source) -> None:
        """Record something that is probably a mistake."""
        self.notes[Finding(code, message, source)] = None

    @contextmanager
    def part(self) -> Iterator[None]:
        """Read one part; if it has a fault, record that and carry on after it."""
        try:
            yield
        except PastLimit:
            raise
        except Fault as fault:
            self.add(fault)
        except AlreadyReported:
            pass


def quoted(text: str) -> str:
    """The author's words, short enough to stand in a message."""
    text = " ".join(text.split())
    return f"`{text[:_LONGEST_QUOTED]}…`" if len(text) > _LONGEST_QUOTED else f"`{text}`"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is probably a slip for."""
    folded = {each.casefold(): each for each in known}
    word = word.casefold()[:_LONGEST_QUOTED]
    # A slip leaves one end of a word whole, so among thousands only its neighbours are compared.
    backwards = _neighbours(word[::-1], (each[::-1] for each in folded))
    candidates = {*_neighbours(word, folded), *(each[::-1] for each in backwards)}
    close = get_close_matches(word, candidates, n=1, cutoff=0.65)
    return folded[close[0]] if close else None


def _neighbours(word: str, known: Iterable[str]) -> list[str]:
    ordered = sorted(known)
    place = bisect(ordered, word)
    return ordered[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message: the word that was probably meant or, failing that, those that fit."""
    options = list(dict.fromkeys(known))
    if close := nearest(word, options):
        return f"; did you mean {quoted(close)}?"
    if not options:
        return ""
    more = ", …" if len(options) > _MOST_LISTED else ""
    return f"; expected one of {', '.join(map(quoted, options[:_MOST_LISTED]))}{more}"
