"""An included decision table or DMN model: its results as rules, and its inputs as facts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import NOW, TODAY, Source, Variable
from askfirst.problem.operators.feel.signatures import SORTS
from askfirst.readers.book import Book
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import Fact, Model, Result, Rule, Section, kind_of
from askfirst.readers.rulebook.document import Node, Scalar
from askfirst.readers.rulebook.faults import Fault, quoted, suggestion
from askfirst.readers.rulebook.includes import MODEL_SUFFIXES, Entry, Includes
from askfirst.readers.rulebook.outside import identifier


def name_for(words: str, unit: str | None = None) -> str:
    """What expressions call a heading or a decision: "Net Weight (kg)" is `net_weight`."""
    words = re.sub(r"[(\[][^()\[\]]*[)\]]$", "", words) if unit else words
    return identifier("_".join(re.findall(r"[^\W_]+", label_for(words))).lower())


def declare_models(files: Includes, top: Section, shared: Shared) -> None:
    """Add each model's results to the section that includes it, and the facts that it lacks."""
    found = []
    for number, (entry, sections) in enumerate(included(files, files.models, [top])):
        with files.files.reading():
            model, aliases = _model(entry, number, sections[-1], shared, files)
        found.append((entry, sections, model, aliases))
    for entry, sections, model, _ in found:
        for variable in model.problem.variables.values():
            with shared.report.part():
                _bind(entry, model, variable, sections, shared)
    for entry, sections, _, aliases in found:
        for alias, name in aliases.items():
            if not _is_taken(alias, sections, shared):
                key, value = (replace(entry.key, text=text, style="") for text in (alias, name))
                sections[-1].declared[alias] = Rule(key, value, None, None, {"value": value})


def included(
    files: Includes, entries: list[Entry], sections: list[Section]
) -> Iterator[tuple[Entry, list[Section]]]:
    """These entries and those under the last section's lists, each with the sections round it."""
    yield from ((entry, sections) for entry in entries)
    for fact in sections[-1].facts().values():
        if fact.items:
            own = files.entries(fact.settings.get("include"))
            yield from included(files, own, [*sections, fact.items])


def _is_taken(name: str, sections: list[Section], shared: Shared) -> bool:
    return name in shared.constants or any(name in each.declared for each in sections)


def _read(path: Path, goal: list[str] | None = None) -> Book:
    if path.suffix.lower() == ".dmn":
        from askfirst.readers.dmn import read_dmn

        return read_dmn(path, goal=goal)
    from askfirst.readers.tables import read_table

    return read_table(path, goal=goal)


def _model(
    entry: Entry, number: int, section: Section, shared: Shared, files: Includes
) -> tuple[Model, dict[str, str]]:
    """The model, once its results are declared, and the other names that they go by."""
    at = entry.key.source
    if entry.path.suffix.lower() not in MODEL_SUFFIXES:
        raise Fault("include", "a list can include only a table or a DMN model", at)
    try:
        book = _read(entry.path)
        results = {names: SORTS[kind] for names, kind in book.results if kind in SORTS}
        if not results:
            message = f"{quoted(entry.key.text)} has no result that is a single number, text, "
            raise Fault("include", message + "date, or yes or no", at)
        wanted = [names[0] for names in results]
        if wanted != [goal.name for goal in book.problem.goals]:
            book = _read(entry.path, wanted)
    except InputError as error:
        where = Source(error.excerpt or "", None, None, error.file, error.line, error.column)
        raise Fault("unreadable", error.message, where if error.file else at) from None
    if NOW in book.problem.variables:
        raise Fault("include", f"{quoted(entry.key.text)} uses now(), which rulebooks lack", at)
    shared.report.notes.update(dict.fromkeys(book.notes))
    inputs = _keyed(entry, "with", [name for name in book.problem.variables if name != TODAY])
    renamed = _keyed(entry, "as", [name for names in results for name in names])
    model, aliases = Model(book.problem, f"{entry.key.text}#{number}", inputs), {}
    for (names, kind), goal in zip(results.items(), book.problem.goals, strict=True):
        own = next((renamed[name] for name in names if name in renamed), None)
        key = own or replace(entry.key, text=name_for(names[0], goal.unit))
        label = label_for(own.text) if own else goal.label
        if _is_taken(fields.name(key), [section], shared):
            first = section.declared.get(key.text)
            place = f" at {files.place(first.key)}" if first else ""
            message = f"{quoted(key.text)} is declared twice: as a result of this file and{place}"
            message += " in the rulebook" * (not place) + "; rename one, or use `as`"
            raise Fault("duplicate", message, key.source)
        section.declared[key.text] = Result(key, model, replace(goal, label=label), kind)
        aliases.update({} if own else dict.fromkeys(map(name_for, names[1:]), key.text))
    return model, aliases


def _keyed(entry: Entry, setting: str, names: list[str]) -> dict[str, Scalar]:
    """The entries of `with` or `as`, by the model's own names."""
    found: dict[str, Node] = {}
    for key, value in fields.pairs(entry.settings.get(setting), f"`{setting}`"):
        meant = [
            name for name in names if name_for(key.text) in (name_for(name), name_for(name, "?"))
        ]
        if not meant:
            what = "input" if setting == "with" else "result"
            message = f"{quoted(entry.key.text)} has no {what} called {quoted(key.text)}"
            raise Fault("unknown_name", message + suggestion(key.text, names), key.source)
        found.update(dict.fromkeys([key.text] if key.text in meant else meant, value))
    return {name: fields.scalar(node, f"`{setting}`") for name, node in found.items()}


def _bind(
    entry: Entry, model: Model, variable: Variable, sections: list[Section], shared: Shared
) -> None:
    """Give an input the rulebook's name for it, and declare that as a fact if nothing else does."""
    if variable.name in model.inputs or variable.name == TODAY:
        return
    taken = partial(_is_taken, sections=sections, shared=shared)
    name = variable.name if taken(variable.name) else name_for(variable.name, variable.unit)
    key = replace(entry.key, text=name, style="")
    twin = next((other for other, each in model.inputs.items() if each.text == name), None)
    model.inputs[variable.name] = key
    needs = f"{quoted(entry.key.text)} has the input {quoted(variable.name)}"
    if twin and model.inputs[twin].start == key.start:
        message = f"{needs}, and {quoted(twin)} too; tell them apart under `with`"
        raise Fault("duplicate", message, key.source)
    if taken(name):
        return
    sections[-1].declared[name] = None
    if not kind_of(variable) or variable.shape or variable.many:
        message = f"{needs}, of no plain type; declare {quoted(name)} under `facts`"
        raise Fault("include", message, key.source)
    if variable.open:  # Its choices are only the words that this one table happens to name.
        variable = replace(variable, type="text", choices=(), open=False)
    variable = replace(variable, name=name, when=None, nullable=False)
    sections[-1].declared[name] = Fact(key, variable, {}, None)
