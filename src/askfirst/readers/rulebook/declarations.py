"""What a rulebook declares, checked for shape; its expressions are still text."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from askfirst.language import tr
from askfirst.problem import Choice, Goal, Number, Problem, Variable
from askfirst.problem.domains import domain
from askfirst.problem.model import FactType
from askfirst.problem.patterns import compiled
from askfirst.problem.shapes import shape_of
from askfirst.readers.labels import label_for
from askfirst.readers.literals import singular
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.document import Items, Node, Pairs, Scalar
from askfirst.readers.rulebook.faults import Fault, Report, quoted, suggestion
from askfirst.readers.rulebook.fields import MAX_NAME, Kind, Settings

MAX_ITEMS = 1_000
"""The greatest `max` of a list."""
DEFAULT_ITEMS = 20
"""How many items a list without `max` can hold."""

_COMMON = ("type", "label", "ask", "help", "section", "cost", "secret", "when", "otherwise")
_Type: TypeAlias = FactType | Literal["time", "datetime"]
FACT_KEYS: dict[_Type, tuple[str, ...]] = {
    "boolean": (*_COMMON, "likelihood", "anyone"),
    "integer": (*_COMMON, "min", "max", "unit"),
    "number": (*_COMMON, "min", "max", "unit"),
    "choice": (*_COMMON, "choices", "many", "unit"),
    "date": (*_COMMON, "min", "max"),
    "time": _COMMON,
    "datetime": _COMMON,
    "text": (*_COMMON, "pattern", "min_length", "max_length"),
    "list": (*_COMMON, "min", "max", "of", "rules", "name_by", "item", "include"),
}
RULE_KEYS = (
    *("value", "when", "otherwise", "unit", "source"),
    *("label", "labels", "say", "next_steps"),
)
_ANY_FACT_KEY = tuple(dict.fromkeys(key for keys in FACT_KEYS.values() for key in keys))
KINDS: dict[str, Kind] = {kind: kind for kind in ("number", "boolean", "date", "text")}
"""The sorts of value that expressions have a kind for."""
_LENGTH = (lambda n: isinstance(n, int) and n >= 0, "must be a whole number of characters")
_FIGURES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "cost": (lambda n: n >= 0, "cannot be negative"),
    "likelihood": (lambda n: 0 <= n <= 1, "is the chance of yes, from 0 to 1"),
    "min_length": _LENGTH,
    "max_length": _LENGTH,
}
"""A fact's settings that are plain numbers: which will do, and what is said of any other."""
_OTHER_TYPE_NAMES = {"bool": "boolean", "int": "integer", "float": "number", "string": "text"}


@dataclass(eq=False)
class Section:
    """The facts and rules of the rulebook, or those that each item of a list has."""

    declared: dict[str, Declaration | None] = field(default_factory=dict)
    """None stands for one whose fault has been reported."""
    noun: str = ""
    """What one item is called."""
    name_by: str | None = None
    capacity: int = 1

    def facts(self) -> dict[str, Fact]:
        """Its facts, by name."""
        return {name: each for name, each in self.declared.items() if isinstance(each, Fact)}

    def facts_of(self, type_: FactType) -> list[str]:
        """The names of its facts of one type, and of what has a fault and so may be one."""
        return [
            name
            for name, each in self.declared.items()
            if each is None or (isinstance(each, Fact) and each.variable.type == type_)
        ]


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A fact. Its variable is the pattern for that of each item, if it is in a list."""

    key: Scalar
    variable: Variable
    settings: Settings
    items: Section | None


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A named expression."""

    key: Scalar
    value: Scalar
    unit: str | None
    citation: str | None
    settings: Settings


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    """An included table or DMN model."""

    problem: Problem
    key: str
    """What the names of its own definitions start with."""
    inputs: dict[str, Scalar]
    """The rulebook's expression for each of its variables."""


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """One result of a Model, which is used like a rule."""

    key: Scalar
    model: Model
    goal: Goal
    kind: Kind
    settings: Settings = field(default_factory=dict)


Declaration: TypeAlias = Fact | Rule | Result


