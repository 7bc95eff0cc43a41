"""The cells of one sheet as syntax trees: tests in the facts' columns, values in the results'."""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import time

from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.syntax import Node, Unsupported, literal, name
from askfirst.readers.literals import NoFit
from askfirst.readers.tables.atoms import Atom, Notation
from askfirst.readers.tables.commas import alternatives
from askfirst.readers.tables.grid import Grid, Place, tidy
from askfirst.readers.tables.phrases import Vocabulary

MAX_CELL_CHARACTERS = 32_767
"""As many as a worksheet's cell holds."""

_DASHES = ("", "-", "–", "—", "−", "--")
_ANYTHING = (*_DASHES, "*", "any", "(any)", "anything", "any value")
_SIGNS = {"≤": "<=", "⩽": "<=", "≦": "<=", "=<": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "=>": ">="}
_SIGNS |= {"≠": "!=", "<>": "!=", "==": "=", "< =": "<=", "> =": ">="}
_COMPARISON = re.compile(rf"({'|'.join(_SIGNS)}|[<>!]=|[<>=]) ?(.*)")
_RANGE = re.compile(r"([\[(\]]?) ?(.{1,200}?) ?(?:\.{2,3}|…) ?(.{1,200}?) ?([\])\[]?)")
_BOTH = re.compile(r"([<>≤≥][^<>≤≥]+) (?:and|&) ([<>≤≥][^<>≤≥]+)", re.IGNORECASE)
_NEGATION = re.compile(r"not ?\((.*)\)", re.IGNORECASE)
_CALL = re.compile(r'(?:date|time|date and time|duration|today) ?\(.*|@".*')
_USES_INPUT = re.compile(r"(?:^|[ (,])\? ?[-+*/<>=!,).]|^\? \w|[<>=(,] ?\?$")
_LABEL = re.compile(r"[\w ]+-\d+")


