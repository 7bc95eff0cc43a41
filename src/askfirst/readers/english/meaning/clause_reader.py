"""One clause to its mentions."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from askfirst.readers.english.meaning.cast import Cast, plain
from askfirst.readers.english.meaning.circumstances import is_each, read_circumstances
from askfirst.readers.english.meaning.copulas import unfold
from askfirst.readers.english.meaning.counted import completed, counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import Entity, covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Story, Tag
from askfirst.readers.english.meaning.predicates import read_predicate
from askfirst.readers.english.meaning.sizes import give_size
from askfirst.readers.english.refusal import Span, unplaced, unread
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tokens import word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.kinds import CONTAINERS, is_a
from askfirst.readers.english.words.measures import DEGREES, measure_of
from askfirst.readers.english.words.verbs import BUYING, EFFECTS, SHARING

_KEPT_MARKS = frozenset(
    """total start now still already later earlier also equally ago average steady left not passive
    ongoing perfect gapped nominal difference fraction percent change verbless both there over""".split()
) | {"of each"}
_CHANGES = frozenset({"make", "gain", "loss", "give", "put", "take", "arrive", "depart"})
_SCALING = frozenset({"dozen", "dozens", "hundreds", "thousands", "cubic", "couple", "spare"})
_CROWDS = frozenset({"person", "friend", "player", "customer", "guest", "passenger", "visitor"})


class ClauseReader:
    """Reads a story's clauses in turn, adding their mentions to it."""

    def __init__(self, setting: Setting, story: Story) -> None:
        self.setting = setting
        self.story = story
        self.cast = Cast(setting)
        self.counted: dict[Phrase, Mention] = {}
        self.primary: dict[Clause, Mention] = {}
        self._aliases: dict[str, Entity] = {}
        self._sizes: set[str] = set()

    def read(self, original: Clause) -> list[Mention]:
        """The mentions that the clause adds, questions included."""
        before = len(self.story.mentions), len(self.story.questions)
        self.cast.asking = original.asks
        for adjunct in original.adjuncts:
            owner = adjunct.phrase.possessor
            if owner is not None and owner.named and original.subject and owner.end <= original.subject.start:
                self.cast.owner(owner, None)
        for clause in _distribute(unfold(original)):
            mention = self._read(clause)
            if mention is not None:
                self.primary[original] = mention
            self._read_sizes(clause)
            _check_words(clause)
        return self.story.mentions[before[0] :] + self.story.questions[before[1] :]

    def _read(self, clause: Clause) -> Mention | None:
        if clause.asks:
            clause = _needed_for(_of_each_kind(clause))
        quantities = [phrase for phrase in clause.phrases() if self._is_quantity(phrase, clause)]
        if not quantities:
            return self._read_unnumbered(clause)
        counted = _main_quantity(clause, quantities)
        others = [phrase for phrase in quantities if phrase is not counted]
        if clause.subject in others and clause.subject is not None:
            self._partner(clause.subject, clause, None)
        mention = self.describe(clause, counted)
        if counted.determiner == "the" and (same := self._restated(counted, mention.thing)):
            if not others and not mention.per:
                self.counted[counted] = same
                return self._read_unnumbered(clause)
        self._read_inner_counts(clause, counted, mention)
        give_size(mention, counted, clause, self)
        self.counted[counted] = mention
        (self.story.questions if mention.given == "asked" else self.story.mentions).append(mention)
        for phrase in others:
            mention.partners.append(self._partner(phrase, clause, mention))
        self._join_parent(clause, mention)
        self._place_each(clause, counted, mention)
        self._read_contents(counted, mention)
        if any(unit.noun == mention.thing.noun for unit in mention.per):
            raise unplaced(clause.span)
        if counted not in clause.objects and "payment" not in mention.marks and not clause.asks and EFFECTS.get(clause.verb) in ("give", "loss", "put"):
            moved = [p for p in clause.objects[-1:] if not p.quantified and (p.words or p.pronoun == "them") and not p.named]
            for phrase in moved if clause.verb not in SHARING or not moved or moved[0].determiner is None and not moved[0].pronoun else ():
                unnumbered = self.describe(clause, phrase)
                unnumbered.given, unnumbered.marks = "unstated", unnumbered.marks | {"soft"}
                self.story.mentions.append(unnumbered)
        return mention

    def _read_sizes(self, clause: Clause) -> None:
        """Read the number in "a 300-page book" or "four 5-dollar bills"."""
        for outer in clause.phrases():
            for phrase in (outer, *outer.members, *([outer.of] if outer.of else [])):
                for token in phrase.words:
                    if token.value is None or token.text in self._sizes:
                        continue
                    self._sizes.add(token.text)
                    noun = token.text.partition("-")[2]
                    kind, count = self.cast.kind(phrase).each[0], self.counted.get(phrase)
                    size = Mention(Entity(noun, text=noun), "state", "have", "stated", phrase.span, value=token.value, marks=frozenset({"size"}))
                    if count is None and not phrase.plural and not outer.members:
                        size.who = replace(kind, text=f"the {phrase.head}")
                    else:
                        size.per, size.partners = (kind,), [count] if count and count.given != "asked" else []
                    self.story.mentions.append(size)

    def _is_quantity(self, phrase: Phrase, clause: Clause) -> bool:
        if phrase in self.counted:
            return False
        if phrase.determiner == "a" and phrase.count is None and phrase in clause.objects and not phrase.quantified:
            priced = any(a.preposition in ("for", "at") and measure_of(a.phrase.head or "") == "money" for a in clause.adjuncts)
            if priced and clause.verb in BUYING | {"sell"}:
                phrase.count, phrase.value = "number", Fraction(1)
        if phrase in clause.objects and "all" in phrase.marks and not clause.asks:
            return phrase.quantified or (bool(self.story.mentions) and EFFECTS.get(clause.verb) in ("give", "loss") and clause.mood == "fact" and clause.link != "to")
        return phrase.quantified

    def describe(self, clause: Clause, counted: Phrase) -> Mention:
        """What the clause says of the phrase, apart from its size."""
        cast, subject = self.cast, clause.subject
        who = None
        if subject is not None and subject is not counted and not is_each(subject):
            who = self.counted[subject].thing if subject in self.counted else cast.subject(subject)
            if who.noun == "it" or (subject.pronoun == "it" and clause.verb in ("take", "cost")):
                who = None
        predicate = read_predicate(clause, counted, self.setting)
        thing = counted_thing(counted, clause, cast, self.story)
        around = read_circumstances(clause, who, cast, self.story)
        if around.unit is not None:
            if not covers(thing, around.unit):
                raise unplaced(clause.span)
            thing = replace(around.unit, traits=thing.traits)
        mention = Mention(
            thing=self._aliases.get(thing.noun, thing),
            role=predicate.role,
            relation=predicate.relation,
            effect=predicate.effect,
            given="vague",
            span=clause.span,
            who=who,
            tags=tuple(around.tags),
            per=tuple(self._aliases.get(unit.noun, unit) for unit in around.per),
            typical=tuple(around.typical),
            marks=frozenset(clause.marks & _KEPT_MARKS | counted.marks & {"total", "more", "much"}),
            mood=clause.mood,
            tense=clause.tense,
        )
        kin = mention.role == "state" and thing.noun in ("brother", "sister", "sibling", "mother", "father", "parent", "cousin")
        if kin and mention.per:
            raise unplaced(clause.span)
        if counted not in clause.objects and thing.measure == "money" and clause.objects and clause.verb in ("buy", "sell", "purchase"):
            mention.relation, mention.effect = ("earn", "gain") if clause.verb == "sell" else ("pay", "give")
            mention.marks |= {"payment"}
        if predicate.activity is not None:
            mention.tags += (Tag("doing", Entity(predicate.activity), ""),)
        if clause.verb == "remain" or (clause.verb == "leave" and mention.role == "state"):
            mention.marks = mention.marks - {"passive"} | {"left"}
        mention.marks |= {f"by {a.preposition}" for a in clause.adjuncts if a.phrase is counted}
        if clause.link == "if":
            mention.marks |= {"supposed"}
        if clause.link in ("to", "so-that"):
            mention.marks |= {"purpose"}
        if counted is subject:
            mention.predicate = self.setting.quote(Span(counted.end, max(clause.end, counted.end)))
        self._settle_parties(clause, counted, mention)
        if clause.verb == "be" and counted is subject:
            self._read_description(clause, counted, mention)
        self._complete(counted, mention)
        return mention

    def _settle_parties(self, clause: Clause, counted: Phrase, mention: Mention) -> None:
        """Find whose it is when the subject does not say, and what a price or a size is of."""
        subject = clause.subject
        for tag in mention.tags:
            by_agent = "passive" in clause.marks and tag.text.startswith("by ")
            if by_agent or (mention.relation == "take" and mention.who is None and tag.slot == "to" and tag.entity.is_person):
                mention.who = tag.entity
                mention.tags = tuple(other for other in mention.tags if other is not tag)
        owned = counted.of.possessor if counted.of and not counted.words else counted.possessor
        if owned is not None:
            owner = self.cast.owner(owned, mention.who)
            if mention.who is None and mention.role == "state":
                mention.who = owner
            elif owner != mention.who:
                mention.tags += (Tag("from", owner, ""),)
        if subject is None or subject is counted or mention.who is None or subject.pronoun:
            return
        kind = replace(self.cast.kind(subject), owner=None)
        numbered = subject in self.counted and "soft" not in self.counted[subject].marks
        generic = subject.determiner is None and subject.plural and not subject.members
        if mention.relation == "cost" and "total" in mention.marks and subject.plural and "each" not in clause.marks:
            return
        if mention.relation == "cost" and not mention.per and not (numbered and self.counted[subject].value != 1):
            if (generic or not subject.plural) and not kind.members and not mention.who.is_person:
                mention.per = (kind,)
        elif generic and (mention.role == "event" and mention.relation != "need" or "total" in mention.marks):
            return
        elif not subject.named and not numbered and (subject.determiner in ("a", None)) and not subject.members:
            mention.typical += (kind,)
        elif numbered and self.counted[subject].value == 1:
            mention.typical += (kind,)

    def _read_description(self, clause: Clause, counted: Phrase, mention: Mention) -> None:
        """Read "3 are red" and "the rest are boys" as counts of red things and of boys."""
        if not clause.objects:
            return
        described = clause.objects[0]
        if described.quantified and "worth" in clause.marks:
            return
        if described.pronoun or described.quantified or described.determiner == "the" or not (described.words or described.members):
            raise unread(clause.span)
        kind = self.cast.kind(described)
        mention.tags = tuple(tag for tag in mention.tags if tag.entity.words != kind.words)
        mention.marks |= {"part"}
        if described.plural or described.determiner == "a":
            mention.marks |= {"renamed"}
            mention.thing = kind
        elif kind.members:
            raise unread(clause.span)
        else:
            text = f"{kind.text} {mention.thing.text}"
            mention.thing = replace(mention.thing, traits=mention.thing.traits | kind.words, text=text)
        mention.predicate = ""

    def _complete(self, counted: Phrase, mention: Mention) -> None:
        """Fill in what a later mention of the same stock leaves out."""
        thing, story = mention.thing, self.story
        later = bool(mention.marks & {"left", "now", "still", "more", "start"}) or counted.direction != 0
        portion = thing.measure is not None or thing.noun in CONTAINERS
        later |= not thing.traits and thing.noun not in CONTAINERS and any(m.thing.noun == thing.noun and m.thing.stuff for m in story.mentions)
        times = mention.tagged("time")
        later |= bool(times) and any(m.relation == mention.relation and m.who == mention.who and m.tagged("time") not in ([], times) for m in story.mentions)
        if later or (portion and not thing.traits and len(story.mentions) == 1) or mention.effect in ("loss", "give", "take", "depart") or is_partitive(counted) or "much" in counted.marks:
            mention.thing = completed(thing, story)
        crowds = {m.thing for m in story.mentions if is_a(m.thing.noun, "person")}
        if mention.effect in ("arrive", "depart") and len(crowds) == 1:
            crowd = crowds.pop()
            if {thing.noun, crowd.noun} <= _CROWDS and thing.noun != crowd.noun:
                mention.thing = self._aliases[thing.noun] = crowd
        if mention.role != "state" or mention.who is not None or mention.per:
            return
        for place in mention.tagged("place"):
            holder = next((m.who for m in story.mentions if m.role == "state" and m.who and same_party(m.who, place)), None)
            if holder is not None:
                mention.who = holder
                return
            owner = next((one for one in self.cast.subjects if one.noun == place.owner), None)
            if owner is not None:
                mention.who = owner
                return
        stocks = [m for m in story.mentions if m.role == "state" and not m.per and overlap(m.thing, thing)]
        holders = {(m.who, tuple(m.tagged("place"))) for m in stocks}
        if len(holders) == 1 and not mention.tagged("place"):
            mention.who = stocks[-1].who
            mention.tags += tuple(tag for tag in stocks[-1].tags if tag.slot == "place")

    def _restated(self, phrase: Phrase, thing: Entity) -> Mention | None:
        """The earlier mention that "the 8 books" repeats."""
        for earlier in reversed(self.story.mentions):
            if earlier.given == "stated" and earlier.value == phrase.value and not earlier.per:
                if overlap(earlier.thing, thing):
                    return earlier
        return None

    def _partner(self, phrase: Phrase, clause: Clause, main: Mention | None) -> Mention:
        """The mention of a quantity that goes with the clause's main one."""
        if phrase in self.counted:
            return self.counted[phrase]
        if phrase.count not in ("number", "some", "rest") or (phrase.count == "rest" and phrase is not clause.subject) or phrase.factor is not None or (phrase.direction and main is not None and main.given != "asked"):
            raise unplaced(phrase.span)
        thing = counted_thing(phrase, replace(clause, marks=set(), verb=""), self.cast, self.story)
        definite = phrase.determiner in ("the", "all", "these", "those")
        found = self._restated(phrase, thing) if definite or (main is not None and main.given == "asked" and is_partitive(phrase)) else None
        if found is None:
            found = Mention(thing, "count", "with", "stated" if phrase.count == "number" else "vague", clause.span, value=phrase.value, bound=phrase.bound, tense=clause.tense)
            if phrase.count == "rest":
                found.given = "rest"
            preposition = next((a.preposition for a in clause.adjuncts if a.phrase is phrase), "subject" if phrase is clause.subject else "object")
            found.marks = frozenset({f"by {preposition}", *(["definite"] if definite else []), *(["generic"] if phrase.determiner == "each" else []), *(phrase.marks & {"total"}), *(["partitive"] if is_partitive(phrase) else []), *(["more"] if phrase.direction else [])})
            if main is not None:
                found.who, found.mood = main.who, main.mood
                if thing.measure == "money" and main.thing.measure != "money" and preposition in ("for", "at", "with") and main.given != "asked":
                    _make_payment(found, main)
            self.story.mentions.append(found)
            self._read_contents(phrase, found)
        self.counted[phrase] = found
        return found

    def _read_inner_counts(self, clause: Clause, counted: Phrase, mention: Mention) -> None:
        """Read the 9 of "in each of his 9 boxes" and of "3 of the 9 pens"."""
        for phrase in clause.phrases():
            inner = phrase.of
            while inner is not None and not inner.quantified:
                inner = inner.of
            if inner is None or (phrase is counted and phrase.factor is not None and inner.count is None):
                continue
            if phrase.quantified and phrase.words and inner.determiner is None and inner is phrase.of:
                continue
            if phrase is counted and inner is phrase.of and inner.count == "number":
                whole = self._partner(inner, clause, mention)
                if whole.role == "count" and (mention.role != "state" or mention.who is None):
                    whole.role, whole.relation = "state", "have"
                mention.whole = whole
            elif is_each(phrase) or (inner.count == "number" and inner.determiner and not phrase.quantified):
                mention.partners.append(self._partner(inner, clause, mention))
            elif not phrase.quantified and phrase.plural and inner.determiner is None and inner.count == "number":
                self._add_contents(self.cast.kind(phrase), inner, mention, clause.span)
            elif not phrase.quantified and "total" in inner.marks | {"total"} and inner.count == "number" and phrase.determiner == "a":
                raise unplaced(phrase.span)
            else:
                raise unplaced(phrase.span)

    def _read_contents(self, phrase: Phrase, mention: Mention) -> None:
        """Read "3 boxes of 12 pens" as 12 pens in each."""
        inner = phrase.of
        if inner is not None and inner.quantified and phrase.words and inner.determiner is None:
            self._add_contents(mention.thing, inner, mention, mention.span).partners.append(mention)

    def _add_contents(self, container: Entity, inner: Phrase, main: Mention, span: Span) -> Mention:
        if inner.count not in ("number", "some") or inner.direction or container.measure:
            raise unplaced(inner.span)
        frame = Clause(span.start, span.end)
        earlier = Story([m for m in self.story.mentions if m.thing.noun != container.noun])
        thing = counted_thing(inner, frame, self.cast, earlier) if inner.words or earlier.mentions else main.thing
        rate = Mention(thing, "state", "have", "stated" if inner.count == "number" else "vague", span, per=(container,), value=inner.value, bound=inner.bound)
        self.story.mentions.append(rate)
        self.counted[inner] = rate
        return rate

    def _join_parent(self, clause: Clause, mention: Mention) -> None:
        """Pair the quantity of "to bake 3 pies" or "that cost $4" with the one that it hangs from."""
        subject = clause.subject
        if subject is not None and subject in self.counted and self.counted[subject] is not mention:
            if self.counted[subject] not in mention.partners:
                mention.partners.append(self.counted[subject])
        elif clause.link in ("to", "doing") and clause.parent in self.primary and clause.parent is not None:
            main = self.primary[clause.parent]
            if not overlap(main.thing, mention.thing) and "soft" not in main.marks:
                main.partners.append(mention)
                mention.marks |= {"by to"}
                if mention.value == 1:
                    main.typical += (mention.thing,)

    def _place_each(self, clause: Clause, counted: Phrase, mention: Mention) -> None:
        """Settle what a floating "each" or a "per" goes with."""
        payment = next((p for p in mention.partners if p.role == "event" and p.thing.measure == "money" and p.span == mention.span), None)
        if payment is not None and mention.thing.measure != "money":
            after = [a.phrase for a in clause.adjuncts if (a.preposition == "per" or is_each(a.phrase)) and a.phrase.start > counted.end]
            priced = next(phrase for phrase, m in self.counted.items() if m is payment)
            if any(phrase.start >= priced.end for phrase in after):
                payment.per, mention.per = mention.per[-1:], mention.per[:-1]
                if mention.thing.measure == "time":
                    payment.relation, payment.effect = ("earn", "gain") if clause.verb == "work" else ("pay", "give")
                if not overlap(payment.per[0], mention.thing) and payment.per[0].noun not in CONTAINERS and not payment.per[0].measure:
                    raise unplaced(clause.span)
            elif "each" not in clause.marks and self._closes_list(clause):
                payment.tags, payment.marks = (), payment.marks - {"payment"} | {"total"}
                mention.partners.remove(payment)
                return
            elif "each" in clause.marks:
                payment.per = (mention.thing,)
            elif clause.verb not in BUYING | {"sell"} or "by at" in payment.marks:
                payment.per = () if "total" in payment.marks or "by at" not in payment.marks else (mention.thing,)
            payment.per, payment.partners = payment.per, [mention]
            return
        self._move_rate(clause, counted, mention)
        parallel = next(reversed(self.primary.values()), None)
        if parallel is not None and clause.link == "and" and not counted.words and not mention.per and not clause.adjuncts and "gapped" not in clause.marks:
            if parallel.relation == mention.relation and mention.who != parallel.who and mention.given == "stated":
                mention.per = tuple(unit for unit in parallel.per if unit.measure == "time")
        before = self.primary.get(clause.parent) if "gapped" in clause.marks and clause.parent else None
        if before is not None and before.thing.noun == mention.thing.noun and 0 < len(before.per) < len(mention.per):
            raise unplaced(clause.span)
        if "each?" in clause.marks and not mention.per:
            raise unplaced(clause.span)
        if "each" in clause.marks and counted.words and counted.of is not None and counted.of.count == "number":
            return
        if "each" in clause.marks:
            mention.marks -= {"total"} if "worth" in clause.marks else set()
            unit = None if mention.relation == "cost" and mention.per else self._each_unit(clause, counted, mention)
            if unit is not None and not any(overlap(unit, per) for per in mention.per):
                mention.per = (unit, *mention.per)
            if mention.who is not None and overlap(mention.who, mention.per[0]):
                mention.who = None
        elif mention.partners and not mention.per and clause.link in ("with", "that", "doing") and counted in clause.objects:
            holder = mention.partners[0]
            if holder.value != 1 and "total" not in mention.marks and holder is self.counted.get(clause.subject or counted):
                options = {"each": "each", "all": "all of them together"}
                if self.setting.choose("each_or_all", clause.span, options, things=holder.thing.text) == "each":
                    mention.per = (holder.thing,)

    def _move_rate(self, clause: Clause, counted: Phrase, mention: Mention) -> None:
        """In "drove 90 miles at 30 miles per hour", the "per" goes with the nearer number."""
        for (preposition, phrase), following in pairwise(clause.adjuncts):
            rated = following.preposition == "per" and following.phrase.start > counted.end
            if rated and phrase is not counted and phrase in self.counted and mention.per:
                speed = self.counted[phrase]
                if preposition != "at" or speed not in mention.partners:
                    raise unplaced(clause.span)
                speed.per, mention.per = mention.per[-1:], mention.per[:-1]
                speed.role, speed.relation = mention.role, mention.relation
                mention.partners.remove(speed)

    def _closes_list(self, clause: Clause) -> bool:
        """Whether a price comes after several things that have none: "3 pens and 2 pads for $9"."""
        before = clause.parent if "gapped" in clause.marks else None
        counted = before is not None and all(phrase.count != "some" for phrase in before.objects) and clause.objects[-1].count != "some"
        return before is not None and counted and not any(a.phrase.quantified for a in before.adjuncts)

    def _each_unit(self, clause: Clause, counted: Phrase, mention: Mention) -> Entity:
        candidates = [p.thing for p in mention.partners if p.thing.measure != "time"]
        if not candidates:
            parties = [p for p in (*clause.objects, *(a.phrase for a in clause.adjuncts if a.preposition in ("to", "for", "on", "from")), clause.subject) if p is not None and p is not counted and (p.plural or is_each(p))]
            if not parties and mention.relation == "cost" and clause.subject is not None:
                parties = [clause.subject]
            candidates = [self.cast.kind(p) if p.words or p.members else self.cast.party(p) for p in parties[:1]]
        if len(candidates) != 1:
            raise unplaced(clause.span)
        unit = candidates[0]
        if unit.noun in ("they", "we"):
            counts = [m.thing for m in self.story.mentions if m is not mention and not m.per and not m.thing.measure and not overlap(m.thing, mention.thing)]
            if len(set(counts)) != 1:
                raise unplaced(clause.span)
            return counts[0]
        return unit

    def _read_unnumbered(self, clause: Clause) -> Mention | None:
        """A clause with no number may still change a stock, or bring in one of something."""
        subject, passive = clause.subject, "passive" in clause.marks
        if clause.asks:
            raise unread(clause.span)
        for phrase in clause.phrases():
            if phrase.head in ("number", "amount") and phrase is not subject and (len(phrase.words) > 1 or self.story.mentions):
                raise unplaced(clause.span)
        counted = subject if passive or not clause.objects else clause.objects[-1]
        effect = EFFECTS.get(clause.verb, "unknown")
        inner = [p for p in clause.phrases() if p.of is not None and p.of.quantified and p.of not in self.counted]
        if counted is not None and inner and (counted.words or counted.members):
            mention = self.describe(clause, counted)
            mention.marks |= {"soft"}
            if counted.determiner == "a":
                mention.given, mention.value = "stated", Fraction(1)
                self.story.mentions.append(mention)
            if counted in inner and counted.of is not None and counted.of.determiner is None:
                self._add_contents(mention.thing, counted.of, mention, clause.span).partners.extend([mention] if mention.value else [])
            else:
                self._read_inner_counts(clause, counted, mention)
            return mention
        if inner:
            raise unplaced(inner[0].span)
        moves = counted is subject and not passive
        tracked = counted is not None and (effect in ("arrive", "depart") if moves else effect not in ("neither",) and clause.verb != "be" or "there" in clause.marks)
        if not tracked or counted is None or "not" in clause.marks or (counted.named and not moves) or counted.pronoun in ("he", "she", "him", "her", "i", "you", "me", "we", "us") or not (counted.words or counted.members or (counted.pronoun and self.story.mentions)):
            self._meet(clause)
            return None
        if counted.named or (counted.words and (counted.words[-1].word.noun is None or counted.words[-1].word.mostly_adjective) and "ones" not in counted.marks) or (moves and (counted.pronoun or not counted.plural) and counted.determiner != "a"):
            self._meet(clause)
            return None
        if counted in self.counted:
            mention = self.describe(clause, replace(counted, count=None) if counted is not subject else counted)
        else:
            mention = self.describe(clause, counted)
        mention.marks |= {"soft", "described"} if clause.link in ("that", "doing") and counted is subject else {"soft"}
        if counted.determiner == "a" and not counted.plural:
            mention.given, mention.value = "stated", Fraction(1)
            self.counted[counted] = mention
        elif counted.determiner in (None, "a") and not counted.pronoun:
            mention.given = "vague"
        elif mention.role == "event":
            mention.given = "unstated"
        else:
            return None
        self.story.mentions.append(mention)
        return mention

    def _meet(self, clause: Clause) -> None:
        """Note who a clause brings in, though it says nothing that counts."""
        who = None
        if clause.subject is not None and clause.subject.pronoun is None:
            who = self.cast.subject(clause.subject)
        for phrase in clause.phrases():
            if phrase.pronoun is None and phrase is not clause.subject and (phrase.named or phrase.possessor is None):
                self.cast.party(phrase, who)


