"""A position in a sentence."""

from __future__ import annotations

from askfirst.readers.english.refusal import Refusal, Span, unread
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import Word

MAX_STEPS = 1500
"""How many phrases may be tried in one sentence, so that no wording can make parsing slow."""
_LOOKAHEAD = 6


class Cursor:
    """The tokens of a sentence, and how far they have been read. Past the end, text is ""."""

    __slots__ = ("at", "length", "steps", "tokens")

    def __init__(self, tokens: list[Token]) -> None:
        end = tokens[-1].end
        self.tokens = tokens + [Token("", end, end, Word(closed="end"))] * _LOOKAHEAD
        self.length = len(tokens)
        self.at = 0
        self.steps = 0

    @property
    def token(self) -> Token:
        """The next token."""
        return self.tokens[self.at]

    @property
    def text(self) -> str:
        """The next token's text."""
        return self.tokens[self.at].text

    @property
    def done(self) -> bool:
        """Whether the sentence has been read."""
        return self.at >= self.length

    @property
    def end(self) -> int:
        """Where the last token that was read ends."""
        return self.tokens[max(self.at - 1, 0)].end

    def peek(self, ahead: int = 1) -> Token:
        """A token past the next one."""
        return self.tokens[self.at + ahead]

    def take(self) -> Token:
        """Read the next token."""
        token = self.tokens[self.at]
        if self.at >= self.length:
            raise self.stuck()
        self.at += 1
        return token

    def accept(self, *texts: str) -> bool:
        """Read the next token if it is one of these."""
        if self.tokens[self.at].text in texts:
            self.at += 1
            return True
        return False

    def spend(self) -> None:
        """Count one attempt at a phrase."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            whole = Span(self.tokens[0].start, self.tokens[-1].end)
            raise Refusal("The sentence {} is too involved for me to follow.", whole)

    def stuck(self) -> Refusal:
        """A refusal that points at the rest of the sentence."""
        first = self.tokens[0 if self.done else self.at]
        if first.word.closed == "unsupported":
            return Refusal("I do not know what to make of {} here.", first.span)
        return unread(Span(first.start, self.tokens[-1].end))
