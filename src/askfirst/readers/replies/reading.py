"""Any raw value as a value of one variable's type, within its range."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time

from askfirst.problem import Bound, Number, Undefined, Value, Variable
from askfirst.problem.display import show, show_quantity
from askfirst.problem.patterns import misfit
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.data import as_value
from askfirst.readers.replies.outcomes import (
    Doubt,
    Given,
    Misfit,
    Offer,
    Reply,
    Unsure,
)
from askfirst.readers.replies.prompt import Prompt

_DENIES = re.compile(r"n['’]?t\b|\bnot\b|\bnever\b", re.IGNORECASE)
_TRUTHS = {"yes": True, "true": True, "false": False}


def read_reply(prompt: Prompt, raw: object) -> Reply:
    """What a reply, a given fact or a cell says."""
    reply = Misfit("") if isinstance(raw, Bound) else _exact(prompt, raw)
    if isinstance(reply, Misfit | Offer) and isinstance(raw, str | Bound):
        from askfirst.readers.replies.inexact import read_inexact  # It is slow to load.

        return read_inexact(prompt, raw, reply, _exact)
    return reply


def _exact(prompt: Prompt, raw: object) -> Reply:
    try:
        value = as_value(raw)
        reply = _plain(prompt, value)
        if reply is None:
            from askfirst.readers.replies.in_words import read_words  # It is slow to load.

            reply = read_words(prompt, value)
        if isinstance(reply, Given) and reply.value is not None:
            return Given(_checked(prompt, reply.value))
        return reply
    except Doubt as doubt:
        with suppress(NoFit):
            return Offer(_checked(prompt, doubt.value), str(doubt))
        return Misfit(str(doubt))
    except NoFit as fault:
        return Misfit(str(fault))


def _plain(prompt: Prompt, value: Value) -> Reply | None:
    """What needs no reading: a program's value, plain digits, "yes", or a choice to the letter."""
    variable = prompt.variable
    if value is None:
        is_null = variable.nullable or (prompt.origin == "dmn" and not prompt.asked)
        return Given(None) if is_null else Unsure()
    if variable.type == "choice":
        named = not variable.many and any(
            identity(c.value) == identity(value) for c in variable.choices
        )
        return Given(value) if named else None
    if not isinstance(value, str):
        return Given(value)
    if variable.type == "boolean":
        is_no = value == "no" and not (prompt.asked and _DENIES.search(prompt.question))
        return Given(not is_no and _TRUTHS[value]) if is_no or value in _TRUTHS else None
    is_counted = variable.type in ("integer", "number", "list") and variable.unit != "fraction"
    if len(value) == 4 and (variable.unit or "").startswith("y"):
        return None  # "2019" is no number of years.
    return Given(int(value)) if is_counted and value.isdecimal() and len(value) < 20 else None


def _checked(prompt: Prompt, value: Value) -> Value:
    """The value, if it is of the variable's type and within its range."""
    variable = prompt.variable
    if variable.shape:
        from askfirst.problem.operators.feel.conversions import conform  # Only DMN needs FEEL.

        if isinstance(fit := conform(value, variable.shape, "the value"), Undefined):
            raise NoFit(f"{fit.reason[0].upper()}{fit.reason[1:]}.")
    match variable.type:
        case "boolean" if not isinstance(value, bool):
            raise NoFit(f"{_named(value)} is not yes or no.")
        case "text":
            if not isinstance(value, str):
                raise NoFit(f"{_named(value)} is not text.")
            # Text that the rules compare has been respelt, so its case is no longer the user's.
            respelt = prompt.compared.with_facts or value in prompt.compared.words
            if fault := misfit(variable, value, any_case=respelt):
                raise NoFit(f"{_named(value)} {fault}.")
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
