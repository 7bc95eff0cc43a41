"""What each form of question comes to."""

from __future__ import annotations

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain.lexicon import VERBS
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if, not_tied_if, unsupported
from askfirst.readers.english.plain.stories import rates
from askfirst.readers.english.plain.stories.books import in_units
from askfirst.readers.english.plain.stories.facts import THEY, Fact, Question, Thing, goods_tag
from askfirst.readers.english.plain.stories.matching import covers, means, same_deed, same_party
from askfirst.readers.english.plain.stories.quotients import Quotients
from askfirst.readers.english.plain.stories.shapes import measurement
from askfirst.readers.english.plain.stories.things import measured

_ALIKE = ({"have", "hold"}, {"cost", "spend", "pay"}, {"need", "use", "take"})


class Resolver(Quotients):
    """Finds the expression for a description."""

    def answer(self, question: Question) -> Expr:
        """The expression that a question asks for."""
        books, (wanted, than, also, years_on) = self.books, question
        special = wanted.has("more", "change", "average", "final", "portion")
        not_tied_if(wanted.has("full") and (special or books.about(wanted.thing)), wanted.span)
        if also:
            not_tied_if(
                special or not all(books.about(f.thing) for f in (wanted, also)), wanted.span
            )
            return op("add", *(self.amount(f.without("total").but("then")) for f in (wanted, also)))
        if than:
            ours, theirs = (self.amount(fact.without("more")) for fact in (wanted, than))
            unlike = wanted.thing.unit and than.thing.head != wanted.thing.head
            not_tied_if(ours is theirs or unlike, wanted.span)
            gap = op("sub", ours, in_units(than, wanted.thing, theirs))
            return (
                op("abs", gap) if wanted.has("gap") else self._positive(wanted, gap, "difference")
            )
        if wanted.has("change"):
            return self._change(wanted)
        if wanted.has("more") or (wanted.has("need") and wanted.has("still", "left")):
            return self._shortfall(wanted)
        if wanted.has("final", "left") and wanted.is_state and (over := self.remainder(wanted)):
            not_tied_if(
                wanted.tags or (wanted.has("final") and not self.sheet.value(over[0])), wanted.span
            )
            return books.define(wanted, over[0])
        if wanted.has("portion"):
            return self._portion(wanted)
        if wanted.has("average"):
            hits = books.meant(wanted)
            lumped = any(
                fact.sources or fact.over or (fact.who and fact.who.plural) for fact in hits
            )
            not_tied_if(len(hits) < 2 or lumped, wanted.span)
            return op("div", books.added(wanted.but("total"), hits), Const(len(hits)))
        not_tied_if(wanted.has("final"), wanted.span)
        expr = self.amount(wanted)
        years = in_units(wanted.but(thing=measured("year")), wanted.thing, Const(abs(years_on)))
        return op("add" if years_on > 0 else "sub", expr, years) if years_on else expr

    def amount(self, wanted: Fact) -> Expr:
        """The amount that a description means."""
        books, about = self.books, self.books.about(wanted.thing)
        if wanted.does("attribute"):
            return measurement(books, wanted)
        if wanted.over:
            return self._for_count(wanted, wanted.over)
        if wanted.per and wanted.has("all"):
            verb = VERBS["cost" if any(fact.does("cost") for fact in about) else "spend"]
            return self._deeds(wanted.but(per=None, verb=verb, tags=(goods_tag(wanted.per),)))
        if wanted.per:
            return self._for_each(wanted, wanted.per)
        if wanted.has("each"):
            members = len(wanted.who.members) if wanted.who else 0
            not_tied_if(not members, wanted.span)
            return self.share(wanted, Const(members))
        if not about and (rate := self.rate(None, wanted.thing)):
            return self.lots(wanted, rate, self.supply(wanted, rate))
        if not wanted.is_state:
            return self._deeds(wanted)
        if wanted.who in (None, THEY) and about and all(fact.sources for fact in about):
            wanted, verbs = wanted.but(who=None), {fact.verb for fact in about}
            if (
                len(verbs) == 1
                and about[0].does("make", "gain", "do", "put")
                and not wanted.has("now")
            ):
                return self._deeds(wanted.but(verb=about[0].verb))
        return self.ledgers.holding(wanted)

    def _deeds(self, wanted: Fact) -> Expr:
        about = self.books.about(wanted.thing)
        if wanted.does("need") and any(fact.sources and fact.verb.deed == "use" for fact in about):
            wanted = wanted.but(verb=VERBS["use"])
        hits = self.books.meant(wanted)
        for work in self.books.amounts if wanted.verb.deed == "earn" else ():
            if work.verb.deed == "work" and same_party(wanted.who, work.who) is not False:
                is_paid = any(work in (fact.over, *fact.sources) for fact in self.story.facts)
                not_placed_if(not is_paid, work.span)
        # "He picked 5. He found 3 more" may be two words for one deed.
        more = [
            f for f in about if f.has("more") and f.does(wanted.verb.frame) and f.who == wanted.who
        ]
        left_out = any(fact not in hits and fact.thing == wanted.thing for fact in more)
        not_tied_if(
            wanted.has("left", "can", "first") or (left_out and not wanted.tags), wanted.span
        )
        return self.books.added(wanted, hits)

    def _positive(self, wanted: Fact, expr: Expr, name: str) -> Expr:
        if (self.sheet.value(expr) or 0) < 0:
            reason = "The story has it the other way round from {}."
            raise Refusal(reason, wanted.span, family="unsupported_goal")
        ref = self.sheet.variable(name, whole=False, unit=wanted.thing.unit and wanted.thing.shown)
        self.sheet.imply(ref, expr, f"the {name} follows from the rest")
        return ref

    def _change(self, wanted: Fact) -> Expr:
        books, spending = self.books, wanted.but(keep="past will", verb=VERBS["spend"])
        handed = [
            f for f in books.amounts if f.does("tender") or (f.verb.deed == "give" and f.is_money)
        ]
        not_tied_if(
            len(handed) != 1 or wanted.tags or wanted.verb.deed not in ("get", "have"), wanted.span
        )
        not_tied_if(not same_party(wanted.who, handed[0].who), wanted.span)
        hits = books.meant(
            spending, lambda fact: fact not in handed and means(self.story, spending, fact)
        )
        change = op("sub", in_units(handed[0], wanted.thing), books.added(spending, hits))
        return self._positive(wanted, change, "change")

    def _shortfall(self, wanted: Fact) -> Expr:
        """How many more are needed: the aim, less what is had or done."""
        books, story, about = self.books, self.story, self.books.about(wanted.thing)
        not_tied_if(
            not (wanted.does("need") or wanted.has("need")) or wanted.per or wanted.over,
            wanted.span,
        )
        if over := self.remainder(wanted):
            not_tied_if(not wanted.does("need") or wanted.tags, wanted.span)
            return op("mod", op("sub", over[1], over[0]), over[1])
        aims = [fact for fact in about if fact.does("need") or fact.has("need")]
        not_tied_if(len({aim.verb for aim in aims}) != 1, wanted.span)
        verb = aims[0].verb if aims[0].has("need") else wanted.verb
        for aim in aims:
            ours = aim.who == wanted.who and covers(story, wanted.thing, aim.thing)
            not_tied_if(
                not ours
                or aim.has("more", "still", "left")
                or wanted.circumstances - aim.circumstances,
                wanted.span,
            )
            aim.marks |= {"nominal"}
        fits = (
            wanted.does("need")
            or wanted.verb.deed in ("do", "finish")
            or same_deed(wanted.verb, verb)
        )
        not_tied_if(not fits, wanted.span)
        if verb.frame in ("need", "have") or any(fact.is_state for fact in about):
            done = self.ledgers.holding(wanted.but("now", keep="will", verb=VERBS["have"], tags=()))
        else:
            deeds = [
                wanted.but("past", keep="", verb=one, tags=()) for one in (verb, VERBS["finish"])
            ]
            hits = books.meant(
                wanted,
                lambda fact: (
                    any(means(story, one, fact) for one in deeds)
                    or (covers(story, wanted.thing, fact.thing) and None)
                ),
            )
            done = books.added(deeds[0], hits)
        return self._positive(
            wanted, op("sub", books.added(aims[0].but(thing=wanted.thing), aims), done), "shortfall"
        )

    def _portion(self, wanted: Fact) -> Expr:
        whole = wanted.whole or wanted
        parts = [f for f in self.books.amounts if f.whole is whole and f.thing == wanted.thing]
        others = self.books.meant(
            whole, lambda f: whole not in (f, f.whole) and covers(self.story, whole.thing, f.thing)
        )
        not_tied_if(len(parts) != 1 or others, wanted.span)
        return op("sub", whole.expr, parts[0].expr) if wanted.has("not") else parts[0].expr

    def _for_count(self, wanted: Fact, count: Fact) -> Expr:
        """A question with a number of its own: "How much do 5 pens cost?"."""
        books, about = self.books, self.books.about(wanted.thing)
        count = count.without("nominal").but(
            "asks", at=wanted.at - 0.0001, expr=books.variable(count)
        )
        self.sheet.state(count.expr, Const(count.size), count.span)
        if wanted.per:
            return self.share(wanted, count.expr)
        if count.thing.unit and count.thing.head == wanted.thing.head and not self.story.facts:
            not_tied_if(not wanted.is_state or wanted.who, wanted.span)
            return books.define(wanted, in_units(count, wanted.thing))
        pair = next((f for f in books.amounts if f.over and f.has("within", "attached")), None)
        if pair and pair.over and not books.rates:
            rates.add_steady_rate(books, pair, pair.over)
        if rate := self.rate(count.thing, wanted.thing):
            return self.lots(wanted, rate, in_units(count, rate.thing))
        made = rates.multiply_out(books, [count])
        found = [fact for fact in made if covers(self.story, wanted.thing, fact.thing)]
        if len(found) != 1 or (wanted.does("takes") and wanted.has("total")):
            raise unsupported(wanted.span)
        if wanted.is_state and count.thing.measure == "time" and wanted.who:
            self.story.facts.append(found[0])
            return self.ledgers.holding(wanted.but("now", over=None))
        stated = any(not fact.over and not fact.sources for fact in about)
        not_tied_if(
            stated or wanted.has("left") or not _fits(wanted, found[0].sources[1]), wanted.span
        )
        return in_units(found[0], wanted.thing)

    def _for_each(self, wanted: Fact, per: Thing) -> Expr:
        books, counts = self.books, self.books.about(per)
        if rate := self.rate(wanted.thing, per):
            other_unit = rate.per and rate.per.unit != per.unit
            not_tied_if(not _fits(wanted, rate) or other_unit or rate.has("all"), wanted.span)
            books.ruled_out.update(
                one for one in books.rates if one.does("cost") and rate.does("cost")
            )
            return in_units(rate, wanted.thing)
        not_tied_if(
            len(counts) != 1
            or not covers(self.story, per, counts[0].thing)
            or counts[0].has("need"),
            wanted.span,
        )
        return self.share(wanted, rates.times(books, counts[0], per, wanted), counts[0])


def _fits(wanted: Fact, rate: Fact) -> bool:
    """Whether the question is about the deed and the doer of this rate."""
    deeds = {wanted.verb.deed, rate.verb.deed}
    alike = same_deed(wanted.verb, rate.verb) or any(deeds <= group for group in _ALIKE)
    tags = {tag for tag in wanted.circumstances if tag[0] != "doing"} <= rate.circumstances
    return bool(alike and tags and (rate.who is None or same_party(wanted.who, rate.who)))
