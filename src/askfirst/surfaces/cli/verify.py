"""`askfirst verify`: check a claim against rules and facts."""

from __future__ import annotations

from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.language import speaking, tr
from askfirst.runtime.config import RuntimeConfig
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, Tone, say, say_json
from askfirst.surfaces.cli.turns import show_section
from askfirst.surfaces.flags import Group, argument
from askfirst.surfaces.settings import load_config

_ENDINGS: dict[str, tuple[Tone, Status]] = {
    "proven": ("good", Status.OK),
    "refuted": ("bad", Status.FINDINGS),
    "open": ("warning", Status.NOT_ANSWERED),
    "conflict": ("bad", Status.NOT_ANSWERED),
}


def verify(
    claim: Annotated[str, argument("CLAIM", "An expression, in quotes.")],
    rules: options.Rules = None,
    fact: options.Facts = None,
    language: options.Language = None,
    as_json: options.Json = False,
    *,
    config: Annotated[RuntimeConfig, Group(load_config, "ask", "today", "data_dir")],
) -> None:
    """Check a claim against rules and facts.

    Exits with 0 if it is proven, 1 if refuted, and 3 if it is open or the facts conflict.
    """
    from askfirst import Engine, Rulebook

    if rules is None:
        raise InputError("give the rules to check it against, with --rules FILE")
    book = Rulebook.load(options.rules_file(rules))
    with Engine(config) as engine:
        verdict = engine.verify(book, claim, options.named_facts(fact), language=language)
    tone, status = _ENDINGS[verdict.status]
    if as_json:
        say_json(verdict.to_dict())
    else:
        say(verdict.message, tone)
        with speaking(language or book.languages[0]):
            show_section(tr("Because:"), () if verdict.conflict else verdict.reasons)
            show_section(tr("Step by step:"), verdict.explanation)
            show_section(tr("Assuming:"), verdict.assumptions)
    raise typer.Exit(status)
