"""Questions that are answered by dividing: so much for each, how many lots, and what is over."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.plain.lexicon import VERBS, noun_key
from askfirst.readers.english.plain.refusal import not_tied_if, unplaced
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import THEY, Fact, Thing
from askfirst.readers.english.plain.stories.ledger import Ledgers
from askfirst.readers.english.plain.stories.matching import covers, in_turn, same_deed, same_party
from askfirst.readers.english.plain.stories.rates import SCALES

_FILLING = ("make", "fill", "use", "pack", "buy", "get")
_ROUNDINGS = {"exact": "exactly", "ceil": "rounded up", "floor": "rounded down"}


def _dealt(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.does("share") or fact.has("equally")]


class Quotients:
    """Finds what there is to divide, and by what."""

    def __init__(self, books: Books) -> None:
        self.books, self.story, self.sheet = books, books.story, books.sheet
        self.ledgers = Ledgers(books)

    def rate(self, thing: Thing | None, per: Thing | None) -> Fact | None:
        """The one rate of this thing for each of that; either may be left open."""
        found = [
            one for one in self.books.rates if not thing or covers(self.story, thing, one.thing)
        ]
        found = [one for one in found if one.per and (not per or covers(self.story, one.per, per))]
        if len(found) > 1:
            raise unplaced(found[1].span)
        return found[0] if found else None

    def share(self, wanted: Fact, by: Expr, count: Fact | None = None) -> Expr:
        """So much for each: all that there is, over the number that share it."""
        about = self.books.about(wanted.thing)
        dealt = _dealt(about) or [fact for fact in about if count and fact.over is count]
        even = wanted.has("will", "can", "need", "equally") or bool(count and count.thing.unit)
        even = even or bool(dealt) or any(fact.has("total") for fact in about)
        not_tied_if(
            len(dealt) > 1 or not about or not even or wanted.has("left") or wanted.tags,
            wanted.span,
        )
        last = (dealt or about)[-1]
        fits = (
            wanted.verb.deed in ("get", "have", "hold", "put")
            and last.does("have", "share", "give", "put", "gain", "make"),
            wanted.does("cost") and last.verb.deed in ("spend", "pay", "cost"),
            same_deed(wanted.verb, last.verb) and same_party(wanted.who, last.who),
        )
        is_another_time = count and count.thing.unit and in_turn(count, last)
        not_tied_if(not any(fits) or is_another_time, wanted.span)
        quotient = op("div", self._all_of(wanted, wanted.thing, dealt or about), by)
        return self.books.define(wanted, quotient)

    def _all_of(self, wanted: Fact, thing: Thing, facts: list[Fact]) -> Expr:
        """All of a thing that there is to divide."""
        not_tied_if(
            not facts or not all(covers(self.story, thing, f.thing) for f in facts), wanted.span
        )
        whole = facts[0].but(
            "total", keep="past there need", thing=thing, tags=(), over=None, at=wanted.at
        )
        if len({fact.verb.deed for fact in facts}) == 1:
            return self.books.added(whole, [fact for fact in facts if fact.whole not in facts])
        return self.ledgers.holding(whole.but("now left asks", verb=VERBS["have"]))

    def supply(self, wanted: Fact, rate: Fact) -> Expr:
        """The amount that a rate is to use up, if the question is about that one."""
        about = self.books.about(rate.thing)
        facts = _dealt(about)[-1:] or about
        deeds, deed = {fact.verb.deed for fact in facts}, wanted.verb.deed
        people = {one.who for one in (*facts, wanted) if one.who and not one.who.noun} - {THEY}
        people |= {rate.who} if rate.who and not rate.who.noun else set()
        foreseen = wanted.has("can", "will", "need") or wanted.does("need")
        fits = len({one for party in people for one in party.everyone}) < 2 or len(people) < 2
        if rate.does("cost"):
            bought = deed in ("buy", "get") and (deeds <= {"spend", "pay"} or wanted.has("can"))
            fits = fits and (bought or (deeds, deed) == ({"earn"}, "sell"))
        elif rate.who and rate.per and rate.per.unit:
            stock = all(fact.does("have", "gain", "make", "need") for fact in facts)
            used = (
                stock and rate.does("loss", "give", "do") and deed in ("take_time", "last", "need")
            )
            done = all(same_deed(rate.verb, f.verb) or same_deed(f.verb, rate.verb) for f in facts)
            # The speed of "200 miles at 40 miles per hour" is of those miles alone.
            done &= not rate.has("attached") or all(int(f.at) == int(rate.at) for f in facts)
            fits = fits and (used or (done and len({fact.has("need") for fact in facts}) == 1))
        not_tied_if(not fits or (len(deeds) > 1 and not foreseen), wanted.span)
        return self._all_of(wanted, rate.thing, facts)

    def lots(self, wanted: Fact, rate: Fact, supply: Expr) -> Expr:
        """How many boxes, days or purchases an amount comes to at this rate."""
        per = rate.per or wanted.thing
        rounding, unit = self._rounding(wanted, rate, per), wanted.thing.unit
        doubts = (
            wanted.tagged("time", "place", "to", "from", "for") or wanted.has("left", "first"),
            {one.key for one in wanted.tagged("doing")} - {rate.verb.name, "finish", "complete"},
            rate.has("all") or rounding is None,
        )
        not_tied_if(any(doubts), wanted.span)
        quotient: Expr = in_units(rate.but(thing=per), wanted.thing, op("div", supply, rate.expr))
        value = self.sheet.value(quotient)
        if (
            value is not None
            and value % 1
            and not rounding
            and (not unit or unit.name in SCALES[1] | SCALES[2])
        ):
            rounding = self.story.setting.choose(
                "rounding", wanted.span, _ROUNDINGS, things=wanted.thing.said
            )
            if rounding == "exact":
                return quotient
        uneven = rounding and (value is None or value % 1)
        return self.books.define(
            wanted, op(rounding, quotient) if rounding and uneven else quotient
        )

    def _rounding(self, wanted: Fact, rate: Fact, per: Thing) -> str | None:
        """The rounding that the question's verb calls for; None if it does not fit the rate."""
        deed, holds = wanted.verb.deed, rate.does("have", "hold", "put")
        if per.unit and wanted.thing.unit and per.measure == "time":
            units = {per.unit.name, wanted.thing.unit.name}
            lasts = deed in ("take_time", "last", "need", "work") or same_deed(
                wanted.verb, rate.verb
            )
            return "" if lasts and (len(units) == 1 or units <= SCALES[0]) else None
        purposes = {noun_key(party.key.split()[-1]) for party in wanted.tagged("during")}
        if purposes - {rate.thing.head, per.head}:
            return None
        if wanted.has("full"):
            return "floor" if holds and (wanted.is_state or deed in _FILLING) else None
        if wanted.does("need") and holds:
            return "ceil"
        if wanted.has("can") and (deed in _FILLING or wanted.over):
            return "" if wanted.thing.unit else "floor"
        total = any(fact.has("total") for fact in self.books.about(rate.thing))
        filled = wanted.is_state and (rate.has("attached") or rate.does("put") or total)
        return "" if deed in (*_FILLING, "sell") or wanted.over or filled else None

    def remainder(self, wanted: Fact) -> tuple[Expr, Expr] | None:
        """What is over when an amount is dealt into equal lots, and what it was divided by."""
        about, rates = self.books.about(wanted.thing), self.books.rates
        dealt = _dealt(about)
        rate = self.rate(wanted.thing, None) if len(rates) == 1 else None
        packed = rate and rate.per and not self.books.about(rate.per)
        left = dealt or wanted.has("leftover", "final")
        if rate and packed and left and rate.does("have", "hold", "put"):
            by = in_units(rate, wanted.thing)
            return op("mod", self._all_of(wanted, wanted.thing, dealt[-1:] or about), by), by
        count = dealt[0].over if len(dealt) == 1 and not (rate or wanted.has("final")) else None
        if count and not wanted.thing.unit and (len(about) == 1 or dealt[0].has("all")):
            return op("mod", dealt[0].expr, count.expr), count.expr
        return None
