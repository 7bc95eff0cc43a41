"""Names that no rulebook declared, such as a tool's arguments, as expressions can use them."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping

from askfirst.problem import Variable
from askfirst.readers.rulebook.declarations import Rule, Section
from askfirst.readers.rulebook.document import Scalar, Text
from askfirst.readers.rulebook.meanings import Meaning, Scope, picked_from, term_for


def identifier(name: str) -> str:
    """How an expression spells a name: `user-id` is `user_id`, and `from` is `from_`."""
    word = re.sub(r"^(?=\d)|\W+", "_", name)
    return f"{word}_" if keyword.iskeyword(word) or word in ("true", "false", "") else word


def meaning_of(variable: Variable) -> Meaning:
    """What a variable's name stands for. It must have one kind of value."""
    term = term_for(variable)
    return picked_from(term) if variable.many and variable.choices else term


def structure(noun: str, fields: Mapping[str, Meaning]) -> Scope:
    """Something whose fields are reached with a dot."""
    declared = {name: Rule(key := written(name), key, None, None, {}) for name in fields}
    return Scope(Section(dict(declared), noun), meanings=dict(fields))


def written(text: str) -> Scalar:
    """Text as if it were a whole rulebook's one value."""
    return Scalar(Text(text, None), 0, text, "", False)
