"""What a floating "each" or a "per" goes with."""

from __future__ import annotations

from itertools import pairwise

from askfirst.readers.english.meaning.circumstances import is_each
from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import CONTAINERS
from askfirst.readers.english.words.verbs import BUYING


def place_each(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Settle what a floating "each" or a "per" goes with."""
    payment = next(
        (
            p
            for p in mention.partners
            if p.role == "event" and p.thing.measure == "money" and p.span == mention.span
        ),
        None,
    )
    if payment is not None and mention.thing.measure != "money":
        after = [
            a.phrase
            for a in clause.adjuncts
            if (a.preposition == "per" or is_each(a.phrase)) and a.phrase.start > counted.end
        ]
        priced = next(phrase for phrase, m in scope.counted.items() if m is payment)
        if any(phrase.start >= priced.end for phrase in after):
            payment.per, mention.per = mention.per[-1:], mention.per[:-1]
            if mention.thing.measure == "time":
                payment.relation, payment.effect = (
                    ("earn", "gain") if clause.verb == "work" else ("pay", "give")
                )
            if (
                not overlap(payment.per[0], mention.thing)
                and payment.per[0].noun not in CONTAINERS
                and not payment.per[0].measure
            ):
                raise unplaced(clause.span)
        elif "each" not in clause.marks and _closes_list(scope, clause):
            payment.tags, payment.marks = (), payment.marks - {"payment"} | {"total"}
            mention.partners.remove(payment)
            return
        elif "each" in clause.marks:
            payment.per = (mention.thing,)
        elif clause.verb not in BUYING | {"sell"} or "by at" in payment.marks:
            payment.per = (
                () if "total" in payment.marks or "by at" not in payment.marks else (mention.thing,)
            )
        payment.per, payment.partners = payment.per, [mention]
        return
    _move_rate(scope, clause, counted, mention)
    parallel = next(reversed(scope.primary.values()), None)
    if (
        parallel is not None
        and clause.link == "and"
        and not counted.words
        and not mention.per
        and not clause.adjuncts
        and "gapped" not in clause.marks
        and parallel.relation == mention.relation
        and mention.who != parallel.who
        and mention.given == "stated"
    ):
        mention.per = tuple(unit for unit in parallel.per if unit.measure == "time")
    before = (
        scope.primary.get(clause.parent) if "gapped" in clause.marks and clause.parent else None
    )
    if (
        before is not None
        and before.thing.noun == mention.thing.noun
        and 0 < len(before.per) < len(mention.per)
    ):
        raise unplaced(clause.span)
    if "each?" in clause.marks and not mention.per:
        raise unplaced(clause.span)
    if (
        "each" in clause.marks
        and counted.words
        and counted.of is not None
        and counted.of.count == "number"
    ):
        return
    if "each" in clause.marks:
        mention.marks -= {"total"} if "worth" in clause.marks else set()
        unit = (
            None
            if mention.relation == "cost" and mention.per
            else _each_unit(scope, clause, counted, mention)
        )
        if unit is not None and not any(overlap(unit, per) for per in mention.per):
            mention.per = (unit, *mention.per)
        if mention.who is not None and overlap(mention.who, mention.per[0]):
            mention.who = None
    elif (
        mention.partners
        and not mention.per
        and clause.link in ("with", "that", "doing")
        and counted in clause.objects
    ):
        holder = mention.partners[0]
        if (
            holder.value != 1
            and "total" not in mention.marks
            and holder is scope.counted.get(clause.subject or counted)
        ):
            options = {"each": "each", "all": "all of them together"}
            if (
                scope.setting.choose("each_or_all", clause.span, options, things=holder.thing.text)
                == "each"
            ):
                mention.per = (holder.thing,)


def _move_rate(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """In "drove 90 miles at 30 miles per hour", the "per" goes with the nearer number."""
    for (preposition, phrase), following in pairwise(clause.adjuncts):
        rated = following.preposition == "per" and following.phrase.start > counted.end
        if rated and phrase is not counted and phrase in scope.counted and mention.per:
            speed = scope.counted[phrase]
            if preposition != "at" or speed not in mention.partners:
                raise unplaced(clause.span)
            speed.per, mention.per = mention.per[-1:], mention.per[:-1]
            speed.role, speed.relation = mention.role, mention.relation
            mention.partners.remove(speed)


def _closes_list(scope: Scope, clause: Clause) -> bool:
    """Whether a price comes after several things that have none: "3 pens and 2 pads for $9"."""
    before = clause.parent if "gapped" in clause.marks else None
    counted = (
        before is not None
        and all(phrase.count != "some" for phrase in before.objects)
        and clause.objects[-1].count != "some"
    )
    return before is not None and counted and not any(a.phrase.quantified for a in before.adjuncts)


def _each_unit(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> Entity:
    candidates = [p.thing for p in mention.partners if p.thing.measure != "time"]
    if not candidates:
        parties = [
            p
            for p in (
                *clause.objects,
                *(
                    a.phrase
                    for a in clause.adjuncts
                    if a.preposition in ("to", "for", "on", "from")
                ),
                clause.subject,
            )
            if p is not None and p is not counted and (p.plural or is_each(p))
        ]
        if not parties and mention.relation == "cost" and clause.subject is not None:
            parties = [clause.subject]
        candidates = [
            scope.cast.kind(p) if p.words or p.members else scope.cast.party(p) for p in parties[:1]
        ]
    if len(candidates) != 1:
        raise unplaced(clause.span)
    unit = candidates[0]
    if unit.noun in ("they", "we"):
        counts = [
            m.thing
            for m in scope.story.mentions
            if m is not mention
            and not m.per
            and not m.thing.measure
            and not overlap(m.thing, mention.thing)
        ]
        if len(set(counts)) != 1:
            raise unplaced(clause.span)
        return counts[0]
    return unit
