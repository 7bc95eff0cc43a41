"""Set phrases that say no more than a plainer one, each tied to the questions where it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from askfirst.readers.replies.topic import SetPhrases, Topic, asks
from askfirst.readers.replies.words import VALUE, Words

YEAR_ASKED = r"(?:in )?(?:what|which) year (?:did|was|were|will|does)\b"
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
_MEASURES = {
    "weigh|heavy": "weight",
    "wide": "width",
    "long": "length",
    "tall|high": "height",
    "deep": "depth",
    "far": "distance",
    "cost": "price|cost",
}
_ALONE: SetPhrases = {
    rf"(?:how about|what about|let'?s say|give us|(?:send|drop)(?: me| us)?)(?: an?)? {VALUE}"
    rf"|{VALUE} (?:(?:will|would) do|(?:, )?if (?:possible|poss|you can)|for me)": (
        lambda topic: topic.is_a_wish
    ),
    rf"when i was {VALUE}": asks("how old were you when "),
    rf"i count(?:ed)? {VALUE}|{VALUE} (?:, )?i counted": asks(r"how many .*\b(?:are|were) there\b"),
    rf"(?:an? )?(?:party of|group of|table for) {VALUE}": asks(
        r"how many (?:people|guests) (?!.*\b(?:other|else|you)\b)"
    ),
    rf"(?:the )?mileage is {VALUE}|(?:it is )?on {VALUE}": asks("how many miles has .* done$"),
    rf"(?:(?:it is )?valued at|(?:the )?value is) {VALUE}": asks(".* worth$"),
    rf"i charge {VALUE}": asks(r"what is your (?:daily|day|hourly) rate\b"),
    rf"(?:back )?in {VALUE}": asks(YEAR_ASKED),
    rf"(?:it is )?(?:at|set (?:to|at)) {VALUE}": asks("what temperature is "),
    **{
        rf"(?:the )?(?:{noun}) is {VALUE}": asks(
            rf"(?:how|what) (?!.*\b(?:did|was|were|will|would)\b)(?:much .*)?(?:{cue})\b"
        )
        for cue, noun in _MEASURES.items()
    },
}
"""Whole replies that give the value and nothing more."""
_ASIDES: SetPhrases = {
    "each way|one way|door to door|down the road": asks(
        r"how (?:far|many (?:miles|km|kilomet\w+)) (?:is|from|away)\b"
    ),
    "end to end|in length": asks("how long is "),
    "to go|to run|remaining": asks(r"how (?:many|much|long) .*\b(?:left|remain)"),
    "across|in width": asks("how wide is "),
    "on the clock": asks("how many miles has "),
    "on (?:the|my|our) (?:bathroom |kitchen )?scales?": asks(r".*\bweigh"),
    "(?:in )?cash|(?:by|on|via) (?:direct debit|standing order|card)|even": asks(
        r"(?!.*\b(?:by|cash|card|debit)\b).*\b(?:pay|costs?|bill|fees?|rent)\b"
    ),
    "(?:including|counting) (?:me|myself)": asks(
        "how many people (?:are|live|work|sing|play) (?:there )?(?:in|at) "
    ),
}
"""Words after an amount that change nothing."""


def plainer_forms(topic: Topic, words: Words) -> Iterator[Words]:
    """The words with one set phrase made plainer, in each way that they can be."""
    said, forms = " ".join(words), dict(_ANY)
    if wished := re.search(r"\b(?:like|want|prefer) to (\w+)", topic.text):
        # "I pay by card" tells how things are, but "I will pay by card" what is wanted.
        verbs = f"{wished[1]}|use|do|send" if topic.words[0] == "how" else wished[1]
        if topic.variable.type == "choice":
            forms[rf"^(?:(?:i|we) will |can i )?(?:{verbs})\b"] = "i want"
    for pattern, plain in forms.items():
        changed, changes = re.subn(pattern, plain, said)
        if changes:
            yield tuple(changed.split(" "))


def is_the_value_alone(topic: Topic, words: Words) -> bool:
    """Whether a set phrase round the value adds nothing, as "how about" does to a wish."""
    return topic.takes(_ALONE, words)


def is_an_aside(topic: Topic, after: Sequence[str]) -> bool:
    """Whether the words after an amount leave it as it is, as "by direct debit" does a fee."""
    if not after or topic.leaves_out_the_user or topic.has("return", "round", "back"):
        return False
    return topic.takes(_ASIDES, after[after[0] == "," :])
