"""Clauses that leave out their verb: "gave 3 to Ann and 4 to Bob"."""

from __future__ import annotations

from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.phrases import read_phrase
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS
from askfirst.readers.english.words.measures import measure_of

_SHARED_MARKS = frozenset({"left", "now", "start", "each", "still"})


def read_gap(cursor: Cursor, gap: Clause, found: list[Clause]) -> bool:
    """Read a phrase that stands in for one of an earlier clause, and take the rest from there."""
    began = cursor.at
    if _read_second_price(cursor, gap, found) or _read_second_adjunct(gap, found):
        return True
    first = read_phrase(cursor, "object")
    party = None
    if (
        first is not None
        and not first.quantified
        and "worth" in found[-1].marks
        and cursor.accept("worth")
    ):
        gap.subject, gap.verb, gap.link, gap.marks = first, "be", "that", {"worth", "total"}
        found.append(gap)
        read_complements(cursor, gap, found)
        return True
    if first is not None and cursor.text in ("#", "#/") and not first.quantified:
        party, first = first, read_phrase(cursor, "object")
    model = _model(first, found) if first else None
    if first is not None and model is not None and _is_smaller_unit(first, model):
        raise cursor.stuck()
    joined = gap.link is not None or bool(found[-1].adjuncts)
    if first is None or model is None or model.asks or not joined or cursor.text == "of":
        cursor.move_to(began)
        return False
    gap.start = min(gap.start, (party or first).start)
    gap.parent, gap.link, gap.subject = model, model.link, model.subject
    gap.verb, gap.verb_token, gap.tense, gap.mood = (
        model.verb,
        model.verb_token,
        model.tense,
        model.mood,
    )
    if model.objects:
        if (
            party is not None
            and not party.named
            and len(model.objects) == 1
            and model.subject is not None
            and model.subject.named
        ):
            cursor.move_to(began)
            return False
        gap.objects = [*model.objects[:-1], first]
        if party is not None and len(gap.objects) == 2:
            gap.objects[0] = party
        elif party is not None:
            gap.subject = party
        kept = list(model.adjuncts)
    elif model.subject is not None and model.subject.quantified and party is None:
        gap.subject, kept = first, list(model.adjuncts)
    else:
        replaced = next((a for a in reversed(model.adjuncts) if a.phrase.quantified), None)
        if replaced is None or party is not None:
            cursor.move_to(began)
            return False
        gap.adjuncts.append(Adjunct(replaced.preposition, first))
        kept = [adjunct for adjunct in model.adjuncts if adjunct is not replaced]
    found.append(gap)
    read_complements(cursor, gap, found)
    _share_adjuncts(gap, model, kept, first)
    return True


def _read_second_adjunct(gap: Clause, found: list[Clause]) -> bool:
    """Take "worked for 5 hours today and for 3 hours yesterday", whose end has been read."""
    model = found[-1]
    counted = [
        [a.preposition for a in clause.adjuncts if a.phrase.quantified] for clause in (model, gap)
    ]
    if model.objects or model.asks or len(counted[0]) != 1 or counted[0] != counted[1]:
        return False
    gap.parent, gap.subject, gap.verb, gap.verb_token = (
        model,
        model.subject,
        model.verb,
        model.verb_token,
    )
    gap.tense, gap.marks = model.tense, model.marks | {"gapped"}
    found.append(gap)
    return True


def _read_second_price(cursor: Cursor, gap: Clause, found: list[Clause]) -> bool:
    """Read the end of "sells hats for $4 and $6", or "and for $6"."""
    model = found[-1]
    last = model.adjuncts[-1] if model.adjuncts else None
    if (
        last is None
        or last.preposition not in ("for", "at")
        or measure_of(last.phrase.head or "") != "money"
    ):
        return False
    own = [a for a in gap.adjuncts if measure_of(a.phrase.head or "") == "money"]
    if (
        not own
        and cursor.text == "#"
        and measure_of(cursor.following.word.noun or "") == "money"
        and cursor.peek(2).text in ("", "each", ",")
    ):
        price = read_phrase(cursor, "object")
        gap.adjuncts.extend([Adjunct(last.preposition, price)] if price else [])
    elif not own or any(phrase.quantified for phrase in model.objects):
        return False
    gap.parent, gap.subject, gap.verb, gap.verb_token = (
        model,
        model.subject,
        model.verb,
        model.verb_token,
    )
    gap.objects, gap.tense, gap.marks = model.objects, model.tense, model.marks | {"gapped"}
    found.append(gap)
    read_complements(cursor, gap, found)
    model.marks |= gap.marks & {"each"}
    return True


