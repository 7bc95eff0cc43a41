"""Quantities that the text gives by comparison with others."""

from __future__ import annotations

from operator import attrgetter

from askfirst.problem import Expr, op
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.entities import akin, covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.amounts import amount_of
from askfirst.readers.english.world.holdings import is_stock
from askfirst.readers.english.world.matching import same_per
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.sheet import Sheet, number


def link_counts(sheet: Sheet) -> None:
    """Link the comparisons that no rate could supply a side of."""
    compared = [m for m in sheet.mentions if m.comparison is not None]
    subjects = {mention: _subject(sheet, mention) for mention in compared}
    for mention, subject in subjects.items():
        thing = _comparison(mention).standard.thing
        if not mention.per and any(m.per and akin(m.thing, thing) for m in sheet.mentions):
            sheet.pending.append((mention, subject))
        else:
            _link(sheet, mention, subjects)


def link_amounts(sheet: Sheet) -> None:
    """Link the other comparisons, now that the rates have been applied."""
    subjects = dict(sheet.pending)
    for mention in subjects:
        _link(sheet, mention, subjects)


def compared_with(sheet: Sheet, comparison: Comparison, standard: Expr, subject: Mention) -> Expr:
    """What the comparison makes of its standard."""
    if comparison.factor != 1:
        standard = op("mul", number(comparison.factor), standard)
    gap = comparison.gap
    if gap is None:
        return standard
    if gap.value is not None and gap.bound is None:
        step = sheet.converted(number(gap.value), gap.thing, subject.thing, gap.span)
    else:
        step = sheet.amount(gap, subject.thing)
    return op("add" if comparison.direction > 0 else "sub", standard, step)


def _comparison(mention: Mention) -> Comparison:
    """The comparison of a mention that is known to have one."""
    assert mention.comparison is not None
    return mention.comparison


def _subject(sheet: Sheet, mention: Mention) -> Mention:
    """The mention itself, or the one other that the story makes of the same quantity."""
    comparison = _comparison(mention)
    standard = comparison.standard
    _adopt_verb(sheet, mention, standard)
    _adopt_rate(sheet, mention, standard)
    if not mention.marked("restated") and (is_stock(mention) or mention.marked("later")):
        return mention
    others = (m for m in sheet.mentions if m is not mention and m is not standard)
    twins = [m for m in others if _is_twin(m, mention, standard)]
    if not twins:
        return mention
    twin = twins[0]
    listed_together = twin.sentence == mention.sentence and mention.marked("listed")
    if len(twins) > 1 or (listed_together and comparison.gap is None):
        raise unplaced(mention.span)
    _merge(sheet, mention, twin)
    return twin


def _adopt_verb(sheet: Sheet, mention: Mention, standard: Mention) -> None:
    """Read "the number of pens" as of pens sold, if that is all that the story does with pens."""
    if not mention.marked("nominal") or mention.role != "state":
        return
    everything = (*sheet.story.mentions, sheet.question)
    told = (m for m in everything if m.firm and not m.marked("nominal"))
    about = [m for m in told if overlap(m.thing, mention.thing) or overlap(m.thing, standard.thing)]
    if about and all(m.role == "event" and m.relation == about[0].relation for m in about):
        for side in (mention, standard):
            side.recast("event", about[0].relation, about[0].effect)
            side.who = about[0].who


def _adopt_rate(sheet: Sheet, mention: Mention, standard: Mention) -> None:
    """Read "Bo earns $90 less than Ann" as for each week, if that is how Ann's pay is told."""
    if mention.role != "event" or mention.per or mention.tagged("time"):
        return
    others = (m for m in sheet.story.mentions if m is not mention and m.firm)
    alike = [m for m in others if m.relation == mention.relation and akin(m.thing, standard.thing)]
    ways = {m.per for m in alike if m.comparison is None}
    if len(ways) != 1 or any(m.partners for m in alike):
        return
    per = ways.pop()
    if all(unit.measure == "time" for unit in per):
        mention.per = standard.per = per


def _is_twin(other: Mention, mention: Mention, standard: Mention) -> bool:
    """Whether another mention says all that tells this one from its standard, and nothing else."""
    return (
        _says_the_same(other, mention)
        and _has_same_subject(other, mention, standard)
        and _has_same_occasion(other, mention, standard)
    )


def _says_the_same(other: Mention, mention: Mention) -> bool:
    """Whether they agree in verb, units and thing, and the other is no wider a total."""
    verb, other_verb = mention.relation, other.relation
    if not (includes(verb, other_verb) or includes(other_verb, verb)):
        return False
    if other.marked("not") != mention.marked("not"):
        return False
    if other.marked("total") and not mention.marked("total"):
        return False
    ours, theirs = mention.thing, other.thing
    return same_per(other, mention) and covers(ours, theirs) and covers(theirs, ours)


def _has_same_subject(other: Mention, mention: Mention, standard: Mention) -> bool:
    """Whether they have one subject, or the subject is not what the comparison turns on."""
    if other.who is not None and mention.who is not None:
        return same_party(other.who, mention.who)
    return mention.who == standard.who


def _has_same_occasion(other: Mention, mention: Mention, standard: Mention) -> bool:
    """Whether the other has the circumstances that set the mention apart, not the standard's."""
    lacking = (tag for tag in mention.tags if not has_tag(other, tag))
    if any(other.tagged(tag.slot) or not has_tag(standard, tag) for tag in lacking):
        return False
    if any(has_tag(other, tag) and not has_tag(mention, tag) for tag in standard.tags):
        return False
    return standard.given == "absent" or bool(mention.tagged("time")) or not other.tagged("time")


def _merge(sheet: Sheet, mention: Mention, twin: Mention) -> None:
    """Let the twin stand for both, with any circumstances that only the mention has."""
    sheet.retire(mention)
    twin.tags += tuple(tag._replace(text="") for tag in mention.tags if not twin.tagged(tag.slot))
    twin.marks = (twin.marks - {"soft"}) | {"twin"}
    if twin.given == "vague":
        twin.given = "absent"


def _link(sheet: Sheet, mention: Mention, subjects: dict[Mention, Mention]) -> None:
    """Add the equation between a comparison's subject and its standard."""
    comparison, subject = _comparison(mention), subjects[mention]
    standard = comparison.standard
    if standard.given == "absent":
        if _is_itself(standard, mention):
            raise unplaced(mention.span)
        other = _amount_without(sheet, standard, subject)
    else:
        other = sheet.ref(subjects.get(standard, standard))
    own = sheet.ref(subject)
    if own.name in names(other):
        raise unplaced(mention.span)
    other = sheet.converted(other, standard.thing, subject.thing, mention.span)
    equation = op("eq", own, compared_with(sheet, comparison, other, subject))
    sheet.compared[mention] = set(names(equation))
    if mention.marked("times more"):
        sheet.assume("times_more", equation, mention)
    else:
        sheet.state(equation, mention.span)


def _is_itself(standard: Mention, mention: Mention) -> bool:
    """Whether nothing was read that tells the standard from what is compared with it."""
    described = attrgetter("thing", "who", "relation", "tags", "per", "order", "mood")
    return described(standard) == described(mention)


def _amount_without(sheet: Sheet, standard: Mention, subject: Mention) -> Expr:
    """The standard's size, with the subject hidden so that it is not compared with itself."""
    before = sheet.mentions
    sheet.retire(subject)
    amount = amount_of(sheet, standard)
    sheet.mentions = before + [m for m in sheet.mentions if m not in before]
    return amount