def kind_of(variable: Variable) -> Kind | None:
    """The kind of a variable's value or of its choices, if it has one."""
    if variable.local:
        return "time" if variable.shape == "time" else "datetime"
    choices = variable.choices
    return KINDS.get(shape_of(choices[0].value).sort if choices else domain(variable).sort)


def read_section(facts: Node | None, rules: Node | None, report: Report) -> Section:
    """The facts and rules under one heading."""
    section = Section()

    def declare(node: Node | None, what: str, read: Callable[[Scalar, Node], Declaration]) -> None:
        for key, value in fields.pairs(node, what):
            with report.part():
                if fields.name(key) in section.declared:
                    message = f"{quoted(key.text)} is both a fact and a rule; rename one"
                    raise Fault("duplicate", message, key.source)
                section.declared[key.text] = None
                section.declared[key.text] = read(key, value)

    declare(facts, "the facts", lambda key, value: _fact(key, value, report))
    declare(
        rules, "`rules`", lambda key, value: read_rule(key, value, f"the rule {quoted(key.text)}")
    )
    return section


def read_rule(key: Scalar, node: Node, what: str, keys: tuple[str, ...] = RULE_KEYS) -> Rule:
    """An expression, alone or with its settings."""
    settings = fields.settings(node, what, keys, "value")
    if "value" not in settings:
        raise Fault("format", f"{what} needs a `value`: its expression", key.source)
    unit = fields.verbatim(settings, "unit")
    _check_otherwise(settings)
    citation = fields.words(settings, "source")
    return Rule(key, fields.scalar(settings["value"], what), unit, citation, settings)


def _check_otherwise(settings: Settings) -> None:
    if "otherwise" in settings and "when" not in settings:
        message = "`otherwise` is the value when `when` does not hold, but there is no `when`"
        raise Fault("format", message, settings["otherwise"].source)


def _fact(key: Scalar, node: Node, report: Report) -> Fact:
    alone = "type" if isinstance(node, Scalar) and not node.is_empty else None
    settings = fields.settings(node, f"the fact {quoted(key.text)}", _ANY_FACT_KEY, alone)
    type_ = _type(key, settings)
    fields.settings(node, f"a fact of type {type_}", FACT_KEYS[type_], alone)
    _check_otherwise(settings)
    choices = _choices(key, settings) if type_ == "choice" else ()
    low, high = _bounds(type_, settings)
    label = label_for(key.text)
    variable = Variable(
        key.text,
        "any" if type_ == "time" or type_ == "datetime" else type_,
        tr("number of {items}", items=label) if type_ == "list" else label,
        min=low,
        max=high,
        choices=choices,
        many=fields.flag(settings, "many"),
        secret=fields.flag(settings, "secret"),
        unit=fields.verbatim(settings, "unit"),
        shape=type_ if type_ in ("time", "datetime") else None,
        local=type_ in ("time", "datetime"),
        source=key.source,
        askable=_is_asked(settings),
        **_figures(settings),
        pattern=_pattern(settings),
    )
    if fields.is_null(settings.get("otherwise")) and kind_of(variable) != "text":
        del settings["otherwise"]
    items = _items(key, settings, high, report) if type_ == "list" else None
    return Fact(key, variable, settings, items)


def _type(key: Scalar, settings: Settings) -> _Type:
    if "type" not in settings:
        message = f"the fact {quoted(key.text)} needs a `type`{suggestion('', FACT_KEYS)}"
        raise Fault("format", message, key.source)
    written = fields.scalar(settings["type"], "`type`")
    for type_ in FACT_KEYS:
        if written.text == type_:
            return type_
    hint = suggestion(_OTHER_TYPE_NAMES.get(written.text, written.text), FACT_KEYS)
    raise Fault("value", f"there is no such type{hint}", written.source)


def _is_asked(settings: Settings) -> bool:
    """`ask` stays among the settings only if it is words."""
    ask = settings.get("ask")
    switch = fields.try_as(ask, "boolean") if isinstance(ask, Scalar) else None
    if switch is not None:
        del settings["ask"]
    return switch is not False


