"""Any raw value as a value of one variable's type, within its range."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, datetime, time

from askfirst.problem import Number, Undefined, Value, Variable
from askfirst.problem.display import show, show_quantity
from askfirst.problem.values import is_number
from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies import remarks
from askfirst.readers.replies.amounts import read_amount
from askfirst.readers.replies.choices import named_choices, read_choice, read_choices
from askfirst.readers.replies.data import as_value, from_json
from askfirst.readers.replies.dates import read_day
from askfirst.readers.replies.outcomes import (
    Doubt,
    Given,
    Misfit,
    Offer,
    Reply,
    Unsure,
    WantsHelp,
)
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.texts import read_text, read_untyped
from askfirst.readers.replies.words import is_too_long
from askfirst.readers.replies.yes_no import read_yes_or_no


def read_reply(prompt: Prompt, raw: object) -> Reply:
    """What a reply, a given fact or a cell says."""
    variable = prompt.variable
    try:
        value = as_value(raw)
        return _remark(prompt, value) or Given(_checked(variable, _value(prompt, value)))
    except Doubt as doubt:
        with suppress(NoFit):
            return Offer(_checked(variable, doubt.value), _as_typed(doubt, raw))
        return Misfit(_as_typed(doubt, raw))
    except NoFit as fault:
        return Misfit(_as_typed(fault, raw))


def _as_typed(fault: NoFit, raw: object) -> str:
    """The reason, quoting the reply as it was typed rather than as it was tidied."""
    if not isinstance(raw, str) or is_too_long(raw):
        return str(fault)
    return str(fault).replace(quoted(remarks.without_courtesies(tidy(raw))), quoted(raw), 1)


def _remark(prompt: Prompt, value: Value) -> Reply | None:
    """What is said in place of a value, if anything is: null, "I don't know" or "why?"."""
    variable, dmn = prompt.variable, prompt.origin == "dmn"
    if value is None:
        return Given(None) if variable.nullable or (dmn and not prompt.asked) else Unsure()
    if not isinstance(value, str) or value.isdecimal():
        return None
    as_written = not prompt.asked and (variable.type in ("text", "any") or (dmn and variable.open))
    if not value.strip():
        if as_written and (value or dmn):
            return Given(value)
        return Misfit("The reply was empty.") if prompt.asked else Unsure()
    if is_too_long(value) or named_choices(variable, value):
        return None
    said = remarks.without_courtesies(tidy(value))
    if as_written:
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
    is_wanted = prompt.topic.has("question", "ask", "query", "message") or not said.endswith("?")
    return (
        None if (variable.type in ("text", "any") or variable.open) and is_wanted else WantsHelp()
    )


def _value(prompt: Prompt, value: Value) -> Value:
    variable = prompt.variable
    if variable.many and isinstance(value, str) and value.startswith("["):
        value = from_json(value)
    if not isinstance(value, str):
        read = read_choices if variable.many else read_choice
        return read(prompt, value) if variable.type == "choice" else value
    if variable.type in ("text", "any"):
        return (read_text if variable.type == "text" else read_untyped)(prompt, value)
    try:
        return _typed(prompt, value)
    except NoFit:
        said = tidy(value)
        firm = remarks.without_hedges(said)
        if firm in (said, "") or variable.type == "boolean" or variable.open:
            raise
    likely = _typed(prompt, firm)
    if prompt.topic.has("about", "roughly", "approximately", "estimate", "average", "usually"):
        return likely
    raise Doubt(likely, f"{quoted(value)} is not an exact answer.")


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


def _checked(variable: Variable, value: Value) -> Value:
    """The value, if it is of the variable's type and within its range."""
    if variable.shape:
        from askfirst.problem.operators.feel.conversions import conform  # Only DMN needs FEEL.

        if isinstance(fit := conform(value, variable.shape, "the value"), Undefined):
            raise NoFit(f"{fit.reason[0].upper()}{fit.reason[1:]}.")
    match variable.type:
        case "boolean" if not isinstance(value, bool):
            raise NoFit(f"{_named(value)} is not yes or no.")
        case "text" if not isinstance(value, str):
            raise NoFit(f"{_named(value)} is not text.")
        case "integer" | "number" | "list":
            if not is_number(value):
                raise NoFit(f"{_named(value)} is not a number.")
            if variable.type != "number" and value.denominator != 1:
                raise NoFit(f"{show_quantity(value, variable.unit)} is not a whole number.")
            return _within(variable, value)
        case "date":
            if not isinstance(value, date):
                raise NoFit(f"{_named(value)} is not a date.")
            if isinstance(value, datetime) and value.time() != time():
                raise NoFit(f"{_named(value)} has a time of day. Give the date alone.")
            return _within(variable, value.date() if isinstance(value, datetime) else value)
    return value


def _within(variable: Variable, value: Number | date) -> Number | date:
    least = 0 if variable.type == "list" and variable.min is None else variable.min
    early, late = ("early", "late") if isinstance(value, date) else ("low", "high")
    if least is not None and _precedes(value, least):
        fault = f"too {early}: the {'earliest' if early == 'early' else 'least'}", least
    elif variable.max is not None and _precedes(variable.max, value):
        fault = f"too {late}: the {'latest' if late == 'late' else 'most'}", variable.max
    else:
        return value
    given, bound = (show_quantity(each, variable.unit) for each in (value, fault[1]))
    raise NoFit(f"{given} is {fault[0]} it can be is {bound}.")


def _precedes(first: Number | date, second: Number | date) -> bool:
    if isinstance(first, date) or isinstance(second, date):
        return isinstance(first, date) and isinstance(second, date) and first < second
    return first < second


def _named(value: Value) -> str:
    return quoted(value if isinstance(value, str) else show(value))
