"""When a quantity that the goal does not use can be left out.

Failing to tie it in is not enough. The question must have told it apart from those that are used,
or it must only count them, or be about something else altogether.
"""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import akin, covers, overlap, related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.world.idleness import is_idle_count, is_idle_rate, is_unrelated
from askfirst.readers.english.world.matching import GAINS_AND_LOSSES, opposed
from askfirst.readers.english.world.relevance import may_be_rated, may_bear_on
from askfirst.readers.english.world.sheet import Sheet


def excuse(sheet: Sheet, mention: Mention, used: set[Mention]) -> None:
    """Note why the mention can be left out, as a leap, or else refuse."""
    question = sheet.question
    told = [m for m in sheet.story.mentions if m in used and m.firm]
    if _is_traded_for_stock(question, mention, told) or _is_one_more(mention, told):
        raise unplaced(mention.span)
    if not _is_quantity(mention) or _only_counts(sheet, mention, told, used):
        return
    if _is_bought_lot(question, mention, told):
        if mention.value != 1 and mention.given == "stated":
            sheet.leap("price of the lot", mention)
        return
    if may_bear_on(question, mention, told) or not (leap := _leap(sheet, mention, told, used)):
        raise unplaced(mention.span)
    sheet.leap(leap, mention)


def _is_traded_for_stock(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is later given for what is asked about, as in "traded a card for marbles"."""
    if mention.firm or question.role != "state":
        return False
    sought = any(akin(aim, question.thing) for aim in mention.tagged("for"))
    return sought and any(m.order < mention.order for m in told)


def _is_one_more(mention: Mention, told: list[Mention]) -> bool:
    """Whether it is the cat of "4 dogs and a cat", where a rate holds of every pet."""
    if mention.firm or mention.given != "stated":
        return False
    beside = any(m.sentence == mention.sentence and m.relation == mention.relation for m in told)
    return beside and any(covers(unit, mention.thing) for m in told for unit in m.per)


def _is_quantity(mention: Mention) -> bool:
    """Whether it says how much, as "an hour" and "a dime" do but "a box" need not."""
    if mention.firm:
        return True
    return mention.given == "stated" and bool(mention.thing.measure or mention.thing.noun in COINS)


def _only_counts(sheet: Sheet, mention: Mention, told: list[Mention], used: set[Mention]) -> bool:
    """Whether it is the "two" of "two boxes", each of which the story then tells of."""
    if mention.given != "stated" or mention.per or mention.thing.measure not in (None, "time"):
        return False
    if mention.value == 1:
        return _is_mere_one(sheet, mention, told)
    if mention.value == _times_singled_out(mention.thing.noun, used):
        return not akin(mention.thing, sheet.question.thing)
    return _counts_terms(sheet.question, mention, told)


def _is_mere_one(sheet: Sheet, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is one of something that is not reckoned with, as in "gave 5 to one friend"."""
    thing, question = mention.thing, sheet.question
    if not mention.firm or thing.measure or any(akin(thing, m.thing) for m in (*told, question)):
        return False
    if mention.role != "count":
        return True
    recipient = mention.marked("by to") and not question.partners
    return recipient and not any(m.per for m in sheet.story.mentions)


def _times_singled_out(noun: str, used: set[Mention]) -> int:
    """How many single holders or places go by the noun, as "the first box" does."""
    amounts = [m for m in used if m.given != "derived" and not m.per]
    parties = {one for m in amounts for one in (m.who, *(tag.entity for tag in m.tags)) if one}
    return sum(one.noun == noun and not one.plural for one in parties)


def _counts_terms(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is the "two" of "how many in the two days", and two amounts are added."""
    if mention not in question.partners or any(m.per for m in told):
        return False
    summed = [m for m in told if m.sized and akin(m.thing, question.thing)]
    daily = mention.thing.noun == "day" and all(m.tagged("time") for m in summed)
    return mention.value == len(summed) and (mention.marked("definite") or daily)


def _is_bought_lot(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is the "3" of "3 pens for $6" when the $6 is used."""
    if question.per or question.partners or question.thing.measure != "money":
        return False
    return any(m.marked("payment") and not m.per and mention in m.partners for m in told)


def _leap(sheet: Sheet, mention: Mention, told: list[Mention], used: set[Mention]) -> str | None:
    """The leap that it takes to leave the mention out, if any will do."""
    question = sheet.question
    rated = any(m.per for m in used)
    if rated and not mention.per and may_be_rated(question, mention, told):
        return None
    if _goes_other_way(question, mention) and _is_mere_deed(question, mention, told):
        return "other way"
    if _is_passed_over(sheet, mention, used) or _is_fellow_rate(question, mention, told):
        return _leap_past(sheet, mention, told, rated=rated)
    if _is_vague_aside(question, mention, told):
        return "vague aside"
    if is_idle_count(sheet, mention, told):
        return "idle count"
    if is_idle_rate(sheet, mention, told):
        return "idle rate"
    if is_unrelated(question, mention, told):
        return "unrelated beside rates" if rated else "unrelated"
    return None


def _leap_past(sheet: Sheet, mention: Mention, told: list[Mention], *, rated: bool) -> str | None:
    """The leap for one that has been told apart from those that are used, if any will do."""
    if _has_fellow(sheet, mention, told):
        return "parallel beside rates" if rated else "parallel"
    if not rated and _is_in_another_stock(sheet, mention):
        return "parallel"
    if mention.role == "state" and sheet.question.role == "event" and not (rated or mention.per):
        return "idle stock"
    if not mention.per and (not rated or _goes_other_way(sheet.question, mention)):
        return "other deed"
    if not mention.per and any(m.marked("payment") and m.per and m.partners for m in told):
        return "other deed" if all(m.relation != mention.relation for m in told) else None
    kinds = (one for m in told for one in (m.thing, *m.per))
    if mention.role == "count" or not any(related(mention.thing, one) for one in kinds):
        return "left out beside rates"
    return None


def _is_in_another_stock(sheet: Sheet, event: Mention) -> bool:
    """Whether it changes the stock of somebody who is not asked about."""
    if sheet.question.role != "state" or event.who is None or event.tagged("to", "from"):
        return False
    stocks = (m for m in sheet.passed_over if m.role == "state" and m.thing == event.thing)
    return event.who != sheet.question.who and any(m.who == event.who for m in stocks)


def _goes_other_way(question: Mention, mention: Mention) -> bool:
    """Whether it is a loss where a gain is asked about, or a gain where a loss is."""
    moves = mention.effect in GAINS_AND_LOSSES and question.effect in GAINS_AND_LOSSES
    return mention.role == "event" and moves and opposed(mention, question)


def _is_mere_deed(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether only deeds are reckoned with, so that no stock could hang on this one."""
    deeds = question.role == "event" and all(m.role == "event" and not m.per for m in told)
    return deeds and not mention.per and overlap(mention.thing, question.thing)


def _is_vague_aside(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is only "some" of a thing that has nothing to do with the rest."""
    if mention.given != "vague" or mention.per:
        return False
    return not any(related(mention.thing, m.thing) for m in (*told, question))


def _is_passed_over(sheet: Sheet, mention: Mention, used: set[Mention]) -> bool:
    """Whether a description has told it apart, or all that it leads to, or what it goes with."""
    if mention.comparison is not None and _restates_used(sheet, mention, used):
        return _is_untold_rival(sheet, mention.comparison.standard)
    if mention in sheet.passed_over or any(_is_plainer_product(mention, m) for m in used):
        return True
    others = [m for m in sheet.named.values() if mention in m.sources]
    if not others and mention.role == "count":
        others = [m for m in _hosts(sheet, mention) if m.firm]
    return bool(others) and all(m not in used and _is_passed_over(sheet, m, used) for m in others)


def _is_plainer_product(mention: Mention, other: Mention) -> bool:
    """Whether one rate gave both, and only the other is of the variety that is asked about."""
    same_rate = bool(mention.sources) and mention.sources[:1] == other.sources[:1]
    return same_rate and mention.thing.traits < other.thing.traits


def _restates_used(sheet: Sheet, mention: Mention, used: set[Mention]) -> bool:
    """Whether it has a variable, and is about the same holder and things as one that is used."""
    subject = mention.who, mention.thing, mention.role
    in_play = mention in sheet.named.values()
    return in_play and any((m.who, m.thing, m.role) == subject for m in used)


def _is_untold_rival(sheet: Sheet, standard: Mention) -> bool:
    """Whether a comparison's standard has been passed over, and has no size of its own."""
    alike = (m for m in sheet.passed_over if m.who == standard.who and m.thing == standard.thing)
    return any(m.given == "absent" and (m.who is None or m.who.named) for m in alike)


def _hosts(sheet: Sheet, count: Mention) -> list[Mention]:
    """The mentions that a count goes with."""
    return [m for m in sheet.story.mentions if count in m.partners]


def _has_fellow(sheet: Sheet, mention: Mention, told: list[Mention]) -> bool:
    """Whether the story tells it, or another of its things, just as it tells one that is used."""
    hosts = _hosts(sheet, mention) if mention.role == "count" else [mention]
    forms = {(host.role, host.relation, len(host.per)) for host in hosts}
    fellows = [m for m in told if (m.role, m.relation, len(m.per)) in forms]
    if not fellows:
        return False
    if mention.per or mention.role == "count" or not any(m.per for m in told):
        return True
    rated = (one for m in sheet.story.mentions if m.per for one in (*m.per, m.thing))
    alike = any(akin(m.thing, mention.thing) for m in fellows)
    return alike or any(overlap(mention.thing, one) for one in rated)


def _is_fellow_rate(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether it is listed with a rate that is used, but is of things that are not asked about."""
    wanted = question.thing
    if not mention.per or overlap(mention.thing, wanted):
        return False
    alike = [m for m in told if m.per == mention.per and m.relation == mention.relation]
    listed = [m for m in alike if m.marked("listed") or mention.marked("listed")]
    return any(m.thing.noun == wanted.noun and overlap(m.thing, wanted) for m in listed)
