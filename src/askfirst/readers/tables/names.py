"""Which words in a fact's column are surely names, so that any other value may pass them by.

A name is made of plain words alone. Any other text is a *phrase*: it matches itself, but it may
also be a test that nobody has taught the reader. No value passes a phrase unless the table or the
user has said that the two differ.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from askfirst.problem import OTHER
from askfirst.readers.feel.syntax import Node
from askfirst.readers.literals import singular
from askfirst.readers.tables.atoms import Atom
from askfirst.readers.tables.grid import Grid, key
from askfirst.readers.tables.trees import among, refuse_when

MAX_COMPARED = 1_000_000
"""Pairs of a phrase and a word that it may cover, in one column."""

# A language has few words with which to build a test, and gains no new ones.
_GRAMMAR = """
no not non none nor neither never without sans except excluding excl ex bar barring besides save
other others else rest remaining remainder unlisted unspecified misc miscellaneous various etc
all any anything anyone every everything each both either some most many several few multiple
only just but unless if when where whichever whatever or is are has have with like similar same
than more less fewer over under above below before after between within beyond outside inside
up upward upwards onward onwards down downwards plus minus min max minimum maximum least
from to until till through thru around near higher lower greater better worse
older younger later earlier bigger smaller larger
regardless irrespective unimportant immaterial whoever wherever
include includes including incl contain contains containing mention mentions mentioning
starts starting begins beginning ends ending prefix suffix keyword matching matches
nicht kein keine außer ausser ohne alle alles andere sonst sonstige sonstiges übrige oder und ab bis
pas sauf hors tous toutes tout autre autres reste ou et excepto salvo menos sin todos todas
cualquier otro otros otra otras resto demás tranne eccetto tutti tutte altro altri altre qualsiasi
não exceto outro outros outras demais qualquer niet geen behalve overig overige anders
inte ej utom alla övriga övrigt annat ikke andre øvrige nie oprócz inne pozostałe muu muut
не кроме все другие другое прочие прочее остальные
"""
# Words that stand for many of the values that their column may be given.
_GROUPS = """
eu eea efta eurozone schengen europe european asia africa americas oceania scandinavia nordics
benelux emea apac latam gcc world worldwide international overseas abroad foreign domestic
weekday weekdays weekend weekends midweek workday workdays spring summer autumn fall winter
"""
_NOT_PLAIN = frozenset((_GRAMMAR + _GROUPS).casefold().split())
_MARKS = ("x", "na", "n/a", "n.a.")
"""Alone in a cell, these may stand for anything."""
_NEGATIONS = frozenset(("no", "not", "non", "without", "with"))
_APART = (
    {"weekday", "weekend"},
    {"domestic", "international"},
    {"uk", "eu", "non"},
    {"uk", "overseas", "oversea"},
    {"spring", "summer", "autumn", "fall", "winter"},
)
_HEADS_A_TEST = re.compile(
    r"\b(?:prefix|suffix|keywords?|contains?|(?:starts|begins|ends) with|not|except|exclud\w+"
    r"|min(?:imum)?|max(?:imum)?|at (?:least|most)|up to)\b"
)
_SHAPES = re.compile(
    r"^[\d.]|[^\W\d]-[^\W\d]|^-|-$| -|- |\dx|xx|^[qh][1-4]$| (?:and|&) \S+ "
    r"|以外|以上|以下|其他|その他|기타"
)
"""Of plain characters, but as ranges, wildcards and lists are written."""
_SHORTEST_SLIP = 4
_ONE_HIT = ("first", "unique")


def words_of(text: str) -> list[str]:
    """The words and numbers of a text, in lower case."""
    return re.findall(r"[^\W_]+", key(text))


def is_plain(text: str) -> bool:
    """Whether a text has only letters, digits and the marks inside names, and no grammar."""
    said = key(text)
    lettered = said.isalpha() or all(
        each in " '-.&_" or unicodedata.category(each)[0] in "LMN" for each in said
    )
    return (
        lettered
        and said not in _MARKS
        and not _SHAPES.search(said)
        and _NOT_PLAIN.isdisjoint(words_of(said))
    )


def phrases_among(
    title: str, atoms: Sequence[Atom], column: Callable[[str], str | None]
) -> set[Atom]:
    """The atoms of a column of words that are not surely names. `column` finds one by its name."""
    bare = [atom for atom in atoms if not atom.quoted and atom.node.value not in (None, OTHER)]
    if _HEADS_A_TEST.search(key(title)):
        return set(bare)
    words = [atom for atom in bare if not atom.text.isdecimal()]
    counted = len(words) < len(bare)  # Beside 1 and 2, any word may stand for some numbers.
    return {
        atom
        for atom in words
        if not is_plain(atom.text)
        or column(atom.text)
        or (counted and not re.search(r"\d", atom.text))
    }


def guard_names(
    grid: Grid, index: int, tests: Sequence[Node | None], atoms: Sequence[Atom], phrases: set[Atom]
) -> None:
    """Make a cell refuse each other word of its column that it may cover, or be a slip for.

    Two words are known to differ if there are rules for both that agree in all their other tests.
    """
    values = (atom.node.value for atom in atoms if atom.node.value != OTHER)
    named = {value: _stems(value) for value in values if isinstance(value, str)}
    one_hit = grid.policy in _ONE_HIT
    slips = {} if one_hit and len(grid.inputs) == 1 else _slips(named)
    suspects = [a for a in atoms if a in phrases or (a.node.value in slips and not a.quoted)]
    suspects = [atom for atom in suspects if atom.node.kind == "literal"]
    if not suspects:
        return
    rules = _Rules(grid, index, tests)
    singles = {words[0] for words in named.values() if len(words) == 1}
    untested, budget = named.keys() - rules.last.keys(), MAX_COMPARED
    for atom in suspects:
        leaf = atom.node
        contexts = rules.contexts.get(leaf, ())
        evident = one_hit or not _has_grammar(atom.text)
        beside = [rules.words[each] for each in contexts if evident]
        if not contexts or any(len(each) >= len(named) for each in beside):
            continue
        doubted = set(slips.get(leaf.value, ()))
        if atom in phrases:
            doubted |= untested | _within_reach(atom.text, named, singles)
        if (budget := budget - len(doubted)) < 0:
            raise atom.place.error(
                "too many cells of this column could be tests as well as names: "
                'put the names in "quotes", or list them as its Allowed values'
            )
        doubted = {each for each in doubted if not any(each in words for words in beside)}
        if one_hit and not all(map(any, contexts)):  # It would hide every later rule for the word.
            doubted = {each for each in doubted if rules.last.get(each, 0) <= rules.first[leaf]}
        if doubted := doubted - {leaf.value}:
            reason = (
                f"“{atom.text}” in {atom.place.name} may be meant to cover this case: "
                'list the values that it covers, or put it in "quotes" if it is a name'
            )
            refuse_when(leaf, among(sorted(doubted)), reason)


class _Rules:
    """Where the words of one column stand. A context is a rule's tests in the other columns."""

    def __init__(self, grid: Grid, index: int, tests: Sequence[Node | None]) -> None:
        self.contexts: dict[Node, set[tuple[str, ...]]] = defaultdict(set)
        self.words: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self.first: dict[Node, int] = {}
        self.last: dict[str, int] = {}
        for at, (row, test) in enumerate(zip(grid.rules, tests, strict=True)):
            context = grid.context(row, index)
            for leaf in test.descendants() if test else ():
                if leaf.kind == "literal" and leaf.value not in (None, OTHER):
                    self.contexts[leaf].add(context)
                    self.words[context].add(leaf.value)
                    self.first.setdefault(leaf, at)
                    self.last[leaf.value] = at


