"""Options that several commands share, and what they name."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfirst.errors import InputError

if TYPE_CHECKING:
    from askfirst import Rulebook

MAX_PIPED_CHARACTERS = 1_000_000

Ask = Annotated[bool, typer.Option("--ask", help="Allow questions. Without it none is shown.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
Strict = Annotated[
    bool, typer.Option("--strict", help="Ask before relying on a convention or a model.")
]
Today = Annotated[
    str | None,
    typer.Option("--today", metavar="YYYY-MM-DD", help="The date that rules take for today."),
]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="The language for rules, such as es or fr-CA."),
]
DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Where investigations and lessons are kept."),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME", help="A language model to read what is not plain English."
    ),
]
ModelUrl = Annotated[
    str | None,
    typer.Option(
        "--model-url", metavar="URL", help="Its OpenAI-compatible server; without one it runs here."
    ),
]
Text = Annotated[
    str | None,
    typer.Argument(metavar="TEXT", help="A word problem, in quotes.", show_default=False),
]
Rules = Annotated[
    Path | None,
    typer.Option(
        "--rules",
        metavar="FILE",
        help="A rulebook or decision table (.yaml .csv .xlsx .dmn), or an example's name.",
    ),
]
Schema = Annotated[
    Path | None,
    typer.Option(
        "--schema", metavar="FILE", help="A tool's JSON Schema. --rules is then a policy for it."
    ),
]
Facts = Annotated[
    list[str] | None,
    typer.Option("--fact", metavar="NAME=VALUE", help="A fact that is known. Repeat for more."),
]
Goals = Annotated[
    list[str] | None,
    typer.Option("--goal", metavar="NAME", help="What to decide, in place of the file's goal."),
]
Key = Annotated[str | None, typer.Option("--key", metavar="ANSWER", help="An answer key to check.")]


def named_facts(pairs: list[str] | None) -> dict[str, object]:
    """`name=value` pairs as facts."""
    facts: dict[str, object] = {}
    for pair in pairs or ():
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise InputError(f"a fact is written name=value, as in age=70, not {pair!r}")
        if facts.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, with different values")
    return facts


def rules_file(path: Path) -> Path:
    """The file itself or, for a bare name that is no file, the example of that name."""
    from askfirst.surfaces.cli.examples import shipped_rulebooks

    return path if path.exists() else shipped_rulebooks().get(str(path), path)


def source_of(
    text: str | None, rules: Path | None, goals: list[str] | None, schema: Path | None = None
) -> str | Rulebook:
    """The word problem or the rules. With neither, or "-", the problem is on standard input."""
    if text is not None and (rules or schema):
        raise InputError(f"give a word problem or --{'schema' if schema else 'rules'}, not both")
    if schema is not None:
        from askfirst import Rulebook
        from askfirst.readers.rulebook import rulebook_text

        policy = None if rules is None else rulebook_text(rules)
        return Rulebook.from_schema(rulebook_text(schema), policy, goal=goals or None)
    if rules is not None:
        from askfirst import Rulebook

        if rules.is_dir():
            raise InputError("this is a folder; name one file of rules in it", str(rules))
        return Rulebook.load(rules_file(rules), goal=goals or None)
    if goals:
        raise InputError("--goal goes with --rules; a word problem asks its own question")
    if text is None and sys.stdin.isatty():
        raise InputError("give a word problem in quotes, or --rules FILE")
    if text is None or text == "-":
        try:
            return sys.stdin.read(MAX_PIPED_CHARACTERS)
        except UnicodeDecodeError:
            raise InputError("standard input is not UTF-8 text") from None
    if text.lower().endswith((".yaml", ".yml", ".csv", ".xlsx", ".dmn", ".jsonl")):
        raise InputError(
            f"{text} looks like a file: give rules with --rules, or use `askfirst batch`"
        )
    return text
