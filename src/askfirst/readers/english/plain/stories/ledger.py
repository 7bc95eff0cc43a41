"""How much somebody has as the story goes on."""

from __future__ import annotations

from itertools import groupby

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain.lexicon import VERBS
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if, not_tied_if
from askfirst.readers.english.plain.sheet import total
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.effects import effect
from askfirst.readers.english.plain.stories.facts import CHANGES, THEY, Fact, Party
from askfirst.readers.english.plain.stories.matching import all_of, covers, same_party
from askfirst.readers.english.plain.stories.wording import label

_TIMED = ("left", "now", "still", "total", "then", "will")
_ORDER = 'I could not tell when {} was so. Say "at first" or "now", and tell events in order.'


class Ledgers:
    """One running amount for each holder and thing, worked out when it is first wanted."""

    def __init__(self, books: Books) -> None:
        self._books, self._story = books, books.story
        self.kept: dict[tuple[object, ...], list[tuple[float, Expr]]] = {}

    def holding(self, wanted: Fact) -> Expr:
        """The amount described, at the start if it says so and otherwise where it is told."""
        books, told = self._books, self._books.about(wanted.thing)
        akin = [
            f for f in books.amounts if f.thing.stuff or f.thing.measure == wanted.thing.measure
        ]
        maybe = [f for f in akin if covers(self._story, wanted.thing, f.thing) is None]
        if any(fact.does(*CHANGES) and not fact.has("need") for fact in told + maybe):
            one = wanted.without("total").but("then") if wanted.has("total") else wanted
            parts = [self.at(one.but(who=who)) for who in self._holders(wanted, told)]
            return books.define(wanted, total(parts))
        timed = wanted.has("left", "still", "first") and not any(
            f.has("left", "first") for f in told
        )
        not_tied_if(timed or any(fact.does("do", "travel") for fact in told), wanted.span)
        if wanted.has("there") and wanted.who not in {fact.who for fact in books.amounts}:
            wanted = wanted.but(who=None)
        hits = books.meant(wanted)
        times = {time for fact in hits for time in fact.tagged("time")}
        not_tied_if(len(times) > 1 and not wanted.has("total"), wanted.span)
        return books.added(wanted, hits)

    def _holders(self, wanted: Fact, told: list[Fact]) -> list[Party | None]:
        who, states = wanted.who, [fact for fact in told if fact.is_state]
        known = list(dict.fromkeys(f.who for f in states or told if f.does("have", "make", "gain")))
        if who == THEY:
            not_tied_if(not all(same_party(THEY, one) for one in known), wanted.span)
        elif who and who in known:
            return [who]
        elif who and not (wanted.has("there") and states):
            return list(who.everyone)
        elif who:
            not_tied_if(not all(who in fact.tagged("place") for fact in states), wanted.span)
        not_tied_if(len(known) != 1 and not (states and wanted.has("total")), wanted.span)
        return known

    def at(self, wanted: Fact) -> Expr:
        """One holder's amount, after all that is told before the description."""
        key = wanted.who, wanted.thing, wanted.thing.unit
        timeline = self.kept[key] = self.kept.get(key) or self._keep(wanted)
        states = [fact for fact in self._books.amounts if fact.is_state and fact.who == wanted.who]
        for role, party in wanted.circumstances:
            told = {one for fact in states for one in fact.tagged(role)}
            not_tied_if(party != wanted.who and (told != {party} or role == "time"), wanted.span)
        passed = [expr for at, expr in timeline if at < wanted.at]
        if len(passed) > 1 and wanted.has("past") and not wanted.has("first", *_TIMED):
            raise Refusal(_ORDER, wanted.span)
        return passed[0 if wanted.has("first") else -1]

    def _keep(self, wanted: Fact) -> list[tuple[float, Expr]]:
        """The amount at the start, and after each change."""
        books, signs = self._books, dict[Fact, int]()

        def bears(fact: Fact) -> bool | None:
            thing = covers(self._story, wanted.thing, fact.thing)
            if fact.is_state:
                own = fact.who == wanted.who or (same_party(wanted.who, fact.who) and None)
                return all_of(thing, own)
            if not thing or (sign := effect(books, wanted, fact)) is None:
                return thing and None
            signs[fact] = sign
            return bool(sign)

        entries = books.meant(wanted, bears)
        entries.sort(key=lambda fact: not (fact.is_state and fact.has("first", "already")))
        changes = [fact for fact in entries if not fact.is_state]
        losses = [fact for fact in changes if signs[fact] < 0]
        lessened = wanted.has("asks") and wanted.has("left", "still")
        not_tied_if(not entries or (lessened and not losses), wanted.span)
        for index, fact in enumerate(entries):
            if _out_of_order(wanted, fact, entries[:index], entries[index + 1 :]):
                raise Refusal(_ORDER, fact.span)
        self._check_sorts(wanted, entries, losses)
        place = any(fact.has("there") for fact in entries)
        held = wanted.but("there" * place, keep="", verb=VERBS["have"], tags=())
        runs = [list(run) for _, run in groupby(entries, lambda fact: fact.is_state)]
        if entries[0].is_state:
            amount = books.added(held.but("first"), runs.pop(0))
        else:
            amount = self._start(held.but("first", span=entries[0].span), entries, losses)
        timeline, one_sort = [(-1.0, amount)], len({fact.thing for fact in entries}) == 1
        for run in runs:
            for fact in run:
                size = in_units(fact, wanted.thing)
                if fact.is_state:
                    not_placed_if(
                        len(run) > 1 or not (one_sort or fact.thing == held.thing), fact.span
                    )
                    books.sheet.imply(size, amount, f"the {label(fact)} follow from the rest")
                else:
                    step = op("sub" if fact in losses else "add", amount, size)
                    amount = books.define(
                        held.but("now" if fact is changes[-1] else "past next"), step
                    )
                    timeline.append((fact.at, amount))
        return timeline

    def _check_sorts(self, wanted: Fact, entries: list[Fact], losses: list[Fact]) -> None:
        """Somebody who loses green figs, or has more than another, has some: how many is needed."""
        story, states = self._story, [fact for fact in entries if fact.is_state]
        sides = [side for each in story.comparisons for side in (each.left, each.right)]
        for fact in losses + [side for side in sides if side.is_state and side.who == wanted.who]:
            had = [one for one in entries if one not in losses] if fact in losses else states
            if states and covers(story, wanted.thing, fact.thing):
                unlike = all(covers(story, one.thing, fact.thing) is False for one in had)
                not_placed_if(unlike, fact.span)

    def _start(self, start: Fact, entries: list[Fact], losses: list[Fact]) -> Expr:
        """The amount that the story never gives: none by convention, or else to be asked for."""
        first, questions = entries[0], [question.wanted for question in self._story.questions]
        opens = first.does("make") or (first.does("gain") and losses)
        # After several gains alone, "now" may as well hint at a loss that was left out.
        gains = len(entries) > 1 and not losses and not any(fact.is_state for fact in entries)
        not_tied_if(gains and questions[0].has("now") and not first.has("more"), questions[0].span)
        against = (
            first.who != start.who or first.has("more", "already", "then", "also"),
            start.is_money and not any(fact.has("it") for fact in losses),
            any(fact.is_state for fact in entries) and not any(fact.is_open for fact in entries),
            any(one.has("first") or (one.has("now") and not losses) for one in questions),
            start.who and start.who.key in ("he", "she", "they"),
            self._story.setting.strict,
        )
        empty = bool(opens) and not any(against)
        ref = self._books.variable(start, askable=not empty)
        if empty:
            self._books.sheet.assume(
                "empty_start", ref, Const(0), first.span, things=start.thing.said
            )
        return ref


def _out_of_order(wanted: Fact, fact: Fact, before: list[Fact], after: list[Fact]) -> bool:
    """Whether the order of telling may not be the order of events, or a change may be a total."""
    changed, later = (list(filter(lambda one: not one.is_state, some)) for some in (before, after))
    if fact.is_state and changed:
        return fact.has("past") and not fact.has(*_TIMED) and not before[0].is_state
    if fact.is_state:
        ended = wanted.has("first") or (fact.has("now") and not wanted.has("now"))
        earlier = [one for one in later if one.has("past") and not one.has("then")]
        present = not fact.has("past") and any(ended or one.is_open for one in earlier)
        return present or (fact.has("left") and bool(later) and not later[0].has("then"))
    dated = any(when.key.startswith(("yesterday", "last ")) for when in fact.tagged("time"))
    present = any(one.is_state and not one.has("past") for one in before)
    return (
        (present and (dated or fact.has("first", "already")))
        or (fact.has("will") and wanted.has("asks") and not wanted.has("will"))
        or (fact.has("total") and bool(changed or later))
        or (bool(fact.sources and before) and fact.does("make"))
    )
