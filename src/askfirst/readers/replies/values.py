"""Any raw value as a value of one variable's type, within its range."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache

from askfirst.problem import Number, Value, Variable
from askfirst.problem.display import show, show_quantity
from askfirst.problem.values import is_number
from askfirst.readers.literals import NoFit, quoted, read_date, read_number, tidy
from askfirst.readers.replies.choices import read_boolean, read_choice, read_choices
from askfirst.readers.replies.data import as_value, from_json
from askfirst.readers.replies.quantities import read_quantity

_SENTENCE_END = re.compile(r"(?<!\bmr)(?<!\bms)(?<!\bdr)(?<!\bmrs)[.!:] ")


def read_value(variable: Variable, raw: object, question: str | None) -> Value:
    """The value, or NoFit. `question` is None for a fact that was given without being asked."""
    value = as_value(raw)
    match variable.type:
        case "boolean":
            return _boolean(value)
        case "integer" | "number" | "list":
            return _within(variable, _number(variable, value, question or ""))
        case "date":
            return _within(variable, _date(value))
        case "choice":
            if variable.many and isinstance(value, str) and value.startswith("["):
                value = from_json(value)
            read = read_choices if variable.many else read_choice
            return read(variable, value, asked=question is not None)
        case "text":
            if isinstance(value, str):
                return value if question is None else value.strip()
            raise NoFit(f"{_named(value)} is not text.")
        case "any":
            return _untyped(value) if isinstance(value, str) else value


def _boolean(value: Value) -> bool:
    truth = read_boolean(value) if isinstance(value, str) else value
    if not isinstance(truth, bool):
        raise NoFit(f"{_named(value)} is not yes or no.")
    return truth


def _number(variable: Variable, value: Value, question: str) -> Number:
    number = _typed_number(variable, value, question) if isinstance(value, str) else value
    if not is_number(number):
        raise NoFit(f"{_named(value)} is not a number.")
    if variable.type != "number" and number.denominator != 1:
        raise NoFit(f"{show_quantity(number, variable.unit)} is not a whole number.")
    return number


def _typed_number(variable: Variable, text: str, question: str) -> Number:
    if text.isdecimal() and len(text) < 20 and variable.unit != "fraction":
        return int(text)
    said = re.sub(r"(?<![.!])[.!]+$", "", tidy(text)).strip('"*` ')
    question = _asking_sentence(question)
    if (amount := read_quantity(variable, said, question)) is not None:
        return amount
    from askfirst.readers.replies.sentences import read_sentence  # It loads the lexicon.

    return read_sentence(variable, said, question, text)


@lru_cache(maxsize=256)
def _asking_sentence(shown: str) -> str:
    """The question alone, without the reason or the examples that came with it."""
    text = tidy(shown)
    return _SENTENCE_END.split(text.partition("?")[0])[-1] + "?" * ("?" in text)


def _date(value: Value) -> date:
    if isinstance(value, str):
        return read_date(value)
    if not isinstance(value, date):
        raise NoFit(f"{_named(value)} is not a date.")
    if isinstance(value, datetime) and value.time() != time():
        raise NoFit(f"{_named(value)} has a time of day. Give the date alone.")
    return value.date() if isinstance(value, datetime) else value


def _untyped(text: str) -> Value:
    """For a fact of no declared type, text is whatever it spells; quotes keep it text."""
    said = text.strip()
    if said.lower() in ("true", "false"):
        return said.lower() == "true"
    if said.startswith(('"', "[", "{")):
        with suppress(NoFit):
            return from_json(said)
    if re.fullmatch(r"-?(?!0\d)\d[\d.,]*", said) and (number := read_number(said)) is not None:
        return number
    return text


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
