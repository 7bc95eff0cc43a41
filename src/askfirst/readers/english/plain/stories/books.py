"""A story's Facts as variables, and the sums of those that a description means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from askfirst.problem import Const, Expr, Ref
from askfirst.readers.english.plain.refusal import Refusal, unplaced, unsupported
from askfirst.readers.english.plain.sheet import Sheet, scaled, total
from askfirst.readers.english.plain.stories.facts import Fact, Story, Thing
from askfirst.readers.english.plain.stories.matching import apart, means, unsure
from askfirst.readers.english.plain.stories.wording import label, wording


class Books:
    """The facts, those worked out from them, and the Sheet on which they are written."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.sheet = Sheet(story.setting)
        self.ruled_out: set[Fact] = set()
        """Facts that some description plainly does not mean."""
        self._divided = {
            f.thing.head for f in story.facts if f.size and f.size % 1 and not f.has("share")
        }

    @property
    def amounts(self) -> list[Fact]:
        """The facts that are neither rates nor the terms of one, in the order of telling."""
        facts = (fact for fact in self.story.facts if not fact.per and not fact.has("nominal"))
        return sorted(facts, key=lambda fact: fact.at)

    @property
    def rates(self) -> list[Fact]:
        """The facts that give so much for each of something."""
        return [fact for fact in self.story.facts if fact.per]

    def variable(self, fact: Fact, *, askable: bool = False) -> Ref:
        """A new variable for the amount that a fact describes."""
        whole = not fact.thing.unit and fact.thing.head not in self._divided
        whole = whole and fact.verb.frame != "attribute" and not (fact.per and fact.per.unit)
        family = (
            "missing_rate"
            if fact.per
            else "missing_start"
            if fact.has("first")
            else "missing_quantity"
        )
        return self.sheet.variable(
            label(fact),
            whole=whole,
            span=fact.span,
            unit=fact.thing.said if fact.thing.unit else None,
            min=int(whole and fact.has("vague")),
            askable=askable,
            family=family,
            wording=wording(fact, self.story.setting) if askable else None,
        )

    def declare(self, fact: Fact) -> Fact:
        """Give a fact its variable, with the value or the bound that the story states."""
        bound = "ge" if fact.has("floor") else "le" if fact.has("ceiling") else "eq"
        worked_out = fact.has("share", "rest", "all", "compared")
        fact.expr = self.variable(
            fact, askable=not worked_out and (fact.size is None or bound != "eq")
        )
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

    def meant(
        self, wanted: Fact, facts: Sequence[Fact], test: Callable[[Fact], bool | None] | None = None
    ) -> list[Fact]:
        """Those that the description means, each counted once. A doubt is a refusal."""
        verdicts = {f: test(f) if test else means(self.story, wanted, f) for f in facts}
        hits = [fact for fact, verdict in verdicts.items() if verdict]
        explained = {source for fact in facts for source in fact.sources}
        explained.update(fact.whole for fact in hits if fact.whole)
        explained.update(fact.over for fact in facts if fact.over and fact.has("attached"))
        for fact, verdict in verdicts.items():
            sibling = fact.whole in explained or fact.whole in hits
            paid = fact.thing.measure == "money" != wanted.thing.measure
            paid = paid and bool(fact.sources or fact.has("attached"))
            if verdict is False or (verdict is None and (sibling or paid)):
                self.ruled_out.add(fact)
            elif verdict is None and (
                fact not in explained
                or (fact.thing.head == wanted.thing.head and not any(h.whole is fact for h in hits))
            ):
                raise unsure(self.story, wanted, fact)
        return [fact for fact in hits if fact.whole not in hits]

    def added(self, wanted: Fact, facts: Sequence[Fact]) -> Expr:
        """The sum of these facts, as the amount described. Repeats of one amount are equal."""
        if not facts:
            raise unsupported(wanted.span)
        terms: list[Fact] = []
        for fact in facts:
            same = next((term for term in terms if self._repeats(term, fact)), None)
            if same:
                same.marks |= {"disputed"} if None not in (same.size, fact.size) else set()
                self.sheet.imply(
                    fact.expr, in_units(same, fact.thing), f"both give the {label(fact)}"
                )
            else:
                terms.append(fact)
        for one, other in combinations(terms, 2):
            if not apart(self.story, one, other):
                raise Refusal(
                    'I could not tell whether {} is counted already. Say "more" or "another" '
                    'if it is not, or give the total with "in all".',
                    other.span,
                )
            if (
                other.has("more")
                and not other.has("another")
                and (one.who != other.who or (one.tagged("time") and other.tagged("time")))
            ):
                raise Refusal('{} could be a comparison. Say "another", or add "than".', other.span)
        expr = total([in_units(term, wanted.thing) for term in terms])
        parts = list(dict.fromkeys(term.thing.said for term in terms))
        if len(parts) > 1 and not wanted.thing.unit and all(t.thing != wanted.thing for t in terms):
            ref = self.variable(wanted)
            self.sheet.assume(
                "no_others",
                ref,
                expr,
                wanted.span,
                things=wanted.thing.said,
                parts=" and ".join(parts),
            )
            return ref
        return self.define(wanted, expr)

    def _repeats(self, one: Fact, other: Fact) -> bool:
        if (one.who, one.thing, one.verb.deed) != (other.who, other.thing, other.verb.deed):
            return False
        if one.verb.frame not in ("have", "attribute", "weigh") or int(one.at) == int(other.at):
            return False
        if (
            [tag[:2] for tag in one.tags] != [tag[:2] for tag in other.tags]
            or one.sources
            or other.sources
        ):
            return False
        timing = {"past", "now", "left", "first", "then", "will", "still", "also"}
        if one.marks & timing != other.marks & timing or other.has("bound") or one.has("bound"):
            raise unplaced(other.span)
        return True


def in_units(fact: Fact, thing: Thing) -> Expr:
    """A fact's amount, in the units of the thing."""
    return converted(fact.expr, fact.thing, thing)


def converted(expr: Expr, source: Thing, target: Thing) -> Expr:
    """An amount of one thing in the units of another of its system."""
    if source.unit and target.unit:
        return scaled(expr, source.unit.size / target.unit.size)
    return expr
