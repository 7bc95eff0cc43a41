"""Z3 may give up on a small problem, and not always on the same one. Tests allow for just that."""

from contextlib import contextmanager
from unittest.mock import patch

from askfirst.reasoning import GaveUp


@contextmanager
def noting_doubts(cls, method):
    """A list that gains each GaveUp that a method returns."""
    original, doubts = getattr(cls, method), []

    def noting(*args, **options):
        if isinstance(found := original(*args, **options), GaveUp):
            doubts.append(found)
        return found

    with patch.object(cls, method, noting):
        yield doubts
