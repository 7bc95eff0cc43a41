"""What a number counts, when its noun is left out or shortened: "he ate 3", "2 of the red ones"."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.cast import Cast, plain
from askfirst.readers.english.meaning.copulas import names_quantity
from askfirst.readers.english.meaning.entities import Entity, covers, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import Refusal, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import CLASSIFIERS, CONTAINERS, is_a
from askfirst.readers.english.words.lexicon import INVARIANT, MASS, look_up
from askfirst.readers.english.words.measures import ATTRIBUTES, COINS, DEGREES
from askfirst.readers.english.words.verbs import includes

_MONEY_VERBS = frozenset({"cost", "spend", "pay", "earn", "charge", "owe", "save", "change"})


def is_partitive(phrase: Phrase) -> bool:
    """Whether it is like "3 of them" or "half of the pens"."""
    of = phrase.of
    if of is None or not phrase.quantified:
        return False
    definite = of.pronoun is not None or of.determiner in (
        "the",
        "these",
        "those",
        "this",
        "that",
        "all",
    )
    return definite or (not phrase.words and not phrase.members)


def counted_thing(phrase: Phrase, clause: Clause, cast: Cast, story: Story) -> Entity:
    """What the phrase counts or measures."""
    if phrase.members and phrase.members[0].quantified:
        return cast.kind(phrase)
    of = phrase.of
    if not phrase.words and not phrase.members and of is not None and of.pronoun is None:
        if not names_quantity(of) and of.head not in ("amount", "number"):
            return counted_thing(of, clause, cast, story)
        if of.of is not None and of.head in ("amount", "number") and clause.verb == "be":
            return counted_thing(of.of, clause, cast, story)
    if phrase.members or (phrase.words and not _only_modifiers(phrase)):
        thing = cast.kind(phrase)
        last = phrase.words[-1].word if phrase.words else None
        if (
            last
            and last.mostly_verb
            and not last.plural
            and (phrase.value or 0) > 1
            and thing.noun not in INVARIANT
            and not thing.measure
        ):
            raise unread(phrase.span)
        if thing.noun in CLASSIFIERS and not thing.traits:
            earlier = [
                m.thing for m in story.mentions if m.thing.stuff == "piece" or m.thing.noun in MASS
            ]
            earlier = earlier or [
                Entity(m.thing.stuff, text=m.thing.stuff)
                for m in story.mentions
                if m.thing.stuff and m.thing.noun in CONTAINERS
            ]
            return (
                replace(
                    earlier[-1],
                    stuff="piece",
                    text=earlier[-1].text if earlier[-1].stuff else f"pieces of {earlier[-1].text}",
                    plural=True,
                )
                if earlier
                else thing
            )
        if thing.noun == "change":
            clause.marks.add("change")
            return Entity("money", text="money")
        return thing
    omitted = _omitted(phrase, clause, story)
    if not phrase.words:
        return omitted
    traits = frozenset(map(plain, phrase.words))
    if all(token.word.adjective for token in phrase.words):
        traits |= {trait for trait in omitted.traits if not look_up(trait).adjective}
    text = " ".join([*(token.text for token in phrase.words), omitted.text.split()[-1]])
    return replace(omitted, traits=traits, text=text)


def _only_modifiers(phrase: Phrase) -> bool:
    last = phrase.words[-1].word
    several = phrase.count == "number" and phrase.value != 1
    return "ones" in phrase.marks or (
        not last.plural
        and (last.noun is None or (last.mostly_adjective and (several or phrase.count != "number")))
    )


def _omitted(phrase: Phrase, clause: Clause, story: Story) -> Entity:
    """The thing that the story is counting at this point."""
    measure = _measure_asked(phrase, clause, story)
    if measure is not None:
        return Entity(measure, text=measure)
    earlier = [m for m in story.mentions if m.role != "attribute" or "attribute" in clause.marks]
    earlier = [m for m in earlier if m.role != "count" and "soft" not in m.marks] or earlier
    earlier = [m for m in earlier if "part" not in m.marks or "gapped" in clause.marks] or earlier
    if (
        earlier
        and earlier[-1].given == "vague"
        and earlier[-1].effect == "make"
        and clause.verb == "use"
    ):
        earlier = earlier[:-1] or earlier
    units = {
        p.head
        for p in clause.phrases()
        if p is not phrase and (p.determiner == "each" or p is clause.subject or p.quantified)
    }
    units |= {a.phrase.head for a in clause.adjuncts if a.preposition == "per"}
    earlier = [m for m in earlier if m.thing.noun not in units] or earlier
    if "much" not in phrase.marks and clause.asks:
        priced = [m.per[0] for m in story.mentions if m.per and m.thing.measure == "money"]
        priced += [m.per[0] for m in story.mentions if m.per and m.relation == "cost"]
        if priced and includes("buy", clause.verb):
            return priced[-1]
    if not earlier:
        if cast_thing := next((m.thing for m in reversed(story.mentions)), None):
            return cast_thing
        raise Refusal("I could not tell what {} counts.", phrase.span)
    if "gapped" in clause.marks or (phrase.of is not None and not clause.asks):
        return _jointly(earlier, phrase, clause)
    alike = [m for m in earlier if m.relation == clause.verb]
    pool = alike if alike and (clause.asks or clause.standard) else earlier
    if (
        pool[-1].thing.measure == "money"
        and "much" not in phrase.marks
        and clause.verb not in _MONEY_VERBS
    ):
        pool = [m for m in pool if m.thing.measure != "money"] or pool
    latest = pool[-1].thing
    changed = pool[-1].effect in ("loss", "give", "depart") and bool(
        clause.marks & {"left", "still"}
    )
    if (
        clause.asks
        and not changed
        and any(not overlap(replace(m.thing, traits=frozenset()), latest) for m in pool)
    ):
        raise Refusal("I could not tell what {} counts.", phrase.span, family="unsupported_goal")
    return _common(pool, latest) if clause.asks else _jointly(pool, phrase, clause)


def _jointly(earlier: list[Mention], phrase: Phrase, clause: Clause) -> Entity:
    """After "5 red and 3 blue pens", "2 of them" are pens of either colour."""
    latest = earlier[-1]
    if "gapped" in clause.marks or "gapped" not in latest.marks:
        return latest.thing
    listed = [latest]
    for mention in reversed(earlier[:-1]):
        listed.append(mention)
        if "gapped" not in mention.marks:
            break
    if all(mention.thing.noun == latest.thing.noun for mention in listed):
        return _common(listed, latest.thing)
    things = tuple(dict.fromkeys(mention.thing for mention in reversed(listed)))
    return Entity(
        "", members=things, text=" and ".join(thing.text for thing in things), plural=True
    )


def _common(mentions: list[Mention], latest: Entity) -> Entity:
    alike = [m.thing for m in mentions if m.thing.noun == latest.noun]
    traits = latest.traits.intersection(*(thing.traits for thing in alike))
    if traits == latest.traits:
        return latest
    dropped = latest.traits - traits
    head = latest.text.partition(" of ")[0].split()
    return replace(
        latest, traits=traits, text=" ".join([w for w in head[:-1] if w not in dropped] + head[-1:])
    )


def _measure_asked(phrase: Phrase, clause: Clause, story: Story) -> str | None:
    """What "how much", "how far" or a bare number measures, if the words settle that."""
    if "attribute" in clause.marks and clause.verb in ATTRIBUTES:
        stated = [m.thing for m in story.mentions if m.relation == clause.verb]
        if clause.verb == "cost" and stated and stated[-1].measure is None:
            return None
        if (
            clause.verb == "length"
            and clause.asks
            and not any(m.thing.measure == "length" for m in story.mentions)
        ):
            return "time"
        return ATTRIBUTES[clause.verb]
    if clause.verb == "size" and "attribute" in clause.marks:
        return "length"
    if phrase.degree is not None:
        attribute = DEGREES[phrase.degree].attribute
        lengths = all(m.thing.measure == "length" for m in story.mentions) and clause.verb not in (
            "take",
            "last",
        )
        return "time" if attribute == "length" and not lengths else ATTRIBUTES[attribute]
    if (
        phrase.count == "number"
        and clause.verb in ("spend", "pay")
        and any(m.thing.noun == "money" for m in story.mentions)
    ):
        return "money"
    if "much" in phrase.marks:
        money = any(m.thing.measure == "money" or m.thing.noun in COINS for m in story.mentions)
        alike = [m.thing for m in story.mentions if m.relation == clause.verb]
        if clause.verb in _MONEY_VERBS and (money or not alike):
            return "money"
        if money and not (
            alike and all(thing.measure for thing in alike) and alike[-1].measure != "money"
        ):
            return "money"
    return None


def completed(thing: Entity, story: Story) -> Entity:
    """The thing with the modifiers that the story has always given it."""
    if thing.members or thing.measure == "money":
        return thing
    earlier = {m.thing for m in story.mentions if m.thing.noun == thing.noun and m.role != "count"}
    if len(earlier) == 1 and covers(thing, only := earlier.pop()):
        return only.worded(thing.text, plural=thing.plural, named=only.named)
    return thing if earlier or thing.plural or thing.measure else _in_portions(thing, story)


def _in_portions(stuff: Entity, story: Story) -> Entity:
    """ "How much flour" is so many cups of flour, if that is how the story measures it."""
    things = [m.thing for m in story.mentions if "soft" not in m.marks]
    portions = [
        thing
        for thing in things
        if thing.stuff and any(is_a(word, stuff.noun) for word in thing.traits)
    ]
    if not portions and stuff.noun in story.words:
        bare = [thing for thing in things if thing.measure not in (None, "money", "time")]
        if bare and not any(thing.stuff for thing in bare):
            return replace(bare[0], text=f"{bare[0].text} of {stuff.text}")
    if len({thing.measure or thing.noun for thing in portions}) != 1:
        return stuff
    unit = portions[0]
    text = f"{unit.text.partition(' of ')[0]} of {stuff.text}"
    return replace(unit, traits=stuff.words, stuff=stuff.noun, text=text)
