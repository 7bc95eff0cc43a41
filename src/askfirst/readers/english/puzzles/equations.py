"""A puzzle's readings as one Problem."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Literal, TypeAlias

from askfirst.problem import (
    Choice,
    Const,
    Constraint,
    Expr,
    Goal,
    Problem,
    Ref,
    Source,
    Variable,
    Wording,
    op,
)
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import names
from askfirst.problem.printing import written
from askfirst.problem.values import exact
from askfirst.readers.english.puzzles.chart import TooAmbiguous
from askfirst.readers.english.puzzles.sentences import Sentence, sentences_of
from askfirst.readers.english.puzzles.terms import LETTERS, SOLVE, Term, parts
from askfirst.readers.english.puzzles.unknowns import WANTED, NotAPuzzle, Unknowns, unknowns_of
from askfirst.readers.english.syntax.tokens import Token

MAX_CHOICES = 4
"""The most readings of one sentence that are put to the user."""

DIFFERENCE = "The difference of two expressions is the first less the second"
_ANSWER = "answer"
_WORKED_OUT: Term = ("worked out",)
_Sign: TypeAlias = Literal["signed", "unsigned", "by convention"]


def read_puzzle(text: str, tokens: list[list[Token]], *, strict: bool) -> Problem | None:
    """The Problem, if the whole text is a puzzle about numbers."""
    try:
        sentences = sentences_of(text, tokens)
        if not sentences:
            return None
        items = [item for sentence in sentences for item in sentence.readings[0]]
        words = [word.text for sentence in sentences for word in sentence.words]
        sheet = _Sheet(unknowns_of(items, words), strict=strict)
        for sentence in sentences:
            sheet.add(sentence)
        return sheet.problem(text)
    except (NotAPuzzle, TooAmbiguous):
        return None


def _looks_rounded(number: Fraction) -> bool:
    """Whether a decimal, as 0.667, may stand for a fraction, which would give another answer."""
    places = next((n for n in range(2, 20) if 10**n % number.denominator == 0), None)
    near = number.limit_denominator(3 if places == 2 else 12)
    return places is not None and near != number and abs(near - number) < Fraction(1, 10**places)


def _is_count(expr: Expr) -> bool:
    return isinstance(expr, Const) and type(expr.value) is int and expr.value > 0


def _is_name(term: Term) -> bool:
    return term[0] in ("the", "all")


def _wanted(reading: Term) -> tuple[Term, ...]:
    """The unknowns that a sentence asks for, with _WORKED_OUT for anything else."""
    asked = [term for item in reading if item[0] == "ask" for term in item[1:]]
    inside = [p for item in reading for p in parts(item) if p[0] == "the" and p[1] in WANTED]
    if asked and inside:
        raise NotAPuzzle
    return tuple(term if _is_name(term) else _WORKED_OUT for term in asked or inside)


def _as_asked(term: Term) -> Term:
    """A difference that is asked for between two of the numbers is the gap between them."""
    if term[0] == "difference" and all(p[0] == "the" and p[1] not in LETTERS for p in term[1:]):
        return ("distance", *term[1:])
    return term


class _Sheet:
    """The equations so far."""

    def __init__(self, unknowns: Unknowns, *, strict: bool) -> None:
        self._unknowns = unknowns
        self._strict = strict
        self._variables = {each.name: each for each in (*unknowns.numbers, *unknowns.others)}
        self._constraints = list(unknowns.implied)
        self._goals: list[Goal] = []
        self._to_solve: Source | None = None

    def problem(self, text: str) -> Problem:
        if self._to_solve and not self._goals:
            numbers = self._unknowns.numbers
            self._goals = [
                Goal(n.name, Ref(n.name), n.label, source=self._to_solve) for n in numbers
            ]
        if not self._goals:
            raise NotAPuzzle
        return Problem(
            "text", text, self._variables, tuple(self._goals), {}, tuple(self._constraints)
        )

    def add(self, sentence: Sentence) -> None:
        """Take in one sentence. If its readings differ, a choice guards each."""
        source, readings = sentence.source, sentence.readings
        self._ask(readings, source)
        signs: tuple[_Sign, ...] = ("signed", "unsigned") if self._strict else ("signed",)
        candidates = [
            (each, self._equations(each, sign)) for each, sign in product(readings, signs)
        ]
        distinct = {
            self._fingerprint(equations) if candidates[1:] else None: (reading, equations)
            for reading, equations in candidates
        }
        if len(distinct) > MAX_CHOICES:
            raise NotAPuzzle
        if len(distinct) > 1:
            self._offer([equations for _, equations in distinct.values()], source)
            return
        ((reading, _),) = distinct.values()
        for equation in self._equations(reading, "by convention"):
            self._constraints.append(Constraint(equation, "stated", source.text, source))

    def _offer(self, readings: Sequence[list[Expr]], source: Source) -> None:
        name = f"reading_{source.start}"
        by_label = {" and ".join(map(self._written, reading)): reading for reading in readings}
        labels = sorted(by_label, key=len)
        if len(labels) < len(readings):
            raise NotAPuzzle
        self._variables[name] = Variable(
            name,
            "choice",
            f"the meaning of “{source.text}”",
            choices=tuple(Choice(label, label) for label in labels),
            askable=True,
            family="ambiguous_reading",
            wording=Wording("more_than_what", {"words": source.text}, (source.text,)),
        )
        for label, reading in by_label.items():
            other = op("not", op("eq", Ref(name), Const(label)))
            guarded = (op("or", other, equation) for equation in reading)
            self._constraints += (
                Constraint(each, "stated", source.text, source) for each in guarded
            )

    def _written(self, equation: Expr) -> str:
        text = written(equation, lambda name: self._variables[name].label.removeprefix("the "))
        if text is None:
            raise NotAPuzzle
        return text

    def _ask(self, readings: Sequence[Term], source: Source) -> None:
        """Record the sentence's question, if it is one."""
        asked = {_wanted(reading) for reading in readings}
        if len(asked) > 1:
            raise NotAPuzzle
        if SOLVE[0] in readings[0]:
            self._to_solve = source
        wanted = asked.pop()
        if wanted and self._goals:
            raise NotAPuzzle
        self._goals += (goal for term in wanted for goal in self._goals_for(term, source))
        if len({goal.name for goal in self._goals}) < len(self._goals):
            raise NotAPuzzle

    def _goals_for(self, term: Term, source: Source) -> Iterator[Goal]:
        if term == _WORKED_OUT:
            self._variables[_ANSWER] = Variable(_ANSWER, "number", "the answer")
        exprs = [Ref(_ANSWER)] if term == _WORKED_OUT else self._operands([term], "signed")
        for expr in exprs:
            name = expr.name if isinstance(expr, Ref) else term[1]
            label = self._variables[name].label if name in self._variables else f"the {name} number"
            yield Goal(name, expr, label, "percent" if name == "percent" else None, source=source)

    def _equations(self, reading: Term, sign: _Sign) -> list[Expr]:
        equations: list[Expr] = []
        for kind, *terms in reading:
            if kind == "eq":
                equations.append(op("eq", *(self._expr(term, sign) for term in terms)))
            elif kind == "ask" and not _is_name(terms[0]):
                equations.append(op("eq", Ref(_ANSWER), self._expr(_as_asked(terms[0]), sign)))
        return equations

    def _operands(self, terms: Sequence[Term], sign: _Sign) -> list[Expr]:
        if terms[0][0] == "all" and len(terms) == 1:
            return self._unknowns.all()
        return [self._expr(term, sign) for term in terms]

    def _expr(self, term: Term, sign: _Sign) -> Expr:
        kind, *inside = term
        if kind in ("number", "fraction"):
            if self._unknowns.numbers and _looks_rounded(Fraction(inside[0])):
                raise NotAPuzzle
            return Const(exact(inside[0]))
        if kind == "the":
            return self._unknowns.the(inside[0])
        if kind in ("all", "result"):
            raise NotAPuzzle
        operands = self._operands(inside, sign)
        if kind == "bracket":
            return operands[0]
        if kind == "mean":
            return op("div", op("add", *operands), Const(len(operands)))
        if kind in ("difference", "distance"):
            sign = "unsigned" if kind == "distance" else sign
            return self._difference(operands, sign, of_group=inside[0][0] == "all")
        if kind == "mod" and not all(map(_is_count, operands)):
            raise NotAPuzzle  # Schools differ on the remainders of other numbers.
        if kind == "quotient":
            quotient = op("div", *operands)
            if not names(quotient) and type(Evaluation({}, {})(quotient)) is not int:
                raise NotAPuzzle  # The whole part alone may be meant.
            return quotient
        return op("mul" if kind == "beside" else kind, *operands)

    def _difference(self, operands: Sequence[Expr], sign: _Sign, *, of_group: bool) -> Expr:
        if len(operands) != 2:
            raise NotAPuzzle
        if of_group and self._unknowns.ascending:
            return op("sub", operands[1], operands[0])
        gap = op("sub", *operands)
        if sign == "unsigned" or of_group or not names(gap):
            return op("abs", gap)
        if sign == "signed":
            return gap
        # A variable of its own, so that a proof which rests on the convention reports it.
        name = f"difference_{len(self._variables)}"
        self._variables[name] = Variable(name, "number", "the difference")
        self._constraints.append(Constraint(op("eq", Ref(name), gap), "convention", DIFFERENCE))
        return Ref(name)

    def _fingerprint(self, equations: Sequence[Expr]) -> Hashable:
        """Equal for readings that say the same, as both sides agree wherever they are tried."""
        sides = [side for each in equations for side in getattr(each, "args", ())]
        trials = (
            Evaluation({name: trial * (at + 2) ** 2 for at, name in enumerate(self._variables)}, {})
            for trial in (
                Fraction(10007, 13),
                Fraction(-30011, 17),
                Fraction(7, 1009),
                Fraction(-1, 53),
            )
        )
        return tuple(tuple(map(evaluate, sides)) for evaluate in trials)
