"""`askfirst solve`: one shot."""

from __future__ import annotations

import sys
from contextlib import closing

import typer

from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import say, say_json
from askfirst.surfaces.cli.turns import show_turn, status_of


def solve(
    text: options.Text = None,
    rules: options.Rules = None,
    fact: options.Facts = None,
    goal: options.Goals = None,
    key: options.Key = None,
    ask: options.Ask = False,
    as_json: options.Json = False,
    strict: options.Strict = False,
    today: options.Today = None,
    data_dir: options.DataDir = None,
    model: options.Model = None,
    model_url: options.ModelUrl = None,
) -> None:
    """Answer with a proof, or say what is lacking.

    Exits with 0 if answered, 3 if not, and 2 for bad input.
    """
    from askfirst import Engine
    from askfirst.surfaces.settings import load_config

    config = load_config(
        ask=ask, strict=strict, today=today, data_dir=data_dir, model=model, model_url=model_url
    )
    source = options.source_of(text, rules, goal)
    with closing(Engine(config)) as engine:
        turn = engine.solve(source, options.named_facts(fact), key=key)
    if as_json:
        say_json(turn.to_dict())
    else:
        show_turn(turn)
        if turn.lacking and config.ask_serving_enabled and sys.stdout.isatty():
            say(
                "\nTo answer questions, use `askfirst chat` in place of `solve`.", "faint", err=True
            )
    raise typer.Exit(status_of(turn))
