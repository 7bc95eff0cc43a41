"""The few facts that a part of a message could give.

A small model fills in whatever it is shown, so it is shown only facts that the words call for.
"""

from __future__ import annotations

import re

from askfirst.readers.messages.fields import Field
from askfirst.readers.messages.grounding import is_an_end_of_a_span, values_in
from askfirst.readers.messages.parts import Part

MAX_FIELDS = 8

_NAME = re.compile(r"\s[A-Z][a-z]|\b[A-Z]+\d|@")
_HOW_OLD = re.compile(r"\b(?:is|am|'m|’m|are|aged?|a) \d\d?\b|\b\d\d? (?:and \d|years?\b|y/?o\b)")
_PLACE = re.compile(r"\b(?:to|in|from|for|visiting|it['’]s) (?:the )?[A-Z]|^[A-Z]\w+$")


def candidates(fields: list[Field], so_far: list[Part]) -> list[Field]:
    """Those for the latest of the parts, in the rulebook's order."""
    part = so_far[-1]
    cues = {each: each.cues(part) for each in fields}
    called = [each for each in fields if _is_called_for(each, so_far, is_first=each is fields[0])]
    called = [each for each in called if each.may_be_about(part)]
    # In "I live with my partner", "live" is no sign of "I live with family".
    kept = [
        each
        for each in called
        if each.is_waiting
        or _is_written(each)
        or not any(set() < cues[each] < cues[other] for other in called if not _is_written(other))
    ]
    kept.sort(key=lambda each: -len(cues[each]))
    best = [each for each in kept if _has_room(each, part, kept)][:MAX_FIELDS]
    return [each for each in fields if each in best]


def item_of(field: Field) -> str | None:
    """The item of a list that a fact is about. What two parts say of "a child" may be of two."""
    return field.name.rpartition(".")[0] if field.whole else None


def _is_called_for(field: Field, so_far: list[Part], *, is_first: bool) -> bool:
    part, kind, topic = so_far[-1], field.prompt.variable.type, field.prompt.topic
    if field.is_waiting and len(so_far) == 1:
        return True
    sentence = [each for each in so_far if each.sentence == part.sentence]
    if field.whole and topic.has("name") and kind == "text":
        return any(map(field.whole.cues, sentence)) and bool(_HOW_OLD.search(part.text))
    if _is_written(field):
        is_an_age = topic.has("old", "age") and _HOW_OLD.search(part.text)
        is_an_end = is_an_end_of_a_span(field, part)
        is_counted = kind in ("integer", "list") and not is_an_age
        return bool(is_an_age or is_an_end) or any(map(field.cues, sentence[is_counted - 2 :]))
    if kind != "choice":
        return bool(field.cues(part)) and (kind != "text" or bool(_NAME.search(part.text)))
    if field.names_a_choice(part):
        return field.favourite(part) is not None
    # With no word in common, "Spain" is in Europe, and an opening says what it is all about.
    if topic.has("where", "country", "destination", "region"):
        return bool(_PLACE.search(part.text))
    return is_first and len(so_far) == 1 and topic.has("what") and len(part.words) > 2


def _has_room(field: Field, part: Part, among: list[Field]) -> bool:
    """Whether the part has a value for it: two ages are those of the next two items."""
    ending = field.name.rpartition("]")[2]
    before = among[: among.index(field)] if field.whole else []
    twins = sum(bool(each.whole) and each.name.endswith(f"]{ending}") for each in before)
    return twins < (values_in(field, part) if _is_written(field) else 1)


def _is_written(field: Field) -> bool:
    return field.prompt.variable.type in ("integer", "number", "list", "date")
