"""A number, alone or in a sentence that says the question back: "I earn £1,500 a month"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from askfirst.problem import Number
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.literals import NoFit, find_numbers, quoted, singular, units_named
from askfirst.readers.literals.number_words import CARDINALS
from askfirst.readers.replies.echo import VALUE, Topic, content_of
from askfirst.readers.replies.measure import Measure, measure_of
from askfirst.readers.replies.periods import Period, periods_in, spelt_out
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.quantities import is_too_long
from askfirst.readers.replies.words import AUXILIARIES, NEGATIONS, stem, stems, words_of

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
_SPENDING = stems(["pay", "cost", "spend", "earn", "get", "receive", "owe", "income", "wage"])


def read_amount(prompt: Prompt, said: str) -> Number:
    """The amount that tidy text gives, in the fact's unit."""
    if is_too_long(said):
        raise NoFit(f"{quoted(said)} is too long. Give one number, of up to {MAX_DIGITS} digits.")
    measure = measure_of(prompt)
    timed = measure.period or measure.is_money or not measure.unit
    words = list(words_of(spelt_out(said) if timed else said))
    if words[:2] == ["yes", ","]:
        del words[:2]
    if (people := _living_alone(prompt.topic, words)) is not None:
        return people
    found: dict[Number, None] = {}
    faults: list[NoFit] = []
    strays: list[list[str]] = []
    for period, rest in [(None, words), *periods_in(words)]:
        if _says_none(prompt, measure, rest):
            return 0
        for before, amount, after in _amounts(measure, rest, period):
            if unaccounted := _strays(prompt, before, after):
                strays.append(unaccounted)
            elif isinstance(amount, NoFit):
                faults.append(amount)
            else:
                found[amount] = None
    if len(found) == 1:
        return next(iter(found))
    if faults and not found:
        raise faults[-1]
    raise _refusal(said, min(strays, key=len, default=[]))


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


def _strays(prompt: Prompt, before: list[str], after: list[str]) -> list[str]:
    if not before and not after:
        return []
    if prompt.origin == "text":
        from askfirst.readers.replies.story_echo import says_back  # It loads the lexicon.

        return [] if says_back(prompt, before, after) else [*before, *after]
    topic = prompt.topic
    if any(periods_in([*before, VALUE, *after])):
        return [*before, *after]
    # What comes straight after a number is its unit, even if the question has the word elsewhere.
    following = after[0] if after else ""
    if units_named(following) and following != "in":
        return [following]
    if _is_plural(following) and topic.has("many") and following != "others":
        counted = next(filter(_is_plural, topic.words), "")
        if not topic.covers([following], [stem(counted)]) and stem(following) != "person":
            return [following]
    if before[-1:] in (["in"], ["to"]) and not topic.has(before[-1]) and "comes" not in before:
        return before[-1:]
    also = stems(["old", "age"]) if topic.has("old", "age") else frozenset()
    return topic.strays([*before, VALUE, *after], also)


def _is_plural(word: str) -> bool:
    return singular(word) != word and bool(content_of([word]))


def _living_alone(topic: Topic, words: Sequence[str]) -> int | None:
    """ "Just me" is one person, or no other people."""
    if not _ALONE.fullmatch(" ".join(words)) or not topic.has("people", "adults", "household"):
        return None
    asked = " ".join(topic.words)
    if re.search(
        r"\b(?:other|else|with you|(?:apart from|besides|excluding|not \w+ing) you)", asked
    ):
        return 0
    return (
        1 if re.search(r"(?:including|counting) you|household|altogether|travel", asked) else None
    )


def _says_none(prompt: Prompt, measure: Measure, words: Sequence[str]) -> bool:
    """ "None", "no income", "I don't pay rent": the very thing that is asked about is denied."""
    if " ".join(words) in _NOTHING:
        return True
    topic = prompt.topic
    if words[:2] in (["no", ","], ["none", ","], ["nothing", ","], ["0", ","], ["zero", ","]):
        words = words[2:]
    negations = [word for word in words if word in NEGATIONS]
    rest = [word for word in words if word not in (*NEGATIONS, "anything", "money")]
    if len(negations) != 1 or NEGATIONS & set(topic.words):
        return False
    with suppress(NoFit):
        if words[0] == "no" and words[1:] and measure.amount(f"0 {' '.join(rest)}", None) == 0:
            return not topic.has("old", "age")
    if prompt.origin == "text":
        return False
    content = set(content_of(rest)) - topic.person
    if not (
        measure.is_money or topic.has("many", "much", "often") or prompt.variable.type != "number"
    ):
        return False
    if topic.has("old", "age", "weigh") or topic.strays(rest, frozenset({"yet"})):
        return False
    if not content:
        whole = {"any", "anything", "none", "nothing", "never", "nobody"}.intersection(words)
        return bool(whole) and ("never" not in words or topic.has("times", "often"))
    if {"and", "or"} & set(topic.words) and not topic.covers(rest, topic.content):
        return False
    start = _clause_start(topic.words)
    verbs = content_of(topic.words[start:])[:1] if "you" in topic.words[start : start + 2] else []
    heads = [*content_of(topic.words[:start]), *verbs, *content_of(words_of(prompt.variable.label))]
    named = any(topic.covers(rest, [head]) for head in heads if head not in topic.person)
    return named or bool(measure.is_money and content & _SPENDING)


def _clause_start(words: Sequence[str]) -> int:
    return next((at for at, word in enumerate(words) if word in AUXILIARIES), len(words))


def _refusal(said: str, strays: Sequence[str]) -> NoFit:
    for pattern, fault in _FAULTS.items():
        if re.search(pattern, said):
            return NoFit(f"{quoted(said)} {fault}. If you do not know the amount, say so.")
    if len([each for each in find_numbers(said) if each.form != "ordinal"]) > 1:
        return NoFit(f"{quoted(said)} has more than one number in it.")
    if strays:
        words = quoted(" ".join(word for word in strays if word != ","))
        return NoFit(
            f"{quoted(said)} may be about something else: {words} could change its meaning."
        )
    return NoFit(f"{quoted(said)} is not a number.")
