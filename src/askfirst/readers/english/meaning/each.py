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


def place_each(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Make the right one of the clause's quantities a rate."""
    payments = [m for m in mention.partners if "payment" in m.marks and m.span == mention.span]
    if payments and mention.thing.measure != "money":
        _place_price(scope, clause, mention, payments[0])
        return
    _move_rate(scope, clause, counted, mention)
    _share_rate(scope, clause, counted, mention)
    if "each" not in clause.marks:
        _ask_each_or_all(scope, clause, counted, mention)
    elif not (counted.words and counted.of is not None and counted.of.count == "number"):
        _read_each(scope, clause, counted, mention)


def _place_price(scope: Scope, clause: Clause, goods: Mention, payment: Mention) -> None:
    """A price is for a unit ("$2 a pound"), for each item, for this lot, or for a whole list."""
    price = next(phrase for phrase, mention in scope.counted.items() if mention is payment)
    after = [adjunct for adjunct in clause.adjuncts if adjunct.phrase.start >= price.end]
    if any(preposition == "per" or is_each(phrase) for preposition, phrase in after):
        payment.per, goods.per = goods.per[-1:], goods.per[:-1]
        if not any(
            overlap(unit, goods.thing) or unit.noun in CONTAINERS or unit.measure
            for unit in payment.per
        ):
            raise unplaced(clause.span)
        if clause.verb == "work":
            payment.recast("event", "earn", "gain")
    elif "each" in clause.marks:
        payment.per = (goods.thing,)
    elif _closes_list(clause):
        payment.tags, payment.marks = (), payment.marks - {"payment"} | {"total"}
        goods.partners.remove(payment)
        return
    elif "by at" in payment.marks and "total" not in payment.marks:
        payment.per = (goods.thing,)
    payment.partners = [goods]


def _share_rate(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """In "Ann reads 4 a day and Bo reads 7", Bo's are a day's too. In a list it is unclear."""
    if "gapped" in clause.marks:
        before = scope.primary.get(clause.parent or clause, mention)
        if before.thing.noun == mention.thing.noun and 0 < len(before.per) < len(mention.per):
            raise unplaced(clause.span)
    elif clause.link == "and" and not (counted.words or clause.adjuncts or mention.per):
        before = next(reversed(scope.primary.values()), mention)
        parallel = before.relation == mention.relation and before.who != mention.who
        if parallel and mention.given == "stated":
            mention.per = tuple(unit for unit in before.per if unit.measure == "time")
    if "each?" in clause.marks and not mention.per:
        raise unplaced(clause.span)


def _read_each(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    if "worth" in clause.marks:
        mention.marks -= {"total"}
    if mention.relation != "cost" or not mention.per:
        unit = _each_unit(scope, clause, counted, mention)
        if not any(overlap(unit, per) for per in mention.per):
            mention.per = (unit, *mention.per)
    if mention.who is not None and overlap(mention.who, mention.per[0]):
        mention.who = None


def _ask_each_or_all(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Three bags with 12 nuts may have 12 each, or 12 between them."""
    holder = scope.counted.get(clause.subject or counted)
    hangs = clause.link in ("with", "that", "doing") and counted in clause.objects
    if not hangs or holder is None or mention.partners[:1] != [holder]:
        return
    if holder.value != 1 and not mention.per and "total" not in mention.marks:
        options = {"each": "each", "all": "all of them together"}
        meant = scope.setting.choose("each_or_all", clause.span, options, things=holder.thing.text)
        if meant == "each":
            mention.per = (holder.thing,)
        else:
            mention.recast(
                holder.role if holder.role != "count" else "state",
                holder.relation if holder.role != "count" else "have",
                holder.effect,
            )
            mention.who, mention.marks = holder.who, mention.marks | {"between them"}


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


def _closes_list(clause: Clause) -> bool:
    """Whether a price comes after several things that have none: "3 pens and 2 pads for $9"."""
    before = clause.parent
    if before is None or "gapped" not in clause.marks:
        return False
    vague = any(phrase.count == "some" for phrase in (*before.objects, *clause.objects))
    return not vague and not any(adjunct.phrase.quantified for adjunct in before.adjuncts)


def _each_unit(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> Entity:
    """What "each" is one of: the clause's other number, or else its first plural."""
    units = [m.thing for m in mention.partners if m.thing.measure != "time"]
    if not units and (plural := _first_plural(clause, counted, mention)) is not None:
        units = [scope.cast.party(plural) if plural.pronoun else scope.cast.kind(plural)]
    if len(units) == 1 and units[0].noun in ("they", "we"):
        counts = [m.thing for m in scope.story.mentions if not m.per and not m.thing.measure]
        units = list({thing for thing in counts if not overlap(thing, mention.thing)})
    if len(units) != 1:
        raise unplaced(clause.span)
    return units[0]


def _first_plural(clause: Clause, counted: Phrase, mention: Mention) -> Phrase | None:
    parties = [a.phrase for a in clause.adjuncts if a.preposition in ("to", "for", "on", "from")]
    for phrase in (*clause.objects, *parties, clause.subject):
        if phrase is not None and phrase is not counted and (phrase.plural or is_each(phrase)):
            return phrase
    return clause.subject if mention.relation == "cost" else None
