"""Differences in how a fact is read, which no expression shows: its unit, pattern and the like."""

from __future__ import annotations

from collections.abc import Iterator

from askfirst.problem import CLOCK, Problem, Variable
from askfirst.problem.display import show_quantity
from askfirst.problem.domains import any_value, is_numeric, listed
from askfirst.problem.expressions import names
from askfirst.readers.literals import factor, parse_unit
from askfirst.reasoning.plainness import plainest, texts, within
from askfirst.tools.diff.results import Cause, Difference, Doubt, Outcome
from askfirst.tools.diff.versions import Version
from askfirst.tools.examples import as_data, pattern_of

_ASKED = {True: "asked for", False: "never asked for"}


def same_unit(one: str | None, other: str | None, *, across_formats: bool) -> bool:
    """Whether two units agree. Between formats, one that is not stated agrees with any."""
    if one is None or other is None:
        return one == other or across_formats
    return parse_unit(one) == parse_unit(other) or factor(one, other) == 1


def reading_differences(old: Version, new: Version) -> Iterator[Difference | Doubt]:
    """Each fact of both for which one thing given is taken for two. A list's items count as one."""
    across, seen = old.problem.origin != new.problem.origin, set()
    # Whether each item is asked after "does anyone…?" follows from the rules.
    ties = (each.expr for each in old.problem.constraints if each.kind == "implied")
    pooled = {name for name in names(*ties) if "[" in name}
    for key, one in old.facts.items():
        if (other := new.facts.get(key)) is None or (name := pattern_of(key)) in seen:
            continue
        seen.add(name)
        causes, forms = [Cause(name, one.source, other.source)], {_form(one), _form(other)}
        if not same_unit(one.unit, other.unit, across_formats=across):
            value = (listed(one) or [within(one, 1) if is_numeric(one) else any_value(one)])[0]
            before, after = (Outcome("value", show_quantity(value, e.unit)) for e in (one, other))
            yield Difference(None, {key: as_data(value)}, None, before, after, causes)
            continue
        if one.askable != other.askable and key not in pooled:
            before, after = (Outcome("value", _ASKED[each.askable]) for each in (one, other))
            yield Difference(None, {}, None, before, after, causes)
        given = [*texts(one), *texts(other)] if len(forms) > 1 else []
        if one.unit and old.problem.conversions != new.problem.conversions:
            given += _per_period(one, old.problem, new.problem)
        # A label is wording, unless it has moved to another choice.
        values = {
            choice.label: choice.value for choice in one.choices if choice.value in listed(other)
        }
        given += (
            c.label
            for c in other.choices
            if c.value in listed(one) and values.get(c.label, c.value) != c.value
        )
        for text in given:
            before, after = old.read(one, text), new.read(other, text)
            if not before.is_like(after):
                yield Difference(None, {key: text}, None, before, after, causes)
                break
        else:
            if len(forms) > 1:
                yield Doubt(None, causes)


def missing_facts(has: Version, lacks: Version) -> Iterator[Difference]:
    """Each fact that only one version has, or that the other has with a type unlike it."""
    known = {*CLOCK, *map(pattern_of, lacks.facts)}
    for key, fact in has.facts.items():
        name, twin = pattern_of(key), lacks.problem.variables.get(fact.name)
        if name in known or (twin and has.side == "new"):
            continue
        known.add(name)
        if "[" in key and pattern_of(key.rpartition("[")[0]) not in map(pattern_of, lacks.facts):
            continue
        value = plainest(fact, has.today)
        sides = [Outcome("value", value, fact.unit), Outcome("rejected", reason="no such fact")]
        if twin:
            sides = [Outcome("value", f"a fact of type {_type(each)}") for each in (fact, twin)]
        sources = [fact.source, twin.source if twin else None]
        step = 1 if has.side == "old" else -1
        cause = Cause(pattern_of(fact.name), *sources[::step])
        before, after = sides[::step]
        yield Difference(None, {fact.name: as_data(value)}, None, before, after, [cause])


def _type(fact: Variable) -> str:
    return fact.type + ", many" * fact.many


def _form(fact: Variable) -> tuple[object, ...]:
    return fact.pattern, fact.min_length, fact.max_length, repr(fact.shape)


def _per_period(fact: Variable, *problems: Problem) -> list[str]:
    """Amounts in each period that a conversion names."""
    periods = {name: None for p in problems for each in p.conversions for name in each[::2]}
    forms = ("{} per {}", "{} {}")
    sizes = (1, 10, 100, 1000) if is_numeric(fact) else ()
    return [form.format(size, name) for size in sizes for name in periods for form in forms]
