"""The only grounds on which a number of the story may go unused."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, words_of
from askfirst.readers.english.meaning.entities import covers, overlap, related, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.kinds import CONTAINERS, is_a
from askfirst.readers.english.words.verbs import includes


def has_ground(reading: Reading, mention: Mention) -> bool:
    """Whether there is a plain reason why the question does not need the mention."""
    return any(ground(reading, mention) for ground in _GROUNDS)


def _is_sibling(reading: Reading, mention: Mention) -> bool:
    """It is told just as a used one is, and the question names what sets that one apart."""
    if mention.given not in ("stated", "compared"):
        return False
    question = reading.question
    if "more" in question.marks and question.comparison is None and question.mood == "fact":
        return False
    own = words_of([mention])
    picking = {word for word in reading.asked_words if not any(is_a(mine, word) for mine in own)}
    if "total" in question.marks:
        # A modifier that the question only inherited from the story must not narrow a total.
        said = [t for t in reading.tokens if t.start >= question.span.start]
        picking -= question.thing.traits - {w for t in said for w in (t.text, t.word.noun)}
    peers = (other for other in reading.told if _alike(mention, other))
    return any(_picks(reading, picking, mention, other) for other in peers)


def _alike(one: Mention, other: Mention) -> bool:
    if [u.measure for u in one.per] != [u.measure for u in other.per] or one.mood != other.mood:
        return False
    same_verb = one.relation == other.relation or one.role == other.role == "attribute"
    return same_verb and (one.thing.measure == other.thing.measure)


def _picks(reading: Reading, picking: set[str], mention: Mention, other: Mention) -> bool:
    """Whether one of the words fits `other`. A place that only one of them gives is not enough."""
    if other.comparison is not None and mention.comparison is not None:
        return not picking.isdisjoint(words_of([other]))
    slots = {tag.slot for tag in mention.tags}
    fitting = {word for tag in other.tags if tag.slot in slots for word in tag.entity.words}
    for entity in (other.thing, *other.per):
        fitting |= entity.words
    if other.who is not None and mention.who is not None and not same_party(other.who, mention.who):
        fitting |= other.who.words | {other.who.owner or ""}
    if not picking.isdisjoint(fitting):
        return True
    return not reading.rates and any(is_a(other.thing.noun, word) for word in picking)


def _is_plain(reading: Reading) -> bool:
    """Whether the answer only adds, takes away or compares amounts of what is asked for."""
    return not reading.rates and all(
        m.given != "share" and any(overlap(side.thing, m.thing) for side in reading.asked)
        for m in reading.told
    )


def _is_other_thing(reading: Reading, mention: Mention) -> bool:
    """A plain count is asked for, by its own name, and this counts something else."""
    if mention.per or mention.given not in ("stated", "vague", "compared"):
        return False
    if any(related(mention.thing, m.thing) for m in reading.asked):
        traits = all(m.thing.traits - mention.thing.traits for m in reading.asked)
        if not (traits and mention.thing.traits and not mention.thing.measure):
            return False
    if changes_sibling(reading, mention):
        return True
    if reading.question.thing.measure == "money" or not _is_plain(reading):
        return False
    if mention.mood != "fact" and mention.thing.noun in CONTAINERS:
        return False
    if mention.role == "event" and mention.thing.measure is None:
        named = any(m.thing.noun == reading.question.thing.noun for m in reading.told)
        if not named or any(overlap(tag.entity, reading.question.thing) for tag in mention.tags):
            return False
        if mention.effect == "unknown" and reading.question.role != "event":
            return False
    return len(reading.told) > 1


def changes_sibling(reading: Reading, mention: Mention) -> bool:
    """Whether it changes a lot that is itself left out for being listed beside a used one."""
    return not reading.rates and any(
        other is not mention and other.thing == mention.thing and _is_sibling(reading, other)
        for other in reading.left_out
    )


def _is_anothers_change(reading: Reading, mention: Mention) -> bool:
    """Somebody changes a stock of their own, which the question passes over, and nobody else's."""
    who = mention.who
    if who is None or not who.named or mention.role != "event" or mention.tags or reading.compared:
        return False
    stocks = (m for m in reading.left_out if m.role == "state" and m.who == who)
    return any(m.thing == mention.thing and _is_sibling(reading, m) for m in stocks)


def _is_other_deed(reading: Reading, mention: Mention) -> bool:
    """The question asks what was done, the story says so outright, and this is not that deed."""
    question = reading.question
    if question.role != "event" or question.mood != "fact" or question.tense == "future":
        return False
    if mention.per or mention.given not in ("stated", "compared") or mention.whole is not None:
        return False
    if mention.role == "count" or includes(question.relation, mention.relation):
        return False
    deeds = [
        m for m in reading.told if any(includes(s.relation, m.relation) for s in reading.asked)
    ]
    if not deeds or reading.rates or any(m.effect == mention.effect != "neither" for m in deeds):
        return False
    if question.comparison is not None:
        return True
    if len(deeds) < len(reading.told):
        return False
    deed = deeds[0]
    exact = deed.relation == question.relation and deed.thing == question.thing
    return len(deeds) > 1 or (exact and deed.who == question.who and mention.effect != "unknown")


def _is_afterwards(reading: Reading, mention: Mention) -> bool:
    """It happens after the two states between which the asked change lies."""
    states = [m.order for m in reading.told if m.role == "state"]
    if reading.question.role != "event" or len(states) < 2 or reading.rates:
        return False
    return mention.role == "event" and mention.order > max(states) and "later" in mention.marks


def _is_listed_beside(reading: Reading, mention: Mention) -> bool:
    """It is the other item of a list, and nothing in the story turns it into what is asked."""
    if mention.per or mention.given != "stated" or mention.thing.measure:
        return False
    named = [thing for m in (*reading.mentions, *reading.asked) for thing in m.per]
    named += [m.thing for m in reading.asked]
    if reading.question.thing.measure or any(covers(thing, mention.thing) for thing in named):
        return False
    return any(
        "gapped" in m.marks | mention.marks
        and (m.relation, m.who) == (mention.relation, mention.who)
        and not related(m.thing, mention.thing)
        and m.thing.noun in reading.asked_words
        for m in reading.told
    )


def _is_other_side(reading: Reading, mention: Mention) -> bool:
    """It says what each of the things has or costs, and only their number is asked."""
    question = reading.question
    noun = question.thing.noun
    if mention.role == "event" or [unit.noun for unit in mention.per] != [noun]:
        return False
    if (question.role, question.mood) != ("event", "fact") or question.thing.measure:
        return False
    counted = len(reading.told) > 1 and any(m.thing.noun == noun for m in reading.told)
    return counted and not any(related(mention.thing, m.thing) for m in reading.told)


def _is_a_strangers(reading: Reading, mention: Mention) -> bool:
    """Somebody with no other part in the story has things that have no other part in it."""
    thing, who = mention.thing, mention.who
    if mention.role != "state" or mention.per or who is None or not who.is_person or who.plural:
        return False
    if thing.measure or thing.is_person or thing.noun in CONTAINERS or mention.given != "stated":
        return False
    others = [m for m in (*reading.mentions, *reading.asked) if m is not mention]
    akin = any(related(thing, m.thing) for m in others)
    return not akin and words_of([mention]).isdisjoint(words_of(others))


_GROUNDS = (
    _is_sibling,
    _is_other_thing,
    _is_anothers_change,
    _is_other_deed,
    _is_afterwards,
    _is_listed_beside,
    _is_other_side,
    _is_a_strangers,
)
