"""The renderer's wording for a fact that has only a label, for hints, and for reasons."""

from __future__ import annotations

import re
from functools import lru_cache

from askfirst.asking.limitation import MissingSlot
from askfirst.problem import Variable
from askfirst.problem.display import show, unit_shown
from askfirst.problem.phrases import as_topic, capitalised, mid_sentence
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
    if variable.type == "boolean" and label.startswith("there is "):
        return f"Is there {label.removeprefix('there is ')}?"
    if variable.type == "boolean":
        return f"{capitalised(label)}: yes or no?"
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


@lru_cache(maxsize=4096)
def with_unit(question: str, variable: Variable) -> str:
    """The question with the fact's unit and period after it, unless its own words give both."""
    unit = unit_shown(variable.unit)
    if not unit or variable.type not in ("integer", "number") or unit in question:
        return question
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
        negative = Prompt(variable).topic.is_negative
        return "Please answer true or false." if negative else "Please answer yes or no."
    if variable.choices:
        listed = "; ".join(choice.label for choice in variable.choices)
        return f"Please choose {'any, or none,' if variable.many else 'one'} of: {listed}."
    if variable.type in ("text", "any"):
        return "Please type it in a few words."
    if variable.type == "date":
        return f"Please give a date{_range(variable)}, written like 25 March 2001 or 2001-03-25."
    kind = "a number" if variable.type == "number" else "a whole number"
    if not figures:
        return f"Please give {kind}, in figures or in words."
    return f"Please give {kind}{_range(variable)}."


def reason(slot: MissingSlot, *, from_story: bool) -> str:
    """Why the slot is asked for."""
    if from_story:
        return _STORY_REASONS.get(slot.variable.family, _STORY_REASONS["missing_quantity"])
    if slot.effect == "name":
        return "This is only so that the next questions can use the name."
    goal = as_topic(slot.goal)
    if slot.rule and slot.rule != slot.goal:
        return f"We need this to work out {as_topic(slot.rule)}, which affects {goal}."
    return f"We need this to {'decide' if slot.effect.startswith('rules_') else 'work out'} {goal}."


def _range(variable: Variable) -> str:
    low, high = variable.min, variable.max
    if low is not None and high is not None:
        return f" from {show(low)} to {show(high)}"
    if low is not None:
        return (
            f" no earlier than {show(low)}" if variable.type == "date" else f", {show(low)} or more"
        )
    return "" if high is None else f" up to {show(high)}"
