"""The cells of one column as syntax trees: tests for a fact, and values for a result."""

from __future__ import annotations

import re
from datetime import date
from functools import partial

from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.literals import NoFit, is_date, read_number
from askfirst.readers.sheets import Formatted
from askfirst.readers.tables.atoms import Atom, Notation
from askfirst.readers.tables.commas import alternatives
from askfirst.readers.tables.formulas import Formulas
from askfirst.readers.tables.grid import ANYTHING, DASHES, Place, tidy
from askfirst.readers.tables.lookalikes import refuse_as_result, refuse_as_test
from askfirst.readers.tables.phrases import Vocabulary, as_pattern
from askfirst.readers.tables.ranges import Comparison, as_comparison, as_month, in_symbols
from askfirst.readers.tables.trees import interval, negation, overlap, passing, refusal

MATCHES_ALL = '"{}" matches every value: for a range, put "and" between its ends'
MAX_CELL_CHARACTERS = 32_767
"""As many as a worksheet's cell holds."""

_INTERVAL = re.compile(
    r"([\[(\]]) ?(-?\d+(?:\.\d+)?) ?(?:, |;|,(?!\d{3}\b)) ?(-?\d+(?:\.\d+)?) ?([\])\[])"
)
_BOTH = re.compile(r"([<>≤≥!][^<>≤≥]+) (?:and|&&?) ([<>≤≥!].+)", re.IGNORECASE)
_NEGATION = re.compile(r"not ?\((.*)\)", re.IGNORECASE)
_SIMPLE_SUBJECT = re.compile(r"\? ?((?:[<>!=]=|<>|[<>=≤≥≠])[^?<>=&|]+)")
_UNDECIDED = re.compile(
    r"\?+|xxx+|nan|-?inf|#{3,}|t\.?b\.?[acd]\.?\?*|to ?do|to be (?:confirmed|decided"
    r"|determined|agreed)"
    r"|[$€£]?\d.{0,20}(?:\?|\btbc\)?)",
    re.IGNORECASE,
)
_TOLERANCE = re.compile(r"(-?\d[\d.,]*[^±+%]{0,8}?) ?(?:±|\+/-) ?(\d[\d.,]*[^%]{0,8})")
_OF_MONTHS = re.compile("month|period|term|intake|cohort|version|release")
_LABEL = re.compile(r"[\w ]+-\d+")
_IN_THE_RED = re.compile(r"\(([$€£]?\d[\d,]*\.\d\d|[$€£]\d[\d,]*)\)")


