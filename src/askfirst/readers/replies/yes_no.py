"""Yes or no: a word for it, the question said back, or both if they agree."""

from __future__ import annotations

import re
from collections.abc import Sequence

from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.frames import frames_of
from askfirst.readers.replies.remarks import without_courtesies
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    AUXILIARIES,
    NEGATIONS,
    PEOPLE,
    content_of,
    stem,
    stems,
    word_set,
    words_of,
)

_SURELY = r"defo|absolutely|definitely|certainly|(?:of )?course|obviously|indeed|for sure"
_YES = (
    r"y|ye+s+|yea+h*|yeh|ye|ya|yah|ye+p+|yu+p|aye|true|t|1|correct|affirmative|yessir"
    r"|s[ií]|sì|sim|ja|oui|(?:quite|very) (?:true|right)|please(?= i )|uh huh|mhm|[✓✔✅👍]"
    rf"|(?:that|it) is (?:right|correct|true)"
    rf"|right|sure(?: thing)?|you bet|(?:i am )?afraid so"
    rf"|(?:most )?(?:{_SURELY})"
)
_NO = (
    r"no way|n|no+|nope|nah+|naw|nay|false|f|0|negative|incorrect|nein|nee|nej|non|não|[✗✘❌👎]"
    r"|(?:(?:that|it) is )?(?:not (?:right|true|correct)|wrong|false|incorrect)"
    rf"|(?:most )?(?:{_SURELY}) (?:not|no)|(?:god|hell|heavens) no|(?:i am )?afraid not"
)
_PARTICLE = re.compile(rf"(?:(?P<no>{_NO})|{_YES})(?: , | - | |$)")
_AGREES = re.compile(
    r"(?:ok|okay|alright|all right|(?:that is )?fine|go ahead|go on(?: then)?|please|please do"
    r"|that would be (?:great|good|lovely)|i would (?:like|love) to)$"
)
_GLADLY = (("no", "problem"), ("no", "worries"))
_EMPHASIS = stems(
    ["sure", "definitely", "certainly", "absolutely", "indeed", "fully", "always", "one"]
)
_MANNER = (
    r"fulltime|parttime|regularly|daily|every day|often|all my life|a lot|all the time"
    r"|very much so|(?:very )?(?:badly|severely)|very|completely|totally"
    r"|(?:an? )?(?:big|large|huge|small|little|tiny|minor) one"
)
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|several|a few|many)"
_HOW_MANY = (
    rf"(?:about )?{_COUNT}(?: of them| (?:times )?(?:a|per) (?:day|week|month|year))?"
    rf"|(?:for|since) (?:\d{{4}}|{_COUNT} (?:week|month|year)s?|years|i was (?:an? )?\w+)"
    r"|since (?:last )?\w+"
)
_WHEN = rf"once|twice|{_COUNT} times|(?:back )?in \d{{4}}|last \w+|(?:{_COUNT} )?\w+s? ago"
_STATING = stems(word_set("confirm agree accept consent declare object mind understand"))
"""Verbs that answer by themselves: "I agree"."""
_FRAMING = _STATING | stems(["true", "correct", "go", "please"])
_HAVING = stems(word_set("have own hold get receive want use live take carry claim suffer"))
"""Verbs that are denied by denying their object: "no garden"."""
_UNSAID = stems(word_set("normally usually given"))
"""Words of a question that a yes need not repeat."""
_SOFTENS = word_set("really always only just exactly precisely altogether sure fully")
"""With one of these, a "not" is not a no."""
_DENIALS = NEGATIONS | {"without"}
_SETS_A_LIMIT = re.compile(
    r"\d|\b(?:two|three|four|five|six|more|least|over|under|last|past|since|within|this \w+r|both"
    r"|fulltime|parttime|hours?|days?|weeks?|months?|years?|today|recently|now)\b"
)
_OPPOSITES = {
    stems(asked.split()): re.compile(rf"(?:(?:i|we) (?:am|are|live) |(?:this|it) is )?(?:{said})")
    for asked, said in {
        "partner spouse married": "single|divorced|widowed|separated",
        "live": "alone",
        "need want like": "good|fine|ok|okay",
        "alone": r"(?:\w+ing )?with (?:my|a|an) \w+",
        "work job employed": "unemployed|retired",
        "before previously ever": "(?:my |the )?first time",
        "own": "(?:i |we )?rent(?:ing|ed)?(?: it)?|(?:just )?(?:a )?(?:tenant|lodger)",
        "mind object": "(?:that is )?(?:fine|ok|okay|grand)|go ahead|feel free",
    }.items()
}
"""What plainly backs up a no to a question that has one of these words."""


