"""A number, alone or in a sentence that says the question back: "I earn £1,500 a month"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from askfirst.problem import Number
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.literals import NoFit, find_numbers, quoted, units_named
from askfirst.readers.literals.dates import MONTHS
from askfirst.readers.literals.number_words import CARDINALS, ORDINALS
from askfirst.readers.replies.echo import could_change, unaccounted
from askfirst.readers.replies.frames import COSTS, frames_of
from askfirst.readers.replies.measure import Measure, measure_of
from askfirst.readers.replies.periods import Period, periods_in, spelt_out
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.rewordings import YEAR_ASKED, is_an_aside
from askfirst.readers.replies.subsets import may_give_the_whole
from askfirst.readers.replies.topic import SetPhrases, Topic, has
from askfirst.readers.replies.words import (
    NEGATIONS,
    PEOPLE,
    VALUE,
    content_of,
    is_past,
    is_plural,
    is_too_long,
    respelt,
    stem,
    stem_set,
    stems,
    word_set,
    words_of,
)

_LONGEST_AMOUNT = 12
_OPENS_AN_AMOUNT = re.compile(
    rf".*[\d$£€¥₹].*|-|{'|'.join(CARDINALS)}|an?|half|dozen|point|minus|negative|once|twice|thrice"
    r"|all|everything|the|whole|gbp|usd|eur|cad|aud|nzd|chf|jpy|inr"
)
_NOTHING = ("none", "nothing", "nil", "not any", "zilch", "nada", "nowt", "not a penny", "not one")
_FAULTS = {
    r"\b(?:not|never|no longer)\b|n't\b": "says what the amount is not",
    r"\b(?:at least|at most|up to|(?:more|less|fewer) than|over|under|above|below(?! zero)|between"
    r"|or (?:more|less|fewer)|almost|nearly)\b|[<>≤≥]|\d ?\+$": "gives a limit, not the amount",
    r"\b(?:some|a few|a couple|several|lots|loads|a lot|might|varies|depends)\b": (
        "is not an exact amount"
    ),
}
_ALONE = re.compile(r"(?:it is )?(?:just|only) (?:me|myself)|me only|(?:i live |i am )?alone")
_NONE: SetPhrases = {
    "|".join(_NOTHING): lambda _: True,
    "not once": has("times"),
    "(?:(?:i )?have )?not been": lambda q: "times have you been to" in q.text,
}
_PLACE_ASKED = re.compile(
    r"(?:on |in )?(?:which|what) (?:(floor|storey|level|grade|row|place|position|trimester|semester"
    r"|term|attempt)\b|(?:school )?year .* in$)"
)
_NO_NOUNS = word_set("others ones including without from here today total altogether last this")
_OF_ONE_SEX = stem_set("son daughter")
_SPENDING = stem_set("pay cost spend earn get receive owe income wage")


def read_amount(prompt: Prompt, said: str) -> Number:
    """The amount that tidy text gives, in the fact's unit."""
    if is_too_long(said):
        raise NoFit(f"{quoted(said)} is too long. Give one number, of up to {MAX_DIGITS} digits.")
    if re.fullmatch(r"\([^a-z]*\d[^a-z]*\)", said):
        raise NoFit(f"The brackets in {quoted(said)} may mean that it is negative.")
    measure = measure_of(prompt)
    timed = measure.period or measure.is_money or not measure.unit
    words = list(words_of(spelt_out(said) if timed else said))
    if words[:2] == ["yes", ","]:
        del words[:2]
    if prompt.origin != "text":
        words = _with_years(prompt, _with_places(prompt.topic, respelt(words, prompt.topic.words)))
    if (people := _living_alone(prompt.topic, words)) is not None:
        return people
    found: dict[Number, None] = {}
    faults: list[NoFit] = []
    extras: list[list[str]] = []
    for period, rest in [(None, words), *periods_in(words)]:
        if _says_none(prompt, measure, rest):
            return 0
        for before, amount, after in _amounts(measure, rest, period):
            figure = rest[len(before) : len(rest) - len(after)]
            if extra := _extra_words(measure, before, figure, after, period):
                extras.append(extra)
            elif isinstance(amount, NoFit):
                faults.append(amount)
            else:
                found[amount] = None
    if len(found) == 1:
        return next(iter(found))
    if faults and not found:
        raise faults[-1]
    extra = min(extras, key=len, default=[])
    otherwise = could_change(said, extra) if extra else f"{quoted(said)} is not a number."
    raise NoFit(_fault(said) or otherwise)


