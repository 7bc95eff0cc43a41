"""Doubts about whether the question, as it was put, is the one that the reading answers."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, first, words_of
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span

_STRETCHES = ("by ", "until ", "since ", "through ", "from ")
_PLAIN_AIMS = frozenset(
    {"finish", "complete", "hold", "do", "get", "carry", "fit", "transport", "seat"}
)


def new_circumstance(reading: Reading) -> Span | None:
    """The question says how, or what for, in words that the story never uses."""
    known = reading.sheet.story.words
    for tag in reading.question.tags:
        if tag.slot in ("how", "other", "doing") and not tag.entity.is_person:
            if not tag.entity.words <= known | {"completely"}:
                return reading.question.span
        elif tag.slot == "aim" and not tag.entity.words <= known | _PLAIN_AIMS:
            return reading.question.span
    return None


def word_not_asked(reading: Reading) -> Span | None:
    """A word of the question picks out some of the story's things, and the reading lacks it."""
    if reading.question.thing.measure or "not" in reading.question.marks:
        return None
    start, end = reading.question.span
    telling = {trait for m in reading.mentions for trait in m.thing.traits} - reading.asked_words
    telling -= words_of(reading.question.partners)
    if not telling:
        return None
    return first(
        token
        for token in reading.tokens
        if start <= token.start < end
        and token.text in telling
        and token.word.verb != reading.question.relation
    )


def moment_unclear(reading: Reading) -> Span | None:
    """The question picks a moment, and the story has changes on either side of it."""
    question = reading.question
    events = [m for m in reading.told if m.role == "event"]
    present = question.role == "state" and question.tense != "future" and question.mood == "fact"
    if (present or "already" in question.marks) and (
        span := first(m for m in events if m.tense == "future")
    ):
        return span
    if not question.tagged("anchor") or any(
        m.tense == "future" or m.mood != "fact" for m in events
    ):
        return None
    return reading.about_question(len(events) > 1 or question.role != "state")


def one_for_all(reading: Reading) -> Span | None:
    """What several did together is taken for what one of them did."""
    who = reading.question.who
    if who is None or who.members or reading.question.per or reading.compared:
        return None
    parties = [m.who for m in reading.told if m.who is not None]
    groups = [party for party in parties if any(same_party(one, who) for one in party.members)]
    members = [one for group in groups for one in group.members]
    apart = any(same_party(one, party) for one in members for party in parties)
    return reading.about_question(groups and not apart)


def mere_echo(reading: Reading) -> Span | None:
    """The story's only number is its answer."""
    question = reading.question
    if (
        len(reading.told) != 1
        or len(reading.mentions) - len(reading.passed_over) > 1
        or not reading.sheet.determined
    ):
        return None
    only = reading.told[0]
    same = (only.thing.noun, only.per, only.given) == (question.thing.noun, question.per, "stated")
    dozens = "dozen" in reading.sheet.setting.text.lower()
    return reading.about_question(same and not dozens and not question.partners)


def ages_at_other_times(reading: Reading) -> Span | None:
    """A multiple or a sum of ages holds at one time only, and the story speaks of two."""
    question = reading.question
    if question.relation != "age":
        return None
    if any(m.role == "state" for m in reading.told):
        return question.span
    later = [m for m in reading.told if m.relation != "age" and m.span != question.span]
    shifted = later or question.tagged("anchor") or any(m.tags for m in reading.told)
    timely = any(
        "total" in m.marks or (m.comparison and m.comparison.factor != 1) for m in reading.told
    )
    return reading.about_question(shifted and timely)


def total_of_one(reading: Reading) -> Span | None:
    """A total is asked for, or amounts are compared, yet one number alone gives the answer."""
    question = reading.question
    if len(reading.told) != 1 or not reading.left_out or not reading.sheet.determined:
        return None
    return reading.about_question(
        "total" in question.marks or any(m.comparison for m in reading.left_out)
    )


def some_for_all(reading: Reading) -> Span | None:
    """The question names some of the kinds that rates are applied to, and gets all of them."""
    if not any(m.per for m in reading.sheet.used):
        return None
    counts = [m for m in reading.told if not m.per]
    thing = reading.question.thing
    if len(counts) < 2 or any(overlap(thing, m.thing) for m in counts):
        return None
    named = [side.who for side in reading.asked if side.who is not None]
    named += [tag.entity for side in reading.asked for tag in side.tags]
    picked = [m for m in counts if any(overlap(one, m.thing) for one in named)]
    rest = [m for m in counts if m not in picked and m.thing.measure is None]
    rivals = any(_same_list(one, other) for one in picked for other in rest)
    return reading.about_question(rivals)


def _same_list(one: Mention, other: Mention) -> bool:
    return (one.role, one.relation) == (other.role, other.relation) and not (
        one.partners or other.partners
    )


def group_unknown(reading: Reading) -> Span | None:
    """The story never says who "the children" are, and the reading takes them for everybody."""
    who = reading.question.who
    if who is None or not who.plural or who.members or who.noun in ("they", "we", "person"):
        return None
    if who.words <= reading.sheet.story.words or any(m.role == "count" for m in reading.left_out):
        return None
    parties = {m.who for m in reading.told if m.who is not None and m.who.noun != "they"}
    strangers = [party for party in parties if not covers(who, party)]
    return reading.about_question(strangers and len(parties) > 1)


def duty_added_to_deed(reading: Reading) -> Span | None:
    """What has to be done and what has been are told with one verb, and may have been added."""
    question = reading.question
    alike = [m for m in reading.told if m.relation == question.relation and not m.per]
    mixed = {m.mood for m in alike} >= {"need", "fact"}
    return reading.about_question(
        mixed and question.marks.isdisjoint(("more", "left", "still", "not"))
    )


def stretch_as_moment(reading: Reading) -> Span | None:
    """To ask what was done "by Tuesday" is to ask about the days before it too."""
    times = (tag.text.lower() for tag in reading.question.tags if tag.slot == "time")
    return reading.about_question(reading.left_out and any(t.startswith(_STRETCHES) for t in times))


def all_for_one(reading: Reading) -> Span | None:
    """One person is asked about, and another's stock is used with nothing to link the two."""
    who = reading.question.who
    if who is None or not who.named or reading.compared or len(reading.asked) > 1:
        return None
    if any(m.who is not None and (m.who.members or m.who.plural) for m in reading.told):
        return None
    stocks = [m for m in reading.told if not m.per and (m.role == "state" or m.effect == "make")]
    own = [m for m in stocks if m.who and same_party(m.who, who)]
    linked = any(m.given != "stated" or m.effect == "give" for m in reading.told)
    others = [m for m in stocks if m not in own and m.who and m.who.named]
    return first(m for m in others if not linked and any(m.thing == o.thing for o in own))
