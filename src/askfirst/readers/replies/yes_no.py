"""Yes or no: a word for it, the question said back, or both if they agree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from askfirst.readers.literals import NoFit, quoted, tidy, units_named
from askfirst.readers.replies.details import backs_up
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.frames import frames_of
from askfirst.readers.replies.remarks import without_courtesies
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    AUXILIARIES,
    DENIALS,
    NEGATIONS,
    content_of,
    is_past,
    respelt,
    stem,
    stem_set,
    stems,
    word_set,
    words_of,
)

_SURELY = r"defo|absolutely|definitely|certainly|(?:of )?course|obviously|indeed|for sure"
_YES = (
    r"y|ye+s+|yse|yas|yeas|yesh|yeap|yh|yea+h*|yeh|ye|ya|yah|ye+p+|yu+p"
    r"|aye|true|t|1|correct|affirmative|yessir"
    r"|s[ií]|sì|sim|ja|oui|(?:quite|very) (?:true|right)|please(?= i )|uh huh|mhm|[✓✔✅👍]"
    rf"|(?:that|it) is (?:right|correct|true)"
    rf"|right|sure(?: thing)?|you bet|(?:i am )?afraid so"
    rf"|(?:most )?(?:{_SURELY})"
)
_NO = (
    r"no way|n|no+|nope?|nah+|naw|nay|false|f|0|negative|incorrect|nein|nee|nej|non|não|[✗✘❌👎]"
    r"|(?:(?:that|it) is )?(?:not (?:right|true|correct)|wrong|false|incorrect)"
    rf"|(?:most )?(?:{_SURELY}) (?:not|no)|(?:god|hell|heavens) no|(?:i am )?afraid not"
)
_PARTICLE = re.compile(rf"(?:(?P<no>{_NO})|{_YES})(?: , | - | |$)")
_AGREES = re.compile(
    r"(?:ok|okay|alright|all right|(?:that is )?fine|go ahead|go on(?: then)?|please|please do"
    r"|(?:i am )?happy (?:to|with that)"
    r"|why not|that would be (?:great|good|lovely|nice|fine|perfect)|i would (?:like|love) to)$"
)
_FIRST_ASKED = re.compile(r"is (?:this|it) your first (.+)")
_FIRST_SAID = re.compile(r"(?:(?:it|this) is )?(?:my |our |the )?(?:very )?first(?: (.+))?")
_GLADLY = (("no", "problem"), ("no", "worries"))
_EMPHASIS = stem_set("sure definitely certainly absolutely indeed fully always one")
_STATING = stem_set("confirm agree accept consent declare object mind understand")
"""Verbs that answer by themselves: "I agree"."""
_FRAMING = _STATING | stem_set("true correct go please")
_HAVING = stem_set("have own hold get receive want use live take carry claim suffer")
"""Verbs that are denied by denying their object: "no garden"."""
_BEING_ON = stem_set("take receive claim get")
_UNSAID = stem_set("normally usually given")
"""Words of a question that a yes need not repeat."""
_SOFTENS = word_set("really always only just exactly precisely altogether sure fully")
"""With one of these, a "not" is not a no."""
_NEVER_HAS = re.compile(r"(?:i )?(?:never have|have never|never did)(?: been| done)?")


def read_boolean(text: str) -> bool | None:
    """True for a plain yes, False for a plain no, and otherwise None."""
    truths, rest = _particles(words_of(without_courtesies(tidy(text))))
    return truths.pop() if len(truths) == 1 and not rest else None


def read_yes_or_no(topic: Topic, said: str) -> bool:
    """What tidy text says to a yes-or-no question."""
    words = _as_asked(topic, respelt(words_of(said), topic.words))
    is_glad = words[-2:] in _GLADLY and DENIALS.isdisjoint(words[:-2])
    if is_glad and topic.asks("(?:can|could|will) you "):
        words = tuple(" ".join(words[:-2]).strip(" ,").split()) or words
    truths, rest = _particles(words, topic) if not said.endswith("?") else (set(), [])
    if topic.has("mind", "object") and re.match(r"sure|of course$|right|you bet", " ".join(words)):
        truths, rest = set(), []  # "Sure" to "Do you mind?" means that they do not.
    if words == ("no", "need") and topic.is_a_wish:
        return False
    if True not in truths and _is_a_plain_no(topic, " ".join(rest), confirms=bool(truths)):
        return False
    if _AGREES.match(" ".join(rest)) and topic.asks_leave:
        truths, rest = truths | {True}, []
    if first := _FIRST_ASKED.fullmatch(topic.text):
        told = _FIRST_SAID.fullmatch(" ".join(rest))
        if told and told[1] in (None, "one", "time", first[1]):
            truths, rest = truths | {True}, []
    clauses = [clause.split() for clause in " ".join(rest).split(" , ") if clause]
    found = [
        _clause(topic, clause, confirms=bool(truths) or at > 0)
        for at, clause in enumerate(clauses)
        if not (len(truths) == 1 and backs_up(topic, clause, truth=True in truths))
    ]
    answers = {*truths, *found}
    if len(answers) == 1 and (answer := answers.pop()) is not None:
        return answer
    raise NoFit(f"{quoted(said)} is not a plain yes or no.")


def _as_asked(topic: Topic, words: list[str]) -> tuple[str, ...]:
    """The words, with "on tablets" and "50m" put as the question puts them."""
    said = " ".join(part for word in words for part in _without_un(topic, word))
    verb = next((word for word in topic.words[2:4] if stem(word) in _BEING_ON), None)
    if verb and topic.tense == "present" and "on" not in topic.words:
        helper = r"\1" if verb.endswith("ing") else "do"
        said = re.sub(r"(?<=\bi )(am)( not)? on\b(?! the )", rf"{helper}\2 {verb}", said)
    if topic.tense == "perfect":
        said = re.sub(r"\bit is never\b", "it has never", said)
    if topic.has("wear"):
        said = re.sub(r"\bhad (.+) on$", r"was wearing \1", said)
    for figure, unit in pairwise(topic.words):
        short = re.search(rf"\b{figure} ?([a-z]+)", said) if figure.isdecimal() else None
        if short and set(units_named(short[1])) & set(units_named(unit)):
            said = said.replace(short[0], f"{figure} {unit}")
    return tuple(said.split())


def _is_a_plain_no(topic: Topic, said: str, *, confirms: bool) -> bool:
    """ "Never have", "not this time" and "I can't swim" deny more than the question asks."""
    if said in ("not once", "not a thing") and not topic.denies:
        return topic.tense in ("perfect", "past") and topic.has("ever", "any", "anything")
    if not said or NEGATIONS.intersection(topic.words) or topic.words[1:2] != ("you",):
        return False
    if topic.words[0] == "can":
        return said.removeprefix("i ") == f"can not {''.join(topic.words[2:3])}"
    if "without" in topic.words or topic.has("first", "new", "free", "mind", "object"):
        return False
    if said == "not this time":
        return topic.tense == "future" or topic.is_a_wish
    is_a_habit = topic.words[0] == "do" or "".join(topic.words[2:3]).endswith("ing")
    is_asked = topic.tense == "present" and not topic.is_a_wish and (is_a_habit or confirms)
    return is_asked and bool(_NEVER_HAS.fullmatch(said))


def _without_un(topic: Topic, word: str) -> tuple[str, ...]:
    """To "Is it insured?", "uninsured" is "not insured"."""
    opposite = word.startswith("un") and word[2:] in topic.words and word not in topic.words
    return ("not", word[2:]) if opposite and len(word) > 5 else (word,)


def _is_a_thing(topic: Topic, words: list[str]) -> bool:
    return any(each in topic.allowed - DENIALS for each in content_of(words))


def _particles(words: Sequence[str], topic: Topic | None = None) -> tuple[set[bool], list[str]]:
    """What the opening "yes", "no" and "of course" say, and the words after them."""
    truths, rest = set(), " ".join(words)
    while found := _PARTICLE.match(rest):
        if topic and found[0] == "no " and _is_a_thing(topic, rest.split()[1:2]):
            break  # "No accidents" is a clause.
        truths.add(not found["no"])
        rest = rest[found.end() :]
    if last := re.search(r"(?: ,)?(?<!^not) (?:(yes|yeah|yep|👍)|no|nope)$", rest):
        truths.add(bool(last[1]))
        rest = rest[: last.start()]
    return truths, rest.split()


def _clause(topic: Topic, words: list[str], *, confirms: bool) -> bool | None:
    """The truth of a clause that says the question back. One that `confirms` may say less."""
    negations = [word for word in words if word in DENIALS]
    rest = [word for word in words if word not in DENIALS]
    rest = rest[:-2] if negations and rest[-1:] == ["anything"] and rest[-2:-1] == ["to"] else rest
    content = [each for each in content_of(rest) if each not in topic.person | _EMPHASIS]
    if len(negations) > 1 + topic.denies or (negations and _SOFTENS.intersection(words)):
        return None
    stated = stems(rest) - stem_set("i we can do would that it this")
    first = [each for each in topic.content if each != stem("please")][:1]
    if [*stated] == first and stated <= _STATING:
        return None if len(negations) > 1 else not negations
    also = _EMPHASIS - ({"one"} if topic.has("two", "more", "both", "all") else set())
    if negations and topic.tense != "future" and not topic.has("want", "plan", "intend", "like"):
        also |= {"yet"}
    if not negations and topic.has("with"):
        also |= stems(["together"])
    is_ever = not negations and topic.tense == "perfect" and not topic.sets_a_limit
    if is_ever and rest[1:] and rest[-1] in {"once", "twice", "before"} - set(topic.words):
        rest = rest[:-1]
    if "never" in negations and topic.tense == "present":
        asked = {stem(word): word for word in topic.words[2:3] if topic.words[0] == "do"}
        asked["have"] = "have"
        rest = [asked.get(stem(word), word) if is_past(word) else word for word in rest]
    if unaccounted(topic, rest, also) or (negations and "now" in rest and topic.tense != "present"):
        return None
    if topic.denies and (content or "can" in rest or "without" in words):
        return _to_a_denial(topic, words, confirms=confirms)
    if len(negations) > 1:
        return None
    if not content and DENIALS.intersection(topic.main_clause) and AUXILIARIES.isdisjoint(rest):
        # "None" and "never" may agree with the denial.
        return False if words == ["not"] and "without" in topic.words else None
    if not content:
        return _short_answer(topic, rest, denies=bool(negations), confirms=confirms)
    if confirms:
        return not negations
    if negations:
        return False if _denies_the_whole(topic, rest) else None
    if word_set("in on at for with").intersection(rest) - set(topic.words):
        return None
    wanted = _not_stood_for(topic, rest)
    if wanted[-2:-1] == ["or"]:
        return any(topic.covers(rest, [*wanted[:-3], each]) for each in wanted[-3::2]) or None
    return topic.covers(rest, wanted) or None


def _denies_the_whole(topic: Topic, words: list[str]) -> bool:
    """Not to do a part of what is asked is not to do the whole, unless there is an "or" in it."""
    main = topic.main_clause
    acts = content_of([word for word in main[2:4] if not word.endswith("ly")][:1])
    is_an_act = main[1:2] == ["you"] and stem(main[0]) != "be" and _HAVING.isdisjoint(acts)
    if is_an_act and not topic.covers(words, acts):
        return False  # "No visits" is not a no to "Do you object to visits?".
    several = "or" in main and not topic.covers(words, topic.content)
    bounded = word_set("over under above below than").intersection(main) - set(words)
    return not (several or bounded or (topic.subject == "group" and "i" in words))


def _to_a_denial(topic: Topic, words: list[str], *, confirms: bool) -> bool | None:
    """To "Are you unable to drive?", "I can drive" is no and "I cannot drive" is yes."""
    at, *more = (at for at, word in enumerate(topic.words) if word in DENIALS)
    subject = stems(frames_of(topic)[0].subjects[0])
    lead = set(content_of(topic.words[:at])) - _FRAMING - topic.person - subject
    denials = [word for word in words if word in DENIALS]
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
    if topic.asks(r"are you a \S+ of "):
        return wanted[:1]  # "I am a member."
    is_predicate = len(words) == 1 and len(wanted) == 2 and stem(topic.words[0]) in ("be", "have")
    is_predicate |= stem(words[0]) in frames_of(topic)[0].verbs and is_past(words[0])
    is_predicate |= words[0] == "there" and stem(topic.words[0]) == "do" and topic.has("have")
    if (is_predicate or words[0] in ("it", "they")) and topic.asks(r"\S+ (?:the|your|this) "):
        wanted = wanted[1:]
    if words[0] in ("i", "we") and "have" in words and wanted[:1] in (["home"], ["hous"]):
        wanted = wanted[1:]
    if words[:2] == ["we", "have"] and topic.words[-3:] == ("in", "your", "home"):
        wanted = wanted[:-1]
    if {"it", "one"} & set(words[2:]) and not topic.sets_a_limit:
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
    is_negative = NEGATIONS.intersection(topic.main_clause) and "able" not in topic.words
    if is_negative and not is_about_truth:
        return None  # "No, I have not" may agree with "Have you never been ill?".
    if DENIALS.intersection(topic.main_clause) and (verbs[0] not in asked or words[-1] == "it"):
        return None  # "I do not have it" is a yes to "Are you without insurance?".
    if topic.subject == "group" and denies and "i" in words:
        return None
    is_of_having = asked[:1] == ["have"] and topic.tense == "present"
    also = {
        "do": is_of_having,
        "be": "there" in words and "have" in asked,
        "have": topic.has("hold"),
    }
    agrees = verbs[0] in asked or not asked or confirms or also.get(verbs[0])
    return not denies if agrees else None
