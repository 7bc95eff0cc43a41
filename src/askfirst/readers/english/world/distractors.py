"""When a quantity that the goal does not use can safely be left out.

Failing to tie it in is not enough. It must be about something else altogether, or the question
must have a word that picks its rivals and not it.
"""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, overlap, related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.kinds import CONTAINERS, PORTIONS, is_a
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.sheet import Sheet


def is_distractor(sheet: Sheet, mention: Mention, used: set[Mention], *, lenient: bool) -> bool:
    """`lenient` is false when the goal is open for want of something that is never mentioned."""
    question = sheet.question
    owners = [m for m in (*used, question) if mention in m.partners]
    if owners:
        return "soft" in mention.marks or _is_idle_partner(sheet, mention, owners, used)
    if "soft" in mention.marks or mention in sheet.absorbed:
        return True
    if mention.role == "count":
        hosts = [m for m in sheet.story.mentions if mention in m.partners and "soft" not in m.marks]
        if mention.given == "vague":
            return mention.thing.measure is None
        return bool(hosts) and not any(
            related(mention.thing, thing) for m in used for thing in (m.thing, *m.per) if m.per
        )
    if (
        mention.given in ("share", "rest")
        and related(mention.thing, question.thing)
        and question.role != "state"
    ):
        return False
    if mention.per and "equally" in mention.marks and not mention.sized:
        return bool(question.per)
    told = [m for m in sheet.story.mentions if m in used]
    if _is_echo(sheet, told) and not _is_parallel(mention, told[0], question):
        return _only_describes(mention, told[0], question)
    rivals = [m for m in told if _are_rivals(mention, m)]
    if any(m.per for m in told) and not mention.per and not _is_listed_with(mention, told):
        if question.per and all(m.per == question.per for m in told):
            return overlap(mention.thing, question.per[0]) and mention.given == "stated"
        if (
            "by for" in mention.marks
            and mention.thing.is_person
            and mention is sheet.story.mentions[0]
        ):
            return (
                sheet.determined
                and not rivals
                and not any(related(mention.thing, unit) for m in told for unit in m.per)
            )
        return (
            not rivals
            and _is_anothers(mention, told, question)
            and _is_unrelated(sheet, mention, told)
        )
    if rivals or any(related(thing, question.thing) for thing in (mention.thing, *mention.per)):
        totals = [total for total, rates in sheet.origins.items() if mention in rates]
        shown = any(
            m in sheet.set_aside for m in (sheet.twins.get(mention, mention), *totals)
        ) or _is_another_matter(sheet, mention, told)
        shown |= bool(question.thing.traits and mention.thing.traits) and not overlap(
            question.thing, mention.thing
        )
        return (shown or not _touches(mention, question)) and _is_passed_over(
            sheet, mention, rivals or told
        )
    return (lenient or mention in sheet.set_aside) and _is_unrelated(sheet, mention, told)


def _is_listed_with(mention: Mention, told: list[Mention]) -> bool:
    """Whether the story tells it in the same terms as one that is used: same verb, same hands."""
    return mention.given == "stated" and any(
        (m.relation, m.role) == (mention.relation, mention.role)
        and not m.per
        and (m.who == mention.who or m.thing == mention.thing)
        for m in told
    )


def _is_anothers(mention: Mention, told: list[Mention], question: Mention) -> bool:
    """Whether it is a count of plain things that belong to somebody who has no other part."""
    who = mention.who
    if (
        who is None
        or not who.is_person
        or mention.role != "state"
        or mention.thing.measure
        or mention.thing.is_person
    ):
        return False
    others = [entity for m in (*told, question) for entity in _entities(m)]
    return not any(
        related(entity, who) or related(entity, mention.thing) or entity.noun == "they"
        for entity in others
    )


def _is_echo(sheet: Sheet, told: list[Mention]) -> bool:
    """Whether the answer only repeats one of the story's numbers."""
    return (
        sum("soft" not in m.marks for m in told) == 1
        and sheet.question.comparison is None
        and all(m.given == "stated" for m in told)
    )


