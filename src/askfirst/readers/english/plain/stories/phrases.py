"""One amount of a clause, with its verb and all that is said about it, to a Fact."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.problem import Number
from askfirst.problem.values import exact
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import INTRANSITIVE, VERBS, Verb, stem, verb_form
from askfirst.readers.english.plain.refusal import Refusal, Span, not_placed_if
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.cast import Cast
from askfirst.readers.english.plain.stories.facts import (
    LOSSES,
    Fact,
    Party,
    Story,
    Tag,
    Thing,
    goods_tag,
)
from askfirst.readers.english.plain.stories.things import Things, measured, noun

ROLES = ("time", "place", "to", "from", "for", "during")
EXTRAS = ("price", "tender", "speed", "lots", "contents")
_FIXED_VERBS = {"priced": "cost", "given": "get", "takes": "take time"}
_MEASURES = {"far": "length", "fast": "length", "long": "time", "much": "", "priced": ""}
_PREPOSITIONS = ("in", "on", "at", "to", "from", "for", "into", "onto", "during", "while")


def size_of(phrase: Node) -> Number | None:
    """The number, share or percentage that a phrase gives, if any."""
    if share := phrase.get("share"):
        return exact(Fraction(share.number, 100 if "percent" in share else 1))
    return phrase["size"].number if "size" in phrase else 1 if "one" in phrase else None


def marks_of(phrase: Node) -> frozenset[str]:
    """The grammar's marks, and those of tense and time that the verb gives."""
    marks = {key for key, node in phrase.parts if not node.tokens or key in ("share", "final")}
    verb = phrase["verb"].words if "verb" in phrase else ""
    past = "past" in verb_form(verb)[1] or verb.endswith("ed")
    if {"was", "were", "did", "had"} & set(phrase.words.split()) or (
        past and "passive" not in marks
    ):
        marks.add("past")
    when = {"start": "first", "begin": "first", "end": "now", "remain": "left", "stay": "left"}
    return frozenset(marks | ({when[stem(verb)]} if stem(verb) in when else set()))


def verb_of(word: Node, particle: Node | None = None, *, moves: bool = False) -> Verb:
    """A verb's row of the table, or else a row that says that it is unknown."""
    name = stem(word.words) + (f" {particle.words}" if particle else "")
    if verb := (INTRANSITIVE if moves else VERBS).get(name):
        return verb
    if "NEWVERB" in word.tokens[0].classes:
        return Verb(name, "unknown", name.removesuffix("e"))
    reason = 'I do not know what {} does here. Use a verb such as "gets", "loses" or "gives".'
    raise Refusal(reason, Span(word.span.start, (particle or word).span.end))


