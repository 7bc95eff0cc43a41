"""A Rulebook: rules from a YAML file, a decision table or a DMN model, ready to be asked about."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from askfirst.asking.gate import ask_serving_enabled
from askfirst.errors import InputError
from askfirst.investigation.attempts import control
from askfirst.investigation.case import Case, listed
from askfirst.language import speaking
from askfirst.problem import CLOCK
from askfirst.readers.book import Book
from askfirst.reasoning import Reasoner

Goals: TypeAlias = str | Sequence[str] | None

YAML_SUFFIXES = (".yaml", ".yml")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (*YAML_SUFFIXES, *TABLE_SUFFIXES, ".dmn")
EXAMPLES = Path(__file__).parent.parent / "examples"
MAX_CLAIMS = 8
"""How many claims each Rulebook keeps ready."""


class Rulebook:
    """Get one from `load`, `parse` or `example`. Reuse it: it remembers what it has worked out."""

    def __init__(self, read: Callable[[Goals], Book], goal: Goals, *, prepare: bool = True) -> None:
        names = [goal] if isinstance(goal, str) else goal
        if names is not None and not (
            isinstance(names, Sequence) and names and all(isinstance(n, str) for n in names)
        ):
            raise InputError(f"goal={goal!r} must be a name or a list of names.")
        self._read = read
        self._book = read(goal)
        self._case = Case(self._book.problem)
        if prepare:
            self._case.prepare()

    def __getstate__(self) -> tuple[Any, ...]:
        """The rules as they were read, so that another machine needs no file."""
        return self._read, self._stored, self._book.examples, self._book.notes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._read, stored, examples, notes = state
        self._case = _restored(stored)
        self._book = Book(self._case.source, examples, notes)

    @cached_property
    def _stored(self) -> str:
        from askfirst.problem.codec import dump_problem

        return json.dumps(dump_problem(self._book.problem))

    def __repr__(self) -> str:
        return f"<Rulebook {self.title!r}>"

    @classmethod
    def load(cls, path: str | PathLike[str], *, goal: Goals = None) -> Rulebook:
        """Read a .yaml, .csv, .tsv, .xlsx or .dmn file. `goal` overrides the file's."""
        return cls(partial(_read_file, Path(path)), goal)

    @classmethod
    def parse(cls, text: str, *, goal: Goals = None) -> Rulebook:
        """Read a rulebook from YAML text."""
        if not isinstance(text, str):
            raise InputError(f"A rulebook must be text, not {type(text).__name__}.")
        return cls(partial(_read_text, text), goal)

    @classmethod
    def from_schema(
        cls, schema: Mapping[str, Any] | str, rules: str | None = None, *, goal: Goals = None
    ) -> Rulebook:
        """A tool's JSON Schema, as a dict or as text. Its first answer is the dict of arguments.

        `rules` is a policy: a rulebook's YAML, whose expressions can also name the arguments.
        """
        from askfirst.readers.json_schema.reading import read_schema, schema_text

        if not isinstance(rules, str | None):
            raise InputError(f"rules must be a rulebook's text, not {type(rules).__name__}.")
        return cls(partial(read_schema, schema_text(schema), rules), goal)

    @classmethod
    def example(cls, name: str) -> Rulebook:
        """One of the illustrations that ship with askfirst."""
        files = {file.stem: file for file in sorted(EXAMPLES.iterdir()) if file.suffix in SUFFIXES}
        if name not in files:
            raise InputError(f"name={name!r} is not an example: they are {listed(list(files))}.")
        return cls.load(files[name])

    @property
    def title(self) -> str:
        """What its author calls it."""
        return self._case.problem.title

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that its wording is given in, its own first."""
        return self._book.problem.languages

    @property
    def _reasoner(self) -> Reasoner:
        return self._case.reasoner

    @cached_property
    def _claimed(self) -> Callable[[str], Case]:
        """The rules with a claim for their goal. An assistant tries one claim on many cases."""
        from askfirst.readers.claims import read_claim

        book = self._book
        if book.problem.schema is not None:
            raise InputError("For a tool call, make the claim a rule and a `goal` of its policy.")
        if book.names is None and not book.results:  # It came from another process.
            book = self._read([goal.name for goal in book.problem.goals])
        return lru_cache(MAX_CLAIMS)(lambda claim: Case(read_claim(book, claim)))

    def with_goal(self, goal: Goals) -> Rulebook:
        """The same source, read again for another goal."""
        return Rulebook(self._read, goal)

    def describe(self, config: object = None, *, language: str | None = None) -> dict[str, Any]:
        """Its facts and goals as JSON data. Questions and help show only if the gate is open."""
        case, worded = self._case.in_language(language), ask_serving_enabled(config)
        with speaking(case.language):
            facts = [
                {
                    "name": name,
                    "label": case.label(name, {}),
                    "askable": variable.askable,
                    "ask": variable.ask if worded else None,
                    "help": variable.help if worded else None,
                    **control(variable, list),
                }
                for name, variable in case.problem.variables.items()
                if name not in CLOCK
            ]
        return {
            "title": case.problem.title,
            **{key: getattr(case.problem, key) for key in ("description", "disclaimer", "version")},
            "languages": list(self.languages),
            "facts": facts,
            "goals": [
                {"name": goal.name, "label": goal.label, "unit": goal.unit}
                for goal in case.problem.goals
            ],
        }


@lru_cache(maxsize=8)
def _restored(stored: str) -> Case:
    """A worker is sent the same rules with every task, and compiles them once."""
    from askfirst.problem.codec import load_problem

    return Case(load_problem(json.loads(stored)))


def load_for_deciding(path: Path, goal: Goals) -> Rulebook:
    """As `Rulebook.load`, but what only an interview needs is left until one begins."""
    return Rulebook(partial(_read_file, path), goal, prepare=False)


def _read_text(text: str, goal: Goals) -> Book:
    from askfirst.readers.rulebook import read_rulebook

    return read_rulebook(text, goal=goal)


def _read_file(path: Path, goal: Goals) -> Book:
    suffix = path.suffix.lower()
    if suffix in YAML_SUFFIXES:
        from askfirst.readers.rulebook import read_rulebook_file

        return read_rulebook_file(path, goal=goal)
    if suffix in TABLE_SUFFIXES:
        from askfirst.readers.tables import read_table

        return read_table(path, goal=goal)
    if suffix == ".dmn":
        from askfirst.readers.dmn import read_dmn

        return read_dmn(path, goal=goal)
    raise InputError(f"A file of rules must end in {listed(list(SUFFIXES), 'or')}.", str(path))