def _is_parallel(mention: Mention, answer: Mention, question: Mention) -> bool:
    """Whether the mention is just another plain item, like the one that answers the question."""
    if "total" in question.marks or mention.given != "stated" or mention.per != answer.per:
        return False
    parties = mention.who, answer.who, question.who
    if (
        all(who is not None and who.named for who in parties)
        and mention.who != answer.who == question.who
    ):
        return mention.effect != "give" and not mention.tags
    if mention.relation == answer.relation:
        return mention.whole is None and answer.whole is None and not mention.thing.members
    if (
        question.role == "event"
        and question.relation == answer.relation
        and answer.effect in ("make", "gain")
        and mention.effect in ("loss", "give")
    ):
        return mention.order > answer.order
    return not related(mention.thing, answer.thing) and not mention.thing.measure and not answer.per


def _only_describes(rate: Mention, answer: Mention, question: Mention) -> bool:
    """Whether a rate only says what each of the things that are asked for holds or costs."""
    same_terms = (
        question.relation == answer.relation
        and question.thing.noun == answer.thing.noun
        and not question.per
    )
    return (
        same_terms
        and len(rate.per) == 1
        and overlap(rate.per[0], answer.thing)
        and rate.role != "event"
        and not related(rate.thing, answer.thing)
        and not answer.thing.measure
    )


def _touches(mention: Mention, question: Mention) -> bool:
    return related(mention.thing, question.thing)


def _are_rivals(mention: Mention, other: Mention) -> bool:
    ours = (mention.thing, *mention.per)
    theirs = (other.thing, *other.per, *([other.who] if other.who and not other.who.named else []))
    if any(related(one, thing) for one in ours for thing in theirs):
        return True
    near = (
        min(abs(mention.span.start - other.span.end), abs(other.span.start - mention.span.end)) < 8
    )
    return near and "gapped" in mention.marks | other.marks


def _entities(mention: Mention) -> list[Entity]:
    who = [mention.who] if mention.who is not None else []
    return [mention.thing, *mention.per, *who, *(tag.entity for tag in mention.tags)]


def _words(mention: Mention) -> set[str]:
    words = {word for entity in _entities(mention) for word in entity.words}
    return words | {entity.owner for entity in _entities(mention) if entity.owner}


def _is_passed_over(sheet: Sheet, mention: Mention, rivals: list[Mention]) -> bool:
    """Whether the question has a word that fits a rival and does not fit the mention."""
    question = sheet.question
    sides = [question, *([question.comparison.standard] if question.comparison else [])]
    own = _words(mention)
    standards = [m.comparison.standard for m in rivals if m.comparison is not None]
    for side in sides:
        asked = [
            word
            for word in _words(side)
            if word in mention.thing.beside or not any(is_a(mine, word) for mine in own)
        ]
        if not _differ_in_thing(mention, rivals, side):
            asked = [
                word for word in asked if word != side.thing.noun and word not in ("they", "we")
            ]
        picks = any(
            is_a(word, wanted)
            for wanted in asked
            for rival in (*rivals, *standards)
            for word in _words(rival)
        )
        if not (
            picks
            or _is_other_verb(side, mention, rivals)
            or _is_another_matter(sheet, mention, rivals)
        ) and (side is question or related(side.thing, mention.thing)):
            return False
    return True


def _differ_in_thing(mention: Mention, rivals: list[Mention], side: Mention) -> bool:
    """Whether the mention stands just as one that is asked for does, but for another thing."""
    alike = [m for m in rivals if related(m.thing, side.thing)]
    return any(
        m.per == mention.per and (m.who is None or not related(m.who, mention.thing)) for m in alike
    )


def _is_other_verb(side: Mention, mention: Mention, rivals: list[Mention]) -> bool:
    if (
        mention.per
        or (mention.given != "stated" and side.role == "state")
        or mention.given not in ("stated", "vague")
        or "size" in mention.marks
    ):
        return False
    if includes(side.relation, mention.relation) or side.relation == "need":
        return False
    if side.role == "state":
        return mention.effect == "neither" and any(m.effect != "neither" for m in rivals)
    return any(includes(side.relation, rival.relation) for rival in rivals)