def _with_years(prompt: Prompt, words: list[str]) -> list[str]:
    """To "In what year?", "March 2018" is 2018, and "last year" is counted from today."""
    said = " ".join(words)
    if not prompt.topic.asks(YEAR_ASKED):
        return words
    if prompt.today:
        for name, gap in (("last", -1), ("this", 0), ("next", 1)):
            said = re.sub(rf"\b{name} year$", str(prompt.today.year + gap), said)
    return re.sub(rf"\b(?:{'|'.join(MONTHS)}) (?:of )?(?=\d{{4}}$)", "", said).split()


def _with_places(topic: Topic, words: list[str]) -> list[str]:
    """To "Which floor?", "the third floor" is 3."""
    if topic.variable.type != "integer" or not (kind := _PLACE_ASKED.match(topic.text)):
        return words
    places = ORDINALS | ({"ground": 0} if topic.variable.min == 0 and "floor" in topic.text else {})

    def figure(found: re.Match[str]) -> str:
        return found[1] or str(places[found[2]])

    place = rf"(?<!ty )(?<!\ba )(?:\bthe )?\b(?:(\d+)(?:st|nd|rd|th)|({'|'.join(places)}))\b"
    return re.sub(rf"{place}(?: {kind[1] or 'year'})?", figure, " ".join(words)).split()


def _amounts(
    measure: Measure, words: list[str], period: Period | None
) -> Iterator[tuple[list[str], Number | NoFit, list[str]]]:
    """From each word, the longest run that is an amount, with the words before and after it."""
    covered = 0
    for start, word in enumerate(words):
        if not _OPENS_AN_AMOUNT.fullmatch(word):
            continue
        for end in range(min(len(words), start + _LONGEST_AMOUNT), max(start, covered), -1):
            amount: Number | NoFit | None
            try:
                amount = measure.amount(" ".join(words[start:end]), period)
            except NoFit as fault:
                amount = fault
            if amount is not None:
                yield words[:start], amount, words[end:]
                covered = end
                if words[end - 1] not in ("more", "fewer"):  # "12 more than Sara" echoes too.
                    break
                covered = start


def _extra_words(
    measure: Measure, before: list[str], figure: list[str], after: list[str], period: Period | None
) -> list[str]:
    """The words around an amount that could change its meaning."""
    prompt = measure.prompt
    if not before and not after:
        return []
    if prompt.origin == "text":
        from askfirst.readers.replies.story_echo import says_back  # It loads the lexicon.

        return [] if says_back(prompt, before, after) else [*before, *after]
    topic = prompt.topic
    if any(periods_in([*before, VALUE, *after])):
        return [*before, *after]
    after = [] if is_an_aside(topic, after) else after
    # What comes straight after a number is its unit, even if the question has the word elsewhere.
    following = after[0] if after else ""
    if units_named(following) and following != "in":
        return [following]
    is_bare = figure[-1][-1].isdigit() or figure[-1] in CARDINALS
    if is_bare and content_of(after[:1]) and not _may_follow(measure, following):
        return [following]
    if after[:2] in (["of", "it"], ["of", "that"], ["of", "this"]) and "%" not in measure.unit:
        return after[:2]
    whole = {"altogether", "total"} & {*before, *after}
    if whole and measure.period and not period and not topic.has("altogether", "total"):
        return [*whole]
    if before[-1:] == ["the"] and before[:1] not in (["just"], ["only"]):
        return before[-1:]
    if 0 < len(before) <= 2 and before[-1] in PEOPLE:  # As in "child 2".
        return before[-1:]
    if is_bare and not after and _is_numbered(topic, before):
        return before[-1:]
    if before in (["in"], ["to"]) and not topic.asks(YEAR_ASKED):
        return before
    if topic.leaves_out_the_user and _counts_the_user(before, after):
        return [*before, *after]
    if re.fullmatch(r"\d\d?", " ".join([*figure, *after])) and _gives_an_age(topic, before):
        return before
    before = [] if before == ["all"] else before
    before = before[:-2] if before[-2:] in (["a", "full"], ["a", "whole"]) else before
    after = [] if after == ["for", "both"] and topic.has("and") else after
    after = [word for word in after if word != "ones"]
    if may_give_the_whole(topic, before, [*figure, *after]):
        return list(before)
    return unaccounted(topic, [*before, VALUE, *after])


def _is_numbered(topic: Topic, before: list[str]) -> bool:
    """ "Flat 9" and "bus 12" name a thing. They answer only a question for that very number."""
    asked = set(content_of(topic.asking))
    before = before[:-1] if before[-1:] == ["is"] and topic.words[0] == "which" else before
    noun = content_of(before[-1:])
    frame = frames_of(topic)[0]
    if not noun or topic.has("number", "old") or noun[0] in frame.verbs:
        return False
    if any(topic.covers(before[-1:], [each]) for each in asked):
        return topic.has("many") and before[-1] not in topic.words and not is_plural(before[-1])
    if not asked:  # "How much is the room?", where "rent 900" would be a label.
        is_a_sum = noun[0] in COSTS or "earn" in topic.allowed
        return topic.has("much", "long") and before[-1] in frame.subjects[0] and not is_a_sum
    return any(topic.covers(before[-1:], [each]) for each in stems(frame.subjects[0]))