def read_boolean(text: str) -> bool | None:
    """True for a plain yes, False for a plain no, and otherwise None."""
    truths, rest = _particles(words_of(without_courtesies(tidy(text))))
    return truths.pop() if len(truths) == 1 and not rest else None


def read_yes_or_no(topic: Topic, said: str) -> bool:
    """What tidy text says to a yes-or-no question."""
    words = tuple(part for word in words_of(said) for part in _without_un(topic, word))
    is_glad = words[-2:] in _GLADLY and _DENIALS.isdisjoint(words[:-2])
    if is_glad and topic.words[:2] in (("can", "you"), ("could", "you"), ("will", "you")):
        words = tuple(" ".join(words[:-2]).strip(" ,").split()) or words
    truths, rest = _particles(words, topic) if not said.endswith("?") else (set(), [])
    if topic.has("mind", "object") and re.match(r"sure|of course$|right|you bet", " ".join(words)):
        truths, rest = set(), []  # "Sure" to "Do you mind?" means that they do not.
    if words == ("no", "need") and topic.is_a_wish:
        return False
    if _AGREES.match(" ".join(rest)) and topic.has(
        "want", "like", "agree", "accept", "consent", "need"
    ):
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


def _without_un(topic: Topic, word: str) -> tuple[str, ...]:
    """To "Is it insured?", "uninsured" is "not insured"."""
    opposite = word.startswith("un") and word[2:] in topic.words and word not in topic.words
    return ("not", word[2:]) if opposite and len(word) > 5 else (word,)


def _is_a_thing(topic: Topic, words: list[str]) -> bool:
    return any(each in topic.allowed - _DENIALS for each in content_of(words))


def _particles(words: Sequence[str], topic: Topic | None = None) -> tuple[set[bool], list[str]]:
    """What the opening "yes", "no" and "of course" say, and the words after them."""
    truths, rest = set(), " ".join(words)
    while found := _PARTICLE.match(rest):
        if topic and found[0] == "no " and _is_a_thing(topic, rest.split()[1:2]):
            break  # "No accidents" is a clause.
        truths.add(not found["no"])
        rest = rest[found.end() :]
    if last := re.search(r"(?: ,)? (?:(yes|yeah|yep)|no|nope)$", rest):
        truths.add(bool(last[1]))
        rest = rest[: last.start()]
    return truths, rest.split()


def _backs_up(topic: Topic, words: list[str], *, truth: bool) -> bool:
    """Whether a clause after "yes" or "no" is a detail of a kind that cannot overturn it."""
    said, asked = " ".join(words), " ".join(topic.words)
    if _DENIALS.intersection([*words, *topic.words]):
        is_repeated = said == "never" and "never" in topic.words
        is_repeated |= said in ("none", "nothing", "i have none") and "no" in _main(topic)
        return truth and (is_repeated or said in ("completely", "totally", "entirely"))
    if truth and topic.has("alone") and said in ("just me", "only me"):
        return True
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
    return not unaccounted(topic, rest)


