"""The facts that a message gives: two readings by a model, and the checks between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from askfirst.problem import Bound, Value
from askfirst.readers.messages.candidates import candidates
from askfirst.readers.messages.fields import Field
from askfirst.readers.messages.grounding import Found, grounded, values_in
from askfirst.readers.messages.parts import Part, parts_of
from askfirst.readers.models import Complete, prompt
from askfirst.readers.replies import Prompt

MAX_PARTS = 30

_MOST_RIVALS = 5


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
    likely = candidates(fields, parts) if 0 < len(parts) <= MAX_PARTS else {}
    asked = next((each.prompt.question for each in fields if each.is_waiting), None)
    # A guess, or what is said of a stranger, would only mislead the model.
    aside = [part for part in parts if not any(each.may_be_about(part) for each in likely)]
    said = ", ".join(part.text for part in parts if part not in aside) if aside else message
    heading = f"Message{f', in reply to “{asked}”' if asked else ''}: {' '.join(said.split())}"

    def reading(style: str, text: str) -> str:
        return complete(prompt(style, text)).strip().rstrip(".")

    claims: list[list[_Claim]] = []
    for field, own in likely.items():
        answer = reading("question", f"{heading}\nQuestion: {field.question(own)}")
        found = ((part, grounded(field, part, answer)) for part in own if answer != "unknown")
        claims.append([_Claim(field, part, each) for part, each in found if each])
    plain = [own[0] for own in claims if own and all(_agree(own[0], each) for each in own)]
    kept = _distinct([claim for claim in plain if _is_seconded(claim, heading, fields, reading)])
    return [Taken(field.name, found.value, part.text) for field, part, found in kept]


def _agree(one: _Claim, other: _Claim) -> bool:
    return one.found.value == other.found.value


def _is_seconded(
    claim: _Claim, heading: str, fields: list[Field], reading: Callable[[str, str], str]
) -> bool:
    """Ask the other way round: what these words are, or whether the message says so."""
    field, part, found = claim
    variable = field.prompt.variable
    if not field.is_written:
        chosen = found.value if isinstance(found.value, tuple) else (found.value,)
        named = ", ".join(each.label for each in variable.choices if each.value in chosen)
        said = f"{field.label}: {named}" if named else field.label
        verdict = reading("claim", f"{heading}\nClaim: {said}").lower()
        return verdict == ("false" if found.value is False else "true")
    is_text = variable.type == "text"
    rivals = (
        each.label
        for each in fields
        if each.is_written and each is not field and not (each.whole and field.whole)
        if (each.prompt.variable.type == "text") == is_text and (is_text or values_in(each, part))
    )
    labels = sorted({field.label, *islice(rivals, _MOST_RIVALS)})
    is_bare = found.words == part.text and not (is_text or field.is_waiting or field.cues(part))
    if is_bare and sum(each.prompt.variable.unit == variable.unit for each in fields) > 1:
        return False  # Nothing says which of several amounts "$3500" is.
    options = " | ".join(labels)
    text = f"{heading}\nOptions: {options} | something else\n“{found.words}” is:"
    return reading("meaning", text).casefold() == field.label.rstrip(".").casefold()


def _distinct(claims: list[_Claim]) -> list[_Claim]:
    """No words serve for two facts, and what two parts say of "a child" may be said of two."""
    places = Counter((claim.part, claim.found.start) for claim in claims)
    items: dict[str, Part] = {}
    return [
        claim
        for claim in claims
        if claim.found.start is None or places[claim.part, claim.found.start] == 1
        if not claim.field.whole
        or items.setdefault(claim.field.name.rpartition(".")[0], claim.part) == claim.part
    ]
