"""Whether the count, the total and the question about two kinds of item are of one occasion."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import NAMES, TWO_KINDS, VERBS, noun_key, verb_form
from askfirst.readers.english.plain.refusal import not_placed_if

_SUMS = frozenset(map(noun_key, TWO_KINDS["sums"] | TWO_KINDS["takings"]))


def says(clause: Node, role: str) -> bool:
    """Whether it has one of the words that `words.toml` lists for this role."""
    return not TWO_KINDS[role].isdisjoint(clause.words.split())


def check_one_dealing(
    count: Node | None,
    total: Node | None,
    asking: Sequence[Node],
    others: Sequence[Node],
    items: frozenset[str],
) -> None:
    """No two clauses name different times, doers or places. `items` are the nouns for the goods."""
    told = [clause for clause in (count, total) if clause]
    dealings = [*told, *asking]
    span = dealings[0].span
    times = {time for clause in (*dealings, *others) for time in _times(clause, items)}
    names = {token.text for clause in dealings for token in clause.tokens if token.text in NAMES}
    names |= {"it" for clause in told if clause.tokens[0].text == "it"}
    sides = [
        any(says(clause, side) and "were" not in clause.words for clause in dealings)
        for side in ("buying", "selling")
    ]
    not_placed_if(len(times) > 1 or len(names) > 1 or all(sides), span)
    for named in (_doers, _places):
        found = [{*named(clause)} - items - _SUMS for clause in dealings]
        not_placed_if(any(a and b and a.isdisjoint(b) for a, b in combinations(found, 2)), span)
    for clause in told:
        verbs = (verb_form(clause.before(amount))[0] for amount in clause.all("amount"))
        frames = {VERBS[verb].frame for verb in verbs if verb in VERBS and verb != "spend"}
        not_placed_if(frames & {"need", "loss"}, clause.span)
    if count and total and count is not total and says(count, "having"):
        # What somebody has is not what they spent, nor are a hall's seats all sold.
        not_placed_if(says(total, "takings") or says(total, "buying"), total.span)


def _times(clause: Node, items: frozenset[str]) -> Iterator[str]:
    amounts = {token for amount in clause.all("amount") for token in amount.tokens}
    for before, token in pairwise((clause.tokens[0], *clause.tokens)):
        which = before.text if before.text in ("this", "last", "next", "first", "second") else ""
        is_a_time = "DATE" in token.classes or (which and "PERIOD" in token.classes)
        if is_a_time and token not in amounts and noun_key(token.text) not in items:
            yield f"{which} {token.text}"


def _doers(clause: Node) -> Iterator[str]:
    """The noun before its verb, or the names in a question."""
    verb = clause.get("verb")
    for name in clause.all("name"):
        last = name.tokens[-1]
        is_subject = verb and name.span < verb.span and "asks" not in clause
        is_called = "asks" in clause and "PROPER" in last.classes
        is_a_setting = "DATE" in last.classes or _is_a_place(clause, name)
        if (is_subject or is_called) and not is_a_setting:
            yield noun_key(last.text)


def _places(clause: Node) -> Iterator[str]:
    for name in clause.all("name"):
        if _is_a_place(clause, name) and name.tokens[-1].classes.isdisjoint(("DATE", "PERIOD")):
            yield noun_key(name.tokens[-1].text)


def _is_a_place(clause: Node, name: Node) -> bool:
    before = [token.text for token in clause.tokens if token.start < name.span.start]
    return not {"in", "on", "at"}.isdisjoint(before[-2:])
