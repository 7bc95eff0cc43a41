"""The messages that ask a model for one reading."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

Style: TypeAlias = Literal["equations", "unknowns", "letters", "steps", "free"]


class Prompt(NamedTuple):
    """A conversation for a model to continue."""

    messages: list[dict[str, str]]
    most_tokens: int


class Model(Protocol):
    """A language model, on a server or in this process."""

    def complete(self, prompt: Prompt) -> str:
        """Its most likely reply; empty if that ran past the limit. Raises ModelUnavailable."""

    def close(self) -> None:
        """Release what it holds."""


def prompt(style: Style, text: str) -> Prompt:
    """A style's instructions and examples, then the text. A server can reuse all but the text."""
    settings = _styles()[style]
    messages = [{"role": "system", "content": settings["instructions"]}]
    for problem, reading in settings["examples"]:
        messages += [
            {"role": "user", "content": problem},
            {"role": "assistant", "content": reading},
        ]
    # Chat formats mark whose turn it is with tokens such as <|im_start|> and [INST].
    harmless = text.translate({ord("<"): "‹", ord(">"): "›", ord("["): "(", ord("]"): ")"})
    return Prompt([*messages, {"role": "user", "content": harmless}], settings["most_tokens"])


@cache
def _styles() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("prompts.toml").read_text("utf-8"))
