"""A position in a sentence's chunks."""

from __future__ import annotations

import re

from askfirst.readers.english.refusal import Refusal, Span, unread
from askfirst.readers.english.syntax.chunks import chunk_sentence
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import Word

_END = Word(closed="end")
_LOOKAHEAD = 3


class Cursor:
    """The chunks of a sentence, and how far they have been read."""

    def __init__(self, tokens: list[Token], contrary: int = -1) -> None:
        self.whole = Span(tokens[0].start, tokens[-1].end)
        chunks, letters = chunk_sentence(tokens, contrary)
        self.chunks = chunks + [Token("", self.whole.end, self.whole.end, _END)] * _LOOKAHEAD
        self.letters = letters + "$" * _LOOKAHEAD
        self.at = 0

    @property
    def letter(self) -> str:
        """The next chunk's letter, or "$" at the end."""
        return self.letters[self.at]

    @property
    def start(self) -> int:
        """Where the next chunk starts."""
        return self.chunks[self.at].start

    @property
    def end(self) -> int:
        """Where the last chunk that was read ends."""
        return self.chunks[max(self.at - 1, 0)].end

    def text(self, ahead: int = 0) -> str:
        """The next word, or one past it; "" if that is a phrase."""
        chunk = self.chunks[self.at + ahead]
        return chunk.text if isinstance(chunk, Token) else ""

    def peek(self, ahead: int = 1) -> str:
        """The letter of a chunk past the next."""
        return self.letters[self.at + ahead]

    def token(self, ahead: int = 0) -> Token | None:
        """The next word, or one past it, if it is a word."""
        chunk = self.chunks[self.at + ahead]
        return chunk if isinstance(chunk, Token) else None

    def forms(self, ahead: int = 0) -> frozenset[str]:
        """The forms of a verb that the next chunk, or one past it, could be."""
        token = self.token(ahead)
        return token.word.forms if token else frozenset()

    def upcoming(self, ahead: int = 0) -> Phrase | None:
        """The next phrase, or one past it, if it is a phrase."""
        chunk = self.chunks[self.at + ahead]
        return chunk if isinstance(chunk, Phrase) else None

    def sees(self, pattern: re.Pattern[str], ahead: int = 0) -> bool:
        """Whether the chunks from here on fit a pattern of letters."""
        return pattern.match(self.letters, self.at + ahead) is not None

    def starts_with(self, *runs: str, ahead: int = 0) -> bool:
        """Whether the chunks from here on open with one of these runs of letters."""
        return self.letters.startswith(runs, self.at + ahead)

    def word(self) -> Token:
        """Read a word."""
        chunk = self.chunks[self.at]
        if not isinstance(chunk, Token) or self.letter == "$":
            raise self.stuck()
        self.at += 1
        return chunk

    def phrase(self) -> Phrase:
        """Read a phrase."""
        chunk = self.chunks[self.at]
        if not isinstance(chunk, Phrase):
            raise self.stuck()
        self.at += 1
        return chunk

    def accept(self, *texts: str) -> bool:
        """Read the next word if it is one of these."""
        found = self.text() in texts
        self.at += found
        return found

    def put_back(self, phrase: Phrase) -> None:
        """Step back over the last phrase, so that this part of it is read in its place."""
        self.at -= 1
        self.chunks[self.at] = phrase

    def group(self, pattern: re.Pattern[str]) -> Phrase:
        """Read a phrase or, if the pattern fits, the list that it starts: "Tom, Ann and Bo"."""
        found = pattern.match(self.letters, self.at)
        if found is None or "but" in (self.text(ahead) for ahead in range(found.end() - self.at)):
            return self.phrase()
        listed = self.chunks[self.at : found.end()]
        members = [chunk for chunk in listed if isinstance(chunk, Phrase)]
        if any(member.numbered and not member.quantified for member in members):
            return self.phrase()
        self.at = found.end()
        return Phrase(members[0].start, members[-1].end, members=members)

    def stuck(self) -> Refusal:
        """A refusal that points at the rest of the sentence."""
        return unread(self.whole if self.letter == "$" else Span(self.start, self.whole.end))
