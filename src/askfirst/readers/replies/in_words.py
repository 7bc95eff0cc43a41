"""A reply in words: what it says in place of a value, or the value by the fact's type."""

from __future__ import annotations

import re
from contextlib import suppress

from askfirst.problem import Value
from askfirst.problem.domains import on_a_line
from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies import remarks
from askfirst.readers.replies.amounts import read_amount
from askfirst.readers.replies.choices import named_choices, read_choice, read_choices
from askfirst.readers.replies.data import from_json
from askfirst.readers.replies.dates import read_day
from askfirst.readers.replies.echo import could_change
from askfirst.readers.replies.outcomes import (
    Bounded,
    Doubt,
    Given,
    Offer,
    Reply,
    Unsure,
    WantsHelp,
)
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.texts import read_text, read_untyped
from askfirst.readers.replies.times import read_time
from askfirst.readers.replies.words import is_too_long, without
from askfirst.readers.replies.yes_no import read_yes_or_no

MAX_BOUND_CHARACTERS = 200

_NEARLY = re.compile(r"\b(?:nearly|almost|close to) ")


def read_words(prompt: Prompt, value: Value) -> Reply:
    """What text, or a program's value for a choice, says. NoFit quotes it as it was typed."""
    if not isinstance(value, str):
        return Given(_value(prompt, value))
    said = remarks.without_courtesies(tidy(value))
    try:
        return _remark(prompt, value, said) or Given(_value(prompt, value))
    except NoFit as fault:
        fault.as_typed(said, value)
        if not on_a_line(prompt.variable) or len(value) > MAX_BOUND_CHARACTERS:
            raise
        if isinstance(fault, Doubt):
            return Offer(fault.value, str(fault), remarks.is_rough(said))
        if inexact := _inexact(prompt, value, said):
            return inexact
        raise


def _inexact(prompt: Prompt, typed: str, said: str) -> Offer | Bounded | None:
    """The estimate or the bound that a reply gives in place of a number or a date."""
    if _NEARLY.search(said):
        with suppress(NoFit):
            near = _value(prompt, without(_NEARLY, said))
            return Offer(near, f"{quoted(typed)} is not exact.", rough=True)
        return None
    from askfirst.readers.replies.bounds import read_bound  # It is slow to load.

    found = read_bound(prompt, firm := remarks.without_hedges(said))
    if found and firm != said:
        return Bounded(found.bound, f"{quoted(typed)} is not a sure answer.")
    return found


def _remark(prompt: Prompt, value: str, said: str) -> Reply | None:
    """What is said in place of a value, if anything is: null, "I don't know" or "why?"."""
    variable, dmn = prompt.variable, prompt.origin == "dmn"
    if is_too_long(value) or named_choices(variable, value):
        return None
    if prompt.as_written:
        return WantsHelp() if said.endswith("?") and not dmn and remarks.asks_why(said) else None
    if variable.nullable and said in remarks.NULLS:
        if said in ("none", "nothing") and variable.type in ("integer", "number"):
            raise NoFit(f'"{said}" could be zero or no value at all. Say 0 or null.')
        return Given(None)
    if variable.open and said == "dk":  # Among codes it is Denmark, not "don't know".
        return None
    if remarks.does_not_know(said) or (variable.type != "text" and said in remarks.PLACEHOLDERS):
        return Unsure()
    if remarks.asks_why(said):
        return WantsHelp()
    if not remarks.is_a_question(said):
        return None
    if variable.type in ("choice", "date") and prompt.topic.is_a_wish and not variable.open:
        wish = remarks.requested(said)
        if wish and (wanted := _if_it_fits(prompt, wish)) is not None:
            return Given(wanted)
    is_wanted = prompt.topic.has("question", "ask", "query", "message") or not said.endswith("?")
    is_free = variable.type in ("text", "any") or variable.open
    return None if is_free and is_wanted else WantsHelp()


def _value(prompt: Prompt, value: Value) -> Value:
    variable = prompt.variable
    if variable.many and isinstance(value, str) and value.startswith("["):
        value = from_json(value)
    if not isinstance(value, str):
        return (read_choices if variable.many else read_choice)(prompt, value)
    if variable.shape and prompt.origin == "rulebook":
        return read_time(prompt, remarks.without_courtesies(tidy(value)))
    if variable.type in ("text", "any"):
        return (read_text if variable.type == "text" else read_untyped)(prompt, value)
    try:
        return _typed(prompt, value)
    except NoFit:
        said = tidy(value)
        firm = remarks.without_hedges(said)
        if variable.type == "boolean" or variable.open:
            raise
        if firm in (said, ""):
            _offer_beside_a_remark(prompt, value)
            raise
    try:
        likely = _typed(prompt, firm)
    except NoFit as fault:
        raise fault.as_typed(firm, value) from None
    if prompt.topic.has("about", "roughly", "approximately", "estimate", "average", "usually"):
        return likely
    raise Doubt(likely, f"{quoted(value)} is not an exact answer.")


def _offer_beside_a_remark(prompt: Prompt, text: str) -> None:
    """A whole answer that a comma sets apart from a remark is likely: "nothing, I walk"."""
    parts = re.split(r", | - |; ", tidy(text))
    if len(parts) != 2 or prompt.origin == "text" or prompt.variable.many:
        return
    for answer, remark in (parts, parts[::-1]):
        if remarks.is_harmless(remark) and (value := _if_it_fits(prompt, answer)) is not None:
            if _if_it_fits(prompt, remark) is None:
                raise Doubt(value, could_change(text, [remark]))
            return


def _if_it_fits(prompt: Prompt, text: str) -> Value:
    try:
        return _typed(prompt, text)
    except NoFit:
        return None


def _typed(prompt: Prompt, text: str) -> Value:
    variable = prompt.variable
    if variable.type == "choice":
        return (read_choices if variable.many else read_choice)(prompt, text)
    said = remarks.without_courtesies(tidy(text))
    if is_too_long(said) and variable.type in ("boolean", "date"):
        raise NoFit(f"{quoted(text)} is too long to read.")
    if said.endswith("?"):
        raise NoFit(f"{quoted(text)} is a question, not an answer.")
    if variable.type == "boolean":
        if prompt.asked and said in ("n", "no", "nope", "nah") and prompt.topic.is_negative:
            raise NoFit(f"To a question with “not” or “never”, {quoted(text)} could mean either.")
        return read_yes_or_no(prompt.topic, said)
    return read_day(prompt, said) if variable.type == "date" else read_amount(prompt, said)
