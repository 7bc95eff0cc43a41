"""Yes or no: a word for it, the question said back, or both if they agree."""

from __future__ import annotations

import re
from collections.abc import Sequence

from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies.echo import Topic, content_of
from askfirst.readers.replies.remarks import without_courtesies
from askfirst.readers.replies.words import AUXILIARIES, NEGATIONS, PEOPLE, stem, stems, words_of

_SURELY = r"absolutely|definitely|certainly|of course|obviously|indeed|for sure"
_YES = (
    r"y|ye+s+|yea+h*|yeh|ye|ya|yah|ye+p+|yu+p|aye|true|t|1|correct|affirmative|uh huh|[✓✔✅👍]"
    rf"|that is (?:right|correct|true)|right|sure(?: thing)?|you bet|(?:most )?(?:{_SURELY})"
)
_NO = (
    r"n|no+|nope|nah+|naw|nay|false|f|0|negative|incorrect|no way|[✗✘❌👎]"
    r"|that is not (?:right|true)"
    rf"|(?:most )?(?:{_SURELY}) (?:not|no)|(?:god|hell|heavens) no"
)
_PARTICLE = re.compile(rf"(?:(?P<no>{_NO})|{_YES})(?: , | - | |$)")
_AGREES = re.compile(r"(?:ok|okay|alright|all right|fine|go ahead|go on|please|please do)$")
_EMPHASIS = stems(["sure", "definitely", "certainly", "absolutely", "indeed", "always", "one"])
_MANNER = r"fulltime|parttime|regularly|daily|every day|often|all my life|a lot|all the time"
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|several|a few|many)"
_HOW_MANY = rf"{_COUNT}(?: of them)?|(?:for|since) (?:\d{{4}}|{_COUNT} (?:week|month|year)s?|years)"
_WHEN = rf"once|twice|{_COUNT} times|(?:back )?in \d{{4}}|last \w+|(?:{_COUNT} )?\w+s? ago"
_SETS_A_LIMIT = re.compile(
    r"\d|\b(?:two|three|four|five|six|more|least|over|under|last|past|since|within|this \w+r|both"
    r"|fulltime|parttime|hours?|days?|weeks?|months?|years?|today|recently|now)\b"
)
_OPPOSITES = {
    stems(asked.split()): re.compile(rf"(?:(?:i|we) (?:am|are|live) |(?:this|it) is )?(?:{said})")
    for asked, said in {
        "partner spouse married": "single|divorced|widowed|separated",
        "live": "alone",
        "work job employed": "unemployed|retired",
        "before previously ever": "(?:my |the )?first time",
        "own": "(?:i |we )?rent(?:ing|ed)?(?: it)?",
    }.items()
}
"""What plainly backs up a no to a question that has one of these words."""


def read_boolean(text: str) -> bool | None:
    """True for a plain yes, False for a plain no, and otherwise None."""
    truths, rest = _particles(words_of(without_courtesies(tidy(text))))
    return truths.pop() if len(truths) == 1 and not rest else None


def read_yes_or_no(topic: Topic, said: str) -> bool:
    """What tidy text says to a yes-or-no question."""
    words = words_of(said)
    truths, rest = _particles(words) if not said.endswith("?") else (set(), [])
    if topic.has("mind") and words[:1] not in (("yes",), ("no",), ("y",), ("n",)):
        truths, rest = set(), []  # "Sure" to "Do you mind?" means that they do not.
    if _AGREES.match(" ".join(rest)) and topic.has("want", "like", "agree", "accept", "consent"):
        truths, rest = truths | {True}, []
    clauses = [clause.split() for clause in " ".join(rest).split(" , ") if clause]
    found = [
        _clause(topic, clause, confirms=bool(truths) or at > 0)
        for at, clause in enumerate(clauses)
        if not (len(truths) == 1 and _backs_up(topic, clause, truth=True in truths))
    ]
    answers = {*truths, *found}
    if len(answers) == 1 and (answer := answers.pop()) is not None:
        return answer
    raise NoFit(f"{quoted(said)} is not a plain yes or no.")


