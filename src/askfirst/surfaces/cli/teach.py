"""`askfirst teach`: review what the reader could not do, and teach it words."""

from __future__ import annotations

import shlex
import textwrap
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfirst.surfaces.cli.console import columns, counted, say, say_json
from askfirst.surfaces.cli.options import Json
from askfirst.surfaces.flags import Group, argument, flag, flattened
from askfirst.surfaces.settings import Ask, DataDir, load_config

if TYPE_CHECKING:
    from askfirst.problem import Lesson
    from askfirst.tools.teach import Family, Review, Teacher, WantedWord

EXCERPT_CHARACTERS = 200
WORDS_SHOWN = 20

Word = Annotated[str, argument("WORD")]

_VERB_MEANINGS = {
    "gain": "whoever does it has more",
    "loss": "whoever does it has fewer",
    "neither": "it changes no amount",
}

app = typer.Typer(
    rich_markup_mode=None,
    epilog="\b\nExamples:\n  askfirst teach\n  askfirst teach verb squander loss\n"
    "  askfirst teach noun salak fruit",
)


class _Teaching:
    """A subcommand's options, or else those that came before its name."""

    def __init__(
        self, context: typer.Context, as_json: Json = False, data_dir: DataDir = None
    ) -> None:
        outer = context.parent.params if context.parent else {}
        self._context = context
        self.as_json = as_json or bool(outer.get("as_json"))
        self.data_dir = data_dir or outer.get("data_dir")

    def teacher(self, *, ask: bool = False) -> Teacher:
        from askfirst.tools.teach import Teacher

        config = load_config(ask=ask, data_dir=self.data_dir)
        return self._context.with_resource(closing(Teacher(config)))

    def report(self, data: object, lines: list[str]) -> None:
        if self.as_json:
            say_json(data)
        else:
            say("\n".join(lines))


Teaching = Annotated[_Teaching, Group(_Teaching)]


@app.callback(invoke_without_command=True)
@flattened
def review(
    *,
    context: typer.Context,
    examples: Annotated[int, flag("examples", "N", "How many examples of each family.", min=0)] = 3,
    ask: Ask = False,
    options: Teaching,
) -> None:
    """Review the proposals and questions that inputs have left, and teach the reader words."""
    if context.invoked_subcommand:
        return
    found = options.teacher(ask=ask).review(examples=examples)
    if options.as_json:
        say_json(asdict(found))
    else:
        _show(found, options.data_dir)


def verb(
    word: Word,
    meaning: Annotated[str, argument("gain|loss|neither")],
    options: Teaching,
) -> None:
    """Teach whether whoever does this then has more, fewer or the same."""
    lesson = options.teacher().accept_verb(word, meaning)
    options.report(asdict(lesson), [f"Learnt: {_told(lesson)}."])


def noun(
    word: Word,
    kind: Annotated[str, argument("KIND")],
    options: Teaching,
) -> None:
    """Teach what a noun is a kind of."""
    lesson = options.teacher().accept_noun(word, kind)
    options.report(asdict(lesson), [f"Learnt: {_told(lesson)}."])


def lessons(options: Teaching) -> None:
    """List what has been taught."""
    taught = options.teacher().lessons()
    options.report([*map(asdict, taught)], [*map(_told, taught)] or ["Nothing has been taught."])


def forget(word: Word, options: Teaching) -> None:
    """Take back what was taught about a word."""
    dropped = options.teacher().forget(word)
    options.report([*map(asdict, dropped)], [f"Forgot: {_told(each)}." for each in dropped])


def clear(options: Teaching) -> None:
    """Delete every recorded proposal and question. The lessons stay."""
    removed = options.teacher().clear()
    options.report({"removed": removed}, [f"Removed {counted(removed, 'item')}."])


for _command in (verb, noun, lessons, forget, clear):
    app.command()(flattened(_command))


def _told(lesson: Lesson) -> str:
    if lesson.kind == "noun":
        return f'"{lesson.word}" is a kind of {lesson.meaning}'
    return f'"{lesson.word}" means that {_VERB_MEANINGS[str(lesson.meaning)]}'


def _show(found: Review, data_dir: Path | None) -> None:
    if not (found.proposals or found.questions):
        say("Nothing is waiting: no input has left a proposal or a question.")
    if found.words:
        say("Words to teach", "strong")
        for word in found.words[:WORDS_SHOWN]:
            _show_word(word, data_dir)
        if more := found.words[WORDS_SHOWN:]:
            say(f"  and {counted(len(more), 'rarer word')}; --json lists them all", "faint")
        say()
    _show_families("Proposals", found.proposals)
    if found.proposals and found.questions:
        say()
    _show_families("Questions", found.questions)
    if any(each.question is None for family in found.questions for each in family.examples):
        say("\nAsking is off, so the questions are not shown. Turn it on with --ask.", "faint")


def _show_word(word: WantedWord, data_dir: Path | None) -> None:
    say(f"  {word.word} ({word.kind}, {counted(word.count, 'time')}): {_excerpt(word.example)}")
    meanings = _VERB_MEANINGS if word.kind == "verb" else {"KIND": "such as fruit, animal or toy"}
    where = ["--data-dir", str(data_dir)] if data_dir else []
    rows: list[tuple[str, ...]] = [
        (shlex.join(["askfirst", "teach", word.kind, word.word, meaning, *where]), f"# {gloss}")
        for meaning, gloss in meanings.items()
    ]
    for line in columns(rows):
        say(f"    {line}", "asking", wrap=False)


def _show_families(heading: str, families: tuple[Family, ...]) -> None:
    if families:
        say(heading, "strong")
    for family in families:
        say(f"  {family.family}: {counted(family.count, 'time')}, {family.distinct:,} distinct")
        for example in family.examples:
            say(f"    {example.count:,}× {_excerpt(example.text)}")
            say(f"       {_excerpt(str(example.question or example.reason))}", "faint")


def _excerpt(text: str) -> str:
    return textwrap.shorten(text, EXCERPT_CHARACTERS, placeholder=" …")