def _within_reach(phrase: str, named: Mapping[str, Sequence[str]], singles: set[str]) -> set[str]:
    """The names, each given with its words, that a phrase could cover if it were a test."""
    words = _stems(phrase)
    # With no word of grammar, it can only be a list or a range of the names that it mentions.
    if not _has_grammar(phrase):
        listed = len(words) > 1 and singles.intersection(words) and not re.search(r"\w \(", phrase)
        return set(named) if listed else set()
    bare = [word for word in words if word not in _NEGATIONS]
    return {
        word
        for word, own in named.items()
        if [each for each in own if each not in _NEGATIONS] != bare
        and not any({*words, *own} <= apart for apart in _APART)
    }


def _has_grammar(phrase: str) -> bool:
    words = words_of(phrase)
    plain = _NOT_PLAIN.isdisjoint(words) or words in (["none"], ["other"])
    return key(phrase) in _MARKS or not plain


def _stems(text: str) -> list[str]:
    return [singular(word) for word in words_of(text)]


def _slips(named: Iterable[str]) -> Mapping[str, set[str]]:
    """For each word, the others that differ from it by one letter, or only in their spacing."""
    alike: dict[tuple[str, int | str], set[str]] = defaultdict(set)
    for word in named:
        letters = "".join(words_of(unicodedata.normalize("NFKD", word)))
        short = min(map(len, words_of(word)), default=0) < 3
        if letters.isalpha() and len(letters) >= _SHORTEST_SLIP:
            # A letter is added, changed or moved. "East" and "west" are two such steps apart.
            for at in range(len(letters) + 1):
                alike[letters, at].add(word)
            for at, letter in enumerate("" if short else letters):
                for kept in (at, letter):
                    alike[letters[:at] + letters[at + 1 :], kept].add(word)
    slips: dict[str, set[str]] = defaultdict(set)
    for group in alike.values():
        for word in group if len(group) > 1 else ():
            slips[word] |= group
    return slips
