"""Any English, read by a language model that is never taken at its word.

A text and a way to prompt a model come in, and a Problem or an Unreadable goes out. The model only
writes equations. They become a Problem if every number in them is tied to words of the text, and
two more readings, each made without sight of the others, reach the same value.
"""

from askfirst.readers.english.model.passage import is_for_a_model
from askfirst.readers.english.model.reader import read_with_model

__all__ = ["is_for_a_model", "read_with_model"]
