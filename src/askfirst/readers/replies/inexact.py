"""A reply that is no exact number or date, but may be a bound or an estimate."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from askfirst.language import tr
from askfirst.problem import Bound, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.domains import on_a_line
from askfirst.readers.literals import NoFit, quoted, tidy
from askfirst.readers.replies import remarks
from askfirst.readers.replies.bounds import read_bound
from askfirst.readers.replies.outcomes import Bounded, Given, Misfit, Offer, Reply
from askfirst.readers.replies.prompt import Prompt

MAX_CHARACTERS = 200

_ROUGH = re.compile(
    r"\b(?:about|around|roughly|approx|circa|or so\b|give or take|more or less|something like"
    r"|thereabouts)|(?<![a-z])ish\b|(?<=\dk)ish\b|[~≈]"
)
_NEARLY = re.compile(r"\b(?:nearly|almost|close to) ")


def read_inexact(
    prompt: Prompt,
    raw: str | Bound,
    refusal: Misfit | Offer,
    read_exact: Callable[[Prompt, object], Reply],
) -> Reply:
    """The bound or the estimate that a reply gives, or else its `refusal` as an exact one."""
    variable = prompt.variable
    if isinstance(raw, Bound):
        return fitted(variable, raw)
    if not on_a_line(variable) or len(raw) > MAX_CHARACTERS:
        return refusal
    said = remarks.without_courtesies(tidy(raw))
    if isinstance(refusal, Offer):
        return replace(refusal, rough=bool(_ROUGH.search(said)))
    if _NEARLY.search(said):
        near = read_exact(prompt, _NEARLY.sub("", said))
        return (
            Offer(near.value, f"{quoted(raw)} is not exact.", True)
            if isinstance(near, Given)
            else refusal
        )
    firm = remarks.without_hedges(said)
    try:
        found = read_bound(prompt, firm)
    except NoFit as fault:
        return Misfit(str(fault))
    if found is None:
        return refusal
    doubt = found.doubt if firm == said else f"{quoted(raw)} is not a sure answer."
    reply = fitted(variable, found.bound)
    return Bounded(found.bound, doubt) if doubt and not isinstance(reply, Misfit) else reply


def fitted(variable: Variable, bound: Bound) -> Reply:
    """A bound as a reply, if the variable has any value within it."""
    if not on_a_line(variable):
        return Misfit("It takes no bound.")
    inside = bound.within(variable)
    if inside.only is not None:
        return Given(inside.only)
    if not inside.is_empty:
        return Bounded(bound)
    said, allowed = show_bound(bound, variable.unit), Bound().within(variable)
    if not (bound & allowed).is_empty:
        if variable.type == "date":
            return Misfit(tr("No day is {said}.", said=said))
        return Misfit(tr("No whole number is {said}.", said=said))
    allowed = Bound(variable.min, variable.max) if variable.type == "date" else allowed
    return Misfit(
        tr(
            "It cannot be {said}, since it must be {allowed}.",
            said=said,
            allowed=show_bound(allowed, variable.unit),
        )
    )
