"""Regular expressions: XPath's, which FEEL has, and those that Camunda and spreadsheets use.

They run on RE2, which takes linear time. The few XPath constructs that RE2 lacks run on a
backtracking engine instead, for at most MAX_SECONDS.
"""

from __future__ import annotations

import re
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

from askfirst.forgetting import personal
from askfirst.problem.values import Undefined

MAX_SECONDS = 1
MAX_REPEATS = 10_000
"""The most that the counts in `{n,m}` may multiply to, on the backtracking engine."""

_NAME_START = r"\p{L}\p{Nl}_:"
_CLASSES = {
    "d": r"\p{Nd}",
    "D": r"\P{Nd}",
    "s": r"\x20\t\n\r",
    "S": "\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f!-\U0010ffff",
    "w": r"\p{L}\p{M}\p{N}\p{S}",
    "W": r"\p{P}\p{Z}\p{C}",
    "i": _NAME_START,
    "c": rf"{_NAME_START}\p{{M}}\p{{Nd}}.·\-",
}
_CATEGORY = r"L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|Z[slp]?|S[mcko]?|C[cfon]?"
_QUANTIFIER = re.compile(r"(?:[?*+]|\{([0-9]{1,9})(?:,([0-9]{0,9}))?\})\??")


def _re2(pattern: str, modes: str) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(f"(?{modes}){pattern}" if modes else pattern, options)
    except re2.error:
        return None
    finally:
        re2.purge()  # A pattern may be a fact, so only the personal caches here may keep it.


def _prepared(pattern: str, flags: str) -> str:
    if "q" in flags:
        return re.sub(r"[\\|.?*+(){}\[\]^$]", r"\\\g<0>", pattern)
    if "x" not in flags:
        return pattern
    spaces = r"[ \t\n\r]"
    return re.sub(rf"(\\){spaces}*(.)|(\[(?:\\.|[^]\\])*+]?)|{spaces}", r"\1\2\3", pattern)


@personal
@lru_cache(maxsize=256)
def common(pattern: str, flags: str) -> Any:
    """A pattern in RE2's syntax, which is most of Java's, compiled; or Undefined."""
    if re.search(r"\[[^][]*-\[", pattern):
        return Undefined(f"the pattern {pattern!r} subtracts one class of characters from another")
    compiled = _re2(_prepared(pattern, flags), re.sub("[xq]", "", flags))
    return compiled or Undefined(f"the pattern {pattern!r} is malformed, or looks ahead or back")


@personal
@lru_cache(maxsize=256)
def xpath(pattern: str, flags: str) -> Any:
    """A pattern in XPath's syntax, compiled; or Undefined."""
    translation = _Translation(_prepared(pattern, flags), flags)
    try:
        text = translation.branches()
        if not translation.backtracks and (compiled := _re2(text, "i" * ("i" in flags))):
            return compiled
        if translation.repeats > MAX_REPEATS:
            return Undefined(f"the pattern {pattern!r} repeats more than {MAX_REPEATS:,} times")
        return _backtracking(f"(?V1)(?{'i' * ('i' in flags)}-f:{text})")
    except NotImplementedError as construct:
        return Undefined(f"the pattern {pattern!r} is not supported: it has {construct}")
    except (ValueError, RecursionError) as fault:
        return Undefined(f"the pattern {pattern!r} is not valid in XPath: {fault}")


def _backtracking(text: str) -> Any:
    import regex

    try:
        compiled = regex.compile(text)
    except regex.error as fault:
        raise ValueError(str(fault).partition(" at position")[0]) from None
    finally:
        regex.purge()
    limited = {
        n: partial(getattr(compiled, n), timeout=MAX_SECONDS) for n in ("search", "finditer")
    }
    return SimpleNamespace(**limited)


