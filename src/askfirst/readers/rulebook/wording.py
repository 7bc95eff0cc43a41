"""Placeholders in the author's wording, and the labels of list items."""

from __future__ import annotations

import re
from collections.abc import Callable

from askfirst.problem import Const
from askfirst.problem.display import show_quantity
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.context import STEPS_IN_A_PART, Shared
from askfirst.readers.rulebook.document import Node
from askfirst.readers.rulebook.faults import AlreadyReported, Fault, quoted
from askfirst.readers.rulebook.meanings import Scope, Term

PLACEHOLDER = re.compile(r"\{\s*([^{}\s]+)\s*\}")


def fill(node: Node, what: str, shared: Shared, own: Callable[[str], str | None], hint: str) -> str:
    """The wording with each `{placeholder}` put through `own`, or else filled from a constant."""

    def replacement(found: re.Match[str]) -> str:
        name = found[1]
        if (text := own(name)) is not None:
            return text
        if name in shared.constants and shared.constants[name] is None:
            raise AlreadyReported
        value = shared.constants.get(name)
        if isinstance(value, Term) and isinstance(value.expr, Const):
            shown = show_quantity(value.expr.value, value.unit)
            shared.spend(len(shown) // STEPS_IN_A_PART, lambda: node.source)
            return shown
        message = f"{quoted(found[0])} cannot be filled in {what}, which can use {hint}"
        raise Fault("unknown_name", message, node.source)

    text = fields.wording(node, what)
    shared.spend(len(text) // STEPS_IN_A_PART, lambda: node.source)
    return PLACEHOLDER.sub(replacement, text)


def for_scope(node: Node, key: str, scope: Scope, shared: Shared, *, named: bool) -> str:
    """A label, question or help text. In a list it always says which item it is about.

    `{name}` is left for the renderer if `named`; otherwise it is the item's number that tells.
    """
    own = placeholders(scope, named=named)
    text = fill(node, f"`{key}`", shared, own.get, PLACES)
    if not scope.parent or key == "help":
        return text
    # With `{n}` alone, pet 1 of one child would read like pet 1 of another.
    if own.keys() & PLACEHOLDER.findall(fields.wording(node, key)):
        about = scope.parent.title if scope.parent.parent else None
    else:
        about = scope.title
    if about is None:
        return text
    return f"{about[0].upper()}{about[1:]}: {text}" if key == "ask" else f"{text} ({about})"


def placeholders(scope: Scope, *, named: bool) -> dict[str, str]:
    """What `{n}` and `{name}` stand for in an item's wording."""
    own = {"n": str(scope.number)} if scope.parent else {}
    if scope.section.name_by:
        own["name"] = "{name}" if named else scope.title
    return own


def default_label(label: str, scope: Scope, *, boolean: bool) -> str:
    """The label of something whose author gave none."""
    if not scope.parent:
        return label
    return f"{label} ({scope.title})" if boolean else f"{label} of {scope.title}"


PLACES = "a constant, `{n}` in a list, and `{name}` in a list that has `name_by`"
