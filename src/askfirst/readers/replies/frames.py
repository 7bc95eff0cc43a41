"""The statements that answer a question: the question turned round, and a closed list of others.

Each frame ties its subjects to its verbs. So "I pay 20%" has no frame when the question is what an
insurer pays, though it uses only the question's words.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from askfirst.forgetting import personal
from askfirst.readers.literals.periods import PERIODS
from askfirst.readers.replies.clauses import Clause, Phrase, clause_of, phrases_of
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import PEOPLE, Words, stem, stem_set, stems, synonyms, word_set

USER: Words = ("you",)
_SAME_ACT = {
    stem(verb): said
    for asked, said in {
        "earn": "make get receive",
        "get receive claim": "get receive claim",
        "pay spend": "pay spend",
        "put contribute": "put pay contribute",
        "cover": "pay",
        "buy purchase": "get",
        "hold own keep": "have",
        "employ": "have",
        "travel go leave depart": "go travel fly",
        "visit attend": "go",
        "want like prefer choose need": "want like prefer choose pick take go need have",
        "last": "take",
    }.items()
    for verb in asked.split()
}
"""A question's verb, and others that may take its place with the same subject."""
_ATTRIBUTES = {
    stem(noun): verbs
    for nouns, verbs in {
        "wage salary income earning": "earn make get receive on",
        "pension benefit allowance": "get receive claim",
        "age old": "be age",
        "height tall": "be measure",
        "weight weigh heavy": "be weigh",
        "birth dob birthday birthdate": "born",
        "name": "be call name",
        "saving balance": "have save",
        "budget score temperature": "have",
    }.items()
    for noun in nouns.split()
}
"""What someone has, and the verbs that say it of them: "your salary" is what you earn."""
COSTS = stem_set(
    """rent mortgage cost price bill fee charge premium fare payment tuition tax insurance finance
    membership subscription ticket childcare"""
)
OF_A_PART = stem_set("owe repay save lose miss withhold cover contribute")
"""Verbs whose object is not the whole: the rent that you owe is not "your rent"."""
_LEVIES = stem_set("tax vat duty interest insurance commission deposit excess postage")
"""What is paid on a thing, and is not the thing's own amount."""
_OFTEN = (*PERIODS, *(f"{period}ly" for period in PERIODS))
_WHAT = word_set("how what which when where who many much")


class Frame(NamedTuple):
    """Any of these subjects with any of these verbs, and then the value or any of the phrases."""

    subjects: tuple[Words, ...]
    """In the question's words."""
    verbs: frozenset[str]
    phrases: tuple[Phrase, ...]
    is_passive: bool = False


@personal
@lru_cache(maxsize=256)
def frames_of(topic: Topic) -> tuple[Frame, ...]:
    """The question's own statement, and after it the other frames that suit the question."""
    yes_or_no = topic.variable.type == "boolean" or not _asks_for_a_value(topic)
    clause = clause_of(topic.clause, yes_or_no=yes_or_no)
    asked = phrases_of([word for word in clause.asked if word not in _WHAT])
    phrases = (*clause.phrases, *asked, *_implied_phrases(topic, clause, asked))
    verb = stem(clause.verb)
    same = "" if clause.is_passive else _SAME_ACT.get(verb, "")
    verbs = synonyms(verb) | stem_set(same)
    if topic.has("can", "able"):
        verbs |= stem_set("manage do")
    own = Frame((clause.subject,), verbs, phrases, clause.is_passive)
    others = _for_yes_or_no(topic, clause) if yes_or_no else _for_a_value(topic, clause, asked)
    frames = [own]
    for subjects, said in others:
        named = tuple(Phrase(each, clause.subject) for each in ("for", "on", "in"))
        more = named if clause.subject not in subjects else ()
        is_passive = said.startswith("is ")
        words = stems(said.removeprefix("is ").split())
        frames.append(Frame(tuple(subjects), words, (*phrases, *more), is_passive))
    return (*frames, *_at_an_age(clause))


def _at_an_age(clause: Clause) -> Iterator[Frame]:
    """ "I left school at 16", to "How old were you when you left school?"."""
    if clause.asked == ("how", "old") and clause.subject == USER and clause.phrases:
        (preposition, words), *more = clause.phrases
        if preposition == "when" and words[:1] == USER and words[1:]:
            yield Frame((USER,), synonyms(stem(words[1])), (*phrases_of(words[2:]), *more))


