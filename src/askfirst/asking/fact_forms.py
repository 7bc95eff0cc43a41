"""The renderer's wording for a fact that has only a label, for hints, and for reasons."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache

from askfirst.asking.limitation import MissingSlot
from askfirst.forgetting import personal
from askfirst.language import current, is_english, tr
from askfirst.problem import Variable
from askfirst.problem.display import show_quantity, unit_in_words, unit_shown
from askfirst.problem.phrases import (
    as_topic,
    capitalised,
    mid_sentence,
)
from askfirst.readers.literals import factor, is_known_unit, parse_unit, tidy
from askfirst.readers.literals.periods import PERIODS
from askfirst.readers.literals.unit_table import unit_name
from askfirst.readers.replies import Prompt
from askfirst.readers.replies.periods import Period, periods_in

_DETERMINED = re.compile(r"(the|a|an|your|their|his|her|its|my|our)\b|\{name\}|\S+['’]s\b", re.I)
_PLURAL = re.compile(r"(?!.* of ).*[^isu]s")
_STORY_REASONS = {
    "missing_total_count": "With two kinds of item, their total count is needed for the answer.",
    "missing_weighted_total": "With two kinds of item, this total is needed to find the answer.",
    "missing_start": "The starting amount is not given, and it is needed to find the answer.",
    "missing_rate": "This rate is not given, and it is needed to find the answer.",
    "missing_quantity": "This quantity is not given, and it is needed to find the answer.",
    "unconfirmed_reading": "The answer would rest on a model's reading, which may be wrong.",
    "ambiguous_reading": "The words can be read in more than one way, and the answers differ.",
    "unknown_verb": "I do not know this verb, and the answer depends on what it means.",
}


def fact_question(variable: Variable) -> str:
    """A question for a fact whose author wrote none."""
    label = " ".join(variable.label.replace("_", " ").split())
    if label.endswith("?"):
        return label
    if is_english() and variable.type == "boolean" and label.startswith("there is "):
        return f"Is there {label.removeprefix('there is ')}?"
    if variable.type == "boolean":
        return tr("{label}: yes or no?", label=capitalised(label))
    if not is_english():
        form = tr("{label}: which apply?") if variable.many else tr("{label}: what is it?")
        return form.format(label=capitalised(label))
    phrase = mid_sentence(label)
    if variable.type == "list":
        return f"How many {phrase.removeprefix('number of ')} are there?"
    if variable.many:
        return f"Which of these apply for {phrase}?"
    article = "" if _DETERMINED.match(phrase) else "the "
    unit = unit_shown(variable.unit)
    if _PLURAL.fullmatch(phrase):
        return f"What is the value of “{label}”{f', in {unit}' if unit else ''}?"
    return f"What is {article}{phrase}{f', in {unit}' if unit else ''}?"


def with_unit(question: str, variable: Variable) -> str:
    """The question with the fact's unit and period after it, unless its own words give both."""
    return _with_unit(question, variable, current())


@personal
@lru_cache(maxsize=4096)
def _with_unit(question: str, variable: Variable, _language: str) -> str:
    unit = unit_in_words(variable.unit)
    if not unit or variable.type not in ("integer", "number") or unit in question:
        return question
    if not is_english():
        from askfirst.readers.replies.languages import names_unit

        named = names_unit(question, unit)
        return question if named else tr("{question} (in {unit})", question=question, unit=unit)
    if variable.wording and not is_known_unit(unit):
        return question  # A story's question names what it counts.
    said = tidy(question)
    words = {unit_name(word) for word in re.findall(r"\b(?!in\b)[^\W\d]{2,}|[$£€¥₹%]", said)}
    words |= {"year"} if re.search(r"\b(?:old|age)\b", said) else set()
    words |= {"%"} if "percentage" in words else set()
    periods = {period for period, _ in periods_in(re.findall(r"[\w/]+", said))}
    for name, power in parse_unit(unit).terms:
        timed = power < 0 and name in PERIODS
        named = any(name == word or factor(word, name) == 1 for word in words)
        if abs(power) > 1 or not (Period(name) in periods if timed else named):
            return f"{question} (in {unit})"
    return question


def hint(variable: Variable, *, figures: bool) -> str:
    """What would fit as a reply. Without `figures` it names no number, so it gives none away."""
    if variable.type == "boolean":
        if _is_negative(variable):
            return tr("Please answer true or false.")
        return tr("Please answer yes or no.")
    if variable.choices:
        listed = tr("; ").join(choice.label for choice in variable.choices)
        if variable.many:
            return tr("Please choose any, or none, of: {choices}.", choices=listed)
        return tr("Please choose one of: {choices}.", choices=listed)
    if variable.pattern:
        return tr("Please type it with no other words.")
    if variable.shape == "time":
        return tr("Please give a time, written like 14:30.")
    if variable.shape == "datetime":
        return tr("Please give a date and a time, written like 2001-03-25 14:30.")
    if variable.type in ("text", "any"):
        return tr("Please type it in a few words.")
    if variable.type == "date":
        example = show_quantity(date(2001, 3, 25), None)
        return tr(
            "Please give a date{range}, written like {example} or 2001-03-25.",
            range=_range(variable),
            example=example,
        )
    if not figures:
        kind = "a number" if variable.type == "number" else "a whole number"
        return f"Please give {kind}, in figures or in words."
    if variable.type == "number":
        return tr("Please give a number{range}.", range=_range(variable))
    return tr("Please give a whole number{range}.", range=_range(variable))


def reason(slot: MissingSlot, *, from_story: bool) -> str:
    """Why the slot is asked for."""
    if from_story:
        return _STORY_REASONS.get(slot.variable.family, _STORY_REASONS["missing_quantity"])
    if slot.effect == "name":
        return tr("This is only so that the next questions can use the name.")
    goal = as_topic(slot.goal)
    if slot.rule and slot.rule != slot.goal:
        return tr(
            "We need this to work out {rule}, which affects {goal}.",
            rule=as_topic(slot.rule),
            goal=goal,
        )
    if slot.effect.startswith("rules_"):
        return tr("We need this to decide {goal}.", goal=goal)
    return tr("We need this to work out {goal}.", goal=goal)


def _is_negative(variable: Variable) -> bool:
    if is_english():
        return Prompt(variable).topic.is_negative
    from askfirst.readers.replies.languages import is_negative

    return is_negative(Prompt(variable))


def _range(variable: Variable) -> str:
    low, high = (
        None if end is None else show_quantity(end, None) for end in (variable.min, variable.max)
    )
    if variable.type == "date" and (low or high):
        if low and high:
            return " " + tr("from {first} to {last}", first=low, last=high)
        return " " + (
            tr("no earlier than {day}", day=low) if low else tr("no later than {day}", day=high)
        )
    if low and high:
        return " " + tr("from {low} to {high}", low=low, high=high)
    if low:
        return ", " + tr("{low} or more", low=low)
    return " " + tr("up to {high}", high=high) if high else ""
