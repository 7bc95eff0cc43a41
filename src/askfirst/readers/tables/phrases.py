"""Tests that are put in everyday words, which would otherwise pass for the name of one choice.

`gold or silver` and `not gold` are rewritten as the tests that they mean. What could be a test as
well as a name is refused: taken for a name, it would let cases fall through to a later row.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from askfirst.problem import OTHER
from askfirst.readers.literals import NoFit, is_date
from askfirst.readers.literals.dates import MONTHS, WEEKDAYS
from askfirst.readers.sheets import Cell, cell_text
from askfirst.readers.tables.commas import alternatives
from askfirst.readers.tables.grid import Grid, key
from askfirst.readers.tables.lookalikes import OR_BEYOND
from askfirst.readers.tables.ranges import as_comparison

_LONGEST_PHRASE = 200
_TWO_WAYS = '"{}" could be read in two ways: write not(...) around what it excludes'
_QUOTED = re.compile(r"""["“„](?:[^"”“\\]|\\.)*["”“]|^['‘][^']*['’]$""")
_OR = re.compile(
    rf"{_QUOTED.pattern}|(?P<sign>^(?:or|and) | (?:or|nor|and/or) |\|\|?)", re.IGNORECASE
)
_AND = re.compile(r" (?:and|&|\+) ", re.IGNORECASE)
_NOT = re.compile(
    r"(?:(?P<plain>(?:exclude|excludes|excl\.?):? |(?:is )?not (?:in(?= ?[\[(\"])|in(?=.*,)"
    r"|one of|any of"
    r"|equal(?: to)?):? ?|is not |isn't |neither |none of:? (?!the)"
    r"|!=|<>|≠|!|(?:any\w* |all |every\w+ )?(?:except(?: for)?|but|other than|excluding"
    r"|apart from):? )|not: ?|not )"
    r" ?(?P<rest>.+)",
    re.IGNORECASE,
)
_LIST = re.compile(
    r"(?:(?:is )?(?:one|any) of:?|either|in(?= [\"'])|in(?=.*,.*,)) (.+)", re.IGNORECASE
)
_JUST = re.compile(r"(?:equals?(?: to)?|exactly|is(?= [\d\"])) (.+)|(.+) only", re.IGNORECASE)
_NO_ANSWER = re.compile(
    r"not (?:yet\b.*|at all|sure|known|applicable|stated|specified|given|provided|available|set)"
)
_STATE = re.compile(
    r"not (?:\w{2,}[^e]ed|\w{3,}ing|\w+ble|sent|paid|met|done|found|ready|in \w+)\b.*"
)
"""Such as "not started", which among other words is a name."""
_IS_TEST = re.compile(r"[<>≤≥=≠\[(\]]|!=|[-−$€£]?\d[\d.,:/%-]*$|null$")
_THE_REST = ("anything else", "everything else", "any other", "all other", "all others")
_CATCH_ALLS = ("otherwise", "else", "all", "default", "?")
_PATTERN = re.compile(
    r"(?P<verb>start|begin|end|contain)(?:s|n?ing)?(?: with|(?<=contains))"
    r" (?:[\"'“](?P<quoted>[^\"'”]+)[\"'”]|(?P<word>[\w@.-]+))"
    r"|(?P<before>\*?)(?P<stem>\w[\w@.-]+|[@.][\w.-]+)(?P<after>\*?)",
    re.IGNORECASE,
)
_CALENDAR = [(names, at) for names in (WEEKDAYS, MONTHS) for at in range(len(names))]
_RUN = re.compile(r"([a-z]{3,9})(?: ?[-–] ?| to | through )([a-z]{3,9})", re.IGNORECASE)


