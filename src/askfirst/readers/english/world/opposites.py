"""Questions about those that did not, or are not so: a whole, less a part."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, akin, covers, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.kinds import complementary
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.matching import GAINS, LOSSES, of_thing
from askfirst.readers.english.world.nesting import outermost
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import tally


def complement(sheet: Sheet, question: Mention) -> Expr | None:
    """The whole less its opposite, if that is what the question is about."""
    base = (question.base or question.thing).but(traits=frozenset())
    pool = _pool(sheet, question, base)
    if len(pool) > 1:
        common = _said_of_all(pool)
        asked = _said_of(question) - common
        opposites = [m for m in pool[1:] if _are_opposite(question, m, asked, common)]
        others = (m for m in pool if m not in opposites)
        if asked and any(_tells_outright(question, m, asked) for m in others):
            return None
        if opposites and _is_of_untold_variety(question, pool[0], opposites):
            raise unsupported(question.span)
        if opposites and not _is_changing_stock(question, pool, opposites):
            return _the_others(sheet, question, base, pool, opposites)
    if question.marked("not"):
        raise unsupported(question.span)
    return None


def less(sheet: Sheet, wholes: list[Mention], parts: list[Mention], thing: Entity) -> Expr:
    """What the wholes come to without the parts."""
    whole = tally(sheet, wholes, thing, less_parts=False)
    return op("sub", whole, sheet.sum(outermost(parts), thing))


def mixes_holders(question: Mention, mentions: list[Mention]) -> bool:
    """Whether the question is about somebody, and the mentions are of several named people."""
    if is_anyone(question.who):
        return False
    return len({m.who for m in mentions if m.who is not None and m.who.named}) > 1


def are_one_deed(verb: str, other: str) -> bool:
    """Whether either verb includes the other."""
    return includes(verb, other) or includes(other, verb)


def _pool(sheet: Sheet, question: Mention, base: Entity) -> list[Mention]:
    """The amounts that could be the whole or its parts, in order of time."""
    if question.per or question.role == "attribute":
        return []
    amounts = (m for m in sheet.mentions if not m.per and m.firm)
    pool = [m for m in amounts if akin(m.thing, base) or (m.base and akin(m.base, base))]
    return sorted(pool, key=lambda m: m.order)


def _said_of(mention: Mention) -> frozenset[str]:
    """What the mention says of its things, as written and in plain forms."""
    own = mention.thing.traits - mention.base.traits if mention.base else mention.thing.traits
    words = {mention.relation, *own}
    for circumstance in mention.tagged("doing", "how", "place", "time"):
        words |= circumstance.words
    if mention.marked("renamed"):
        words.add(mention.thing.noun)
    words.discard("have")
    return frozenset(look_up(word).verb or word for word in words) | words


def _said_of_all(pool: list[Mention]) -> frozenset[str]:
    """What is said of the first whole and those listed with it, and so sets no part apart."""
    first = pool[0]
    common = _said_of(first)
    if first.mood != "fact":
        common -= {first.relation, look_up(first.relation).verb or ""}
    listed = [m for m in pool if m is first or m.marked("listed")]
    alike = [m for m in listed if m.role == first.role and m.relation == first.relation]
    return common.union(*(m.thing.traits for m in alike if not m.marked("part")))


def _are_opposite(
    question: Mention, mention: Mention, asked: frozenset[str], common: frozenset[str]
) -> bool:
    """Whether one denies what the other says, or they differ as "ripe" and "unripe" do."""
    denials = question.marked("not") + mention.marked("not")
    if mention.mood != "fact" or denials == 2:
        return False
    said = _said_of(mention) - common
    if not denials:
        return any(_are_antonyms(ours, theirs) for ours in asked for theirs in said)
    deeds = mention.role == question.role == "event"
    if deeds and are_one_deed(question.relation, mention.relation):
        return True
    return bool(asked & said) and _singles_out(mention, common)


def _singles_out(mention: Mention, common: frozenset[str]) -> bool:
    """Whether it is about only some of the whole, as "3 are red" and "3 are swimming" are."""
    if mention.marked("part") or mention.role == "event":
        return True
    return bool(mention.tagged("doing") or mention.thing.traits - common)


def _are_antonyms(word: str, other: str) -> bool:
    """Whether whatever is not the one is the other."""
    return complementary(word, other) or _undoes(word, other) or _undoes(other, word)


def _undoes(word: str, other: str) -> bool:
    """Whether the word is the other with "un" or "non-" before it."""
    stem = word.removeprefix("un").removeprefix("non-")
    return stem != word and other in (stem, look_up(stem).verb)


def _tells_outright(question: Mention, mention: Mention, asked: frozenset[str]) -> bool:
    """Whether the mention says the very thing that is asked."""
    return mention.marked("not") == question.marked("not") and asked <= _said_of(mention)


def _is_of_untold_variety(question: Mention, whole: Mention, opposites: list[Mention]) -> bool:
    """Whether "night games" were attended and missed, and the whole is of all the games."""
    variety = question.thing.traits - whole.thing.traits
    unlisted = (m for m in opposites if m.marked("part") and m.role == "event")
    return question.role == "event" and any(variety & m.thing.traits for m in unlisted)


def _is_changing_stock(question: Mention, pool: list[Mention], opposites: list[Mention]) -> bool:
    """Whether the story is of a stock that grows or shrinks, and not of a whole with parts."""
    if any(m.role == "state" and m.marked("left", "now") for m in pool):
        return True
    first = pool[0]
    if question.marked("not") or first.role != "state" or first.who is None:
        return False
    return first.who.is_person and any(m.effect in GAINS or m.effect in LOSSES for m in opposites)


def _the_others(
    sheet: Sheet, question: Mention, base: Entity, pool: list[Mention], opposites: list[Mention]
) -> Expr:
    """The whole less the opposites. Refuses unless it is plain which is which."""
    others = [m for m in pool if m not in opposites]
    kept = _traits_of_whole(question, others)
    thing = base if question.marked("renamed") else question.thing.but(traits=kept)
    if any(_is_listed_beside(m, pool[0]) for m in opposites):
        raise unsupported(question.span)
    wholes = _wholes(sheet, thing, others, narrowed=bool(kept))
    parts = [m for m in opposites if covers(thing, m.base or m.thing)]
    partly = any(m not in parts and overlap(thing, m.thing) for m in opposites)
    if partly or not _are_parts_of(question, parts, wholes, kept):
        raise unsupported(question.span)
    unused = (m for m in pool if m not in wholes and m not in parts)
    sheet.passed_over.update(m for m in unused if m.marked("part") or m in opposites)
    sheet.denied.update(parts)
    rest = question.variant(given="derived")
    return sheet.define(rest, less(sheet, wholes, parts, thing), "are the others")


def _traits_of_whole(question: Mention, others: list[Mention]) -> frozenset[str]:
    """The question's modifiers that describe the whole. At most one can describe the part."""
    traits = question.thing.traits
    kept = frozenset(trait for trait in traits if any(trait in m.thing.traits for m in others))
    spare = 0 if question.marked("not") and question.base is None else 1
    if len(traits - kept) > spare:
        raise unsupported(question.span)
    return kept


