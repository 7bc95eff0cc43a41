"""One or several of a fact's choices: by name, by place, by amount, or inside a short phrase."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from askfirst.problem import OTHER, Number, Value, Variable
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import NoFit, quoted, tidy, units_named
from askfirst.readers.literals.dates import MONTHS
from askfirst.readers.literals.number_words import ORDINALS
from askfirst.readers.replies.amounts import read_amount
from askfirst.readers.replies.choice_phrases import in_a_phrase, is_near, names_of
from askfirst.readers.replies.counted_choices import band_of, has_amounts
from askfirst.readers.replies.dates import read_day
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.periods import periods_in
from askfirst.readers.replies.prompt import Prompt
from askfirst.readers.replies.remarks import without_courtesies
from askfirst.readers.replies.words import (
    NEGATIONS,
    VALUE,
    content_of,
    is_too_long,
    stem,
    stem_set,
    stems,
    word_set,
    words_of,
)
from askfirst.readers.replies.yes_no import read_yes_or_no

LISTED_CHOICES = 8

_POSITION = re.compile(r"(?P<marked># ?|option |choice |number |no\. ?)?\(?(?P<place>\d{1,4})\)?")
_SEPARATOR = re.compile(
    r"( ?[,;|\n] ?(?:and |also )?| and (?:also )?| ?[&+/] ?| plus )", re.IGNORECASE
)
_KINDS = {
    "a number": re.compile(r"[-$€£]?\d[\d.,]*%?|\d+/\d+"),
    "a date": re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}"),
    "a day": re.compile(r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?", re.I),
    "a month": re.compile("|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS), re.I),
    "yes or no": re.compile(r"yes|true|false", re.IGNORECASE),
}
_SYNONYMS = (
    ("less", "fewer"),
    ("either", "any", "no preference", "don't mind", "dont mind", "i don't mind", "i dont mind"),
    (OTHER, "other", *(f"none of {listed}" for listed in ("these", "those", "them", "the above"))),
)
_NONE = re.compile(r"(?:none|neither)(?: of (?:these|them|those|the above))?|nothing|no|nope")
_ALL = re.compile(r"all(?: of (?:these|them|those|the above))?|everything")


def named_choices(variable: Variable, text: str) -> list[Value]:
    """The choices that the text names: to the letter if any does, else but for case and spacing."""
    for form in (str, tidy, _bare, _letters):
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


def read_choice(prompt: Prompt, raw: Value) -> Value:
    """One choice. Only someone who was asked has seen the list, and can pick by place."""
    variable = prompt.variable
    if not isinstance(raw, str):
        found = _valued(variable, raw)
        if found or not (is_number(raw) or isinstance(raw, bool)):
            return _only(variable, found, str(raw))
        raw = str(raw)
    text = raw.strip()
    said = without_courtesies(tidy(text))
    found = named_choices(variable, raw) or named_choices(variable, said)
    for group in _SYNONYMS:
        if not found and said in group:
            found = [*{each: None for name in group for each in named_choices(variable, name)}]
    if not found and variable.open and len(text) > 2 and text[0] == text[-1] == '"':
        return text[1:-1]
    if not found and not is_too_long(said):
        found = _by_place(prompt, said) or _by_meaning(prompt, said) or in_a_phrase(prompt, said)
    if found:
        return _only(variable, found, text)
    _refuse_near_miss(prompt, text)
    if variable.open and prompt.origin == "table":
        _refuse_other_kind(variable, text)
    return text if variable.open and text else _only(variable, [], text)


def read_choices(prompt: Prompt, raw: Value) -> tuple[Value, ...]:
    """Several choices, in their declared order."""
    variable = prompt.variable
    if isinstance(raw, str) and not named_choices(variable, raw):
        said = without_courtesies(tidy(raw))
        if _NONE.fullmatch(said) or _denies_all(prompt, said):
            return ()
        if _ALL.fullmatch(said) or (said == "both" and len(variable.choices) == 2):
            return tuple(choice.value for choice in variable.choices)
        items = list(_split(variable, raw))
        if len(items) > 1 and NEGATIONS.intersection(words_of(said)):
            # "Not golf and skiing" may deny one or both.
            items = items if all(named_choices(variable, item) for item in items) else [raw]
        items = [item for item in items if without_courtesies(f"x, {tidy(item)}") != "x"]
        raw = tuple(dict.fromkeys(items or [raw]))  # "Sorry" alone is not "none of them".
    try:
        values = [read_choice(prompt, item) for item in (raw if isinstance(raw, tuple) else (raw,))]
    except Doubt as doubt:
        raise NoFit(str(doubt)) from None
    return in_declared_order(variable, values)


def in_declared_order(variable: Variable, values: Iterable[Value]) -> tuple[Value, ...]:
    """Each of the values once: the choices in their order, and then any others."""
    picked = {identity(value): value for value in values}
    keys = (identity(choice.value) for choice in variable.choices)
    listed = [picked.pop(key) for key in keys if key in picked]
    return (*listed, *picked.values())


def _denies_all(prompt: Prompt, said: str) -> bool:
    words = words_of(said)
    rest = [word for word in words if word not in NEGATIONS]
    whole = {"any", "none", "no"}.intersection(words) and len(words) - len(rest) == 1
    names = stems(word for c in prompt.variable.choices for word in words_of(c.label))
    named = names.intersection(content_of(rest))
    return (
        bool(whole) and not named and not unaccounted(prompt.topic, rest, stem_set("these those"))
    )


def _split(variable: Variable, text: str) -> Iterable[str]:
    """The items of a list, keeping whole any choice that has a comma or an "and" in it."""
    spaced = text.split()
    if all(word.isdecimal() or named_choices(variable, word) for word in spaced):
        yield from spaced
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


def _letters(text: str) -> str:
    """Without accents, and without the spaces, stops and hyphens between letters."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", _bare(text).casefold()))
    return re.sub(r"(?<=[a-z])[ .'-]+(?=[a-z])", "", plain.replace("&", "and"))


