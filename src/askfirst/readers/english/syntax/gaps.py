"""Clauses that leave out their verb: "gave 3 to Ann and 4 to Bob".

Such a clause is a gap. Its item, "4", stands in for a phrase of an earlier clause, its model.
"""

from __future__ import annotations

from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.adjuncts import is_rate
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS
from askfirst.readers.english.words.measures import measure_of

HANGING = ("that", "with", "doing", "to")
"""The links of clauses that are part of another."""

_SHARED_MARKS = frozenset({"left", "now", "start", "each", "still"})


def read_gap(cursor: Cursor, gap: Clause, found: list[Clause]) -> None:
    """Read a phrase that stands in for one of an earlier clause, and take the rest from there."""
    party = cursor.phrase() if cursor.starts_with("NQ") else None
    counted = [adjunct.phrase for adjunct in gap.adjuncts if adjunct.phrase.quantified]
    item = counted[0] if counted and cursor.letter not in "NQ" else cursor.phrase()
    model, old = _find_model(item, found)
    if model.asks or _may_be_one_number(cursor, old, item):
        raise unplaced(item.span)
    gap.parent, gap.link, gap.subject = model, model.link, model.subject
    gap.verb, gap.verb_end, gap.tense, gap.mood = model.verb, item.start, model.tense, model.mood
    _place(gap, model, old, item, party)
    _lend_noun_back(old, item)
    _lend_noun_forward(old, item)
    found.append(gap)
    read_complements(cursor, gap, found)
    _share_forward(gap, model, old, item)
    _share_back(gap, model, item)
    _name_bare_numbers(model, item)


def ends_in_quantity(clause: Clause) -> bool:
    """Whether the clause stops at a quantity, so that a list could go on from it."""
    item = _item(clause)
    return item is not None and item.quantified and clause.end <= item.end


def _item(clause: Clause) -> Phrase | None:
    """The phrase of a clause that the next item of a list would replace."""
    subject, objects = clause.subject, clause.objects
    counts_subject = subject is not None and subject.quantified and clause.link not in HANGING
    if counts_subject and not any(phrase.quantified for phrase in objects):
        return subject
    if objects:
        return next((phrase for phrase in reversed(objects) if phrase.numbered), objects[-1])
    return next((phrase for _, phrase in reversed(clause.adjuncts) if phrase.quantified), None)


def _find_model(item: Phrase, found: list[Clause]) -> tuple[Clause, Phrase]:
    """The latest clause that the item could continue, and the phrase that it would replace."""
    for clause in reversed(found):
        own = _item(clause)
        if own is not None and _continues(item, clause, own):
            return clause, own
    raise unplaced(item.span)


def _continues(item: Phrase, clause: Clause, own: Phrase) -> bool:
    """In "2 pens that cost $3 and 4 hats", the hats go with the pens and not with the price."""
    outer = _item(clause.parent) if clause.link in HANGING and clause.parent else None
    if outer is None or not (outer.quantified or outer.determiner == "a"):
        return True
    measure = measure_of(own.head)
    if own.head == item.head or (measure and measure == measure_of(item.head)):
        return True
    rated = "each" in clause.marks or _has_rate(clause.adjuncts)
    new_kind = item.quantified and bool(item.words) and item.head != outer.head
    return clause.link == "with" and new_kind and not rated


def _may_be_one_number(cursor: Cursor, old: Phrase, item: Phrase) -> bool:
    """Whether the two are like "6, 760 miles", which is more likely a slip than a list."""
    adjacent = cursor.starts_with("Q,Q", ahead=-3) and cursor.upcoming(-3) is old
    return adjacent and _is_bare_number(old) and bool(item.words)


def _place(gap: Clause, model: Clause, old: Phrase, item: Phrase, party: Phrase | None) -> None:
    """Put the item where the model has its own. The party is the "Bob" of "and Bob 4"."""
    unnumbered = [phrase for phrase in model.objects if not phrase.numbered]
    if old is model.subject and party is None:
        gap.subject, gap.objects = item, unnumbered
    elif any(adjunct.phrase is item for adjunct in gap.adjuncts):
        gap.objects = unnumbered
    elif old in model.objects:
        gap.objects = [item if phrase is old else phrase for phrase in model.objects]
        if party is not None and len(gap.objects) == 2 and model.verb not in ("cost", "take"):
            gap.objects[0] = party
        elif party is not None:
            gap.subject = party
    elif party is None:
        preposition = next(word for word, phrase in model.adjuncts if phrase is old)
        gap.adjuncts.append(Adjunct(preposition, item))
    else:
        raise unplaced(item.span)


def _is_bare_number(phrase: Phrase) -> bool:
    """Whether the phrase is a number and nothing else."""
    return phrase.count == "number" and not (phrase.words or phrase.of or phrase.direction)


def _lend_noun_back(earlier: Phrase, last: Phrase) -> None:
    """In "2 red and 3 blue pens" the first phrase takes its noun from the last."""
    if _is_bare_number(earlier) and measure_of(last.head):
        earlier.words, earlier.of = last.words, last.of
    elif 0 < len(earlier.words) < len(last.words) and not (earlier.plural or earlier.of):
        several = earlier.value != 1 and earlier.determiner != "a"
        if last.plural and (several or earlier.words[-1].word.mostly_adjective):
            earlier.words = earlier.words + last.words[len(earlier.words) :]