def _is_another_matter(sheet: Sheet, mention: Mention, told: list[Mention]) -> bool:
    """Whether a mention of the same things is plainly about another side of them than is asked."""
    question = sheet.question
    if mention.per or mention.given not in ("stated", "vague", "compared"):
        return (
            mention.relation == "cost"
            and any(m.relation == "cost" for m in told)
            and question.role == "attribute"
        )
    if (
        question.role == "state"
        and mention.role == "event"
        and mention.given == "stated"
        and all(
            m.role == "state" and m.marks & {"now", "left"} and m.order > mention.order
            for m in told
        )
    ):
        return True
    several = sum(m.sized for m in told) > 1 and not any(m.per for m in told)
    if mention.whole in told and mention.effect in ("neither", "unknown"):
        return several and (mention.role == "state" or question.role == "event")
    if mention.role == "attribute":
        return several and (question.role == "event" or mention.who != question.who)
    if (question.role == "state" and "start" in question.marks) or question.role == "event":
        states = [m.order for m in told if m.role == "state"]
        return several and bool(states) and mention.order > max(states)
    return False


def _is_unrelated(sheet: Sheet, mention: Mention, told: list[Mention]) -> bool:
    """Whether a count of something else could not be a multiplier, or a part of what is asked."""
    thing = mention.thing
    rates = any(m.per for m in sheet.story.mentions)
    if mention.relation in ("take", "spend", "age") and thing.measure != "money" and not rates:
        return True
    if (
        mention.relation == "work"
        and not rates
        and len(told) > 1
        and "total" in sheet.question.marks
    ):
        return all(m.relation != "work" and not m.thing.measure for m in told)
    if mention.mood != "fact" and not _is_listed_with(mention, told):
        return False
    if thing.measure == "time" or thing.noun == "occasion":
        per = sheet.question.per
        return bool(per) and (
            any(m.per for m in told) or (per[0].measure is None and mention.relation == "take")
        )
    if mention.given != "stated" and mention.given != "vague":
        return not rates and not mention.per
    portion = thing.noun in PORTIONS or thing.noun in CONTAINERS or thing.measure is not None
    if (
        portion
        and not thing.traits
        and mention.effect not in ("neither", "unknown")
        and thing.measure != "money"
    ):
        return False
    subjects = [m.who for m in (*told, sheet.question) if m.who is not None and m.who.plural]
    if any(
        related(who, thing) or (who.noun == "they" and thing.is_person and rates)
        for who in subjects
    ):
        return False
    tagged = [tag.entity for m in told for tag in m.tags]
    return not any(entity.noun == thing.noun for entity in tagged) and not (
        mention.per and "size" not in mention.marks and not any(m.per == mention.per for m in told)
    )


def _is_idle_partner(
    sheet: Sheet, partner: Mention, owners: list[Mention], used: set[Mention]
) -> bool:
    """Whether the 2 hours of "ran 9 miles in 2 hours" can be left out when the miles are used."""
    question = sheet.question
    if partner.value == 1 and any(
        overlap(unit, partner.thing) for owner in owners for unit in owner.per
    ):
        return True
    if all("between them" in owner.marks for owner in owners):
        return True
    if partner in sheet.absorbed or ("by ago" in partner.marks and question.relation != "age"):
        return True
    if question in owners:
        counted = [m for m in used if m.given in ("stated", "compared", "vague")]
        return "definite" in partner.marks and partner.value == len(counted) > 1
    if all(owner.per for owner in owners):
        return bool(question.per) or "for one" in question.marks
    if partner.thing.measure == "money" and question.thing.measure != "money":
        return True
    if question.thing.measure == "money" and all("payment" in owner.marks for owner in owners):
        return not question.partners and not any(
            overlap(unit, partner.thing) for unit in question.per
        )
    if question.per or question.partners or question.tagged("time") or question.tense == "future":
        return False
    in_all = all("total" in owner.marks for owner in owners)
    return "by in" in partner.marks and (in_all or len(used) > 2)