def _is_listed_beside(mention: Mention, first: Mention) -> bool:
    """Whether it is a later item of the first one's list, and so is no part of it."""
    listed = mention.marked("listed") and not mention.marked("part")
    return listed and mention.role == "state" and mention.sentence == first.sentence


def _wholes(sheet: Sheet, thing: Entity, others: list[Mention], *, narrowed: bool) -> list[Mention]:
    """What the parts are taken from. It is itself a part if the question narrows it to one."""
    parts = [m for m in others if m.marked("part") and covers(thing, m.thing)] if narrowed else []
    wholes = [m for m in parts if not covers(thing, m.base or m.thing)]
    wholes = wholes or [m for m in others if not m.marked("part")]
    offered = [m for m in sheet.mentions if m in wholes or not (m.per or akin(m.thing, thing))]
    return of_thing(sheet, thing, offered)


def _are_parts_of(
    question: Mention, parts: list[Mention], wholes: list[Mention], kept: frozenset[str]
) -> bool:
    """Whether the parts can be trusted to lie within the wholes."""
    if not wholes or not parts or any(m.effect in LOSSES for m in wholes[1:]):
        return False
    narrower = any(m.thing.traits - kept and not m.marked("listed") for m in wholes)
    outside = (not m.marked("part") and not covers(wholes[0].thing, m.thing) for m in parts)
    if question.base is not None and narrower and any(outside):
        return False
    return not mixes_holders(question, [*wholes, *parts])