def _counts_the_user(before: list[str], after: list[str]) -> bool:
    """As "we are 4" and "4 of us" do, and "4 in all" may."""
    return before[-2:] == ["we", "are"] or bool({"us", "altogether", "total"} & {*before, *after})


def _gives_an_age(topic: Topic, before: list[str]) -> bool:
    """ "I am 40" and "she is 5" tell an age, whatever else was asked."""
    who = "".join(before[-2:-1])
    is_person = who in ("i", "he", "she") or who in PEOPLE
    return is_person and before[-1] in ("am", "is") and not topic.has("old", "age")


def _may_follow(measure: Measure, word: str) -> bool:
    """Whether the word after a number is what is counted: "1 home" is no count of bedrooms."""
    topic = measure.prompt.topic
    if measure.is_money or word in _NO_NOUNS:
        return word not in PEOPLE
    if topic.has("many") and (is_plural(word) or word in PEOPLE):
        counted = next(filter(is_plural, topic.words), "")
        occasions = counted == "times" and topic.has(word)
        return occasions or topic.covers([word], [stem(counted)]) or stem(word) == "person"
    wanted = content_of([*topic.asking, *topic.label])
    is_verb = is_past(word) or word.endswith("ing") or word in ("old", "away", "tall", "long")
    return is_verb or (not is_plural(word) and any(topic.covers([word], [w]) for w in wanted))


def _living_alone(topic: Topic, words: Sequence[str]) -> int | None:
    """ "Just me" is one person, or no other people."""
    if not _ALONE.fullmatch(" ".join(words)) or not topic.has("people", "adults", "household"):
        return None
    if topic.leaves_out_the_user:
        return 0
    return 1 if topic.asks(".*(?:(?:including|counting) you|household|altogether|travel)") else None


def _says_none(prompt: Prompt, measure: Measure, words: Sequence[str]) -> bool:
    """ "None", "no income", "I don't pay rent": the very thing that is asked about is denied."""
    topic = prompt.topic
    is_of_a_body = topic.has("old", "age", "weigh", "weight", "tall", "height")
    if topic.subject != "thing" and is_of_a_body and topic.words[1:3] != ("weight", "of"):
        return False
    if topic.takes(_NONE, words):
        return True
    if words[-1:] == ["free"] and measure.is_money and "cost" in topic.allowed:
        return not unaccounted(topic, words[:-1])
    if len(words) > 2 and words[0] in ("no", "0", "zero", *_NOTHING) and words[1] in (",", "no"):
        words = words[1:]
    negations = [word for word in words if word in NEGATIONS]
    rest = [word for word in words if word not in (*NEGATIONS, "anything", "money", "one")]
    if len(negations) != 1 or NEGATIONS & set(topic.words):
        return False
    with suppress(NoFit):
        if words[0] == "no" and words[1:] and measure.amount(f"0 {' '.join(rest)}", None) == 0:
            return not topic.has("old", "age")
    if prompt.origin == "text":
        return False
    content = set(content_of(rest)) - topic.person
    may_be_none = measure.is_money or prompt.variable.type != "number"
    if not (may_be_none or topic.has("many", "much", "often", "discount")):
        return False
    if topic.has("old", "age", "weigh") or unaccounted(topic, rest, frozenset({"yet"})):
        return False
    if not content:
        whole = {"any", "anything", "none", "nothing", "never", "nobody"}.intersection(words)
        return bool(whole) and ("never" not in words or topic.has("times", "often"))
    if _OF_ONE_SEX & stems(rest) - topic.stems - topic.person:
        return False  # Someone with no sons may have children.
    if {"and", "or"} & set(topic.words) and not topic.covers(rest, topic.content):
        return False
    asked, clause = content_of(topic.asking), topic.words[len(topic.asking) :]
    verbs = content_of(clause)[:1] if not asked or "you" in clause[:2] else []
    heads = [*asked, *verbs, *content_of(topic.label)]
    named = any(topic.covers(rest, [head]) for head in heads if head not in topic.person)
    return named or words[0] == "none" or bool(measure.is_money and content & _SPENDING)


def _fault(said: str) -> str:
    """Why the text gives no one amount, whatever the question; or nothing."""
    for pattern, fault in _FAULTS.items():
        if re.search(pattern, said):
            return f"{quoted(said)} {fault}. If you do not know the amount, say so."
    if len([each for each in find_numbers(said) if each.form != "ordinal"]) > 1:
        return f"{quoted(said)} has more than one number in it."
    return ""