def _make_payment(payment: Mention, goods: Mention) -> None:
    """The "$4" of "bought 2 pens for $4" is paid, and that of "sold" is earned."""
    selling = goods.relation == "sell"
    payment.role, payment.relation = "event", "earn" if selling else "pay"
    payment.effect = "gain" if selling else "give" if goods.relation in BUYING else "neither"
    payment.tags = (Tag("for", goods.thing, f"for the {goods.thing.text}"), *(t for t in goods.tags if t.slot != "for"))
    payment.marks |= {"payment"}


def _needed_for(clause: Clause) -> Clause:
    """In "how many eggs does he need to bake 3 pies", the eggs are needed and not baked."""
    if clause.mood != "need" or len(clause.objects) != 2 or not clause.objects[1].quantified:
        return clause
    asked, other = clause.objects
    return replace(clause, verb="need", mood="fact", objects=[asked], adjuncts=[*clause.adjuncts, Adjunct("for", other)])


def _check_words(clause: Clause) -> None:
    """Stop at a word that scales a quantity in a way that nothing here has read."""
    for outer in clause.phrases():
        for phrase in (outer, outer.of):
            for token in phrase.words if phrase is not None else ():
                if token.text in _SCALING or (token.text.startswith("half-") and token.text != "half-time"):
                    raise unplaced(token.span)
                if token.text in DEGREES and DEGREES[token.text].comparative and token is phrase.words[-1] and not outer.direction:
                    raise unplaced(token.span)
    standard = clause.standard.phrases() if clause.standard else ()
    for phrase in standard:
        if any(token.value is not None for token in phrase.words):
            raise unplaced(phrase.span)
    if not clause.asks and any("both" in phrase.marks for phrase in clause.objects):
        raise unplaced(clause.span)
    if "both" in clause.marks and clause.subject is not None and not clause.subject.members and not clause.asks:
        raise unplaced(clause.span)


