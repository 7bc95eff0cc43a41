"""The steps of reading a story about two kinds."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain

from askfirst.problem import Problem
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.two_kinds.audit import audit
from askfirst.readers.english.two_kinds.clauses import Amount, Clause, amounts_in, read_clauses
from askfirst.readers.english.two_kinds.comparison import find_comparison
from askfirst.readers.english.two_kinds.equations import Reading, two_equations
from askfirst.readers.english.two_kinds.goals import find_goals
from askfirst.readers.english.two_kinds.kinds import Pair
from askfirst.readers.english.two_kinds.natures import natural_pairs
from askfirst.readers.english.two_kinds.phrases import Misfit, require
from askfirst.readers.english.two_kinds.rates import stated_pairs
from askfirst.readers.english.two_kinds.screen import may_fit
from askfirst.readers.english.two_kinds.totals import find_totals


def read_two_kinds(sentences: list[list[Token]], setting: Setting) -> Problem | None:
    """The Problem, if every number and question has its place in a story of two kinds."""
    if not may_fit(sentences):
        return None
    try:
        clauses = read_clauses(sentences)
    except Misfit:
        return None
    amounts = amounts_in([clause for clause in clauses if not clause.compares])
    for pair in chain(stated_pairs(clauses, amounts), natural_pairs(clauses)):
        with suppress(Misfit):
            return two_equations(_read(pair, clauses, amounts), setting)
    return None


def _read(pair: Pair, clauses: list[Clause], amounts: list[Amount]) -> Reading:
    totals = find_totals(pair, amounts)
    pair = totals.widened(pair)
    asked = find_goals(pair, clauses, amounts)
    comparisons = [find_comparison(pair, clause) for clause in clauses if clause.compares]
    require(len(comparisons) < 2)
    audit(pair, totals, clauses)
    return Reading(pair, totals, comparisons[0] if comparisons else None, asked, clauses)
