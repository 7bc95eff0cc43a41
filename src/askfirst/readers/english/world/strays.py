"""Quantities that a finished reading uses, though the words suggest that it should not."""

from __future__ import annotations

from itertools import pairwise, permutations, product

from askfirst.readers.english.meaning.entities import akin, is_anyone
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.world.nesting import CHANGING
from askfirst.readers.english.world.sheet import Sheet, in_text_order

_STAGES = ("part", "now", "left", "still", "closing", "start")
"""The marks of an amount that is a part or a stage of another, and so is not its rival."""
_POINTERS = frozenset({"a", "this", "that", "one"})


def find_stray(sheet: Sheet, used: set[Mention]) -> Mention | None:
    """The first mention whose part in the reading is in doubt."""
    for terms in sheet.sums:
        if len(terms) > 1 and used.issuperset(terms) and (stray := _not_asked_for(sheet, terms)):
            return stray
    return (
        _rival_in_use(sheet, used)
        or _passed_by_qualifier(sheet, used)
        or _outside_the_period(sheet.question, in_text_order(used))
        or _listed_with_rate(sheet, used)
        or _crossed(sheet.question, in_text_order(used))
    )


def _not_asked_for(sheet: Sheet, terms: list[Mention]) -> Mention | None:
    """A term that has another word just where a fellow term has one of the question's."""
    if any(m.given == "absent" for m in terms) or not (asked := _words_asked(sheet)):
        return None
    facets = [_facets(m) for m in terms]
    mixed = len({m.thing.noun for m in terms}) > 1
    for ours, (term, theirs) in product(facets, zip(terms, facets, strict=True)):
        parts = (part for part in ours if part in theirs and not (mixed and part == "thing"))
        if any(_is_preferred(ours[part], theirs[part], asked) for part in parts):
            return term
    return None


def _words_asked(sheet: Sheet) -> set[str]:
    """The words by which the question picks things out. It has none if it names "A and B"."""
    question = sheet.question
    sides = [question, *question.partners]
    if question.comparison is not None:
        sides.append(question.comparison.standard)
    named = [one for m in sides for one in (m.thing, m.who, *m.per) if one is not None]
    named += [tag.entity for m in sides for tag in m.tags]
    if any(one.members for one in named):
        return set()
    new = [tag.entity for tag in question.tags if tag.entity.noun not in sheet.story.words]
    return {word for one in named if one not in new for word in one.words}


def _facets(mention: Mention) -> dict[str, set[str]]:
    """The words of its description, by the part that they play."""
    found = {"thing": set(mention.thing.words)}
    if mention.who is not None and not is_anyone(mention.who):
        found["who"] = set(mention.who.words)
    for tag in mention.tags:
        found.setdefault(tag.slot, set()).update(tag.entity.words)
    return found


def _is_preferred(ours: set[str], theirs: set[str], asked: set[str]) -> bool:
    """Whether we alone have a word that is asked for, and they alone have one that is not."""
    return bool((ours - theirs) & asked and theirs - ours - asked)


def _rival_in_use(sheet: Sheet, used: set[Mention]) -> Mention | None:
    """One of two that are told alike, when the question names the other's holder or place."""
    question = sheet.question
    told = [m for m in sheet.story.mentions if m in used and _is_plain_amount(m)]
    if len(told) < 2 or _takes_in_several(question) or _ties_holders(sheet, used):
        return None
    known = tuple(tag for tag in question.tags if tag.entity.noun in sheet.story.words)
    asked = {question.relation}.union(*_setting_of(question.but(tags=known)))
    for ours, other in permutations(told, 2):
        if _are_rivals(question, ours, other):
            sides = zip(_setting_of(ours), _setting_of(other), strict=True)
            if any(_is_preferred(own, theirs, asked) for own, theirs in sides):
                return other
    return None


def _passed_by_qualifier(sheet: Sheet, used: set[Mention]) -> Mention | None:
    """One that is used, though "for the roses" or "before checking" points only to another."""
    question = sheet.question
    if not question.tags or _takes_in_several(question):
        return None
    told = [m for m in sheet.story.mentions if m in used and _is_plain_amount(m)]
    for tag in question.tags:
        if tag.slot == "anchor":
            timed = [
                m for m in told if any(tag.entity.noun == one.noun for one in m.tagged("doing"))
            ]
            if timed and question.role == "event":
                return timed[0]
        elif tag.slot in ("for", "from", "aim"):
            for ours, other in permutations(told, 2):
                if _is_singled_out(tag.entity.words, ours, other):
                    return other
    return None


def _is_singled_out(words: frozenset[str], ours: Mention, other: Mention) -> bool:
    """Whether two are told alike, and the words are among those that only the first has."""
    if ours.relation != other.relation or other.marked("total", "twin") or ours.marked("total"):
        return False
    own, theirs = (set().union(*_facets(m).values()) for m in (ours, other))
    return _is_preferred(own, theirs, set(words)) and ours.who == other.who


