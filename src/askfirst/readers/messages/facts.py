"""The facts that a message gives: two readings by a model, and the checks between them."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from askfirst.problem import Bound, Value
from askfirst.readers.messages.fields import ITEM, Field
from askfirst.readers.messages.grounding import Found, grounded, may_hold
from askfirst.readers.messages.parts import Part, parts_of
from askfirst.readers.models import Complete, prompt
from askfirst.readers.replies import Prompt

MAX_PARTS = 30
MAX_FIELDS = 8
"""How many facts a model is shown with one part."""

_FEW_CHOICES = 3
_WRITTEN = ("integer", "number", "list", "date")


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
    claims = [*_first_reading(parts, fields, complete)] if len(parts) <= MAX_PARTS else []
    asked = next((each.prompt.question for each in fields if each.is_waiting), None)
    heading = f"Message{f', in reply to “{asked}”' if asked else ''}: {' '.join(message.split())}"
    return [
        Taken(field.name, found.value, part.text)
        for field, part, found in _unrivalled(claims)
        for answer in [complete(prompt("question", f"{heading}\nQuestion: {field.question(part)}"))]
        if (again := grounded(field, part, answer.strip().rstrip(".")))
        if again.value == found.value
    ]


def json_object(reply: str) -> dict[str, Any]:
    """The object on a reply's first line that has one; empty if there is none."""
    with suppress(ValueError, RecursionError):
        if found := re.search(r"\{[^{}]*\}", reply):
            return dict(json.loads(found[0]))
    return {}


def _first_reading(parts: list[Part], fields: list[Field], complete: Complete) -> Iterator[_Claim]:
    """Each part goes to the model with the facts that it could be about, so it is its own quote."""
    earlier: list[tuple[str, str]] = []
    for at, part in enumerate(parts):
        shown = {each.key: each for each in _likely(fields, parts[: at + 1])}
        form = "".join(f"{key}: {each.question(part)}\n" for key, each in shown.items())
        text = f"{form}Part: {part.text}"
        said = json_object(complete(prompt("form", text, earlier))) if shown else {}
        earlier.append((text, json.dumps(said, ensure_ascii=False)))
        for key, answer in said.items():
            if key in shown and (found := grounded(shown[key], part, str(answer))):
                yield _Claim(shown[key], part, found)


def _likely(fields: list[Field], so_far: list[Part]) -> list[Field]:
    """The facts that the latest part could give, in the rulebook's order."""
    part = so_far[-1]
    lead_in = [each for each in so_far[-2:-1] if each.sentence == part.sentence]
    has_few_choices = sum(bool(each.prompt.variable.choices) for each in fields) <= _FEW_CHOICES
    scores: dict[Field, float] = {}
    for field in fields:
        variable = field.prompt.variable
        score = field.shared_with(part) + (field.is_waiting and len(so_far) == 1)
        if variable.type in _WRITTEN:
            scores[field] = 1 + score + sum(map(field.shared_with, lead_in)) / 2
        elif score or (variable.choices and has_few_choices):
            scores[field] = score
    best: list[Field] = []
    for field in sorted(scores, key=scores.__getitem__, reverse=True)[: 10 * MAX_FIELDS]:
        is_written = field.prompt.variable.type in _WRITTEN
        if len(best) < MAX_FIELDS and field.may_be_about(part):
            best += [field] if not is_written or may_hold(field, part) else []
    return [each for each in fields if each in best]


def _unrivalled(claims: list[_Claim]) -> list[_Claim]:
    """One claim for each fact, less those with two values, or whose words serve for two facts."""
    values: dict[Field, list[Value | Bound]] = {}
    for claim in claims:
        values.setdefault(claim.field, []).append(claim.found.value)
    places = Counter((claim.part, claim.found.start) for claim in claims)
    kept = {
        claim.field: claim
        for claim in reversed(claims)
        if all(value == claim.found.value for value in values[claim.field])
        if claim.found.start is None or places[claim.part, claim.found.start] == 1
    }
    return [claim for claim in reversed(kept.values()) if _is_in_its_place(claim)]


def _is_in_its_place(claim: _Claim) -> bool:
    """Rules may take the first of a list to be the user, so the user is no other."""
    item = ITEM.fullmatch(claim.field.name)
    return not item or item["place"] == "0" or "i" not in claim.part.words[:1]
