"""A reply in the current language: what it says in place of a value, or the value by type."""

from __future__ import annotations

import re
from contextlib import suppress

from askfirst.language import tr
from askfirst.problem import OTHER, Value
from askfirst.problem.display import show
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.choices import read_choice as read_english_choice
from askfirst.readers.replies.data import from_json
from askfirst.readers.replies.languages.bounds import read_on_a_line
from askfirst.readers.replies.languages.choices import (
    by_place,
    named_choice,
    read_choice,
    read_choices,
)
from askfirst.readers.replies.languages.dates import read_moment
from askfirst.readers.replies.languages.numbers import read_signed
from askfirst.readers.replies.languages.vocabulary import after, plain, vocabulary
from askfirst.readers.replies.outcomes import Doubt, Given, Reply, Unsure, WantsHelp
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.texts import read_text

MAX_CHARACTERS = 300
"""A longer reply can only be text, or choices given exactly."""
_WORDS_IN_A_NAME = 4
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def meaning_of(text: str) -> str | None:
    """The key in the table `says` of a reply that is a set phrase, such as "yes" or "skip"."""
    if len(text) > MAX_CHARACTERS:
        return None
    words = vocabulary()
    said, asks = re.subn(r" ?\?", "", plain(text))
    meaning = words.meanings("says").get(words.without("courtesy", said).replace(" ,", ""))
    return None if asks and meaning != "why" else meaning if said else "why" if asks else None


def is_negative(prompt: Prompt) -> bool:
    """Whether the question's main clause has a "not", so that yes and no could each mean either."""
    words = vocabulary()
    question = prompt.question if prompt.variable.ask else prompt.variable.label
    for at, word in enumerate(plain(question).split()):
        if word in words.phrases("words", "denial"):
            return True
        # The "que" of "est-ce que" and of "es cierto que" opens the question itself.
        if at > 2 and word in words.phrases("words", "clause"):
            break
    return False


def read_words(prompt: Prompt, value: Value) -> Reply:
    """What text, or a program's value for a choice, says."""
    variable = prompt.variable
    if not isinstance(value, str):
        if variable.many:
            return Given(read_choices(prompt, "", value if isinstance(value, tuple) else (value,)))
        return Given(value if variable.open else read_choice(prompt, "", show(value)))
    is_a_time = prompt.origin == "rulebook" and variable.shape in ("time", "datetime")
    is_free = (variable.type in ("text", "any") or variable.open) and not is_a_time
    named = named_choice(prompt, value)
    meaning = None if named or prompt.as_written else meaning_of(value)
    if variable.secret and meaning_of(value) == "why":
        return WantsHelp()
    if meaning in ("skip", "unsure", "why"):
        return WantsHelp() if meaning == "why" else Unsure()
    if variable.nullable and not named and not prompt.as_written and plain(value) == "null":
        return Given(None)
    if variable.open and not named and meaning in ("other", "none") and prompt.asked:
        return Given(OTHER)
    if is_free and not named and not (variable.open and by_place(prompt, plain(value))):
        return Given(_free(prompt, value, meaning))
    if len(value) > MAX_CHARACTERS and not (named or value.startswith("[")):
        raise NoFit(tr("{said} is too long to read.", said=quoted(value)))
    said = vocabulary().without("courtesy", plain(value[:MAX_CHARACTERS]))
    if is_a_time:
        return Given(read_moment(prompt, value))
    if variable.many:
        return Given(read_choices(prompt, said, value))
    if variable.type == "boolean" and not named:
        return Given(_truth(prompt, value, meaning))
    if variable.type == "choice" or named:
        return Given(read_choice(prompt, said, value))
    return read_on_a_line(prompt, said, value)


def _truth(prompt: Prompt, typed: str, meaning: str | None) -> bool:
    if not prompt.asked and typed in ("0", "1"):
        return typed == "1"
    if meaning not in TRUTHS:
        raise NoFit(tr("{said} is not yes or no.", said=quoted(typed)))
    if prompt.asked and meaning in ("yes", "no") and is_negative(prompt):
        message = tr("To a question with “not” or “never”, {said} could mean either.")
        raise NoFit(message.format(said=quoted(typed)))
    return TRUTHS[meaning]


def _free(prompt: Prompt, typed: str, meaning: str | None) -> Value:
    """Text as it is, or as the rules spell it. With no declared type, whatever it spells."""
    variable, text = prompt.variable, typed.strip() if prompt.asked else typed
    if variable.type == "any":
        if meaning_of(text) in ("true", "false"):
            return meaning_of(text) == "true"
        if text.startswith(('"', "[", "{")):
            return from_json(text)
        if re.fullmatch(r"-?(?!0\d)\d[\d.,\s]*", text):
            number = read_signed(plain(text), prompt.decimal, coarse=False)
            if number is None:
                raise NoFit(tr("{said} could not be read as a number.", said=quoted(typed)))
            return number
    known = {word: word for word in prompt.compared.words}
    known |= {each.label: str(each.value) for each in variable.choices}
    said = plain(text[:MAX_CHARACTERS])
    if variable.open and len(text) > 2 and text[0] == text[-1] == '"':
        return text[1:-1]
    if text in known:
        return known[text]
    if len(alike := {value for word, value in known.items() if plain(word) == said}) == 1:
        return alike.pop()
    text = text.casefold() if prompt.compared.with_facts and prompt.origin == "rulebook" else text
    if not prompt.asked:
        return _unless_misspelt(prompt, text) if known and text.strip() else text
    remark = tr("{said} may be a remark rather than the answer itself.", said=quoted(typed))
    if len(within := {v for word, v in known.items() if f" {plain(word)} " in f" {said} "}) == 1:
        raise Doubt(within.pop(), remark)
    name = next(after(vocabulary().phrases("words", "name"), said), None)
    if name and len(name.split()) <= _WORDS_IN_A_NAME:
        for start in (found.start() for found in re.finditer(r"(?<=\s)\S", text[:MAX_CHARACTERS])):
            if plain(text[start:]) == name:
                return _free(prompt, text[start:], None)
    if meaning or text.endswith("?") or (known and not variable.pattern):
        reason = tr("{said} is not an answer that the rules name.", said=quoted(typed))
        raise Doubt(text, reason if known and not meaning else remark)
    return text


def _unless_misspelt(prompt: Prompt, text: str) -> str:
    """A given text that the rules do not name, if it is no near miss for one that they do."""
    with suppress(NoFit):
        if (read_english_choice if prompt.variable.open else read_text)(prompt, text) == text:
            return text
    raise NoFit(tr("{said} is not an answer that the rules name.", said=quoted(text)))