def as_pattern(text: str) -> str | None:
    """`SW*`, `starts with SW` or `contains "x"` as a formula, in which letter case is nothing."""
    found = _PATTERN.fullmatch(text) if "*" in text or " " in text else None
    if not found:
        return None
    verb = (found["verb"] or "").lower()
    starts, ends = verb in ("start", "begin") or found["after"], verb == "end" or found["before"]
    function = (
        "contains" if bool(starts) == bool(ends) else "starts with" if starts else "ends with"
    )
    part = (found["quoted"] or found["word"] or found["stem"]).lower()
    return f"{function}(lower case(?), {json.dumps(part, ensure_ascii=False)})"


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words of one column, by their keys."""

    named: frozenset[str] = frozenset()
    """What its cells have, between commas."""
    allowed: frozenset[str] = frozenset()
    """What the author has declared, which is therefore a name."""
    alone: frozenset[str] = frozenset()
    """Its whole cells."""
    rivals: Callable[[], Mapping[str, set[str]]] = dict

    @classmethod
    def of(cls, grid: Grid, index: int) -> Vocabulary:
        """The words of the fact in this column."""
        cells = grid.texts(index)
        allowed = grid.setting("allowed", grid.inputs[index])
        return cls(
            _words(cells),
            _words([allowed.cell] if allowed else []),
            frozenset(map(key, cells.values())),
            cache(partial(grid.rivals, index)),
        )

    def is_declared(self, text: str) -> bool:
        """Whether a text is among the allowed values."""
        return key(text) in self.allowed

    def as_a_whole(self, text: str) -> str:
        """A cell whose first words bear on a whole list, as `not a, b` does, as that test."""
        if listed := _LIST.fullmatch(text):
            return listed[1]
        negation = _NOT.fullmatch(text)
        if not negation or not re.search(r"[,;]| and (?:not|!=|<>)", _QUOTED.sub("_", text), re.I):
            return text
        if negation["rest"][0] == "(" and not negation["plain"]:
            return text
        first, *others = items = alternatives(re.sub(r"(?i) and (?=not |!=|<>)", ", ", text), ".")
        if not negation["plain"] and (self.is_declared(first) or _is_state(first)):
            return text
        if others and key(first) in self.alone and not negation["plain"]:
            raise NoFit(_doubt(first, "the start of a negated list", f"not({negation['rest']})"))
        if others and all(negations := [_NOT.fullmatch(item) for item in items]):
            return f"not({', '.join(each['rest'] for each in negations if each)})"
        if others and any(_NOT.fullmatch(item) or item[0] in "<>≤≥" for item in others):
            raise NoFit(_TWO_WAYS.format(text))
        return f"not({negation['rest']})"

    def spelt_out(self, text: str) -> list[str]:
        """One of a cell's alternatives, as the tests that it means. NoFit if that is in doubt."""
        tests = self._meanings(text)
        # Among days and months, Sun is also Sunday.
        days = [day for test in tests if (day := _in_calendar(test))]
        if days and not self.allowed and (len(days) > 1 or self._is_of_the_calendar()):
            tests += [cycle[at].title() for cycle, at in days if cycle[at] not in map(key, tests)]
        return tests

    def _is_of_the_calendar(self) -> bool:
        dated = sum(bool(_in_calendar(word) or _run(word)) for word in self.named)
        return 2 * dated >= len(self.named)

    def _meanings(self, text: str) -> list[str]:
        said, bare = key(text), _QUOTED.sub("_", text)
        if said in self.allowed or len(text) > _LONGEST_PHRASE or bare == "_" or is_date(text):
            return [text]
        if said in _THE_REST:
            return [OTHER]
        if said in _CATCH_ALLS:
            raise NoFit(
                f'write - for anything, {OTHER} for any word that no cell names, or "{text}"'
            )
        if len(as_comparison(text) or ()) == 2:
            return [text]
        parts = _either(text)
        tests = [part for part in parts if _IS_TEST.match(part) or as_comparison(part)]
        if len(parts) > 1 and tests == parts:
            if _NOT.fullmatch(parts[0]) and not _NOT.fullmatch(parts[-1]):
                raise NoFit(_TWO_WAYS.format(text))
            return parts
        if as_comparison(text) or OR_BEYOND.search(text):
            return [text]
        if (negation := _NOT.fullmatch(text)) and text[:2] not in ("!=", "<>") and text[0] != "≠":
            return self._negated(negation)
        if len(parts) > 1 and tests:
            raise NoFit(_doubt(text, "several tests", ", ".join(parts)))
        if tests or (bare != text and len(parts) == 1 and not _JUST.fullmatch(text)):
            return parts
        if just := _JUST.fullmatch(text):
            rest = just[1] or just[2]
            return [rest] if just[1] or _IS_TEST.match(rest) or self._names_any([rest]) else [text]
        if len(parts) == 1:
            return _run(text) or self._joined(parts[0])
        if bare != text or self._names_any(parts):
            return parts
        return [*parts, f'"{text}"']  # The user may say "sick or injured", as well as either word.

    def are_stacked(self, cell: Cell) -> bool:
        """Whether a cell seems to have a word on each line, rather than one that wraps."""
        lines = [line for line in cell_text(cell).splitlines() if line.strip()]
        return len(lines) > 1 and "," not in "".join(lines) and self._names_any(lines)

    def _joined(self, text: str) -> list[str]:
        """Words with a slash or an `and` between them."""
        parts = [part.strip() for part in text.split("/")]
        words = len(parts) > 1 and all(re.fullmatch(r"[^\W\d][\w .'-]*", part) for part in parts)
        if words and key(text) not in ("n/a", "n/k", "c/o", "w/o"):
            if self._names_any(parts) and self._stands_beside(text, parts):
                raise NoFit(_doubt(text, "several words", ", ".join(parts)))
            return parts if self._names_any(parts) else [*parts, f'"{text}"']
        parts = _AND.split(text)
        if len(parts) > 1 and all(map(_in_calendar, parts)):
            return parts
        if re.fullmatch(r"\d{1,2} (?:and|&) \d{1,2}", text) and int(parts[1]) == int(parts[0]) + 1:
            return parts
        # Beside "buildings" and "contents", "buildings and contents" is a third thing.
        third = self.alone.issuperset(map(key, parts))
        if len(parts) > 1 and self._names_any(parts) and not third:
            raise NoFit(_doubt(text, "several words", ", ".join(parts)))
        return [text]

    def _stands_beside(self, text: str, parts: list[str]) -> bool:
        """Whether a rule for one of the parts differs from this one in nothing else."""
        rivals, own = self.rivals(), key(text)
        return any(p in rivals.get(own, ()) or own in rivals.get(p, ()) for p in map(key, parts))

    def _negated(self, negation: re.Match[str]) -> list[str]:
        text, rest = negation[0], negation["rest"]
        test = f"not({', '.join(_either(rest))})"
        if rest[0] == "(" and not negation["plain"]:
            return [text]
        if negation["plain"] or _IS_TEST.match(rest) or _QUOTED.match(rest) or as_comparison(rest):
            return [test]
        own = {key(text), key(rest), *map(key, _either(rest))}
        has_others = not self.named <= own
        third = key(rest) in self.named and "" in self.rivals().get(key(text), ())
        if _NO_ANSWER.fullmatch(key(text)) or (_is_state(text) and (has_others or third)):
            return [f'"{text}"']
        if key(rest) in ("blank", "empty"):
            raise NoFit(_doubt(text, "a test", "not(null)"))
        # Above a rule for "visitor", "not resident" may be one more such word.
        if self.rivals().get(key(text), set()) - own - {""}:
            raise NoFit(_doubt(text, "a test", test))
        amount = re.match(r"[$€£]?\d", rest)
        return [test] if has_others or len(own) > 2 or amount else [test, f'"{text}"']

    def _names_any(self, parts: list[str]) -> bool:
        return any(key(part) in self.named or key(part) in self.allowed for part in parts)