class Cells:
    """Reads cells. It keeps each value that it meets, for its column to settle."""

    def __init__(self, notation: Notation, formulas: Formulas) -> None:
        self.atoms: list[Atom] = []
        self._notation = notation
        self._formulas = formulas
        self._formula = partial(formulas.read, decimal=notation.decimal)

    def tests(self, place: Place, words: Vocabulary | None = None) -> Node | None:
        """A fact's cell, or None if it matches anything. Without `words`, phrases are names."""
        if not isinstance(place.cell, str | Formatted | None):
            return Node("tests", [self._atom(place.cell, place)])
        text = _text(place)
        if text.lower() in ANYTHING:
            return None
        try:
            return self._tests(text, place, words)
        except NoFit as doubt:
            raise place.error(str(doubt)) from None

    def _tests(self, text: str, place: Place, words: Vocabulary | None) -> Node:
        if words and not words.is_declared(text):
            if isinstance(place.cell, Formatted) or not _OF_MONTHS.search(self._notation.title):
                text = as_month(text) or text
            text = as_pattern(text) or self._formulas.about_subject(text, self._notation.title)
            if (simple := _SIMPLE_SUBJECT.fullmatch(text)) and " or " not in text:
                text = simple[1]
            if words.are_stacked(place.cell):
                raise NoFit("its lines could be several values: put a comma after each")
            text = words.as_a_whole(text)
        if self._formulas.uses_subject(text) and not as_comparison(text):
            return self._formula(text, place, also="?")
        negated = _NEGATION.fullmatch(text)
        tests = self._any_of(negated[1] if negated else text, place, words)
        if not tests:
            raise NoFit(f'"{text}" has no value in it')
        return Node("tests", [negation(*tests)] if negated else tests)

    def result(self, place: Place) -> Node:
        """A result's cell. It is a formula if it starts with `=`, or does sums with a column."""
        if not isinstance(place.cell, str | None):
            return self._atom(place.cell, place)
        text = _text(place)
        if text in DASHES:
            return literal(None)
        if _UNDECIDED.fullmatch(text):
            return refusal(f"the result in {place.name} is “{text}”")
        is_formula = self._formulas.is_formula(text)
        if is_formula and _LABEL.fullmatch(text):
            raise place.error(
                f'"{text}" could be a formula or a name: start a formula with =, '
                "or put a name in double quotes"
            )
        if is_formula or text.startswith("="):
            return self._formula(text.removeprefix("=").strip(), place)
        if owed := _IN_THE_RED.fullmatch(text):
            text = f"-{owed[1]}"
        node = self._atom(text, place)
        if node.value == text:
            refuse_as_result(text, place, names_a_column=self._formulas.names_a_column(text))
        return node

    def _atom(self, cell: object, place: Place, relation: str = "=") -> Node:
        atom = self._notation.atom(cell if isinstance(cell, str) else place.cell, place)
        atom.relation, atom.ordered = relation, relation[0] in "<>"
        if atom.kind == "string" and atom.ordered:
            number = read_number(atom.text) if cell == atom.text else None
            atom.node.value = atom.node.value if number is None else number
        elif (
            atom.kind == "string"
            and isinstance(shown := place.cell, Formatted)
            and not isinstance(shown.value, date)
        ):
            atom.node.value = shown.value  # The words are its format's, and no unit.
        self.atoms.append(atom)
        return atom.node

    def _any_of(self, text: str, place: Place, words: Vocabulary | None = None) -> list[Node]:
        if (found := _INTERVAL.fullmatch(text)) and found[1] + found[4] not in ("[]", "()"):
            text = "{}{}..{}{}".format(*found.groups())
        tests = []
        for each in alternatives(text, self._notation.decimal):
            declared = not words or words.is_declared(each)
            for part in words.spelt_out(each) if words else [each]:
                tests.append(self._test(part, place, plain=declared))
        if overlap(tests):
            if "," in text and not re.search("[<>≤≥]| or ", text) and (ends := as_comparison(text)):
                return [self._worded(text, ends, place)]
            raise NoFit(MATCHES_ALL.format(text))
        return tests

    def _test(self, text: str, place: Place, *, plain: bool = False) -> Node:
        """One of a cell's alternatives. If `plain`, words that sound like a test are a name."""
        if text in DASHES:
            raise NoFit(f'"{text}" matches anything, so it cannot be one of several tests')
        if found := _NEGATION.fullmatch(text):
            if "not(" in found[1].lower().replace(" ", ""):
                raise NoFit("write the test without one not(...) inside another")
            return negation(passing(*self._any_of(found[1], place, Vocabulary())))
        if not (plain or is_date(text)) and (ends := as_comparison(text)):
            return self._worded(text, ends, place)
        if found := _TOLERANCE.fullmatch(text):
            middle, spread = (self._atom(found[at], place, ">=") for at in (1, 2))
            sums = [Node("arithmetic", [middle, Node("sign", value=s), spread]) for s in "-+"]
            return interval(*sums)
        if found := _BOTH.fullmatch(text):
            return Node("and", [passing(self._test(part, place)) for part in found.groups()])
        if ends := in_symbols(text):
            return self._compared(ends, place)
        if plain and not self._formulas.is_formula(text):
            return self._atom(text, place)
        return self._end(text, place, "=", named=False)

    def _worded(self, text: str, ends: list[Comparison], place: Place) -> Node:
        before, ends = len(self.atoms), sorted(ends, key=lambda end: end.sign[0] == "<")
        if len(ends) == 2 and any(re.fullmatch(r"0\d+", end.value) for end in ends):
            raise NoFit(f'"{text}" could be a range or a code: write [1..5], or put it in "quotes"')
        test = self._compared(ends, place)
        for atom in self.atoms[before:]:
            atom.loose = not re.search("[<>≤≥]", text)
        return test

    def _compared(self, ends: list[Comparison], place: Place) -> Node:
        """One comparison, or the range from the first to the second."""
        before, signs = len(self.atoms), [end.sign for end in ends]
        nodes = [self._end(value, place, sign) for sign, value in ends]
        if len(ends) == 1:
            return Node("unary", [Node("sign", value=signs[0]), *nodes])
        if len(self.atoms) == before + 2:
            self.atoms[-1].lower = self.atoms[-2]
        return interval(*nodes, with_low=signs[0] == ">=", with_high=signs[1] == "<=")

    def _end(self, text: str, place: Place, relation: str, *, named: bool = True) -> Node:
        """What a test compares with. If `named`, it may be just the name of a column."""
        may_be_one = named or text.endswith(")") or text[0] == "@"
        if (named and self._formulas.column(text)) or (
            may_be_one and self._formulas.is_formula(text)
        ):
            return self._formula(text, place)
        node = self._atom(text, place, relation)
        if node.value == text and relation[0] not in "<>":
            refuse_as_test(text)
        return node


def _text(place: Place) -> str:
    text = tidy(place.cell)
    if len(text) > MAX_CELL_CHARACTERS:
        raise place.error(f"a cell may have at most {MAX_CELL_CHARACTERS:,} characters")
    # A spreadsheet needs an apostrophe before text that would be a formula, and may save it.
    return text[1:] if re.match(r"'[-+=<>\d]", text) and not text.endswith("'") else text
