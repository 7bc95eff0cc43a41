"""A rulebook from end to end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from askfirst.errors import InputError
from askfirst.problem import TODAY, Goal, Problem, Source, Variable
from askfirst.readers.book import Book, Finding
from askfirst.readers.labels import label_for
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.anyone import without_idle_questions
from askfirst.readers.rulebook.assembly import Assembly
from askfirst.readers.rulebook.constants import read_constants
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.conversions import read_conversions
from askfirst.readers.rulebook.declarations import read_section
from askfirst.readers.rulebook.document import Node, read_document
from askfirst.readers.rulebook.faults import Fault, Report
from askfirst.readers.rulebook.functions import FUNCTIONS
from askfirst.readers.rulebook.goals import Goals, goal_names
from askfirst.readers.rulebook.includes import Includes, rulebook_text
from askfirst.readers.rulebook.macros import read_macros
from askfirst.readers.rulebook.meanings import Meaning
from askfirst.readers.rulebook.models import declare_models, included
from askfirst.readers.rulebook.requirements import read_requirements
from askfirst.readers.rulebook.translations import languages, reading_in

ABOUT_KEYS = ("description", "disclaimer")
BOOK_KEYS = (
    *("title", *ABOUT_KEYS, "version", "language", "conversions", "facts", "constants"),
    *("include", "functions", "rules", "require", "goal", "examples"),
)

Given = Mapping[str, Meaning] | None
"""For a tool's policy, which needs no goal: the arguments that it can name."""


@dataclass(frozen=True, slots=True)
class Review:
    """As much of a rulebook as could be read, and the faults in the rest."""

    book: Book | None
    faults: tuple[Finding, ...] = ()
    expected: Mapping[str, Goal] = field(default_factory=dict)
    """A goal for each name that an example has a value for."""


def read_rulebook_file(path: Path, *, goal: str | Sequence[str] | None = None) -> Book:
    """The rulebook in a file."""
    return read_rulebook(rulebook_text(path), file=str(path), goal=goal)


def mere_parts(path: Path) -> list[Path]:
    """The files that a rulebook includes: its tables and models, and YAML that has no goal."""
    try:
        root = read_document(rulebook_text(path), str(path), report := Report())
        with reading_in(root):
            files = Includes(root, BOOK_KEYS, report)
            top = read_section(files.merged().get("facts"), None, report)
            models = [entry.path for entry, _ in included(files, files.models, [top])]
    except (Fault, InputError):
        return []
    goalless = (file for file, settings in files.settings.items() if "goal" not in settings)
    return [file for file in (*goalless, *models) if file != path]


def read_rulebook(
    text: str,
    *,
    file: str | None = None,
    goal: str | Sequence[str] | None = None,
    given: Given = None,
) -> Book:
    """The rulebook in this text, with `goal` in place of its own. InputError if it has a fault."""
    review = review_rulebook(text, file=file, goal=goal, given=given)
    if review.book is not None and not review.faults:
        return review.book
    first, *rest = review.faults
    at = first.source or Source("", file=file)
    more = f" ({len(rest)} more to mend: `askfirst check` lists them)" if rest else ""
    raise InputError(first.message + more, at.file, at.line, at.column, at.text or None)


def review_rulebook(
    text: str,
    *,
    file: str | None = None,
    goal: str | Sequence[str] | None = None,
    given: Given = None,
) -> Review:
    """Read what can be read, with every fault in order. Only the text of a `file` can include."""
    report = Report()
    review, last = Review(None), []
    try:
        root = read_document(text, file, report)
        with reading_in(root):
            review = _read(root, [goal] if isinstance(goal, str) else goal, report, given)
    except Fault as fault:
        last = [fault.finding]
    return replace(review, faults=(*sorted(report.faults, key=_place), *last))


def _place(finding: Finding) -> tuple[str, int, int]:
    at = finding.source or Source("")
    return at.file or "", at.line or 0, at.column or 0


def _read(root: Node, chosen: Sequence[str] | None, report: Report, given: Given) -> Review:
    includes = Includes(root, BOOK_KEYS, report)
    settings = includes.merged()
    title = fields.words(settings, "title")
    about: dict[str, Any] = {key: fields.words(settings, key) for key in ABOUT_KEYS}
    about["version"] = fields.verbatim(settings, "version")
    shared = Shared(report, conversions=read_conversions(settings.get("conversions"), report))
    top = read_section(settings.get("facts"), settings.get("rules"), report)
    read_constants(settings.get("constants"), top, shared)
    if taken := sorted((given or {}).keys() & {*top.declared, *shared.constants}):
        message = f"`{taken[0]}` is one of the tool's arguments; choose another name"
        raise Fault("duplicate", message, root.source)
    shared.constants.update(given or {})
    declare_models(includes, top, shared)
    read_macros(settings.get("functions"), top, shared, FUNCTIONS)
    assembly = Assembly(top, shared)
    constraints = read_requirements(settings.get("require"), assembly)
    maker = Goals(assembly)
    goals, examples, expected = [], [], {}
    with report.part():
        needs_one = given is None or chosen or "goal" in settings
        wanted = goal_names(settings.get("goal"), chosen, root) if needs_one else {}
        for name, at in wanted.items():
            with report.part():
                goals.append(maker.wanted(name, at))
    for node in fields.one_or_more(settings.get("examples")):
        with report.part():
            examples.append(maker.example(node))
            expected.update({name: maker.goal(name, node.source) for name in examples[-1].expect})
    variables = {variable.name: variable for variable in assembly.variables()}
    if shared.uses_today:
        variables[TODAY] = Variable(TODAY, "date", "today")
    title = title or label_for(PurePath(root.document.file or "Rulebook").stem)
    problem = Problem("rulebook", title, variables, tuple(goals), assembly.definitions, constraints)
    problem = replace(problem, conversions=shared.conversions, languages=languages(report), **about)
    problem = without_idle_questions(problem, shared)
    book = Book(problem, tuple(examples), tuple(report.notes), (shared, assembly.top))
    return Review(book, expected=expected)
