"""`askfirst solve`: one shot."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from askfirst.language import speaking
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import say, say_json
from askfirst.surfaces.cli.turns import alternative_lines, show_turn, status_of
from askfirst.surfaces.flags import flag


def solve(
    text: options.Text = None,
    rules: options.Rules = None,
    schema: options.Schema = None,
    fact: options.Facts = None,
    goal: options.Goals = None,
    key: options.Key = None,
    alternatives: Annotated[
        bool, flag("alternatives", None, "Also say what would change the outcome.")
    ] = False,
    as_json: options.Json = False,
    language: options.Language = None,
    *,
    config: options.Config,
) -> None:
    """Answer with a proof, or say what is lacking.

    Exits with 0 if answered, 3 if not, and 2 for bad input.
    """
    from askfirst import Engine

    source = options.source_of(text, rules, goal, schema)
    with Engine(config) as engine:
        turn = engine.solve(source, options.named_facts(fact), key=key, language=language)
    unsaved = None
    if alternatives and not isinstance(source, str):
        unsaved = Engine().start(source, options.named_facts(fact), config.today, language=language)
    if as_json:
        found = [each.to_dict() for each in unsaved.alternatives()] if unsaved else []
        say_json(turn.to_dict() | ({"alternatives": found} if alternatives else {}))
    else:
        with speaking(turn.language):
            show_turn(turn)
            if unsaved:
                say("\n" + "\n".join(alternative_lines(unsaved)))
        if turn.lacking and config.ask_serving_enabled and sys.stdout.isatty():
            say(
                "\nTo answer questions, use `askfirst chat` in place of `solve`.", "faint", err=True
            )
    raise typer.Exit(status_of(turn))
