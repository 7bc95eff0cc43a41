"""A choice inside a short phrase ("I booked economy"), and what only comes close to one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from askfirst.problem import Choice, Value
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    NEGATIONS,
    VALUE,
    content_of,
    is_past,
    stem,
    stem_set,
    stems,
    word_groups,
    word_set,
    words_of,
)

_KINDS = stem_set(
    "one option class level plan tier type kind size category package cover version band"
)
_DETAILS = stem_set(
    """fulltime parttime happily fully completely strictly all pure very quite pretty fairly always
    definitely throughout into via through outside"""
)
"""They change nothing about a choice, unless the choices themselves turn on them."""
_GOES_WITH = {
    stem(word): stems(others)
    for word, *others in word_groups(
        """refund full, right side, petrol unleaded, diesel engine, garage locked, wasp nest,
        bedroom upstairs downstairs main spare master"""
    )
}
"""A word of a choice, and others that add nothing beside it."""
_SIZES = {"s": "small", "m": "medium", "med": "medium", "l": "large"}
_POINTING = word_set("first second third last next other same top bottom middle right wrong")
_FAMILIES = {
    stem(word): stem(family[0])
    for family in word_groups(
        """own owner homeowner, rent tenant renter, widow widower, partner partnership,
        student study, smoke smoker, marry marriage, retire retirement, cheque check,
        electricity electric, condo condominium, apartment flat, driveway drive, street road,
        phone telephone, vegetarian veggie, first 1st, second 2nd, third 3rd,
        bike bicycle cycle, terraced terrace, repair fix mend, replace replacement,
        barbecue barbeque bbq, collect collection, deliver delivery, cancel cancellation,
        text sms, post postal, automatic auto, mouse mice"""
    )
    for word in family
}
_ANOTHER_STATE = re.compile(
    r"\b(?:retir|divorc|separat|marry|employ)ing\b|\bi (?:retire|employ)\b"
    r"|\b(?:have|with) (?:an? )?(?:student|widow|tenant|lodger|carer|employee)s?$"
)
"""Someone who is retiring is not retired, and someone who has a lodger is not one."""
_SUBJECTS = (["i"], ["we"], ["he"], ["she"], ["they"])
_UNTELLING = NEGATIONS | {"and"}
_BOUNDS = word_set(
    "or more less fewer over under above below older than least most without former ex semi"
)
"""A name with one of these in it is read only in full."""


def in_a_phrase(prompt: Prompt, said: str) -> list[Value]:
    """The choices that the reply names most fully, with nothing else in it but an echo."""
    words = list(words_of(said))
    if words[:2] == ["yes", ","]:
        del words[:2]
    state = _ANOTHER_STATE.search(" ".join(words))
    if state and not prompt.topic.has("have", "with", "who", "plan", "why", "reason"):
        return []
    choices = () if said.endswith("?") or not words else prompt.variable.choices
    uses = Counter(root for choice in choices for root in set(_roots(words_of(choice.label))))
    light = _KINDS | (set() if _DETAILS & uses.keys() else _DETAILS)
    nones = [c.value for c in choices if words_of(c.label) == ("none",)]
    if nones and _denies_the_topic(prompt.topic, words):
        return nones
    if prompt.topic.has("job", "employment", "work"):
        light |= stem_set("contract position role") - uses.keys()
    light |= {each for root in uses for each in _GOES_WITH.get(root, ())} - uses.keys()
    is_which = prompt.topic.words[:1] == ("which",)  # "The right knee", to "Which knee hurts?".
    light |= {"again", *content_of(prompt.topic.words[1:2] * is_which)} - uses.keys()
    if prompt.topic.words[:1] == ("how",) and prompt.topic.words[-2:-1] == ("to",):
        light |= stems(prompt.topic.words[-1:]) - uses.keys()  # "A postal vote".
    if {"small", "medium", "larg"} <= uses.keys() and words[-1:] and "extra" not in words:
        words[-1] = _SIZES.get(words[-1], words[-1])
    if len(words) == 3 and words[::2] == ["the", "one"] and (pointed := _pointed_at(prompt, words)):
        return pointed
    matches: dict[int, list[Value]] = {}
    for choice in choices:
        names = map(words_of, names_of(choice))
        if size := max(_match(prompt.topic, words, name, light, uses) for name in names):
            matches.setdefault(size, []).append(choice.value)
    return matches[max(matches)] if matches else []


def _pointed_at(prompt: Prompt, words: list[str]) -> list[Value]:
    """ "The mushroom one" points into the list that was shown, at the only choice with the word."""
    names = {choice.value: words_of(choice.label) for choice in prompt.variable.choices}
    found = [value for value, name in names.items() if words[1] in name]
    is_plain = len(found) == 1 and (_BOUNDS | NEGATIONS).isdisjoint(names[found[0]])
    is_telling = bool(content_of(words[1:2])) and words[1] not in _POINTING and words[1].isalpha()
    return found if is_plain and is_telling and prompt.asked and not prompt.variable.open else []


def _denies_the_topic(topic: Topic, words: list[str]) -> bool:
    """As "no pain" does to "How bad is the pain?"."""
    rest = [word for word in words if word not in ("no", "not")]
    denied = content_of(rest)
    is_topic = len(denied) == 1 and topic.covers(rest, topic.content[-1:]) and "no" in words
    return is_topic and len(words) - len(rest) == 1 and not unaccounted(topic, rest)


def _match(
    topic: Topic, words: list[str], name: Sequence[str], light: frozenset[str], uses: Counter[str]
) -> int:
    """How well the reply names a choice, or 0. `uses` counts the choices that have a word."""
    telling = _roots(name)
    light |= {"and"} & set(name)
    if set(_roots(words)) & uses.keys() - {*telling, *_roots(topic.words), *light}:
        return 0  # It has a word of another choice.
    for at in range(len(words) - len(name) + 1 if name else 0):
        if words[at : at + len(name)] == list(name):
            around = [*words[:at], VALUE, *words[at + len(name) :]]
            is_verb = words[at - 1 : at] in _SUBJECTS
            if not is_verb and not unaccounted(topic, around, light):
                return 2 * len(telling) or 2
    rest = [word for word in words if word not in NEGATIONS]
    if len(words) - len(rest) != len([word for word in name if word in NEGATIONS]):
        return 0
    own = [word for word in rest if set(_roots([word])) & set(telling)]
    said = _roots(own)
    needed = [root for root in telling if root not in topic.stems | _KINDS] or telling
    missing = [root for root in needed if root not in said]
    # The start of a name will do if it is two words, or if the rest does not tell it from others.
    enough = said == telling[: len(said)] and (len(said) > 1 or all(uses[r] > 1 for r in missing))
    enough = (enough and uses[said[0]] == 1) if said else False
    enough |= len(said) > 1 and said == telling[-len(said) :] and all(uses[r] == 1 for r in said)
    if not said or (missing and not (enough and _BOUNDS.isdisjoint(name))):
        return 0
    if "only" in name and "only" not in words and any(uses[root] > 1 for root in said):
        return 0
    if {"to", "from", "than"} & set(name) and said != [root for root in telling if root in said]:
        return 0
    if {"i", "me", "my"} & set(name) and {"they", "he", "she"} & set(words):
        return 0
    first, last = rest.index(own[0]), max(at for at, word in enumerate(rest) if word in own)
    between = set(content_of(rest[first:last])) - stems(own) - light
    is_over = is_past(own[0]) and rest[first - 1 : first] in _SUBJECTS and topic.tense != "past"
    if between or is_over or unaccounted(topic, [*rest[:first], VALUE, *rest[last + 1 :]], light):
        return 0
    return 2 * len(said) - bool(missing)


def _roots(words: Sequence[str]) -> list[str]:
    """The stems of the telling words, with those of one family made the same."""
    plain = [re.sub(r"(?<=\w{4})(?<!part)(?<!hard)(?<!near)(?<!most)ly$", "", w) for w in words]
    return [_FAMILIES.get(each, each) for each in content_of(plain) if each not in _UNTELLING]


def names_of(choice: Choice) -> list[str]:
    """What a choice goes by: its label, that without its brackets, and its value."""
    plain = re.sub(r" ?\([^()]*\)", "", choice.label)
    either = re.fullmatch(r"(?:an? )?([a-z]{4,}) or (?:an? )?([a-z]{4,})", plain, re.IGNORECASE)
    parts = either.groups() if either and _BOUNDS.isdisjoint(either.groups()) else ()
    return [choice.label, plain, *parts, *([choice.value] if isinstance(choice.value, str) else [])]


def is_near(said: str, name: str) -> bool:
    """Whether tidy text is a slip for a name, a part of it, or a phrase with the name in it."""
    from difflib import SequenceMatcher

    if not said or not name or len(said) > 10 * len(name) + 100:
        return False
    if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", said) and (len(name) > 1 or said[0] == name):
        return True
    for short, long in ((said, name), (name, said)):
        initials = "".join(word[0] for word in long.split() if word not in ("of", "and", "the"))
        if len(initials) > 1 and initials.isalpha() and short in (initials, f"{initials}a"):
            return True  # "UK" for "United Kingdom", and "USA" for "United States".
    if name[0].isalpha() and name[-1].isdigit() and re.match(rf"{re.escape(name)}[a-z]", said):
        return True  # "SW1A 1AA" is in SW1.
    if re.sub(r"\d", "", said) == re.sub(r"\d", "", name):
        return False  # Codes such as A101 and A102 are meant to differ.
    if len(said) > 2 and (name.startswith(said) or said in name.split()):
        return True
    likeness = SequenceMatcher(None, said, name).ratio()
    slipped = sorted(said) == sorted(name) and len(name) > 2
    return slipped or likeness >= (
        0.75 if said[0] == name[0] or len(said) - len(name) in (0, -1) else 0.9
    )
