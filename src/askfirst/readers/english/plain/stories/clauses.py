"""Parsed clauses to Facts, Comparisons and Questions."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from askfirst.problem import Number
from askfirst.problem.values import exact
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import INTRANSITIVE, TRANSITIVE, Verb
from askfirst.readers.english.plain.refusal import Refusal, Span, unplaced
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.cast import Cast
from askfirst.readers.english.plain.stories.facts import (
    COST,
    EARN,
    GET,
    HAVE,
    LOSSES,
    SPEND,
    TAKES,
    TENDER,
    Comparison,
    Fact,
    Party,
    Question,
    Story,
    Tag,
    Thing,
)
from askfirst.readers.english.plain.stories.matching import covers
from askfirst.readers.english.plain.stories.things import Things, measured, noun
from askfirst.readers.literals import units_named

MAX_QUANTITIES = 200
_ROLES = ("time", "place", "to", "from", "for", "during")
_SINGLE = ("per", "among", "span", "price", "tender", "speed", "lots", "contents", "particle", "by")
_IMPLIED_TIME = {"start": ["first"], "begin": ["first"], "end": ["now"]}
_CONSTANT_WORDS = {"twice": 2}


def number(node: Node) -> Number:
    """The number that a phrase starts with."""
    value = node.tokens[0].value
    return _CONSTANT_WORDS[node.words] if value is None else value


class ClauseReader:
    """Reads a story's clauses in order."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.story = Story(setting)
        self.cast = Cast(setting)
        self.things = Things(setting)
        self._at = 0.0
        self._who: Party | None = None

    def sentence(self, node: Node) -> None:
        """Read the statements of a sentence, and then its questions."""
        first = len(self.story.facts)
        when = None
        parts = node.all("part")
        if "gerund" in parts[0]:
            if "after" not in node or "who" not in parts[1]:
                raise unplaced(parts[0].span)
            self._who = self.cast.subject(parts[1]["who"])
        for part in sorted(parts, key=lambda part: "asks" in part):
            self._at = int(self._at) + 1
            # A time that opens a sentence holds for its other statements too.
            if (
                when
                and not any(key in part for key in ("time", "then", "asks"))
                and not any("time" in one for one in part.all("object"))
            ):
                part = Node(part.tokens, (*part.parts, ("time", when)))
            else:
                when = part.get("time") if part.parts[0][0] == "time" else None
            if "attribute" in part or "measure" in part:
                self._attributes(part)
            elif "portion" in part:
                self._portion(part)
            else:
                self._clause(part)
        told = self.story.facts[first:]
        if "if" in node and any(fact.has("perfect") and fact.has("past") for fact in told):
            raise Refusal("{} may not have happened. Tell only what does.", node.span)
        if "after" in node:
            for fact in told:
                fact.marks |= {"then"}
        for one, other in combinations(told, 2):
            if one.verb.deed == other.verb.deed and not (one.per or other.per):
                self.story.side_by_side.add(frozenset((one.thing, other.thing)))
        if len(self.story.facts) > MAX_QUANTITIES:
            raise Refusal(f"A problem may have at most {MAX_QUANTITIES} quantities.")

    def _add(self, fact: Fact) -> Fact:
        self._at += 1 / 1024
        fact.at = self._at
        self.story.facts.append(fact)
        self.things.counted += [fact.thing] * (not fact.has("bound") or bool(fact.thing.unit))
        self.things.counted += [fact.per] if fact.per and fact.per.unit else []
        return fact

    # Clauses with a verb

    def _clause(self, clause: Node) -> None:
        if "same" not in clause and "gerund" not in clause:
            agent = clause.get("who") or next((o["by"] for o in [clause] if "by" in o), None)
            self._who = self.cast.subject(agent) if agent else None
        objects = clause.all("object") or [Node(clause.tokens)]
        if "ratio" in clause or "gap" in clause:
            return self._pair(clause, objects)
        shared = tuple(part for part in clause.parts if part[0] != "object")
        # "9 figs and 4 plums last week": what follows the last of a list is said of them all.
        trailing = tuple(part for part in objects[-1].parts if part[0] in (*_ROLES, "per"))
        for index, node in enumerate(objects):
            bare = node is not objects[-1] and not any(key in node for key in (*_ROLES, "per"))
            phrase = Node(clause.tokens, node.parts + shared + trailing * bare)
            if any(len(phrase.all(key)) > 1 for key in _SINGLE):
                raise unplaced(clause.span)
            self._object(phrase, objects[index + 1 :], objects[:index])
        return None

    def _object(self, phrase: Node, later: list[Node], earlier: list[Node]) -> None:
        verb = self._verb(phrase)
        thing = self._thing(phrase, verb, later, earlier)
        if thing.measure == "money" and verb.name == "make":
            verb = EARN
        elif verb.name == "take" and thing.head == "picture":
            verb = Verb("take", "make", "take")
        elif verb.frame == "hold" and "compared" in phrase:
            verb = HAVE
        elif verb.name in ("take", "spend") and thing.measure == "time":
            verb = TAKES
        fact = Fact(
            phrase.span, self._at, verb, thing, self._who, self._tags(phrase), _marks(phrase)
        )
        if "owner" in phrase:
            owner = self.cast.party(phrase["owner"], self._who, owner=True)
            fact.tags += (Tag("from", owner, ""),) * (owner != self._who)
        if verb.name in ("remain", "stay"):
            fact.marks |= {"left"}
        elif "moves" in phrase and fact.is_state:
            fact.tags += (Tag("during", Party(verb.name), ""),)
        elif verb.name == "last":
            fact.tags = tuple(tag for tag in fact.tags if tag.role != "to")
        if earlier and fact.is_state:
            fact.marks -= {"more"}
        self._locate(fact, phrase)
        self._spread(fact, phrase)
        if "asks" in phrase:
            return self._ask(fact, phrase)
        if "compared" in phrase:
            return self._compare(fact, phrase)
        if "other" in phrase or "other_thing" in phrase or "other_time" in phrase:
            raise unplaced(phrase.span)
        size = phrase["share"]["size"] if "share" in phrase else phrase.get("size")
        fact.size = number(size) if size else 1 if "one" in phrase else None
        if fact.size is not None and "share" in phrase and "percent" in phrase["share"]:
            fact.size = exact(Fraction(fact.size) / 100)
        if fact.thing.measure == "money" and fact.verb.deed in ("buy", "sell"):
            raise unplaced(phrase.span)
        if fact.verb.frame in ("make", "gain") and fact.has("of_them", "rest", "share", "all"):
            raise unplaced(phrase.span)
        if (fact.has("definite") and any(tag.role == "place" for tag in fact.tags)) or (
            fact.over and fact.has("each") and phrase.words.count("into")
        ):
            raise unplaced(phrase.span)
        if fact.has("each") and fact.who and fact.who.members and not fact.per:
            for member in fact.who.members:
                self._attach(
                    self._add(replace(fact, who=member, marks=fact.marks - {"each"})), phrase
                )
        elif fact.has("each") and not fact.per:
            raise Refusal('I could not tell what "each" is about in {}. Name it.', phrase.span)
        else:
            self._attach(self._add(fact), phrase)
        return None

    def _verb(self, phrase: Node) -> Verb:
        if "priced" in phrase:
            return COST
        if "given" in phrase:
            return GET
        if "tendered" in phrase:
            return TENDER
        if "takes" in phrase and not ("verb" in phrase and phrase["verb"].words == "cut"):
            return TAKES
        if "verb" not in phrase:
            return HAVE
        name = lexicon.stem(phrase["verb"].words)
        particle = phrase.get("particle")
        full = f"{name} {particle.words}" if particle else name
        if verb := (INTRANSITIVE if "moves" in phrase else TRANSITIVE).get(full):
            return verb
        unlisted = "NEWVERB" in phrase["verb"].tokens[0].classes
        if (
            unlisted
            and "moves" not in phrase
            and ("asks" in phrase or "INFLECTED" in phrase["verb"].tokens[0].classes)
        ):
            return Verb(full, "unknown", full.removesuffix("e"))
        words = Span(phrase["verb"].span.start, (particle or phrase["verb"]).span.end)
        raise Refusal(
            'I do not know what {} does here. Use a plain verb such as "gets", "loses" or "gives".',
            words,
        )

    def _thing(self, phrase: Node, verb: Verb, later: list[Node], earlier: list[Node]) -> Thing:
        node = phrase.get("thing")
        if "asks" in phrase and any(
            key in phrase for key in ("much", "far", "long", "fast", "priced")
        ):
            measure = (
                "length" if "far" in phrase or "fast" in phrase else "time" * ("long" in phrase)
            )
            return self.things.much(
                node, phrase.span, measure or "weight" * (verb.frame == "weigh")
            )
        if node is None:
            return self.things.counted[-1] if earlier else self.things.unnamed(phrase.span)
        if "elided" in node:
            last = next(
                (one["thing"] for one in later if "head" in (one.get("thing") or one)), None
            )
            if last is None:
                raise unplaced(node.span)
            kin, traits = noun(last, self.setting), noun(node, self.setting)
            if len(kin.traits) != 1:
                raise unplaced(node.span)
            return replace(kin, traits=traits.traits, said=f"{traits.said} {kin.said.split()[-1]}")
        if ("size" not in phrase and node.words == "money") or (
            "share" in phrase and node.words == "money"
        ):
            return self.things.much(node, phrase.span)
        narrow = verb.frame in LOSSES or "more" in phrase or "definite" in phrase
        return self.things.named(node, narrow=narrow and "asks" not in phrase)

    def _tags(self, phrase: Node) -> tuple[Tag, ...]:
        return tuple(self._tag(role, node, phrase) for role, node in phrase.parts if role in _ROLES)

    def _tag(self, role: str, node: Node, phrase: Node) -> Tag:
        index = next((at for at, token in enumerate(phrase.tokens) if token is node.tokens[0]), 0)
        before = phrase.tokens[index - 1].text if index else ""
        led = lexicon.is_reserved(before) and before not in ("and", "it", "them", "have", "had")
        said = self.setting.quote(node.span)
        if role == "time" or (role == "during" and node.tokens[0].classes & {"ING", "VERB"}):
            first, *rest = node.words.removeprefix("the ").split()
            party = Party(
                " ".join([lexicon.verb_form(first)[0] if role == "during" else first, *rest]), said
            )
        else:
            party = self.cast.party(node, self._who)
        return Tag(role, party, f"{before if led else 'to' * (role == 'to')} {party.said}".strip())

    def _locate(self, fact: Fact, phrase: Node) -> None:
        """Where nobody has the things, the place that they are in holds them."""
        if fact.who or not fact.is_state:
            return
        if places := fact.tagged("place"):
            owner = places[0].owner if fact.thing.measure == "money" else None
            fact.who = owner or places[0]
            fact.marks |= set() if owner else {"there"}
        elif "asks" not in phrase and "per" not in phrase:
            told = self.story.facts + [comparison.left for comparison in self.story.comparisons]
            holders = {one.who: one for one in told if one.is_state and not one.per}
            if len(holders) == 1:
                (only,) = holders.values()
                if only.has("there") or fact.has("left", "now", "total"):
                    fact.who = only.who

    def _spread(self, fact: Fact, phrase: Node) -> None:
        """Fill in what the amount is for each of, or is spread over."""
        if per := phrase.get("per"):
            fact.per = self.things.named(per, narrow=True)
            if fact.verb is COST and "definite" in phrase and "each" not in phrase:
                fact.marks |= (
                    {"all"} if lexicon.singular(per["head"].words) != per["head"].words else set()
                )
        if sharers := phrase.get("sharers"):
            head = noun(sharers, self.setting)
            told = [one for one in self.story.facts if one.thing.head == head.head]
            if (
                len(told) != 1
                or not head.traits <= told[0].thing.traits
                or fact.verb.frame != "share"
            ):
                raise unplaced(sharers.span)
            fact.over = told[0]
        counts = phrase.all("among") + phrase.all("span")
        if len(counts) > 1:
            raise unplaced(phrase.span)
        for node in counts:
            size = number(node["size"]) if "size" in node else 1
            timed = "span" in phrase
            count = Fact(
                phrase.span,
                self._at,
                fact.verb if timed else HAVE,
                self.things.named(node["thing"]),
                fact.who if timed else None,
                marks=frozenset({"bound"}),
                size=size,
            )
            nominal = fact.verb in (COST, TAKES) or fact.has("can")
            if fact.has("each") and not fact.per and not timed:
                fact.per = count.thing
            elif "asks" not in phrase and not fact.per and nominal and size == 1:
                fact.per = count.thing
                continue
            elif nominal and not fact.per and (not timed or fact.has("within")):
                count.marks |= {"nominal"}
                fact.marks |= {"nominal"}
            fact.over = count
            if "asks" not in phrase:
                self._add(count)
        if fact.has("each") and not fact.per and not (fact.who and fact.who.members):
            if fact.who and fact.who.plural and fact.who.noun:
                fact.per, fact.who = fact.who.noun, None
            elif (
                not fact.who
                and len({one.head for one in self.things.counted} - {fact.thing.head}) == 1
            ):
                fact.per = self.things.unnamed(phrase.span, but=fact.thing)

    def _attach(self, fact: Fact, phrase: Node) -> None:
        """Add the prices, contents and speeds that follow an amount."""

        def add(node: Node, verb: Verb, thing: Thing, per: Thing | None) -> Fact:
            extra = Fact(phrase.span, 0, verb, thing, size=number(node["size"]), per=per)
            extra.marks = fact.marks & {"past", "will"} | {"attached"}
            return self._add(extra)

        if price := phrase.get("price"):
            money = self.things.named(price["thing"])
            if "per" in price or "each" in price:
                add(
                    price,
                    COST,
                    money,
                    noun(price["per"], self.setting) if "per" in price else fact.thing,
                )
            elif fact.verb.deed in ("buy", "sell") and not fact.per and not fact.has("need", "can"):
                paid = add(price, SPEND if fact.verb.deed == "buy" else EARN, money, None)
                paid.who, paid.over, paid.marks = fact.who, fact, paid.marks | {"then"}
                paid.marks |= set() if fact.size == 1 or "total" in price else {"each_or_all"}
                paid.tags = (*fact.tags, goods_tag(fact.thing))
            else:
                raise unplaced(price.span)
        if tender := phrase.get("tender"):
            add(tender, TENDER, self.things.named(tender["thing"]), None)
        if speed := phrase.get("speed"):
            mile, hour = (measured(units_named(word)[0]) for word in ("mile", "hour"))
            length = noun(speed["thing"], self.setting) if "thing" in speed else mile
            add(
                speed,
                fact.verb,
                length,
                noun(speed["per"], self.setting) if "per" in speed else hour,
            ).who = fact.who
        if lots := phrase.get("lots"):
            inside = (
                self.things.named(lots["thing_inside"]) if "thing_inside" in lots else fact.thing
            )
            add(lots, HAVE, inside, noun(lots["thing"], self.setting))
            fact.marks |= {"equally"}
        if inner := phrase.get("contents") or phrase.get("extent"):
            thing = self.things.named(inner["thing"]) if "thing" in inner else fact.thing.stuff
            if thing is None or fact.thing.unit:
                raise unplaced(inner.span)
            if self._is_each(fact, inner, phrase):
                add(
                    inner,
                    COST if thing.measure == "money" and "extent" in phrase else HAVE,
                    thing,
                    fact.thing,
                )
            else:
                whole = add(inner, fact.verb, thing, None)
                whole.who, whole.tags, whole.marks, whole.over = (
                    fact.who,
                    fact.tags,
                    fact.marks,
                    fact,
                )

    def _is_each(self, fact: Fact, inner: Node, phrase: Node) -> bool:
        if fact.size == 1 or "each" in inner or "total" in inner:
            return "total" not in inner
        index = next(at for at, token in enumerate(phrase.tokens) if token is inner.tokens[0])
        words = Span(phrase.tokens[index - 1].start, inner.span.end)
        options = {"each": "each", "all": "all together"}
        return phrase.tokens[index - 1].text == "of" or (
            self.setting.choose("each_or_all", words, options, things=fact.thing.said) == "each"
        )

    # Comparisons and questions

    def _standard(self, fact: Fact, phrase: Node) -> Fact | None:
        """What follows "than" or "as", with all that it leaves out taken from the fact."""
        other = replace(fact, marks=fact.marks - {"more", "total"})
        if node := phrase.get("other_time"):
            tags = self._tags(node) or (self._tag("time", node["time"], phrase),)
            other.tags = (*(tag for tag in fact.tags if tag.role != tags[0].role), *tags)
            if fact.has("there") and tags[0].role == "place":
                other.who = tags[0].party
        stuffs = {one.stuff.head for one in self.things.counted if one.stuff}
        party = phrase.get("other")
        if node := phrase.get("other_thing"):
            if fact.per:
                other.per = self.things.named(node)
            else:
                other.thing = self.things.named(node)
                self.story.side_by_side.add(frozenset((fact.thing, other.thing)))
        elif (
            party
            and fact.thing.stuff
            and "WORD" in party.tokens[0].classes
            and lexicon.noun_key(party.tokens[-1].text) in {*stuffs, fact.thing.stuff.head}
        ):
            *traits, head = party.words.split()
            stuff = Thing(lexicon.noun_key(head), frozenset(traits), said=party.words)
            other.thing = replace(
                fact.thing,
                stuff=stuff,
                said=f"{fact.thing.said.partition(' of ')[0]} of {stuff.said}",
            )
            self.story.side_by_side.add(frozenset((fact.thing, other.thing)))
        elif party and fact.verb is COST and "head" in party:
            other.per = noun(party, self.setting)
        elif party and "name" in party and party.words in {one.head for one in self.things.counted}:
            other.thing = Thing(party.words, said=party.words)
        elif party and "pronoun" in party and "other_time" in phrase:
            other.who = self.cast.party(party)
        elif party:
            other.who = self.cast.party(party, fact.who)
        elif versus := phrase.get("versus"):
            other.verb, other.tags = self._verb(Node(phrase.tokens, (("verb", versus),))), ()
        elif "other_time" not in phrase:
            return None
        if (echo := phrase.get("echo")) and lexicon.stem(echo.words) != fact.verb.name.split()[0]:
            other.verb = self._verb(Node(phrase.tokens, (("verb", echo),)))
        return other

    def _compare(self, fact: Fact, phrase: Node) -> None:
        other = self._standard(fact, phrase)
        if other is None or fact.has("each") or any(key in phrase for key in _SINGLE[1:-2]):
            raise Refusal(
                'I could not tell what {} is compared with. Add "than" or "as".', fact.span
            )
        self._relate(fact, other, phrase, -1 if "fewer" in phrase else 1)
        self.things.counted += [fact.thing, other.thing]

    def _relate(self, left: Fact, right: Fact, phrase: Node, sign: int) -> None:
        factor = number(phrase["factor"]) if "factor" in phrase else 1
        offset = phrase.get("offset") or phrase.get("size")
        self.cast.compared += right.who.everyone if right.who and right.who != left.who else ()
        self.story.comparisons.append(
            Comparison(left, right, factor, sign * number(offset) if offset else 0)
        )

    def _ask(self, fact: Fact, phrase: Node) -> None:
        than = self._standard(fact, phrase)
        if (than and not fact.has("more")) or any(key in phrase for key in _SINGLE[3:-2]):
            raise unplaced(phrase.span)
        if "takes" in phrase and "verb" in phrase:
            fact.tags += (Tag("doing", Party(lexicon.stem(phrase["verb"].words)), ""),)
        if undone := phrase.get("undone"):
            fact.verb = self._verb(Node(phrase.tokens, (("verb", undone),)))
        if last := phrase.get("final"):
            fact.per = noun(last, self.setting)
        if "fast" in phrase:
            fact.per = self.things.much(None, phrase.span, "time")
        heads = frozenset(one.thing.head for one in (fact, than) if one)
        if heads <= {one.thing.head for one in self.story.facts}:
            self.story.opposed.add(heads)
        if "fewer" in phrase and than:
            fact, than = than, fact
        also = replace(fact, thing=self.things.named(phrase["also"])) if "also" in phrase else None
        if also and (
            than
            or fact.thing.stuff
            or also.thing.stuff
            or fact.thing.traits
            or also.thing.traits
            or fact.over
        ):
            raise unplaced(phrase.span)
        if also:
            self.story.side_by_side.add(frozenset((fact.thing, also.thing)))
        if aim := phrase.get("aim"):
            if not (fact.has("need") or fact.verb.frame == "need") or fact.verb.frame not in (
                "need",
                "gain",
                "make",
            ):
                raise unplaced(aim.span)
            fact.verb, fact.marks = TRANSITIVE["need"], fact.marks - {"need", "total"} | {"more"}
            thing = self.things.named(aim["thing"], narrow=True)
            self._add(Fact(phrase.span, 0, fact.verb, thing, fact.who, size=number(aim)))
        self.story.questions.append(Question(fact, than, also=also))

    def _pair(self, clause: Node, objects: list[Node]) -> None:
        """A ratio, or a question about the difference between two numbers."""
        pair = []
        for node in objects:
            who = self.cast.party(node["who"], owner=True) if "who" in node else None
            thing = self.things.named(node["thing"])
            pair.append(
                Fact(clause.span, self._at, HAVE, thing, who, self._tags(clause), _marks(clause))
            )
            self._locate(pair[-1], clause)
        self.story.side_by_side.add(frozenset(fact.thing for fact in pair))
        if "gap" in clause:
            self.story.questions.append(Question(*pair[:1], pair[1]))
            return
        first, second = map(number, clause.all("term"))
        if not first or not second:
            raise unplaced(clause.span)
        self.things.counted += [fact.thing for fact in pair]
        self.story.comparisons.append(Comparison(pair[0], pair[1], exact(Fraction(first, second))))

    # Clauses with "is" and "are"

    def _portion(self, clause: Node) -> None:
        """ "12 of them are girls": part of an amount that was told before."""
        node = clause["object"]
        phrase = Node(
            clause.tokens, node.parts + tuple(p for p in clause.parts if p[0] != "object")
        )
        named = noun(node["thing"], self.setting) if "thing" in node else None
        told = [fact for fact in self.story.facts if not fact.whole and not fact.per]
        wholes = [fact for fact in told if named is None or fact.thing.head == named.head]
        if len(wholes) > 1 and all(
            fact.is_state
            and covers(self.story, wholes[0].thing, fact.thing)
            and fact.thing != wholes[0].thing
            for fact in wholes[1:]
        ):
            for fact in wholes[1:]:
                fact.whole = wholes[0]
            del wholes[1:]
        if len(wholes) != 1 or self._tags(phrase) or "much" in node or "more" in node:
            raise Refusal(
                "I could not tell what {} is a part of. State the whole first.", clause.span
            )
        (whole,) = wholes
        if named and not named.traits <= whole.thing.traits:
            raise unplaced(clause.span)
        if kind := clause.get("kind"):
            thing = noun(kind, self.setting)
            self.story.kinds |= {(thing.head, whole.thing.head)} - {(thing.head, thing.head)}
            thing = replace(thing, traits=thing.traits | whole.thing.traits)
        else:
            trait = " ".join(map(lexicon.stem, clause["trait"].words.split()))
            said = f"{whole.thing.said} that {'are ' * (' ' not in trait)}{clause['trait'].words}"
            thing = replace(whole.thing, traits=whole.thing.traits | {trait}, said=said)
        marks = whole.marks & {"past", "there"} | _marks(phrase) - {"past"}
        fact = replace(whole, span=clause.span, thing=thing, marks=marks, whole=whole, over=None)
        if "asks" in clause:
            self.story.questions.append(Question(fact))
            return
        size = node["share"]["size"] if "share" in node else node.get("size")
        fact.size = number(size) if size else None
        if fact.size is not None and "share" in node and "percent" in node["share"]:
            fact.size = exact(Fraction(fact.size) / 100)
        if "not" in clause or "one" in node:
            raise Refusal('Say {} without "not", and with a number.', clause.span)
        self._add(fact)

    def _attributes(self, clause: Node) -> None:
        """Heights, lengths, weights, ages and areas."""
        if "who" in clause:
            self._who = self.cast.subject(clause["who"])
        elif len(self.cast.subjects) != 1:
            raise Refusal("I could not tell what {} is about. Name it.", clause.span)
        else:
            self._who = self.cast.subjects[0]
        asks = "asks" in clause
        years_on = number(clause["ahead"]) if "ahead" in clause else 0
        years_on -= number(clause["back"]) if "back" in clause else 0
        for measure in clause.all("measure") or [Node(clause.tokens)]:
            phrase = Node(clause.tokens, measure.parts + clause.parts)
            name, sign = self._attribute(phrase["attribute"].words)
            marks = _marks(clause)
            if name == "age" and (marks & {"past", "will"} or years_on) and not (asks and years_on):
                raise Refusal("Give ages as they are now, and not as in {}.", clause.span)
            if (years_on and name != "age") or len(phrase.all("attribute")) > 1 or "time" in clause:
                raise unplaced(clause.span)
            thing = self.things.named(phrase["thing"]) if "thing" in phrase else Thing("")
            if not thing.unit and self.things.counted and not (asks and not sign):
                thing = self.things.much(None, clause.span, self.things.counted[-1].measure)
            fact = Fact(clause.span, self._at, attribute(name), thing, self._who, (), marks)
            other = None
            if "other" in phrase:
                other = replace(fact, who=self.cast.party(phrase["other"], self._who))
            elif "versus" in phrase:
                other = replace(fact, verb=attribute(lexicon.singular(phrase["versus"].words)))
            if asks:
                pair = (other, fact) if other and sign < 0 else (fact, other)
                self.story.questions.append(Question(*pair, years_on))
            elif other:
                self._relate(fact, other, phrase, sign or 1)
                self.things.counted += [thing] * bool(thing.unit)
            else:
                fact.size = number(phrase["size"])
                self._add(fact)

    def _attribute(self, word: str) -> tuple[str, int]:
        """ "Shorter" is about length, unless the story speaks of height."""
        meanings = lexicon.ADJECTIVES.get(word) or [(lexicon.singular(word), 0)]
        text = self.setting.text.lower()
        return meanings[0] if "tall" in text or "height" in text else meanings[-1]


def attribute(name: str) -> Verb:
    """An attribute, as the verb of a Fact."""
    return TRANSITIVE["weigh"] if name == "weight" else Verb(name, "attribute", name)


def goods_tag(thing: Thing) -> Tag:
    """The tag of money that is spent on these things, or earned by them."""
    key = " ".join([*sorted(thing.traits), thing.head])
    return Tag("place", Party(key, f"the {thing.said}", thing), f"on the {thing.said}")


def _marks(phrase: Node) -> frozenset[str]:
    marks = {key for key, node in phrase.parts if not node.tokens}
    marks.update(key for key in ("share", "undone", "final") if key in phrase)
    verb = phrase.get("verb")
    words = {token.text for token in phrase.tokens}
    forms = lexicon.verb_form(verb.words)[1] if verb else frozenset()
    past = "past" in forms or (verb and not forms and verb.words.endswith("ed"))
    if words & {"was", "were", "did", "had"} or (past and "passive" not in phrase):
        marks.add("past")
    if verb and "particle" in phrase:
        marks.update(_IMPLIED_TIME.get(lexicon.stem(verb.words), ()))
    return frozenset(marks)
