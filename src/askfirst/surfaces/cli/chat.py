"""`askfirst chat`: start or resume an investigation, and say how to come back to it."""

from __future__ import annotations

import shlex
import sys
from typing import Annotated

import typer

from askfirst.errors import InputError
from askfirst.language import speaking, tr
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import Status, say
from askfirst.surfaces.cli.conversation import Conversation, read_line
from askfirst.surfaces.cli.open_case import OpenConversation
from askfirst.surfaces.cli.turns import status_of
from askfirst.surfaces.flags import flag


def chat(
    text: options.Text = None,
    rules: options.Rules = None,
    schema: options.Schema = None,
    resume: Annotated[str | None, flag("resume", "ID", "Carry on with a saved one.")] = None,
    topic: Annotated[
        str | None, flag("open", "TOPIC", "Think through a situation with no rules.")
    ] = None,
    fact: options.Facts = None,
    goal: options.Goals = None,
    key: options.Key = None,
    as_json: options.Json = False,
    language: options.Language = None,
    *,
    context: typer.Context,
    config: options.Config,
) -> None:
    """Reach the answer one question at a time. Every reply is saved.

    Replies come from the terminal or from piped lines. In place of one, type why, back, skip,
    change, alternatives, status, language, help or quit.
    """
    from askfirst import Engine

    facts = options.named_facts(fact)
    with Engine(config) as engine:
        if topic is not None:
            if text or rules or schema or goal or key or facts or resume:
                raise InputError("--open starts a case with no rules, so it takes no other problem")
            investigation = engine.open(topic, language=language)
        elif resume is None:
            problem = _typed_problem() if text in (None, "-") and not (rules or schema) else text
            investigation = engine.start(
                options.source_of(problem, rules, goal, schema), facts, key=key, language=language
            )
        elif text or rules or schema or goal or key:
            raise InputError("--resume keeps the problem as it was, so it takes no other")
        else:
            investigation = engine.resume(resume)
            if language:
                investigation.set_language(language)
            if facts:
                investigation.tell(facts)
        kind = OpenConversation if investigation.origin == "open" else Conversation
        conversation = kind(investigation, as_json=as_json)
        try:
            chose_to_stop = conversation.run(linger=resume is not None and not facts)
        except KeyboardInterrupt:
            say(err=True)
            raise typer.Exit(Status.INTERRUPTED) from None
        finally:
            with speaking(investigation.language):
                _say_how_to_resume(conversation, context.params["data_dir"])
        raise typer.Exit(Status.OK if chose_to_stop else status_of(investigation.turn))


def _typed_problem() -> str:
    if sys.stdin.isatty():
        say("Type a word problem on one line.", "faint", err=True)
    problem = read_line()
    if problem is None:
        raise InputError("give a word problem in quotes, --rules FILE, --open TOPIC or --resume ID")
    return problem


def _say_how_to_resume(conversation: Conversation, data_dir: object) -> None:
    investigation = conversation.investigation
    turn = investigation.turn
    if conversation.waiting or turn.lacking:
        lead = tr("Saved. To carry on:")
    elif conversation.interactive and (investigation.turn_number > 1 or not turn.reading):
        lead = tr("Saved. To see every step or what would change it, or to change an answer:")
    else:
        return
    command = ["askfirst", "chat", "--ask", "--resume", investigation.id]
    if data_dir:
        command += ["--data-dir", str(data_dir)]
    say(f"\n{lead} {shlex.join(command)}", "faint", err=True, wrap=False)
