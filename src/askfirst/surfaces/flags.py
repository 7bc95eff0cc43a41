"""Declaring flags, and letting a command take one value that is made from several."""

from __future__ import annotations

from collections.abc import Callable
from functools import update_wrapper
from inspect import Parameter, Signature, signature
from typing import Any

import typer


def argument(metavar: str, help: str | None = None, **more: Any) -> Any:
    """A positional argument of the command line, to annotate a parameter with."""
    return typer.Argument(metavar=metavar, help=help, show_default=False, **more)


def flag(name: str, metavar: str | None, help: str, **more: Any) -> Any:
    """Likewise an option. A switch has no `metavar`."""
    return typer.Option(f"--{name}", metavar=metavar, help=help, **more)


def setting(name: str, metavar: str | None, help: str, **more: Any) -> Any:
    """A flag that can also be set by the ASKFIRST_ variable of the same name."""
    return flag(name, metavar, help, envvar="ASKFIRST_" + name.upper().replace("-", "_"), **more)


class Group:
    """Marks a parameter whose value `make` gives, from flags: its parameters, or those named."""

    def __init__(self, make: Callable[..., Any], *only: str) -> None:
        self._make = make
        self.flags: dict[str, Parameter] = {}
        self._parts: dict[str, Group | None] = {}
        for name, parameter in signature(make, eval_str=True).parameters.items():
            if name in only or not only:
                note = getattr(parameter.annotation, "__metadata__", [None])[0]
                self._parts[name] = inner = note if isinstance(note, Group) else None
                self.flags |= inner.flags if inner else {name: parameter}

    def made(self, flags: dict[str, Any]) -> Any:
        """The value for these flags."""
        parts = self._parts.items()
        return self._make(
            **{name: inner.made(flags) if inner else flags[name] for name, inner in parts}
        )


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer takes it, with each group's flags in its place."""
    group = Group(command)
    flat: Any = update_wrapper(lambda **flags: group.made(flags), command)
    flat.__signature__ = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in group.flags.values()])
    flat.__annotations__ = {name: each.annotation for name, each in group.flags.items()}
    return flat  # type: ignore[no-any-return]