def _swaps_the_last_word(topic: Topic, words: list[str]) -> bool:
    """As "I live in Spain" does to "Do you live in the UK?"."""
    echoed = len(words) > 3 and words[-2] in ("in", "at") and words[-2] in topic.words[-3:]
    is_new = stem(words[-1]) not in topic.allowed and bool(content_of(words[-1:]))
    return echoed and is_new and bool(content_of(words[:-1])) and not unaccounted(topic, words[:-2])


def _clause(topic: Topic, words: list[str], *, confirms: bool) -> bool | None:
    """The truth of a clause that says the question back. One that `confirms` may say less."""
    negations = [word for word in words if word in _DENIALS]
    rest = [word for word in words if word not in _DENIALS]
    rest = rest[:-2] if negations and rest[-1:] == ["anything"] and rest[-2:-1] == ["to"] else rest
    content = [each for each in content_of(rest) if each not in topic.person | _EMPHASIS]
    if len(negations) > 1 + bool(_DENIALS & set(topic.words)) or (
        negations and _SOFTENS.intersection(words)
    ):
        return None
    stated = stems(rest) - stems(word_set("i we can do would that it this"))
    first = [each for each in topic.content if each != stem("please")][:1]
    if [*stated] == first and stated <= _STATING:
        return None if len(negations) > 1 else not negations
    also = _EMPHASIS - ({"one"} if topic.has("two", "more", "both", "all") else set())
    if negations and topic.tense != "future" and not topic.has("want", "plan", "intend", "like"):
        also |= {"yet"}
    if not negations and topic.has("with"):
        also |= stems(["together"])
    if (
        not negations
        and topic.tense == "perfect"
        and not _SETS_A_LIMIT.search(" ".join(topic.words))
    ):
        rest = (
            rest[:-1]
            if rest[1:] and rest[-1] in {"once", "twice", "before"} - set(topic.words)
            else rest
        )
    if "never" in negations and topic.tense == "present":
        rest = ["have" if word == "had" else word for word in rest]
    if unaccounted(topic, rest, also) or (negations and "now" in rest and topic.tense != "present"):
        return None
    if _DENIALS.intersection(topic.words) and (content or "can" in rest or "without" in words):
        return _to_a_denial(topic, words, confirms=confirms)
    if len(negations) > 1:
        return None
    if not content and _DENIALS.intersection(_main(topic)) and not AUXILIARIES.intersection(rest):
        if words == ["not"] and "without" in topic.words:
            return False
        return None  # "None" and "never" may agree with the denial.
    if not content:
        return _short_answer(topic, rest, denies=bool(negations), confirms=confirms)
    if confirms:
        return not negations
    if negations:
        # Not to do a part of what is asked is not to do the whole, unless there is an "or" in it.
        main = _main(topic)
        acts = (
            main[1:2] == ["you"]
            and stem(main[0]) != "be"
            and content_of([w for w in main[2:4] if not w.endswith("ly")][:1])
        )
        if acts and acts[0] not in _HAVING and not topic.covers(rest, acts):
            return None  # "No visits" is not a no to "Do you object to visits?".
        several = "or" in main and not topic.covers(rest, topic.content)
        bounded = word_set("over under above below than").intersection(main) - set(rest)
        return None if several or bounded or (topic.subject == "group" and "i" in rest) else False
    if word_set("in on at for with").intersection(rest) - set(topic.words):
        return None
    wanted = _not_stood_for(topic, rest)
    if wanted[-2:-1] == ["or"]:
        return any(topic.covers(rest, [*wanted[:-3], each]) for each in wanted[-3::2]) or None
    return topic.covers(rest, wanted) or None


def _main(topic: Topic) -> list[str]:
    """The question's main clause."""
    relative = r"(?<!true)(?<!confirm)(?<!correct)(?<!agree)(?<!declare) (?:who|that|which|such) "
    return re.split(relative, " ".join(topic.words))[0].split()