class PhraseReader:
    """What has been read so far, and the reading of one more amount against it."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.story = setting, Story(setting)
        self.cast, self.things = Cast(setting), Things(setting)
        self.at = 0.0
        self.who: Party | None = None

    def add(self, fact: Fact) -> Fact:
        """Put a fact next in the story."""
        self.at += 1 / 1024
        fact.at = self.at
        self.story.facts.append(fact)
        self.things.counted += [fact.thing] if fact.thing.unit or not fact.has("bound") else []
        self.things.counted += [fact.per] if fact.per and fact.per.unit else []
        return fact

    def described(self, phrase: Node, thing: Thing | None = None) -> Fact:
        """What a phrase is about, with no size. `thing` stands in for a noun that it leaves out."""
        verb = VERBS[next((name for key, name in _FIXED_VERBS.items() if key in phrase), "have")]
        if "verb" in phrase and "takes" not in phrase:
            verb = verb_of(phrase["verb"], phrase.get("particle"), moves="moves" in phrase)
        thing = thing or self._thing(phrase, verb)
        if (verb.name, thing.measure) == ("make", "money"):
            verb = VERBS["earn"]
        elif (verb.name, thing.head) == ("take", "picture"):
            verb = Verb("take", "make", "take")
        elif verb.name in ("take", "spend") and thing.measure == "time":
            not_placed_if("cut" in phrase.words.split(), phrase.span)
            verb = VERBS["take time"]
        elif verb.frame == "hold" and "compared" in phrase:
            verb = VERBS["have"]
        fact = Fact(
            phrase.span, self.at, verb, thing, self.who, self.tags(phrase), marks_of(phrase)
        )
        if "owner" in phrase:
            owner = self.cast.party(phrase["owner"], self.who, owner=True)
            fact.tags += (Tag("from", owner),) * (owner != self.who)
            fact.marks |= {"own"} if owner == self.who else set()
        if "moves" in phrase and fact.is_state and not fact.has("left"):
            fact.tags += (Tag("during", Party(verb.name)),)
        elif verb.name == "last":
            fact.tags = tuple(tag for tag in fact.tags if tag.role != "to")
        if not fact.who and fact.is_state:
            self._locate(fact, phrase)
        self._spread(fact, phrase)
        return fact

    def _thing(self, phrase: Node, verb: Verb) -> Thing:
        node = phrase.get("thing")
        measures = [measure for key, measure in _MEASURES.items() if key in phrase]
        if ("asks" in phrase and measures) or (node and node.words == "money"):
            measure = "weight" if verb.frame == "weigh" else next(iter(measures), "")
            return self.things.much(node, phrase.span, measure)
        if node is None:
            return self.things.unnamed(phrase.span)
        narrow = verb.frame in LOSSES or phrase.has("more", "definite")
        return self.things.named(node, narrow=narrow and "asks" not in phrase)

    def tags(self, phrase: Node) -> tuple[Tag, ...]:
        """When, where, to or from whom, and what for."""
        tags = []
        for role, node in (part for part in phrase.parts if part[0] in ROLES):
            if role == "time" or (role == "during" and node.tokens[0].classes & {"ING", "VERB"}):
                first, *rest = node.words.removeprefix("the ").split()
                key = " ".join([verb_form(first)[0] if role == "during" else first, *rest])
                party = Party(key, self.setting.quote(node.span))
            else:
                party = self.cast.party(node, self.who)
            lead = word if (word := phrase.before(node)) in _PREPOSITIONS else "to" * (role == "to")
            tags.append(Tag(role, party, f"{lead} {party.said}".strip()))
        return tuple(tags)

    def _locate(self, fact: Fact, phrase: Node) -> None:
        """Where nobody has the things, the place that they are in holds them."""
        told = self.story.facts + [comparison.left for comparison in self.story.comparisons]
        holders = list({one.who: one for one in told if one.is_state and not one.per}.values())
        if place := next((tag.party for tag in fact.tags if tag.role == "place"), None):
            fact.who = place.owner if place.owner and fact.is_money else place
            fact.marks |= {"there"} if fact.who == place else set()
        elif len(holders) == 1 and not phrase.has("asks", "per"):
            same = holders[0].has("there") or fact.has("left", "now", "total")
            fact.who = holders[0].who if same else None

    def _spread(self, fact: Fact, phrase: Node) -> None:
        """Fill in what the amount is for each of, or is spread over."""
        if per := phrase.get("per"):
            fact.per = self.things.named(per, narrow=True)
            for goods in phrase.all("per")[1:]:
                not_placed_if(not fact.per.unit or fact.per.measure == "time", phrase.span)
                fact.per = replace(fact.per, stuff=noun(goods, self.setting))
            many = "PLURAL" in per["head"].tokens[0].classes
            fact.marks |= (
                {"all"} if many and "definite" in phrase and "each" not in phrase else set()
            )
        if sharers := phrase.get("sharers"):
            thing = self.things.named(sharers, narrow=True)
            told = [one for one in self.story.facts if one.thing.head == thing.head]
            not_placed_if(
                [one.thing for one in told] != [thing] or not fact.does("share"), fact.span
            )
            fact.over = told[0]
        not_placed_if("among" in phrase and "span" in phrase, phrase.span)
        if node := phrase.get("among") or phrase.get("span"):
            self._spread_over(fact, node, timed="span" in phrase)
        if fact.has("each") and not fact.per and not (fact.who and fact.who.members):
            if fact.who and fact.who.plural and fact.who.noun:
                fact.per, fact.who = fact.who.noun, None
            elif not fact.who:
                others = [one for one in self.story.facts if one.thing.head != fact.thing.head]
                fact.per = others[0].thing if len(others) == 1 else None

    def _spread_over(self, fact: Fact, node: Node, *, timed: bool) -> None:
        count = fact.but(
            "bound", keep="", thing=self.things.named(node["thing"]), tags=(), per=None
        )
        count.size = size_of(node)
        if not timed:
            count.verb, count.who = VERBS["have"], None
        # "3 pens cost $6" gives a rate, and says nothing of any pens or dollars that there are.
        nominal = not fact.per and (fact.does("cost", "takes") or fact.has("can"))
        if fact.has("each") and not fact.per and not timed:
            fact.per = count.thing
        elif nominal and count.size == 1 and not fact.has("asks"):
            fact.per = count.thing
            return
        elif nominal and (not timed or fact.has("within")):
            count.marks |= {"nominal"}
            fact.marks |= {"nominal"}
        fact.over = count if fact.has("asks") else self.add(count)

    def attach(self, fact: Fact, phrase: Node) -> None:
        """Add the prices, contents and speeds that follow an amount."""

        def add(node: Node, verb: Verb, thing: Thing, per: Thing | None = None) -> Fact:
            extra = Fact(fact.span, 0, verb, thing, size=size_of(node), per=per)
            extra.marks = fact.marks & {"past", "will"} | {"attached"}
            return self.add(extra)

        def named(node: Node, key: str, otherwise: Thing) -> Thing:
            return self.things.named(node[key]) if key in node else otherwise

        if (price := phrase.get("price")) and price.has("per", "each"):
            add(
                price,
                VERBS["cost"],
                named(price, "thing", fact.thing),
                named(price, "per", fact.thing),
            )
        elif price:
            verb = {"buy": "spend", "sell": "earn"}.get(fact.verb.deed)
            not_placed_if(not verb or fact.per or fact.has("need", "can"), price.span)
            paid = add(price, VERBS[verb or ""], named(price, "thing", fact.thing))
            paid.who, paid.over, paid.tags = fact.who, fact, (*fact.tags, goods_tag(fact.thing))
            paid.marks |= (
                {"then"} if fact.size == 1 or "total" in price else {"then", "each_or_all"}
            )
        if tender := phrase.get("tender"):
            add(tender, VERBS["pay with"], named(tender, "thing", fact.thing)).who = fact.who
        if speed := phrase.get("speed"):
            units = named(speed, "thing", measured("mile")), named(speed, "per", measured("hour"))
            add(speed, fact.verb, *units).who = fact.who
        if lots := phrase.get("lots"):
            inside = named(lots, "thing_inside", fact.thing)
            add(lots, VERBS["have"], inside, noun(lots["thing"], self.setting))
            fact.marks |= {"equally"}
        if inner := phrase.get("contents") or phrase.get("extent"):
            inside = named(inner, "thing", fact.thing.stuff or fact.thing)
            not_placed_if(inside == fact.thing or fact.thing.unit, inner.span)
            if self._is_each(fact, inner, phrase):
                priced = inside.measure == "money" and "extent" in phrase
                add(inner, VERBS["cost" if priced else "have"], inside, fact.thing)
            else:
                self.add(replace(fact, thing=inside, size=size_of(inner), over=fact))

    def _is_each(self, fact: Fact, inner: Node, phrase: Node) -> bool:
        if fact.size == 1 or inner.has("each", "total") or "of" in phrase:
            return "total" not in inner
        words = Span(phrase.tokens[phrase.tokens.index(inner.tokens[0]) - 1].start, inner.span.end)
        options = {"each": "each", "all": "all together"}
        return self.setting.choose("each_or_all", words, options, things=fact.thing.said) == "each"
