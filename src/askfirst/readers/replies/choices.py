"""Yes or no, and one or several of a fact's choices."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from askfirst.problem import OTHER, Value, Variable
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import NoFit, quoted, read_date, read_number, tidy

LISTED_CHOICES = 8

_YES = r"y|yes|yeah|yea|yep|yup|aye|true|t|1|correct|of course|✓|✔"
_NO = r"n|no|nope|nah|false|f|0|✗|✘"
_ECHO = r"(?:i|we|he|she|it|they|there) (?:am|is|are|was|were|do|does|did|have|has|had|can|will)"
_AFFIRMS = re.compile(rf"(?:{_YES})(?:,? (?:please|{_ECHO}))?")
_DENIES = re.compile(
    rf"(?:{_NO})(?:,? (?:thanks|thank you|never|{_ECHO}(?: not|n'?t)|(?:i'm|it's|we're) not))?"
)
_POSITION = re.compile(r"(?P<marked>#|option |choice |number )?\(?(?P<place>[0-9]{1,4})\)?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SEPARATOR = re.compile(r"( ?[,;|] ?(?:and )?| and | & | \+ )", re.IGNORECASE)
_SYNONYMS = {"less": "fewer", "other": OTHER, "none of these": OTHER}


def read_boolean(text: str) -> bool | None:
    """True for a plain yes, False for a plain no, and otherwise None."""
    said = tidy(text).rstrip(".!")
    if _AFFIRMS.fullmatch(said):
        return True
    return False if _DENIES.fullmatch(said) else None


def named_choices(variable: Variable, text: str) -> list[Value]:
    """The choices that the text names: to the letter if any does, else but for case and spacing."""
    for form in (str, tidy, _bare):
        said = form(text)
        found = [
            choice.value
            for choice in variable.choices
            if said == form(choice.label)
            or (isinstance(choice.value, str) and said == form(choice.value))
        ]
        if found and said:
            # A program sends values, so a value outranks another choice's label.
            return [text] if text in found else found
    return []


def read_choice(variable: Variable, raw: Value, *, asked: bool) -> Value:
    """One choice. Only someone who was `asked` has seen the list, and can pick by position."""
    if not isinstance(raw, str):
        found = _valued(variable, raw)
        if not found and isinstance(raw, bool):
            found = _reworded(variable, str(raw)) or named_choices(variable, str(raw))
        if found or not is_number(raw):
            return _only(variable, found, str(raw))
        raw = str(raw)
    text = raw.strip()
    found = named_choices(variable, raw) or _reworded(variable, text)
    if not found and asked:
        found = _by_position(variable, text)
    if not found and variable.open and text:
        return _unlisted(variable, text, asked=asked)
    return _only(variable, found, text)


def read_choices(variable: Variable, raw: Value, *, asked: bool) -> tuple[Value, ...]:
    """Several choices, in their declared order."""
    if isinstance(raw, str) and not named_choices(variable, raw):
        if _bare(raw) in ("none", "none of these", "none of them", "nothing", "neither"):
            return ()
        if _bare(raw) in ("all", "all of these", "all of them"):
            return tuple(choice.value for choice in variable.choices)
        raw = tuple(_split(variable, raw))
    items = raw if isinstance(raw, tuple) else (raw,)
    values = (read_choice(variable, item, asked=asked) for item in items)
    picked = {identity(value): value for value in values}
    keys = (identity(choice.value) for choice in variable.choices)
    listed = [picked.pop(key) for key in keys if key in picked]
    return (*listed, *picked.values())


def _split(variable: Variable, text: str) -> Iterable[str]:
    """The items of a list, keeping whole any choice that has a comma or an "and" in it."""
    if re.fullmatch(r"[0-9]+(?: [0-9]+)+", text.strip()):
        yield from text.split()
        return
    pieces = _SEPARATOR.split(text)
    longest = max((len(_SEPARATOR.split(choice.label)) for choice in variable.choices), default=1)
    start = 0
    while start < len(pieces):
        spans = (pieces[start : start + size] for size in range(longest, 1, -2))
        span = next((s for s in spans if named_choices(variable, "".join(s))), [pieces[start]])
        if "".join(span).strip():
            yield "".join(span)
        start += len(span) + 1


def _bare(text: str) -> str:
    return tidy(text).rstrip(".!").strip("\"' ").removeprefix("the ").replace("_", " ")


def _valued(variable: Variable, value: Value) -> list[Value]:
    return [c.value for c in variable.choices if identity(c.value) == identity(value)]


def _reworded(variable: Variable, text: str) -> list[Value]:
    """The choices that the text gives in another spelling: "two" for 2, or "y" for "yes"."""
    said = _bare(text)
    if said in _SYNONYMS:
        return named_choices(variable, _SYNONYMS[said])
    if not said.isdecimal() and (truth := read_boolean(said)) is not None:
        return _valued(variable, truth) or named_choices(variable, "yes" if truth else "no")
    if all(isinstance(choice.value, str) for choice in variable.choices):
        return []
    with suppress(NoFit):
        number = read_number(said)
        return _valued(variable, read_date(said) if number is None else number)
    return []


def _by_position(variable: Variable, text: str) -> list[Value]:
    said = _bare(text)
    if (ordinal := said.removesuffix(" one")) in _ORDINALS:
        said = f"#{_ORDINALS.index(ordinal) + 1}"
    position = _POSITION.fullmatch(said)
    if not position or not 1 <= (place := int(position["place"])) <= len(variable.choices):
        return []
    picked = variable.choices[place - 1]
    # Beside "2 bedrooms" and "3 bedrooms", a bare 1 or 2 may not be a position at all.
    numeric = any(
        is_number(choice.value)
        or (len(choice.label.split()) <= 2 and re.search(r"\d", choice.label))
        for choice in variable.choices
    )
    if numeric and not position["marked"] and re.findall(r"\d+", picked.label) != [str(place)]:
        raise NoFit(
            f"{quoted(text)} could be an amount or a place in the list. "
            f"Write the choice out, or #{place} for {quoted(picked.label)}."
        )
    return [picked.value]


def _unlisted(variable: Variable, text: str, *, asked: bool) -> str:
    """A value outside an open list, unless it looks like a slip or a sentence about one inside."""
    if asked:
        from difflib import SequenceMatcher

        said = _bare(text)
        if said.isdecimal():
            raise NoFit(f'{quoted(text)} is not in the list. If none fits, say "{OTHER}".')
        for choice in variable.choices:
            label = _bare(choice.label)
            if (
                f" {label} " in f" {said} "
                or label.startswith(said)
                or (SequenceMatcher(None, said, label).ratio() >= 0.75)
            ):
                raise NoFit(
                    f"{quoted(text)} is close to {quoted(choice.label)}, but not the same. "
                    f'Give that, or say "{OTHER}".'
                )
    return text


def _only(variable: Variable, found: list[Value], text: str) -> Value:
    if len(found) == 1:
        return found[0]
    labels = [choice.label for choice in variable.choices if not found or choice.value in found]
    more = ", …" if len(labels) > LISTED_CHOICES else "."
    fault = "could be more than one" if found else "is not one"
    raise NoFit(
        f"{quoted(text)} {fault} of the choices: {', '.join(labels[:LISTED_CHOICES])}{more}"
    )
