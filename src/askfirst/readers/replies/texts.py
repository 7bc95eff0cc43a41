"""Free text, and a value of no declared type."""

from __future__ import annotations

import re
from contextlib import suppress

from askfirst.problem import Value
from askfirst.readers.literals import NoFit, quoted, read_number, tidy
from askfirst.readers.replies.choices import read_choice
from askfirst.readers.replies.data import from_json
from askfirst.readers.replies.names import asks_for_a_name, may_be_a_remark, name_in
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.remarks import NULLS, PLACEHOLDERS, without_courtesies
from askfirst.readers.replies.words import is_too_long


def read_text(prompt: Prompt, text: str) -> Value:
    """The text, less a lead-in such as "my name is", and spelt as the rules spell it."""
    said = text.strip()
    if prompt.asked and len(said) > 2 and said[0] == said[-1] == '"':
        text = said[1:-1]
        known = (word for word in prompt.compared.words if word.casefold() == text.casefold())
        return next(known, text)
    if prompt.asked:
        text = _answer(prompt, said)
    return _as_the_rules_spell_it(prompt, text)


def read_untyped(prompt: Prompt, text: str) -> Value:
    """For a fact of no declared type, text is whatever it spells; quotes keep it text."""
    said = text.strip()
    if said.lower() in ("true", "false"):
        return said.lower() == "true"
    if said.startswith(('"', "[", "{")):
        with suppress(NoFit):
            return from_json(said)
    if "," in said and isinstance(prompt.variable.shape, tuple):
        return text  # In a list, a comma may well part the items.
    if re.fullmatch(r"-?(?!0\d)\d[\d.,]*", said) and (number := read_number(said)) is not None:
        return number
    return _as_the_rules_spell_it(prompt, text)


def _as_the_rules_spell_it(prompt: Prompt, text: str) -> Value:
    compared = prompt.compared
    if text in compared.words:
        return text
    if compared.words and text.strip():
        read = read_choice(prompt.as_a_choice, text)
        if read in compared.words or read != text.strip():
            return read
    # Two facts that a rulebook compares with each other are both kept in lower case.
    return text.casefold() if compared.with_facts and prompt.origin == "rulebook" else text


def _answer(prompt: Prompt, text: str) -> str:
    """What a person typed for a name, a code or a place, without the sentence around it."""
    topic, said = prompt.topic, without_courtesies(tidy(text))
    if said in (*NULLS, "no") or (said in PLACEHOLDERS and said != "na"):
        raise Doubt(text, f"{quoted(text)} may mean that there is no answer.")
    if is_too_long(text) or not (asks_for_a_name(topic) or prompt.compared.words):
        return text
    answer = name_in(topic, text)
    is_known = answer.casefold() in map(str.casefold, prompt.compared.words)
    if not is_known and may_be_a_remark(topic, answer):
        raise Doubt(text, f"{quoted(text)} may be a remark rather than the answer itself.")
    return answer