def _particles(words: Sequence[str]) -> tuple[set[bool], list[str]]:
    """What the opening "yes", "no" and "of course" say, and the words after them."""
    truths, rest = set(), " ".join(words)
    while found := _PARTICLE.match(rest):
        truths.add(not found["no"])
        rest = rest[found.end() :]
    if last := re.search(r"(?: ,)? (?:(yes|yeah|yep)|no|nope)$", rest):
        truths.add(bool(last[1]))
        rest = rest[: last.start()]
    return truths, rest.split()


def _backs_up(topic: Topic, words: list[str], *, truth: bool) -> bool:
    """Whether a clause after "yes" or "no" is a detail of a kind that cannot overturn it."""
    said, asked = " ".join(words), " ".join(topic.words)
    if NEGATIONS.intersection([*words, *topic.words]):
        return False
    if not truth:
        own = stems(topic.words)
        opposed = any(own & cues and form.fullmatch(said) for cues, form in _OPPOSITES.items())
        return opposed or _swaps_the_last_word(topic, words)
    if topic.has("someone", "anyone") and re.fullmatch(r"(?:for )?my \w+", said):
        return words[-1] in PEOPLE
    details = [_MANNER, _HOW_MANY, *([_WHEN] if topic.tense == "perfect" else [])]
    detail = re.search(rf"(?:^| )(?:{'|'.join(details)})(?= |$)", said)
    if not detail or _SETS_A_LIMIT.search(asked) or detail[0].strip() in ("0", "a", "an"):
        return False
    rest = f"{said[: detail.start()]} {said[detail.end() :]}".split()
    return not topic.strays(rest)


def _swaps_the_last_word(topic: Topic, words: list[str]) -> bool:
    """As "I live in Spain" does to "Do you live in the UK?"."""
    echoed = len(words) > 3 and words[-2] in ("in", "at") and words[-2] in topic.words[-3:]
    return echoed and topic.strays(words) == words[-1:] and bool(content_of(words[:-1]))


def _clause(topic: Topic, words: list[str], *, confirms: bool) -> bool | None:
    """The truth of a clause that says the question back. One that `confirms` may say less."""
    negations = [word for word in words if word in NEGATIONS]
    rest = [word for word in words if word not in NEGATIONS]
    content = [each for each in content_of(rest) if each not in topic.person | _EMPHASIS]
    if len(negations) > 1 or words == ["not", "really"] or (negations and "always" in words):
        return None
    if NEGATIONS.intersection(topic.words[:5]) or (content and NEGATIONS & set(topic.words)):
        return None
    also = _EMPHASIS - ({"one"} if topic.has("two", "more", "both", "all") else set())
    if negations and topic.tense == "present" and not topic.has("want", "plan", "intend", "like"):
        also |= {"yet"}
    if not negations and topic.has("with"):
        also |= stems(["together"])
    if topic.strays(rest, also) or (negations and "now" in rest and topic.tense != "present"):
        return None
    if not content:
        return _short_answer(topic, rest, denies=bool(negations), confirms=confirms)
    if confirms:
        return not negations
    if negations:
        # Not to do a part of what is asked is not to do the whole, unless there is an "or" in it.
        main = re.split(r" (?:who|that|which|such) ", " ".join(topic.words))[0].split()
        several = "or" in main and not topic.covers(rest, topic.content)
        return None if several or (topic.subject == "group" and "i" in rest) else False
    # "It" and "one" stand for whatever follows the verb.
    wanted = topic.content
    if {"it", "one"} & set(rest[2:]) and not _SETS_A_LIMIT.search(" ".join(topic.words)):
        wanted = wanted[:1] if len(wanted) <= 3 else wanted
    return True if topic.covers(rest, wanted) else None


def _short_answer(topic: Topic, words: list[str], *, denies: bool, confirms: bool) -> bool | None:
    """ "I do", "she isn't", "never": the helping verb has to be the question's own."""
    verbs = [stem(word) for word in words if word in AUXILIARIES]
    asked = [stem(word) for word in topic.words if word in AUXILIARIES]
    if not verbs:
        plain = not {"i", "me", "we", "us", "he", "she", "him", "her", "my"}.intersection(words)
        return (
            False if denies and plain else True if confirms and plain and words != ["now"] else None
        )
    if topic.subject == "group" and denies and "i" in words:
        return None
    if "got" in topic.words:
        asked.append("do")
    if "have" in asked[:1] and topic.tense == "present":
        asked.append("do")
    agrees = verbs[0] in asked or not asked or confirms
    return not denies if agrees else None