class Cells:
    """Reads cells. It keeps each value that it meets, for its column to settle."""

    def __init__(self, grid: Grid, columns: Collection[str], parse: Parser) -> None:
        self._atoms: list[Atom] = []
        self.mentions: dict[str, Place] = {}
        """The columns that formulas name. `?` is the column of the cell itself."""
        self._notation = Notation.of(grid)
        self._columns = columns
        self._parse = parse

    def take_atoms(self) -> list[Atom]:
        """The values met since this was last called."""
        atoms, self._atoms = self._atoms, []
        return atoms

    def tests(self, place: Place, words: Vocabulary | None = None) -> Node | None:
        """A fact's cell, or None if it matches anything. Without `words`, phrases are names."""
        if not isinstance(place.cell, str | None):
            return Node("tests", [self._atom(place.cell, place)])
        text = _text(place)
        if text.lower() in _ANYTHING:
            return None
        if _USES_INPUT.search(text):
            return self._formula(text, place, also="?")
        if words and words.are_stacked(place.cell):
            raise place.error("its lines could be several values: put a comma after each")
        negation = _NEGATION.fullmatch(text)
        tests = self._any_of(negation[1] if negation else text, place, words)
        if not tests:
            raise place.error(f'"{text}" has no value in it')
        return Node("tests", [Node("call", [name("not"), *tests])] if negation else tests)

    def result(self, place: Place) -> Node:
        """A result's cell. It is a formula if it starts with `=`, or does sums with a column."""
        if not isinstance(place.cell, str | None):
            return self._atom(place.cell, place)
        text = _text(place)
        if text in _DASHES:
            return literal(None)
        if _LABEL.fullmatch(text) and self._is_sum(text):
            raise place.error(
                f'"{text}" could be a formula or a name: start a formula with =, '
                "or put a name in double quotes"
            )
        if text.startswith("=") or _CALL.fullmatch(text) or self._is_sum(text):
            return self._formula(text.removeprefix("=").strip(), place)
        return self._atom(text, place)

    def _atom(self, cell: object, place: Place, *, ordered: bool = False) -> Node:
        atom = self._notation.atom(cell if isinstance(cell, str) else place.cell, place)
        atom.ordered = ordered
        self._atoms.append(atom)
        return atom.node

    def _any_of(self, text: str, place: Place, words: Vocabulary | None = None) -> list[Node]:
        try:
            listed = alternatives(text, self._notation.decimal)
            if words:
                listed = [part for each in listed for part in words.spelt_out(each)]
        except NoFit as doubt:
            raise place.error(str(doubt)) from None
        return [self._test(each, place) for each in listed]

    def _test(self, text: str, place: Place) -> Node:
        if text in _DASHES:
            raise place.error(f'"{text}" matches anything, so it cannot be one of several tests')
        if found := _NEGATION.fullmatch(text):
            if "not(" in found[1].lower().replace(" ", ""):
                raise place.error("write the test without one not(...) inside another")
            tests = self._any_of(found[1], place)
            return Node("call", [name("not"), Node("in", [name("?"), Node("tests", tests)])])
        if found := _BOTH.fullmatch(text):
            tests = [self._test(part, place) for part in found.groups()]
            return Node("and", [Node("in", [name("?"), test]) for test in tests])
        if found := _COMPARISON.fullmatch(text):
            sign = _SIGNS.get(found[1], found[1])
            if not found[2] or _COMPARISON.match(found[2]):
                raise place.error(f'"{text}" is not a comparison, such as >= 18')
            end = self._end(found[2], place, ordered=sign not in ("=", "!="))
            return Node("unary", [Node("sign", value=sign), end])
        found = _RANGE.fullmatch(text) if text[0] not in '"“' else None
        if found and (found[1] or re.fullmatch(r"[^a-zA-Z]+", text)):
            if bool(found[1]) != bool(found[4]):
                raise place.error(f'the range "{text}" needs a bracket at each end')
            ends = [self._end(found[at], place, ordered=True) for at in (2, 3)]
            first, last = (end.value for end in ends)
            if isinstance(first, time) and isinstance(last, time) and first > last:
                raise place.error(f"a range cannot run past midnight: write >= {first}, < {last}")
            closing = Node("closed" if found[4] in ("]", "") else "open")
            return Node("from" if found[1] in ("[", "") else "after", [*ends, closing])
        return self._formula(text, place) if _CALL.fullmatch(text) else self._atom(text, place)

    def _end(self, text: str, place: Place, *, ordered: bool) -> Node:
        if _CALL.fullmatch(text) or text in self._columns or self._is_sum(text):
            return self._formula(text, place)
        return self._atom(text, place, ordered=ordered)

    def _is_sum(self, text: str) -> bool:
        """Whether a text does arithmetic with columns, and has no other words."""
        if not re.search(r"\*|[-+/] ?\d|\d ?[-+/]|\w \+ \w", text) or len(text) > 200:
            return False
        if not any(column in text for column in self._columns):
            return False
        try:
            named = _names(self._parse(text))
        except Unsupported:
            return False
        return bool(named) and all(each in self._columns for each in named)

    def _formula(self, text: str, place: Place, *, also: str = "") -> Node:
        try:
            named = _names(self._parse(text))
        except Unsupported as fault:
            raise place.error(f'"{text}" is not a FEEL formula: {fault}') from None
        for each in named:
            if each != also and each not in self._columns:
                raise place.error(f'the formula "{text}" uses "{each}", which is not a column')
            self.mentions.setdefault(each, place)
        return Node("text", value=place.source(text))


def _text(place: Place) -> str:
    text = tidy(place.cell)
    if len(text) > MAX_CELL_CHARACTERS:
        raise place.error(f"a cell may have at most {MAX_CELL_CHARACTERS:,} characters")
    # A spreadsheet needs an apostrophe before text that would be a formula, and may save it.
    return text[1:] if re.match(r"'[-+=<>]", text) and not text.endswith("'") else text


def _names(tree: Node) -> list[str]:
    """The names of values in a formula: not of the functions called, nor of properties."""
    nodes = list(tree.descendants())
    others = {node.children[node.kind == "path"] for node in nodes if node.kind in ("call", "path")}
    return [node.value for node in nodes if node.kind == "name" and node not in others]
