"""What may follow a yes or a no without changing it: closed lists of details and of opposites."""

from __future__ import annotations

import re

from askfirst.readers.literals.dates import WEEKDAYS
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import NEGATIONS, PEOPLE, content_of, stem, stems

_MANNER = (
    r"fulltime|parttime|regularly|daily|every day|often|all my life|a lot|all the time"
    r"|very much so|always do|most days|most of the time"
    r"|easily|clearly|fluently|every (?:morning|evening|night|week)|straight away"
    r"|right away|immediately|outright|(?:one )?on (?:each|every) (?:floor|landing|level)"
    r"|(?:very )?(?:badly|severely)|very|completely|totally"
    r"|(?:an? )?(?:big|large|huge|small|little|tiny|minor|bad|nasty) one"
)
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|several|a few|many)"
_HOW_MANY = (
    rf"(?:about )?{_COUNT}(?: of them| (?:times )?(?:a|per) (?:day|week|month|year))?"
    rf"|(?:for|since) (?:\d{{4}}|{_COUNT} (?:week|month|year)s?|years|i was (?:an? )?\w+)"
    r"|since (?:last )?\w+"
)
_WHEN = (
    rf"once|twice|{_COUNT} times|(?:back )?in \d{{4}}|last \w+|(?:{_COUNT} )?\w+s? ago"
    rf"|yesterday|today|this morning|(?:on )?(?:{'|'.join(WEEKDAYS)})"
)
DENIALS = NEGATIONS | {"without"}
SETS_A_LIMIT = re.compile(
    r"\d|\b(?:two|three|four|five|six|more|least|over|under|last|past|since|within|this \w+r|both"
    r"|fulltime|parttime|hours?|days?|weeks?|months?|years?|today|recently|now)\b"
)
_OPPOSITES = {
    stems(asked.split()): re.compile(rf"(?:(?:i|we) (?:am|are|live) |(?:this|it) is )?(?:{said})")
    for asked, said in {
        "partner spouse married": "single|divorced|widowed|separated",
        "live": "alone",
        "need want like": "(?:that is )?(?:good|fine|ok|okay|alright)",
        "injured hurt": "(?:(?:everyone|everybody) is |were )?(?:all )?(?:fine|ok|okay|unhurt)",
        "locked closed shut": "open",
        "first": "(?:my |the )?(?:second|third|2nd|3rd)(?: one| time)?",
        "alone": r"(?:\w+ing )?with (?:my|a|an) \w+",
        "work job employed": "unemployed|retired",
        "before previously ever": "(?:my |the )?first time",
        "own": "(?:i |we )?rent(?:ing|ed)?(?: it)?|(?:just )?(?:a )?(?:tenant|lodger)",
        "mind object": "(?:that is )?(?:fine|ok|okay|grand)|go ahead|feel free",
    }.items()
}
"""What plainly backs up a no to a question that has one of these words."""
_OVER = {
    stems(asked.split()): re.compile(
        rf"(?:(?:i|we|it) (?:have |has |is )?)?(?:{said})(?: (?:{_WHEN}))?"
    )
    for asked, said in {
        "have own keep hold": r"(?:lost|binned|sold|chucked|threw|thrown) it(?: away| out)?",
        "smoke smoker drink vape": r"(?:gave|given) (?:it )?up|quit|stopped",
        "valid": r"expired|expires|lapsed",
    }.items()
}
"""What backs up a no to a question about the present."""
_WEEKS_GONE = re.compile(rf"(?:i am )?{_COUNT} (?:weeks|months)(?: pregnant| gone| along)?")
_DECLINES = re.compile(r"no need|do not bother|(?:i would )?rather (?:not|you did not)")
_TO_HAND = re.compile(
    r"(?:it is |i have it )?(?:(?:right )?here|in my (?:purse|wallet|bag|pocket))"
)


def backs_up(topic: Topic, words: list[str], *, truth: bool) -> bool:
    """Whether a clause after "yes" or "no" is a detail of a kind that cannot overturn it."""
    said, asked = " ".join(words), " ".join(topic.words)
    if truth and topic.words[:2] == ("can", "you") and said in ("easily", "fine", "just fine"):
        return NEGATIONS.isdisjoint(topic.words)
    if not truth and topic.asks_leave and _DECLINES.fullmatch(said):
        return DENIALS.isdisjoint(topic.words)
    if DENIALS.intersection([*words, *topic.words]):
        is_repeated = said == "never" and "never" in topic.words
        is_repeated |= said in ("none", "nothing", "i have none") and "no" in main_clause(topic)
        return truth and (is_repeated or said in ("completely", "totally", "entirely"))
    if truth and topic.has("alone") and said in ("just me", "only me"):
        return True
    if not truth:
        own = stems(topic.words)
        opposed = any(own & cues and form.fullmatch(said) for cues, form in _OPPOSITES.items())
        if topic.tense == "present":
            opposed |= any(own & cues and form.fullmatch(said) for cues, form in _OVER.items())
        return opposed or _swaps_the_last_word(topic, words)
    if asked == "are you pregnant" and _WEEKS_GONE.fullmatch(said):
        return True
    if _TO_HAND.fullmatch(said):
        return bool(
            re.fullmatch(r"do you (?:still )?have (?:the|your|an?) \w+(?: with you)?", asked)
        )
    if topic.has("someone", "anyone") and said == "me":
        return not topic.leaves_out_the_user and not topic.has("you", "your")
    if topic.has("someone", "anyone") and re.fullmatch(r"(?:for )?my \w+", said):
        return words[-1] in PEOPLE
    details = [_MANNER, _HOW_MANY, *([_WHEN] if topic.tense == "perfect" else [])]
    detail = re.search(rf"(?:^| )(?:{'|'.join(details)})(?= |$)", said)
    if not detail or SETS_A_LIMIT.search(asked) or detail[0].strip() in ("0", "a", "an"):
        return False
    rest = f"{said[: detail.start()]} {said[detail.end() :]}".split()
    return not unaccounted(topic, rest)


def _swaps_the_last_word(topic: Topic, words: list[str]) -> bool:
    """As "I live in Spain" does to "Do you live in the UK?"."""
    echoed = len(words) > 3 and words[-2] in ("in", "at") and words[-2] in topic.words[-3:]
    is_new = stem(words[-1]) not in topic.allowed and bool(content_of(words[-1:]))
    return echoed and is_new and bool(content_of(words[:-1])) and not unaccounted(topic, words[:-2])


def main_clause(topic: Topic) -> list[str]:
    """The question's main clause."""
    relative = r"(?<!true)(?<!confirm)(?<!correct)(?<!agree)(?<!declare) (?:who|that|which|such) "
    return re.split(relative, " ".join(topic.words))[0].split()