def _name_bare_numbers(model: Clause, last: Phrase) -> None:
    """In "13, 17 and 20 apples" every number counts apples."""
    if last.count != "number" or last.direction or not last.words:
        return
    earlier: Clause | None = model
    while earlier is not None and _ends_bare(earlier):
        number = _item(earlier)
        if number is None or not _is_bare_number(number) or number.determiner:
            return
        number.words, number.of = last.words, last.of
        earlier = earlier.parent if "listed" in earlier.marks else None


def _lend_noun_forward(old: Phrase, item: Phrase) -> None:
    """In "2 cups of flour and 3 of sugar" the last phrase takes its noun from the first."""
    kind = item.of
    if item.count != "number" or item.words or not old.words:
        return
    if kind is None or kind.determiner is not None or not kind.words:
        return
    if old.of is not None:
        item.words = old.words[-1:]
    else:
        item.words, item.of = [*kind.words, old.words[-1]], None


def _has_rate(adjuncts: list[Adjunct]) -> bool:
    return any(map(is_rate, adjuncts))


def _same_role(one: Adjunct, other: Adjunct) -> bool:
    """Whether both are rates, or both times, or both have the same preposition."""
    if is_rate(one) or is_rate(other):
        return is_rate(one) and is_rate(other)
    timed = [phrase.head in DATES or phrase.head in PERIODS for _, phrase in (one, other)]
    return all(timed) or (not any(timed) and one.preposition == other.preposition)


def _not_replaced(adjuncts: list[Adjunct], own: list[Adjunct]) -> list[Adjunct]:
    """The adjuncts for which the gap has none of its own."""
    return [one for one in adjuncts if not any(_same_role(one, other) for other in own)]


def _share_forward(gap: Clause, model: Clause, old: Phrase, item: Phrase) -> None:
    """What precedes the first item holds for all. A rate that follows it may or may not."""
    own = list(gap.adjuncts)
    leading = [adjunct for adjunct in model.adjuncts if adjunct.phrase.end <= old.start]
    trailing = [adjunct for adjunct in model.adjuncts if adjunct not in leading]
    rated = _has_rate(trailing) and not any(phrase.quantified for _, phrase in trailing)
    if rated and not _has_rate(own) and item.head in (old.head, ""):
        raise unplaced(gap.span)
    gap.adjuncts += _not_replaced(leading, own)
    if old is model.subject:
        gap.adjuncts += _not_replaced(trailing, own)
    gap.marks |= (model.marks - {"total", "each", "later"}) | {"listed"}
    gap.stop = gap.stop or model.stop
    several = model.subject is not None and model.subject.plural
    if several and "each" in model.marks and not trailing:
        gap.marks.add("each")


def _share_back(gap: Clause, model: Clause, item: Phrase) -> None:
    """What follows the last item holds for the earlier ones too, if nothing follows them."""
    shared = [adjunct for adjunct in gap.adjuncts if adjunct.phrase.start >= item.end]
    habit = shared[-1:] if len(shared) > 1 and _is_habit(shared[-1]) else []
    if any(phrase.quantified and phrase.determiner != "each" for _, phrase in shared):
        shared = list(filter(_is_setting, shared))
        if _ends_bare(model):
            gap.marks.add("closes list")
    earlier: Clause | None = model
    while earlier is not None and (old := _item(earlier)) is not None:
        if _ends_bare(earlier):
            _share_ending(gap, earlier, old, item, shared)
        else:
            shared = []
            if not _has_rate(earlier.adjuncts):
                earlier.adjuncts += habit
        _lend_noun_back(old, item)
        earlier = earlier.parent if "listed" in earlier.marks else None


def _share_ending(
    gap: Clause, earlier: Clause, old: Phrase, item: Phrase, shared: list[Adjunct]
) -> None:
    """Give an earlier item the list's ending, unless that is all that tells the two apart."""
    same_kind = old.head == item.head and len(old.words) <= 1 and old.of is None
    if not (same_kind and item.words):
        earlier.adjuncts += shared
        if "closes list" not in gap.marks:
            earlier.marks |= gap.marks & _SHARED_MARKS
    elif _has_rate(shared):
        raise unplaced(gap.span)
    if old.direction or "as" in old.marks:
        earlier.standard = earlier.standard or gap.standard


def _is_habit(adjunct: Adjunct) -> bool:
    """Whether the adjunct is like "every day"."""
    return is_rate(adjunct) and adjunct.phrase.head in PERIODS


def _is_setting(adjunct: Adjunct) -> bool:
    """Whether the adjunct is like "at the shop", and is no price or rate."""
    return not (is_rate(adjunct) or adjunct.phrase.quantified or adjunct.preposition == "for")


def _ends_bare(clause: Clause) -> bool:
    """Whether nothing follows the clause's item."""
    item = _item(clause)
    return item is not None and clause.end <= item.end
