"""Whether the words around an amount say a story's question back: "she had 12 at first".

A story has several people and moments, so this is stricter than `echo`: the same people, verb and
time must come in the same order. Any word beyond that could change the meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from askfirst.problem import Variable
from askfirst.readers.english.plain.lexicon import PRONOUN_FOR
from askfirst.readers.literals import tidy
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.words import stem, words_of

_LEAD_IN = re.compile(r"^(?:it|that|the answer) (?:is|was)\b")
_TIMES = {
    "start": re.compile(
        r"\b(?:at first|(?:at|in) the (?:start|beginning|outset)|to (?:begin|start) with"
        r"|originally|initially|before$|already(?= had))\b"
    ),
    "end": re.compile(r"\b(?:now|left over|(?<!who )left$|(?:at|in) the end|still)\b"),
    "all": re.compile(r"\b(?:in all|altogether)\b"),
}
_REWORDINGS = [
    (re.compile(r"\b(?:start|started|begin|began)(?: out| off)? with (?=\S)"), "at first had "),
    (re.compile(r"\b(?:start|begin) with$(?<!to start with)(?<!to begin with)"), "have at first"),
    (re.compile(r"^the total (?:is|was) (.*)"), r"\1 in all"),
]
_OPENING_STATE = re.compile(r"\b(?:did (?:the )?\S+ have|were there(?: in (?:the|an?) \S+)?)$")
"""A question about what there was, which names no later time, is about the start."""
_IN_ALL = re.compile(r"how many ([a-z ]+) are there altogether")
_DONE_TO = re.compile(r"how many ([a-z -]+) ((?:are|were) (?!left|there)[a-z]+)")
_SAME = {"i": "you", "we": "you", "me": "you", "my": "your", "our": "your"}
_BE = ("am", "is", "are", "was", "were")
_AUXILIARIES = (*_BE, "do", "does", "did", "has", "have", "had", "will", "can")
_PAST = ("was", "were", "did", "had")
_EMPTY = (*_BE, "do", "does", "did", "the", "a", "an", "there", "exactly", "only", "just")
_PREPOSITIONS = ("to", "from", "on", "in", "at", "for", "during", "with", "away", "into")
_ESSENTIAL = {"more", "fewer", "less", "than", "each", "every", "per", "times", "not"}
_PRONOUNS = {"he": "male", "him": "male", "she": "female", "her": "female"}


def says_back(prompt: Prompt, before: list[str], after: list[str]) -> bool:
    """Whether these words, around an amount, add nothing to the question."""
    reply = _reworded(_LEAD_IN.sub("", " ".join([*before, "#", *after])))
    question = _reworded(" ".join(words_of(prompt.question)))
    return any(_says_back(reply, asked) for asked in _wordings(prompt.variable, question))


def _wordings(variable: Variable, question: str) -> Iterator[str]:
    """The question and, if it asks for a story's total count, that in the story's tense and verb.

    Where the story asks "How many adult tickets were sold?", the tickets in all are those sold.
    """
    yield question
    if variable.family == "missing_total_count" and (total := _IN_ALL.fullmatch(question)):
        things = total[1]
        yield f"how many {things} were there in all"
        goal = _DONE_TO.fullmatch(tidy(variable.source.text) if variable.source else "")
        if goal and goal[1].endswith(f" {things}"):
            yield f"how many {things} {goal[2]} in all"


def _says_back(said: str, question: str) -> bool:
    """Whether the words around an amount say what the question does, or the first part of that."""
    reply, reply_times = _without_times(said.replace("#", ""))
    asked, asked_times = _without_times(question)
    if not asked_times and _OPENING_STATE.search(question):
        asked_times = {"start"}
    if not reply_times <= asked_times:
        return False
    if not reply or not asked:
        return not reply
    head, clause = _divided(asked)
    if _states_another_time(reply, clause, reply_times, asked_times):
        return False
    told, wanted = _content(reply), _content(clause)
    for word in _ESSENTIAL.intersection(head):
        if word not in reply:
            return False
        told.remove(stem(word))
    return any(_begins(option, wanted) for option in _with_people(told, wanted, clause))


def _without_times(text: str) -> tuple[list[str], set[str]]:
    times = set()
    for name, pattern in _TIMES.items():
        text, found = pattern.subn(" ", text)
        if found:
            times.add(name)
    return text.replace(",", " ").split(), times


def _divided(asked: list[str]) -> tuple[list[str], list[str]]:
    """The words that ask ("how many red apples"), and the clause that they ask about."""
    first = next((place for place, word in enumerate(asked) if word in _AUXILIARIES), None)
    if first is None or "who" in asked[:first] or "that" in asked[:first]:
        first = 3
    return asked[:first], asked[first:]


def _states_another_time(
    reply: list[str], clause: list[str], reply_times: set[str], asked_times: set[str]
) -> bool:
    """What someone has is not what they had; and "had" alone does not mean "had left"."""
    stated = [word in _PAST for word in reply if word in _AUXILIARIES]
    asked = [word in _PAST for word in clause if word in _AUXILIARIES]
    if not stated or not asked or ("all" in reply_times and "there" in clause):
        return False
    return stated[0] != asked[0] or (stated[0] and "end" in asked_times - reply_times)


def _content(words: list[str]) -> list[str]:
    return [stem(_SAME.get(word, word)) for word in words if word not in _EMPTY]


def _with_people(said: list[str], wanted: list[str], clause: list[str]) -> Iterator[list[str]]:
    """The reply as it is, and with its pronouns standing for the people in the question."""
    yield said
    if len(said) < 2 or said[0] not in ("he", "she", "they") or said[1] not in wanted:
        return
    verb = wanted.index(said[1])
    names = [word for word in clause if word not in _EMPTY]
    subject, others = names[:verb], names[verb + 1 :]
    if said[0] == "they":
        if not subject or "and" in subject or subject[-1].endswith("s"):
            yield [*wanted[:verb], *said[1:]]
        return
    if len(subject) != 1 or subject[0] in ("they", "you"):
        return
    meant, gender = _PRONOUNS[said[0]], _gender(subject[0])
    alone = not others or (others[0] in _PREPOSITIONS and not {"to", "from"} & set(others))
    if alone and gender in (meant, None):
        yield [wanted[0], *said[1:]]
    # With a second person in the question, only their genders can show who is who.
    elif others and gender == meant and (second := _gender(others[-1])) not in (meant, None):
        objects = (wanted[-1] if _PRONOUNS.get(word) == second else word for word in said[1:])
        yield [wanted[0], *objects]


def _gender(word: str) -> str | None:
    return _PRONOUNS.get(PRONOUN_FOR.get(word, word))


def _begins(said: list[str], wanted: list[str]) -> bool:
    """Whether `said` is all of `wanted`, or lacks only a closing phrase such as "to Ann"."""
    rest = list(wanted)
    for word in said:
        if rest[:1] == ["to"] and word != "to":
            del rest[0]
        elif word == "to" and rest[:1] != ["to"]:
            continue
        if not rest or rest.pop(0) != word:
            return False
    essential = {stem(word) for word in _ESSENTIAL}
    return not rest or (rest[0] in _PREPOSITIONS and not essential.intersection(rest))


def _reworded(text: str) -> str:
    text = text.replace(" 's", "'s")
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    return text