def _to_a_denial(topic: Topic, words: list[str], *, confirms: bool) -> bool | None:
    """To "Are you unable to drive?", "I can drive" is no and "I cannot drive" is yes."""
    at, *more = (at for at, word in enumerate(topic.words) if word in _DENIALS)
    subject = stems(frames_of(topic)[0].subjects[0])
    lead = set(content_of(topic.words[:at])) - _FRAMING - topic.person - subject
    denials = [word for word in words if word in _DENIALS]
    denied = content_of(topic.words[at + 1 :])
    if more or (lead and topic.subject == "user"):
        # The denial is only a detail, as in "Do you care for someone without pay?".
        touched = any(topic.covers(words, [each]) for each in denied)
        is_whole = "without" in words and topic.covers(words, [*lead, *(denied * touched)])
        is_short = "can" in words and not set(content_of(words)) - NEGATIONS
        if topic.words[at] == "without" and not more and (is_whole or is_short):
            return NEGATIONS.isdisjoint(words)
        return not denials if confirms and not touched else None
    # Never to have been banned is never to have been banned from a club.
    is_wider = len(denials) == 1 and "or" not in topic.words and topic.covers(words, denied[:1])
    in_part = (confirms or is_wider or words[-2:] == ["able", "to"]) and (
        "without" in words or any(topic.covers(words, [d]) for d in denied)
    )
    return len(denials) == 1 if in_part or topic.covers(words, denied) else None


def _not_stood_for(topic: Topic, words: list[str]) -> list[str]:
    """The question's content, less what an "it" or a "one" in the reply stands for."""
    wanted = [each for each in topic.content if each not in _UNSAID]
    if topic.words[:3] == ("are", "you", "a") and topic.words[4:5] == ("of",):
        return wanted[:1]  # "I am a member."
    is_predicate = len(words) == 1 and len(wanted) == 2 and stem(topic.words[0]) in ("be", "have")
    if (is_predicate or words[0] in ("it", "they")) and topic.words[1:2] in (
        ("the",),
        ("your",),
        ("this",),
    ):
        wanted = wanted[1:]
    if words[0] in ("i", "we") and "have" in words and wanted[:1] in (["home"], ["hous"]):
        wanted = wanted[1:]
    if words[:2] == ["we", "have"] and topic.words[-3:] == ("in", "your", "home"):
        wanted = wanted[:-1]
    if {"it", "one"} & set(words[2:]) and not _SETS_A_LIMIT.search(" ".join(topic.words)):
        more = any(phrase.preposition for phrase in frames_of(topic)[0].phrases[1:])
        is_all = not more and not topic.has("have", "hold")
        wanted = wanted[:1] if len(wanted) <= 3 and is_all else wanted
    return wanted


def _short_answer(topic: Topic, words: list[str], *, denies: bool, confirms: bool) -> bool | None:
    """ "I do", "she isn't", "never": the helping verb has to be the question's own."""
    verbs = [stem(word) for word in words if word in AUXILIARIES]
    asked = [stem(word) for word in topic.words if word in AUXILIARIES]
    if words == ["me"] and denies and confirms and topic.subject == "user":
        return False
    if not verbs:
        plain = not {"i", "me", "we", "us", "he", "she", "him", "her", "my"}.intersection(words)
        return not denies if plain and (denies or (confirms and words != ["now"])) else None
    is_about_truth = "it" in words and "true" in topic.words
    if NEGATIONS.intersection(_main(topic)) and "able" not in topic.words and not is_about_truth:
        return None  # "No, I have not" may agree with "Have you never been ill?".
    if _DENIALS.intersection(_main(topic)) and (verbs[0] not in asked or words[-1] == "it"):
        return None  # "I do not have it" is a yes to "Are you without insurance?".
    if topic.subject == "group" and denies and "i" in words:
        return None
    if "got" in topic.words:
        asked.append("do")
    if topic.has("hold"):
        asked.append("have")
    if "have" in asked[:1] and topic.tense == "present":
        asked.append("do")
    agrees = verbs[0] in asked or not asked or confirms
    return not denies if agrees else None