def _is_plain_amount(mention: Mention) -> bool:
    """Whether it is a number that stands by itself, and is no stage of another."""
    if mention.given != "stated" or not mention.firm or mention.per:
        return False
    return mention.role != "count" and not mention.marked("payment", *_STAGES)


def _takes_in_several(question: Mention) -> bool:
    """Whether the question is plainly about more than one holder or place."""
    if question.comparison is not None or question.marked("average"):
        return True
    named = [one for one in (question.who, *(tag.entity for tag in question.tags)) if one]
    return any(
        one.members or (one.plural and one.is_person and one.noun not in ("i", "you"))
        for one in named
    )


def _ties_holders(sheet: Sheet, used: set[Mention]) -> bool:
    """Whether a gift, a total or a comparison makes one holder's amount bear on another's."""
    if sheet.question.role == "state" and any(m.effect == "give" and m.tagged("to") for m in used):
        return True
    return any(m.marked("total", "twin") or m.comparison is not None for m in sheet.story.mentions)


def _are_rivals(question: Mention, ours: Mention, other: Mention) -> bool:
    """Whether two are told alike, and the other is no change to a stock that is asked about."""
    if question.role != "event" and other.effect in CHANGING and not question.marked("not"):
        return False
    alike = ours.relation == other.relation and ours.mood == other.mood
    return alike and akin(ours.thing, other.thing)


def _setting_of(mention: Mention) -> tuple[set[str], set[str]]:
    """The words for whose it is, and those for where and when."""
    who = mention.who
    circumstances = (tag.entity for tag in mention.tags if tag.slot != "anchor")
    scene = {word for one in circumstances for word in one.words - _POINTERS}
    if who is None or is_anyone(who):
        return set(), scene
    return {who.owner} if who.owner and not who.is_person else set(who.words), scene


def _outside_the_period(question: Mention, used: list[Mention]) -> Mention | None:
    """A plain amount that is reckoned with a daily or hourly one, and may be as frequent."""
    habits = [m for m in used if not m.sources and any(unit.measure == "time" for unit in m.per)]
    if habits and not question.per and any(time.measure for time in question.tagged("time")):
        return question
    for habit, other in product(habits, used):
        doubtful = other is not question and (question.partners or other.given != "stated")
        if doubtful and _continues(habit, other) and not any(other in m.sources for m in used):
            return other
    return None


def _continues(habit: Mention, other: Mention) -> bool:
    """Whether a deed is told after a habit, of the same things, with no time of its own."""
    if other.role != "event" or other.mood != "fact" or other.given == "absent":
        return False
    if other.per or other.sources or other.partners:
        return False
    if other.marked("more", "already", "later", "total") or other.tagged("time"):
        return False
    follows = other.tense == habit.tense and other.order > habit.order
    return follows and akin(other.thing, habit.thing)


def _listed_with_rate(sheet: Sheet, used: set[Mention]) -> Mention | None:
    """A plain amount that may share its neighbour's "each": "6 came and 2 left each year"."""
    events = [m for m in sheet.story.mentions if m in used and m.role == "event"]
    for one, other in pairwise(m for m in events if m.given == "stated"):
        plain, rate = (other, one) if one.per else (one, other)
        if rate.per and _is_bare(plain) and _are_parallel(one, other):
            return plain
    return None


def _is_bare(mention: Mention) -> bool:
    """Whether nothing says when or how often it happens."""
    if mention.per or mention.partners or mention.tagged("for", "time"):
        return False
    return not mention.marked("more", "total", "later", "supposed", "purpose")


def _are_parallel(one: Mention, other: Mention) -> bool:
    """Whether two clauses of one sentence tell alike of the same holder and things."""
    if one.sentence != other.sentence or one.span == other.span:
        return False
    if one.who != other.who or one.thing != other.thing:
        return False
    if one.tense != other.tense or one.mood != other.mood:
        return False
    alike = one.relation == other.relation or (one.marked("part") and other.marked("part"))
    return alike and akin(one.thing, other.thing)


def _crossed(question: Mention, used: list[Mention]) -> Mention | None:
    """An amount that is reckoned with a rate which its own words set it apart from."""
    rated = {m.thing.noun for m in used if m.per and m.given == "stated"}
    for mention in used:
        if len(mention.sources) == 2:
            rate, count = mention.sources
            aims = {word for aim in count.tagged("doing") for word in aim.words} & rated
            if aims and rate.thing.noun not in aims:
                return count
        elif _uses_some_periods(question, mention) or _restates_as_rate(mention):
            return mention
    return None


def _uses_some_periods(question: Mention, mention: Mention) -> bool:
    """Whether it is done "in the first hour", and the question is what is needed each hour."""
    periods = {unit.noun for unit in question.per} if question.mood == "need" else set()
    return any(time.noun in periods for time in mention.tagged("time"))


def _restates_as_rate(mention: Mention) -> bool:
    """Whether it is like "each showing the 7 colors", which are the same seven for all."""
    return bool(mention.per) and mention.marked("definite") and mention.marked("each")
