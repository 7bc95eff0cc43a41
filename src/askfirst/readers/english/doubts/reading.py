"""A finished reading, laid out for questioning."""

from __future__ import annotations

from askfirst.problem import Ref
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.world.sheet import Sheet


class Reading:
    """What the answer rests on, and what it leaves out."""

    def __init__(self, sheet: Sheet, goal: Ref, sentences: list[list[Token]]) -> None:
        self.sheet = sheet
        self.goal = goal
        self.sentences = sentences
        self.question = sheet.question
