"""An author's wording that reads differently from one language to another."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any, Self, TypeAlias, TypeVar

from askfirst.language import current, fallbacks
from askfirst.problem.display import show_quantity
from askfirst.problem.expressions import Const, Op, Ref, Source, Table
from askfirst.problem.values import Value

Forms: TypeAlias = tuple[tuple[str, str], ...]
"""Each language with its text. The first also serves any language that has none."""
Figures: TypeAlias = tuple[tuple[str, Value, str | None], ...]
"""Each constant that the texts mention as `{=name}`, with its value and unit."""

_Part = TypeVar("_Part")


class Worded(str):
    """Text with its translations. As a plain string it is in the rulebook's own language."""

    forms: Forms
    figures: Figures

    def __new__(cls, forms: Forms, figures: Figures = (), text: str | None = None) -> Self:
        self = super().__new__(cls, _filled(forms[0][1], figures) if text is None else text)
        self.forms, self.figures = forms, figures
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Worded, (self.forms, self.figures, str(self))


def spoken(text: str) -> str:
    """The text as a plain string, in the current language if it has been given in that."""
    return _filled(_form(text, current()), text.figures) if type(text) is Worded else text


def figure(name: str, value: Value, unit: str | None) -> Worded:
    """A constant in the author's wording, which each language writes in its own way."""
    return Worded(((current(), f"{{={name}}}"),), ((name, value, unit),))


def combined(join: Callable[..., str], *parts: str) -> str:
    """What `join` makes of the parts, in each language that any of them has."""
    worded = [part for part in parts if type(part) is Worded]
    if not worded:
        return join(*parts)
    languages = dict.fromkeys([current(), *(tag for part in worded for tag, _ in part.forms)])
    forms = tuple((tag, join(*(_form(part, tag) for part in parts))) for tag in languages)
    return Worded(forms, _all_figures(worded))


def by_language(texts: Iterable[tuple[str, str]]) -> Worded:
    """One wording from a text for each language. The current language, if it has one, is first."""
    ordered = sorted(texts, key=lambda each: each[0] != current())
    forms = tuple((tag, _form(text, tag)) for tag, text in ordered)
    return Worded(forms, _all_figures(text for _, text in ordered))


def _all_figures(texts: Iterable[str]) -> Figures:
    """The constants that any of the texts mentions."""
    found = {each[0]: each for text in texts if type(text) is Worded for each in text.figures}
    return tuple(found.values())


def reworded(part: _Part) -> _Part:
    """A Problem, or a part of one, with all its wording `spoken`; itself, if none of it varies.

    Expressions are left alone, since they are known by identity.
    """
    kind = type(part)
    new: Any = part
    if kind is Worded:
        new = spoken(new)
    elif kind is tuple or kind is dict:
        old = new if kind is tuple else tuple(new.values())
        items = tuple(map(reworded, old))
        if any(one is not other for one, other in zip(items, old, strict=True)):
            new = items if kind is tuple else dict(zip(new, items, strict=True))
    elif found := _fields(kind):  # type: ignore[arg-type]
        changes = {
            name: value
            for name, old in zip(found[0], found[1](part), strict=True)
            if type(old) in (Worded, tuple, dict) and old and (value := reworded(old)) is not old
        }
        new = replace(new, **changes) if changes else part
    return new  # type: ignore[no-any-return]


@cache
def _fields(kind: type) -> tuple[list[str], Callable[[Any], tuple[Any, ...]]] | None:
    if not is_dataclass(kind) or kind in (Const, Ref, Op, Table, Source) or len(fields(kind)) < 2:
        return None
    names = [field.name for field in fields(kind)]
    return names, attrgetter(*names)


def _form(text: str, language: str) -> str:
    if type(text) is not Worded:
        return text
    forms, wanted = dict(text.forms), fallbacks(language)
    nearest = [*wanted, *(tag for tag in forms if fallbacks(tag)[-1] == wanted[-1]), *forms]
    return next(forms[tag] for tag in nearest if tag in forms)


def _filled(form: str, figures: Figures) -> str:
    for name, value, unit in figures:
        form = form.replace(f"{{={name}}}", show_quantity(value, unit))
    return form
