"""Set phrases that say no more than a plainer one, each tied to the questions where it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from askfirst.readers.replies.clauses import Words
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import VALUE, is_past, stem

YEAR_ASKED = re.compile(r"(?:in )?(?:what|which) year (?:did|was|were|will|does)\b")
_ANY = {
    r"\bable(?: to|$)": "can",
    r"\bgoing to(?= [a-z]+ )(?! the| my| an? )": "will",
    r"\b(?:am|is) an? (?=[a-z]+er$)": "do ",
    r"^it is (?:mine|ours)$": "i own it",
    r" 's\b": " is",
    rf"\bwhen i was(?= {VALUE}$)": "at",
    rf"\b(?:have|has) to(?= [a-z]+ {VALUE})": "do",
    rf"\bhad to(?= [a-z]+ {VALUE})": "did",
}
_WISHES = (
    rf"(?:how about|what about|let'?s say|give us|(?:send|drop)(?: me| us)?)(?: an?)? {VALUE}",
    rf"{VALUE} (?:(?:will|would) do|(?:, )?if (?:possible|poss|you can)|for me)",
)
_MEASURES = {
    "weigh|heavy": "weight",
    "wide": "width",
    "long": "length",
    "tall|high": "height",
    "deep": "depth",
    "far": "distance",
    "cost": "price|cost",
}
_ALONE = {
    r"how old were you when ": rf"when i was {VALUE}",
    r"how many .*\b(?:are|were) there\b": rf"i count(?:ed)? {VALUE}|{VALUE} (?:, )?i counted",
    r"how many (?:people|guests) (?!.*\b(?:other|else|you)\b)": (
        rf"(?:an? )?(?:party of|group of|table for) {VALUE}"
    ),
    r"how many miles has .* done$": rf"(?:the )?mileage is {VALUE}|(?:it is )?on {VALUE}",
    r".* worth$": rf"(?:(?:it is )?valued at|(?:the )?value is) {VALUE}",
    r"what is your (?:daily|day|hourly) rate\b": rf"i charge {VALUE}",
    YEAR_ASKED.pattern: rf"(?:back )?in {VALUE}",
    r"what temperature is ": rf"(?:it is )?(?:at|set (?:to|at)) {VALUE}",
    **{
        rf"(?:how|what) (?!.*\b(?:did|was|were|will|would)\b)(?:much .*)?(?:{cue})\b": (
            rf"(?:the )?(?:{noun}) is {VALUE}"
        )
        for cue, noun in _MEASURES.items()
    },
}
"""The start of a question, and whole replies that give the value and nothing more."""
_ASIDES = {
    r"how (?:far|many (?:miles|km|kilomet\w+)) (?:is|from|away)\b": (
        r"each way|one way|door to door|down the road"
    ),
    r"how long is ": r"end to end|in length",
    r"how (?:many|much|long) .*\b(?:left|remain)": r"to go|to run|remaining",
    r"how wide is ": r"across|in width",
    r"how many miles has ": r"on the clock",
    r".*\bweigh": r"on (?:the|my|our) (?:bathroom |kitchen )?scales?",
    r"(?!.*\b(?:by|cash|card|debit)\b).*\b(?:pay|costs?|bill|fees?|rent)\b": (
        r"(?:in )?cash|(?:by|on|via) (?:direct debit|standing order|card)|even"
    ),
    r"how many people (?:are|live|work|sing|play) (?:there )?(?:in|at) ": (
        r"(?:including|counting) (?:me|myself)"
    ),
}
"""The start of a question, and words after its amount that change nothing."""


def plainer_forms(topic: Topic, words: Words) -> Iterator[Words]:
    """The words with one set phrase made plainer, in each way that they can be."""
    said, forms = " ".join(words), dict(_ANY)
    if wished := re.search(r"\b(?:like|want|prefer) to (\w+)", " ".join(topic.words)):
        # "I pay by card" tells how things are, but "I will pay by card" what is wanted.
        verbs = f"{wished[1]}|use|do|send" if topic.words[0] == "how" else wished[1]
        if topic.variable.type == "choice":
            forms[rf"^(?:(?:i|we) will |can i )?(?:{verbs})\b"] = "i want"
    if YEAR_ASKED.match(" ".join(topic.words)):
        forms[f" in {VALUE}"] = f" {VALUE}"
    for pattern, plain in forms.items():
        changed, changes = re.subn(pattern, plain, said)
        if changes:
            yield tuple(changed.split(" "))


def is_the_value_alone(topic: Topic, words: Words) -> bool:
    """Whether a set phrase round the value adds nothing, as "how about" does to a wish."""
    said = " ".join(words)
    if topic.is_a_wish and (
        any(re.fullmatch(form, said) for form in _WISHES) or _is_an_order(topic, words)
    ):
        return True
    return _has_form(_ALONE, topic, said)


def is_an_aside(topic: Topic, after: Sequence[str]) -> bool:
    """Whether the words after an amount leave it as it is, as "by direct debit" does a fee."""
    if not after or topic.leaves_out_the_user or topic.has("return", "round", "back"):
        return False
    return _has_form(_ASIDES, topic, " ".join(after).removeprefix(", "))


def _has_form(forms: dict[str, str], topic: Topic, said: str) -> bool:
    asked = " ".join(topic.words)
    return any(re.match(cue, asked) and re.fullmatch(form, said) for cue, form in forms.items())


def _is_an_order(topic: Topic, words: Words) -> bool:
    """ "Deliver it on Monday" and "repair it" say what is wanted."""
    if topic.variable.type == "choice":
        return words == (VALUE, "it") and topic.has("do")
    done = {"come", "do", *(stem(word) for word in topic.words[-1:] if is_past(word))}
    rest = tuple(word for word in words[1:] if word not in ("it", "on"))
    is_bidden = stem(words[0]) in done and not is_past(words[0])
    return is_bidden and rest == (VALUE,) and topic.variable.type == "date"
