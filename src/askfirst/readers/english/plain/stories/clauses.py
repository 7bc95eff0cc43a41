"""Parsed sentences to Facts, Comparisons and Questions."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from askfirst.problem.values import exact
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import VERBS, noun_key, stem
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if, unplaced
from askfirst.readers.english.plain.stories import phrases
from askfirst.readers.english.plain.stories.facts import (
    Comparison,
    Fact,
    Party,
    Question,
    Tag,
    Thing,
)
from askfirst.readers.english.plain.stories.matching import covers
from askfirst.readers.english.plain.stories.phrases import EXTRAS, ROLES, size_of, verb_of
from askfirst.readers.english.plain.stories.things import noun

MAX_QUANTITIES = 200


def _phrase(clause: Node, node: Node, *more: tuple[str, Node]) -> Node:
    """One object of a clause, with all that the clause says of every object."""
    shared = (part for part in clause.parts if part[0] not in ("object", "measure"))
    return Node(clause.tokens, (*node.parts, *shared, *more))


class ClauseReader(phrases.PhraseReader):
    """Reads a story's sentences in order."""

    def sentence(self, node: Node) -> None:
        """Read the statements of a sentence, and then its questions."""
        first, parts, when = len(self.story.facts), node.all("part"), None
        if "gerund" in parts[0]:
            not_placed_if("after" not in node or "who" not in parts[1], parts[0].span)
            self.who = self.cast.subject(parts[1]["who"])
        for part in sorted(parts, key=lambda part: "asks" in part):
            self.at = int(self.at) + 1
            # A time that opens a sentence holds for its other statements too.
            if when and not any(
                one.has("time", "then", "asks") for one in (part, *part.all("object"))
            ):
                part = Node(part.tokens, (*part.parts, ("time", when)))
            else:
                when = part.get("time") if part.parts[0][0] == "time" else None
            if not part.has("same", "gerund"):
                agent = part.get("who") or part.get("by")
                self.who = self.cast.subject(agent) if agent else None
            if part.has("attribute", "measure"):
                self._attributes(part)
            elif "portion" in part:
                self._portion(part)
            elif part.has("ratio", "gap"):
                self._pair(part)
            else:
                self._objects(part)
        told = self.story.facts[first:]
        if "if" in node and any(fact.marks >= {"perfect", "past"} for fact in told):
            raise Refusal("{} may not have happened. Tell only what does.", node.span)
        for fact in told if "after" in node else ():
            fact.marks |= {"then"}
        for one, other in combinations(told, 2):
            if one.verb.deed == other.verb.deed and not (
                one.per or other.per or "bound" in one.marks | other.marks
            ):
                self.story.side_by_side.add(frozenset((one.thing, other.thing)))
        if len(self.story.facts) > MAX_QUANTITIES:
            raise Refusal(f"A problem may have at most {MAX_QUANTITIES} quantities.")

    def _objects(self, clause: Node) -> None:
        objects = clause.all("object") or [Node(clause.tokens)]
        # "9 figs and 4 plums last week": what follows the last of a list is said of them all.
        trailing = [part for part in objects[-1].parts if part[0] in (*ROLES, "per")]
        fact = None
        for node in objects:
            phrase = _phrase(clause, node, *([] if node.has(*ROLES, "per") else trailing))
            keys = [key for key, _ in phrase.parts if key in (*EXTRAS, "per", "among", "span")]
            not_placed_if(
                len(keys) > len(set(keys)) + ("priced" in clause and "per" in node) or "by" in node,
                clause.span,
            )
            thing = fact.thing if fact and "thing" not in node else None
            if "elided" in (node.get("thing") or node):
                thing = self._elided(node["thing"], objects[-1])
            listed, fact = fact is not None, self.described(phrase, thing)
            if "asks" in phrase:
                self._ask(fact, phrase)
            elif "compared" in phrase:
                self._compare(fact, phrase)
            else:
                self._state(fact.without("more") if listed and fact.is_state else fact, phrase)

    def _elided(self, node: Node, last: Node) -> Thing:
        """The pins of "2 red and 3 blue pins"."""
        kin, own = noun(last.get("thing") or last, self.setting), noun(node, self.setting)
        not_placed_if(not kin.head or len(kin.traits) != 1 or kin.stuff, node.span)
        return replace(kin, traits=own.traits, said=f"{own.said} {kin.said.split()[-1]}")

    def _state(self, fact: Fact, phrase: Node) -> None:
        counted = [one for one in self.things.counted if one.measure == fact.thing.measure]
        doubts = (
            phrase.has("other", "other_thing", "other_tag"),
            fact.is_money and fact.is_a_deal,
            fact.does("make", "gain") and fact.has("of_them", "rest", "share", "all"),
            fact.has("definite") and fact.tagged("place"),
            "into" in phrase.words.split()
            and (fact.does("make") or (fact.over and fact.has("each"))),
            "span" in phrase and not (fact.per or fact.has("within")),
            # "5 red pins and 2 more blue pins" may be a comparison.
            fact.has("more")
            and counted
            and not any(covers(self.story, fact.thing, one) for one in counted),
        )
        not_placed_if(any(doubts), phrase.span)
        fact.size = size_of(phrase)
        if fact.per or not fact.has("each"):
            self.attach(self.add(fact), phrase)
        elif fact.who and fact.who.members:
            for member in fact.who.members:
                self.attach(self.add(fact.without("each").but(who=member)), phrase)
        else:
            raise Refusal('I could not tell what "each" is about in {}. Name it.', phrase.span)

    def _standard(self, fact: Fact, phrase: Node) -> Fact | None:
        """What follows "than" or "as", with all that it leaves out taken from the fact."""
        if not phrase.has("other", "other_thing", "other_tag", "versus"):
            return None
        other = fact.without("more", "total")
        if node := phrase.get("other_tag"):
            (tag,) = self.tags(Node(phrase.tokens, node.parts))
            other.tags = (*(one for one in fact.tags if one.role != tag.role), tag)
            other.who = tag.party if fact.has("there") and tag.role == "place" else other.who
        if node := phrase.get("other_thing"):
            thing = self.things.named(node)
            other = other.but(per=thing) if fact.per else other.but(thing=thing)
        elif node := phrase.get("other"):
            other = self._other_party(other, node, again=phrase.has("other_tag"))
        word = phrase.get("versus") or phrase.get("echo")
        if word and stem(word.words) not in ("do", fact.verb.name.split()[0]):
            other.verb, other.tags = verb_of(word), ()
        self.story.side_by_side.add(frozenset((fact.thing, other.thing)))
        return other

    def _other_party(self, fact: Fact, node: Node, *, again: bool) -> Fact:
        """After "than", a bare noun may be stuff ("than sugar") and not somebody."""
        *traits, head = node.words.split()
        stuffs = {one.stuff.head for one in (fact.thing, *self.things.counted) if one.stuff}
        if fact.thing.stuff and "WORD" in node.tokens[0].classes and noun_key(head) in stuffs:
            stuff = Thing(noun_key(head), frozenset(traits), said=node.words)
            said = f"{fact.thing.said.partition(' of ')[0]} of {stuff.said}"
            return fact.but(thing=replace(fact.thing, stuff=stuff, said=said))
        if fact.does("cost") and "head" in node:
            return fact.but(per=noun(node, self.setting))
        not_placed_if(
            "name" in node and head in {one.head for one in self.things.counted}, node.span
        )
        return fact.but(who=self.cast.party(node, None if again else fact.who))

    def _compare(self, fact: Fact, phrase: Node) -> None:
        other = self._standard(fact, phrase)
        if other is None or phrase.has("each", "among", "span", *EXTRAS):
            raise Refusal('Say what {} is compared with, by "than" or "as".', fact.span)
        self._relate(fact, other, phrase, -1 if "fewer" in phrase else 1)

    def _relate(self, left: Fact, right: Fact, phrase: Node, sign: int) -> None:
        factor = phrase["factor"].number if "factor" in phrase else 1
        offset = phrase.get("offset") or phrase.get("size")
        not_placed_if(right.who and left.who in right.who.members, left.span)
        self.cast.compared += right.who.everyone if right.who and right.who != left.who else ()
        self.things.counted += [thing for thing in (left.thing, right.thing) if thing.head]
        self.story.comparisons.append(
            Comparison(left, right, factor, sign * offset.number if offset else 0)
        )

    def _ask(self, fact: Fact, phrase: Node) -> None:
        than, also = self._standard(fact, phrase), None
        not_placed_if((than and not fact.has("more")) or phrase.has(*EXTRAS), phrase.span)
        if doing := phrase.get("doing"):
            fact.tags += (Tag("doing", Party(stem(doing.words))),)
        if undone := phrase.get("undone"):
            fact = fact.but("need more", verb=verb_of(undone))
        if last := phrase.get("final"):
            fact.per = noun(last, self.setting)
        if "fast" in phrase:
            fact.per = self.things.much(None, phrase.span, "time")
        if node := phrase.get("also"):
            not_placed_if(than or fact.over or fact.per, phrase.span)
            also = fact.but(thing=self.things.named(node))
            self.story.side_by_side.add(frozenset((fact.thing, also.thing)))
        if aim := phrase.get("aim"):
            gains = fact.has("need") and fact.does("gain", "make")
            not_placed_if(not (gains or fact.does("need")), aim.span)
            fact = fact.but("more", keep="asks", verb=VERBS["need"])
            thing = self.things.named(aim["thing"], narrow=True)
            self.add(fact.but(keep="", thing=thing, tags=(), size=aim.number))
        heads = frozenset(one.thing.head for one in (fact, than) if one)
        if heads <= {one.thing.head for one in self.story.facts}:
            self.story.opposed.add(heads)
        pair = (than, fact) if than and "fewer" in phrase else (fact, than)
        self.story.questions.append(Question(*pair, also))

    def _pair(self, clause: Node) -> None:
        """A ratio, or a question about the difference between two numbers."""
        pair = []
        for node in clause.all("object"):
            self.who = self.cast.party(node["who"], owner=True) if "who" in node else None
            pair.append(self.described(_phrase(clause, node)))
        left, right = pair
        self.story.side_by_side.add(frozenset((left.thing, right.thing)))
        if "gap" in clause:
            self.story.questions.append(Question(left, right))
            return
        first, second = (term.number for term in clause.all("term"))
        not_placed_if(not (first and second), clause.span)
        self.things.counted += [left.thing, right.thing]
        self.story.comparisons.append(Comparison(left, right, exact(Fraction(first, second))))

    def _portion(self, clause: Node) -> None:
        """Part of an amount that was told before: "12 of them are girls"."""
        phrase = _phrase(clause, clause["object"])
        named = noun(phrase["thing"], self.setting) if "thing" in phrase else None
        told = [fact for fact in self.story.facts if not fact.whole and not fact.per]
        told = [fact for fact in told if not named or fact.thing.head == named.head]
        parts = [one for one in told[1:] if one.is_state and one.thing != told[0].thing]
        parts = [one for one in parts if covers(self.story, told[0].thing, one.thing)]
        if len(parts) + 1 != len(told):
            raise Refusal("State the whole that {} is a part of, before it.", clause.span)
        whole = told[0]
        for part in parts:
            part.whole = whole
        odd = phrase.has(*ROLES, "much", "more", "one", "also", "full")
        odd = odd or ("not" in phrase and "asks" not in phrase)
        not_placed_if(odd or (named and not named.traits <= whole.thing.traits), clause.span)
        if kind := clause.get("kind"):
            thing = noun(kind, self.setting)
            self.story.kinds.add((thing.head, whole.thing.head))
        else:
            words = clause["trait"].words
            said = f"{whole.thing.said} that {'are ' * (' ' not in words)}{words}"
            trait = " ".join(map(stem, words.split()))
            thing = replace(whole.thing, traits=frozenset({trait}), said=said)
        thing = replace(thing, traits=thing.traits | whole.thing.traits)
        marks = " ".join(phrases.marks_of(phrase) - {"past"})
        fact = whole.but(marks, keep="past there", span=clause.span, thing=thing, whole=whole)
        if "asks" in clause:
            self.story.questions.append(Question(fact))
        else:
            self.add(fact.but(size=size_of(phrase), over=None))

    def _attributes(self, clause: Node) -> None:
        """Heights, lengths, weights, ages and areas."""
        if "who" not in clause and len(self.cast.subjects) != 1:
            raise unplaced(clause.span)
        who, marks, asks = (
            self.who or self.cast.subjects[0],
            phrases.marks_of(clause),
            "asks" in clause,
        )
        ahead, back = (clause[key].number if key in clause else 0 for key in ("ahead", "back"))
        for measure in clause.all("measure") or [Node(clause.tokens)]:
            phrase = _phrase(clause, measure)
            verb, sign = lexicon.attribute(phrase["attribute"].words, self.setting.text)
            if bool(ahead or back) != (verb.name == "age" and bool(marks & {"past", "will"})):
                raise Refusal("Give ages as they are now, and not as in {}.", clause.span)
            not_placed_if(len(phrase.all("attribute")) > 1 or "time" in clause, clause.span)
            thing = self.things.named(phrase["thing"]) if "thing" in phrase else Thing("")
            if not thing.unit and self.things.counted and (sign or not asks):
                thing = self.things.much(None, clause.span, self.things.counted[-1].measure)
            fact = Fact(clause.span, self.at, verb, thing, who, (), marks)
            other = (
                fact.but(who=self.cast.party(phrase["other"], who)) if "other" in phrase else None
            )
            if asks:
                pair = (other, fact) if other and sign < 0 else (fact, other)
                self.story.questions.append(Question(*pair, years_on=ahead - back))
            elif other:
                self._relate(fact, other, phrase, sign or 1)
            else:
                self.add(fact.but(size=size_of(phrase)))
