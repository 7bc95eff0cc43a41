"""A story's Facts as variables, and the sums of those that a description means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from askfirst.problem import Const, Expr, Ref
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if, not_tied_if
from askfirst.readers.english.plain.sheet import Sheet, scaled, total
from askfirst.readers.english.plain.stories.facts import Fact, Story, Thing
from askfirst.readers.english.plain.stories.matching import apart, covers, means, unsure
from askfirst.readers.english.plain.stories.wording import label, wording

_TIMING = frozenset({"past", "now", "left", "first", "then", "will", "still", "also", "bound"})


class Books:
    """The facts, those worked out from them, and the Sheet on which they are written."""

    def __init__(self, story: Story) -> None:
        self.story, self.sheet = story, Sheet(story.setting)
        self.ruled_out: set[Fact] = set()
        """Facts that some description plainly does not mean."""
        sized = [fact for fact in story.facts if not fact.has("share")]
        self._divided = {fact.thing.head for fact in sized if fact.size and fact.size % 1}

    @property
    def amounts(self) -> list[Fact]:
        """The facts that are neither rates nor the terms of one, in the order of telling."""
        facts = (fact for fact in self.story.facts if not fact.per and not fact.has("nominal"))
        return sorted(facts, key=lambda fact: fact.at)

    @property
    def rates(self) -> list[Fact]:
        """The facts that give so much for each of something."""
        return [fact for fact in self.story.facts if fact.per]

    def about(self, thing: Thing) -> list[Fact]:
        """The amounts that are of this thing, or that have its noun."""
        story = self.story
        return [
            f for f in self.amounts if f.thing.head == thing.head or covers(story, thing, f.thing)
        ]

    def variable(self, fact: Fact, *, askable: bool = False) -> Ref:
        """A new variable for the amount that a fact describes."""
        measure = fact.thing.unit or fact.does("attribute") or (fact.per and fact.per.unit)
        whole = not measure and fact.thing.head not in self._divided
        lacking = "rate" if fact.per else "start" if fact.has("first") else "quantity"
        return self.sheet.variable(
            label(fact),
            whole=whole,
            span=fact.span,
            unit=fact.thing.shown if fact.thing.unit else None,
            min=int(whole and fact.has("vague")),
            askable=askable,
            family=f"missing_{lacking}",
            wording=wording(fact, self.story.setting) if askable else None,
        )

    def declare(self, fact: Fact) -> Fact:
        """Give a fact its variable, with the value or the bound that the story states."""
        bound = "ge" if fact.has("floor") else "le" if fact.has("ceiling") else "eq"
        given = fact.has("share", "rest", "all", "compared") or (
            fact.size is not None and bound == "eq"
        )
        fact.expr = self.variable(fact, askable=not given)
        if fact.size is not None and not fact.has("share"):
            self.sheet.state(fact.expr, Const(fact.size), fact.span, bound)
        if fact not in self.story.facts:
            self.story.facts.append(fact)
        return fact

    def define(self, described: Fact, expr: Expr) -> Expr:
        """A named step of the proof."""
        if isinstance(expr, Ref):
            return expr
        ref = self.variable(described)
        self.sheet.imply(ref, expr, f"the {label(described)} follow from the rest")
        return ref

    def meant(self, wanted: Fact, test: Callable[[Fact], bool | None] | None = None) -> list[Fact]:
        """The amounts that the description means, each counted once. A doubt is a refusal."""
        verdicts = {f: test(f) if test else means(self.story, wanted, f) for f in self.amounts}
        hits = [fact for fact, verdict in verdicts.items() if verdict]
        wholes = {*hits, *(fact.whole for fact in hits)} - {None}
        akin = (fact for fact in verdicts if covers(self.story, wanted.thing, fact.thing))
        counts = {one for fact in akin for one in fact.factors}
        paid_for = {fact.over for fact in verdicts if fact.has("attached") and wanted.is_money}
        for fact, verdict in verdicts.items():
            price = fact.is_money and not wanted.is_money and (fact.sources or fact.has("attached"))
            multiplied = fact in counts and fact.thing.head != wanted.thing.head
            if verdict is False or (
                verdict is None and (price or fact in paid_for or fact.whole in wholes)
            ):
                self.ruled_out.add(fact)
            elif verdict is None and fact not in wholes and not multiplied:
                raise unsure(self.story, wanted, fact)
        hits = [fact for fact in hits if fact.whole not in hits]
        told = {one for fact in hits if fact.who for one in fact.who.everyone}
        for member in wanted.who.members if wanted.who and not test else ():
            if member not in told:
                reason = f"Nothing is said of how many are {member.said}'s, which {{}} needs."
                raise Refusal(reason, wanted.span, family="unsupported_goal")
        return hits

    def added(self, wanted: Fact, facts: Sequence[Fact]) -> Expr:
        """The sum of these facts, as the amount described. Repeats of one amount are equal."""
        not_tied_if(not facts, wanted.span)
        terms: list[Fact] = []
        for fact in facts:
            if same := next((term for term in terms if _repeats(term, fact)), None):
                same.marks |= {"disputed"} if None not in (same.size, fact.size) else set()
                self.sheet.imply(
                    fact.expr, in_units(same, fact.thing), f"both give the {label(fact)}"
                )
            else:
                terms.append(fact)
        for one, other in combinations(terms, 2):
            if not apart(self.story, one, other):
                reason = 'If {} is not counted already, say "another"; if it is, say "in all".'
                raise Refusal(reason, other.span)
            unlike = one.who != other.who or (one.tagged("time") and other.tagged("time"))
            if unlike and other.has("more") and not other.has("another"):
                raise Refusal('{} could be a comparison. Say "another", or add "than".', other.span)
        expr = total([in_units(term, wanted.thing) for term in terms])
        things = {term.thing: term.thing.said for term in terms}
        if len(things) == 1 or wanted.thing.unit or wanted.thing in things:
            return self.define(wanted, expr)
        ref, parts = self.variable(wanted), " and ".join(things.values())
        self.sheet.assume(
            "no_others", ref, expr, wanted.span, things=wanted.thing.said, parts=parts
        )
        return ref


def _repeats(one: Fact, other: Fact) -> bool:
    alike = [(f.who, f.thing, f.verb.deed, f.circumstances, f.sources) for f in (one, other)]
    same = alike[0] == alike[1] and int(one.at) != int(other.at)
    same = same and one.does("have", "attribute", "weigh")
    not_placed_if(same and (one.marks ^ other.marks) & _TIMING, other.span)
    return same


def in_units(fact: Fact, thing: Thing, expr: Expr | None = None) -> Expr:
    """A fact's amount, or another in the same units, in the units of the thing."""
    ours, theirs = fact.thing.unit, thing.unit
    return scaled(expr or fact.expr, ours.size / theirs.size if ours and theirs else 1)