def _of_each_kind(clause: Clause) -> Clause:
    """Read "how many of each type" and "how many tickets of each kind" as a mark on the question."""
    for phrase in clause.phrases():
        if phrase.count == "asked" and phrase.of is not None and is_each(phrase.of):
            phrase.of, phrase.words = None, phrase.words or [word_token("items", phrase.start, phrase.end)]
            clause.marks.add("of each")
    sorts = [a for a in clause.adjuncts if is_each(a.phrase) and a.phrase.head in ("price", "kind", "type", "rate")]
    if sorts:
        return replace(clause, adjuncts=[a for a in clause.adjuncts if a not in sorts], marks=clause.marks | {"of each"})
    return clause


def _main_quantity(clause: Clause, quantities: list[Phrase]) -> Phrase:
    asked = [phrase for phrase in quantities if phrase.count == "asked" or phrase.members and phrase.members[0].count == "asked"]
    if asked:
        return asked[0]
    objects = [phrase for phrase in quantities if phrase in clause.objects]
    if objects:
        return objects[-1]
    return quantities[0]


def _distribute(clause: Clause) -> list[Clause]:
    """One clause for each of "5 cats and 3 dogs", or of "Tom and Ann" if they "each" do it."""
    subject = clause.subject
    if subject is not None and subject.members:
        priced = any(measure_of(a.phrase.head or "") == "money" for a in clause.adjuncts)
        separately = bool(clause.marks & {"each", "both"}) and not priced and not clause.asks and all(m.named or not m.plural for m in subject.members)
        if subject.members[0].quantified or separately:
            marks = clause.marks - {"each"} if separately else clause.marks
            return [
                replace(clause, subject=member, marks=marks | ({"gapped"} if at else set()), objects=[replace(p) for p in clause.objects] if at else clause.objects)
                for at, member in enumerate(subject.members)
            ]
    if clause.objects and clause.objects[-1].members and clause.objects[-1].members[0].quantified:
        return [replace(clause, objects=[*clause.objects[:-1], member]) for member in clause.objects[-1].members]
    return [clause]
