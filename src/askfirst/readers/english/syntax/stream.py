"""A tagged sentence, read one token at a time."""

from __future__ import annotations

from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import Word

_END = Word(closed="end")
_LOOKAHEAD = 4


class Stream:
    """The tokens of a sentence, their parts of speech, and how far they have been read."""

    def __init__(self, tokens: list[Token], tags: str) -> None:
        end = tokens[-1].end
        self.tokens = tokens + [Token("", end, end, _END)] * _LOOKAHEAD
        self.tags = tags + "$" * _LOOKAHEAD
        self.at = 0

    @property
    def end(self) -> int:
        """Where the last token that was read ends."""
        return self.tokens[self.at - 1].end

    def token(self, ahead: int = 0) -> Token:
        """The next token, or one past it."""
        return self.tokens[self.at + ahead]

    def text(self, ahead: int = 0) -> str:
        """The text of the next token, or of one past it."""
        return self.tokens[self.at + ahead].text

    def tag(self, ahead: int = 0) -> str:
        """The part of speech of the next token, or of one past it."""
        return self.tags[self.at + ahead]

    def take(self) -> Token:
        """Read the next token."""
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, *texts: str) -> bool:
        """Read the next token if it is one of these."""
        found = self.tokens[self.at].text in texts
        self.at += found
        return found

    def retag(self, letter: str) -> None:
        """Change the next token's part of speech."""
        self.tags = self.tags[: self.at] + letter + self.tags[self.at + 1 :]

    def at_pronoun_one(self) -> bool:
        """Whether the next token is the "one" of "each one", which counts nothing."""
        return self.text() == "#" and self.token().value == 1 and self.tag(1) not in "na"
