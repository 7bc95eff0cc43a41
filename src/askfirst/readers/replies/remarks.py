"""What people say instead of an answer, and the courtesies and hedges that they put around one."""

from __future__ import annotations

import re

from askfirst.readers.replies.words import (
    GROUPS,
    NEGATIONS,
    PEOPLE,
    is_too_long,
    without,
    word_set,
    words_of,
)

_OPENING = re.compile(
    r"^(?:(?:oh+|ah+|well|so(?! far)|u+m+|u+h+|e+r+m*|h+m+|sorry|actually|hi|hello|honestly|sadly|"
    r"unfortunately|let me (?:see|check)|let'?s see|i'?m afraid(?! so| not$)|"
    r"(?:ok(?:ay)?|right|alright)(?=,| so))"
    r"[,.!… ]+)+(?=\S)"
)
PICTURES = "[\U0001f300-\U0001f43e\U0001f600-\U0001f60a\U0001f680-\U0001f6a4🙂🙏😞😢😭🥰❤]\ufe0f?"
"""Emoji of things and of plain moods. One that doubts or denies, as a shrug does, is not here."""
_CLOSING = re.compile(
    r"(?<=\S)(?:[,.! ]+(?:thanks?(?: you)?(?: very much| a lot)?|thx|ty|ta|cheers|please|pls|plz"
    r"|lol|haha+|sorry|actually|unfortun[ae]te?ly|sadly|thankfully|luckily|(?<!not )really|tbh"
    r"|(?<!^that )(?:is|would be|will be) (?:fine|good|great|best|nice|lovely|perfect|ideal"
    r"|easiest)(?: for (?:me|us))?"
    r"|i'?m afraid|mate|sir|madam|ma'?am|doc|of course|as (?:always|usual)|obviously"
    r"|touch wood|thank (?:god|goodness)|to be (?:exact|precise|honest)|[:;]-?[)(d])"
    rf"|[,.! ]*{PICTURES})+[.!]*$"
)
_DOES_NOT_KNOW = re.compile(
    r"(?:i |we |i'?m |i am |i'?ve )?(?:really |honestly |just )?"
    r"(?:(?:don'?t|do not|can'?t|cannot) (?:really )?(?:know|remember|recall|say|tell)"
    r"|(?:have )?no (?:idea|clue)|haven'?t (?:got )?a clue|forg[eo]t|who knows"
    r"|not (?:really |too |quite )?(?:sure|certain)|unsure|dunno|idk|dk|skip|unknown"
    r"|(?:would |i'?d )?(?:rather|prefer) not(?: to)?(?: say| answer)?"
    r"|(?:don'?t|do not) want to (?:say|answer)|not telling|no comment|none of your business"
    r"|not known|it doesn'?t say)(?: that| it| yet| this(?: one)?| exactly| offhand)?|\?+"
)
_WANTS_HELP = re.compile(
    r"(?:but |and )?(?:why(?: is that| not| though)?|how come|what for|what|huh|eh|pardon|meaning"
    r"|help(?: me)?|come again|(?:please )?(?:explain|clarify)(?: that| this)?)"
    r"|(?:but |and )?why (?:do|does|are|is|would|should|must|d'?you|you|ask)\b"
    r".*\b(?:need|ask|want|know|matter|relevant|important|necessary|care|tell|answer|give)\w*.*"
    r"|why ask\w*.*|what (?:do|does|did|is|'?s)\b.*\bmean[st]?\b.*"
    r"|what(?: is|'?s) (?:this|that|it) for"
    r"|what do you (?:need|want) .*for|what (?:counts|qualifies)\b.*|how do you mean"
    r"|(?:can|could|would) you (?:please )?(?:explain|clarify|rephrase|repeat)\b.*"
    r"|(?:i )?(?:don'?t|do not) (?:understand|get|follow)(?: it| that| this| the question)?"
    r"|(?:i'?m |i am )?(?:not sure|don'?t know|i don'?t know) what (?:you|that|this) means?"
)
_QUESTION = re.compile(
    r"(?!(?:can|could) i (?:have|get|pay(?=[^?]*$))\b"
    r"|when (?:i|we|he|she|they) (?:was|were)\b[^?]*$)"
    r"(?:(?:why|what|which|who|how|when|where)s?\b(?! about)"
    r"|(?:do|does|did|is|are|should|shall|can|could|would|will) (?:i|you|we|it|that|this|my|the)\b"
    r"|you mean\b|as in\b).*"
)
_REQUEST = re.compile(r"(?:please )?(?:can|could) you (?:please )?(?=[^?]*$)")
_HEDGES = re.compile(
    r"\b(?:about|around|roughly|approx(?:imately|\.)?|circa|maybe|perhaps|probably|or so"
    r"|give or take|more or less|i (?:think|guess|believe|reckon|suppose)|i'?d (?:say|guess)"
    r"|something like|or thereabouts|on average|usually|normally|typically)(?![a-z])"
    r"|(?:(?<=\d)|(?<=\dk)|[ -])ish\b|[~≈]|\?+$"
)
_ROUGH = re.compile(
    r"\b(?:about|around|roughly|approx|circa|or so\b|give or take|more or less|something like"
    r"|thereabouts)|(?<![a-z])ish\b|(?<=\dk)ish\b|[~≈]"
)
_QUALIFYING = word_set(
    """but if or unless though except plus minus and more less over under each every per net gross
    was were used will would last next before after until from soon between half"""
).union(NEGATIONS, PEOPLE, GROUPS)
PLACEHOLDERS = ("n/a", "na", "-", "--", "—", "tbc", "tbd", "pass", "not applicable", "nan", "#n/a")
NULLS = ("null", "none", "nothing", "no value", "empty", "blank", "n/a", "not applicable")


def without_courtesies(said: str) -> str:
    """Tidy text without its "well," and "thanks", its quotes and its full stop."""
    if is_too_long(said):
        return said
    said = _CLOSING.sub("", _OPENING.sub("", said))
    said = re.sub(r"(?<![.!])[.!]+$", "", said).strip("*` ")
    return said[1:-1] if len(said) > 2 and said[0] == said[-1] in "\"'" else said


def does_not_know(said: str) -> bool:
    """Whether tidy text says that the user cannot or will not answer."""
    return bool(_DOES_NOT_KNOW.fullmatch(said) or _DOES_NOT_KNOW.fullmatch(said.rstrip("? ")))


def asks_why(said: str) -> bool:
    """Whether tidy text asks why the question is put, or what it means."""
    return bool(_WANTS_HELP.fullmatch(said.rstrip("?! ")))


def is_a_question(said: str) -> bool:
    """Whether tidy text asks something, such as "does that include tips", with its "?" or not."""
    return bool(_QUESTION.fullmatch(said))


def requested(said: str) -> str:
    """What tidy text asks to have done, as "can you fix it" does; or nothing."""
    found = _REQUEST.match(said)
    return said[found.end() :] if found else ""


def is_harmless(said: str) -> bool:
    """Whether a tidy remark is free of figures, denials, limits, other people and other times."""
    return all(word.isalpha() and word not in _QUALIFYING for word in words_of(said))


def is_rough(said: str) -> bool:
    """Whether tidy text calls its value an estimate, as "about" does and "I think" does not."""
    return bool(_ROUGH.search(said))


def without_hedges(said: str) -> str:
    """Tidy text without its "about" and "I think"."""
    return said if is_too_long(said) else without(_HEDGES, said).strip(", ")
