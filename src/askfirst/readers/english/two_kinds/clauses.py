"""A story as a row of short clauses, and the amounts in them."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.phrases import Phrase, Piece, Single, read_pieces
from askfirst.readers.english.words.tables import word_set
from askfirst.readers.english.words.verbs import ASKING

_BREAKS = word_set(", : ( ) and or but so if when while whereas where")
_QUESTION_WORDS = frozenset({"how-many", "how-much", "how", "what"})


@dataclass(slots=True, eq=False)
class Clause:
    """What stands between two commas or conjunctions."""

    sentence: int
    link: str = ""
    pieces: list[Piece] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    verbs: list[str] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)
    """All its words, in their plain forms."""
    after_question: bool = False
    """Whether "and" ties it to a question, as in "find this and the number of that"."""

    @property
    def span(self) -> Span:
        """Where it stands."""
        return Span(self.pieces[0].extent.start, self.pieces[-1].extent.end)

    @property
    def asks(self) -> bool:
        """Whether it is a question, or an order to find something."""
        first = self.pieces[0]
        if not isinstance(first, Single):
            return self.after_question and first.head == "number"
        ordered = first.token.text in ASKING and not words.METHOD & self.cues
        return first.text in _QUESTION_WORDS or (ordered and bool(self.phrases))

    @property
    def compares(self) -> bool:
        """Whether it has a word such as "than" or "twice"."""
        return not words.COMPARING.isdisjoint(self.cues)

    def add(self, piece: Piece) -> None:
        """Take in the next phrase or word."""
        self.pieces.append(piece)
        if isinstance(piece, Phrase):
            piece.stretch = len(self.verbs)
            self.phrases.append(piece)
            self.cues.update(piece.words, (piece.preposition, piece.determiner))
        else:
            self.cues.add(piece.text)
            self.verbs += [piece.text] * piece.is_verb


@dataclass(frozen=True, slots=True, eq=False)
class Amount:
    """A number, and where it stands."""

    value: Fraction
    unit: str
    """What it counts or measures; "" if the text does not say."""
    token: Token
    phrase: Phrase
    clause: Clause

    @property
    def sized(self) -> bool:
        """Whether it describes a noun, as in "5-dollar bills"."""
        return self.token is self.phrase.size

    @property
    def span(self) -> Span:
        """The number with the rest of its phrase."""
        return Span(self.token.start, max(t.end for t in (self.token, *self.phrase.tokens)))

    @property
    def before(self) -> list[Phrase]:
        """The phrases of its clause that come before it."""
        return self.clause.phrases[: self.clause.phrases.index(self.phrase)]

    @property
    def after(self) -> list[Phrase]:
        """The phrases of its clause that come after it."""
        return self.clause.phrases[self.clause.phrases.index(self.phrase) + 1 :]


def read_clauses(sentences: list[list[Token]]) -> list[Clause]:
    """The clauses of all the sentences, in order."""
    clauses: list[Clause] = []
    for sentence, tokens in enumerate(sentences):
        pieces = read_pieces(tokens)
        clauses.append(Clause(sentence))
        for at, piece in enumerate(pieces):
            if isinstance(piece, Single) and piece.text in _BREAKS:
                if not (piece.text in ("and", "or") and _join(clauses[-1], pieces[at + 1 :])):
                    asked = piece.text == "and" and bool(clauses[-1].pieces) and clauses[-1].asks
                    clauses.append(Clause(sentence, piece.text, after_question=asked))
                continue
            if _starts_anew(clauses[-1], piece):
                clauses.append(Clause(sentence))
            clauses[-1].add(piece)
    return [clause for clause in clauses if clause.pieces]


def amounts_in(clauses: list[Clause]) -> list[Amount]:
    """Every number in the story, in order."""
    return [
        Amount(token.value, _unit(token, phrase, clause), token, phrase, clause)
        for clause in clauses
        for phrase in clause.phrases
        for token in (phrase.number, phrase.size)
        if token is not None and token.value is not None
    ]


def _unit(token: Token, phrase: Phrase, clause: Clause) -> str:
    if token is phrase.size:
        unit = token.text.partition("-")[2]
        return words.SIZE_UNITS.get(unit, unit)
    if not phrase.words and phrase.preposition == "of":
        before = clause.phrases[: clause.phrases.index(phrase)]
        return "person" if before and before[-1].head in words.PARTIES else ""
    return "" if phrase.head in words.IN_ALL else phrase.head


def _starts_anew(clause: Clause, piece: Piece) -> bool:
    """Whether a question, or a second price, begins with no comma before it."""
    if isinstance(piece, Single):
        return piece.text in _QUESTION_WORDS
    if not (_is_money(piece) and clause.phrases and not piece.preposition):
        return False
    last = clause.pieces[-1]
    named = isinstance(last, Phrase) and last.preposition in ("for", "per") and not last.number
    return named and any(map(_is_money, clause.phrases))


def _is_money(phrase: Phrase) -> bool:
    return phrase.number is not None and phrase.head in words.MONEY_UNITS


def _join(clause: Clause, following: list[Piece]) -> bool:
    """Make partners of the phrases on each side of "and", unless a new clause begins there."""
    if not (clause.pieces and following):
        return False
    left, right = clause.pieces[-1], following[0]
    if not (isinstance(left, Phrase) and isinstance(right, Phrase) and left.words and right.words):
        return False
    if right.number or _is_money(left) or (left.number and right.determiner):
        return False
    unfinished = (left.size and right.size) or (left.number and not left.plural and right.plural)
    if not (clause.asks or unfinished) and _goes_on(clause, following):
        return False
    left.partner = right
    return True


def _goes_on(clause: Clause, following: list[Piece]) -> bool:
    """Whether the words after "and" have a verb, or an amount, to match one before it."""
    units = {phrase.head for phrase in clause.phrases if phrase.number}
    for piece in following[1:]:
        if isinstance(piece, Single) and piece.text in _BREAKS:
            break
        if isinstance(piece, Phrase) and piece.number:
            return bool(units) and (piece.head in units or not piece.head)
        if isinstance(piece, Single) and piece.is_verb and _is_finite(piece) and clause.verbs:
            return bool(units)
    return False


def _is_finite(verb: Single) -> bool:
    return "ing" not in verb.token.word.forms
