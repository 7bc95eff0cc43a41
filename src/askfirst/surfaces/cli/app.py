"""The commands, with the examples that their help shows. Each imports its work only when run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

import typer

from askfirst.surfaces.cli import (
    assess,
    batch,
    chat,
    check,
    diff,
    examples,
    saved,
    solve,
    teach,
    verify,
)
from askfirst.surfaces.cli.console import say
from askfirst.surfaces.cli.servers import mcp, serve, studio
from askfirst.surfaces.flags import flattened

_APPLES = '"Tom has 5 apples. He buys 3 more. How many apples does he have?"'
_SOME_APPLES = '"Tom has some apples. He eats 3. How many are left?"'
_COMMANDS: dict[str, tuple[Callable[..., None], list[str]]] = {
    "solve": (solve.solve, [_APPLES, "--rules fuel.yaml --fact age=70 --fact home=owned"]),
    "chat": (chat.chat, [f"--ask {_SOME_APPLES}", "--ask --rules fuel.yaml", "--ask --resume ID"]),
    "verify": (verify.verify, ['"amount == 300" --rules fuel.yaml --fact age=82']),
    "batch": (
        batch.batch,
        ["problems.xlsx --out checked.xlsx", "cases.csv --rules fuel.yaml > turns.jsonl"],
    ),
    "check": (check.check, ["fuel.yaml", "discounts.xlsx loan.dmn --json", "rulebooks"]),
    "diff": (
        diff.diff,
        ["old.yaml new.yaml", "fees.xlsx fees.yaml", "a.yaml b.yaml --cases c.csv"],
    ),
    "studio": (studio, ["fuel.yaml --ask", "discounts.xlsx --ask --port 8080"]),
    "assess": (assess.assess, ["snapshots.json", "snapshots.json --version v0.2 --json"]),
    "list": (saved.list_investigations, ["--json"]),
    "export": (saved.export, ["ID > case.json", "ID --format mermaid"]),
    "alternatives": (saved.alternatives, ["ID", "ID --json"]),
    "delete": (saved.delete, ["ID"]),
    "examples": (examples.examples, ["", "NAME > mine.yaml"]),
    "schemas": (examples.schemas, ["", "rulebook > rulebook.schema.json"]),
    "serve": (serve, ["--ask", "--ask --rules rulebooks --port 8080"]),
    "mcp": (mcp, ["--ask --rules rulebooks"]),
}


def _examples(commands: list[str]) -> str:
    # \b keeps the lines of a paragraph from being joined.
    return "\n".join(["\b", "Examples:", *(f"  askfirst {line}".rstrip() for line in commands)])


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"askfirst {version('askfirst')}")
        raise typer.Exit


app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=_examples([f"solve {_APPLES}", f"chat --ask {_SOME_APPLES}", "examples"]),
)


@app.callback()
def _askfirst(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Answers when the facts settle the answer, with a proof. Otherwise asks the one question
    that matters. Never guesses.
    """


for _name, (_command, _arguments) in _COMMANDS.items():
    app.command(_name, epilog=_examples([f"{_name} {each}" for each in _arguments]))(
        flattened(_command)
    )
app.add_typer(
    teach.app, name="teach", short_help="Review what could not be read, and teach new words."
)