def _asks_for_a_value(topic: Topic) -> bool:
    labels = {choice.label.lower() for choice in topic.variable.choices}
    return not ({"yes", "no"} <= labels and _WHAT.isdisjoint(topic.words[:2]))


def _implied_phrases(topic: Topic, clause: Clause, asked: list[Phrase]) -> Iterator[Phrase]:
    """What may follow the value though the question does not have it in just these words."""
    for phrase in asked[1:] or asked[:1]:
        yield Phrase("" if phrase.preposition == "of" else "of", phrase.words)
    if topic.exception:
        yield Phrase(topic.exception[0], topic.exception[1:])
    for period in PERIODS:
        if topic.has(period, f"{period}ly"):
            yield Phrase("for", ("the", period))
    if topic.variable.type == "boolean":
        return
    yield Phrase("", topic.label)
    if topic.variable.choices and topic.subject == "user" and not topic.has("for", *PEOPLE):
        yield Phrase("for", USER)
    if stem(clause.verb) in ("be", "have") and topic.subject != "other" and clause.subject[1:]:
        yield Phrase("", clause.subject)  # "A 3 bed house".
    if topic.has("household", "housing"):
        yield Phrase("", ("household" if topic.has("household") else "housing",))
    yield from (Phrase("", (word,)) for word in ("other", "net", "gross") if word in topic.words)
    if topic.has("people", "adults", "household", "guests", "employees"):
        yield Phrase("of", USER)
    if topic.has("far", "away", "from", "distance"):
        yield from (Phrase("away", ()), Phrase("from", ("here",)))
    if topic.has("far") and not topic.has("from", "to"):
        yield Phrase("from", USER)
    if topic.has("discount"):
        yield Phrase("off", ())
    for noun, adjective in (("height", "tall"), ("high", "tall"), ("age", "old")):
        if topic.has(noun, adjective):
            yield Phrase("", (adjective,))
    if {"savings", "saved"} & set(topic.words):
        yield from (Phrase("in", ("the", "bank")), Phrase("", ("saved",)))


