"""Formulas in cells: FEEL, and the spellings of other tools and of everyday arithmetic."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping

from askfirst.problem.operators.feel import BUILTINS
from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.tokens import needs_declaring
from askfirst.readers.literals import DecimalMark
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.grid import Place, key

_LONGEST_SUM = 200
_STRING = r'"(?:[^"\\]|\\.)*+"|`[^`]*`'
_SUBJECT = re.compile(rf"{_STRING}|(?<![\w$])\$(?![\w$]| \d)")
_USES_INPUT = re.compile(r"(?:^|[ (,])\? ?[-+*/<>=!,).≤≥]|^\? \w|[<>=(,] ?\?$")
_SPELLINGS = {
    "==": "=", "&&": " and ", "||": " or ", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=",
    "×": "*", "÷": "/", "−": "-", " x ": " * ", " AND ": " and ", " OR ": " or ",
    "startsWith(": "starts with(", "endsWith(": "ends with(", "len(": "string length(",
    "upper(": "upper case(", "lower(": "lower case(", "MIN(": "min(", "MAX(": "max(",
}  # fmt: skip
_RESPELT = re.compile(
    rf"{_STRING}|(?P<share>(?<![\w.])\d+(?:\.\d+)?) ?%(?P<of> of | ?[*×] ?| x )"
    r"|(?:[*×]| x ) ?(?P<rate>\d+(?:\.\d+)?) ?%|[$€£](?P<money>\d+(?:,\d{3}\b)*)|"
    + "|".join(
        rf"\b{re.escape(s)}" if s[0].isalpha() and s != "×" else re.escape(s) for s in _SPELLINGS
    )
)
_ABOUT_X = re.compile(r"x ?[<>≤≥][^x]+(?: (?:and|or) x ?[<>≤≥][^x]+)?", re.IGNORECASE)
_SUMS = re.compile(r"\*|[-+/] ?\d|\d ?[-+/]|[\w`)] [-+/] [\w`(]|[\w`]\+[\w`]")
_PLAIN_SUM = re.compile(r"[\d.() ]+(?:(?:\*| [+/] )[\d.() ]+)+")
_CALL = re.compile(r'(?P<name>[a-z][a-z ]*?) ?\(.*|@".*')


class Formulas:
    """Recognises formulas, and keeps the names of the columns that they use."""

    def __init__(self, columns: Iterable[str], glossary: Mapping[str, str]) -> None:
        self.mentions: dict[str, Place] = {}
        """`?` is the column of the cell itself."""
        self.columns = {*columns, *glossary.values()}
        self._parse = Parser(self.columns)
        self._spellings = {key(split_heading(title)[0]): title for title in self.columns}
        self._spellings |= {key(alias): title for alias, title in glossary.items()}
        self._spellings |= {key(title): title for title in self.columns}
        names = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True)))
        self._names = re.compile(rf"{_STRING}|(?<![\w.])(?P<name>{names})(?![\w(])", re.IGNORECASE)

    def column(self, text: str) -> str | None:
        """The column that a text is the name of."""
        return self._spellings.get(key(text))

    def names_a_column(self, text: str) -> bool:
        """Whether a column's name is anywhere in a text."""
        return any(found["name"] for found in self._names.finditer(text))

    def about_subject(self, text: str, title: str) -> str:
        """A test with `?` where it had `$` or, in a comparison, x or its own fact's name."""
        if not self.column("x") and _ABOUT_X.fullmatch(text):
            return re.sub("[xX] ?", "", text)
        if "$" in text:
            text = _SUBJECT.sub(lambda found: "?" if found[0] == "$" else found[0], text)
        if not re.search("[<>=≤≥≠]", text[1:]):
            return text
        return self._renamed(text, lambda name, written: "?" if key(name) == title else written)

    def uses_subject(self, text: str) -> bool:
        """Whether a test is a formula about `?`."""
        return bool(_USES_INPUT.search(text))

    def is_formula(self, text: str) -> bool:
        """Whether a text calls one of FEEL's functions, or does arithmetic with columns alone."""
        if len(text) > _LONGEST_SUM or text[:1] in '"“' or not re.search(r"[-+*/(@×÷%]| x ", text):
            return False
        call = _CALL.fullmatch(text)
        if call and call["name"] in (None, "date", "time", "date and time", "duration", "today"):
            return True
        if not (_PLAIN_SUM.fullmatch(text) or self.names_a_column(text)):
            return False
        feel = self._as_feel(text)
        call = _CALL.fullmatch(feel)
        if not (_SUMS.search(feel) or (call and call["name"] in BUILTINS)):
            return False
        try:
            return all(each in self.columns for each in _names(self._parse(feel)))
        except Unsupported:
            return False

    def read(self, text: str, place: Place, decimal: DecimalMark | None, *, also: str = "") -> Node:
        """A formula that may use the columns, and the name `also`. `decimal` is the sheet's."""
        feel = self._as_feel(text)
        doubtful = r"\d,\d|\d\.\d{3}\b" if decimal == "," else r"\d,\d{3}\b"
        if re.search(doubtful, re.sub(_STRING, "", feel)):
            raise place.error(
                f'a number in the formula "{text}" could be read in two ways: leave out its '
                "thousands mark, give decimals a point, and put a space after any other comma"
            )
        try:
            named = _names(self._parse(feel))
        except Unsupported as fault:
            raise place.error(f'"{text}" is not a FEEL formula: {fault}') from None
        for each in named:
            if each != also and each not in self.columns:
                raise place.error(f'the formula "{text}" uses "{each}", which is not a column')
            self.mentions.setdefault(each, place)
        return Node("text", value=place.source(feel))

    def _renamed(self, text: str, rename: Callable[[str, str], str]) -> str:
        def one(found: re.Match[str]) -> str:
            name = found["name"] and self.column(found["name"])
            return rename(name, found[0]) if name else found[0]

        return self._names.sub(one, text)

    def _as_feel(self, text: str) -> str:
        def spelt(name: str, written: str) -> str:
            if name != written and written in ("x", "date", "time"):
                return written
            return f"`{name}`" if needs_declaring(name) else name

        return _RESPELT.sub(_respelt, self._renamed(text, spelt))


def _respelt(found: re.Match[str]) -> str:
    if found["share"]:
        return f"({found['share']} / 100) * "
    if found["rate"]:
        return f"* ({found['rate']} / 100)"
    return found["money"].replace(",", "") if found["money"] else _SPELLINGS.get(found[0], found[0])


def _names(tree: Node) -> list[str]:
    """The names of values in a formula: not of the functions called, nor of properties."""
    nodes = list(tree.descendants())
    others = {node.children[node.kind == "path"] for node in nodes if node.kind in ("call", "path")}
    return [node.value for node in nodes if node.kind == "name" and node not in others]