def _is_state(text: str) -> bool:
    return bool(_STATE.fullmatch(key(text)) or _NO_ANSWER.fullmatch(key(text)))


def _in_calendar(word: str) -> tuple[tuple[str, ...], int] | None:
    """The days or the months, and which of them a word is."""
    start = key(word)
    places = ((cycle, at) for cycle, at in _CALENDAR if cycle[at].startswith(start))
    return next(places, None) if len(word) > 2 else None


def _run(text: str) -> list[str] | None:
    """Each day of Mon-Fri, or each month of November to February, spelt as its ends are."""
    found = _RUN.fullmatch(text)
    first, last = (_in_calendar(word) for word in found.groups()) if found else (None, None)
    if not (found and first and last and first[0] is last[0]):
        return None
    cycle, start = first
    count = (last[1] - start) % len(cycle) + 1
    names = [name.title() for name in (cycle + cycle)[start : start + count]]
    return [*names, *(each[:3] for each in names)] if max(map(len, found.groups())) <= 4 else names


def _either(text: str) -> list[str]:
    """The alternatives on each side of an `or` that is not in quotes."""
    marked = _OR.sub(lambda found: "\n" if found["sign"] else found[0], text)
    return [part.strip() for part in marked.split("\n") if part.strip()] or [text]


def _words(cells: Iterable[Cell]) -> frozenset[str]:
    pieces = (piece for cell in cells if isinstance(cell, str) for piece in re.split("[,;]", cell))
    return frozenset(key(piece).strip('"') for piece in pieces if re.match(r'\s*["\w]', piece))


def _doubt(text: str, meaning: str, spelling: str) -> str:
    return f'"{text}" could be {meaning} or a name: write {spelling}, or put a name in "quotes"'
