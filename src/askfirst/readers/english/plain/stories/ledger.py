"""How much somebody has as the story goes on."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from askfirst.problem import Const, Expr, Lesson, op
from askfirst.readers.english.plain.refusal import Refusal, unplaced, unsupported
from askfirst.readers.english.plain.sheet import total
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import CHANGES, HAVE, THEY, Fact, Party
from askfirst.readers.english.plain.stories.matching import all_of, covers, same_party
from askfirst.readers.english.plain.stories.wording import label

_SIGNS = {"gain": 1, "loss": -1, "neither": 0}
_EARLIER = ("yesterday", "last ")
_ORDER = 'I could not tell when {} was so. Say "at first" or "now", and tell events in order.'


class Ledgers:
    """One running amount for each holder and thing, worked out when it is first wanted."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self._story = books.story
        self._kept: dict[tuple[object, ...], list[tuple[float, Expr]]] = {}

    def holding(self, wanted: Fact) -> Expr:
        """The amount described, at the start if it says so and otherwise where it is told."""
        books = self._books
        about = [
            f for f in books.amounts if covers(self._story, wanted.thing, f.thing) is not False
        ]
        told = [
            f
            for f in about
            if f.thing.head == wanted.thing.head or covers(self._story, wanted.thing, f.thing)
        ]
        if not any(fact.verb.frame in CHANGES and not fact.has("need") for fact in told):
            if wanted.has("left", "still", "first") and not any(
                f.has("left", "first") for f in told
            ):
                raise unsupported(wanted.span)
            return self._unchanged(wanted)
        holders = self._holders(wanted, told)
        if len(holders) == 1:
            return self._at(replace(wanted, who=holders[0]))
        parts = [
            self._at(replace(wanted, who=who, marks=wanted.marks - {"total"})) for who in holders
        ]
        return books.define(wanted, total(parts))

    def before(self, wanted: Fact) -> Expr:
        """The amount just before the change that is told where the description is."""
        return self._at(wanted)

    def follows(self, fact: Fact) -> bool:
        """Whether the stock that this fact is about has been worked out."""
        return any(key[:2] == (fact.who, fact.thing) for key in self._kept)

    def _unchanged(self, wanted: Fact) -> Expr:
        books = self._books
        if wanted.has("there") and wanted.who not in {fact.who for fact in books.amounts}:
            wanted = replace(wanted, who=None)
        hits = books.meant(wanted, books.amounts)
        check_everyone(wanted, hits)
        times = {tuple(fact.tagged("time")) for fact in hits} - {()}
        if len(times) > 1 and not wanted.has("total"):
            raise unsupported(wanted.span)
        if any(
            fact.verb.frame in ("do", "travel")
            for fact in books.amounts
            if covers(self._story, wanted.thing, fact.thing)
        ):
            raise unsupported(wanted.span)
        return books.added(wanted, hits)

    def _holders(self, wanted: Fact, told: list[Fact]) -> list[Party | None]:
        stocked = list(dict.fromkeys(fact.who for fact in told if fact.is_state))
        known = stocked or list(
            dict.fromkeys(f.who for f in told if f.verb.frame in ("make", "gain"))
        )
        who = wanted.who
        if who is not None and who != THEY and (who in known or not wanted.has("there")):
            return [who] if who in known else list(who.everyone)
        if (
            who not in (None, THEY)
            and not all(who in f.tagged("place") for f in told if f.is_state)
        ) or (who == THEY and not all(same_party(THEY, one) for one in known)):
            raise unsupported(wanted.span)
        if who not in (None, THEY) and not stocked:
            return [who]
        if len(known) != 1 and not (stocked and wanted.has("total")):
            raise unsupported(wanted.span)
        return known

    def _at(self, wanted: Fact) -> Expr:
        key = wanted.who, wanted.thing, wanted.thing.unit
        if key not in self._kept:
            self._kept[key] = self._keep(wanted)
        timeline = self._kept[key]
        states = [f for f in self._books.amounts if f.is_state and f.who == wanted.who]
        told = {tag[:2] for fact in states for tag in fact.tags if tag.role != "time"}
        if any(
            tag.party != wanted.who and {one for one in told if one[0] == tag.role} != {tag[:2]}
            for tag in wanted.tags
        ):
            raise unsupported(wanted.span)
        if wanted.has("first"):
            return timeline[0][1]
        passed = [expr for at, expr in timeline if at < wanted.at]
        timed = wanted.has("left", "now", "still", "total", "then", "will", "before")
        if len(passed) > 1 and wanted.has("past") and not timed:
            raise Refusal(_ORDER, wanted.span)
        return passed[-1]

    def _keep(self, wanted: Fact) -> list[tuple[float, Expr]]:
        """The amount at the start, and after each change."""
        books, story = self._books, self._story
        signs: dict[Fact, int] = {}

        def bears(fact: Fact) -> bool | None:
            thing = covers(story, wanted.thing, fact.thing)
            if thing is False:
                return False
            if fact.is_state:
                return all_of(
                    thing,
                    False
                    if fact.who != wanted.who and same_party(wanted.who, fact.who) is False
                    else fact.who == wanted.who or None,
                )
            sign = self._effect(wanted, fact) if thing else None
            signs[fact] = sign or 0
            return None if sign is None else bool(sign)

        entries = books.meant(wanted, books.amounts, bears)
        entries.sort(key=lambda fact: not (fact.is_state and fact.has("first", "already")))
        self._check_order(wanted, entries, signs)
        held = replace(wanted, verb=HAVE, tags=(), marks=wanted.marks & {"there"})
        runs = [list(run) for _, run in groupby(entries, lambda fact: fact.is_state)]
        if runs[0][0].is_state:
            start = books.added(replace(held, marks=held.marks | {"first"}), runs.pop(0))
        else:
            start = self._start(held, entries, signs)
        timeline, amount = [(-1.0, start)], start
        for run in runs:
            if run[0].is_state:
                if len(run) > 1 or (
                    run[0].thing != wanted.thing and len({f.thing for f in entries}) > 1
                ):
                    raise unplaced(run[-1].span)
                books.sheet.imply(
                    in_units(run[0], wanted.thing),
                    amount,
                    f"the {label(run[0])} follow from the rest",
                )
                continue
            for fact in run:
                last = fact is [f for f in entries if not f.is_state][-1]
                marks = {"now"} if last else {"past", "then"}
                step = op("add" if signs[fact] > 0 else "sub", amount, in_units(fact, wanted.thing))
                after = replace(held, marks=held.marks | marks)
                amount = books.define(after, step)
                timeline.append((fact.at, amount))
        return timeline

    def _check_order(self, wanted: Fact, entries: list[Fact], signs: dict[Fact, int]) -> None:
        """Refuse a story whose order of telling may not be its order of events."""
        if not entries:
            raise unsupported(wanted.span)
        changes = [fact for fact in entries if not fact.is_state]
        if (
            wanted.has("left", "still")
            and all(signs[fact] > 0 for fact in changes)
            and "asks" in wanted.marks
        ):
            raise unsupported(wanted.span)
        for index, fact in enumerate(entries):
            before, after = entries[:index], [f for f in entries[index:] if not f.is_state]
            if fact.is_state:
                timed = fact.has("left", "now", "still", "then", "will", "total")
                changed = any(not one.is_state for one in before)
                vague = fact.has("past") and changed and not timed and not before[0].is_state
                ended = (
                    not changed
                    and not fact.has("past")
                    and any(
                        one.has("past")
                        and not one.has("then")
                        and (
                            wanted.has("first")
                            or fact.has("left")
                            or (fact.has("now") and not wanted.has("now"))
                            or one.is_open
                        )
                        for one in after
                    )
                )
                ended = ended or (
                    not changed and fact.has("left") and bool(after) and not after[0].has("then")
                )
            else:
                early = fact.has("first", "already") or any(
                    when.key.startswith(_EARLIER) for when in fact.tagged("time")
                )
                vague = early and any(one.is_state and not one.has("past") for one in before)
                ended = fact.has("will") and "asks" in wanted.marks and not wanted.has("will")
                vague = (
                    vague
                    or (fact.has("total") and len(changes) > 1)
                    or (bool(fact.sources) and fact.verb.frame == "make" and index > 0)
                )
            if vague or ended:
                raise Refusal(_ORDER, fact.span)

    def _start(self, held: Fact, entries: list[Fact], signs: dict[Fact, int]) -> Expr:
        """The amount that the story never gives: none by convention, or else to be asked for."""
        first = entries[0]
        start = replace(held, span=first.span, marks=held.marks | {"first"})
        spent = [fact for fact in entries if signs.get(fact, 0) < 0]
        opens = first.verb.frame == "make" or (first.verb.frame == "gain" and bool(spent))
        if held.thing.measure == "money":
            opens = opens and any(fact.has("it") for fact in spent)
        solvable = any(fact.is_state for fact in entries) and not any(f.is_open for f in entries)
        asked = any(question.wanted.has("first") for question in self._story.questions)
        asked = asked or (not spent and any(q.wanted.has("now") for q in self._story.questions))
        unnamed = held.who is not None and held.who.key in ("he", "she", "they")
        empty = opens and first.who == held.who and not first.has("more", "already", "then", "also")
        empty = empty and not (solvable or asked or unnamed or self._story.setting.strict)
        ref = self._books.variable(start, askable=not empty)
        if empty:
            self._books.sheet.assume(
                "empty_start", ref, Const(0), first.span, things=held.thing.said
            )
        return ref

    def _effect(self, wanted: Fact, fact: Fact) -> int | None:
        """Whether the holder has more after this, or fewer, or the same; None if unsure."""
        holder, frame = wanted.who, fact.verb.frame
        acts = holder is not None and fact.who == holder
        if fact.has("need", "can") or frame not in CHANGES:
            return None
        if frame == "unknown":
            return self._taught(wanted, fact) if acts and not fact.tagged("to", "from") else None
        mentioned = [tag for tag in fact.tags if holder in tag.party.everyone]
        if any(tag.party != holder or tag.role in ("for", "during") for tag in mentioned):
            return None
        roles = {tag.role for tag in mentioned}
        stocks = {
            one.who
            for one in self._books.amounts
            if (one.is_state and one.thing.head == fact.thing.head)
            or (one.is_state and covers(self._story, one.thing, fact.thing))
        }
        stocks = stocks or {
            one.who for one in self._books.amounts if one.verb.frame in ("make", "gain")
        }
        sole = stocks == {holder}
        own = {
            place
            for one in self._books.amounts
            if one.who == holder and one.is_state
            for place in one.tagged("place")
        }
        if frame in ("arrive", "depart"):
            toward = ("to", "place") if frame == "arrive" else ("from", "place")
            elsewhere = set(fact.tagged(*toward)) - own - {holder}
            if roles.intersection(toward) or (sole and not elsewhere and not roles):
                return 1 if frame == "arrive" else -1
            return 0 if elsewhere and elsewhere <= stocks and not roles else None
        if acts:
            return self._own_effect(wanted, fact, own)
        if "from" in roles or (set(fact.tagged("from")) & own and frame == "take"):
            return -1 if frame != "put" else None
        if roles & {"to", "place"}:
            return 1 if frame == "put" or (frame == "give" and "to" in roles) else None
        if same_party(holder, fact.who) is False and (
            fact.who in stocks or set(fact.tagged("to", "from", "place")) & stocks
        ):
            return 0
        if not sole or fact.tagged("from") or (holder and fact.who and holder in fact.who.everyone):
            return None
        if fact.has("passive") and frame in ("loss", "give", "take") and not fact.who:
            return (
                -1 if frame != "give" or not fact.tagged("to") or fact.verb.deed == "sell" else None
            )
        place = holder is None or any(
            one.has("there") for one in self._books.amounts if one.who == holder
        )
        if frame == "put" and place and not fact.tagged("place", "to"):
            sign = 1
        elif frame == "take" or (
            frame == "loss" and (place or wanted.has("left", "still") or fact.has("of_them"))
        ):
            sign = -1
        else:
            return None
        if not fact.has("of_them", "more"):
            taken = self._books.variable(fact)
            self._books.sheet.assume(
                "one_stock", taken, fact.expr, fact.span, things=fact.thing.said
            )
            fact.expr = taken
        return sign

    def _own_effect(self, wanted: Fact, fact: Fact, own: set[Party]) -> int | None:
        frame = fact.verb.frame
        if frame in ("make", "gain"):
            # Eggs that are cooked, and money that is saved, may be those that were had.
            if (
                fact.verb.deed in ("cook", "bake", "save")
                and not fact.has("more")
                and any(
                    one.at < fact.at and one.verb != fact.verb and one.thing == fact.thing
                    for one in self._books.amounts
                )
            ):
                return None
            for_other = any(
                not party.noun or (party.owner and party.noun.head not in ("birthday", "allowance"))
                for party in fact.tagged("for")
            )
            return (
                None
                if for_other
                or fact.tagged("to")
                or (fact.verb.deed == "save" and fact.tagged("place"))
                else 1
            )
        if fact.verb.deed in ("feed", "serve") and not fact.tagged("to"):
            return None
        if frame in ("loss", "give"):
            return None if set(fact.tagged("from")) - own else -1
        if frame == "put":
            into = set(fact.tagged("place", "to"))
            if into <= own and (fact.verb.deed == "add" or fact.has("more") or into):
                return 1
            return -1 if wanted.has("left") and into else None
        if frame == "take":
            sources = set(fact.tagged("from"))
            if sources - own and not any(source.owner for source in sources):
                return 1
            return (
                -1
                if (sources and sources <= own) or (not sources and fact.verb.name == "remove")
                else None
            )
        return -1 if fact.tagged("to") else None

    def _taught(self, wanted: Fact, fact: Fact) -> int:
        setting = self._story.setting
        meaning = setting.taught("verb", fact.verb.name) or setting.choose(
            "verb",
            fact.span,
            {"gain": "more", "loss": "fewer", "neither": "the same"},
            lesson=Lesson("verb", fact.verb.name),
            who=wanted.who.said if wanted.who else "",
            things=fact.thing.said,
        )
        return _SIGNS[meaning]


def check_everyone(wanted: Fact, hits: list[Fact]) -> None:
    """Refuse a question about a group if nothing was said of one of its members."""
    covered = {one for fact in hits if fact.who for one in fact.who.everyone}
    for member in wanted.who.members if wanted.who else ():
        if member not in covered:
            raise Refusal(
                f"The story does not say how many are {member.said.replace('{}', '')}'s, for {{}}.",
                wanted.span,
                family="unsupported_goal",
            )