def _for_a_value(
    topic: Topic, clause: Clause, asked: list[Phrase]
) -> Iterator[tuple[list[Words], str]]:
    subject, verb, kind = clause.subject, stem(clause.verb), topic.variable.type
    owner = _owner(subject)
    objects = [each.words for each in clause.phrases if each.words]
    wanted = [each.words for each in asked[:1] if not each.preposition]
    is_count = "many" in clause.asked or kind == "list" or topic.has("number")
    being = "be" if kind == "date" else "be come"
    yield [("it",), ("that",), ("the", "answer"), ("the", "total")], being
    if topic.subject != "other":
        names = (topic.label, *(wanted if verb not in OF_A_PART else ()))
        yield [("your", *name) for name in names if not is_count], being
    if kind == "date":
        yield [("the", "date")], "be"
    if kind != "date" and (verb == "be" or not subject):
        yield [subject], "come measure read say show"
    # What is asked of "your salary" or "her age" may be said of its owner.
    named = subject if verb == "be" and "how" not in clause.asked[:1] else clause.asked[1:2]
    if clause.asked[:2] == ("how", "much") and verb == "be":
        named = subject
    for noun in (*named, *([verb] if verb in ("weigh", "born", "earn") else [])):
        said = _ATTRIBUTES.get(stem(noun), "")
        if said and ("earn" not in said or "earn" in topic.allowed):
            has_it = [subject if noun == verb or noun in clause.asked else owner]
            yield has_it, said
            yield has_it, "is born call name age" if kind in ("date", "text") else "is age"
    if is_count or verb == "have":
        yield [("there",)], "be"
    if is_count and (not subject or subject == ("there",) or verb in ("have", "be", "employ")):
        if topic.subject != "other" or not subject:
            yield [USER], "have"
        holders = [each.words for each in clause.phrases[:1] if each.preposition in ("in", "on")]
        yield [("it",), *(holders if verb == "be" else [])], "have"
    if verb in stem_set("work drive study train exercise volunteer"):
        yield [subject], "do"
    if is_count and (verb == "take" or topic.tense == "perfect"):
        yield [subject], "have on" if verb == "take" else "have"
    if clause.is_passive and subject == USER and verb in stem_set("offered owed charged"):
        yield [("they",)], clause.verb
    if topic.has("floor", "storey") and clause.asked[:1] in (("which",), ("what",)):
        yield [USER] if topic.has("flat", "live") and topic.subject == "user" else [], "be live"
    if topic.has("people", "household") and is_count:
        yield [("we",)], "be"
    if verb in ("pay", "spend", "earn") and topic.variable.unit != "%":
        bought = (each.words for each in clause.phrases if each.preposition in ("for", "on"))
        is_a_levy = bool(_LEVIES & stems(clause.asked))
        things = [w for w in bought if not is_a_levy and not stems(PEOPLE) & stems(w[-1:])]
        yield [("it",), *things], "be cost come"
    if verb == "pay" and subject != USER:
        yield [subject], "cover"
    is_cost = verb == "cost" or (verb == "be" and bool(COSTS & stems(subject[-1:])))
    if is_cost or verb == stem("charge"):
        yield [("it",), subject] if is_cost else [("it",)], "be cost come"
    is_a_sum = topic.has("price", "mortgage", "finance") and "/" not in (topic.variable.unit or "/")
    if is_cost and topic.subject != "other":
        yield [("they",)], "charge"
    if is_cost and topic.subject != "other" and (not is_a_sum or topic.has(*_OFTEN)):
        yield [USER], "pay spend"
    if clause.is_passive and verb in stem_set("worth due booked"):
        yield [subject], "be"
    if topic.has("long", "minutes", "hours") and not topic.has(*set(PERIODS) - {"minute", "hour"}):
        yield [("it",), *([subject] if verb == "be" else [])], "take last"
    if topic.has("far", "away") or (topic.has("live") and topic.has("from")):
        yield [*objects, USER], "be"
        yield [USER], "live"
    if topic.variable.choices and topic.subject != "other":
        yield from _for_a_choice(topic, clause)
    elif topic.variable.choices:
        yield [subject, owner], "be"


def _for_a_choice(topic: Topic, clause: Clause) -> Iterator[tuple[list[Words], str]]:
    """A choice names its own kind, so the plainest verbs will do."""
    if stem(clause.verb) != "be" and (
        clause.asked[:1] in (("where",), ("who",)) or topic.has("born")
    ):
        return  # "I am at home" does not say where I work.
    if not topic.has("now"):
        yield [USER], "choose pick select opt go"
    if topic.is_a_wish:
        yield [USER], "be want like prefer"
        return
    is_a_way = clause.asked == ("how",)
    yield [USER], "be use on" if is_a_way else "be have use on"
    yield [clause.subject], "be"
    if stem(clause.verb) == "be":
        yield [USER], "do"
    if topic.has("home", "house", "housing", "property"):
        yield [USER], "live"
    if topic.words[:1] == ("how",) and topic.has("get", "travel", "commute", "come"):
        yield [USER], "take ride catch"
    if topic.has("sport", "instrument", "position"):
        yield [USER], "play"
    if topic.has("fuel", "heating"):
        yield [USER], "burn heat"


def _for_yes_or_no(topic: Topic, clause: Clause) -> Iterator[tuple[list[Words], str]]:
    subject, verb = clause.subject, stem(clause.verb)
    yield [subject], "be do have can will would"  # Short answers, which take no other verb.
    if verb == "have" and subject[:1] == ("your",) and topic.subject != "other":
        yield [USER], "have"
    if verb in ("have", "be") and topic.subject != "other":
        yield [("there",)], "be"
    if subject == USER and not clause.is_passive:
        done_to = [each.words for each in clause.phrases[:1] if not each.preposition]
        yield done_to, f"is {clause.verb}"
    if topic.has("true", "correct"):
        yield [("it",)], "be will"
    if subject == ("there",) and topic.subject != "other":
        yield [USER], "have"


def _owner(words: Words) -> Words:
    """ "Your partner" in "your partner's pay"; and the user, if no other is named."""
    return words[: words.index("'s")] if "'s" in words else USER
