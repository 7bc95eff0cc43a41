"""Two kinds of item: sentences of `two_kinds.grammar` to a count and a weighted total."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from askfirst.problem import Const, Expr, Goal, Number, Problem, Wording, op
from askfirst.problem.values import exact
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.refusal import Refusal, Span, unplaced, unsupported
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.sheet import Sheet, scaled
from askfirst.readers.english.plain.stories.things import measured, unit_of
from askfirst.readers.literals import NamedUnit, units_named

_ANY_ITEM = frozenset(
    {
        "item",
        "thing",
        "ticket",
        "seat",
        "person",
        "attendance",
        "coin",
        "bill",
        "animal",
        "head",
        "vehicle",
    }
)
_TAKINGS = frozenset({"sale", "ticket", "receipt"})
_SIDES = (
    {"sell", "collect", "make", "earn", "take", "bring", "serve"},
    {"buy", "purchase", "order", "spend", "pay"},
)


@dataclass(slots=True)
class _Kind:
    name: Node | None
    rate: Node | None = None
    """The words that give its worth; None for a coin, or an animal with the usual legs."""
    words: frozenset[str] = frozenset()
    """The words that tell it from the other kind."""
    label: str = ""


def _nouns(node: Node | None) -> frozenset[str]:
    words = (
        token.text
        for token in (node.tokens if node else ())
        if token.classes & {"WORD", "DATE"} and "MONEY" not in token.classes
    )
    return frozenset(lexicon.noun_key(lexicon.singular(word)) for word in words)


def _within(node: Node, key: str) -> list[Node]:
    return [
        found
        for name, part in node.parts
        for found in ([part] if name == key else []) + _within(part, key)
    ]


def _size(node: Node) -> Number:
    value = node.tokens[0].value
    return 2 if value is None else value


def read_two_kinds(sentences: list[Node], setting: Setting) -> Problem | None:
    """The Problem that these sentences pose, or None if they are not about two kinds of item."""
    text = Node(
        [token for node in sentences for token in node.tokens],
        tuple(part for node in sentences for part in node.parts),
    )
    rates = _within(text, "rate")
    values = _within(text, "value") or rates
    listed = [node.all("kind") for node in _within(text, "listed") if "kind" in node]
    names = listed[0] if listed else _within(text, "wanted")
    if len(rates) == 2:
        kinds = [_Kind(rate.get("kind"), value) for rate, value in zip(rates, values, strict=True)]
    elif not rates and len(names) == 2:
        kinds = [_Kind(name) for name in names]
    else:
        return None
    if not (_within(text, "count") or _within(text, "total")):
        return None
    return _TwoKinds(text, kinds, setting).problem()


class _TwoKinds:
    def __init__(self, text: Node, kinds: list[_Kind], setting: Setting) -> None:
        self._text, self._kinds, self._setting = text, kinds, setting
        self._sheet = Sheet(setting)
        first, second = (_nouns(kind.name) for kind in kinds)
        kinds[0].words, kinds[1].words = (
            own - _ANY_ITEM or own for own in (first - second, second - first)
        )
        self._named = bool(first - second and second - first)
        if not self._named:
            kinds[0].words = kinds[1].words = frozenset()
        self._count, self._total = self._only("count"), self._only("total")
        self._shared = (first & second).union(
            *map(_nouns, _within(text, "goods") + _within(text, "per"))
        )

    def _only(self, key: str) -> Node | None:
        found = _within(self._text, key)
        given = [node for node in found if "size" in node]
        if len(given) > 1:
            raise unplaced(given[1].span)
        return next(iter(given or found), None)

    def problem(self) -> Problem:
        """Two counts, and the equations and totals that tie them."""
        asked = self._asked()
        self._check_one_dealing()
        item = self._item()
        for kind in self._kinds:
            kind.label = kind.label or self._label(kind, item)
        sheet = self._sheet
        unit, worths = self._worths()
        whole = not units_named(item) or item in lexicon.NOT_UNITS
        some = any("some" in node for node in _within(self._text, "listed"))
        counts = [sheet.variable(kind.label, whole=whole, min=int(some)) for kind in self._kinds]
        things = lexicon.plural(item) if item else " and ".join(kind.label for kind in self._kinds)
        count = op("add", *counts)
        worth = op("add", *(op("mul", each, one) for each, one in zip(worths, counts, strict=True)))
        comparisons = [part for part in self._text.all("part") if "left" in part]
        for node in comparisons:
            left, right = (counts[self._which(node[side])] for side in ("left", "right"))
            offset = (
                _size(node["offset"]) * (-1 if "fewer" in node else 1) if "offset" in node else 0
            )
            more = (
                op("add", right, Const(offset)) if offset else scaled(right, _size(node["factor"]))
            )
            sheet.state(left, more, node.span)
        counted = self._count is not None and "size" in self._count
        if self._count and counted:
            sheet.state(count, Const(_size(self._count["size"])), self._clause(self._count))
        elif not comparisons:
            self._missing(
                count,
                f"{things} in all",
                "missing_total_count",
                self._count_wording(things),
                whole=whole,
            )
        if self._total:
            sheet.state(worth, Const(_size(self._total["size"])), self._clause(self._total))
        elif not (comparisons and counted):
            form = (
                "in_all" if unit in ("legs", "wheels") else "paid" if item == "person" else "worth"
            )
            terms = {"things": unit, "be": "are", "items": things}
            self._missing(
                worth,
                f"{unit} in all",
                "missing_weighted_total",
                Wording(form, terms, self._grounds()),
                whole=False,
                unit=unit,
            )
        goals = [
            Goal(
                counts[at].name,
                counts[at],
                self._kinds[at].label,
                self._kinds[at].label,
                source=self._setting.source(span),
            )
            for at, span in asked.items()
        ]
        return sheet.problem(goals)

    def _missing(
        self,
        expr: Expr,
        label: str,
        family: str,
        wording: Wording,
        *,
        whole: bool,
        unit: str | None = None,
    ) -> None:
        span = self._text.all("part")[-1].span
        ref = self._sheet.variable(
            label, whole=whole, span=span, unit=unit, askable=True, family=family, wording=wording
        )
        self._sheet.imply(ref, expr, f"the two kinds make up the {label}")

    def _grounds(self) -> tuple[str, ...]:
        nodes = [node for kind in self._kinds if (node := kind.name or kind.rate)]
        return tuple(self._setting.source(node.span).text for node in nodes)

    def _count_wording(self, things: str) -> Wording:
        for part in self._text.all("part"):
            if (
                ("wanted" in part or "each" in part)
                and "verb" in part
                and f"were {part['verb'].words}" in part.words
            ):
                terms = {
                    "how": "many",
                    "things": things,
                    "predicate": f"were {part['verb'].words} in all",
                }
                return Wording("subject", terms, self._grounds())
        return Wording("in_all", {"things": things}, self._grounds())

    def _clause(self, node: Node) -> Span:
        return next(part.span for part in self._text.all("part") if part.span.end >= node.span.end)

    def _which(self, node: Node) -> int:
        """The kind that a phrase names, by its own words or by its worth."""
        words = _nouns(node)
        if "size" in node and "size" in (self._kinds[0].rate or ()):
            found = [
                at
                for at, kind in enumerate(self._kinds)
                if kind.rate and _size(kind.rate["size"]) == _size(node["size"])
            ]
        else:
            found = [at for at, kind in enumerate(self._kinds) if kind.words & words]
        words -= {"sold", "bought", "worth"}
        known = _ANY_ITEM.union(
            self._shared,
            _nouns(self._count),
            _nouns(node.get("unit")),
            *(_nouns(kind.name) for kind in self._kinds),
        )
        if len(found) != 1 or (not words <= known and "size" not in node):
            raise unsupported(node.span)
        return found[0]

    def _asked(self) -> dict[int, Span]:
        asked = {}
        for part in self._text.all("part"):
            if "each" in part:
                asked |= {0: part.span, 1: part.span}
            for node in part.all("wanted"):
                asked[at := self._which(node)] = part.span
                self._kinds[at].label = self._said(node)
        if not asked:
            raise unsupported(self._text.all("part")[-1].span)
        labels = [kind.label.split() for kind in self._kinds]
        if (
            all(labels)
            and len(labels[0]) == 1 < len(labels[1])
            and lexicon.singular(labels[0][0]) == labels[0][0]
        ):
            self._kinds[0].label += f" {labels[1][-1]}"
        return asked

    def _said(self, node: Node) -> str:
        said = self._setting.quote(node.span)
        said = re.sub(r" (are|were|is)( sold| bought)?(?= )", "", said)
        return said.lower() if said.isupper() else said[0].lower() + said[1:]

    def _check_one_dealing(self) -> None:
        """The count, the total and the question are about the same items, of both kinds."""
        parts = [part for part in self._text.all("part") if "rate" not in part]
        either = self._kinds[0].words | self._kinds[1].words
        for aside in [node for part in parts for node in _within(part, "aside")] + self._text.all(
            "aside"
        ):
            index = self._text.tokens.index(aside.tokens[0])
            bought = self._text.tokens[index - 1].text in ("on", "for") and any(
                self._total in _within(part, "total")
                and aside in _within(part, "aside")
                and "verb" in part
                for part in parts
            )
            if _nouns(aside) & either or (
                bought and not _nouns(aside) & (self._shared | _nouns(self._count) | _TAKINGS)
            ):
                raise unplaced(aside.span)
        people = [part["who"] for part in parts if "who" in part]
        named = [
            who
            for who in people
            if "PROPER" in who.tokens[0].classes and who.tokens[-1].text in lexicon.NAMES
        ]
        for who in people:
            if _nouns(who) & either or (who in named and who.words != named[0].words):
                raise unplaced(who.span)
        verbs = {
            lexicon.stem(part["verb"].tokens[0].text)
            for part in parts
            if "verb" in part and "who" in part
        }
        if all(verbs & side for side in _SIDES):
            raise unplaced(parts[-1].span)
        for node in _within(self._text, "listed"):
            if "kind" in node and sorted(map(self._which, node.all("kind"))) != [0, 1]:
                raise unplaced(node.span)
        for part in parts:
            owned = (
                "verb" in part
                and lexicon.stem(part["verb"].words) == "have"
                and self._total in _within(part, "total")
            )
            cash = all(
                kind.rate is None or _nouns(kind.name) & {"bill", "coin", "note"}
                for kind in self._kinds[1:]
            )
            if (
                owned
                and self._total
                and "MONEY" in self._total.tokens[-1].classes
                and not cash
                and "worth" not in part.words
            ):
                raise unplaced(part.span)

    def _item(self) -> str:
        """The story's noun for an item of either kind; empty if it has none."""
        noun = self._count.get("noun") if self._count else None
        pers = {lexicon.noun_key(node.words) for node in _within(self._text, "per")}
        heads = [
            lexicon.noun_key(node.tokens[-1].text) for kind in self._kinds if (node := kind.name)
        ]
        heads += [lexicon.noun_key(node.tokens[-1].text) for node in _within(self._text, "wanted")]
        either = self._kinds[0].words | self._kinds[1].words
        if noun:
            head = lexicon.noun_key(noun.tokens[-1].text)
            fits = (
                head in _ANY_ITEM
                or head in self._shared
                or head in heads
                or not self._named
                or self._kinds[0].words.isdisjoint(heads)
            )
            if _nouns(noun) & either or not fits or (pers - {head} - _ANY_ITEM):
                raise unplaced(noun.span)
            return {"attendance": "person", "head": "animal"}.get(head, head)
        if any(units_named(per) for per in pers):
            raise unplaced(self._text.all("part")[0].span)
        goods = [lexicon.noun_key(node.tokens[-1].text) for node in _within(self._text, "goods")]
        common = [head for head in heads if head not in either] + [
            head for head in goods if head in _ANY_ITEM
        ]
        return next(iter(common), "coin" if set(heads) <= lexicon.COINS.keys() and heads else "")

    def _label(self, kind: _Kind, item: str) -> str:
        if self._named and kind.name:
            said = self._said(kind.name)
            return said if " for " in said else lexicon.plural(said.removesuffix(" one"))
        assert kind.rate
        worth = Span(
            kind.rate["size"].span.start, (kind.rate.get("unit") or kind.rate["size"]).span.end
        )
        return f"{lexicon.plural(item or 'item')} at {self._setting.quote(worth)}"

    def _unit(self, node: Node) -> NamedUnit | str | None:
        if "unit" not in node:
            return None
        word = node["unit"].words
        return unit_of(word, self._setting.text) if units_named(word) else lexicon.plural(word)

    def _worths(self) -> tuple[str, list[Expr]]:
        """The unit of the total, and what one of each kind is worth in it."""
        told = [node for node in (self._total, *(kind.rate for kind in self._kinds)) if node]
        unit = next(filter(None, map(self._unit, told)), None)
        heads = [
            lexicon.noun_key(kind.name.tokens[-1].text) if kind.name else "" for kind in self._kinds
        ]
        if unit is None and all(head in lexicon.COINS for head in heads):
            unit = units_named("dollar")[0]
        part = next(
            (part for part, usual in lexicon.PARTS.items() if all(head in usual for head in heads)),
            "",
        )
        if unit is None and not self._kinds[0].rate:
            unit = lexicon.plural(part) if part else None
        said = measured(unit).said if isinstance(unit, NamedUnit) else unit or "dollars"
        worths: list[Expr] = []
        for kind, head in zip(self._kinds, heads, strict=True):
            ref = self._sheet.variable(
                f"{said} for each of the {kind.label}", whole=False, unit=said
            )
            ours = (self._unit(kind.rate) or unit) if kind.rate else units_named("cent")[0]
            size = _size(kind.rate["size"]) if kind.rate else lexicon.COINS.get(head)
            span = (kind.rate or kind.name or self._text).span
            if not kind.rate and part and unit == lexicon.plural(part):
                self._sheet.assume(
                    "usual_parts",
                    ref,
                    Const(lexicon.PARTS[part][head]),
                    span,
                    things=kind.label,
                    parts=said,
                )
            elif size is None or not (
                ours == unit
                or isinstance(ours, NamedUnit)
                and isinstance(unit, NamedUnit)
                and ours.system == unit.system
            ):
                raise Refusal(
                    "I could not tell what each of {} is worth, in the units of the total. Say so.",
                    span,
                )
            else:
                scale = (
                    ours.size / unit.size
                    if isinstance(ours, NamedUnit) and isinstance(unit, NamedUnit)
                    else 1
                )
                self._sheet.state(
                    ref,
                    Const(exact(Fraction(size * scale))),
                    self._clause(kind.rate) if kind.rate else span,
                )
            worths.append(ref)
        return said, worths
