"""Which counts the questions ask for."""

from __future__ import annotations

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Amount, Clause
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.phrases import Phrase, Single, require
from askfirst.readers.english.two_kinds.totals import describes_items, restated
from askfirst.readers.english.words.measures import measure_of


def find_goals(pair: Pair, clauses: list[Clause], amounts: list[Amount]) -> dict[Kind, Clause]:
    """The kinds that are asked for, each with its question, in the order asked."""
    goals: dict[Kind, Clause] = {}
    for question in (clause for clause in clauses if clause.asks):
        _check_asks_a_count(question, pair)
        for kind in _asked(question, pair, amounts):
            goals.setdefault(kind, question)
    require(goals)
    return goals


def _check_asks_a_count(question: Clause, pair: Pair) -> None:
    cues = question.cues
    require(not words.IN_ALL & cues and not cues & {"per", "every", "all", "both", "average"})
    if "long" in cues and "how" in cues:
        require(measure_of(pair.holder) == "time")
        return
    require("how-many" in cues or any(_opens_a_count(p, question) for p in question.phrases[:1]))
    for phrase in _wanted(question):
        require(all(describes_items(word, pair) for word in phrase.words))
    heads = [phrase.head for phrase in _wanted(question) if phrase.words]
    require(not pair.holder or pair.holder in heads or (heads == [] or "each" in cues))


def _opens_a_count(phrase: Phrase, question: Clause) -> bool:
    """Whether it is "the number", or follows "how much" as in "of each does she have"."""
    of_each = (phrase.preposition, phrase.determiner) == ("of", "each")
    held = question.verbs[-1:] in (["have"], ["buy"])
    return phrase.head == "number" or (of_each and held and "how-much" in question.cues)


def _wanted(question: Clause) -> list[Phrase]:
    """The phrases that say what is counted: those before the verb, up to a place or a time."""
    wanted: list[Phrase] = []
    opener = isinstance(question.pieces[0], Single)
    for piece in question.pieces[opener:]:
        if isinstance(piece, Single):
            if wanted or "how-many" in question.cues:
                break
        elif piece.preposition not in ("", "of"):
            break
        elif piece.head != "number":
            wanted.append(piece)
    return [phrase for phrase in wanted if not phrase.number]


def _asked(question: Clause, pair: Pair, amounts: list[Amount]) -> list[Kind]:
    wanted = _wanted(question)
    priced = [restated(amount, pair) for amount in amounts if amount.clause is question]
    named = [kind for phrase in wanted for kind in _one_kind(phrase, pair)]
    if "each" in question.cues:
        require(not priced and len(pair.named_in(question.phrases)) != 1)
        require(all(_is_each_kind(p, pair) for p in question.phrases if p.determiner == "each"))
        require(any(phrase.determiner == "each" for phrase in question.phrases))
        return list(pair.kinds)
    elsewhere = [
        kind
        for phrase in question.phrases
        if phrase not in wanted and phrase.determiner not in ("a", "an")
        for kind in _one_kind(phrase, pair)
    ]
    found = list(dict.fromkeys([*named, *elsewhere, *(kind for kind in priced if kind)]))
    require(found and (len(found) == 1 or any(phrase.partner for phrase in question.phrases)))
    require(named or priced or _is_placed_alike(question, found))
    return found


def _one_kind(phrase: Phrase, pair: Pair) -> list[Kind]:
    named = pair.named_in([phrase])
    require(len(named) < 2)
    return named


def _is_each_kind(phrase: Phrase, pair: Pair) -> bool:
    """Whether "each" ranges over the kinds: "of each", "at each price", "each type"."""
    if phrase.head in words.SORTS:
        return True
    return phrase.preposition == "of" and (not phrase.words or describes_items(phrase.head, pair))


def _is_placed_alike(question: Clause, found: list[Kind]) -> bool:
    """Whether a name after the verb is used as the story uses it: "sold at the door"."""
    for kind in found:
        told = kind.name.phrase
        said = next(phrase for phrase in question.phrases if kind.is_named_in(phrase))
        if told is None or (said.determiner and said.determiner != told.determiner):
            return False
    return True
