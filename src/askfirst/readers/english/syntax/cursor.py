"""A position in a sentence."""

from __future__ import annotations

from askfirst.readers.english.refusal import Refusal, Span, unread
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import Word

MAX_STEPS = 1500
"""How many phrases may be tried in one sentence, so that no wording can make parsing slow."""
_LOOKAHEAD = 6
_END = Word(closed="end")


class Cursor:
    """The tokens of a sentence, and how far they have been read. Past the end, text is "".

    The attributes are for reading. Only the methods change them, and so keep them in step.
    """

    __slots__ = ("at", "following", "length", "steps", "text", "token", "tokens")

    at: int
    token: Token
    """The next token."""
    text: str
    """The next token's text."""
    following: Token
    """The token after the next one."""

    def __init__(self, tokens: list[Token]) -> None:
        end = tokens[-1].end
        self.tokens = tokens + [Token("", end, end, _END)] * _LOOKAHEAD
        self.length = len(tokens)
        self.steps = 0
        self.move_to(0)

    @property
    def done(self) -> bool:
        """Whether the sentence has been read."""
        return self.at >= self.length

    @property
    def end(self) -> int:
        """Where the last token that was read ends."""
        return self.tokens[self.at - 1 if self.at else 0].end

    def peek(self, ahead: int) -> Token:
        """The token this far past the next one."""
        return self.tokens[self.at + ahead]

    def move_to(self, at: int) -> None:
        """Make this the position of the next token."""
        self.at = at
        self.token = token = self.tokens[at]
        self.text = token.text
        self.following = self.tokens[at + 1]

    def skip(self, count: int) -> None:
        """Move on by this many tokens, or back if it is negative."""
        self.move_to(self.at + count)

    def take(self) -> Token:
        """Read the next token."""
        token = self.token
        if self.at >= self.length:
            raise self.stuck()
        self.move_to(self.at + 1)
        return token

    def accept(self, *texts: str) -> bool:
        """Read the next token if it is one of these."""
        if self.text in texts:
            self.move_to(self.at + 1)
            return True
        return False

    def substitute(self, token: Token, ahead: int = 0) -> None:
        """Put this in place of the next token, or of one past it."""
        self.tokens[self.at + ahead] = token
        self.move_to(self.at)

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
