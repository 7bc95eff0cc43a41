"""Whether some words of a reply name the same person or thing as a phrase of the question."""

from __future__ import annotations

from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    DETERMINERS,
    GROUPS,
    PEOPLE,
    Words,
    also_said,
    is_plural,
    stem,
    stem_set,
    stems,
    word_set,
)

TURNING = stem_set(
    """miss fail stop quit lose lack avoid refuse skip cancel forget difficulty trouble remain
    outstanding overdue arrears unpaid free off up down increase decrease rise change other extra
    additional previous former ex second"""
)
"""Words on which the whole sense of a question turns, so that a reply may not leave them out."""
_PEOPLE = stems(PEOPLE)
_PERSONAL = stem_set("earn wage salary income age old weigh born work")
_MEASURES = stem_set("level measurement payment amount reading size date number address fare fee")
"""Nouns that may go unsaid: "my waist" for "your waist measurement"."""
_WOMEN = word_set("wife girlfriend daughter mother mum mom sister she her")
_MEN = word_set("husband boyfriend son father dad brother he him his")
_THIRD = word_set("he him his she her they them their")
_UNSAID = DETERMINERS | {"any", "some", "this"}


def is_mention(topic: Topic, said: Words, asked: Words) -> bool:
    """Whether `said` is `asked` with its person changed, a pronoun for it, or it in short."""
    if not said or not asked:
        return said == asked
    if asked[0] in ("you", "i", "yourself") or GROUPS.intersection(asked[:2]):
        return _is_the_user(topic, said, asked) or _is_short_for(topic, said, asked)
    if asked in (("we",), ("us",)) and asked[0] in topic.words:
        return said == ("you",)  # "Which bin did we miss?"
    if len(said) == 1 and _stands_for(topic, said[0], asked):
        return True
    if "'s" in asked:
        at = asked.index("'s")
        owner, asked = asked[:at], asked[at + 1 :]
        if "'s" in said:
            at = said.index("'s")
            return is_mention(topic, said[:at], owner) and _is_short_for(
                topic, said[at + 1 :], asked
            )
        owned = said[0] not in DETERMINERS - {"the", "its"} or _stands_for(topic, said[0], owner)
        return owned and _is_short_for(topic, said, asked)
    if said[0] in ("his", "her", "their") and (topic.subject != "other" or asked[0] == "your"):
        return False
    if said[0] in ("this", "that") and {"a", "an", "any", "last", "next"} & set(asked):
        return False
    if said[0] == "your" or (said[0] in ("my", "our") and asked[0] in _THIRD):
        return False
    if said[0] == "our" and topic.subject == "user" and _is_personal(topic):
        return False
    if said[0] == "my" and topic.subject == "group" and not {"home", "house"} & set(said):
        return False
    return _is_short_for(topic, said, asked)


def _is_personal(topic: Topic) -> bool:
    """Whether each member of a household has their own answer. "A working alarm" is no job."""
    return bool(_PERSONAL & topic.allowed) and " a working " not in topic.text


def _is_the_user(topic: Topic, said: Words, asked: Words) -> bool:
    if said in (("we",), ("us",)):
        return topic.subject != "user" or not _is_personal(topic)
    alone = asked[0] in ("you", "i", "yourself") and topic.subject != "group"
    if said in (("me",), ("myself",)):
        return asked in (("you",), ("yourself",))
    if said == ("i",):
        return alone or topic.variable.type == "boolean"
    return said == ("it",) and asked[0] in DETERMINERS and len(asked) > 2


def _stands_for(topic: Topic, word: str, asked: Words) -> bool:
    """Whether a pronoun suits the phrase."""
    head = asked[-1]
    is_person = stem(head) in _PEOPLE | topic.person or head in _THIRD
    is_payer = head in topic.words[:-1] and topic.has("charge", "pay", "cover", "offer", "employ")
    is_person |= is_payer and (head.endswith(("er", "or")) or not topic.has(*PEOPLE))
    if word in ("they", "them", "their"):
        return (
            is_person
            or is_payer
            or is_plural(head)
            or asked[0] == "each"
            or topic.variable.type == "boolean"
        )
    if word in _THIRD:
        return is_person and head not in (_MEN if word in _WOMEN else _WOMEN)
    if word in ("it", "that", "this", "mine", "ours"):
        if word == "ours" and _is_personal(topic):
            return topic.subject == "group"
        return head != "there" and (word not in ("mine", "ours") or topic.subject != "other")
    if word == "one" and topic.variable.type not in ("boolean", "choice"):
        return False
    return word in ("one", "any", "some", "anything") and head not in ("it", "that", "there")


def _is_short_for(topic: Topic, said: Words, asked: Words) -> bool:
    """The same words in the same order, with the noun itself among them."""
    told = [stem(word) for word in said[said[0] in _UNSAID :]] if said else []
    full = [stem(word) for word in asked if word not in _UNSAID]
    if not told or not full:
        return False
    if len(told) > 1 and told[-1] == "one":
        told[-1] = full[-1]
    kept = []
    for word in full:
        is_same = told and (told[0] == word or told[0] in also_said([word]) & topic.allowed)
        kept.append(bool(is_same))
        told = told[1:] if is_same else told
    if "and" in full and topic.variable.type != "boolean":
        return not told and all(kept)
    heads = [at for at, word in enumerate(full) if full[at + 1 : at + 2] in ([], ["or"])]
    heads += [at for at, word in enumerate(full) if word.endswith("est") and word != "interest"]
    heads += [at - 1 for at in range(1, len(full)) if full[at] in _MEASURES | {"gross", "net"}]
    return not told and any(kept[at] for at in heads)
