"""The facts that a message gives: two readings by a model, and the checks between them."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from askfirst.problem import Bound, Value
from askfirst.readers.messages.candidates import candidates, item_of
from askfirst.readers.messages.fields import Field
from askfirst.readers.messages.grounding import Found, grounded
from askfirst.readers.messages.parts import Part, parts_of
from askfirst.readers.models import Complete, prompt
from askfirst.readers.replies import Prompt

MAX_PARTS = 30


class Taken(NamedTuple):
    """A fact, and the words that gave it."""

    name: str
    value: Value | Bound
    quote: str


class _Claim(NamedTuple):
    field: Field
    part: Part
    found: Found


def facts_in(
    message: str, facts: Sequence[Prompt], waiting: str | None, complete: Complete
) -> list[Taken]:
    """Those of the facts that the message states. `waiting` is the one that it replies to."""
    fields = [
        Field(each, each.variable.name == waiting)
        for each in facts
        # To name one of several choices unasked does not deny the rest.
        if each.variable.type != "any" and (not each.variable.many or each.variable.name == waiting)
    ]
    parts = parts_of(message)
    claims = _first_reading(parts, fields, complete) if len(parts) <= MAX_PARTS else []
    asked = next((each.prompt.question for each in fields if each.is_waiting), None)
    heading = f"Message{f', in reply to “{asked}”' if asked else ''}: {' '.join(message.split())}"

    def is_seconded(claim: _Claim) -> bool:
        question = claim.field.question(claim.part)
        answer = complete(prompt("question", f"{heading}\nQuestion: {question}"))
        again = grounded(claim.field, claim.part, answer.strip().rstrip("."))
        return again is not None and again.value == claim.found.value

    agreed = [claim for claim in _of_one_mind(claims) if is_seconded(claim)]
    return [Taken(field.name, found.value, part.text) for field, part, found in _distinct(agreed)]


def json_object(reply: str) -> dict[str, Any]:
    """The object on a reply's first line that has one; empty if there is none."""
    with suppress(ValueError, RecursionError):
        if found := re.search(r"\{[^{}]*\}", reply):
            return dict(json.loads(found[0]))
    return {}


def _first_reading(parts: list[Part], fields: list[Field], complete: Complete) -> list[_Claim]:
    """Each part goes to the model with the facts that it could be about, so it is its own quote."""
    claims: list[_Claim] = []
    for at, part in enumerate(parts):
        used = {item_of(claim.field) for claim in claims} - {None}
        free = [each for each in fields if item_of(each) not in used]
        shown = {each.key: each for each in candidates(free, parts[: at + 1])}
        form = "".join(f"{key}: {each.question(part)}\n" for key, each in shown.items())
        lead_in = [each.text for each in parts[:at][-1:] if each.sentence == part.sentence]
        is_cued = any(each.cues(part) or each.whole for each in shown.values())
        words = part.text if is_cued else ", ".join([*lead_in, part.text])
        said = json_object(complete(prompt("form", f"{form}Words: {words}"))) if shown else {}
        for key, answer in said.items():
            if key in shown and (found := grounded(shown[key], part, str(answer))):
                claims.append(_Claim(shown[key], part, found))
    return claims


def _of_one_mind(claims: list[_Claim]) -> list[_Claim]:
    """The first claim for each fact, unless another gives it a different value."""
    first: dict[Field, _Claim] = {}
    torn = {c.field for c in claims if first.setdefault(c.field, c).found.value != c.found.value}
    return [claim for field, claim in first.items() if field not in torn]


def _distinct(claims: list[_Claim]) -> list[_Claim]:
    """No amount serves for two facts."""
    places = Counter((claim.part, claim.found.start) for claim in claims)
    return [c for c in claims if c.found.start is None or places[c.part, c.found.start] == 1]