def _figures(settings: Settings) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, (fits, fault) in _FIGURES.items():
        if key in settings:
            found[key] = fields.read_as(settings[key], "number", f"`{key}`")
            if not fits(found[key]):
                raise Fault("value", f"`{key}` {fault}", settings[key].source)
    if found.get("min_length", 0) > found.get("max_length", math.inf):
        message = "`max_length` is less than `min_length`, so no text fits"
        raise Fault("value", message, settings["max_length"].source)
    if "likelihood" in found:
        found["likelihood"] = Fraction(found["likelihood"])
    return found


def _pattern(settings: Settings) -> str | None:
    if pattern := fields.verbatim(settings, "pattern"):
        try:
            compiled(pattern)
        except ValueError as error:
            raise Fault("value", str(error), settings["pattern"].source) from None
    return pattern


def _choices(key: Scalar, settings: Settings) -> tuple[Choice, ...]:
    node = settings.get("choices")
    written: list[tuple[Scalar, Node | None]] = []
    if isinstance(node, Items):
        for item in node.items:
            labelled = item.pairs if isinstance(item, Pairs) and len(item.pairs) == 1 else ()
            written.extend(labelled or [(fields.scalar(item, "a choice"), None)])
    elif isinstance(node, Pairs):
        written.extend(node.pairs)
    if not written:
        message = "a choice needs `choices`: a list, [own, rent], or labels, {own: I own it}"
        raise Fault("format", message, (node or key).source)
    kinds = {fields.kind_of(value) for value, _ in written}
    kind: Kind = kinds.pop() if kinds in ({"number"}, {"boolean"}) else "text"
    choices: dict[object, Choice] = {}
    for value, label in written:
        if isinstance(label, Scalar) and label.is_empty and label.in_braces:
            message = "this choice has no label; put a label that has a comma in quotes"
            raise Fault("yaml", message, value.source)
        shown = fields.wording(label or value, "a choice")
        choice = Choice(fields.read_as(value, kind, "a choice"), shown)
        if choices.setdefault(choice.value, choice) is not choice:
            raise Fault("duplicate", "this choice is given twice", value.source)
    return tuple(choices.values())


def _bounds(type_: _Type, settings: Settings) -> list[Number | date | None]:
    bounds: list[Number | date | None] = []
    for key in ("min", "max"):
        if key not in settings:
            bounds.append(0 if (type_, key) == ("list", "min") else None)
            continue
        node = fields.scalar(settings[key], f"`{key}`")
        if node.text[:1].isalpha():
            message = f"`{key}` is a fixed value; a limit that depends on others goes in `require`"
            raise Fault("value", message, node.source)
        bound = fields.read_as(node, "date" if type_ == "date" else "number", f"`{key}`")
        assert isinstance(bound, int | Fraction | date)
        if type_ in ("integer", "list") and not isinstance(bound, int):
            raise Fault("value", f"`{key}` must be a whole number here", node.source)
        if type_ == "list" and bound not in range(MAX_ITEMS + 1):
            raise Fault("limit", f"a list can have from 0 to {MAX_ITEMS:,} items", node.source)
        bounds.append(bound)
    low, high = bounds
    if low is not None and high is not None and low > high:  # type: ignore[operator]
        raise Fault("value", "`max` is less than `min`, so no value fits", settings["max"].source)
    return bounds


def _items(key: Scalar, settings: Settings, most: object, report: Report) -> Section:
    items = read_section(settings.get("of"), settings.get("rules"), report)
    items.capacity = most if isinstance(most, int) else DEFAULT_ITEMS
    *before, last = label_for(key.text).split()
    noun = fields.words(settings, "item", longest=MAX_NAME)
    items.noun = noun or " ".join([*before, singular(last)])
    if "name_by" in settings:
        items.name_by = fields.scalar(settings["name_by"], "`name_by`").text
        texts = items.facts_of("text")
        if items.name_by not in texts:
            message = f"`name_by` must name a text fact in `of`{suggestion(items.name_by, texts)}"
            raise Fault("unknown_name", message, settings["name_by"].source)
    return items