def _model(phrase: Phrase, found: list[Clause]) -> Clause | None:
    """The latest clause whose own object is of the same sort: money for money, and so on."""
    measure = measure_of(phrase.head or "")
    for clause in reversed(found):
        own = clause.objects[-1:] or [a.phrase for a in clause.adjuncts if a.phrase.quantified]
        own = own or [
            p
            for p in (clause.subject,)
            if p and p.quantified and clause.link not in ("that", "doing", "to")
        ]
        if not own:
            continue
        hangs = clause.link in ("that", "with", "doing", "to") and clause.parent is not None
        if hangs and phrase.head and measure_of(own[-1].head or "") != measure:
            continue
        if (
            hangs
            and clause.link == "with"
            and not clause.marks
            and not clause.adjuncts
            and phrase.count == "number"
            and clause.parent
            and all(p.head != phrase.head for p in clause.parent.objects)
        ):
            return clause
        if (
            hangs
            and clause.parent
            and clause.parent.objects
            and (
                clause.marks & {"each"}
                or any(a.phrase.determiner == "each" for a in clause.adjuncts)
                or not own[-1].quantified
                or clause.parent.objects[-1].head == phrase.head
            )
        ):
            continue
        return clause
    return None


def _is_smaller_unit(phrase: Phrase, model: Clause) -> bool:
    """Whether "and 30 seconds" goes on from "4 minutes" as part of one measure."""
    last = model.objects[-1] if model.objects else phrase
    same_measure = measure_of(phrase.head or "") is not None and measure_of(
        phrase.head or ""
    ) == measure_of(last.head or "")
    return (
        same_measure
        and last.head != phrase.head
        and last.of is None
        and model.verb in ("be", "cost", "weigh")
    )


def _share_adjuncts(gap: Clause, model: Clause, kept: list[Adjunct], first: Phrase) -> None:
    """What precedes the first object holds for all; what follows the last may hold for all too."""
    anchor = model.objects[-1] if model.objects else first
    verb_end = model.verb_token.end if model.verb_token else anchor.start
    own = list(gap.adjuncts)
    leading = [adjunct for adjunct in kept if adjunct.phrase.start < verb_end]
    gap.adjuncts.extend(a for a in leading if not any(_same_role(a, other) for other in own))
    trailing = [adjunct for adjunct in kept if adjunct not in leading]
    gap.marks |= model.marks - {"total", "each"} | {"gapped"}
    rated = any(map(_is_rate, trailing)), any(map(_is_rate, own))
    if rated == (True, False) and first.head == anchor.head:
        gap.marks.add("each?")
    elif (
        rated == (False, True)
        and first.head == anchor.head
        and not any(map(_is_rate, leading))
        and (trailing or len(model.objects) > 1 or (not first.words[:-1] and not first.of))
    ):
        model.marks.add("each?")
    if "each" in model.marks and model.subject and model.subject.plural and not trailing:
        gap.marks.add("each")
    dates = [
        a
        for a in own
        if not a.preposition and a.phrase.head in DATES and a is own[-1] and len(own) > 1
    ]
    if dates and trailing and all(a.phrase.head not in DATES for a in kept):
        model.adjuncts.extend(dates)
    bare: list[Clause] = []
    earlier: Clause | None = model
    while earlier is not None and earlier.objects and earlier.end <= earlier.objects[-1].end:
        bare.append(earlier)
        earlier = earlier.parent if "gapped" in earlier.marks else None
    shared = [
        a
        for a in own
        if a.phrase.start > first.start
        and (not a.phrase.quantified or a.phrase.determiner == "each")
    ]
    priced = any(a.phrase.quantified for a in own)
    for clause in bare:
        if (
            clause.objects[-1].head != first.head
            or clause.objects[-1].words[:-1]
            or clause.objects[-1].of
            or not first.head
        ) and not priced:
            clause.adjuncts.extend(shared)
            clause.marks |= gap.marks & _SHARED_MARKS
        if clause.objects[-1].direction or "as" in clause.objects[-1].marks:
            clause.standard = clause.standard or gap.standard
        _share_noun(clause.objects[-1], first)


def _share_noun(earlier: Phrase, last: Phrase) -> None:
    """In "2 red and 3 blue pens" the first phrase takes its noun from the last."""
    if not 0 < len(earlier.words) < len(last.words) or earlier.plural or earlier.of:
        return
    several = earlier.value != 1 and earlier.determiner != "a"
    if last.plural and (several or earlier.words[-1].word.mostly_adjective):
        earlier.words = earlier.words + last.words[len(earlier.words) :]


def _is_rate(adjunct: Adjunct) -> bool:
    return adjunct.preposition == "per" or adjunct.phrase.determiner == "each"


def _same_role(one: Adjunct, other: Adjunct) -> bool:
    if _is_rate(one) or _is_rate(other):
        return _is_rate(one) and _is_rate(other)
    timed = [a.phrase.head in DATES or a.phrase.head in PERIODS for a in (one, other)]
    return all(timed) or (not any(timed) and one.preposition == other.preposition)
