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
_NAME = re.compile(r"\s[A-Z]\w|\b[A-Z]+\d|^[A-Z]\w+$|@")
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
    has_a_name = bool(_NAME.search(part.text))
    # "Spain" is in Europe, and an opening says what it is all about, with no word in common.
    may_imply = has_a_name or len(so_far) == 1
    may_imply &= sum(bool(each.prompt.variable.choices) for each in fields) <= _FEW_CHOICES
    scores: dict[Field, float] = {}
    for field in fields:
        kind = field.prompt.variable.type
        score = len(field.shared_with(part)) + (field.is_waiting and len(so_far) == 1)
        if kind in _WRITTEN:
            scores[field] = 1 + score + sum(len(field.shared_with(each)) for each in lead_in) / 2
        elif (score and (has_a_name or kind != "text")) or (kind == "choice" and may_imply):
            scores[field] = score
    best: list[Field] = []
    for field in sorted(scores, key=scores.__getitem__, reverse=True)[: 10 * MAX_FIELDS]:
        is_written = field.prompt.variable.type in _WRITTEN
        if len(best) < MAX_FIELDS and field.may_be_about(part):
            best += [field] if not is_written or may_hold(field, part) else []
    cues = {each: each.shared_with(part) for each in best if each.prompt.variable.type == "boolean"}
    outdone = {each for each in cues if any(cues[each] < other for other in cues.values())}
    return [each for each in fields if each in best and (each.is_waiting or each not in outdone)]


def _of_one_mind(claims: list[_Claim]) -> list[_Claim]:
    """The first claim for each fact, unless another gives it a different value."""
    first: dict[Field, _Claim] = {}
    torn = {c.field for c in claims if first.setdefault(c.field, c).found.value != c.found.value}
    return [claim for field, claim in first.items() if field not in torn]


def _distinct(claims: list[_Claim]) -> Iterator[_Claim]:
    """No amount serves for two facts, and what two parts say of "a child" may be of two."""
    places = Counter((claim.part, claim.found.start) for claim in claims)
    items: dict[str, Part] = {}
    for claim in claims:
        name, part = claim.field.name, claim.part
        if ITEM.fullmatch(name) and items.setdefault(name.rpartition(".")[0], part) != part:
            continue
        if claim.found.start is None or places[part, claim.found.start] == 1:
            yield claim