class _Translation:
    """Checks a pattern, and writes it so that either engine gives it XPath's meaning."""

    def __init__(self, pattern: str, flags: str) -> None:
        self._text, self._flags, self._at = pattern, flags, 0
        self._groups = 0
        self._closed: set[int] = set()
        self.backtracks = False
        self.repeats = 1

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern, re.DOTALL).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _next(self) -> str:
        if not (found := self._take(".")):
            raise ValueError("it ends too soon")
        return found[0]

    def branches(self, *, inside: bool = False) -> str:
        parts = []
        while not self._take(r"\)" if inside else r"\Z"):
            if self._take(r"\|"):
                parts.append("|")
                continue
            parts.append(self._atom())
            if count := self._take(_QUANTIFIER.pattern):
                self.repeats *= max(1, int(count[1] or 1))
                parts.append(count[0])
        return "".join(parts)

    def _atom(self) -> str:
        char = self._next()
        if char == "(":
            if self._take(r"\?:"):
                return f"(?:{self.branches(inside=True)})"
            number = self._groups = self._groups + 1
            inner = self.branches(inside=True)
            self._closed.add(number)
            return f"({inner})"
        if char == "[":
            return self._class()
        if char == ".":
            return "(?s:.)" if "s" in self._flags else r"[^\n\r]"
        if char in "^$" and "m" in self._flags:
            self.backtracks = True
            return r"(?:\A|(?<=\n)(?!\Z))" if char == "^" else r"(?:(?=\n)|(?<!\n)\Z)"
        if char in "^$":
            return r"(?:\A)" if char == "^" else r"(?:\z)"
        if char in "?*+{})]":
            raise ValueError(f"{char} is not expected at character {self._at}")
        if char == "\\" and (digit := self._take("[1-9]")):
            return self._reference(int(digit[0]))
        return f"(?-i:[{self._escape()}])" if char == "\\" else _plain(char)

    def _reference(self, number: int) -> str:
        while (digit := self._text[self._at : self._at + 1]).isdecimal():
            if 10 * number + int(digit) > self._groups:
                break
            number, self._at = 10 * number + int(digit), self._at + 1
        if number not in self._closed:
            raise ValueError(f"there is no group {number} before \\{number}")
        self.backtracks = True
        return rf"(?({number})\g<{number}>)"

    def _escape(self) -> str:
        """What follows a backslash, as the inside of a class."""
        if found := self._take(rf"([pP])\{{(?:({_CATEGORY})|Is([A-Za-z0-9-]+))\}}"):
            self.backtracks |= not found[2]
            return f"\\{found[1]}{{{found[2] or f'Block={found[3]}'}}}"
        char = self._next()
        if char in "IC":
            self.backtracks = True
            return f"[^{_CLASSES[char.lower()]}]"
        if char not in (*_CLASSES, *"nrt\\|.?*+(){}-[]^$"):
            raise ValueError(f"there is no escape \\{char}")
        return _CLASSES.get(char) or (f"\\{char}" if char in "nrt" else _plain(char))

    def _class(self) -> str:
        parts = ["[^" if self._take(r"\^") else "["]
        while len(parts) == 1 or not self._take("]"):
            if len(parts) > 1 and self._take(r"-\["):
                self.backtracks, without = True, self._class()
                if not self._take("]"):
                    raise ValueError("a subtraction must end its class")
                return f"[{''.join(parts)}]--{without}]"
            parts.append(self._member())
            if self._take(r"-(?![][])"):
                is_set = len(parts[-1]) > len(r"\x00")  # Then the hyphen is only a hyphen.
                parts.append(_plain("-") if is_set else f"-{self._member()}")
        return f"{''.join(parts)}]"

    def _member(self) -> str:
        char = self._next()
        if char in "[]":
            raise ValueError(f"{char} is not expected at character {self._at}")
        member = self._escape() if char == "\\" else _plain(char)
        if "i" in self._flags and member[2:] in ("{Lu}", "{Ll}", "{Lt}"):
            raise NotImplementedError(f"{member} inside brackets, with the flag i")
        return member


def _plain(char: str) -> str:
    return f"\\x{ord(char):02x}" if char.isascii() and not char.isalnum() else char
