"""The few facts that a message could give, each with the parts that could give it."""

from __future__ import annotations

import re
from collections import Counter

from askfirst.readers.messages.fields import Field
from askfirst.readers.messages.grounding import values_in
from askfirst.readers.messages.parts import Part
from askfirst.readers.replies.names import asks_for_a_name

MAX_FIELDS = 12
"""A model is asked about those that have most words in common with the message."""

_MOST_TRIED = 100
_PLACE = re.compile(r"\b(?:to|in|from|visiting|it['’]s) (?:the )?[A-Z]")
_HOW_OLD = re.compile(
    r"\b(?:is|am|['’][ms]|are|aged?|a) \d\d?\b|\b\d\d? (?:and \d|years?\b|y/?o\b)"
)


def candidates(fields: list[Field], parts: list[Part]) -> dict[Field, list[Part]]:
    """In the rulebook's order. A fact's likeliest part comes first."""
    cues = {each: {part: each.cues(part) for part in parts} for each in fields}
    # "Dog" is no sign of any one fact in a rulebook about dogs.
    uses = Counter(w for f in fields if not f.whole for w in set().union(*cues[f].values()))
    common = {word for word, count in uses.items() if count > max(3, len(fields) // 4)}
    cues = {f: {part: own - common for part, own in by.items()} for f, by in cues.items()}
    ranked = sorted(fields, key=lambda f: (not f.is_waiting, -max(map(len, cues[f].values()))))
    del ranked[_MOST_TRIED:]
    rivals = [each for each in ranked if each.prompt.variable.type == "boolean"]
    found: dict[Field, list[Part]] = {}
    for field in ranked:
        if len(found) == MAX_FIELDS:
            break
        own = [part for part in parts if field.may_be_about(part)]
        own = [part for part in own if _may_give(field, part, is_cued=bool(cues[field][part]))]
        if field.prompt.variable.type == "boolean" and not field.is_waiting:
            own = [part for part in own if field.is_told_by(part, ranked)]
        is_an_age = not field.whole and field.prompt.topic.has("old", "age")
        if is_an_age and field.is_written and sum(bool(_HOW_OLD.search(e.text)) for e in own) > 1:
            own = [part for part in own if part.is_of_the_user]  # Of two children, which is meant?
        # In "I live with my partner", "live" is no sign of "I live with family".
        if not field.is_written and not field.is_waiting:
            own = [
                part
                for part in own
                if not any(
                    set() < cues[field][part] < cues[each][part] and each.may_be_about(part)
                    for each in rivals
                )
            ]
        if own and _has_room(field, own, found):
            found[field] = sorted(own, key=lambda part: -len(cues[field][part]))
    return {each: found[each] for each in fields if each in found}


def _may_give(field: Field, part: Part, *, is_cued: bool) -> bool:
    kind = field.prompt.variable.type
    if field.whole and not (is_cued or (field.is_written and _HOW_OLD.search(part.text))):
        return field.is_waiting
    if kind == "boolean":
        return is_cued or field.is_waiting
    if kind == "choice":
        # A small model takes any car to run on petrol. It may be trusted that Spain is in Europe.
        is_a_place = field.prompt.topic.has("where", "country", "region") and _PLACE.search(
            part.text
        )
        return field.is_waiting or bool(is_a_place) or field.favourite(part) is not None
    if kind == "text":  # Any words at all would fit a description.
        return field.is_waiting or is_cued or asks_for_a_name(field.prompt.topic)
    return values_in(field, part) > 0


def _has_room(field: Field, parts: list[Part], found: dict[Field, list[Part]]) -> bool:
    """Whether the message has a value for an item: two ages are those of the first two."""
    ending = "]" + field.name.rpartition("]")[2]
    twins = sum(bool(field.whole) and each.name.endswith(ending) for each in found)
    is_a_figure = field.is_written and field.prompt.variable.type != "text"
    return twins < sum(values_in(field, part) if is_a_figure else 1 for part in parts)
