"""Every doubt, by name."""

from __future__ import annotations

from askfirst.problem import Ref
from askfirst.readers.english.doubts.reading import Reading
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.world.sheet import Sheet


def raise_doubts(sheet: Sheet, goal: Ref, sentences: list[list[Token]]) -> None:
    """Refuse a reading that has a number which never became a quantity."""
    reading = Reading(sheet, goal, sentences)
    spans = [m.span for m in (*sheet.story.mentions, *sheet.story.questions)]
    for tokens in reading.sentences:
        if not any(tokens[0].start <= span.start < tokens[-1].end for span in spans):
            for token in tokens:
                if token.value is not None and token.value != 1:
                    raise unplaced(token.span)
