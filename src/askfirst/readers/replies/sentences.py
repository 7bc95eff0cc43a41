"""A reply given as a sentence: "she had 12 at first".

A sentence is accepted only when, apart from one amount, it says nothing but the question back: the
same people, verb and time, in the same order. Any word beyond that could change its meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from askfirst.problem import Number, Variable
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.english.words.lexicon import GENDERS, NAMES, look_up
from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies.quantities import is_too_long, read_quantity

_LEAD_IN = re.compile(
    r"(?:(?:oh|ah|well|ok|okay|sorry|so|um),? )*"
    r"(?:(?:it|that|the answer)(?:'s| is| was) |its )?(?:exactly |just |only )?"
)
_FAULTS = {
    r"\b(?:not|never|no longer)\b|n't\b": "says what the amount is not",
    r"\b(?:at least|at most|up to|(?:more|less|fewer) than|over|under|above|below(?! zero)|between"
    r"|or (?:more|less|fewer)|almost|nearly)\b|[<>≤≥]|\d ?\+$": "gives a limit, not the amount",
    r"\b(?:about|around|roughly|approx\w*|maybe|perhaps|probably|think|guess|or so|some|a few"
    r"|a couple|several|lots|might)\b|ish\b|[~≈?]": "is not an exact amount",
    r"\d\D*[^\d.,]\D*\d": "has more than one number in it",
}
_TIMES = {
    "start": re.compile(
        r"\b(?:at first|(?:at|in) the (?:start|beginning|outset)|to (?:begin|start) with"
        r"|originally|initially|before$|already(?= had))\b"
    ),
    "end": re.compile(r"\b(?:now|left over|(?<!who )left$|(?:at|in) the end|still)\b"),
    "all": re.compile(r"\b(?:in all|altogether|in total)\b"),
}
_REWORDINGS = [
    (re.compile(r"\b(?:start|started|begin|began)(?: out| off)? with (?=\S)"), "at first had "),
    (re.compile(r"\b(?:start|begin) with$(?<!to start with)(?<!to begin with)"), "have at first"),
    (re.compile(r"\b(i|he|she|we|they)'(?:m|s|re)\b"), r"\1 is"),
    (re.compile(r"\b(i|we)'ve(?: got)?\b"), r"\1 have"),
    (re.compile(r"(?:\ba total of|^the total (?:is|was)) (.*)"), r"\1 in all"),
]
_OPENING_STATE = re.compile(r"\b(?:did (?:the )?\S+ have|were there(?: in (?:the|an?) \S+)?)$")
"""A question about what there was, which names no later time, is about the start."""
_IN_ALL = re.compile(r"how many ([a-z ]+) are there in all")
_DONE_TO = re.compile(r"how many ([a-z -]+) ((?:are|were) (?!left|there)[a-z]+)")
_SAME = {"i": "you", "we": "you", "me": "you", "my": "your", "our": "your"}
_BE = ("am", "is", "are", "was", "were")
_AUXILIARIES = (*_BE, "do", "does", "did", "has", "have", "had", "will", "can")
_PAST = ("was", "were", "did", "had")
_EMPTY = (*_BE, "do", "does", "did", "the", "a", "an", "there", "exactly", "only", "just")
_PREPOSITIONS = ("to", "from", "on", "in", "at", "for", "during", "with", "away", "into")
_ESSENTIAL = {"more", "fewer", "less", "than", "each", "every", "per", "times", "not"}
_PRONOUNS = {"he": "male", "him": "male", "she": "female", "her": "female"}


def read_sentence(variable: Variable, said: str, question: str, typed: str) -> Number:
    """The amount that a tidy sentence gives in answer to the tidy question."""
    if is_too_long(said):
        raise NoFit(f"{quoted(typed)} is too long. Give one number, of up to {MAX_DIGITS} digits.")
    lead_in = _LEAD_IN.match(said)
    rest = said[lead_in.end() :] if lead_in else said
    if re.search(r"\byour age\b", question):
        rest = re.sub(r"^i(?:'m| am) ", "", rest)
    if rest != said and (amount := read_quantity(variable, rest, question)) is not None:
        return amount
    wordings = list(_wordings(variable, _reworded(question.rstrip("?"))))
    for amount, before, after in _amounts(variable, _reworded(rest).split(), question):
        if any(_says_back(before, after, asked) for asked in wordings):
            return amount
    for pattern, fault in _FAULTS.items():
        if re.search(pattern, said):
            raise NoFit(f"{quoted(typed)} {fault}. Give one number, or say that you do not know.")
    if any(map(str.isdigit, said)) or said.count(" ") > 2:
        raise NoFit(f"{quoted(typed)} may be about something else. Give just the number.")
    raise NoFit(f"{quoted(typed)} is not a number.")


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


def _amounts(
    variable: Variable, words: list[str], question: str
) -> Iterator[tuple[Number, str, str]]:
    """Each run of words that is an amount, with the words before and after it."""
    for start in range(len(words)):
        for end in range(min(len(words), start + 7), start, -1):
            try:
                amount = read_quantity(variable, " ".join(words[start:end]), question)
            except NoFit:
                continue
            if amount is not None:
                yield amount, " ".join(words[:start]), " ".join(words[end:])


def _says_back(before: str, after: str, question: str) -> bool:
    """Whether the words around an amount say what the question does, or the first part of that."""
    reply, reply_times = _without_times(f"{before} {after}".strip())
    asked, asked_times = _without_times(question)
    if not asked_times and _OPENING_STATE.search(question):
        asked_times = {"start"}
    if not asked or not reply_times <= asked_times:
        return False
    if not reply:
        return True
    head, clause = _divided(asked)
    if _states_another_time(reply, clause, reply_times, asked_times):
        return False
    said, wanted = _content(reply), _content(clause)
    for word in _ESSENTIAL.intersection(head):
        if word not in reply:
            return False
        said.remove(_stem(word))
    return any(_begins(option, wanted) for option in _with_people(said, wanted, clause))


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
    return [_stem(_SAME.get(word, word)) for word in words if word not in _EMPTY]


def _stem(word: str) -> str:
    if word in ("has", "had"):
        return "have"
    readings = look_up(word)
    return readings.verb or readings.noun or word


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
    gender = NAMES.get(word) or GENDERS.get(word)
    return gender if gender in _PRONOUNS.values() else None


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
    essential = {_stem(word) for word in _ESSENTIAL}
    return not rest or (rest[0] in _PREPOSITIONS and not essential.intersection(rest))


def _reworded(text: str) -> str:
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    return text
