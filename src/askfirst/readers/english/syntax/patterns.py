"""What the parser looks ahead for, as patterns in the letters of `chunks`."""

from __future__ import annotations

import re

_LIST = r"N(?:,N)*,?cN|Q(?:,Q)*,?cQ"
_MODIFIERS = r"(?:i[NQT](?:cN)?|T|h[NQ]|[r!])*"
_RELATIVE = r"(?:(?:lN?|N)r*[vx]+[NQ]?(?:i[NQT]?|T)*|g[NQ]?(?:i[NT])*|,N,|,l[^,$]*,)?"

SUBJECTS = re.compile(_LIST)
"""A list that is the subject."""
OBJECTS = re.compile(r"[NT](?:,[NT])*,?c[NT](?!r*[vx]|Q)")
"""A list after a verb or a preposition, whose last member is not the next clause's subject."""
VERB = re.compile(r"[r!]*[vx]")
"""A verb, perhaps after adverbs."""
CLAUSE = re.compile(rf"er*[vx]|(?:{_LIST}|[NQ]){_MODIFIERS}{_RELATIVE}[r!]*[vx]")
"""A subject and its verb."""
PLAIN_CLAUSE = re.compile(r"er*[vx]|(?:NcN|[NQ])[r!]*[vx]")
"""A subject and its verb, with nothing between them."""
