"""Two kinds whose worths go without saying: coins, and things with legs or wheels."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Clause
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.names import Name
from askfirst.readers.english.two_kinds.phrases import Phrase
from askfirst.readers.english.words.kinds import PARTS, is_a
from askfirst.readers.english.words.measures import COINS


def natural_pairs(clauses: list[Clause]) -> Iterator[Pair]:
    """The two sorts of coin, animal or vehicle that a story lists, if it has no third."""
    heads = {phrase.head for clause in clauses for phrase in clause.phrases}
    for unit, worths in _tables(heads).items():
        listed = _listed(clauses, worths)
        if listed is None or worths[listed[0].head] == worths[listed[1].head]:
            continue
        others = heads.intersection(worths) - {phrase.head for phrase in listed}
        if all(is_a(noun, "person") for noun in others):
            first, second = (
                Kind(Name(frozenset({p.head}), p), Fraction(worths[p.head]), unit) for p in listed
            )
            yield Pair((first, second))


def _tables(heads: set[str]) -> dict[str, dict[str, int]]:
    """The usual worths, by each unit that the story could be counting."""
    tables = {"cent": COINS} | {part: PARTS[part] for part in PARTS if part in heads}
    if "head" in heads or "leg" in heads:
        birds = {noun: PARTS["leg"]["bird"] for noun in heads if is_a(noun, "bird")}
        tables["foot" if "foot" in heads else "leg"] = birds | PARTS["leg"]
    return tables


def _listed(clauses: list[Clause], worths: dict[str, int]) -> tuple[Phrase, Phrase] | None:
    """Two that are joined by "and", compared, asked for, or told as "some" and "the rest"."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    pairs = [(phrase, phrase.partner) for phrase in phrases if phrase.partner]
    parallel = [c for c in clauses if c.asks or c.compares or words.PARTITIVES & c.cues]
    pairs += pairwise(p for clause in parallel for p in clause.phrases if p.head in worths)
    return next((both for both in pairs if all(p.head in worths for p in both)), None)
