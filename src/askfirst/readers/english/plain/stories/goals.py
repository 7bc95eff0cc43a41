"""What each form of question comes to."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.refusal import Refusal, unsupported
from askfirst.readers.english.plain.stories import rates
from askfirst.readers.english.plain.stories.books import Books, converted, in_units
from askfirst.readers.english.plain.stories.facts import (
    COST,
    HAVE,
    SPEND,
    TAKES,
    THEY,
    Fact,
    Question,
    Thing,
)
from askfirst.readers.english.plain.stories.ledger import Ledgers, check_everyone
from askfirst.readers.english.plain.stories.matching import covers, means, same_deed, same_party
from askfirst.readers.english.plain.stories.shapes import measurement
from askfirst.readers.english.plain.stories.wording import label

_RECEIVING = ("get", "have", "hold", "put")
_FILLING = ("make", "fill", "use", "pack", "buy", "get")


class Resolver:
    """Finds the expression for a description."""

    def __init__(self, books: Books) -> None:
        self.books, self.story, self.sheet = books, books.story, books.sheet
        self.ledgers = Ledgers(books)

    def answer(self, question: Question) -> Expr:
        """The expression that a question asks for."""
        wanted, than = question.wanted, question.than
        if question.also:
            if (
                wanted.has("more", "change", "average", "final", "undone", "portion")
                or wanted.per
                or not all(self._about(one.thing) for one in (wanted, question.also))
            ):
                raise unsupported(wanted.span)
            return op(
                "add",
                *(
                    self.amount(replace(one, marks=one.marks - {"total"} | {"then"}))
                    for one in (wanted, question.also)
                ),
            )
        if wanted.has("full") and (self._about(wanted.thing) or than or wanted.has("more")):
            raise unsupported(wanted.span)
        if than:
            return self._difference(wanted, than)
        if wanted.has("change"):
            return self._change(wanted)
        if wanted.has("more", "undone") or (wanted.has("need") and wanted.has("still", "left")):
            return self._shortfall(wanted)
        if wanted.has("final") or (wanted.has("left") and self._lots(wanted)):
            return self._remainder(wanted)
        if wanted.has("portion"):
            return self._portion(wanted)
        if wanted.has("average"):
            hits = self.books.meant(wanted, self.books.amounts)
            if len(hits) < 2 or any(
                fact.sources or fact.over or (fact.who and fact.who.plural) for fact in hits
            ):
                raise unsupported(wanted.span)
            return op("div", self.books.added(wanted, hits), Const(len(hits)))
        expr = self.amount(wanted)
        if question.years_on:
            later = converted(
                Const(question.years_on), Thing("", unit=rates.units_named("year")[0]), wanted.thing
            )
            return op("add", expr, later)
        return expr

    def amount(self, wanted: Fact) -> Expr:
        """The amount that a description means."""
        books = self.books
        if wanted.verb.frame == "attribute":
            return measurement(books, wanted)
        if wanted.over:
            return self._for_count(wanted, wanted.over)
        if wanted.has("each") and not wanted.per and wanted.who and wanted.who.members:
            return self._share(wanted, Const(len(wanted.who.members)))
        if wanted.per and wanted.verb is COST and wanted.has("all"):
            bought = replace(wanted, per=None, verb=SPEND, tags=(rates.goods_tag(wanted.per),))
            kept = any(fact.verb is COST for fact in books.amounts)
            return self._deeds(replace(bought, verb=COST) if kept else bought)
        if wanted.per:
            return self._rate(wanted, wanted.per)
        if wanted.has("each"):
            raise unsupported(wanted.span)
        if not self._about(wanted.thing) and (rate := rates.rate_for(books, None, wanted.thing)):
            return self._how_many_lots(wanted, rate, self._supply(wanted, rate))
        if wanted.verb.frame == "have" and not wanted.has("need"):
            about = self._about(wanted.thing)
            anyone = wanted.who in (None, THEY) and not wanted.has("left", "now", "first")
            if (
                anyone
                and len({fact.verb for fact in about}) == 1
                and about[0].sources
                and about[0].verb.frame in ("make", "gain", "do", "put")
            ):
                return self._deeds(replace(wanted, verb=about[0].verb, who=None))
            if wanted.who == THEY and about and all(fact.sources for fact in about):
                wanted = replace(wanted, who=None)
            return self.ledgers.holding(wanted)
        return self._deeds(wanted)

    def _about(self, thing: Thing) -> list[Fact]:
        return [
            f
            for f in self.books.amounts
            if covers(self.story, thing, f.thing) or f.thing.head == thing.head
        ]

    def _deeds(self, wanted: Fact) -> Expr:
        if wanted.has("left", "can", "first"):
            raise unsupported(wanted.span)
        if wanted.verb.frame == "need" and any(
            f.sources and f.verb.deed == "use" for f in self.books.amounts
        ):
            wanted = replace(wanted, verb=rates.USE)
        hits = self.books.meant(wanted, self.books.amounts)
        check_everyone(wanted, hits)
        left_out = [
            f
            for f in self._about(wanted.thing)
            if f not in hits
            and f.has("more")
            and f.verb.frame == wanted.verb.frame
            and f.who == wanted.who
            and f.thing == wanted.thing
            and not wanted.tags
        ]
        if left_out:
            raise unsupported(wanted.span)
        return self.books.added(wanted, hits)

    def _difference(self, wanted: Fact, than: Fact) -> Expr:
        if wanted.thing.unit and than.thing.head != wanted.thing.head:
            raise unsupported(wanted.span)
        ours, theirs = (self.amount(replace(f, marks=f.marks - {"more"})) for f in (wanted, than))
        gap = op("sub", ours, converted(theirs, than.thing, wanted.thing))
        if ours is theirs:
            raise unsupported(wanted.span)
        return op("abs", gap) if wanted.has("gap") else self._positive(wanted, gap, "difference")

    def _positive(self, wanted: Fact, expr: Expr, name: str) -> Expr:
        value = self.sheet.value(expr)
        if value is not None and value < 0:
            raise Refusal(
                "The story has it the other way round from {}.",
                wanted.span,
                family="unsupported_goal",
            )
        unit = wanted.thing.said if wanted.thing.unit else None
        ref = self.sheet.variable(
            name if unit else f"{name} in {wanted.thing.said}".replace("needed in", "needed:"),
            whole=False,
            unit=unit,
        )
        self.sheet.imply(ref, expr, f"the {name} follows from the rest")
        return ref

    def _change(self, wanted: Fact) -> Expr:
        tendered = [
            f
            for f in self.books.amounts
            if f.verb.frame == "tender" or (f.verb.deed == "give" and f.thing.measure == "money")
        ]
        if len(tendered) != 1 or wanted.tags or wanted.verb.deed not in ("get", "have"):
            raise unsupported(wanted.span)
        spending = replace(wanted, verb=SPEND, marks=wanted.marks & {"past", "will"})
        others = [fact for fact in self.books.amounts if fact is not tendered[0]]
        spent = self.books.added(spending, self.books.meant(spending, others))
        return self._positive(
            wanted, op("sub", in_units(tendered[0], wanted.thing), spent), "change"
        )

    def _shortfall(self, wanted: Fact) -> Expr:
        """How many more are needed: the aim, less what is had or done."""
        books = self.books
        if (
            not (wanted.verb.frame == "need" or wanted.has("need", "undone"))
            or wanted.per
            or wanted.over
        ):
            raise unsupported(wanted.span)
        if lots := self._lots(wanted):
            amount, by = lots
            if wanted.verb.frame != "need" or wanted.tags:
                raise unsupported(wanted.span)
            return op("mod", op("sub", by, op("mod", amount, by)), by)
        aims = [f for f in self._about(wanted.thing) if f.verb.frame == "need" or f.has("need")]
        plain = replace(wanted, marks=wanted.marks & {"will"} | {"now"})
        if not aims and wanted.has("undone"):
            aims = [fact for fact in self._about(wanted.thing) if fact.is_state]
        if not aims or any(
            f.has("more", "still", "left")
            or f.verb != aims[0].verb
            or f.who != wanted.who
            or not covers(self.story, wanted.thing, f.thing)
            for f in aims
        ):
            raise unsupported(wanted.span)
        if {tag[:2] for tag in wanted.tags} <= {tag[:2] for tag in aims[0].tags}:
            plain.tags = ()
        rest = [fact for fact in books.amounts if fact not in aims]
        verb = aims[0].verb if aims[0].has("need") else wanted.verb
        if wanted.verb.frame != "need" and not (
            same_deed(wanted.verb, verb) or wanted.verb.deed in ("do", "finish")
        ):
            raise unsupported(wanted.span)
        for aim in aims:
            aim.marks |= {"nominal"}
        if verb.frame in ("need", "have") or any(f.is_state for f in rest):
            done = self.ledgers.holding(replace(plain, verb=HAVE))
        else:
            deed = replace(plain, verb=verb, marks=frozenset({"past"}))
            finished = replace(deed, verb=lexicon.TRANSITIVE["finish"])
            done = books.added(
                deed,
                books.meant(
                    deed,
                    rest,
                    lambda f: (
                        means(self.story, deed, f)
                        or means(self.story, finished, f)
                        or (covers(self.story, deed.thing, f.thing) and None)
                    ),
                ),
            )
        return self._positive(
            wanted,
            op(
                "sub",
                books.added(replace(plain, verb=aims[0].verb, marks=aims[0].marks), aims),
                done,
            ),
            "shortfall",
        )

    def _portion(self, wanted: Fact) -> Expr:
        whole = wanted.whole
        assert whole
        parts = [
            fact
            for fact in self.books.amounts
            if fact.whole is whole and fact.thing == wanted.thing
        ]
        others = [fact for fact in self.books.amounts if whole not in (fact, fact.whole)]
        if len(parts) != 1 or self.books.meant(
            whole, others, lambda fact: covers(self.story, whole.thing, fact.thing)
        ):
            raise unsupported(wanted.span)
        return op("sub", whole.expr, parts[0].expr) if wanted.has("not") else parts[0].expr

    # Rates

    def _for_count(self, wanted: Fact, count: Fact) -> Expr:
        """A question with a number of its own: "How much do 5 pens cost?"."""
        books = self.books
        count = replace(count, marks=count.marks - {"nominal"} | {"asks"}, at=wanted.at - 0.0001)
        count.expr = books.variable(count)
        self.sheet.state(count.expr, Const(count.size), count.span)
        if wanted.per:
            return self._share(wanted, count.expr)
        if wanted.verb is TAKES and wanted.has("total"):
            raise unsupported(wanted.span)
        if (
            count.thing.unit
            and count.thing.head == wanted.thing.head
            and not self.story.facts
            and wanted.is_state
        ):
            return books.define(wanted, in_units(count, wanted.thing))
        if not books.rates:
            pairs = [f for f in books.amounts if f.over and (f.has("within", "attached"))]
            for pair in pairs[:1]:
                assert pair.over
                rates.steady_rate(books, pair, pair.over)
        if rate := rates.rate_for(books, count.thing, wanted.thing):
            return self._how_many_lots(wanted, rate, in_units(count, rate.thing))
        made, found = [count], []
        for _ in range(rates.MAX_NESTED_RATES):
            made = [fact for one in made for fact in rates.products(books, one)]
            found += [fact for fact in made if covers(self.story, wanted.thing, fact.thing)]
        if len(found) != 1:
            raise unsupported(wanted.span)
        (product,), rate = found, found[0].sources[1]
        if wanted.verb.frame == "have" and count.thing.measure == "time" and wanted.who:
            product.marks -= {"can"}
            self.story.facts.append(product)
            return self.ledgers.holding(replace(wanted, over=None, marks=wanted.marks | {"now"}))
        if (
            wanted.has("left")
            or not self._fits(wanted, rate)
            or any(
                f.thing.head == wanted.thing.head and not f.over and not f.sources
                for f in books.amounts
            )
        ):
            raise unsupported(wanted.span)
        return in_units(product, wanted.thing)

    def _fits(self, wanted: Fact, rate: Fact) -> bool:
        """Whether the question is about the deed and the doer of this rate."""
        frames = {wanted.verb.frame, rate.verb.frame}
        verbs = (
            same_deed(wanted.verb, rate.verb)
            or frames <= {"have", "hold"}
            or (
                {wanted.verb.deed, rate.verb.deed} <= {"cost", "spend", "pay"}
                or {wanted.verb.deed, rate.verb.deed} <= {"need", "use", "take"}
            )
        )
        tags = {tag[:2] for tag in wanted.tags if tag.role != "doing"} <= {
            tag[:2] for tag in rate.tags
        }
        return bool(verbs and tags and (rate.who is None or same_party(wanted.who, rate.who)))

    def _rate(self, wanted: Fact, per: Thing) -> Expr:
        books = self.books
        if rate := rates.rate_for(books, wanted.thing, per):
            assert rate.per
            if not self._fits(wanted, rate) or rate.per.unit != per.unit or rate.has("all"):
                raise unsupported(wanted.span)
            books.ruled_out.update(
                one
                for one in books.rates
                if one.verb is COST and one.per and covers(self.story, per, one.per) is not True
            )
            return in_units(rate, wanted.thing)
        counts = self._about(per)
        if (
            len(counts) != 1
            or not covers(self.story, per, counts[0].thing)
            or counts[0].has("need")
        ):
            raise unsupported(wanted.span)
        (count,) = counts
        return self._share(
            wanted,
            rates.times(books, count, replace(wanted, per=per))
            if count.thing.unit == per.unit or (per.unit and per.unit.name != "day")
            else count.expr
            if not per.unit
            else op("div", Const(1), Const(0)),
            count,
        )

    def _share(self, wanted: Fact, by: Expr, count: Fact | None = None) -> Expr:
        """So much for each: all that there is, over the number that share it."""
        about = self._about(wanted.thing)
        dealt = [
            f
            for f in about
            if f.verb.frame == "share" or f.has("equally") or (f.over and f.over is count)
        ]
        even = (
            dealt
            or wanted.has("will", "can", "need", "equally", "fast")
            or any(f.has("total") for f in about)
        )
        source = dealt or about
        if (
            len(dealt) > 1
            or not source
            or not (even or (count and count.thing.unit))
            or wanted.has("left")
            or wanted.tags
        ):
            raise unsupported(wanted.span)
        verb = source[-1].verb
        received = wanted.verb.deed in _RECEIVING and verb.frame in (
            "have",
            "share",
            "give",
            "put",
            "gain",
            "make",
        )
        priced = wanted.verb is COST and verb.deed in ("spend", "pay", "cost")
        done = same_deed(wanted.verb, verb) and (
            wanted.who is None or same_party(wanted.who, source[-1].who)
        )
        if not (received or priced or done or (wanted.has("fast") and verb.frame == "travel")):
            raise unsupported(wanted.span)
        return rates.divided(self.books, wanted, self._all_of(wanted, wanted.thing, source), by)

    def _all_of(self, wanted: Fact, thing: Thing, facts: list[Fact]) -> Expr:
        """All of a thing that there is to divide."""
        if not facts or not all(covers(self.story, thing, fact.thing) for fact in facts):
            raise unsupported(wanted.span)
        first = facts[0]
        described = replace(
            first,
            thing=thing,
            at=wanted.at,
            tags=(),
            marks=first.marks & {"past", "there", "need"} | {"total"},
            over=None,
        )
        if len({fact.verb.deed for fact in facts}) == 1:
            return self.books.added(described, [fact for fact in facts if fact.whole not in facts])
        return self.ledgers.holding(
            replace(described, verb=HAVE, marks=described.marks | {"now", "left"})
        )

    def _supply(self, wanted: Fact, rate: Fact) -> Expr:
        about = self._about(rate.thing)
        dealt = [fact for fact in about if fact.verb.frame == "share" or fact.has("equally")]
        facts = dealt[-1:] or about
        holders = {fact.who for fact in facts if fact.who and not fact.who.noun and fact.is_state}
        named = wanted.who and not wanted.who.noun and wanted.who != THEY
        if len(holders) > 1 or (named and wanted.who and not holders <= set(wanted.who.everyone)):
            raise unsupported(wanted.span)
        foreseen = wanted.has("can", "will", "need") or wanted.verb.frame == "need"
        if len({fact.verb.deed for fact in facts}) > 1 and not foreseen:
            raise unsupported(wanted.span)
        if facts and rate.verb is COST:
            spent = all(fact.verb.deed in ("spend", "pay") for fact in facts)
            earned = all(fact.verb.deed == "earn" for fact in facts) and wanted.verb.deed == "sell"
            if not (
                (wanted.verb.deed in ("buy", "get") and (spent or wanted.has("can"))) or earned
            ):
                raise unsupported(wanted.span)
        elif facts and rate.who and rate.per and rate.per.unit:
            verbs = {fact.verb for fact in facts}
            stock = rate.verb.frame in ("loss", "give", "do") and all(
                v.frame in ("have", "gain", "make", "need") for v in verbs
            )
            if not (
                (stock and wanted.verb.deed in ("takes", "last", "need"))
                or all(same_deed(rate.verb, v) or same_deed(v, rate.verb) for v in verbs)
            ):
                raise unsupported(wanted.span)
            if (len(facts) > 1 and not stock and any(f.has("need") for f in facts)) or any(
                f.who != rate.who and f.who and not f.who.noun for f in facts
            ):
                raise unsupported(wanted.span)
        return self._all_of(wanted, rate.thing, facts)

    def _how_many_lots(self, wanted: Fact, rate: Fact, supply: Expr) -> Expr:
        """How many boxes, days or purchases an amount comes to at this rate."""
        assert rate.per
        deed, rounding = wanted.verb.deed, ""
        doing = [party.key for party in wanted.tagged("doing")]
        tags = [tag for tag in wanted.tags if tag.role not in ("doing", "during")]
        if (
            tags
            or wanted.has("left", "first")
            or rate.has("all")
            or any(v not in (rate.verb.name, "finish", "complete") for v in doing)
        ):
            raise unsupported(wanted.span)
        if (
            rate.verb.frame != "hold"
            and rate.who
            and wanted.who
            and not wanted.who.noun
            and not same_party(wanted.who, rate.who)
        ):
            raise unsupported(wanted.span)
        purposes = {lexicon.noun_key(party.key.split()[-1]) for party in wanted.tagged("during")}
        if rate.per.measure != "time" and purposes - {rate.thing.head, rate.per.head}:
            raise unsupported(wanted.span)
        if rate.per.measure == "time":
            if not (
                wanted.verb is TAKES
                or deed in ("last", "need", "work")
                or same_deed(wanted.verb, rate.verb)
            ):
                raise unsupported(wanted.span)
            unit, asked = rate.per.unit, wanted.thing.unit
            if unit != asked and not (
                unit and asked and {unit.name, asked.name} <= {"second", "minute", "hour"}
            ):
                raise unsupported(wanted.span)
            supply = converted(supply, rate.per, wanted.thing)
        elif wanted.has("full"):
            if rate.verb.frame not in ("have", "hold", "put") or not (
                wanted.is_state or deed in _FILLING
            ):
                raise unsupported(wanted.span)
            rounding = "floor"
        elif wanted.verb.frame == "need" and rate.verb.frame in ("have", "hold", "put"):
            rounding = "ceil"
        elif wanted.has("can") and (deed in _FILLING or wanted.over):
            rounding = "floor" if not wanted.thing.unit else ""
        elif not (
            deed in (*_FILLING, "sell")
            or wanted.over
            or (
                wanted.is_state
                and (
                    rate.has("attached")
                    or rate.verb.frame == "put"
                    or any(f.has("total") for f in self._about(rate.thing))
                )
            )
        ):
            raise unsupported(wanted.span)
        if rate.per.unit and rate.per.measure != "time":
            supply = converted(supply, rate.per, wanted.thing)
        return rates.divided(self.books, wanted, supply, rate.expr, rounding)

    def _lots(self, wanted: Fact) -> tuple[Expr, Expr] | None:
        """An amount that is dealt into equal lots, and the size or the number of them."""
        about = self._about(wanted.thing)
        dealt = [fact for fact in about if fact.verb.frame == "share" or fact.has("equally")]
        rate = (
            rates.rate_for(self.books, wanted.thing, None) if len(self.books.rates) == 1 else None
        )
        if (
            rate
            and rate.per
            and not self._about(rate.per)
            and rate.verb.frame in ("have", "hold", "put")
        ):
            if dealt or wanted.has("leftover", "final"):
                return self._all_of(wanted, wanted.thing, dealt[-1:] or about), in_units(
                    rate, wanted.thing
                )
        elif (
            len(dealt) == 1
            and dealt[0].over
            and not dealt[0].per
            and not wanted.has("final")
            and not wanted.thing.unit
        ) and (len(about) == 1 or dealt[0].has("all")):
            return dealt[0].expr, dealt[0].over.expr
        return None

    def _remainder(self, wanted: Fact) -> Expr:
        lots = self._lots(wanted)
        if (
            lots is None
            or wanted.tags
            or (wanted.has("final") and not self.sheet.value(op("mod", *lots)))
        ):
            raise unsupported(wanted.span)
        return op("mod", *lots)


def goal_label(question: Question) -> str:
    """What the answer is called."""
    if question.than:
        return f"difference between the {label(question.wanted)} and the {label(question.than)}"
    return " and ".join(label(fact) for fact in (question.wanted, question.also) if fact)
