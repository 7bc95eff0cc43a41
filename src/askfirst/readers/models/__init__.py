"""Language models, on a server or in this process, and the prompts that readers give them.

A Prompt goes in and text comes out. The text is untrusted: each reader checks what it proposes.
"""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol, TypeAlias

# Chat formats mark whose turn it is with tokens such as <|im_start|> and [INST].
_HARMLESS = str.maketrans("<>[]", "‹›()")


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


Complete: TypeAlias = Callable[[Prompt], str]


def prompt(style: str, text: str) -> Prompt:
    """A style's instructions and examples, then the text. A server can reuse all but the text."""
    settings = styles()[style]
    messages = [{"role": "system", "content": settings["instructions"]}]
    for said, reply in settings["examples"]:
        messages += [{"role": "user", "content": said}, {"role": "assistant", "content": reply}]
    messages.append({"role": "user", "content": text.translate(_HARMLESS)})
    return Prompt(messages, settings["most_tokens"])


@cache
def styles() -> dict[str, Any]:
    """Each style of reading: its instructions, its examples and the length of its reply."""
    return tomllib.loads(files(__package__).joinpath("prompts.toml").read_text("utf-8"))
