"""A person's own words, read by a language model that is never taken at its word.

A message and a way to prompt a model come in. Out go facts for a rulebook, or notes for an open
case, each with the words that it rests on. The model only points: the ordinary reader parses each
value from the message itself, and a second reading, made without sight of the first, must agree.
"""

from askfirst.readers.messages.facts import Taken, facts_in
from askfirst.readers.messages.notes import Noted, notes_in
from askfirst.readers.messages.parts import MAX_CHARACTERS

__all__ = ["MAX_CHARACTERS", "Noted", "Taken", "facts_in", "notes_in"]