def _valued(variable: Variable, value: Value) -> list[Value]:
    return [c.value for c in variable.choices if identity(c.value) == identity(value)]


def _by_place(prompt: Prompt, said: str) -> list[Value]:
    choices = prompt.variable.choices
    ordinal = re.fullmatch(
        r"(?:the )?([a-z]+|\d+(?=st|nd|rd|th))\w*?(?: one| option| choice)?", said
    )
    if ordinal and any(ORDINALS.keys() & set(words_of(c.label)) for c in choices):
        if said.endswith((" one", " option", " choice")) and ordinal[1] in ORDINALS:
            raise NoFit(f"{quoted(said)} could be a name or a place in the list.")
        return []
    places = ORDINALS | {"last": len(choices)}
    position = _POSITION.fullmatch(f"#{places.get(ordinal[1]) or ordinal[1]}" if ordinal else said)
    if not (prompt.asked and position and 1 <= (place := int(position["place"])) <= len(choices)):
        return []
    picked = choices[place - 1]
    if (
        ordinal and " " not in said and not prompt.variable.many
    ):  # "First" may be a class of travel.
        raise Doubt(picked.value, f"{quoted(said)} could be a name or a place in the list.")
    if position["marked"] or not has_amounts([choice.label for choice in choices]):
        return [picked.value]
    by_amount = _by_amount(prompt, said)
    bands = [band_of(choice.label) for choice in choices if choice.value in by_amount]
    counts = "many" in prompt.topic.words or any(b and place in b.numbers for b in bands)
    if by_amount == [picked.value] or (by_amount and counts):
        return by_amount
    if re.findall(r"\d+", picked.label) == [said]:
        return [picked.value]
    raise NoFit(
        f"{quoted(said)} could be an amount or a place in the list. "
        f"Write the choice out, or #{place} for {quoted(picked.label)}."
    )


def _by_meaning(prompt: Prompt, said: str) -> list[Value]:
    """The choice that is the reply's value: "y" for "yes", "2" for "twice", 70 for "65 or over"."""
    variable = prompt.variable
    answers = [_valued(variable, truth) or _answering(variable, truth) for truth in (False, True)]
    with suppress(NoFit):
        if any(answers) and not said.isdecimal():
            return answers[read_yes_or_no(prompt.topic, said)]
    if not all(isinstance(c.value, str) or is_number(c.value) for c in variable.choices):
        with suppress(NoFit):
            return _valued(variable, read_day(prompt, said))
    return _by_amount(prompt, said) or _by_frequency(prompt, said)


def _by_frequency(prompt: Prompt, said: str) -> list[Value]:
    """ "Once a week" and "every week" for "Weekly"."""
    given = _frequency(said, lambda rest: not unaccounted(prompt.topic, [*rest, VALUE]))
    choices = prompt.variable.choices if given else ()
    return [c.value for c in choices if _frequency(c.label, lambda rest: not rest) == given]


def _frequency(text: str, is_empty: Callable[[list[str]], bool]) -> tuple[str, Number] | None:
    for period, rest in periods_in(words_of(text)):
        if is_empty(rest):
            unit = units_named(period.name)[0]
            return unit.system, unit.size * period.length
    return None


