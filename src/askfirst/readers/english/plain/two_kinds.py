"""Two kinds of item: sentences of `two_kinds.grammar` to a count and a weighted total.

There are at most four amounts. Two are what one of each kind is worth, unless the kinds are coins
or have legs; a larger one in the same unit is the total; and the one in another unit is the count.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from askfirst.problem import Const, Expr, Goal, Problem, Ref, Wording, op
from askfirst.problem.values import exact
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.dealings import check_one_dealing, says
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import COINS, KINDS, PARTS, TWO_KINDS, noun_key, plural
from askfirst.readers.english.plain.refusal import (
    Refusal,
    Span,
    not_placed_if,
    unplaced,
    unsupported,
)
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.sheet import Sheet, scaled
from askfirst.readers.english.plain.stories.facts import Thing
from askfirst.readers.english.plain.stories.things import measured

_ANY_ITEM = TWO_KINDS["any_item"]
_DOLLARS, _CENTS = measured("dollar"), measured("cent")


@dataclass(slots=True, eq=False)
class _Amount:
    node: Node
    clause: Node
    thing: Thing

    def size(self, thing: Thing) -> Fraction:
        ours, theirs = self.thing.unit, thing.unit
        return Fraction(self.node["size"].number) * (
            ours.size / theirs.size if ours and theirs else 1
        )

    @property
    def is_rate(self) -> bool:
        """Whether its words make it what one item is worth, holds or has."""
        if "each" in self.clause or ("unit" in self.node and "noun" in self.node):
            return True
        role = "pricing" if self.thing.measure == "money" else "holding"
        return says(self.clause, role) or ("unit" in self.node and says(self.clause, "being"))


@dataclass(slots=True)
class _Kind:
    names: list[Node]
    rate: _Amount | None = None
    words: frozenset[str] = frozenset()
    """The words that tell it from the other kind."""
    label: str = ""


def _nouns(*nodes: Node | None) -> frozenset[str]:
    tokens = [token for node in nodes if node for token in node.tokens]
    return frozenset(noun_key(noun_key(one.text)) for one in tokens if one.text[0].isalpha())


def _names(clause: Node) -> list[Node]:
    """Its noun phrases, in order."""
    amounts = [node["noun"] for node in clause.all("amount") if "noun" in node]
    return sorted(clause.all("name") + amounts, key=lambda node: node.span)


class TwoKinds:
    """One text, read as a problem about two kinds of item."""

    def __init__(self, sentences: list[Node], setting: Setting) -> None:
        self._setting, self._sheet = setting, Sheet(setting)
        self._opening = sentences[0].all("clause")
        self._told: list[Node] = []
        self._asking: list[Node] = []
        for sentence in sentences:
            asks = False
            for clause in sentence.all("clause"):
                supposed = sentence.tokens[sentence.tokens.index(clause.tokens[0]) - 1].text == "if"
                asks = "asks" in clause or (asks and not supposed and not says(clause, "takings"))
                (self._asking if asks else self._told).append(clause)
        amounts = [self._amount(node, one) for one in self._told for node in one.all("amount")]
        self._count: _Amount | None = None
        self._total: _Amount | None = None
        self._kinds = self._give_parts(amounts)

    def _amount(self, node: Node, clause: Node) -> _Amount:
        word = node["unit"].words.replace("legged", "leg") if "unit" in node else ""
        before = clause.tokens[clause.tokens.index(node.tokens[0]) - 1].text
        priced = before in ("cost", "costs", "for", "at") or node["size"].number % 1
        if word and "UNIT" in node["unit"].tokens[0].classes:
            thing = measured(word, self._setting.text)
        elif word or "noun" in node:
            head = noun_key(word or node.tokens[-1].text)
            thing = Thing(head, said=plural(head))
        else:
            thing = _DOLLARS if priced or says(clause, "takings") else Thing("")
        return _Amount(node, clause, thing)

    def _give_parts(self, amounts: list[_Amount]) -> list[_Kind]:
        """The two kinds, or none if the amounts do not fit; and the count and the total."""
        heads = [amount.thing.head for amount in amounts]
        shared = {head for head in heads if heads.count(head) > 1}
        unit = shared.pop() if shared else next((h for h in heads if h in ("dollar", *PARTS)), None)
        worths = [amount for amount in amounts if amount.thing.head == unit]
        counts = [amount for amount in amounts if amount not in worths]
        if len(counts) > 1 or len(worths) > 3 or not amounts or not self._asking:
            return []
        self._count = counts[0] if counts else None
        # Hours or pounds are the count only if the rates are for each of them.
        if counts and counts[0].thing.unit and not any("each" in one.clause for one in worths):
            return []
        if len(worths) % 2:
            self._total = max(worths, key=lambda amount: amount.size(worths[0].thing))
            worths.remove(self._total)
        if worths:
            return self._priced(*worths) if self._count or self._total else []
        names = [
            name for one in self._told + self._asking for name in _names(one) + one.all("wanted")
        ]
        found = {noun_key(name.tokens[-1].text): name for name in reversed(names)}
        usual = (
            COINS
            if unit == "dollar" or found.keys() & COINS
            else PARTS.get(unit or "") or PARTS["leg"] | PARTS["wheel"]
        )
        kinds = [
            _Kind([node], None, frozenset({head}))
            for head, node in found.items()
            if head in usual and head != "person"
        ]
        if any("PLURAL" not in kind.names[0].tokens[-1].classes for kind in kinds):
            return []
        return sorted(kinds, key=lambda kind: kind.names[0].span) if len(kinds) == 2 else []

    def _priced(self, first: _Amount, second: _Amount) -> list[_Kind]:
        """The kinds that two rates are about, each known by the nouns of its own clause."""
        before, after = (
            [
                [n for n in _names(one.clause) if (n.span > one.node.span) == later]
                for one in (first, second)
            ]
            for later in (False, True)
        )
        at = self._told.index(first.clause)
        if "respectively" in second.clause and at and not any(after) and not before[1]:
            names = [_names(self._told[at - 1])[-1:], before[0]]
        elif "respectively" in second.clause or first.clause is second.clause:
            return []
        else:
            # What only one clause has on one side of its amount is said of both kinds.
            sides = [side for side in (before, after) if all(side)] or [before, after] * bool(
                before[1] and after[0]
            )
            names = [[name for side in sides for name in side[index]] for index in (0, 1)]
        rated = [first.is_rate, second.is_rate]
        follows = self._told.index(second.clause) == at + 1
        sums = any(
            "total" in one.clause or says(one.clause, "takings")
            for one in (first, second)
            if "unit" not in one.node or "noun" not in one.node
        )
        if (
            not (all(rated) or (any(rated) and follows))
            or sums
            or first.size(first.thing) == second.size(first.thing)
        ):
            return []
        ours, theirs = _nouns(*names[0]), _nouns(*names[1])
        own = [ours - theirs - _ANY_ITEM, theirs - ours - _ANY_ITEM]
        return [
            _Kind(names[index], rate, own[index] if all(own) else frozenset())
            for index, rate in enumerate((first, second))
        ]

    def problem(self) -> Problem | None:
        """Two counts, and the totals that tie them; None if the text is about something else."""
        if not self._kinds:
            return None
        sheet, count, total = self._sheet, self._count, self._total
        asked = self._asked()
        self._check_clauses()
        self._check_totals(len(asked))
        item = self._item()
        for kind in self._kinds:
            kind.label = kind.label or self._label(kind, item)
        whole = not (count and count.thing.unit)
        least = int(any("some" in clause for clause in self._told) and not count)
        refs = [sheet.variable(kind.label, whole=whole, min=least) for kind in self._kinds]
        unit = self._unit()
        worth = op(
            "add",
            *(op("mul", self._worth(k, unit), n) for k, n in zip(self._kinds, refs, strict=True)),
        )
        comparisons = [clause for clause in self._told if "left" in clause]
        for clause in comparisons:
            left, right = (refs[self._which(clause[side])] for side in ("left", "right"))
            times = scaled(right, clause["factor"].number if "factor" in clause else 1)
            offset = Const(clause["offset"].number if "offset" in clause else 0)
            sheet.state(left, op("sub" if "fewer" in clause else "add", times, offset), clause.span)
        things = plural(item) if item else " and ".join(kind.label for kind in self._kinds)
        if count:
            sheet.state(op("add", *refs), Const(count.node["size"].number), count.clause.span)
        elif not comparisons:
            sold = next(
                (
                    f"were {verb} in all"
                    for one in self._asking
                    for verb in ("sold", "bought")
                    if f"were {verb}" in one.words
                ),
                "are there in all",
            )
            self._missing(
                op("add", *refs),
                "missing_total_count",
                "subject",
                how="many",
                things=things,
                predicate=sold,
            )
        if total:
            sheet.state(worth, Const(total.node["size"].number), total.clause.span)
        elif not comparisons:
            form = (
                "in_all"
                if unit.head not in ("point", "dollar", "GBP", "EUR")
                else "paid"
                if item == "person"
                else "worth"
            )
            self._missing(
                worth, "missing_weighted_total", form, things=unit.said, be="are", items=things
            )
        labels = [kind.label for kind in self._kinds]
        source = self._setting.source
        return sheet.problem(
            [
                Goal(refs[at].name, refs[at], labels[at], labels[at], source=source(span))
                for at, span in asked.items()
            ]
        )

    def _missing(self, expr: Expr, family: str, form: str, **terms: str) -> None:
        span, counted = self._asking[0].span, family == "missing_total_count"
        grounds = [kind.rate.node if kind.rate else kind.names[0] for kind in self._kinds]
        ref = self._sheet.variable(
            f"{terms['things']} in all",
            whole=counted,
            span=span,
            unit=None if counted else terms["things"],
            askable=True,
            family=family,
            wording=Wording(form, terms, tuple(self._setting.source(n.span).text for n in grounds)),
        )
        self._sheet.imply(ref, expr, f"the two kinds make up the {terms['things']} in all")

    def _hits(self, nodes: Iterable[Node | None]) -> list[int]:
        words = _nouns(*nodes)
        return [at for at, kind in enumerate(self._kinds) if kind.words & words]

    def _which(self, node: Node, clause: Node | None = None) -> int:
        """The kind that a phrase names: by its worth, its own words, or those of its clause."""
        sizes = [node] if "size" in node else clause.all("amount") if clause else []
        values = [self._amount(one, clause or node) for one in sizes]
        found = [
            at
            for at, kind in enumerate(self._kinds)
            if kind.rate
            and any(one.size(kind.rate.thing) == kind.rate.size(kind.rate.thing) for one in values)
        ]
        if not values:
            found = self._hits([node]) or self._hits([clause])
        if len(found) != 1 or len(values) > 1 or not set(self._hits([node])) <= set(found):
            raise unsupported((clause or node).span)
        return found[0]

    def _asked(self) -> dict[int, Span]:
        """The kinds that the questions ask for, in order."""
        asked: dict[int, Span] = {}
        told = {lexicon.stem(t.text) for clause in self._told for t in clause.tokens}
        for clause in self._asking:
            first = min(_names(clause) + clause.all("amount"), key=lambda n: n.span, default=clause)
            node = clause.get("wanted") or first
            new = [
                t
                for n in (node, *clause.all("name"))
                if n is clause or clause.before(n) not in ("the", "a")
                for t in n.tokens
                if "WORD" in t.classes and lexicon.stem(t.text) not in told | _ANY_ITEM
            ]
            if (
                any(
                    t.text in lexicon.NAMES or ("FINITE" in t.classes and "PLURAL" not in t.classes)
                    for t in new
                )
                or "total" in clause
                or ("size" not in node and self._is_in_the_unit(node))
            ):
                raise unsupported(clause.span)
            if "both" in clause or (
                "each" in clause
                and not self._hits([node])
                and "size" not in node
                and "amount" not in clause
            ):
                asked |= {0: clause.span, 1: clause.span}
                continue
            at = self._which(node, clause)
            asked[at] = clause.span
            if (
                ("size" in node and "noun" in node) or self._hits([node])
            ) and "PLURAL" in node.tokens[-1].classes:
                self._kinds[at].label = self._said(node)
        return asked

    def _is_in_the_unit(self, node: Node) -> bool:
        """Whether it asks for legs or points, and not for a number of items."""
        last, unit = node.tokens[-1], self._unit()
        is_money = "MONEY" in last.classes and not self._hits([node])
        return is_money or noun_key(last.text) in (unit.head, noun_key(unit.said))

    def _said(self, node: Node) -> str:
        return self._setting.quote(node.span).lower()

    def _check_clauses(self) -> None:
        """After the opening, a clause with no amount names one of the two kinds, or a place."""
        kinds = [name for kind in self._kinds for name in kind.names]
        items = _ANY_ITEM | _nouns(
            *kinds, *(name for one in self._asking for name in one.all("wanted"))
        )
        for at, clause in enumerate(self._told):
            listed = len(clause.parts) == 1 and "name" in clause
            names_kind = self._hits([clause]) or any(name in kinds for name in _names(clause))
            place = clause.tokens[0].text in (
                "in",
                "on",
                "at",
                "for",
                "during",
                "one",
                "last",
                "altogether",
            )
            after_comma = (
                at and "," in self._setting.text[self._told[at - 1].span.end : clause.span.start]
            )
            vague = clause.has("some", "sorts") and (
                clause.has("sorts") or _nouns(*_names(clause)) & items
            )
            fine = (
                names_kind
                or place
                or vague
                or not _names(clause)
                or (clause in self._opening and not listed)
            )
            if (
                "amount" not in clause
                and "left" not in clause
                and (not fine or (listed and after_comma))
            ):
                raise unplaced(clause.span)

    def _check_totals(self, asked: int) -> None:
        """The count and the total are of both kinds, and of the dealing that is asked about."""
        count, total = self._count, self._total
        known = _ANY_ITEM | _nouns(
            *(name for kind in self._kinds for name in kind.names), count.node if count else None
        )
        for amount in filter(None, (count, total)):
            clause = amount.clause
            rated = [k.rate for k in self._kinds if k.rate and k.rate.clause is clause]
            # "7 pins weigh 2 grams" is a proportion, where "7 2-gram pins" is a count.
            proportion = rated and "noun" in amount.node and not clause.has("each")
            if not amount.node["size"].number or (proportion and "noun" not in rated[0].node):
                raise unplaced(clause.span)
            following = [one for one in self._told if one.span > clause.span][:1]
            named = [amount.node] if rated else [clause]
            one_kind = (
                len(self._hits(named)) == 1
                and len(self._hits([clause, *(one for one in following if "amount" not in one)]))
                < 2
            )
            # In "16 nickels and some dimes", the 16 are of one kind.
            one_kind |= len(self._hits([amount.node])) == 1 and any(
                "some" in one and self._hits([one]) for one in (clause, *following)
            )
            stray = (
                "verb" not in clause
                and clause.tokens[0].text in ("a", "an")
                and "total" not in clause
            )
            if one_kind or stray or (rated and amount is total) or ("each" in clause and not rated):
                raise unplaced(clause.span)
        if (
            not (count and total)
            and asked < 2
            and any("modal" in clause for clause in self._told + self._asking)
        ):
            raise unsupported(self._asking[0].span)
        if total:
            words = total.clause.words.split()
            spent_on = _nouns(*(n for n in _names(total.clause) if n.span > total.node.span))
            cash = not self._kinds[0].rate or known & {"bill", "coin", "note"} & _nouns(*self._told)
            kept = (
                total.thing.measure == "money"
                and says(total.clause, "having")
                and not cash
                and "worth" not in words
            )
            if kept or (
                {"on", "for"} & set(words)
                and says(total.clause, "buying")
                and spent_on
                and not spent_on & known
            ):
                raise unplaced(total.clause.span)
        asides = [one for one in self._told if "amount" not in one and "verb" not in one]
        counted, summed = (one.clause if one else None for one in (count, total))
        check_one_dealing(counted, summed, self._asking, asides, known)
        if count and "noun" in count.node and not self._kinds[0].rate:
            # Beside legs or wheels, "10 wings" and "14 drivers" do not count the items.
            ours = _ANY_ITEM.union(*(kind.words for kind in self._kinds))
            wider = {kind for kind, members in KINDS.items() if members & ours}
            not_placed_if(count.thing.head not in ours | wider, count.clause.span)
        heads = {noun_key(kind.names[-1].tokens[-1].text) for kind in self._kinds if kind.names}
        alike = (
            asked == 2
            or len(heads) < 2
            or _ANY_ITEM & _nouns(*self._told)
            or not self._kinds[0].rate
        )
        if not (count or alike or heads <= {"adult", "child", "student"}):
            raise unplaced(self._told[-1].span)

    def _item(self) -> str:
        """The story's noun for an item of either kind; empty if it has none."""
        head = (
            self._count.thing.said
            if self._count and self._count.thing.unit
            else self._count.thing.head
            if self._count
            else ""
        )
        ends = [{noun_key(name.tokens[-1].text) for name in kind.names} for kind in self._kinds]
        if head and not any(head in kind.words for kind in self._kinds):
            return "animal" if head == "head" else head
        nouns = _nouns(*self._told, *self._asking)
        common = sorted(ends[0] & ends[1]) or sorted(nouns & {"ticket", "coin", "bill", "seat"})
        return next(iter(common), "coin" if ends[0] & COINS.keys() else "")

    def _label(self, kind: _Kind, item: str) -> str:
        own = [name for name in kind.names if _nouns(name) & kind.words]
        if len(own) == 1 or not kind.rate:
            said = self._said(own[0])
            return (
                f"{said} {plural(item)}"
                if item
                and kind.rate
                and "PLURAL" not in own[0].tokens[-1].classes
                and item not in _nouns(own[0])
                else plural(said)
            )
        node = kind.rate.node
        worth = Span(node.span.start, (node.get("unit") or node["size"]).span.end)
        return f"{plural(item or 'item')} at {self._setting.quote(worth)}"

    def _unit(self) -> Thing:
        """What the total is counted in."""
        if amount := self._total or self._kinds[0].rate:
            return amount.thing
        (head,) = self._kinds[0].words
        part = next((part for part, usual in PARTS.items() if head in usual), None)
        return Thing(part, said=plural(part)) if part else _DOLLARS

    def _worth(self, kind: _Kind, unit: Thing) -> Ref:
        """What one of a kind is worth."""
        ref = self._sheet.variable(
            f"{unit.said} for each of the {kind.label}", whole=False, unit=unit.said
        )
        if kind.rate:
            self._sheet.state(ref, Const(exact(kind.rate.size(unit))), kind.rate.clause.span)
            return ref
        (head,), span = kind.words, kind.names[0].span
        if head in COINS and unit.unit and _CENTS.unit and unit.head == "dollar":
            worth = exact(COINS[head] * _CENTS.unit.size / unit.unit.size)
            self._sheet.imply(ref, Const(worth), f"a {head} is {COINS[head]} cents")
        elif usual := PARTS.get(unit.head, {}).get(head):
            self._sheet.assume(
                "usual_parts", ref, Const(usual), span, things=kind.label, parts=unit.said
            )
        else:
            raise Refusal("Say what each of {} is worth, in the units of the total.", span)
        return ref
