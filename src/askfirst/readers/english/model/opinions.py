"""The last line of a reading in prose, and whether it seconds the equations."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from askfirst.problem import Number
from askfirst.readers.english.model.figures import Figure, figures, ratio
from askfirst.readers.english.model.passage import stems
from askfirst.readers.english.model.sums import corrected

_ANSWER = re.compile(r"\banswer\b(?: is)?[\s*:]*(.+)", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"^(?!.*(?:\b(?:not|no|cannot|if|unless|but|missing|assum\w+)\b|n't|\. ))"
    r"(?:(?:so|therefore|thus),? )?([a-z].*\d.*)\.$",
    re.IGNORECASE,
)
"""One closing sentence, with a number and no doubt."""
_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_MARKUP = re.compile(r"\\[a-z]+|\\[()\[\] ,]|[\\{}<>]")
_SEPARATOR = re.compile(r",\s|;|\band\b(?! an? )")
_UNFINISHED = re.compile(r"(?<![A-Za-z°])[KMNPQRTUVW]\b(?![-.&])|\d[nxy]\b|\d [-+] \w")
"""An answer that is still in terms of some unknown."""
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Opinion:
    """How a reading ended."""

    verdict: Literal["value", "missing", "impossible", "none"]
    words: str = ""

    def seconds(self, values: Mapping[str, Number], unit: str) -> bool:
        """Whether it gives each goal this value."""
        parts = self._parts()
        if len(parts) < len(values):
            return False
        for place, (name, value) in enumerate(values.items()):
            own = _terms(name).difference(*(_terms(other) for other in values if other != name))
            likeness = [len(own & _terms(f"{p[: n.start]} {p[n.end :]}")) for p, n in parts]
            if likeness.count(max(likeness)) == 1:
                place = likeness.index(max(likeness))
            elif len(parts) > len(values):
                return False
            if not _agrees(*parts[place], value, unit):
                return False
        return True

    def numbers(self) -> list[Number]:
        """The numbers that it gives as its answer."""
        return [said.value for _, said in self._parts()]

    def _parts(self) -> list[tuple[str, Figure]]:
        parts = _SEPARATOR.split(self.words) if self.verdict == "value" else []
        return [(part, found) for part in parts if (found := _amount(part))]


def opinion(reply: str) -> Opinion:
    """What a reply gives as its answer."""
    plain = _FRACTION.sub(r" \1/\2", reply.replace("{,}", "")).replace("**", "")
    plain = _MARKUP.sub(" ", plain.replace(r"\times", "*").replace(r"\div", "/"))
    last_line = plain.strip().rpartition("\n")[2]
    endings = _ANSWER.findall(plain) or _CONCLUSION.findall(last_line)
    if not endings:
        return Opinion("none")
    words = " ".join(endings[-1][:_LONGEST].split())
    if words.upper().startswith("IMPOSSIBLE"):
        return Opinion("impossible")
    if "MISSING" in words:
        return Opinion("missing", words.partition("MISSING")[2])
    words = words if _SEPARATOR.search(words) else words.rpartition("=")[2]
    if _UNFINISHED.search(words):
        return Opinion("missing")
    return Opinion("value", corrected(plain, words))


def _terms(words: str) -> set[str]:
    return {*stems(words), *re.findall(r"[1-9]\d*", words)}


def _amount(part: str) -> Figure | None:
    """The first number that is not part of a name, as the 5 of "5-dollar bills" is."""
    found = [each for each in figures(part) if not re.match(r"-[a-z]", part[each.end :])]
    return next(
        (each for each in found if re.search(r"\d", part[each.start : each.end])), None
    ) or next(iter(found), None)


def _agrees(part: str, said: Figure, value: Number, unit: str) -> bool:
    """A decimal agrees with a value that rounds to it, but a whole number only with itself."""
    written = part[said.start : said.end]
    in_dozens = "dozen" in stems(unit) and "dozen" in written
    wanted = Fraction(value) * (12 if in_dozens else ratio(unit, said.unit or "") or 1)
    decimals = re.search(r"\.(\d{2,9})", written)
    return abs(said.value - wanted) <= (Fraction(1, 10 ** len(decimals[1])) / 2 if decimals else 0)
