"""Any raw value as a value of one variable's type, within its range."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date, datetime, time

from askfirst.language import current, is_english, speaking, tr
from askfirst.problem import Bound, Number, Undefined, Value, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import show, show_quantity
from askfirst.problem.domains import on_a_line
from askfirst.problem.patterns import misfit
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.data import as_value
from askfirst.readers.replies.outcomes import (
    Bounded,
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
    """What a reply, a given fact or a cell says. A secret is exact, and is never quoted back."""
    if (language := prompt.language) != current() and not is_english(language):
        with speaking(language):
            return read_reply(prompt, raw)
    reply = _read(prompt, raw)
    if prompt.variable.secret and isinstance(reply, Misfit | Offer | Bounded):
        return Misfit(tr("That does not fit."))
    return reply


def _read(prompt: Prompt, raw: object) -> Reply:
    """In every language: read what is plain, else the words, and fit the result to the fact."""
    try:
        if isinstance(raw, Bound):
            return _inside(prompt.variable, Bounded(raw))
        value = as_value(raw)
        reply = _plain(prompt, value) or _in_words(prompt, value)
        if isinstance(reply, Given):
            return reply if reply.value is None else Given(_checked(prompt, reply.value))
        if isinstance(reply, Offer):
            return replace(reply, value=_checked(prompt, reply.value))
        return _inside(prompt.variable, reply) if isinstance(reply, Bounded) else reply
    except NoFit as fault:
        return Misfit(str(fault))


def _in_words(prompt: Prompt, value: Value) -> Reply:
    if is_english(prompt.language):  # Each reader is slow to load.
        from askfirst.readers.replies.in_words import read_words
    else:
        from askfirst.readers.replies.languages import read_words
    try:
        return read_words(prompt, value)
    except Doubt as doubt:
        return Offer(doubt.value, str(doubt))


def _plain(prompt: Prompt, value: Value) -> Reply | None:
    """What needs no reading: a program's value, plain digits, "yes", or a choice to the letter."""
    variable = prompt.variable
    if value is None:
        is_null = variable.nullable or (prompt.origin == "dmn" and not prompt.asked)
        return Given(None) if is_null else Unsure()
    if isinstance(value, str) and not value.strip():
        if prompt.as_written and (value or prompt.origin == "dmn"):
            return Given(value)
        if not any(choice.value == value for choice in variable.choices):
            return Misfit(tr("The reply was empty.")) if prompt.asked else Unsure()
    if variable.type == "choice":
        named = not variable.many and any(
            identity(c.value) == identity(value) for c in variable.choices
        )
        return Given(value) if named else None
    if not isinstance(value, str):
        return Given(value)
    if not is_english(prompt.language):
        return None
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
    if variable.shape and prompt.origin == "rulebook":
        if type(value).__name__ != variable.shape or getattr(value, "tzinfo", None):
            raise NoFit(f"{_named(value)} is not a {variable.shape} without a time zone.")
    elif variable.shape:
        from askfirst.problem.operators.feel.conversions import conform  # Only DMN needs FEEL.

        if isinstance(fit := conform(value, variable.shape, "the value", strict=True), Undefined):
            raise NoFit(f"{fit.reason[0].upper()}{fit.reason[1:]}.")
    match variable.type:
        case "boolean" if not isinstance(value, bool):
            raise NoFit(tr("{said} is not yes or no.", said=_named(value)))
        case "text":
            if not isinstance(value, str):
                raise NoFit(tr("{said} is not text.", said=_named(value)))
            # Text that the rules compare has been respelt, so its case is no longer the user's.
            respelt = prompt.compared.with_facts or value in prompt.compared.words
            if fault := misfit(variable, value, any_case=respelt):
                raise NoFit(f"{_named(value)} {fault}.")
        case "integer" | "number" | "list":
            if not is_number(value):
                raise NoFit(tr("{said} is not a number.", said=_named(value)))
            if variable.type != "number" and value.denominator != 1:
                said = show_quantity(value, variable.unit)
                raise NoFit(tr("{said} is not a whole number.", said=said))
            return _within(variable, value)
        case "date":
            if not isinstance(value, date):
                raise NoFit(tr("{said} is not a date.", said=_named(value)))
            if isinstance(value, datetime) and value.time() != time():
                raise NoFit(
                    tr("{said} has a time of day. Give the date alone.", said=_named(value))
                )
            return _within(variable, value.date() if isinstance(value, datetime) else value)
    return value


def _within(variable: Variable, value: Number | date) -> Number | date:
    least = 0 if variable.type == "list" and variable.min is None else variable.min
    dated = isinstance(value, date)
    if least is not None and _precedes(value, least):
        limit, fault = least, tr("{said} is too low: the least it can be is {limit}.")
        fault = tr("{said} is too early: the earliest it can be is {limit}.") if dated else fault
    elif variable.max is not None and _precedes(variable.max, value):
        limit, fault = variable.max, tr("{said} is too high: the most it can be is {limit}.")
        fault = tr("{said} is too late: the latest it can be is {limit}.") if dated else fault
    else:
        return value
    said, shown = (show_quantity(each, variable.unit) for each in (value, limit))
    raise NoFit(fault.format(said=said, limit=shown))


def _inside(variable: Variable, reply: Bounded) -> Given | Bounded:
    """The bound, if the variable has any value within it; or that value, if it has just one."""
    if not on_a_line(variable):
        raise NoFit("It takes no bound.")
    inside = reply.bound.within(variable)
    if not inside.is_empty:
        return reply if inside.only is None or reply.doubt else Given(inside.only)
    said, allowed = show_bound(reply.bound, variable.unit), Bound().within(variable)
    if (reply.bound & allowed).is_empty:
        allowed = Bound(variable.min, variable.max) if variable.type == "date" else allowed
        shown = show_bound(allowed, variable.unit)
        raise NoFit(
            tr("It cannot be {said}, since it must be {allowed}.", said=said, allowed=shown)
        )
    if variable.type == "date":
        raise NoFit(tr("No day is {said}.", said=said))
    raise NoFit(tr("No whole number is {said}.", said=said))


def _precedes(first: Number | date, second: Number | date) -> bool:
    if isinstance(first, date) or isinstance(second, date):
        return isinstance(first, date) and isinstance(second, date) and first < second
    return first < second


def _named(value: Value) -> str:
    return quoted(value if isinstance(value, str) else show(value))
