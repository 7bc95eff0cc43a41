"""The errors that askfirst raises on purpose."""

from __future__ import annotations


class InputError(ValueError):
    """Input that cannot be used. It names the cause, and the file and line where there is one."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.excerpt = excerpt

    def __str__(self) -> str:
        return locate(self.message, self.file, self.line, self.column, self.excerpt)


class UnknownInvestigation(InputError):
    """No investigation has this id."""


class TurnTaken(InputError):
    """Another writer replied to this turn first."""


class StoreUnavailable(InputError):
    """The database cannot be reached or used; nothing was acknowledged."""


class ModelUnavailable(InputError):
    """The language model cannot be reached or used; nothing was read or stored."""


def locate(
    message: str, file: str | None, line: int | None, column: int | None, excerpt: str | None
) -> str:
    """Format `file:line:column: message`, then the line and a caret. Positions count from 1."""
    if file is None:
        place = "" if line is None else f"line {line}"
    else:
        place = ":".join(str(part) for part in (file, line, line and column) if part)
    text = f"{place}: {message}" if place else message
    if excerpt:
        text += f"\n  {excerpt}"
        if column:
            text += f"\n  {' ' * (column - 1)}^"
    return text