def _answering(variable: Variable, truth: bool) -> list[Value]:
    return named_choices(variable, "yes" if truth else "no") or named_choices(variable, str(truth))


def _by_amount(prompt: Prompt, said: str) -> list[Value]:
    bands = [
        (choice, band)
        for choice in prompt.variable.choices
        if is_number(choice.value) or not prompt.variable.open
        if (
            band := band_of(choice.label)
            or (is_number(choice.value) and band_of(str(choice.value)))
        )
    ]
    if not bands:
        return []
    given, amount_in = band_of(said), cache(lambda unit: _amount(prompt, said, unit))
    found = []
    for choice, band in bands:
        is_same = given and given[:2] == band[:2] and given.unit in ("", band.unit)
        if is_same or ((amount := amount_in(band.unit)) is not None and band.holds(amount)):
            found.append((choice.value, stem(band.unit)))
    # Beside "6 months" and "2 years", a bare number has no unit to go by.
    is_mixed = len({stem(band.unit) for _, band in bands if band.unit}) > 1
    if is_mixed and stems(words_of(said)).isdisjoint(unit for _, unit in found):
        return []
    return [value for value, _ in found]


def _amount(prompt: Prompt, said: str, unit: str) -> Number | None:
    plain = replace(
        prompt.variable, type="number", choices=(), unit=prompt.variable.unit or unit or None
    )
    with suppress(NoFit):
        return read_amount(replace(prompt, variable=plain), said)
    return None


def _refuse_other_kind(variable: Variable, text: str) -> None:
    """A number is not "something else" among words such as "teens": the words may cover it."""
    for kind, form in _KINDS.items():
        labels = ({"no": "yes", "n": "yes"}.get(c.label.lower(), c.label) for c in variable.choices)
        if form.fullmatch(text) and not any(map(form.fullmatch, labels)):
            listed = ", ".join(choice.label for choice in variable.choices[:LISTED_CHOICES])
            raise NoFit(
                f"{quoted(text)} is {kind}, but the table has words here: {listed}. "
                f'Give one of those or, if it is a name, write it in quotes: "{text}".'
            )
    codes = [choice.label for choice in variable.choices if choice.label != OTHER]
    is_word = re.search("[a-z]{3}", text[1:]) and not _KINDS["yes or no"].fullmatch(text)
    if is_word and codes and all(re.fullmatch("[A-Z]{1,3}", code) for code in codes):
        raise NoFit(
            f"{quoted(text)} is a word, but the table has codes here: "
            f'{", ".join(codes[:LISTED_CHOICES])}. Give its code, or write it in quotes: "{text}".'
        )


def _refuse_near_miss(prompt: Prompt, text: str) -> None:
    """A slip for a named choice, or a sentence about one, is never taken for something else."""
    variable = prompt.variable
    said = _bare(text if variable.open else without_courtesies(tidy(text)))
    close = [c for c in variable.choices if any(is_near(said, _bare(n)) for n in names_of(c))]
    other = f' If you mean something else, write it in quotes: "{text}".' * variable.open
    if close and (variable.open or len(close) == 1):
        reason = f"{quoted(text)} is close to {quoted(close[0].label)}, but not the same."
        sentence = len(said.split()) > len(close[0].label.split())
        if len(close) == 1 and not (sentence and _is_qualified(said)):
            raise Doubt(close[0].value, reason + other)
        if variable.open:
            raise NoFit(reason + other)
    no_name = said.isdecimal() or len(said.split()) > 3 or not content_of(words_of(said))
    if variable.open and prompt.asked and no_name:
        raise NoFit(f'{quoted(text)} is not in the list. If none fits, say "{OTHER}".')


def _is_qualified(said: str) -> bool:
    """Whether a phrase is more than a name with a word or two that describe it."""
    words = words_of(said)
    return (
        len(words) > 5
        or not word_set("i my we was used but if or").isdisjoint(words)
        or bool(NEGATIONS & set(words))
    )


def _only(variable: Variable, found: list[Value], text: str) -> Value:
    if len(found) == 1:
        return found[0]
    labels = [choice.label for choice in variable.choices if not found or choice.value in found]
    more = ", …" if len(labels) > LISTED_CHOICES else "."
    fault = "could be more than one" if found else "is not one"
    raise NoFit(
        f"{quoted(text)} {fault} of the choices: {', '.join(labels[:LISTED_CHOICES])}{more}"
    )
