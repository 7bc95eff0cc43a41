"""Options that several commands share, and what they name."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from askfirst.errors import InputError
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.flags import Group, argument, flag
from askfirst.surfaces.settings import load_config

if TYPE_CHECKING:
    from askfirst import Rulebook

MAX_PIPED_CHARACTERS = 1_000_000

Config = Annotated[RuntimeConfig, Group(load_config)]
StoreConfig = Annotated[RuntimeConfig, Group(load_config, "data_dir")]
Json = Annotated[bool, flag("json", None, "Print JSON, and nothing else.")]
Language = Annotated[
    str | None, flag("language", "CODE", "The language for rules, such as es or fr-CA.")
]
Text = Annotated[str | None, argument("TEXT", "A word problem, in quotes.")]
Rules = Annotated[
    Path | None,
    flag(
        "rules",
        "FILE",
        "A rulebook or decision table (.yaml .csv .xlsx .dmn), or an example's name.",
    ),
]
Schema = Annotated[
    Path | None, flag("schema", "FILE", "A tool's JSON Schema. --rules is then a policy for it.")
]
Facts = Annotated[
    list[str] | None, flag("fact", "NAME=VALUE", "A fact that is known. Repeat for more.")
]
Goals = Annotated[
    list[str] | None, flag("goal", "NAME", "What to decide, in place of the file's goal.")
]
Key = Annotated[str | None, flag("key", "ANSWER", "An answer key to check.")]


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
