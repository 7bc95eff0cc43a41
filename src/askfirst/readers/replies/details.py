"""What may follow a yes or a no without changing it: closed lists of details and of opposites."""

from __future__ import annotations

import re

from askfirst.readers.literals.dates import WEEKDAYS
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.topic import SetPhrases, Topic, asks, has
from askfirst.readers.replies.words import DENIALS, NEGATIONS, PEOPLE, content_of, stem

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
_I_AM = r"(?:(?:i|we) (?:am|are|live) |(?:this|it) is )?"
_I_HAVE = r"(?:(?:i|we|it) (?:have |has |is )?)?"
_OPPOSITES = {
    "single|divorced|widowed|separated": has("partner spouse married"),
    "alone": has("live"),
    "(?:that is )?(?:good|fine|ok|okay|alright)": has("need want like"),
    "(?:(?:everyone|everybody) is |were )?(?:all )?(?:fine|ok|okay|unhurt)": has("injured hurt"),
    "open": has("locked closed shut"),
    "(?:my |the )?(?:second|third|2nd|3rd)(?: one| time)?": has("first"),
    r"(?:\w+ing )?with (?:my|a|an) \w+": has("alone"),
    "unemployed|retired": has("work job employed"),
    "(?:my |the )?first time": has("before previously ever"),
    "(?:i |we )?rent(?:ing|ed)?(?: it)?|(?:just )?(?:a )?(?:tenant|lodger)": has("own"),
    "(?:that is )?(?:fine|ok|okay|grand)|go ahead|feel free": has("mind object"),
}
_OVER = {
    r"(?:lost|binned|sold|chucked|threw|thrown) it(?: away| out)?": has("have own keep hold"),
    r"(?:gave|given) (?:it )?up|quit|stopped": has("smoke smoker drink vape"),
    r"expired|expires|lapsed": has("valid"),
}
_AFTER_A_NO: SetPhrases = {f"{_I_AM}(?:{said})": suits for said, suits in _OPPOSITES.items()}
_AFTER_A_NO_TO_THE_PRESENT: SetPhrases = {
    f"{_I_HAVE}(?:{said})(?: (?:{_WHEN}))?": suits for said, suits in _OVER.items()
}
_DECLINES = re.compile(r"no need|do not bother|(?:i would )?rather (?:not|you did not)")
_AFTER_A_YES: SetPhrases = {
    "easily|fine|just fine": lambda q: q.asks("can you ") and NEGATIONS.isdisjoint(q.words),
    "completely|totally|entirely": lambda q: q.denies,
    "never": lambda q: "never" in q.words,
    "none|nothing|i have none": lambda q: "no" in q.main_clause,
}
_AFTER_A_YES_TO_NO_DENIAL: SetPhrases = {
    "just me|only me": has("alone"),
    rf"(?:i am )?{_COUNT} (?:weeks|months)(?: pregnant| gone| along)?": asks("are you pregnant$"),
    r"(?:it is |i have it )?(?:(?:right )?here|in my (?:purse|wallet|bag|pocket))": asks(
        r"do you (?:still )?have (?:the|your|an?) \w+(?: with you)?$"
    ),
    "me": lambda q: (
        q.has("someone", "anyone") and not (q.leaves_out_the_user or q.has("you", "your"))
    ),
    rf"(?:for )?my (?:{'|'.join(sorted(PEOPLE))})": has("someone anyone"),
}


def backs_up(topic: Topic, words: list[str], *, truth: bool) -> bool:
    """Whether a clause after "yes" or "no" is a detail of a kind that cannot overturn it."""
    said = " ".join(words)
    if truth and topic.takes(_AFTER_A_YES, words):
        return True
    if not truth and topic.asks_leave and _DECLINES.fullmatch(said):
        return not topic.denies
    if topic.denies or DENIALS.intersection(words):
        return False
    if not truth:
        is_over = topic.tense == "present" and topic.takes(_AFTER_A_NO_TO_THE_PRESENT, words)
        return is_over or topic.takes(_AFTER_A_NO, words) or _swaps_the_last_word(topic, words)
    if topic.takes(_AFTER_A_YES_TO_NO_DENIAL, words):
        return True
    details = [_MANNER, _HOW_MANY, *([_WHEN] if topic.tense == "perfect" else [])]
    detail = re.search(rf"(?:^| )(?:{'|'.join(details)})(?= |$)", said)
    if not detail or topic.sets_a_limit or detail[0].strip() in ("0", "a", "an"):
        return False
    return not unaccounted(topic, f"{said[: detail.start()]} {said[detail.end() :]}".split())


def _swaps_the_last_word(topic: Topic, words: list[str]) -> bool:
    """As "I live in Spain" does to "Do you live in the UK?"."""
    echoed = len(words) > 3 and words[-2] in ("in", "at") and words[-2] in topic.words[-3:]
    is_new = stem(words[-1]) not in topic.allowed and bool(content_of(words[-1:]))
    return echoed and is_new and bool(content_of(words[:-1])) and not unaccounted(topic, words[:-2])
