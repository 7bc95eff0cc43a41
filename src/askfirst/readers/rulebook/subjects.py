"""What each fact is about, so that an interview can keep to one subject at a time."""

from __future__ import annotations

import re
from dataclasses import replace

from askfirst.problem import Variable
from askfirst.problem.phrases import capitalised
from askfirst.problem.worded import combined
from askfirst.readers.rulebook import wording
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.document import Node
from askfirst.readers.rulebook.meanings import Scope
from askfirst.readers.rulebook.translations import own_text

_SECTION = "section "
_AGE = re.compile(r"(?<![a-z])(ages?|aged|old|born|birth|birth(date|day)|dob)(?![a-z])")


def placed(variable: Variable, section: Node | None, scope: Scope, shared: Shared) -> Variable:
    """The variable with the title of its section or item, and the subjects that it is in."""
    title = combined(capitalised, scope.title) if scope.parent else None
    subject = scope.subject
    if section is not None:
        own = wording.placeholders(scope, named=variable.named_by is not None)
        title = wording.fill(section, "`section`", shared, own.get, wording.PLACES)
        key = _SECTION + " ".join(own_text(section).casefold().split())
        if wording.mentions(section, own):
            subject = (*subject, key)
        else:
            subject = (key, *(each for each in subject if not each.startswith(_SECTION)))
    if variable.type == "list":
        subject = (*subject, variable.name)
    return replace(
        variable, section=title, subject=subject, leads=bool(subject) and _is_age(variable)
    )


def _is_age(variable: Variable) -> bool:
    words = f"{variable.name.rpartition('.')[2]} {variable.label}".casefold()
    return variable.type in ("integer", "number", "date", "choice") and bool(_AGE.search(words))
